package report

import (
	"fmt"
	"path/filepath"

	"github.com/sentei/sentei/internal/lab/compare"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/sequence"
	"github.com/sentei/sentei/internal/lab/training"
)

// ForComparator returns the report of a network that compares positions.
func ForComparator(path string, r compare.Result) *Page {
	m, p := r.Metrics, networkPage(path, r.Games)
	p.verdict = fmt.Sprintf("On %s the network picks the won position in %s of pairs, and a count of material in %s.",
		counted(m.Games, "held-out game"), percent(m.Accuracy), percent(m.Material))
	p.tiles = []tile{
		{"Accuracy", percent(m.Accuracy), "on " + counted(m.Pairs, "pair")},
		{"Lead over material", m.Lead(), "points, with a 95% interval"},
		{"Training positions", grouped(r.Positions), "from " + counted(r.Games.Training, "game")},
	}
	sets := newTable("Each set of games", "Measured on", "Games", "Pairs", "Loss", "Accuracy", "Material count", "Lead")
	var bars []bar
	for _, m := range append([]compare.Metrics{m}, r.Tests...) {
		name := visible(filepath.Base(m.Name))
		sets.add(name, grouped(m.Games), grouped(m.Pairs), fmt.Sprintf("%.4f", m.Loss), m.Score(),
			percent(m.Material), m.Lead())
		bars = append(bars, bar{name, m.Accuracy, m.Material, percent(m.Accuracy), percent(m.Material)})
	}
	p.sections = []section{{
		Title: "The comparator", Tables: []table{sets},
		Text: "A pair is a position from a game that the first player won and one from a game that it lost. " +
			"Guessing gets half of them right.",
		Figures: append(epochFigures(r.Epochs, "cross-entropy"), figure{
			"Against a count of material", "Both judge the same pairs. The count gets half a point for a tie.",
			barChart(axis{label: "accuracy", format: percentTick}, "network", "material", bars),
		}),
	}}
	if a := r.Autoencoder; a != nil {
		p.sections = append(p.sections, section{
			Title: "The autoencoder", Figures: epochFigures(a.Epochs, "loss for a position"),
			Text: fmt.Sprintf("It rebuilds %s of %s exactly. On average %.2f of the %d bits are wrong, "+
				"where all zeros would have %.2f wrong.",
				percent(a.Exact), counted(a.Positions, "held-out position"), a.WrongBits, r.Bits, a.Ones),
		})
	}
	return p
}

// ForSequence returns the report of a network that predicts moves.
func ForSequence(path string, r sequence.Result) *Page {
	m, p := r.Metrics, networkPage(path, r.Games)
	p.verdict = fmt.Sprintf(
		"On %s the network's first choice is the move played in %s of positions, and illegal in %s.",
		counted(r.Games.HeldOut, "held-out game"), percent(m.Accuracy), percent(m.IllegalRate))
	p.tiles = []tile{
		{"Loss", fmt.Sprintf("%.3f", m.Loss), "on " + counted(m.Moves, "move")},
		{"Accuracy", percent(m.Accuracy), percent(m.LegalAccuracy) + " among legal moves"},
		{"Illegal first choices", grouped(m.Illegal), "the player never makes them"},
	}
	s := section{
		Title: "The network", Figures: epochFigures(r.Epochs, "cross-entropy"),
		Text: fmt.Sprintf("It has an embedding of %d and an LSTM of %d units, and learned from %s. "+
			"Its dictionary of %s lacks %s of the held-out moves.",
			r.Sizes.Embedding, r.Sizes.Hidden, counted(r.Moves, "move"), counted(r.Words, "word"), percent(m.RareRate)),
	}
	if j := r.Judgement; j != nil {
		p.tiles = append(p.tiles, tile{"Centipawn loss", j.Model.String(), "by " + clip(visible(j.Judge), 40)})
		s.Tables = append(s.Tables, table{
			Caption: "Average centipawn loss in " + counted(j.Positions, "held-out position"),
			Head:    []string{"Move", "Loss, with a 95% interval"},
			Rows: [][]string{
				{"the network's", j.Model.String()}, {"the one played", j.Played.String()},
				{"a random one", j.Random.String()},
			},
		})
	}
	if len(r.Grid) > 0 {
		grid := newTable("The grid search: one epoch on a sample", "Batch", "Embedding", "Hidden", "Held-out loss")
		for _, t := range r.Grid {
			grid.add(grouped(t.Batch), grouped(t.Embedding), grouped(t.Hidden), fmt.Sprintf("%.4f", t.Loss))
		}
		s.Tables = append(s.Tables, grid)
	}
	p.sections = []section{s}
	return p
}

func networkPage(path string, games training.Census) *Page {
	p := &Page{
		kind: "Training", subject: filepath.Base(path), tone: inkMuted, facts: []Fact{{"model", visible(path)}},
		summary: fmt.Sprintf("Of %s, %s were for training, %s were filtered out and %s were duplicates.",
			counted(games.Read, "game"), grouped(games.Training), grouped(games.Filtered), grouped(games.Duplicates)),
	}
	if games.HeldOut < 100 {
		p.warnings = []string{
			fmt.Sprintf("The figures rest on %s, so they are rough.", counted(games.HeldOut, "held-out game")),
		}
	}
	return p
}

// epochFigures plots the losses by epoch, if there are enough for a curve.
func epochFigures(epochs []nn.Epoch, loss string) []figure {
	if len(epochs) < 2 {
		return nil
	}
	var trained, heldOut []xy
	var losses []float64
	for i, e := range epochs {
		trained = append(trained, point(float64(i+1), e.TrainingLoss))
		heldOut = append(heldOut, point(float64(i+1), e.Loss))
		losses = append(losses, e.TrainingLoss, e.Loss)
	}
	c := &chart{x: axis{label: "epoch"}.spanning(1, float64(len(epochs))), y: axis{label: loss}.spanning(losses...)}
	best := nn.BestEpoch(epochs)
	c.add(dashedLine, inkRival, trained...)
	c.add(solidLine, inkOwn, heldOut...)
	c.add(dots, inkOwn, heldOut[best])
	c.label(trained[0], "training", inkRival, side{1, 0}, side{1, -1}, side{1, 1})
	c.label(heldOut[best], "held out", inkOwn, side{-1, 1}, side{1, 1}, side{-1, -1}, side{1, -1})
	caption := fmt.Sprintf("The training loss is the mean over an epoch. The weights are those after epoch %d.", best+1)
	return []figure{{"Loss by epoch", caption, c}}
}
