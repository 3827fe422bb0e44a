package player

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/config/invalid"
)

var userPresets = map[string][]KeyValue{
	"wide":  {{"futility.margin", "200"}, {"preset", "hand"}},
	"wider": {{"preset", "wide"}, {"futility.margin", "300"}, {"hash", "8"}},
	"none":  {{"preset", "none"}, {"hash", "4"}},
	"sf":    {{"cmd", "stockfish"}, {"option.SyzygyPath", "a,b"}},
	"ping":  {{"preset", "pong"}},
	"pong":  {{"preset", "ping"}},
}

func TestParse(t *testing.T) {
	for spec, want := range map[string]Settings{
		"":     {Name: "learned"},
		"hand": {Name: "hand", Preset: "hand"},
		"learned,model=runs/a.sentei,name=candidate": {
			Name: "candidate", Preset: "learned", ModelFile: "runs/a.sentei",
		},
		"hand,threads=2,hash=64,eval=tables,overhead=5ms,razor=off,late=TRUE,x=-3,name=h": {
			Name: "h", Preset: "hand", Threads: 2, HashMB: 64, Evaluator: "tables", MoveOverhead: 5 * time.Millisecond,
			Params: map[string]int{"razor": 0, "late": 1, "x": -3},
		},
		"option.Hash=8,cmd=bin/stockfish,option.hash=16,nodes=2000,ponder=on": {
			Name: "stockfish", Command: "bin/stockfish", Options: []KeyValue{{"hash", "16"}}, Ponder: true,
			Limits: Limits{Nodes: 2000},
		},
		"cmd=gpsusi,arg=-N,arg=a=1,dir=/tmp,byoyomi=1s": {
			Name: "gpsusi", Command: "gpsusi", Args: []string{"-N", "a=1"}, Dir: "/tmp", Limits: Limits{
				Byoyomi: time.Second,
			},
		},
		"wider,hash=2": {
			Name: "wider,hash=2", Preset: "hand", HashMB: 2, Params: map[string]int{"futility.margin": 300},
		},
		"none": {Name: "none", Preset: "none", HashMB: 4},
		"sf":   {Name: "sf", Command: "stockfish", Options: []KeyValue{{"SyzygyPath", "a,b"}}},
	} {
		if got, err := Parse(spec, userPresets, Host{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, error %v\nwant %+v", spec, got, err, want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for spec, want := range map[string]string{
		"hnad":                 `did you mean "hand"`,
		"./engine":             "cmd=PROGRAM",
		"hand,":                "want KEY=VALUE",
		"hand,threads=0":       "above zero",
		"hand,mdoel=a.sentei":  `did you mean "model"`,
		"hand,option.Hash=16":  "outside engines",
		"hand,cmd=stockfish":   "cannot have the built-in preset",
		"cmd=stockfish,hash=1": "option.NAME=VALUE",
		"cmd=":                 "needs a value",
		"cmd=x,option.A=1\ngo": "one line",
		"hand,movetime=100":    "such as 100ms",
		"hand,name=a\nb":       "one line",
		"ping":                 "builds on itself",
	} {
		_, err := Parse(spec, userPresets, Host{})
		wantRefusal(t, err, want)
	}
}

func TestOpeningAPlayerChecksItAgainstTheGame(t *testing.T) {
	for spec, want := range map[string]string{
		"hand,thread=2":               `did you mean "threads"`,
		"hand,futility.margn=100":     `did you mean "futility.margin"`,
		"hand,futility.margin=999999": "futility.margin",
		"hand,eval=nosuch":            "nosuch",
	} {
		p, err := Parse(spec, nil, Host{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = p.Open(t.Context(), chess.Game())
		if wantRefusal(t, err, want); !errors.Is(err, invalid.ErrOptions) {
			t.Errorf("%s: %v is no ErrOptions", spec, err)
		}
	}
	_, err := Settings{ModelFile: fileWith(t, "junk.sentei", "junk")}.SearchOptions()
	wantRefusal(t, err, "junk.sentei")
	_, err = Settings{Command: "stockfish"}.SearchOptions()
	wantRefusal(t, err, "outside engine")
}

func TestLimits(t *testing.T) {
	const ms = time.Millisecond
	for text, want := range map[string]Limits{
		"nodes=5000000000,depth=7": {Nodes: 5e9, Depth: 7},
		"movetime=1.5ms":           {MoveTime: 1500 * time.Microsecond},
		"tc=10+0.1":                {Time: 10_000 * ms, Increment: 100 * ms},
		"tc=40/60":                 {Time: time.Minute, Moves: 40},
		"tc=40/1:30+0.03":          {Time: 90_000 * ms, Moves: 40, Increment: 30 * ms},
		"tc=40/9+1,tc=2":           {Time: 2000 * ms},
		"tc=60,byoyomi=1s":         {Time: time.Minute, Byoyomi: time.Second},
	} {
		if got, err := parseLimits(text); err != nil || got != want {
			t.Errorf("%s: got %+v, error %v", text, got, err)
		}
	}
	for _, text := range []string{
		"nodes=0", "nodes=-1", "depth=x", "movetime=0s", "movetime=9999h", "tc=", "tc=0", "tc=NaN", "tc=1e99",
		"tc=-1+1", "tc=0/60",
		"tc=40/0+1", "tc=1+", "tc=1+1,byoyomi=1s", "tc=1,movetime=1s", "node=1",
	} {
		if got, err := parseLimits(text); err == nil {
			t.Errorf("%s: got %+v, want an error", text, got)
		}
	}
}

func parseLimits(text string) (limits Limits, err error) {
	for part := range strings.SplitSeq(text, ",") {
		key, value, _ := strings.Cut(part, "=")
		if err := limits.Set(key, value); err != nil {
			return limits, err
		}
	}
	return limits, nil
}

func FuzzParse(f *testing.F) {
	for _, spec := range []string{"wider,razor=off", "cmd=x,arg=-N,option.A=b,tc=40/1:30+0.03", "ping",
		"hand,nodes=9,byoyomi=1s"} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		player, err := Parse(spec, userPresets, Host{})
		if err != nil || player.Limits == (Limits{}) {
			return
		}
		if again, err := parseLimits(player.Limits.String()); err != nil || again != player.Limits {
			t.Errorf("%+v is written %q, and read as %+v, error %v", player.Limits, player.Limits, again, err)
		}
	})
}

func fileWith(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantPhrases(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func wantRefusal(t testing.TB, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want one with %q", phrases)
		return
	}
	wantPhrases(t, err.Error(), phrases...)
}
