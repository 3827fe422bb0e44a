package chess

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
)

// parseLineRecord reads a FEN, an EPD line, or a position and the moves from it.
func parseLineRecord(game *games.Game, line string) (games.Record, error) {
	head, _, _ := strings.Cut(line, ";")
	words := strings.Fields(head)
	if len(words) == 0 || !strings.Contains(words[0], "/") && !slices.Contains(lineKeywords, words[0]) {
		return games.Record{}, fmt.Errorf("%s is neither PGN, FEN, EPD nor a list of moves", excerpt(line))
	}
	fields := min(len(words), 4)
	for fields < min(len(words), 6) && !unicode.IsLetter(rune(words[fields][0])) {
		fields++
	}
	if slices.Contains(lineKeywords, words[0]) || slices.Contains(words[:min(fields+1, len(words))], "moves") {
		return game.ParseLine(head)
	}
	rest := line
	for _, word := range words[:fields] {
		_, rest, _ = strings.Cut(rest, word)
	}
	return parseEPD(words[:fields], rest)
}

var lineKeywords = []string{"startpos", "position", "fen"}

func parseEPD(fields []string, operations string) (record games.Record, err error) {
	if record.Tags, err = parseOperations(operations); err != nil {
		return games.Record{}, err
	}
	if len(fields) == 4 {
		fields = append(fields, cmp.Or(record.Tag("hmvc"), "0"), cmp.Or(record.Tag("fmvn"), "1"))
	}
	start, err := parseFEN(strings.Join(fields, " "))
	if err != nil {
		return games.Record{}, err
	}
	record.Start = start
	return record, nil
}

// parseOperations reads EPD's `name operands;` list. A lone string loses its quotes.
func parseOperations(text string) (tags []games.Tag, err error) {
	start, quoted := 0, false
	for i, c := range text + ";" {
		if c == '"' {
			quoted = !quoted
		}
		if c != ';' || quoted {
			continue
		}
		name := strings.TrimSpace(text[start:i])
		start = i + 1
		var value string
		if space := strings.IndexAny(name, " \t"); space >= 0 {
			name, value = name[:space], strings.TrimSpace(name[space:])
		}
		if strings.Count(value, `"`) == 2 && value[0] == '"' && value[len(value)-1] == '"' {
			value = value[1 : len(value)-1]
		}
		if name != "" {
			tags = append(tags, games.Tag{Name: name, Value: value})
		}
	}
	if quoted {
		return nil, errors.New("an EPD operation lacks its closing quote")
	}
	return tags, nil
}
