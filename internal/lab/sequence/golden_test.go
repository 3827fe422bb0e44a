package sequence

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/lab/labtest"
	"github.com/sentei/sentei/internal/lab/training"
)

// The files in testdata come from goldenTraining. They must never be written again.
func goldenTraining(checkpoints string) (training.Source, Options) {
	var records []games.Record
	for _, first := range []string{"e2e4 e7e5", "d2d4 d7d5", "c2c4 c7c5"} {
		for _, second := range []string{"g1f3 g8f6", "b1c3 b8c6", "g2g3 g7g6", "h2h3 h7h6"} {
			records = append(records, must(chess.Game().ParseLine("startpos moves "+first+" "+second)))
		}
	}
	return labtest.Source(records), Options{
		Options:   training.Options{Epochs: 6, Batch: 8, Rate: 0.1, Validation: 0.3, Seed: 1, Checkpoints: checkpoints},
		Embedding: 4, Hidden: 5, Words: 12,
	}
}

func TestVersion1WeightsStillPredict(t *testing.T) {
	game := chess.Game()
	model, line := must(Load(game, must(os.ReadFile("testdata/v1.weights")))),
		must(game.ParseLine("startpos moves d2d4"))
	logits := model.predict(line.Start, line.Moves)
	best := model.firstChoice(logits)
	if word := model.Words[best-reserved]; word != "d5" || math.Abs(float64(logits[best])-1.4760) > 1e-3 {
		t.Errorf("the first choice is %s, at a logit of %.4f", word, logits[best])
	}
}

func TestVersion1CheckpointStillResumes(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "sequence.checkpoint"), must(os.ReadFile("testdata/v1.checkpoint")),
		0o600); err != nil {
		t.Fatal(err)
	}
	source, o := goldenTraining(dir)
	var batches, all int
	o.Progress = func(_, _ string, _, total int) { batches, all = batches+1, total }
	_, r, err := Train(t.Context(), chess.Game(), source, o)
	if err != nil || 2*batches != all || len(r.Epochs) != o.Epochs {
		t.Fatalf("ran %d of %d batches, want the second half; error %v", batches, all, err)
	}
	if loss := r.Epochs[o.Epochs-1].TrainingLoss; math.Abs(loss-1.7637) > 1e-3 {
		t.Errorf("the last epoch's loss is %.4f", loss)
	}
}
