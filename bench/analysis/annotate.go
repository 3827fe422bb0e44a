package analysis

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// Annotate writes the game in a format, with the judge's scores. PGN and KIF also
// get the marks, the remarks and the better lines. The format's own writer does
// the headers and the ending, and the annotations are set into its text.
func (g *Game) Annotate(w io.Writer, format games.Format) error {
	record := g.Record
	record.Tags = slices.DeleteFunc(slices.Clone(record.Tags), func(tag games.Tag) bool {
		return tag.Name == "Annotator"
	})
	record.Tags = append(record.Tags, games.Tag{Name: "Annotator", Value: g.Judge})
	record.Notes, record.Comments = g.notes(), nil
	embellish := func(text string) string { return text }
	switch format.Name {
	case "pgn":
		record.Notes, embellish = nil, g.intoPGN
	case "kif":
		embellish = g.intoKIF
	}
	var plain strings.Builder
	if err := format.Write(&plain, record); err != nil {
		return err
	}
	_, err := io.WriteString(w, embellish(plain.String()))
	return err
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

// intoPGN replaces the moves of a game that was written without notes.
func (g *Game) intoPGN(text string) string {
	tags, moves, _ := strings.Cut(text, "\n\n")
	// The moves are followed by the result, or by a comment on it and the result.
	closing := g.Result
	if from := strings.IndexByte(moves, '{'); from >= 0 {
		closing = strings.TrimSpace(moves[from:])
	}
	glyphs := map[Mark]string{Inaccuracy: " $6", Mistake: " $2", Blunder: " $4"}
	plain := strings.NewReplacer("}", ")", "\n", " ")
	var tokens []string
	for i, m := range g.Moves {
		tokens = append(tokens, m.Number+" "+m.Text+glyphs[m.Mark])
		comment := plain.Replace(m.Remark)
		if max(m.Score, -m.Score) != games.Mate {
			comment = strings.TrimSpace(fmt.Sprintf("[%%eval %s] %s", ScoreText(m.Score), comment))
		}
		if comment != "" {
			tokens = append(tokens, "{"+comment+"}")
		}
		tokens = append(tokens, variation(g.betterLine(i), m)...)
	}
	return tags + "\n\n" + filled(append(tokens, closing)) + "\n\n"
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

// filled joins tokens into lines no longer than PGN's export format allows.
func filled(tokens []string) string {
	const width = 79
	lines := []string{tokens[0]}
	for _, token := range tokens[1:] {
		if last := &lines[len(lines)-1]; len(*last)+1+len(token) <= width {
			*last += " " + token
		} else {
			lines = append(lines, token)
		}
	}
	return strings.Join(lines, "\n")
}

// intoKIF adds comments below the lines of the moves.
func (g *Game) intoKIF(text string) string {
	words := map[Mark]string{Inaccuracy: "緩手 ", Mistake: "疑問手 ", Blunder: "悪手 "}
	var annotated strings.Builder
	inMoves, next := false, 0
	for line := range strings.Lines(text) {
		annotated.WriteString(line)
		inMoves = inMoves || strings.HasPrefix(line, "手数----")
		if !inMoves || next == len(g.Moves) || !strings.HasPrefix(line, fmt.Sprintf("%4d ", next+1)) {
			continue
		}
		if m := g.Moves[next]; m.Remark != "" {
			fmt.Fprintf(&annotated, "*%s%s\n", words[m.Mark], strings.ReplaceAll(m.Remark, "\n", " "))
		}
		if better := g.betterLine(next); better != nil {
			fmt.Fprintf(&annotated, "*最善 %s\n", strings.Join(better, " "))
		}
		next++
	}
	return annotated.String()
}
