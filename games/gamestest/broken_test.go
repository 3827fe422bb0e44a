package gamestest

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

// brokenCase is a flaw, the check that must find it, and part of its complaint.
type brokenCase struct {
	check, complaint string
	flaw             flaw
}

func forget(p sound) games.Position {
	fresh, _ := chess.Game().Parse(p.String())
	return fresh
}

func ruleCases() []brokenCase {
	restaged := func(change func(games.Stage) games.Stage) flaw {
		return flaw{moves: func(p sound, s games.Stage, list []games.Move) []games.Move {
			return p.Moves(change(s), list)
		}}
	}
	verdict := func(from, to games.Verdict, when func(p *mutant) bool) flaw {
		return flaw{status: func(p *mutant, status *games.Status) {
			if status.Verdict == from && when(p) {
				status.Verdict = to
			}
		}}
	}
	const inferior, quiet, drops = games.Inferior, games.Quiet, games.Drops
	return []brokenCase{
		{"Locate", "same place", flaw{game: func(g *games.Game) {
			g.Locate = func(_ games.Square, viewer games.Side) (int, int) { return 0, 7 * int(viewer) }
		}}},
		{"Locate", "face each other", flaw{game: func(g *games.Game) {
			g.Locate = func(s games.Square, _ games.Side) (int, int) { return int(s % 8), int(s / 8) }
		}}},
		{"Stages", "comes twice", restaged(func(games.Stage) games.Stage { return games.All })},
		{"Stages", "its fields say", restaged(func(s games.Stage) games.Stage { return s&^quiet | s&drops>>1 })},
		{"Stages", "no other promotion", restaged(func(s games.Stage) games.Stage { return s&^quiet | s&inferior>>2 })},
		{"Stages", "one by one", restaged(func(s games.Stage) games.Stage { return s &^ (s & quiet >> 1) })},
		{"Stages", "does not append", flaw{moves: func(p sound, s games.Stage, list []games.Move) []games.Move {
			return p.Moves(s, list[:0])
		}}},
		{"Stages", "Game.Kinds lacks", flaw{game: func(g *games.Game) { g.Kinds = g.Kinds[:len(g.Kinds)-1] }}},
		{"Legal", "Legal refuses", flaw{legal: func(p sound, m games.Move) bool { return m.Tag() == 0 && p.Legal(m) }}},
		{"Legal", "Legal accepts", flaw{legal: func(p sound, m games.Move) bool {
			// The classic: a stored capture of a piece that is no longer there.
			return p.Legal(m) || p.Legal(games.NewMove(m.From(), m.To(), m.Piece(), 0, m.Promoted()))
		}}},
		{"Unmake", "after Make and Unmake", flaw{
			made:   func(p *mutant, m games.Move) { p.residue += uint64(m.Captured()) },
			status: func(p *mutant, status *games.Status) { status.Key ^= p.residue },
		}},
		{"Clone", "a clone has", flaw{clone: func(p sound) games.Position { return p }}},
		{"Clone", "panic", flaw{clone: forget}},
		{"Clone", "another position from Start", flaw{game: func(g *games.Game) {
			shared := g.Start()
			g.Start = func() games.Position { return shared }
		}}},
		{"Keys", "when parsed", flaw{status: func(p *mutant, status *games.Status) { status.Key += uint64(p.plies) }}},
		{"Keys", "also belongs", flaw{status: func(_ *mutant, status *games.Status) { status.Key &= 0xfff }}},
		{"Outcome", "no legal move", flaw{outcome: func(sound) games.Outcome { return games.Outcome{} }}},
		{"Outcome", "or neither", flaw{outcome: func(p sound) games.Outcome {
			return games.Outcome{Result: p.Outcome().Result}
		}}},
		{"Outcome", "is mated", flaw{outcome: func(p sound) games.Outcome {
			if p.Outcome().Ending == games.Checkmate {
				return games.Outcome{Result: games.WinFor(p.Side()), Ending: games.Checkmate}
			}
			return p.Outcome()
		}}},
		{"Verdict", "has come before", verdict(games.Drawn, games.Open, func(p *mutant) bool {
			return p.Outcome().Result == games.Undecided
		})},
		{"Verdict", "the verdict is Won", verdict(games.Open, games.Won, func(p *mutant) bool {
			return p.Outcome().Ending == games.Checkmate
		})},
		{"Verdict", "board has not come", verdict(games.Open, games.Ahead, func(p *mutant) bool {
			return p.plies == 1
		})},
		{"PositionText", "another board, side or moves", flaw{text: func(p sound) string {
			return strings.Replace(p.String(), " b ", " w ", 1)
		}}},
		{"MoveText", "which is illegal", flaw{parseMove: func(p sound, text string) (games.Move, error) {
			if m, err := p.ParseMove(text); err == nil {
				return m, nil
			}
			return games.Pass, nil
		}}},
	}
}

