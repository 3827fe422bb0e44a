package learn

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/sentei/sentei/pruning"
)

// Curves is what a report plots of a model. All but Usage is measured on the
// held-out games.
type Curves struct {
	// Learning follows the decision Prune over nested subsets of the training
	// games. Its last point is the model itself.
	Learning []LearningPoint `json:"learning"`
	// Tradeoffs follows the decisions about a single move as their thresholds
	// rise together, and AtThresholds is where the model stands. Tradeoffs is
	// empty if the samples have no costs or no positive.
	Tradeoffs    []Tradeoff `json:"tradeoffs"`
	AtThresholds Tradeoff   `json:"at_thresholds"`
	// Rules measures each rule of the hand preset, and all four together, on the
	// same moves.
	Rules map[pruning.Rules]Tradeoff `json:"rules"`
	// Calibration groups the same moves by their probability, in ascending order.
	Calibration []CalibrationPoint `json:"calibration"`
	// Usage is the weight of the training samples behind each of the model's
	// weights, by decision, feature and entry. A feature that does not inform a
	// decision has no entries.
	Usage [pruning.Decisions][][]float32 `json:"usage"`
}

// LearningPoint measures a model trained on so many games and samples.
type LearningPoint struct {
	Games   int `json:"games"`
	Samples int `json:"samples"`
	Metrics
}

// Tradeoff is what a way of skipping moves gains and loses.
type Tradeoff struct {
	// NodesSaved is the skipped moves' share of the nodes that all moves took.
	NodesSaved float64 `json:"nodes_saved"`
	// WronglyPruned is their share of the moves that raise alpha.
	WronglyPruned float64 `json:"wrongly_pruned"`
}

// CalibrationPoint compares a group's mean probability, without the class
// weight, with the share of it that is positive.
type CalibrationPoint struct {
	Predicted float64 `json:"predicted"`
	Observed  float64 `json:"observed"`
}

// stakes sums up what skipping some moves would save and lose.
type stakes struct{ nodes, positives float64 }

func (s stakes) plus(other stakes) stakes {
	return stakes{s.nodes + other.nodes, s.positives + other.positives}
}

func (s stakes) shareOf(all stakes) Tradeoff {
	return Tradeoff{share(s.nodes, all.nodes), share(s.positives, all.positives)}
}

// savings gathers the stakes of single moves. Its zero value is empty.
type savings struct {
	// byMargin goes by a move's logit less its threshold.
	byMargin map[int]stakes
	byRules  [pruning.AllRules + 1]stakes
}

func (s *savings) add(margin int, sample pruning.Sample, weight float64) {
	if s.byMargin == nil {
		s.byMargin = make(map[int]stakes)
	}
	move := stakes{nodes: weight * sample.Cost.Nodes()}
	if sample.Positive {
		move.positives = weight
	}
	s.byMargin[margin] = s.byMargin[margin].plus(move)
	rules := sample.Rules & pruning.AllRules
	s.byRules[rules] = s.byRules[rules].plus(move)
}

// tradeoffStep is the least distance between the points of a trade-off curve.
const tradeoffStep = 0.004

func (s *savings) fill(c *Curves) {
	margins := slices.Sorted(maps.Keys(s.byMargin))
	var all, skipped stakes
	for _, margin := range margins {
		all = all.plus(s.byMargin[margin])
	}
	if all.nodes == 0 || all.positives == 0 {
		return
	}
	c.Tradeoffs = []Tradeoff{{}}
	for i, margin := range margins {
		skipped = skipped.plus(s.byMargin[margin])
		point, last := skipped.shareOf(all), c.Tradeoffs[len(c.Tradeoffs)-1]
		if margin < 0 {
			c.AtThresholds = point
		}
		distance := point.NodesSaved - last.NodesSaved + point.WronglyPruned - last.WronglyPruned
		if distance >= tradeoffStep || i == len(margins)-1 {
			c.Tradeoffs = append(c.Tradeoffs, point)
		}
	}
	c.Rules = make(map[pruning.Rules]Tradeoff)
	for _, wanted := range []pruning.Rules{
		pruning.FutilityRule, pruning.LateRule, pruning.HistoryRule, pruning.ExchangeRule, pruning.AllRules,
	} {
		var skipped stakes
		for rules, sum := range s.byRules {
			if pruning.Rules(rules)&wanted != 0 {
				skipped = skipped.plus(sum)
			}
		}
		c.Rules[wanted] = skipped.shareOf(all)
	}
}

