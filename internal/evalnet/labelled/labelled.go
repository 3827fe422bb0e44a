// Package labelled stores the games whose positions a search has scored. Package selfplay/label
// writes them, and learn/eval fits an evaluation to them.
package labelled

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
)

// JournalKind marks a folder of labelled games.
const JournalKind = "set of labelled games"

// Game is a game whose last positions have been searched.
type Game struct {
	Start  games.Position
	Moves  []games.Move
	Result games.Result
	// Scores holds the mover's score before each of the last len(Scores) moves.
	// A lone position has one score and no move.
	Scores []int16
	// Tactical lists the indices of the scores whose best move is noisy.
	Tactical []int
}

// Entry is a labelled game as a line of a journal.
type Entry struct {
	Line     string  `json:"line"`
	Result   string  `json:"result"`
	Scores   []int16 `json:"scores"`
	Tactical []int   `json:"tactical"`
}

// Entry returns the game as a journal holds it.
func (l Game) Entry(game *games.Game) Entry {
	line := game.FormatLine(games.Record{Start: l.Start, Moves: l.Moves})
	return Entry{line, l.Result.String(), l.Scores, l.Tactical}
}

// Parse reads an Entry.
func Parse(game *games.Game, data []byte) (Game, error) {
	var s Entry
	if err := json.Unmarshal(data, &s); err != nil {
		return Game{}, err
	}
	return s.Game(game)
}

// Game returns the game that an entry holds.
func (s Entry) Game(game *games.Game) (Game, error) {
	record, err := game.ParseLine(s.Line)
	if err != nil {
		return Game{}, err
	}
	results := []games.Result{games.Undecided, games.FirstWins, games.SecondWins, games.Draw}
	which := slices.IndexFunc(results, func(r games.Result) bool { return r.String() == s.Result })
	switch {
	case which < 0:
		return Game{}, fmt.Errorf("unknown result %q", s.Result)
	case len(s.Scores) > max(len(record.Moves), 1):
		return Game{}, errors.New("there are more scores than moves")
	case !slices.IsSorted(s.Tactical):
		return Game{}, errors.New("the tactical positions are out of order")
	}
	return Game{record.Start, record.Moves, results[which], s.Scores, s.Tactical}, nil
}

// Walk visits the positions that an evaluation can be held to: those that are
// scored, not in check, not yet won, and whose best move is quiet.
func (l Game) Walk(visit func(p games.Position, index int)) {
	p, first := l.Start.Clone(), max(0, len(l.Moves)-len(l.Scores))
	for _, m := range l.Moves[:first] {
		p.Make(m)
	}
	for i, score := range l.Scores {
		_, tactical := slices.BinarySearch(l.Tactical, i)
		if !tactical && !p.Status().InCheck && max(int(score), -int(score)) <= games.MaxEval {
			visit(p, i)
		}
		if first+i < len(l.Moves) {
			p.Make(l.Moves[first+i])
		}
	}
}

// GameOf returns the name of the game whose labelled games a folder holds, or ""
// if it is no such folder.
func GameOf(dir string) (name string) {
	// Any error ends the reading, so the records are left alone.
	_ = journal.Read(dir, func(h journal.Header) error {
		if h.Kind == JournalKind {
			name = h.Value("game")
		}
		return errors.ErrUnsupported
	}, nil)
	return name
}

// Line is a game as a folder holds it, not yet parsed.
type Line struct {
	dir    string
	number int
	data   []byte
}

// Index is the number of games before it in its folder.
func (l Line) Index() int { return l.number - 2 }

// Parse reads the game, and names the line in an error.
func (l Line) Parse(game *games.Game) (Game, error) {
	parsed, err := Parse(game, l.data)
	if err != nil {
		err = fmt.Errorf("%s: line %d: %w", filepath.Join(l.dir, journal.FileName), l.number, err)
	}
	return parsed, err
}

// Read yields the games of folders, in batches.
func Read(game *games.Game, dirs []string) iter.Seq2[[]Line, error] {
	const batch = 256
	stopped := errors.New("stopped")
	return func(yield func([]Line, error) bool) {
		var lines []Line
		for _, dir := range dirs {
			number := 1
			err := journal.Read(dir, func(h journal.Header) error {
				if name := h.Value("game"); h.Kind != JournalKind || name != game.Name {
					return fmt.Errorf("%s holds a %s of %s, not labelled games of %s", dir, h.Kind, name, game.Name)
				}
				return nil
			}, func(data []byte) error {
				if len(lines) == batch {
					if !yield(lines, nil) {
						return stopped
					}
					lines = nil
				}
				number++
				lines = append(lines, Line{dir, number, slices.Clone(data)})
				return nil
			})
			if err != nil {
				_ = errors.Is(err, stopped) || yield(nil, err)
				return
			}
		}
		yield(lines, nil)
	}
}
