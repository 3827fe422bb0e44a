package cli

import (
	"strings"
	"testing"
)

func TestEngineIsTheDefaultOnAPipe(t *testing.T) {
	cliRun{stdin: strings.NewReader("uci\nisready\ngo depth 3\n")}.run(t).wantSuccess("uciok\n", "readyok\n", "bestmove ")
	cliRun{stdin: strings.NewReader("usi\n")}.run(t, "engine", "--game", "chess").wantSuccess("error: this engine is playing chess")
}

func TestEnginePlayerSetsTheDefaults(t *testing.T) {
	cliRun{stdin: strings.NewReader("usi\n")}.run(t, "engine", "--player", "futility,hash=8,null=off,name=trial").wantSuccess(
		" trial\n", "name Hash type spin default 8 ", "name Preset type combo default futility ", "name null type check default false\n")
}

func TestEngineRefusesAPlayerThatItCannotBe(t *testing.T) {
	for player, phrase := range map[string]string{
		"cmd=stockfish": "built-in", "hand,nodes=5": "go command", "hand,futility.margn=5": `"futility.margin"`,
		"hand,threads=99999": "threads",
	} {
		runCLI(t, "engine", "--player", player).wantFailure(exitUsage, phrase)
	}
}

func TestEngineTakesOpenBenchArguments(t *testing.T) {
	result := runCLI(t, "genfens 3 seed 7 book None", "quit").wantSuccess()
	if got := strings.Count(result.stdout, "info string genfens "); got != 3 || strings.Count(result.stdout, "\n") != 3 {
		t.Errorf("want 3 openings and nothing else, got:\n%s", result.stdout)
	}
	runCLI(t, "genfens 3 seed 7 book missing.sfen", "quit").wantFailure(exitFailed, "missing.sfen")
}

func TestEngineBenchCountsAsTheCommandDoes(t *testing.T) {
	nodes := func(args ...string) string {
		words := strings.Fields(runCLI(t, append(args, "--game", "chess", "--player", "hand")...).wantSuccess(" nps\n").stdout)
		return words[len(words)-4]
	}
	if inside, outside := nodes("engine", "bench", "quit"), nodes("bench"); inside != outside {
		t.Errorf("the engine counts %s nodes, and the command %s", inside, outside)
	}
}
