package cli

import (
	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/sys/cputime"
)

// pinnable adds --affinity to a command that plays games.
func pinnable(cmd *cobra.Command) *cobra.Command {
	affinity := cmd.Flags().Bool("affinity", false, "pin the players of each game to cores of their own (Linux)")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !*affinity {
			return nil
		}
		ctx, err := cputime.WithAffinity(cmd.Context())
		if err != nil {
			return usagef("--affinity: %w", err)
		}
		cmd.SetContext(ctx)
		return nil
	}
	return cmd
}
