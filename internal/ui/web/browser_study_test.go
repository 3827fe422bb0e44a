package web

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/search"
)

func pruningView(b tab) {
	b.open("/#/pruning?game=chess&line=" + url.QueryEscape("startpos moves e2e4 d7d5"))
	b.see("#reasons .term", "Alpha minus the evaluation: -16 to 15")
	b.wantIn(b.text(".verdicts th"), "Move|Chance|Hand-tuned rules|Learned model|Full search")
	b.see("#reasons .term", "opponent's last move: quiet")
	b.see(".verdicts .badge", "safe skip")
	b.see(".stat", "of 31")
	second := b.text(".verdicts tr:nth-child(2) button")
	b.click(".verdicts tr:nth-child(2) button")
	b.see("#reasons", "Why "+second+" gets")
	b.move("e4", "d5")
	b.see(".verdicts", "Qxd5")
	b.fitsPhone()
	b.choose("#game", "shogi")
	b.see(".verdicts", "７六歩")
	b.fitsPhone()
}

func pruningFaults(b tab) {
	b.open("/#/pruning?game=chess&depth=1")
	for _, c := range []struct{ field, bad, fault, good string }{
		{"#position", "startpos moves e2e5", "illegal move e2e5", "startpos"},
		{"#position", "1-0", "no position and no moves", "startpos"},
		{"#position", "1. e4 e5 2. Ke3", "Ke3", "startpos"},
		{"#position", "1. e4 *\n\n1. d4 *", "a second game", "startpos"},
		{"#gap", "", "Alpha − eval: give a whole number from -2000 to 2000", "0"},
		{"#gap", "2.5", "whole number", "0"},
		{"#gap", "9999", "whole number", "0"},
	} {
		b.see(".verdicts", "Nf3")
		b.paste(c.field, c.bad)
		b.see("#fault", c.fault)
		b.until("!document.querySelector('.verdicts, .overlay *')")
		b.until("document.querySelector($1).value === $2", c.field, c.bad)
		b.paste(c.field, c.good)
	}
	b.open("/#/pruning?game=chess&depth=99")
	b.see("#fault", "Depth left: choose one")
	b.open("/#/pruning?game=go")
	b.see("#alert", "There is no game “go”")

	// A position of the other game leads to its board.
	b.open("/#/pruning?game=shogi&depth=1")
	b.see(".verdicts", "７六歩")
	b.paste("#position", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1")
	b.see(".verdicts", "Kd2")
	b.until("document.querySelector('#game').value === 'chess' && !document.querySelector('#fault')")
}

func analysisBoard(b tab) {
	const line = "startpos moves e2e4 e7e5 g1f3 d8h4"
	b.open("/#/analysis?game=chess&seconds=60&line=" + url.QueryEscape(line))
	// The lines deepen while the search goes on.
	b.until("/Depth ([5-9]|\\d\\d)/.test(document.querySelector('#progress')?.textContent)")
	b.until("document.querySelectorAll('.best').length === 3")
	b.click("#stop")
	b.until("document.querySelector('.ranked').getBoundingClientRect().bottom < innerHeight")
	b.see("#restart", "")
	b.see(".best:first-child [data-key='0.0']", "Nxh4")

	record, _ := chess.Game().ParseLine(line)
	searcher, err := search.New(chess.Game(), search.Options{})
	if err != nil {
		b.t.Fatal(err)
	}
	likeliest := searcher.RankQuiets(record.Final(), record.Moves[3])[0]
	b.see(fmt.Sprintf(".overlay [data-move=%s]", record.Final().FormatMove(likeliest.Move)),
		fmt.Sprintf("%.0f%%", 100*likeliest.Probability))
	b.see(".ranked", fmt.Sprintf("%.1f%%", 100*likeliest.Probability))
	b.click("#draw-ordering")
	b.until("!document.querySelector('.overlay .label') && document.querySelectorAll('.overlay path').length === 3")

	b.click("[data-key='0.0']")
	b.seeOn("h4", "White knight")
	b.click("[aria-label='Previous move']")
	b.until("location.hash.includes('ply=4') && location.hash.includes('f3h4')")
	b.reload()
	b.seeOn("h4", "Black queen")

	b.paste("#position", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1")
	b.see(".best:first-child", "+M1５二金")
	b.fitsPhone()
}

func settingUp(b tab) {
	put := func(piece string, places ...string) {
		b.t.Helper()
		b.press(fmt.Sprintf(".palette [aria-label=%q]", piece))
		for _, place := range places {
			if !strings.HasPrefix(place, ".") {
				place = square(place)
			}
			b.press(place)
		}
	}
	b.open("/#/analysis?game=chess&seconds=1")
	b.see(".best", "")
	b.press("#setup")
	b.press("#clear")
	put("White king", "e1")
	b.see("#setup-verdict", "Black has 0 kings")
	b.see("#done:disabled", "")
	put("Black king", "e8")
	put("White rook", "h1", "b3", "b3", "a2")
	b.press("[data-tool='-1']")
	b.click(square("a2"))
	b.click(square("a7"))
	b.see("#setup-verdict", "4k3/R7/8/8/8/8/8/4K2R w K - 0 1")
	b.fitsPhone()
	b.press("#done:enabled")
	b.see(".best:first-child", "+M1Rh8#")

	b.choose("#game", "shogi")
	b.see(".best", "歩")
	b.press("#setup")
	b.press("#clear")
	put("Sente king", "5一")
	put("Gote king", "5九")
	put("Gote tokin", "5三")
	put("Gote gold", ".seat:not(.near) .hand", ".seat:not(.near) .hand")
	b.choose("#to-move", "1")
	b.see("#setup-verdict", "4K4/9/4+p4/9/9/9/9/9/4k4 w 2g 1")
	put("Sente horse", ".near .hand")
	b.see("#setup-verdict", "A horse cannot be in hand")
	b.press("[data-tool='0']")
	b.press(".near [data-held]")
	b.press("#done:enabled")
	b.see(".best", "−M")
}
