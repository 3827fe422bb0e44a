package chess

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/sentei/sentei/games"
)

// writeEPD writes a record's final position. Its tags become operations unless
// it has moves, after which a tag such as bm would be false.
func writeEPD(w io.Writer, record games.Record) error {
	var operations strings.Builder
	for _, tag := range record.Tags {
		if len(record.Moves) == 0 && tag.Name != "hmvc" && tag.Name != "fmvn" {
			operations.WriteString(" " + formatOperation(tag) + ";")
		}
	}
	fields, rest := strings.Fields(record.Final().String()), operations.String()
	// The counters also keep an odd first name from being read as part of the FEN.
	if fields[4] != "0" || fields[5] != "1" ||
		rest != "" && (!unicode.IsLetter(rune(rest[1])) || strings.HasPrefix(rest, " moves")) {
		rest = fmt.Sprintf(" hmvc %s; fmvn %s;%s", fields[4], fields[5], rest)
	}
	if _, err := fmt.Fprintf(w, "%s%s\n", strings.Join(fields[:4], " "), rest); err != nil {
		return fmt.Errorf("writing EPD: %w", err)
	}
	return nil
}

var (
	// stringOpcode matches the operations whose operand the standard quotes.
	stringOpcode = regexp.MustCompile(`^(id|eco|nic|[cv]\d)$`)
	bareOperands = regexp.MustCompile(`^([\w+#=./!?-]+( [\w+#=./!?-]+)*)?$`)
	quotedList   = regexp.MustCompile(`^"[^"]*"( +"[^"]*")+$`)
)

// formatOperation writes a tag so that nothing in it can end the operation. EPD
// cannot escape a quote, so one inside a string becomes an apostrophe.
func formatOperation(tag games.Tag) string {
	name := strings.Map(func(c rune) rune {
		if c == ';' || c == '"' || unicode.IsSpace(c) || unicode.IsControl(c) {
			return '_'
		}
		return c
	}, tag.Name)
	if name == "" {
		name = "_"
	}
	value := strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, tag.Value)
	if bareOperands.MatchString(value) && !stringOpcode.MatchString(name) || quotedList.MatchString(value) {
		return strings.TrimSpace(name + " " + value)
	}
	return name + ` "` + strings.ReplaceAll(value, `"`, "'") + `"`
}
