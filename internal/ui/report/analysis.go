package report

import (
	"fmt"

	"github.com/sentei/sentei/bench/analysis"
)

// MostGames is how many analysed games a page has room for.
const MostGames = 100

// ForAnalysis returns the report of the first games of so many in all.
func ForAnalysis(analysed []*analysis.Game, total int) (*Page, error) {
	if len(analysed) == 0 {
		return nil, ErrNothing
	}
	first := analysed[0]
	p := &Page{
		kind: "Analysis", subject: "analysis", tone: inkMuted,
		verdict: fmt.Sprintf("%s, judged by %s.", counted(total, "game"), clip(first.Judge, 60)),
		summary: "An inaccuracy lowers the mover's win percentage by 5 points, a mistake by 10 and a blunder by 15. " +
			"Missing a forced win, or allowing one, is marked too.",
	}
	if total > len(analysed) {
		p.warnings = []string{fmt.Sprintf("This page shows the first %s.", counted(len(analysed), "game"))}
	}
	if total == 1 {
		a, b := first.Sides[0], first.Sides[1]
		p.summary = fmt.Sprintf("The judge is %s. %s", clip(first.Judge, 60), p.summary)
		p.verdict = fmt.Sprintf("%s played with %.0f%% accuracy, and %s with %.0f%%.", clip(a.Name(), 40), a.Accuracy,
			clip(b.Name(), 40), b.Accuracy)
	}
	for _, g := range analysed {
		p.sections = append(p.sections, gameSection(g))
	}
	return p, nil
}

func gameSection(g *analysis.Game) section {
	sides := newTable("Sides", "Player", "Moves", "Accuracy", "Mean loss", "Mean drop", "Inaccuracies", "Mistakes",
		"Blunders")
	for _, s := range g.Sides {
		sides.add(visible(s.Name()), grouped(s.Moves), percent(s.Accuracy/100), fmt.Sprintf("%.0f", s.ACPL),
			fmt.Sprintf("%.1f", s.Drop), grouped(s.Inaccuracies), grouped(s.Mistakes), grouped(s.Blunders))
	}
	marked := newTable("Marked moves", "Move", "Mark", "Best", "Score after", "Loss", "Drop", "Accuracy")
	for _, m := range g.Moves {
		if m.Mark != "" {
			marked.add(m.Label(), string(m.Mark), m.BestText, analysis.ScoreText(m.Score), grouped(m.Loss),
				fmt.Sprintf("%.1f", m.Drop), percent(m.Accuracy/100))
		}
	}
	s := section{
		Title:  fmt.Sprintf("%s against %s, %s", clip(g.Sides[0].Name(), 40), clip(g.Sides[1].Name(), 40), g.Result),
		Text:   fmt.Sprintf("%s, line %d.", visible(g.File), g.Line),
		Tables: []table{sides},
	}
	if len(marked.Rows) > 0 {
		s.Tables = append(s.Tables, marked)
	}
	scores := []float64{}
	for i, opinion := range g.Opinions {
		sign := 1 - 2*((int(g.Record.Start.Side())+i)%2)
		scores = append(scores, float64(sign*analysis.Capped(opinion.Score))/100)
	}
	leader := g.Sides[0].Side
	s.Figures = []figure{
		{"Score",
			fmt.Sprintf("%s's lead in pawns, within ±%d. Dots are the marked moves.", leader, analysis.Ceiling/100),
			courseChart(g, axis{label: "pawns", format: plainNumber}.spanning(append(scores, -1, 1)...), 0, scores)},
		{"Win percentage", fmt.Sprintf("%s's chance of winning with that score.", leader),
			courseChart(g, axis{label: "win percentage", max: 100}, 50, g.Wins())},
	}
	addRisks(&s, g)
	return s
}

// addRisks adds the risk of human error, if the game has it.
func addRisks(s *section, g *analysis.Game) {
	if len(g.Moves) == 0 || g.Moves[0].Risk == nil {
		return
	}
	c := &chart{
		x: axis{label: "ply", max: float64(len(g.Moves) + 1), step: 1},
		y: axis{label: "risk", max: 1, format: percentTick},
	}
	for _, m := range g.Moves {
		if m.Risk == nil {
			break
		}
		ply := float64(m.Ply)
		c.add(area, [2]ink{inkOwn, inkMuted}[m.Side], rectangle(ply-0.4, 0, ply+0.4, m.Risk.Probability)...)
		if m.Mark == analysis.Mistake || m.Mark == analysis.Blunder {
			c.add(dots, inkBad, point(ply, m.Risk.Probability))
		}
	}
	s.Figures = append(s.Figures, figure{"Risk of an error",
		fmt.Sprintf("As it could be told before each move, with %s's in grey. "+
			"Dots are the mistakes and blunders that followed.", g.Sides[1].Side), c})
	riskiest := newTable("Riskiest moments", "Move", "Risk", "Rating", "Drop", "Trap", "Why")
	for _, ply := range g.Riskiest {
		m := g.Moves[ply-1]
		riskiest.add(m.Label(), m.Risk.Percent(), fmt.Sprint(m.Risk.Rating), fmt.Sprintf("%.1f", m.Drop), m.Risk.Trap,
			m.Risk.Why())
	}
	if len(riskiest.Rows) > 0 {
		s.Tables = append(s.Tables, riskiest)
	}
}

// courseChart plots a value for each position of a game, shaded to the level at
// which the game is even.
func courseChart(g *analysis.Game, y axis, even float64, values []float64) *chart {
	c := &chart{x: axis{label: "ply", max: 1.02 * float64(max(len(g.Moves), 1)), step: 1}, y: y}
	var course []xy
	for ply, value := range values {
		course = append(course, point(float64(ply), value))
	}
	c.add(area, inkOwnWash, append([]xy{point(float64(len(g.Moves)), even), point(0, even)}, course...)...)
	c.level(dashedLine, inkMuted, even)
	c.add(solidLine, inkOwn, course...)
	inks := map[analysis.Mark]ink{analysis.Inaccuracy: inkMuted, analysis.Mistake: inkRival, analysis.Blunder: inkBad}
	for _, m := range g.Moves {
		if m.Mark != "" {
			c.add(dots, inks[m.Mark], course[m.Ply])
		}
		if m.Mark == analysis.Blunder {
			c.label(course[m.Ply], m.Mark.Glyph(), inkBad, side{0, 1}, side{0, -1}, side{1, 0})
		}
	}
	return c
}
