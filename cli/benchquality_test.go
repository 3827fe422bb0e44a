package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/bench/agreement"
	"github.com/sentei/sentei/bench/suite"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestBenchSuite(t *testing.T) {
	dir, puzzles := t.TempDir(), testenv.Data(t, "chess/puzzles/lichess-puzzles.csv")
	args := []string{"bench", "suite", puzzles, "hand,hash=1,name=<i>",
		"cmd=" + testenv.Program(t, "stockfish") + ",depth=6",
		"--themes", "mateIn1", "--count", "10", "--jobs", "1", "--out", dir}
	var r suite.Result
	runCLI(t, append(args, "--depth", "3", "--json")...).decode(&r)
	if len(r.Players) != 2 || r.Players[0].Solved != 10 || r.Players[1].Solved != 10 || r.Players[1].Total != 10 {
		t.Errorf("players %+v", r.Players)
	}
	if page, _ := os.ReadFile(filepath.Join(dir, "report.html")); !strings.Contains(string(page), "<svg") ||
		strings.Contains(string(page), "<i>") {
		t.Errorf("report:\n%s", page)
	}
	runCLI(t, append(args, "--depth", "4")...).wantFailure(exitFailed, "player 1 limits")

	mates := testenv.Data(t, "shogi/mate/mate-1-ply.sfen.gz")
	runCLI(t, "bench", "suite", mates, "hand,hash=1", "--count", "5", "--jobs", "2", "--depths", "2", "3").
		wantSuccess("depth=3", "100.0%")
	runCLI(t, "bench", "suite", mates, "hand", "--mate", "2").wantFailure(exitUsage, "odd number")
}

func TestBenchAgreement(t *testing.T) {
	args := []string{
		"bench", "agreement", "hand,hash=1,depth=4", "hand,hash=1,depth=1", "--game", "chess", "--count", "20",
		"--jobs", "2", "--cache", t.TempDir(),
	}
	var first, second agreement.Result
	runCLI(t, append(args, "--reference", "hand,hash=1,depth=4,name=judge", "--json")...).decode(&first)
	if a, b := first.Players[0], first.Players[1]; first.Positions != 20 || a.Agreement != 1 || a.Loss != 0 ||
		b.AgreementDiff >= 0 {
		t.Errorf("%+v", first)
	}
	runCLI(t, append(args, "--reference", "hand,hash=1,depth=4", "--json")...).decode(&second)
	if second.Searched != 0 || second.Players[1].Loss != first.Players[1].Loss {
		t.Errorf("from the cache: %+v", second)
	}
	runCLI(t, append(args, "--reference", "hand,hash=1,depth=5")...).wantFailure(exitFailed, "reference limits")
}

func TestBenchAlgorithms(t *testing.T) {
	runCLI(t, "bench", "algorithms", "--game", "chess", "--depth", "2").wantSuccess("negamax", "  420\n", "+ null move")
	runCLI(t, "bench", "algorithms", "--game", "chess", "--position", "startpos moves f2f3 e7e5 g2g4 d8h4").
		wantFailure(exitFailed, "nothing to search")
}

func TestBenchPerftAgainstEngines(t *testing.T) {
	for game, c := range map[string][2]string{"chess": {"stockfish", "e2e4"}, "shogi": {"fairy-stockfish", "7g7f"}} {
		var r perftReport
		runCLI(t, "bench", "perft", "--game", game, "--position", "startpos moves "+c[1], "--depth", "3", "--rounds",
			"2",
			"--against", "cmd="+testenv.Program(t, c[0]), "--json").decode(&r)
		if len(r.Against) != 1 || r.Against[0].Nodes != r.Nodes || r.Against[0].Ratio <= 0 {
			t.Errorf("%s: %+v", game, r)
		}
	}
	runCLI(t, "bench", "perft", "--against", "hand").wantFailure(exitUsage, "built in")
}
