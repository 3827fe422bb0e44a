package protocol

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/search"
)

func TestConversation(t *testing.T) {
	want := map[string]string{
		UCI: "uci|setoption name OwnBook value false|setoption name Hash value 32|isready|ucinewgame|isready|" +
			"position startpos|isready|go nodes 100|position startpos moves %s|isready|go nodes 100|",
		USI: "usi|setoption name OwnBook value false|setoption name Hash value 32|isready|isready|usinewgame|" +
			"position startpos|go nodes 100|position startpos moves %s|go nodes 100|gameover lose|",
	}
	inBothGames(t, func(t *testing.T, game *games.Game) {
		config := fake("score=-35")
		config.Options = []Setting{{"hash", "32"}}
		table := sit(t, game, config)
		first := table.play()
		table.play()
		table.engine.GameOver(games.FirstWins, games.Second)

		if !first.Scored || first.Score != -35 || first.Depth != 2 || first.SelDepth != 3 || first.Nodes != 100 ||
			len(first.PV) != 2 || first.PV[0] != first.Move {
			t.Errorf("the result is %+v", first)
		}
		got, want := strings.ReplaceAll(table.received(), "\n", "|"),
			fmt.Sprintf(want[game.Protocol], game.Start().FormatMove(first.Move))
		if got != want {
			t.Errorf("the engine received\n%s, want\n%s", got, want)
		}
	})
}

func TestPositionCommandFollowsAnyTurn(t *testing.T) {
	game := chess.Game()
	table := sit(t, game, fake())
	lines := []string{
		"startpos moves e2e4 e7e5", "startpos moves e2e4 e7e5 g1f3 b8c6", "startpos moves e2e4",
		"startpos moves d2d4 d7d5", "fen 4k3/8/8/8/8/8/8/R3K3 w Q - 3 9 moves e1c1", "startpos",
	}
	for _, line := range lines {
		record, err := game.ParseLine(line)
		if err != nil {
			t.Fatal(err)
		}
		table.turn = search.Turn{Start: record.Start, Moves: record.Moves, Position: record.Final()}
		table.play()
	}
	table.turn = search.Turn{Position: parse(t, game, "4k3/8/8/8/8/8/8/R3K3 b - - 0 1")}
	table.play()
	lines = append(lines, "fen 4k3/8/8/8/8/8/8/R3K3 b - - 0 1")

	var got []string
	for _, match := range regexp.MustCompile(`(?m)^position (.*)$`).FindAllStringSubmatch(table.received(), -1) {
		got = append(got, match[1])
	}
	if !slices.Equal(got, lines) {
		t.Errorf("the engine was sent %q, want %q", got, lines)
	}
}

func TestChess960IsSwitchedWithTheGame(t *testing.T) {
	game := chess.Game()
	shuffled := parse(t, game, "4k3/8/8/8/8/8/8/1K5R w H - 0 1")
	table := sit(t, game, fake())
	table.newGame(shuffled)
	castle, err := shuffled.ParseMove("b1h1")
	if err != nil {
		t.Fatal(err)
	}
	table.make(castle)
	table.play()
	table.newGame(game.Start())
	table.play()
	wantPhrases(t, table.received(), "UCI_Chess960 value true\nposition fen", "moves b1h1\n",
		"UCI_Chess960 value false\nposition startpos")

	table = sit(t, game, fake("no960"))
	table.newGame(shuffled)
	_, err = table.try(patience)
	wantError(t, err, "cannot play Chess960")
}

