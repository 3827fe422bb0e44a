package protocol

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/config/suggest"
)

// Setting gives an option a value.
type Setting struct{ Name, Value string }

// The types of option. USI adds "filename", which behaves as a String.
const (
	Check  = "check"
	Spin   = "spin"
	Combo  = "combo"
	Button = "button"
	String = "string"
)

// empty stands for the empty string, in declarations and in values.
const empty = "<empty>"

// Option is an option that an engine declares.
type Option struct {
	Name, Type, Default string
	// Min and Max bound a Spin. A bound that was not declared is that of an int.
	Min, Max int
	// Choices lists the values of a Combo.
	Choices []string
}

// ParseOption reads an "option name ... type ..." line.
func ParseOption(line string) (Option, bool) {
	if !strings.HasPrefix(line, "option") {
		return Option{}, false
	}
	// A Japanese name may hold a wide space.
	words := strings.FieldsFunc(line, func(r rune) bool { return r <= ' ' })
	if len(words) < 5 || words[0] != "option" || words[1] != "name" {
		return Option{}, false
	}
	at := 3 + slices.Index(words[3:], "type")
	if at < 3 || at == len(words)-1 {
		return Option{}, false
	}
	o := Option{Name: strings.Join(words[2:at], " "), Type: words[at+1]}
	if o.Type == Spin {
		o.Max = int(^uint(0) >> 1)
		o.Min = -o.Max - 1
	}
	for rest := words[at+2:]; len(rest) > 0; {
		end := 1
		for end < len(rest) && !o.isKeyword(rest[end]) {
			end++
		}
		o.setField(rest[0], strings.Join(rest[1:end], " "))
		rest = rest[end:]
	}
	return o, true
}

// IsText reports whether the option takes any text, such as a path.
func (o Option) IsText() bool {
	return o.Type != Check && o.Type != Spin && o.Type != Combo && o.Type != Button
}

// isKeyword lets the default of a string hold any word.
func (o *Option) isKeyword(word string) bool {
	return (o.Type == Spin || o.Type == Combo) && (word == "default" || word == "min" || word == "max" || word == "var")
}

func (o *Option) setField(key, value string) {
	number, err := strconv.Atoi(value)
	switch {
	case key == "default" && value != empty:
		o.Default = value
	case key == "var":
		o.Choices = append(o.Choices, value)
	case key == "min" && err == nil:
		o.Min = number
	case key == "max" && err == nil:
		o.Max = number
	}
}

// String returns the line that declares the option.
func (o Option) String() string {
	line := "option name " + o.Name + " type " + o.Type
	switch {
	case o.Type == Button:
	case o.Default == "":
		line += " default " + empty
	default:
		line += " default " + o.Default
	}
	if o.Type == Spin {
		line += fmt.Sprintf(" min %d max %d", o.Min, o.Max)
	}
	for _, choice := range o.Choices {
		line += " var " + choice
	}
	return line
}

// Accept returns value in the spelling that the option declares, or an error
// that says what the option takes.
func (o Option) Accept(value string) (string, error) {
	if strings.ContainsAny(value, "\r\n\x00") {
		return "", fmt.Errorf("option %s cannot hold a line break", o.Name)
	}
	switch o.Type {
	case Button:
		return "", nil
	case Check:
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return "", fmt.Errorf("option %s takes true or false, not %q", o.Name, value)
		}
		return strconv.FormatBool(on), nil
	case Spin:
		number, err := strconv.Atoi(value)
		if err != nil || number < o.Min || number > o.Max {
			return "", fmt.Errorf("option %s takes a whole number from %d to %d, not %q", o.Name, o.Min, o.Max, value)
		}
		return strconv.Itoa(number), nil
	case Combo:
		for _, choice := range o.Choices {
			if strings.EqualFold(choice, value) {
				return choice, nil
			}
		}
		return "", fmt.Errorf("option %s takes one of %s, not %q%s",
			o.Name, printable(strings.Join(o.Choices, ", ")), value, suggest.Hint(value, o.Choices))
	}
	if value == empty {
		return "", nil
	}
	return value, nil
}

// FindOption returns the option of that name, in any case, or an error that
// suggests the nearest.
func FindOption(options []Option, name string) (Option, error) {
	if option, ok := lookUp(options, name); ok {
		return option, nil
	}
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	hint := suggest.Hint(name, names)
	if hint == "" && len(names) > 0 {
		hint = " (there are: " + printable(strings.Join(names, ", ")) + ")"
	}
	return Option{}, fmt.Errorf("no option %q%s", name, hint)
}

func lookUp(options []Option, name string) (Option, bool) {
	i := slices.IndexFunc(options, func(o Option) bool { return strings.EqualFold(o.Name, name) })
	if i < 0 {
		return Option{}, false
	}
	return options[i], true
}
