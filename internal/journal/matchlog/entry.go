package matchlog

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
)

// Entry is a finished pair, as the journal stores it. The statistics and the
// game file are made from entries alone, so they agree with each other and
// with any later reading of the journal.
type Entry struct {
	// Pair is the place in the schedule, from 0.
	Pair int `json:"pair"`
	// Spent is the match's playing time so far, in milliseconds.
	Spent int64  `json:"spent"`
	Date  string `json:"date"`
	// Opening is in the form that Game.ParseLine reads.
	Opening string `json:"opening"`
	// Opener is the side to move after the opening.
	Opener games.Side `json:"opener"`
	// Games holds two games, or one in a match of single games.
	Games []Game `json:"games"`
	// Reversed gives the first player games.Second in the first game.
	Reversed bool `json:"reversed,omitempty"`
	// Handicap is nil if the players swap sides.
	Handicap *Handicap `json:"handicap,omitempty"`
	// Retest is zero, unless the entry is nothing else.
	Retest

	// Text is the pair as the game file holds it, once its match has set that.
	Text []byte `json:"-"`
	// Saved holds the same games as records, for a match that passes them on.
	Saved []games.Record `json:"-"`
}

// Handicap describes a pair in which the players keep their sides.
type Handicap struct {
	// Giver is the first player's side.
	Giver games.Side `json:"giver"`
	// Opening and Opener are the second game's.
	Opening string     `json:"opening"`
	Opener  games.Side `json:"opener"`
}

// PlayerOn returns which of the pairing's players, 0 or 1, has a side in game i.
func (e *Entry) PlayerOn(i int, side games.Side) int {
	if e.Handicap != nil {
		return int(side ^ e.Handicap.Giver)
	}
	if e.Reversed {
		side = side.Other()
	}
	return int(side) ^ i
}

// side returns the first player's side in game i.
func (e *Entry) side(i int) games.Side { return games.Side(e.PlayerOn(i, games.First)) }

// OpeningOf returns the opening of game i, and the side to move after it.
func (e *Entry) OpeningOf(i int) (line string, opener games.Side) {
	if e.Handicap != nil && i == 1 {
		return e.Handicap.Opening, e.Handicap.Opener
	}
	return e.Opening, e.Opener
}

// Game is a game from the end of its opening on.
type Game struct {
	Result string       `json:"result"`
	Ending games.Ending `json:"ending"`
	Fault  string       `json:"fault,omitempty"`
	Moves  string       `json:"moves"`
	// These have an element for each move.
	Scores []int    `json:"scores"`
	Depths []int    `json:"depths"`
	Nodes  []uint64 `json:"nodes"`
	Micros []int64  `json:"micros"`
	// Processor is each side's processor time in microseconds, or zero if unknown.
	Processor [2]int64 `json:"processor,omitzero"`
	// Comments is empty, or holds for each move the further notes that were asked for.
	Comments []string `json:"comments,omitempty"`
	// Times holds the start and the end in Unix seconds, or zeros if they are unknown.
	Times [2]int64 `json:"times,omitzero"`
}

// noScore stands for a move without a score.
const noScore = games.Infinity

// NewGame takes the position after the opening, and leaves it so.
func NewGame(p games.Position, played games.Record, bookPlies int) Game {
	plies := len(played.Moves) - bookPlies
	g := Game{
		Result: played.Outcome.Result.String(), Ending: played.Outcome.Ending,
		Scores: make([]int, plies), Depths: make([]int, plies), Nodes: make([]uint64, plies),
		Micros: make([]int64, plies),
	}
	words := make([]string, plies)
	for i, move := range played.Moves[bookPlies:] {
		words[i] = p.FormatMove(move)
		p.Make(move)
		note := played.Notes[bookPlies+i]
		g.Scores[i], g.Depths[i], g.Nodes[i] = noScore, note.Depth, note.Nodes
		g.Micros[i] = note.Elapsed.Round(time.Microsecond).Microseconds()
		if note.Scored {
			g.Scores[i] = note.Score
		}
	}
	for range plies {
		p.Unmake()
	}
	if g.Moves = strings.Join(words, " "); len(played.Comments) > bookPlies {
		g.Comments = played.Comments[bookPlies:]
	}
	return g
}

// ParseEntry reads a record of a match's journal.
func ParseEntry(data []byte) (*Entry, error) {
	e := new(Entry)
	if err := json.Unmarshal(data, e); err != nil {
		return nil, fmt.Errorf("it is not a pair of games: %w", err)
	}
	if e.SPRT != nil && e.Games == nil {
		return e, e.SPRT.Validate()
	}
	if !e.Finished() {
		return nil, errors.New("it is not a finished pair of games")
	}
	return e, nil
}

