package protocol

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/search"
)

// patience is a deadline that no working engine meets, however busy the machine.
const patience = time.Minute

func TestMain(m *testing.M) {
	fakeengine.RunIfAsked(chess.Game(), shogi.Game())
	actAsRunnerIfAsked()
	os.Exit(m.Run())
}

func fake(script ...string) Config {
	command, args := fakeengine.Command(script...)
	return Config{Command: command, Args: args, HandshakeTimeout: patience}
}

func inBothGames(t *testing.T, test func(t *testing.T, game *games.Game)) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		t.Run(game.Name, func(t *testing.T) { test(t, game) })
	}
}

// table is a game in which an engine is asked for moves.
type table struct {
	testing.TB
	engine *Engine
	turn   search.Turn
	log    string
}

// sit starts a game against a fake engine that logs what it receives.
func sit(tb testing.TB, game *games.Game, config Config) *table {
	tb.Helper()
	log := filepath.Join(tb.TempDir(), "log")
	config.Args = append(config.Args, "log="+log)
	t := sitWith(tb, game, config)
	t.log = log
	return t
}

func sitWith(tb testing.TB, game *games.Game, config Config) *table {
	tb.Helper()
	engine, err := Start(tb.Context(), game, config)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { engine.Close() })
	t := &table{TB: tb, engine: engine}
	t.newGame(game.Start())
	return t
}

func (t *table) newGame(start games.Position) {
	t.Helper()
	if err := t.engine.NewGame(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.turn = search.Turn{Start: start, Position: start.Clone(), Limits: search.Limits{Nodes: 100}}
}

func (t *table) try(limit time.Duration) (search.Result, error) {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	return t.engine.Play(ctx, t.turn)
}

// play has the engine make a move.
func (t *table) play() search.Result {
	t.Helper()
	result, err := t.try(patience)
	if err != nil {
		t.Fatal(err)
	}
	t.make(result.Move)
	return result
}

func (t *table) make(m games.Move) {
	t.Helper()
	if !t.turn.Position.Legal(m) {
		t.Fatalf("move %#x is not legal in %s", m, t.turn.Position)
	}
	t.turn.Position.Make(m)
	t.turn.Moves = append(t.turn.Moves, m)
}

// received closes the engine, and returns the commands that reached it.
func (t *table) received() string {
	t.Helper()
	t.engine.Close()
	data, err := os.ReadFile(t.log)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(tb testing.TB, game *games.Game, text string) games.Position {
	tb.Helper()
	p, err := game.Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func wantPhrases(tb testing.TB, text string, phrases ...string) {
	tb.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			tb.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func wantError(tb testing.TB, err error, phrases ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one with %q", phrases)
	}
	wantPhrases(tb, err.Error(), phrases...)
}

func eventually(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("waited in vain for %s", what)
		}
	}
}
