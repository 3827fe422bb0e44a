package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) kitCommand() *cobra.Command {
	group := &cobra.Command{Use: "kit", Short: "Write and check the file that lets your own engine learn"}
	group.AddCommand(a.kitSourceCommand("c", "C or C++", "sentei.h"), a.kitSourceCommand("rust", "Rust", "sentei.rs"),
		a.kitCheckCommand())
	return group
}

func (a *app) kitSourceCommand(language, inWords, file string) *cobra.Command {
	return &cobra.Command{
		Use:   language,
		Short: "Write the kit for an engine in " + inWords,
		Long: `Write the one file that an engine includes to get a learned move ordering and
learned pruning. It needs no library, and may be used under any licence. With
the kit in an engine, "sentei run --player cmd=ENGINE" does the rest.`,
		Example: "  sentei kit " + language + " --game chess --out " + file,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if a.json && a.origins["json"] == "" {
				return usagef("--json cannot be given: the kit is source code")
			}
			game, err := a.game(clues{})
			if err != nil {
				return err
			}
			if a.gameName == "" {
				a.notef("this kit is for %s; --game chooses another", game.Name)
			}
			return kit.Source(a.stdout, language, game.Name)
		},
	}
}

func (a *app) kitCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check cmd=ENGINE",
		Short: "Find the usual mistakes in an engine's use of the kit",
		Long: `Collect a few samples from an engine, train on them, and have the engine load the
model. Say what to change if its logits differ from the trainer's, if audits
disturb its search, if a decision has no effect, or if an input is constant or
sees the result. The exit status is 1 if there is a problem.`,
		Example: "  sentei kit check cmd=./engine",
		Args:    cobra.ExactArgs(1),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		engine, err := a.outsideEngine(args[0])
		if err != nil {
			return err
		}
		game, err := a.gameOfPlayers(cmd.Context(), &selfplay.MatchOptions{Players: []player.Settings{engine}})
		if err != nil {
			return err
		}
		check, err := sentei.CheckKit(cmd.Context(), game, engine)
		if err != nil {
			return err
		}
		if err := a.print(check, func(w io.Writer) { writeKitCheck(w, check) }); err != nil || check.OK {
			return err
		}
		return errors.New("the engine does not use the kit as it must")
	}
	return cmd
}

func writeKitCheck(w io.Writer, check sentei.KitCheck) {
	for _, note := range check.Notes {
		writeLine(w, "Note: %s.", note)
	}
	for _, problem := range check.Problems {
		writeLine(w, "Problem: %s.", oneLine(problem))
	}
	if check.OK {
		writeLine(w, "No problem was found. The engine's logits are the trainer's in all %d samples.", check.Compared)
	}
}
