package spsa

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
)

var (
	jsonKeys = []string{"value", "min_value", "max_value", "step"}
	// Engines print the file in a loop, and often leave a comma after the last entry.
	lastComma = regexp.MustCompile(`,\s*\}`)
)

// parseJSON reads weather-factory's config.json. A fault comes with its line.
//
//	{"name": {"value": 100, "min_value": 40, "max_value": 200, "step": 8}}
func (f *File) parseJSON() (line int, err error) {
	text := lastComma.ReplaceAllStringFunc(f.content, func(found string) string { return " " + found[1:] })
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return 1 + strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), syntax
	}
	// The text is valid, so reading its tokens cannot fail.
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token()
	line = 1
	for counted := 0; decoder.More(); {
		name, _ := decoder.Token()
		offset := int(decoder.InputOffset())
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		p, value, err := readEntry(decoder, fmt.Sprint(name))
		if err == nil {
			err = f.add(p, line, value)
		}
		if err != nil {
			return line, err
		}
	}
	return line, nil
}

func readEntry(decoder *json.Decoder, name string) (p Param, value span, err error) {
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return p, value, fmt.Errorf(`want %q: {"value": 100, "min_value": 40, "max_value": 200, "step": 8}`, name)
	}
	numbers := map[string]float64{}
	for decoder.More() {
		token, _ := decoder.Token()
		var raw json.RawMessage
		_ = decoder.Decode(&raw)
		key, end := fmt.Sprint(token), int(decoder.InputOffset())
		if !slices.Contains(jsonKeys, key) {
			return p, value, fmt.Errorf("%s has the unknown key %q%s", name, key, suggest.Hint(key, jsonKeys))
		}
		if _, repeated := numbers[key]; repeated {
			return p, value, fmt.Errorf("%s has %s twice", name, key)
		}
		if numbers[key], err = strconv.ParseFloat(strings.Trim(string(raw), `"`), 64); err != nil {
			return p, value, fmt.Errorf("%s: %s is %.40s, which is not a number", name, key, raw)
		}
		if key == "value" {
			value = span{from: end - len(raw), to: end}
		}
	}
	_, _ = decoder.Token()
	for _, key := range jsonKeys {
		if _, given := numbers[key]; !given {
			return p, value, fmt.Errorf("%s has no %s", name, key)
		}
	}
	p = Param{Name: name, Start: numbers["value"], Min: numbers["min_value"], Max: numbers["max_value"]}
	// The form has no type, and only a fraction's range ends in fractions.
	p.Real = p.Min != math.Trunc(p.Min) || p.Max != math.Trunc(p.Max)
	if p.CEnd = numbers["step"]; p.CEnd == 0 {
		err = errZero(name, "c_end")
	}
	return p, value, err
}
