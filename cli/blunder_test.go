package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/internal/lab/blunder"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

const scholarsMate = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n"

func TestTrainBlunder(t *testing.T) {
	dir := t.TempDir()
	model, rated := filepath.Join(dir, "risk.weights"), testenv.Data(t, "chess/games/lichess-eval.pgn.gz")
	var r blunder.Result
	runCLI(t, "train", "blunder", rated, "--evaluated-only", "--games", "24", "--drop", "20", "--keep-sound", "0.06",
		"--validation", "0.3", "--scout-depth", "6",
		"--trees", "3", "--layers", "8", "--epochs", "2", "--jobs", "1", "--out", model, "--json").decode(&r)
	if r.Games.Training+r.Games.HeldOut != 24 || r.Metrics.Accuracy == 0 || r.ErrorRate < 0.01 || r.ErrorRate > 0.15 {
		t.Errorf("%+v", r)
	}
	if page, _ := os.ReadFile(filepath.Join(dir, "report.html")); strings.Count(string(page), "<svg") < 60 ||
		!strings.Contains(string(page), "0.73–0.76") {
		t.Errorf("the report has %d bytes", len(page))
	}
	game := tempFileWith(t, "game.pgn", scholarsMate)
	runCLI(t, "analyze", game, "--depth", "2", "--risk-model", model).wantSuccess("riskiest moments")
	runCLI(t, "analyze", game, "--risk-model", model, "--report", model).wantFailure(exitUsage, "would overwrite")
	runCLI(t, "analyze", game, "--risk-model", game).
		wantFailure(exitFailed, "game.pgn: it is not a Sentei weights file")
	runCLI(t, "train", "blunder", game, "--out", model).
		wantFailure(exitFailed, "1 have no player rated from 1100 to 1999")
	runCLI(t, "train", "blunder", game, "--out", model, "--learners", "tree").
		wantFailure(exitUsage, `--learners has "tree"`)
	runCLI(t, "train", "blunder", game, "--out", model, "--game", "shogi").wantFailure(exitUsage, "defined for chess")
}

func TestAnalyzeGivesRisks(t *testing.T) {
	for text, rating := range map[string]int{
		scholarsMate: 1500,
		"[BlackElo \"1200\"]\n\n" + strings.Replace(scholarsMate, "Nc6", "Nc6 {[%clk 0:00:09]}", 1): 1200,
	} {
		var g analysis.Game
		path := tempFileWith(t, "game.pgn", text)
		runCLI(t, "analyze", path, "--depth", "2", "--riskiest", "7", "--json").decode(&g)
		for i, ply := range g.Riskiest {
			if risk := g.Moves[ply-1].Risk; risk.Rating != rating || len(risk.Reasons) == 0 ||
				risk.Probability > g.Moves[g.Riskiest[max(i-1, 0)]-1].Risk.Probability {
				t.Errorf("ply %d of %v: %+v", ply, g.Riskiest, risk)
			}
		}
		if len(g.Riskiest) != 7 {
			t.Errorf("riskiest %v", g.Riskiest)
		}
	}
	path := tempFileWith(t, "game.pgn", scholarsMate)
	runCLI(t, "analyze", path, "--depth", "2", "--rating", "1700", "--to", "pgn").wantSuccess("at a rating of 1700")
	runCLI(t, "analyze", tempFileWith(t, "game.sfen", "startpos moves 7g7f\n"), "--depth", "1", "--rating", "1700").
		wantWarning("shogi has no model of human error")
}

func TestAnalyzeDrawsGraphs(t *testing.T) {
	page := filepath.Join(t.TempDir(), "graphs.html")
	runCLI(t, "analyze", "--graphs", "startpos", "--report", page, "--to", "dot").
		wantSuccess("digraph mobility", "g1 -> f3")
	if text, _ := os.ReadFile(page); strings.Count(string(text), "<svg") != 2 ||
		!strings.Contains(string(text), "the mobility graph 40.") {
		t.Errorf("report:\n%s", text)
	}
	runCLI(t, "analyze", "--graphs", "startpos", "--game", "shogi").wantFailure(exitUsage, "defined for chess")
}

func TestAnalyzePutsABuiltInJudgeOnTheScaleOfLichess(t *testing.T) {
	path := tempFileWith(t, "game.pgn", "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ *\n")
	for _, eval := range []string{"network", "tables", "formula", "../games/chess/models/network.eval"} {
		player := "hand,eval=" + eval
		score := func(flags ...string) int {
			var g analysis.Game
			args := []string{"analyze", path, "--player", player, "--depth", "3", "--no-risk", "--json"}
			runCLI(t, append(args, flags...)...).decode(&g)
			return g.Moves[4].Score
		}
		if own, got := score("--pawn=100"), score(); own > -300 || got != analysis.InChess(own, 65) {
			t.Errorf("%s: its own score of %d is shown as %d", player, own, got)
		}
	}
}
