package protocol

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

// brief is a deadline for an engine that is never going to answer.
const brief = 100 * time.Millisecond

func wantFault(tb testing.TB, err, kind error, phrases ...string) {
	tb.Helper()
	for _, other := range []error{ErrCrash, ErrStall, ErrIllegalMove} {
		if errors.Is(err, other) != errors.Is(kind, other) {
			tb.Fatalf("the error is %v, want one that %v", err, kind)
		}
	}
	wantError(tb, err, phrases...)
}

func TestUnfinishedHandshakeQuotesTheEngine(t *testing.T) {
	config := fake("mute")
	// On a busy machine the engine may need longer to print anything.
	for config.HandshakeTimeout = brief; ; config.HandshakeTimeout *= 2 {
		_, err := Start(t.Context(), chess.Game(), config)
		wantFault(t, err, ErrStall, "no uciok within")
		if strings.Contains(err.Error(), "loading the network") {
			return
		}
		if config.HandshakeTimeout > patience {
			t.Fatalf("the error lacks the engine's output: %v", err)
		}
	}
}

func TestFailedEngineIsRestartedWithItsOptions(t *testing.T) {
	faults := []struct {
		script  string
		limit   time.Duration
		kind    error
		phrases []string
	}{
		{"crash=2", patience, ErrCrash, []string{"exit status 3", "about to crash", "assertion failed"}},
		{"silent=2", brief, ErrStall, []string{"no bestmove after"}},
		{"slow=2", brief, ErrStall, []string{"no bestmove after"}},
		{"babble=2", brief, ErrStall, []string{"no bestmove after"}},
	}
	inBothGames(t, func(t *testing.T, game *games.Game) {
		for _, fault := range faults {
			table := sit(t, game, fake(fault.script, "delay=1m"))
			if err := table.engine.SetOption("Skill", "7"); err != nil {
				t.Fatal(err)
			}
			table.play()
			_, err := table.try(fault.limit)
			wantFault(t, err, fault.kind, fault.phrases...)
			if errors.Is(err, context.DeadlineExceeded) != errors.Is(err, ErrStall) || len(err.Error()) > 4096 {
				t.Errorf("%s: the error is %.5000v", fault.script, err)
			}
			table.newGame(game.Start())
			table.play()
			if got := strings.Count(table.received(), "Skill value 7"); got != 2 {
				t.Errorf("%s: the option was sent %d times, want once to each process", fault.script, got)
			}
		}
	})
}

func TestAnUntimedEngineIsJudgedAlike(t *testing.T) {
	inBothGames(t, func(t *testing.T, game *games.Game) {
		sound := sit(t, game, fake())
		sound.play()
		want := sound.play()
		for script, kind := range map[string]error{
			"slow=2": nil, "flood=2": nil, "twice=1": nil,
			"crash=2": ErrCrash, "silent=2": ErrStall, "babble=2": ErrStall, "illegal=2": ErrIllegalMove,
		} {
			table, limit := sit(t, game, fake(script, "delay=120ms")), patience
			if errors.Is(kind, ErrStall) {
				limit = brief
			}
			table.engine.Untimed = true
			table.play()
			if got, err := table.try(limit); kind != nil {
				wantFault(t, err, kind)
			} else if err != nil || got.Move != want.Move || got.Nodes != want.Nodes {
				t.Errorf("%s: got %+v, %v, want %+v", script, got, err, want)
			}
			table.newGame(game.Start())
			table.play()
			if got := strings.Count(table.received(), "\ngo "); got != 3 {
				t.Errorf("%s: the engine got %d searches, want 3", script, got)
			}
		}
	})
}

func TestCancelledMoveIsNoFault(t *testing.T) {
	table := sit(t, chess.Game(), fake("silent"))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(brief, cancel)
	var fault *Fault
	if _, err := table.engine.Play(ctx, table.turn); !errors.Is(err, context.Canceled) || errors.As(err, &fault) {
		t.Errorf("the error is %v", err)
	}
}

func TestDeadlineAfterTheAnswerHarmsNoLaterMove(t *testing.T) {
	table := sit(t, chess.Game(), fake())
	ctx, cancel := context.WithCancel(t.Context())
	watcher := table.engine.process.watch(ctx)
	cancel()
	watcher.release()
	table.play()
}

func TestAnswersAreJudged(t *testing.T) {
	game := shogi.Game()
	_, err := sit(t, game, fake("illegal")).try(patience)
	wantFault(t, err, ErrIllegalMove, `"a1a1" in lnsgkgsnl`, "bestmove a1a1")

	table := sit(t, game, fake("win"))
	_, err = table.try(patience)
	wantFault(t, err, ErrIllegalMove, "no declaration")
	table.newGame(parse(t, game, "RBGGSSKBR/PPPP5/9/9/9/9/9/9/4k4 b 2N 1"))
	if result, err := table.try(patience); err != nil || !result.Declare {
		t.Errorf("a valid declaration gives %+v, %v", result, err)
	}
	if result, err := sit(t, game, fake("resign")).try(patience); err != nil || result.Move != games.NoMove ||
		result.Declare {
		t.Errorf("a resignation gives %+v, %v", result, err)
	}
}

