package learn

import (
	"maps"
	"math"
	"slices"
)

// Metrics says how well a model classifies, with every sample at its own
// weight and no class weight. A share of nothing is 0, so none is ever NaN.
type Metrics struct {
	// Accuracy is the share of decisions that were right.
	Accuracy float64 `json:"accuracy"`
	// WronglyPruned is the share of positives that were acted on.
	WronglyPruned float64 `json:"wrongly_pruned"`
	// WronglyKept is the share of negatives that were not acted on.
	WronglyKept float64 `json:"wrongly_kept"`
	// AUC is the chance that a positive has a higher logit than a negative,
	// with a tie as half. It is 0.5 if either class is missing.
	AUC float64 `json:"auc"`
	// LogLoss is the mean of −ln(probability of the true label).
	LogLoss float64 `json:"log_loss"`
	// PositiveShare is the share of decisions on which acting is wrong.
	PositiveShare float64 `json:"positive_share"`
}

// classes is a sum of weights for each label.
type classes struct{ positive, negative float64 }

func (c *classes) add(positive bool, weight float64) {
	if positive {
		c.positive += weight
	} else {
		c.negative += weight
	}
}

// tally gathers the predictions of any binary classifier. Its zero value is
// empty, and it grows only with the number of distinct logits.
type tally struct {
	byLogit     map[float64]classes
	acted, kept classes
}

// add counts a prediction. To act is to treat the sample as negative.
func (t *tally) add(logit float64, acted, positive bool, weight float64) {
	if t.byLogit == nil {
		t.byLogit = make(map[float64]classes)
	}
	tied := t.byLogit[logit]
	tied.add(positive, weight)
	t.byLogit[logit] = tied
	if acted {
		t.acted.add(positive, weight)
	} else {
		t.kept.add(positive, weight)
	}
}

func (t *tally) metrics() Metrics {
	var all classes
	var ordered, loss float64
	for _, logit := range slices.Sorted(maps.Keys(t.byLogit)) {
		tied := t.byLogit[logit]
		ordered += tied.positive * (all.negative + tied.negative/2)
		loss += tied.positive*softplus(-logit) + tied.negative*softplus(logit)
		all.positive += tied.positive
		all.negative += tied.negative
	}
	total := all.positive + all.negative
	m := Metrics{
		Accuracy:      share(t.acted.negative+t.kept.positive, total),
		WronglyPruned: share(t.acted.positive, all.positive),
		WronglyKept:   share(t.kept.negative, all.negative),
		AUC:           0.5,
		LogLoss:       share(loss, total),
		PositiveShare: share(all.positive, total),
	}
	if pairs := all.positive * all.negative; pairs > 0 {
		m.AUC = ordered / pairs
	}
	return m
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// softplus returns ln(1 + eˣ) without overflow.
func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
