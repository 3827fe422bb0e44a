package selfplay

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/selfplay/internal/sampler"
)

func madeUpGame(moves, result string, ending games.Ending) matchlog.Game {
	plies := len(strings.Fields(moves))
	return matchlog.Game{
		Result: result, Ending: ending, Moves: moves,
		Scores: make([]int, plies), Depths: make([]int, plies), Nodes: make([]uint64, plies),
		Micros: make([]int64, plies),
	}
}

// soundPair is a mate and a loss on time, from the only opening of its match.
func soundPair(t testing.TB) (*match, *matchlog.Entry) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Openings, o.Adjudication = []string{fileWith(t, "book.pgn", "1. f3 e5 *\n")}, Adjudication{ResignMoves: 1}
	m, err := newMatch(t.Context(), chess.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	return m, &matchlog.Entry{Opening: m.book.Lines[0], Games: []matchlog.Game{
		madeUpGame("g2g4 d8h4", "0-1", games.Checkmate), madeUpGame("e2e4 a7a6 a2a3", "1-0", games.TimeForfeit),
	}}
}

func TestAWorkersPairIsReplayed(t *testing.T) {
	m, sound := soundPair(t)
	sound.Date, sound.Games[1].Fault = "\"]\n", strings.Repeat("x", 2*longestFault)
	credit, err := m.checkPair(trial{}, sound)
	if err != nil || credit.Score != 0 || credit.TimeLosses != 1 || strings.Contains(sound.Date, "]") ||
		len(sound.Games[1].Fault) != longestFault {
		t.Fatalf("credit %+v, date %q, error %v", credit, sound.Date, err)
	}
	for refusal, spoil := range map[string]func(*matchlog.Entry){
		"not the finished pair that was asked for": func(e *matchlog.Entry) { e.Pair = 1 },
		"not the finished pair":                    func(e *matchlog.Entry) { e.Games[0].Scores = nil },
		"wrong opening":                            func(e *matchlog.Entry) { e.Opening = "startpos moves f2f3 e7e6" },
		"the wrong opening":                        func(e *matchlog.Entry) { e.Opener = games.Second },
		`"d8h5" at ply 2 is not legal`:             func(e *matchlog.Entry) { e.Games[0].Moves = "g2g4 d8h5" },
		`do not end in 1-0 by "checkmate"`:         func(e *matchlog.Entry) { e.Games[0].Result = "1-0" },
		`do not end in 0-1 by "time"`:              func(e *matchlog.Entry) { e.Games[1].Result = "0-1" },
		`do not end in 1-0 by "adjudication"`:      func(e *matchlog.Entry) { e.Games[1].Ending = games.Adjudication },
		`do not end in 1-0 by "declaration"`:       func(e *matchlog.Entry) { e.Games[1].Ending = games.Declaration },
		"goes on after its end": func(e *matchlog.Entry) {
			e.Games[1].Scores = []int{2000, -2000, 0}
		},
		"out of range": func(e *matchlog.Entry) { e.Games[1].Micros[0] = -1 },
	} {
		_, e := soundPair(t)
		spoil(e)
		_, err := m.checkPair(trial{}, e)
		wantRefusal(t, err, refusal)
	}
	m.book = nil
	sound.Opening = "8/8/8/8/8/2k5/8/K6Q w - - 0 1"
	_, err = m.checkPair(trial{}, sound)
	wantRefusal(t, err, "wrong opening")
}

func FuzzWorkersResult(f *testing.F) {
	m, sound := soundPair(f)
	seed, _ := json.Marshal(sound)
	f.Add(seed)
	f.Add([]byte(`null`))
	f.Add([]byte(`{"counts":[1],"file":"AAAA"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = json.Unmarshal(data, new(sampler.Samples))
		var e *matchlog.Entry
		if json.Unmarshal(data, &e) != nil {
			return
		}
		if _, err := m.checkPair(trial{}, e); err == nil {
			if err := m.render(e); err != nil {
				t.Errorf("an accepted pair cannot be written: %v", err)
			}
		}
	})
}
