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

// Presets lists the names of the players' presets.
func Presets() []string { return []string{None, Futility, Hand, Paper, Learned} }

// presets holds the kind of model that each preset prunes by, and the switches that it turns on.
var presets = map[string]struct {
	kind     Kind
	switches []string
}{
	None:     {},
	Futility: {switches: []string{"reverse", "futility"}},
	Hand:     {switches: []string{"reverse", "razor", "futility", "late", "history", "exchange"}},
	Paper:    {kind: PaperKind},
	Learned:  {kind: LearnedKind, switches: []string{"reverse", "razor", "ordering"}},
}

// KindOf returns the kind of model that a preset prunes by, or "" if it needs none.
func KindOf(preset string) Kind { return presets[preset].kind }
