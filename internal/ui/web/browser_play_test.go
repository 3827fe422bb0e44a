package web

import (
	"net/url"
	"strings"

	"github.com/chromedp/chromedp"
)

// playOut types moves, for two people.
func (b tab) playOut(before int, moves string) {
	b.t.Helper()
	for i, move := range strings.Fields(moves) {
		b.typeMove(move)
		b.seePlies(before + i + 1)
	}
}

func (b tab) seeMoves(want string) {
	b.t.Helper()
	b.until("[...document.querySelectorAll('.moves span')].map((e) => e.textContent).join(' ') === $1", want)
}

// resume takes up the recent game with that many plies.
func (b tab) resume(plies string) {
	b.t.Helper()
	b.until("(e => (e?.click(), e))([...document.querySelectorAll('.recent button')]"+
		".find((e) => e.textContent.includes($1)))", "· "+plies)
}

func recentGames(b tab) {
	b.sit("chess", "")
	b.playOut(0, "e4 e5 Nf3 Nc6")
	b.click("#new")
	b.seePlies(0)
	b.playOut(0, "d4 d5 c4")
	b.open("/#/play?game=chess&line=" + url.QueryEscape("startpos moves c2c4 c7c5"))
	b.seeMoves("c4 c5")
	b.click("#new")
	b.seePlies(0)
	b.choose("#side", "1")
	b.choose("#opponent", "hand")
	b.seePlies(1)
	score := b.text(".moves small")

	b.reload()
	b.seePlies(1)
	if b.see("#thought strong", score); score == "" || b.text(".moves small") != score {
		b.t.Errorf("the score was %q, and is %q after a reload", score, b.text(".moves small"))
	}
	for plies, moves := range map[string]string{"4 plies": "e4 e5 Nf3 Nc6", "3 plies": "d4 d5 c4", "2 plies": "c4 c5"} {
		b.resume(plies)
		b.seeMoves(moves)
		// Its players come back with it, so no engine moves.
		b.see("#status", "to move")
	}
	b.open("/#/play?game=chess&line=nonsense")
	b.see("#status", "could not be loaded")
	b.until("document.querySelectorAll('.recent button').length === 4")
}

func twoTabs(b tab) {
	b.sit("chess", "")
	b.playOut(0, "e4")
	other := newTab(b.ctx, b.site, "")
	other.open("/#/play")
	other.seeMoves("e4")
	other.playOut(1, "c5 Nf3")
	b.bringToFront()
	b.playOut(1, "e5")
	for _, c := range []struct {
		tab
		moves string
	}{{b, "e4 e5"}, {other, "e4 c5 Nf3"}} {
		c.bringToFront()
		c.reload()
		c.seeMoves(c.moves)
	}
}

// flakyNetwork fails the requests for the route that sessionStorage.down names.
const flakyNetwork = `const realFetch = fetch;
	window.fetch = (url, options) =>
		(url.includes(sessionStorage.down ?? '!') ? Promise.reject(new TypeError()) : realFetch(url, options));`

func lostNetwork(b tab) {
	b.sit("chess", "")
	b.playOut(0, "e4 e5")
	for _, route := range []string{"position", "games"} {
		b.until("sessionStorage.down = $1", route)
		b.reload()
		b.see("#alert", "does not answer")
		b.until("delete sessionStorage.down")
		b.click("#again")
		b.seeMoves("e4 e5")
	}
	b.until("sessionStorage.down = 'think'")
	b.choose("#opponent", "hand")
	b.see("#status", "Your move")
	b.typeMove("Nf3")
	b.see("#status", "hand could not move")
	b.until("delete sessionStorage.down")
	b.press(".table .primary")
	b.seePlies(4)
}

const storedGame = `if (location.host) localStorage['sentei.play.chess'] ??=
	'{"version":1,"values":{"side":"1","opponent":"hand","level":"2",' +
	'"line":"startpos moves e2e4","resigned":"1","declared":""}}';`

