package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/learn/eval"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay/label"
)

// selfPlayPositions is how many positions are labelled when there is no input.
const selfPlayPositions = 1_000_000

// evalFlags are the flags of "train eval".
type evalFlags struct {
	decay             optionalNumber
	out, from, player string
	spread            *spreadFlags
	label             label.Options
	train             eval.Options
}

func (a *app) trainEvalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval [FILE...] --out FILE",
		Short: "Fit an evaluation to self-play or to game records",
		Long: `Label positions by short searches, fit the game's tables to them, and fit a
network to what the tables get wrong, or to stand alone. A player takes the result
as eval=FILE.

The positions come from the record files given, or else from self-play. They are
kept in a folder, so that an interrupted command goes on from there. Give such
folders as inputs to train on earlier rounds too. The network's training goes on
from a checkpoint, in a folder named as the --out file with .checkpoints.`,
		Example: `  sentei train eval --game chess --out 1.eval
  sentei train eval 1.eval.games --player hand,eval=1.eval --positions 2000000 --seed 2 --out 2.eval
  sentei train eval *.games --units 256 --king-buckets 4 --output-buckets 8 --alone --out big.eval
  sentei train eval --from big.eval --player hand,eval=big.eval --positions 20000000 --seed 3 --out next.eval
  sentei train eval games.pgn --tables-only --out tables.eval`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.train.Rate == 0 && cmd.Flags().Changed("rate") {
				return usagef("--rate must be above 0")
			}
			if err := a.settleShape(cmd, &f); err != nil {
				return err
			}
			return a.trainEval(cmd.Context(), paths, f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the evaluation to this `file`")
	flags.StringVar(&f.label.Dir, "keep", "",
		"keep the newly labelled games in this `folder` (default: the --out file's name with .games)")
	flags.IntVar(&f.label.Positions, "positions", 0,
		"label this `number` of new positions (default: all in the records, or 1000000 without inputs)")
	flags.StringVar(&f.player, "player", pruning.Hand, "the built-in `player` that labels")
	flags.Uint64Var(&f.label.Nodes, "nodes", 150, "start no iteration after this `number` of nodes in a position")
	flags.Float64Var(&f.train.Horizon, "horizon", eval.DefaultHorizon,
		"the `plies` over which later scores fade from a label; 1 is the position's own score")
	flags.Float64Var(&f.train.ResultShare, "result-share", 0,
		"the further `share` of a label that is the game's result")
	flags.Float64Var(&f.train.Spread, "spread", eval.DefaultSpread,
		"the `score` by which a term of the formulas is expected to be wrong")
	flags.BoolVar(&f.train.TablesOnly, "tables-only", false, "fit no network")
	flags.StringVar(&f.from, "from", "",
		"start from the network in this `file`; its tables stay, and flags can add units, buckets or motifs")
	shape := &f.train.Shape
	flags.IntVar(&shape.Units, "units", eval.DefaultUnits, "the `number` of hidden units: a multiple of 32, up to 512")
	flags.IntVar(&shape.KingBuckets, "king-buckets", 1,
		"the `number` of sets of input weights, up to 16, of which the king's square picks one")
	flags.IntVar(&shape.OutputBuckets, "output-buckets", 1,
		"the `number` of sets of output weights, up to 16, of which the count of pieces picks one")
	flags.IntVar(&shape.Held, "held", evalnet.MostHeld,
		"in shogi, tell apart up to this `number` of pieces of a kind in hand")
	flags.BoolVar(&shape.Absolute, "absolute", false,
		"in shogi, see each piece by its square, as in chess, in place of its offset from the king")
	flags.BoolVar(&shape.Motifs, "motifs", false,
		"also see attacked pieces, pins and dangers to the kings; this takes at least 128 units")
	flags.BoolVar(&shape.Alone, "alone", false, "let the network score without the tables, which then cost no time")
	flags.IntVar(&f.train.Epochs, "epochs", eval.DefaultEpochs,
		"the `number` of passes that the network makes over the positions")
	flags.Float64Var(&f.train.Rate, "rate", 0, fmt.Sprintf(
		"the network's first learning `rate` (default: %g, or %g with --from)", eval.DefaultRate, eval.DefaultRateFrom))
	flags.Var(&f.decay, "decay", "the `strength` of its weight decay (default: less, the more positions there are)")
	f.spread = a.addSpreadFlags(cmd)
	return cmd
}

