package sentei

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/agreement"
	"github.com/sentei/sentei/internal/panel"
	"github.com/sentei/sentei/internal/policy"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay"
)

// Calibration says how a run set its model's thresholds.
type Calibration struct {
	// Positions is the number on which thresholds were compared.
	Positions int `json:"positions"`
	// Changes lists, in words, the changes to the game's thresholds that chose
	// better moves. It is empty if none did.
	Changes []string `json:"changes"`
}

type thresholds = [pruning.Decisions]pruning.Threshold

// All candidates pay for the same features, so equal nodes are about equal time for
// them, and keep the model the same on every machine.
const (
	candidateNodes = 3000
	referenceNodes = 7 * candidateNodes
	// Single decisions matter less than all together, so they need more positions.
	singlePositions = 3000
)

// adjustment moves the thresholds of some decisions, in hundredths of a logit.
type adjustment struct {
	decisions   []pruning.Decision
	base, slope int
}

func (a adjustment) apply(t thresholds) thresholds {
	for _, d := range a.decisions {
		t[d].Base, t[d].Slope = t[d].Base+a.base, t[d].Slope+a.slope
	}
	return t
}

func (a adjustment) String() string {
	whose, part, by := "every", "base", a.base
	if len(a.decisions) == 1 {
		whose = a.decisions[0].String()
	}
	if a.slope != 0 {
		part, by = "slope", a.slope
	}
	return fmt.Sprintf("%s %s %+d", whose, part, by)
}

// adjustments lists the rounds of a calibration. Each keeps at most one of its own.
func adjustments(all []pruning.Decision, positions int) [][]adjustment {
	rounds := [][]adjustment{
		{{all, -300, 0}, {all, -130, 0}, {all, 130, 0}, {all, 300, 0}},
		{{all, 0, -120}, {all, 0, 120}},
	}
	for i := range all {
		if positions >= singlePositions {
			rounds = append(rounds, []adjustment{{all[i : i+1], -130, 0}, {all[i : i+1], 130, 0}})
		}
	}
	return rounds
}

// calibrate looks for thresholds under which the model loses less score against a
// deeper search. The game's own were tuned on far more, so they yield only to a gain
// that lies outside its 95% interval.
func (r *run) calibrate(ctx context.Context, model *pruning.Model, count int) (best thresholds, _ *Calibration, err error) {
	reference, err := r.member(r.player(pruning.Hand), nil, referenceNodes)
	if err != nil {
		return best, nil, err
	}
	cache, err := agreement.OpenCache(r.game, r.path(referenceDir), agreement.Header(r.game, reference, "self-play"))
	if err != nil {
		return best, nil, err
	}
	defer func() { err = errors.Join(err, cache.Close()) }()
	positions, err := bench.Positions(ctx, r.game, bench.PositionOptions{Count: count, Seed: r.Seed})
	if err != nil {
		return best, nil, err
	}

	best, calibration := model.Thresholds, &Calibration{Positions: count, Changes: []string{}}
	rounds := adjustments(policy.DecisionsInUse(r.game), count)
	for i, round := range rounds {
		stage := func(name string) func(done, total int) {
			return r.progress(fmt.Sprintf("calibrating %d of %d: %s", i+1, len(rounds), name), "positions", nil)
		}
		winner, err := r.bestOf(ctx, comparison{cache, reference, positions, stage}, model, best, round)
		if err != nil {
			return best, nil, err
		}
		if winner != nil {
			best, calibration.Changes = winner.apply(best), append(calibration.Changes, winner.String())
		}
	}
	return best, calibration, nil
}

// comparison is what the candidates of a round are measured by.
type comparison struct {
	cache     *agreement.Cache
	reference panel.Member
	positions []games.Record
	stage     func(name string) func(done, total int)
}

// bestOf returns the adjustment that gains most, or nil if none surely gains.
func (r *run) bestOf(ctx context.Context, c comparison, model *pruning.Model, start thresholds, round []adjustment) (winner *adjustment, err error) {
	var tried []adjustment
	var candidates []panel.Member
	for _, a := range append([]adjustment{{}}, round...) {
		candidate := *model
		if candidate.Thresholds = a.apply(start); policy.CheckThresholds(model.Preset, &candidate.Thresholds) != nil {
			continue
		}
		member, err := r.member(r.player(pruning.Learned), &candidate, candidateNodes)
		if err != nil {
			return nil, err
		}
		tried, candidates = append(tried, a), append(candidates, member)
	}
	options := agreement.Options{Jobs: cmp.Or(r.Jobs, runtime.GOMAXPROCS(0)), Stage: c.stage}
	result, err := agreement.Run(ctx, c.cache, c.reference, candidates, c.positions, options)
	if err != nil {
		return nil, err
	}
	least := 0.0
	for i, p := range result.Players {
		if p.LossDiff+p.LossDiff95 < 0 && p.LossDiff < least {
			winner, least = &tried[i], p.LossDiff
		}
	}
	return winner, nil
}

func (r *run) member(player selfplay.PlayerSpec, model *pruning.Model, nodes uint64) (panel.Member, error) {
	options, err := player.SearchOptions()
	options.Model, options.HashMB = model, 1
	return panel.Member{
		Name: player.Name, Limits: search.Limits{Nodes: nodes},
		Open: func(context.Context) (search.Player, error) { return search.New(r.game, options) },
	}, err
}
