package web

import (
	"context"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/selfplay"
)

func TestBrowser(t *testing.T) {
	chromium := startChromium(t)
	const withoutSpeech = "window.SpeechRecognition = window.webkitSpeechRecognition = undefined;"
	for _, c := range []struct {
		name, script string
		test         func(tab)
	}{
		{"chess to mate by clicks", "", chessByClicks},
		{"chess to mate by voice", scriptedSpeech, chessByVoice},
		{"shogi by clicks", "", shogiByClicks},
		{"shogi by voice", scriptedSpeech, shogiByVoice},
		{"a spoken reply, and a question", scriptedSpeech, replyAndQuestion},
		{"drag, keys and touch", "", dragKeysAndTouch},
		{"typing without speech", withoutSpeech, typingWithoutSpeech},
		{"a live match", "", liveMatch},
		{"a tuning run and a file", "", tuningAndFile},
		{"the risk of an error", "", riskOnTheBoard},
		{"the pruning view", "", pruningView},
		{"bad input to the pruning view", "", pruningFaults},
		{"recent games", "", recentGames},
		{"two tabs", "", twoTabs},
		{"a lost network", flakyNetwork, lostNetwork},
		{"a game of the first release", storedGame, gameOfTheFirstRelease},
		{"changing sides", "", changingSides},
		{"taking back, and refusals", "", takingBackAndRefusals},
		{"a move from an earlier position", "", movingEarlier},
		{"castling onto the rook", "", castlingOntoTheRook},
		{"a replay's move", "", replayKeepsItsMove},
		{"the analysis board", "", analysisBoard},
		{"setting up", "", settingUp},
		{"a match's figures", "", matchFigures},
		{"games that are not paired", "", unpairedGames},
		{"an interrupted experiment", "", interruptedExperiment},
		{"a tuning run's figures", "", tuningFigures},
		{"a queue", "", queueOfTests},
		{"phones", "", onPhones},
		{"no font for kanji", withoutKanji, shogiInLetters},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(newTab(chromium, newSite(t, Options{}), c.script)) })
	}
}

// sit opens a board for two people.
func (b tab) sit(game, line string) {
	b.t.Helper()
	b.open("/#/play?game=" + game)
	b.see("#status", "Your move")
	b.choose("#opponent", "")
	b.see("#status", "to move")
	if line != "" {
		b.open("/#/play?game=" + game + "&line=" + url.QueryEscape(line))
		b.see("#status", "to move")
	}
}

// download returns the file that a button would save.
func (b tab) download(format string) string {
	b.t.Helper()
	b.until("(URL.createObjectURL = (blob) => { window.saved = blob; }, HTMLAnchorElement.prototype.click = () => {})")
	b.until("!(window.saved = undefined)")
	b.press("[data-format=" + format + "]")
	b.until("window.saved")
	return evaluate[string](b, "saved.text()")
}

func (b tab) wantIn(text string, phrases ...string) {
	b.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			b.t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

// fitsPhone requires that nothing makes the page scroll sideways.
func (b tab) fitsPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 740))
	b.until("innerWidth === 360 && document.documentElement.scrollWidth <= 360")
	b.do(chromedp.EmulateViewport(1280, 900))
}

func chessByClicks(b tab) {
	b.sit("chess", "")
	for i, move := range []string{"f2f3", "e7e5", "g2g4", "d8h4"} {
		b.move(move[:2], move[2:])
		b.seePlies(i + 1)
	}
	b.see("#status", "Black wins by checkmate")
	b.see(square("e1")+".check", "")
	b.see(square("d8")+".last", "")
	b.until("!document.querySelector('.movable')")
	b.wantIn(b.download("pgn"), "1. f3 e5 2. g4 Qh4#", "0-1")
	b.click("#undo")
	b.see("#status", "Black to move")
	b.click("#flip")
	b.until("document.querySelector('.cell').dataset.square === 'h1'")
	b.click("#resign")
	b.see("#status", "White wins by resignation")
	b.open("/#/play")
	b.see("#status", "White wins by resignation")
	b.seePlies(3)
	b.click("#new")
	b.seePlies(0)
	b.click("#undo")
	b.seePlies(3)
	b.fitsPhone()
}

