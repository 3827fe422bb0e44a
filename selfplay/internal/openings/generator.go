// Package openings gives games their first moves: from the user's book, or generated,
// and with or without a handicap.
package openings

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// Stream keeps apart the openings of different uses. A position's key
// assigns it to one stream, so no seed makes a match start from a position on
// which a player was trained or tuned.
type Stream uint64

// The streams.
const (
	ForMatches Stream = iota
	ForTuning
	ForTraining
	streams
)

const (
	// An opening has leastOpeningPlies plies and up to extraOpeningPlies more.
	leastOpeningPlies = 8
	extraOpeningPlies = 3
	// openingChoices is the number of random moves of which the best is played.
	openingChoices = 4
	// A position is level if a search of levelNodes scores it within levelScore.
	levelNodes = 1500
	levelScore = 70
	// After every openingPatience failures the opening gets a ply shorter and
	// less level, so that any game gets one in the end.
	openingPatience = 24
)

// Generator generates varied, balanced openings. One job owns it.
type Generator struct {
	game *games.Game
	// Start is the initial position, or a handicap.
	Start     games.Position
	evaluator games.Evaluator
	judge     search.Player
	moves     []games.Move
}

// NewGenerator returns one that starts from the initial position.
func NewGenerator(game *games.Game) (*Generator, error) {
	evaluation, err := game.Evaluation("")
	if err != nil {
		return nil, fmt.Errorf("generate openings: %w", err)
	}
	// No forward pruning, so that retuning or retraining changes no opening.
	judge, err := search.New(game, search.Options{Preset: pruning.None, HashMB: 1})
	if err != nil {
		return nil, fmt.Errorf("generate openings: %w", err)
	}
	return &Generator{game: game, Start: game.Start(), evaluator: evaluation.New(), judge: judge,
		moves: make([]games.Move, 0, games.MaxMoves)}, nil
}

// Opening returns the same opening whenever it is given the same arguments. It
// fails only when ctx ends.
func (m *Generator) Opening(
	ctx context.Context, seed uint64, stream Stream, index int,
) (games.Record, error) {
	random := rand.New(rand.NewPCG(Scramble(seed), Scramble(uint64(index)*uint64(streams)+uint64(stream))))
	if err := m.judge.NewGame(ctx); err != nil {
		return games.Record{}, err
	}
	start := m.Start.Clone()
	level, err := m.level(ctx)
	if err != nil {
		return games.Record{}, err
	}
	length := leastOpeningPlies + random.IntN(extraOpeningPlies+1)
	for attempt := 0; attempt/openingPatience < length; attempt++ {
		eased := attempt / openingPatience
		p := start.Clone()
		line := m.walk(p, length-eased, stream, random)
		if line == nil {
			continue
		}
		result, err := m.judge.Play(ctx, search.Turn{Position: p, Limits: search.Limits{Nodes: levelNodes}})
		if err != nil {
			return games.Record{}, err
		}
		if gap := result.Score - level[p.Side()]; max(gap, -gap) <= levelScore*(1+eased) {
			return games.Record{Start: start, Moves: line}, nil
		}
	}
	return games.Record{Start: start}, nil
}

// level returns each side's score in a level position: what the handicap is worth.
func (m *Generator) level(ctx context.Context) (scores [2]games.Score, err error) {
	if m.Start.Status().Key == m.game.Start().Status().Key {
		return scores, nil
	}
	result, err := m.judge.Play(ctx, search.Turn{Position: m.Start.Clone(), Limits: search.Limits{Nodes: levelNodes}})
	scores[m.Start.Side()], scores[m.Start.Side().Other()] = result.Score, -result.Score
	return scores, err
}

// walk plays plausible moves on p, and returns them unless it comes to grief.
func (m *Generator) walk(p games.Position, plies int, stream Stream, random *rand.Rand) []games.Move {
	line := make([]games.Move, plies)
	for ply := range line {
		if line[ply] = m.choose(p, ply == plies-1, stream, random); line[ply] == games.NoMove {
			return nil
		}
		p.Make(line[ply])
	}
	if p.Status().InCheck || p.Outcome().Result != games.Undecided {
		return nil
	}
	return line
}

// choose returns the best by evaluation of a few random moves that give nothing
// away. The last move of an opening must lead into its stream.
func (m *Generator) choose(p games.Position, last bool, stream Stream, random *rand.Rand) games.Move {
	exchanger, _ := p.(games.Exchanger)
	moves := p.Moves(games.All&^games.Inferior, m.moves)
	// Out of few moves, the best of several would nearly always be the same one.
	choices := min(openingChoices, 1+len(moves)/8)
	best, bestScore := games.NoMove, -games.Infinity
	for len(moves) > 0 && choices > 0 {
		i := random.IntN(len(moves))
		move := moves[i]
		moves[i], moves = moves[len(moves)-1], moves[:len(moves)-1]
		if exchanger != nil && !exchanger.ExchangeAtLeast(move, 0) {
			continue
		}
		status := p.Make(move)
		if status.Verdict == games.Open && (!last || streamOf(status.Key) == stream) {
			choices--
			if score := -m.evaluator.Evaluate(p); score > bestScore {
				best, bestScore = move, score
			}
		}
		p.Unmake()
	}
	return best
}

func streamOf(key uint64) Stream { return Stream(Scramble(key)) % streams }

// Scramble is the SplitMix64 step, which makes near numbers unrelated.
func Scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// CanGenerate checks only the form of a generated opening. To generate it again would
// cost several times as much as all the rest that is done for a pair.
func CanGenerate(opening games.Record, start games.Position, stream Stream) bool {
	return opening.Start.String() == start.String() && len(opening.Moves) <= leastOpeningPlies+extraOpeningPlies &&
		(len(opening.Moves) == 0 || streamOf(opening.Final().Status().Key) == stream)
}
