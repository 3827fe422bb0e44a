package pruning

// Decision is a question that a model answers. Each has its own weights.
//
// A new one is declared here, labelled in recorder.go, and acted on by comparing [Policy.Logit]
// with its threshold. Its parameters, its training, its place in files and its export follow.
type Decision uint8

// The decisions. A sample is positive when acting would have been wrong. Files hold their
// numbers, so a new one goes last.
const (
	// Generate is whether to leave the quiet moves ungenerated. It is positive
	// if one of them raises alpha.
	Generate Decision = iota
	// Rest is whether to skip this quiet move and all later ones. It is
	// positive if it or one of the next three raises alpha.
	Rest
	// Prune is whether to skip this move. It is positive if it raises alpha.
	Prune
	// PruneNoisy takes the place of Prune for captures and promotions in the
	// learned preset, which crosses every feature with the class of move.
	PruneNoisy

	// Decisions is the number of decisions.
	Decisions = iota
)

var decisions = [Decisions]struct {
	name, action string
	lastStage    Stage
	// base and slope are the threshold in a game that has not tuned its own.
	base, slope int
}{
	Generate:   {"generate", "leave the quiet moves ungenerated", PerStep, -80, 280},
	Rest:       {"rest", "skip this quiet move and all later ones", PerMove, -350, 100},
	Prune:      {"prune", "skip this move", PerCandidate, -150, 280},
	PruneNoisy: {"noisy", "skip this capture or promotion", PerCandidate, -150, 280},
}

// String returns the decision's name in parameters and reports.
func (d Decision) String() string { return decisions[d%Decisions].name }

// Action completes the words "whether to".
func (d Decision) Action() string { return decisions[d%Decisions].action }

// LastStage returns the last stage that is known when the decision is made.
func (d Decision) LastStage() Stage { return decisions[d%Decisions].lastStage }
