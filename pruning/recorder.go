package pruning

// Recorder gathers samples while a search runs. It audits a share of the nodes, by
// searching even the moves that would have been skipped.
type Recorder interface {
	// Begin numbers the game of the searches that follow, and seeds their audits.
	Begin(game uint32, seed uint64)
	// Take returns the samples gathered since the last call.
	Take() *Samples
}

// RecorderOptions says what a recorder samples. The zero value works.
type RecorderOptions struct {
	// Preset is the preset whose model the samples are for: Learned, the
	// default, Paper or Order. The search that is recorded may use any preset.
	Preset string
	// Audit is the share of nodes audited at depth 1, by default 0.023, or for
	// Order 0.08 of those that generate quiet moves. It
	// grows in proportion to the depth, up to six times.
	Audit float64
	// KeepOneIn thins out the moves that could be skipped, by default to one in
	// 8, and further late in a long move list. Weights make up for it.
	KeepOneIn int
}
