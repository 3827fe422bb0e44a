package selfplay

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/records"
)

// entry is a finished pair, as the journal stores it. The statistics and the
// game file are made from entries alone, so they agree with each other and
// with any later reading of the journal.
type entry struct {
	// Pair is the place in the schedule, from 0.
	Pair int `json:"pair"`
	// Spent is the match's playing time so far, in milliseconds.
	Spent int64  `json:"spent"`
	Date  string `json:"date"`
	// Opening is in the form that Game.ParseLine reads.
	Opening string `json:"opening"`
	// Opener is the side to move after the opening.
	Opener games.Side   `json:"opener"`
	Games  [2]gameEntry `json:"games"`

	// text is the pair as the game file holds it.
	text []byte
}

// gameEntry is a game from the end of its opening on.
type gameEntry struct {
	Result string       `json:"result"`
	Ending games.Ending `json:"ending"`
	Fault  string       `json:"fault,omitempty"`
	Moves  string       `json:"moves"`
	// These have an element for each move.
	Scores []int    `json:"scores"`
	Depths []int    `json:"depths"`
	Nodes  []uint64 `json:"nodes"`
	Micros []int64  `json:"micros"`
}

// noScore stands for a move without a score.
const noScore = games.Infinity

func newEntry(game *games.Game, index int, opening games.Record, pair playedPair) *entry {
	p := opening.Final()
	e := &entry{Pair: index, Date: today(), Opening: game.FormatLine(opening), Opener: p.Side()}
	for i, played := range pair {
		e.Games[i] = newGameEntry(p, played, len(opening.Moves))
	}
	return e
}

func today() string { return time.Now().Format("2006.01.02") }

// newGameEntry takes the position after the opening, and leaves it so.
func newGameEntry(p games.Position, played playedGame, bookPlies int) gameEntry {
	plies := len(played.Moves) - bookPlies
	g := gameEntry{
		Result: played.Outcome.Result.String(), Ending: played.Outcome.Ending, Fault: played.fault,
		Scores: make([]int, plies), Depths: make([]int, plies), Nodes: make([]uint64, plies), Micros: make([]int64, plies),
	}
	words := make([]string, plies)
	for i, move := range played.Moves[bookPlies:] {
		words[i] = p.FormatMove(move)
		p.Make(move)
		note := played.Notes[bookPlies+i]
		g.Scores[i], g.Depths[i], g.Nodes[i], g.Micros[i] = noScore, note.Depth, note.Nodes, note.Elapsed.Round(time.Microsecond).Microseconds()
		if note.Scored {
			g.Scores[i] = note.Score
		}
	}
	for range plies {
		p.Unmake()
	}
	g.Moves = strings.Join(words, " ")
	return g
}

func parseEntry(data []byte) (*entry, error) {
	e := new(entry)
	if err := json.Unmarshal(data, e); err != nil {
		return nil, fmt.Errorf("it is not a pair of games: %w", err)
	}
	if !e.finished() {
		return nil, errors.New("it is not a finished pair of games")
	}
	return e, nil
}

func (e *entry) finished() bool {
	sound := e.Pair >= 0 && e.Opener <= games.Second
	for _, g := range e.Games {
		plies := len(strings.Fields(g.Moves))
		sound = sound && g.outcome().Result != games.Undecided &&
			len(g.Scores) == plies && len(g.Depths) == plies && len(g.Nodes) == plies && len(g.Micros) == plies
	}
	return sound
}

// points returns the first player's half-points, from 0 to 4.
func (e *entry) points() int {
	return halfPoints(e.Games[0].outcome().Result, games.First) + halfPoints(e.Games[1].outcome().Result, games.Second)
}

func (g *gameEntry) outcome() games.Outcome {
	for _, result := range []games.Result{games.FirstWins, games.SecondWins, games.Draw} {
		if g.Result == result.String() {
			return games.Outcome{Result: result, Ending: g.Ending}
		}
	}
	return games.Outcome{}
}

func (g *gameEntry) note(ply int) games.Note {
	note := games.Note{Depth: g.Depths[ply], Nodes: g.Nodes[ply], Elapsed: time.Duration(g.Micros[ply]) * time.Microsecond}
	if g.Scores[ply] != noScore {
		note.Scored, note.Score = true, g.Scores[ply]
	}
	return note
}

func (e *entry) summaries() (pair [2]gameSummary) {
	for i := range e.Games {
		g := &e.Games[i]
		pair[i].outcome = g.outcome()
		// The sides alternate, since a pass is a move too.
		for ply := range g.Scores {
			pair[i].efforts[e.Opener^games.Side(ply&1)].observe(g.note(ply))
		}
	}
	return pair
}

// digest is equal for two pairs of one pairing if they are the same games.
func (e *entry) digest(pairing int) uint64 {
	sum := fnv.New64a()
	fmt.Fprintln(sum, pairing, e.Opening)
	for _, g := range e.Games {
		fmt.Fprintln(sum, g.Moves, g.Result, string(g.Ending))
	}
	return sum.Sum64()
}

// render sets text. The players are those of the first game, by side.
func (e *entry) render(game *games.Game, round int, players [2]PlayerSpec) error {
	opening, err := game.ParseLine(e.Opening)
	if err != nil {
		return fmt.Errorf("the opening: %w", err)
	}
	var text bytes.Buffer
	for i := range e.Games {
		record, err := e.Games[i].record(opening)
		if err != nil {
			return fmt.Errorf("game %d: %w", i+1, err)
		}
		first, second := players[i], players[1-i]
		record.Players = [2]string{first.Name, second.Name}
		record.Tags = []games.Tag{{Name: "Event", Value: "Sentei match"}, {Name: "Date", Value: e.Date}, {Name: "Round", Value: strconv.Itoa(round + 1)}}
		if clock := first.Limits.timeControl(); clock != "0" && first.Limits.Byoyomi == 0 && first.Limits == second.Limits {
			record.Tags = append(record.Tags, games.Tag{Name: "TimeControl", Value: clock})
		}
		if err := records.Write(&text, game, record); err != nil {
			return err
		}
	}
	e.text = text.Bytes()
	return nil
}

func (g *gameEntry) record(opening games.Record) (games.Record, error) {
	plies := len(opening.Moves) + len(g.Scores)
	record := games.Record{Start: opening.Start, Outcome: g.outcome(), Notes: make([]games.Note, 0, plies)}
	record.Moves = append(make([]games.Move, 0, plies), opening.Moves...)
	for range opening.Moves {
		record.Notes = append(record.Notes, games.Note{Book: true})
	}
	p := opening.Final()
	for ply, word := range strings.Fields(g.Moves) {
		move, err := p.ParseMove(word)
		if err != nil {
			return record, err
		}
		p.Make(move)
		record.Moves, record.Notes = append(record.Moves, move), append(record.Notes, g.note(ply))
	}
	return record, nil
}
