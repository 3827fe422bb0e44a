package referee

import (
	"fmt"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player"
)

// store adds a game to an entry.
func store(e *matchlog.Entry, game *games.Game, opening games.Record, played Game) {
	p := opening.Final()
	if len(e.Games) == 0 {
		e.Opening, e.Opener = game.FormatLine(opening), p.Side()
	} else if e.Handicap != nil {
		e.Handicap.Opening, e.Handicap.Opener = game.FormatLine(opening), p.Side()
	}
	g := matchlog.NewGame(p, played.Record, len(opening.Moves))
	g.Fault, g.Times = played.fault, played.times
	g.Processor = [2]int64{played.processor[0].Microseconds(), played.processor[1].Microseconds()}
	e.Games = append(e.Games, g)
}

// Today returns the date of a game that ends now.
func Today() string { return time.Now().Format("2006.01.02") }

// Replay returns an error unless this referee would have let the game go on, and
// end, as it did.
func (r *Referee) Replay(opening games.Record, g *matchlog.Game) error {
	p, judge := opening.Final(), r.newJudge(opening)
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
		p.Make(move)
		judge.observe(p, g.Note(ply))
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
