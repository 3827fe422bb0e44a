package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab/labtest"
)

func oneSidedGamesFile(t *testing.T, game *games.Game) string {
	var text strings.Builder
	for _, record := range labtest.OneSided(game, 40, 30) {
		record.Outcome.Ending = games.Resignation
		// Shogi's formats tell the winner by who resigns.
		if record.Outcome.Result == games.WinFor(record.Final().Side()) {
			record.Moves = record.Moves[:len(record.Moves)-1]
		}
		if err := game.Formats[0].Write(&text, record); err != nil {
			t.Fatal(err)
		}
	}
	return tempFileWith(t, "games."+game.Formats[0].Extension, text.String())
}

func TestTrainedNetworksPlay(t *testing.T) {
	for _, c := range []struct {
		game          *games.Game
		preset, flags string
	}{
		{
			chess.Game(), "compare",
			"--pairs 32 --batch 16 --test-pairs 40 --autoencoder-epochs 1 --squared-error --rate-factor 0.99",
		},
		{shogi.Game(), "compare", "--pairs 16 --batch 16 --test-pairs 40 --autoencoder-epochs 0"},
		{
			chess.Game(), "sequence", "--grid --grid-batch 99 --grid-embedding 4 --grid-hidden 4,8 --judge " +
				"classical,depth=1 --judge-positions 5",
		},
		{shogi.Game(), "sequence", "--embedding 8 --hidden 8 --paper-filter"},
	} {
		dir := t.TempDir()
		model := filepath.Join(dir, "own.weights")
		var trained struct {
			Game    string
			Metrics struct{ Accuracy *float64 }
		}
		args := []string{"train", c.preset, oneSidedGamesFile(t,
			c.game), "--out", model, "--epochs", "2", "--validation", "0.4", "--json"}
		runCLI(t, append(args, strings.Fields(c.flags)...)...).decode(&trained)
		left, _ := os.ReadDir(dir)
		if trained.Game != c.game.Name || trained.Metrics.Accuracy == nil || len(left) != 2 ||
			left[1].Name() != "report.html" {
			t.Errorf("%s: %+v, and the files %v", c.preset, trained, left)
		}

		// The file brings its preset, and one game of those on offer.
		var match struct{ Endings map[string]int }
		runCLI(t, "match", "model="+model, "none", "--game", c.game.Name, "--depth", "1", "--pairs", "1", "--max-plies",
			"30",
			"--out", t.TempDir(), "--json").decode(&match)
		if len(match.Endings) == 0 || match.Endings["illegal-move"]+match.Endings["crash"] > 0 {
			t.Errorf("%s ended games by %v", c.preset, match.Endings)
		}
		runCLI(t, "engine", "--player", "model="+model, "go depth 1", "quit").wantSuccess("bestmove ", " pv ")
		runCLI(t, "engine", "--game", c.game.Name, "setoption name Model value "+model, "go depth 1",
			"quit").wantSuccess("multipv 1 nodes")
		runCLI(t, "engine", "--player", "hand,model="+model).wantFailure(exitFailed, "is for the preset "+c.preset)
	}
}

func TestNetworkTrainingRefusesBadInput(t *testing.T) {
	records, out := oneSidedGamesFile(t, chess.Game()), filepath.Join(t.TempDir(), "m.weights")
	for _, preset := range []string{"compare", "sequence"} {
		runCLI(t, "train", preset, records).wantFailure(exitUsage, "needs --out")
		runCLI(t, "train", preset, records, "--out", records).wantFailure(exitUsage, "would overwrite")
		runCLI(t, "train", preset, records, "--out", out, "--rate", "NaN").wantFailure(exitUsage, "--rate")
		runCLI(t, "train", preset, records, "--out", out, "--epochs", "0").wantFailure(exitUsage, "needs --from")
		runCLI(t, "train", preset, records, "--out", out, "--from", records+"x").wantFailure(exitFailed, "--from")
		runCLI(t, "train", preset, tempFileWith(t, "one.pgn", "1. e4 e5 1-0\n"), "--out", out).wantFailure(exitFailed,
			"too few games")
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a failed training left a model")
	}
}

func TestOtherPlayersRefuseWhatTheyCannotDo(t *testing.T) {
	text := tempFileWith(t, "notes.weights", "not a network")
	for player, cause := range map[string]string{
		"classical,threads=2":          "one thread",
		"classical,eval=tables":        "no evaluator",
		"classical,futility.margin=10": `no setting "futility.margin"`,
		"classical,model=" + text:      "takes no model",
		"compare,algoritm4=on":         `did you mean "algorithm4"`,
		"sequence,model=" + text:       "not a Sentei weights file",
	} {
		runCLI(t, "match", player, "none", "--game", "chess", "--out", t.TempDir()).wantFailure(exitUsage, cause)
	}
	runCLI(t, "match", "classical", "none", "--game", "shogi", "--out", t.TempDir()).wantFailure(exitUsage,
		"only chessmen")
	runCLI(t, "collect", "--player", "classical", "--game", "chess", "--out",
		filepath.Join(t.TempDir(), "s")).wantFailure(exitUsage, "pruning search")
}

func TestEngineSwitchesToClassical(t *testing.T) {
	runCLI(t, "engine", "--game", "chess", "setoption name Threads value 2", "setoption name Preset value classical",
		"position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "go depth 3", "quit").wantSuccess("score mate 1",
		"bestmove a1a8")
}
