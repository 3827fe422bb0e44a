package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// theirLine has an engine A, and a B with the script.
func theirLine(script, options string) (words []string) {
	for i, own := range []string{"", script} {
		command, args := fakeengine.Command(strings.Fields(own)...)
		words = append(words, "-engine", "cmd="+command, "args="+strings.Join(args, " "), "name="+"AB"[i:i+1])
	}
	return append(words, strings.Fields("-each nodes=100 "+options)...)
}

const threeOpenings = "1. e4 *\n\n1. d4 *\n\n1. c4 *\n"

func TestUnderAnotherRunnersNameItPrintsThatRunnersLines(t *testing.T) {
	t.Chdir(filepath.Dir(tempFileWith(t, "book.pgn", threeOpenings)))
	line := theirLine("resign",
		"-openings file=book.pgn -rounds 2 -games 2 -repeat -sprt elo0=0 elo1=5 -ratinginterval 0")
	const finished = `Started game 1 of 4 (A vs B)
Started game 2 of 4 (B vs A)
Finished game 1 (A vs B): 1-0 {Black resigns}
`
	figures := regexp.MustCompile(`(Elo|difference|LOS|LLR|llr|\+/-)(:?) -?[\d.]+( \([\d.-]+%\))?`)
	for name, want := range map[string][]string{
		"fastchess-ob": {finished + "Finished game 2 (B vs A): 0-1 {White resigns}\n", `-
Results of A vs B (100 nodes, 1t, NULL, book.pgn):
Elo: N +/- N, nElo: N +/- N
LOS: N %, DrawRatio: 0.00 %, PairsRatio: inf
Games: 4, Wins: 4, Losses: 0, Draws: 0, Points: 4.0 (100.00 %)
Ptnml(0-2): [0, 0, 0, 0, 2], WL/DD Ratio: 0.00
LLR: N (-2.94, 2.94) [0.00, 5.00]
-`},
		"cutechess-cli": {finished + "Score of A vs B: 1 - 0 - 0  [1.000] 1\n", `Score of A vs B: 4 - 0 - 0  [1.000] 4
Elo difference: N +/- N, LOS: N %, DrawRatio: 0.00 %
SPRT: llr N, lbound -2.94, ubound 2.94
Finished match
`},
	} {
		r := cliRun{name: name}.run(t, line...)
		r.stdout = figures.ReplaceAllString(r.stdout, "$1$2 N")
		if r.wantSuccess(want...); strings.Contains(r.stdout, "\n\n") || strings.Count(r.stdout, "LOS") != 1 {
			t.Errorf("%s has an empty line, or other than one rating:\n%s", name, r.stdout)
		}
	}
	r := cliRun{name: "fastchess"}.run(t, append(line, "-ratinginterval", "1")...).wantSuccess("Games: 2,", "Games: 4,")
	if strings.Count(r.stdout, "LOS") != 2 {
		t.Errorf("want a rating after each pair:\n%s", r.stdout)
	}
	cliRun{name: "fastchess"}.run(t, "--version").wantSuccess("fastchess 1.8.2")
	cliRun{name: "fastchess"}.run(t).wantSuccess("refused by name")
	runCLI(t, "cutechess-cli", "-tb", "tables").wantFailure(exitUsage, "-tb is not supported")
}

func TestFastchessSavesGamesAndPositions(t *testing.T) {
	t.Chdir(filepath.Dir(tempFileWith(t, "book.pgn", threeOpenings)))
	play := func(options string) cliResult {
		line := theirLine("seed=1", "-openings file=book.pgn -rounds 1 -maxmoves 2 -each option.Hash=2 "+options)
		return runCLI(t, slices.Concat([]string{"fastchess"}, line, []string{"-each", "option.Book File=a,b"})...)
	}
	wantCount := func(path, text string, want int) {
		t.Helper()
		if data, _ := os.ReadFile(path); strings.Count(string(data), text) != want {
			t.Errorf("want %q %d times in\n%s", text, want, data)
		}
	}
	for range 2 {
		play("-pgnout file=out/g.pgn seldepth=true -epdout file=p.epd append=false -log file=log engine=true").
			wantSuccess()
	}
	wantCount("out/g.pgn", `[PlyCount "5"]`, 4)
	wantCount("out/g.pgn", "s, sd=3", 16)
	wantCount("p.epd", " fmvn 3;\n", 2)
	wantCount("log", "Book File value a,b", 4)
	// Nothing is lost to a command that fails, nor is the book.
	play("-pgnout file=out/g.pgn append=false -each option.Nothing=1").wantFailure(exitUsage, "Nothing")
	wantCount("out/g.pgn", "[Event", 4)
	play("-pgnout file=book.pgn append=false").wantFailure(exitUsage, "would overwrite")
}

