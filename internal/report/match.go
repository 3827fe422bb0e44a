package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/watch"
	"github.com/sentei/sentei/selfplay"
)

func matchPage(result selfplay.MatchResult, path []watch.Point) *Page {
	p := &Page{kind: "Match", subject: "match"}
	if result.Pairing == nil {
		p.describeField(result)
		return p
	}
	m := result.Pairing
	p.verdict, p.tone = verdictOf(m)
	p.warnings = append(pairingWarnings(m), fewGamesWarning(m)...)
	p.tiles, p.sections = pairingTiles(m), []section{pairingSection("Strength", m, path), effortSection(m)}
	return p
}

func names(m *selfplay.Pairing) (first, second string) {
	return visible(m.Players[0].Name), visible(m.Players[1].Name)
}

// standing returns how the first player compares with the second, in words that
// go between their names.
func standing(m *selfplay.Pairing) (words string, tone ink) {
	if m.Unfair != "" {
		return "was not fairly timed against", inkMuted
	}
	i := m.Leader() + 1
	return [...]string{"is weaker than", "is within noise of", "is stronger than"}[i], [...]ink{inkBad, inkMuted, inkGood}[i]
}

// leadText gives the ends of an interval so lopsided that ± would seem to hold
// zero when it does not.
func leadText(m *selfplay.Pairing) string {
	if lead := (stats.Estimate{Value: m.Elo, Low: m.EloLow, High: m.EloHigh}); lead.Lopsided() && conclusive(m.Games) {
		end := func(elo float64) string {
			if math.Abs(elo) < 1 {
				return signed(elo, 2)
			}
			return signed(elo, 0)
		}
		return fmt.Sprintf("%s (%s to %s)", signed(m.Elo, 0), end(m.EloLow), end(m.EloHigh))
	}
	return eloText(m.Elo, m.Elo95, m.Games)
}

func losText(m *selfplay.Pairing) string {
	if !conclusive(m.Games) {
		return "?"
	}
	return percent(m.LOS)
}

func evidence(m *selfplay.Pairing) string {
	return fmt.Sprintf("%s Elo in %s", leadText(m), counted(m.Games, "game"))
}

func verdictOf(m *selfplay.Pairing) (sentence string, tone ink) {
	first, second := names(m)
	if m.Unfair != "" {
		return visible(m.Conclusion()), inkBad
	}
	if m.SPRT == nil {
		words, tone := standing(m)
		return fmt.Sprintf("%s %s %s: %s.", first, words, second, evidence(m)), tone
	}
	// A test that stops early has an interval that is too narrow to judge by.
	nearer, further := plainNumber(m.SPRT.Elo1), plainNumber(m.SPRT.Elo0)
	result, tone := "passes", inkGood
	switch m.Verdict {
	case "H1":
	case "H0":
		result, tone, nearer, further = "fails", inkBad, further, nearer
	default:
		return fmt.Sprintf("The test of %s against %s needs more games: so far %s.", first, second, evidence(m)), inkMuted
	}
	return fmt.Sprintf("The test %s: the lead of %s over %s is nearer to %s than to %s %s Elo.", result, first, second, nearer, further, scaleOf(m)), tone
}

// scaleOf names the kind of Elo that a test's hypotheses are in.
func scaleOf(m *selfplay.Pairing) string { return strings.Replace(m.SPRT.Model, "ized", "ised", 1) }

func pairingWarnings(m *selfplay.Pairing) (warnings []string) {
	first, second := names(m)
	if m.Repeated > 0 {
		warnings = append(warnings, fmt.Sprintf("Copies of earlier pairs of %s and %s are no evidence, and are left out: %s.", first, second, grouped(m.Repeated)))
	}
	for i, player := range m.Players {
		if player.Forfeits > 0 {
			warnings = append(warnings, fmt.Sprintf("%s lost %s to %s by time, an illegal move, a crash or a stall.",
				visible(player.Name), counted(player.Forfeits, "game"), visible(m.Players[1-i].Name)))
		}
	}
	return warnings
}

// fewGamesWarning explains a missing interval, once for all the pairings.
func fewGamesWarning(pairings ...*selfplay.Pairing) []string {
	if !slices.ContainsFunc(pairings, func(m *selfplay.Pairing) bool { return !conclusive(m.Games) }) {
		return nil
	}
	return []string{fmt.Sprintf("An interval takes %d games. A result of fewer is marked ± ? and may be luck.", 2*stats.LeastPairs)}
}

func pairingTiles(m *selfplay.Pairing) []tile {
	tiles := []tile{
		{"Elo", leadText(m), "normalised " + eloText(m.NElo, m.NElo95, m.Games)},
		{"Games", grouped(m.Games), fmt.Sprintf("%s won, %s drawn, %s lost", grouped(m.Wins), grouped(m.Draws), grouped(m.Losses))},
		{"Score", percent(m.Score), "at " + limitsOf(m)},
		{"LOS", losText(m), "likelihood of superiority"},
	}
	if m.SPRT != nil {
		lower, upper := testOf(m).Bounds()
		tiles[3] = tile{"LLR", signed(*m.LLR, 2), fmt.Sprintf("bounds %s and %s", signed(lower, 2), signed(upper, 2))}
	}
	return tiles
}

