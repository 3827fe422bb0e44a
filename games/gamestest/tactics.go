package gamestest

import (
	"slices"
	"sort"

	"github.com/sentei/sentei/games"
)

func checkExchanger(s *suite) {
	// A recapture wins a piece at most, and may promote.
	dearest := slices.MaxFunc(s.game.Kinds, func(a, b games.KindInfo) int { return a.Value - b.Value }).Value
	var safe, contested poll
	eachWith(s, 8, func(n node, exchanger games.Exchanger) {
		before := look(n.Position)
		for _, m := range n.moves {
			value, most := exchangeValue(exchanger, m), s.gain(m)
			least := most - s.game.Kinds[landed(m)].Capture - dearest
			if value < least || value > most {
				failf("the exchange value of %s is %d, want %d to %d", n.FormatMove(m), value, least, most)
			}
			for _, threshold := range []games.Score{least, -1, 0, 1, most, least + s.random.IntN(most-least+1)} {
				if exchanger.ExchangeAtLeast(m, threshold) != (threshold <= value) {
					failf("ExchangeAtLeast(%s) turns at %d, but also at %d", n.FormatMove(m), value, threshold)
				}
			}
			switch want, plain := s.playExchange(n, m); {
			case plain && want == most:
				safe.count(value == want, moveIn(n, m))
			case plain:
				contested.count(value == want, moveIn(n, m))
			}
		}
		before.require(n.Position, "ExchangeAtLeast")
	})
	safe.require("the exchange value of a move that loses nothing")
	contested.require("the exchange value of a move that is recaptured")
}

// exchangeValue returns the highest threshold that m passes.
func exchangeValue(exchanger games.Exchanger, m games.Move) games.Score {
	const lowest = -games.MaxEval
	return lowest - 1 + sort.Search(-2*lowest, func(i int) bool { return !exchanger.ExchangeAtLeast(m, lowest+i) })
}

// gain is the material that m wins at once.
func (s *suite) gain(m games.Move) games.Score {
	kinds := s.game.Kinds
	gain := kinds[landed(m)].Value - kinds[m.Piece()].Value
	if m.Captured() != 0 {
		gain += kinds[m.Captured()].Capture
	}
	return gain
}

// playExchange plays m and every series of captures on its destination. It
// gives up on a check or a promotion in reply, which a static exchange may
// overlook, and reports whether it met neither.
func (s *suite) playExchange(p games.Position, m games.Move) (value games.Score, plain bool) {
	defer p.Unmake()
	if p.Make(m).InCheck {
		return 0, false
	}
	loss := 0
	for _, reply := range p.Moves(games.Noisy, nil) {
		if reply.To() != m.To() || reply.Captured() == 0 {
			continue
		}
		if reply.Promoted() != 0 {
			return 0, false
		}
		if value, plain = s.playExchange(p, reply); !plain {
			return 0, false
		}
		loss = max(loss, value)
	}
	return s.gain(m) - loss, true
}

func checkSurvey(s *suite) {
	var threatened, calm poll
	eachWith(s, 1, func(n node, inspector games.Inspector) {
		if n.Status().InCheck {
			return
		}
		survey := inspector.Survey()
		if survey.Phase >= games.Phases {
			failf("Phase is %d, want less than %d", survey.Phase, games.Phases)
		}
		if fresh := s.reparse(n.Position).(games.Inspector).Survey(); fresh != survey {
			failf("the survey is %+v when played to, but %+v when parsed", survey, fresh)
		}
		s.checkKing(n, survey.OwnKing, n.Side())
		s.checkKing(n, survey.EnemyKing, n.Side().Other())
		for square := range games.NoSquare + 1 {
			if survey.Threatened.Has(square) && !s.mayHold(n, square, n.Side()) {
				failf("Threatened holds square %d, on which the mover has no piece", square)
			}
		}
		if captures, ok := s.threats(n.Position); ok {
			var want games.SquareSet
			for _, m := range captures {
				want.Add(m.To())
			}
			if len(captures) > 0 {
				threatened.count(survey.Threatened == want, n.String)
			} else {
				calm.count(survey.Threatened == want, n.String)
			}
		}
	})
	threatened.require("Threatened, where a cheaper piece attacks")
	calm.require("Threatened, where no cheaper piece attacks")
}

func (s *suite) checkKing(n node, square games.Square, owner games.Side) {
	if square == games.NoSquare {
		return
	}
	mailbox, ok := n.Position.(games.Mailbox)
	if !s.mayHold(n, square, owner) || ok && s.game.Kinds[mailbox.Board()[square].Kind()].Value != 0 {
		failf("the survey puts the king of side %d on square %d, where it is not", owner, square)
	}
}

// mayHold reports whether, as far as can be seen, owner has a piece on square.
func (s *suite) mayHold(n node, square games.Square, owner games.Side) bool {
	if int(square) >= s.game.Squares() {
		return false
	}
	mailbox, ok := n.Position.(games.Mailbox)
	return !ok || mailbox.Board()[square] != 0 && mailbox.Board()[square].Side() == owner
}

// threats returns the opponent's captures of a dearer piece, if a null move can
// show them. A king is not a cheap attacker.
func (s *suite) threats(p games.Position) (captures []games.Move, ok bool) {
	nuller, ok := p.(games.NullMover)
	if !ok || p.Status().InCheck {
		return nil, false
	}
	if _, ok := nuller.MakeNull(); !ok {
		return nil, false
	}
	defer nuller.UnmakeNull()
	return slices.DeleteFunc(p.Moves(games.Noisy, nil), func(m games.Move) bool {
		attacker := s.game.Kinds[m.Piece()].Value
		return m.Captured() == 0 || attacker == 0 || attacker >= s.game.Kinds[m.Captured()].Value
	}), true
}

func checkInspect(s *suite) {
	// The rarer right answer has its own poll, or it would be outvoted.
	check, threat, exchange := splitPoll(), splitPoll(), splitPoll()
	eachWith(s, 8, func(n node, inspector games.Inspector) {
		before := look(n.Position)
		for _, m := range n.moves {
			traits, example := inspector.Inspect(m), moveIn(n, m)
			if exchanger, ok := n.Position.(games.Exchanger); ok {
				value := exchangeValue(exchanger, m)
				exchange[value != 0].count(traits.Exchange == value, example)
			}
			checks := n.Make(m).InCheck
			captures, known := s.threats(n.Position)
			n.Unmake()
			check[checks].count(traits.Check == checks, example)
			if known {
				threatens := slices.ContainsFunc(captures, func(next games.Move) bool { return next.From() == m.To() })
				threat[threatens].count(traits.Threat == threatens, example)
			}
		}
		before.require(n.Position, "Inspect")
	})
	for _, answer := range []bool{false, true} {
		check[answer].require("Traits.Check")
		threat[answer].require("Traits.Threat")
		exchange[answer].require("Traits.Exchange")
	}
}

func splitPoll() map[bool]*poll { return map[bool]*poll{false: {}, true: {}} }
