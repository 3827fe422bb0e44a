package blunder

import (
	"errors"
	"math"
	"os"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/lab/training"
)

// The cache in testdata has this game's searches, so no test here makes one. Its
// files must never be written again.
const goldenGame = "[WhiteElo \"1250\"]\n[BlackElo \"1700\"]\n[TimeControl \"300+2\"]\n\n1. a3 a6 2. h3 *"

func goldenCache(t *testing.T) (dir string, c *cache) {
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1.cache")); err != nil {
		t.Fatal(err)
	}
	return dir, must(openCache(dir, chess.Game()))
}

func TestVersion1CacheStillResumes(t *testing.T) {
	dir, c := goldenCache(t)
	o := DefaultOptions()
	o.KeepSound, o.Drop = 1, 5
	g := parse(t, goldenGame)[0]
	l := labeller{Options: o, features: features(), cache: c, judgeID: "judge", scoutID: "scout"}
	result := must(l.label(t.Context(), chosen{
		Game: g, id: training.Identify(g.Record), ratings: [2]int{1250, 1700}, sides: [2]bool{true, true},
	}))
	if result.fresh || len(result.samples) != 3 || result.errors != 1 || !result.samples[1].isError {
		t.Errorf("%d samples with %d errors; searched again: %v", len(result.samples), result.errors, result.fresh)
	}
	if err := errors.Join(c.put(searched{Game: 1}), c.close()); err != nil {
		t.Fatal(err)
	}
	c = must(openCache(dir, chess.Game()))
	if err := c.close(); err != nil || len(c.offsets) != 2 {
		t.Errorf("the continued cache has %d games; error %v", len(c.offsets), err)
	}
}

func TestVersion1WeightsKeepTheirScout(t *testing.T) {
	game := chess.Game()
	a := must(must(Load(game, must(os.ReadFile("testdata/v1.weights")))).newAssessor())
	line := must(game.ParseLine("4k3/8/8/8/8/8/PPP5/4K3 w - - 0 1"))
	r, formula := must(a.scout.read(t.Context(), line)), must(game.Evaluation("formula")).New()
	if want := formula.Evaluate(line.Start); r.Static != want || a.scout.further != 0 {
		t.Errorf("the scout evaluates %d, want %d, and looks %d plies further", r.Static, want, a.scout.further)
	}
}

func TestVersion1WeightsStillGiveTheirRisk(t *testing.T) {
	_, c := goldenCache(t)
	defer func() { _ = c.close() }()
	g := parse(t, goldenGame)[0]
	s := must(c.get(training.Identify(g.Record), "judge", "scout"))
	a := must(must(Load(chess.Game(), must(os.ReadFile("testdata/v1.weights")))).newAssessor())
	for want, evals := range map[float64][]float64{0.011404: nil, 0.037201: s.Evals} {
		risk := a.riskOf(g.moment(2, evals, [2]int{1250, 1700}), s.Readings[2])
		if math.Abs(risk.Probability/want-1) > 1e-3 {
			t.Errorf("with the scores %v the risk is %.6f, want %v", evals, risk.Probability, want)
		}
	}
}
