package kit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/sentei/sentei/learn/samplecsv"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// The keys of a model's origin that say which kit its samples came from. The series' names hold their lengths.
const (
	originGame  = "kit.game"
	originStamp = "kit.layout"
)

// Pack returns a model that [Train] made as the file that the kit loads, or compiles in.
func Pack(model *pruning.Model) ([]byte, error) {
	order, err := ordering.TablesOf(model)
	if err != nil {
		return nil, err
	}
	if order == nil || order.Origin[originGame] == "" {
		return nil, errors.New("the model was not trained for the kit; \"run --player\" does that")
	}
	l, err := layoutOf(order.Origin[originGame])
	if err != nil {
		return nil, err
	}
	if order.Origin[originStamp] != strconv.Itoa(l.Stamp()) {
		return nil, errors.New("the model is for another version of the kit")
	}
	packed := make([]int, l.Size)
	packed[atLayout], packed[atOrders] = l.Stamp(), 1
	for i, series := range []string{histories, moveColumns, nodeColumns} {
		packed[atHistories+i], _ = strconv.Atoi(order.Origin["kit."+series])
	}
	models := map[*part]*pruning.Model{l.Ordering: order}
	if model != order {
		models[l.Pruning], packed[atPrunes] = model, 1
	}
	for i, n := range numbers() {
		if packed[atNumbers+i] = model.KitNumbers[n.Name]; place(&model.Thresholds, i) != nil {
			packed[atNumbers+i] = *place(&model.Thresholds, i)
		}
	}
	for _, b := range l.Blocks {
		if m := models[b.part]; m != nil {
			if err := b.fill(packed[b.At:][:b.size], m); err != nil {
				return nil, err
			}
		}
	}
	if slices.Min(packed) < math.MinInt16 || slices.Max(packed) > math.MaxInt16 {
		return nil, errors.New("one of the model's numbers is out of range")
	}
	var sum uint32
	for _, number := range packed {
		sum = 31*sum + uint32(number)
	}
	return fmt.Appendf(nil, `// A model for Sentei's %s kit. Name it in the option %s, or compile it in.
// sum %d
#if SENTEI_LAYOUT != %d || SENTEI_HISTORIES != %d || SENTEI_MOVE_COLUMNS != %d || SENTEI_NODE_COLUMNS != %d
#error "the model is for another kit, or for other numbers of histories or columns"
#endif%s`, l.Game, ModelOption, sum, l.Stamp(), packed[atHistories], packed[atMoveColumns],
		packed[atNodeColumns], list(packed)), nil
}

// fill leaves zeros where the model lacks an input, as it does if that never varied.
func (b block) fill(packed []int, model *pruning.Model) error {
	layouts, err := model.Layouts()
	if err != nil {
		return err
	}
	feature := slices.IndexFunc(model.Features, func(f pruning.Feature) bool { return f.Name == featureName(b.inputs) })
	if b.weights && feature < 0 {
		return nil
	}
	if b.lookUp {
		at := model.InputIndex(b.inputs[0])
		if at < 0 {
			return nil
		}
		in := model.Inputs[at]
		if b.steps {
			for slot := range packed {
				packed[slot] = int(model.Weights[feature][in.Bin(float64(int16(slot*historyStep)))][pruning.Prune])
			}
			return nil
		}
		shift, first, fits := samplecsv.Grid(in.Edges)
		if !fits || in.Bins() > bins {
			return fmt.Errorf("the bins of %q do not fit the kit", in.Name)
		}
		packed[0], packed[1] = shift, first
		for slot := range samplecsv.GridSlots {
			if packed[2+slot] = int(in.Bin(float64((first + slot) << shift))); b.weights {
				packed[2+slot] = int(model.Weights[feature][packed[2+slot]][pruning.Prune])
			}
		}
		return nil
	}
	selected, width := make([]uint8, len(model.Inputs)), len(b.part.decisions)
	for entry := range len(packed) / width {
		rest := entry
		for _, name := range slices.Backward(b.inputs) {
			count := b.part.input(name).bins()
			if at := model.InputIndex(name); at >= 0 {
				selected[at] = uint8(min(rest%count, model.Inputs[at].Bins()-1))
			}
			rest /= count
		}
		for i, d := range b.part.decisions {
			packed[entry*width+i] = int(model.Weights[feature][layouts[feature].Index(selected)][d])
		}
	}
	return nil
}
