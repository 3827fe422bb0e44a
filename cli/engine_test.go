package cli

import (
	"os"
	"strings"
	"testing"
)

// The test binary also serves as Sentei's own engine.
func init() {
	if len(os.Args) > 1 && os.Args[1] == "engine" {
		Main(testGames()...)
	}
}

func ownEngine(t *testing.T, settings string) string {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return "cmd=" + program + ",arg=engine," + settings
}

func TestMatchRefusesAnEngineThatRefusesItsModel(t *testing.T) {
	runCLI(t, quickMatch(ownEngine(t, "option.Model=mispelt.sentei"), "hand", "--game", "shogi")...).
		wantFailure(exitFailed, "mispelt.sentei")
}

func TestMatchSetsOptionsThatAGUIIsNotShown(t *testing.T) {
	engine := ownEngine(t, "option.futility.margin=90,option.Hash=1")
	runCLI(t, quickMatch(engine, "hand", "--game", "shogi")...).wantSuccess()
}

func TestEnteringKingFlag(t *testing.T) {
	book := tempFileWith(t, "book.sfen", "9/3K5/9/9/9/9/9/9/k8 b Pp 1\n")
	match := quickMatch(ownEngine(t, "option.Hash=1"), "hand", "--openings", book, "--json", "--entering-king")
	runCLI(t, append(match, "try")...).wantSuccess(`"try":2`)
	runCLI(t, append(match, "25")...).wantFailure(exitUsage, "27, 24, try, none")
	runCLI(t, quickMatch("hand", "none", "--game", "chess", "--entering-king", "24")...).
		wantFailure(exitUsage, "chess has no")
}

func TestEngineIsTheDefaultOnAPipe(t *testing.T) {
	cliRun{stdin: strings.NewReader("uci\nisready\ngo depth 3\n")}.run(t).
		wantSuccess("uciok\n", "readyok\n", "bestmove ")
	cliRun{stdin: strings.NewReader("usi\n")}.run(t, "engine", "--game", "chess").
		wantSuccess("error: this engine is playing chess")
}

func TestEnginePlayerSetsTheDefaults(t *testing.T) {
	cliRun{stdin: strings.NewReader("usi all\n")}.
		run(t, "engine", "--player", "futility,hash=8,null=off,name=trial").wantSuccess(
		" trial\n", "name Hash type spin default 8 ", "name Preset type combo default futility ",
		"name null type check default false\n")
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
	if got := strings.Count(result.stdout, "info string genfens "); got != 3 ||
		strings.Count(result.stdout, "\n") != 3 {
		t.Errorf("want 3 openings and nothing else, got:\n%s", result.stdout)
	}
	runCLI(t, "genfens 3 seed 7 book missing.sfen", "quit").wantFailure(exitFailed, "missing.sfen")
}

func TestEngineBenchCountsAsTheCommandDoes(t *testing.T) {
	nodes := func(args ...string) string {
		words := strings.Fields(runCLI(t, append(args, "--game", "chess", "--player",
			"hand")...).wantSuccess(" nps\n").stdout)
		return words[len(words)-4]
	}
	if inside, outside := nodes("engine", "bench", "quit"), nodes("bench"); inside != outside {
		t.Errorf("the engine counts %s nodes, and the command %s", inside, outside)
	}
}
