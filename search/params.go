package search

import (
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/pruning"
)

// params holds the switches and numbers that all presets share. Those of
// forward pruning are in package policy.
type params struct {
	Aspiration       bool `param:"aspiration on" doc:"search the root in a window around the last score"`
	AspirationDepth  int  `param:"aspiration.depth 4 2:12 1" doc:"its first depth"`
	AspirationWindow int  `param:"aspiration.window 20 4:300 5" doc:"half the first window"`
	AspirationGrowth int  `param:"aspiration.growth 60 25:300 15" doc:"percentage by which it widens after a failure"`

	PVS          bool `param:"pvs on" doc:"principal-variation search: test later moves with a null window"`
	MateDistance bool `param:"mate_distance on" doc:"cut lines that cannot beat a mate already found"`
	MateProbe    bool `param:"mate_probe on" doc:"ask the game for a mate in one before searching"`
	Superiority  bool `param:"superiority on" doc:"score a repeated board with a better hand as won"`
	SkipInferior bool `param:"skip_inferior on" doc:"try pointless promotion choices only at the root and to escape mate"`

	Table         bool `param:"table on" doc:"use the transposition table"`
	TableDeeper   bool `param:"table.deeper on" doc:"accept scores from deeper searches than needed"`
	TableEstimate bool `param:"table.estimate on" doc:"let a stored score refine the static evaluation"`
	TableAge      int  `param:"table.age 4 0:16 1" doc:"plies of depth that an entry's claim to its slot loses with each search"`
	TableKeep     int  `param:"table.keep 4 1:16 1" doc:"plies by which an entry must be deeper to outlast a new bound"`

	OrderExchange     bool `param:"order.exchange on" doc:"try captures that lose material after the quiet moves"`
	OrderKillers      bool `param:"order.killers on" doc:"try quiet moves first that cut off at the same ply"`
	OrderHistory      bool `param:"order.history on" doc:"order moves by their past cut-offs"`
	OrderContinuation bool `param:"order.continuation on" doc:"and by their past cut-offs after the last two moves"`
	BonusScale        int  `param:"order.bonus 300 20:1000 40" doc:"history gained or lost per ply of depth"`
	BonusLimit        int  `param:"order.bonus_limit 2400 200:8000 250" doc:"the most gained or lost at once"`
	VictimWeight      int  `param:"order.victim 16 1:64 3" doc:"weight of a capture's gain in its rank"`
	PastWeight        int  `param:"order.past 32 0:256 8" doc:"weight of its history, in 64ths"`
	AttackerWeight    int  `param:"order.attacker 16 0:256 8" doc:"weight against the capturing piece's value, in 64ths"`

	Deepening      bool `param:"deepening on" doc:"internal iterative deepening: find a first move by a shallower search"`
	DeepeningDepth int  `param:"deepening.depth 6 3:16 1" doc:"its least depth"`
	DeepeningLess  int  `param:"deepening.reduction 4 1:8 1" doc:"how much shallower it searches"`

	Unhinted      bool `param:"unhinted on" doc:"search a ply less where a cut-off is expected and there is no table move"`
	UnhintedDepth int  `param:"unhinted.depth 4 2:12 1" doc:"its least depth"`

	Extension      bool `param:"extension on" doc:"check extension: search a ply more after a check that loses no material"`
	ExtensionReach int  `param:"extension.reach 200 50:400 25" doc:"the ply from which it stops, as a percentage of the iteration's depth"`

	Singular       bool `param:"singular on" doc:"singular extension: search the table's move deeper if no other comes near it"`
	SingularDepth  int  `param:"singular.depth 6 3:16 1" doc:"its least depth"`
	SingularMargin int  `param:"singular.margin 20 2:200 6" doc:"how near, in tenths per ply of depth"`
	SingularDouble int  `param:"singular.double 30 0:1000 12" doc:"how much further off the others must be for a second ply"`

	Null       bool `param:"null on" doc:"null move: cut off if passing still beats beta"`
	NullDepth  int  `param:"null.depth 2 1:8 1" doc:"its least depth"`
	NullBase   int  `param:"null.base 350 100:700 35" doc:"its reduction, in hundredths of a ply"`
	NullSlope  int  `param:"null.slope 30 0:80 5" doc:"further reduction per ply of depth, in hundredths"`
	NullMargin int  `param:"null.margin 200 40:1500 35" doc:"lead over beta that earns another ply of reduction"`
	NullExtra  int  `param:"null.extra 3 0:8 1" doc:"the most plies that a lead earns"`

	Reduction        bool `param:"reduction on" doc:"late-move reductions"`
	ReductionDepth   int  `param:"reduction.depth 2 2:8 1" doc:"their least depth"`
	ReductionBase    int  `param:"reduction.base 80 -100:300 15" doc:"reduction of any late quiet move, in hundredths of a ply"`
	ReductionScale   int  `param:"reduction.scale 43 10:120 5" doc:"further reduction per ln depth times ln index"`
	ReductionNoisy   int  `param:"reduction.noisy 120 0:400 20" doc:"less for a capture or promotion"`
	ReductionPV      int  `param:"reduction.pv 100 0:300 20" doc:"less at a principal-variation node"`
	ReductionCheck   int  `param:"reduction.check 100 0:300 20" doc:"less for a check"`
	ReductionKiller  int  `param:"reduction.killer 70 0:300 20" doc:"less for a killer"`
	ReductionCut     int  `param:"reduction.cut 100 0:300 20" doc:"more where a cut-off is expected"`
	ReductionFalling int  `param:"reduction.falling 50 0:300 20" doc:"more when the evaluation is not improving"`
	ReductionHistory int  `param:"reduction.history 100 0:400 15" doc:"less per 8192 of history"`

	Quiescence      bool `param:"quiescence on" doc:"search captures and promotions beyond the horizon"`
	QuiescenceLoss  bool `param:"quiescence.exchange on" doc:"skip those that lose material"`
	QuiescenceDelta bool `param:"quiescence.delta on" doc:"skip those that cannot reach alpha"`
	DeltaMargin     int  `param:"quiescence.delta.margin 150 0:800 25" doc:"what such a move may gain beyond material"`
	Recaptures      bool `param:"quiescence.recaptures on" doc:"deep in quiescence search, try recaptures only"`
	RecapturePlies  int  `param:"quiescence.recaptures.after 5 1:32 1" doc:"the plies after which that holds"`
	Evasions        bool `param:"quiescence.evasions on" doc:"skip quiet evasions once a move escapes mate"`

	TimeMoves     int `param:"time.moves 24 8:80 3" doc:"moves that the remaining time is spread over"`
	TimeIncrement int `param:"time.increment 75 0:100 8" doc:"percentage of the increment that a move is given"`
	TimeSoft      int `param:"time.soft 55 20:150 8" doc:"percentage of a move's time after which no iteration starts"`
	TimeHard      int `param:"time.hard 350 100:800 40" doc:"percentage of a move's time at which the search is cut off"`
	TimeDoubt     int `param:"time.doubt 200 0:400 25" doc:"percentage added to the soft limit, times the share of nodes spent on other moves than the best"`
	TimeFall      int `param:"time.fall 100 0:400 20" doc:"percentage added to it for a score that has fallen by a pawn"`
	TimeMost      int `param:"time.most 75 20:90 6" doc:"the greatest percentage of the remaining time that a move may take"`
}

