package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/training"
)

// Filter chooses games and positions. Draws and unfinished games never pass.
type Filter struct {
	// MinRating is the least mean rating of the players. Unless it is zero, games
	// without ratings are left out.
	MinRating int
	// NoBullet leaves out games in which 40 moves get under three minutes.
	NoBullet bool
	// KeepTimeLosses keeps the games that the clock decided.
	KeepTimeLosses bool
	// SkipPlies is the length of the opening, whose positions are left out.
	SkipPlies int
	// KeepCaptures keeps the positions in which the next move captures.
	KeepCaptures bool
	// PerGame is the number of positions drawn from each game. Zero takes all.
	PerGame int
}

func (f Filter) passes(record games.Record) bool {
	if result := record.Outcome.Result; result != games.FirstWins && result != games.SecondWins {
		return false
	}
	if !f.KeepTimeLosses && record.Outcome.Ending == games.TimeForfeit {
		return false
	}
	first, _ := strconv.Atoi(record.Tag("WhiteElo"))
	second, _ := strconv.Atoi(record.Tag("BlackElo"))
	if f.MinRating > 0 && (first <= 0 || second <= 0 || first+second < 2*f.MinRating) {
		return false
	}
	return !f.NoBullet || !training.IsBullet(record)
}

// encodedGame holds a game's chosen positions: the ones of position i are
// ones[starts[i]:starts[i+1]], and scores[i] is First's score there, or NaN.
type encodedGame struct {
	ones   []uint16
	starts []int32
	scores []float32
}

func (g *encodedGame) positions() int { return len(g.scores) }

// draw returns the ones of a random position, reusing a slice, and its score.
func (g *encodedGame) draw(ones []int32, random *rand.Rand) ([]int32, float32) {
	i := random.IntN(g.positions())
	ones = ones[:0]
	for _, one := range g.ones[g.starts[i]:g.starts[i+1]] {
		ones = append(ones, int32(one))
	}
	return ones, g.scores[i]
}

func (f Filter) encode(e *encoding, record games.Record, random *rand.Rand) encodedGame {
	moves := training.Played(record)
	var plies []int
	for ply := f.SkipPlies; ply <= len(moves); ply++ {
		if f.KeepCaptures || ply == len(moves) || moves[ply].Captured() == 0 {
			plies = append(plies, ply)
		}
	}
	if f.PerGame > 0 && f.PerGame < len(plies) {
		random.Shuffle(len(plies), func(i, j int) { plies[i], plies[j] = plies[j], plies[i] })
		plies = plies[:f.PerGame]
		slices.Sort(plies)
	}
	g, p, at := encodedGame{starts: make([]int32, 1, len(plies)+1)}, record.Start.Clone(), 0
	var ones []int32
	evals := training.Evals(record)
	for _, ply := range plies {
		for ; at < ply; at++ {
			p.Make(moves[at])
		}
		ones = e.encode(ones, p)
		if ply < len(record.Notes) && record.Notes[ply].Scored {
			inChess := analysis.InChess(record.Notes[ply].Score, e.game.ScoreScale)
			evals[ply] = training.Sign(p.Side()) * float64(analysis.Capped(inChess))
		}
		g.starts, g.scores = append(g.starts, int32(len(ones))), append(g.scores, float32(evals[ply]))
	}
	g.ones = make([]uint16, len(ones))
	for i, one := range ones {
		g.ones[i] = uint16(one)
	}
	return g
}

// pool holds games by their winner.
type pool [2][]encodedGame

func (p *pool) games() int { return len(p[0]) + len(p[1]) }

func (p *pool) hasPairs() bool { return len(p[0]) > 0 && len(p[1]) > 0 }

func (p *pool) positions() (n int) {
	for _, g := range slices.Concat(p[0], p[1]) {
		n += g.positions()
	}
	return n
}

// any returns a random game, and its winner.
func (p *pool) any(random *rand.Rand) (*encodedGame, games.Side) {
	i := random.IntN(p.games())
	if i < len(p[games.First]) {
		return &p[games.First][i], games.First
	}
	return &p[games.Second][i-len(p[games.First])], games.Second
}

