package cli

import (
	"strings"
	"testing"
)

const annotatedKIF = `手合割：平手
手数----指手---------消費時間--
*before the game
   1 ７六歩(77)
*opens the bishop
   2 ３四歩(33)+
   3 投了
*too soon

変化：2手
   2 ８四歩(83)
*the other way
   3 ２六歩(27)
`

func TestConversionAndAnalysisKeepAUsersAnnotations(t *testing.T) {
	long := strings.Repeat("{a long story}\n", 8000)
	for format, c := range map[string]struct {
		text string
		want []string
	}{
		"pgn": {"[White \"a\"]\n\n{before the game} 1. e4! ± {best by test} (1. d4 {or\n% this} d5 (1... f5 $5))\n" +
			"e5 $2 " + long + "{the end} 2. Nf3 *\n",
			[]string{"{before the game} 1. e4 $1 $16", "best by test", "(1. d4 {or % this} d5 (1... f5 $5))",
				"1... e5 $2", "story the end"}},
		"kif": {annotatedKIF, []string{"-- *before the game 1 ", "*opens the bishop", "*too soon",
			"変化：2手 2 ８四歩(83) *the other way 3 ２六歩(27)"}},
	} {
		for _, command := range [][]string{{"records"}, {"analyze", "--player", "hand,hash=1,depth=1"}} {
			run := func(text string) string {
				return runCLI(t, append(command, "--to", format, tempFileWith(t, "game", text))...).wantSuccess().stdout
			}
			once := run(c.text)
			for _, want := range c.want {
				if !strings.Contains(strings.Join(strings.Fields(once), " "), want) {
					t.Errorf("%s lost %q from\n%.1000s", command[0], want, once)
				}
			}
			// The risk of an error depends on the scores in the input.
			if twice := run(once); twice != once && (command[0] == "records" || format == "kif") {
				t.Errorf("%s made\n%.1000s\nof its own\n%.1000s", command[0], twice, once)
			}
		}
	}
	runCLI(t, "records", "--to", "csa", tempFileWith(t, "game.kifu", annotatedKIF)).
		wantSuccess("'*before the game").wantWarning("variations are left out")
}