// widenForMotifs raises a number of units that nobody asked for to what motifs need.
func widenForMotifs(cmd *cobra.Command, shape *eval.Shape) {
	if shape.Motifs && !cmd.Flags().Changed("units") {
		shape.Units = max(shape.Units, evalnet.MotifUnits)
	}
}

// settleShape reads the --from file, if any, whose shape then replaces the flags' defaults.
func (a *app) settleShape(cmd *cobra.Command, f *evalFlags) error {
	if f.from == "" {
		widenForMotifs(cmd, &f.train.Shape)
		return nil
	}
	if f.train.TablesOnly {
		return usagef("--tables-only fits no network, so none can start --from %s", f.from)
	}
	paths, err := a.rereadable(cmd.Context(), f.from)
	if err != nil {
		return err
	}
	data, err := evalnet.ReadFile(paths[0])
	if err != nil {
		return fmt.Errorf("read --from: %w", err)
	}
	if f.train.From, err = evalnet.Read(data); err != nil {
		return fmt.Errorf("read --from %s: %w", f.from, err)
	}
	if f.train.From.Network == nil {
		return usagef("--from %s has no network", f.from)
	}
	shape, old := &f.train.Shape, f.train.From.Network.Shape
	for name, inherit := range map[string]func(){
		"units": func() { shape.Units = old.Units }, "held": func() { shape.Held = old.Held },
		"king-buckets":   func() { shape.KingBuckets = old.KingBuckets },
		"output-buckets": func() { shape.OutputBuckets = old.OutputBuckets },
		"absolute":       func() { shape.Absolute = old.Absolute }, "alone": func() { shape.Alone = old.Alone },
		"motifs": func() { shape.Motifs = old.Motifs },
	} {
		if !cmd.Flags().Changed(name) {
			inherit()
		}
	}
	widenForMotifs(cmd, shape)
	// Here --alone=false is a wish, where eval.Options takes false for no choice.
	if err := cmp.Or(shape.Check(), shape.Extends(old)); err != nil {
		return usagef("cannot start --from %s: %v", f.from, err)
	}
	return nil
}

