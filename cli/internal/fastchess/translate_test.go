package fastchess

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

const twoEngines = "-engine cmd=./a -engine cmd=./b -each nodes=9 "

func translate(runner Runner, line string) (Match, error) {
	now := time.Date(2030, 2, 3, 4, 5, 6, 0, time.UTC)
	return Translate(runner, splitWords(line), Setting{Seed: 42, Now: now, Cores: 8})
}

func TestOptionsBecomeFlags(t *testing.T) {
	// A word with ! must not start any flag.
	for runner, cases := range map[Runner]map[string]string{
		Fastchess: {
			"": "pairs=2 jobs=1 game=chess no-openings=true resign-moves=0 draw-moves=0 max-plies=-1 time-margin=0ms " +
				"stop-on-crash=true config=none lines=fastchess rating-interval=10",
			"-rounds 7 -repeat -recover":   "pairs=7 !stop-on-crash !single-games",
			"-games 30 -rounds 2":          "pairs=30",
			"-rounds 7 -games 1 -reverse":  "single-games=7 opening-repeats=1 no-swap=false reverse=true !pairs",
			"-rounds 7 -noswap":            "single-games=14 opening-repeats=2 no-swap=true",
			"-concurrency -3 -wait 20":     "jobs=5 pause=20ms",
			"-maxmoves 90 -variant shogi":  "max-plies=180 game=shogi",
			"-each proto=usi":              "game=shogi !max-plies",
			"-each st=0.5 timemargin=30":   "time-margin=30ms",
			"-resign score=350":            "resign-score=350 resign-moves=1 resign-one-sided=true",
			"-resign twosided=true":        "resign-one-sided=false",
			"-draw movenumber=33 score=12": "draw-after=66 draw-moves=1 draw-score=13",
			"-sprt elo0=-2.5 elo1=1":       "sprt=-2.5,1 !sprt-model",
			"-ping-ms 70 -startup-ms 50":   "handshake-timeout=70ms",
			"-epdout":                      "positions-out=fastchess_20300203_040506.epd",
			"--jobs 3 -concurrency 6":      "jobs !jobs=",

			"-openings file=x.pgn start=4 plies=6":      "openings=x.pgn opening-start=4 opening-plies=6",
			"-openings file=x.pgn":                      "openings-in-order=true !seed",
			"-openings file=x.epd order=random":         "seed=42 !openings-in-order !no-openings",
			"-srand 5 -openings file=x order=random":    "seed=5",
			"-openings file=x order=random --out d":     "!seed",
			"-pgnout file=g pv=true append=false":       "games-out=g notes=pv overwrite=games",
			"-pgnout nodes=true nodes=false":            "notes=",
			"-output format=cutechess -scoreinterval 4": "lines=cutechess adjudicate-like=fastchess score-interval=4",
		},
		Cutechess: {
			"":                             "single-games=1 lines=cutechess rating-interval=0",
			"-draw":                        "adjudicate-like=cutechess",
			"-rounds 6 -games 2":           "single-games=12 opening-repeats=1",
			"-rounds 6 -repeat":            "pairs=3",
			"-rounds 6 -games 2 -repeat":   "pairs=6",
			"-rounds 5 -repeat":            "single-games=5 opening-repeats=2",
			"-games 8 -repeat 4":           "single-games=8 opening-repeats=4",
			"-sprt elo0=0 elo1=4":          "sprt-model=logistic",
			"-pgnout all.pgn min fi":       "games-out=all.pgn notes=none",
			"-each book=b.bin bookdepth=5": "openings=b.bin opening-plies=10",
		},
	} {
		for line, want := range cases {
			match, err := translate(runner, twoEngines+line)
			for word := range strings.FieldsSeq(want) {
				flag, unwanted := strings.CutPrefix(word, "!")
				if err != nil || unwanted == slices.ContainsFunc(match.Flags, func(got string) bool {
					return got == "--"+flag || unwanted && strings.HasPrefix(got, "--"+flag)
				}) {
					t.Errorf("%s %s: want %s in %q, error %v", runner, line, word, match.Flags, err)
				}
			}
		}
	}
}