// A group of predictions spans calibrationWidth logits at least, and expects
// enough of either class for its observed share to mean something.
const (
	calibrationWidth    = 0.6
	calibrationExpected = 15
)

// calibration groups the predictions by their logit alone: a cut that looked at
// the labels would bias the observed shares.
func (t *tally) calibration(classWeight float64) (points []CalibrationPoint) {
	type group struct{ start, weight, expected, positive float64 }
	sparse := func(g group) bool { return min(g.expected, g.weight-g.expected) < calibrationExpected }
	var groups []group
	for _, logit := range slices.Sorted(maps.Keys(t.byLogit)) {
		if n := len(groups); n == 0 || !sparse(groups[n-1]) && logit-groups[n-1].start >= calibrationWidth {
			groups = append(groups, group{start: logit})
		}
		tied, g := t.byLogit[logit], &groups[len(groups)-1]
		g.weight += tied.positive + tied.negative
		g.expected += (tied.positive + tied.negative) / (1 + classWeight*math.Exp(-logit))
		g.positive += tied.positive
	}
	if n := len(groups); n > 1 && sparse(groups[n-1]) {
		into, last := &groups[n-2], groups[n-1]
		into.weight += last.weight
		into.expected += last.expected
		into.positive += last.positive
		groups = groups[:n-1]
	}
	for _, g := range groups {
		points = append(points, CalibrationPoint{g.expected / g.weight, g.positive / g.weight})
	}
	return points
}

// curves completes the report's curves, once every decision has been trained.
func (t *trainer) curves(ctx context.Context) (*Curves, error) {
	c := &Curves{Usage: t.usage, Calibration: t.singleMoves.calibration(t.ClassWeight)}
	t.savings.fill(c)
	full := t.report.Decisions[slices.Index(t.model.Kind.Decisions(), pruning.Prune)]
	if t.split.heldOutGames == 0 || !full.Fitted {
		return c, nil
	}
	// Each subset is a third of the next, so together they are half of the whole.
	training := t.split.training
	for _, divisor := range []int{81, 27, 9, 3} {
		point, err := t.learningPoint(ctx, training[:len(training)/divisor])
		if err != nil {
			return nil, err
		}
		if point.Samples > 0 {
			c.Learning = append(c.Learning, point)
		}
	}
	c.Learning = append(c.Learning, LearningPoint{len(training), full.Trained, full.Metrics})
	return c, nil
}

// learningPoint returns the zero point if the games are too few to fit.
func (t *trainer) learningPoint(ctx context.Context, games []uint32) (LearningPoint, error) {
	if len(games) == 0 {
		return LearningPoint{}, nil
	}
	// A trainer of its own keeps these fits out of the warnings and the progress.
	trial := trainer{Options: t.Options, samples: t.samples, layouts: t.layouts}
	trial.Progress = nil
	var fitted DecisionReport
	exact, err := trial.fit(ctx, pruning.Prune, setOf(games), &fitted)
	if err != nil || !fitted.Fitted {
		return LearningPoint{}, err
	}
	var scores tally
	features := informing(t.layouts, pruning.Prune)
	err = t.eachSample(ctx, pruning.Prune, t.split.measured, func(index int, sample pruning.Sample) error {
		logit := 0.0
		for _, feature := range features {
			logit += exact[feature][t.layouts[feature].Index(sample.Bins)]
		}
		acted := logit*pruning.Scale < float64(t.thresholdAt(pruning.Prune, sample))
		scores.add(math.Round(logit*pruning.Scale)/pruning.Scale, acted, sample.Positive, t.samples.Weight(index))
		return nil
	})
	return LearningPoint{len(games), fitted.Trained, scores.metrics()}, err
}
