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
		var csa kifu.CSAParser
		var kif kifu.KIFParser
		psn := kifu.PSNParser{ReadSFEN: readSFEN}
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
			switch {
			case format == kifu.Japanese:
				if kif.EndsBefore(line) && !yieldGame(&kif, replayKIF, yield) {
					return
				}
				kif.Add(line)
			case format == kifu.CSA:
				if csa.EndsBefore(line) && !yieldGame(&csa, replayCSA, yield) {
					return
				}
				csa.Add(line)
			case format == kifu.PSN:
				if psn.EndsBefore(line) && !yieldGame(&psn, replayPSN, yield) {
					return
				}
				psn.Add(line)
			case !isComment && !yield(lineRecord(line)):
				return
			}
		}
		switch format {
		case kifu.Japanese:
			yieldGame(&kif, replayKIF, yield)
		case kifu.CSA:
			yieldGame(&csa, replayCSA, yield)
		case kifu.PSN:
			yieldGame(&psn, replayPSN, yield)
		}
	}
}

// replayPSN tells apart the two things that Jishogi means: a declaration and a draw.
func replayPSN(game *kifu.KIFGame) (games.Record, error) {
	record, err := replayKIF(game)
	if err == nil && game.MayBeDeclared {
		if final := record.Final().(*position); final.CanDeclare() {
			record.Outcome = games.Outcome{Result: games.WinFor(final.side), Ending: games.Declaration}
		}
	}
	return record, err
}

// gameParser gathers the lines of one written game of type G.
type gameParser[G any] interface {
	Started() bool
	Finish() (G, error)
}

// yieldGame checks and passes on the parser's game, if it has one, and reports
// whether to go on.
func yieldGame[G any](
	parser gameParser[G], check func(*G) (games.Record, error), yield func(games.Record, error) bool,
) bool {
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

func unreadFormats() map[string]string {
	return map[string]string{
		"sbk":  "a ShogiGUI book; convert it to YaneuraOu's .db format, with BookConv for example",
		"ybb":  "a binary YaneuraOu book; convert it to .db with that project's convert_ybb_to_db.py",
		"bin":  "named like an Apery book or packed training data; convert such a book to YaneuraOu's .db format",
		"jkf":  "in JSON Kifu Format; open it in ShogiHome and save it as KIF or CSA",
		"json": "JSON; if that is JSON Kifu Format, open it in ShogiHome as a .jkf file and save it as KIF or CSA",
	}
}
