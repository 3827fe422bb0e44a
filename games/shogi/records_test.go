package shogi

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

func readAll(text string) (records []games.Record, errs []error) {
	for record, err := range readRecords(strings.NewReader(text)) {
		if err != nil {
			errs = append(errs, err)
		} else {
			records = append(records, record)
		}
	}
	return records, errs
}

func readOne(tb testing.TB, text string) games.Record {
	tb.Helper()
	records, errs := readAll(text)
	if len(records) != 1 || len(errs) != 0 {
		tb.Fatalf("%d records and errors %v in\n%.500s", len(records), errs, text)
	}
	return records[0]
}

func written(tb testing.TB, record games.Record) string {
	tb.Helper()
	return writtenBy(tb, writeCSA, record)
}

func writtenBy(tb testing.TB, write func(io.Writer, games.Record) error, record games.Record) string {
	tb.Helper()
	var text strings.Builder
	if err := write(&text, record); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

// requireRoundTrip checks that a record reads back equal, and returns its text.
func requireRoundTrip(tb testing.TB, want games.Record) string {
	tb.Helper()
	want.Variations = nil // CSA has no place for them.
	return requireReadsAs(tb, written(tb, want), want)
}

// requireReadsAs checks that text holds just that record, and returns it.
func requireReadsAs(tb testing.TB, text string, want games.Record) string {
	tb.Helper()
	got := readOne(tb, text)
	if got.Start.String() != want.Start.String() {
		tb.Fatalf("the start reads back as %s, want %s", got.Start, want.Start)
	}
	got.Start, got.Line = want.Start, want.Line
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("read %+v\nwant %+v\nfrom\n%s", got, want, text)
	}
	return text
}

func TestReferenceFormats(t *testing.T) {
	endings := map[string]games.Ending{
		"resign": games.Resignation, "mate": games.Checkmate, "foulLose": games.IllegalMove,
		"enteringOfKing": games.Declaration,
	}
	for _, row := range referenceRows(t, "formats/expected.tsv") {
		t.Run(row[0], func(t *testing.T) {
			data := referenceFile(t, "formats/"+row[0])
			if row[1] == "cp932" {
				var err error
				if data, err = japanese.ShiftJIS.NewDecoder().Bytes(data); err != nil {
					t.Fatal(err)
				}
			}
			if !strings.HasSuffix(row[0], ".csa") {
				requireKIFRoundTrip(t, readOne(t, string(data)))
				return
			}
			record := readOne(t, string(data))
			final := record.Final()
			want, err := Game().ParseLine(row[2] + " moves " + strings.TrimPrefix(row[8], "-"))
			if err != nil || record.Start.String() != row[2] || !slices.Equal(record.Moves, want.Moves) ||
				final.String() != row[6] {
				t.Errorf("read %s (%v)", Game().FormatLine(record), err)
			}
			outcome := games.Outcome{Ending: endings[row[5]]}
			if outcome.Ending == games.Declaration {
				outcome.Result = games.WinFor(final.Side())
			} else if outcome.Ending != games.NoEnding {
				outcome.Result = games.WinFor(final.Side().Other())
			}
			if record.Outcome != outcome {
				t.Errorf("outcome %+v, want %+v", record.Outcome, outcome)
			}
			requireRoundTrip(t, record)
		})
	}
}

func TestReferenceMoveListsRead(t *testing.T) {
	records, errs := readAll(string(referenceFile(t, "games/all.usi.gz")))
	moves := 0
	for _, record := range records {
		moves += len(record.Moves)
	}
	if len(records) != 570 || moves != 54872 || len(errs) != 0 {
		t.Errorf("%d games, %d moves and errors %v, want 570 and 54872", len(records), moves, errs)
	}
}