func chessByVoice(b tab) {
	b.sit("chess", "")
	b.see(".fine", "may send the audio to its vendor")
	b.choose("#language", "pt-BR")
	b.click("#listen")
	for i, alternatives := range [][]string{
		{"pião e2004"}, {"peão é 7 é 5"}, {"bispo c4"}, {"cavalo c6"}, {"a minha gaga", "rainha h5"}, {"cavalo f6"},
		{"rainha f7"},
	} {
		b.say(alternatives...)
		b.seePlies(i + 1)
	}
	b.see("#status", "White wins by checkmate")
	b.until("scripted.language === 'pt-BR' && scripted.spoken.length === 8 && " +
		"/^pt-BR: .*mate/.test(scripted.spoken[6])")

	b.until("scripted.fail('audio-capture')")
	b.see("#speech-notice", "No microphone was found. You can type")
	b.see("#listen[aria-pressed=false]", "")
}

func shogiByClicks(b tab) {
	b.sit("shogi", "")
	b.move("7七", "7六")
	b.move("3三", "3四")
	b.move("8八", "2二")
	b.see("dialog [data-move='8h2b']", "不成")
	b.click("dialog [data-move='8h2b+']")
	b.seeOn("2二", "Sente horse")
	b.move("3一", "2二")
	b.click(".movable[aria-label='Sente bishop, 1 in hand']")
	b.click(square("4五") + ".target")
	b.seeOn("4五", "Sente bishop")
	b.until("document.querySelectorAll('[data-held]').length === 1")
	b.wantIn(b.download("kif"), "２二角成(88)", "４五角打")
	b.fitsPhone()
}

func shogiByVoice(b tab) {
	b.sit("shogi", "")
	b.click("#listen")
	b.say("ななろくふ")
	b.seePlies(1)
	b.say("3四歩")
	b.seePlies(2)
	b.say("2二角")
	b.see("#reply button", "不成")
	b.say("成る")
	b.seeOn("2二", "Sente horse")
	b.say("同銀")
	b.seeOn("2二", "Gote silver")
	b.say("4五角打")
	b.seeOn("4五", "Sente bishop")
	b.until("scripted.language === 'ja-JP' && scripted.spoken.length === 6")
}

func replyAndQuestion(b tab) {
	b.open("/#/play?game=chess&line=" + url.QueryEscape("4k3/pppp4/8/8/8/5N2/8/1N2K3 w - - 0 1"))
	b.see("#status", "Your move")
	b.click("#listen")
	b.say("knight d2")
	b.see("#reply button", "Nfd2")
	b.seePlies(0)
	b.say("the one on b1")
	b.seePlies(2)
	b.seeOn("f3", "White knight")
	b.see("#thought", "depth 3")
	reply := evaluate[string](b, "document.querySelector('.last:has(.piece)').dataset.square")
	spoken := evaluate[[]string](b, "scripted.spoken")
	if len(spoken) != 3 || !strings.Contains(strings.ToLower(strings.ReplaceAll(spoken[2], " ", "")), reply) {
		b.t.Errorf("the page said %q; want a question, the move and a reply to %s", spoken, reply)
	}
	b.say("undo")
	b.seePlies(0)

	// The opponent takes over the side that the person leaves.
	b.choose("#opponent", negamax)
	b.choose("#side", "1")
	b.seePlies(1)
	b.see(".seat", "plain negamax")
}

func dragKeysAndTouch(b tab) {
	b.sit("chess", "4k3/P6p/8/8/8/8/4P3/4K3 w - - 0 40")
	drag := func(from, to string) {
		b.do(chromedp.DragAndDrop(chromedp.CSS(square(from)), chromedp.CSS(square(to))))
	}
	drag("e2", "e5")
	b.seeOn("e2", "White pawn")
	drag("e2", "e4")
	b.seeOn("e4", "White pawn")
	b.seePlies(1)

	b.do(chromedp.Focus(chromedp.CSS(square("h8"))), chromedp.KeyEvent(kb.ArrowDown+kb.Enter+kb.ArrowDown))
	b.seeOn("h6", "legal move")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.seeOn("h6", "Black pawn")

	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch), chromedp.Tap(chromedp.CSS(square("a7"))))
	b.see(square("a8")+".target", "")
	b.do(chromedp.Tap(chromedp.CSS(square("a8"))))
	b.see("dialog", "a8=N")
	b.do(chromedp.Tap(chromedp.CSS("dialog [data-move=a7a8n]")))
	b.seeOn("a8", "White knight")
	b.wantIn(b.text(".moves i"), "40.||41.")
}

