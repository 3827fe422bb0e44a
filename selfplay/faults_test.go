package selfplay

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// fakeMatch is short games between a scripted engine and the built-in search.
func fakeMatch(t *testing.T, pairs int, settings string, script ...string) MatchOptions {
	o := cheapMatch(t, pairs, fakeengine.Player(script...)+",name=fake"+settings, "hand")
	o.Adjudication.MaxPlies = 24
	return o
}

func TestAFaultLosesOneGameAndTheEngineIsRestarted(t *testing.T) {
	for _, c := range []struct {
		fault, limits string
		ending        games.Ending
		evidence      string
	}{
		{"crash=2", "", games.Crash, "assertion failed"},
		{"illegal=2", "", games.IllegalMove, "a1a1"},
		{"win=2", "", games.IllegalMove, "declaration"},
		{"silent=2", ",nodes=100", games.Stall, "thinking"},
		{"babble=2", ",depth=3", games.Stall, "no bestmove"},
		{"slow=2", ",movetime=10ms", games.TimeForfeit, "margin of 2s"},
		{"silent=2", ",tc=0.1+0.01", games.TimeForfeit, "margin of 2s"},
	} {
		t.Run(c.fault+" "+string(c.ending), func(t *testing.T) {
			t.Parallel()
			game, dir := chess.Game(), t.TempDir()
			if c.fault == "win=2" || c.fault == "crash=2" {
				game = shogi.Game()
			}
			pids := filepath.Join(dir, "pids")
			o := fakeMatch(t, 2, c.limits, c.fault, "delay=10s", "once="+filepath.Join(dir, "struck"), "pids="+pids)
			// The limits leave room for a sound engine on a loaded machine.
			o.Dir, o.StallLimit, o.TimeMargin = dir, 2*time.Second, 2*time.Second
			result, warnings := playMatch(t, game, o)
			if result.Games != 4 || result.Endings[string(c.ending)] != 1 || result.Players[0].Forfeits != 1 ||
				result.Players[1].Forfeits != 0 {
				t.Errorf("want one loss by %s:\n%v%s", c.ending, result, warnings)
			}
			if started := strings.Fields(contentOf(t, pids)); len(started) != 2 {
				t.Errorf("the engine was started %d times, want 2", len(started))
			}
			wantPhrases(t, warnings, fmt.Sprintf("fake lost game 1 of round 1 (%s)", c.ending), c.evidence)
			wantAgreement(t, game, dir, result)
		})
	}
}

func TestAnUnfinishedHandshakeIsAnErrorWithTheLastOutput(t *testing.T) {
	t.Parallel()
	o := fakeMatch(t, 1, "", "mute")
	o.HandshakeTimeout = 2 * time.Second
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "fake", "uciok", "2s", "loading the network")
}

func TestStrayAnswersAndFloodsChangeNoGame(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		play := func(settings string, script ...string) (moves string) {
			o := fakeMatch(t, 1, ",tc=600"+settings, script...)
			o.Players[1], o.Dir = fakeMatch(t, 1, ",name=other").Players[0], t.TempDir()
			result, warnings := playMatch(t, game, o)
			if result.Players[0].Forfeits > 0 {
				t.Errorf("%s %s: %s", game.Name, script, warnings)
			}
			return timelessGames(t, game, o.Dir)
		}
		want := play("")
		for script, settings := range map[string]string{
			"twice": "", "flood=2": "", "early": ",ponder=on", "seed=0": ",ponder=on",
		} {
			if got := play(settings, script); got != want {
				t.Errorf("%s %s: got\n%s\nwant\n%s", game.Name, script, got, want)
			}
		}
	}
}

func TestAnEngineIsReusedAndToldOfEachGame(t *testing.T) {
	var log bytes.Buffer
	o := fakeMatch(t, 2, ",option.Skill=50,byoyomi=5s", "resign")
	o.Log = &log
	result, _ := playMatch(t, shogi.Game(), o)
	if result.Losses != 4 || result.Endings["resignation"] != 4 || result.Players[0].Forfeits != 0 {
		t.Errorf("want four resignations:\n%v", result)
	}
	for line, want := range map[string]int{"> usi\n": 1, "> setoption name Skill value 50": 1, "> usinewgame": 4,
		"byoyomi 5000": 4, "> gameover lose": 4, "> quit": 1} {
		if got := strings.Count(log.String(), line); got != want {
			t.Errorf("%q was sent %d times, want %d", line, got, want)
		}
	}
}

func TestRestartGivesEveryGameANewProcess(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	playMatch(t, chess.Game(), fakeMatch(t, 2, ",restart=on", "pids="+pids))
	if started := strings.Fields(contentOf(t, pids)); len(started) != 4 {
		t.Errorf("%d processes played four games", len(started))
	}
}

func TestManyGamesAtOnceCauseNoLossOnTime(t *testing.T) {
	// The runner is held up for longer than the whole clock, between moves.
	o := fakeMatch(t, 4, ",tc=2")
	o.Jobs, o.TimeMargin = 4, -1
	o.Progress = func(done, _ int) {
		if done == 1 {
			time.Sleep(2500 * time.Millisecond)
		}
	}
	t.Parallel()
	if result, warnings := playMatch(t, chess.Game(), o); result.Games != 8 || result.Players[0].Forfeits != 0 {
		t.Errorf("%v%s", result, warnings)
	}
}

func TestTheProcessorClockIsRefusedForATimedEngine(t *testing.T) {
	t.Parallel()
	for limit, refused := range map[string]bool{",movetime=20ms": true, ",tc=1+0.01": true, ",nodes=100": false} {
		o := fakeMatch(t, 1, limit)
		o.CPUClock = true
		if result, err := Match(t.Context(), chess.Game(), o); errors.Is(err, ErrOptions) != refused ||
			!refused && err != nil {
			t.Errorf("%s: %v, error %v", limit, result, err)
		}
	}
}

func TestRealEngines(t *testing.T) {
	for program, game := range map[string]*games.Game{"stockfish": chess.Game(), "fairy-stockfish": shogi.Game()} {
		t.Run(program, func(t *testing.T) {
			o := cheapMatch(t, 2, "cmd="+testenv.Program(t, program)+",nodes=10000", "hand")
			o.Dir, o.Adjudication = t.TempDir(), Adjudication{ResignMoves: -1}
			result, warnings := playMatch(t, game, o)
			if engine := result.Players[0]; result.Games != 4 || result.Wins == 0 || warnings != "" ||
				engine.Nodes == 0 || engine.Depth == 0 {
				t.Errorf("%v%s", result, warnings)
			}
			wantAgreement(t, game, o.Dir, result)
		})
	}
}

// BenchmarkOutsideEngines is for profiles of the runner's own work.
func BenchmarkOutsideEngines(b *testing.B) {
	engine := "cmd=" + testenv.Program(b, "stockfish") + ",option.Hash=1,option.Use NNUE=false"
	o := cheapMatch(b, b.N, engine, engine)
	o.Limits, o.Adjudication, o.Jobs, o.Dir = Limits{Nodes: 100}, Adjudication{}, 2, b.TempDir()
	b.ReportAllocs()
	playMatch(b, chess.Game(), o)
}
