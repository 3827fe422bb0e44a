// Package search is an alpha-beta search for any game of package games.
//
// The tree is walked in alphabeta.go and quiescence.go, and what may be skipped
// is left to the preset's policy. With one thread and a node or depth limit, a
// search is deterministic on every processor.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/param"
	"github.com/sentei/sentei/internal/sys/hugepage"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// Options configures a [Searcher]. The zero value works.
type Options struct {
	// Name is the player's name, by default the preset's.
	Name string
	// Preset is one of Presets. The default is the model's, or else learned;
	// with an Extension that is a whole policy, it is none.
	Preset string
	// Model replaces the game's shipped model for the presets learned and paper.
	// The other presets can take a move ordering from it.
	Model *pruning.Model
	// Extension, unless nil, adds inputs, rules or a whole policy to the preset.
	Extension *pruning.Extension
	// Evaluator names one of the game's evaluators, by default the first.
	Evaluator string
	// EvaluatorData, unless nil, is the content of a trained evaluation's file, and takes
	// the place of Evaluator, which then only names it in errors.
	EvaluatorData []byte
	// Threads is the number of searching threads, by default 1.
	Threads int
	// HashMB is the size of the transposition table, by default 16.
	HashMB int
	// MultiPV is the number of best lines to find, by default 1.
	MultiPV int
	// MoveOverhead is kept in hand on every move under a clock, for the time
	// that passes outside the search.
	MoveOverhead time.Duration
	// Params overrides parameters by name.
	Params map[string]int
	// OnInfo, unless nil, is called with each line of each completed iteration,
	// on the goroutine that called Search.
	OnInfo func(Info)
}

// Bounds on the options.
const (
	maxThreads = 1024
	maxHashMB  = 1 << 16
)

// Searcher is a built-in player. It runs one search at a time.
type Searcher struct {
	game       *games.Game
	options    Options
	evaluation games.Evaluation
	warnings   []string

	params     params
	parameters param.Table
	policy     *pruning.Policy
	// ordering is nil if the model brings none.
	ordering   *ordering.Model
	reductions reductions
	tactics    tactics
	// stale is set when parameters have changed since the last search.
	stale bool

	table   *table
	threads []*thread
	stop    atomic.Bool
}

// New returns a searcher for a game.
func New(game *games.Game, options Options) (*Searcher, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	s := &Searcher{game: game, options: options, stale: true}
	var err error
	if s.evaluation, err = options.evaluation(game); err != nil {
		return nil, err
	}
	model, err := options.model(game)
	if err != nil {
		return nil, err
	}
	s.policy, s.parameters, err = pruning.NewPolicy(
		game, options.Preset, model, options.Extension, param.Bind(&s.params))
	if err != nil {
		return nil, err
	}
	if err := s.loadOrdering(model); err != nil {
		return nil, err
	}
	if err := s.parameters.SetAll(options.Params); err != nil {
		return nil, err
	}
	if model != nil && model.Fingerprint != pruning.Fingerprint(s.evaluation) {
		s.warnings = append(s.warnings, fmt.Sprintf(
			"the model of %s was trained under another evaluation than the %q in use, "+
				"so it may prune badly; train it again",
			options.Name, s.evaluation.Name))
	}
	err = hugepage.Allot(options.HashMB+options.Threads*threadMB(game), func() {
		s.table = newTable(options.HashMB)
		for range options.Threads {
			s.threads = append(s.threads, newThread(s))
		}
	})
	if err != nil {
		return nil, fmt.Errorf("hash %d with threads %d: %w", options.HashMB, options.Threads, err)
	}
	return s, nil
}

func (o *Options) complete() error {
	if o.Extension != nil && o.Extension.Decider != nil {
		o.Preset = cmp.Or(o.Preset, pruning.None)
	} else if o.Model != nil {
		o.Preset = cmp.Or(o.Preset, o.Model.Kind.Preset())
	}
	o.Preset = cmp.Or(o.Preset, pruning.Learned)
	o.Name = cmp.Or(o.Name, o.Preset)
	o.Threads, o.HashMB, o.MultiPV = cmp.Or(o.Threads, 1), cmp.Or(o.HashMB, 16), cmp.Or(o.MultiPV, 1)
	switch {
	case o.Threads < 1 || o.Threads > maxThreads:
		return fmt.Errorf("%d threads is outside the range of 1 to %d", o.Threads, maxThreads)
	case o.HashMB < 1 || o.HashMB > maxHashMB:
		return fmt.Errorf("a hash of %d MB is outside the range of 1 to %d", o.HashMB, maxHashMB)
	case o.MultiPV < 1 || o.MoveOverhead < 0:
		return errors.New("the number of lines and the move overhead cannot be negative")
	}
	return nil
}

func (o *Options) evaluation(game *games.Game) (games.Evaluation, error) {
	if o.EvaluatorData == nil {
		return game.Evaluation(o.Evaluator)
	}
	evaluation, err := evalnet.Load(game, o.EvaluatorData)
	if err != nil {
		err = fmt.Errorf("the evaluation %s: %w", o.Evaluator, err)
	}
	return evaluation, err
}

