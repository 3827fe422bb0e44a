package cli

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/sentei/sentei/player/protocol/compliance"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

func TestSenteisOwnEnginePassesTheCheck(t *testing.T) {
	for _, game := range testGames() {
		var report compliance.Report
		runCLI(t, "check", engineWithGenfens(t), "--game", game.Name, "--patience", "5m", "--json").decode(&report)
		if !report.OK || len(report.Checks) != 12 {
			t.Errorf("%s: %+v", game.Name, report)
		}
	}
}

func TestTheCheckNamesWhatAnEngineGetsWrong(t *testing.T) {
	declared := "option name A type spin default 9 min 1 max 4\noption name B type number\n" +
		"option name C type spin default 1"
	for script, want := range map[string][]string{
		"score=-70": {
			"wrong handshake\n        it gives no id author", "ok    clocks", "ok    quit",
			"wrong stop\n        it answers an infinite search before stop\n          > position startpos moves",
		},
		"illegal": {`"bestmove a1a1" is not legal in `},
		"twice":   {"when no search is owed an answer"},
		"crash":   {"wrong depth\n        it crashed: exit status 3; its last error output is assertion failed"},
		"declare=" + hex.EncodeToString([]byte(declared)): {
			`option "A", "9", is not among`, `type number" is not of the form`, `"C" lacks a min or max`,
		},
	} {
		r := runCLI(t, "check", fakeengine.Player(script), "--game", "chess", "--patience", "5m")
		r.wantFailure(exitFailed, "problems found").want(exitFailed, r.stdout, want)
	}
	command, args := fakeengine.Command("only=usi", "illegal")
	r := cliRun{name: "fastchess"}.run(t, append([]string{"--compliance", command}, args...)...)
	if r.wantFailure(exitFailed); !strings.Contains(r.stdout, "> go btime 1000 wtime") {
		t.Errorf("a USI engine is sent\n%s", r.stdout)
	}
}