// dataset is the games of some files, split for training.
type dataset struct {
	training, heldOut pool
	census            training.Census
	trainedOn         map[training.ID]bool
}

// read holds out a share of the games. It counts those in known as duplicates.
func read(e *encoding, source training.Source, o Options, share float64, known map[training.ID]bool) (*dataset, error) {
	d, seen := &dataset{trainedOn: map[training.ID]bool{}}, map[training.ID]bool{}
	for record, err := range source {
		if err != nil {
			return nil, err
		}
		d.census.Read++
		id := training.Identify(record)
		if seen[id] || known[id] {
			d.census.Duplicates++
			continue
		}
		var g encodedGame
		if o.passes(record) {
			g = o.encode(e, record, rand.New(rand.NewPCG(o.Seed, uint64(id))))
		}
		if g.positions() < 1 {
			d.census.Filtered++
			continue
		}
		seen[id] = true
		into := &d.heldOut
		if !d.census.Keep(id, record.Outcome.Result, share) {
			into, d.trainedOn[id] = &d.training, true
		}
		winner := record.Outcome.Result - games.FirstWins
		into[winner] = append(into[winner], g)
	}
	return d, nil
}

// scorePerLogit is the lead, in centipawns of chess, that multiplies a position's odds of being the win by e.
const scorePerLogit = 150

// sampler draws batches of positions from a pool.
type sampler struct {
	*encoding
	// flipped is nil unless the sides may change places, and mirrored unless the wings may.
	flipped, mirrored []int32
	// scoreShare is the share of a target that the positions' scores decide.
	scoreShare float64
	batch      [][]int32
	targets    []float32
}

func (s *sampler) resize(positions int) {
	s.batch = slices.Grow(s.batch[:0], positions)[:positions]
}

// positions draws single positions.
func (s *sampler) positions(from *pool, count int, random *rand.Rand) [][]int32 {
	s.resize(count)
	for i := range s.batch {
		g, _ := from.any(random)
		s.batch[i], _ = g.draw(s.batch[i], random)
	}
	return s.batch
}

// pairs draws pairs of a position that First went on to win and one that it
// lost, in either order. A position's target is 1 if it is the win, moved toward
// the chance that the two scores give it.
func (s *sampler) pairs(from *pool, count int, random *rand.Rand) (batch [][]int32, targets []float32) {
	s.resize(2 * count)
	s.targets = s.targets[:0]
	var scores [2]float32
	for i := range s.batch {
		wanted := games.Side((i + i/2) % 2)
		g, winner := &from[wanted][random.IntN(len(from[wanted]))], wanted
		if s.flipped != nil {
			g, winner = from.any(random)
		}
		if s.batch[i], scores[i%2] = g.draw(s.batch[i], random); winner != wanted {
			s.batch[i], scores[i%2] = s.flip(s.batch[i]), -scores[i%2]
		}
		if s.mirrored != nil && random.IntN(2) == 0 {
			s.mirror(s.batch[i])
		}
		s.targets = append(s.targets, float32(wanted.Other()))
		if lead := float64(scores[1] - scores[0]); i%2 == 1 && !math.IsNaN(lead) {
			s.targets[i] += float32(s.scoreShare * (1/(1+math.Exp(-lead/scorePerLogit)) - float64(s.targets[i])))
			s.targets[i-1] = 1 - s.targets[i]
		}
	}
	return s.batch, s.targets
}

// flip lets the sides change places.
func (s *sampler) flip(ones []int32) []int32 {
	for i, one := range ones {
		ones[i] = s.flipped[one]
	}
	if i := slices.Index(ones, int32(s.turnAt)); i >= 0 {
		return slices.Delete(ones, i, i+1)
	}
	return append(ones, int32(s.turnAt))
}

// mirror lets the wings change places, unless a castling right tells them apart.
func (s *sampler) mirror(ones []int32) {
	if slices.ContainsFunc(ones, func(one int32) bool { return int(one) >= s.rightsAt && int(one) < s.handsAt }) {
		return
	}
	for i, one := range ones {
		ones[i] = s.mirrored[one]
	}
}
