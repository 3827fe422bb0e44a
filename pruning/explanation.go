package pruning

// Explanation is a model's view of one move.
type Explanation struct {
	// Decision is the one that judges the move alone. Where that is switched off for
	// quiet moves, it is Rest, which judges the move together with the next three.
	Decision Decision
	// Probability is the chance that such a move raises alpha, and Threshold the
	// chance below which it is skipped, or 0 if that decision is switched off.
	// Both include any class weight.
	Probability, Threshold float64
	// Terms add up to the logit of Probability.
	Terms []Term
}

// Term is one feature's share of a logit.
type Term struct {
	Feature string
	// Reading says in words which entry of the feature's table applies.
	Reading string
	Logit   float64
	// Inputs names the feature's inputs, and Labels has the bin of each in words.
	Inputs, Labels []string
}