// Finished reports whether all games have a result, and a note for each move.
func (e *Entry) Finished() bool {
	sound := e.SPRT == nil && e.Pair >= 0 && e.Opener <= games.Second && (len(e.Games) == 2 || len(e.Games) == 1) &&
		(e.Handicap == nil || max(e.Handicap.Giver, e.Handicap.Opener) <= games.Second)
	for _, g := range e.Games {
		plies := len(strings.Fields(g.Moves))
		sound = sound && g.Outcome().Result != games.Undecided && (g.Comments == nil || len(g.Comments) == plies) &&
			len(g.Scores) == plies && len(g.Depths) == plies && len(g.Nodes) == plies && len(g.Micros) == plies
	}
	return sound
}

// Points returns the first player's half-points, from 0 to 4.
func (e *Entry) Points() (points int) {
	for i := range e.Games {
		points += halfPoints(e.Games[i].Outcome().Result, e.side(i))
	}
	return points
}

// Forfeits returns how many of the games were lost by forfeit.
func (e *Entry) Forfeits() (n int) {
	for i := range e.Games {
		if forfeited(e.Games[i].Outcome()) {
			n++
		}
	}
	return n
}

// Outcome is undecided unless Result is one of the three results.
func (g *Game) Outcome() games.Outcome {
	for _, result := range []games.Result{games.FirstWins, games.SecondWins, games.Draw} {
		if g.Result == result.String() {
			return games.Outcome{Result: result, Ending: g.Ending}
		}
	}
	return games.Outcome{}
}

// Note returns what the mover said at a ply after the opening.
func (g *Game) Note(ply int) games.Note {
	note := games.Note{
		Depth: g.Depths[ply], Nodes: g.Nodes[ply], Elapsed: time.Duration(g.Micros[ply]) * time.Microsecond,
	}
	if g.Scores[ply] != noScore {
		note.Scored, note.Score = true, g.Scores[ply]
	}
	return note
}

func (e *Entry) summaries() []Summary {
	pair := make([]Summary, len(e.Games))
	for i := range e.Games {
		g := &e.Games[i]
		_, opener := e.OpeningOf(i)
		pair[i].Outcome, pair[i].Side = g.Outcome(), e.side(i)
		// The sides alternate, since a pass is a move too.
		for ply := range g.Scores {
			pair[i].Efforts[opener^games.Side(ply&1)].Observe(g.Note(ply))
		}
		for side, micros := range g.Processor {
			if effort := &pair[i].Efforts[side]; micros > 0 {
				effort.Processor = time.Duration(micros) * time.Microsecond
				effort.Metered, effort.MeteredMoves = effort.Elapsed, effort.Moves
			}
		}
	}
	return pair
}

// digest is equal for two pairs of one pairing if they are the same games.
func (e *Entry) digest(pairing int) uint64 {
	sum := fnv.New64a()
	for i, g := range e.Games {
		opening, _ := e.OpeningOf(i)
		fmt.Fprintln(sum, pairing, e.side(i), opening, g.Moves, g.Result, string(g.Ending))
	}
	return sum.Sum64()
}

// Records returns the games with their openings, but without their players.
func (e *Entry) Records(game *games.Game) ([]games.Record, error) {
	pair := make([]games.Record, len(e.Games))
	for i := range e.Games {
		line, _ := e.OpeningOf(i)
		opening, err := game.ParseLine(line)
		if err != nil {
			return pair, fmt.Errorf("the opening: %w", err)
		}
		if pair[i], err = e.Games[i].record(opening); err != nil {
			return pair, fmt.Errorf("game %d: %w", i+1, err)
		}
		pair[i].Tags = []games.Tag{{Name: "Event", Value: "Sentei match"}, {Name: "Date", Value: e.Date}}
	}
	return pair, nil
}

func (g *Game) record(opening games.Record) (games.Record, error) {
	plies := len(opening.Moves) + len(g.Scores)
	record := games.Record{Start: opening.Start, Outcome: g.Outcome(), Notes: make([]games.Note, 0, plies)}
	record.Moves = append(make([]games.Move, 0, plies), opening.Moves...)
	for range opening.Moves {
		record.Notes = append(record.Notes, games.Note{Book: true})
	}
	if g.Comments != nil {
		record.Comments = append(make([]string, len(opening.Moves), plies), g.Comments...)
	}
	p := opening.Final()
	for ply, word := range strings.Fields(g.Moves) {
		move, err := p.ParseMove(word)
		if err != nil {
			return record, err
		}
		p.Make(move)
		record.Moves, record.Notes = append(record.Moves, move), append(record.Notes, g.Note(ply))
	}
	return record, nil
}
