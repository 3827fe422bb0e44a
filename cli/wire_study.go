package cli

import "github.com/spf13/cobra"

func (a *app) studyCommands() []*cobra.Command { return nil }
