package cli

import "github.com/spf13/cobra"

func (a *app) neuralCommands() []*cobra.Command {
	group := &cobra.Command{Use: "train"}
	group.AddCommand(a.trainCompareCommand(), a.trainSequenceCommand())
	return []*cobra.Command{group}
}
