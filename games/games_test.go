package games_test

import (
	"errors"
	"io"
	"testing"

	"github.com/sentei/sentei/games"
)

func TestMatePlies(t *testing.T) {
	for _, c := range []struct {
		score games.Score
		plies int
		mate  bool
	}{
		{0, 0, false},
		{games.MaxEval, 0, false},
		{games.RuleWin, 0, false},
		{games.RuleWin - games.MaxPly, 0, false},
		{games.Mate, 0, true},
		{games.Mate - 3, 3, true},
		{games.Mate - games.MaxPly, games.MaxPly, true},
	} {
		for _, sign := range []int{1, -1} {
			if plies, mate := games.MatePlies(sign * c.score); plies != sign*c.plies || mate != c.mate {
				t.Errorf("MatePlies(%d) = %d, %t, want %d, %t", sign*c.score, plies, mate, sign*c.plies, c.mate)
			}
		}
	}
}

func TestOutcomeNames(t *testing.T) {
	for want, got := range map[string]string{
		"*":           games.Outcome{}.Result.String(),
		"1-0":         games.WinFor(games.First).String(),
		"0-1":         games.WinFor(games.First.Other()).String(),
		"1/2-1/2":     games.Draw.String(),
		"none":        games.Outcome{}.Ending.String(),
		"fifty-moves": games.FiftyMoves.String(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEvaluationByName(t *testing.T) {
	game := games.Game{Name: "toy", Evaluators: []games.Evaluation{{Name: "tables"}, {Name: "material"}}}
	for name, want := range map[string]string{"": "tables", "tables": "tables", "material": "material"} {
		if got, err := game.Evaluation(name); err != nil || got.Name != want {
			t.Errorf("Evaluation(%q) = %q, %v, want %q", name, got.Name, err, want)
		}
	}
	const want = `toy has no evaluator "net" (it has: tables, material)`
	if _, err := game.Evaluation("net"); err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

func TestTagReturnsTheFirstOfItsName(t *testing.T) {
	record := games.Record{
		Tags: []games.Tag{{Name: "Site", Value: "a"}, {Name: "Event", Value: "b"}, {Name: "Event", Value: "c"}},
	}
	if event, round := record.Tag("Event"), record.Tag("Round"); event != "b" || round != "" {
		t.Errorf(`Event is %q and Round %q, want "b" and ""`, event, round)
	}
}

func TestRecordErrorNamesLineAndCause(t *testing.T) {
	err := &games.RecordError{Line: 7, Err: io.ErrUnexpectedEOF}
	if err.Error() != "line 7: unexpected EOF" || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %q, want line 7 and a cause that unwraps", err)
	}
}