func TestChess960OptionChangesTheSpelling(t *testing.T) {
	config := fake()
	config.Options = []Setting{{Chess960Option, "true"}}
	table := sit(t, chess.Game(), config)
	table.newGame(parse(t, chess.Game(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1"))
	castle, err := table.turn.Position.ParseMove("e1g1")
	if err != nil {
		t.Fatal(err)
	}
	table.make(castle)
	table.play()
	wantPhrases(t, table.received(), "moves e1h1\n")
}

func TestOptionsAreChecked(t *testing.T) {
	table := sit(t, shogi.Game(), fake())
	for setting, phrase := range map[Setting]string{
		{"Hsah", "1"}:              `did you mean "Hash"`,
		{"Hash", "0"}:              "from 1 to 1024",
		{"Hash", "big"}:            "whole number",
		{"OwnBook", "maybe"}:       "true or false",
		{"Style", "Soild"}:         `did you mean "Solid"`,
		{"Book File", "a\nquit\n"}: "line break",
	} {
		wantError(t, table.engine.SetOption(setting.Name, setting.Value), "engine Fake", phrase)
	}
	for _, s := range []Setting{{"style", "very risky"}, {"Clear Hash", "true"}, {"USI_Hash", "64"},
		{"Book File", "my  book"}} {
		if err := table.engine.SetOption(s.Name, s.Value); err != nil {
			t.Error(err)
		}
	}
	table.play()
	wantPhrases(t, table.received(), "usinewgame\nsetoption name Style value Very Risky\nsetoption name Clear Hash\n"+
		"setoption name Hash value 64\nsetoption name Book File value my  book\nisready\nposition")
}

func TestStartExplainsItself(t *testing.T) {
	dir := t.TempDir()
	text := filepath.Join(dir, "notes.txt")
	if err := os.WriteFile(text, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	homeless, misconfigured := fake(), fake()
	homeless.Dir, misconfigured.Options = filepath.Join(dir, "gone"), []Setting{{"Skil", "1"}}
	// Windows has no mark for programs, and refuses only when it has tried.
	noProgram := map[bool]string{false: "cannot run engine", true: "start engine notes.txt"}[runtime.GOOS == "windows"]
	for phrase, config := range map[string]Config{
		"not on the PATH":      {Command: "no-such-engine; true"},
		noProgram:              {Command: text},
		"no engine command":    {},
		"working folder":       homeless,
		`did you mean "Skill"`: misconfigured,
	} {
		_, err := Start(t.Context(), chess.Game(), config)
		wantError(t, err, phrase)
	}
}

func TestAnEngineInTheWorkingFolderIsPointedOut(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.exe", nil, 0o700); err != nil {
		t.Fatal(err)
	}
	_, err := LookPath("mine.exe", "")
	wantError(t, err, `write ".`+string(filepath.Separator)+`mine.exe"`)
}

func TestRelativeCommandStartsFromTheWorkingFolder(t *testing.T) {
	config := fake()
	path := config.Command
	config.Dir, config.Command = filepath.Dir(path), "."+string(filepath.Separator)+filepath.Base(path)
	if e := sitWith(t, chess.Game(), config).engine; e.path != path || e.idName != "Fake" {
		t.Errorf("started %s, %q", e.path, e.idName)
	}
}

func TestLogHasAllThreeStreams(t *testing.T) {
	var log bytes.Buffer
	config := fake("crash")
	config.Name, config.Log = "subject", &log
	if _, err := sitWith(t, chess.Game(), config).try(patience); err == nil {
		t.Fatal("no crash")
	}
	wantPhrases(t, log.String(), " subject[", "] > go nodes 100\n", "] < uciok\n", "] ! assertion failed\n")
}

func TestDetect(t *testing.T) {
	for script, want := range map[string][]string{"only=uci": {UCI}, "only=usi": {USI}, "seed=1": {UCI, USI}} {
		if got, err := Detect(t.Context(), fake(script)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: detected %v, %v", script, got, err)
		}
	}
	_, err := Detect(t.Context(), fake("only=xboard"))
	wantError(t, err, "neither UCI nor USI")
	homeless := fake("seed=1")
	homeless.Dir = filepath.Join(t.TempDir(), "missing")
	if _, err = Detect(t.Context(), homeless); err == nil || strings.Contains(err.Error(), "neither") {
		t.Errorf("an engine that cannot start gives %v", err)
	}
}

func TestRealEngines(t *testing.T) {
	clock := search.Clock{Remaining: 300 * time.Millisecond, Increment: 10 * time.Millisecond}
	for name, game := range map[string]*games.Game{"stockfish": chess.Game(), "fairy-stockfish": shogi.Game()} {
		t.Run(name, func(t *testing.T) {
			table := sitWith(t, game, Config{
				Command: testenv.Program(t, name), Ponder: true, HandshakeTimeout: patience,
			})
			for _, limits := range []search.Limits{
				{Nodes: 500}, {Depth: 3}, {MoveTime: 20 * time.Millisecond}, {Clocks: [2]search.Clock{clock, clock}},
				{Depth: 2},
			} {
				table.turn.Limits = limits
				if result := table.play(); !result.Scored || result.Nodes == 0 || result.Depth == 0 {
					t.Errorf("under %+v the result is %+v", limits, result)
				}
			}
		})
	}
}

// BenchmarkPly reports, as runner-ns/op, the processor time of this process alone.
func BenchmarkPly(b *testing.B) {
	for name, config := range map[string]func() Config{
		"fake":      func() Config { return fake() },
		"stockfish": func() Config { return Config{Command: testenv.Program(b, "stockfish")} },
	} {
		b.Run(name, func(b *testing.B) {
			table := sitWith(b, chess.Game(), config())
			b.ReportAllocs()
			before, _ := cputime.Process(os.Getpid())
			for b.Loop() {
				if table.play(); table.turn.Position.Outcome().Result != games.Undecided {
					table.newGame(table.turn.Start)
				}
			}
			if after, ok := cputime.Process(os.Getpid()); ok {
				b.ReportMetric(float64(after-before)/float64(b.N), "runner-ns/op")
			}
		})
	}
}

func TestAnEngineThatTakesNoIncrementCanMeetOneThatHasIt(t *testing.T) {
	table := sit(t, shogi.Game(), fake("name=gpsshogi"))
	table.turn.Limits = search.Limits{
		Clocks: [2]search.Clock{{Remaining: time.Minute}, {Remaining: time.Minute, Increment: time.Second}},
	}
	table.play()
	if sent := table.received(); !strings.Contains(sent, "go btime 60000 wtime 60000 byoyomi 0\n") {
		t.Errorf("the engine received:\n%s", sent)
	}
}
