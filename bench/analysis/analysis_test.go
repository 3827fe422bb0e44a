package analysis

import (
	"compress/gzip"
	"context"
	"io"
	"math"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

func TestGrades(t *testing.T) {
	const mate = games.Mate - 5
	for _, c := range []struct {
		before, after int
		want          Grade
	}{
		{0, 50, Grade{0, 0, 100, ""}},
		{0, -100, Grade{100, 9.10, 66.24, Inaccuracy}},
		{0, -300, Grade{300, 25.11, 31.40, Blunder}},
		{3000, 1500, Grade{0, 0, 100, ""}},
		{mate, 1500, Grade{0, 0, 100, Inaccuracy}},
		{mate, mate - 8, Grade{0, 0, 100, ""}},
		{-800, -mate, Grade{200, 2.54, 89.21, Mistake}},
		{mate, -mate, Grade{2000, 95.09, 0, Blunder}},
	} {
		got := GradeOf(c.before, c.after)
		if got.Loss != c.want.Loss || got.Mark != c.want.Mark || math.Abs(got.Drop-c.want.Drop) > 0.02 ||
			math.Abs(got.Accuracy-c.want.Accuracy) > 0.02 {
			t.Errorf("from %d to %d: %+v, want %+v", c.before, c.after, got, c.want)
		}
	}
}

func TestMarksAgreeWithLichess(t *testing.T) {
	file, err := os.Open(testenv.Data(t, "chess/games/lichess-eval.pgn.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	// Annotated exports have comments such as "(0.32 → -0.41) Inaccuracy.".
	comments := regexp.MustCompile(`\((-?[0-9.]+) → (-?[0-9.]+)\) (\w+)\.`).FindAllSubmatch(text, -1)
	agreed := 0
	for _, comment := range comments {
		before, _ := strconv.ParseFloat(string(comment[1]), 64)
		after, _ := strconv.ParseFloat(string(comment[2]), 64)
		high, low := int(math.Round(100*max(before, after))), int(math.Round(100*min(before, after)))
		if strings.EqualFold(string(GradeOf(high, low).Mark), string(comment[3])) {
			agreed++
		}
	}
	t.Logf("%d of %d marks agree", agreed, len(comments))
	if len(comments) < 1000 || agreed < len(comments)*98/100 {
		t.Errorf("only %d of %d marks agree", agreed, len(comments))
	}
}

func TestOneBlunderWeighsMoreThanItsShare(t *testing.T) {
	// Weighted mean (100×0.5 + 10×12) / 12.5 = 13.6; harmonic mean 2 / 0.11 = 18.18.
	if got := gameAccuracy([]float64{100, 10}, []float64{0.5, 12}); math.Abs(got-15.89) > 0.01 {
		t.Errorf("accuracy %v", got)
	}
	if got, want := volatilities([]float64{50, 50, 56, 6}), []float64{0.5, 3, 12}; !slices.Equal(got, want) {
		t.Errorf("weights %v, want %v", got, want)
	}
}

func judgeOf(t *testing.T, game *games.Game, jobs int) *Judge {
	judge := NewJudge(game, searchpool.Player{
		Name: "judge", Limits: search.Limits{Depth: 4},
		Open: func(context.Context) (search.Player, error) {
			return search.New(game, search.Options{Preset: "none", HashMB: 1})
		},
	}, Options{Jobs: jobs})
	t.Cleanup(judge.Close)
	return judge
}

func analysed(t *testing.T, game *games.Game, text string, jobs int) *Game {
	t.Helper()
	for record, err := range game.ReadRecords(strings.NewReader(text)) {
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		g, err := judgeOf(t, game, jobs).Game(t.Context(), record, nil)
		if err != nil {
			t.Fatal(err)
		}
		return g
	}
	t.Fatalf("no record in\n%s", text)
	return nil
}

const scholarsMate = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"

func TestAllowingMateIsABlunderWhateverTheJobs(t *testing.T) {
	g := analysed(t, chess.Game(), scholarsMate, 1)
	if m := g.Moves[5]; m.Label() != "3... Nf6??" || m.Mate != 1 || g.Moves[6].Loss != 0 || g.Sides[1].Blunders == 0 ||
		g.Sides[0].Moves != 4 {
		t.Errorf("moves %+v, sides %+v", g.Moves[5:], g.Sides)
	}
	if other := analysed(t, chess.Game(), scholarsMate, 3); !reflect.DeepEqual(g.Moves, other.Moves) {
		t.Errorf("one job gives %+v, three %+v", g.Moves, other.Moves)
	}
}

func TestAnnotatedRecordsReadBack(t *testing.T) {
	for _, c := range []struct {
		game               *games.Game
		format, text, want string
	}{
		{chess.Game(), "pgn", scholarsMate, "3... Nf6 $4"},
		{chess.Game(), "pgn", "[FEN \"r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 30\"]\n\n30... Kf7 31. -- Ke6 *", "(30... Ra1#)"},
		{shogi.Game(), "kif", "startpos moves 7g7f 3c3d 8h3c+ 2b3c", "*悪手 Blunder"},
		{shogi.Game(), "csa", "startpos moves 7g7f 3c3d", "'** "},
	} {
		g := analysed(t, c.game, c.text, 1)
		var text strings.Builder
		format := c.game.Formats[slices.IndexFunc(c.game.Formats, func(f games.Format) bool {
			return f.Name == c.format
		})]
		if err := g.Annotate(&text, format); err != nil || !strings.Contains(text.String(), c.want) {
			t.Errorf("no %q, or %v, in\n%s", c.want, err, &text)
		}
		if back := analysed(t, c.game, text.String(), 1).Record; !slices.Equal(back.Moves, g.Record.Moves) ||
			back.Outcome != g.Record.Outcome {
			t.Errorf("another game is read from\n%s", &text)
		}
	}
}

func TestAnotherProgramReadsTheVariations(t *testing.T) {
	var text strings.Builder
	if err := analysed(t, chess.Game(), scholarsMate, 1).Annotate(&text, chess.Game().Formats[0]); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "pgn-extract"), "-s")
	cmd.Stdin = strings.NewReader(text.String())
	if output, err := cmd.Output(); err != nil || !strings.Contains(string(output), "$4") ||
		!strings.Contains(string(output), "(") {
		t.Errorf("pgn-extract: %v\n%s\nfrom\n%s", err, output, &text)
	}
}

// gloomy holds that the first move, unless it is its own, loses 300.
type gloomy struct{ search.Player }

func (gloomy) NewGame(context.Context) error { return nil }
func (gloomy) Close() error                  { return nil }
func (gloomy) Play(_ context.Context, turn search.Turn) (search.Result, error) {
	m, err := turn.Position.ParseMove([]string{"1g1f", "1c1d"}[turn.Position.Side()])
	return search.Result{Move: m, Scored: true, Score: 300 * len(turn.Moves)}, err
}

func TestShogiIsGradedOnItsOwnCurve(t *testing.T) {
	game := shogi.Game()
	record, _ := game.ParseLine("startpos moves 7g7f")
	player := searchpool.Player{Open: func(context.Context) (search.Player, error) { return gloomy{}, nil }}
	// 100 / (1 + exp(300 / 600)) is 37.75, and on the chess curve it is 24.9.
	for pawn, want := range map[int]Move{
		0:   {Score: -300, Win: 37.75, Grade: Grade{Loss: 300, Mark: Mistake}},
		100: {Score: -300, Win: 24.9, Grade: Grade{Loss: 300, Mark: Blunder}},
		220: {Score: -136, Win: 37.75, Grade: Grade{Loss: 136, Mark: Mistake}},
	} {
		judge := NewJudge(game, player, Options{Pawn: pawn})
		g, err := judge.Game(t.Context(), record, nil)
		if judge.Close(); err != nil {
			t.Fatal(err)
		}
		m := g.Moves[0]
		if m.Score != want.Score || m.Loss != want.Loss || m.Mark != want.Mark || math.Abs(m.Win-want.Win) > 0.1 {
			t.Errorf("a pawn of %d gives %+v, want %+v", pawn, m, want)
		}
	}
}
