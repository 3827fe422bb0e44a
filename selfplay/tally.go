package selfplay

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// Tally returns the result of games that any runner has played in
// colour-swapped pairs, and the number of games that it left out because they
// are unfinished or have no partner. It stops at the first error in records.
//
// Two games are a pair if the same players have changed sides, and they have the
// same start, the same moves marked as book and the same Round tag up to any
// dot. Games still single at the end are then paired without regard to round.
// The first player is the one who is games.First at the start of every pair. If there is
// none, as when games are written in the order in which they finish, the result is Unordered.
// As in a match, copies of a pair do not count, and the pairs of one opening are
// not taken to be independent.
func Tally(records iter.Seq2[games.Record, error]) (result MatchResult, leftOut int, err error) {
	return TallyContext(context.Background(), nil, records)
}

// TallyContext is Tally, but gives up when ctx ends. The game, unless nil, tells
// its initial position from others. Where no games are swapped and none start from
// that, they are a handicap match, whose first player is the one that moves first.
func TallyContext(
	ctx context.Context, game *games.Game, records iter.Seq2[games.Record, error],
) (result MatchResult, leftOut int, err error) {
	t := tally{
		numbers: map[string]int{}, places: map[[2]int]int{}, waiting: map[pairKey][]single{},
		seed: maphash.MakeSeed(), seen: map[[2]uint64]struct{}{},
	}
	for record, err := range records {
		if err != nil {
			return MatchResult{}, 0, err
		}
		// Different names may have become the same.
		if strings.ContainsRune(record.Players[0]+record.Players[1], '\ufffd') {
			return MatchResult{}, 0, fmt.Errorf("line %d: the names %q have a character that could not be read; "+
				"save the file as UTF-8", record.Line, record.Players)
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
	isInitial := func(uint64) bool { return true }
	if game != nil {
		initial := game.Start().Status().Key
		isInitial = func(key uint64) bool { return key == initial }
	}
	singles = t.takeSingles()
	if len(t.Meetings) == 0 && atHandicap(singles, isInitial) {
		for giver := singles[0].giver; len(singles) > 1; singles = singles[2:] {
			t.count([2]single(singles), giver)
		}
		// The handicap is to these games what the initial position is to others.
		isInitial = func(uint64) bool { return true }
	}
	leftOut += len(singles)
	if len(t.Meetings) == 0 {
		return MatchResult{}, leftOut, fmt.Errorf("%w (games read: %d)", errNoPairs, leftOut)
	}
	for i, pairs := range t.pairs {
		evidence := &t.Meetings[i].Evidence
		*evidence = clustersOf(pairs, evidence.Singles, isInitial)
	}
	result, err = resultOf(ctx, &t.Standings)
	if p := result.Pairing; p != nil && t.unordered {
		if p.Unordered = true; p.Players[0].Name > p.Players[1].Name {
			result.Pairing = p.Reversed()
		}
	}
	return result, leftOut, err
}

var errNoPairs = errors.New("no two finished games have the same players and opening with the colours swapped")

type tally struct {
	matchlog.Standings
	// numbers finds a player's place in Standings, which only pairs give it.
	numbers map[string]int
	// places finds a meeting by its players, and pairs goes by meeting.
	places  map[[2]int]int
	pairs   [][]talliedPair
	waiting map[pairKey][]single
	read    int
	// unordered means that a pair began with the later player.
	unordered bool
	// seen holds the digests of the pairs that count.
	seed maphash.Seed
	seen map[[2]uint64]struct{}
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
	line  line
	// start is the key of the first position, and giver the side to move in it.
	start uint64
	giver games.Side
	// digest is equal for a game and its copies.
	digest uint64
	matchlog.Summary
}

// Records of fewer than tellingPlies are alike by chance, or have lost their moves.
// They are copies only in the same round.
const tellingPlies = 10

func (t *tally) summarise(record games.Record) single {
	t.read++
	game := single{place: t.read, key: pairKey{players: record.Players}}
	game.key.round, _, _ = strings.Cut(record.Tag("Round"), ".")
	game.Outcome = record.Outcome
	p := record.Start.Clone()
	game.key.opening = p.Status().Key
	game.start, game.giver, game.line.keys = game.key.opening, p.Side(), []uint64{game.key.opening}
	var digest maphash.Hash
	digest.SetSeed(t.seed)
	maphash.WriteComparable(&digest, pairKey{players: record.Players, opening: game.key.opening})
	maphash.WriteComparable(&digest, record.Outcome.Result)
	if len(record.Moves) < tellingPlies {
		maphash.WriteComparable(&digest, game.key)
	}
	for ply, move := range record.Moves {
		mover := p.Side()
		key := p.Make(move).Key
		maphash.WriteComparable(&digest, move)
		if !game.line.marked && ply < longestOpening {
			game.line.keys = append(game.line.keys, key)
		}
		switch {
		case ply >= len(record.Notes):
		case record.Notes[ply].Book:
			game.key.opening, game.line = key, line{keys: []uint64{key}, marked: true}
		default:
			game.Efforts[mover].Observe(record.Notes[ply])
		}
	}
	game.digest = digest.Sum64()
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
	t.count([2]single{queue[0], game}, games.First)
}

// atHandicap reports whether two players keep their sides, in games that do not
// start from the initial position.
func atHandicap(all []single, isInitial func(key uint64) bool) bool {
	return len(all) > 1 && !slices.ContainsFunc(all,
		func(game single) bool { return game.key.players != all[0].key.players || isInitial(game.start) })
}

// count takes the side of the player that comes first, unless it has a place already.
func (t *tally) count(pair [2]single, side games.Side) {
	names := [2]string{pair[0].key.players[side], pair[0].key.players[side.Other()]}
	kept := pair[0].key.players == pair[1].key.players && names[0] != names[1]
	if names[0] == names[1] {
		names[1] += "#2"
	}
	players := [2]int{t.number(names[0]), t.number(names[1])}
	if players[0] > players[1] {
		slices.Reverse(players[:])
		slices.Reverse(pair[:])
		t.unordered = true
	}
	i, met := t.places[players]
	if !met {
		i, t.places[players] = len(t.Meetings), len(t.Meetings)
		t.Meetings, t.pairs = append(t.Meetings, matchlog.NewMeeting(players[0], players[1])), append(t.pairs, nil)
	}
	digest := [2]uint64{pair[0].digest, pair[1].digest}
	if _, copied := t.seen[digest]; copied {
		t.Meetings[i].Repeated++
		return
	}
	t.seen[digest] = struct{}{}
	if pair[0].Side, pair[1].Side = games.First, games.Second; kept {
		pair[0].Side, pair[1].Side = side, side
		t.pairs[i] = append(t.pairs[i], talliedPair{pair[0].line, 2 * pair[0].Points()},
			talliedPair{pair[1].line, 2 * pair[1].Points()})
	} else {
		t.pairs[i] = append(t.pairs[i], talliedPair{pair[0].line.sharedWith(pair[1].line),
			pair[0].Points() + pair[1].Points()})
	}
	t.Meetings[i].Add([2]matchlog.Summary{pair[0].Summary, pair[1].Summary})
}

func (t *tally) number(name string) int {
	if _, known := t.numbers[name]; !known {
		t.numbers[name] = len(t.Players)
		t.Players = append(t.Players, matchlog.Player{Name: name})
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
