package shogi

import (
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
)

func TestCommentsSurvive(t *testing.T) {
	want := []string{"角道を開ける, at once\n*解析 0", "", "book\ndepth=3\n*評価値=5\n* 12\n後書き"}
	for _, text := range []string{
		"*前書き\n" + kifOpening + "*角道を開ける, at once\n*\n**解析 0\n2 ３四歩(33)\n3 ２六歩(27)\n" +
			"*book\n＊depth=3\n* *評価値=5\n** 12\n4 中断\n*後書き\n",
		"PI\n+\n+7776FU\n'*角道を開ける, at once\n'private\n'* *解析 0\n-3334FU\n" +
			"+2726FU\n'* book\n'* depth=3\n'* *評価値=5\n'* * 12\n%CHUDAN\n'*後書き\n",
	} {
		record := readOne(t, text)
		if !slices.Equal(record.Comments, want) || record.Notes != nil {
			t.Errorf("comments %q and notes %+v in\n%s", record.Comments, record.Notes, text)
		}
		requireRoundTrip(t, record)
		requireKIFRoundTrip(t, record)
	}
}

func TestAnAddressInTheFirstHeaderIsNoSFEN(t *testing.T) {
	for _, colon := range []string{"：", ":"} {
		if record := readOne(t, "場所"+colon+"https://example.com/a/b/c/d/e/f\n"+kifOpening); len(record.Moves) != 1 {
			t.Errorf("read %+v", record)
		}
	}
}

// FuzzRecords demands that whatever is read, from CSA, KIF, KI2 or a list of
// moves, can be written in each format and read again.
func FuzzRecords(f *testing.F) {
	f.Add("V2.2\nN+a\nN-b\n$START_TIME:2020/01/02 03:04:05\nPI82HI\n-\n" +
		"-3334FU,T3\n'** 12 +7776FU #5\n'*depth=3\n'*fine\n%TORYO\n/\n")
	f.Add("P-11OU\nP+13FU00KI\nP-00AL\n+\n+0012KI\n%TSUMI\n'outcome 1-0 \"x\"\n")
	// As a KIF header, this tag starts as a CSA position does.
	f.Add("$PI:\nPI,+")
	f.Add("startpos moves 7g7f\n" + matsuri)
	f.Add("開始日時：2020/01/02(木) 03:04\n" + kifOpening + "2 ３四歩(33) ( 0:01/00:00:01)+\n**評価値=3\n*好手\n" +
		"3 投了\nまで2手で後手の勝ち\n変化：2手\n2 ８四歩(83)\n")
	f.Add("手合割：二枚落ち\n△５二金右 ▲７六歩 △５四歩 ▲３三角不成 △４二金寄 ▲同　角成\nまで6手で時間切れにより下手の勝ち\n")
	f.Add(written(f, sampleRecord(f, matsuri)))
	f.Add(writtenKIF(f, sampleRecord(f, matsuri+" moves 6f5g+")))
	f.Fuzz(func(t *testing.T, text string) {
		records, _ := readAll(text)
		for _, record := range records {
			for _, format := range formats() {
				again := readOne(t, writtenBy(t, format.Write, record))
				whole := format.Name == "csa" || format.Name == "kif"
				if again.Final().String() != record.Final().String() ||
					whole && (again.Outcome != record.Outcome || again.Players != record.Players) ||
					format.Name == "csa" && !slices.Equal(again.Notes, record.Notes) {
					t.Fatalf("%+v reads back from %s as %+v", record, format.Name, again)
				}
			}
		}
	})
}

// FuzzNamesStayText tries the writers, with a user's text in every place for one.
func FuzzNamesStayText(f *testing.F) {
	for _, text := range []string{
		"", " a ", " a　", "x\n%TORYO\n/", "a,+2726FU", "羽生　善治", "\xff\r\u2028", "'verbatim \"b\"",
		"x\n1 投了", "▲７六歩", "先手の持駒", "変化", "同歩", "a：b", "2020.01.02", "* 12", "book", "////////",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkNamesInCSA(t, text)
		checkNamesInKIF(t, text)
		record := sampleRecord(t, "startpos moves 7g7f")
		record.Comments = []string{text}
		for _, file := range []string{written(t, record), writtenKIF(t, record)} {
			if got := readOne(t, file); len(got.Moves) != 1 || got.Notes != nil || got.Outcome != record.Outcome {
				t.Errorf("the comment %q gives %+v", text, got)
			}
		}
	})
}

func checkNamesInCSA(t *testing.T, text string) {
	record := sampleRecord(t, "startpos moves 7g7f")
	record.Players = [2]string{text, text}
	for _, name := range []string{"Site", "Date", "Time", "Round", "TIME_LIMIT"} {
		record.Tags = append(record.Tags, games.Tag{Name: name, Value: text})
	}
	statements := 0
	for line := range strings.Lines(requireRoundTrip(t, record)) {
		if line[0] != '\'' {
			statements += 1 + strings.Count(line, ",") + strings.Count(line, "\r")
		}
	}
	if want := 10 + int(flag(strings.Contains(written(t, record), "\n$START_TIME"))); statements != want {
		t.Errorf("%q makes %d statements, want %d", text, statements, want)
	}
}

func checkNamesInKIF(t *testing.T, text string) {
	record := sampleRecord(t, "startpos moves 7g7f")
	record.Players = [2]string{text, text}
	for _, name := range []string{"Site", "Date", "Time", "Round"} {
		record.Tags = append(record.Tags, games.Tag{Name: name, Value: text})
	}
	requireKIFRoundTrip(t, record)
	record.Tags = []games.Tag{{Name: text, Value: "飛"}}
	got := readOne(t, writtenKIF(t, record))
	if Game().FormatLine(got) != "startpos moves 7g7f" || got.Players != record.Players || len(got.Tags) != 1 {
		t.Errorf("a tag named %q gives %+v", text, got)
	}
}
