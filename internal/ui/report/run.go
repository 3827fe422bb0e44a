package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

// RunMatch is a match of a run's model, from its side.
type RunMatch struct {
	// Equal is "time" or "nodes".
	Equal string
	Dir   string
	*selfplay.Pairing
}

func (m RunMatch) preset() string   { return visible(m.Players[0].Name) }
func (m RunMatch) opponent() string { return visible(m.Players[1].Name) }

func (m RunMatch) name() string {
	return fmt.Sprintf("%s, equal %s (%s)", m.opponent(), m.Equal, m.Players[0].Limits)
}

func played(matches []RunMatch) []RunMatch {
	return slices.DeleteFunc(slices.Clone(matches), func(m RunMatch) bool { return m.Games == 0 })
}

// mainMatch returns the index of the match that counts: at equal time, against the
// strongest rules that the model has met.
func mainMatch(matches []RunMatch) int {
	for _, opponent := range []string{pruning.Hand, pruning.Futility} {
		counts := func(m RunMatch) bool { return m.opponent() == opponent && m.Equal == "time" }
		if i := slices.IndexFunc(matches, counts); i >= 0 {
			return i
		}
	}
	return 0
}

// describeGames puts a run's matches ahead of its training. The path is the main match's.
func (p *Page) describeGames(model string, matches []RunMatch, main int, path []watch.Point) {
	m := matches[main]
	subject := fmt.Sprintf("At equal %s %s", m.Equal, presetInWords(m.preset()))
	next := advice{
		"Do not use this model; a larger --budget gives it more samples and better thresholds.",
		"Run again with a larger --budget, which trains on more samples and plays more games.",
		fmt.Sprintf("Play it as %s,model=%s.", m.preset(), model),
	}
	outside := m.preset() == m.opponent()+"+model"
	if outside {
		next = advice{
			`Do not use this model. "sentei kit check" looks for mistakes in the engine.`,
			"Play a longer match, with model.kit from the run's folder in the option SenteiModel, against none.",
			"It may lose in longer games, so play a match at the time that matters to you. " +
				"Name model.kit, in the run's folder, in the option SenteiModel, or compile it in.",
		}
	}
	p.open(judge(m.Pairing, subject, presetInWords(m.opponent()), next))
	if outside && m.Equal != "time" && !m.Forfeited && m.Unfair == "" {
		p.open(answer{
			fmt.Sprintf("No answer: at equal %s the model scores %s.", m.Equal, evidence(m.Pairing)),
			"Only equal time charges for the model's work, so run again with --tc or --movetime.", inkMuted,
		})
	}
	var others []string
	for i, m := range matches {
		if i != main {
			others = append(others, fmt.Sprintf("At %s it %s %s: %s Elo.",
				m.Players[0].Limits, standing(m.Pairing), presetInWords(m.opponent()), m.EloText()))
		}
		p.warnings = append(p.warnings, pairingWarnings(m.Pairing)...)
	}
	p.summary = strings.Join(others, " ")

	own, other := m.Players[0], m.Players[1]
	p.tiles = []tile{
		{"Elo against " + m.opponent(), m.EloText(), "at " + own.Limits},
		{"Node speed", fmt.Sprintf("%.0f%%", 100*own.NPS/max(other.NPS, 1)), "of that of " + m.opponent()},
		{"Depth", fmt.Sprintf("%.1f", own.Depth), fmt.Sprintf("where %s reaches %.1f", m.opponent(), other.Depth)},
	}
	p.sections = append([]section{gamesSection(matches, m, path)}, p.sections...)
}

func presetInWords(preset string) string {
	switch preset {
	case pruning.None:
		return "the search without pruning"
	case pruning.Futility:
		return "futility pruning"
	case pruning.Hand:
		return "the hand rules"
	case pruning.Learned:
		return "the learned model"
	case pruning.Paper:
		return "the paper's model"
	}
	return preset
}

func gamesSection(matches []RunMatch, main RunMatch, path []watch.Point) section {
	var leads []interval
	var speeds, depths []bar
	results := newTable("Matches", "Against", "Elo", "Limits", "Won", "Drawn", "Lost", "LOS")
	for _, m := range matches {
		own, other := m.Players[0], m.Players[1]
		leads = append(leads, eloInterval(m.name(), m.Pairing))
		speeds = append(speeds, bar{m.name(), own.NPS, other.NPS, speedText(own.NPS), speedText(other.NPS)})
		depths = append(depths, bar{
			m.name(), own.Depth, other.Depth, fmt.Sprintf("%.1f", own.Depth), fmt.Sprintf("%.1f", other.Depth),
		})
		results.add(m.opponent(), m.EloText(), own.Limits, grouped(m.Wins), grouped(m.Draws), grouped(m.Losses),
			percent(m.LOS))
	}
	caption := "The dot is the estimate, and the line its 95% interval. Grey is within noise."
	if slices.ContainsFunc(matches, func(m RunMatch) bool { return m.Equal == "nodes" }) {
		caption += " Equal nodes judges the model's choices alone; equal time also charges for making them."
	} else if main.preset() == pruning.Learned {
		caption += " A larger --budget adds a match at equal nodes."
	}
	s := section{Title: "The model in games", Tables: []table{results}}
	s.Figures = []figure{
		{"Elo against each opponent", caption, intervalChart("Elo of "+presetInWords(main.preset()), leads)},
	}
	if hasEloPath(main.Pairing) {
		course := eloPathFigure(main.Pairing, path)
		course.Title = "Elo against " + main.name()
		s.Figures = append(s.Figures, course)
	}
	s.Figures = append(s.Figures,
		figure{"Node speed", "Measured over all the moves of each match.",
			barChart(axis{label: "nodes a second"}, main.preset(), "opponent", speeds)},
		figure{"Depth reached", "The mean over the same moves. Deeper is not stronger if the wrong moves were skipped.",
			barChart(axis{label: "plies"}, main.preset(), "opponent", depths)},
	)
	return s
}

// Calibration is a run's account of how it set its model's thresholds.
type Calibration struct {
	Games int
	Check *selfplay.Pairing
	// Changes are in words. Those of thresholds are in hundredths of a logit.
	Changes []string
}

// Text gives the account in a few sentences.
func (c *Calibration) Text() string {
	text := fmt.Sprintf("The thresholds were tuned on %s", counted(c.Games, "game"))
	if c.Check != nil {
		text += fmt.Sprintf(", and then scored %s Elo against the game's own in %d more", c.Check.EloText(),
			c.Check.Games)
	}
	if c.Check == nil && len(c.Changes) > 0 {
		return text + ". The model has taken these values of its options in: " + strings.Join(c.Changes, ", ") + "."
	}
	if len(c.Changes) == 0 {
		return text + ". That shows no clear gain, so the model keeps the game's."
	}
	return text + ". The model has them, moved in hundredths of a logit: " + strings.Join(c.Changes, ", ") + "."
}