func abilityCases() []brokenCase {
	anyCheck := func(p sound) games.Move {
		moves := p.Moves(games.All, nil)
		if i := slices.IndexFunc(moves, p.GivesCheck); i >= 0 {
			return moves[i]
		}
		return games.NoMove
	}
	return []brokenCase{
		{"NullMover", "declined", flaw{makeNull: func(p sound) (games.Status, bool) {
			status, _ := p.MakeNull()
			return status, false
		}}},
		{"NullMover", "no repetition counts", flaw{status: func(p *mutant, status *games.Status) {
			if p.nulls == 2 && p.plies == 4 {
				status.Verdict = games.Drawn
			}
		}}},
		{"Checker", "Make says otherwise", flaw{checks: func(p sound, m games.Move) bool {
			return m.Promoted() == 0 && p.GivesCheck(m)
		}}},
		{"Exchanger", "the exchange value of", flaw{exchange: func(p sound, m games.Move, t games.Score) bool {
			return p.ExchangeAtLeast(m, t-1)
		}}},
		{"Exchanger", "that loses nothing", flaw{exchange: func(p sound, m games.Move, t games.Score) bool {
			return p.ExchangeAtLeast(m, t+1)
		}}},
		{"Exchanger", "that is recaptured", flaw{exchange: func(p sound, m games.Move, t games.Score) bool {
			return t <= 0 || p.ExchangeAtLeast(m, t)
		}}},
		{"Forecaster", "is right for only", flaw{forecast: 1}},
		{"Sketcher", "must be below", flaw{sketch: games.Sketches}},
		{"Sketcher", "shows a check", flaw{sketch: games.NewSketch(0, 0, 1, 0)}},
		{"Outliner", "afresh", flaw{drift: 1}},
		{"MateFinder", "does not mate", flaw{mate: anyCheck}},
		{"MateFinder", "which is illegal", flaw{mate: func(sound) games.Move { return games.Pass }}},
		{"Declarer", "can declare", flaw{declare: true}},
		{"Contender", "CanWin is false", flaw{despair: true}},
		{"Mailbox", "starts on a square", flaw{board: func(sound) []games.Piece { return make([]games.Piece, 64) }}},
		{"Survey", "Phase is", flaw{survey: func(s *games.Survey) { s.Phase = games.Phases }}},
		{"Survey", "puts the king", flaw{survey: func(s *games.Survey) { s.OwnKing = s.EnemyKing }}},
		{"Survey", "where a cheaper piece attacks", flaw{survey: func(s *games.Survey) {
			s.Threatened = games.SquareSet{}
		}}},
		{"Inspect", "Traits.Check", flaw{traits: func(t *games.Traits) { t.Check = false }}},
		{"Inspect", "Traits.Threat", flaw{traits: func(t *games.Traits) { t.Threat = false }}},
		{"Inspect", "Traits.Exchange", flaw{traits: func(t *games.Traits) { t.Exchange = 0 }}},
		{"Allocation", "Moves or Legal allocates",
			flaw{moves: func(p sound, s games.Stage, list []games.Move) []games.Move {
				return append(list, p.Moves(s, nil)...)
			}}},
		{"Allocation", "Make, Unmake, Side or Status allocates", flaw{made: func(p *mutant, _ games.Move) {
			if p.plies == games.MaxPly {
				p.sound = p.sound.Clone().(sound)
			}
		}}},
	}
}

func evaluatorCases() []brokenCase {
	// offWhen is a flaw of an incremental evaluator.
	offWhen := func(lost func(e *mutantEvaluator, p *mutant) bool) flaw {
		return flaw{evaluate: func(e *mutantEvaluator, p *mutant, score games.Score) games.Score {
			if e.last != nil && lost(e, p) {
				return score + 1
			}
			return score
		}}
	}
	var shared atomic.Pointer[mutantEvaluator]
	return []brokenCase{
		{"Evaluators", "move by move", offWhen(func(_ *mutantEvaluator, p *mutant) bool { return p.plies == 9 })},
		{"Evaluators", "now and then", offWhen(func(e *mutantEvaluator, p *mutant) bool {
			return p.plies > e.plies+1
		})},
		{"Evaluators", "with null moves", offWhen(func(_ *mutantEvaluator, p *mutant) bool { return p.nulls > 0 })},
		{"Evaluators", "unrelated", offWhen(func(e *mutantEvaluator, p *mutant) bool {
			return p != e.last && p.plies == e.plies && p.plies == 0
		})},
		{"Evaluators", "beyond MaxEval", flaw{evaluate: func(*mutantEvaluator, *mutant, games.Score) games.Score {
			return games.Mate
		}}},
		{"Evaluators", "loses by winning material", flaw{
			evaluate: func(_ *mutantEvaluator, _ *mutant, s games.Score) games.Score { return -s },
		}},
		{"Estimator", "run against", flaw{gain: func(gain games.Score) games.Score { return -gain }}},
		{"Allocation", "evaluator mutant allocates",
			flaw{evaluate: func(_ *mutantEvaluator, p *mutant, _ games.Score) games.Score {
				return len(p.String())
			}}},
		{"Threads", "than one alone", flaw{evaluate: func(e *mutantEvaluator, _ *mutant, s games.Score) games.Score {
			if shared.CompareAndSwap(nil, e); shared.Load() != e {
				return 0
			}
			return s
		}}},
	}
}