// wantUndisturbedMoves plays a game, and compares it with a sound engine's.
func wantUndisturbedMoves(t *testing.T, game *games.Game, script ...string) {
	t.Helper()
	sound, faulty := sit(t, game, fake()), sit(t, game, fake(script...))
	for ply := range 30 {
		if want, got := sound.play(), faulty.play(); got.Move != want.Move || got.Nodes != want.Nodes {
			t.Fatalf("%v: ply %d is %+v, want %+v", script, ply, got, want)
		}
	}
}

func TestSecondAnswerIsNotTheNextMove(t *testing.T) {
	inBothGames(t, func(t *testing.T, game *games.Game) {
		wantUndisturbedMoves(t, game, "twice")
		wantUndisturbedMoves(t, game, "twice=4")
	})
	// Only isready tells a late answer with another move from the next one. A
	// USI engine is sent it once it has strayed.
	wantUndisturbedMoves(t, chess.Game(), "late")
	wantUndisturbedMoves(t, shogi.Game(), "twice=1", "late=4")
}

func TestFloodsAreReadInBoundedMemory(t *testing.T) {
	inBothGames(t, func(t *testing.T, game *games.Game) {
		table := sit(t, game, fake("flood=1"))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result := table.play()
		runtime.ReadMemStats(&after)
		if grown := after.TotalAlloc - before.TotalAlloc; grown > 1<<20 || result.Nodes != 100 {
			t.Errorf("16 MB of output cost %d bytes, and gave %+v", grown, result)
		}
	})
}

func TestEngineThatStopsReadingCannotBlockAWrite(t *testing.T) {
	for _, untimed := range []bool{false, true} {
		table := sit(t, chess.Game(), fake("deaf=1"))
		table.play()
		table.engine.Untimed, table.engine.config.HandshakeTimeout = untimed, brief
		wantFault(t, table.engine.SetOption("Book File", strings.Repeat("x", 4<<20)), ErrStall, "not reading")
	}
}

func TestClocks(t *testing.T) {
	const delay = 60 * time.Millisecond
	marker := "once=" + filepath.Join(t.TempDir(), "struck")
	if got := sit(t, chess.Game(), fake("slow", "delay=60ms", marker)).play().Elapsed; got < delay {
		t.Errorf("a sleep of %v took %v of wall time", delay, got)
	}
	table := sit(t, chess.Game(), fake("busy=1", "delay=60ms"))
	table.turn.Limits.CPUClock = true
	// The kernel may book the last tick to the next move.
	if got := table.play().Elapsed + table.play().Elapsed; got < delay-10*time.Millisecond {
		t.Errorf("%v of work took %v of processor time", delay, got)
	}
	table = sit(t, chess.Game(), fake("slow", "delay=400ms"))
	table.turn.Limits.CPUClock = true
	if got := table.play().Elapsed; runtime.GOOS == "linux" && got >= 400*time.Millisecond {
		t.Errorf("a sleep took %v of processor time", got)
	}
}

func ponderingTable(t *testing.T, game *games.Game, script ...string) *table {
	config := fake(script...)
	config.Ponder = true
	table := sit(t, game, config)
	clock := search.Clock{Remaining: time.Hour}
	table.turn.Limits = search.Limits{Clocks: [2]search.Clock{clock, clock}}
	return table
}

// surprise answers with a move that the engine did not expect.
func (t *table) surprise(expected games.Move) {
	for _, m := range t.turn.Position.Moves(games.All, nil) {
		if m != expected {
			t.make(m)
			return
		}
	}
}

func TestPondering(t *testing.T) {
	inBothGames(t, func(t *testing.T, game *games.Game) {
		table := ponderingTable(t, game)
		table.make(table.play().PV[1])
		table.surprise(table.play().PV[1])
		table.play()
		table.engine.GameOver(games.Draw, games.First)
		var got []string
		for line := range strings.Lines(table.received()) {
			if words := strings.Fields(line); words[0] == "go" && words[1] == "ponder" {
				got = append(got, "ponder")
			} else if words[0] == "go" || words[0] == "stop" || words[0] == "ponderhit" ||
				strings.Contains(line, "Ponder value true") {
				got = append(got, words[0])
			}
		}
		if want := "setoption go ponder ponderhit ponder stop go ponder stop"; strings.Join(got, " ") != want {
			t.Errorf("the engine received %v, want %s", got, want)
		}
	})
}

func TestAnswerBeforePonderhitIsNotTheNextMove(t *testing.T) {
	inBothGames(t, func(t *testing.T, game *games.Game) {
		table, sound := ponderingTable(t, game, "early"), sit(t, game, fake())
		for ply := range 12 {
			sound.turn = table.turn
			want, err := sound.try(patience)
			got := table.play()
			if err != nil || got.Move != want.Move {
				t.Fatalf("move %d is %+v, want %+v (%v)", ply, got, want, err)
			}
			if ply%4 < 2 {
				<-table.engine.pondering.done
			}
			if ply%2 == 0 {
				table.make(got.PV[1])
			} else {
				table.surprise(got.PV[1])
			}
		}
	})
}

func TestFaultsWhilePondering(t *testing.T) {
	table := ponderingTable(t, chess.Game(), "crash=2")
	table.make(table.play().PV[1])
	_, err := table.try(patience)
	wantFault(t, err, ErrCrash, "assertion failed")

	table = ponderingTable(t, chess.Game(), "silent=2")
	table.surprise(table.play().PV[1])
	_, err = table.try(brief)
	wantFault(t, err, ErrStall, "after pondering")
}
