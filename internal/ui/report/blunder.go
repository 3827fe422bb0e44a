package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sentei/sentei/internal/lab/blunder"
)

// ForBlunder returns the report of a model of human error.
func ForBlunder(path string, r blunder.Result) *Page {
	m, c, p := r.Metrics, r.Games, networkPage(path, r.Games.Census)
	p.verdict = fmt.Sprintf("On %s the model tells errors from sound moves with a balanced accuracy of %s, "+
		"or %s without an engine's scores.",
		counted(m.Games, "held-out game"), percent(m.Accuracy), percent(r.Trials[len(r.Trials)-2].Metrics.Accuracy))
	p.summary += fmt.Sprintf(" Of those filtered out, %s were bullet or correspondence, "+
		"%s had no player in a band, %s had no scores and %s were over the cap on a player's games.",
		grouped(c.Speed), grouped(c.Rating), grouped(c.Unscored), grouped(c.Capped))
	if c.Judged > 0 {
		p.warnings = append(p.warnings, fmt.Sprintf("A player's searches labelled %s. If they were shallow, "+
			"the search features predict those labels more easily than a deep engine's.", counted(c.Judged, "game")))
	}
	p.tiles = []tile{
		{"Balanced accuracy", percent(m.Accuracy), percent(m.Low.Accuracy) + " to " + percent(m.High.Accuracy)},
		{"AUC", fmt.Sprintf("%.3f", m.AUC), fmt.Sprintf("%.3f to %.3f", m.Low.AUC, m.High.AUC)},
		{"Error rate", percent(r.ErrorRate), fmt.Sprintf("of moves lose %v points or more", r.Drop)},
		{"Samples", grouped(c.Samples), "from " + counted(c.Moves, "move")},
	}
	p.facts = append(p.facts, Fact{"search features", r.Scout.Preset + ",eval=" + r.Scout.Evaluator},
		Fact{"choice model", "names the move played in " + percent(r.ChoiceAccuracy) + " of validation positions"})
	p.sections = []section{trialsSection(r), bandsSection(r), profilesSection(r.Features)}
	return p
}

func scoreHeads(first ...string) []string {
	return append(first, "Accuracy", "Precision", "Recall", "F1", "AUC")
}

func trialsSection(r blunder.Result) section {
	pooled := newTable("All bands together", scoreHeads("Features and learner")...)
	fromFiles := newTable("Only the games that came with scores", pooled.Head...)
	published := newTable("Accuracy beside Silva's thesis, as ranges over its bands", "Features", "Here",
		"Its perceptron", "Residual network of McIlroy-Young et al.")
	var curves []figure
	figures := []figure{bandFigure(r.Trials)}
	for _, t := range r.Trials {
		name := t.Features + ", " + t.Learner
		pooled.add(append([]string{name}, t.Metrics.Texts()...)...)
		if t.FileLabels != nil {
			fromFiles.add(append([]string{name}, t.FileLabels.Texts()...)...)
		}
		if thesis, residual := blunder.Published(t.Features); thesis != "" {
			published.add(name, fmt.Sprintf("%.3f", t.Metrics.Accuracy), thesis, residual)
		}
		if t.Calibration != nil {
			figures = append(figures, riskCalibration(t))
		}
		for _, f := range epochFigures(t.Epochs, "cross-entropy") {
			f.Title = "The perceptron on " + t.Features
			curves = append(curves, f)
		}
	}
	s := section{
		Title: "The learners", Figures: figures,
		Text: "Errors and sound moves weigh the same. The 95% intervals come from resampling whole games. " +
			"The saved model has one regression for positions that come with an engine's score, " +
			"and one for those that do not.",
		Tables: slices.DeleteFunc([]table{pooled, published, fromFiles}, func(t table) bool {
			return len(t.Rows) == 0
		}),
	}
	if len(curves) > 0 {
		s.Folds = []fold{{"Loss by epoch", curves}}
	}
	return s
}

func riskCalibration(t blunder.Trial) figure {
	f := calibrationFigure(t.Calibration)
	f.Title = "Calibration: " + t.Features
	f.Caption = "Held-out moves grouped by their risk, at the true rate of errors. On the dashed line it is true."
	if c, ok := f.drawing.(*chart); ok {
		c.x.label, c.y.label = "predicted risk", "share that were errors"
	}
	return f
}

