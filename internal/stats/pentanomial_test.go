package stats

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testenv"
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
		s := p.Summary()
		got := []float64{s.Score, s.Elo, s.EloLow, s.EloHigh, s.Elo95, s.NElo, s.NElo95, s.LOS}
		for _, model := range []Model{Logistic, Normalized} {
			llr, err := SPRT{Elo0: elo0, Elo1: elo1, Model: model}.LLR(p)
			if err != nil {
				t.Errorf("%s: %v", row[0], err)
			}
			got = append(got, llr)
		}
		for i, value := range got {
			if want, err := strconv.ParseFloat(row[8+i], 64); err != nil || !near(value, want, 1e-8) {
				t.Errorf("%s: %s = %.12g, want %s", row[0], rows[0][8+i], value, row[8+i])
			}
		}
	}
}

func TestSummaryOfAKnownMatch(t *testing.T) {
	// The mean is 5/8 and the variance 1/64, so t is 1 and the standard error 1/128.
	s := Pentanomial{0, 0, 128, 128, 0}.Summary()
	if !near(s.Elo, 400*math.Log10(5.0/3), 1e-4) || !near(s.NElo, 245.67, 1e-3) || !near(s.Elo95, 11.35, 1e-3) {
		t.Errorf("got %+v", s)
	}
}

func TestSummaryIsFiniteAndSymmetric(t *testing.T) {
	for _, p := range extremeCounts() {
		s, r := p.Summary(), p.Reversed().Summary()
		if !finite(s.Score, s.Elo, s.EloLow, s.EloHigh, s.Elo95, s.NElo, s.NElo95, s.LOS) {
			t.Errorf("%v: %+v", p, s)
		}
		if !near(s.Elo, -r.Elo, 1e-6) || !near(s.LOS, 1-r.LOS, 1e-6) || s.EloLow > s.Elo || s.Elo > s.EloHigh {
			t.Errorf("%v: %+v, but from the other side %+v", p, s, r)
		}
	}
}

func TestParsePentanomial(t *testing.T) {
	if p, err := ParsePentanomial("[1, 2, 3, 4, 5]"); err != nil || p != (Pentanomial{1, 2, 3, 4, 5}) {
		t.Errorf("got %v, %v", p, err)
	}
	for _, text := range []string{"", "1,2,3,4", "1,2,3,4,5,6", "1,2,-3,4,5", "1,2,3.5,4,5", "1,,3,4,5", "1,2,3,4,9223372036854775807"} {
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
		if s := p.Summary(); err != nil || again != p || !finite(s.Elo, s.Elo95, s.NElo, s.NElo95, s.LOS) {
			t.Errorf("%v: read back as %v, %v, with %+v", p, again, err, s)
		}
	})
}

func TestEloTextClaimsNoMoreThanThePairsShow(t *testing.T) {
	for pairs, want := range map[Pentanomial]string{
		{0, 0, 1, 0, 0}:           "+0 ± ?",
		{0, 0, 0, 9, 0}:           "+191 ± ?",
		{0, 2, 3, 2, 3}:           "+107.5 ± 141.1",
		{0, 0, 1, 1, 8}:           "+436.0 (+269.8 to +1199.8)",
		{48, 910, 2104, 1032, 66}: "+6.6 ± 4.0",
	} {
		if got := pairs.EloText(); got != want {
			t.Errorf("%v: got %q, want %q", pairs, got, want)
		}
	}
}

func TestARatingNeedsTenPairsForAnInterval(t *testing.T) {
	if few, enough := EloText(-12.34, 56.78, 9), EloText(-12.34, 56.78, 10); few != "-12 ± ?" || enough != "-12.3 ± 56.8" {
		t.Errorf("nine pairs give %q, and ten %q", few, enough)
	}
}
