package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

func BenchmarkRecords(b *testing.B) {
	for _, name := range []string{"masters-decisive", "lichess-clock"} {
		b.Run(name, func(b *testing.B) {
			args := []string{"records", "--strict", testenv.Data(b, "chess/games/"+name+".pgn.gz")}
			for b.Loop() {
				quiet := process{args: args, stdin: strings.NewReader(""), stdout: io.Discard, stderr: io.Discard}
				if status := execute(b.Context(), quiet, testGames()); status != exitDone {
					b.Fatalf("status %d", status)
				}
			}
		})
	}
}
