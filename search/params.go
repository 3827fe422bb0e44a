package search

import (
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/pruning"
)

// params holds the switches and numbers that all presets share. Those of
// forward pruning are in package pruning.
type params struct {
	Aspiration       bool `param:"aspiration on" doc:"aspiration windows: search the root around the last score"`
	AspirationDepth  int  `param:"aspiration.depth 4 2:12 1" doc:"least depth for an aspiration window"`
	AspirationWindow int  `param:"aspiration.window 20 4:300 5" doc:"half the width of the first aspiration window"`
	AspirationGrowth int  `param:"aspiration.growth 60 25:300 15" doc:"% by which a failed aspiration window grows"`

	PVS          bool `param:"pvs on" doc:"principal-variation search (PVS): test later moves with a null window"`
	MateDistance bool `param:"mate_distance on" doc:"mate-distance pruning: cut lines that cannot beat a known mate"`
	MateProbe    bool `param:"mate_probe on" doc:"ask the game for a mate in one before searching"`
	Superiority  bool `param:"superiority on" doc:"score a repeated board with a better hand as won"`
	SkipInferior bool `param:"skip_inferior on" doc:"try pointless promotions only at the root or to escape mate"`

	Table         bool `param:"table on" doc:"use the transposition table (TT)"`
	TableDeeper   bool `param:"table.deeper on" doc:"accept TT scores from deeper searches than needed"`
	TableEstimate bool `param:"table.estimate on" doc:"let a TT score refine the static evaluation"`
	TableAge      int  `param:"table.age 4 0:16 1" doc:"plies that a TT entry's claim to its slot loses each search"`
	TableKeep     int  `param:"table.keep 4 1:16 1" doc:"plies of lead that keep a TT entry against a new bound"`

	OrderSEE          bool `param:"order.exchange on" doc:"try captures that lose by SEE after the quiet moves"`
	OrderKillers      bool `param:"order.killers on" doc:"killer moves: first try quiet moves that cut off at this ply"`
	OrderHistory      bool `param:"order.history on" doc:"history heuristic: order moves by their past cut-offs"`
	OrderContinuation bool `param:"order.continuation on" doc:"continuation history: cut-offs after the last two moves"`

	BonusScale     int `param:"order.bonus 300 20:1000 40" doc:"history that a move gains or loses per ply of depth"`
	BonusLimit     int `param:"order.bonus_limit 2400 200:8000 250" doc:"the most history gained or lost at once"`
	VictimWeight   int `param:"order.victim 16 1:64 3" doc:"weight of the material won in ordering captures (MVV)"`
	CaptureHistory int `param:"order.past 32 0:256 8" doc:"weight of capture history in ordering captures, in 64ths"`
	AttackerWeight int `param:"order.attacker 16 0:256 8" doc:"weight against a dear capturing piece (LVA), in 64ths"`

	Threats        bool `param:"order.threats off" doc:"history by a quiet move's safety, check and threat"`
	Tactics        bool `param:"order.tactics off" doc:"add these terms to a quiet move's history"`
	TacticsCheck   int  `param:"order.tactics.check 7000 0:30000 2500" doc:"for a safe check"`
	TacticsThreat  int  `param:"order.tactics.threat 4000 0:15000 1200" doc:"for a safe threat"`
	TacticsEscape  int  `param:"order.tactics.escape 5000 0:30000 2500" doc:"for leaving danger"`
	TacticsHanging int  `param:"order.tactics.hanging 7000 0:40000 3000" doc:"against an undefended landing"`
	TacticsLesser  int  `param:"order.tactics.lesser 10000 0:40000 3000" doc:"against a cheaper piece's attack"`

	Correction      bool `param:"correction off" doc:"correction history: learn the evaluation's errors in play"`
	CorrectionReach int  `param:"correction.reach 50 5:500 15" doc:"the most that one table corrects"`
	CorrectionRate  int  `param:"correction.rate 25 1:100 5" doc:"thousandths of an error learned per ply"`

	Ordering       bool `param:"ordering off" doc:"order quiet moves by a learned model in place of history"`
	OrderingRelief int  `param:"ordering.relief 0 0:200 8" doc:"hundredths of a ply less LMR per logit of the ordering"`
	OrderingPar    int  `param:"ordering.par -300 -1000:300 60" doc:"ordering logit, times 100, that leaves LMR alone"`

	IID          bool `param:"deepening on" doc:"internal iterative deepening (IID): search for a first move"`
	IIDDepth     int  `param:"deepening.depth 6 3:16 1" doc:"least depth for internal iterative deepening"`
	IIDReduction int  `param:"deepening.reduction 4 1:8 1" doc:"plies by which the search of IID is shallower"`

	IIR      bool `param:"unhinted on" doc:"internal iterative reduction (IIR) at cut nodes without a TT move"`
	IIRDepth int  `param:"unhinted.depth 4 2:12 1" doc:"least depth for internal iterative reduction"`

	Extension      bool `param:"extension on" doc:"check extension: a ply more after a check that loses no material"`
	ExtensionReach int  `param:"extension.reach 200 50:400 25" doc:"ply where check extensions end, in % of root depth"`

	Singular       bool `param:"singular on" doc:"singular extension: search the TT move deeper if no other comes near"`
	SingularDepth  int  `param:"singular.depth 6 3:16 1" doc:"least depth for a singular extension"`
	SingularMargin int  `param:"singular.margin 20 2:200 6" doc:"lead that makes a move singular, in tenths per ply"`
	SingularDouble int  `param:"singular.double 30 0:1000 12" doc:"further lead that earns a double singular extension"`

	Null       bool `param:"null on" doc:"null-move pruning (NMP): cut off if passing still beats beta"`
	NullDepth  int  `param:"null.depth 2 1:8 1" doc:"least depth for a null move"`
	NullBase   int  `param:"null.base 350 100:700 35" doc:"null-move reduction, in hundredths of a ply"`
	NullSlope  int  `param:"null.slope 30 0:80 5" doc:"further null-move reduction per ply of depth, in hundredths"`
	NullMargin int  `param:"null.margin 200 40:1500 35" doc:"lead over beta that reduces a null move by another ply"`
	NullExtra  int  `param:"null.extra 3 0:8 1" doc:"the most plies of null-move reduction that a lead over beta earns"`

	LMR        bool `param:"reduction on" doc:"late-move reductions (LMR), whose amounts are in hundredths of a ply"`
	LMRDepth   int  `param:"reduction.depth 2 2:8 1" doc:"least depth for late-move reductions"`
	LMRBase    int  `param:"reduction.base 80 -100:300 15" doc:"LMR of any late quiet move, in hundredths of a ply"`
	LMRScale   int  `param:"reduction.scale 43 10:120 5" doc:"more LMR per ln depth times ln move number"`
	LMRNoisy   int  `param:"reduction.noisy 120 0:400 20" doc:"less LMR for a capture or promotion"`
	LMRPV      int  `param:"reduction.pv 100 0:300 20" doc:"less LMR at a principal-variation node"`
	LMRCheck   int  `param:"reduction.check 100 0:300 20" doc:"less LMR for a check"`
	LMRKiller  int  `param:"reduction.killer 70 0:300 20" doc:"less LMR for a killer move"`
	LMRCut     int  `param:"reduction.cut 100 0:300 20" doc:"more LMR at a node where a cut-off is expected"`
	LMRFalling int  `param:"reduction.falling 50 0:300 20" doc:"more LMR when the evaluation is not improving"`
	LMROutdone int  `param:"reduction.outdone 0 0:300 20" doc:"more LMR for quiet moves if the TT move is a capture"`
	LMRHistory int  `param:"reduction.history 100 0:400 15" doc:"less LMR per 8192 of a move's history"`

	Quiescence    bool `param:"quiescence on" doc:"quiescence search: try captures and promotions beyond the horizon"`
	QuiescenceSEE bool `param:"quiescence.exchange on" doc:"in quiescence search, skip moves that lose material by SEE"`
	Delta         bool `param:"quiescence.delta on" doc:"delta pruning: skip captures that cannot reach alpha"`
	DeltaMargin   int  `param:"quiescence.delta.margin 150 0:800 25" doc:"margin of delta pruning"`

	Recaptures     bool `param:"quiescence.recaptures on" doc:"deep in quiescence search, try recaptures only"`
	RecapturePlies int  `param:"quiescence.recaptures.after 5 1:32 1" doc:"quiescence plies before recaptures only"`
	Evasions       bool `param:"quiescence.evasions on" doc:"in quiescence, skip quiet evasions once one escapes mate"`

	TimeMoves     int `param:"time.moves 26 8:80 3" doc:"moves that the remaining time is spread over"`
	TimeIncrement int `param:"time.increment 85 0:100 8" doc:"percentage of the increment that a move is given"`
	TimeSoft      int `param:"time.soft 38 20:150 8" doc:"soft limit: % of a move's time to start iterations in"`
	TimeHard      int `param:"time.hard 450 100:800 40" doc:"hard limit: % of a move's time at which the search ends"`
	TimeDoubt     int `param:"time.doubt 250 0:400 25" doc:"% more soft limit, by the nodes spent on other moves"`
	TimeFall      int `param:"time.fall 120 0:400 20" doc:"% more soft limit for a score a pawn below the last move's"`
	TimeChange    int `param:"time.change 60 0:200 15" doc:"% more soft limit for a change of the best move"`
	TimeMost      int `param:"time.most 75 20:90 6" doc:"the most of the remaining time that a move takes, in %"`
}

