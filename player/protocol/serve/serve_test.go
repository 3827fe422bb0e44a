package serve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/search"
)

const (
	backRankMate = "fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
	mateInThree  = "sfen 4k4/9/9/9/4P4/9/9/4R4/4K4 b 2G2S 1"
)

func testConfig() Config {
	return Config{Games: []*games.Game{shogi.Game(), chess.Game()}, Name: "Sentei", Host: lab.Host(),
		Player: search.Options{Preset: "hand", HashMB: 1}}
}

// script pipes commands in whole, and returns the output.
func script(t *testing.T, commands ...string) string {
	t.Helper()
	output, err := scriptFor(t, testConfig(), commands...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func scriptFor(t *testing.T, config Config, commands ...string) (string, error) {
	var out strings.Builder
	err := Run(t.Context(), strings.NewReader(strings.Join(commands, "\n")), &out, config)
	return out.String(), err
}

// linesOf returns the lines that start with prefix, without it.
func linesOf(output, prefix string) []string {
	var found []string
	for line := range strings.SplitSeq(output, "\n") {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

func wantPhrases(t *testing.T, output string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			t.Errorf("no %q in:\n%s", phrase, output)
		}
	}
}

// gui talks to an engine line by line.
type gui struct {
	*testing.T
	input io.Writer
	lines chan string
}

func connect(t *testing.T) gui {
	inReader, inWriter := io.Pipe()
	outReader, outWriter := io.Pipe()
	g := gui{t, inWriter, make(chan string, 1<<12)}
	go func() { outWriter.CloseWithError(Run(t.Context(), inReader, outWriter, testConfig())) }()
	go func() {
		defer close(g.lines)
		for lines := bufio.NewScanner(outReader); lines.Scan(); {
			g.lines <- lines.Text()
		}
	}()
	t.Cleanup(func() { inWriter.Close() })
	return g
}

// ask sends commands, and returns the output up to a line that starts with last.
func (g gui) ask(commands, last string) string {
	g.Helper()
	fmt.Fprintln(g.input, commands)
	var output strings.Builder
	for timeout := time.After(time.Minute); ; {
		select {
		case line, ok := <-g.lines:
			if fmt.Fprintln(&output, line); !ok {
				g.Fatalf("the engine ended before %q:\n%s", last, &output)
			} else if strings.HasPrefix(line, last) {
				return output.String()
			}
		case <-timeout:
			g.Fatalf("no %q after %q:\n%s", last, commands, &output)
		}
	}
}

func TestGreetingPicksTheGame(t *testing.T) {
	for name, game := range map[string]*games.Game{"uci": chess.Game(), "usi": shogi.Game()} {
		output := script(t, "\ufeff"+name+"\r", "isready", "go depth 2")
		wantPhrases(t, output, "id name Sentei\n", "id author", name+"ok\nreadyok\n")
		move, _ := cutWord(linesOf(output, "bestmove ")[0])
		if _, err := game.Start().ParseMove(move); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	wantPhrases(t, script(t, "uci", "usi"), "error: this engine is playing chess")
	wantPhrases(t, script(t, "position "+backRankMate, "go depth 2"), "bestmove a1a8\n")
}

func TestGameWithoutAProtocolIsSpokenInUCI(t *testing.T) {
	config, game := testConfig(), *shogi.Game()
	game.Protocol, config.Games = "", []*games.Game{&game}
	var out strings.Builder
	if err := Run(t.Context(), strings.NewReader("uci\nposition startpos moves 7g7f\ngo depth 1"), &out,
		config); err != nil {
		t.Fatal(err)
	}
	wantPhrases(t, out.String(), "uciok", "bestmove ")
}

func TestBadCommandChangesNothing(t *testing.T) {
	want := script(t, "uci", "position startpos moves e2e4", "go depth 4")
	for command, phrase := range map[string]string{
		"posution startpos":                         `did you mean "position"`,
		"setoption name UCI_AnalyseMode value true": "no option",
		"setoption name SyzygyPath value /tables":   "no option",
		"ponderhit":                         "without go ponder",
		"genfens many":                      "number of openings",
		"genfens 1 seed 1 book nowhere.epd": "nowhere.epd",
		strings.Repeat("x", 2*maxCommand):   "longer than",
	} {
		got := script(t, "uci", "position startpos moves e2e4", command, "go depth 4")
		notes := linesOf(got, "info string error: ")
		if len(notes) != 1 || !strings.Contains(notes[0], phrase) {
			t.Errorf("%.40q is answered with %q, want %q", command, notes, phrase)
		}
		if !slices.Equal(linesOf(got, "bestmove"), linesOf(want, "bestmove")) || lastNodes(got) != lastNodes(want) {
			t.Errorf("%.40q changed the search", command)
		}
	}
}

func TestMalformedGoIsAnswered(t *testing.T) {
	for command, phrase := range map[string]string{
		"go depth": "needs a number", "go depth -1": "whole number", "go dpeth 3": `did you mean "depth"`,
		"go searchmoves e2e5 depth 2": "searchmoves", "go wtime soon": "whole number", "go mate x": "whole number",
		"go " + strings.Repeat("x", maxCommand): "longer than",
	} {
		// With the input open, nothing but the command ends the search.
		output := connect(t).ask("uci\nposition "+backRankMate+"\n"+command+"\n", "bestmove ")
		if strings.Contains(output, "bestmove 0000") {
			t.Errorf("%.40q gets no move", command)
		}
		wantPhrases(t, script(t, "uci", "position "+backRankMate, command), "info string error: ", phrase)
	}
	wantPhrases(t, script(t, "uci", "go fast depth 3"), "info depth 3 ")
	wantPhrases(t, script(t, "usi", "go mate soon"), "checkmate ")
}

func TestRefusedPositionIsNotSearched(t *testing.T) {
	for command, phrase := range map[string]string{
		"position":                                                      "needs startpos",
		"position startpos moves d2d4 d2d4":                             "ply 2",
		"position fen 8/8/8/8/8/8/8/8 w - - 0 1":                        "king",
		"position startpos moves e2e4 f7f6 d1h5 0000":                   "null move",
		"position startpos" + strings.Repeat(" ", maxCommand) + "moves": "longer than",
	} {
		output := script(t, "uci", "position startpos", command, "go depth 2", "position "+backRankMate, "go depth 2")
		if wantPhrases(t, output, phrase); !slices.Equal(linesOf(output, "bestmove "), []string{"0000", "a1a8"}) {
			t.Errorf("after %.40q the answers are %q", command, linesOf(output, "bestmove "))
		}
	}
	wantPhrases(t, script(t, "usi", "position startpos moves 7g7e", "go depth 1", "go mate 50"),
		"bestmove resign", "checkmate timeout")
}

func TestNullMoveHandsTheTurnOver(t *testing.T) {
	for line, move := range map[string]string{
		"startpos moves e2e4 0000":                            "d2d4",
		"startpos moves 0000 e7e5 0000":                       "e5e4",
		"fen 4k3/7p/8/8/8/8/P7/4K3 w - - 0 1 moves a2a4 0000": "a4a5",
		"sfen 4k4/9/9/9/9/9/9/9/4K4 b p 1 moves 0000":         "P*5e",
	} {
		greeting := map[bool]string{false: "uci", true: "usi"}[strings.HasPrefix(line, "sfen")]
		wantPhrases(t, script(t, greeting, "position "+line, "go depth 1 searchmoves "+move), "bestmove "+move)
	}
}

func TestSearchForAMateThatIsNotThereEndsWithTheInput(t *testing.T) {
	config := testConfig()
	config.matePatience = time.Millisecond
	output, err := scriptFor(t, config, "uci", "go mate 5", "go mate 6")
	if err != nil || len(linesOf(output, "bestmove ")) != 2 {
		t.Errorf("%v, after:\n%s", err, output)
	}
}

func TestEarlyPonderTakesItsTimesFromPonderhit(t *testing.T) {
	g := connect(t)
	g.ask("usi\nposition startpos moves 7g7f\ngo ponder searchmoves 1c1d 9c9d", "info depth 2")
	output := g.ask("ponderhit btime 0 wtime 0 byoyomi 20", "bestmove") + g.ask("isready", "readyok")
	answers := linesOf(output, "bestmove ")
	if len(answers) != 1 || !strings.HasPrefix(answers[0], "1c1d") && !strings.HasPrefix(answers[0], "9c9d") {
		t.Errorf("the answers are %q", answers)
	}
}

func TestAnswers(t *testing.T) {
	for commands, phrases := range map[string][]string{
		"uci|position " + backRankMate +
			"|go mate 1": {"score mate 1 ", "pv a1a8\nbestmove a1a8\n"},
		"uci|position " + backRankMate +
			" moves a1a8|go depth 3": {"score mate 0 ", "bestmove 0000\n"},
		"uci|position " + backRankMate + "|go searchmoves a1a2 a1a3 depth 2": {"bestmove a1a"},
		"uci|position startpos moves|go depth 1 searchmoves h2h4":            {"bestmove h2h4"},
		"uci|position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1|go depth 6": {"score mate -1 ",
			"bestmove h8g8 ponder a1a8\n"},
		"uci|position startpos moves e2e4|go wtime 50":                             {"bestmove "},
		"uci|go wtime -20 btime -20|go nodes 0|go movetime 0":                      {"bestmove "},
		"usi|position " + mateInThree + "|go depth 6":                              {"score mate 3 "},
		"usi|go btime 0 wtime 0 byoyomi 20|gameover win":                           {"bestmove "},
		"usi|position sfen 4k4/4G4/4P4/9/9/9/9/9/4K4 w - 1|go depth 2":             {"bestmove resign\n"},
		"usi|position sfen RBGGSSKBR/PPPP5/9/9/9/9/9/9/4k4 b 2N 1|go byoyomi 1000": {"bestmove win\n"},
		"usi|position sfen 4k4/9/4P4/9/9/9/9/9/9 b G 1|go mate infinite":           {"checkmate G*5b\n"},
		"usi|position startpos|go mate 60000":                                      {"checkmate nomate\n"},
		"usi|position sfen 9/9/9/9/4k4/9/9/9/9 b RBSNLPrb4g3s3n3l17p 1|go mate 5":  {"checkmate timeout\n"},
	} {
		output := script(t, strings.Split(commands, "|")...)
		wantPhrases(t, output, phrases...)
		if answers := len(linesOf(output, "bestmove")) +
			len(linesOf(output, "checkmate")); answers != strings.Count(commands, "|go ") {
			t.Errorf("%s has %d answers", commands, answers)
		}
	}
}

func TestChess960Castling(t *testing.T) {
	const position = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"
	wantPhrases(t, script(t, "uci", position, "go depth 1 searchmoves e1g1"), "bestmove e1g1")
	wantPhrases(t, script(t, "uci", "setoption name UCI_Chess960 value true", position, "go depth 1 searchmoves e1h1"),
		"bestmove e1h1")
}

func TestAnswerIsHeldEvenWithAForcedMate(t *testing.T) {
	for search, release := range map[string]string{
		"go infinite depth 2": "stop", "go ponder depth 2": "ponderhit", "go ponder wtime 100 depth 2": "stop",
	} {
		g := connect(t)
		g.ask("uci\nposition "+backRankMate+"\n"+search, "info depth 2")
		time.Sleep(20 * time.Millisecond) // time for a wrong answer to come
		if output := g.ask("isready", "readyok"); strings.Contains(output, "bestmove") {
			t.Errorf("%s answered before %s", search, release)
		}
		wantPhrases(t, g.ask(release, "bestmove"), "bestmove a1a8")
	}
}

func TestCommandsDuringASearch(t *testing.T) {
	g := connect(t)
	g.ask("uci\ngo infinite", "info depth 2")
	wantPhrases(t, g.ask("position "+backRankMate+"\ngo depth 2", "bestmove"), "go during a search")
	wantPhrases(t, g.ask("", "bestmove"), "bestmove a1a8")

	g.ask("position startpos\ngo depth 99\ngo depth 99\nisready", "readyok")
	if output := g.ask("stop\nstop\nisready", "readyok"); len(linesOf(output, "bestmove")) != 2 {
		t.Errorf("two searches were stopped with:\n%s", output)
	}
	g.ask("go ponder wtime 50 btime 50", "info depth 1")
	g.ask("ponderhit", "bestmove")
}

func TestEndlessSearchEndsWithTheConversation(t *testing.T) {
	for _, commands := range [][]string{{"go"}, {"go infinite"}, {"go ponder depth 99"}, {"go depth 99", "quit"}} {
		wantPhrases(t, script(t, commands...), "bestmove ")
	}
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if err := Run(ctx, strings.NewReader("go depth 99\n"), io.Discard, testConfig()); !errors.Is(err,
		context.Canceled) {
		t.Errorf("an interrupt gives %v", err)
	}
}

func TestGenfens(t *testing.T) {
	const prefix = "info string genfens "
	for name, game := range map[string]*games.Game{"uci": chess.Game(), "usi": shogi.Game()} {
		output := script(t, name, "genfens 6 seed 18446744073709551615 book None",
			"genfens 6 seed 18446744073709551615 book None", "genfens 6 seed 2 book None")
		openings := linesOf(output, prefix)
		if len(openings) != 18 || !slices.Equal(openings[:6], openings[6:12]) ||
			len(slices.Compact(slices.Sorted(slices.Values(openings)))) != 12 {
			t.Fatalf("want a seed to repeat itself, and nothing else to: %q", openings)
		}
		for _, text := range openings {
			if p, err := game.Parse(text); err != nil || p.Outcome().Result != games.Undecided {
				t.Errorf("%s is not playable: %v", text, err)
			}
		}
	}
	book := filepath.Join(t.TempDir(), "my book.epd")
	if err := os.WriteFile(book, []byte("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	openings := linesOf(script(t, "uci", "genfens 3 seed 1 book "+book), prefix)
	if len(openings) != 3 || strings.ContainsAny(strings.Join(openings, ""), "QRN") {
		t.Errorf("from a pawn ending came %q", openings)
	}
}

func TestGenfensTakesTheGameFromItsBook(t *testing.T) {
	// OpenBench's shogi books are lines of SFEN, named as EPD.
	book := filepath.Join(t.TempDir(), "shogi_book.epd")
	if err := os.WriteFile(book, []byte(shogi.Game().Start().String()+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	config := testConfig()
	slices.Reverse(config.Games)
	config.Commands = []string{"genfens 3 seed 1 book " + book + " ", "quit"}
	output, err := scriptFor(t, config)
	openings := linesOf(output, "info string genfens ")
	if err != nil || len(openings) != 3 {
		t.Fatalf("%v, after:\n%s", err, output)
	}
	for _, text := range openings {
		if _, err := shogi.Game().Parse(text); err != nil || strings.Count(text, " ") != 3 {
			t.Errorf("%q is not the four fields of SFEN: %v", text, err)
		}
	}
}
