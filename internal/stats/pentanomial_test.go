package stats

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

func summaryOf(p Pentanomial) Summary { return Sample{Counts: p}.Summary() }

// figures goes by the columns of the reference table.
func figures(s Summary) []float64 {
	return []float64{s.Score, s.Elo.Value, s.Elo.Low, s.Elo.High, s.Elo.Margin(), s.NElo.Value, s.NElo.Margin(), s.LOS}
}

// extremeCounts returns every vector of counts from empty to the largest allowed.
func extremeCounts() []Pentanomial {
	sizes := []int{0, 1, 6320, maxCount}
	all := make([]Pentanomial, 1<<10)
	for i := range all {
		for kind := range all[i] {
			all[i][kind] = sizes[i>>(2*kind)&3]
		}
	}
	return all
}

func (d distribution) draw(random *rand.Rand) int {
	u := random.Float64()
	for kind, share := range d {
		if u -= share; u < 0 {
			return kind
		}
	}
	return len(d) - 1
}

// typicalPairs is the distribution of an even match with many draws.
var typicalPairs = distribution{0.05, 0.22, 0.46, 0.22, 0.05}

func TestAgreesWithFishtest(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "stats/sprt.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) != 43 {
		t.Fatalf("read %d rows, want a header and 42: %v", len(rows), err)
	}
	for _, row := range rows[1:] {
		p, err := ParsePentanomial(strings.Join(row[1:6], ","))
		if err != nil {
			t.Fatal(err)
		}
		elo0, elo1, err := ParseHypotheses(row[6] + "," + row[7])
		if err != nil {
			t.Fatal(err)
		}
		s := summaryOf(p)
		got := figures(s)
		for _, model := range []Model{Logistic, Normalized} {
			llr, err := SPRT{Elo0: elo0, Elo1: elo1, Model: model}.LLR(Sample{Counts: p})
			if err != nil {
				t.Errorf("%s: %v", row[0], err)
			}
			got = append(got, llr)
		}
		large := p.Pairs()-slices.Max(p[:]) > settledPairs
		for i, value := range got {
			if name := rows[0][8+i]; !large && name != "score" && name != "elo" && !strings.HasPrefix(name, "llr") {
				continue
			}
			if want, err := strconv.ParseFloat(row[8+i], 64); err != nil || !near(value, want, 1e-8) {
				t.Errorf("%s: %s = %.12g, want %s", row[0], rows[0][8+i], value, row[8+i])
			}
		}
	}
}

func TestSummaryOfAKnownMatch(t *testing.T) {
	// The mean is 5/8 and the variance 1/64, so t is 1 and the standard error 1/128.
	s := summaryOf(Pentanomial{0, 0, 128, 128, 0})
	if !near(s.Elo.Value, 400*math.Log10(5.0/3), 1e-4) || !near(s.NElo.Value, 245.67, 1e-3) ||
		!near(s.Elo.Margin(), 11.35, 1e-3) {
		t.Errorf("got %+v", s)
	}
}

func TestSummaryIsFiniteAndSymmetric(t *testing.T) {
	for _, p := range extremeCounts() {
		s, r := summaryOf(p), summaryOf(p.Reversed())
		if !finite(figures(s)...) {
			t.Errorf("%v: %+v", p, s)
		}
		if !near(s.Elo.Low, -r.Elo.High, 1e-5) || !near(s.LOS, 1-r.LOS, 1e-6) || s.Elo.Low > s.Elo.Value ||
			s.NElo.Value > s.NElo.High {
			t.Errorf("%v: %+v, but from the other side %+v", p, s, r)
		}
	}
}

func TestParsePentanomial(t *testing.T) {
	if p, err := ParsePentanomial("[1, 2, 3, 4, 5]"); err != nil || p != (Pentanomial{1, 2, 3, 4, 5}) {
		t.Errorf("got %v, %v", p, err)
	}
	for _, text := range []string{
		"", "1,2,3,4", "1,2,3,4,5,6", "1,2,-3,4,5", "1,2,3.5,4,5", "1,,3,4,5", "1,2,3,4,9223372036854775807",
	} {
		if p, err := ParsePentanomial(text); err == nil {
			t.Errorf("%q was read as %v", text, p)
		}
	}
}

func FuzzParsePentanomial(f *testing.F) {
	f.Add("[1, 2, 3, 4, 5]")
	f.Add("46108,6320,1,0,0")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePentanomial(text)
		if err != nil {
			return
		}
		again, err := ParsePentanomial(strings.ReplaceAll(fmt.Sprint(p), " ", ","))
		if s := summaryOf(p); err != nil || again != p || !finite(figures(s)...) {
			t.Errorf("%v: read back as %v, %v, with %+v", p, again, err, s)
		}
	})
}

func TestFewOrLikePairsClaimLittle(t *testing.T) {
	for pairs, want := range map[Pentanomial]string{
		{0, 0, 1, 0, 0}:           "+0 ± ?, nElo +0 ± ?, LOS 50.0%",
		{0, 0, 0, 0, 5}:           "+1200 (-10.3 or more), nElo +1200 (-7.3 or more), LOS 97.1%",
		{0, 0, 0, 0, 6}:           "+1200 (+29.5 or more), nElo +1200 (+20.9 or more), LOS 98.4%",
		{0, 0, 6, 4, 0}:           "+70.4 (-67.9 to +178.4), nElo +200.1 (-84.8 to +333.9), LOS 88.0%",
		{0, 0, 10, 0, 0}:          "+0.0 ± 120.2, nElo +0.0 ± 173.5, LOS 50.0%",
		{0, 0, 0, 60, 0}:          "+190.8 (+147.4 to +208.9), nElo +1200 (+263.8 or more), LOS 100.0%",
		{0, 0, 0, 0, 50}:          "+1200 (+430.7 or more), nElo +1200 (+388.9 or more), LOS 100.0%",
		{50, 0, 0, 0, 0}:          "-1200 (-430.7 or less), nElo -1200 (-388.9 or less), LOS 0.0%",
		{0, 0, 10000, 0, 0}:       "+0.0 ± 0.2, nElo +0.0 ± 5.1, LOS 50.0%",
		{48, 910, 2104, 1032, 66}: "+6.6 ± 4.0, nElo +12.3 ± 7.5, LOS 99.9%",
	} {
		s := summaryOf(pairs)
		if got := fmt.Sprintf("%v, nElo %v, LOS %.1f%%", s.Elo, s.NElo, 100*s.LOS); got != want {
			t.Errorf("%v: got %q, want %q", pairs, got, want)
		}
	}
}
