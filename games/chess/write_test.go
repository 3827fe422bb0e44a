package chess

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func written(tb testing.TB, record games.Record) string {
	tb.Helper()
	var text strings.Builder
	if err := writePGN(&text, record); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func readOne(tb testing.TB, text string) games.Record {
	tb.Helper()
	records, faults := readAll(tb, text)
	if len(records) != 1 || len(faults) != 0 {
		tb.Fatalf("%d records and faults %v, want one record, in\n%s", len(records), faults, text)
	}
	return records[0]
}

func requireRoundTrip(tb testing.TB, want games.Record) {
	tb.Helper()
	text := written(tb, want)
	got := readOne(tb, text)
	if got.Start.String() != want.Start.String() || got.Start.(*position).chess960 != want.Start.(*position).chess960 ||
		!slices.Equal(got.Moves, want.Moves) || !slices.Equal(got.Notes, want.Notes) ||
		!slices.Equal(got.Comments, want.Comments) ||
		got.Outcome != want.Outcome || got.Players != want.Players {
		tb.Fatalf("read back %+v, want %+v, from\n%s", got, want, text)
	}
	for _, tag := range append(got.Tags, want.Tags...) {
		if got.Tag(tag.Name) != want.Tag(tag.Name) {
			tb.Fatalf("read back tags %q, want %q", got.Tags, want.Tags)
		}
	}
}

func TestWrittenGameIsStandardPGN(t *testing.T) {
	record := readOne(t, "startpos moves f2f3 e7e5 g2g4 d8h4")
	record.Players = [2]string{`the "fool"`, `C:\engine`}
	record.Tags = []games.Tag{{Name: "TimeControl", Value: "1+0.01"}, {Name: "Round", Value: "3"}}
	record.Outcome = record.Final().Outcome()
	record.Notes = []games.Note{
		{Book: true},
		{Scored: true, Score: 5, Depth: 12, Elapsed: 250 * time.Millisecond},
		{Scored: true, Score: 2 - games.Mate, Depth: 3, Nodes: 77, Elapsed: 1500 * time.Microsecond},
		{Scored: true, Score: games.Mate - 1, Depth: 1, Nodes: 30},
	}
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "3"]
[White "the \"fool\""]
[Black "C:\\engine"]
[Result "0-1"]
[TimeControl "1+0.01"]
[Termination "normal"]

1. f3 {book} 1... e5 {+0.05/12 0.250s} 2. g4 {-M2/3 0.0015s, n=77} 2... Qh4#
{+M1/1 0.000s, n=30, Black mates} 0-1

`
	if got := written(t, record); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	requireRoundTrip(t, record)
}

func TestCommentsSurvive(t *testing.T) {
	long := strings.Repeat("and so on\n", 500)
	for text, want := range map[string][]string{
		"1. e4 { [%clk 0:05:00] } e5 (1... c5 {no}) {one} ; two\n*": {"[%clk 0:05:00]", "one two"},
		"1. e4 {book, the best} e5 {+0.1/5 1s, tl=9s, n=4} *":       {"the best", "tl=9s, n=4"},
		"1. e4 {+0.1/5 1s} {Black resigns} 1-0":                     nil,
		"1. e4 {Black loses on time (3ms overrun)} 1-0":             {"Black loses on time (3ms overrun)"},
		`[Termination "Normal"] 1. e4 {[%eval 0.2]} 1-0`:            {"[%eval 0.2]"},
		"1. e4 {" + long + "} *":                                    {strings.Join(strings.Fields(long), " ")},
	} {
		record := readOne(t, text)
		if !slices.Equal(record.Comments, want) {
			t.Errorf("%s has the comments %q, want %q", excerpt(text), record.Comments, want)
		}
		requireRoundTrip(t, record)
	}
}

func TestEveryEndingReadsBack(t *testing.T) {
	endings := []games.Ending{games.NoEnding, games.PerpetualCheck, games.Declaration, "agreement"}
	for _, w := range wordings {
		endings = append(endings, w.ending)
	}
	for _, line := range []string{"startpos", "startpos moves e2e4"} {
		for _, ending := range endings {
			for result := range games.Draw + 1 {
				record := readOne(t, line)
				record.Outcome = games.Outcome{Result: result, Ending: ending}
				requireRoundTrip(t, record)
			}
		}
	}
}

func TestEveryNoteReadsBack(t *testing.T) {
	notes := []games.Note{{Depth: 4}, {Nodes: 1 << 63}, {Elapsed: time.Hour + 1}, {Scored: true}, {Book: true}}
	for score := -games.Mate; score <= games.Mate; score++ {
		notes = append(notes, games.Note{Scored: true, Score: score, Depth: 1})
	}
	for _, note := range notes {
		if got, rest := parseNote(formatNote(note)); got != note || rest != "" {
			t.Fatalf("%q reads as %+v, want %+v", formatNote(note), got, note)
		}
	}
}

func TestUsersTextCannotForgeAGame(t *testing.T) {
	record := readOne(t, "startpos moves e2e4")
	record.Players[white] = "x\"]\n\n1-0\n\n[Event \"forged"
	record.Tags = []games.Tag{{Name: "a] [b", Value: `\`}, {Name: "FEN", Value: kiwipete},
		{Name: "Result", Value: "1-0"}}
	record.Outcome.Ending, record.Comments = "} 1-0 {", []string{"} 1-0\n\n[Event \"forged\"]"}
	got := readOne(t, written(t, record))
	if got.Players[white] != strings.ReplaceAll(record.Players[white], "\n", " ") || got.Tag("a___b") != `\` ||
		got.Outcome.Result != games.Undecided || got.Start.String() != startFEN {
		t.Errorf("read back %+v", got)
	}
}

func TestWritingRefusesABrokenRecord(t *testing.T) {
	twice := readOne(t, "startpos moves e2e4")
	twice.Moves = append(twice.Moves, twice.Moves[0])
	for _, record := range []games.Record{{}, twice} {
		if writePGN(io.Discard, record) == nil {
			t.Errorf("wrote %+v", record)
		}
	}
}

// pgn-extract rewrites each move in its own SAN, so equal words mean that ours
// is standard, down to the shortest origin and the check marks.
func TestPGNExtractAgreesWithWhatIsWritten(t *testing.T) {
	program := testenv.Program(t, "pgn-extract")
	var ours, bare strings.Builder
	for record := range randomGames(t, 60, 150) {
		bare.WriteString(written(t, record))
		record.Notes = slices.Repeat([]games.Note{{Scored: true, Score: -7, Depth: 2, Nodes: 9}}, len(record.Moves))
		ours.WriteString(written(t, record))
	}
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte(ours.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), program, "-s", "--quiet", "--nocomments", path)
	command.Stderr = &complaints
	theirs, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pgn-extract: %v\n%s", err, &complaints)
	}
	got, want := moveWords(string(theirs)), moveWords(bare.String())
	for i, word := range want {
		if i == len(got) || got[i] != word {
			t.Fatalf("pgn-extract differs at the last of %q", want[max(i-10, 0):i+1])
		}
	}
}

func moveWords(text string) (words []string) {
	for line := range strings.Lines(text) {
		if line[0] != '[' {
			words = append(words, strings.Fields(line)...)
		}
	}
	return words
}
