package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player"
)

const judgeNodes = 200_000

type analyzeFlags struct {
	*searcherFlags
	player, to, report string
	count, pawn        int
	brief, graphs      bool
	risk               riskFlags
}

func (a *app) analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Grade the moves of games, and mark the mistakes",
		Long: fmt.Sprintf(`Grade every move of the games: its centipawn loss, its drop in win percentage and
its accuracy, by Lichess's formulas, and mark inaccuracies, mistakes and blunders.

The judge is any player that reports scores. Without a limit, it searches each
position for %d nodes.

In chess each move also gets the risk that a person of that rating goes wrong
there, and the riskiest moments of each game are listed with their reasons.`, judgeNodes),
		Example: `  sentei analyze game.pgn --player cmd=stockfish --report game.html
  sentei analyze game.kif --out annotated.kifu
  sentei analyze games.pgn.gz --count 100 --json
  sentei analyze game.pgn --brief --rating 1300 --riskiest 5
  sentei analyze --graphs 'startpos moves e2e4 d7d5' --report graphs.html`,
		Args: cobra.MinimumNArgs(1),
	}
	f := &analyzeFlags{searcherFlags: addSearcherFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&f.player, "player", "",
		"the `player` that judges (default: learned, or hand if the game has no model)")
	flags.StringVar(&f.to, "to", "",
		"write the annotated games in this `format`, such as pgn or kif (default: by the extension of --out)")
	flags.StringVar(&f.report, "report", "", "write an HTML report with the score graphs to this `file`")
	flags.IntVar(&f.count, "count", 0, "stop after this `number` of games (default: all)")
	flags.IntVar(&f.pawn, "pawn", 0,
		"the judge's `score` that counts as 100 centipawns of chess (default: by the judge and the game)")
	flags.BoolVar(&f.brief, "brief", false, "list only the marked moves")
	flags.BoolVar(&f.graphs, "graphs", false,
		"take a chess position in place of files, and draw its activity and mobility graphs")
	f.risk.declare(flags)
	a.addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if f.count < 0 || f.pawn < 0 {
			return usagef("--count and --pawn cannot be negative")
		}
		if f.report == "-" {
			return usagef("--report needs a file, since standard output takes the analysis")
		}
		if f.graphs {
			return a.drawGraphs(cmd, paths, f)
		}
		paths, err := a.rereadable(cmd.Context(), paths...)
		if err != nil {
			return err
		}
		if f.report == "" {
			return a.analyze(cmd, paths, f, nil)
		}
		// A report that cannot be written fails before the work, not after it.
		return atomicfile.Write(f.report, func(page io.Writer) error { return a.analyze(cmd, paths, f, page) })
	}
	return cmd
}

// analyze prints each game, and then writes the report to html unless that is nil.
func (a *app) analyze(cmd *cobra.Command, paths []string, f *analyzeFlags, html io.Writer) error {
	ctx := cmd.Context()
	game, members, err := a.members(ctx, f.searcherFlags, []string{f.player}, paths, player.Limits{Nodes: judgeNodes})
	if err != nil {
		return err
	}
	if err := a.loadRiskModel(game, &f.risk); err != nil {
		return err
	}
	write, err := a.analysisWriter(game, f)
	if err != nil {
		return err
	}
	judge := analysis.NewJudge(game, members[0], analysis.Options{Jobs: a.jobs, Pawn: f.pawn})
	defer judge.Close()

	var file string
	var shown []*analysis.Game
	var total, searched int
	options := a.recordOptions()
	options.OnFile = func(name string) { file = a.usersNames(name) }
	bar := a.progress("analysing", "positions")
	defer bar.Finish()
	for record, err := range records.Read(ctx, game, paths, options) {
		if err != nil {
			return err
		}
		if len(record.Moves) == 0 {
			a.warnf("%s has records without moves, which are left out", file)
			continue
		}
		bar.Status(fmt.Sprintf("game %d", total+1))
		analysed, err := judge.Game(ctx, record, func(done, all int) { bar.Update(searched+done, searched+all) })
		if err == nil {
			err = f.risk.add(ctx, analysed, a.jobs)
		}
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", file, record.Line, err)
		}
		analysed.File, searched = file, searched+len(analysed.Opinions)
		if err := write(analysed); err != nil {
			return err
		}
		if len(shown) < report.MostGames {
			shown = append(shown, analysed)
		}
		if total++; total == f.count {
			break
		}
	}
	bar.Finish()
	if total == 0 {
		return fmt.Errorf("%s: no game has a move to analyse", strings.Join(paths, ", "))
	}
	if html == nil {
		return nil
	}
	page, err := report.ForAnalysis(shown, total)
	if err != nil {
		return err
	}
	return page.Write(html, a.reportOrigin(cmd, game))
}

// analysisWriter returns what prints a game: as a table, as JSON or annotated.
func (a *app) analysisWriter(game *games.Game, f *analyzeFlags) (func(*analysis.Game) error, error) {
	name, err := a.wantedFormat(f.to)
	if err != nil || name == "" {
		return func(g *analysis.Game) error {
			return a.print(g, func(w io.Writer) { writeAnalysis(w, g, f.brief) })
		}, err
	}
	output, err := a.newConverter(game, name)
	if err != nil {
		return nil, err
	}
	format := output.format
	return func(g *analysis.Game) error {
		output.format.Write = func(w io.Writer, _ games.Record) error { return g.Annotate(w, format) }
		return cmp.Or(output.write(g.File, g.Record), output.flush())
	}, nil
}

func writeAnalysis(w io.Writer, g *analysis.Game, brief bool) {
	writeLine(w, "%s", oneLine(fmt.Sprintf("%s:%d: %s against %s, %s, judged by %s",
		g.File, g.Line, g.Sides[0].Name(), g.Sides[1].Name(), g.Result, g.Judge)))
	rows := [][]string{{"move", "score", "loss", "drop", "accuracy", "mark", "best"}}
	risky := g.Moves[0].Risk != nil
	if risky {
		rows[0] = append(rows[0], "risk")
	}
	for _, m := range g.Moves {
		best := m.BestText
		if m.Best == m.Move {
			best = ""
		}
		row := []string{m.Label(), fmt.Sprintf("%6s", analysis.ScoreText(m.Score)), fmt.Sprint(m.Loss),
			fmt.Sprintf("%.1f", m.Drop), fmt.Sprintf("%.1f", m.Accuracy), string(m.Mark), best}
		if m.Risk != nil {
			row = append(row, m.Risk.Percent())
		} else if risky {
			row = append(row, "")
		}
		if !brief || m.Mark != "" {
			rows = append(rows, row)
		}
	}
	if len(rows) > 1 {
		writeTable(w, rows)
		writeLine(w, "")
	}
	writeRiskiest(w, g)
	rows = [][]string{{"player", "moves", "acpl", "drop", "accuracy", "inaccuracies", "mistakes", "blunders"}}
	for _, s := range g.Sides {
		rows = append(rows, []string{
			s.Name(), fmt.Sprint(s.Moves), fmt.Sprintf("%.1f", s.ACPL), fmt.Sprintf("%.1f", s.Drop),
			fmt.Sprintf("%.1f", s.Accuracy), fmt.Sprint(s.Inaccuracies), fmt.Sprint(s.Mistakes), fmt.Sprint(s.Blunders),
		})
	}
	writeTable(w, rows)
	writeLine(w, "")
}
