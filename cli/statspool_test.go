package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// roundsOf writes pairs that "new" wins, one for each round. The run's number
// selects the moves, and tags go into every game.
func roundsOf(run int, tags string, rounds ...int) (text string) {
	for _, round := range rounds {
		for _, game := range [][3]string{{"new", "old", "1-0"}, {"old", "new", "0-1"}} {
			text += fmt.Sprintf("%s[Round \"%d\"]\n[White %q]\n[Black %q]\n[Result %q]\n\n1. %c3 %c6 %[5]s\n\n",
				tags, round, game[0], game[1], game[2], 'a'+run, 'a'+round)
		}
	}
	return text
}

func TestStatsCountsEachGameOnce(t *testing.T) {
	games := roundsOf(0, "", 1, 2, 3)
	file := tempFileWith(t, "games.pgn", games)
	want := runCLI(t, "stats", file, "--json").wantSuccess(`"games":6`).stdout
	// A copy that was made during the run ends in the middle of a pair.
	early := tempFileWith(t, "early.pgn", games[:len(games)/2])
	for _, paths := range [][]string{{file, file}, {file, tempFileWith(t, "copy.pgn", games)}, {early, file},
		{filepath.Dir(file), file}} {
		got := runCLI(t, append([]string{"stats", "--json"}, paths...)...).wantSuccess()
		if got.wantWarning("an earlier file had"); got.stdout != want {
			t.Errorf("%v: got %s, want %s", paths, got.stdout, want)
		}
	}
	runCLI(t, "stats", tempFileWith(t, "doubled.pgn", games+games), "--json").wantSuccess(`"games":6`, `"repeated":3`)
}

func TestStatsKeepsExperimentsApart(t *testing.T) {
	const fast, slow = "[TimeControl \"1+0.01\"]\n", "[TimeControl \"60+1\"]\n"
	for _, c := range []struct {
		files   []string
		refusal string
	}{
		{[]string{roundsOf(0, fast, 1, 2), roundsOf(1, fast, 3, 4)}, ""},
		{[]string{roundsOf(0, "", 1) + roundsOf(1, "", 1, 2) + roundsOf(2, "", 2)}, ""},
		{[]string{roundsOf(0, fast, 1, 2), roundsOf(1, fast, 1, 2)}, "a round 1 of its own"},
		{[]string{roundsOf(0, fast, 1, 2) + roundsOf(1, fast, 1, 2)}, "line 33"},
		{[]string{roundsOf(0, fast, 1, 2), roundsOf(1, slow, 3, 4)}, `TimeControl is "1+0.01" in one and "60+1"`},
		{[]string{roundsOf(0, "[Event \"a\"]\n", 1, 2) + roundsOf(1, "[Event \"b\"]\n", 3, 4)}, "Event"},
	} {
		args := []string{"stats", "--json"}
		for _, text := range c.files {
			args = append(args, tempFileWith(t, "run.pgn", text))
		}
		if c.refusal != "" {
			runCLI(t, args...).wantFailure(exitUsage, "different experiments of new and old", c.refusal, "--pool")
			args = append(args, "--pool")
		}
		runCLI(t, args...).wantSuccess(`"games":8`)
	}
}

func TestStatsPoolsFoldersOnlyOfTheSamePlayers(t *testing.T) {
	play := func(player, seed string) string {
		dir := t.TempDir()
		runCLI(t, "match", player+",hash=1,name=new", "none,hash=1,name=old", "--game", "chess", "--nodes", "100",
			"--pairs", "2",
			"--max-plies", "30", "--seed", seed, "--out", dir).wantSuccess()
		return dir
	}
	first, more, changed, copied := play("hand", "1"), play("hand", "2"), play("hand,futility.margin=120", "3"),
		t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(first)); err != nil {
		t.Fatal(err)
	}
	runCLI(t, "stats", first, filepath.Join(more, "journal"), copied, "--json").wantSuccess(`{"games":8`)
	runCLI(t, "stats", first, changed).wantFailure(exitUsage, `new played with the futility.margin "" in one and "120"`)
}

func TestStatsOfManyPlayersListsThemWithoutACrossTable(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		names := strings.NewReplacer(`"new"`, fmt.Sprintf(`"p%d"`, i), `"old"`, fmt.Sprintf(`"p%d"`, i+1))
		text.WriteString(names.Replace(roundsOf(0, "", 1)))
	}
	got := runCLI(t, "stats", tempFileWith(t, "ladder.pgn", text.String())).wantSuccess("p0 leads the 1001 players")
	if len(got.stdout) > 300_000 {
		t.Errorf("the tables take %d bytes", len(got.stdout))
	}
}
