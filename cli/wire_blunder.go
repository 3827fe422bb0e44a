package cli

import "github.com/spf13/cobra"

func (a *app) blunderCommands() []*cobra.Command {
	group := &cobra.Command{Use: "train"}
	group.AddCommand(a.trainBlunderCommand())
	return []*cobra.Command{group}
}
