package cli

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/selfplay"
)

func TestStatsAgreesWithFishtest(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "stats/sprt.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) != 43 {
		t.Fatalf("%d lines, want a header and 42 rows", len(lines))
	}
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Fields(line)
		for i, column := range strings.Fields(lines[0]) {
			row[column] = cells[i]
		}
		for _, model := range []string{"normalized", "logistic"} {
			var got map[string]any
			runCLI(t, "stats", "--pentanomial", strings.Join(cells[1:6], ","), "--sprt", row["elo0"]+","+row["elo1"],
				"--sprt-model", model, "--json").decode(&got)
			row["llr"] = row["llr_"+model]
			keys := []string{"score", "elo", "llr", "elo95", "elo_low", "elo_high", "nelo", "nelo95", "los"}
			// Fishtest's intervals hold only where many pairs differ from the commonest kind.
			if pairs, _ := stats.ParsePentanomial(strings.Join(cells[1:6],
				",")); pairs.Pairs()-slices.Max(pairs[:]) <= 100 {
				keys = keys[:3]
			}
			for _, key := range keys {
				value, isNumber := got[key].(float64)
				if want, err := strconv.ParseFloat(row[key], 64); err != nil || !isNumber ||
					math.Abs(value-want) > 1e-6*max(1, math.Abs(want)) {
					t.Errorf("%s, %s: %s = %v, want %s", row["name"], model, key, got[key], row[key])
				}
			}
		}
	}
}

func TestStatsOfCounts(t *testing.T) {
	runCLI(t, "stats", "--pentanomial", "1,2,0,4,5", "--json").wantSuccess(`"wins":14,"draws":6,"losses":4`)
	runCLI(t, "stats", "--pentanomial", "48,910,2104,1032,66", "--sprt", "0,5").wantSuccess("overstate its verdict")
	runCLI(t, "stats", "--pentanomial", "[48, 910, 2104, 1032, 66]", "--sprt", "0,5").
		wantSuccess("+6.6 ± 4.0", "LLR 3.38", "H1", "than to 0 normalised Elo.")
	runCLI(t, "stats", "--pentanomial", "46108,6320,1,0,0", "--sprt", "0,5", "--sprt-model", "logistic", "--json").
		wantSuccess(`"verdict":"H0"`)
	for phrase, args := range map[string][]string{
		"give either":       {},
		"five counts":       {"--pentanomial", "1,2,3"},
		"not a whole":       {"--pentanomial", "1,2,-3,4,5"},
		"model's range":     {"--pentanomial", "1,2,3,4,5", "--sprt", "0,300"},
		"wrong order":       {"--pentanomial", "1,2,3,4,5", "--sprt", "5,0"},
		"name no players":   {"--pentanomial", "1,2,3,4,5", "--first", "new"},
		"or a match's fold": {"--pentanomial", "1,2,3,4,5", "games.pgn"},
	} {
		runCLI(t, append([]string{"stats"}, args...)...).wantFailure(exitUsage, phrase)
	}
}

func TestStatsOfAFolderAndOfItsGamesAgreeWithTheMatch(t *testing.T) {
	for game, file := range map[string]string{"chess": "games.pgn", "shogi": "games.csa"} {
		dir := t.TempDir()
		match := runCLI(t, "match", "hand,hash=1,name=a", "none,hash=1,nodes=30,name=b", "--game", game, "--nodes",
			"200", "--pairs", "3",
			"--resign-score", "300", "--sprt", "0,5", "--out", dir, "--json")
		if got := runCLI(t, "stats", dir, "--json").wantSuccess(); got.stdout != match.wantSuccess().stdout {
			t.Errorf("the folder gives %s, the match gave %s", got.stdout, match.stdout)
		}
		var want, got selfplay.MatchResult
		match.decode(&want)
		runCLI(t, "stats", filepath.Join(dir, file), "--sprt", "0,5", "--json").decode(&got)
		if got.Pentanomial != want.Pentanomial || got.Wins != want.Wins || *got.LLR != *want.LLR ||
			got.Players[0].Name != "a" {
			t.Errorf("%s gives %+v, the match gave %+v", file, got.Pairing, want.Pairing)
		}
	}
}

func TestStatsOfAnotherRunnersGames(t *testing.T) {
	pgn := func(games ...string) (text string) {
		for _, game := range games {
			w := strings.Fields(game)
			text += fmt.Sprintf("[Round %q]\n[White %q]\n[Black %q]\n[Result %q]\n\n1. e4 e5 %[4]s\n\n", w[0], w[1],
				w[2], w[3])
		}
		return text
	}
	// In the order in which they finished, with one game still lacking its partner.
	two := pgn("1 old new 0-1", "2 new old 1-0", "1 new old 1-0", "3 new old 0-1", "2 old new 1/2-1/2")
	for first, want := range map[string]string{
		"new": `"wins":3,"draws":1,"losses":0,"pentanomial":[0,0,0,1,1]`,
		"old": `"wins":0,"draws":1,"losses":3,"pentanomial":[1,1,0,0,0]`,
	} {
		cliRun{stdin: strings.NewReader(two)}.run(t, "stats", "-", "--first", first, "--json").
			wantSuccess(want, `"players":[{"name":"`+first).wantWarning("partner: 1")
	}
	runCLI(t, "stats", tempFileWith(t, "two.pgn", two), "--first", "newer").wantFailure(exitUsage, `"new" and "old"`)

	// Which game finished first decides neither the sign nor a verdict.
	for _, text := range []string{two, pgn("2 new old 1-0", "2 old new 1/2-1/2", "1 old new 0-1", "1 new old 1-0")} {
		path := tempFileWith(t, "games.pgn", text)
		runCLI(t, "stats", path).wantSuccess("new against old", "3 won")
		runCLI(t, "stats", path, "--sprt", "0,5").wantFailure(exitUsage, "--first")
		runCLI(t, "stats", path, "--sprt", "0,5", "--first", "old").wantSuccess("old against new")
	}

	three := tempFileWith(t, "three.pgn", two+pgn("4 old third 1-0", "4 third old 1-0"))
	runCLI(t, "stats", three, "--json").wantSuccess(`"ratings":[{"name":"new"`)
	runCLI(t, "stats", three, "--sprt", "0,5").wantFailure(exitUsage, "two players")
	runCLI(t, "stats", tempFileWith(t, "one.pgn", pgn("1 a b 1-0"))).wantFailure(exitFailed, "colours swapped")
	runCLI(t, "stats", filepath.Join(t.TempDir(), "absent.pgn")).wantFailure(exitFailed, "absent.pgn")
}

func TestStatsOfAStoredJournal(t *testing.T) {
	path := filepath.Join("..", "selfplay", "testdata", "sprt", "journal")
	runCLI(t, "stats", path, "--sprt-model", "logistic").
		wantSuccess("2 won, 4 drawn, 0 lost", "[0, 10] normalized").wantWarning("no effect without --sprt")
}
