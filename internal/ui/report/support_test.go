package report

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

const hostile = "<script>alert(1)</script>"

// shown is the text of a page, outside its plots and inside them.
type shown struct{ prose, plots string }

// render fails unless the page is well formed, and made only of markup that can
// neither run nor fetch anything.
func render(t *testing.T, p *Page, origin Origin) shown {
	t.Helper()
	var page, prose, plots strings.Builder
	if err := p.Write(&page, origin); err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`url\(|@import|NaN|Inf\b|%!|ZgotmplZ`).FindString(page.String()); found != "" {
		t.Errorf("the page holds %q", found)
	}
	elements := strings.Fields(`html head meta link title style body main header h1 h2 h3 p dl dt dd div section
		figure figcaption details summary table caption thead tbody tr th td pre svg path text`)
	attributes := strings.Fields(`lang charset name content http-equiv rel class role aria-label tabindex scope
		viewBox d x y font-size textLength lengthAdjust transform stroke-width stroke-dasharray`)
	text := &prose
	for decoder := xml.NewDecoder(strings.NewReader(page.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return shown{prose.String(), plots.String()}
		} else if err != nil {
			t.Fatalf("the page is not well formed: %v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(elements, token.Name.Local) {
				t.Errorf("the page has a %s element", token.Name.Local)
			}
			for _, a := range token.Attr {
				if !slices.Contains(attributes, a.Name.Local) && a.Value != "data:," {
					t.Errorf("the page has the attribute %s=%q", a.Name.Local, a.Value)
				}
			}
			if text = &prose; token.Name.Local == "text" {
				text = &plots
				if !slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "textLength" }) {
					t.Error("the width of a plot's label depends on the reader's fonts")
				}
			}
		case xml.CharData:
			text.WriteString(string(token) + "\n")
		}
	}
}

func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in the text", phrase)
		}
	}
}

// drawingOf returns the data of the figure whose title starts so.
func drawingOf[D drawing](t *testing.T, p *Page, title string) D {
	t.Helper()
	for _, s := range p.sections {
		for _, f := range s.Figures {
			if strings.HasPrefix(f.Title, title) {
				return f.drawing.(D)
			}
		}
	}
	t.Fatalf("no figure %q", title)
	panic("unreachable")
}

func wantPoints(t *testing.T, name string, got []xy, want ...xy) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b xy) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-3 }) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

// pairingOf returns the result and the path of pairs with those half-points,
// played so many times over. The test may be nil.
func pairingOf(
	t *testing.T, first, second string, test *selfplay.SPRT, times int, pairs ...int,
) (m *selfplay.Pairing, path []watch.Point) {
	t.Helper()
	var counts [5]int
	for i, halfPoints := range slices.Repeat(pairs, times) {
		counts[halfPoints]++
		m = selfplay.NewPairing(counts)
		values := []float64{m.Elo, m.Elo95}
		if test != nil {
			if err := m.Test(*test); err != nil {
				t.Fatal(err)
			}
			values = append(values, *m.LLR)
		}
		path = append(path, watch.Point{Pairs: i + 1, Values: values, Interval: []float64{m.EloLow, m.EloHigh}})
	}
	m.Endings["checkmate"] = m.Games
	m.Players = []selfplay.PlayerResult{
		{Name: first, Limits: "nodes=9", NPS: 9e5, Depth: 7.5}, {Name: second, Limits: "nodes=9", NPS: 1e6, Depth: 6},
	}
	return m, path
}

// smallTraining has one table: depth 0 is unused, and the mean is −1 logit.
func smallTraining() Training {
	model := &pruning.Model{Schema: pruning.Schema{
		Game: "chess", Kind: pruning.Learned,
		Inputs:   []pruning.Input{{Name: "depth", Categories: 3}, {Name: "gap", Edges: []int{-8, 40}}},
		Features: []pruning.Feature{{Name: "margin", Inputs: []string{"depth", "gap"}}},
	}}
	model.Weights = [][][pruning.Decisions]int16{make([][pruning.Decisions]int16, 9)}
	for entry, logit := range []int16{9, 9, 9, 0, -2, 9, 1, -3, 9} {
		model.Weights[0][entry][pruning.Prune] = logit * pruning.Scale
	}
	at := func(saved, wrong float64) learn.Tradeoff {
		return learn.Tradeoff{NodesSaved: saved, WronglyPruned: wrong}
	}
	curves := &learn.Curves{
		Learning: []learn.LearningPoint{
			{Games: 3, Samples: 300, Metrics: learn.Metrics{AUC: 0.8}},
			{Games: 9, Samples: 900, Metrics: learn.Metrics{AUC: 0.9}},
		},
		Tradeoffs:    []learn.Tradeoff{at(0, 0), at(0.5, 0.1), at(1, 1)},
		AtThresholds: at(0.5, 0.1),
		Rules:        map[pruning.Rules]learn.Tradeoff{pruning.AllRules: at(0.6, 0.4), pruning.LateRule: at(0.25, 0.2)},
		Calibration:  []learn.CalibrationPoint{{Predicted: 0.001}, {Predicted: 0.2, Observed: 0.3}},
	}
	curves.Usage[pruning.Prune] = [][]float32{{0, 0, 0, 3, 1, 0, 1, 2, 0}}
	return Training{Game: chess.Game(), Model: model, Path: "a.sentei", Report: learn.Report{
		Samples: 1000, Games: 10, HeldOutGames: 1, Metrics: learn.Metrics{AUC: 0.9, PositiveShare: 0.1}, Curves: curves,
	}}
}
