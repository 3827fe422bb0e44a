package referee

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
)

// terms are those of a game.
type terms struct {
	Options
	Limits player.Limits
}

// puppet plays both sides from a script, and remembers the limits it was given.
type puppet struct {
	// script holds moves, "win" and "illegal". After its end the puppet resigns.
	script []string
	// report, unless nil, gives the rest of each ply's result.
	report func(ply int) search.Result
	limits []search.Limits
}

func (p *puppet) Name() string                  { return "puppet" }
func (p *puppet) NewGame(context.Context) error { return nil }
func (p *puppet) Close() error                  { return nil }

func (p *puppet) Play(_ context.Context, turn search.Turn) (result search.Result, err error) {
	ply := len(p.limits)
	p.limits = append(p.limits, turn.Limits)
	if p.report != nil {
		result = p.report(ply)
	}
	switch {
	case ply >= len(p.script):
	case p.script[ply] == "win":
		result.Declare = true
	case p.script[ply] == "illegal":
		result.Move = games.NewMove(0, 40, 1, 0, 0)
	default:
		result.Move, err = turn.Position.ParseMove(p.script[ply])
	}
	return result, err
}

func (p *puppet) perform(t *testing.T, game *games.Game, start string, o terms, outside bool) Game {
	t.Helper()
	opening, err := game.ParseLine(start)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(game, o.Options)
	if err != nil {
		t.Fatal(err)
	}
	s := &Contestant{Name: p.Name(), Limits: o.Limits, Player: p}
	s.outside = outside
	played, err := r.playGame(t.Context(), opening, [2]*Contestant{s, s})
	if err != nil {
		t.Fatal(err)
	}
	return played
}

func wantEnd(t *testing.T, name string, played Game, result games.Result, ending games.Ending, plies int) {
	t.Helper()
	if played.Outcome != (games.Outcome{Result: result, Ending: ending}) || len(played.Moves) != plies {
		t.Errorf("%s: %v after %d plies, want %v by %v after %d",
			name, played.Outcome, len(played.Moves), result, ending, plies)
	}
}

// pawnMoves is sixteen plies of chess that repeat nothing.
var pawnMoves = strings.Fields("a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6 g2g3 g7g6 h2h3 h7h6")

func TestRulings(t *testing.T) {
	const entered = "sfen RBGG1GGBR/SS2K2SS/9/9/9/9/9/9/4k4 b "
	for _, c := range []struct {
		name          string
		game          *games.Game
		start, script string
		maxPlies      int
		result        games.Result
		ending        games.Ending
		plies         int
	}{
		{"a pinned en passant capture does not tell positions apart", chess.Game(), "8/8/8/8/k2p3R/8/4P3/4K3 w - - 0 1",
			"e2e4 a4a5 e1d1 a5a4 d1e1 a4a5 e1d1 a5a4 d1e1 a4a5", 0, games.Draw, games.Repetition, 9},
		{"mate on the hundredth half-move", chess.Game(), "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", 0, games.FirstWins,
			games.Checkmate, 1},
		{"no mate on the hundredth half-move", chess.Game(), "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a7", 0, games.Draw,
			games.FiftyMoves, 1},
		{"mate on the last ply allowed", chess.Game(), "startpos moves f2f3 e7e5", "g2g4 d8h4", 4, games.SecondWins,
			games.Checkmate, 4},
		{"the move limit", chess.Game(), "startpos moves f2f3 e7e5", "g2g4 d8g5 a2a3", 4, games.Draw, games.MoveLimit,
			4},
		{"resignation", chess.Game(), "startpos", "e2e4", 0, games.FirstWins, games.Resignation, 1},
		{"an illegal move", chess.Game(), "startpos", "illegal", 0, games.SecondWins, games.IllegalMove, 0},
		{"a declaration in chess", chess.Game(), "startpos", "win", 0, games.SecondWins, games.IllegalMove, 0},
		{"a declaration with 28 points", shogi.Game(), entered + "- 1", "win", 0, games.FirstWins, games.Declaration,
			0},
		{"a declaration with 27 points", shogi.Game(), strings.Replace(entered, "K2SS", "K3S", 1) + "- 1", "win", 0,
			games.SecondWins, games.IllegalMove, 0},
	} {
		p := puppet{script: strings.Fields(c.script)}
		played := p.perform(t, c.game, c.start,
			terms{Options: Options{Adjudication: Adjudication{MaxPlies: c.maxPlies}}}, false)
		wantEnd(t, c.name, played, c.result, c.ending, c.plies)
	}
}

