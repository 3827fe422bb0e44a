// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"strings"
)

// Hint returns `; did you mean "NAME"?` for the nearest of names, ready to end
// an error message, or "" if none is near.
func Hint(typed string, names []string) string {
	if best := Nearest(typed, names); best != "" {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return ""
}

// Nearest returns the nearest of names, or "" if none is near.
func Nearest(typed string, names []string) string {
	best, least := "", max(2, len(typed)/2)+1
	for _, name := range names {
		if d := distance(strings.ToLower(typed), strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}

// distance is the Levenshtein distance, in bytes.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
