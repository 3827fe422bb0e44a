package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

const foolsMate = "[White \"<b>\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"

func TestAnalyze(t *testing.T) {
	path := tempFileWith(t, "games.pgn", foolsMate+foolsMate)
	for _, judge := range []string{"hand", "cmd=" + testenv.Program(t, "stockfish")} {
		var g analysis.Game
		runCLI(t, "analyze", path, "--player", judge, "--depth", "4", "--count", "1", "--jobs", "1", "--json").
			decode(&g)
		if len(g.Moves) != 4 || g.Moves[2].Mark != analysis.Blunder || g.Moves[2].Mate != -1 ||
			g.Sides[0].ACPL <= g.Sides[1].ACPL {
			t.Errorf("%s: %+v", judge, g)
		}
	}
	page, annotated := filepath.Join(t.TempDir(), "page.html"), filepath.Join(t.TempDir(), "out.pgn")
	runCLI(t, "analyze", path, "--depth", "3", "--jobs", "2", "--report", page, "--out", annotated).wantSuccess()
	if text, _ := os.ReadFile(annotated); strings.Count(string(text), "2. g4 $4") != 2 {
		t.Errorf("annotated games:\n%s", text)
	}
	if text, _ := os.ReadFile(page); strings.Count(string(text), "<svg") != 6 || strings.Contains(string(text), "<b>") {
		t.Errorf("report:\n%s", text)
	}
	runCLI(t, "analyze", path, "--report", path).wantFailure(exitUsage, "would overwrite")
	runCLI(t, "analyze", path, "--to", "kif").wantFailure(exitUsage, "cannot be written as kif")
	runCLI(t, "analyze", tempFileWith(t, "lone.epd", "4k3/8/8/8/8/8/8/R3K3 w - -\n")).
		wantFailure(exitFailed, "no game has a move")
}

func TestAnalysisAndItsKinNameWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	game, empty := tempFileWith(t, "g.pgn", "1. e4 e5 *"), tempFileWith(t, "empty.weights", "")
	runCLI(t, "analyze", game, "--report", "-").wantFailure(exitUsage, "--report needs a file")
	runCLI(t, "train", "blunder", "missing.pgn", "--out", "m").wantFailure(exitFailed, "missing.pgn")
	runCLI(t, "train", "sequence", game, "--from", empty, "--out", "m").
		wantFailure(exitFailed, empty+": the file is empty")
	runCLI(t, "serve", "--addr", "127.0.0.1:99999").wantFailure(exitUsage, "0 to 65535")
	stockfish := "cmd=" + testenv.Program(t, "stockfish")
	runCLI(t, "bench", "perft", "--game", "shogi", "--depth", "1", "--against", stockfish).
		wantFailure(exitUsage, "does not speak USI")
	runCLI(t, "bench", "perft", "--game", "chess", "--against", stockfish, "--rounds", "9223372036854775807").
		wantFailure(exitUsage, "--rounds")
}
