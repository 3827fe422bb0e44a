package selfplay

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

// longestFault cuts a worker's account of a forfeit, in bytes.
const longestFault = 4096

// checkPair replays a pair that a worker has sent, and tidies its free text.
func (m *match) checkPair(t trial, e *matchlog.Entry) (work.Credit, error) {
	if e == nil || e.Pair != t.Pair || !e.Finished() || len(e.Games) != len(m.openingsOf(0)) {
		return work.Credit{}, errors.New("it is not the finished pair that was asked for")
	}
	round, _ := m.scoreboard.Locate(t.Pair)
	if (e.Handicap == nil) != (m.handicap == nil) || e.Handicap != nil && e.Handicap.Giver != m.handicap.Giver ||
		e.Reversed != m.newEntry(t.Pair).Reversed {
		return work.Credit{}, errors.New("its players have the wrong sides")
	}
	credit := work.Credit{Done: 1, Scored: true, Pairing: t.Pair % len(m.scoreboard.Meetings),
		Score: float64(e.Points()) / float64(2*len(e.Games))}
	for i := range e.Games {
		g := &e.Games[i]
		line, opener := e.OpeningOf(i)
		opening, err := m.game.ParseLine(line)
		if err != nil || !m.isOpening(opening, m.openingsOf(round)[i]) || m.game.FormatLine(opening) != line ||
			opening.Final().Side() != opener {
			return work.Credit{}, errors.New("it starts from the wrong opening")
		}
		if err := m.referee.Replay(opening, g); err != nil {
			return work.Credit{}, fmt.Errorf("game %d: %w", i+1, err)
		}
		if g.Ending == games.TimeForfeit {
			credit.TimeLosses++
		}
		g.Fault = strings.ToValidUTF8(g.Fault[:min(len(g.Fault), longestFault)], "")
	}
	e.Date = referee.Today()
	return credit, nil
}

func (m *match) isOpening(opening games.Record, place int) bool {
	if m.book != nil {
		wanted, err := m.book.Opening(place)
		return err == nil && wanted.Start.String() == opening.Start.String() &&
			slices.Equal(wanted.Moves, opening.Moves)
	}
	return openings.CanGenerate(opening, m.startOfOpenings(), m.stream)
}
