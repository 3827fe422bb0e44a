package serve

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

// These openings are for training data, so they are wilder than a match's.
const (
	// The random plies from the initial position and from a book's. Half of the
	// openings get one more, so that either side moves first.
	pliesFromStart = 8
	pliesFromBook  = 4
	// An opening is kept if a search of judgeNodes scores it within playableScore.
	judgeNodes    = 2000
	playableScore = 300
	// The bound on the score widens with each run of this many failures, for a
	// book may be lopsided on purpose.
	patience = 20
	// maxFailures in a row mean that no new opening is left.
	maxFailures = 5000
)

// generate obeys OpenBench's "genfens N seed S book None|FILE".
func (s *session) generate(arguments string) error {
	count, seed, book, err := parseGenfens(arguments)
	if err != nil {
		return err
	}
	if len(s.refused) > 0 {
		return s.prepare()
	}
	// OpenBench sends no greeting: it too knows a shogi test by its book.
	if game := records.Detect(book, s.config.Games); book != "" && game != nil {
		s.infer(protocol.Of(game))
	}
	random := rand.New(rand.NewPCG(seed, 0))
	starts, plies := []string{s.game.Start().String()}, pliesFromStart
	if book != "" {
		if starts, err = s.sampleBook(book, count, seed, random); err != nil {
			return fmt.Errorf("book: %w", err)
		}
		plies = pliesFromBook
	}
	// No forward pruning, so that a seed's openings outlast a new model.
	judge, err := search.New(s.game, search.Options{Preset: "none", HashMB: 1})
	if err != nil {
		return err
	}
	seen := map[uint64]bool{}
	for failures := 0; len(seen) < count && s.out.failure() == nil; failures++ {
		if err := s.ctx.Err(); err != nil {
			return err
		}
		if failures > maxFailures {
			return fmt.Errorf("found only %d playable openings", len(seen))
		}
		p, err := s.game.Parse(starts[random.IntN(len(starts))])
		if err != nil {
			return fmt.Errorf("book: %w", err)
		}
		if !wander(p, plies+random.IntN(2), random) || seen[p.Status().Key] {
			continue
		}
		score := judge.Search(s.ctx, p, search.Limits{Nodes: judgeNodes}).Score
		if max(score, -score) <= min(playableScore*(1+failures/patience), games.MaxEval) {
			s.out.println("info string genfens " + p.String())
			seen[p.Status().Key], failures = true, 0
		}
	}
	return nil
}

func parseGenfens(arguments string) (count int, seed uint64, book string, err error) {
	arguments, book, _ = cutAtWord(arguments, "book")
	words := strings.Fields(arguments)
	if len(words) == 1 {
		words = append(words, "seed", "0")
	}
	if len(words) != 3 || words[1] != "seed" {
		return 0, 0, "", errors.New("the form is: genfens N seed S book None|FILE")
	}
	if count, err = strconv.Atoi(words[0]); err != nil || count < 0 {
		return 0, 0, "", fmt.Errorf("the number of openings cannot be %q", words[0])
	}
	if seed, err = strconv.ParseUint(words[2], 10, 64); err != nil {
		return 0, 0, "", fmt.Errorf("the seed must be a whole number from 0, not %q", words[2])
	}
	switch first, extra := cutWord(book); {
	case first == "None" && extra != "":
		return 0, 0, "", fmt.Errorf("genfens takes nothing after the book, but found %q", extra)
	case book == "None":
		book = ""
	case book == "-":
		return 0, 0, "", errors.New("the book cannot come from the input, which is for commands")
	}
	return count, seed, book, nil
}

// sampleBook returns a book's final positions, or a fair sample of a large one.
func (s *session) sampleBook(path string, count int, seed uint64, random *rand.Rand) ([]string, error) {
	const most = 1 << 16
	var sample []string
	read := 0
	options := records.Options{
		Games: s.config.Games, OnSkip: func(f *records.Fault) { s.out.note("warning: " + f.Error()) },
		Seed: seed, EnoughWalks: func(walks, _ int) bool { return walks >= count },
	}
	for record, err := range records.Read(s.ctx, s.game, []string{path}, options) {
		if err != nil {
			return nil, err
		}
		if read++; read <= most {
			sample = append(sample, record.Final().String())
		} else if i := random.IntN(read); i < most {
			sample[i] = record.Final().String()
		}
	}
	return sample, nil
}

// wander makes random moves, and reports whether the game goes on after them.
func wander(p games.Position, plies int, random *rand.Rand) bool {
	var moves []games.Move
	for range plies {
		if moves = p.Moves(games.All&^games.Inferior, moves[:0]); len(moves) == 0 {
			return false
		}
		p.Make(moves[random.IntN(len(moves))])
	}
	return p.Outcome().Result == games.Undecided
}
