package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

// showStanding keeps a match's bar up to date. Under a test its total is an estimate.
func showStanding(bar progressBar, o *selfplay.MatchOptions) {
	left := 0
	o.Standing = func(result selfplay.MatchResult) {
		bar.Status(matchStatus(result))
		if result.Pairing != nil {
			if left = result.GamesLeft(); !o.Order.Singles {
				left = (left + 1) / 2
			}
		}
	}
	o.Progress = func(done, total int) {
		if left > 0 && (total == 0 || done+left < total) {
			total = done + left
		}
		bar.Update(done, total)
	}
}

// matchStatus is the standing in a few words, for a progress bar. A narrow terminal shows only its start.
func matchStatus(result selfplay.MatchResult) string {
	p := result.Pairing
	switch {
	case p == nil && len(result.Ratings) > 0 && result.Ratings[0].Games > 0:
		leader := result.Ratings[0]
		return leader.Name + " leads with " + leader.EloText()
	case p == nil || p.Games == 0:
		return ""
	}
	status := fmt.Sprintf("+%d =%d -%d, Elo %s, nElo %+.1f, LOS %.0f%%",
		p.Wins, p.Draws, p.Losses, p.EloText(), stats.Shown(p.NElo, 1), 100*p.LOS)
	if p.LLR != nil {
		status = fmt.Sprintf("LLR %.2f, %s", stats.Shown(*p.LLR, 2), status)
	}
	if p.Pentanomial != [5]int{} && !p.Handicap {
		status += ", pentanomial " + pentanomialText(p)
	}
	if left := p.GamesLeft(); left > 0 {
		status += fmt.Sprintf(", about %d games left", roughly(left))
	}
	return status
}

func pentanomialText(p *selfplay.Pairing) string {
	return strings.ReplaceAll(fmt.Sprint(p.Pentanomial), " ", ", ")
}

// roughly keeps two digits of a count above zero.
func roughly(n int) int {
	unit := int(math.Pow10(max(len(fmt.Sprint(n))-2, 0)))
	return (n + unit/2) / unit * unit
}

// writeCommitBlock sums up the test of a change in the form that engine authors put into
// commit messages, which is OpenBench's. First is the first player.
func writeCommitBlock(w io.Writer, result selfplay.MatchResult, first player.Settings) {
	p := result.Pairing
	if p == nil || p.Games == 0 || p.Forfeited || p.Unfair != "" || p.SPRT == nil && !first.FromGit() {
		return
	}
	conditions := conditionsText(p.Players[0].Limits)
	if other := p.Players[1].Limits; other != p.Players[0].Limits {
		conditions += " against " + conditionsText(other)
	}
	conditions += fmt.Sprint(" Threads=", first.ThreadCount())
	if at := max(first.OptionIndex("Hash"), first.OptionIndex("USI_Hash")); at >= 0 {
		conditions += " Hash=" + oneLine(first.Options[at].Value) + "MB"
	} else if first.HashMB > 0 {
		conditions += fmt.Sprint(" Hash=", first.HashMB, "MB")
	}
	writeLine(w, "\nFor the commit message:\n\nElo   | %.2f +- %.2f (95%%)", stats.Shown(p.Elo, 2), p.Elo95)
	if t := p.SPRT; t == nil {
		writeLine(w, "Conf  | %s", conditions)
	} else {
		lower, upper := stats.SPRT{Alpha: t.Alpha, Beta: t.Beta}.Bounds()
		writeLine(w, "SPRT  | %s\nLLR   | %.2f (%.2f, %.2f) [%.2f, %.2f] %s",
			conditions, stats.Shown(*p.LLR, 2), lower, upper, t.Elo0, t.Elo1, t.Model)
	}
	writeLine(w, "Games | N: %d W: %d L: %d D: %d", p.Games, p.Wins, p.Losses, p.Draws)
	if p.Pentanomial != [5]int{} && !p.Handicap {
		writeLine(w, "Penta | %s", pentanomialText(p))
	}
	for _, t := range p.EarlierSPRTs {
		writeLine(w, "Note  | bounds changed from %v after %d games", t.SPRT, t.Games)
	}
	if bench := p.Players[0].Bench; bench > 0 {
		writeLine(w, "\nBench: %d", bench)
	}
}

// conditionsText writes a clock as 10+0.1s, and other limits as they are.
func conditionsText(limits string) string {
	if clock, timed := strings.CutPrefix(limits, "tc="); timed && !strings.Contains(clock, ",") {
		return clock + "s"
	}
	return strings.ReplaceAll(limits, ",", " ")
}

// require lets the command end with exitUnmet, unless the test has the verdict of --require.
// It is no error, so that the result and the report are still written.
func (a *app) require(f *matchTestFlags, result selfplay.MatchResult) {
	verdict := ""
	if result.Pairing != nil {
		verdict = strings.TrimPrefix(result.Verdict, string(stats.Continue))
	}
	if f.require != "" && verdict != f.require {
		a.unmet = fmt.Sprintf("--require %s is not met: the test ends with %s",
			f.require, cmp.Or(verdict, "no verdict"))
	}
}
