package selfplay

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/player"
)

// cheapMatch describes games of a few milliseconds between the players.
func cheapMatch(t testing.TB, pairs int, specs ...string) MatchOptions {
	t.Helper()
	o := MatchOptions{
		Pairs: pairs, Limits: Limits{Nodes: 150}, Jobs: 1, Adjudication: Adjudication{MaxPlies: 60, ResignScore: 300},
	}
	for _, spec := range specs {
		player, err := parsePlayer(spec)
		if err != nil {
			t.Fatal(err)
		}
		if !player.Outside() {
			player.HashMB = 1
		}
		o.Players = append(o.Players, player)
	}
	return o
}

// playMatch returns the result and the warnings, one a line.
func playMatch(t testing.TB, game *games.Game, o MatchOptions) (MatchResult, string) {
	t.Helper()
	var warnings []string
	o.Warn = func(message string) { warnings = append(warnings, message) }
	result, err := Match(t.Context(), game, o)
	if err != nil {
		t.Fatal(err)
	}
	return result, strings.Join(warnings, "\n")
}

// timeless returns a result as JSON, without what varies from run to run.
func timeless(t testing.TB, result MatchResult) string {
	t.Helper()
	pairings := slices.Clone(result.Pairings)
	if result.Pairing != nil {
		pairings = append(pairings, *result.Pairing)
	}
	for i := range pairings {
		pairings[i].Players = slices.Clone(pairings[i].Players)
		for j := range pairings[i].Players {
			player := &pairings[i].Players[j]
			player.Seconds, player.NPS, player.Limits = 0, 0, ""
			player.MillisPerMove, player.ProcessorMillisPerMove, pairings[i].Unfair = 0, 0, ""
		}
	}
	text, err := json.Marshal(MatchResult{Pairings: pairings, Ratings: result.Ratings})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func gamesPath(game *games.Game, dir string) string {
	return filepath.Join(dir, "games."+records.Extension(game))
}

func savedGames(t testing.TB, game *games.Game, dir string) (saved []games.Record) {
	t.Helper()
	for record, err := range records.Read(t.Context(), game, []string{gamesPath(game, dir)},
		records.Options{Strict: true}) {
		if err != nil {
			t.Fatal(err)
		}
		saved = append(saved, record)
	}
	return saved
}

// timelessGames returns the saved games as text, without their times and dates.
func timelessGames(t testing.TB, game *games.Game, dir string) string {
	t.Helper()
	var text strings.Builder
	for _, record := range savedGames(t, game, dir) {
		record.Tags = []games.Tag{{Name: "Round", Value: record.Tag("Round")}}
		for i := range record.Notes {
			record.Notes[i].Elapsed = 0
		}
		if err := records.Write(&text, game, record); err != nil {
			t.Fatal(err)
		}
	}
	return text.String()
}

// wantAgreement requires the journal and the game file to give the result.
func wantAgreement(t *testing.T, game *games.Game, dir string, result MatchResult) {
	t.Helper()
	read, err := ReadMatch(dir)
	if got, want := timeless(t, read), timeless(t, result); err != nil || got != want {
		t.Errorf("the journal gives\n%s\nwant\n%s\nerror %v", got, want, err)
	}
	tallied, leftOut, err := Tally(records.Read(t.Context(), game, []string{gamesPath(game, dir)}, records.Options{
		Strict: true,
	}))
	if err != nil || leftOut != 0 {
		t.Fatalf("the game file: %d games left out, error %v", leftOut, err)
	}
	if result.Pairing != nil {
		tallied.Repeated, tallied.SPRT, tallied.LLR, tallied.Verdict = result.Repeated, result.SPRT, result.LLR,
			result.Verdict
	}
	if got, want := timeless(t, tallied), timeless(t, result); got != want {
		t.Errorf("the game file gives\n%s\nwant\n%s", got, want)
	}
}

func fileWith(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	overwrite(t, path, content)
	return path
}

func overwrite(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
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

func parsePlayer(spec string) (PlayerSpec, error) { return parseWith(spec, nil) }

func parseWith(spec string, presets map[string][]Setting) (PlayerSpec, error) {
	return player.Parse(spec, presets, player.Host{})
}
