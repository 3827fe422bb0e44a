package pruning

// Kind says what samples, and the model that is fitted to them, are for.
type Kind string

// The kinds, as files name them.
const (
	// LearnedKind makes every Decision, for the preset Learned.
	LearnedKind Kind = "learned"
	// PaperKind has the features of Yamamoto, Taura and Chikayama, for the preset Paper.
	PaperKind Kind = "paper"
	// OrderingKind ranks quiet moves; see package ordering.
	OrderingKind Kind = "order"
	// ExternalKind and ExternalOrderingKind come from the samples that another engine
	// printed. No player runs such a model: it is for export.
	ExternalKind         Kind = "external"
	ExternalOrderingKind Kind = "external-order"
	// ExternalListKind is another engine's too, and also decides on the rest of a node's moves.
	// KitKind adds whether to generate them.
	ExternalListKind Kind = "external-list"
	KitKind          Kind = "kit"
)

// The options of an engine that has the kit: the path of its model, the files for its samples,
// and how many nodes it audits, and which.
const (
	KitModelOption           = "SenteiModel"
	KitOrderingSamplesOption = "SenteiOrderingSamples"
	KitPruningSamplesOption  = "SenteiPruningSamples"
	KitAuditOption           = "SenteiAudit"
	KitSeedOption            = "SenteiSeed"
	// NoKitModel is the value of KitModelOption that switches the model off.
	NoKitModel = "none"
)

// Orders reports whether a model of the kind ranks moves, in place of pruning them.
func (k Kind) Orders() bool { return k == OrderingKind || k == ExternalOrderingKind }

// External reports whether the kind is another engine's.
func (k Kind) External() bool {
	return k == ExternalKind || k == ExternalOrderingKind || k == ExternalListKind || k == KitKind
}

// Decisions lists the decisions that a model of the kind has weights for, or nil if the kind is
// unknown. An ordering keeps its weights under Prune.
func (k Kind) Decisions() (list []Decision) {
	switch {
	case k == KitKind:
		return []Decision{Generate, Rest, Prune}
	case k == ExternalListKind:
		return []Decision{Rest, Prune}
	case k == PaperKind || k.Orders() || k.External():
		return []Decision{Prune}
	}
	for d := Decision(0); k == LearnedKind && d < Decisions; d++ {
		list = append(list, d)
	}
	return list
}

// Preset returns the preset that plays with a model of the kind, unless another is named.
func (k Kind) Preset() string {
	switch {
	case k.Orders():
		return Hand
	case k == PaperKind:
		return Paper
	}
	return Learned
}

// Serves reports whether a preset can play with the model. One that prunes by rules
// takes an ordering, or the ordering within a learned model.
func (m *Model) Serves(preset string) bool {
	p, known := presets[preset]
	return m.Kind == p.kind || known && p.kind == "" && (m.Kind == OrderingKind || m.Ordering != nil)
}