// bandFigure plots the saved model against the last learner on the thesis's sets.
func bandFigure(trials []blunder.Trial) figure {
	rating := axis{label: "rating", format: func(x float64) string { return fmt.Sprint(x) }}
	c := &chart{x: rating.spanning(blunder.LeastBand, blunder.LeastBand+blunder.Bands*blunder.BandWidth)}
	shown := map[string]ink{blunder.BoardSet: inkMuted, blunder.ThesisSet: inkRival, blunder.SavedSet: inkOwn}
	all := []float64{0.5, 0.8}
	for _, t := range slices.Backward(trials) {
		colour, wanted := shown[t.Features]
		if delete(shown, t.Features); !wanted || len(t.Bands) == 0 {
			continue
		}
		var line []xy
		for _, band := range t.Bands {
			line = append(line, point(float64(band.Band+blunder.BandWidth/2), band.Accuracy))
			all = append(all, band.Accuracy)
		}
		c.add(solidLine, colour, line...)
		c.add(dots, colour, line...)
		c.label(line[len(line)/2], t.Features, colour, side{0, 1}, side{0, -1})
	}
	c.y = axis{label: "balanced accuracy", format: percentTick}.spanning(all...)
	return figure{
		"Accuracy by rating", "Each learner is trained on all bands together. The tables below have the intervals.", c,
	}
}

func bandsSection(r blunder.Result) section {
	s := section{
		Title: "Each band",
		Text: "A move belongs to the band of the player who made it. " +
			"Each set of features is shown with the last of its learners; --json has all.",
	}
	for i, t := range r.Trials {
		if i+1 < len(r.Trials) && r.Trials[i+1].Features == t.Features {
			continue
		}
		bands := newTable(t.Features+", "+t.Learner, scoreHeads("Band", "Errors")...)
		for _, m := range t.Bands {
			bands.add(append([]string{fmt.Sprint(m.Band), grouped(m.Errors)}, m.Texts()...)...)
		}
		s.Tables = append(s.Tables, bands)
	}
	return s
}

func profilesSection(profiles []blunder.Profile) section {
	const open = 6
	ranking := newTable("Every feature", "Feature", "Group", "Mutual information", "Importance in the forest", "Known")
	grown := slices.ContainsFunc(profiles, func(p blunder.Profile) bool { return p.Importance > 0 })
	s, folded := section{
		Title: "The features",
		Text: "These are of the training games, with the classes balanced. Mutual information is in nats, " +
			"of 0.693 at most, and the features are in its order.",
	}, map[blunder.Group][]figure{}
	for i, p := range profiles {
		importance := "–"
		if grown {
			importance = percent(p.Importance)
		}
		ranking.add(p.Name, string(p.Group), fmt.Sprintf("%.4f", p.Information), importance, percent(p.Known))
		if i < open {
			s.Figures = append(s.Figures, densityFigure(p))
		} else if p.Known > 0 {
			folded[p.Group] = append(folded[p.Group], densityFigure(p))
		}
	}
	for _, group := range []blunder.Group{blunder.Board, blunder.Metadata, blunder.Search} {
		s.Folds = append(s.Folds, fold{fmt.Sprintf("The other %s features", group), folded[group]})
	}
	s.Tables = []table{ranking}
	return s
}

func densityFigure(p blunder.Profile) figure {
	y := axis{label: "share of the class", format: percentTick}
	c := &chart{x: axis{label: p.Name}.spanning(p.Values...), y: y, height: 200}
	for i, shares := range [][]float64{p.Sound, p.Errors} {
		var line []xy
		for bin, share := range shares {
			line, c.y.max = append(line, point(p.Values[bin], share)), max(c.y.max, 1.2*share, 0.01)
		}
		colour := [2]ink{inkOwn, inkRival}[i]
		c.add(solidLine, colour, line...)
		peak := slices.MaxFunc(line, func(a, b xy) int { return cmp.Compare(a.Y, b.Y) })
		c.label(peak, [2]string{"sound", "errors"}[i], colour,
			side{1, 1}, side{-1, 1}, side{1, -1}, side{-1, -1}, side{1, 0}, side{-1, 0})
	}
	return figure{p.Name, fmt.Sprintf("Mutual information %.4f.", p.Information), c}
}
