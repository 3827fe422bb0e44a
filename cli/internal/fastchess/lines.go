package fastchess

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

// Lines prints a match as a runner does, with Sentei's own estimates. No line is
// empty, since OpenBench and weather-factory take that for the end.
type Lines struct {
	Out    io.Writer
	Runner Runner
	// RatingInterval counts pairs for Fastchess and otherwise games, as ScoreInterval
	// does. Zero means only at the end.
	RatingInterval, ScoreInterval int
	Game                          *games.Game
	Options                       *selfplay.MatchOptions

	began time.Time
	// finished counts games, and rated and scored are its values at the last such lines.
	finished, rated, scored int
}

// Started serves selfplay.MatchOptions.
func (l *Lines) Started(h selfplay.Heading) {
	if l.began.IsZero() {
		l.began = time.Now()
	}
	total := ""
	if h.Total > 0 {
		total = fmt.Sprint(" of ", h.Total)
	}
	fmt.Fprintf(l.Out, "Started game %d%s (%s vs %s)\n", h.Number, total, h.Players[0], h.Players[1])
}

// Counted serves selfplay.MatchOptions.
func (l *Lines) Counted(counted []selfplay.CountedGame, result selfplay.MatchResult) error {
	var text strings.Builder
	for i, game := range counted {
		r := game.Record
		fmt.Fprintf(&text, "Finished game %d (%s vs %s): %v {%s}\n",
			game.Number, r.Players[0], r.Players[1], r.Outcome.Result, l.reason(r.Outcome))
		if l.finished++; l.ScoreInterval > 0 && l.finished%l.ScoreInterval == 0 {
			l.score(&text, result.Pairing, counted[i+1:])
		}
	}
	interval := l.RatingInterval
	if l.Runner == Fastchess {
		interval *= len(counted)
	}
	if interval > 0 && l.finished/interval > l.rated/interval {
		l.rating(&text, result)
	}
	_, err := io.WriteString(l.Out, text.String())
	return err
}

// Finish prints the end of a match, which may have been cut short.
func (l *Lines) Finish(result selfplay.MatchResult, whole bool) error {
	var text strings.Builder
	if l.scored < l.finished || l.finished == 0 {
		l.score(&text, result.Pairing, nil)
	}
	if l.rated < l.finished || l.finished == 0 {
		l.rating(&text, result)
	}
	if p := result.Pairing; p != nil && l.Runner == Fastchess && isDecided(p) {
		fmt.Fprintf(&text, "SPRT ([%.2f, %.2f]) completed - %s was accepted\n", p.SPRT.Elo0, p.SPRT.Elo1, p.Verdict)
	}
	if !whole {
		text.WriteString("Tournament was interrupted.\n")
	}
	text.WriteString("Finished match\n")
	if l.Runner == Fastchess {
		took := int(time.Since(cmp.Or(l.began, time.Now())).Seconds())
		fmt.Fprintf(&text, "Total Time: %02d:%02d:%02d (hours:minutes:seconds)\n", took/3600, took/60%60, took%60)
	}
	_, err := io.WriteString(l.Out, text.String())
	return err
}

func isDecided(p *selfplay.Pairing) bool { return p.SPRT != nil && p.Verdict != string(stats.Continue) }

// reason has the words that scripts look for, and no colon.
func (l *Lines) reason(o games.Outcome) string {
	if o.Result == games.Draw {
		return "Draw by " + cmp.Or(map[games.Ending]string{
			games.Repetition: map[string]string{"chess": "3-fold repetition"}[l.Game.Name],
			games.FiftyMoves: "fifty moves rule", games.InsufficientMaterial: "insufficient mating material",
			games.MoveLimit: "adjudication", games.TimeForfeit: "timeout vs insufficient material",
		}[o.Ending], o.Ending.String())
	}
	winner, loser := l.Game.Display.Sides[0], l.Game.Display.Sides[1]
	if o.Result == games.SecondWins {
		winner, loser = loser, winner
	}
	return cmp.Or(map[games.Ending]string{
		games.Checkmate: winner + " mates", games.Resignation: loser + " resigns",
		games.TimeForfeit: loser + " loses on time", games.IllegalMove: loser + " makes an illegal move",
		games.Crash: loser + " disconnects", games.Stall: loser + "'s connection stalls",
	}[o.Ending], winner+" wins by "+o.Ending.String())
}

// score leaves out the games of the pair that are still to be printed.
func (l *Lines) score(w io.Writer, p *selfplay.Pairing, later []selfplay.CountedGame) {
	if l.scored = l.finished; p == nil || l.Runner != Cutechess {
		return
	}
	wins, losses, draws := p.Wins, p.Losses, p.Draws
	for _, game := range later {
		switch r := game.Record; {
		case r.Outcome.Result == games.Draw:
			draws--
		case (r.Outcome.Result == games.FirstWins) == (r.Players[0] == p.Players[0].Name):
			wins--
		default:
			losses--
		}
	}
	all := wins + losses + draws
	fmt.Fprintf(w, "Score of %s vs %s: %d - %d - %d  [%.3f] %d\n",
		p.Players[0].Name, p.Players[1].Name, wins, losses, draws, ratio(2*wins+draws, 2*all), all)
}

// ratio is zero if there is nothing to divide by.
func ratio(amount, per int) float64 {
	if per == 0 {
		return 0
	}
	return float64(amount) / float64(per)
}

