package samplecsv

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sentei/sentei/pruning"
)

const plain = `label,weight,cost,group,depth,gap,policy,kind
1,1,16,a,1,-20,0.5,quiet
0,2.5,1,a,3,1500,0.25,capture
0,4,0,b,40,-20,1.125,quiet
1,0,3,b,-1,7,0.5,quiet
`

func read(o Options, files ...string) (*pruning.Samples, []string, error) {
	table := NewTable(o)
	for i, file := range files {
		if err := table.Read(fmt.Sprint("file", i+1), strings.NewReader(file)); err != nil {
			return nil, nil, err
		}
	}
	return table.Samples()
}

func mustRead(t *testing.T, o Options, files ...string) *pruning.Samples {
	t.Helper()
	samples, _, err := read(o, files...)
	if err != nil {
		t.Fatalf("%q: %v", files, err)
	}
	return samples
}

func TestColumnsBecomeInputs(t *testing.T) {
	samples := mustRead(t, Options{}, plain)
	wantInputs := []pruning.Input{
		{Name: "depth", Categories: deepest + 1},
		{Name: "gap", Stage: pruning.PerCandidate, Edges: []int{7, 1500}},
		{Name: "policy", Stage: pruning.PerCandidate, RealEdges: []float64{0.5, 1.125}},
		{Name: "kind", Stage: pruning.PerCandidate, Categories: 2, Names: []string{"capture", "quiet"}},
	}
	if !reflect.DeepEqual(samples.Schema.Inputs, wantInputs) || samples.Len() != 3 {
		t.Fatalf("%d samples of %+v", samples.Len(), samples.Schema.Inputs)
	}
	for i, want := range []string{"0 true 1 16 [1 0 1 1]", "0 false 2.5 1 [3 2 0 0]", "1 false 4 0 [12 0 2 1]"} {
		s := samples.At(i)
		if got := fmt.Sprintf("%d %t %g %g %d", s.Game, s.Positive, samples.Weight(i), s.Cost.Nodes(),
			s.Bins); got != want {
			t.Errorf("sample %d is %s, want %s", i, got, want)
		}
	}
}