func TestAdjudication(t *testing.T) {
	scores := func(first, second games.Score) func(int) search.Result {
		return func(ply int) search.Result { return search.Result{Scored: true, Score: [2]int{first, second}[ply&1]} }
	}
	wavering := func(ply int) search.Result { return scores(600, -600+ply/3%2)(ply) }
	rules := Adjudication{ResignScore: 600, ResignMoves: 3, DrawScore: 10, DrawMoves: 2, DrawAfter: 7}
	for _, c := range []struct {
		name   string
		rules  Adjudication
		report func(int) search.Result
		result games.Result
		plies  int
	}{
		{"both see the first side win", rules, scores(600, -600), games.FirstWins, 6},
		{"both see the second side win", rules, scores(-games.Mate+9, 700), games.SecondWins, 6},
		{"both see a draw", rules, scores(9, -9), games.Draw, 7},
		{"both think that they win", rules, scores(600, 600), games.Undecided, 0},
		{"only one sees a win", rules, scores(600, -599), games.Undecided, 0},
		{"one keeps changing its mind", rules, wavering, games.Undecided, 0},
		{"only one sees a draw", rules, scores(0, 10), games.Undecided, 0},
		{"no score is not a level score", rules, nil, games.Undecided, 0},
		{"resignation is off", Adjudication{ResignMoves: -1}, scores(9000, -9000), games.Undecided, 0},
		{"draws are off", Adjudication{DrawMoves: -1, DrawAfter: 1}, scores(0, 0), games.Undecided, 0},
		{"resignation is on by default", Adjudication{}, scores(9000, -9000), games.FirstWins, 8},
	} {
		p := puppet{script: pawnMoves, report: c.report}
		played := p.perform(t, chess.Game(), "startpos", terms{Options: Options{Adjudication: c.rules}}, false)
		if c.result == games.Undecided {
			wantEnd(t, c.name, played, games.SecondWins, games.Resignation, len(pawnMoves))
		} else {
			wantEnd(t, c.name, played, c.result, games.Adjudication, c.plies)
		}
	}
}

func TestClocks(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		limits  string
		outside bool
		// spent is what each of the first side's moves takes in ms, and told what its
		// clock shows before each. With a margin of 10, the last loses on time.
		spent, told []int
		survives    bool
	}{
		{limits: "tc=1+0.1", spent: []int{400, 710, 100, 101}, told: []int{1000, 700, 90, 90}},
		{limits: "tc=0.1", spent: []int{105, 5, 1}, told: []int{100, 1, 1}},
		{limits: "tc=0+0.1", spent: []int{50, 161}, told: []int{100, 150}},
		{limits: "tc=2/1", spent: []int{300, 300, 1000, 411}, told: []int{1000, 700, 1400, 400}},
		{limits: "tc=1,byoyomi=100ms", spent: []int{50, 1050, 110, 111}, told: []int{1000, 950, 0, 0}},
		{limits: "movetime=100ms", outside: true, spent: []int{110, 110, 111}, told: []int{0, 0, 0}},
		{limits: "movetime=100ms", spent: []int{5000}, told: []int{0}, survives: true},
		{limits: "nodes=1", outside: true, spent: []int{5000}, told: []int{0}, survives: true},
	} {
		own, err := player.Parse("hand,"+c.limits, nil, player.Host{})
		if err != nil {
			t.Fatal(err)
		}
		limits, plies := own.Limits, 2*len(c.spent)-1
		p := puppet{script: pawnMoves[:plies], report: func(ply int) search.Result {
			return search.Result{Elapsed: time.Duration(c.spent[ply/2]*(1-ply&1)) * ms}
		}}
		played := p.perform(t, chess.Game(), "startpos", terms{Limits: limits, Options: Options{TimeMargin: 10 * ms}},
			c.outside)
		if c.survives {
			wantEnd(t, c.limits, played, games.FirstWins, games.Resignation, plies)
		} else {
			wantEnd(t, c.limits, played, games.SecondWins, games.TimeForfeit, plies-1)
		}
		var told []int
		for ply := 0; ply < len(p.limits); ply += 2 {
			told = append(told, int(p.limits[ply].Clocks[games.First].Remaining/ms))
			if limits.Moves > 0 && p.limits[ply].MovesToGo != 2-ply/2%2 {
				t.Errorf("%s: %d moves to go at ply %d", c.limits, p.limits[ply].MovesToGo, ply)
			}
		}
		if !slices.Equal(told, c.told) {
			t.Errorf("%s: the clock showed %d, want %d", c.limits, told, c.told)
		}
	}
}
