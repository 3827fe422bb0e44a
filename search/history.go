package search

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/pruning"
)

const butterflySlots = 1 << 15

// history scores moves by how often they have cut off.
type history struct {
	// butterfly is indexed by side, origin and destination.
	butterfly [2][butterflySlots]int16
	// noisy, the capture history, is indexed by target, then by the captured kind.
	noisy []int16
	// continuations holds a row for each target of an earlier move and for its
	// side, indexed by the target of this move and whose turn it is.
	continuations []int16

	// targets numbers the combinations of piece and destination densely,
	// from the move's bits, to keep the tables above small.
	targets     [1 << 12]uint16
	targetCount int
	kindCount   int
}

func newHistory(game *games.Game) history {
	h := history{kindCount: len(game.Kinds), targetCount: len(game.Kinds) * game.Squares()}
	for kind := range len(game.Kinds) {
		for square := range game.Squares() {
			h.targets[kind<<7|square] = uint16(kind*game.Squares() + square)
		}
	}
	h.noisy = make([]int16, 2*h.targetCount*h.kindCount)
	h.continuations = hugepage.Make[int16](2 * h.targetCount * 2 * h.targetCount)
	return h
}

// threadMB is about a thread's memory: its continuations, and a little more.
func threadMB(game *games.Game) int {
	rows := 2 * len(game.Kinds) * game.Squares()
	return rows*rows*2>>20 + 5
}

func (h *history) clear() {
	h.butterfly = [2][butterflySlots]int16{}
	clear(h.noisy)
	clear(h.continuations)
}

// pieceTo returns a move's piece and destination as one number of 12 bits.
func pieceTo(m games.Move) int { return int(m.Piece())<<7 | int(m.To()) }

// target numbers a move by its side, piece and destination.
func (h *history) target(side games.Side, m games.Move) int {
	return int(side)*h.targetCount + int(h.targets[pieceTo(m)])
}

// after returns the history of the moves that follow side's move m.
func (h *history) after(side games.Side, m games.Move) []int16 {
	size := 2 * h.targetCount
	return h.continuations[h.target(side, m)*size:][:size]
}

// fromTo numbers a quiet move by its origin and destination. A drop's origin is the
// last square, so adding the piece puts it past all the others.
func fromTo(m games.Move) uint {
	from := uint(m.From())
	if m.IsDrop() {
		from += uint(m.Piece())
	}
	return (from<<7 | uint(m.To())) % butterflySlots
}

func (h *history) quietEntry(side games.Side, m games.Move) *int16 {
	return &h.butterfly[side&1][fromTo(m)]
}

func (h *history) noisyEntry(side games.Side, m games.Move) *int16 {
	return &h.noisy[h.target(side, m)*h.kindCount+int(m.Captured())]
}

// historyOf returns the sum of a move's history scores at a ply.
func (t *thread) historyOf(ply int, m games.Move) int {
	h, side := &t.history, t.frame(ply).Side
	if m.IsNoisy() {
		return int(*h.noisyEntry(side, m))
	}
	target := h.target(side, m)
	return int(*h.quietEntry(side, m)) +
		int(t.frame(ply - 1).continuation[target]) + int(t.frame(ply - 2).continuation[target])
}

// learnCutoff rewards the move that cut off, and penalises those tried before.
func (t *thread) learnCutoff(ply int, best games.Move, tried []games.Move) {
	f := t.frame(ply)
	if t.params.OrderKillers && !best.IsNoisy() && f.killers[0] != best {
		f.killers = [2]games.Move{best, f.killers[0]}
	}
	bonus := min(t.params.BonusScale*f.Depth, t.params.BonusLimit)
	t.reward(ply, best, bonus)
	for _, m := range tried {
		// A capture comes before the quiet moves anyway, so it proves nothing
		// against them.
		if m.IsNoisy() || !best.IsNoisy() {
			t.reward(ply, m, -bonus)
		}
	}
}

func (t *thread) reward(ply int, m games.Move, bonus int) {
	h, side := &t.history, t.frame(ply).Side
	if m.IsNoisy() {
		if t.params.OrderHistory {
			addWithGravity(h.noisyEntry(side, m), bonus)
		}
		return
	}
	if t.params.OrderHistory {
		addWithGravity(h.quietEntry(side, m), bonus)
	}
	if t.params.OrderContinuation {
		target := h.target(side, m)
		addWithGravity(&t.frame(ply - 1).continuation[target], bonus)
		addWithGravity(&t.frame(ply - 2).continuation[target], bonus)
	}
}

// addWithGravity moves a score by less the nearer it is to the limit, so that it never
// passes it and recent results count most.
func addWithGravity(score *int16, bonus int) {
	*score += int16(bonus - int(*score)*max(bonus, -bonus)/pruning.HistoryLimit)
}
