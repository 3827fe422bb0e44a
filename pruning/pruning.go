// Package pruning decides what a search may skip. A [Policy] does so by hand-written rules or by a
// [Model], a [Recorder] gathers the [Samples] that package learn fits such a model to, and both
// read their inputs with the same code.
package pruning

// The presets of players.
const (
	// None prunes nothing.
	None = "none"
	// Futility prunes moves and nodes whose evaluation is far from the window.
	Futility = "futility"
	// Hand uses every rule.
	Hand = "hand"
	// Paper uses the model and guards of Yamamoto, Taura and Chikayama.
	Paper = "paper"
	// Learned keeps Hand's two rules for whole nodes, and puts a model in the
	// place of its four rules for moves.
	Learned = "learned"
)

// The further presets of samples and models.
const (
	// Order ranks quiet moves. Its one decision is Prune, whose logits are a
	// softmax over the moves of a node.
	Order = "order"
	// External is for samples that another engine printed. Its one decision is
	// Prune. No player runs such a model: it is for export.
	External = "external"
)

// The inputs that training knows by name.
const (
	// DepthInput has the remaining depth for its bin.
	DepthInput = "depth"
	// FirstInput is 1 for the first of a node's samples of Order.
	FirstInput = "first"
)

// DecisionsOf lists the decisions that a preset's model makes, or nil if it has none.
func DecisionsOf(preset string) []Decision {
	switch preset {
	case Learned:
		return []Decision{Generate, Rest, Prune, PruneNoisy}
	case Paper, Order, External:
		return []Decision{Prune}
	}
	return nil
}
