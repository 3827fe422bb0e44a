package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testenv"
)

func BenchmarkRecords(b *testing.B) {
	args := []string{"records", "--strict", testenv.Data(b, "chess/games/masters-decisive.pgn.gz")}
	for b.Loop() {
		if status := execute(b.Context(), process{args: args, stdin: strings.NewReader(""), stdout: io.Discard, stderr: io.Discard}, testGames()); status != exitDone {
			b.Fatalf("status %d", status)
		}
	}
}
