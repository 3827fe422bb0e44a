package records

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/sentei/sentei/games"
)

// DefaultBookPlies is the length of a walk through a book, unless the book ends sooner.
const DefaultBookPlies = 16

// Walks stop at whichever comes first. A step plays a move or remembers one, so
// their number bounds both time and memory.
const (
	maxWalks = 1 << 16
	maxSteps = 1 << 21
)

// branch is a move of a book, with the lines that follow it.
type branch struct {
	move games.Move
	// chance is that of the move, and left is that of a walk from here being new.
	chance, left float64
}

// node is a position at some distance from the start.
type node struct {
	key uint64
	ply int
}

// walker draws lines by their weights, and none twice: a popular line comes early,
// and a small book is used up.
type walker struct {
	book   games.Book
	random *rand.Rand
	plies  int
	steps  int
	// oneSided means that the book is for one colour, and leaves the other's moves open.
	oneSided bool
	// known lets transpositions share their branches, which are then used up once.
	known map[node][]branch
	// keys and moves are those of the line being walked.
	keys  []uint64
	moves []games.Move
}

// walk yields a book's lines, each to a position of its own in which play goes on.
func (r *reader) walk(ctx context.Context, book games.Book) error {
	if r.options.OnBook != nil {
		r.options.OnBook()
	}
	w := walker{book: book, random: rand.New(rand.NewPCG(r.options.Seed, 1)), known: map[node][]branch{}}
	w.plies = cmp.Or(r.options.BookPlies, DefaultBookPlies)
	if r.game.MaxPlies > 0 {
		w.plies = min(w.plies, r.game.MaxPlies)
	}
	starts := book.Starts()
	roots := make([]branch, len(starts))
	for i := range roots {
		roots[i] = branch{chance: 1, left: 1}
	}
	w.oneSided = !slices.ContainsFunc(starts, func(start string) bool {
		p, err := r.game.Parse(start)
		return err == nil && len(w.answered(p, slices.Clone(book.Moves(p)))) > 0
	})
	seen, plies := map[uint64]bool{}, 0
	for walks := 0; walks < maxWalks && w.steps < maxSteps && leftOf(roots) > 0; walks++ {
		i := w.draw(roots)
		start, err := r.game.Parse(starts[i])
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		p := start.Clone()
		w.keys, w.moves = w.keys[:0], nil
		straight, key := w.descend(&roots[i], p), p.Status().Key
		if !straight || len(w.moves) == 0 || seen[key] || p.Outcome().Result != games.Undecided {
			continue
		}
		if seen[key] = true; !r.yield(games.Record{Start: start, Moves: w.moves}, nil) {
			return errStopped
		}
		if plies += len(w.moves); r.options.EnoughWalks != nil && r.options.EnoughWalks(len(seen), plies) {
			break
		}
	}
	if len(seen) == 0 {
		return errors.New("the book has no line from the initial position")
	}
	return nil
}

// descend plays a new line on p, which stands at b, and reports whether the line
// passes no position twice.
func (w *walker) descend(b *branch, p games.Position) (straight bool) {
	at := node{p.Status().Key, len(w.moves)}
	straight = !slices.Contains(w.keys, at.key)
	w.keys = append(w.keys, at.key)
	next, ok := w.known[at]
	if !ok && at.ply < w.plies {
		next = w.branches(p)
		w.known[at] = next
	}
	if len(next) > 0 {
		chosen := &next[w.draw(next)]
		p.Make(chosen.move)
		w.moves, w.steps = append(w.moves, chosen.move), w.steps+1
		straight = w.descend(chosen, p) && straight
	}
	b.left = leftOf(next)
	return straight
}

// branches returns the book's moves, but for those that lead back into the line.
func (w *walker) branches(p games.Position) []branch {
	moves := w.book.Moves(p)
	if len(moves) == 0 && w.oneSided {
		for _, m := range p.Moves(games.All, nil) {
			moves = append(moves, games.BookMove{Move: m, Weight: 1})
		}
		moves = w.answered(p, moves)
	}
	w.steps += len(moves)
	next, total := make([]branch, 0, len(moves)), 0.0
	for _, m := range moves {
		if status := p.Make(m.Move); !slices.Contains(w.keys, status.Key) {
			next = append(next, branch{move: m.Move, chance: float64(m.Weight), left: 1})
			total += float64(m.Weight)
		}
		p.Unmake()
	}
	for i := range next {
		next[i].chance /= total
	}
	return next
}

// answered keeps the moves to which the book has a reply.
func (w *walker) answered(p games.Position, moves []games.BookMove) []games.BookMove {
	w.steps += len(moves)
	return slices.DeleteFunc(moves, func(m games.BookMove) bool {
		p.Make(m.Move)
		defer p.Unmake()
		return len(w.book.Moves(p)) == 0
	})
}

// share is rounded by itself, so that every processor draws the same lines.
func (b *branch) share() float64 { return float64(b.chance * b.left) }

func leftOf(branches []branch) (sum float64) {
	for i := range branches {
		sum += branches[i].share()
	}
	return sum
}

// draw chooses a branch that has lines left, or else the first.
func (w *walker) draw(branches []branch) (chosen int) {
	point := float64(w.random.Float64() * leftOf(branches))
	for i := 0; i < len(branches) && point >= 0; i++ {
		if share := branches[i].share(); share > 0 {
			chosen, point = i, point-share
		}
	}
	return chosen
}
