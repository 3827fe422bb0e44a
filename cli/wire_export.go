package cli

import "github.com/spf13/cobra"

func (a *app) exportCommands() []*cobra.Command { return []*cobra.Command{a.exportCommand()} }
