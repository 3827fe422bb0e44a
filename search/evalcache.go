package search

import "github.com/sentei/sentei/games"

const evalCacheBits = 14

// evalCache holds recent static evaluations, each below the bits of its key that the
// table would keep. It serves the nodes that are cut off before they reach the table.
type evalCache [1 << evalCacheBits]uint64

func (c *evalCache) slot(key uint64) *uint64 { return &c[key>>(64-evalCacheBits)] }

// mateInOne is what assess returns in place of an evaluation.
const mateInOne = games.Infinity

// assess returns the static evaluation of a node that is not in check. If the game finds a mate
// in one, it makes that the node's line. Such a node is never stored or cached, so one with a
// known evaluation need not ask again.
func (t *thread) assess(f *frame, key uint64) games.Score {
	slot, tag := t.evals.slot(key), key<<(64-keyBits)
	if (*slot^tag)>>(64-keyBits) == 0 && *slot != 0 {
		return games.Score(int16(*slot))
	}
	if t.mateFinder != nil && t.params.MateProbe {
		if m := t.mateFinder.MateInOne(); m != games.NoMove {
			f.pv[0], f.pvSize = m, 1
			return mateInOne
		}
	}
	eval := t.evaluate()
	*slot = tag | uint64(uint16(eval))
	return eval
}

// winInOne scores a node whose line assess has set. A win by another rule than mate must not
// count as one, or the search would put off for ever a win that it could play now.
func (t *thread) winInOne(f *frame) games.Score {
	verdict := t.position.Make(f.pv[0]).Verdict
	t.position.Unmake()
	if verdict == games.Lost {
		return games.RuleWin - f.ply - 1
	}
	return games.Mate - f.ply - 1
}
