package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) runCommand() *cobra.Command {
	var options sentei.Options
	var player string
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Learn a pruning model and play it against hand-tuned pruning",
		Long: `Collect samples, train a pruning model, calibrate its thresholds, and play it
against no pruning and against hand-tuned pruning at equal time. From a budget of
8m it also plays futility pruning, at equal nodes, and with longer moves.

With --preset paper it follows that paper's protocol instead: 25,000 positions at
depth 5, the learning curve, and its three matches.

With --player, your own engine learns instead, once it has the kit ("sentei kit").
It then plays itself without the model, by default at 1+0.01, and the run ends
with an answer and the file to compile in. The flags about games apply only then.

Each stage's output is kept in the run's folder, with report.html. After an
interrupt, the same command goes on where it stopped.`,
		Example: `  sentei run
  sentei run --game chess --budget 20m --out runs/chess
  sentei run --player cmd=./engine --budget 1h
  sentei run --player cmd=./engine --budget 2h --pairs 1000 --tune-at tc=0.5+0.005
  sentei run --records my-games.pgn.gz
  sentei run --preset paper --records professional.csa --budget 20m`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	addListFlag(cmd, &options.Records, "records",
		"learn from the positions in these `files` or folders (default: self-play)")
	flags.StringVar(&options.Preset, "preset", pruning.Learned, "learn this `preset`: learned or paper")
	flags.DurationVar(&options.Budget, "budget", sentei.DefaultBudget,
		"take this `time`, interruptions apart; with --player by default 1h")
	flags.StringVar(&player, "player", "", "teach this outside `engine`, which has the kit: cmd=PROGRAM")
	flags.StringVar(&options.Evaluator, "eval", "",
		"the `name` or file of the evaluator that all players use (default: the game's first)")
	flags.StringVar(&options.Dir, "out", "",
		"keep the run in this `folder` (default: one in runs/, named for the settings)")
	spread := a.addSpreadFlags(cmd)
	engine := a.addEngineRunFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if options.Budget <= 0 {
			return usagef("--budget must be above 0")
		}
		if options.Records, err = a.rereadable(cmd.Context(), options.Records...); err != nil {
			return err
		}
		options.Strict = a.strict
		options.Jobs = a.jobs
		var game *games.Game
		if player != "" {
			game, err = a.prepareEngineRun(cmd, player, engine, &options)
		} else if err = a.refuseFlags(cmd, engine.names); err == nil {
			if game, err = a.game(clues{records: options.Records}); err == nil {
				game, err = a.withRules(cmd, game)
			}
		}
		if err != nil {
			return err
		}
		if options.Workers, err = a.spreadWork(spread); err != nil {
			return err
		}
		stages := stageBars{app: a}
		options.Seed, options.Progress = a.seed, stages.update
		options.Warn = a.warn
		result, err := sentei.Run(cmd.Context(), game, options)
		spread.close(err)
		stages.finish()
		// A command that is refused must leave the report of the folder's run as it is.
		if errors.Is(err, selfplay.ErrOptions) {
			return err
		}
		finished := err == nil || errors.Is(err, selfplay.ErrForfeits)
		if err == nil {
			err = a.print(result, func(w io.Writer) { writeRun(w, game, result) })
		}
		return a.saveReport(cmd, game, result.Dir, err, func() (*report.Page, error) {
			return runPage(game, result, finished)
		})
	}
	return cmd
}

// stageBars shows a bar for each stage of a run in turn.
type stageBars struct {
	app   *app
	stage string
	bar   progressBar
}

func (s *stageBars) update(p sentei.Progress) {
	if p.Stage != s.stage {
		s.finish()
		s.app.chosenFolder = p.Dir
		s.stage, s.bar = p.Stage, s.app.progress(p.Stage, p.Unit)
	}
	s.bar.Status(p.Status)
	s.bar.Update(p.Done, p.Total)
}

func (s *stageBars) finish() {
	if s.stage != "" {
		s.bar.Finish()
	}
}

func writeRun(w io.Writer, game *games.Game, result sentei.Result) {
	if result.Engine != nil {
		writeEngineRun(w, result)
		return
	}
	writeTrainingReport(w, game, result.Report)
	if result.Preset == pruning.Paper {
		writeLearningCurve(w, result)
	}
	if c := result.Calibration; c != nil {
		writeLine(w, "%s", (*report.Calibration)(c).Text())
	}
	writeLine(w, "The model is %s, and the games are beside it.\n", oneLine(result.Model))
	writeLine(w, "The %s model in %s, with 95%% intervals; speed and depth are its own, then the opponent's:\n",
		result.Preset, result.Game)
	rows := [][]string{
		{"against", "at equal", "won", "drawn", "lost", "Elo", "M nodes/s", "depth", result.Preset + " is"},
	}
	for _, m := range result.Matches {
		own, other := m.Players[0], m.Players[1]
		rows = append(rows, []string{
			other.Name, fmt.Sprintf("%s (%s)", m.Equal, own.Limits),
			fmt.Sprint(m.Wins), fmt.Sprint(m.Draws), fmt.Sprint(m.Losses), m.EloText(),
			fmt.Sprintf("%.2f, %.2f", own.NPS/1e6, other.NPS/1e6), fmt.Sprintf("%.1f, %.1f", own.Depth, other.Depth),
			m.Comparison(),
		})
	}
	writeTable(w, rows)
}

func writeLearningCurve(w io.Writer, result sentei.Result) {
	rows := [][]string{append([]string{"positions, about"}, metricsHeading...)}
	for _, point := range result.Curves.Learning {
		rows = append(rows, trainingRow(fmt.Sprint(result.Positions*point.Games/result.Games),
			fmt.Sprint(point.Samples), point.Metrics))
	}
	writeLine(w, "\nThe learning curve, on the same held-out games:\n")
	writeTable(w, rows)
	writeLine(w, "")
}
