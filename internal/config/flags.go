package config

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
)

// Marks for a flag.
const (
	// CommandLineOnly keeps variables and the file from setting a flag.
	CommandLineOnly = "config.command-line-only"
	// Shadowed is CommandLineOnly for a common flag that some commands declare
	// anew. Its top-level key and variable serve those commands.
	Shadowed = "config.shadowed"
	// Grouped flags are one setting: they all come from the highest of command
	// line, variables and file that gives any of them.
	Grouped = "config.grouped"
)

// Mark puts one of the marks on a flag.
func Mark(flag *pflag.Flag, mark string) {
	if flag.Annotations == nil {
		flag.Annotations = map[string][]string{}
	}
	flag.Annotations[mark] = nil
}

func has(flag *pflag.Flag, mark string) bool {
	_, ok := flag.Annotations[mark]
	return ok
}

// Flags returns the configurable flags of a set, by name.
func Flags(set *pflag.FlagSet) (flags []*pflag.Flag) {
	set.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "help" && flag.Name != "version" && !has(flag, CommandLineOnly) && !has(flag, Shadowed) {
			flags = append(flags, flag)
		}
	})
	return flags
}

// group names the setting that a flag is, or is part of.
func group(flag *pflag.Flag) string {
	if has(flag, Grouped) {
		return "the group"
	}
	return flag.Name
}

func isList(flag *pflag.Flag) bool {
	_, ok := flag.Value.(pflag.SliceValue)
	return ok
}

func isDefault(flag *pflag.Flag, texts []string) bool {
	if isList(flag) {
		return len(texts) == 0 || "["+strings.Join(texts, ",")+"]" == flag.DefValue
	}
	return texts[0] == flag.DefValue
}

// Tighten makes a flag for a number, a time or a switch say what it wants in plain
// words. It then refuses NaN and infinity, reads 010 as ten, and takes on, off,
// yes and no.
func Tighten(flag *pflag.Flag) {
	if _, done := flag.Value.(tightValue); done {
		return
	}
	switch kind := strings.TrimRight(flag.Value.Type(), "0123456789"); kind {
	case "int", "uint", "float", "duration", "bool":
		flag.Value = tightValue{flag.Value, kind}
	}
}

type tightValue struct {
	pflag.Value
	kind string
}

var leadingZeros = regexp.MustCompile(`^([-+]?)0+([0-9])`)

func (v tightValue) Set(text string) error {
	text = strings.TrimSpace(text)
	var want string
	switch v.kind {
	case "int":
		text, want = leadingZeros.ReplaceAllString(text, "$1$2"), "want a whole number"
	case "uint":
		text, want = leadingZeros.ReplaceAllString(text, "$1$2"), "want a whole number, 0 or more"
	case "float":
		want = "want a number, such as 0.5"
		if n, _ := strconv.ParseFloat(text, 64); math.IsNaN(n) || math.IsInf(n, 0) {
			return errors.New("want a finite number")
		}
	case "duration":
		want = "want a time with its unit, such as 100ms, 30s or 4m"
	case "bool":
		want = "want true or false"
		switch text = strings.ToLower(text); text {
		case "on", "yes":
			text = "true"
		case "off", "no":
			text = "false"
		}
	}
	switch err := v.Value.Set(text); {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("the number is out of range")
	case err != nil:
		return errors.New(want)
	}
	return nil
}
