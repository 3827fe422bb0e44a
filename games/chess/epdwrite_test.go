package chess

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func writtenEPD(tb testing.TB, record games.Record) string {
	tb.Helper()
	var text strings.Builder
	if err := writeEPD(&text, record); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func TestWrittenEPD(t *testing.T) {
	const bare = "6k1/r4ppp/8/8/8/8/8/3R2K1 w - -"
	for text, want := range map[string]string{
		bare + " 0 1":  bare,
		bare + " 4 31": bare + " hmvc 4; fmvn 31;",
		bare + ` bm Rd8+ Kg2; id "7"; c0 "a; b"; x "a" "b"; noop`: bare +
			` bm Rd8+ Kg2; id "7"; c0 "a; b"; x "a" "b"; noop;`,
		bare + " a; fen; moves;": bare + " a; fen; moves;",
		bare + " ; 100; fmvn 9":  bare + " hmvc 0; fmvn 9; 100;",
		"[Event \"x\"]\n1. e4 e5 2. Ke2 *": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPPKPPP/RNBQ1BNR b kq - " +
			"hmvc 1; fmvn 2;",
	} {
		records, faults := readAll(t, text)
		if len(records) != 1 {
			t.Fatalf("%s: %v", text, faults)
		}
		if got := writtenEPD(t, records[0]); got != want+"\n" {
			t.Errorf("%s is written as %s", text, got)
		}
	}
}

func TestEPDTagsStayText(t *testing.T) {
	for _, hostile := range []string{"", "a; bm e4", `say "hi"`, "x\n" + startFEN, "moves", "12", "é", `"a" "b`} {
		text := writtenEPD(t, games.Record{Start: startPosition(), Tags: []games.Tag{{Name: "c9", Value: hostile}}}) +
			writtenEPD(t, games.Record{Start: startPosition(), Tags: []games.Tag{{Name: hostile, Value: hostile}}})
		records, faults := readAll(t, text)
		if len(records) != 2 || len(faults) != 0 || len(records[0].Tags) != 1 ||
			records[1].Final().String() != startFEN || records[1].Tag("bm") != "" {
			t.Fatalf("read %+v and faults %v from\n%s", records, faults, text)
		}
	}
}

func TestNotateIsSAN(t *testing.T) {
	records, _ := readAll(t, "e2e4 e7e5 g1f3 b8c6 f1c4 c6d4 e1g1 a7a6 f3e5 a6a5 d1h5 a5a4 h5f7")
	var words []string
	p := startPosition()
	for _, m := range records[0].Moves {
		words = append(words, p.Notate(m))
		p.Make(m)
	}
	if got := strings.Join(words, " "); got != "e4 e5 Nf3 Nc6 Bc4 Nd4 O-O a6 Nxe5 a5 Qh5 a4 Qxf7#" {
		t.Errorf("got %s", got)
	}
}