func (l *Lines) rating(w io.Writer, result selfplay.MatchResult) {
	if l.rated = l.finished; l.Runner == Fastchess {
		const rule = "--------------------------------------------------"
		fmt.Fprintln(w, rule)
		defer fmt.Fprintln(w, rule)
	}
	p := result.Pairing
	switch {
	case p == nil:
		ranking(w, result)
		return
	case l.Runner == Fastchess:
		l.results(w, p)
	default:
		fmt.Fprintf(w, "Elo difference: %.2f +/- %.2f, LOS: %.2f %%, DrawRatio: %.2f %%\n",
			p.Elo, p.Elo95, 100*p.LOS, 100*ratio(p.Draws, p.Games))
	}
	if p.SPRT == nil {
		return
	}
	lower, upper := stats.SPRT{Alpha: p.SPRT.Alpha, Beta: p.SPRT.Beta}.Bounds()
	way := 100 * max(*p.LLR/lower, *p.LLR/upper)
	if l.Runner == Fastchess {
		if *p.LLR < 0 {
			way = -way
		}
		fmt.Fprintf(w, "LLR: %.2f (%.1f%%) (%.2f, %.2f) [%.2f, %.2f]\n",
			*p.LLR, way, lower, upper, p.SPRT.Elo0, p.SPRT.Elo1)
		return
	}
	fmt.Fprintf(w, "SPRT: llr %.2f (%.1f%%), lbound %.2f, ubound %.2f", *p.LLR, way, lower, upper)
	if isDecided(p) {
		fmt.Fprintf(w, " - %s was accepted", p.Verdict)
	}
	fmt.Fprintln(w)
}

func (l *Lines) results(w io.Writer, p *selfplay.Pairing) {
	both := func(text func(player.Settings) string) string {
		if a, b := text(l.Options.Players[0]), text(l.Options.Players[1]); a != b {
			return a + " - " + b
		}
		return text(l.Options.Players[0])
	}
	terms := []string{
		both(func(s player.Settings) string { return limitText(cmp.Or(s.Limits, l.Options.Limits)) }),
		both(func(s player.Settings) string { return fmt.Sprint(s.ThreadCount(), "t") }),
		both(func(s player.Settings) string {
			if at := s.OptionIndex("Hash"); at >= 0 {
				return s.Options[at].Value + "MB"
			}
			return "NULL"
		}),
	}
	for _, path := range l.Options.Openings {
		terms = append(terms, filepath.Base(path))
	}
	fmt.Fprintf(w, "Results of %s vs %s (%s):\n", p.Players[0].Name, p.Players[1].Name, strings.Join(terms, ", "))
	fmt.Fprintf(w, "Elo: %.2f +/- %.2f, nElo: %.2f +/- %.2f\n", p.Elo, p.Elo95, p.NElo, p.NElo95)
	n, paired := p.Pentanomial, !p.Singles && !p.Handicap
	if paired {
		fmt.Fprintf(w, "LOS: %.2f %%, DrawRatio: %.2f %%, PairsRatio: %s\n",
			100*p.LOS, 200*ratio(n[2], p.Games), quotient(n[3]+n[4], n[0]+n[1]))
	} else {
		fmt.Fprintf(w, "LOS: %.2f %%, DrawRatio: %.2f %%\n", 100*p.LOS, 100*ratio(p.Draws, p.Games))
	}
	fmt.Fprintf(w, "Games: %d, Wins: %d, Losses: %d, Draws: %d, Points: %.1f (%.2f %%)\n",
		p.Games, p.Wins, p.Losses, p.Draws, ratio(2*p.Wins+p.Draws, 2), p.Percent())
	if paired {
		drawn := (p.Draws - n[1] - n[3]) / 2
		fmt.Fprintf(w, "Ptnml(0-2): [%d, %d, %d, %d, %d], WL/DD Ratio: %s\n",
			n[0], n[1], n[2], n[3], n[4], quotient(n[2]-drawn, drawn))
	}
}

func limitText(l player.Limits) string {
	switch {
	case l.Time > 0 || l.Increment > 0:
		return l.TimeControl()
	case l.Timed():
		return fmt.Sprint((l.MoveTime + l.Byoyomi).Seconds(), "/move")
	case l.Depth > 0:
		return fmt.Sprint(l.Depth, " plies")
	case l.Nodes > 0:
		return fmt.Sprint(l.Nodes, " nodes")
	}
	return "-"
}

// ranking has cutechess's columns.
func ranking(w io.Writer, result selfplay.MatchResult) {
	width, draws := 25, map[string]int{}
	for _, p := range result.Pairings {
		for _, who := range p.Players {
			width, draws[who.Name] = max(width, len(who.Name)), draws[who.Name]+p.Draws
		}
	}
	fmt.Fprintf(w, "Rank %-*s %10s %10s %10s %10s %10s\n", width, "Name", "Elo", "+/-", "Games", "Score", "Draw")
	for i, r := range result.Ratings {
		fmt.Fprintf(w, "%4d %-*s %10.2f %10.2f %10d %9.1f%% %9.1f%%\n",
			i+1, width, r.Name, r.Elo, r.Elo95, r.Games, 100*r.Score, 100*ratio(draws[r.Name], r.Games))
	}
}

// quotient spells a division by zero as fastchess does, unless nothing is divided.
func quotient(amount, per int) string {
	if per == 0 && amount > 0 {
		return "inf"
	}
	return fmt.Sprintf("%.2f", ratio(amount, per))
}
