package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

func TestRequireSetsTheExitStatus(t *testing.T) {
	runCLI(t, quickMatch("hand", "none", "--sprt", "0,5", "--require", "H1")...).wantFailure(exitUnmet, "no verdict")
	runCLI(t, quickMatch("hand", "none", "--require", "H1")...).wantFailure(exitUsage, "needs a test")
	runCLI(t, quickMatch("hand", "none", "--sprt", "0,5", "--require", "H2")...).wantFailure(exitUsage, "H0 or H1")
	out := filepath.Join(t.TempDir(), "result")
	passed := []string{"stats", "--pentanomial", "10,500,2000,900,40", "--sprt", "0,5", "--out", out, "--require"}
	runCLI(t, append(passed, "H0")...).wantFailure(exitUnmet, "ends with H1")
	if text, _ := os.ReadFile(out); !strings.Contains(string(text), "The test passes") {
		t.Errorf("the result is %q", text)
	}
	runCLI(t, append(passed, "H1")...).wantSuccess()
}

func TestEachYieldsToAPlayersOwnSettings(t *testing.T) {
	a := newApp(process{}, testGames())
	a.presets = map[string][]player.KeyValue{"big": {{Key: "cmd", Value: "b"}, {Key: "option.hash", Value: "99"}}}
	a.each = []string{"cmd=a,option.Hash=16,arg=-x", "nodes=50"}
	players, err := a.players([]string{"name=n", "big,arg=-y,nodes=7"})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"a -x 16 nodes=50", "b -y 99 nodes=7"} {
		p := players[i]
		got := p.Command + " " + strings.Join(p.Args, " ") + " " + p.Options[0].Value + " " + p.Limits.String()
		if got != want {
			t.Errorf("player %d is %q, want %q", i+1, got, want)
		}
	}
	runCLI(t, quickMatch("hand", "none", "--each", "option.Hash=1")...).
		wantFailure(exitUsage, "outside engines", "--each")
	t.Chdir(t.TempDir())
	for _, settings := range []string{"arg=-c", "build=x", "option.Log=x"} {
		writeFiles(t, map[string]string{localConfig: "match:\n  each: " + settings})
		runCLI(t, "match", "cmd=a", "cmd=b").wantFailure(exitUsage, "may not do")
	}
}

func TestTheStandingAndTheCommitBlock(t *testing.T) {
	p := selfplay.NewPairing([5]int{559, 3841, 7174, 3978, 642})
	p.Players = []selfplay.PlayerResult{{Limits: "tc=10+0.1", Bench: 10408355}, {Limits: "tc=10+0.1"}}
	if err := p.Test(selfplay.SPRT{Elo1: 3}); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	result := selfplay.MatchResult{Pairing: p}
	writeCommitBlock(&text, result, player.Settings{Options: []player.KeyValue{{Key: "hash", Value: "32"}}})
	// OpenBench has published the same Elo and LLR for these pairs.
	if want := `
Elo   | 3.25 +- 2.36 (95%)
SPRT  | 10+0.1s Threads=1 Hash=32MB
LLR   | 2.98 (-2.94, 2.94) [0.00, 3.00] normalized
Games | N: 32388 W: 5262 L: 4959 D: 22167
Penta | [559, 3841, 7174, 3978, 642]

Bench: 10408355
`; !strings.HasSuffix(text.String(), want) {
		t.Errorf("got %s", &text)
	}
	if err := p.Test(selfplay.SPRT{Elo0: 4, Elo1: 6}); err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`^LLR -?0\.\d\d, .*Elo \+3\.3 .*` +
		`pentanomial \[559, 3841, 7174, 3978, 642\], about \d\d0+ games left$`)
	if status := matchStatus(result); !want.MatchString(status) {
		t.Error(status)
	}
	runCLI(t, quickMatch("hand", "none", "--sprt", "0,5")...).
		wantSuccess("SPRT  | nodes=100 Threads=1\n", "Games | N: 2")
	if plain := runCLI(t, quickMatch("hand", "none")...).wantSuccess(); strings.Contains(plain.stdout, "|") {
		t.Error(plain.stdout)
	}
}
