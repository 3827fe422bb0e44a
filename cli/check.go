package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/compliance"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PLAYER",
		Short: "Report what an engine gets wrong in UCI or USI",
		Long: `Tries an engine's handshake, options, limits, stop, positions, scores and exit,
and prints each problem with the commands that show it. It fails if there are any.`,
		Example: "  sentei check cmd=./engine",
		Args:    cobra.ExactArgs(1),
	}
	var patience time.Duration
	cmd.Flags().DurationVar(&patience, "patience", compliance.DefaultPatience,
		"the `time` to wait for an answer that is due; a time limit may be overrun by a fifth of it")
	cmd.RunE = func(cmd *cobra.Command, specs []string) error {
		engine, err := a.player(specs[0])
		if err != nil {
			return err
		}
		if patience <= 0 {
			return usagef("--patience must be above zero")
		}
		game, err := a.gameOfPlayers(cmd.Context(), &selfplay.MatchOptions{Players: []player.Settings{engine}})
		if err != nil {
			return err
		}
		report, err := engine.CheckProtocol(cmd.Context(), game, patience)
		if err != nil {
			return fmt.Errorf("check: %w", err)
		}
		if !report.OK {
			err = fmt.Errorf("problems found: %d", len(report.Problems))
		}
		return errors.Join(err, a.print(report, func(w io.Writer) { writeChecks(w, report) }))
	}
	return cmd
}

func writeChecks(w io.Writer, report compliance.Report) {
	for _, check := range report.Checks {
		var details strings.Builder
		for _, problem := range report.Problems {
			if problem.Check != check {
				continue
			}
			writeLine(&details, "        %s", problem.Text)
			for _, command := range problem.Commands {
				writeLine(&details, "          > %s", command)
			}
		}
		verdict := "ok"
		if details.Len() > 0 {
			verdict = "wrong"
		}
		fmt.Fprintf(w, "%-6s%s\n%s", verdict, check, &details)
	}
}
