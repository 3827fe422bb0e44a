package spsa

import (
	"slices"
	"strings"
	"testing"
)

const sampleLines = "\ufeff# margins\r\nRazorMargin, int, 250.0, 100.0, 500.0, 20.0, 0.002\r\n\r\n" +
	"LMR Base, float, 0.75, 0.4, 1.2, 0.04, 2e-3\nnull.depth,2.6,1,6,0.5,0.002"

func parseAll(text string) (params []Param, err error) {
	err = ParseLines(text, func(p Param) error {
		params = append(params, p)
		return nil
	})
	return params, err
}

func TestParseLinesOfBothTools(t *testing.T) {
	want := []Param{
		{Name: "RazorMargin", Start: 250, Min: 100, Max: 500, CEnd: 20, REnd: 0.002},
		{Name: "LMR Base", Start: 0.75, Min: 0.4, Max: 1.2, Real: true, CEnd: 0.04, REnd: 0.002},
		{Name: "null.depth", Start: 3, Min: 1, Max: 6, CEnd: 0.5, REnd: 0.002},
	}
	if got, err := parseAll(sampleLines); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing\n":                  "no parameter lines",
		"\na, int, 1, 0, 5, 1":         "line 2: want name",
		"a":                            "line 1: want name",
		"a, bool, 1, 0, 5, 1, 0.1":     `the type is "bool"`,
		"a, 1, 0, five, 1, 0.1":        `max is "five"`,
		"a, 9, 0, 5, 1, 0.1":           "starts at 9",
		"a, 1, 5, 0, 1, 0.1":           "nothing to tune",
		"a, NaN, 0, 5, 1, 0.1":         "not a number",
		"a, 1, 0, 1e30, 1, 0.1":        "not a number between",
		"a, 1, 0, 5, -1, 0.1":          "positive",
		"a\rquit, 1, 0, 5, 1, 0.1":     "one line",
		"a,1,0,5,1,0.1\na,1,0,5,1,0.1": "line 2: a is already on line 1",
	} {
		if _, err := parseAll(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseLines(f *testing.F) {
	f.Add(sampleLines)
	f.Add("a,float,0,0,1e-11,1e-12,1e9")
	f.Fuzz(func(t *testing.T, text string) {
		params, err := parseAll(text)
		if err != nil {
			return
		}
		for _, schedule := range []Schedule{Auto, Fishtest} {
			plus, minus := New(params, schedule, 1).Propose(0, 3)
			tuned := Estimate(params, schedule, 1, []Outcome{{3, 2}, {3, -1}, {3, 1}}, nil)
			for i, p := range params {
				for _, p.Start = range []float64{plus[i], minus[i], tuned[i]} {
					if err := p.Validate(); err != nil {
						t.Errorf("%s: %v", schedule, err)
					}
				}
			}
		}
	})
}
