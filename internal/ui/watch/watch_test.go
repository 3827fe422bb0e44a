package watch

import (
	"bytes"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal"
)

// stored opens one of the journals that every release must read.
func stored(t *testing.T, name string) (*Watcher, Snapshot, io.ReaderAt) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "..", "selfplay", "testdata", name, journal.FileName))
	if err != nil {
		t.Fatal(err)
	}
	w, file := new(Watcher), bytes.NewReader(data)
	snapshot, err := w.Update(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return w, snapshot, file
}

func TestAStoredMatchShowsItsPathAndItsGames(t *testing.T) {
	w, s, file := stored(t, "sprt")
	if s.Pairs != 3 || len(s.Games) != 6 || len(s.Path) != 3 || s.Match.Pentanomial != [5]int{2: 1, 3: 2} ||
		s.Path[2].Values[2] != *s.Match.LLR {
		t.Fatalf("got %+v", s)
	}
	// Its pair is the first in the journal, and the second to count.
	record, err := w.Record(chess.Game(), file, 2)
	if err != nil || record.Players != [2]string{"new", "old"} || record.Outcome.Ending != games.Crash ||
		len(record.Moves) != 13 {
		t.Errorf("the third game is %+v, error %v", record, err)
	}
}

func TestAStoredTuningRunShowsTheValuesThatItHad(t *testing.T) {
	for name, want := range map[string]float64{"tune-auto": 53.41563, "tune-fishtest": 58.08278} {
		_, s, _ := stored(t, name)
		if s.Pairs != 24 || len(s.Path) != 25 || len(s.Params) != 3 || s.Params[2].Name != "Skill" ||
			math.Abs(s.Path[24].Values[2]-want) > 1e-4 {
			t.Errorf("%s: got %+v, want Skill at %v", name, s, want)
		}
	}
}
