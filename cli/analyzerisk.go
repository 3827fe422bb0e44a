package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/pflag"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/blunder"
)

// riskFlags are the flags of "analyze" that concern human error.
type riskFlags struct {
	path             string
	rating, riskiest int
	off              bool
	// model is nil if there are to be no risks.
	model *blunder.Model
}

func (f *riskFlags) declare(flags *pflag.FlagSet) {
	flags.IntVar(&f.rating, "rating", 0, fmt.Sprintf(
		"give the risk of an error for this `rating` (default: each player's own, or %d)", blunder.DefaultRating))
	flags.IntVar(&f.riskiest, "riskiest", 3, "the `number` of riskiest moments to list for each game")
	flags.StringVar(&f.path, "risk-model", "",
		"the `file` from \"train blunder\" that gives the risks (default: the shipped model)")
	flags.BoolVar(&f.off, "no-risk", false, "leave out the risks")
}

func (a *app) loadRiskModel(game *games.Game, f *riskFlags) (err error) {
	if f.rating < 0 || f.rating > blunder.MostRating || f.riskiest < 0 {
		return usagef("--rating must be from 0 to %d, and --riskiest cannot be negative", blunder.MostRating)
	}
	if f.off {
		return nil
	}
	data, name := blunder.Shipped(game), "the shipped model of human error"
	if f.path != "" {
		if data, err = os.ReadFile(f.path); err != nil {
			return fmt.Errorf("--risk-model: %w", err)
		}
		name = f.path
	} else if data == nil {
		if f.rating != 0 {
			a.warnf("%s has no model of human error, so --rating does nothing", game.Name)
		}
		return nil
	}
	if f.model, err = blunder.Load(game, data); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (f *riskFlags) add(ctx context.Context, analysed *analysis.Game, jobs int) error {
	if f.model == nil {
		return nil
	}
	risks, err := f.model.Risks(ctx, blunder.Game{Record: analysed.Record}, f.rating, jobs)
	if err == nil {
		analysed.AddRisks(risks, f.riskiest)
	}
	return err
}

func writeRiskiest(w io.Writer, g *analysis.Game) {
	if len(g.Riskiest) == 0 {
		return
	}
	rows := [][]string{{"riskiest moments", "risk", "rating", "drop", "trap", "why"}}
	for _, ply := range g.Riskiest {
		m := g.Moves[ply-1]
		rows = append(rows, []string{
			m.Label(), m.Risk.Percent(), fmt.Sprint(m.Risk.Rating), fmt.Sprintf("%.1f", m.Drop),
			m.Risk.Trap, m.Risk.Why(),
		})
	}
	writeTable(w, rows)
	writeLine(w, "")
}
