package analysis

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// Annotate writes the game in a format, with its own comments and the judge's scores.
// PGN and KIF also get the marks, the remarks and the better lines.
func (g *Game) Annotate(w io.Writer, format games.Format) error {
	record := g.Record
	record.Tags = slices.DeleteFunc(slices.Clone(record.Tags), func(t games.Tag) bool { return t.Name == "Annotator" })
	record.Tags = append(record.Tags, games.Tag{Name: "Annotator", Value: g.Judge})
	record.Comments, record.Glyphs = make([]string, len(g.Moves)), make([]string, len(g.Moves))
	copy(record.Comments, g.Record.Comments)
	copy(record.Glyphs, g.Record.Glyphs)
	switch format.Name {
	case "pgn":
		g.intoPGN(&record)
	case "kif":
		g.intoKIF(&record)
		fallthrough
	default:
		record.Notes = g.notes()
	}
	return format.Write(w, record)
}

// notes holds the judge's scores, and keeps the players' times.
func (g *Game) notes() []games.Note {
	notes := make([]games.Note, len(g.Moves))
	for i, m := range g.Moves {
		notes[i] = games.Note{Scored: true, Score: forFirst(m.Side, m.Score), Depth: g.Opinions[i+1].Depth}
		if i < len(g.Record.Notes) {
			notes[i].Elapsed = g.Record.Notes[i].Elapsed
		}
	}
	return notes
}

// shownPlies bounds the length of a better line.
const shownPlies = 8

// betterLine returns the judge's line in place of a marked move, as people write it.
func (g *Game) betterLine(index int) (line []string) {
	if g.Moves[index].Mark == "" {
		return nil
	}
	p, best := games.Record{Start: g.Record.Start, Moves: g.Record.Moves[:index]}.Final(), g.Opinions[index].Line
	for _, m := range best[:min(len(best), shownPlies)] {
		line = append(line, Notate(p, m))
		p.Make(m)
	}
	return line
}

// joined adds more to a text that lacks it, so that a second analysis repeats nothing.
func joined(text, gap, more string) string {
	if strings.Contains(text+gap, more+gap) {
		return text
	}
	return strings.TrimSpace(text + gap + more)
}

var evalCommand = regexp.MustCompile(`\[%eval [^\]]*\] *`)

// intoPGN gives scores as commands in the comments, since the notes are the players'.
func (g *Game) intoPGN(record *games.Record) {
	glyphs := map[Mark]string{Inaccuracy: "$6", Mistake: "$2", Blunder: "$4"}
	record.Variations = slices.Clone(record.Variations)
	for i, m := range g.Moves {
		record.Glyphs[i] = joined(record.Glyphs[i], " ", glyphs[m.Mark])
		comment := joined(evalCommand.ReplaceAllString(record.Comments[i], ""), " ", m.Remark)
		if max(m.Score, -m.Score) != games.Mate {
			comment = fmt.Sprintf("[%%eval %s] %s", ScoreText(m.Score), comment)
		}
		record.Comments[i] = strings.TrimSpace(comment)
		better := strings.Join(variation(g.betterLine(i), m), " ")
		if better != "" && !slices.ContainsFunc(record.Variations,
			func(v games.Variation) bool { return v.Move == i && strings.Contains(v.Text, better) }) {
			record.Variations = append(record.Variations, games.Variation{Format: "pgn", Move: i, Text: better})
		}
	}
}

// variation numbers a line that starts in place of m, and puts it in brackets.
func variation(line []string, m Move) []string {
	if len(line) == 0 {
		return nil
	}
	var number int
	_, _ = fmt.Sscanf(m.Number, "%d", &number)
	for i := range line {
		if ply := int(m.Side) + i; i > 0 && ply%2 == 0 {
			line[i] = fmt.Sprintf("%d. %s", number+ply/2, line[i])
		}
	}
	line[0] = "(" + m.Number + " " + line[0]
	line[len(line)-1] += ")"
	return line
}

func (g *Game) intoKIF(record *games.Record) {
	words := map[Mark]string{Inaccuracy: "緩手 ", Mistake: "疑問手 ", Blunder: "悪手 "}
	for i, m := range g.Moves {
		if m.Remark != "" {
			record.Comments[i] = joined(record.Comments[i], "\n", words[m.Mark]+m.Remark)
		}
		if better := g.betterLine(i); better != nil {
			record.Comments[i] = joined(record.Comments[i], "\n", "最善 "+strings.Join(better, " "))
		}
	}
}
