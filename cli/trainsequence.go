package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/sequence"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
)

const (
	// sequenceJudgeNodes limits a judge that has no limit of its own.
	sequenceJudgeNodes = 20_000
	sequenceJudgeStall = 5 * time.Minute
)

func (a *app) trainSequenceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sequence FILE... --out FILE",
		Short: "Train the network that predicts the next move",
		Long: `Train the LSTM of the player "sequence", which predicts a move from the moves
before it. It is measured on held-out games, and a report with plots is written
beside the model.

The same command goes on from the last whole epoch if it was interrupted.`,
		Example: `  sentei train sequence games.pgn --out mine.weights
  sentei train sequence games.pgn --paper-filter --grid --judge cmd=stockfish,depth=10 --out white.weights
  sentei engine --player sequence,model=mine.weights`,
		Args: cobra.MinimumNArgs(1),
	}
	o, flags := sequence.DefaultOptions(), cmd.Flags()
	run := a.addNetworkFlags(cmd, &o.Options, "moves")
	flags.IntVar(&o.Embedding, "embedding", o.Embedding, "the `width` of a move's embedding")
	flags.IntVar(&o.Hidden, "hidden", o.Hidden, "the `number` of the LSTM's units")
	flags.IntVar(&o.Words, "words", o.Words, "the `number` of commonest moves that get an entry of their own")
	flags.BoolVar(&o.PaperFilter, "paper-filter", false,
		"learn only the first player's moves, in its wins of under 100 moves")
	flags.BoolVar(&o.KeepDuplicates, "keep-duplicates", false, "keep games that repeat the moves of earlier ones")
	grid := sequence.Grid{Batch: []int{250, 1000}, Embedding: []int{64, 128}, Hidden: []int{64, 128, 256}}
	searches := flags.Bool("grid", false,
		"choose --batch, --embedding and --hidden by trying each combination on a sample")
	flags.Var((*wholeNumbers)(&grid.Batch), "grid-batch", "the `list` of batch sizes that --grid tries")
	flags.Var((*wholeNumbers)(&grid.Embedding), "grid-embedding", "the `list` of embedding widths that --grid tries")
	flags.Var((*wholeNumbers)(&grid.Hidden), "grid-hidden", "the `list` of LSTM sizes that --grid tries")
	flags.IntVar(&grid.Moves, "grid-moves", 400_000, "the `number` of moves in the sample of --grid")
	judge := flags.String("judge", "",
		"the `player` that measures the centipawn loss, by default at 20000 nodes a position")
	judged := flags.Int("judge-positions", 1000, "the `number` of held-out positions to judge")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		game, paths, err := run.begin(cmd, paths)
		if err != nil {
			return err
		}
		if *searches {
			o.Grid = &grid
		}
		if *judge != "" {
			if o.Judge, err = a.sequenceJudge(cmd.Context(), game, *judge, *judged); err != nil {
				return err
			}
		}
		result, err := trainNetwork(cmd.Context(), run, game, paths, o, sequence.Train)
		if err != nil {
			return err
		}
		err = a.print(struct {
			networkFiles
			sequence.Result
		}{networkFiles{run.out, game.Name}, result}, func(w io.Writer) {
			writeSequenceModel(w, result)
			writeLine(w, "\nWrote the sequence model for %s to %s.", game.Name, oneLine(run.out))
		})
		return a.saveReport(cmd, game, filepath.Dir(run.out), err, func() (*report.Page, error) {
			return report.ForSequence(run.out, result), nil
		})
	}
	return cmd
}

func (a *app) sequenceJudge(
	ctx context.Context, game *games.Game, text string, positions int,
) (*sequence.Judge, error) {
	spec, err := a.player(text)
	if err != nil {
		return nil, err
	}
	if spec.Limits.Time > 0 || spec.Limits.Byoyomi > 0 {
		return nil, usagef("judge %q: a judge has no clock; give it nodes=, depth= or movetime=", text)
	}
	spec.Limits = cmp.Or(spec.Limits, player.Limits{Nodes: sequenceJudgeNodes})
	member, err := a.member(ctx, game, spec, false, sequenceJudgeStall)
	return &sequence.Judge{Player: member, Positions: positions}, err
}

func writeSequenceModel(w io.Writer, r sequence.Result) {
	writeCensus(w, r.Games)
	if len(r.Grid) > 0 {
		rows := [][]string{{"batch", "embedding", "hidden", "held-out loss", ""}}
		for _, t := range r.Grid {
			rows = append(rows, []string{
				fmt.Sprint(t.Batch), fmt.Sprint(t.Embedding), fmt.Sprint(t.Hidden), fmt.Sprintf("%.4f", t.Loss), "",
			})
			if t == r.Sizes {
				rows[len(rows)-1][4] = "chosen"
			}
		}
		writeLine(w, "")
		writeTable(w, rows)
	}
	writeEpochs(w, r.Epochs)
	m := r.Metrics
	writeLine(w, "\nOn %d held-out moves the loss is %.3f. The first choice is right in %s, and illegal in %d (%s).",
		m.Moves, m.Loss, tenths(m.Accuracy), m.Illegal, tenths(m.IllegalRate))
	writeLine(w, "The likeliest legal move is right in %s.", tenths(m.LegalAccuracy))
	if j := r.Judgement; j != nil {
		writeLine(w,
			"By %s, in %d positions, it loses %s centipawns a move; the games' own moves lose %s, and random moves %s.",
			oneLine(j.Judge), j.Positions, j.Model, j.Played, j.Random)
	}
}
