package gamestest

import (
	"slices"

	"github.com/sentei/sentei/games"
)

func checkEvaluators(s *suite) {
	byFingerprint := map[string][]games.Score{}
	for _, e := range s.game.Evaluators {
		scores := s.evaluateInOrder(e)
		if other, ok := byFingerprint[e.Fingerprint]; ok && !slices.Equal(other, scores) {
			failf("evaluator %s shares its Fingerprint with one that scores otherwise", e.Name)
		}
		byFingerprint[e.Fingerprint] = scores
		s.evaluateLazily(e)
		s.evaluateUnrelated(e)
	}
}

// requireScore compares an evaluator that has a past with a new one, which is
// shown the position without its history.
func (s *suite) requireScore(e games.Evaluation, used games.Evaluator, p games.Position, when string) games.Score {
	got, want := used.Evaluate(p), e.New().Evaluate(s.reparse(p))
	if got < -games.MaxEval || got > games.MaxEval {
		failf("evaluator %s scores %s at %d, which is beyond MaxEval", e.Name, p, got)
	}
	if got != want {
		failf("evaluator %s scores %s at %d %s, but at %d afresh", e.Name, p, got, when, want)
	}
	return got
}

func (s *suite) evaluateInOrder(e games.Evaluation) (scores []games.Score) {
	evaluator := e.New()
	var captures, profit [2]int
	s.each(1, func(n node) {
		before := look(n.Position)
		score := s.requireScore(e, evaluator, n.Position, "move by move")
		before.require(n.Position, "Evaluate")
		if s.ply > 0 && s.gain(s.current.moves[s.ply-1]) > 0 {
			captor := n.Side().Other()
			captures[captor]++
			profit[captor] += -score - scores[len(scores)-1]
		}
		scores = append(scores, score)
	})
	for side := range profit {
		if captures[side] >= 40 && profit[side] < 0 {
			failf("under evaluator %s side %d loses by winning material; is the score the mover's?", e.Name, side)
		}
	}
	return scores
}

// evaluateLazily walks small trees as a search does, and asks at few nodes.
func (s *suite) evaluateLazily(e games.Evaluation) {
	evaluator := e.New()
	var walk func(p games.Position, depth int)
	walk = func(p games.Position, depth int) {
		for range 2 {
			if s.random.IntN(5) == 0 {
				s.requireScore(e, evaluator, p, "when asked now and then in a tree with null moves")
			}
			if depth == 0 {
				return
			}
			if nuller, ok := p.(games.NullMover); ok && !p.Status().InCheck && s.random.IntN(5) == 0 {
				if _, ok := nuller.MakeNull(); ok {
					walk(p, depth-1)
					nuller.UnmakeNull()
				}
				continue
			}
			played := s.wander(p, 1+s.random.IntN(2))
			walk(p, depth-1)
			unmake(p, len(played))
		}
	}
	s.each(32, func(n node) { walk(n.Position, 4) })
}

// evaluateUnrelated hops between games, often at the same ply, and to the end
// of a line longer than any that a search plays.
func (s *suite) evaluateUnrelated(e games.Evaluation) {
	evaluator := e.New()
	var positions []games.Position
	s.each(8, func(n node) { positions = append(positions, n.Clone(), s.reparse(n.Position)) })
	for range 2 * len(positions) {
		p := positions[s.random.IntN(len(positions))]
		s.requireScore(e, evaluator, p, "after an unrelated position")
		s.wander(p, s.random.IntN(2))
	}
	for range 4 {
		p := s.game.Start()
		evaluator.Evaluate(p)
		s.wander(p, 4*games.MaxPly)
		s.requireScore(e, evaluator, p, "after a long gap")
	}
}

func checkEstimator(s *suite) {
	for _, e := range s.game.Evaluators {
		evaluator := e.New()
		estimator, ok := evaluator.(games.Estimator)
		if !ok {
			continue
		}
		var moves, agreement [2]int
		s.each(8, func(n node) {
			before, fresh, other := look(n.Position), s.reparse(n.Position), e.New().(games.Estimator)
			for _, m := range n.moves {
				gain := estimator.Gain(n.Position, m)
				if want := other.Gain(fresh, m); gain != want {
					failf("evaluator %s puts the gain of %s at %d, but at %d afresh", e.Name, n.FormatMove(m), gain,
						want)
				}
				change := -evaluator.Evaluate(n.Position)
				n.Make(m)
				change -= evaluator.Evaluate(n.Position)
				n.Unmake()
				moves[before.Side]++
				agreement[before.Side] += gain * change
			}
			before.require(n.Position, "Gain")
		})
		for side := range agreement {
			if moves[side] >= 1000 && agreement[side] < 0 {
				failf("for side %d, the gains of evaluator %s run against its changes of score", side, e.Name)
			}
		}
	}
}