// Parameter is a row of the parameter table.
type Parameter struct {
	// Name is lower case, with dots. A parameter depends on each switch whose
	// name is a prefix of its own, and shift.X on learned.X.
	Name string
	// Doc says what it does, in a phrase.
	Doc string
	// Value lies from Min to Max. Step is a change worth a tuner's while.
	Value, Min, Max, Step int
	// Switch marks a parameter that is 0 for off or 1 for on.
	Switch bool
	// Active is false where the preset, or a switch that is off, leaves the
	// parameter without effect.
	Active bool
}

// Presets lists the names of the pruning presets.
func Presets() []string { return pruning.Presets() }

// Parameters returns the parameter table with the defaults of a game and preset.
func Parameters(game *games.Game, preset string) ([]Parameter, error) {
	pruner, table, err := pruning.NewPolicy(game, preset, nil, nil, param.Bind(new(params)))
	if err != nil {
		return nil, err
	}
	return describe(table, pruner), nil
}

// Exact returns the parameters that switch off everything inexact. With them and
// the preset none, a search to a fixed depth returns the score of plain minimax.
func Exact() map[string]int {
	return map[string]int{
		"mate_probe": 0, "superiority": 0, "skip_inferior": 0, "table.deeper": 0, "table.estimate": 0,
		"unhinted": 0, "extension": 0, "singular": 0, "null": 0, "reduction": 0, "quiescence": 0, "correction": 0,
	}
}

func describe(table param.Table, pruner *pruning.Policy) []Parameter {
	idle := pruner.IdleGroups()
	rows := make([]Parameter, len(table))
	for i, entry := range table {
		rows[i] = Parameter{entry.Name, entry.Doc, entry.Value(), entry.Min, entry.Max, entry.Step, entry.Switch, true}
		for group, off := range idle {
			if off && strings.HasPrefix(entry.Name, group+".") {
				rows[i].Active = false
			}
		}
		// A switch is declared before the parameters that depend on it.
		if entry.Switch {
			idle[entry.Name] = entry.Value() == 0
			if decision, learned := strings.CutPrefix(entry.Name, "learned."); learned {
				idle["shift."+decision] = idle[entry.Name]
			}
		}
	}
	return rows
}