func TestEnginesBecomePlayers(t *testing.T) {
	t.Chdir(t.TempDir())
	const list = `[{"name": "Old one", "command": "run -x", "workingDirectory": "old", "protocol": "uci", "options": [
		{"name": "Hash", "value": 1048576, "default": 16}, {"name": "Book", "value": true, "default": true},
		{"name": "Clear Hash", "type": "button"}]}]`
	err := errors.Join(os.WriteFile(configurations, []byte(list), 0o600), os.WriteFile("new.exe", nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	match, err := translate(Fastchess, `-each option.Threads=2 -variant fischerandom `+
		`-engine cmd=new.exe tc=inf depth=5 option.Threads=1 'args=-a "b c"' -engine cmd=d/new st=0.25 ponder `+
		`-engine 'conf=Old one' tc=20/1:10+2s`)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{
		"[{cmd ./new.exe} {name new} {dir .} {depth 5} {option.UCI_Chess960 true} {option.Threads 1} {arg -a} " +
			"{arg b c} {option.Threads 2}]",
		"[{cmd d/new} {name new_2} {dir .} {movetime 0.25s} {option.UCI_Chess960 true} {ponder true} " +
			"{option.Threads 2}]",
		"[{cmd run} {name Old one} {dir old} {tc 20/1:10+2} {arg -x} {option.UCI_Chess960 true} " +
			"{option.Hash 1048576} {ponder false} {option.Threads 2}]",
	} {
		if got := strings.ReplaceAll(fmt.Sprint(match.Players[i]), `\`, "/"); got != want {
			t.Errorf("engine %d is\n%s, want\n%s", i+1, got, want)
		}
	}
}

func TestWhatIsLackingIsRefusedByName(t *testing.T) {
	cases := map[string]string{
		"-ruonds 3":                   `unknown option -ruonds; did you mean "-rounds"`,
		"-rounds":                     "-rounds: it takes one value",
		"-rounds 0":                   "-rounds: want a whole number from 1",
		"-recover now":                "-recover: it takes no value",
		"-tournament knockout":        `-tournament: "knockout" is not supported`,
		"-seeds 2":                    `-seeds: "2" is not supported`,
		"-each proto=xboard":          `"xboard" is not supported`,
		"-each whitepov":              "whitepov is not supported",
		"-each tc=hg30":               "tc=hg30",
		"-each node=5":                `unknown setting "node"; did you mean "nodes"`,
		"-each nodes=0":               "-engine 1: it needs a limit",
		"-engine name=c":              "-engine 3: it needs cmd=",
		"-engine cmd=c book=x.bin":    "book= is not supported for one engine",
		"-sprt elo0=1":                "-sprt: it needs elo0= and elo1=",
		"-sprt model=bayesian":        `"bayesian" is not supported`,
		"-pgnout file=x notation=uci": `-pgnout: notation=uci: "uci" is not supported`,
		"-config file=config.json":    "-config: file=config.json: it is not supported",
		"-report penta=false":         "penta=false",
		"-openings order=random":      "-openings: it needs file=",
		"-engine cmd=c proto=usi -engine cmd=d proto=uci": "proto= is not supported unless",
		"-engine cmd=c timemargin=5 -each tc=1":           "timemargin= is not supported unless",
	}
	for option := range lacking() {
		cases[option] = option + " is not supported: "
	}
	for line, want := range cases {
		if _, err := translate(Fastchess, twoEngines+line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add(twoEngines + `-openings file=b start=2 -pgnout g min -draw score=3 'args="x y"' -quick cmd=a --out x`)
	f.Add(twoEngines + `-rounds 3 -each 'cmd=a "b c' st=1 -log file=l`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, runner := range []Runner{Fastchess, Cutechess} {
			if match, err := translate(runner, line); err == nil && len(match.Players) < 2 {
				t.Errorf("%q is taken for a match of %d players", line, len(match.Players))
			}
		}
	})
}
