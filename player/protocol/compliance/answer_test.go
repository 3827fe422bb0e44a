package compliance

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player/protocol"
)

func problemsIn(output string) []Problem {
	c := &checker{game: chess.Game(), protocol: protocol.UCI, said: map[string]bool{}}
	c.Checks = []string{"test"}
	a := &answer{checker: c, position: c.game.Start(), figures: map[string]int64{}}
	for line := range strings.SplitSeq(output, "\n") {
		if a.take(line) {
			break
		}
	}
	return c.Problems
}

func TestFaultsInASearchsOutput(t *testing.T) {
	const sound = "info depth 1 score cp 3 pv e2e4 e7e5 nodes 9\n"
	for output, want := range map[string]string{
		sound + "info string depth is pv\nbestmove e2e4 ponder c7c5": "",
		sound + "info score cp 9 lowerbound pv e2e4\nbestmove d2d4":  "",
		sound + "info multipv 2 score cp 1 pv a2a3\nbestmove e2e4":   "",
		sound + "bestmove d2d4":             "its last variation starts with",
		sound + "bestmove e2e4 ponder d2d4": "to ponder on is not legal",
		sound + "bestmove":                  "is not legal in",
		"info nps 1.5e6":                    "nps needs a whole number",
		"info score 35":                     "a score is cp or mate",
		"info score cp 0.35":                "a score is cp or mate",
		"info pv e2e4 e2e4":                 `"e2e4" is not legal in the variation`,
		"info depth 1\nbestmove e2e4":       "no info line with a score",
	} {
		got := problemsIn(output)
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Text, want) {
			t.Errorf("%q: got %v, want %q", output, got, want)
		}
	}
}

func TestPlayoutsCastleAndFindMates(t *testing.T) {
	c := &checker{game: chess.Game()}
	var all string
	for seed := range uint64(4) {
		line, _ := c.playout(seed, 300, false)
		all += c.game.FormatLine(line) + " "
	}
	mated, _ := c.playout(0, 200, true)
	if !strings.Contains(all, "e1g1") || !strings.Contains(all, "e1c1") || mated.Outcome.Ending != games.Checkmate {
		t.Errorf("a game ends in %v, and the others are %s", mated.Outcome, all)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add("info depth 1 score mate -1 pv e2e4\nbestmove e2e4 ponder")
	f.Fuzz(func(t *testing.T, output string) {
		for _, problem := range problemsIn(output) {
			if len(problem.Text) > 4096 {
				t.Errorf("a problem takes %d bytes to tell", len(problem.Text))
			}
		}
	})
}
