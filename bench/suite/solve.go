package suite

import (
	"context"
	"errors"
	"slices"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/searchpool"
)

// attempt is one player's try at one problem, as the journal keeps it.
type attempt struct {
	Problem int  `json:"problem"`
	Player  int  `json:"player"`
	Solved  bool `json:"solved"`
	Points  int  `json:"points,omitempty"`
	// Played holds the moves of both sides, as people write them.
	Played []string `json:"played"`
	// Fault is how an outside engine failed.
	Fault    string  `json:"fault,omitempty"`
	Searches int     `json:"searches"`
	Depths   int     `json:"depths"`
	Nodes    uint64  `json:"nodes"`
	Seconds  float64 `json:"seconds"`
}

// solver plays out one attempt.
type solver struct {
	game     *games.Game
	problem  *Problem
	instance *searchpool.Instance
	line     games.Record
	position games.Position
	attempt
}

// solve counts an outside engine's crash, stall or illegal move as a miss.
func solve(ctx context.Context, game *games.Game, p *Problem, instance *searchpool.Instance) (attempt, error) {
	s := solver{game: game, problem: p, instance: instance, line: p.line, position: p.line.Final()}
	var err error
	s.Problem = p.index
	s.Solved, err = s.playOut(ctx)
	if fault, ok := errors.AsType[*protocol.Fault](err); ok && ctx.Err() == nil {
		s.Fault, err = fault.Kind.Error(), nil
	}
	return s.attempt, err
}

func (s *solver) playOut(ctx context.Context) (solved bool, err error) {
	p, onSolution := s.problem, len(s.problem.solution) > 0
	for ply := 0; ; ply += 2 {
		m, err := s.move(ctx)
		if m == games.NoMove {
			return false, err
		}
		if ply == 0 {
			s.Points = p.points[m]
			if len(p.best) > 0 && !slices.Contains(p.best, m) || slices.Contains(p.avoid, m) {
				return false, nil
			}
		}
		onSolution = onSolution && m == p.solution[ply]
		left := p.plies() - ply - 1
		reply := games.NoMove
		switch {
		case onSolution && left == 0, p.mate == 0 && len(p.solution) == 0, p.mate > 0 && mated(s.position):
			return true, nil
		case onSolution:
			reply = p.solution[ply+1]
		case p.mate > 0 && left > 1 && s.position.Outcome().Result == games.Undecided:
			reply, err = defend(ctx, s.game, s.position, left-1, p.byChecks)
		}
		if reply == games.NoMove || err != nil {
			return false, err
		}
		if s.play(reply); !onSolution && s.position.Outcome().Result != games.Undecided {
			return false, nil
		}
	}
}

// move has the player move. It returns NoMove if the player does not.
func (s *solver) move(ctx context.Context) (games.Move, error) {
	result, err := s.instance.Search(ctx, s.line)
	if err != nil {
		return games.NoMove, err
	}
	s.Searches, s.Depths = s.Searches+1, s.Depths+result.Depth
	s.Nodes, s.Seconds = s.Nodes+result.Nodes, s.Seconds+result.Elapsed.Seconds()
	if result.Move != games.NoMove {
		s.play(result.Move)
	}
	return result.Move, nil
}

func (s *solver) play(m games.Move) {
	s.Played = append(s.Played, analysis.Notate(s.position, m))
	s.position.Make(m)
	s.line = analysis.Extend(s.line, m)
}
