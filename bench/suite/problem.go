// Package suite has players solve test positions, puzzles and mate problems, and
// breaks down what they solve.
//
// A record is read by what it holds:
//
//   - EPD with bm or am is solved by one of the bm moves that is none of the am moves.
//   - EPD with "dm N" or "bm #N" needs a mate within N moves, starting with a bm move if any is
//     given.
//   - STS points, in c8 with c9 or c7, or in c0, are added up too.
//   - A position with moves needs them all, or any mate that is no longer. Of an even number of
//     moves, as in a Lichess puzzle, the first is the opponent's.
//   - A lone position needs a mate that is no longer than the stated plies, or else than the mate
//     solver's.
//
// Off the solution, the defender takes the reply that an exhaustive search shows to last longest.
// After 300,000 positions an ordinary search chooses instead. An engine's crash, stall or illegal
// move is a miss.
//
// The puzzle rating is the likeliest Elo rating of a player who meets each puzzle as an opponent,
// with one added draw that keeps a perfect score finite. The bands and classes are those of Pires
// and Pedrini.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
)

// Problem is a position with its answer.
type Problem struct {
	ID string
	// index counts the records that were read before it.
	index int
	// line leads to the position in which the player moves.
	line   games.Record
	themes []string
	// rating is 0 if there is none.
	rating int

	// The first move must be one of best, unless that is empty, and none of avoid.
	best, avoid []games.Move
	points      map[games.Move]int
	// solution is a puzzle's moves, the opponent's included.
	solution []games.Move
	// mate, unless 0, is the number of plies within which any mate solves it.
	mate int
	// byChecks marks a lone position, which is taken for a mate by checks.
	byChecks bool
}

// plies returns the length of the answer.
func (p *Problem) plies() int { return max(len(p.solution), p.mate, 1) }

func (p *Problem) mostPoints() (most int) {
	for _, points := range p.points {
		most = max(most, points)
	}
	return most
}

// problemOf reads a record as a puzzle if it has moves, and otherwise by its EPD
// operations.
func problemOf(game *games.Game, record games.Record) (*Problem, error) {
	p := &Problem{
		ID:   cmp.Or(record.Tag("PuzzleId"), record.Tag("id")),
		line: games.Record{Start: record.Start}, themes: strings.Fields(record.Tag("Themes")),
	}
	p.themes = slices.Compact(slices.Sorted(slices.Values(p.themes)))
	if text := record.Tag("Rating"); text != "" {
		// A fraction would let a spreadsheet's "1.925" pass for a rating of 1.
		rating, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
		if err != nil || rating < 1 || rating > 10_000 {
			return nil, fmt.Errorf("the rating %q is not a whole number from 1 to 10000, without separators", text)
		}
		p.rating = rating
	}
	var err error
	if len(record.Moves) > 0 {
		err = p.readSolution(record)
	} else {
		err = p.readOperations(game, record)
	}
	if err == nil && p.line.Final().Outcome().Result != games.Undecided {
		err = errors.New("the game is over in the position")
	}
	return p, err
}

// readSolution takes the last move for the solver's, so an even number of moves
// starts with the opponent's, as Lichess's puzzles do.
func (p *Problem) readSolution(record games.Record) error {
	if slices.Contains(record.Moves, games.Pass) && !record.Start.Legal(games.Pass) {
		return errors.New("the solution has a null move")
	}
	setUp := 1 - len(record.Moves)%2
	p.line.Moves, p.solution = record.Moves[:setUp:setUp], record.Moves[setUp:]
	if mated(record.Final()) {
		p.mate = len(p.solution)
	}
	return nil
}

func (p *Problem) readOperations(game *games.Game, record games.Record) (err error) {
	mate := record.Tag("dm")
	// Some suites write "bm #3" for "dm 3".
	if moves, found := strings.CutPrefix(record.Tag("bm"), "#"); found {
		mate = moves
	} else if p.best, err = movesOf(game, record, "bm"); err != nil {
		return err
	}
	if p.avoid, err = movesOf(game, record, "am"); err != nil {
		return err
	}
	if mate != "" {
		moves, err := strconv.Atoi(mate)
		if err != nil || moves < 1 || moves > games.MaxPly {
			return fmt.Errorf("the mate's length %q is not a number of moves from 1 to %d", mate, games.MaxPly)
		}
		p.mate = 2*moves - 1
	}
	p.byChecks = p.best == nil && p.avoid == nil && p.mate == 0
	if p.points = pointsOf(game, record); p.points != nil {
		// The Strategic Test Suite names a position "THEME.NUMBER".
		if dot := strings.LastIndexByte(p.ID, '.'); dot > 0 {
			p.themes = []string{p.ID[:dot]}
		}
	}
	return nil
}

// pointsOf reads the Strategic Test Suite's points: moves in c9 or c7 with their
// points in c8, or "MOVE=POINTS, ..." in c0. Anything else there is a comment.
func pointsOf(game *games.Game, record games.Record) map[games.Move]int {
	words, values := strings.Fields(cmp.Or(record.Tag("c9"), record.Tag("c7"))), strings.Fields(record.Tag("c8"))
	if len(words) == 0 {
		values = nil
		for pair := range strings.SplitSeq(record.Tag("c0"), ",") {
			if sign := strings.LastIndexByte(pair, '='); sign > 0 {
				words = append(words, strings.TrimSpace(pair[:sign]))
				values = append(values, strings.TrimSpace(pair[sign+1:]))
			}
		}
	}
	if len(words) == 0 || len(words) != len(values) {
		return nil
	}
	points := map[games.Move]int{}
	for i, word := range words {
		m, legal := parseMove(game, record.Start, word)
		value, err := strconv.ParseUint(values[i], 10, 16)
		if !legal || err != nil {
			return nil
		}
		points[m] = max(points[m], int(value))
	}
	return points
}

func movesOf(game *games.Game, record games.Record, operation string) (moves []games.Move, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(record.Tag(operation), ",", " ")) {
		m, legal := parseMove(game, record.Start, word)
		if !legal {
			return nil, fmt.Errorf("%s %q is not a legal move", operation, word)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// parseMove reads a move as engines write it, or else as the game's records do.
func parseMove(game *games.Game, p games.Position, word string) (m games.Move, legal bool) {
	if m, err := p.ParseMove(word); err == nil {
		return m, true
	}
	if game.ReadRecords == nil {
		return games.NoMove, false
	}
	for record, err := range game.ReadRecords(strings.NewReader(fmt.Sprintf("[FEN %q]\n\n%s *\n", p, word))) {
		if err == nil && len(record.Moves) == 1 && p.Legal(record.Moves[0]) {
			return record.Moves[0], true
		}
	}
	return games.NoMove, false
}
