package shogi

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// replayCSA checks a game in CSA against the rules.
func replayCSA(game *kifu.Game) (games.Record, error) {
	first, err := newPosition(&game.Start)
	if err != nil {
		return games.Record{}, &games.RecordError{Line: game.Line, Err: err}
	}
	record := games.Record{Start: first, Players: game.Players, Tags: game.Tags, Line: game.Line}
	p := first.Clone().(*position)
	for i, written := range game.Moves {
		m, err := p.resolve(written)
		if err == nil {
			record.Moves = append(record.Moves, m)
			p.Make(m)
			continue
		}
		// A game lost by a foul may show the foul as its last move.
		if i < len(game.Moves)-1 || !strings.Contains(game.Closing, "ILLEGAL_") {
			err = fmt.Errorf("illegal move %v: %w", written, err)
			return games.Record{}, &games.RecordError{Line: written.Line, Err: err}
		}
		game.Ruling = &games.Outcome{Result: games.WinFor(written.Side.Other()), Ending: games.IllegalMove}
	}
	record.Notes, record.Comments = forMoves(game.Notes, record.Moves), forMoves(game.Comments, record.Moves)
	record.Intro, record.Variations = game.Intro, game.Variations
	record.Outcome = game.Outcome(p.side)
	// This word does not say who gave the checks.
	if game.Closing == "OUTE_SENNICHITE" && p.Outcome().Ending == games.PerpetualCheck {
		record.Outcome = p.Outcome()
	}
	return record, nil
}

// resolve returns the legal move that is written, or the rule that it breaks.
func (p *position) resolve(written kifu.Move) (games.Move, error) {
	if written.Side != p.side {
		return games.NoMove, fmt.Errorf("%s is to move", sideNames[p.side])
	}
	m := games.NewDrop(written.To, written.Kind)
	if written.From != games.NoSquare {
		m = p.boardMove(written.From, written.To, written.Kind != p.at(written.From).Kind())
	}
	f := p.faultOf(m)
	if landed(m) != written.Kind {
		f = noSuchPiece
	}
	if f != noFault {
		return games.NoMove, errors.New(f.String())
	}
	return m, nil
}

// writeCSA writes a game in CSA.
func writeCSA(w io.Writer, record games.Record) error {
	first, ok := record.Start.(*position)
	if !ok {
		return errors.New("writing CSA: the record does not start from a shogi position")
	}
	game := toWrite(record, first)
	mover := first.side
	game.Moves = make([]kifu.Move, len(record.Moves))
	for i, m := range record.Moves {
		game.Moves[i] = kifu.Move{Side: mover, From: m.From(), To: m.To(), Kind: landed(m)}
		mover = mover.Other()
	}
	if len(record.Moves) > 0 || record.Outcome != (games.Outcome{}) {
		game.Close(record.Outcome, mover)
	}
	text, err := game.CSA()
	if err == nil {
		_, err = w.Write(text)
	}
	if err != nil {
		return fmt.Errorf("writing CSA: %w", err)
	}
	return nil
}
