package shogi

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

const bookStart = "sfen " + startSFEN + "\n"

func TestYaneuraOuBookMoves(t *testing.T) {
	const traded = "lnsgkg1nl/1r5s1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b Bb 5"
	for name, test := range map[string]struct{ text, at, want string }{
		"counts": {bookStart + "7g7f 3c3d 0 9 7\n2g2f none -90 9 2\n1g1f none 50 9 0\n", startSFEN, "2g2f 2, 7g7f 7"},
		"scores": {bookStart + "7g7f none 60 9 0\n2g2f none 30 9 0\n1g1f none 29 9 0\n", startSFEN, "2g2f 1, 7g7f 1"},
		"bare":   {bookStart + "7g7f\n// note\n2g2f none none none\nresign none 0 0 9\n", startSFEN, "2g2f 1, 7g7f 1"},
		"twice":  {bookStart + "7g7f none 0 0 3\n" + bookStart + "7g7f none 0 0 4", startSFEN, "7g7f 4"},
		"empty columns": {
			bookStart + "7g7f none   8\n2g2f 3c3d 40  3 #main\n5g5f none #rare\n1g1f\tnone  0  9\t4", startSFEN,
			"1g1f 4, 2g2f 3, 5g5f 1, 7g7f 8",
		},
		"empty board": {"sfen 9/9/9/9/9/9/9/9/9 b - 0\nnone none 1 1 1\n" + bookStart + "7g7f", startSFEN, "7g7f 1"},
		"hands and move number": {
			"sfen " + strings.Replace(traded, "Bb 5", "bB 0", 1) + "\nB*4e none 0 0 2\n", traded, "B*4e 2",
		},
		"colours swapped": {
			"sfen " + traded + "\nB*4e none 0 0 2\n7i8h none 0 0 3\n",
			"lnsgkgsnl/1r7/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1S5R1/LN1GKGSNL w Bb 6", "3a2b 3, B*6e 2",
		},
	} {
		book, err := readYaneuraOuBook(strings.NewReader(test.text))
		p, _ := parse(test.at)
		if err != nil || !isYaneuraOuBook([]byte(test.text)) && name != "empty board" {
			t.Fatalf("%s: not read as a book: %v", name, err)
		}
		var got []string
		for _, m := range book.Moves(p) {
			got = append(got, fmt.Sprint(p.FormatMove(m.Move), " ", m.Weight))
		}
		if slices.Sort(got); strings.Join(got, ", ") != test.want {
			t.Errorf("%s: got %q, want %s", name, got, test.want)
		}
	}
}

func TestAHandicapBookStartsAtItsEarliestPosition(t *testing.T) {
	const first = "lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
	const second = "ln1gkgsnl/1r1s5/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 2"
	book, err := readYaneuraOuBook(strings.NewReader("sfen " + second + "\n7g7f\nsfen " + first + "\n7a6b\n"))
	if err != nil || !slices.Equal(book.Starts(), []string{first}) {
		t.Errorf("got %v, %v", book, err)
	}
}

func TestYaneuraOuBookFaults(t *testing.T) {
	for text, want := range map[string]string{
		"#YANEURAOU-DB2016 1.00\n7g7f":         "line 2: a book's moves must follow",
		bookStart + "7g7f\n7g7e":               "line 3: illegal move 7g7e",
		bookStart + "7g7f none x":              `line 2: "x" is not a score`,
		bookStart + "7g7f none 0 0 -1":         `line 2: "-1" is not a count`,
		bookStart + "7g7f\nsfen 9/9 b -\n3c3d": "line 3: bad SFEN",
	} {
		if _, err := readYaneuraOuBook(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if isYaneuraOuBook([]byte(bookStart + bookStart)) {
		t.Error("a list of positions is taken for a book")
	}
}

func FuzzYaneuraOuBook(f *testing.F) {
	f.Add("#YANEURAOU-DB2016 1.00\n" + bookStart + "7g7f 3c3d 0 9 7\n2g2f\n")
	f.Fuzz(func(t *testing.T, text string) {
		book, err := readYaneuraOuBook(strings.NewReader(text))
		if err != nil {
			return
		}
		for _, sfen := range book.Starts() {
			p, err := parse(sfen)
			bad := func(m games.BookMove) bool { return m.Weight == 0 || !p.Legal(m.Move) }
			if err != nil || slices.ContainsFunc(book.Moves(p), bad) {
				t.Errorf("%s: %v, or a bad move", sfen, err)
			}
		}
	})
}
