package suggest

import "testing"

func TestHint(t *testing.T) {
	names := []string{"hand", "learned", "futility", "futility.margin", "USI_Hash", "pair", "pairs"}
	for typed, want := range map[string]string{
		"hnad":           `; did you mean "hand"?`,
		"lerned":         `; did you mean "learned"?`,
		"futility-margn": `; did you mean "futility.margin"?`,
		"usi_hash":       `; did you mean "USI_Hash"?`,
		"LEARNED":        `; did you mean "learned"?`,
		"pairss":         `; did you mean "pairs"?`,
		"pairz":          `; did you mean "pair"?`, // of equals, the first
		"stockfish":      "",
		"xyz":            "",
		"":               "",
	} {
		if got := Hint(typed, names); got != want {
			t.Errorf("Hint(%q) = %q, want %q", typed, got, want)
		}
	}
	if got := Hint("hand", nil); got != "" {
		t.Errorf("Hint without names = %q, want none", got)
	}
}

func TestDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{
		{"", "", 0},
		{"", "abc", 3},
		{"same", "same", 0},
		{"ab", "ba", 2},
		{"flaw", "lawn", 2},
		{"kitten", "sitting", 3},
		{"intention", "execution", 5},
	} {
		if there, back := distance(c.a, c.b), distance(c.b, c.a); there != c.want || back != c.want {
			t.Errorf("%q and %q are %d and %d apart, want %d", c.a, c.b, there, back, c.want)
		}
	}
}
