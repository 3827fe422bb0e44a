package referee

import (
	"fmt"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay/internal/openings"
)

// NewEntry returns a pair as the journal stores it.
func NewEntry(game *games.Game, index int, starts [2]games.Record, h *openings.Handicap, pair Pair) *matchlog.Entry {
	e := &matchlog.Entry{Pair: index, Date: Today(), Opening: game.FormatLine(starts[0])}
	for i, played := range pair {
		p := starts[i].Final()
		if i == 0 {
			e.Opener = p.Side()
		} else if h != nil {
			e.Handicap = &matchlog.Handicap{Giver: h.Giver, Opening: game.FormatLine(starts[1]), Opener: p.Side()}
		}
		e.Games[i] = matchlog.NewGame(p, played.Record, len(starts[i].Moves))
		e.Games[i].Fault = played.fault
		e.Games[i].Processor = [2]int64{played.processor[0].Microseconds(), played.processor[1].Microseconds()}
	}
	return e
}

// Today returns the date of a game that ends now.
func Today() string { return time.Now().Format("2006.01.02") }

// Replay returns an error unless this referee would have let the game go on, and
// end, as it did.
func (r *Referee) Replay(opening games.Record, g *matchlog.Game) error {
	p, judge := opening.Final(), r.newJudge()
	words := strings.Fields(g.Moves)
	for ply, word := range words {
		if judge.outcome(p, len(opening.Moves)+ply).Result != games.Undecided {
			return fmt.Errorf("it goes on after its end, at ply %d", ply)
		}
		move, err := p.ParseMove(word)
		if err != nil {
			return fmt.Errorf("the move %.20q at ply %d is not legal", word, ply+1)
		}
		if g.Micros[ply] < 0 || time.Duration(g.Micros[ply]) > player.LongestTime/time.Microsecond {
			return fmt.Errorf("the time of ply %d is out of range", ply+1)
		}
		judge.observe(p.Side(), g.Note(ply))
		p.Make(move)
	}
	g.Moves = strings.Join(words, " ")
	due := judge.outcome(p, len(opening.Moves)+len(words))
	switch {
	case due.Result != games.Undecided:
	case g.Ending == games.Resignation || matchlog.IsForfeit(g.Ending):
		due = concession(p, g.Ending)
	case g.Ending == games.Declaration:
		due = games.Declared(p)
	}
	if g.Outcome() != due {
		return fmt.Errorf("its moves do not end in %s by %.40q", g.Result, string(g.Ending))
	}
	return nil
}
