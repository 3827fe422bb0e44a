package selfplay

import (
	"errors"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
)

func TestForfeitsVoidOnlyAResultThatTheyDecide(t *testing.T) {
	even, ahead := [5]int{20, 200, 400, 200, 20}, [5]int{20, 150, 400, 250, 20}
	for name, c := range map[string]struct {
		played [5]int
		// In each of these pairs the first player draws a game and the other is forfeited.
		forfeited int
		winner    games.Side
		void      bool
	}{
		"a few beside a real lead":  {ahead, 8, games.First, false},
		"a few beside none":         {even, 8, games.First, false},
		"enough to make a lead":     {even, 100, games.First, true},
		"enough to hide a real one": {ahead, 100, games.Second, true},
	} {
		m := matchlog.NewMeeting(0, 1)
		results := []games.Result{games.SecondWins, games.Draw, games.FirstWins}
		pair := func(a, b games.Outcome) {
			m.Add([2]matchlog.Summary{{Outcome: a}, {Outcome: b, Side: games.Second}})
		}
		for points, n := range c.played {
			for range n {
				pair(games.Outcome{Result: results[points/2]}, games.Outcome{Result: results[2-(points+1)/2]})
			}
		}
		for range c.forfeited {
			pair(games.Outcome{Result: games.WinFor(c.winner), Ending: games.TimeForfeit},
				games.Outcome{Result: games.Draw})
		}
		for _, test := range []*stats.SPRT{nil, {Elo1: 20}} {
			result, err := ResultOf(&matchlog.Standings{Players: []matchlog.Player{{Name: "a"}, {Name: "b"}},
				Meetings: []matchlog.Meeting{m}, SPRT: test})
			claims := result.Leader() != 0 || result.Verdict == "H0" || result.Verdict == "H1"
			if err != nil || errors.Is(result.Err(), ErrForfeits) != c.void || c.void && claims {
				t.Errorf("%s: error %v\n%v", name, err, result)
			}
		}
	}
}

func TestAPlayerThatBreaksDownLateStopsTheRun(t *testing.T) {
	var s streak
	sound, forfeited := &matchlog.Entry{}, &matchlog.Entry{Games: []matchlog.Game{{Result: "1-0", Ending: games.Stall}}}
	for i := range 3 * forfeitStreak {
		e := forfeited
		if i == forfeitStreak-1 || i == 2*forfeitStreak-1 {
			e = sound
		}
		if err := s.observe(e); errors.Is(err, ErrForfeits) != (i == 3*forfeitStreak-1) {
			t.Errorf("pair %d: error %v", i, err)
		}
	}
}
