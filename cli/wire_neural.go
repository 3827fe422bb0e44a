package cli

import "github.com/spf13/cobra"

func (a *app) neuralCommands() []*cobra.Command { return nil }
