package gamestest

import (
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

// sound is a position of real chess.
type sound interface {
	games.Position
	games.NullMover
	games.Checker
	games.Exchanger
	games.Mailbox
	games.Notator
	games.Inspector
	games.Sketcher
	games.Outliner
	games.Forecaster
}

// flaw replaces methods of chess. Those left nil stay sound.
type flaw struct {
	moves     func(p sound, stages games.Stage, list []games.Move) []games.Move
	legal     func(p sound, m games.Move) bool
	status    func(p *mutant, status *games.Status)
	made      func(p *mutant, m games.Move)
	outcome   func(p sound) games.Outcome
	clone     func(p sound) games.Position
	text      func(p sound) string
	parseMove func(p sound, text string) (games.Move, error)
	notate    func(p sound, m games.Move) string
	makeNull  func(p sound) (games.Status, bool)
	checks    func(p sound, m games.Move) bool
	exchange  func(p sound, m games.Move, threshold games.Score) bool
	mate      func(p sound) games.Move
	declare   bool
	despair   bool
	board     func(p sound) []games.Piece
	survey    func(*games.Survey)
	traits    func(*games.Traits)
	sketch    games.Sketch
	// drift is added to the outline for each ply played.
	drift    uint64
	forecast uint64
	evaluate func(e *mutantEvaluator, p *mutant, score games.Score) games.Score
	gain     func(gain games.Score) games.Score
	game     func(*games.Game)
}

type mutant struct {
	sound
	flaw *flaw
	// plies counts the moves since parsing, and nulls the null moves among them.
	plies, nulls int
	// residue is for a flaw to keep state in.
	residue uint64
}

func (f flaw) build() *games.Game {
	game := chess.Game()
	start, parse, evaluation := game.Start, game.Parse, game.Evaluators[0]
	game.Start = func() games.Position { return &mutant{sound: start().(sound), flaw: &f} }
	game.Parse = func(text string) (games.Position, error) {
		p, err := parse(text)
		if err != nil {
			return nil, err
		}
		return &mutant{sound: p.(sound), flaw: &f}, nil
	}
	game.Evaluators = []games.Evaluation{{Name: "mutant", Fingerprint: "1", New: func() games.Evaluator {
		return &mutantEvaluator{sound: evaluation.New()}
	}}}
	useLineRecords(game)
	if f.game != nil {
		f.game(game)
	}
	return game
}

func (p *mutant) Moves(stages games.Stage, list []games.Move) []games.Move {
	if p.flaw.moves != nil {
		return p.flaw.moves(p.sound, stages, list)
	}
	return p.sound.Moves(stages, list)
}

func (p *mutant) Legal(m games.Move) bool {
	if p.flaw.legal != nil {
		return p.flaw.legal(p.sound, m)
	}
	return p.sound.Legal(m)
}

func (p *mutant) Status() games.Status {
	if p.flaw.status == nil {
		return p.sound.Status()
	}
	status := p.sound.Status()
	p.flaw.status(p, &status)
	return status
}

func (p *mutant) Make(m games.Move) games.Status {
	p.sound.Make(m)
	p.plies++
	if p.flaw.made != nil {
		p.flaw.made(p, m)
	}
	return p.Status()
}

func (p *mutant) KeyAfter(m games.Move) uint64 { return p.sound.KeyAfter(m) ^ p.flaw.forecast }

func (p *mutant) Outline() uint64 { return p.sound.Outline() + p.flaw.drift*uint64(p.plies) }

func (p *mutant) Sketch(moves []games.Move, sketches []games.Sketch) {
	p.sound.Sketch(moves, sketches)
	for i := range sketches {
		sketches[i] |= p.flaw.sketch
	}
}

func (p *mutant) Unmake() {
	p.sound.Unmake()
	p.plies--
}

func (p *mutant) MakeNull() (games.Status, bool) {
	if p.flaw.makeNull != nil {
		return p.flaw.makeNull(p.sound)
	}
	_, ok := p.sound.MakeNull()
	if ok {
		p.plies, p.nulls = p.plies+1, p.nulls+1
	}
	return p.Status(), ok
}

func (p *mutant) UnmakeNull() {
	p.sound.UnmakeNull()
	p.plies, p.nulls = p.plies-1, p.nulls-1
}

func (p *mutant) Outcome() games.Outcome {
	if p.flaw.outcome != nil {
		return p.flaw.outcome(p.sound)
	}
	return p.sound.Outcome()
}

func (p *mutant) Clone() games.Position {
	clone := *p
	if p.flaw.clone != nil && p.plies > 0 {
		clone.sound = p.flaw.clone(p.sound).(sound)
	} else {
		clone.sound = p.sound.Clone().(sound)
	}
	return &clone
}

func (p *mutant) String() string {
	if p.flaw.text != nil {
		return p.flaw.text(p.sound)
	}
	return p.sound.String()
}

func (p *mutant) ParseMove(text string) (games.Move, error) {
	if p.flaw.parseMove != nil {
		return p.flaw.parseMove(p.sound, text)
	}
	return p.sound.ParseMove(text)
}

func (p *mutant) GivesCheck(m games.Move) bool {
	if p.flaw.checks != nil {
		return p.flaw.checks(p.sound, m)
	}
	return p.sound.GivesCheck(m)
}

func (p *mutant) ExchangeAtLeast(m games.Move, threshold games.Score) bool {
	if p.flaw.exchange != nil {
		return p.flaw.exchange(p.sound, m, threshold)
	}
	return p.sound.ExchangeAtLeast(m, threshold)
}

func (p *mutant) MateInOne() games.Move {
	if p.flaw.mate != nil {
		return p.flaw.mate(p.sound)
	}
	return games.NoMove
}

func (p *mutant) CanDeclare() bool { return p.flaw.declare }

func (p *mutant) CanWin(side games.Side) bool { return !p.flaw.despair || side != p.Side() }

func (p *mutant) Board() []games.Piece {
	if p.flaw.board != nil {
		return p.flaw.board(p.sound)
	}
	return p.sound.Board()
}

func (p *mutant) Survey() games.Survey {
	if p.flaw.survey == nil {
		return p.sound.Survey()
	}
	survey := p.sound.Survey()
	p.flaw.survey(&survey)
	return survey
}

func (p *mutant) Inspect(m games.Move) games.Traits {
	if p.flaw.traits == nil {
		return p.sound.Inspect(m)
	}
	traits := p.sound.Inspect(m)
	p.flaw.traits(&traits)
	return traits
}

func (p *mutant) Notate(m games.Move) string {
	if p.flaw.notate != nil {
		return p.flaw.notate(p.sound, m)
	}
	return p.sound.Notate(m)
}

type mutantEvaluator struct {
	sound games.Evaluator
	// last is the position last evaluated, and plies its length at the time.
	last  *mutant
	plies int
}

func (e *mutantEvaluator) Evaluate(position games.Position) games.Score {
	p := position.(*mutant)
	score := e.sound.Evaluate(p.sound)
	if p.flaw.evaluate != nil {
		score = p.flaw.evaluate(e, p, score)
	}
	e.last, e.plies = p, p.plies
	return score
}

func (e *mutantEvaluator) Gain(position games.Position, m games.Move) games.Score {
	p := position.(*mutant)
	gain := e.sound.(games.Estimator).Gain(p.sound, m)
	if p.flaw.gain != nil {
		return p.flaw.gain(gain)
	}
	return gain
}