func TestLinesOfEveryForm(t *testing.T) {
	records, errs := readAll("\ufeff# openings\r\n" + "nonsense\n\n" + "P+R6k/9/9/9/9/9/9/9/K8 w - 1\r\n" +
		"position startpos moves 7g7f\n" + "startpos moves 7g7e\n" + strings.Repeat("x", 2*kifu.MaxLine) + "\n" +
		"sfen " + handicap + " moves 5a5b 7g7f\n" + "N+P6k/9/9/9/9/9/9/9/K8 b - 1")
	var got []string
	for _, record := range records {
		got = append(got, fmt.Sprint(record.Line, ":", len(record.Moves)))
	}
	if want := []string{"4:0", "5:1", "8:2", "9:0"}; !slices.Equal(got, want) {
		t.Errorf("lines and lengths %v, want %v", got, want)
	}
	wants := []string{"line 2: bad SFEN", "line 6: ply 1: illegal move 7g7e", "line 7: the line is longer"}
	if !slices.EqualFunc(errs, wants,
		func(err error, want string) bool { return strings.HasPrefix(err.Error(), want) }) {
		t.Errorf("errors %q, want %q", errs, wants)
	}
}

func TestCSAClosingWords(t *testing.T) {
	for text, want := range map[string]string{
		"%TORYO": "1-0 resignation", "-3334FU,%TORYO": "0-1 resignation", "%TSUMI": "1-0 checkmate",
		"%TIME_UP": "1-0 time", "%ILLEGAL_MOVE": "1-0 illegal-move", "%KACHI": "0-1 declaration",
		"%+ILLEGAL_ACTION": "0-1 illegal-move", "%-ILLEGAL_ACTION": "1-0 illegal-move",
		"-3335FU,%ILLEGAL_MOVE": "1-0 illegal-move", "+2726FU,%ILLEGAL_MOVE": "0-1 illegal-move",
		"%SENNICHITE": "1/2-1/2 repetition", "%JISHOGI": "1/2-1/2 impasse", "%HIKIWAKE": "1/2-1/2 declaration",
		"%MAX_MOVES": "1/2-1/2 max-moves", "%OUTE_SENNICHITE": "0-1 perpetual-check",
		"%CHUDAN": "* none", "%MATTA": "* none", "%FUZUMI": "* none", "%ERROR": "* none", "": "* none",
	} {
		outcome := readOne(t, "PI\n+\n+7776FU\n"+text).Outcome
		if got := fmt.Sprint(outcome.Result, " ", outcome.Ending); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
	chase := "P-11OU\nP+99OU29HI\n+\n" + strings.Repeat("+2919HI,-1121OU,+1929HI,-2111OU\n", 3) + "%OUTE_SENNICHITE"
	if got := readOne(t, chase).Outcome.Result; got != games.SecondWins {
		t.Errorf("Sente's perpetual check, completed by Gote, gives %v", got)
	}
}

func TestCSAGamesNeedNoSeparator(t *testing.T) {
	records, errs := readAll("'first\nPI\n+\n+7776FU\n" + "N+a\nPI82HI\n" +
		"-\n-3334FU,T1.5\n%TORYO\n" + "V3.0\nPI\n+2726FU\n/\n/\n'no game\n")
	if len(records) != 3 || len(errs) != 0 {
		t.Fatalf("%d records and errors %v", len(records), errs)
	}
	if second := records[1]; second.Line != 5 || second.Players[sente] != "a" ||
		second.Notes[0].Elapsed != 1500*time.Millisecond {
		t.Errorf("the second game is %+v", second)
	}
}

func TestBadCSAGameIsNamedAndSkipped(t *testing.T) {
	const good = "V2.2\nPI\n+\n+7776FU\n/\n"
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"PI\n+\n+7775FU\n-3334FU", 3, "illegal move +7775FU: the piece cannot get there"},
		{"PI\n+\n-3334FU", 3, "Sente is to move"},
		{"PI\n+\n+7776KI", 3, "no such piece"},
		{"PI\n+\n+7776TO", 3, "cannot promote"},
		{"PI\n+\n+0055RY", 3, "not in hand"},
		{"PI\n+\n+7776", 3, "not a CSA move"},
		{"PI\n+\n+7776FU\nTx", 4, "not a time"},
		{"PI\n+\n%TORYO\n+7776FU", 4, "comes after %TORYO"},
		{"PI\n+\n%GIVE_UP", 3, "not a CSA closing word"},
		{"V4.0\nPI\n+", 1, "too new"},
		{"N+a\n+", 2, "no starting position"},
		{"N+a\nPI", 1, "which side moves first"},
		{"PI55HI\n+", 1, "no such piece to remove"},
		{"P1 * -OU\n+", 1, "rank 1 has 2 squares"},
		{"P1 * * * * -OU * * * *\n+", 2, "lacks rank 2"},
		{"P+00OU\n+", 1, "cannot be in hand"},
		{"P+11OU\nP-11OU\n+", 2, "occupied"},
		{"P+11OU22OU\n+", 1, "two kings"},
		{"PI\nhello", 2, "not a CSA statement"},
		{"PI\n+\n'" + strings.Repeat("x", kifu.MaxLine), 3, "the line is longer"},
		{strings.Repeat("$A:"+strings.Repeat("x", 100_000)+"\n", 3), 3, "the headers are longer"},
		{"PI\n+\n" + strings.Repeat("+5958OU\n", kifu.MaxMoves+1), kifu.MaxMoves + 3, "the game is longer"},
	} {
		records, errs := readAll(good + c.text + "\n/\n" + good)
		var fault *games.RecordError
		if len(records) != 2 || len(errs) != 1 || !errors.As(errs[0], &fault) || fault.Line != c.line+5 ||
			!strings.Contains(fault.Error(), c.want) {
			t.Errorf("%.40q: %d records and errors %v, want 2 and line %d: %s", c.text, len(records), errs, c.line+5,
				c.want)
		}
	}
}

