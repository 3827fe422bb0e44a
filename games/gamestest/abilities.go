package gamestest

import (
	"slices"

	"github.com/sentei/sentei/games"
)

func checkNullMover(s *suite) {
	eachWith(s, 2, func(n node, nuller games.NullMover) {
		before := look(n.Position)
		if before.Status.InCheck || before.Status.Verdict != games.Open {
			return
		}
		forecaster, forecasts := nuller.(games.NullForecaster)
		var forecast uint64
		if forecasts {
			forecast = forecaster.KeyAfterNull()
		}
		status, ok := nuller.MakeNull()
		if !ok {
			before.require(n.Position, "a MakeNull that declined")
			return
		}
		fresh := s.reparse(n.Position)
		switch {
		case n.Side() != before.Side.Other():
			failf("MakeNull does not hand the turn over")
		case status.Verdict != games.Open:
			failf("the verdict of a null move is %s, want Open", verdictName(status.Verdict))
		case status != n.Status():
			failf("MakeNull returns %+v, but then Status returns %+v", status, n.Status())
		case status.Key != fresh.Status().Key || movesDigest(n.Position) != movesDigest(fresh):
			failf("after a null move, the key or the moves differ from those of %s", fresh)
		case forecasts && forecast != status.Key:
			failf("KeyAfterNull returns %x, but MakeNull %x", forecast, status.Key)
		}
		s.returnAcrossNull(n.Position, nuller)
		nuller.UnmakeNull()
		before.require(n.Position, "MakeNull and UnmakeNull")
	})
}

// returnAcrossNull follows a null move with a move, another null move and the
// move back, which brings the position round again.
func (s *suite) returnAcrossNull(p games.Position, nuller games.NullMover) {
	quiet := p.Moves(games.Quiet, nil)
	if len(quiet) == 0 {
		return
	}
	out := s.pick(quiet)
	if status := p.Make(out); !status.InCheck && status.Verdict == games.Open {
		if _, ok := nuller.MakeNull(); ok {
			moves := p.Moves(games.Quiet, nil)
			if i := slices.IndexFunc(moves, func(m games.Move) bool { return reverses(m, out) }); i >= 0 {
				if got, want := p.Make(moves[i]), s.reparse(p).Status(); got != want {
					failf("after null, %s, null and back the status is %+v, want %+v: "+
						"no repetition counts across a null move",
						fields(out), got, want)
				}
				p.Unmake()
			}
			nuller.UnmakeNull()
		}
	}
	p.Unmake()
}

func checkChecker(s *suite) {
	eachWith(s, 1, func(n node, checker games.Checker) {
		for _, m := range n.moves {
			if got := checker.GivesCheck(m); got != givesCheck(n, m) {
				failf("GivesCheck(%s) is %t, but Make says otherwise", n.FormatMove(m), got)
			}
		}
	})
}

func givesCheck(p games.Position, m games.Move) bool {
	defer p.Unmake()
	return p.Make(m).InCheck
}

func checkForecaster(s *suite) {
	var moves, right int
	eachWith(s, 4, func(n node, forecaster games.Forecaster) {
		for _, m := range n.moves {
			if moves++; forecaster.KeyAfter(m) == n.Make(m).Key {
				right++
			}
			n.Unmake()
		}
	})
	if right < moves*3/4 {
		failf("KeyAfter is right for only %d of %d moves", right, moves)
	}
}

func checkSketcher(s *suite) {
	eachWith(s, 2, func(n node, sketcher games.Sketcher) {
		before := look(n.Position)
		if before.Status.InCheck {
			return
		}
		moves := n.Moves(games.Quiet|games.Drops, nil)
		got, want := make([]games.Sketch, len(moves)), make([]games.Sketch, len(moves))
		sketcher.Sketch(moves, got)
		before.require(n.Position, "Sketch")
		s.reparse(n.Position).(games.Sketcher).Sketch(moves, want)
		for i, m := range moves {
			if _, _, check, _ := got[i].Parts(); got[i] >= games.Sketches || got[i] != want[i] {
				failf("the sketch of %s is %d, and %d afresh; it must be below %d", n.FormatMove(m), got[i], want[i],
					games.Sketches)
			} else if check == 1 && !givesCheck(n, m) {
				failf("the sketch of %s shows a check, but Make says otherwise", n.FormatMove(m))
			}
		}
	})
}

