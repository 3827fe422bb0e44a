package pruning

import (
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
type loneRules [len(ruleNames)]params

func newLoneRules(game *games.Game) (*loneRules, error) {
	var hand params
	err := setDefaults(param.Bind(&hand), game, Hand, true)
	rules := new(loneRules)
	for i := range rules {
		v := &rules[i]
		*v = hand
		for other, on := range []*bool{&v.Futility, &v.LMP, &v.History, &v.SEE} {
			*on = *on && other == i
		}
	}
	return rules, err
}

// skipping returns the rules that would skip a move.
func (l *loneRules) skipping(n *Node, c *Candidate) (rules Rules) {
	for i := range l {
		if l[i].guards("").allow(n) && l[i].rulesJudge(n, c) != Search {
			rules |= 1 << i
		}
	}
	return rules
}
