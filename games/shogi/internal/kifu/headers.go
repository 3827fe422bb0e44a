package kifu

import (
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/sentei/sentei/games"
)

// pgnNames pairs the CSA headers that PGN also has with their names there.
// START_TIME is PGN's Date and Time.
var pgnNames = [...]struct{ csa, pgn string }{{"EVENT", "Event"}, {"SITE", "Site"}, {"OPENING", "Opening"}}

const (
	csaDate = "2006/01/02"
	pgnDate = "2006.01.02"
)

// header reads what follows a $.
func (p *draft) header(text string) error {
	name, value, ok := strings.Cut(text, ":")
	if !ok {
		return fmt.Errorf("the header %.40q has no colon", "$"+text)
	}
	for _, names := range pgnNames {
		if name == names.csa {
			name = names.pgn
		}
	}
	tags := append(p.game.Tags, games.Tag{Name: name, Value: value})
	date, clock, hasClock := strings.Cut(value, " ")
	if name == "START_TIME" && fits(csaDate, date) {
		tags[len(tags)-1] = games.Tag{Name: "Date", Value: strings.ReplaceAll(date, "/", ".")}
		if hasClock {
			tags = append(tags, games.Tag{Name: "Time", Value: clock})
		}
	}
	p.game.Tags, p.lastValue = tags, &tags[len(tags)-1].Value
	return p.chargeHeader(text)
}

func (p *draft) chargeHeader(text string) error {
	if p.headerBytes += len(text); p.headerBytes > maxHeaders {
		return errLongHeaders
	}
	return nil
}

func fits(layout, text string) bool {
	_, err := time.Parse(layout, text)
	return err == nil
}

func appendTags(text []byte, tags []games.Tag) []byte {
	for i := 0; i < len(tags); i++ {
		tag := tags[i]
		if tag.Name != "Date" || !fits(pgnDate, tag.Value) {
			text = appendValue(text, headerPrefix(tag.Name), tag.Value)
			continue
		}
		text = fmt.Appendf(text, "$START_TIME:%s", strings.ReplaceAll(tag.Value, ".", "/"))
		if i+1 < len(tags) && tags[i+1].Name == "Time" && len(tags[i+1].Value) == len(time.TimeOnly) &&
			fits(time.TimeOnly, tags[i+1].Value) {
			i++
			text = fmt.Appendf(text, " %s", tags[i].Value)
		}
		text = append(text, '\n')
	}
	return text
}

// headerPrefix returns what comes before a tag's value: a CSA header if the
// name can be one, or else a comment.
func headerPrefix(name string) string {
	for _, names := range pgnNames {
		if name == names.pgn {
			return "$" + names.csa + ":"
		}
	}
	if name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_+-") == "" && strings.Contains(name, "_") {
		return "$" + name + ":"
	}
	return "'$" + strings.ReplaceAll(harmless(name), ":", "_") + ":"
}

// appendValue writes a user's text so that no reader can take part of it for a
// statement, and so that this package reads it back unaltered.
func appendValue(text []byte, prefix, value string) []byte {
	safe := harmless(value)
	text = fmt.Appendf(text, "%s%s\n", prefix, safe)
	if safe != value {
		text = fmt.Appendf(text, "'verbatim %q\n", value)
	}
	return text
}

// harmless replaces the commas and line breaks that would end a statement.
func harmless(text string) string { return oneLine(strings.ReplaceAll(text, ",", ";")) }

func oneLine(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text))
}
