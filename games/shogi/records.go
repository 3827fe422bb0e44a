package shogi

import (
	"cmp"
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
		var kif kifu.KIFParser
		readers := gameReaders(&kif)
		for line, err := range kifu.Lines(r) {
			if err != nil {
				yield(games.Record{}, err)
				return
			}
			isComment := strings.HasPrefix(line.Text, "#")
			// A title in Japanese does not yet make the text KIF, but the format's own first line does.
			open := format == kifu.Unknown || format == kifu.Japanese && !kif.Settled()
			if open && (!isComment || kifu.StartsKIF(line.Text)) {
				format = cmp.Or(kifu.Sniff(line.Text), format)
			}
			if reader := readers[format]; reader != nil {
				if reader.EndsBefore(line) && !reader.yieldGame(yield) {
					return
				}
				reader.Add(line)
			} else if !isComment && !yield(lineRecord(line)) {
				return
			}
		}
		if reader := readers[format]; reader != nil {
			reader.yieldGame(yield)
		}
	}
}

// lineParser gathers the lines of one written game.
type lineParser interface {
	EndsBefore(kifu.Line) bool
	Add(kifu.Line)
	Started() bool
}

// gameReader is a format's parser, and what makes a record of the lines that it has.
type gameReader struct {
	lineParser
	finish func() (games.Record, error)
}

func newGameReader[G any](
	parser lineParser, finish func() (G, error), replay func(*G) (games.Record, error),
) *gameReader {
	return &gameReader{parser, func() (games.Record, error) {
		game, err := finish()
		if err != nil {
			return games.Record{}, err
		}
		return replay(&game)
	}}
}

// yieldGame passes on the parser's game, if it has one, and reports whether to go on.
func (r *gameReader) yieldGame(yield func(games.Record, error) bool) bool {
	started := r.Started()
	record, err := r.finish()
	return !started || yield(record, err)
}

// lineRecord reads a position in SFEN, or the argument of a position command.
func lineRecord(line kifu.Line) (games.Record, error) {
	if line.Err != nil {
		return games.Record{}, &games.RecordError{Line: line.Number, Err: line.Err}
	}
	notation := games.Game{Start: start, Parse: parse}
	record, err := notation.ParseLine(line.Text)
	if len(record.Moves) > kifu.MaxMoves {
		err = kifu.ErrLongGame
	}
	if err != nil {
		return games.Record{}, &games.RecordError{Line: line.Number, Err: err}
	}
	record.Line = line.Number
	return record, nil
}

// forMoves drops the entry of a foul that was not kept as a move.
func forMoves[T any](entries []T, moves []games.Move) []T {
	if len(entries) == 0 || len(moves) == 0 {
		return nil
	}
	return entries[:len(moves)]
}
