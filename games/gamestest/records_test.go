package gamestest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/sentei/sentei/games"
)

// useLineRecords gives the game a sound format that works on wrapped positions.
func useLineRecords(game *games.Game) {
	game.Extensions = []string{"txt"}
	game.Formats = []games.Format{{Name: "line", Extension: "txt", Write: func(w io.Writer, r games.Record) error {
		_, err := fmt.Fprintf(w, "%s %s %s\n", r.Players[0], r.Players[1], game.FormatLine(r))
		return err
	}}}
	game.ReadRecords = func(r io.Reader) iter.Seq2[games.Record, error] {
		return func(yield func(games.Record, error) bool) {
			lines := bufio.NewScanner(r)
			for number := 1; lines.Scan(); number++ {
				words := strings.SplitN(lines.Text(), " ", 3)
				record, err := game.ParseLine(words[2])
				if err != nil {
					err = &games.RecordError{Line: number, Err: err}
				} else {
					record.Players, record.Line = [2]string(words), number
					record.Outcome = record.Final().Outcome()
				}
				if !yield(record, err) {
					return
				}
			}
			if err := lines.Err(); err != nil {
				yield(games.Record{}, err)
			}
		}
	}
}

// readerFlaw passes each record read through alter, which says whether to go on.
func readerFlaw(alter func(*games.Record, *error) bool) flaw {
	return flaw{game: func(game *games.Game) {
		read := game.ReadRecords
		game.ReadRecords = func(r io.Reader) iter.Seq2[games.Record, error] {
			return func(yield func(games.Record, error) bool) {
				for record, err := range read(r) {
					if !alter(&record, &err) || !yield(record, err) {
						return
					}
				}
			}
		}
	}}
}

func recordCases() []brokenCase {
	isRecordError := func(err error) bool { return errors.As(err, new(*games.RecordError)) }
	return []brokenCase{
		{"Notator", "does not tell it from", flaw{notate: func(p sound, m games.Move) string {
			return p.FormatMove(m)[2:]
		}}},
		{"Records", "other moves", readerFlaw(func(r *games.Record, _ *error) bool {
			r.Moves = r.Moves[:len(r.Moves)/2]
			return true
		})},
		{"Records", "finds result", readerFlaw(func(r *games.Record, _ *error) bool {
			r.Outcome = games.Outcome{}
			return true
		})},
		{"Records", "has Line 0", readerFlaw(func(r *games.Record, _ *error) bool {
			r.Line = 0
			return true
		})},
		{"Records", "when its reader fails", readerFlaw(func(_ *games.Record, err *error) bool {
			return *err == nil || isRecordError(*err)
		})},
		{"Records", "loses a game", readerFlaw(func(_ *games.Record, err *error) bool { return !isRecordError(*err) })},
		{"Records", "no *RecordError", readerFlaw(func(_ *games.Record, err *error) bool {
			if isRecordError(*err) {
				*err = errors.Unwrap(*err)
			}
			return true
		})},
		{"Records", "neither itself nor its final position", flaw{game: func(game *games.Game) {
			game.Formats = append(game.Formats,
				games.Format{Name: "start", Extension: "txt", Write: func(w io.Writer, r games.Record) error {
					return game.Formats[0].Write(w, games.Record{Start: r.Start, Players: r.Players})
				}})
		}}},
		{"Records", "hides its writer's error", flaw{game: func(game *games.Game) {
			write := game.Formats[0].Write
			game.Formats[0].Write = func(w io.Writer, r games.Record) error {
				_ = write(w, r)
				return nil
			}
		}}},
	}
}
