package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/selfplay"
)

func matchPage(result selfplay.MatchResult, path []watch.Point) *Page {
	p := &Page{kind: "Match", subject: "match"}
	if result.Pairing == nil {
		p.describeField(result)
		return p
	}
	m := result.Pairing
	first, second := names(m)
	p.open(judge(m, first, second, advice{
		"Keep " + second + ".",
		"To tell them apart, play more " + stepsOf(m) + ": four times as many halve the interval.",
		"Keep " + first + ", and test it at a longer time if this one was short.",
	}))
	p.warnings = pairingWarnings(m)
	p.tiles, p.sections = pairingTiles(m), []section{pairingSection("Strength", m, path), effortSection(m)}
	return p
}

func names(m *selfplay.Pairing) (first, second string) {
	return visible(m.Players[0].Name), visible(m.Players[1].Name)
}

func pairingWarnings(m *selfplay.Pairing) (warnings []string) {
	first, second := names(m)
	if changed := m.BoundsChanged(); changed != "" {
		warnings = append(warnings, changed+" The curve of the LLR follows the bounds that held at each point.")
	}
	if m.Repeated > 0 {
		warnings = append(warnings, fmt.Sprintf("Copies of earlier pairs of %s and %s are no evidence, "+
			"and are left out: %s.", first, second, grouped(m.Repeated)))
	}
	if m.Openings > 0 {
		units := stepsOf(m)
		if m.Handicap {
			units = "games"
		}
		warnings = append(warnings, fmt.Sprintf(
			"The %s of %s and %s came round again, so the %s are worth %.0f independent ones.",
			counted(m.Openings, "opening"), first, second, units, m.Effective))
	}
	for i, player := range m.Players {
		if player.Forfeits > 0 {
			warnings = append(warnings, fmt.Sprintf("%s lost %s to %s by time, an illegal move, a crash or a stall.",
				visible(player.Name), counted(player.Forfeits, "game"), visible(m.Players[1-i].Name)))
		}
	}
	return warnings
}

func pairingTiles(m *selfplay.Pairing) []tile {
	tiles := []tile{
		{"Elo", m.EloText(), "normalised " + m.NEloText()},
		{"Games", grouped(m.Games),
			fmt.Sprintf("%s won, %s drawn, %s lost", grouped(m.Wins), grouped(m.Draws), grouped(m.Losses))},
		{"Score", fmt.Sprintf("%.1f%%", m.Percent()), "at " + limitsOf(m)},
		{"LOS", percent(m.LOS), "likelihood of superiority"},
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
	s := section{
		Title: title, Text: fmt.Sprintf("From the side of %s against %s, with 95%% intervals. "+
			"A pair is one opening played with each colour.", first, second),
	}
	if m.SPRT != nil {
		s.Figures = append(s.Figures, sprtFigure(m, path))
	}
	if hasEloPath(m) {
		s.Figures = append(s.Figures, eloPathFigure(m, path))
	} else {
		s.Figures = append(s.Figures, figure{"Elo", "The dot is the estimate, and the line its interval.",
			intervalChart("Elo", []interval{eloInterval(first+" against "+second, m)})})
	}
	if m.Handicap {
		s.Text = fmt.Sprintf("From the side of %s against %s, with 95%% intervals. "+
			"The players kept their sides, so the figures include the handicap.", first, second)
	} else if m.Singles {
		s.Text = fmt.Sprintf("From the side of %s against %s, with 95%% intervals from single games.", first, second)
	} else {
		s.Figures = append(s.Figures, pairsFigure(m))
	}
	endings := newTable("Endings", "Ending", "Games", "Share")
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
	efforts := newTable("Searches", "Player", "Nodes/s", "Depth", "Limits", "Nodes", "Seconds", "ms a move",
		"Processor ms", "Forfeits")
	for _, m := range pairings {
		for i, p := range m.Players {
			name := visible(p.Name)
			if len(pairings) > 1 {
				name += " against " + visible(m.Players[1-i].Name)
			}
			times := p.Times()
			efforts.add(name, grouped(uint64(math.Round(p.NPS))), fmt.Sprintf("%.1f", p.Depth), p.Limits,
				grouped(p.Nodes), fmt.Sprintf("%.1f", p.Seconds), times[0], times[1], grouped(p.Forfeits))
		}
	}
	return section{Title: "Node speed and depth", Tables: append([]table{efforts}, revisionTables(pairings)...)}
}

// revisionTables is empty unless a player was built from git.
func revisionTables(pairings []*selfplay.Pairing) []table {
	revisions, listed := newTable("Revisions", "Player", "Commit", "Bench", "Bench nodes/s"), map[string]bool{}
	for _, m := range pairings {
		for _, p := range m.Players {
			if p.Commit != "" && !listed[p.Name] {
				listed[p.Name] = true
				bench, speed := "-", "-"
				if p.Bench > 0 {
					bench, speed = grouped(p.Bench), grouped(p.BenchNPS)
				}
				revisions.add(visible(p.Name), visible(p.Commit), bench, speed)
			}
		}
	}
	if len(listed) == 0 {
		return nil
	}
	return []table{revisions}
}

// describeField fills the page of three players or more.
func (p *Page) describeField(result selfplay.MatchResult) {
	var played []*selfplay.Pairing
	var leads, ratings []interval
	results := newTable("Pairings", "Players", "Elo", "Won", "Drawn", "Lost", "LOS")
	for i := range result.Pairings {
		m := &result.Pairings[i]
		if m.Games == 0 {
			continue
		}
		first, second := names(m)
		played, leads = append(played, m), append(leads, eloInterval(clip(first, 20)+" – "+clip(second, 20), m))
		results.add(first+" against "+second, m.EloText(), grouped(m.Wins), grouped(m.Draws), grouped(m.Losses),
			percent(m.LOS))
		p.warnings = append(p.warnings, pairingWarnings(m)...)
	}
	standings := newTable("Standings", "Player", "Elo", "Games", "Score")
	rated := slices.DeleteFunc(slices.Clone(result.Ratings), func(r selfplay.Rating) bool { return r.Games == 0 })
	for _, r := range rated {
		ratings = append(ratings, interval{r.Name, r.Elo, r.EloLow, r.EloHigh, r.EloText(), inkOwn})
		standings.add(visible(r.Name), r.EloText(), grouped(r.Games), percent(r.Score))
	}
	p.open(answer{visible(result.Conclusion()), "To settle two of them, play those alone with --sprt.", inkMuted})
	p.sections = []section{{
		Title: "Strength", Tables: []table{standings, results},
		Figures: []figure{
			{"Ratings", "Elo above the mean of the field, with 95% intervals.", intervalChart("Elo", ratings)},
			{"Pairings", "The first player's lead, with its 95% interval. Grey is within noise.",
				intervalChart("Elo", leads)},
		},
	}, effortSection(played...)}
}
