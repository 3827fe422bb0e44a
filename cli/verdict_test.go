package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/selfplay"
)

func TestFewOrLikePairsGetAWideIntervalInTablesAndJSON(t *testing.T) {
	runCLI(t, "stats", "--pentanomial", "0,0,6,4,0").wantSuccess("+70.4 (-67.9 to +178.4)", "88.0%", "within noise")
	runCLI(t, "stats", "--pentanomial", "0,0,0,0,50").wantSuccess("+1200 (+430.7 or more)", "is stronger")
	for counts, least := range map[string]float64{"0,0,6,4,0": 70, "0,0,10,0,0": 60, "0,0,0,60,0": 20,
		"0,0,0,0,50": 500, "0,0,0,1,0": 200} {
		var got selfplay.Pairing
		runCLI(t, "stats", "--pentanomial", counts, "--json").decode(&got)
		if got.Elo95 < least || got.Elo-got.Elo95 > got.EloLow+1e-9 || (got.LOS > 0.975) != (got.EloLow > 0) ||
			(got.NEloLow > 0) != (got.EloLow > 0) {
			t.Errorf("%s: got %+v", counts, got)
		}
	}
}

func TestATestOnAFewLopsidedOpeningsEndsWithoutAVerdict(t *testing.T) {
	// Only the first player takes a mate in one, which three of the openings offer.
	var book strings.Builder
	for _, rank := range strings.Fields("R6K 1R5K 2R4K B6K 1B5K 2B4K 3B3K 4B2K") {
		fmt.Fprintf(&book, "6k1/5ppp/8/8/8/8/5PPP/%s w - -\n", rank)
	}
	dir := t.TempDir()
	args := []string{
		"match", fakeengine.Player("fickle") + ",option.Skill=100,name=a",
		fakeengine.Player("fickle", "seed=999") + ",option.Skill=0,name=b",
		"--game", "chess", "--nodes", "1", "--max-plies", "2", "--jobs", "1", "--sprt", "0,30", "--out", dir,
		"--openings", tempFileWith(t, "book.epd", book.String()),
	}
	const sentence = "The test has no verdict. More games of these openings (8) can tell no more"
	runCLI(t, append(args, "--pairs", "12")...).wantSuccess("8, which came round again", "needs more games")
	var match, recorded selfplay.Pairing
	runCLI(t, append(args, "--json")...).decode(&match)
	runCLI(t, "stats", filepath.Join(dir, "games.pgn"), "--sprt", "0,30", "--json").decode(&recorded)
	for _, got := range []selfplay.Pairing{match, recorded} {
		if !got.Exhausted || got.Verdict != "continue" || got.Effective > 10 || got.Games != match.Games ||
			got.Games > 400 {
			t.Errorf("got %+v", got)
		}
	}
	runCLI(t, args...).wantSuccess(sentence, fmt.Sprint(match.Games, ": "))
	runCLI(t, "stats", dir).wantSuccess(sentence)
	// The same counts from independent pairs would pass.
	runCLI(t, "stats", "--sprt", "0,30", "--pentanomial",
		strings.ReplaceAll(fmt.Sprint(match.Pentanomial), " ", ",")).wantSuccess("The test passes")
}

func TestStatsFindsOpeningsThatAreNotMarked(t *testing.T) {
	// The first player wins both games of two openings, and loses those of a third.
	var text strings.Builder
	for round := range 24 {
		winner := round % 3 / 2
		for i, names := range [][2]string{{"a", "b"}, {"b", "a"}} {
			fmt.Fprintf(&text, "[Round \"%d\"]\n[White %q]\n[Black %q]\n[Result %q]\n\n1. %c4 Nf6 2. %c3 %c6 %[4]s\n\n",
				round+1, names[0], names[1], []string{"1-0", "0-1"}[i^winner], 'c'+round%3, 'a'+i, 'a'+round/3%5)
		}
	}
	runCLI(t, "stats", tempFileWith(t, "games.pgn", text.String())).wantSuccess("3, which came round again",
		"within noise")
}