func TestResavedFilesReadAlike(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	header, rows, _ := strings.Cut(plain, "\n")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := mustRead(t, Options{}, plain)
	for name, files := range map[string][]string{
		"BOM and CRLF":    {"\ufeff" + swap("\n", "\r\n")},
		"UTF-16 and tabs": {wide},
		"decimal commas":  {"sep=;\n" + swap(",", ";", ".", ",")},
		"capitals":        {strings.ToUpper(header) + "\n" + rows},
		"spaces":          {swap(",", " , ")},
		"quotes":          {swap("quiet", `"quiet"`, "gap", `"Gap"`, "1500", `"1500"`)},
		"empty rows":      {swap("\n", ",,\n\n,,,\n")},
		"title":           {"Samples, second run\n# label, and so on\n\n" + plain + "# the end"},
		"words":           {swap("\n1,", "\nTRUE,", "\n0,", "\n-1,", "1500", "1.5e3")},
		"header again":    {swap("capture\n", "capture\n"+header+"\n")},
		"two files": {
			plain[:strings.Index(plain, "0,4")],
			"kind;label;weight;cost;group;depth;gap;policy\nquiet;0;4;0;b;40;-20;1.125\nquiet;1;0;3;b;-1;7;0.5",
		},
	} {
		if got := mustRead(t, Options{}, files...); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	for file, want := range map[string]string{
		"":                                           "empty",
		"1,2\n0,3\n":                                 `a column "label"`,
		"label,a\n":                                  "no sample",
		"label,a,A\n":                                `line 1: the header names the column "a" twice`,
		"label,a\n1,2\n0\n":                          "line 3: it has 1 cells",
		"label,a\n1,2\n0,1,5\n":                      "line 3: it has 3 cells",
		"label,a\n1,2\nlabel,b\n":                    "line 3: a second header",
		"label,a\n1,\x8d\xb2\n0,\x8f\xb2\n":          `line 2: column "a" has a character that could not`,
		"label,a\n1,\"2\n0,3\n":                      "line 2: a quote",
		"label,a\n2,1\n":                             `file1: line 2: column "label" holds "2"`,
		"label,a\n1,2\n0,\n":                         `line 3: column "a" holds "", which is not a number`,
		"label,a\n1,2\n0,nan\n":                      `line 3: column "a" holds "nan"`,
		"label,a\n1,2%\n0,3%\n":                      `line 2: column "a" holds "2%"`,
		"label;a\n1;2\n0;1,500\n":                    "line 3: column \"a\" holds \"1,500\", where \",\" may group",
		"label;a\n1;2\n0;1.500\n":                    "may group thousands",
		"label,a\n1,quiet\n0,Quiet\n":                `holds "Quiet", and line 2 holds "quiet"`,
		"label,a\n1,quiet\n0,ｑuiet.\n":               "spell a category in one way",
		"label,a\n1,2\n#N/A,3\n":                     `line 3: column "label" holds "#N/A"`,
		"label;a\n1;2\n#DIV/0!;3\n":                  `holds "#DIV/0!"`,
		"label,a\n1,2\n#¡VALOR! ,3\n":                `holds "#¡VALOR!`,
		"label,a\n1,2\n#####,3\n":                    `holds "#####"`,
		"label,depth\n1,1.5\n":                       "whole number",
		"label,weight,a\n1,-1,2\n":                   `column "weight" holds "-1"`,
		"label,weight,a\n1,0,2\n0,0,3\n":             "weight 0",
		"label,a\n1,2\n0,2\n":                        "no feature column",
		"label,a\n1," + strings.Repeat("9", maxLine): "line 2 is longer",
	} {
		if _, _, err := read(Options{}, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: error %v, want %q", file, err, want)
		}
	}
	if _, _, err := read(Options{}, plain, "label,gap\n1,2\n"); err == nil ||
		!strings.Contains(err.Error(), `"weight" is missing`) {
		t.Errorf("files of different columns: error %v", err)
	}
}

func TestACommentMayLookLikeARow(t *testing.T) {
	const commented = "label,depth,gap\n1,1,2\n#TODO, check\n#LABEL,DEPTH,GAP\n#0,1,3\n0,2,3\n"
	if samples := mustRead(t, Options{}, commented); samples.Len() != 2 {
		t.Errorf("%d samples", samples.Len())
	}
}

func TestOptionsChooseTheBins(t *testing.T) {
	file := "label,Square,gap,zero,mixed,fen\n"
	for i := range 1000 {
		file += fmt.Sprintf("%d,%d,%d,%d,%s,f%d\n", i%2, i%64, i, max(0, i-699), []string{"1", "none"}[i%2], i)
	}
	samples := mustRead(t, Options{Bins: 4, Categorical: []string{"square", "Mixed"}, Ignore: []string{"FEN"}}, file)
	inputs := samples.Schema.Inputs
	if len(inputs) != 4 || inputs[0].Bins() != 64 || !slices.Equal(inputs[3].Names, []string{"1", "none"}) ||
		!slices.Equal(inputs[1].Edges, []int{250, 500, 750}) || !slices.Equal(inputs[2].Edges, []int{1, 101, 201}) {
		t.Errorf("inputs %+v", inputs)
	}
	for want, o := range map[string]Options{
		"--ignore fen":          {Categorical: []string{"mixed"}},
		`did you mean "square"`: {Categorical: []string{"sqare"}},
	} {
		if _, _, err := read(o, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestARowWithoutItsGroupIsNotTakenForAGame(t *testing.T) {
	const file = "label,group,gap\n1,a,1\n0,,2\n"
	if _, _, err := read(Options{}, file); err == nil ||
		!strings.Contains(err.Error(), `file1: line 3: column "group" holds ""`) {
		t.Errorf("got %v", err)
	}
	mustRead(t, Options{Ignore: []string{"group"}}, file)
}

func FuzzRead(f *testing.F) {
	f.Add(plain)
	f.Add("title\nLabel;a;;b\n\"1\";1,5;x;\"y;z\"\nno;2e30;;\n")
	f.Add("# log\nlabel\tweight\tdepth\tgap\n1\t0,5\t2\t−3\n\t\t\t\nlabel\tweight\tdepth\tgap\nfalse\t8\t1\t1.250\n")
	f.Fuzz(func(t *testing.T, file string) {
		samples, _, err := read(Options{}, file)
		if err != nil {
			return
		}
		if _, err := samples.Schema.Layouts(); err != nil {
			t.Fatal(err)
		}
		for i := range samples.Len() {
			for j, bin := range samples.At(i).Bins {
				if input := samples.Schema.Inputs[j]; int(bin) >= input.Bins() {
					t.Fatalf("sample %d has bin %d of %+v", i, bin, input)
				}
			}
		}
	})
}
