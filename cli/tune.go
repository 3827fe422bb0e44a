package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) tuneCommand() *cobra.Command {
	var options selfplay.TuneOptions
	cmd := &cobra.Command{
		Use:   "tune PLAYER",
		Short: "Tune a player's parameters, or an engine's options, by SPSA",
		Long: `Tunes by SPSA on pairs of games, and ends with a match of tuned against untuned
on fresh openings. The steps follow from the ranges and --pairs.

The folder gets tuned.yaml, a config that defines the player "tuned", path.csv
and report.html. Without a limit, games are played at --nodes 1000. The same
command with the same --out goes on where it stopped, and may change --pairs,
--match-pairs, --jobs and --listen.`,
		Example: `  sentei tune hand --game chess --out runs/hand
  sentei tune hand --params futility 'late.*' razor.margin=100:600 --movetime 5ms --clock cpu
  sentei tune cmd=./engine --params spsa.txt --tc 5+0.05 --pairs 20000
  sentei match tuned hand --config runs/hand/tuned.yaml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && len(options.Params) > 1 {
				return usagef("give the player before --params, which takes all the words that follow it")
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
	}
	flags := cmd.Flags()
	addListFlag(cmd, &options.Params, "params",
		"tune these `names`, groups or patterns, each with an optional =MIN:MAX, or those in a file of "+
			"OpenBench, fishtest or weather-factory (default: all that affect a built-in player)")
	flags.IntVar(&options.Pairs, "pairs", 1500, "the `number` of pairs to tune on")
	flags.IntVar(&options.Match.Pairs, "match-pairs", 300, "the `number` of pairs in the closing match; 0 for none")
	flags.StringVar(&options.Schedule, "schedule", "auto",
		"the `rule` for the steps: auto, or fishtest to follow c_end and r_end")
	flags.StringVar(&options.Dir, "out", "", "keep the journal and the results in this `folder`, "+
		"and continue the run that it holds (default: a new runs/tune-N)")
	play := a.addPlayFlags(cmd)
	spread := a.addSpreadFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, specs []string) (err error) {
		if options.Pairs < 1 || options.Match.Pairs < 0 {
			return usagef("--pairs must be at least 1, and --match-pairs at least 0")
		}
		if options.Match.Players, err = a.players(specs); err != nil {
			return err
		}
		options.Player, options.SkipMatch = options.Match.Players[0], options.Match.Pairs == 0
		game, err := a.preparePlay(cmd, play, &options.Match)
		if err != nil {
			return err
		}
		if options.Params, err = a.rereadable(cmd.Context(), options.Params...); err != nil {
			return err
		}
		if options.Dir == "" {
			options.Dir = unusedTuneFolder()
		}
		if spread.Idle {
			options.Match.Jobs = 0
		}
		if options.Match.Workers, err = a.spreadWork(spread); err != nil {
			return err
		}
		finish := a.showTuning(&options)
		a.queued.followTuning(&options)
		result, err := selfplay.Tune(cmd.Context(), game, options)
		spread.close(err)
		began, finished := finish(), err == nil
		// Until tuning begins the folder is not taken, and may be another run's.
		if err = a.reportTuning(result, options, err); !began {
			return err
		}
		return a.saveReport(cmd, game, options.Dir, err, func() (*report.Page, error) {
			return report.ForTuning(options.Dir, result, finished)
		})
	}
	return cmd
}

func unusedTuneFolder() string {
	for n := 1; ; n++ {
		dir := filepath.Join("runs", fmt.Sprint("tune-", n))
		if _, err := os.Lstat(dir); err != nil {
			return dir
		}
	}
}

// showTuning gives the tuning and the closing match a progress bar each.
func (a *app) showTuning(options *selfplay.TuneOptions) (finish func() (began bool)) {
	tuning, closing := a.progress("tuning", "pairs"), a.progress("tuned against untuned", "pairs")
	began := false
	announce := sync.OnceFunc(func() {
		began = true
		a.notef("tuning %s in %s", options.Player.Name, options.Dir)
	})
	options.Progress = func(done, total int) {
		announce()
		tuning.Update(done, total)
	}
	options.Match.Progress = closing.Update
	options.Match.Standing = func(result selfplay.MatchResult) {
		tuning.Finish()
		closing.Status(matchStatus(result))
	}
	return func() bool {
		tuning.Finish()
		closing.Finish()
		return began
	}
}

func (a *app) reportTuning(result selfplay.TuneResult, options selfplay.TuneOptions, err error) error {
	if result.ConfigFile != "" && err != nil {
		a.notef("the tuned values are in %s", result.ConfigFile)
	}
	if err != nil {
		// The same command would only be refused again.
		futile := errors.Is(err, selfplay.ErrOptions) || errors.Is(err, selfplay.ErrForfeits)
		_, missing := os.Stat(filepath.Join(options.Dir, journal.FileName))
		if missing == nil && !futile && a.queued == nil {
			a.notef("the finished pairs are saved; the same command with --out %s goes on from there", options.Dir)
		}
		return err
	}
	return a.print(result, func(w io.Writer) {
		rows := [][]string{{"parameter", "untuned", "tuned", "min", "max"}}
		for _, c := range result.Changes {
			rows = append(rows, []string{c.Name, spsa.Format(c.Untuned), spsa.Format(c.Tuned), spsa.Format(c.Min),
				spsa.Format(c.Max)})
		}
		writeTable(w, rows)
		if result.Match != nil {
			writeLine(w, "\n%s", result.Match)
		} else if options.SkipMatch {
			writeLine(w, "")
		} else {
			writeLine(w, "\nNo value has changed, so there is no closing match.")
		}
		writeLine(w, "With --config %s, the player \"tuned\" has these values.", result.ConfigFile)
		for _, path := range result.ParamFiles {
			writeLine(w, "%s has them in the form in which they came.", path)
		}
	})
}
