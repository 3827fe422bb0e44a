package nn

import "math"

// Sigmoid replaces each x by 1/(1+exp(−x)).
func Sigmoid(x []float32) {
	exponentiate(x, -1, 0)
	for i, e := range x {
		x[i] = 1 / (1 + e)
	}
}

func tanh(x []float32) {
	exponentiate(x, -2, 0)
	for i, e := range x {
		x[i] = 2/(1+e) - 1
	}
}

// Greatest returns the index of the first greatest number of x, which is not empty.
func Greatest(x []float32) int {
	at, greatest := 0, x[0]
	for i, value := range x {
		if value > greatest {
			at, greatest = i, value
		}
	}
	return at
}

// The losses below take a network's raw outputs and overwrite them with the
// gradient of the loss's mean over the rows, ready for Backward. They return
// the loss's sum over the rows.

// SoftmaxLoss is the cross-entropy of each row's softmax with the row's class.
func SoftmaxLoss(logits *Matrix, classes []int32) float64 {
	total, share := 0.0, 1/float32(logits.Rows)
	for i, class := range classes {
		row := logits.Row(i)
		greatest := row[Greatest(row)]
		total += float64(greatest - row[class])
		exponentiate(row, 1, -greatest)
		sum := sumOf(row)
		total += math.Log(float64(sum))
		scale(row, share/sum)
		row[class] -= share
	}
	return total
}

// LogisticLoss is the cross-entropy of each output's sigmoid with its target,
// a probability. Targets are laid out as the outputs are.
func LogisticLoss(logits *Matrix, targets []float32) float64 {
	total, share := 0.0, 1/float32(logits.Rows)
	for i, logit := range logits.Data {
		x := float64(logit)
		total += max(x, 0) - x*float64(targets[i]) + math.Log1p(math.Exp(-math.Abs(x)))
	}
	Sigmoid(logits.Data)
	for i, p := range logits.Data {
		logits.Data[i] = share * (p - targets[i])
	}
	return total
}

// SigmoidSquaredLoss is the squared difference of each output's sigmoid from its target.
func SigmoidSquaredLoss(logits *Matrix, targets []float32) float64 {
	total, share := 0.0, 1/float32(logits.Rows)
	Sigmoid(logits.Data)
	for i, p := range logits.Data {
		miss := p - targets[i]
		total += float64(miss * miss)
		logits.Data[i] = 2 * share * miss * p * (1 - p)
	}
	return total
}

func sumOf(x []float32) float32 {
	var a, b, c, d float32
	for ; len(x) >= 4; x = x[4:] {
		a, b, c, d = a+x[0], b+x[1], c+x[2], d+x[3]
	}
	for _, value := range x {
		a += value
	}
	return a + b + c + d
}

func scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}
