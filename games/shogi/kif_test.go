package shogi

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/japanese"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

const (
	kifColumns = "手数----指手---------消費時間--\n"
	kifOpening = "手合割：平手\n" + kifColumns + "1 ７六歩(77)\n"
)

func writtenKIF(tb testing.TB, record games.Record) string {
	tb.Helper()
	return writtenBy(tb, writeKIF, record)
}

func requireKIFRoundTrip(tb testing.TB, want games.Record) string {
	tb.Helper()
	if len(want.Variations) > 0 && want.Variations[0].Format != "kif" {
		want.Variations = nil
	}
	return requireReadsAs(tb, writtenKIF(tb, want), want)
}

func TestNotate(t *testing.T) {
	const kings = "/9/9/9/9/9/K6k1 b "
	for line, want := range map[string]string{
		"startpos moves 7g7f":                      "７六歩",
		"startpos moves 7g7f 3c3d 8h2b+":           "２二角成",
		"startpos moves 7g7f 3c3d 8h2b":            "２二角不成",
		"startpos moves 7g7f 3c3d 8h2b+ 3a2b":      "同銀",
		"startpos moves 7g7f 3c3d 8h2b+ 3a2b B*5e": "５五角",
		"startpos moves 6i5h":                      "５八金左",
		"startpos moves 4i5h 6a5b":                 "５二金右",
		"9/9/2B6" + kings + "B 1 moves B*5e":       "５五角打",
		"9/9/3GGG3" + kings + "- 1 moves 5c5b":     "５二金直",
		"4G4/3G5/5G3" + kings + "- 1 moves 5a5b":   "５二金引",
		"4G4/3G5/5G3" + kings + "- 1 moves 6b5b":   "５二金寄",
		"4G4/3G5/5G3" + kings + "- 1 moves 4c5b":   "５二金上",
		"3S1S3/9/3S5" + kings + "- 1 moves 6a5b":   "５二銀左引不成",
		"3S1S3/9/3S5" + kings + "- 1 moves 4a5b+":  "５二銀右成",
		"3S1S3/9/3S5" + kings + "- 1 moves 6c5b+":  "５二銀上成",
		"9/9/3+R+R4" + kings + "- 1 moves 5c5b":    "５二龍右",
		"9/9/3+R+R4" + kings + "- 1 moves 6c5b":    "５二龍左",
		"9/9/4+N+S3" + kings + "- 1 moves 5c5b":    "５二成桂",
	} {
		record := sampleRecord(t, line)
		p := record.Final()
		p.Unmake()
		if got := p.(games.Notator).Notate(record.Moves[len(record.Moves)-1]); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestNotateAgreesWithOtherPrograms(t *testing.T) {
	for _, name := range []string{"kifu-for-js/denou3-1.ki2", "kifu-for-js/9fu.ki2",
		"shogi-kifu-converter/simple.ki2"} {
		data, err := japanese.ShiftJIS.NewDecoder().Bytes(referenceFile(t, "formats/"+name))
		if err != nil {
			t.Fatal(err)
		}
		record := readOne(t, string(data))
		text := strings.NewReplacer("　", "", " ", "", "\r", "", "\n", "").Replace(string(data))
		if got := strings.ReplaceAll(ki2Moves(record), " ", ""); !strings.Contains(text, got) {
			t.Errorf("%s is notated as %s", name, got)
		}
	}
}

func ki2Moves(record games.Record) string {
	var text strings.Builder
	p := record.Start.Clone().(*position)
	for _, m := range record.Moves {
		fmt.Fprintf(&text, "%c%s ", []rune("▲△")[p.side], p.Notate(m))
		p.Make(m)
	}
	return text.String()
}

func TestRandomGamesReadBackFromKI2(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		record := games.Record{Start: start()}
		for p := start(); len(record.Moves) < 400 && p.Outcome().Result == games.Undecided; {
			moves := p.Moves(games.All, nil)
			m := moves[random.IntN(len(moves))]
			record.Moves = append(record.Moves, m)
			p.Make(m)
		}
		text := ki2Moves(record)
		if got := readOne(t, text); !slices.Equal(got.Moves, record.Moves) || strings.Contains(text, "(") {
			t.Fatalf("%s reads as %s", text, Game().FormatLine(got))
		}
	}
}

func TestSpellingsOfOneGame(t *testing.T) {
	want := sampleRecord(t, "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 5a4b")
	for _, text := range []string{
		"▲７六歩 △３四歩 ▲２二角成 △同　銀 ▲４五角 △４二玉",
		"☗76歩☖34歩☗22角成☖22同銀☗45角打☖42王",
		"第１局の棋譜\n７六歩　３四歩\n*コメント：▲２六歩\n２二角成\t仝銀 ▼4五角 ▽4二玉\nまで6手で中断\n以上",
		"先手:a\n1 7六歩(77) (0:01/)\n2. △３四歩（３３）\n&しおり\n３ ２二角成(88)+\n4 同銀(31) (1:02:03)\n5 ４五角打\n6 ４二玉(51)\n変化：6手\n6 パス",
	} {
		if got := readOne(t, text); !slices.Equal(got.Moves, want.Moves) {
			t.Errorf("%s reads as %s", text, Game().FormatLine(got))
		}
	}
}

func TestHandicapNames(t *testing.T) {
	for name, want := range map[string]string{
		"香落ち": "lnsgkgsn1/1r5b1", "右香落ち": "1nsgkgsnl/1r5b1", "角落ち": "lnsgkgsnl/1r7", "飛車落ち": "lnsgkgsnl/7b1",
		"飛香落ち": "lnsgkgsn1/7b1", "２枚落": "lnsgkgsnl/9", "三枚落ち": "lnsgkgsn1/9", "四枚落ち": "1nsgkgsn1/9",
		"五枚落ち": "2sgkgsn1/9", "左五枚落ち": "1nsgkgs2/9", "六枚落ち": "2sgkgs2/9", "左七枚落ち": "2sgkg3/9",
		"右七枚落ち": "3gkgs2/9", "八枚落ち": "3gkg3/9", "十枚落ち": "4k4/9",
	} {
		record := readOne(t, "手合割："+name+"\n下手：a\n上手：b")
		if got := record.Start.String(); !strings.HasPrefix(got, want+"/") || record.Start.Side() != gote ||
			record.Players != [2]string{"a", "b"} {
			t.Errorf("%s: %s and players %q", name, got, record.Players)
		}
		if text := requireKIFRoundTrip(t, record); !strings.Contains(text, "落ち\n下手：a") {
			t.Errorf("%s is written as\n%s", name, text)
		}
	}
}

func TestKIFClosingWords(t *testing.T) {
	for text, want := range map[string]string{
		"2 投了": "1-0 resignation", "2 詰み": "1-0 checkmate", "2 切れ負け": "1-0 time", "2 Time-up": "1-0 time",
		"2 反則負け": "1-0 illegal-move", "2 反則勝ち": "0-1 illegal-move", "2 ３五歩(33)\n3 反則勝ち": "1-0 illegal-move",
		"2 入玉勝ち": "0-1 declaration", "2 千日手": "1/2-1/2 repetition", "2 持将棋": "1/2-1/2 impasse",
		"2 不戦勝": "0-1 none", "2 中断": "* none", "2 不詰": "* none", "": "* none",
		"まで1手で先手の勝ち": "1-0 resignation", "まで1手で上手の勝ち": "0-1 none", "まで1手詰": "1-0 checkmate",
		"まで1手で時間切れにより先手の勝ち": "1-0 time", "まで1手で先手の反則負け": "0-1 illegal-move",
		"まで1手で後手の入玉勝ち": "0-1 declaration", "まで1手で千日手": "1/2-1/2 repetition", "まで1手で封じ手": "* none",
		"2 投了\nまで1手で後手の勝ち": "0-1 resignation", "2 詰み\nまで1手で先手の勝ち": "1-0 checkmate",
	} {
		outcome := readOne(t, kifOpening+text).Outcome
		if got := fmt.Sprint(outcome.Result, " ", outcome.Ending); got != want {
			t.Errorf("%s: %s, want %s", text, got, want)
		}
	}
	chase := sampleRecord(t, "8k/9/9/9/9/9/9/9/K6R1 b - 1 moves"+strings.Repeat(" 2i1i 1a2a 1i2i 2a1a", 3))
	if got := readOne(t, writtenKIF(t, chase)+"13 千日手").Outcome; got != (games.Outcome{Result: games.SecondWins,
		Ending: games.PerpetualCheck}) {
		t.Errorf("Sente's perpetual check gives %v", got)
	}
}

func TestKIFHeadersAndNotes(t *testing.T) {
	got := readOne(t, "開始日時：1999/07/15(木) 19:07:12\n棋戦：Ａ級：最終局\n持ち時間：6時間\n"+kifColumns+
		"1 ７六歩(77) ( 1:16/00:01:16)\n**対局 時間 00:00.9 深さ 13/18 ノード数 4521 評価値 57 読み筋 △３四歩(33)\n"+
		"2 ３四歩(33)\n**評価値=80\n*#評価値=-60\n3 中断 ( 0:09/00:01:25)\n**評価値=1")
	tags := []games.Tag{
		{Name: "Date", Value: "1999.07.15"}, {Name: "Time", Value: "19:07:12"},
		{Name: "Event", Value: "Ａ級：最終局"}, {Name: "持ち時間", Value: "6時間"},
	}
	notes := []games.Note{{Scored: true, Score: 57, Depth: 13, Nodes: 4521, Elapsed: 76 * time.Second},
		{Scored: true, Score: -80}}
	if !slices.Equal(got.Tags, tags) || !slices.Equal(got.Notes, notes) {
		t.Errorf("tags %q and notes %+v", got.Tags, got.Notes)
	}
}

func TestMoveNumbersGoOnFromADiagram(t *testing.T) {
	drawing, _, _ := strings.Cut(writtenKIF(t, sampleRecord(t, matsuri)), "先手：")
	for _, moves := range []string{"手数＝87  ▲４一銀  まで\n1 ５七角成(66)", "88 ５七角成(66)\nまで88手で中断", "手数＝87\n△５七角上成\nまで1手で中断"} {
		if got := readOne(t, drawing+moves); !strings.HasSuffix(got.Start.String(), " 88") || len(got.Moves) != 1 {
			t.Errorf("%s reads as %s", moves, Game().FormatLine(got))
		}
	}
}

func TestJoinedKIFGames(t *testing.T) {
	records, errs := readAll(kifOpening + "変化：1手\n1 ２六歩(27)\n" + "先手：a\n▲７六歩 △３四歩\nまで2手で中断\n" + "▲２六歩\n" +
		"#KIF version=2.0\n" + kifColumns + "1 投了\n" + "1 ５六歩(57)")
	var got []string
	for _, record := range records {
		got = append(got, fmt.Sprint(record.Line, ":", len(record.Moves)))
	}
	if want := []string{"1:1", "6:2", "9:1", "11:0", "13:1"}; !slices.Equal(got, want) || len(errs) != 0 {
		t.Errorf("lines and lengths %v and errors %v, want %v", got, errs, want)
	}
}

func TestAJapaneseTitleDoesNotMakeKIF(t *testing.T) {
	for _, text := range []string{"定跡集\nstartpos moves 7g7f", "対局：第１局\nV2.2\nPI\n+\n+7776FU"} {
		if got := readOne(t, text); len(got.Moves) != 1 {
			t.Errorf("%s has %d moves", text, len(got.Moves))
		}
	}
}

func TestBadKIFGameIsNamedAndSkipped(t *testing.T) {
	const good, row = "#KIF version=2.0\n" + kifOpening + "2 投了\n", "| ・ ・ ・ ・v玉 ・ ・ ・ ・|"
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{kifOpening + "2 ３五歩(33)", 4, "ply 2: illegal move ３五歩(33): the piece cannot get there"},
		{kifOpening + "2 ３四金(33)", 4, "no such piece"},
		{kifOpening + "3 ２六歩(27)", 4, "move 3 stands where move 2 should"},
		{kifOpening + "2 ３四(33) ( 0:01/00:00:01)", 4, "not a move"},
		{kifOpening + "2 ３四歩(3", 4, "not a move"},
		{kifOpening + "2 投了\n2 ３四歩(33)", 5, "after the end"},
		{"先手：a\n▲７六歩 ▲２六歩", 2, "the other side is to move"},
		{"先手：a\n▲５八金", 2, "more than one piece"},
		{"先手：a\n▲７八金左", 2, "no such piece can get there"},
		{"先手：a\n▲同歩", 2, "no move before it"},
		{"先手：a\n▲５五角打", 2, "not in hand"},
		{"先手：a\n▲７六歩\nまで7手で先手の勝ち", 3, "has 7 moves, but has 1"},
		{"手合割：５五将棋\n▲７六歩", 2, "is unknown"},
		{"先手の持駒：龍\n▲７六歩", 1, "not a hand"},
		{row + "一\n" + row + "三", 2, "rank 3 stands where rank 2 should"},
		{row, 1, "1 ranks, not 9"},
		{"| ・v象|", 1, "rank 1, file 8"},
		{strings.Repeat(row+"\n", 9), 1, "two kings"},
		{kifOpening + "*" + strings.Repeat("x", kifu.MaxLine), 4, "the line is longer"},
		{strings.Repeat("備考："+strings.Repeat("x", 100_000)+"\n", 3) + kifColumns, 3, "the headers are longer"},
		{"先手：a\n" + strings.Repeat("５八玉\n", kifu.MaxMoves+1), kifu.MaxMoves + 2, "the game is longer"},
	} {
		records, errs := readAll(good + c.text + "\n" + good)
		fault, _ := errors.AsType[*games.RecordError](errors.Join(errs...))
		if len(records) != 2 || len(errs) != 1 || fault == nil || fault.Line != c.line+5 ||
			!strings.Contains(fault.Error(), c.want) {
			t.Errorf("%.60q: %d records and errors %v, want 2 and line %d: %s", c.text, len(records), errs, c.line+5,
				c.want)
		}
	}
}

