package web

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/sentei/sentei/internal/testkit/testenv"
)

//go:embed testdata/speech.js
var scriptedSpeech string

// The page measures kanji to learn whether a font has them. These scripts settle that on any machine.
const (
	withKanji    = "CanvasRenderingContext2D.prototype.measureText = (text) => ({ width: 100 * text.length });\n"
	withoutKanji = "CanvasRenderingContext2D.prototype.measureText = (text) => ({ width: 60 * text.length });\n"
)

// startChromium returns a context in which tabs can be opened.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-sync", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is a page with a server of its own. Anything on its console fails the test.
type tab struct {
	site
	ctx context.Context
}

// newTab runs the script before the page's own.
func newTab(chromium context.Context, s site, script string) tab {
	s.t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range messages {
			if err != nil {
				return
			}
			// The browser logs the server's refusal of bad input, which tests give on purpose.
			if !strings.Contains(fmt.Sprint(message), "status of 400") {
				s.t.Errorf("console: %v", message)
			}
		}
	}()
	s.t.Cleanup(func() { closeTab(); <-read })
	b := tab{s, ctx}
	b.do(chromedp.EmulateViewport(1280, 900))
	// A dialog would hang the test, and not fail it.
	script = "window.alert = () => console.error('markup was run');\n" + withKanji + script
	if _, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: script}); err != nil {
		s.t.Fatal(err)
	}
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatalf("%v\nthe page says: %s", err, b.text("body"))
	}
}

func (b tab) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.base+path))
}

func (b tab) bringToFront() {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{}); err != nil {
		b.t.Fatal(err)
	}
}

// reload waits for a new document.
func (b tab) reload() {
	b.t.Helper()
	b.open("/" + evaluate[string](b, "location.hash"))
}

// script gives an expression its arguments, as $1 and $2.
func script(expression string, args []any) string {
	data, _ := json.Marshal(append([]any{}, args...))
	return fmt.Sprintf("(($1, $2) => %s)(...%s)", expression, data)
}

func evaluate[Value any](b tab, expression string, args ...any) Value {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[Value](script(expression, args), chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, "[...document.querySelectorAll($1)].map((e) => e.innerText).join('|')", selector)
}

func (b tab) until(expression string, args ...any) {
	b.t.Helper()
	condition := script(expression, args)
	for start := time.Now(); !evaluate[bool](b, "!!("+condition+")"); time.Sleep(30 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("waited in vain for %s\nthe page says: %s", condition, b.text("body"))
		}
	}
}

// see waits for an element that holds the text.
func (b tab) see(selector, text string) {
	b.t.Helper()
	b.until("[...document.querySelectorAll($1)].some((e) => e.textContent.includes($2))", selector, text)
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.see(selector, "")
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) choose(selector, value string) {
	b.t.Helper()
	b.see(selector, "")
	b.until("(e => { e.value = $1; return e.dispatchEvent(new Event('change')); })(document.querySelector($2))", value,
		selector)
}

// press clicks without the mouse, on what the page may still be moving.
func (b tab) press(selector string) {
	b.t.Helper()
	b.until("(e => (e?.click(), e))(document.querySelector($1))", selector)
}

// paste replaces a field's text, and submits its form or else leaves it.
func (b tab) paste(selector, text string) {
	b.t.Helper()
	b.choose(selector, text)
	b.until("(document.querySelector($1).form?.requestSubmit(), true)", selector)
}

func square(name string) string { return fmt.Sprintf("[data-square=%q]", name) }

// move clicks on a piece that can move, and then on one of its hints.
func (b tab) move(from, to string) {
	b.t.Helper()
	b.click(square(from) + ".movable")
	b.click(square(to) + ".target")
}

func (b tab) seePlies(plies int) {
	b.t.Helper()
	b.until("document.querySelectorAll('.moves button').length === $1 && "+
		"!document.querySelector('#status')?.textContent.includes('thinking')", plies)
}

func (b tab) seeOn(name, piece string) {
	b.t.Helper()
	b.see(fmt.Sprintf("%s[aria-label*=%q]", square(name), piece), "")
}

// say waits for the microphone to be open.
func (b tab) say(alternatives ...string) {
	b.t.Helper()
	b.until("scripted.hear($1)", alternatives)
}

func (b tab) typeMove(text string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(chromedp.CSS("#phrase"), text+"\r"))
}
