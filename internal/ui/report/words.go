package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sentei/sentei/internal/ui/progress"
)

// visible spells out the characters with which a user's text could hide or
// reorder what is around it. Markup is escaped where the text is written.
func visible(text string) string { return progress.Visible(text) }

// clip shortens a label to about so many narrow letters. It keeps both ends,
// since players' names often differ only in their last setting.
func clip(text string, letters int) string {
	text = visible(text)
	runes, columns := []rune(text), progress.Columns(text)
	if columns <= letters {
		return text
	}
	letters = min(letters*len(runes)/columns, len(runes))
	return string(runes[:letters/2]) + "…" + string(runes[len(runes)-(letters-1)/2:])
}

// grouped writes a count with commas.
func grouped[N int | uint64](n N) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// signed writes x with its sign, unless it rounds to zero.
func signed(x float64, decimals int) string {
	digits := strconv.FormatFloat(max(x, -x), 'f', decimals, 64)
	switch {
	case strings.Trim(digits, "0.") == "":
		return digits
	case x < 0:
		return "−" + digits
	}
	return "+" + digits
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func speedText(nps float64) string {
	if nps >= 1e6 {
		return fmt.Sprintf("%.2fM", nps/1e6)
	}
	return fmt.Sprintf("%.0fk", nps/1e3)
}
