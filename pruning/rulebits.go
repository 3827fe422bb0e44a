package pruning

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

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

// loneRules holds the hand preset once for each rule, with the others off.
type loneRules [len(ruleNames)]Policy

func newLoneRules(game *games.Game) (*loneRules, error) {
	rules := new(loneRules)
	for i := range rules {
		values := overrides(game, Hand, nil)
		for other, name := range ruleNames {
			if other != i {
				values[name] = 0
			}
		}
		table := param.Bind(&rules[i].params)
		for _, entry := range table {
			if value, set := values[entry.Name]; set {
				if err := table.Set(entry.Name, value); err != nil {
					return nil, fmt.Errorf("defaults of %s for %s: %w", game.Name, Hand, err)
				}
			}
		}
	}
	return rules, nil
}

// skipping returns the rules that would skip a move.
func (l *loneRules) skipping(n *Node, c *Candidate) (rules Rules) {
	for i := range l {
		if l[i].guardsAllow(Hand, n) && l[i].rulesJudge(n, c) != Search {
			rules |= 1 << i
		}
	}
	return rules
}
