package spsa

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// largest bounds every value, so that it fits an engine's int.
const largest = math.MaxInt32

// Validate reports why the parameter cannot be tuned, if it cannot.
func (p Param) Validate() error {
	if p.Name == "" || strings.ContainsFunc(p.Name, unicode.IsControl) {
		return fmt.Errorf("the name %q is not one line of text", p.Name)
	}
	for _, v := range []float64{p.Start, p.Min, p.Max} {
		if inRange := math.Abs(v) <= largest+1; !inRange {
			return fmt.Errorf("%s: %s is not a number between -%d and %d", p.Name, Format(v), largest, largest)
		}
		if !p.Real && v != math.Trunc(v) {
			return fmt.Errorf("%s takes whole numbers, not %s", p.Name, Format(v))
		}
	}
	if p.Max-p.Min < 1e-12 {
		return fmt.Errorf("%s: the range %s to %s leaves nothing to tune", p.Name, Format(p.Min), Format(p.Max))
	}
	if p.Start < p.Min || p.Start > p.Max {
		return fmt.Errorf("%s starts at %s, outside its range of %s to %s", p.Name, Format(p.Start), Format(p.Min), Format(p.Max))
	}
	for _, v := range []float64{p.CEnd, p.REnd} {
		if usable := v == 0 || v >= 1e-12 && v <= largest; !usable {
			return fmt.Errorf("%s: c_end and r_end must be small positive numbers, not %g", p.Name, v)
		}
	}
	return nil
}

// Format writes a value as engines read it: in full, without an exponent.
func Format(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

// ParseLines reads parameters, one a line, in OpenBench's form or in fishtest's,
// which omits the type. Blank lines and those that start with # are skipped.
// Each parameter is passed to use, whose error gets the line's number.
//
//	name, int|float, value, min, max, c_end, r_end
func ParseLines(text string, use func(Param) error) error {
	seen := map[string]int{}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		p, err := parseLine(line)
		if first := seen[p.Name]; err == nil && first > 0 {
			err = fmt.Errorf("%s is already on line %d", p.Name, first)
		}
		if err == nil {
			err = use(p)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
		seen[p.Name] = i + 1
	}
	if len(seen) == 0 {
		return errors.New("it holds no parameter lines")
	}
	return nil
}

func parseLine(line string) (Param, error) {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	p := Param{Name: fields[0]}
	if len(fields) == 7 {
		if p.Real = fields[1] == "float"; !p.Real && fields[1] != "int" {
			return p, fmt.Errorf("the type is %q, want int or float", fields[1])
		}
		fields = slices.Delete(fields, 1, 2)
	}
	if len(fields) != 6 || fields[1] == "int" || fields[1] == "float" {
		return p, errors.New("want name, int, value, min, max, c_end, r_end (the type may be left out)")
	}
	columns := []string{"value", "min", "max", "c_end", "r_end"}
	for i, into := range []*float64{&p.Start, &p.Min, &p.Max, &p.CEnd, &p.REnd} {
		var err error
		if *into, err = strconv.ParseFloat(fields[i+1], 64); err != nil {
			return p, fmt.Errorf("%s is %q, which is not a number", columns[i], fields[i+1])
		}
	}
	if !p.Real {
		// Those tools report unrounded values, which are pasted into the next run.
		p.Start, p.Min, p.Max = math.Round(p.Start), math.Ceil(p.Min), math.Floor(p.Max)
	}
	return p, p.Validate()
}
