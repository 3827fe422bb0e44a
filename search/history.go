package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/pruning"
)

const (
	butterflySlots = 1 << 15
	// targetSlots has room for a move's piece and destination, which are its low bits.
	targetSlots = 1 << 12
)

// continuationRow is one side's part of a row, by target. It runs on into later rows, so that a
// mask replaces the bounds check.
type continuationRow [targetSlots]int16

// history scores moves by how often they have cut off.
type history struct {
	// butterfly is indexed by side, origin and destination.
	butterfly [2][butterflySlots]int16
	// noisy, the capture history, is indexed by target, then by the captured kind.
	noisy []int16
	// continuations holds a row for each target of an earlier move and for its
	// side, indexed by the target of this move and whose turn it is.
	continuations []int16
	threats       threatHistory
	corrections   corrections

	// targets numbers the combinations of piece and destination densely,
	// from the move's bits, to keep the tables above small.
	targets     [targetSlots]uint16
	targetCount int
	kindCount   int
	squares     int
}

func newHistory(game *games.Game) history {
	h := history{kindCount: len(game.Kinds), targetCount: len(game.Kinds) * game.Squares(), squares: game.Squares()}
	for kind := range len(game.Kinds) {
		for square := range game.Squares() {
			h.targets[kind<<7|square] = uint16(kind*game.Squares() + square)
		}
	}
	h.noisy = make([]int16, 2*h.targetCount*h.kindCount)
	h.continuations = hugepage.Make[int16](2*h.targetCount*2*h.targetCount + targetSlots)
	return h
}

// threadMB is about a thread's memory: its continuations, and a little more.
func threadMB(game *games.Game) int {
	rows := 2 * len(game.Kinds) * game.Squares()
	return rows*rows*2>>20 + 5
}

func (h *history) clear() {
	h.butterfly = [2][butterflySlots]int16{}
	clear(h.threats[:])
	clear(h.corrections[:])
	clear(h.noisy)
	clear(h.continuations)
}

// target numbers a move by its piece and destination.
func (h *history) target(m games.Move) uint { return uint(h.targets[m%targetSlots]) % targetSlots }

// after returns where the history of the moves that follow f's move m starts.
func (h *history) after(f *frame, m games.Move) int {
	return (f.targets + int(h.target(m))) * 2 * h.targetCount
}

// rows returns the mover's histories after the last two moves.
func (h *history) rows(f *frame) (last, before *continuationRow) {
	return (*continuationRow)(h.continuations[f.parent.continuation+f.targets:]),
		(*continuationRow)(h.continuations[f.parent.parent.continuation+f.targets:])
}

// prefetchLast starts to fetch the mover's history after the last move, which is seldom in the cache.
func (h *history) prefetchLast(f *frame) {
	prefetchRow(h.continuations[f.parent.continuation+f.targets:][h.squares:h.targetCount])
}

// fromTo numbers a quiet move by its origin and destination. A drop's origin is the
// last square, so adding the piece puts it past all the others.
func fromTo(m games.Move) uint {
	// The shifts spread the bit that marks a drop over the piece's field.
	kept := games.Move(int32(m<<2)>>31)%targetSlots | 127
	return uint(m>>5&(127<<7)+m&kept) % butterflySlots
}

func (h *history) noisyEntry(f *frame, m games.Move) *int16 {
	return &h.noisy[(f.targets+int(h.target(m)))*h.kindCount+int(m.Captured())]
}

// of returns the sum of a move's history scores at a node.
func (h *history) of(f *frame, m games.Move) int {
	if m.IsNoisy() {
		return int(*h.noisyEntry(f, m))
	}
	target := f.targets + int(h.target(m))
	return int(h.butterfly[f.Side&1][fromTo(m)]) +
		int(h.continuations[f.parent.continuation+target]) + int(h.continuations[f.parent.parent.continuation+target])
}

// learnCutoff rewards the move that cut off, and penalises those tried before.
func (t *thread) learnCutoff(f *frame, best games.Move, tried []games.Move) {
	if t.params.OrderKillers && !best.IsNoisy() && f.killers[0] != best {
		f.killers = [2]games.Move{best, f.killers[0]}
	}
	bonus := min(t.params.BonusScale*f.Depth, t.params.BonusLimit)
	t.reward(f, best, bonus)
	// A first move's cut-off is not worth the sketch.
	if t.sketcher != nil && t.params.Threats && len(tried) > 0 && !best.IsNoisy() && !f.InCheck {
		t.learnThreats(f, best, tried, bonus)
	}
	for _, m := range tried {
		// A capture comes before the quiet moves anyway, so it proves nothing
		// against them.
		if m.IsNoisy() || !best.IsNoisy() {
			t.reward(f, m, -bonus)
		}
	}
}

func (t *thread) reward(f *frame, m games.Move, bonus int) {
	h := &t.history
	if m.IsNoisy() {
		if t.params.OrderHistory {
			addWithGravity(h.noisyEntry(f, m), bonus)
		}
		return
	}
	if t.params.OrderHistory {
		addWithGravity(&h.butterfly[f.Side&1][fromTo(m)], bonus)
	}
	if t.params.OrderContinuation {
		target := f.targets + int(h.target(m))
		addWithGravity(&h.continuations[f.parent.continuation+target], bonus)
		addWithGravity(&h.continuations[f.parent.parent.continuation+target], bonus)
	}
}

// addWithGravity moves a score by less the nearer it is to the limit, so that it never
// passes it and recent results count most.
func addWithGravity(score *int16, bonus int) {
	*score += int16(bonus - int(*score)*max(bonus, -bonus)/pruning.HistoryLimit)
}
