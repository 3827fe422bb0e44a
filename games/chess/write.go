package chess

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess/internal/pgn"
)

// writePGN writes a game as PGN, in one call to w.
func writePGN(w io.Writer, record games.Record) error {
	start, ok := record.Start.(*position)
	if !ok {
		return errors.New("writing PGN: the record does not start from a chess position")
	}
	game := pgn.Game{
		Tags:   tagsOf(record, start),
		Moves:  make([]pgn.Move, len(record.Moves)),
		Intro:  record.Intro,
		Result: record.Outcome.Result.String(),
	}
	p, lastComment := start.clone(len(record.Moves)), &game.Intro
	for i, m := range record.Moves {
		if !p.Legal(m) && (m != games.Pass || p.checkers != 0) {
			return fmt.Errorf("writing PGN: ply %d is illegal in %s", i+1, p)
		}
		game.Moves[i].Text, lastComment = p.playSAN(m), &game.Moves[i].Comment
		if i < len(record.Notes) {
			game.Moves[i].Comment = formatNote(record.Notes[i])
		}
		if i < len(record.Comments) {
			game.Moves[i].Comment = joinComments(game.Moves[i].Comment, record.Comments[i])
		}
		if i < len(record.Glyphs) {
			game.Moves[i].Glyphs = record.Glyphs[i]
		}
	}
	for _, v := range record.Variations {
		if v.Format == "pgn" && v.Move >= 0 && v.Move < len(game.Moves) {
			game.Moves[v.Move].Variations = strings.TrimSpace(game.Moves[v.Move].Variations + " " + v.Text)
		}
	}
	*lastComment = withReason(*lastComment, record.Outcome)
	room := make([]byte, 0, 1024+32*max(len(record.Notes), len(record.Comments)))
	text := game.Append(room, start.firstPly+len(start.history))
	if _, err := w.Write(text); err != nil {
		return fmt.Errorf("writing PGN: %w", err)
	}
	return nil
}

// tagsOf returns the seven tags that PGN demands, in its order, and then the rest.
func tagsOf(record games.Record, start *position) []pgn.Tag {
	record.Tags = slices.Clone(record.Tags)
	for i, tag := range record.Tags {
		record.Tags[i].Name = pgn.StandardName(tag.Name)
	}
	var tags []pgn.Tag
	add := func(name, value string) {
		tags = append(tags, pgn.Tag{Tag: games.Tag{Name: name, Value: cmp.Or(value, placeholder(name))}})
	}
	for _, name := range []string{"Event", "Site", "Date", "Round"} {
		add(name, record.Tag(name))
	}
	add("White", record.Players[white])
	add("Black", record.Players[black])
	add("Result", record.Outcome.Result.String())
	if fen := start.String(); fen != startFEN || start.chess960 {
		add("SetUp", "1")
		add("FEN", fen)
	}
	if start.chess960 {
		add("Variant", "Chess960")
	}
	for _, tag := range record.Tags {
		if placeholder(tag.Name) == "" && !isDerivedTag(tag.Name) {
			add(tag.Name, tag.Value)
		}
	}
	if record.Outcome.Ending != games.NoEnding && record.Tag("Termination") == "" {
		add("Termination", terminationOf(record.Outcome.Ending))
	}
	return tags
}

// placeholder returns the value for "unknown" of a tag that must be written.
func placeholder(name string) string {
	switch name {
	case "Event", "Site", "Round", "White", "Black":
		return "?"
	case "Date":
		return "????.??.??"
	}
	return ""
}

// isDerivedTag reports whether a tag follows from a record's start or outcome.
func isDerivedTag(name string) bool {
	return name == "Result" || name == "SetUp" || name == "FEN" || name == "Variant"
}
