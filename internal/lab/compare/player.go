package compare

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/plain"
	"github.com/sentei/sentei/search"
)

// NewPlayer returns a player with a cache of codes of that size. It searches as
// DeepChess does, or else by the report's Algorithm 4. Neither search has
// scores, other than wins and losses.
func (m *Model) NewPlayer(options plain.Options, cacheMB int, algorithm4 bool) search.Player {
	c := &comparer{Model: m, cache: make([]code, max(cacheMB<<20/codeBytes, 1))}
	if algorithm4 {
		return plain.New[float32](m.game, &parentJudge{comparer: c}, options)
	}
	// The network never saw a draw. The initial position stands for one.
	return plain.New[code](m.game, &boundsJudge{c, c.code(m.game.Start())}, options)
}

// boundsJudge is DeepChess's: a value is a position, and so are alpha and beta.
type boundsJudge struct {
	*comparer
	level code
}

func (*boundsJudge) Enter(games.Position)           {}
func (j *boundsJudge) Leaf(p games.Position) code   { return j.code(p) }
func (j *boundsJudge) Draw() code                   { return j.level }
func (j *boundsJudge) Ahead(a, b code) bool         { return a.key != b.key && j.compare(&a, &b) > 0 }
func (*boundsJudge) Score(code) (games.Score, bool) { return 0, false }

// parentJudge is Algorithm 4's: a leaf's value is the chance that it is better
// than its parent. The logit keeps that order, and does not saturate.
type parentJudge struct {
	plain.Numbers[float32]
	*comparer
	parent code
}

func (j *parentJudge) Enter(p games.Position) { j.parent = j.code(p) }

func (j *parentJudge) Leaf(p games.Position) float32 {
	leaf := j.code(p)
	return j.compare(&leaf, &j.parent)
}

// Draw is an even chance.
func (*parentJudge) Draw() float32 { return 0 }

func (*parentJudge) Score(float32) (games.Score, bool) { return 0, false }