func checkOutliner(s *suite) {
	eachWith(s, 2, func(n node, outliner games.Outliner) {
		if got, want := outliner.Outline(), s.reparse(n.Position).(games.Outliner).Outline(); got != want {
			failf("the outline is %x, and %x afresh", got, want)
		}
	})
}

func checkMateFinder(s *suite) {
	eachWith(s, 1, func(n node, finder games.MateFinder) {
		before := look(n.Position)
		if before.Status.InCheck {
			return
		}
		m := finder.MateInOne()
		before.require(n.Position, "MateInOne")
		if m == games.NoMove {
			return
		}
		if !slices.Contains(n.moves, m) {
			failf("MateInOne returns %s, which is illegal", fields(m))
		}
		word := n.FormatMove(m)
		// The search takes it for a mate unless the verdict shows a win by another rule.
		ruled := n.Make(m).Verdict == games.Lost
		if !ruled && len(n.Moves(games.All, nil)) > 0 || n.Outcome().Result != games.WinFor(before.Side) {
			failf("MateInOne returns %s, which does not mate", word)
		}
		n.Unmake()
	})
}

func checkDeclarer(s *suite) {
	eachWith(s, 1, func(n node, declarer games.Declarer) {
		if !declarer.CanDeclare() {
			return
		}
		verdict, outcome := n.Status().Verdict, n.Outcome()
		if verdict != games.Won || outcome.Result != games.Undecided {
			failf("the mover can declare, but the verdict is %s and the result %s, want Won and *",
				verdictName(verdict), outcome.Result)
		}
	})
}

func checkContender(s *suite) {
	eachWith(s, 1, func(n node, contender games.Contender) {
		mover := n.Side()
		if contender.CanWin(mover) {
			return
		}
		for _, m := range n.moves {
			n.Make(m)
			revived := contender.CanWin(mover) || n.Outcome().Result == games.WinFor(mover)
			if n.Unmake(); revived {
				failf("CanWin is false for the mover, but not after %s", n.FormatMove(m))
			}
		}
	})
}

func checkMailbox(s *suite) {
	eachWith(s, 2, func(n node, mailbox games.Mailbox) {
		board, mover := slices.Clone(mailbox.Board()), n.Side()
		if len(board) != s.game.Squares() {
			failf("Board has %d squares, want %d", len(board), s.game.Squares())
		}
		for square, piece := range board {
			kind := piece.Kind()
			if piece != 0 && (kind == 0 || int(kind) >= len(s.game.Kinds) ||
				piece != games.NewPiece(piece.Side(), kind)) {
				failf("square %d holds %d, which is no piece of the game", square, piece)
			}
		}
		for _, m := range n.moves {
			if m == games.Pass {
				continue
			}
			if !m.IsDrop() && board[m.From()] != games.NewPiece(mover, m.Piece()) {
				failf("move %s starts on a square that holds piece %d", fields(m), board[m.From()])
			}
			target := board[m.To()]
			if target != 0 && target.Side() != mover && target.Kind() != m.Captured() {
				failf("move %s lands on a piece of kind %d", fields(m), target.Kind())
			}
			n.Make(m)
			// Castling may be written as a move to the rook's square.
			if got := mailbox.Board()[m.To()]; m.Tag() == 0 && got != games.NewPiece(mover, landed(m)) {
				failf("after move %s its destination holds piece %d", fields(m), got)
			}
			n.Unmake()
		}
	})
}

// landed returns the kind of the piece once it has moved.
func landed(m games.Move) games.Kind {
	if m.Promoted() != 0 {
		return m.Promoted()
	}
	return m.Piece()
}
