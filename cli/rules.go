package cli

import (
	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
)

// addRuleFlags declares a flag for each rule that a game has in several forms.
func (a *app) addRuleFlags(cmd *cobra.Command) {
	for _, game := range a.games {
		for _, rule := range game.Rules {
			if cmd.Flags().Lookup(rule.Name) == nil {
				cmd.Flags().String(rule.Name, rule.Forms[rule.Chosen].Name, rule.Usage)
			}
		}
	}
}

// withRules returns the game under the rules that the flags choose. A setting
// for another game's rule is an error only on the command line.
func (a *app) withRules(cmd *cobra.Command, game *games.Game) (*games.Game, error) {
	forms := map[string]string{}
	for _, owner := range a.games {
		for _, rule := range owner.Rules {
			flag := cmd.Flag(rule.Name)
			if flag != nil && (flag.Changed || owner == game && flag.Value.String() != flag.DefValue) {
				forms[rule.Name] = flag.Value.String()
			}
		}
	}
	ruled, err := game.WithRules(forms)
	if err != nil {
		return nil, usageError{err}
	}
	return ruled, nil
}
