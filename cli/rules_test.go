package cli

import (
	"bufio"
	"context"
	"encoding/hex"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// Gote is far behind with 27 points, which win under one rule and draw under the other.
const enteredKing = "4K4/9/9/9/9/9/9/+p3k4/+p+p+p+p+p+p+p+p+p b RB4G4S4N4LP7p 100 moves 5a4a"

func TestAnalysisFollowsTheEnteringKingRule(t *testing.T) {
	path := tempFileWith(t, "game.sfen", enteredKing+"\n")
	for rule, want := range map[string]int{"27": -games.RuleWin, "24": 0} {
		var g analysis.Game
		runCLI(t, "analyze", path, "--player", "hand", "--depth", "2", "--entering-king", rule, "--json").decode(&g)
		if got := g.Moves[0].Score; got != want {
			t.Errorf("under %s the score is %d, want %d", rule, got, want)
		}
	}
	log := filepath.Join(t.TempDir(), "log")
	option := hex.EncodeToString([]byte("option name EnteringKingRule type combo default CSARule27 var TryRule"))
	runCLI(t, "analyze", path, "--player", fakeengine.Player("declare="+option, "log="+log), "--entering-king", "try")
	if told, _ := os.ReadFile(log); !strings.Contains(string(told), "EnteringKingRule value TryRule") {
		t.Errorf("the judge was told:\n%s", told)
	}
}

func TestRunAndCollectCheckTheRule(t *testing.T) {
	for _, command := range []string{"run", "collect"} {
		runCLI(t, command, "--out", filepath.Join(t.TempDir(), "out"), "--entering-king", "25").
			wantFailure(exitUsage, "27, 24, try, none")
	}
}

func TestTheServersBoardFollowsTheEnteringKingRule(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	defer func() { interrupt(); _, _ = io.ReadAll(output) }()
	args := []string{"serve", t.TempDir(), "--addr", "127.0.0.1:0", "--game", "chess", "--entering-king", "24"}
	go func() {
		defer stdout.Close()
		execute(ctx, process{args: args, stdin: strings.NewReader(""), stdout: stdout, stderr: io.Discard}, testGames())
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	for declared, want := range map[string]string{"false": `"canDeclareDraw":true`, "true": `"result":"1/2-1/2"`} {
		request := `{"game": "shogi", "line": "` + enteredKing + `", "declared": ` + declared + "}"
		target := address.JoinPath("api/position").String()
		response, err := http.Post(target, "application/json", strings.NewReader(request))
		if err != nil {
			t.Fatal(err)
		}
		view, _ := io.ReadAll(response.Body)
		if response.Body.Close(); !strings.Contains(string(view), want) {
			t.Errorf("no %s in %.300s", want, view)
		}
	}
}