// Parameter is a row of the parameter table.
type Parameter struct {
	// Name is lower case, with dots. A parameter depends on each switch whose
	// name is a prefix of its own, and shift.X on learned.X.
	Name string
	// Doc says what it does, in a phrase that may lean on the row before it.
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
	pruner, table, err := pruning.NewPolicy(game, preset, nil, param.Bind(new(params)))
	if err != nil {
		return nil, err
	}
	return describe(table, preset, pruner), nil
}

// Exact returns the parameters that switch off everything inexact. With them and
// the preset none, a search to a fixed depth returns the score of plain minimax.
func Exact() map[string]int {
	return map[string]int{
		"mate_probe": 0, "superiority": 0, "skip_inferior": 0, "table.deeper": 0, "table.estimate": 0,
		"unhinted": 0, "extension": 0, "singular": 0, "null": 0, "reduction": 0, "quiescence": 0,
	}
}

func describe(table param.Table, preset string, pruner *pruning.Policy) []Parameter {
	idle := map[string]bool{
		pruning.Learned: preset != pruning.Learned,
		"shift":         preset != pruning.Learned,
		pruning.Paper:   preset != pruning.Paper,
		"prune":         preset == pruning.Paper || !pruner.SkipsMoves(),
	}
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
			if decision, learned := strings.CutPrefix(entry.Name, pruning.Learned+"."); learned {
				idle["shift."+decision] = idle[entry.Name]
			}
		}
	}
	return rows
}
