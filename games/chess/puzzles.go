package chess

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess/internal/pgn"
	"github.com/sentei/sentei/internal/file/lines"
)

// lichessColumns are those of the puzzle database, whose early files had no header.
var lichessColumns = []string{
	"PuzzleId", "FEN", "Moves", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes", "GameUrl",
	"OpeningTags",
}

// dashes undoes what a spreadsheet's autocorrection does to a FEN.
var dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-")

// puzzleTable is the layout of a CSV file with the columns FEN and Moves.
type puzzleTable struct {
	separator  rune
	columns    []string
	fen, moves int
	// firstLine is that of the header, or else of the first puzzle. Above it
	// there may be a title.
	firstLine int
	hasHeader bool
}

// puzzleHeadBytes is how far into a text its table may start.
const puzzleHeadBytes = 4 << 10

// sniffPuzzles returns the table that the text starts with, or nil, and a reader
// of the whole text.
func sniffPuzzles(source io.Reader) (*puzzleTable, io.Reader) {
	var head bytes.Buffer
	if _, err := head.ReadFrom(io.LimitReader(source, puzzleHeadBytes)); err != nil {
		source = failedReader{err}
	}
	text, number := strings.TrimPrefix(head.String(), "\ufeff"), 0
	whole := io.MultiReader(&head, source)
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if table := tableStartingAt(line); table != nil {
			table.firstLine = number
			return table, whole
		}
		// What comes before a table is dropped, so it must be no other record.
		if strings.HasPrefix(line, "[") || strings.HasPrefix(line, "1.") || strings.Count(line, "/") >= 7 ||
			strings.Contains(line, "startpos") {
			break
		}
	}
	return nil, whole
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// tableStartingAt recognises a header, or a row in the order of lichessColumns.
func tableStartingAt(line string) *puzzleTable {
	for _, separator := range lines.Separators {
		table := &puzzleTable{separator: separator, columns: lichessColumns, fen: 1, moves: 2}
		cells, err := table.split(line)
		if err != nil || len(cells) < 2 {
			continue
		}
		columns := make([]string, len(cells))
		for i, cell := range cells {
			columns[i] = columnName(cell)
		}
		fen, moves := slices.Index(columns, "FEN"), slices.Index(columns, "Moves")
		if fen >= 0 && moves >= 0 && strings.Count(line, "/") < 7 {
			table.columns, table.fen, table.moves, table.hasHeader = columns, fen, moves, true
			return table
		}
		if len(cells) > 3 && !strings.ContainsAny(cells[0], " /[") && strings.Count(cells[1], "/") == 7 {
			return table
		}
	}
	return nil
}

// columnName gives Lichess's spelling to a name such as "puzzle id".
func columnName(cell string) string {
	bare := strings.NewReplacer(" ", "", "_", "", "-", "").Replace(cell)
	if i := slices.IndexFunc(lichessColumns, func(name string) bool { return strings.EqualFold(name, bare) }); i >= 0 {
		return lichessColumns[i]
	}
	return cell
}

// split returns a row's cells, without the empty ones at its end.
func (t *puzzleTable) split(line string) ([]string, error) {
	cells, err := lines.AppendCells(make([]string, 0, len(lichessColumns)), line, t.separator)
	return lines.TrimEmpty(cells), err
}

// read passes on each row as a record, with the other columns as its tags.
func (t *puzzleTable) read(source io.Reader, yield func(games.Record, error) bool) {
	var board position
	for row, err := range csvRows(source, t.firstLine) {
		if err != nil {
			yield(games.Record{}, fmt.Errorf("reading chess records: %w", err))
			return
		}
		record, err := t.parse(row.text, &board)
		if row.tooLong {
			err = fmt.Errorf("the line is longer than %d MiB", pgn.MaxLine>>20)
		}
		if record.Line = row.line; err != nil {
			record, err = games.Record{}, &games.RecordError{Line: row.line, Err: err}
		}
		if (err != nil || record.Start != nil) && !yield(record, err) {
			return
		}
	}
}

// parse returns a record without a start for a row that is empty, a comment or a header.
func (t *puzzleTable) parse(line string, board *position) (games.Record, error) {
	cells, err := t.split(line)
	if err != nil || len(cells) == 0 || strings.HasPrefix(cells[0], "# ") {
		return games.Record{}, err
	}
	if strings.Count(line, "/") < 7 {
		// Joined files repeat the header, perhaps in another order.
		if next := tableStartingAt(line); next != nil {
			*t = *next
			return games.Record{}, nil
		}
	}
	switch last := max(t.fen, t.moves); {
	case len(cells) > len(t.columns) && t.hasHeader:
		return games.Record{}, fmt.Errorf("the row has %d cells, but the header has %d", len(cells), len(t.columns))
	case len(cells) <= last || cells[t.fen] == "" || cells[t.moves] == "":
		return games.Record{}, fmt.Errorf("%s lacks a FEN or moves", excerpt(strings.TrimSpace(line)))
	case last < len(t.columns)-1 && len(cells) == last+1 &&
		!strings.HasSuffix(strings.Trim(line, " \r\n\""), string(t.separator)):
		return games.Record{}, errors.New("the row is cut short")
	}
	start, err := parseFEN(dashes.Replace(cells[t.fen]))
	if err != nil {
		return games.Record{}, err
	}
	record := games.Record{Start: start}
	if record.Moves, err = solution(cells[t.moves], start, board); err != nil {
		return games.Record{}, err
	}
	record.Outcome = board.Outcome()
	for i, cell := range cells {
		if cell != "" && i != t.fen && i != t.moves {
			var name string
			if i < len(t.columns) {
				name = t.columns[i]
			}
			record.Tags = append(record.Tags, games.Tag{Name: cmp.Or(name, "Column"), Value: cell})
		}
	}
	return record, nil
}

// solution plays a list of moves on board, from start.
func solution(text string, start, board *position) (moves []move, err error) {
	board.copyFrom(start)
	for word := range strings.FieldsSeq(text) {
		if len(moves) == pgn.MaxPlies {
			return nil, fmt.Errorf("the game has more than %d plies", pgn.MaxPlies)
		}
		m, err := board.ParseMove(strings.ToLower(word))
		if err != nil {
			m, err = board.parseSAN(word)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", len(moves)+1, err)
		}
		board.Make(m)
		moves = append(moves, m)
	}
	return moves, nil
}
