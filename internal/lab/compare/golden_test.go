package compare

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"os"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// The layers' widths are fixed, so no file is under 2 MB. The stored one's weights
// repeat a pattern, which lets it shrink. It must never be written again.
func TestVersion1WeightsStillCompare(t *testing.T) {
	game, packed := chess.Game(), must(os.ReadFile("testdata/v1.weights.gz"))
	model := must(Load(game, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed)))))))
	c := &comparer{Model: model, cache: make([]code, 1)}
	a, b := c.code(game.Start()), c.code(must(game.Parse("r3k3/p7/8/8/8/8/8/4K2R b Kq - 0 1")))
	if ab, ba := float64(c.compare(&a, &b)), float64(c.compare(&b, &a)); math.Abs(ab-1.9549) > 1e-3 ||
		math.Abs(ba-1.6490) > 1e-3 {
		t.Errorf("the logits are %.4f and %.4f", ab, ba)
	}
}

func TestVersion1BitsKeepTheirPlaces(t *testing.T) {
	for want, got := range map[string][]int32{
		"[324 199 265 82 147 432 632 764 768 769 772]": must(newEncoding(chess.Game())).encode(nil,
			must(chess.Game().Parse("r3k3/p7/8/8/8/2NB4/1Q6/4K2R w Kq - 0 1"))),
		"[89 529 611 295 2243 70 1773 2268 2269 2291 2307 2308 2337]": must(newEncoding(shogi.Game())).encode(nil,
			must(shogi.Game().Parse("k8/9/2+r6/9/9/9/9/1P1SG4/4K3L b NP2pb 1"))),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("the ones are %v, want %s", got, want)
		}
	}
}