func typingWithoutSpeech(b tab) {
	b.sit("chess", "")
	b.see("#speech-notice", "cannot recognise speech. You can type the same phrases")
	b.see("#listen:disabled", "")
	b.typeMove("knight f3")
	b.seePlies(1)
	b.typeMove(markup)
	b.see("#reply", markup)
	b.typeMove("d7d5")
	b.seePlies(2)
	b.wantIn(b.text(".moves span"), "Nf3|d5")
	b.typeMove("new game")
	b.see("#reply", "start a new one?")
	b.typeMove("no")
	b.see("#reply", "Cancelled")
	b.typeMove("I resign")
	b.see("#reply", "want to resign?")
	b.see("#status", "White to move")
	b.typeMove("yes")
	b.see("#status", "Black wins by resignation")
	b.seePlies(2)
}

func liveMatch(b tab) {
	b.open("/")
	b.see("main", "No runs here yet")

	// The match waits for the page after each pair.
	ctx, stop := context.WithCancel(b.t.Context())
	onwards, ended := make(chan struct{}), make(chan struct{})
	defer func() { stop(); <-ended }()
	options := quickMatch(b.path("live"), 3)
	options.SPRT = &selfplay.SPRT{Elo1: 5}
	options.Progress = func(done, _ int) {
		if done > 0 {
			select {
			case <-onwards:
			case <-ctx.Done():
			}
		}
	}
	go func() {
		defer close(ended)
		if _, err := selfplay.Match(ctx, chess.Game(), options); err != nil {
			b.t.Error(err)
		}
	}()
	b.see(".run:has(.live)", markup)
	b.fitsPhone()
	b.click(".run .name")
	b.see("#standing", "after 2 games")
	onwards <- struct{}{}
	b.see("#standing", "Elo after 4 games")
	b.see(".badge.live", "")
	close(onwards)
	b.see("#standing", "after 6 games")
	b.until("!document.querySelector('.badge.live') && document.querySelectorAll('.chart polyline').length === 2")
	for _, place := range []string{"#standing", ".games", "details"} {
		b.see(place, markup)
	}
	b.fitsPhone()

	b.click(".games [data-key='1']")
	b.see(".seat", markup)
	b.see("figcaption", markup)
	b.until("document.querySelectorAll('#scores polyline').length === 2")
	b.do(chromedp.KeyEvent(kb.End))
	b.see(".moves button:last-child[aria-current]", "")
	b.wantIn(b.download("pgn"), `[White "`+markup+`"]`)
	b.fitsPhone()
}

func tuningAndFile(b tab) {
	tune(b.t, b.path("tuning"), 3)
	writeFile(b.t, b.path("my games.pgn"), `[White "`+markup+`"]`+"\n"+"[Black \"a\u202eb\"]\n"+
		`[Event "`+markup+`"]`+"\n\n1. e4 {"+markup+"} e5 *\n")
	writeFile(b.t, b.path("tuning/report.html"), "<h1>The verdict</h1>")
	b.open("/")
	b.click(".run .name")
	b.see("#standing", "3 of 3 tuning pairs")
	b.see(".card:has(polyline)", "futility.margin")
	b.fitsPhone()
	b.until("document.querySelector('header a.button').pathname === '/reports/tuning/report.html'")

	b.open("/")
	b.click(".paths a")
	b.see(".games", markup)
	b.see(".games", `a\u202eb`)
	b.click(".games a")
	b.see(".seat", markup)
	b.see("details", markup)
	b.click("[aria-label='Next move']")
	b.seeOn("e4", "White pawn")
}
