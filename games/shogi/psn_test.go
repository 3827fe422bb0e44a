package shogi

import (
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
)

func TestPSNSpellings(t *testing.T) {
	const want = "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e"
	for _, text := range []string{
		"[Sente \"a\"]\n[Gote \"b\"]\n[Result \"1-0\"]\nP7g-7f P3c-3d B8hx2b+ S3ax2b B'4e",
		"[sfen \"" + startSFEN + "\"]\n1.P7g-7f (00:03 / 00:00:03)\n2.P3c-3d (00:01 / 00:00:01)\n3.B8hx2b+\n" +
			"4.S3ax2b\n5.B*4e\n6.Resigns (00:09 / 00:00:10)\n{\nwon\n}\n\nVariation:2\n2.P8c-8d\n3.Mate",
		"1. P-7f P-3d 2. Bx2b+!? $1 (2. P-2f {or} (2. P-6f)) 2... Sx2b 3. B*4e 1-0\n1-0",
		"[Black \"a\"] [White \"b\"]\n1.7g7f 00:00:01 00:00:01\n2.3c3d 3.8h2b+ 4.3a2b 5.B*4e 6.resigns",
		"[Event \"x\"]\nP77-76 {see\n\n[Event \"y\"]\n0-1} P33-34 B88x22+ S31x22 B*45 1-0",
	} {
		record := readOne(t, text)
		if got := Game().FormatLine(record); got != want || record.Outcome.Result != games.FirstWins {
			t.Errorf("%q reads as %s, %v", text, got, record.Outcome)
		}
	}
}

func TestPSNTagsAndNotes(t *testing.T) {
	const text = "[Event \"a \\\"b\\\"\"]\n[Sente \"下手\"]\n[Gote \"Ito\"]\n[Handicap \"Two Pieces\"]\n" +
		"1.S7a-6b (01:05 / 00:01:05) {solid}\n2.Timeup\n\n[Sente \"next\"]\nP-2f 1/2-1/2"
	read, errs := readAll(text)
	if len(read) != 2 || len(errs) > 0 {
		t.Fatalf("%d games, %v", len(read), errs)
	}
	got := read[0]
	if got.Players != [2]string{"下手", "Ito"} || got.Tag("Event") != `a "b"` || got.Comments[0] != "solid" ||
		got.Notes[0].Elapsed != 65*time.Second || !strings.HasPrefix(got.Start.String(), "lnsgkgsnl/9/") ||
		got.Outcome != (games.Outcome{Result: games.SecondWins, Ending: games.TimeForfeit}) {
		t.Errorf("got %+v", got)
	}
	if read[1].Line != 8 || read[1].Outcome.Result != games.Draw {
		t.Errorf("the second game is %+v", read[1])
	}
}

func TestPSNHandicapSpellings(t *testing.T) {
	for spelling, name := range map[string]string{
		"2 piece": "2-piece", "Two piece": "2-piece", "Rook, bishop": "2-piece", "8-Piece": "8-piece",
		"Rook and Lance": "rook-lance", "Rook+Lance": "rook-lance", "Ten Pieces": "10-piece",
	} {
		got := readOne(t, "[Sente \"a\"]\n[Handicap \""+spelling+"\"]\n1.... P3c-3d").Start.String()
		if got != handicaps()[name] {
			t.Errorf("%s starts from %s", spelling, got)
		}
	}
}

func TestJishogiInPSNIsAWinWhereItCanBeDeclared(t *testing.T) {
	for hand, want := range map[string]games.Result{"2B": games.FirstWins, "-": games.Draw} {
		text := "[SFEN \"RRGGGGSSS/SK7/9/9/9/9/9/9/8k b " + hand + " 1\"]\n1.Jishogi"
		if got := readOne(t, text).Outcome; got.Result != want {
			t.Errorf("with %s in hand: %v", hand, got)
		}
	}
}

func TestBadPSNGameIsNamedAndSkipped(t *testing.T) {
	const good = "[Sente \"a\"]\nP-7f\n"
	for text, want := range map[string]string{
		"P-7f\nP3c-3e":                          "line 5: ply 2: illegal move P3c-3e",
		"G-5h":                                  "line 4: ply 1: illegal move G-5h: more than one",
		"P-7f P-3d Bx2b+ Sx2b B-4e":             "line 4: ply 5: illegal move B-4e",
		"P-7f hello":                            `line 4: "hello" is not a PSN move`,
		"P-7f 1-0 P-3d":                         "after the end",
		"P-7f (P-2f":                            "line 4: the variation is not closed",
		"P-7f {a\n[Sente \"c\"]\nP-2f {b} P-3d": "line 4: the comment is not closed",
		"[Handicap \"Queen\"]\nP-3d":            "line 4: the handicap",
		"[SFEN \"9/9 b -\"]\nP-7f":              "line 4: the board has 2 ranks",
		"[Gote b]\n[Round \"1\"]\nP-7f":         "line 4: want a tag",
	} {
		read, errs := readAll(good + "[Sente \"b\"]\n" + text + "\n" + good)
		if len(read) != 2 || len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%q: %d games, %v; want %s", text, len(read), errs, want)
		}
	}
}

func TestAKIFDropMayGiveTheHandAsItsOrigin(t *testing.T) {
	const opening = "1 ７六歩(77)\n2 ３四歩(33)\n3 ２二角不成(88)\n4 ８四歩(83)\n"
	for _, drop := range []string{"５五角打(00)", "５五角(00)", "５五角打(00) ( 0:01/00:00:01)"} {
		record := readOne(t, opening+"5 "+drop)
		if got := Game().FormatLine(record); !strings.HasSuffix(got, " B*5e") {
			t.Errorf("%s reads as %s", drop, got)
		}
	}
	if _, errs := readAll(opening + "5 ５五角成(00)"); len(errs) != 1 {
		t.Error("a piece promoted as it was dropped")
	}
}

func FuzzPSN(f *testing.F) {
	f.Add("[Handicap \"Lance\"]\n1.P3c-3d (00:03 / 00:00:03) {a} (P-8d) 2.7g7f Bx8h+ Sx8h B*4e Resigns 0-1")
	f.Fuzz(func(t *testing.T, text string) {
		read, _ := readAll("[Sente \"a\"]\n" + text)
		for _, record := range read {
			if _, err := Game().ParseLine(Game().FormatLine(record)); err != nil {
				t.Error(err)
			}
		}
	})
}
