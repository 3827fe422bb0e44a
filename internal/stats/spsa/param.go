package spsa

import (
	"fmt"
	"math"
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
		return fmt.Errorf("%s starts at %s, outside its range of %s to %s",
			p.Name, Format(p.Start), Format(p.Min), Format(p.Max))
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