func sampleRecord(tb testing.TB, line string) games.Record {
	tb.Helper()
	record, err := Game().ParseLine(line)
	if err != nil {
		tb.Fatal(err)
	}
	return record
}

func TestWrittenCSA(t *testing.T) {
	record := sampleRecord(t, "startpos moves 7g7f 3c3d 8h2b+")
	record.Players = [2]string{"learned,threads=2", "hand"}
	record.Tags = []games.Tag{{Name: "Event", Value: "Test"}, {Name: "Date", Value: "2026.01.02"},
		{Name: "Round", Value: "3"}}
	record.Notes = []games.Note{
		{Book: true},
		{Scored: true, Score: 25, Depth: 7, Nodes: 1200, Elapsed: 1250 * time.Millisecond},
		{Nodes: 9, Elapsed: 2 * time.Second},
	}
	record.Outcome = games.Outcome{Result: games.FirstWins, Ending: games.Adjudication}
	const want = `'CSA encoding=UTF-8
V3.0
N+learned;threads=2
'verbatim "learned,threads=2"
N-hand
$EVENT:Test
$START_TIME:2026/01/02
'$Round:3
PI
+
+7776FU
T0
'*book
-3334FU
T1
'** -25 #1200
'*depth=7 time=1.25s
+8822UM
T2
'*nodes=9
%TORYO
'outcome 1-0 "adjudication"
/
`
	if got := requireRoundTrip(t, record); got != want {
		t.Errorf("wrote\n%s\nwant\n%s", got, want)
	}
}

func TestEveryOutcomeSurvivesAndOtherReadersGetTheResult(t *testing.T) {
	for _, line := range []string{"startpos moves 7g7f",
		"sfen " + strings.TrimSuffix(matsuri, "1") + "88 moves 6f5g+"} {
		for result := range games.Draw + 1 {
			for _, ending := range []games.Ending{
				games.NoEnding, games.Checkmate, games.Stalemate, games.Repetition, games.PerpetualCheck,
				games.Adjudication, games.Resignation, games.Declaration, games.MoveLimit, games.TimeForfeit,
				games.IllegalMove, games.Crash, games.Stall,
			} {
				record := sampleRecord(t, line)
				record.Outcome = games.Outcome{Result: result, Ending: ending}
				standard, _, _ := strings.Cut(requireRoundTrip(t, record), "'outcome")
				standard = strings.ReplaceAll(standard, "'last-move", "'")
				if got := readOne(t, standard).Outcome.Result; got != result {
					t.Errorf("%+v reads as %v without its comment", record.Outcome, got)
				}
			}
		}
	}
}
