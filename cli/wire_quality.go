package cli

import "github.com/spf13/cobra"

func (a *app) qualityCommands() []*cobra.Command { return []*cobra.Command{a.analyzeCommand()} }
