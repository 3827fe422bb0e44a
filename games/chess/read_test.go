package chess

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess/internal/pgn"
)

func TestRecordsAreToldApartAndSplit(t *testing.T) {
	const e4e5, d4 = "startpos moves e2e4 e7e5", "startpos moves d2d4"
	game := Game()
	for text, want := range map[string][]string{
		"":                                     nil,
		"# nothing\n\n; here\n{at all}\n":      nil,
		"e4 e5":                                {e4e5},
		"1.e4!?$1{a\n\nb}(1.d4(1.c4))1...e5;x": {e4e5},
		"1. e4 (1. d4 1-0) e5 +- *":            {e4e5},
		"1 e4 e5 *":                            {e4e5},
		"1. e4 e5 1-0 {resigns}\n1. d4 *":      {e4e5, d4},
		"1. e4 e5\n\n1. d4":                    {e4e5, d4},
		"1. e4 e5\n" + kiwipete:                {e4e5, kiwipete},
		"1. e4\n\n1... e5":                     {e4e5},
		"[A \"1\"]\n\n[B \"2\"]\n1. e4 e5 1-0[A \"1\"]\n1. d4":         {e4e5, d4},
		"[Event \"1\"]\n\n[Event \"2\"]\n\n1. d4 *":                    {"startpos", d4},
		"[A \"1\"]\r\r1. e4 ;x\re5 *\r\n\ufeff[A \"1\"]\r\n1. d4 *":    {e4e5, d4},
		"position " + e4e5 + "\n1. d4 *\n" + kiwipete + "\nstartpos":   {e4e5, d4, kiwipete, "startpos"},
		"fen " + startFEN + " moves d2d4\n" + startFEN + " moves d2d4": {d4, d4},
	} {
		records, faults := readAll(t, text)
		var got []string
		for _, record := range records {
			got = append(got, game.FormatLine(record))
		}
		if !slices.Equal(got, want) || len(faults) != 0 {
			t.Errorf("%q reads as %q with faults %v, want %q", text, got, faults, want)
		}
	}
}

func TestTagsInAnyCase(t *testing.T) {
	const start = "7k/8/8/8/8/8/P7/K7 w - - 0 1"
	read, faults := readAll(t, "[EVENT \"a\"]\n[white \"b\"]\n[result \"0-1\"]\n[fen \""+start+"\"]\n1. a4\n"+
		"[variant \"Atomic\"]\n1. e4 *")
	if len(read) != 1 || len(faults) != 1 {
		t.Fatalf("%d games, faults %v", len(read), faults)
	}
	got := read[0]
	if got.Start.String() != start || got.Players[white] != "b" || got.Tag("Event") != "a" ||
		got.Outcome.Result != games.SecondWins {
		t.Errorf("got %+v", got)
	}
	got.Tags = append(got.Tags, games.Tag{Name: "Fen", Value: kiwipete})
	var text strings.Builder
	if err := writePGN(&text, got); err != nil || strings.Contains(text.String(), kiwipete) {
		t.Errorf("a tag overrides the start: %s%v", &text, err)
	}
}

func TestOnlyTagsAndMovesMakeAGame(t *testing.T) {
	for _, test := range []struct {
		text   string
		plies  []int
		faults int
	}{
		{"*\n**\n1-0\n{a} 1/2-1/2\n", nil, 0},
		{"1. e4 1-0 1-0\n*\n1. d4 d5 *", []int{1, 2}, 0},
		{"1. e4 e5 * 2. Nf3 Nc6 1-0", []int{2}, 1},
		{"1. c4 {as in\n\n[Site \"Bern\"]\n[Result \"1-0\"]\n\n1. c4 c5 1-0} e5 *", []int{2}, 0},
		{"1. c4 {as in\r[Event \"Bern\"]\r1-0 {sic} e5 *", []int{2}, 0},
		{"1. c4 {\n[Event \"Bern\"]\n" + strings.Repeat("word\n", 5000) + "} e5 *", []int{2}, 0},
		{"1. c4 {lost\n[White \"a\"]\n1. d4 {b} d5 2. c4 *", []int{3}, 1},
		{"1. c4 {lost\n\n[White \"a\"]\n\n{b} 1. d4 *", []int{1}, 1},
	} {
		read, faults := readAll(t, test.text)
		same := slices.EqualFunc(read, test.plies,
			func(r games.Record, plies int) bool { return len(r.Moves) == plies })
		if !same || len(faults) != test.faults {
			t.Errorf("%.70q: %d games, faults %v", test.text, len(read), faults)
		}
	}
}

