package eval

import (
	"errors"
	"math/rand/v2"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
)

const (
	// An epoch goes through the games rounds times, each in a new order, and takes every
	// rounds-th position. So a window holds a few positions each of many games.
	rounds = 3
	// windowPositions is about how many positions are shuffled together.
	windowPositions = 1 << 19
	// chunkGames is how many games a job replays at a time.
	chunkGames = 128
)

// The first words of a sample in a chunk. Its inputs follow, and then its motifs.
const (
	lengthWord = iota
	motifsWord // where they start
	bucketWord
	baseWord
	targetWord
	headWords
)

// windows deals the training positions in shuffled windows. Each follows from the seed and its number.
type windows struct {
	*trainer
	layout *evalnet.Layout
	// perRound is the number of windows in a round.
	perRound int
	// order holds the games of the round before next.
	order []extent
	next  int
	jobs  []replayer
	// chunks holds a window's samples, and places their shuffled order.
	chunks [][]uint16
	places []place
}

type replayer struct {
	*reader
	// tables is nil if the network stands alone.
	tables games.Evaluator
}

type place struct{ chunk, offset uint32 }

func (t *trainer) newWindows(layout *evalnet.Layout, tables []int16) *windows {
	w := &windows{trainer: t, layout: layout, perRound: 1 + t.positions/rounds/t.window}
	newTables := t.seed.With(tables, nil)
	for range t.Jobs {
		job := replayer{reader: t.reader()}
		if !t.Shape.Alone {
			job.tables = newTables()
		}
		w.jobs = append(w.jobs, job)
	}
	return w
}

func (w *windows) count() int { return w.Epochs * rounds * w.perRound }

// load makes the window of that number the current one.
func (w *windows) load(number int) (err error) {
	round, part := number/w.perRound, number%w.perRound
	if w.next != round+1 {
		w.order, w.next = append(w.order[:0], w.training...), round+1
		shuffle(w.order, w.Seed, 2*round+1)
	}
	list := w.order[part*len(w.order)/w.perRound : (part+1)*len(w.order)/w.perRound]
	chunks := (len(list) + chunkGames - 1) / chunkGames
	w.chunks = append(w.chunks, make([][]uint16, max(0, chunks-len(w.chunks)))...)
	spread(w.Jobs, chunks, func(job, chunk int) {
		samples := w.chunks[chunk][:0]
		for _, game := range list[chunk*chunkGames : min((chunk+1)*chunkGames, len(list))] {
			// The game's place in the file keeps a round from having only one part of all short games.
			first := (round + int(uint64(game.offset)*0x9e3779b97f4a7c15>>40)) % rounds
			w.jobs[job].walkSome(game, first, rounds, func(p games.Position, target float32) {
				samples = w.appendSample(samples, w.jobs[job].tables, p, target)
			})
		}
		w.chunks[chunk] = samples
	})
	w.places = w.places[:0]
	for chunk, samples := range w.chunks[:chunks] {
		for offset := 0; offset < len(samples); offset += int(samples[offset+lengthWord]) {
			w.places = append(w.places, place{uint32(chunk), uint32(offset)})
		}
	}
	shuffle(w.places, w.Seed, 2*number+2)
	for _, job := range w.jobs {
		err = errors.Join(err, job.err)
	}
	return err
}

func (w *windows) appendSample(samples []uint16, tables games.Evaluator, p games.Position, target float32) []uint16 {
	placement, used := w.seed.Placement(p)
	if !used {
		return samples
	}
	start := len(samples)
	samples, bucket := w.layout.Inputs(&placement, p.Side(), append(samples, make([]uint16, headWords)...))
	samples, _ = w.layout.Inputs(&placement, p.Side().Other(), samples)
	motifs := len(samples) - start
	if w.Shape.Motifs {
		samples = w.seed.Motifs(p, samples)
	}
	sample := samples[start:]
	sample[lengthWord], sample[motifsWord], sample[bucketWord] = uint16(len(sample)), uint16(motifs), uint16(bucket)
	sample[targetWord] = uint16(target*wholeTarget + 0.5)
	if tables != nil {
		sample[baseWord] = uint16(tables.Evaluate(p))
	}
	return samples
}

// sample returns the words of the current window's sample with that number.
func (w *windows) sample(number int) []uint16 {
	words := w.chunks[w.places[number].chunk][w.places[number].offset:]
	return words[:words[lengthWord]]
}

func shuffle[T any](list []T, seed uint64, stream int) {
	random := rand.New(rand.NewPCG(seed, uint64(stream)))
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

// spread does count parts on up to so many jobs, of which this goroutine is the first.
func spread(jobs, count int, do func(job, part int)) {
	var taken atomic.Int64
	keepBusy := func(job int) {
		for part := taken.Add(1); part <= int64(count); part = taken.Add(1) {
			do(job, int(part-1))
		}
	}
	var others conc.WaitGroup
	for job := 1; job < min(jobs, count); job++ {
		others.Go(func() { keepBusy(job) })
	}
	keepBusy(0)
	others.Wait()
}
