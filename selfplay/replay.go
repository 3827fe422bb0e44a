package selfplay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/work"
)

// longestFault cuts a worker's account of a forfeit, in bytes.
const longestFault = 4096

// checkPair replays a pair that a worker has sent, and tidies its free text.
func (m *match) checkPair(t trial, e *matchlog.Entry) (work.Credit, error) {
	if e == nil || e.Pair != t.Pair || !e.Finished() {
		return work.Credit{}, errors.New("it is not the finished pair that was asked for")
	}
	round, _ := m.scoreboard.Locate(t.Pair)
	if (e.Handicap == nil) != (m.handicap == nil) || e.Handicap != nil && e.Handicap.Giver != m.handicap.giver {
		return work.Credit{}, errors.New("its players have the wrong sides")
	}
	credit := work.Credit{Done: 1, Scored: true, Pairing: t.Pair % len(m.scoreboard.Meetings), Score: float64(e.Points()) / 4}
	for i := range e.Games {
		g := &e.Games[i]
		line, opener := e.OpeningOf(i)
		opening, err := m.game.ParseLine(line)
		if err != nil || !m.isOpening(opening, m.openingsOf(round)[i]) || m.game.FormatLine(opening) != line ||
			opening.Final().Side() != opener {
			return work.Credit{}, errors.New("it starts from the wrong opening")
		}
		if err := m.referee.replay(opening, g); err != nil {
			return work.Credit{}, fmt.Errorf("game %d: %w", i+1, err)
		}
		if g.Ending == games.TimeForfeit {
			credit.TimeLosses++
		}
		g.Fault = strings.ToValidUTF8(g.Fault[:min(len(g.Fault), longestFault)], "")
	}
	e.Date = today()
	return credit, nil
}

// isOpening checks only the form of a generated opening. To generate it again
// would cost several times as much as all the rest that is done for a pair.
func (m *match) isOpening(opening games.Record, place int) bool {
	if m.book != nil {
		wanted, err := m.book.opening(place)
		return err == nil && wanted.Start.String() == opening.Start.String() && slices.Equal(wanted.Moves, opening.Moves)
	}
	return opening.Start.String() == m.startOfOpenings().String() &&
		len(opening.Moves) <= leastOpeningPlies+extraOpeningPlies &&
		(len(opening.Moves) == 0 || streamOf(opening.Final().Status().Key) == m.stream)
}

// replay returns an error unless this referee would have let the game go on, and
// end, as it did.
func (r *referee) replay(opening games.Record, g *matchlog.Game) error {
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
		if g.Micros[ply] < 0 || time.Duration(g.Micros[ply]) > longestTime/time.Microsecond {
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
