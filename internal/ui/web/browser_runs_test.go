package web

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/stats/spsa"
	"github.com/sentei/sentei/selfplay"
)

// seePrinted requires the page's figures and closing sentence in what the command prints.
func (b tab) seePrinted(result selfplay.MatchResult) {
	b.t.Helper()
	b.see("#standing", fmt.Sprintf("after %d games", result.Games))
	printed := strings.Join(strings.Fields(result.String()), " ")
	texts := func(selector string) []string {
		return strings.Split(strings.ReplaceAll(b.text(selector), "−", "-"), "|")
	}
	figures, notes := texts(".stat strong"), texts(".stat small")
	elo := figures[0] + " " + strings.TrimSuffix(notes[0], " at 95%")
	counts := strings.Fields(strings.NewReplacer("+", "", "=", "", "-", "").Replace(notes[1]))
	b.wantIn(printed, "Elo "+elo+" nElo", "LOS "+figures[2],
		fmt.Sprintf("games %s: %s won, %s drawn, %s lost", figures[1], counts[0], counts[1], counts[2]))
	if result.SPRT != nil {
		b.wantIn(printed, "LLR "+strings.TrimPrefix(figures[3], "+")+" ")
	}
	lines := strings.Split(strings.TrimSpace(result.String()), "\n")
	b.wantIn(texts("#standing")[0], elo, lines[len(lines)-1])
}

func matchFigures(b tab) {
	ctx, interrupt := context.WithCancel(b.t.Context())
	defer interrupt()
	options := quickMatch(b.path("m"), 6)
	options.Progress = func(done, _ int) {
		if done == 2 {
			interrupt()
		}
	}
	result, err := selfplay.Match(ctx, chess.Game(), options)
	if !errors.Is(err, context.Canceled) {
		b.t.Fatal(err)
	}
	writeFile(b.t, b.path("m/report.html"), "after two pairs")
	b.open("/")
	b.see(".run .badge", "interrupted")
	b.click(".run .name")
	b.seePrinted(result)
	b.see(".notice", "Interrupted after 4 of 12 games")
	b.see("[data-key=report]", "")

	earlier := time.Now().Add(-time.Hour)
	if err := os.Chtimes(b.path("m/report.html"), earlier, earlier); err != nil {
		b.t.Fatal(err)
	}
	options.Progress = nil
	b.seePrinted(playMatch(b.t, options))
	b.until("!document.querySelector('.notice, .halted, .live, [data-key=report]')")

	options = quickMatch(b.path("test"), 3)
	options.SPRT = &selfplay.SPRT{Elo1: 5}
	result = playMatch(b.t, options)
	b.open("/#/run?path=test")
	b.seePrinted(result)
	b.see(".notice", "The test stopped undecided")
}

func unpairedGames(b tab) {
	ctx, interrupt := context.WithCancel(b.t.Context())
	defer interrupt()
	singles := quickMatch(b.path("singles"), 9)
	singles.Order.Singles = true
	singles.Progress = func(done, _ int) {
		if done == 3 {
			interrupt()
		}
	}
	result, err := selfplay.Match(ctx, chess.Game(), singles)
	if !errors.Is(err, context.Canceled) {
		b.t.Fatal(err)
	}
	b.open("/#/run?path=singles")
	b.seePrinted(result)
	b.see(".notice", "Interrupted after 3 of 9 games")
	b.see(".bars", fmt.Sprintf("%dlost%ddrawn%dwon", result.Losses, result.Draws, result.Wins))
	b.see(".plot svg", "0123games")

	handicap := quickMatch(b.path("handicap"), 2)
	handicap.Handicap = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"
	result = playMatch(b.t, handicap)
	b.open("/#/run?path=handicap")
	b.see(".bars", fmt.Sprintf("%dlost%ddrawn%dwon", result.Losses, result.Draws, result.Wins))
}

func interruptedExperiment(b tab) {
	j, err := journal.Open(b.path("run"), journal.Header{Kind: "run"}, nil)
	if err != nil || j.Close() != nil {
		b.t.Fatal("no journal:", err)
	}
	writeFile(b.t, b.path("run/report.html"), "so far")
	b.open("/#/run?path=run")
	b.see(".badge", "interrupted")
	b.see("#standing", "has no verdict yet")
	writeFile(b.t, b.path("run/result.json"), "{}")
	b.see("#standing", "verdict is in its report")
	b.until("!document.querySelector('.notice, .halted')")
}

func tuningFigures(b tab) {
	options := selfplay.TuneOptions{
		Player: selfplay.PlayerSpec{Preset: "hand", Params: map[string]int{"razor.margin": 90}},
		Params: []string{"futility", "razor.margin=100:400"}, Dir: b.path("tuning"),
		Match: selfplay.MatchOptions{Limits: selfplay.Limits{Nodes: 100}, Pairs: 2, Jobs: 1, Seed: 5},
	}
	// The second command counts only some of the folder's pairs.
	for _, options.Pairs = range []int{18, 6} {
		result, err := selfplay.Tune(b.t.Context(), chess.Game(), options)
		if err != nil {
			b.t.Fatal(err)
		}
		b.open("/#/run?path=tuning")
		b.see("#standing", fmt.Sprintf("%d of %[1]d tuning pairs", options.Pairs))
		for _, c := range result.Changes {
			b.see(".card:has(.tuned)",
				fmt.Sprintf("%s%s → %s in", c.Name, spsa.Format(c.Untuned), spsa.Format(c.Tuned)))
		}
		b.see(".run", result.Match.Conclusion())
		b.open(fmt.Sprint("/#/run?path=tuning/match-", options.Pairs))
		b.seePrinted(*result.Match)
	}
}
