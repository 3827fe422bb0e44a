package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
)

// journalKind marks a folder of labelled games.
const journalKind = "set of labelled games"

// labelled is a game whose last positions have been searched.
type labelled struct {
	start  games.Position
	moves  []games.Move
	result games.Result
	// scores holds the mover's score before each of the last len(scores) moves.
	// A lone position has one score and no move.
	scores []int16
	// tactical lists the indices of the scores whose best move is noisy.
	tactical []int
}

// stored is a labelled game as a line of a journal.
type stored struct {
	Line     string  `json:"line"`
	Result   string  `json:"result"`
	Scores   []int16 `json:"scores"`
	Tactical []int   `json:"tactical"`
}

func (l *labelled) stored(game *games.Game) stored {
	return stored{game.FormatLine(games.Record{Start: l.start, Moves: l.moves}), l.result.String(), l.scores, l.tactical}
}

func parseLabelled(game *games.Game, data []byte) (labelled, error) {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return labelled{}, err
	}
	record, err := game.ParseLine(s.Line)
	if err != nil {
		return labelled{}, err
	}
	results := []games.Result{games.Undecided, games.FirstWins, games.SecondWins, games.Draw}
	which := slices.IndexFunc(results, func(r games.Result) bool { return r.String() == s.Result })
	switch {
	case which < 0:
		return labelled{}, fmt.Errorf("unknown result %q", s.Result)
	case len(s.Scores) > max(len(record.Moves), 1):
		return labelled{}, errors.New("there are more scores than moves")
	case !slices.IsSorted(s.Tactical):
		return labelled{}, errors.New("the tactical positions are out of order")
	}
	return labelled{record.Start, record.Moves, results[which], s.Scores, s.Tactical}, nil
}

// firstScored returns the number of moves before the first scored position.
func (l *labelled) firstScored() int { return max(0, len(l.moves)-len(l.scores)) }

// walk visits the positions that an evaluation can be held to: those that are
// scored, not in check, not yet won, and whose best move is quiet.
func (l *labelled) walk(visit func(p games.Position, index int)) {
	p, first := l.start.Clone(), l.firstScored()
	for _, m := range l.moves[:first] {
		p.Make(m)
	}
	for i, score := range l.scores {
		_, tactical := slices.BinarySearch(l.tactical, i)
		if !tactical && !p.Status().InCheck && max(int(score), -int(score)) <= games.MaxEval {
			visit(p, i)
		}
		if first+i < len(l.moves) {
			p.Make(l.moves[first+i])
		}
	}
}

// GameOf returns the name of the game whose labelled games a folder holds, or ""
// if it is no such folder.
func GameOf(dir string) (name string) {
	// Any error ends the reading, so the records are left alone.
	_ = journal.Read(dir, func(h journal.Header) error {
		if h.Kind == journalKind {
			name = h.Value("game")
		}
		return errors.ErrUnsupported
	}, nil)
	return name
}

// readLabelled appends the games of a folder to list.
func readLabelled(game *games.Game, dir string, list []labelled) ([]labelled, error) {
	err := journal.Read(dir, func(h journal.Header) error {
		if name := h.Value("game"); h.Kind != journalKind || name != game.Name {
			return fmt.Errorf("%s holds a %s of %s, not labelled games of %s", dir, h.Kind, name, game.Name)
		}
		return nil
	}, func(data []byte) error {
		l, err := parseLabelled(game, data)
		list = append(list, l)
		return err
	})
	return list, err
}
