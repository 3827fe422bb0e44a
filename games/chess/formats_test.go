package chess

import (
	"errors"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

// readAll returns the good records in text, and the faults in the others.
func readAll(tb testing.TB, text string) (records []games.Record, faults []*games.RecordError) {
	tb.Helper()
	for record, err := range Game().ReadRecords(strings.NewReader(text)) {
		if fault, ok := errors.AsType[*games.RecordError](err); ok {
			faults = append(faults, fault)
		} else if err != nil {
			tb.Fatal(err)
		} else {
			records = append(records, record)
		}
	}
	return records, faults
}

func referenceText(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(testenv.Data(tb, "chess/"+name))
	if err == nil && !utf8.Valid(data) {
		data, err = charmap.ISO8859_1.NewDecoder().Bytes(data)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestPGNFromOtherPrograms(t *testing.T) {
	var records []games.Record
	var faults []*games.RecordError
	for _, row := range referenceLines(t, "formats/expected.tsv")[1:] {
		want := strings.Split(row, "\t")
		file, total, index, plies := want[0], number(t, want[1]), number(t, want[2]), number(t, want[3])
		result, final, basis := want[4], want[5], want[6]
		if index == 1 {
			records, faults = readAll(t, referenceText(t, "formats/"+file))
		}
		if basis == "error" {
			if len(records) != 0 || len(faults) != 1 || !strings.Contains(faults[0].Error(), final) {
				t.Errorf("%s: faults %v, want one in %s", file, faults, final)
			}
			continue
		}
		if len(records) != total || len(faults) != 0 {
			t.Errorf("%s: %d games and faults %v, want %d games", file, len(records), faults, total)
			continue
		}
		got := records[index-1]
		if len(got.Moves) != plies || got.Outcome.Result.String() != result || got.Final().String() != final {
			t.Errorf("%s game %d: %d plies, %s, %s; want %d, %s, %s",
				file, index, len(got.Moves), got.Outcome.Result, got.Final(), plies, result, final)
		}
		requireRoundTrip(t, got)
	}
}

func TestEPDFromOtherPrograms(t *testing.T) {
	fourFields := func(r games.Record) string { return strings.Join(strings.Fields(r.Start.String())[:4], " ") }
	for _, row := range referenceLines(t, "formats/expected-epd.tsv")[1:] {
		want := strings.Split(row, "\t")
		records, faults := readAll(t, referenceText(t, "formats/"+want[0]))
		if len(records) != number(t, want[1]) || len(faults) != 0 {
			t.Errorf("%s: %d positions and faults %v, want %s positions", want[0], len(records), faults, want[1])
		} else if first, last := fourFields(records[0]), fourFields(records[len(records)-1]); first != want[2] ||
			last != want[3] {
			t.Errorf("%s runs from %s to %s, want %s to %s", want[0], first, last, want[2], want[3])
		}
	}
}

func TestOpeningBooksAndSuitesAreReadWhole(t *testing.T) {
	for name, want := range map[string]int{
		"openings/8moves_v3.pgn": 5000, "openings/3moves_FRC.epd": 5000, "openings/FRC_openings.epd": 960,
		"openings/endgames.epd": 2000, "suites/sts.epd": 1500, "suites/wac.epd": 300, "suites/eet.epd": 100,
		"suites/arasan2024.epd": 200, "suites/mate-lichess.epd": 770, "suites/perft-standard.epd": 128,
	} {
		text := referenceText(t, name)
		records, faults := readAll(t, text)
		if len(records) != want || len(faults) != 0 {
			t.Fatalf("%s: %d records and faults %v, want %d records", name, len(records), faults, want)
		}
		if !strings.Contains(name, "FRC") {
			continue
		}
		for i, line := range referenceLines(t, name) {
			if got := records[i].Start.String(); strings.Fields(got)[2] != strings.Fields(line)[2] {
				t.Errorf("%s: %s lost a castling right: %s", name, line, got)
			}
		}
	}
}
