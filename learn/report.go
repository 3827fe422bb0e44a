package learn

import (
	"context"
	"fmt"

	"github.com/sentei/sentei/pruning"
)

// Report says how a model was trained, and how it does on the held-out games
// with its integer weights and its thresholds.
type Report struct {
	// Samples and Games count all that was given, held out or not.
	Samples int `json:"samples"`
	Games   int `json:"games"`
	// HeldOutGames is 0 only if there is one game. The metrics are then those
	// of the training samples.
	HeldOutGames int `json:"held_out_games"`
	// Metrics pools the decisions about a single move.
	Metrics Metrics `json:"metrics"`
	// Decisions has an entry for each decision of the model.
	Decisions []DecisionReport `json:"decisions"`
	// Measured counts the samples behind the metrics of all decisions, and
	// ChangedByQuantising those that integer weights decide differently.
	Measured            int `json:"measured"`
	ChangedByQuantising int `json:"changed_by_quantising"`
	// Ordering is set for a model that ranks moves. Its Metrics then count a move
	// as acted on unless it is ranked first.
	Ordering *Ordering `json:"ordering,omitempty"`
	// OwnRules is set if an outside engine's samples say what its own rules would skip.
	OwnRules *OwnRules `json:"own_rules,omitempty"`
	// Warnings says what the user should know before trusting the model.
	Warnings []string `json:"warnings,omitempty"`
	// Curves is nil unless the options ask for it.
	Curves *Curves `json:"-"`
}

// DecisionReport is the part of a report about one decision.
type DecisionReport struct {
	Decision string `json:"decision"`
	// Samples counts the decision's samples, Trained those that the regression
	// saw, and Measured those behind the metrics.
	Samples  int `json:"samples"`
	Trained  int `json:"trained"`
	Measured int `json:"measured"`
	// Fitted is false if training lacked a class. The model then never acts.
	Fitted              bool    `json:"fitted"`
	Metrics             Metrics `json:"metrics"`
	ChangedByQuantising int     `json:"changed_by_quantising"`
}

func (r *Report) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// depthOf returns a sample's depth, or 1 if the samples have none.
func (t *trainer) depthOf(sample pruning.Sample) int {
	if t.depthAt < 0 {
		return 1
	}
	return int(sample.Bins[t.depthAt])
}

func (t *trainer) thresholdAt(d pruning.Decision, sample pruning.Sample) int {
	threshold := t.model.Thresholds[d].At(t.depthOf(sample))
	if t.Shift != nil {
		threshold += t.Shift(d, sample.Bins)
	}
	return threshold
}

// measure scores a decision's held-out samples as the search would, and
// compares each verdict with that of the exact weights.
func (t *trainer) measure(ctx context.Context, d pruning.Decision, exact tables, report *DecisionReport) error {
	features := informing(t.layouts, d)
	var own tally
	var judged []judgedMove
	compares := report.Fitted && t.model.Kind.External() && anyRuled(t.samples)
	err := t.eachSample(ctx, d, t.split.measured, func(index int, sample pruning.Sample) error {
		logit, exactLogit := 0, 0.0
		for _, feature := range features {
			entry := t.layouts[feature].Index(sample.Bins)
			logit += int(t.model.Weights[feature][entry][d])
			exactLogit += exact[feature][entry]
		}
		threshold := t.thresholdAt(d, sample)
		acted, weight := logit < threshold, t.samples.Weight(index)
		report.Measured++
		if acted != (exactLogit*pruning.Scale < float64(threshold)) {
			report.ChangedByQuantising++
		}
		own.add(float64(logit)/pruning.Scale, acted, sample.Positive, weight)
		if d == pruning.Prune || d == pruning.PruneNoisy {
			t.singleMoves.add(float64(logit)/pruning.Scale, acted, sample.Positive, weight)
			t.savings.add(logit-threshold, sample, weight)
		}
		if compares {
			judged = append(judged, judgedMove{sample, logit - threshold, t.depthOf(sample), weight})
		}
		return nil
	})
	report.Metrics = own.metrics()
	if compares {
		t.report.OwnRules = compareWithRules(judged, t.samples.Schema.Inputs)
	}
	if positives := report.Metrics.PositiveShare; report.Fitted && (positives == 0 || positives == 1) {
		t.report.warn("the held-out samples of decision %q lack a class, so its metrics say little", d)
	}
	return err
}