// model returns the model that the preset plays with, or nil if it has none.
func (o *Options) model(game *games.Game) (*pruning.Model, error) {
	preset := o.Preset
	if pruning.KindOf(preset) == "" && o.Params["ordering"] == 1 {
		preset = pruning.Learned // Its model holds the ordering.
	}
	if o.Model != nil || pruning.KindOf(preset) == "" {
		return o.Model, nil
	}
	shipped, ok := game.Models[preset]
	if !ok {
		return nil, fmt.Errorf("%s comes with no model for the preset %s: train one, and name it with model=",
			game.Name, preset)
	}
	model, err := pruning.ReadModel(shipped)
	if err != nil {
		return nil, fmt.Errorf("the %s model of %s: %w", preset, game.Name, err)
	}
	return model, nil
}

// loadOrdering takes the ordering of a model, which may be nil. One that is nothing else switches it on.
func (s *Searcher) loadOrdering(model *pruning.Model) error {
	tables, err := ordering.TablesOf(model)
	if tables != nil {
		s.params.Ordering = s.params.Ordering || tables == model
		s.ordering, err = ordering.New(s.game, tables)
	}
	return err
}

func (s *Searcher) orderingInUse() *ordering.Model {
	if !s.params.Ordering {
		return nil
	}
	return s.ordering
}

// Name returns the player's name.
func (s *Searcher) Name() string { return s.options.Name }

// Pawn returns that of the searcher's games.Evaluation.
func (s *Searcher) Pawn() games.Score { return s.evaluation.Pawn }

// Warnings lists what is doubtful about the options, but does not stop a search.
func (s *Searcher) Warnings() []string { return s.warnings }

// Parameters returns the parameter table with its current values.
func (s *Searcher) Parameters() []Parameter {
	return describe(s.parameters, s.policy)
}

// Set changes a parameter between searches.
func (s *Searcher) Set(name string, value int) error {
	s.stale = true
	return s.parameters.Set(name, value)
}

// NewGame clears the transposition table and the move-ordering statistics.
func (s *Searcher) NewGame(context.Context) error {
	s.table.clear()
	for _, t := range s.threads {
		t.history.clear()
		clear(t.evals[:])
		t.expected = noExpectation
	}
	return nil
}

// Play searches the turn's position.
func (s *Searcher) Play(ctx context.Context, turn Turn) (Result, error) {
	result := s.Search(ctx, turn.Position, turn.Limits)
	return result, ctx.Err()
}

// Close does nothing: a searcher holds only memory.
func (s *Searcher) Close() error { return nil }

// Search looks for the best move in p, which it leaves alone. When ctx ends it
// returns the best move so far.
func (s *Searcher) Search(ctx context.Context, p games.Position, limits Limits) Result {
	timer := startTimer(limits, p.Side(), &s.params, s.options.MoveOverhead)
	defer timer.Release()
	if declarer, ok := p.(games.Declarer); ok && len(limits.Moves) == 0 && declarer.CanDeclare() {
		return Result{Declare: true, Scored: true, Score: games.RuleWin}
	}
	moves := rootMoves(p, limits.Moves)
	if len(moves) == 0 {
		return Result{Scored: true, Score: finalScore(p, 0)}
	}
	s.prepare()
	s.table.age()
	s.stop.Store(false)
	for _, t := range s.threads {
		t.begin(p, moves)
	}

	result := s.runThreads(&control{done: ctx.Done(), limits: limits, timer: timer})
	for _, t := range s.threads {
		result.Nodes += t.nodes
	}
	result.Elapsed = timer.Elapsed()
	if result.Score < 0 && len(limits.Moves) == 0 && games.Declared(p).Result == games.Draw {
		result.Move, result.PV, result.Score, result.Declare = games.NoMove, nil, 0, true
	}
	return result
}

// runThreads returns once every thread has stopped. Helpers search the same
// root, and contribute through the table alone.
func (s *Searcher) runThreads(c *control) Result {
	var helpers conc.WaitGroup
	defer helpers.Wait()
	defer s.stop.Store(true)
	for _, helper := range s.threads[1:] {
		helpers.Go(helper.assist)
	}
	return s.threads[0].lead(c)
}

func (s *Searcher) prepare() {
	if s.stale {
		s.policy.Prepare()
		s.reductions.fill(&s.params)
		s.tactics.fill(&s.params)
		for _, t := range s.threads {
			clear(t.evals[:]) // It may hold positions whose mates were not looked for.
		}
		s.stale = false
	}
}

// rootMoves returns the legal moves that are among wanted, or all if none is.
func rootMoves(p games.Position, wanted []games.Move) []games.Move {
	moves := slices.DeleteFunc(slices.Clone(wanted), func(m games.Move) bool { return !p.Legal(m) })
	if len(moves) == 0 {
		return p.Moves(games.All, make([]games.Move, 0, games.MaxMoves))
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}