func TestARunThatForfeitsDecideFailsEarly(t *testing.T) {
	play := []string{"--game", "chess", "--nodes", "20", "--max-plies", "20", "--jobs", "1"}
	for fault, ending := range map[string]string{"crash": "crash", "illegal": "illegal-move"} {
		dir := t.TempDir()
		match := slices.Concat([]string{"match", "hand,hash=1", fakeengine.Player(fault) + ",name=broken", "--sprt",
			"0,5", "--out", dir}, play)
		for _, args := range [][]string{match, match, append(match, "--json"), {"stats", dir},
			{"stats", dir, "--json"}} {
			got := runCLI(t, args...)
			if got.status != exitFailed || !strings.Contains(got.stderr, "forfeited 0 and broken 6 (6 "+ending) ||
				strings.Contains(got.stdout, "passes") || strings.Contains(got.stderr, "goes on") {
				t.Errorf("%v: got %+v", args, got)
			}
		}
		if got := runCLI(t, "stats", filepath.Join(dir, "games.pgn")); got.status != exitFailed ||
			!strings.Contains(got.stdout, "no verdict") {
			t.Errorf("its games give %+v", got)
		}
	}
	broken := fakeengine.Player("crash")
	for _, args := range [][]string{{broken, "hand,hash=1", "--pairs", "1"}, {"hand,hash=1", "none,hash=1", broken}} {
		if got := runCLI(t, slices.Concat([]string{"match"}, args, play)...); got.status != exitFailed ||
			!strings.Contains(got.stderr, "forfeits decide") {
			t.Errorf("%v: got %+v", args, got)
		}
	}
	dir := t.TempDir()
	for range 2 {
		runCLI(t, slices.Concat([]string{"tune", broken, "--params", "Skill", "--out", dir}, play)...).
			wantFailure(exitFailed, "forfeits decide the result", "6 of 6 tuning games")
	}
	if _, err := os.Stat(filepath.Join(dir, "tuned.yaml")); err == nil {
		t.Error("values that forfeits chose were saved")
	}
}

func TestAWorkerEndsWithTheRunThatForfeitsDecide(t *testing.T) {
	dir, broken := t.TempDir(), fakeengine.Player("crash")
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	ended := make(chan cliResult, 1)
	go func() {
		ended <- cliRun{ctx: ctx}.run(t, "match", broken, "hand,hash=1", "--game", "chess", "--nodes", "20",
			"--listen", "127.0.0.1:0", "--jobs", "0", "--out", dir)
	}()
	url := filepath.Join(dir, "join-url")
	for _, err := os.Stat(url); err != nil && len(ended) == 0; _, err = os.Stat(url) {
		time.Sleep(10 * time.Millisecond)
	}
	worker := cliRun{ctx: ctx}.run(t, "worker", "--join", url, "--jobs", "1", "--engine", broken)
	for _, got := range []cliResult{worker, <-ended} {
		if got.status != exitFailed || !strings.Contains(got.stderr, "forfeits decide the result") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAnUnfairResultFails(t *testing.T) {
	t.Chdir(t.TempDir())
	// The engine reports the same count of nodes whatever its limit.
	match := "match hand " + fakeengine.Player("nodes=50000") + " --game chess --nodes 50 --pairs 1 --out m"
	for _, line := range []string{match, match + " --json", "stats m", "stats m/games.pgn"} {
		r := runCLI(t, strings.Fields(line)...)
		r.want(exitFailed, r.stderr, []string{"the result is not fair: at nodes=50", "50000"})
	}
}

func TestStatsGivesNoVerdictWhenManyGamesAreBad(t *testing.T) {
	game := func(round int, white, black, moves string) string {
		return fmt.Sprintf("[Round \"%d\"]\n[White %q]\n[Black %q]\n\n%s\n\n", round, white, black, moves)
	}
	good := game(1, "a", "b", scholarsMate) + game(1, "b", "a", "1. f3 e5 2. g4 Qh4# 0-1")
	bad := game(2, "a", "b", "1. e4 e5 2. Ke3 0-1")
	runCLI(t, "stats", tempFileWith(t, "one.pgn", good+bad)).wantWarning("skipped")
	runCLI(t, "stats", tempFileWith(t, "many.pgn", good+strings.Repeat(bad, 2))).
		wantFailure(exitFailed, "2 games are bad and 2 count")
}
