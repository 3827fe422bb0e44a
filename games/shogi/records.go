package shogi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// readRecords streams records in the format of the first line that shows one.
func readRecords(r io.Reader) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		var format kifu.Format
		var csa kifu.CSAParser
		var kif kifu.KIFParser
		for line, err := range kifu.Lines(r) {
			if err != nil {
				yield(games.Record{}, err)
				return
			}
			isComment := strings.HasPrefix(line.Text, "#")
			// A title in Japanese does not yet make the text KIF.
			if (format == kifu.Unknown || format == kifu.Japanese && !kif.Settled()) && (!isComment || kifu.StartsKIF(line.Text)) {
				format = cmp.Or(kifu.Sniff(line.Text), format)
			}
			switch {
			case format == kifu.Japanese:
				if kif.EndsBefore(line) && !yieldGame(&kif, replayKIF, yield) {
					return
				}
				kif.Add(line)
			case format == kifu.CSA:
				if csa.EndsBefore(line) && !yieldGame(&csa, replay, yield) {
					return
				}
				csa.Add(line)
			case !isComment && !yield(lineRecord(line)):
				return
			}
		}
		if format == kifu.Japanese {
			yieldGame(&kif, replayKIF, yield)
		} else {
			yieldGame(&csa, replay, yield)
		}
	}
}

// gameParser gathers the lines of one written game of type G.
type gameParser[G any] interface {
	Started() bool
	Finish() (G, error)
}

// yieldGame checks and passes on the parser's game, if it has one, and reports
// whether to go on.
func yieldGame[G any](parser gameParser[G], check func(*G) (games.Record, error), yield func(games.Record, error) bool) bool {
	started := parser.Started()
	game, err := parser.Finish()
	switch {
	case !started:
		return true
	case err != nil:
		return yield(games.Record{}, err)
	}
	return yield(check(&game))
}

// lineRecord reads a position in SFEN, or the argument of a position command.
func lineRecord(line kifu.Line) (games.Record, error) {
	if line.Err != nil {
		return games.Record{}, &games.RecordError{Line: line.Number, Err: line.Err}
	}
	notation := games.Game{Start: start, Parse: parse}
	record, err := notation.ParseLine(line.Text)
	if len(record.Moves) > kifu.MaxMoves {
		err = fmt.Errorf("the game is longer than %d moves", kifu.MaxMoves)
	}
	if err != nil {
		return games.Record{}, &games.RecordError{Line: line.Number, Err: err}
	}
	record.Line = line.Number
	return record, nil
}

// replay checks a written game against the rules.
func replay(game *kifu.Game) (games.Record, error) {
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
			return games.Record{}, &games.RecordError{Line: written.Line, Err: fmt.Errorf("illegal move %v: %w", written, err)}
		}
		game.Ruling = &games.Outcome{Result: games.WinFor(written.Side.Other()), Ending: games.IllegalMove}
	}
	if len(game.Notes) > 0 && len(record.Moves) > 0 {
		record.Notes = game.Notes[:len(record.Moves)]
	}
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

// writeRecord writes a game in CSA.
func writeRecord(w io.Writer, record games.Record) error {
	first, ok := record.Start.(*position)
	if !ok {
		return errors.New("writing CSA: the record does not start from a shogi position")
	}
	game := kifu.Game{Players: record.Players, Tags: record.Tags, Start: first.diagram(), Notes: record.Notes}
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
