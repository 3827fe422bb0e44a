package samplecsv

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// place is where a cell stands.
type place struct {
	file string
	line int
}

// column holds each row's cell as the number of a distinct value.
type column struct {
	name   string
	cells  []uint32
	values []value
	codes  map[string]uint32
}

// value is a distinct text, the number of rows that have it, and the first.
type value struct {
	text  string
	count int
	first place
}

func (c *column) add(text string, at place) {
	code, known := c.codes[text]
	if !known {
		// The text is part of a line, which it must not keep alive.
		text, code = strings.Clone(text), uint32(len(c.values))
		c.codes[text], c.values = code, append(c.values, value{text: text, first: at})
	}
	c.values[code].count++
	c.cells = append(c.cells, code)
}

func (c *column) faultf(v value, format string, args ...any) error {
	return fmt.Errorf("%s: line %d: column %q holds %.40q, %s", v.first.file, v.first.line, c.name, v.text,
		fmt.Sprintf(format, args...))
}

// isNumeric reports whether any value is meant as a number, be it "5%" or "1 000".
func (c *column) isNumeric() bool {
	return slices.ContainsFunc(c.values, func(v value) bool {
		_, ok := parseNumber(v.text)
		return ok || strings.ContainsFunc(v.text, unicode.IsDigit) && !strings.ContainsFunc(v.text, unicode.IsLetter)
	})
}

// parseNumber takes a decimal point or comma, and the minus sign of typesetting.
func parseNumber(text string) (float64, bool) {
	text = strings.Replace(strings.Replace(text, ",", ".", 1), "−", "-", 1)
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && math.Abs(number) <= math.MaxFloat64
}

// numbers returns the number of each value. The advice follows a text that is none.
func (c *column) numbers(semicolons bool, advice string) ([]float64, error) {
	numbers := make([]float64, len(c.values))
	for i, v := range c.values {
		var ok bool
		if numbers[i], ok = parseNumber(v.text); !ok {
			return nil, c.faultf(v, "which is not a number%s", advice)
		}
	}
	return numbers, c.checkMarks(semicolons)
}

var grouped = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}[.,]\d{3}$`)

// checkMarks refuses a column in which "1,234" may be a whole number.
func (c *column) checkMarks(semicolons bool) error {
	for _, mark := range []string{",", "."} {
		var doubtful *value
		var decimal, unmarked bool
		for i, v := range c.values {
			switch {
			case !strings.Contains(v.text, mark):
				unmarked = true
			case !grouped.MatchString(v.text):
				decimal = true
			case doubtful == nil:
				doubtful = &c.values[i]
			}
		}
		if doubtful != nil && !decimal && (mark == "," || semicolons && unmarked) {
			return c.faultf(*doubtful, "where %q may group thousands or start a fraction; "+
				"save numbers with no grouping, and with commas between the cells", mark)
		}
	}
	return nil
}

// labels returns for each value whether it is positive.
func (c *column) labels() ([]bool, error) {
	positive := make([]bool, len(c.values))
	for i, v := range c.values {
		number, isNumber := parseNumber(v.text)
		switch word := strings.ToLower(v.text); {
		case isNumber && number == 1, word == "true", word == "yes":
			positive[i] = true
		case isNumber && (number == 0 || number == -1), word == "false", word == "no":
		default:
			if c.name != LabelColumn {
				return nil, c.faultf(v, "where it must be 1 or 0")
			}
			return nil, c.faultf(v, "where it must be 1 for a move that matters, or 0")
		}
	}
	return positive, nil
}

// maxAmount keeps sums of weights and costs far from overflow.
const maxAmount = 1e15

// amounts returns the weight or cost of each value.
func (c *column) amounts(semicolons bool) ([]float64, error) {
	numbers, err := c.numbers(semicolons, "")
	if i := slices.IndexFunc(numbers, func(x float64) bool { return x < 0 || x > maxAmount }); i >= 0 {
		return nil, c.faultf(c.values[i], "which is not from 0 to %g", maxAmount)
	}
	return numbers, err
}
