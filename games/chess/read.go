package chess

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess/internal/pgn"
)

// readRecords tells the format of each record from how it starts, so files of
// different formats may be joined, except a table of puzzles. A null move in PGN
// is read as games.Pass.
func readRecords(game *games.Game, source io.Reader) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		table, source := sniffPuzzles(source)
		if table != nil {
			table.read(source, yield)
			return
		}
		r := recordReader{game: game, text: pgn.NewReader(source), initial: startPosition()}
		for {
			record, err := r.next()
			if err != nil {
				if errors.Is(err, io.EOF) {
					return
				}
				if _, recoverable := errors.AsType[*games.RecordError](err); !recoverable {
					yield(games.Record{}, fmt.Errorf("reading chess records: %w", err))
					return
				}
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// chessOnly matches a FEN, a numbered move in SAN, and a list of moves in UCI.
var chessOnly = regexp.MustCompile(`(^|[^/+\w])(\w+/){7}\w+\s+[wb]\s|moves [a-h][1-8][a-h][1-8]|` +
	`^\d+\s*\.+\s*([NBRQK]?[a-h]?x?[a-h][1-8]|O-O)`)

type recordReader struct {
	game    *games.Game
	text    *pgn.Reader
	initial *position
	// board is where every game is replayed, to spare each its own history.
	board position
}

func (r *recordReader) next() (games.Record, error) {
	for {
		text, line, err := r.text.Peek()
		if err != nil {
			return games.Record{}, err
		}
		if !pgn.StartsGame(text) && !r.startsWithMove(text) {
			r.text.SkipLine()
			record, err := parseLineRecord(r.game, text)
			if err != nil {
				return games.Record{}, &games.RecordError{Line: line, Err: err}
			}
			record.Line = line
			return record, nil
		}
		game, err := r.text.Game()
		if err != nil {
			return games.Record{}, err
		}
		if game != nil {
			return r.replay(game)
		}
	}
}

// startsWithMove spots a game that has neither tags nor move numbers.
func (r *recordReader) startsWithMove(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	m, _ := r.initial.matchSAN(word)
	return m != games.NoMove && m != games.Pass
}

func (r *recordReader) replay(game *pgn.Game) (games.Record, error) {
	start, err := r.setUp(game)
	if err != nil {
		return games.Record{}, err
	}
	record := games.Record{Start: start, Line: game.Line}
	if len(game.Moves) > 0 {
		record.Moves = make([]move, len(game.Moves))
	}
	r.board.copyFrom(start)
	lastComment := game.Intro
	for i, written := range game.Moves {
		m, err := r.board.parseSAN(written.Text)
		if err != nil {
			return games.Record{}, &games.RecordError{Line: written.Line, Err: fmt.Errorf("ply %d: %w", i+1, err)}
		}
		r.board.Make(m)
		record.Moves[i], lastComment = m, written.Comment
	}
	record.Outcome.Result, _ = pgn.ParseResult(game.Result)
	var termination string
	for _, tag := range game.Tags {
		if result, ok := pgn.ParseResult(tag.Value); ok && tag.Name == "Result" {
			record.Outcome.Result = result
		} else if tag.Name == "Termination" {
			termination = tag.Value
		}
	}
	record.Outcome.Ending = readEnding(&r.board, record.Outcome.Result, termination, lastComment)
	keepTags(&record, game.Tags)
	keepComments(&record, game.Moves)
	keepAsides(&record, game)
	return record, nil
}

// setUp returns the position that a game's tags describe.
func (r *recordReader) setUp(game *pgn.Game) (*position, error) {
	start, chess960 := r.initial.clone(0), false
	for _, tag := range game.Tags {
		var err error
		switch tag.Name {
		case "FEN":
			start, err = parseFEN(tag.Value)
		case "Variant":
			chess960, err = isChess960(tag.Value)
		}
		if err != nil {
			return nil, &games.RecordError{Line: tag.Line, Err: err}
		}
	}
	start.chess960 = start.chess960 || chess960
	return start, nil
}

func isChess960(variant string) (bool, error) {
	switch name := strings.ToLower(strings.TrimSpace(variant)); name {
	case "", "?", "standard", "normal", "chess", "classical", "from position", "fromposition":
		return false, nil
	case "frc", "dfrc", "wild/fr", "freestyle":
		return true, nil
	default:
		if strings.Contains(name, "960") || strings.HasPrefix(name, "fischer") {
			return true, nil
		}
	}
	return false, fmt.Errorf("the variant %s is neither chess nor Chess960", excerpt(variant))
}

// keepTags stores the tags that say more than the record's own fields do.
func keepTags(record *games.Record, tags []pgn.Tag) {
	for _, tag := range tags {
		switch {
		case tag.Value == placeholder(tag.Name) && tag.Value != "":
		case tag.Name == "White":
			record.Players[white] = tag.Value
		case tag.Name == "Black":
			record.Players[black] = tag.Value
		case isDerivedTag(tag.Name):
		case tag.Name == "Termination" && tag.Value == terminationOf(record.Outcome.Ending):
		default:
			if record.Tags == nil {
				record.Tags = make([]games.Tag, 0, len(tags))
			}
			record.Tags = append(record.Tags, tag.Tag)
		}
	}
}

// keepAsides stores the opening comment, the glyphs and the variations.
func keepAsides(record *games.Record, game *pgn.Game) {
	if record.Intro = game.Intro; len(game.Moves) == 0 {
		record.Intro = withoutReason(game.Intro, record.Outcome)
	}
	for i := range game.Moves {
		m := &game.Moves[i]
		if m.Glyphs != "" {
			if record.Glyphs == nil {
				record.Glyphs = make([]string, len(game.Moves))
			}
			record.Glyphs[i] = m.Glyphs
		}
		if m.Variations != "" {
			record.Variations = append(record.Variations, games.Variation{Format: "pgn", Move: i, Text: m.Variations})
		}
	}
}

// keepComments sorts what follows each move into a note and the rest. The record
// has its outcome.
func keepComments(record *games.Record, moves []pgn.Move) {
	for i := range moves {
		if moves[i].Comment == "" {
			continue
		}
		rest := moves[i].Comment
		// A command such as [%clk 0:05:00] is the usual comment, and is no note.
		if rest[0] != '[' {
			var note games.Note
			if note, rest = parseNote(rest); note != (games.Note{}) {
				if record.Notes == nil {
					record.Notes = make([]games.Note, len(moves))
				}
				record.Notes[i] = note
			}
		}
		if i == len(moves)-1 {
			rest = withoutReason(rest, record.Outcome)
		}
		if rest != "" {
			if record.Comments == nil {
				record.Comments = make([]string, len(moves))
			}
			record.Comments[i] = rest
		}
	}
}

// ResetTo makes p equal to another chess position, without allocating. It serves
// those who replay many records.
func (p *position) ResetTo(other games.Position) { p.copyFrom(other.(*position)) }
