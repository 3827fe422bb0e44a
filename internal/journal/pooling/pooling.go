// Package pooling decides which games of several files may be counted together.
package pooling

import (
	"fmt"
	"hash/maphash"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
)

// MixedError says that games are of different experiments.
type MixedError struct{ error }

// Pool stands between files of games and their tally. It drops the games that an
// earlier file had, and refuses those of another experiment under the same names.
type Pool struct {
	// Duplicates counts the games dropped.
	Duplicates int

	// mixed lets different experiments through.
	mixed    bool
	seed     maphash.Seed
	source   *source
	seen     map[uint64]*source
	matchups map[[2]string]*matchup
	// described holds the first source whose journal describes each player.
	described map[string]*source
}

// source is a file, each time that it is given.
type source struct {
	name string
	// settings goes by player. It is nil unless the file is a match's, in its folder.
	settings map[string]map[string]string
}

// matchup is what the games of two players have shown of their experiment.
type matchup struct {
	// tags holds the first source of each value of a tag that has come twice.
	tags  map[games.Tag]*source
	first map[string]games.Tag
	// rounds holds the first source of each round, by who is games.First in it.
	rounds  map[[2]string]*source
	highest int
	// long means that a round has several pairs.
	long bool
}

// New returns an empty pool. A mixed one refuses no game.
func New(mixed bool) *Pool {
	return &Pool{
		mixed: mixed, seed: maphash.MakeSeed(),
		seen: map[uint64]*source{}, matchups: map[[2]string]*matchup{}, described: map[string]*source{},
	}
}

// Distinct puts a journal's folder in its place, and leaves out a folder that
// is given again.
func Distinct(paths []string) (distinct []string) {
	var folders []os.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && info.Name() == journal.FileName {
			path = filepath.Dir(path)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if slices.ContainsFunc(folders, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
				continue
			}
			folders = append(folders, info)
		}
		distinct = append(distinct, path)
	}
	return distinct
}

// Open is told of each file before its games.
func (p *Pool) Open(name string) {
	p.source = &source{name: name}
	if strings.HasPrefix(filepath.Base(name), "games.") {
		// Without a journal that can be read, the games speak for themselves.
		_ = journal.Read(filepath.Dir(name), func(h journal.Header) error {
			p.source.settings = matchlog.Experiment(h)
			return io.EOF
		}, nil)
	}
}

// Filter passes on the games that count, and a MixedError in place of one that must not.
func (p *Pool) Filter(all iter.Seq2[games.Record, error]) iter.Seq2[games.Record, error] {
	return func(yield func(games.Record, error) bool) {
		for record, err := range all {
			if err == nil && record.Outcome.Result != games.Undecided {
				digest := p.digest(record)
				switch first := p.seen[digest]; {
				case first == nil && !p.mixed:
					err = p.admit(record)
					fallthrough
				case first == nil:
					p.seen[digest] = p.source
				case first != p.source:
					p.Duplicates++
					continue
				}
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// digest is equal for a game and its copy, in whatever format.
func (p *Pool) digest(record games.Record) uint64 {
	var sum maphash.Hash
	sum.SetSeed(p.seed)
	maphash.WriteComparable(&sum, [4]string{record.Players[0], record.Players[1], record.Tag("Round"),
		record.Outcome.Result.String()})
	maphash.WriteComparable(&sum, record.Start.Status().Key)
	for _, move := range record.Moves {
		maphash.WriteComparable(&sum, move)
	}
	return sum.Sum64()
}

// admit returns an error if a new game is of another experiment than earlier ones.
func (p *Pool) admit(record games.Record) error {
	names := [2]string{min(record.Players[0], record.Players[1]), max(record.Players[0], record.Players[1])}
	m := p.matchups[names]
	if m == nil {
		m = &matchup{tags: map[games.Tag]*source{}, first: map[string]games.Tag{}, rounds: map[[2]string]*source{}}
		p.matchups[names] = m
	}
	other, difference := p.compareSettings(names)
	if other == nil {
		other, difference = m.compareTags(record, p.source)
	}
	if other == nil {
		other, difference = m.compareRounds(record, p.source)
	}
	if other == nil {
		return nil
	}
	where := fmt.Sprintf("%s and %s hold", other.name, p.source.name)
	if other == p.source {
		where = fmt.Sprintf("%s: line %d: the file holds", other.name, record.Line)
	}
	return MixedError{fmt.Errorf(
		"%s different experiments of %s and %s: %s; give one at a time, or --pool if they belong together",
		where, names[0], names[1], difference)}
}

func (p *Pool) compareSettings(names [2]string) (other *source, difference string) {
	for _, name := range names {
		now := p.source.settings[name]
		if now == nil {
			continue
		}
		if p.described[name] == nil {
			p.described[name] = p.source
		}
		if other = p.described[name]; other == p.source || maps.Equal(now, other.settings[name]) {
			continue
		}
		before := other.settings[name]
		for _, setting := range slices.Concat(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(now))) {
			if before[setting] != now[setting] {
				return other, fmt.Sprintf("%s played with the %s %.24q in one and %.24q in the other",
					name, setting, before[setting], now[setting])
			}
		}
	}
	return nil, ""
}

// compareTags heeds a value from its second game on, since some servers name each
// game as an event.
func (m *matchup) compareTags(record games.Record, from *source) (other *source, difference string) {
	for _, name := range []string{"TimeControl", "Event"} {
		tag := games.Tag{Name: name, Value: record.Tag(name)}
		switch first, known := m.first[name]; {
		case tag.Value == "" || tag.Value == "?":
		case m.tags[tag] == nil:
			m.tags[tag] = from
		case !known:
			m.first[name] = tag
		case first != tag:
			return m.tags[first], fmt.Sprintf("the %s is %q in one and %q in the other", name, first.Value, tag.Value)
		}
	}
	return nil, ""
}

// compareRounds finds where a runner has counted from 1 again: in another file, or
// in one to which it appends. Journals that agree are better evidence.
func (m *matchup) compareRounds(record games.Record, from *source) (other *source, difference string) {
	round := record.Tag("Round")
	whole, _, _ := strings.Cut(round, ".")
	number, err := strconv.Atoi(whole)
	if err != nil {
		return nil, ""
	}
	key := [2]string{record.Players[0], round}
	m.highest = max(m.highest, number)
	switch other = m.rounds[key]; {
	case other == nil:
		m.rounds[key] = from
	case other.settings != nil && from.settings != nil:
	case other == from && (m.long || number == m.highest || record.Players[0] == record.Players[1]):
		m.long = true
	default:
		return other, fmt.Sprintf("each has a round %s of its own", round)
	}
	return nil, ""
}