func gameOfTheFirstRelease(b tab) {
	b.open("/#/play?game=chess")
	b.see("#status", "White wins by resignation")
	b.wantIn(b.download("pgn"), `[White "hand"]`, `[Black "You"]`, "1. e4")
}

func changingSides(b tab) {
	b.open("/#/play?game=chess&line=" + url.QueryEscape("startpos moves f2f3 e7e5"))
	b.see("#status", "Your move")
	b.move("g2", "g4")
	b.see("#status", "Black wins by checkmate")
	b.choose("#side", "1")
	b.choose("#opponent", "hand")
	b.until("document.querySelector('.cell').dataset.square === 'h1'")
	b.reload()
	b.seePlies(4)
	b.wantIn(b.download("pgn"), `[White "You"]`, `[Black "learned"]`, "0-1")

	b.choose("#side", "0")
	b.click("#new")
	b.seePlies(0)
	b.move("e2", "e4")
	b.seePlies(2)
	b.choose("#side", "1")
	b.seePlies(3)
	b.click("#resign")
	b.see("#status", "White wins")
	b.wantIn(b.download("pgn"), `[White "You, then hand"]`, `[Black "hand, then You"]`, "1-0")
}

func takingBackAndRefusals(b tab) {
	b.sit("chess", "")
	b.see("#undo:disabled", "")
	b.typeMove("undo")
	b.see("#reply", "There is nothing to take back.")
	b.typeMove("knight f4")
	b.see("#reply", "I understood “knight to F4”, which is not legal here. Try knight to F3")
	b.press("#reply button")
	b.seeMoves("Nf3")
	b.typeMove("undo")
	b.see("#reply", "Taken back.")
	b.seePlies(0)
}

func movingEarlier(b tab) {
	b.sit("chess", "")
	b.playOut(0, "e4 e5 Nf3 Nc6")
	b.press(".moves [data-key='1']")
	b.see("#status", "An earlier position")
	b.typeMove("d4")
	b.seeMoves("e4 e5 d4")
	b.click("[aria-label='First position']")
	b.move("c2", "c4")
	b.seeMoves("c4")
	b.resume("4 plies")
	b.seeMoves("e4 e5 Nf3 Nc6")
}

func castlingOntoTheRook(b tab) {
	b.sit("chess", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
	b.move("e1", "h1")
	b.seeOn("g1", "White king")
	b.do(chromedp.DragAndDrop(chromedp.CSS(square("e8")), chromedp.CSS(square("a8"))))
	b.seeMoves("O-O O-O-O")
}

func replayKeepsItsMove(b tab) {
	writeFile(b.t, b.path("a.pgn"), "1. e4 e5 2. Nf3 Nc6 *\n")
	b.open("/#/replay?from=file&path=a.pgn&number=1")
	b.click(".moves [data-key='2']")
	b.until("location.hash.includes('ply=3')")
	b.reload()
	b.see(".moves [aria-current]", "Nf3")
	b.seeOn("b8", "Black knight")
}

// onPhones requires the board, its step buttons and the choice of game on the first screen.
func onPhones(b tab) {
	for _, size := range [][2]int64{{390, 844}, {844, 390}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		for _, page := range []string{
			"play?game=shogi", "play?game=chess", "analysis?game=shogi&seconds=1", "pruning?game=chess&depth=1",
		} {
			b.open("/#/" + page)
			b.see(".cell .piece", "")
			for _, part := range []string{".surface", ".steps", ".seat.near", "#game"} {
				b.until("(r => r.top >= 0 && r.bottom <= innerHeight && r.right <= innerWidth)"+
					"(document.querySelector($1).getBoundingClientRect())", part)
			}
			b.until("document.querySelector('.surface').offsetHeight >= 320")
			b.until("document.documentElement.scrollWidth <= innerWidth")
		}
	}
}

func shogiInLetters(b tab) {
	b.sit("shogi", "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e")
	b.seeMoves("P7f P3d B2b+ Sx B4e")
	b.see(square("4五"), "B")
	b.typeMove("banana")
	b.see("#reply", "Try ")
	b.until("!/[\\u3000-\\uffff]/.test(document.body.textContent)")
}