func (f evalFlags) check() error {
	switch o := f.train; {
	case f.out == "" || f.out == "-":
		return usagef("train eval needs --out FILE, for the evaluation")
	case f.label.Positions < 0 || f.label.Nodes < 1 || f.label.Nodes > 1e12 || o.Epochs < 1 || o.Epochs > 1e4:
		return usagef("--positions cannot be negative, --nodes must be 1 to 1e12, and --epochs 1 to 10000")
	case !(o.Horizon >= 1 && o.ResultShare >= 0 && o.ResultShare <= 1):
		return usagef("--horizon must be at least 1, and --result-share from 0 to 1")
	case !(o.Spread > 0 && o.Spread <= 1000 && o.FirstRate() > 0 && (o.Decay > 0 || !f.decay.given) &&
		o.FirstRate()*o.Decay < 1 && o.Rate < 1):
		return usagef("--spread, --rate and --decay must be above 0; --spread at most 1000; " +
			"--rate, and its product with --decay, below 1")
	case o.TablesOnly && o.Shape.Alone:
		return usagef("--tables-only fits no network, so none can stand --alone")
	case o.TablesOnly && o.Shape.Motifs:
		return usagef("--tables-only fits no network, so none can have --motifs")
	}
	if err := f.train.Shape.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

func (a *app) trainEval(ctx context.Context, paths []string, f evalFlags) error {
	f.train.Decay = f.decay.value
	if err := f.check(); err != nil {
		return err
	}
	var folders []string
	known := clues{players: []string{f.player}}
	for _, path := range paths {
		if name := labelled.GameOf(path); name != "" {
			folders, known.name = append(folders, path), cmp.Or(known.name, name)
		} else {
			known.records = append(known.records, path)
		}
	}
	if f.train.From != nil {
		known.name = cmp.Or(known.name, f.train.From.Game)
	}
	var err error
	if known.records, err = a.rereadable(ctx, known.records...); err != nil {
		return err
	}
	game, err := a.game(known)
	if err != nil {
		return err
	}
	if _, err := evalnet.Seed(game); err != nil {
		return usageError{err}
	}
	if err := f.train.CheckShape(game); err != nil {
		return usageError{err}
	}
	if len(paths) == 0 {
		f.label.Positions = cmp.Or(f.label.Positions, selfPlayPositions)
	}
	labels := f.label.Positions > 0 || len(known.records) > 0
	if !labels && f.spread.Listen+f.spread.Servers != "" {
		return usagef("workers only label positions, and there are none to label: give --positions")
	}

	var result eval.Result
	stages := stageBars{app: a}
	f.label.Seed, f.label.Jobs, f.label.Progress = a.seed, a.jobs, stages.report
	f.train.Seed, f.train.Jobs, f.train.Progress, f.train.Dir = a.seed, a.jobs, stages.report, f.out+".checkpoints"
	err = writeTrained(f.out, func() (_ []byte, err error) {
		defer stages.finish()
		if labels {
			f.label.Dir = cmp.Or(f.label.Dir, f.out+".games")
			if err := a.labelGames(ctx, game, known.records, f); err != nil {
				return nil, err
			}
			folders = append(folders, f.label.Dir)
		}
		if result, err = eval.Train(ctx, game, folders, f.train); err != nil {
			return nil, err
		}
		return result.Weights.MarshalBinary()
	})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings() {
		a.warn(warning)
	}
	return a.print(result, func(w io.Writer) { writeEvalResult(w, result, f) })
}

func (a *app) labelGames(ctx context.Context, game *games.Game, paths []string, f evalFlags) (err error) {
	o := f.label
	o.Description = f.player
	if o.Player, err = a.player(f.player); err != nil {
		return err
	}
	if len(paths) > 0 {
		if o.RecordsHash, err = records.Hash(ctx, game, paths); err != nil {
			return err
		}
		o.Records = records.Read(ctx, game, paths, a.recordOptions())
	}
	if o.Workers, err = a.spreadWork(f.spread); err != nil {
		return err
	}
	// The workers are free before the training begins.
	err = label.Games(ctx, game, o)
	f.spread.close(err)
	return err
}

func writeEvalResult(w io.Writer, r eval.Result, f evalFlags) {
	writeLine(w, "Trained on %d quiet positions of %d games. A score of %.0f is one logit.\n", r.Positions, r.Games,
		r.Scale)
	loss := func(value float64) string { return fmt.Sprintf("%.5f", value) }
	rows := [][]string{
		{"evaluation", fmt.Sprintf("squared error in %d held-out positions", r.Metrics.Positions)},
		{"formulas", loss(r.Metrics.Formula)},
		{"fitted tables", loss(r.Metrics.Tables)},
	}
	if f.train.From != nil {
		rows[2][0] = "the start's tables"
		rows = append(rows, []string{"the start, " + oneLine(f.from), loss(r.Metrics.From)})
	}
	if !f.train.TablesOnly {
		rows = append(rows, []string{"with the network", loss(r.Metrics.Loss)})
	}
	writeTable(w, rows)
	writeLine(w, "\nWrote the evaluation to %s.", oneLine(f.out))
}
