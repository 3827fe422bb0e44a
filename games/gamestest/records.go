package gamestest

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing/iotest"
	"unicode"

	"github.com/sentei/sentei/games"
)

func checkRecords(s *suite) {
	if s.game.ReadRecords == nil {
		return
	}
	s.requireReadError("")
	if len(s.game.Formats) == 0 {
		return
	}
	write := s.game.Formats[0].Write
	var records []games.Record
	var texts []string
	for i, line := range s.playouts {
		s.current, s.ply = line, len(line.moves)
		record := line.record()
		record.Outcome, record.Players = record.Final().Outcome(), [2]string{"one", "two"}
		if i%2 == 1 {
			record.Notes = slices.Repeat([]games.Note{{Scored: true, Score: -12, Depth: 3, Nodes: 45}}, len(line.moves))
		}
		before := look(record.Start)
		var text bytes.Buffer
		if err := write(&text, record); err != nil {
			failf("Write: %v", err)
		}
		before.require(record.Start, "Write")
		records, texts = append(records, record), append(texts, text.String())
	}
	s.requireReadBack(records, texts)
	s.requireReadError(texts[0] + texts[1])
	s.requireRecovery(records[0], texts[0])
	for _, format := range s.game.Formats {
		s.requireFormat(format, records)
	}
	// The runtime panics if the sequence goes on after the loop has ended.
	for _, err := range s.game.ReadRecords(strings.NewReader(texts[0] + texts[1])) {
		if err == nil {
			break
		}
	}
}

func (s *suite) requireReadBack(records []games.Record, texts []string) {
	// Collected first, because a record must outlive the next one.
	var read []games.Record
	for record, err := range s.game.ReadRecords(strings.NewReader(strings.Join(texts, ""))) {
		if err != nil {
			s.current = nil
			failf("ReadRecords refuses what the first format wrote: %v\n%s", err, texts[min(len(read), len(texts)-1)])
		}
		read = append(read, record)
	}
	s.current = nil
	if len(read) != len(records) {
		failf("ReadRecords finds %d games, want the %d written", len(read), len(records))
	}
	first := 1
	for i, got := range read {
		want, last := records[i], first+strings.Count(texts[i], "\n")
		switch {
		case !sameGame(got, want):
			failf("ReadRecords finds another start or other moves than were written in\n%s", texts[i])
		case got.Outcome.Result != want.Outcome.Result || got.Players != want.Players:
			failf("ReadRecords finds result %s and players %q, want %s and %q, in\n%s",
				got.Outcome.Result, got.Players, want.Outcome.Result, want.Players, texts[i])
		case len(got.Notes) != 0 && len(got.Notes) != len(got.Moves):
			failf("ReadRecords finds %d notes for %d moves in\n%s", len(got.Notes), len(got.Moves), texts[i])
		case got.Line < first || got.Line > last:
			failf("the game on lines %d to %d has Line %d", first, last, got.Line)
		}
		first = last
	}
}

// requireFormat checks that a format gives back each game, or its final position.
func (s *suite) requireFormat(format games.Format, records []games.Record) {
	var text bytes.Buffer
	for _, record := range records {
		if err := format.Write(&text, record); err != nil {
			failf("writing %s: %v", format.Name, err)
		}
	}
	count := 0
	for got, err := range s.game.ReadRecords(&text) {
		if err != nil {
			failf("ReadRecords refuses what the format %s wrote: %v", format.Name, err)
		}
		if count < len(records) && !sameGame(got, records[count]) &&
			!sameGame(got, games.Record{Start: records[count].Final()}) {
			failf("game %d reads back from %s as neither itself nor its final position", count+1, format.Name)
		}
		count++
	}
	if count != len(records) {
		failf("ReadRecords finds %d games in %s, want the %d written", count, format.Name, len(records))
	}
	if format.Write(fullDisk{}, records[0]) == nil {
		failf("the format %s hides its writer's error", format.Name)
	}
}

func sameGame(a, b games.Record) bool {
	return a.Start.Status().Key == b.Start.Status().Key && slices.Equal(a.Moves, b.Moves)
}

// requireReadError checks that a failure to read ends the sequence.
func (s *suite) requireReadError(prefix string) {
	broken := errors.New("the disk is broken")
	var last error
	for _, err := range s.game.ReadRecords(io.MultiReader(strings.NewReader(prefix), iotest.ErrReader(broken))) {
		if errors.Is(last, broken) {
			failf("ReadRecords goes on after its reader has failed")
		}
		last = err
	}
	var recordErr *games.RecordError
	if !errors.Is(last, broken) || errors.As(last, &recordErr) {
		failf("when its reader fails, ReadRecords ends with the error %v, want the reader's and no RecordError", last)
	}
}

// requireRecovery damages the middle one of three copies of a game.
func (s *suite) requireRecovery(record games.Record, text string) {
	const stray = '9'
	for range 10 {
		damaged := []rune(text)
		for i := len(damaged)/2 + s.random.IntN(len(damaged)/4+1); i < len(damaged); i++ {
			if unicode.IsLetter(damaged[i]) {
				damaged[i] = stray
				break
			}
		}
		whole, intact := text+string(damaged)+text, 0
		for got, err := range s.game.ReadRecords(strings.NewReader(whole)) {
			var recordErr *games.RecordError
			switch {
			case err == nil && sameGame(got, record):
				intact++
			case err == nil:
			case !errors.As(err, &recordErr):
				failf("a bad record yields %q, which is no *RecordError", err)
			case recordErr.Line <= strings.Count(text, "\n") || recordErr.Line > strings.Count(whole, "\n")+1:
				failf("the error %q names a line outside the bad record", err)
			}
		}
		if intact < 2 {
			failf("ReadRecords loses a game next to this bad one:\n%s", string(damaged))
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }
