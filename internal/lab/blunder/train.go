package blunder

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/nn"
	"github.com/sentei/sentei/learn"
)

// The sets of features that are compared.
const (
	BoardSet    = "board"
	MetadataSet = "metadata"
	ThesisSet   = "board + metadata"
	FullSet     = "board + metadata + search"
	// SavedSet is FullSet without what only a study has, such as the labelling engine's scores.
	SavedSet = "saved model"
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
}

// Result is what a training found.
type Result struct {
	Games Census  `json:"games"`
	Drop  float64 `json:"drop"`
	// ErrorRate is the share of errors among all moves of the training games.
	ErrorRate float64 `json:"error_rate"`
	Scout     Scout   `json:"scout"`
	// Metrics and Calibration are the saved model's, which is also the last trial.
	Metrics     Metrics                  `json:"metrics"`
	Calibration []learn.CalibrationPoint `json:"calibration"`
	Trials      []Trial                  `json:"trials"`
	// Features starts with the most informative.
	Features []Profile `json:"features"`
	// ChoiceAccuracy is how often the choice model's likeliest move was played in the validation games.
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
			BoardSet: f.group == Board, MetadataSet: f.group == Metadata, ThesisSet: f.group != Search, FullSet: true, SavedSet: !f.studied,
		}[set] {
			columns = append(columns, column)
		}
	}
	return columns
}

// Train labels the games, compares the learners, and returns a model's file.
func Train(ctx context.Context, game *games.Game, source iter.Seq2[Game, error], o Options) ([]byte, Result, error) {
	if err := cmp.Or(Supports(game), o.Check()); err != nil {
		return nil, Result{}, err
	}
	o.Jobs = max(o.Jobs, 1)
	r := Result{Drop: o.Drop, Scout: defaultScout(game)}
	d, err := collect(ctx, game, source, r.Scout, o)
	if err == nil {
		err = d.check()
	}
	if err != nil {
		return nil, r, err
	}
	known := d.known()
	r.Games, r.ErrorRate = d.census, errorRate(known)
	choice, epochs, err := trainChooser(ctx, d, o)
	if err != nil {
		return nil, r, err
	}
	r.ChoiceAccuracy = epochs[nn.BestEpoch(epochs)].Accuracy
	for _, s := range slices.Concat(known, d.test) {
		choice.complete(s.row, s.menu)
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

	saved, err := trainAdditive(ctx, known, columnsOf(SavedSet), o)
	if err != nil {
		return nil, r, err
	}
	// Balanced classes have even odds, so adding the true log-odds calibrates.
	verdicts, offset := sortedVerdicts(d.test, saved.logits(d.test)), math.Log(r.ErrorRate/(1-r.ErrorRate))
	last := newTrial(SavedSet, Logistic, verdicts, o.Seed)
	r.Trials, r.Metrics, r.Calibration = append(r.Trials, last), last.Metrics, calibration(verdicts, offset)
	saved.intercept += offset
	file, err := marshal(game, r, saved, choice)
	return file, r, err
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
		votes, importances, err := forestVotes(ctx, d.known(), d.test, columns, o, o.stage(stage, "trees"))
		if err != nil {
			return err
		}
		if logits = votes; set == FullSet {
			for i, column := range columns {
				r.Features[column].Importance = importances[i]
			}
		}
	case Perceptron:
		p, history, err := trainPerceptron(ctx, d, columns, o, o.stage(stage, "batches"))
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
