package cli

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

// The test binary also serves as an outside engine.
func TestMain(m *testing.M) {
	fakeengine.RunIfAsked(testGames()...)
	servePlayerIfAsked()
	actAsSenteiIfAsked()
	os.Exit(m.Run())
}

// quickMatch is a command line for a pair of short games; later flags win.
func quickMatch(words ...string) []string {
	return append([]string{"match", "--nodes", "100", "--pairs", "1", "--max-plies", "30"}, words...)
}

func wantMatchKeys(t *testing.T, object json.RawMessage, keys string) map[string]json.RawMessage {
	t.Helper()
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(object, &fields); err != nil {
		t.Fatal(err)
	}
	for key := range strings.FieldsSeq(keys) {
		if fields[key] == nil {
			t.Errorf("no key %q in %s", key, object)
		}
	}
	return fields
}

func TestMatchJSON(t *testing.T) {
	const pairing = "games wins draws losses pentanomial score elo elo95 nelo nelo95 los endings players"
	first := func(list json.RawMessage) json.RawMessage {
		var items []json.RawMessage
		if err := json.Unmarshal(list, &items); err != nil || len(items) == 0 {
			t.Fatalf("%s is no list: %v", list, err)
		}
		return items[0]
	}
	var output json.RawMessage
	runCLI(t, quickMatch("hand", "none", "--sprt", "0,5", "--json")...).decode(&output)
	fields := wantMatchKeys(t, output, pairing+" llr verdict")
	wantMatchKeys(t, first(fields["players"]), "name nodes seconds nps depth")

	runCLI(t, quickMatch("hand", "none", "futility", "--json")...).decode(&output)
	fields = wantMatchKeys(t, output, "pairings ratings")
	if len(fields) != 2 || wantMatchKeys(t, first(fields["pairings"]), pairing)["llr"] != nil {
		t.Errorf("a tournament prints %s", output)
	}
	wantMatchKeys(t, first(fields["ratings"]), "name elo elo95")
}

func TestMatchGoesOnInItsFolder(t *testing.T) {
	dir := t.TempDir()
	args := func(more ...string) []string {
		return append(quickMatch("hand", "none", "--game", "chess", "--out", dir), more...)
	}
	runCLI(t, args()...).wantSuccess("hand against none", "within noise")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		defer interrupt()
		for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
			if result, err := selfplay.ReadMatch(dir); err != nil || result.Games > 2 {
				return
			}
		}
	}()
	cliRun{ctx: ctx}.run(t, args("--pairs", "1000000", "--jobs", "1")...).
		wantFailure(exitInterrupted, "the same command goes on")

	var result selfplay.MatchResult
	runCLI(t, args("--pairs", "5", "--jobs", "2", "--json")...).decode(&result)
	pgn, err := os.ReadFile(filepath.Join(dir, "games.pgn"))
	if saved := strings.Count(string(pgn), "[Event "); err != nil || result.Games < 10 || saved != result.Games {
		t.Errorf("%d games, of which %d are saved; error %v", result.Games, saved, err)
	}
	runCLI(t, args("--seed", "2")...).wantFailure(exitUsage, "seed was")
	runCLI(t, args("--adjudicate=false")...).wantFailure(exitUsage, `resign-moves was "4" and is now "0"`)
}

func TestMatchInfersTheGame(t *testing.T) {
	both, uci, usi := fakeengine.Player(), fakeengine.Player("only=uci"), fakeengine.Player("only=usi")
	epd := tempFileWith(t, "book.epd", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq -\n")
	for _, c := range []struct {
		file string
		args []string
	}{
		{"games.csa", []string{"hand", "none"}},
		{"games.csa", []string{"hand", both}},
		{"games.csa", []string{usi, both}},
		{"games.pgn", []string{"hand", uci}},
		{"games.pgn", []string{both, uci}},
		{"games.pgn", []string{both, both, "--openings", epd}},
		{"games.pgn", []string{both, both, "--game", "chess"}},
	} {
		dir := t.TempDir()
		runCLI(t, quickMatch(append(c.args, "--out", dir)...)...).wantSuccess()
		if _, err := os.Stat(filepath.Join(dir, c.file)); err != nil {
			t.Errorf("%q: %v", c.args, err)
		}
	}
	runCLI(t, quickMatch(both, both)...).wantFailure(exitUsage, "--game")
	runCLI(t, quickMatch(uci, usi)...).wantFailure(exitUsage, "share no")
}

func TestMatchLogsTheProtocolAndWarnsOfFaults(t *testing.T) {
	log := filepath.Join(t.TempDir(), "new", "engines.log")
	frail := fakeengine.Player("crash=2", "once="+filepath.Join(t.TempDir(), "struck")) + ",name=frail"
	runCLI(t, quickMatch(frail, "hand", "--game", "chess", "--log", log)...).
		wantSuccess("1 crash").wantWarning("frail lost game 1 of round 1 (crash)")
	if text, err := os.ReadFile(log); err != nil || !strings.Contains(string(text), "> go nodes 100") {
		t.Errorf("the log holds %q, error %v", text, err)
	}
}

func TestMatchRefusesBadInput(t *testing.T) {
	for words, want := range map[string]string{
		"hand":                              "wrong number of arguments",
		"hand hnad":                         `did you mean "hand"`,
		"hand none,futility.margn=1":        `did you mean "futility.margin"`,
		"hand none --pairs 0":               "--pairs",
		"hand none --sprt 5":                "--sprt",
		"hand none --sprt 5,0":              "wrong order",
		"hand none --sprt-model x":          "normalized",
		"hand none hand --sprt 0,5":         "two players",
		"hand none --tc 1+1 --byoyomi 1s":   "not both",
		"hand none --time-margin -1s":       "--time-margin",
		"hand none --stall-limit 0s":        "--stall-limit",
		"hand none --opening-plies 4":       "a file of openings",
		"hand none --movetime 100":          "100ms",
		"hand cmd=x,threads=2 --game chess": "option.NAME=VALUE",
	} {
		runCLI(t, quickMatch(strings.Fields(words)...)...).wantFailure(exitUsage, want)
	}
	runCLI(t, quickMatch("hand", fakeengine.Player()+",option.Skil=1", "--game", "chess")...).
		wantFailure(exitUsage, `"Skill"`)
	for words, want := range map[string]string{
		"hand cmd=no-such-engine":           "no-such-engine",
		"hand learned,model=no-such.sentei": "no-such.sentei",
		"hand none --openings no-such-file": "no-such-file",
	} {
		runCLI(t, quickMatch(strings.Fields(words)...)...).wantFailure(exitFailed, want)
	}
}
