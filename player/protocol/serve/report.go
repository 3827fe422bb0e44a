package serve

import (
	"fmt"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// reporter words what a search finds. The search's goroutine owns it.
type reporter struct {
	out      *printer
	position games.Position // a copy of the root
	usi      bool
	best     search.Info // the last best line that was printed
}

func (r *reporter) inform(info search.Info) {
	if info.Rank == 1 {
		r.best = info
	}
	r.out.println(r.infoLine(info))
}

// answer returns the bestmove, after a last info line unless the one before
// says the same. Runners take their figures from that line.
func (r *reporter) answer(result search.Result) string {
	if r.best.Rank == 1 && r.best.Move == result.Move && r.best.Nodes == result.Nodes {
		return r.bestMove(result)
	}
	return r.infoLine(search.Info{Result: result, Rank: 1, HashFull: r.best.HashFull}) + "\n" + r.bestMove(result)
}

func (r *reporter) bestMove(result search.Result) string {
	switch line := r.spell(result.PV); {
	case result.Declare:
		return "bestmove win"
	case len(line) > 1:
		return "bestmove " + line[0] + " ponder " + line[1]
	case result.Move != games.NoMove:
		return "bestmove " + r.position.FormatMove(result.Move)
	case r.usi:
		return "bestmove resign"
	}
	return "bestmove 0000"
}

func (r *reporter) infoLine(info search.Info) string {
	speed := uint64(float64(info.Nodes) / max(info.Elapsed, time.Microsecond).Seconds())
	score := ""
	if info.Scored {
		score = " score " + r.score(info.Score)
	}
	line := fmt.Sprintf("info depth %d seldepth %d multipv %d%s nodes %d nps %d hashfull %d time %d",
		info.Depth, info.SelDepth, info.Rank, score, info.Nodes, speed, info.HashFull, info.Elapsed.Milliseconds())
	if len(info.PV) == 0 {
		return line
	}
	return line + " pv " + strings.Join(r.spell(info.PV), " ")
}

// score counts a mate in moves under UCI, and in plies under USI.
func (r *reporter) score(score games.Score) string {
	distance, mate := games.MatePlies(score)
	switch {
	case !mate:
		return fmt.Sprint("cp ", score)
	case r.usi && distance == 0:
		return "mate -0"
	case r.usi:
	case distance > 0:
		distance = (distance + 1) / 2
	default:
		distance /= 2
	}
	return fmt.Sprint("mate ", distance)
}

// spell writes a line of legal moves, as far as the game goes on.
func (r *reporter) spell(line []games.Move) []string {
	words := make([]string, 0, len(line))
	for _, m := range line {
		words = append(words, r.position.FormatMove(m))
		if r.position.Make(m).Verdict != games.Open && r.position.Outcome().Result != games.Undecided {
			break
		}
	}
	for range words {
		r.position.Unmake()
	}
	return words
}