func limitsOf(m *selfplay.Pairing) string {
	if own, other := m.Players[0].Limits, m.Players[1].Limits; own != other {
		return own + " against " + other
	}
	return m.Players[0].Limits
}

func pairingSection(title string, m *selfplay.Pairing, path []watch.Point) section {
	first, second := names(m)
	s := section{Title: title, Text: fmt.Sprintf("From the side of %s against %s, with 95%% intervals. A pair is one opening played with each colour.", first, second)}
	if m.SPRT != nil {
		s.Figures = append(s.Figures, sprtFigure(m, path))
	}
	if hasEloPath(m) {
		s.Figures = append(s.Figures, eloPathFigure(m, path))
	} else {
		s.Figures = append(s.Figures, figure{"Elo", "The dot is the estimate, and the line its interval.",
			intervalChart("Elo", []interval{eloInterval(first+" against "+second, m)})})
	}
	s.Figures = append(s.Figures, pairsFigure(m))
	endings := table{Caption: "Endings", Head: []string{"Ending", "Games", "Share"}}
	for _, ending := range slices.SortedFunc(maps.Keys(m.Endings), func(a, b string) int {
		return cmp.Or(m.Endings[b]-m.Endings[a], strings.Compare(a, b))
	}) {
		endings.add(ending, grouped(m.Endings[ending]), percent(float64(m.Endings[ending])/float64(m.Games)))
	}
	if len(s.Figures)%2 == 1 {
		s.Beside = &endings
	} else {
		s.Tables = []table{endings}
	}
	return s
}

func effortSection(pairings ...*selfplay.Pairing) section {
	efforts := table{Caption: "Searches", Head: []string{"Player", "Nodes/s", "Depth", "Limits", "Nodes", "Seconds", "ms a move", "Forfeits"}}
	for _, m := range pairings {
		for i, p := range m.Players {
			name := visible(p.Name)
			if len(pairings) > 1 {
				name += " against " + visible(m.Players[1-i].Name)
			}
			efforts.add(name, grouped(uint64(p.NPS)), fmt.Sprintf("%.1f", p.Depth), p.Limits, grouped(p.Nodes), fmt.Sprintf("%.1f", p.Seconds),
				fmt.Sprintf("%.2f", p.MillisPerMove), grouped(p.Forfeits))
		}
	}
	return section{Title: "Node speed and depth", Tables: []table{efforts}}
}

// describeField fills the page of three players or more.
func (p *Page) describeField(result selfplay.MatchResult) {
	var played []*selfplay.Pairing
	var leads, ratings []interval
	results := table{Caption: "Pairings", Head: []string{"Players", "Elo", "Won", "Drawn", "Lost", "LOS"}}
	for i := range result.Pairings {
		m := &result.Pairings[i]
		if m.Games == 0 {
			continue
		}
		first, second := names(m)
		played, leads = append(played, m), append(leads, eloInterval(clip(first, 20)+" – "+clip(second, 20), m))
		results.add(first+" against "+second, leadText(m), grouped(m.Wins), grouped(m.Draws), grouped(m.Losses), losText(m))
		p.warnings = append(p.warnings, pairingWarnings(m)...)
	}
	standings := table{Caption: "Standings", Head: []string{"Player", "Elo", "Games", "Score"}}
	rated := slices.DeleteFunc(slices.Clone(result.Ratings), func(r selfplay.Rating) bool { return r.Games == 0 })
	for _, r := range rated {
		ratings = append(ratings, interval{r.Name, r.Elo, r.Elo - r.Elo95, r.Elo + r.Elo95, eloText(r.Elo, r.Elo95, r.Games), inkOwn}.restingOn(r.Games))
		standings.add(visible(r.Name), eloText(r.Elo, r.Elo95, r.Games), grouped(r.Games), percent(r.Score))
	}
	p.warnings = append(p.warnings, fewGamesWarning(played...)...)
	p.verdict, p.tone = fieldVerdict(rated, played)
	p.sections = []section{{
		Title: "Strength", Tables: []table{standings, results},
		Figures: []figure{
			{"Ratings", "Elo above the mean of the field, with 95% intervals.", intervalChart("Elo", ratings)},
			{"Pairings", "The first player's lead, with its 95% interval. Grey is within noise.", intervalChart("Elo", leads)},
		},
	}, effortSection(played...)}
}

func fieldVerdict(ratings []selfplay.Rating, pairings []*selfplay.Pairing) (sentence string, tone ink) {
	best, next := ratings[0], ratings[1]
	sentence = fmt.Sprintf("%s leads the %d players, %s Elo above their mean", visible(best.Name), len(ratings), eloText(best.Elo, best.Elo95, best.Games))
	for _, m := range pairings {
		switch pair := [2]string{m.Players[0].Name, m.Players[1].Name}; {
		case pair == [2]string{best.Name, next.Name} && m.Leader() > 0, pair == [2]string{next.Name, best.Name} && m.Leader() < 0:
			return fmt.Sprintf("%s, and is stronger than the runner-up, %s.", sentence, visible(next.Name)), inkGood
		}
	}
	return fmt.Sprintf("%s, but has not clearly beaten the runner-up, %s.", sentence, visible(next.Name)), inkMuted
}
