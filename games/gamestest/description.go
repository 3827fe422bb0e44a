package gamestest

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
)

// checkDescription checks the fields that all other checks rely on.
func checkDescription(game *games.Game) {
	switch {
	case game == nil:
		failf("the game is nil")
	case !isWord(game.Name):
		failf("Name is %q, want one word", game.Name)
	case game.Protocol != "" && game.Protocol != "uci" && game.Protocol != "usi":
		failf(`Protocol is %q, want "uci", "usi" or ""`, game.Protocol)
	case game.Files < 1 || game.Ranks < 1 || game.Squares() > games.MaxSquares:
		failf("the board is %d by %d, want 1 to %d squares", game.Files, game.Ranks, games.MaxSquares)
	case game.MaxPlies < 1:
		failf("MaxPlies is %d, want a positive number", game.MaxPlies)
	case game.Locate == nil || game.Start == nil || game.Parse == nil:
		failf("Locate, Start and Parse must all be set")
	case len(game.Formats) > 0 && game.ReadRecords == nil:
		failf("a game with Formats needs ReadRecords")
	}
	for _, extension := range game.Extensions {
		if !isWord(extension) || extension[0] == '.' {
			failf("Extensions holds %q, want a word without the dot", extension)
		}
	}
	checkFormats(game)
	checkKinds(game.Kinds)
	checkEvaluations(game.Evaluators)
}

func checkFormats(game *games.Game) {
	taken := map[string]bool{}
	for _, format := range game.Formats {
		if !isWord(format.Name) || format.Name != strings.ToLower(format.Name) || taken[format.Name] {
			failf("a format is named %q, want a lower-case word of its own", format.Name)
		}
		taken[format.Name] = true
		if format.Write == nil || !slices.Contains(game.Extensions, format.Extension) {
			failf("the format %s needs Write, and an Extension that is in Extensions", format.Name)
		}
	}
}

func checkKinds(kinds []games.KindInfo) {
	if len(kinds) < 2 || len(kinds) > games.MaxKinds {
		failf("Kinds has %d entries, want 2 to %d with the unused first", len(kinds), games.MaxKinds)
	}
	taken := map[string]bool{}
	for _, kind := range kinds[1:] {
		if !isWord(kind.Name) || kind.Name != strings.ToLower(kind.Name) || taken[kind.Name] {
			failf("a kind is named %q, want a lower-case word of its own", kind.Name)
		}
		taken[kind.Name] = true
		if kind.Value < 0 || kind.Capture < kind.Value {
			failf("the %s has Value %d and Capture %d, want 0 ≤ Value ≤ Capture", kind.Name, kind.Value, kind.Capture)
		}
	}
}

func checkEvaluations(evaluations []games.Evaluation) {
	if len(evaluations) == 0 {
		failf("Evaluators is empty")
	}
	taken := map[string]bool{}
	for _, e := range evaluations {
		if !isWord(e.Name) || taken[e.Name] {
			failf("an evaluator is named %q, want a word of its own", e.Name)
		}
		taken[e.Name] = true
		if e.Fingerprint == "" || e.New == nil {
			failf("evaluator %s needs Fingerprint and New", e.Name)
		}
	}
}

func checkLocate(s *suite) {
	game := s.game
	taken := map[[3]int]games.Square{}
	for square := range games.Square(game.Squares()) {
		var ranks [2]int
		for viewer := range games.Side(2) {
			file, rank := game.Locate(square, viewer)
			if file < 0 || file >= game.Files || rank < 0 || rank >= game.Ranks {
				failf("Locate(%d, %d) is %d, %d, which is off the board", square, viewer, file, rank)
			}
			place := [3]int{int(viewer), file, rank}
			if other, ok := taken[place]; ok {
				failf("Locate puts squares %d and %d in the same place for side %d", other, square, viewer)
			}
			taken[place], ranks[viewer] = square, rank
		}
		if ranks[0]+ranks[1] != game.Ranks-1 {
			failf("the sides face each other, but see square %d on ranks %d and %d", square, ranks[0], ranks[1])
		}
	}
}

func isWord(text string) bool { return text != "" && !strings.ContainsFunc(text, unicode.IsSpace) }
