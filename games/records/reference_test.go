package records

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// referenceTable returns the rows of a table, each by its columns' names.
func referenceTable(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, name))
	if err == nil && strings.HasSuffix(name, ".gz") {
		var plain io.Reader
		if plain, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(plain)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	for _, line := range lines[1:] {
		row, cells := map[string]string{}, strings.Split(line, "\t")
		for i, column := range strings.Split(lines[0], "\t") {
			row[column] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// readReference reads a file without a fault, and without its name to go by.
func readReference(t *testing.T, game *games.Game, name string) []games.Record {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	detected, stream := DetectStream(bytes.NewReader(data), both())
	read, _, err := readAll(t.Context(), game, Options{Strict: true, Stdin: stream}, "-")
	if err != nil || detected == nil || detected.Name != game.Name {
		t.Fatalf("%s: %v; its game was told: %t", name, err, detected != nil && detected.Name == game.Name)
	}
	requireReadBack(t, game, read)
	return read
}

// requireReadBack checks that each format gives back what it has a place for.
func requireReadBack(t *testing.T, game *games.Game, records []games.Record) {
	t.Helper()
	for _, format := range game.Formats {
		var text bytes.Buffer
		for _, record := range records {
			if err := format.Write(&text, record); err != nil {
				t.Fatal(err)
			}
		}
		read, _, err := readAll(t.Context(), game, Options{Strict: true, Stdin: &text}, "-")
		if err != nil || len(read) != len(records) {
			t.Fatalf("%s: %d of %d records read back: %v", format.Name, len(read), len(records), err)
		}
		for i, got := range read {
			want := records[i]
			if got.Final().String() != want.Final().String() {
				t.Fatalf("%s: %s reads back as %s", format.Name, want.Final(), got.Final())
			}
			switch format.Name {
			case "epd", "sfen":
				continue
			case "usi":
				want = games.Record{Start: want.Start, Moves: want.Moves}
			case "pgn":
				// PGN has its own order for the tags that it demands, and "?" for an empty one.
				byName := func(a, b games.Tag) int { return strings.Compare(a.Name, b.Name) }
				for _, tags := range []*[]games.Tag{&want.Tags, &got.Tags} {
					filled := slices.DeleteFunc(slices.Clone(*tags),
						func(tag games.Tag) bool { return tag.Value == "" })
					*tags = slices.SortedStableFunc(slices.Values(filled), byName)
				}
			}
			if len(want.Variations) > 0 && want.Variations[0].Format != format.Name {
				want.Variations = nil
			}
			sameStart := got.Start.String() == want.Start.String()
			if got.Start, got.Line = want.Start, want.Line; !sameStart || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: read back %+v\nwant %+v", format.Name, got, want)
			}
		}
	}
}

// requireAllListed checks that no record file of a folder goes untested.
func requireAllListed(t *testing.T, game *games.Game, folder string, tested map[string]bool) {
	t.Helper()
	root := testenv.Data(t, folder)
	files, err := listFolder(root, game.Extensions)
	if err != nil || len(files) != len(tested) {
		t.Errorf("%s has %d record files, and %d were tested (%v)", folder, len(files), len(tested), err)
	}
}

func TestShogiFormatsFromOtherPrograms(t *testing.T) {
	game := shogi.Game()
	endings := map[string]games.Ending{
		"resign": games.Resignation, "mate": games.Checkmate, "foulLose": games.IllegalMove,
		"enteringOfKing": games.Declaration,
	}
	tested := map[string]bool{}
	for _, row := range referenceTable(t, "shogi/formats/expected.tsv") {
		tested[row["file"]] = true
		read := readReference(t, game, "shogi/formats/"+row["file"])
		want, err := game.ParseLine(row["start_sfen"] + " moves " + strings.TrimPrefix(row["main_line"], "-"))
		if err != nil || len(read) != 1 {
			t.Fatalf("%s: %d games, %v", row["file"], len(read), err)
		}
		got, final := read[0], read[0].Final()
		if got.Start.String() != row["start_sfen"] || !slices.Equal(got.Moves, want.Moves) ||
			final.String() != row["final_sfen"] {
			t.Errorf("%s reads as %s", row["file"], game.FormatLine(got))
		}
		outcome := games.Outcome{Ending: endings[row["ending"]]}
		if outcome.Ending == games.Declaration {
			outcome.Result = games.WinFor(final.Side())
		} else if outcome.Ending != games.NoEnding {
			outcome.Result = games.WinFor(final.Side().Other())
		}
		// The table does not know まで61手詰 for mate, but the rules do.
		if row["ending"] == "other" {
			outcome = final.Outcome()
		}
		if got.Outcome != outcome {
			t.Errorf("%s ends in %+v, want %s", row["file"], got.Outcome, row["ending"])
		}
	}
	for file, want := range map[string][]int{"shogihome/division-input.sfen": {13, 14, 18},
		"shogihome/src05.sfen": {5, 6}} {
		tested[file] = true
		read := readReference(t, game, "shogi/formats/"+file)
		if !slices.EqualFunc(read, want, func(r games.Record, plies int) bool { return len(r.Moves) == plies }) {
			t.Errorf("%s reads as %+v", file, read)
		}
	}
	requireAllListed(t, game, "shogi/formats", tested)
}

func TestChessFormatsFromOtherPrograms(t *testing.T) {
	game := chess.Game()
	tested := map[string]bool{}
	var read []games.Record
	for _, row := range referenceTable(t, "chess/formats/expected.tsv") {
		name := "chess/formats/" + row["file"]
		if tested[name] = true; row["basis"] == "error" {
			if _, _, err := readAll(t.Context(), game, Options{}, testenv.Data(t, name)); err == nil ||
				!strings.Contains(err.Error(), row["final_fen"]) {
				t.Errorf("%s: %v, want a fault in %s", name, err, row["final_fen"])
			}
			continue
		}
		index, _ := strconv.Atoi(row["game"])
		if index == 1 {
			read = readReference(t, game, name)
		}
		if strconv.Itoa(len(read)) != row["games"] {
			t.Fatalf("%s has %d games, want %s", name, len(read), row["games"])
		}
		got := read[index-1]
		if strconv.Itoa(len(got.Moves)) != row["plies"] || got.Outcome.Result.String() != row["result"] ||
			got.Final().String() != row["final_fen"] {
			t.Errorf("%s, game %d: %d plies, %s, %s", name, index, len(got.Moves), got.Outcome.Result, got.Final())
		}
	}
	for _, row := range referenceTable(t, "chess/formats/expected-epd.tsv") {
		name := "chess/formats/" + row["file"]
		tested[name], read = true, readReference(t, game, name)
		first, last := read[0].Start.String(), read[len(read)-1].Start.String()
		if strconv.Itoa(len(read)) != row["positions"] || !strings.HasPrefix(first, row["first_position"]+" ") ||
			!strings.HasPrefix(last, row["last_position"]+" ") {
			t.Errorf("%s has %d positions, from %s to %s", name, len(read), first, last)
		}
	}
	requireAllListed(t, game, "chess/formats", tested)
}

func TestEveryShogiGameReplays(t *testing.T) {
	game := shogi.Game()
	var seen Seen
	all := readReference(t, game, "shogi/games/all.usi.gz")
	for _, record := range all {
		seen.Add(record)
	}
	rows := 0
	for _, name := range []string{"gpsshogi", "lishogi", "professional"} {
		for _, row := range referenceTable(t, "shogi/games/"+name+".tsv.gz") {
			rows++
			if record, err := game.ParseLine(row["position"]); err != nil || seen.Add(record) {
				t.Errorf("%s, game %s is not in all.usi.gz: %v", name, row["id"], err)
			}
		}
	}
	if len(all) != 570 || rows != 570 {
		t.Errorf("%d games and %d rows, want 570", len(all), rows)
	}
}

func TestEveryChessGameReplays(t *testing.T) {
	const sample = 100
	game := chess.Game()
	for name, want := range map[string]int{
		"lichess-2013": 39999, "lichess-clock": 26713, "lichess-eval-elite": 10805, "lichess-eval": 3641,
		"masters-decisive": 69999, "tcec-decisive": 9144,
	} {
		path := testenv.Data(t, "chess/games/"+name+".pgn.gz")
		var first []games.Record
		count := 0
		for record, err := range Read(t.Context(), game, []string{path}, Options{Strict: true}) {
			if err != nil {
				t.Fatal(err)
			}
			if count++; count <= sample {
				first = append(first, record)
			} else if !testenv.Exhaustive() {
				want = sample + 1
				break
			}
		}
		if requireReadBack(t, game, first); count != want {
			t.Errorf("%s has %d games, want %d", filepath.Base(path), count, want)
		}
	}
}
