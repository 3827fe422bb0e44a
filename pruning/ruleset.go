package pruning

import "strings"

// Rules is a set of the hand preset's rules for moves.
type Rules uint8

// The rules for moves.
const (
	FutilityRule Rules = 1 << iota
	LateRule
	HistoryRule
	ExchangeRule

	// AllRules is what the hand preset applies.
	AllRules = FutilityRule | LateRule | HistoryRule | ExchangeRule
)

// ruleNames holds the rules' switches, in the order of their bits.
var ruleNames = [...]string{"futility", "late", "history", "exchange"}

// String names the rules by their switches, as in "futility+late".
func (r Rules) String() string {
	var names []string
	for i, name := range ruleNames {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}
