package cli

import "github.com/spf13/cobra"

func (a *app) blunderCommands() []*cobra.Command { return nil }
