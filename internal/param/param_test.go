package param

import (
	"strings"
	"testing"
)

type values struct {
	On     bool `param:"cut on" doc:"a switch"`
	Margin int  `param:"cut.margin -5 -10:20 3" doc:"a number"`
}

func TestBindSetsDefaultsAndSetChangesFields(t *testing.T) {
	var v values
	table := Bind(&v)
	if margin := table[1]; v != (values{true, -5}) || margin.Min != -10 || margin.Max != 20 || margin.Step != 3 ||
		!table[0].Switch {
		t.Fatalf("values %+v from table %+v", v, table)
	}
	if table.Set("cut", 0) != nil || table.Set("cut.margin", 20) != nil || v != (values{false, 20}) {
		t.Errorf("values are %+v", v)
	}
}

func TestBadSettingChangesNothing(t *testing.T) {
	var v values
	table := Bind(&v)
	for want, err := range map[string]error{
		"range of -10 to 20":        table.Set("cut.margin", 21),
		"range of 0 to 1":           table.Set("cut", 2),
		`did you mean "cut.margin"`: table.Set("cut.margn", 1),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || v != (values{true, -5}) {
			t.Errorf("got error %v and values %+v, want an error with %q", err, v, want)
		}
	}
}