func TestFastchessStopsAtACrashUnlessItMayRecover(t *testing.T) {
	for options, want := range map[string]string{"": "Games: 2,", "-recover": "Games: 6,"} {
		script := "seed=1 crash once=" + filepath.Join(t.TempDir(), "crashed")
		line := append(theirLine(script, "-rounds 3 -maxmoves 2 "+options),
			"--openings", tempFileWith(t, "b.pgn", threeOpenings))
		r := cliRun{name: "fastchess"}.run(t, line...)
		r.want(map[bool]int{true: exitFailed}[options == ""], r.stdout, []string{want, "{Black disconnects}"})
	}
}

func TestFastchessPlaysShogiAndGauntlets(t *testing.T) {
	runCLI(t, append([]string{"fastchess"}, theirLine("resign", "-each proto=usi -rounds 1")...)...).
		wantSuccess("Finished game 1 (A vs B): 1-0 {Gote resigns}")
	line := slices.Concat(theirLine("resign", "-tournament gauntlet -games 3"), theirLine("", "")[:3])
	line = append(line, "name=C", "-maxmoves", "1", "--openings", tempFileWith(t, "b.pgn", threeOpenings))
	r := cliRun{name: "cutechess-cli"}.run(t, line...)
	if r.wantSuccess("Started game 6 of 6 (A vs C)", "Rank Name", "   1 A "); strings.Contains(r.stdout, "B vs C") {
		t.Errorf("a gauntlet has\n%s", r.stdout)
	}
}

func TestTheTranslationIsACommandOfItsOwn(t *testing.T) {
	line := strings.Fields("fastchess --translate -engine cmd=./a -engine cmd=./b -each st=2")
	runCLI(t, line...).wantSuccess("sentei match cmd=./a,name=a,dir=.,movetime=2s cmd=./b,", " --pairs=2 ")
	runCLI(t, append(line, "option.Style=a,b")...).wantFailure(exitUsage, "has a comma")
}

const actAsSentei = "-as-sentei"

// actAsSenteiIfAsked lets the test's binary be a sound engine.
func actAsSenteiIfAsked() {
	if len(os.Args) > 1 && os.Args[1] == actAsSentei {
		os.Args = slices.Delete(os.Args, 1, 2)
		all := testGames()
		slices.Reverse(all)
		Main(all...)
	}
}

func engineWithGenfens(t *testing.T) string {
	t.Helper()
	command, _ := fakeengine.Command()
	return fmt.Sprintf("cmd=%s,arg=%s", command, actAsSentei)
}

func TestOpeningsComeFromAnEnginesGenfens(t *testing.T) {
	var want []string
	own := runCLI(t, "engine", "--game", "chess", "genfens 3 seed 7 book None", "quit")
	for line := range strings.Lines(own.stdout) {
		want = append(want, fmt.Sprintf("[FEN %q]", strings.TrimSpace(strings.TrimPrefix(line, "info string genfens"))))
	}
	path := filepath.Join(t.TempDir(), "games.pgn")
	match := quickMatch("hand", "none", "--game", "chess", "--pairs", "3", "--seed", "7", "--max-plies", "2",
		"--games-out", path, "--genfens-count", "3", "--genfens")
	r := runCLI(t, append(match, engineWithGenfens(t))...).wantSuccess()
	if saved, _ := os.ReadFile(path); len(want) != 3 {
		t.Errorf("the engine gives %q", want)
	} else {
		r.want(exitDone, string(saved), want)
	}
	runCLI(t, append(match, fakeengine.Player())...).wantFailure(exitFailed, "the engine gave 0 of 3 openings")
	runCLI(t, append(match, "hand")...).wantFailure(exitUsage, "--genfens: it needs an outside engine")
}
