package selfplay

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
)

// tallyOf takes games in the form "ROUND WHITE BLACK RESULT FIRSTMOVE".
func tallyOf(games ...string) (MatchResult, int, error) {
	var pgn strings.Builder
	for _, game := range games {
		f := strings.Fields(game)
		fmt.Fprintf(&pgn, "[Round %q]\n[White %q]\n[Black %q]\n[Result %q]\n\n1. %s {book} Nf6 %s\n\n",
			f[0], f[1], f[2], f[3], f[4], f[3])
	}
	return Tally(chess.Game().ReadRecords(strings.NewReader(pgn.String())))
}

func TestTallyFindsPairs(t *testing.T) {
	for name, c := range map[string]struct {
		games   []string
		want    [5]int
		leftOut int
	}{
		"by round, out of order": {[]string{"1 A B 1-0 e4", "2 A B 0-1 e4", "2 B A 1-0 e4", "1 B A 0-1 e4"},
			[5]int{0: 1, 4: 1}, 0},
		"by round with a dot": {[]string{"1.1 A B 1-0 e4", "2.1 A B 0-1 e4", "2.2 B A 1-0 e4", "1.2 B A 0-1 e4"},
			[5]int{0: 1, 4: 1}, 0},
		"by opening": {[]string{"1 A B 1-0 e4", "2 A B 0-1 d4", "3 B A 1-0 d4", "4 B A 1/2-1/2 e4"},
			[5]int{0: 1, 3: 1}, 0},
		"the partner came first": {[]string{"1 B A 0-1 e4", "1 A B 1-0 e4"}, [5]int{0: 1}, 0},
		"a player and itself":    {[]string{"1 A A 1-0 e4", "1 A A 1-0 e4"}, [5]int{2: 1}, 0},
		"single and unfinished": {[]string{"1 A B 1-0 e4", "1 B A 0-1 e4", "2 A B 1-0 d4", "2 B A * d4"}, [5]int{4: 1},
			2},
	} {
		result, leftOut, err := tallyOf(c.games...)
		if err != nil || result.Pentanomial != c.want || leftOut != c.leftOut {
			t.Errorf("%s: %d left out, error %v\n%v", name, leftOut, err, result)
		}
	}
	_, _, err := tallyOf("1 A B 1-0 e4", "2 A B 1-0 e4")
	wantRefusal(t, err, "colours swapped", "games read: 2")
}

func TestATableGivesTheExactScore(t *testing.T) {
	wantPhrases(t, MatchResult{Pairing: NewPairing([5]int{3: 1})}.String(), "75.0%")
}

func TestNamesThatCouldNotBeReadAreNotTakenForOne(t *testing.T) {
	// Two names in Shift_JIS, whose first bytes Latin-1 files do not use.
	const pgn = "[White \"\x8d\xb2\"]\n[Black \"x\"]\n\n1. e4 1-0\n\n[White \"x\"]\n[Black \"\x8f\xb2\"]\n\n1. e4 1-0\n"
	_, _, err := Tally(records.Read(t.Context(), chess.Game(), []string{fileWith(t, "a.pgn", pgn)}, records.Options{}))
	wantRefusal(t, err, "line 1", "save the file as UTF-8")
}
