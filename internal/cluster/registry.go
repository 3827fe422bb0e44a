package cluster

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/sentei/sentei/internal/work"
)

const (
	// mostRefused is the number of refused results at which a worker is dismissed.
	mostRefused = 3
	// outlierSigmas is high, since many workers are each looked at many times.
	outlierSigmas = 4.5
	// Smaller counts are too far from normal for that to mean much.
	leastOutlierPairs  = 20
	leastOutlierLosses = 5
)

// registry is the record of the workers in one stage.
type registry struct {
	unit  string
	byID  map[string]*workerRecord
	order []*workerRecord
	// jobs sums those of the workers that are not away.
	jobs int
	all  tallies
}

type workerRecord struct {
	name  string
	jobs  int
	scale float64
	// away says why it is not at work, and is empty if it is.
	away         string
	joined, seen time.Time

	done, refused int
	tallies
	// outlier says in what it stands out, if it ever has.
	outlier string
}

// tallies goes by pairing, since each has a mean of its own.
type tallies struct{ scores, timeLosses map[int]moments }

func newTallies() tallies { return tallies{map[int]moments{}, map[int]moments{}} }

type moments struct{ count, sum, squares float64 }

func (m moments) with(x float64) moments { return moments{m.count + 1, m.sum + x, m.squares + x*x} }

func total(byPairing map[int]moments) (count, sum float64) {
	for _, m := range byPairing {
		count, sum = count+m.count, sum+m.sum
	}
	return count, sum
}

func newRegistry(unit string) registry {
	return registry{unit: unit, byID: map[string]*workerRecord{}, all: newTallies()}
}

func (r *registry) add(id, name string, jobs int, scale float64) *workerRecord {
	m := &workerRecord{name: name, jobs: jobs, scale: scale, away: "new", joined: time.Now(), tallies: newTallies()}
	r.byID[id], r.order = m, append(r.order, m)
	return m
}

func (m *workerRecord) dismissed() bool { return m.refused >= mostRefused }

func (r *registry) setAway(m *workerRecord, why string) {
	if m.away == "" {
		r.jobs -= m.jobs
	}
	if m.away = why; why == "" {
		r.jobs += m.jobs
	}
}

func (r *registry) credit(m *workerRecord, c work.Credit) {
	m.done, m.seen = m.done+c.Done, time.Now()
	if !c.Scored {
		return
	}
	for _, t := range []tallies{m.tallies, r.all} {
		t.scores[c.Pairing] = t.scores[c.Pairing].with(c.Score)
		t.timeLosses[c.Pairing] = t.timeLosses[c.Pairing].with(float64(c.TimeLosses))
	}
}

// sigmas is how far a worker's sum lies from that of as many pairs drawn at
// random from everyone's, in standard deviations.
func sigmas(own, all map[int]moments) float64 {
	var excess, variance float64
	for pairing, m := range own {
		whole := all[pairing]
		mean := whole.sum / whole.count
		excess += m.sum - m.count*mean
		variance += (whole.squares/whole.count - mean*mean) * m.count * (whole.count - m.count) / max(whole.count-1, 1)
	}
	if variance < 1e-9 {
		return 0
	}
	return excess / math.Sqrt(variance)
}

// newOutliers returns a warning for each worker that has come to stand out.
func (r *registry) newOutliers() (warnings []string) {
	allPairs, allPoints := total(r.all.scores)
	_, allLosses := total(r.all.timeLosses)
	for _, m := range r.order {
		pairs, points := total(m.scores)
		_, losses := total(m.timeLosses)
		var finding string
		switch {
		case m.outlier != "":
			continue
		case losses >= leastOutlierLosses && sigmas(m.timeLosses, r.all.timeLosses) > outlierSigmas:
			m.outlier = "time losses"
			finding = fmt.Sprintf("%.0f losses on time in %.0f pairs, against %.0f in the others' %.0f",
				losses, pairs, allLosses-losses, allPairs-pairs)
		// A worker that has played most of the pairs is the standard.
		case pairs >= leastOutlierPairs && pairs <= allPairs/2 &&
			math.Abs(sigmas(m.scores, r.all.scores)) > outlierSigmas:
			m.outlier = "score"
			finding = fmt.Sprintf("a score of %.1f%% in %.0f pairs, against the others' %.1f%%",
				100*points/pairs, pairs, 100*(allPoints-points)/(allPairs-pairs))
		default:
			continue
		}
		warnings = append(warnings,
			fmt.Sprintf("worker %s is an outlier, with %s; its pairs still count", m.name, finding))
	}
	return warnings
}

// table is empty if no worker has joined.
func (r *registry) table(now time.Time) string {
	if len(r.order) == 0 {
		return ""
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "worker\tjobs\tclock\t%s\t%[1]s/s\tscore\ttime losses\trefused\tstate", r.unit)
	for _, m := range r.order {
		until, state, score, losses := now, cmp.Or(m.away, "at work"), "-", "-"
		if m.away != "" {
			until = m.seen
		}
		if pairs, points := total(m.scores); pairs > 0 {
			_, lost := total(m.timeLosses)
			score, losses = fmt.Sprintf("%.1f%%", 100*points/pairs), fmt.Sprint(int(lost))
		}
		if m.outlier != "" {
			state += ", outlier in " + m.outlier
		}
		rate := float64(m.done) / max(until.Sub(m.joined).Seconds(), 1e-3)
		fmt.Fprintf(w, "\n%s\t%d\t×%.2f\t%d\t%.*f\t%s\t%s\t%d\t%s",
			m.name, m.jobs, m.scale, m.done, decimals(rate), rate, score, losses, m.refused, state)
	}
	_ = w.Flush() // A strings.Builder does not fail.
	return text.String()
}

// decimals gives three digits to any rate from 0.001 up.
func decimals(rate float64) int {
	if rate == 0 {
		return 0
	}
	return min(max(2-int(math.Floor(math.Log10(rate))), 0), 5)
}
