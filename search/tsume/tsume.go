// Package tsume solves mate problems in which every move of the attacker must
// give check.
//
// Depth-first proof-number search finds a mate or a refutation. A refutation
// that rests on a repetition holds only for the path that found it, so it is
// verified before "no mate" is believed. A depth-limited search takes turns with
// it, and then shortens the mate as far as a fixed effort allows.
package tsume

import (
	"context"
	"errors"
	"fmt"

	"github.com/sentei/sentei/games"
)

// The reasons why Solve returns no line, besides its context's error.
var (
	// ErrNoMate means that the defender is proven to escape every series of checks.
	ErrNoMate = errors.New("there is no mate by checks")
	// ErrMemory means that the problem outgrew the memory allowed.
	ErrMemory = errors.New("the mate search ran out of memory")
	// ErrNoChecks means that the game's positions are not games.Checker.
	ErrNoChecks = errors.New("the game has no checks")
)

// entryBytes is the table's cost per position, with the map's own overhead.
const entryBytes = 48

// maxSweeps bounds how often a full table drops its unsolved positions, since
// the search may only be finding the same ones again.
const maxSweeps = 16

// Solve returns a mate for the side to move, with the longest defence. The
// moves that led to p play no part. It uses about that many megabytes at most.
func Solve(ctx context.Context, game *games.Game, p games.Position, megabytes int) ([]games.Move, error) {
	s, err := newSolver(ctx, game, p, megabytes)
	if err != nil {
		return nil, err
	}
	return s.solve(s.position.Status().Key)
}

func newSolver(ctx context.Context, game *games.Game, p games.Position, megabytes int) (*solver, error) {
	root, err := game.Parse(p.String())
	if err != nil {
		return nil, fmt.Errorf("copy the position: %w", err)
	}
	checker, ok := root.(games.Checker)
	if !ok {
		return nil, ErrNoChecks
	}
	return &solver{
		ctx: ctx, position: root, checker: checker, attacker: root.Side(),
		table: map[uint64]entry{}, capacity: (megabytes << 20) / entryBytes,
		path: map[uint64]bool{}, moves: make([]games.Move, 0, games.MaxMoves),
	}, nil
}

// firstTurn is the number of moves that each search may make on its first turn.
const firstTurn = 1 << 12

func (s *solver) solve(key uint64) ([]games.Move, error) {
	for turn := int64(firstTurn); ; turn += turn / 2 {
		s.allow(turn)
		s.prove(key, infinite, infinite, 0)
		if s.table[key].refuted() {
			if s.allow(unlimited); s.verify(key, map[uint64]bool{}) {
				return nil, ErrNoMate
			}
			// Verifying fails only on a mate that was unknown when a refutation
			// assumed otherwise, so each round knows more than the last.
			s.forget(func(e entry) bool { return e.assumed })
		} else if !s.table[key].proven() {
			// Proof numbers can lead far away from a short mate.
			s.allow(turn / 4)
			s.deepen(key)
		}
		switch {
		case s.table[key].proven():
			return s.mainLine(key), nil
		case s.err != nil:
			return nil, s.err
		}
		turn = min(turn, unlimited/2)
	}
}

// entry is what is known of a position. The zero value is an unvisited one.
type entry struct {
	// proof and disproof estimate the work left to show a mate, or an escape.
	proof, disproof uint32
	// length bounds a proven mate's plies from above, and atLeast from below.
	length, atLeast int32
	// assumed marks an escape that depends on the path.
	assumed bool
}

func (e entry) proven() bool  { return e.disproof == infinite }
func (e entry) refuted() bool { return e.proof == infinite }

// child is a move and where it leads.
type child struct {
	key  uint64
	move games.Move
	// futile marks a return to the path, or to a board of the path with less
	// in the attacker's hand. No shortest mate goes that way.
	futile bool
}

type solver struct {
	ctx      context.Context
	position games.Position
	checker  games.Checker
	attacker games.Side

	table    map[uint64]entry
	capacity int
	sweeps   int
	path     map[uint64]bool
	stack    []child
	moves    []games.Move

	// work counts the moves made. A search pauses when it reaches allowed.
	work, allowed, polled int64
	err                   error
}

func (s *solver) attacking() bool { return s.position.Side() == s.attacker }

// enter lists the checks, or the replies to one. Each call needs a leave.
func (s *solver) enter(key uint64) []child {
	s.path[key] = true
	attacking, base := s.attacking(), len(s.stack)
	// A verdict is for the side to move after the child's move.
	wasted := games.Behind
	if attacking {
		wasted = games.Ahead
	}
	for _, m := range s.position.Moves(games.All, s.moves) {
		if attacking && !s.checker.GivesCheck(m) {
			continue
		}
		status := s.position.Make(m)
		s.position.Unmake()
		s.stack = append(s.stack, child{status.Key, m, status.Verdict == wasted || s.path[status.Key]})
	}
	s.work += int64(1 + len(s.stack) - base)
	return s.stack[base:]
}

func (s *solver) leave(key uint64, children []child) {
	delete(s.path, key)
	s.stack = s.stack[:len(s.stack)-len(children)]
}

const unlimited = 1 << 60

func (s *solver) allow(moves int64) { s.allowed = s.work + moves }

// halted reports whether time, memory or the moves allowed have run out.
func (s *solver) halted() bool {
	const pollEvery = 1024
	if s.err == nil && s.work >= s.polled+pollEvery {
		s.poll()
	}
	return s.err != nil || s.work >= s.allowed
}

func (s *solver) poll() {
	s.polled, s.err = s.work, s.ctx.Err()
	if len(s.table) > s.capacity {
		s.forget(func(e entry) bool { return !e.proven() && !e.refuted() })
		if s.sweeps++; s.sweeps > maxSweeps || len(s.table) > s.capacity/4*3 {
			s.err = ErrMemory
		}
	}
}

func (s *solver) forget(unwanted func(entry) bool) {
	for key, e := range s.table {
		if unwanted(e) {
			delete(s.table, key)
		}
	}
}
