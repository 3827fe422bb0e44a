package serve

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/sentei/sentei/games/shogi"
)

func TestGenfensWalksABookByItsSeedAndWeights(t *testing.T) {
	game, path := shogi.Game(), filepath.Join(t.TempDir(), "book.db")
	book := fmt.Sprintf("sfen %v\n1g1f none 0 0 9000000\n9g9f none 0 0 9000000\n5g5f none 0 0 1\n", game.Start())
	if err := os.WriteFile(path, []byte(book), 0o600); err != nil {
		t.Fatal(err)
	}
	s, starts := session{ctx: t.Context(), game: game}, map[string]int{}
	for seed := range uint64(30) {
		sample, err := s.sampleBook(path, 1, seed, nil)
		if err != nil || len(sample) != 1 {
			t.Fatalf("seed %d: %q, %v", seed, sample, err)
		}
		starts[sample[0]]++
	}
	if len(starts) != 2 {
		t.Errorf("want the two likely lines, and got %v", starts)
	}
}
