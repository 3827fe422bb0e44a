package player

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/suggest"
)

// Keys lists the settings that a description may have, other than parameters and options.
func Keys() []string {
	return slices.Concat([]string{"name"}, keyNames(false), keyNames(true), limitKeys)
}

func keyNames(outside bool) (names []string) {
	for _, k := range new(Settings).keys(outside) {
		names = append(names, k.name)
	}
	return names
}

func (k key) set(text string) (err error) {
	switch field := k.field.(type) {
	case *string:
		if *field = text; text == "" {
			err = errors.New("it needs a value")
		}
	case *[]string:
		*field = append(*field, text)
	case *int:
		*field, err = parseCount(text)
	case *bool:
		*field, err = parseSwitch(text)
	case *time.Duration:
		if *field, err = time.ParseDuration(text); err != nil || *field < 0 {
			err = errors.New("want a time with its unit, such as 10ms")
		}
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", k.name, text, err)
	}
	return nil
}

// text is empty for a default.
func (k key) text() string {
	if value := reflect.ValueOf(k.field).Elem(); !value.IsZero() {
		return fmt.Sprint(value.Interface())
	}
	return ""
}

// set takes one setting of an outside engine, or else of a built-in player.
func (p *Settings) set(s KeyValue, outside bool) error {
	at := slices.Index(keyNames(outside), s.Key)
	switch option, isOption := strings.CutPrefix(s.Key, "option."); {
	case s.Key == "name":
		if p.Name = s.Value; p.Name == "" || strings.ContainsFunc(p.Name, func(r rune) bool { return r < ' ' }) {
			return errors.New("a name is one line of text")
		}
		return nil
	case slices.Contains(limitKeys, s.Key):
		return p.Limits.Set(s.Key, s.Value)
	case at >= 0:
		return p.keys(outside)[at].set(s.Value)
	case !outside:
		return p.setParam(s)
	case isOption && option != "":
		if strings.ContainsAny(option+s.Value, "\r\n") {
			return fmt.Errorf("%s %q: an option is one line of text", s.Key, s.Value)
		}
		// Engines match the names of options without regard to case.
		p.Options = slices.DeleteFunc(p.Options, func(old KeyValue) bool { return strings.EqualFold(old.Key, option) })
		p.Options = append(p.Options, KeyValue{option, s.Value})
		return nil
	case s.Key == "preset":
		return fmt.Errorf("an outside engine, from cmd= or git=, cannot have the built-in preset %q", s.Value)
	}
	return fmt.Errorf("an outside engine has no setting %q (its own options are option.NAME=VALUE)%s",
		s.Key, suggest.Hint(s.Key, slices.Concat([]string{"name"}, keyNames(true), limitKeys)))
}

func (p *Settings) setParam(s KeyValue) error {
	if slices.Contains(keyNames(true), s.Key) || strings.HasPrefix(s.Key, "option.") {
		return fmt.Errorf("%s is a setting of outside engines, which need cmd=PROGRAM or git=REVISION", s.Key)
	}
	value, err := strconv.Atoi(s.Value)
	if on, notSwitch := parseSwitch(s.Value); notSwitch == nil {
		value, err = 0, nil
		if on {
			value = 1
		}
	}
	if err != nil {
		return fmt.Errorf("%s %q: a parameter takes a whole number, on or off%s",
			s.Key, s.Value, suggest.Hint(s.Key, Keys()))
	}
	if p.Params == nil {
		p.Params = map[string]int{}
	}
	p.Params[s.Key] = value
	return nil
}

func parseSwitch(text string) (on bool, err error) {
	switch strings.ToLower(text) {
	case "on", "true", "1":
		return true, nil
	case "off", "false", "0":
		return false, nil
	}
	return false, errors.New("want on or off")
}
