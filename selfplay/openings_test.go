package selfplay

import (
	"bytes"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

const twoOpenings = `rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6
rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - id "second";
`

func TestAFourFieldOpeningKeepsItsEnPassantSquare(t *testing.T) {
	var log bytes.Buffer
	o := cheapMatch(t, 1, fakeengine.Player(), "hand")
	o.Openings, o.OpeningsInOrder, o.Log, o.Dir = []string{fileWith(t, "book.epd", twoOpenings)}, true, &log,
		t.TempDir()
	playMatch(t, chess.Game(), o)
	const fen = "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6"
	wantPhrases(t, log.String(), "> position fen "+fen, "> go nodes 150", "< bestmove")
	wantPhrases(t, contentOf(t, gamesPath(chess.Game(), o.Dir)), `[FEN "`+fen)
}

func TestABadOpeningIsNamed(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Openings = []string{fileWith(t, "book.epd", twoOpenings+"rnbqkbnr/pppppppp/9/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n")}
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "book.epd", "3")
}

func TestCopiesOfGamesAreNoEvidence(t *testing.T) {
	// The built-in search is known to repeat itself; an engine has to show it.
	for spec, repeated := range map[string]int{"none": 0, fakeengine.Player(): 2} {
		o := cheapMatch(t, 50, "hand", spec)
		o.Openings, o.Jobs, o.Dir = []string{fileWith(t, "book.epd", twoOpenings)}, 2, t.TempDir()
		result, warnings := playMatch(t, chess.Game(), o)
		if result.Games != 4 || result.Repeated != repeated {
			t.Errorf("%s: %d games and %d repeated pairs, want 4 and %d", spec, result.Games, result.Repeated, repeated)
		}
		wantPhrases(t, warnings, "fewer openings (2) than pairs (50)", "repeat")
		wantAgreement(t, chess.Game(), o.Dir, result)
	}
}