func TestWrittenKIF(t *testing.T) {
	record := sampleRecord(t, "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e")
	record.Players = [2]string{"learned,threads=2", "hand\n1 投了"}
	record.Tags = []games.Tag{{Name: "Date", Value: "2026.01.02"}, {Name: "Round", Value: "3"},
		{Name: "手合割", Value: "角落ち"}}
	record.Notes = []games.Note{
		{Book: true}, {Scored: true, Score: 25, Depth: 7, Nodes: 1200, Elapsed: 1250 * time.Millisecond}, {},
		{Elapsed: time.Hour}, {},
	}
	record.Outcome = games.Outcome{Result: games.FirstWins, Ending: games.Adjudication}
	const want = `#KIF version=2.0 encoding=UTF-8
開始日時：2026/01/02
Round：3
#$手合割:角落ち
手合割：平手
先手：learned,threads=2
後手：hand 1 投了
#verbatim "hand\n1 投了"
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:00/00:00:00)
#*book
   2 ３四歩(33)   ( 0:01/00:00:01)
**評価値=-25
**深さ=7
**ノード数=1200
#*time=1.25s
   3 ２二角成(88)   ( 0:00/00:00:00)
   4 同　銀(31)   (60:00/01:00:01)
   5 ４五角打   ( 0:00/00:00:00)
   6 投了
#outcome 1-0 "adjudication"

`
	if got := requireKIFRoundTrip(t, record); got != want {
		t.Errorf("wrote\n%s\nwant\n%s", got, want)
	}
}

func TestEveryOutcomeSurvivesKIF(t *testing.T) {
	for _, line := range []string{"startpos moves 7g7f",
		"sfen " + strings.TrimSuffix(matsuri, "1") + "88 moves 6f5g+"} {
		for result := range games.Draw + 1 {
			for _, ending := range []games.Ending{
				games.NoEnding, games.Checkmate, games.Repetition, games.PerpetualCheck, games.Resignation,
				games.Declaration, games.MoveLimit, games.TimeForfeit, games.IllegalMove, games.Crash,
				games.Adjudication,
			} {
				record := sampleRecord(t, line)
				record.Outcome = games.Outcome{Result: result, Ending: ending}
				standard, _, _ := strings.Cut(requireKIFRoundTrip(t, record), "#outcome")
				if ending == games.Adjudication && strings.Contains(standard, "反則") {
					t.Errorf("%+v is written as a foul", record.Outcome)
				}
				if got := readOne(t, standard).Outcome.Result; got != result {
					t.Errorf("%+v reads as %v without its comment", record.Outcome, got)
				}
			}
		}
	}
}
