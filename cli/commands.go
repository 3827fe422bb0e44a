package cli

import "github.com/spf13/cobra"

// commands lists every command. A command lives in a file of its own; it parses
// flags, calls one library function and prints:
//
//	func (a *app) countCommand() *cobra.Command {
//		var options library.Options
//		cmd := &cobra.Command{Use: "count FILE...", Short: "Count games", Args: cobra.MinimumNArgs(1)}
//		cmd.Flags().IntVar(&options.Most, "most", 100, "stop after this `number` of games")
//		cmd.RunE = func(cmd *cobra.Command, paths []string) error {
//			if options.Most < 1 {
//				return usagef("--most must be at least 1") // exits with 2, other errors with 1
//			}
//			game, err := a.game(clues{records: paths})
//			if err != nil {
//				return err
//			}
//			bar := a.progress("counting", "games")
//			options.Seed, options.Jobs, options.Progress = a.seed, a.jobs, bar.Update
//			result, err := library.Count(cmd.Context(), game, paths, options)
//			bar.Finish()
//			if err != nil {
//				return err // the context's error exits with 130
//			}
//			return a.print(result, func(w io.Writer) {
//				writeTable(w, [][]string{{"game", "count"}, {game.Name, fmt.Sprint(result.Games)}})
//			})
//		}
//		return cmd
//	}
//
// Variables and the config file fill in every flag before RunE is called. A
// command that writes files declares its own --out; for the others, the common
// --out takes the printed result. See also addListFlag, addLimitFlags, a.player,
// a.position, a.rereadable, a.recordOptions, a.warnf and a.notef, and runCLI for
// tests. After changing a flag, "go test ./cli -run Current -update" rewrites
// config.yaml.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.engineCommand(),
		pinnable(a.matchCommand()),
		fastchessCommand(),
		a.checkCommand(),
		a.resumeCommand(),
		a.queueCommand(),
		a.strictly(a.statsCommand()),
		pinnable(a.tuneCommand()),
		a.strictly(pinnable(a.runCommand())),
		a.strictly(pinnable(a.collectCommand())),
		a.strictly(a.benchCommand()),
		a.strictly(a.recordsCommand()),
		a.trainCommand(),
		a.strictly(a.analyzeCommand()),
		a.exportCommand(),
		a.kitCommand(),
		pinnable(a.workerCommand()),
		a.explainCommand(),
		a.serveCommand(),
	}
}
