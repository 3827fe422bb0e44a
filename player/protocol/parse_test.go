package protocol

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

// offline returns an engine without a process, in the initial position.
func offline(game *games.Game, idName string) *Engine {
	e := &Engine{game: game, usi: Of(game) == USI, idName: idName, process: &process{}}
	e.quirks = quirksOf(idName, e.usi, nil)
	e.line.begin(game, game.Start())
	return e
}

func TestGoCommand(t *testing.T) {
	const s = time.Second
	fischer := search.Limits{
		Clocks: [2]search.Clock{{Remaining: 10 * s, Increment: s}, {Remaining: 20 * s, Increment: 2 * s}},
	}
	byoyomi := search.Limits{Clocks: [2]search.Clock{{Byoyomi: s}, {Remaining: 5 * s, Byoyomi: 3 * s}}}
	for _, test := range []struct {
		game   *games.Game
		idName string
		limits search.Limits
		want   string
	}{
		{chess.Game(), "", fischer, "go wtime 10000 btime 20000 winc 1000 binc 2000"},
		{chess.Game(), "", byoyomi, "go movetime 1000"},
		{chess.Game(), "Sentei 1", byoyomi, "go wtime 0 btime 5000 byoyomi 1000"},
		{shogi.Game(), "Sentei 1", search.Limits{Clocks: [2]search.Clock{{Remaining: s}}, MovesToGo: 4},
			"go movestogo 4 btime 1000 wtime 0 byoyomi 0"},
		{chess.Game(), "", search.Limits{Clocks: [2]search.Clock{{Remaining: 5 * s, Byoyomi: s}}},
			"go wtime 6000 winc 1000"},
		{chess.Game(), "", search.Limits{Clocks: [2]search.Clock{{Remaining: 1}}, MovesToGo: 4},
			"go wtime 1 movestogo 4"},
		{chess.Game(), "", search.Limits{MoveTime: s, Depth: 3, Nodes: 9, Mate: 3},
			"go movetime 1000 depth 3 nodes 9 mate 2"},
		{shogi.Game(), "", fischer, "go btime 9000 wtime 18000 binc 1000 winc 2000"},
		{shogi.Game(), "", byoyomi, "go btime 0 wtime 5000 byoyomi 1000"},
		{shogi.Game(), "", search.Limits{MoveTime: s}, "go btime 0 wtime 0 byoyomi 1000"},
		{shogi.Game(), "Fairy-Stockfish 11.1 LB 64", fischer, "go wtime 10000 btime 20000 winc 1000 binc 2000"},
		{shogi.Game(), "Fairy-Stockfish 11.1 LB 64", search.Limits{MoveTime: s}, "go movetime 1000"},
	} {
		got := string(offline(test.game, test.idName).appendSearch(nil, test.limits, false, false))
		if want := "position startpos\n" + test.want + "\n"; got != want {
			t.Errorf("%s %s: sent %q, want %q", test.game.Name, test.idName, got, want)
		}
	}
	picky := offline(shogi.Game(), "gpsshogi (smp)")
	wantError(t, picky.CheckLimits(fischer), "byoyomi")
	wantError(t, picky.CheckLimits(search.Limits{Nodes: 1}), "byoyomi")
	if err := picky.CheckLimits(byoyomi); err != nil {
		t.Error(err)
	}
}

func (e *Engine) hear(output string) (result search.Result, answered bool, err error) {
	for line := range strings.Lines(output) {
		if e.reply.take([]byte(line)) {
			result, err = e.interpret()
			return result, true, err
		}
	}
	return result, false, nil
}

func TestInfoLines(t *testing.T) {
	type figures struct {
		score, depth, plies int
		nodes               uint64
	}
	for _, test := range []struct {
		info string
		want figures
	}{
		{"info depth 5 score cp 31 nodes 7 pv e2e4 e7e5\ninfo currmove a2a3\ninfo nodes 90 nps 3",
			figures{31, 5, 2, 90}},
		{"info multipv 1 depth 5 score cp 31 pv e2e4\ninfo multipv 2 depth 5 score cp 2 nodes 8 pv d2d4",
			figures{31, 5, 1, 8}},
		{"info depth 5 score cp 31\ninfo depth 6 score cp 99 lowerbound nodes 4", figures{31, 5, 1, 4}},
		{"info depth 1 score cp 99 upperbound\ninfo string score cp 5 nodes 3", figures{99, 1, 1, 0}},
		{"info\tdepth 2  score mate 2 pv e2e4 e7e5 e4e5 a7a6\r", figures{games.Mate - 3, 2, 2, 0}},
		{"info depth 2 score mate -2 pv d2d4 d7d5", figures{-games.Mate + 4, 2, 1, 0}},
		{"info score cp 1234567", figures{games.MaxEval, 0, 1, 0}},
	} {
		r, _, err := offline(chess.Game(), "").hear(test.info + "\nbestmove e2e4")
		if got := (figures{r.Score, r.Depth, len(r.PV), r.Nodes}); err != nil || got != test.want {
			t.Errorf("%q gives %+v, %v, want %+v", test.info, got, err, test.want)
		}
	}
	for text, want := range map[string]games.Score{
		"3": games.Mate - 3, "-2": -games.Mate + 2, "+": games.RuleWin, "-": -games.RuleWin,
		"0": games.RuleWin, "+0": games.RuleWin, "-0": -games.Mate,
	} {
		if r, _, err := offline(shogi.Game(), "").hear("info score mate " + text + "\nbestmove 7g7f"); err != nil ||
			r.Score != want {
			t.Errorf("USI mate %s gives %d, %v, want %d", text, r.Score, err, want)
		}
	}
	if r, _, err := offline(shogi.Game(), "").hear("info score mate 0\nbestmove resign"); r.Score != -games.Mate {
		t.Errorf("mate 0 with a resignation gives %d, %v", r.Score, err)
	}
}

