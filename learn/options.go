package learn

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/pruning"
)

// Options says how to train a model. Its zero value works. An ordering has no classes and
// no thresholds, and refuses the options for them.
type Options struct {
	// Features lists the model's features. An entry is the name of one of the
	// samples' features, or one to three of their inputs joined by "*". With a
	// leading "+" or "-" it adds to or removes from the other entries, or the
	// samples' own list if there are none. Empty means the samples' own list.
	Features []string
	// ClassWeight multiplies the weight of samples that must not be pruned,
	// and so the model's odds. Zero means 1, or 50 for the paper preset.
	ClassWeight float64
	// L2 is the strength of the penalty: each weight has a normal prior of
	// variance 1/L2, in logits. Zero means 4.
	L2 float64
	// Thresholds are stored in the model, and the report is made at them. Nil
	// means those of Game, or of no particular game if that is nil too.
	Thresholds *[pruning.Decisions]pruning.Threshold
	Game       *games.Game
	// Shift, unless nil, returns what the engine adds to a decision's threshold at a sample, in units of 1/Scale.
	Shift func(d pruning.Decision, bins []uint8) int
	// Probability and Slope, unless nil, replace a part of every threshold: the probability of a
	// mistake below which it acts at depth 1, and the logits that it falls by per unit of ln depth.
	Probability, Slope *float64
	// WronglyPruned, if set, moves each threshold's base to where that share of
	// the training games' positives is acted on. Without Thresholds or Probability, zero
	// means [DefaultWronglyPruned] for another engine's samples.
	WronglyPruned float64
	// KeepNegatives is the share of the prunable samples to train on. Those
	// kept weigh more in proportion, so probabilities stay true. Zero means all.
	KeepNegatives float64
	// Validation is the share of games that are held out. Zero means a tenth.
	Validation float64
	// Seed picks the held-out games and the samples that are kept.
	Seed uint64
	// Curves adds the data for plots to the report. That takes up to half as
	// long again, and does not change the model.
	Curves bool
	// Jobs is the number of cores to use, and does not change the model. Zero
	// means all.
	Jobs int
	// Progress, if set, is told how far training has come, in samples. It is
	// called on the goroutine that trains.
	Progress func(done, total int)
}

// DefaultWronglyPruned calibrates the threshold of another engine's model.
const DefaultWronglyPruned = 0.1

const (
	defaultL2         = 4
	defaultValidation = 0.1
	// paperClassWeight is the paper's ratio of prunable moves to others.
	paperClassWeight = 50
)

// Check reports whether the options can train on samples of that schema.
func (o Options) Check(schema *pruning.Schema) error {
	if _, err := o.withDefaults(schema.Kind); err != nil {
		return err
	}
	_, err := chooseFeatures(schema, o.Features)
	return err
}

func (o Options) withDefaults(kind pruning.Kind) (Options, error) {
	if kind.Orders() && (o.Probability != nil || o.Slope != nil ||
		o.WronglyPruned != 0 || o.ClassWeight != 0 || o.KeepNegatives != 0) {
		return o, errors.New("an ordering has no threshold and no classes; only its features and L2 penalty shape it")
	}
	if kind == pruning.PaperKind {
		o.ClassWeight = cmp.Or(o.ClassWeight, paperClassWeight)
	}
	for _, number := range []struct {
		name               string
		value              *float64
		unset, least, most float64
	}{
		{"class weight", &o.ClassWeight, 1, 1e-6, 1e6},
		{"L2 penalty", &o.L2, defaultL2, 1e-6, 1e12},
		{"share of negatives to keep", &o.KeepNegatives, 1, 1e-6, 1},
		{"validation share", &o.Validation, defaultValidation, 1e-6, 0.9},
	} {
		value := cmp.Or(*number.value, number.unset)
		if !(value >= number.least && value <= number.most) {
			return o, fmt.Errorf("the %s is %v, outside its range of %v to %v",
				number.name, value, number.least, number.most)
		}
		*number.value = value
	}
	if !(o.WronglyPruned >= 0 && o.WronglyPruned < 1) {
		return o, fmt.Errorf("the share to prune wrongly is %v, outside its range of 0 to 1", o.WronglyPruned)
	}
	if o.Thresholds == nil && o.Probability == nil && kind.External() && !kind.Orders() {
		o.WronglyPruned = cmp.Or(o.WronglyPruned, DefaultWronglyPruned)
	}
	thresholds, err := o.thresholds(kind)
	o.Thresholds = &thresholds
	return o, cmp.Or(err, pruning.CheckThresholds(kind, &thresholds))
}

// thresholds returns those given, or else the game's, with what Probability and Slope replace.
func (o Options) thresholds(kind pruning.Kind) (thresholds [pruning.Decisions]pruning.Threshold, err error) {
	if o.Thresholds != nil {
		thresholds = *o.Thresholds
	} else if thresholds, err = pruning.DefaultThresholds(cmp.Or(o.Game, new(games.Game)), kind); err != nil {
		return thresholds, err
	}
	probability := func(hundredths int) float64 { return pruning.Probability(hundredths * pruning.Scale / 100) }
	for _, d := range kind.Decisions() {
		if p := o.Probability; p != nil {
			base := math.Round(100 * math.Log(*p/(1-*p)))
			if !(base >= pruning.LowestBase && base <= float64(kind.HighestBase())) {
				return thresholds, fmt.Errorf("the threshold is %v; it must be a probability from %.6g to %.6g",
					*p, probability(pruning.LowestBase), probability(kind.HighestBase()))
			}
			thresholds[d].Base = int(base)
		}
		if o.Slope != nil {
			slope := math.Round(100 * *o.Slope)
			if !(slope >= 0 && slope <= pruning.HighestSlope) {
				return thresholds, fmt.Errorf("the threshold's slope is %v; it must be from 0 to %d",
					*o.Slope, pruning.HighestSlope/100)
			}
			thresholds[d].Slope = int(slope)
		}
	}
	return thresholds, nil
}
