package cli

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Other runners part a player's settings with spaces. Here each word is a player,
// so a setting that stands alone would be a player that nobody asked for.

var (
	startsWithSetting = regexp.MustCompile(`^[\s,]*[\pL_][^=,/\\]*=`)
	setsModel         = regexp.MustCompile(`(^|,)\s*model\s*=`)
	setsCommand       = regexp.MustCompile(`(^|,)\s*(cmd|git)\s*=`)
	setsPreset        = regexp.MustCompile(`(^|,)\s*preset\s*=`)
	// spacedInQuotes is a setting that has run into the value before it.
	spacedInQuotes = regexp.MustCompile(
		`[^,\s]\s+((cmd|git|repo|build|name|dir|arg|tc|nodes|depth|` +
			`movetime|byoyomi|hash|threads|model|eval|option\.[^=,]+)=)`)
)

const useCommas = "a player's settings are joined by commas, without spaces"

// checkPlayerWords refuses a list of players in which a word holds only settings.
func checkPlayerWords(words []string) error {
	var players, loose []string
	waiting := "" // settings that stand before their player
	for i, word := range words {
		own := !startsWithSetting.MatchString(word) || setsCommand.MatchString(word) || setsPreset.MatchString(word)
		if !own && setsModel.MatchString(word) {
			// A model brings its preset, so it is a player unless the one before could take it.
			own = i == 0 || len(words) == 2 || setsModel.MatchString(words[i-1]) || setsCommand.MatchString(words[i-1])
		}
		trimmed := strings.Trim(word, ", ")
		switch {
		case own || len(words) == 1:
			players, waiting = append(players, trimmed+waiting), ""
			continue
		case len(players) == 0 || waiting != "" || i+1 < len(words) && namedFirst(words, i):
			waiting += "," + trimmed
		default:
			players[len(players)-1] += "," + trimmed
		}
		loose = append(loose, word)
	}
	if len(loose) == 0 {
		return nil
	}
	advice := "A built-in player starts with its preset, as in " + shellWord("learned,"+strings.Trim(loose[0], ", "))
	if len(players) == 0 || waiting != "" {
		return usagef("%q is a setting, not a player. %s", loose[0], advice)
	}
	for i, player := range players {
		players[i] = shellWord(player)
	}
	return usagef("%q is a setting, not a player; %s:\n  %s\n%s", loose[0], useCommas, strings.Join(players, " "),
		advice)
}

// checkSpacedEach refuses a setting that follows those of --each, and so is meant for all.
func checkSpacedEach(args []string) error {
	at := slices.Index(args, "--each") + 1
	if at == 0 || at == len(args) {
		return nil
	}
	end := at + 1
	for end < len(args) && startsWithSetting.MatchString(args[end]) && !setsCommand.MatchString(args[end]) {
		end++
	}
	if end == at+1 {
		return nil
	}
	return usagef("%q stands alone; %s: --each %s", args[at+1], useCommas, shellWord(strings.Join(args[at:end], ",")))
}

// namedFirst reports whether word i opens a player, as in "name=a cmd=./a name=b cmd=./b".
func namedFirst(words []string, i int) bool {
	return strings.HasPrefix(words[0], "name=") && strings.HasPrefix(words[i], "name=")
}

// checkPlayerText refuses settings that are spaced within one quoted word.
func checkPlayerText(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		// An argument, an option's value and a build command are the engine's own business.
		key := strings.TrimSpace(part)
		if strings.HasPrefix(key, "arg=") || strings.HasPrefix(key, "option.") || strings.HasPrefix(key, "build=") {
			continue
		}
		if found := spacedInQuotes.FindStringSubmatch(part); found != nil {
			return usagef("player %q: %s; put a comma before %s", text, useCommas, found[1])
		}
	}
	return nil
}

// checkLooseSettings refuses a setting among arguments that are no list of players:
// after "tune cmd=./engine", or after a flag such as --player.
func checkLooseSettings(cmd *cobra.Command, args []string) error {
	if strings.Contains(cmd.Use, "PLAYER...") {
		return nil
	}
	var players []string
	if strings.HasSuffix(cmd.Use, " PLAYER") && len(args) > 1 {
		players, args = args[:1], args[1:]
	}
	players = slices.Concat(players, flagValues(cmd, "player", "engine"))
	for _, arg := range args {
		key, _, _ := strings.Cut(arg, "=")
		if _, err := os.Stat(arg); err == nil || len(players) == 0 || !startsWithSetting.MatchString(arg) ||
			strings.Contains(key, " ") && !strings.HasPrefix(key, "option.") {
			continue
		}
		joined := strings.Trim(players[len(players)-1], ", ") + "," + strings.Trim(arg, ", ")
		return usagef("%q stands alone; %s: %s", arg, useCommas, shellWord(joined))
	}
	return nil
}
