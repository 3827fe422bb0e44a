package chess

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func positionAfter(t testing.TB, line string) *position {
	t.Helper()
	record, err := Game().ParseLine(line)
	if err != nil {
		t.Fatal(err)
	}
	return record.Final().(*position)
}

// The keys are the test data in the description of the format that comes with Polyglot.
func TestPolyglotKeys(t *testing.T) {
	for moves, want := range map[string]uint64{
		"":                                   0x463b96181691fc9c,
		"e2e4":                               0x823c9b50fd114196,
		"e2e4 d7d5":                          0x0756b94461c50fb0,
		"e2e4 d7d5 e4e5":                     0x662fafb965db29d4,
		"e2e4 d7d5 e4e5 f7f5":                0x22a48b5a8e47ff78,
		"e2e4 d7d5 e4e5 f7f5 e1e2":           0x652a607ca3f242c1,
		"e2e4 d7d5 e4e5 f7f5 e1e2 e8f7":      0x00fdd303c946bdd9,
		"a2a4 b7b5 h2h4 b5b4 c2c4":           0x3c8123ea7b067637,
		"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3": 0x5c3f9b829b279560,
	} {
		p := positionAfter(t, "startpos moves "+moves)
		if played, set := p.polyglotKey(), positionAfter(t, p.String()).polyglotKey(); played != want || set != want {
			t.Errorf("%s: %016x, and %016x from its FEN; want %016x", moves, played, set, want)
		}
	}
	pinned := positionAfter(t, "4r1k1/3p4/8/4P3/8/8/8/4K3 b - - 0 1 moves d7d5")
	if pinned.polyglotKey() == positionAfter(t, pinned.String()).polyglotKey() {
		t.Error("a pinned pawn's capture en passant does not count")
	}
}

func polyglotBytes(key uint64, move string, weight uint16) []byte {
	from, to, promoted, _ := parseCoordinates(move)
	code := uint16(from)<<6 | uint16(to) | uint16(max(promoted, pawn)-pawn)<<12
	order := binary.BigEndian
	return append(order.AppendUint16(order.AppendUint16(order.AppendUint64(nil, key), code), weight), 0, 0, 0, 0)
}

func TestPolyglotMoves(t *testing.T) {
	p := positionAfter(t, "4k3/1P6/8/8/8/8/8/R3K2R w KQ - 0 1")
	var data []byte
	// The first has no weight, and the second is illegal.
	for weight, move := range []string{"e1e2", "e1e3", "e1h1", "e1a1", "b7b8n", "b7b8q"} {
		data = append(data, polyglotBytes(p.polyglotKey(), move, uint16(weight))...)
	}
	book, err := readPolyglot(bytes.NewReader(data))
	if err != nil || !isPolyglot(data) {
		t.Fatalf("not read as a book: %v", err)
	}
	var got []string
	for _, m := range book.Moves(p) {
		got = append(got, fmt.Sprint(p.FormatMove(m.Move), " ", m.Weight))
	}
	if want := []string{"e1c1 3", "e1g1 2", "b7b8n 4", "b7b8q 5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := readPolyglot(bytes.NewReader(data[:40])); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("a cut book: %v", err)
	}
}

func FuzzPolyglot(f *testing.F) {
	p := startPosition()
	f.Add(polyglotBytes(p.polyglotKey(), "e2e4", 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		isPolyglot(data)
		book, err := readPolyglot(bytes.NewReader(data))
		bad := func(m games.BookMove) bool { return m.Weight == 0 || !p.Legal(m.Move) }
		if err == nil && slices.ContainsFunc(book.Moves(p), bad) {
			t.Errorf("moves %v", book.Moves(p))
		}
	})
}