func TestLooseSAN(t *testing.T) {
	p := mustParse(t, "1n2k3/P7/8/3pP3/8/1N3N2/8/R3K2R w KQ d6")
	for want, spellings := range map[string]string{
		"e1g1":  "O-O 0-0 o-o O-O+ e1g1 e1h1 Ke1-g1",
		"e1c1":  "O-O-O 0-0-0!?",
		"a7a8q": "a8=Q a8Q a8q a8/Q a7a8q a7-a8=Q#",
		"a7b8b": "axb8=B a7b8b ab8B",
		"e5d6":  "exd6 ed6 exd6e.p. exd6ep e5:d6 Pexd6",
		"b3d4":  "Nbd4 Nb3d4 Nb3-d4 Nbxd4 b3d4 ♘bd4",
		"0000":  "-- Z0 0000",
	} {
		for text := range strings.FieldsSeq(spellings) {
			if m, err := p.parseSAN(text); err != nil || p.FormatMove(m) != want {
				t.Errorf("%s reads as %s (%v), want %s", text, p.FormatMove(m), err, want)
			}
		}
	}
	for text := range strings.FieldsSeq("Nd4 N3d4 a8 a8=K d6 e6=Q Bb3d4 Nf9 N Nq + Rh1h1 Kg1 e5e5e6") {
		if m, err := p.parseSAN(text); err == nil {
			t.Errorf("%s reads as %s", text, p.FormatMove(m))
		}
	}
}

func TestBadRecordCostsOnlyItself(t *testing.T) {
	const good = "[Event \"good\"]\n\n1. d4 d5 *\n\n"
	const head = "[Event \"bad\"]\n\n"
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{head + "1. e4 e5\n2. Ke3 Nf6 1-0", 4, `ply 3: illegal move: "Ke3"`},
		{head + "1. d4 d5 2. Nf3 e6 3. Nd2 *", 3, "ambiguous move"},
		{head + "1. e4 hello *", 3, `not a move: "hello"`},
		{head + "1. e4 f5 2. Qh5+ -- *", 3, "null move while in check"},
		{head + "1. e4 {never\nclosed", 3, "comment is not closed"},
		{head + "1. e4 (1. d4\nd5 *", 3, "variation is not closed"},
		{head + "1. e4 ) e5 *", 3, "closes no variation"},
		{head + "1. e4 [%clk 0:01]\ne5 *", 3, "among the moves"},
		{"[Event \"bad\"]\n[Site nowhere]\n[Round \"1\"]\n\n1. e4 *", 2, "want a tag"},
		{"[Event \"bad\"]\n[FEN \"8/8 w\"]\n\n1. e4 *", 2, "want 8 ranks"},
		{"[Event \"bad\"]\n[Variant \"Atomic\"]\n\n1. e4 *", 2, `"Atomic"`},
		{head + strings.Repeat("(", pgn.MaxNesting+1), 3, "nested"},
		{head + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", pgn.MaxPlies/4+1), 3, "plies"},
		{head + strings.Repeat("x", pgn.MaxLine), 3, "line is longer"},
		{head + strings.Repeat("{"+strings.Repeat("x", pgn.MaxGame/8)+"} e4\n", 8), 10, "game is longer"},
		{head + strings.Repeat("{"+strings.Repeat("x", 600<<10)+"}\n", 2), 4, "comments on one move"},
		{strings.Repeat("[A \"\"]\n", pgn.MaxTags+1) + "*", pgn.MaxTags + 1, "tags"},
		{strings.Repeat("x", pgn.MaxLine), 1, "line is longer"},
		{"dear reader", 1, "neither PGN"},
		{"startpos moves e2e4 e2e4", 1, "ply 2"},
		{"8/8/8/8/8/8/8/8 w - - bm e4;", 1, "0 kings"},
		{startFEN + ` id "open;`, 1, "closing quote"},
	} {
		records, faults := readAll(t, good+c.text+"\n\n"+good)
		line := c.line + strings.Count(good, "\n")
		if len(records) != 2 || len(faults) != 1 || faults[0].Line != line ||
			!strings.Contains(faults[0].Error(), c.cause) {
			t.Errorf("%s: %d records and faults %v, want 2 and %q on line %d", excerpt(c.text), len(records), faults,
				c.cause, line)
		} else if want := 6 + strings.Count(c.text+"\n", "\n"); records[1].Line != want {
			t.Errorf("%s: the next game is on line %d, want %d", excerpt(c.text), records[1].Line, want)
		}
	}
}

func TestEPDKeepsEnPassantAndOperations(t *testing.T) {
	record := readOne(t, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 bm exd6 e6;id \"a; b moves\"; noop; fmvn 9\r\n")
	want := []games.Tag{{Name: "bm", Value: "exd6 e6"}, {Name: "id", Value: "a; b moves"}, {Name: "noop"},
		{Name: "fmvn", Value: "9"}}
	if record.Start.String() != "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9" || !slices.Equal(record.Tags, want) {
		t.Errorf("got %s with %q", record.Start, record.Tags)
	}
}

