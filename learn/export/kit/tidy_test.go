package kit

import (
	"fmt"
	"strings"
	"testing"
)

func tinyHeading(t testing.TB) string {
	l, err := layoutOf("chess")
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("# sentei kit chess %d 1 0 0\nlabel,group,node,listed,logit,square,history1\n", l.Stamp())
}

func TestTidyMakesOneGroupAndRefusesWhatTheKitCannotHaveWritten(t *testing.T) {
	heading := tinyHeading(t)
	head, rows, err := Tidy([]byte(heading+"1,88,5,2,0,63,-9\n#1 20 -5 -900\n"+heading+"0,99,5,2,0,0,4\n"), 7)
	if string(head) != heading || string(rows) != "1,7,5,2,0,63,-9\n0,7,5,2,0,0,4\n" || err != nil {
		t.Errorf("got %q, %q and %v", head, rows, err)
	}
	for samples, want := range map[string]string{
		"":                                  "not written by the kit",
		heading + "2,88,5,2,0,63,-9\n":      `"2" in the column "label"`,
		heading + "1,88,5,2,0,64,-9\n":      `"64" in the column "square"`,
		heading + "1,88,5,2,0,63,=A1\n":     `"=A1"`,
		heading + "1,88,5,2,0,63\n":         "does not fit",
		heading + "# sentei kit go 1 1 0\n": "does not fit",
	} {
		if _, _, err := Tidy([]byte(samples), 7); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", samples, err, want)
		}
	}
}

func FuzzTidy(f *testing.F) {
	f.Add([]byte(tinyHeading(f) + "1,88,5,2,0,63,-9\n#\n"))
	f.Fuzz(func(t *testing.T, samples []byte) {
		head, rows, err := Tidy(samples, 7)
		if err != nil {
			return
		}
		if _, again, err := Tidy(append(head, rows...), 7); err != nil || string(again) != string(rows) {
			t.Errorf("%q became %q, and then %q and %v", samples, rows, again, err)
		}
	})
}