func TestParseOption(t *testing.T) {
	for line, want := range map[string]Option{
		"option name Move Overhead type spin default 10 min -5 max 50": {
			Name: "Move Overhead", Type: Spin, Default: "10", Min: -5, Max: 50,
		},
		"option name Log File type string default":     {Name: "Log File", Type: String},
		"option name Path type string default <empty>": {Name: "Path", Type: String},
		"option name Path type filename default a min b": {
			Name: "Path", Type: "filename", Default: "a min b",
		},
		"option name S type combo default A b var A b var C": {
			Name: "S", Type: Combo, Default: "A b", Choices: []string{"A b", "C"},
		},
		"option name Clear Hash type button": {Name: "Clear Hash", Type: Button},
	} {
		if got, ok := ParseOption(line); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", line, got)
		}
		if got, _ := ParseOption(want.String()); !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads back as %+v", want, got)
		}
	}
}

func TestOverlongLineIsCutAndTheNextIsWhole(t *testing.T) {
	input := iotest.HalfReader(strings.NewReader("one\r\n" + strings.Repeat("x", 3*maxLine) + "bestmove a\ntwo\n"))
	var reader lineReader
	for _, want := range []string{"one", strings.Repeat("x", maxLine), "two"} {
		if got, err := reader.next(input.Read); err != nil || string(got) != want {
			t.Fatalf("read %.20q, %v, want %.20q", got, err, want)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("info depth 3 score mate -9223372036854775808 nodes 5 pv e2e4 e7e5\nbestmove e2e4 ponder e7e5\n")
	f.Add("info multipv 1 score mate + pv 7g7f 3c3d 8h2b+\nbestmove 7g7f\n")
	f.Add("bestmove win\n")
	known := []*games.Game{chess.Game(), shogi.Game()}
	f.Fuzz(func(t *testing.T, output string) {
		for _, game := range known {
			e := offline(game, "")
			result, answered, err := e.hear(output)
			if !answered || err != nil {
				continue
			}
			p := game.Start()
			if e.line.position.String() != p.String() || max(result.Score, -result.Score) > games.Mate ||
				result.Depth < 0 {
				t.Fatalf("the result is %+v, in %s", result, e.line.position)
			}
			for i, m := range result.PV {
				if !p.Legal(m) || i == 0 && m != result.Move {
					t.Fatalf("ply %d of the variation is wrong", i)
				}
				p.Make(m)
			}
		}
	})
}

func FuzzOption(f *testing.F) {
	f.Add("option name Hash type spin default 16 min 1 max 64", "32")
	f.Add("option name A B type combo default x var x var y z", "Y Z")
	f.Fuzz(func(t *testing.T, line, value string) {
		option, ok := ParseOption(line)
		if !ok {
			return
		}
		if accepted, err := option.Accept(value); option.Name == "" ||
			err == nil && strings.ContainsAny(accepted, "\r\n") {
			t.Errorf("%+v accepts %q", option, accepted)
		}
	})
}

func FuzzLines(f *testing.F) {
	f.Add([]byte("a\r\n\n b \nunfinished"))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = data[:min(len(data), maxLine-1)]
		want := bytes.Split(data, []byte("\n"))
		var reader lineReader
		input := iotest.HalfReader(bytes.NewReader(data))
		for _, line := range want[:len(want)-1] {
			if got, err := reader.next(input.Read); err != nil || !slices.Equal(got, bytes.TrimSpace(line)) {
				t.Fatalf("read %q, %v, want %q", got, err, line)
			}
		}
		if _, err := reader.next(input.Read); !errors.Is(err, io.EOF) {
			t.Errorf("the stream ends with %v", err)
		}
	})
}
