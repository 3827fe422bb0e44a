package selfplay

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/internal/config/suggest"
)

func (p *PlayerSpec) setBuiltIn(s Setting) error {
	var err error
	switch s.Key {
	case "preset":
		p.Preset = s.Value
	case "model":
		p.ModelFile, err = nonEmpty(s.Value)
	case "eval":
		p.Evaluator, err = nonEmpty(s.Value)
	case "threads":
		p.Threads, err = parseCount(s.Value)
	case "hash":
		p.HashMB, err = parseCount(s.Value)
	case "overhead":
		if p.MoveOverhead, err = time.ParseDuration(s.Value); err != nil || p.MoveOverhead < 0 {
			err = errors.New("want a time with its unit, such as 10ms")
		}
	default:
		return p.setParam(s)
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", s.Key, s.Value, err)
	}
	return nil
}

func (p *PlayerSpec) setParam(s Setting) error {
	if slices.Contains(outsideKeys, s.Key) || strings.HasPrefix(s.Key, "option.") {
		return fmt.Errorf("%s is a setting of outside engines, which need cmd=PROGRAM", s.Key)
	}
	value, err := strconv.Atoi(s.Value)
	if on, notSwitch := parseSwitch(s.Value); notSwitch == nil {
		value, err = 0, nil
		if on {
			value = 1
		}
	}
	if err != nil {
		return fmt.Errorf("%s %q: a parameter takes a whole number, on or off%s", s.Key, s.Value, suggest.Hint(s.Key, playerKeys))
	}
	if p.Params == nil {
		p.Params = map[string]int{}
	}
	p.Params[s.Key] = value
	return nil
}

func (p *PlayerSpec) setOutside(s Setting) error {
	var err error
	switch option, isOption := strings.CutPrefix(s.Key, "option."); {
	case isOption && option != "":
		if strings.ContainsAny(option+s.Value, "\r\n") {
			err = errors.New("an option is one line of text")
		}
		// Engines match the names of options without regard to case.
		p.Options = slices.DeleteFunc(p.Options, func(old Setting) bool { return strings.EqualFold(old.Key, option) })
		p.Options = append(p.Options, Setting{option, s.Value})
	case s.Key == "cmd":
		p.Command, err = nonEmpty(s.Value)
	case s.Key == "arg":
		p.Args = append(p.Args, s.Value)
	case s.Key == "dir":
		p.Dir, err = nonEmpty(s.Value)
	case s.Key == "ponder":
		p.Ponder, err = parseSwitch(s.Value)
	case s.Key == "restart":
		p.Restart, err = parseSwitch(s.Value)
	case s.Key == "preset":
		return fmt.Errorf("cmd= starts an outside engine, which cannot have the built-in preset %q", s.Value)
	default:
		return fmt.Errorf("an outside engine has no setting %q (its own options are option.NAME=VALUE)%s",
			s.Key, suggest.Hint(s.Key, slices.Concat([]string{"name"}, outsideKeys, limitKeys)))
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", s.Key, s.Value, err)
	}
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

func nonEmpty(text string) (string, error) {
	if text == "" {
		return "", errors.New("it needs a value")
	}
	return text, nil
}
