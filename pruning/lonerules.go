package pruning

import (
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
)

// loneRules holds the hand preset once for each rule, with the others off.
type loneRules [4]Policy

func newLoneRules(game *games.Game) (*loneRules, error) {
	rules := new(loneRules)
	for i := range rules {
		values := overrides(game, Hand, nil)
		for other := range rules {
			if other != i {
				values[Rules(1<<other).String()] = 0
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
