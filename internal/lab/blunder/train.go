package blunder

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab/nn"
	"github.com/sentei/sentei/internal/lab/training"
	"github.com/sentei/sentei/learn"
)

// The sets of features that are compared.
const (
	BoardSet    = "board"
	MetadataSet = "metadata"
	ThesisSet   = "board + metadata"
	FullSet     = "board + metadata + search"
	// A saved model has two regressions: for positions that come with an engine's
	// score, and for those that do not.
	SavedSet    = "saved, with scores"
	UnscoredSet = "saved, without scores"
)

// Trial is one learner on one set of features.
type Trial struct {
	Features string  `json:"features"`
	Learner  string  `json:"learner"`
	Metrics  Metrics `json:"metrics"`
	// Bands leaves out those whose held-out games lack a class.
	Bands []Metrics `json:"bands"`
	// FileLabels measures on only the games that came with scores, if some did and some did not.
	FileLabels *Metrics   `json:"file_labels,omitempty"`
	Epochs     []nn.Epoch `json:"epochs,omitempty"`
	// Calibration is only of the saved regressions.
	Calibration []learn.CalibrationPoint `json:"calibration,omitempty"`
}

// Result is what a training found.
type Result struct {
	Games Census  `json:"games"`
	Drop  float64 `json:"drop"`
	// ErrorRate is the share of errors among all moves of the training games.
	ErrorRate float64 `json:"error_rate"`
	Scout     Scout   `json:"scout"`
	// Metrics are those of the trial of SavedSet.
	Metrics Metrics `json:"metrics"`
	Trials  []Trial `json:"trials"`
	// Features starts with the most informative.
	Features []Profile `json:"features"`
	// ChoiceAccuracy is how often the choice model's likeliest move was played, in games that it did not learn from.
	ChoiceAccuracy float64 `json:"choice_accuracy"`
}

// Published returns the range of accuracies over the bands that the thesis
// gives for a set of features: its own, and those of the residual network of McIlroy-Young et al.
func Published(set string) (thesis, residual string) {
	switch set {
	case BoardSet:
		return "0.64–0.68", "0.62–0.65"
	case ThesisSet:
		return "0.73–0.76", "0.65–0.67"
	}
	return "", ""
}

func columnsOf(set string) (columns []int) {
	for column, f := range features() {
		if map[string]bool{
			BoardSet: f.group == Board, MetadataSet: f.group == Metadata, ThesisSet: f.group != Search, FullSet: true,
			SavedSet: !f.fickle, UnscoredSet: !f.fickle && !f.engine,
		}[set] {
			columns = append(columns, column)
		}
	}
	return columns
}

// Train labels the games, compares the learners, and returns a model's file.
func Train(ctx context.Context, game *games.Game, source training.Source, o Options) ([]byte, Result, error) {
	if err := cmp.Or(Supports(game), o.Check()); err != nil {
		return nil, Result{}, err
	}
	o.Jobs = max(o.Jobs, 1)
	r := Result{Drop: o.Drop, Scout: newScout(game, o.ScoutDepth)}
	d, err := collect(ctx, game, source, r.Scout, o)
	if err == nil {
		err = d.check()
	}
	if err != nil {
		return nil, r, err
	}
	known := d.known()
	r.Games, r.ErrorRate = d.census, errorRate(known)
	choice, accuracy, err := trainCommittee(ctx, d, o)
	if r.ChoiceAccuracy = accuracy; err != nil {
		return nil, r, err
	}
	for column, f := range features() {
		r.Features = append(r.Features, profileOf(known, f, column))
	}
	for _, set := range []string{BoardSet, MetadataSet, ThesisSet, FullSet} {
		for _, learner := range slices.Compact(slices.Sorted(slices.Values(o.Learners))) {
			if err := r.try(ctx, d, set, learner, o); err != nil {
				return nil, r, err
			}
		}
	}
	slices.SortStableFunc(r.Features, func(a, b Profile) int { return cmp.Compare(b.Information, a.Information) })

	var saved [2]*additive
	for i, set := range []string{UnscoredSet, SavedSet} {
		if saved[i], err = r.calibrated(ctx, d, set, o); err != nil {
			return nil, r, err
		}
	}
	r.Metrics = r.Trials[len(r.Trials)-1].Metrics
	file, err := marshal(game, r, saved, choice)
	return file, r, err
}

// calibrated adds the trial of a regression, and returns it at the true rate of errors.
func (r *Result) calibrated(ctx context.Context, d *data, set string, o Options) (*additive, error) {
	a, err := trainAdditive(ctx, d.known(), columnsOf(set), o)
	if err != nil {
		return nil, err
	}
	// Balanced classes have even odds, so adding the true log-odds calibrates.
	verdicts, offset := sortedVerdicts(d.test, a.logits(d.test)), math.Log(r.ErrorRate/(1-r.ErrorRate))
	trial := newTrial(set, Logistic, verdicts, o.Seed)
	trial.Calibration = calibration(verdicts, offset)
	r.Trials, a.intercept = append(r.Trials, trial), a.intercept+offset
	return a, nil
}

func (a *additive) logits(samples []*sample) (logits []float64) {
	for _, s := range samples {
		logits = append(logits, a.logit(s.row))
	}
	return logits
}

// try adds a trial. The features' profiles must still be in the order of the columns.
func (r *Result) try(ctx context.Context, d *data, set, learner string, o Options) error {
	columns, stage := columnsOf(set), learner+" on "+set
	var logits []float64
	var epochs []nn.Epoch
	switch learner {
	case Logistic:
		a, err := trainAdditive(ctx, d.known(), columns, o)
		if err != nil {
			return err
		}
		logits = a.logits(d.test)
	case Forest:
		votes, importances, err := forestVotes(ctx, d.known(), d.test, columns, o, o.Progress.Of(stage, "trees"))
		if err != nil {
			return err
		}
		if logits = votes; set == FullSet {
			for i, column := range columns {
				r.Features[column].Importance = importances[i]
			}
		}
	case Perceptron:
		p, history, err := trainPerceptron(ctx, d, columns, o, o.Progress.Of(stage, "batches"))
		if err != nil {
			return err
		}
		logits, epochs = p.logits(d.test, o.Jobs), history
	}
	trial := newTrial(set, learner, sortedVerdicts(d.test, logits), o.Seed)
	trial.Epochs = epochs
	r.Trials = append(r.Trials, trial)
	return nil
}

func newTrial(set, learner string, verdicts []verdict, seed uint64) Trial {
	t := Trial{Features: set, Learner: learner, Bands: []Metrics{}}
	t.Metrics, _ = measure(verdicts, seed)
	without := func(drop func(verdict) bool) []verdict { return slices.DeleteFunc(slices.Clone(verdicts), drop) }
	for band := LeastBand; band < LeastBand+Bands*BandWidth; band += BandWidth {
		if m, ok := measure(without(func(v verdict) bool { return v.band != band }), seed); ok {
			m.Band = band
			t.Bands = append(t.Bands, m)
		}
	}
	if fromFile := without(func(v verdict) bool { return v.judged }); len(fromFile) < len(verdicts) {
		if m, ok := measure(fromFile, seed); ok {
			t.FileLabels = &m
		}
	}
	return t
}
