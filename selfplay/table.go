package selfplay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sentei/sentei/internal/stats"
)

// String returns the result as tables for people to read, ending in a newline.
func (r MatchResult) String() string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if r.Pairing != nil {
		r.writeTable(w)
	} else if len(r.Pairings) > 0 {
		r.writeCrossTable(w)
	}
	_ = w.Flush() // A strings.Builder does not fail.
	return text.String()
}

func (p *Pairing) names() (first, second string) {
	if len(p.Players) < 2 {
		return "The first player", "the second"
	}
	return p.Players[0].Name, p.Players[1].Name
}

// Percent is the score out of 100. It is exact, where Score takes an empty count for a little above zero.
func (p *Pairing) Percent() float64 { return 50 + 50*ratio(float64(p.Wins-p.Losses), float64(p.Games)) }

func (p *Pairing) writeTable(w *tabwriter.Writer) {
	counts := p.Pentanomial
	if len(p.Players) == 2 {
		fmt.Fprintf(w, "%s against %s\n\n", p.Players[0].Name, p.Players[1].Name)
		fmt.Fprintf(w, "games\t%d: %d won, %d drawn, %d lost\n", p.Games, p.Wins, p.Draws, p.Losses)
	} else {
		fmt.Fprintf(w, "games\t%d\n", p.Games)
	}
	units := "pairs"
	if p.Handicap {
		units = "games"
		fmt.Fprint(w, "sides\tnot swapped: the figures include the handicap\n")
	} else if p.Singles {
		units = "games"
	} else {
		fmt.Fprintf(w, "pairs\t%d LL, %d LD, %d even, %d DW, %d WW\n",
			counts[0], counts[1], counts[2], counts[3], counts[4])
	}
	if p.Repeated > 0 {
		fmt.Fprintf(w, "repeated\t%d more pairs were copies, and do not count\n", p.Repeated)
	}
	if p.Openings > 0 {
		fmt.Fprintf(w, "openings\t%d, which came round again: the %s are worth %.0f independent ones\n",
			p.Openings, units, p.Effective)
	}
	fmt.Fprintf(w, "score\t%.1f%%\n", p.Percent())
	fmt.Fprintf(w, "Elo\t%s\nnElo\t%s\nLOS\t%.1f%%\n", p.EloText(), p.NEloText(), 100*p.LOS)
	if p.SPRT != nil && p.LLR != nil {
		lower, upper := p.SPRT.test().Bounds()
		fmt.Fprintf(w, "SPRT\t[%g, %g] %s: LLR %.2f (%.2f, %.2f), %s\n",
			p.SPRT.Elo0, p.SPRT.Elo1, p.SPRT.Model, stats.Shown(*p.LLR, 2), lower, upper, p.Verdict)
		if p.Verdict != string(stats.Continue) {
			fmt.Fprint(w, "\ta test stops when it looks clear, so Elo and LOS tend to overstate its verdict\n")
		}
	}
	if len(p.Endings) > 0 {
		fmt.Fprintf(w, "endings\t%s\n", listEndings(p.Endings))
	}
	if len(p.Players) > 0 {
		fmt.Fprint(w, "\nplayer\tlimits\tnodes\tseconds\tms/move\tcpu ms/move\tnodes/s\tdepth\tforfeits\n")
	}
	for _, player := range p.Players {
		times := player.Times()
		fmt.Fprintf(w, "%s\t%s\t%d\t%.1f\t%s\t%s\t%.0f\t%.1f\t%d\n",
			player.Name, cmp.Or(player.Limits, "-"), player.Nodes, player.Seconds,
			times[0], times[1], player.NPS, player.Depth, player.Forfeits)
	}
	heading := "\nplayer\tcommit\tbench\tbench nodes/s\n"
	for _, player := range p.Players {
		if player.Commit != "" {
			fmt.Fprintf(w, "%s%s\t%.10s\t%v\t%v\n", heading, player.Name, player.Commit,
				unlessZero(player.Bench), unlessZero(player.BenchNPS))
			heading = ""
		}
	}
	fmt.Fprintf(w, "\n%s\n", p.Conclusion())
}

// Times writes the milliseconds a move on the match's clock, and on the processor.
func (p PlayerResult) Times() [2]string {
	return [2]string{millis(p.MillisPerMove), millis(p.ProcessorMillisPerMove)}
}

func millis(time float64) string {
	if time == 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", time)
}

func listEndings(endings map[string]int) string {
	names := slices.SortedFunc(maps.Keys(endings), func(a, b string) int {
		return cmp.Or(endings[b]-endings[a], strings.Compare(a, b))
	})
	for i, name := range names {
		names[i] = fmt.Sprint(endings[name], " ", name)
	}
	return strings.Join(names, ", ")
}

// widestCrossTable is the most players that get a column each. The list of
// pairings has the same results.
const widestCrossTable = 30

func (r MatchResult) writeCrossTable(w *tabwriter.Writer) {
	scores, endings, forfeits := map[[2]string]string{}, map[string]int{}, map[string]int{}
	for _, p := range r.Pairings {
		first, second := p.names()
		if p.Games > 0 {
			scores[[2]string{first, second}] = fmt.Sprintf("%.1f%%", p.Percent())
			scores[[2]string{second, first}] = fmt.Sprintf("%.1f%%", 100-p.Percent())
		}
		for name, n := range p.Endings {
			endings[name] += n
		}
		for _, player := range p.Players {
			forfeits[player.Name] += player.Forfeits
		}
	}
	fmt.Fprint(w, "\tplayer\tElo\tgames\tscore\tforfeits")
	columns := r.Ratings
	if len(columns) > widestCrossTable {
		columns = nil
	}
	for i := range columns {
		fmt.Fprintf(w, "\tv %d", i+1)
	}
	for i, row := range r.Ratings {
		fmt.Fprintf(w, "\n%d\t%s\t%s\t%d\t%.1f%%\t%d",
			i+1, row.Name, row.EloText(), row.Games, 100*row.Score, forfeits[row.Name])
		for _, column := range columns {
			fmt.Fprint(w, "\t", cmp.Or(scores[[2]string{row.Name, column.Name}], "-"))
		}
	}
	fmt.Fprint(w, "\n\nplayer\tagainst\twon\tdrawn\tlost\tElo\tms/move\tthe player is\n")
	for _, p := range r.Pairings {
		first, second := p.names()
		verdict := p.Comparison()
		if p.Repeated > 0 {
			verdict += fmt.Sprintf(" (%d repeated pairs do not count)", p.Repeated)
		}
		var times []string
		for _, player := range p.Players {
			times = append(times, millis(player.MillisPerMove))
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d\t%s\t%s\t%s\n",
			first, second, p.Wins, p.Draws, p.Losses, p.EloText(), strings.Join(times, ", "), verdict)
	}
	if len(endings) > 0 {
		fmt.Fprintf(w, "\nendings: %s\n", listEndings(endings))
	}
	if conclusion := r.Conclusion(); conclusion != "" {
		fmt.Fprintf(w, "\n%s\n", conclusion)
	}
}
