package cli

import (
	"math"
	"strings"
	"testing"
)

func TestJSONHasNullForWhatIsNotFinite(t *testing.T) {
	type inner struct{ A float64 }
	nan := math.NaN()
	value := struct {
		inner
		B *float64
		C []float32
		D map[string]any
		E [1]float64
		F string
	}{
		inner{nan}, &nan, []float32{1.5, float32(math.Inf(1))}, map[string]any{"x": math.Inf(-1)}, [1]float64{nan},
		"-1.4216e+38 <\u009b>",
	}
	var got strings.Builder
	want := `{"A":null,"B":null,"C":[1.5,null],"D":{"x":null},"E":[null],"F":"-1.4216e+38 <\u009b>"}` + "\n"
	if err := writeJSON(&got, &value); err != nil || got.String() != want {
		t.Errorf("got %s, %v", got.String(), err)
	}
	if !math.IsNaN(value.A) || !math.IsNaN(nan) || !math.IsInf(float64(value.C[1]), 1) || value.D["x"] != math.Inf(-1) {
		t.Errorf("printing changed the value to %v", value)
	}
}

func TestTableAlignsNumbersAndWideNames(t *testing.T) {
	var got strings.Builder
	writeTable(&got, [][]string{{"name", "score"}, {"羽生善治", "-1.5"}, {"a\nb", "100%"}})
	if want := "name      score\n羽生善治   -1.5\na\\u000ab   100%\n"; got.String() != want {
		t.Errorf("got\n%s", got.String())
	}
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	const hostile = "\x1b]0;title\a\u009b2J\u202e"
	for _, result := range []cliResult{
		runCLI(t, "records", "no"+hostile).wantFailure(exitFailed, `\u001b`),
		runCLI(t, "bench", "--count", "1", "--depth", "1", "--player", "hand,name=\u009b2J\u202e").
			wantSuccess(`\u009b`),
	} {
		if strings.ContainsAny(result.stdout+result.stderr, "\x1b\a\u009b\u202e") {
			t.Errorf("got %q and %q", result.stdout, result.stderr)
		}
	}
}
