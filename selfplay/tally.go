package selfplay

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ledger"
)

// Tally returns the result of games that any runner has played in
// colour-swapped pairs, and the number of games that it left out because they
// are unfinished or have no partner. It stops at the first error in records.
//
// Two games are a pair if the same players have changed sides, and they have the
// same start, the same moves marked as book and the same Round tag up to any
// dot. Games still single at the end are then paired without regard to round.
// The first player is the one who is games.First at the start of the first pair.
func Tally(records iter.Seq2[games.Record, error]) (result MatchResult, leftOut int, err error) {
	t := tally{numbers: map[string]int{}, waiting: map[pairKey][]single{}}
	for record, err := range records {
		if err != nil {
			return MatchResult{}, 0, err
		}
		if record.Outcome.Result == games.Undecided {
			leftOut++
			continue
		}
		t.offer(t.summarise(record))
	}
	// Some runners number every game as a round.
	singles := t.takeSingles()
	for _, game := range singles {
		game.key.round = ""
		t.offer(game)
	}
	leftOut += len(t.takeSingles())
	if len(t.Meetings) == 0 {
		return MatchResult{}, leftOut, fmt.Errorf("%w (games read: %d)", errNoPairs, leftOut)
	}
	result, err = ResultOf(&t.Standings)
	return result, leftOut, err
}

var errNoPairs = errors.New("no two finished games have the same players and opening with the colours swapped")

type tally struct {
	ledger.Standings
	// numbers finds a player's place in Standings, which only pairs give it.
	numbers map[string]int
	waiting map[pairKey][]single
	read    int
}

// pairKey is equal for a game and its partner, once that has swapped players.
type pairKey struct {
	players [2]string
	round   string
	opening uint64
}

// single is a game that waits for its partner.
type single struct {
	key   pairKey
	place int
	ledger.Summary
}

func (t *tally) summarise(record games.Record) single {
	t.read++
	game := single{place: t.read, key: pairKey{players: record.Players}}
	game.key.round, _, _ = strings.Cut(record.Tag("Round"), ".")
	game.Outcome = record.Outcome
	p := record.Start.Clone()
	game.key.opening = p.Status().Key
	for ply, move := range record.Moves {
		mover := p.Side()
		key := p.Make(move).Key
		switch {
		case ply >= len(record.Notes):
		case record.Notes[ply].Book:
			game.key.opening = key
		default:
			game.Efforts[mover].Observe(record.Notes[ply])
		}
	}
	if byRules := p.Outcome(); game.Outcome.Ending == games.NoEnding && byRules.Result == game.Outcome.Result {
		game.Outcome = byRules
	}
	return game
}

func (t *tally) offer(game single) {
	wanted := game.key
	slices.Reverse(wanted.players[:])
	queue := t.waiting[wanted]
	if len(queue) == 0 {
		t.waiting[game.key] = append(t.waiting[game.key], game)
		return
	}
	if t.waiting[wanted] = queue[1:]; len(queue) == 1 {
		delete(t.waiting, wanted)
	}
	names := wanted.players
	if names[0] == names[1] {
		names[1] += "#2"
	}
	pair := [2]ledger.Summary{queue[0].Summary, game.Summary}
	first, second := t.number(names[0]), t.number(names[1])
	if first > second {
		first, second = second, first
		slices.Reverse(pair[:])
	}
	i := slices.IndexFunc(t.Meetings, func(m ledger.Meeting) bool { return m.Players == [2]int{first, second} })
	if i < 0 {
		i, t.Meetings = len(t.Meetings), append(t.Meetings, ledger.NewMeeting(first, second))
	}
	t.Meetings[i].Add(pair, 0)
}

func (t *tally) number(name string) int {
	if _, known := t.numbers[name]; !known {
		t.numbers[name] = len(t.Players)
		t.Players = append(t.Players, ledger.Player{Name: name})
	}
	return t.numbers[name]
}

// takeSingles removes the waiting games, and returns them in the order read.
func (t *tally) takeSingles() []single {
	var singles []single
	for _, queue := range t.waiting {
		singles = append(singles, queue...)
	}
	clear(t.waiting)
	slices.SortFunc(singles, func(a, b single) int { return a.place - b.place })
	return singles
}
