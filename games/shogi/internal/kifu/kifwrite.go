package kifu

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/sentei/sentei/games"
)

// KIFGame is a record in KIF or KI2. Of its Moves only Line and Side are set.
type KIFGame struct {
	Game
	// Phrases has an entry for each move.
	Phrases []Phrase
	// Stated is the outcome by the record's closing words.
	Stated games.Outcome
	// MayBeDeclared means that the closing word is also used for a declaration.
	MayBeDeclared bool
}

// kifNames pairs the headers of KIF with their names as tags.
var kifNames = [...]struct{ kif, tag string }{
	{"棋戦", "Event"}, {"場所", "Site"}, {"戦型", "Opening"}, {"開始日時", "START_TIME"}, {"終了日時", "END_TIME"},
}

// KIF returns the game in KIF, as UTF-8. What KIF has no place for goes in the
// comments that CSA uses, after a #. The error is for a game beyond the limits.
func (g *KIFGame) KIF() ([]byte, error) {
	if len(g.Phrases) > MaxMoves {
		return nil, ErrLongGame
	}
	text := appendKIFTags([]byte("#KIF version=2.0 encoding=UTF-8\n"), g.Tags)
	sides := sideWords[:2]
	if name := g.Start.handicapName(); name == "" {
		text = g.Start.appendDrawing(text)
	} else if text = fmt.Appendf(text, "手合割：%s\n", name); g.Start.Side == games.Second {
		sides = sideWords[2:]
	}
	for side, name := range g.Players {
		text = appendKIFValue(text, sides[side]+"：", name)
	}
	if len(text) > maxHeaders {
		return nil, errLongHeaders
	}
	if g.Start.Number > 1 {
		text = fmt.Appendf(text, "#first-move %d\n", g.Start.Number)
	}
	text = append(text, "手数----指手---------消費時間--\n"...)
	text = g.appendProse(text, -1, "*", isKIFNote)
	mover := g.Start.Side
	var used [2]int64
	for i, phrase := range g.Phrases {
		move := phrase.String()
		if phrase.To == games.NoSquare {
			move = strings.Replace(move, "同", "同　", 1)
		}
		text = fmt.Appendf(text, "%4d %s", i+1, move)
		if i < len(g.Notes) {
			seconds := int64(max(g.Notes[i].Elapsed, 0) / time.Second)
			used[mover] += seconds
			text = fmt.Appendf(text, "   (%2d:%02d/%02d:%02d:%02d)",
				seconds/60, seconds%60, used[mover]/3600, used[mover]/60%60, used[mover]%60)
			text = appendKIFNote(text, mover, g.Notes[i])
		}
		text, mover = g.appendProse(append(text, '\n'), i, "*", isKIFNote), mover.Other()
	}
	if isAwarded(g.Stated, mover) {
		// The closing words would call it a foul.
		text = fmt.Appendf(text, "まで%d手で%sの勝ち\n#outcome %s %q\n",
			len(g.Phrases), sideWords[mover], g.Stated.Result, string(g.Stated.Ending))
	} else if g.Stated != (games.Outcome{}) {
		closing := nearestClosing(g.Stated, mover)
		text = fmt.Appendf(text, "%4d %s\n", len(g.Phrases)+1, closing.word)
		// A foul or a repetition may also stand for perpetual check.
		if closing.outcome(mover) != g.Stated || closing.ending == games.IllegalMove ||
			closing.ending == games.Repetition {
			text = fmt.Appendf(text, "#outcome %s %q\n", g.Stated.Result, string(g.Stated.Ending))
		}
	}
	for _, v := range g.Variations {
		if v.Format == "kif" {
			text = append(text, v.Text...)
		}
	}
	return append(text, '\n'), nil
}

// appendKIFNote starts each of its lines with the line break.
func appendKIFNote(text []byte, mover games.Side, note games.Note) []byte {
	if note.Scored {
		text = fmt.Appendf(text, "\n**評価値=%d", forSide(mover, note.Score))
	}
	if note.Depth != 0 {
		text = fmt.Appendf(text, "\n**深さ=%d", note.Depth)
	}
	if note.Nodes != 0 {
		text = fmt.Appendf(text, "\n**ノード数=%d", note.Nodes)
	}
	var details []string
	if note.Book {
		details = append(details, "book")
	}
	if note.Elapsed%time.Second > 0 {
		details = append(details, "time="+note.Elapsed.String())
	}
	if details != nil {
		text = fmt.Appendf(text, "\n#*%s", strings.Join(details, " "))
	}
	return text
}

func appendKIFTags(text []byte, tags []games.Tag) []byte {
	for i := 0; i < len(tags); i++ {
		tag := tags[i]
		if tag.Name == "Date" && fits(pgnDate, tag.Value) {
			tag = games.Tag{Name: "START_TIME", Value: strings.ReplaceAll(tag.Value, ".", "/")}
			if i+1 < len(tags) && tags[i+1].Name == "Time" &&
				(fits(time.TimeOnly, tags[i+1].Value) || fits("15:04", tags[i+1].Value)) {
				i++
				tag.Value += " " + tags[i].Value
			}
		}
		text = appendKIFValue(text, kifPrefix(tag.Name), tag.Value)
	}
	return text
}

// kifPrefix returns what comes before a tag's value: a header, or a comment if
// a reader could take the name for something else.
func kifPrefix(name string) string {
	reserved := name == "手合割" || hasPrefix(name, sideWords[:]...) || classify(narrow(name)+":") != headerLine
	for _, names := range kifNames {
		if name == names.tag {
			return names.kif + "："
		}
		reserved = reserved || name == names.kif
	}
	if reserved || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }) {
		return "#$" + strings.ReplaceAll(oneLine(name), ":", "_") + ":"
	}
	return name + "："
}

// appendKIFValue writes a user's text on one line, and so that this package
// reads it back unaltered.
func appendKIFValue(text []byte, prefix, value string) []byte {
	safe := oneLine(value)
	text = fmt.Appendf(text, "%s%s\n", prefix, safe)
	if safe != value {
		text = fmt.Appendf(text, "#verbatim %q\n", value)
	}
	return text
}
