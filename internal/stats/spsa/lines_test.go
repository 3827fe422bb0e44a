package spsa

import (
	"slices"
	"strings"
	"testing"
)

const sampleLines = "# margins\r\nRazorMargin, int, 250.0, 100.0, 500.0, 20.0, 0.002\r\n\r\n" +
	"LMR Base, float, 0.75, 0.4, 1.2, 0.04, 2e-3\nnull.depth,2.6,1,6,0.5,0.002"

func parseAll(text string) (params []Param, err error) {
	_, err = Parse(text, func(p Param) error {
		params = append(params, p)
		return nil
	})
	return params, err
}

// Each form holds the same parameter, and @ stands for its value.
var forms = []string{
	"Null R\tint\t@\t-40\t200\t8.5\t0.002",
	"Null R\t\t@\t-40\t200\t\t8.5\t0.002\t",
	"Null R, INT, @, -40, 200, 8.5, 0.002,",
	"Null R\t,\tInt,\t@,\t-40,\t200,\t8.5,\t0.002 // was 7, 9",
	"Null R   int  @  -40  200  8.5  0.002  # 100 before",
	"An engine 17.1 by its authors\nNull R,@,-40,200,8.5,0.0020\n",
	"sep=;\nName;Type;Value;Min;Max;C_end;R_end\n;;;\nNull R;int;@;−40;200;8,5;0,002;;\n",
	"\"# name, type\",,\n\"Null R\",\"int\",\"@\",\"-40\",\"200\",\"8,5\",\"2.00E-03\"",
	"\"Null R, int, @, -40, 200, 8.5, 0.002\"",
	"note,max,min,step,start,parameter,r_end\n100,200,-40,8.5,@,Null R,0.002",
	"| name | value | min | max | c_end | r_end |\n|--|--|--|--|--|--|\n| Null R | @ | -40 | 200 | 8.5 | 0.002 |",
	"```\nNull R, int, @, -40, 200, 8.5, 0.002\n```",
	"// é\n{\"Null R\": {\n \"step\": 8.5, \"value\":\t@, \"min_value\": -40, \"max_value\": 200,\n},\n}\n",
}

func TestEveryFormReadsAlikeAndIsWrittenBack(t *testing.T) {
	for _, form := range forms {
		want := Param{Name: "Null R", Start: 100, Min: -40, Max: 200, CEnd: 8.5, REnd: 0.002}
		if strings.Contains(form, "{") {
			want.REnd = 0
		}
		text := strings.Replace(form, "@", "100", 1)
		if got, err := parseAll(text); err != nil || !slices.Equal(got, []Param{want}) {
			t.Errorf("%q: got %v, %v", text, got, err)
			continue
		}
		file, _ := Parse(text, func(Param) error { return nil })
		if got := file.With(func(string) float64 { return -7 }); got != strings.Replace(form, "@", "-7", 1) {
			t.Errorf("%q is written back as %q", text, got)
		}
	}
}

func TestFractionsAreWrittenBackWithTheFilesDecimalMark(t *testing.T) {
	file, err := Parse("a;float;1;0,5;2;0,1;auto\nb, float, 1, 0.5, 2, auto, 0.1", func(Param) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	const want = "a;float;1,25;0,5;2;0,1;auto\nb, float, 1.25, 0.5, 2, auto, 0.1"
	if got := file.With(func(string) float64 { return 1.25 }); got != want {
		t.Errorf("got %q", got)
	}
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
		"# nothing\n":                   "no parameter lines",
		"\na, int, 1, 0, 5, 1":          "line 2: want name",
		"a":                             "no parameter lines",
		"a, 5":                          "line 1: want name",
		"a,1,0,5,1,0.1\nb":              "line 2: want name",
		"\na, int, 1, 0, 5, 0, 0.1":     "line 2: a: the step, c_end, is 0",
		"a, int, 1, 0, 5, 1, 0.0":       "the learning rate, r_end, is 0",
		"a, int, 1, 0, 5, , 0.1":        `c_end is ""`,
		"a;1;0;1,000;1;0,1":             "may group thousands",
		"a;1;0;1.000;1;0,1":             "may group thousands",
		"name,high,low,now,c_end,r_end": `line 1: the header has no column "value"`,
		`{"a":` + "\n" + `{"value": 1, "min_value": 0, "max_value": 5, "step": 0}}`: "line 1: a: the step, c_end, is 0",
		`{"a": {"value": 1, "min_value": 0, "step": 1}}`:                            "a has no max_value",
		`{"a": {"vlaue": 1}}`:             `did you mean "value"`,
		`{"a": {"value": 1, "value": 2}}`: "twice",
		`{"engine": "x"}`:                 `line 1: want "engine": {"value"`,
		"{\n\"a\": {\n\"value\" 1}}":      "line 3: invalid character",
		"{\n\"a\": {":                     "line 2: unexpected end",
		"a, bool, 1, 0, 5, 1, 0.1":        `the type is "bool"`,
		"a, 1, 0, five, 1, 0.1":           `max is "five"`,
		"a, 9, 0, 5, 1, 0.1":              "starts at 9",
		"a, 1, 5, 0, 1, 0.1":              "nothing to tune",
		"a, NaN, 0, 5, 1, 0.1":            "not a number",
		"a, 1, 0, 1e30, 1, 0.1":           "not a number between",
		"a, 1, 0, 5, -1, 0.1":             "positive",
		"a\rquit, 1, 0, 5, 1, 0.1":        "one line",
		"a,1,0,5,1,0.1\nA,1,0,5,1,0.1":    "line 2: A is already on line 1",
	} {
		if _, err := parseAll(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseLines(f *testing.F) {
	f.Add(sampleLines)
	for _, form := range forms {
		f.Add(strings.Replace(form, "@", "100", 1))
	}
	f.Add("a,float,0,0,1e-11,1e-12,1e9")
	f.Fuzz(func(t *testing.T, text string) {
		params, err := parseAll(text)
		if err != nil {
			return
		}
		file, _ := Parse(text, func(Param) error { return nil })
		written := file.With(func(name string) float64 {
			return params[slices.IndexFunc(params, func(p Param) bool { return p.Name == name })].Start
		})
		if again, err := parseAll(written); err == nil && !slices.Equal(again, params) {
			t.Errorf("%q is written back as %q", text, written)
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