func TestEndingsOfOtherRunners(t *testing.T) {
	for text, want := range map[string]games.Ending{
		`1. f3 e5 2. g4 Qh4# 0-1`:                                         games.Checkmate,
		`1. e4 1-0`:                                                       games.NoEnding,
		`1. e4 {White mates in forty} 1-0`:                                games.NoEnding,
		`[Termination "Normal"] 1. e4 1-0`:                                games.Resignation,
		`[Termination "Time forfeit"] 1. e4 1/2-1/2`:                      games.TimeForfeit,
		`[Termination "adjudication"] 1. e4 1-0`:                          games.Adjudication,
		`[Termination "abandoned"] {White's connection stalls} 0-1`:       games.Stall,
		`1. e4 {+0.1/5 0.1s, Black loses on time (3ms overrun)} 1-0`:      games.TimeForfeit,
		`1. e4 {+0.1/5 0.1s} {Black makes an illegal move: e1e1} 1-0`:     games.IllegalMove,
		`1. e4 {+0.1/5 0.1s, Draw by adjudication: SyzygyTB} 1/2-1/2`:     games.Adjudication,
		`[Termination "Ann won by resignation"] [Result "1-0"] 1. e4 1-0`: games.Resignation,
	} {
		if got := readOne(t, text).Outcome.Ending; got != want {
			t.Errorf("%s ends by %s, want %s", text, got, want)
		}
	}
}

func TestNotesOfOtherRunners(t *testing.T) {
	for comment, want := range map[string]games.Note{
		"-0.17/15 0.30s": {Scored: true, Score: -17, Depth: 15,
			Elapsed: 300 * time.Millisecond},
		"+M7/31 48s, White mates": {Scored: true, Score: games.Mate - 7, Depth: 31,
			Elapsed: 48 * time.Second},
		"+1.00/15, 1.000s, tl=9.5s, n=1234, sd=4": {Scored: true, Score: 100, Depth: 15, Nodes: 1234,
			Elapsed: time.Second},
		"book":           {Book: true},
		"1/2 a point":    {},
		"thought for 5s": {},
		"[%clk 0:05:00]": {},
	} {
		if got, _ := parseNote(comment); got != want {
			t.Errorf("%q reads as %+v, want %+v", comment, got, want)
		}
	}
}

// FuzzRecords demands that whatever is read, from PGN, EPD, a list of moves or a
// table of puzzles, can be written in each format and read again.
func FuzzRecords(f *testing.F) {
	f.Add("[Event \"a \\\" b\"]\n[Termination \"normal\"]\n\n1. e4 {+0.1/2 1s, n=3} (1. d4 $1) 1... -- 2. Nf3 1-0\n")
	f.Add("[FEN \"" + shuffled960 + "\"]\n[Variant \"Chess960\"]\n9. g3 {book} d5 {Draw by adjudication} 1/2-1/2")
	f.Add("[FEN \"1n2k3/P7/8/3pP3/8/1N3N2/8/R3K2R w KQ d6\"]\n1. exd6 e.p. {[%clk 0:01:00]} ; a\n" +
		"Kf7 2. 0-0 Kg6 3. axb8=Q Kh7 4. ♘bd4!? ± {-M3/4 tl=1, Black resigns} 1-0")
	f.Add(kiwipete + " bm O-O; id \"x\"; hmvc 3;\nstartpos moves e2e4\n")
	f.Add(puzzleHeader + puzzleRow)
	f.Add("title\nmoves;fen;x\n\"Rb7\";" + puzzleFEN + ";\"a\"\"b\nc\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		// The writer replaces these in a comment, and only one after ";" can hold a brace.
		exact := utf8.ValidString(text) &&
			!strings.ContainsFunc(text, func(c rune) bool { return c != '\n' && unicode.IsControl(c) }) &&
			(!strings.Contains(text, ";") || !strings.Contains(text, "}"))
		records, _ := readAll(t, text)
		for _, record := range records {
			final, again := record.Final().String(), readOne(t, written(t, record))
			if again.Final().String() != final || !slices.Equal(again.Moves, record.Moves) ||
				again.Outcome.Result != record.Outcome.Result ||
				exact && (!slices.Equal(again.Notes, record.Notes) || !slices.Equal(again.Comments, record.Comments)) {
				t.Fatalf("read back %+v, want %+v", again, record)
			}
			if got := readOne(t, writtenEPD(t, record)).Final().String(); got != final {
				t.Fatalf("%s reads back from EPD as %s", final, got)
			}
		}
	})
}
