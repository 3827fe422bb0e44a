package cli

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestBenchEndsWithARepeatableNodeCount(t *testing.T) {
	for _, game := range testGames() {
		args := []string{"bench", "--game", game.Name, "--count", "4", "--depth", "5"}
		var m bench.Measurement
		runCLI(t, append(args, "--json")...).decode(&m)
		output := runCLI(t, append(args, "--jobs", "1")...).wantSuccess().stdout
		if m.Nodes == 0 || !regexp.MustCompile(fmt.Sprintf(`\n%d nodes \d+ nps\n$`, m.Nodes)).MatchString(output) {
			t.Errorf("%d nodes, then %q", m.Nodes, output)
		}
	}
}

func TestBenchFallsBackToHandOnlyUnasked(t *testing.T) {
	bare := *testGames()[1]
	bare.Models = nil
	run := cliRun{games: []*games.Game{&bare}}
	run.run(t, "bench", "--count", "1", "--depth", "2").wantSuccess("chess, hand:")
	run.run(t, "bench", "--player", "learned").wantFailure(exitUsage, "no model")
}

func TestPerftTellsTheGameFromThePosition(t *testing.T) {
	const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
	var report perftReport
	runCLI(t, "bench", "perft", "--position", kiwipete, "--depth", "3", "--divide", "--json").decode(&report)
	var sum uint64
	for _, branch := range report.Divide {
		sum += branch.Nodes
	}
	if report.Game != "chess" || report.Nodes != 97862 || sum != 97862 || len(report.Divide) != 48 {
		t.Errorf("got %+v", report)
	}
	runCLI(t, "bench", "perft", "--position", "startpos moves e2e4", "--depth", "1", "--divide").
		wantSuccess("a7a5: 1\n", "20 nodes")
	runCLI(t, "bench", "perft", "--position", kiwipete, "--game", "shogi").wantFailure(exitUsage, "is for chess")
	runCLI(t, "bench", "perft", "--position", "8/8 w").wantFailure(exitUsage, "as shogi: ", "as chess: ")

	chessFirst := testGames()
	slices.Reverse(chessFirst)
	cliRun{games: chessFirst}.run(t, "bench", "perft", "--depth", "1").wantSuccess("20 nodes")
}

func TestAPlayersOwnLimitReplacesTheCommands(t *testing.T) {
	var run speedRun
	runCLI(t, "bench", "speed", "hand", "hand,depth=4", "--depth", "2", "--count", "2", "--clock", "cpu", "--json").
		decode(&run)
	if p := run.Players; p[0].Depth != 2 || p[1].Depth != 4 || p[0].Nodes >= p[1].Nodes {
		t.Errorf("got %+v", run)
	}
}

func TestSpeedOfAnOutsideEngine(t *testing.T) {
	var run speedRun
	runCLI(t, "bench", "speed", "hand", "cmd="+testenv.Program(t, "stockfish"), "--nodes", "5000", "--count", "2",
		"--json").decode(&run)
	if p := run.Players; run.Game != "chess" || p[1].Name != "stockfish" || p[1].Nodes < 5000 {
		t.Errorf("got %+v", run)
	}
}

// The counts change with any change to the search, a shipped model or an evaluation.
// Such a change needs a match, and then new counts here.
func TestBenchNodeCountsArePinned(t *testing.T) {
	for game, want := range map[string]uint64{"chess": 2_584_477, "shogi": 1_519_287} {
		var got benchReport
		runCLI(t, "bench", "--game", game, "--json").decode(&got)
		if got.Nodes != want {
			t.Errorf("%s: bench searched %d nodes, want %d", game, got.Nodes, want)
		}
	}
}
