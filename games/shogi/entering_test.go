package shogi

import (
	"io"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func under(t *testing.T, form, line string) games.Position {
	t.Helper()
	game, err := Game().WithRules(map[string]string{"entering-king": form})
	if err != nil {
		t.Fatal(err)
	}
	record, err := game.ParseLine(line)
	if err != nil {
		t.Fatal(err)
	}
	return record.Final()
}

func TestDeclarationUnderEachRule(t *testing.T) {
	const (
		// Sente has 18 points on the board.
		even = "+R+B+P+P+P+P+P+P+P/4K3+P/9/9/9/9/9/9/4k4 b "
		// Gote has 10, and has given a rook and a bishop, which are worth 10 more.
		twoPieces = "4K4/9/9/9/9/9/9/+p3k4/+p+p+p+p+p+p+p+p+p w RB4G4S"
	)
	for sfen, want := range map[string]string{
		// The results under 27, 24, try, none, 27-fixed and 24-fixed.
		even + "R":             "* * * * * *",
		even + "RP":            "* 1/2-1/2 * * * 1/2-1/2",
		even + "RB2P":          "1-0 1/2-1/2 * * 1-0 1/2-1/2",
		even + "RB3P":          "1-0 1-0 * * 1-0 1-0",
		twoPieces + "4N4L5P3p": "* * * * * *",
		twoPieces + "4N4L2P6p": "* 1/2-1/2 * * * *",
		twoPieces + "4N4LP7p":  "0-1 1/2-1/2 * * * *",
		twoPieces + "4NL3l8p":  "0-1 0-1 * * * *",
		twoPieces + "4l4n8p":   "0-1 0-1 * * * 1/2-1/2",
		twoPieces + "4LP7p":    "* * * * * *", // no side has four knights to give
	} {
		var got []string
		for _, form := range enteringRule().Forms {
			p := under(t, form.Name, sfen+" 1")
			result := games.Declared(p).Result
			if (p.Status().Verdict == games.Won) != (result == games.WinFor(p.Side())) {
				t.Errorf("%s under %s: verdict %d, declaring %v", sfen, form.Name, p.Status().Verdict, result)
			}
			got = append(got, result.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %v, want %s", sfen, got, want)
		}
	}
}

func TestTryRule(t *testing.T) {
	const kings = "9/4K4/9/9/9/9/9/4k4/9 b Pp 1 moves "
	for moves, want := range map[string]games.Result{
		"5b5a": games.FirstWins, "5b4a 5h5i": games.SecondWins, "5b4a 5h6i": games.Undecided,
	} {
		p := under(t, "try", kings+moves)
		won := want != games.Undecided
		got := p.Outcome()
		if got.Result != want || (got.Ending == games.Try) != won || (p.Status().Verdict == games.Lost) != won {
			t.Errorf("%s: %v, with the verdict %d", moves, got, p.Status().Verdict)
		}
		if got := under(t, "27", kings+moves).Outcome(); got.Result != games.Undecided {
			t.Errorf("%s: %v without the rule", moves, got)
		}
	}
}

func TestLastPlyDrawsUnlessItMates(t *testing.T) {
	for move, want := range map[string]games.Verdict{"G*5b": games.Open, "G*4b": games.Drawn, "5i5h": games.Drawn} {
		for last, want := range map[int]games.Verdict{41: want, 42: games.Open} {
			p := play(t, "4k4/9/4P4/9/9/9/9/9/4K4 b G 41")
			p.SetLastPly(last)
			m, err := p.ParseMove(move)
			if err != nil || p.Make(m).Verdict != want {
				t.Errorf("%s with the limit %d: verdict %d, %v", move, last, p.Status().Verdict, err)
			}
		}
	}
}

func TestRecordsKeepTheEndingsOfEnteredKings(t *testing.T) {
	game := Game()
	record, err := game.ParseLine("9/4K4/9/9/9/9/9/4k4/9 b Pp 1 moves 5b5a")
	if err != nil {
		t.Fatal(err)
	}
	try := games.Outcome{Result: games.FirstWins, Ending: games.Try}
	for _, record.Outcome = range []games.Outcome{try, {Result: games.Draw, Ending: games.Declaration}} {
		for _, write := range []func(io.Writer, games.Record) error{writeCSA, writeKIF} {
			var text strings.Builder
			if err := write(&text, record); err != nil || readOne(t, text.String()).Outcome != record.Outcome {
				t.Errorf("%v is lost (%v) in:\n%s", record.Outcome, err, &text)
			}
		}
	}
	// ShogiHome has a word of its own.
	if got := readOne(t, "手合割：平手\n1 ７六歩(77)\n2 トライ\n").Outcome; got != try {
		t.Errorf("a try is read as %v", got)
	}
}

func TestMateInOneKnowsTheTryRule(t *testing.T) {
	for _, test := range []struct{ form, line, want string }{
		{"try", "9/4K4/9/9/9/9/9/9/k8 b Pp 1", "5b5a"},
		{"try", "K8/9/9/9/9/9/9/3k5/4P4 w p 1", "6h5i"},
		{"try", "r8/4K4/9/9/9/9/9/9/k8 b Pp 1", ""},
		{"try", "4G4/4K4/9/9/9/9/9/9/k8 b p 1", ""},
		{"try", "9/9/4K4/9/9/9/9/9/k8 b Pp 1", ""},
		{"27", "9/4K4/9/9/9/9/9/9/k8 b Pp 1", ""},
	} {
		p, got := under(t, test.form, test.line), ""
		if m := p.(games.MateFinder).MateInOne(); m != games.NoMove {
			got = p.FormatMove(m)
		}
		if got != test.want {
			t.Errorf("%s under %s: %q, want %q", test.line, test.form, got, test.want)
		}
	}
}
