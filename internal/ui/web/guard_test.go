package web

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	s := newSite(t, Options{Hosts: []string{"box.example"}})
	for _, c := range []struct {
		path    string
		headers []string
		status  int
	}{
		{"/api/runs", []string{"Host", "localhost:8080"}, 200},
		{"/api/runs", []string{"Host", "[::1]:8080"}, 200},
		{"/api/runs", []string{"Origin", s.base}, 200},
		{"/", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 200},
		{"/", []string{"Host", "other.example"}, 403},
		{"/", []string{"Host", "localhost.other.example"}, 403},
		{"/", []string{"Host", "box.example"}, 403},
		{"/api/runs", []string{"Host", "other.example", "Origin", "http://other.example"}, 403},
		{"/api/runs", []string{"Origin", "http://other.example"}, 403},
		{"/api/runs", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"/api/runs", []string{"Origin", "null"}, 403},
		{"/api/runs", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"/api/runs", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 403},
	} {
		if got := s.ask(c.path, nil, c.headers...); got.status != c.status {
			t.Errorf("%s with %q: status %d, want %d", c.path, c.headers, got.status, c.status)
		}
	}
	if got := s.ask("/api/position", object{"game": "chess"}, "Content-Type",
		"text/plain"); got.status != http.StatusUnsupportedMediaType {
		t.Errorf("what a form could send got status %d", got.status)
	}
	s.wantRefusal("/api/position", object{"game": "chess", "line": strings.Repeat(" ", mostBodyBytes)}, 413, "64 KiB")
}

// outward listens on loopback, but claims to listen everywhere.
type outward struct{ net.Listener }

func (o outward) Addr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4zero, Port: o.Listener.Addr().(*net.TCPAddr).Port}
}

func TestAnyOtherAddressNeedsAToken(t *testing.T) {
	s := newSiteOn(t, outward{loopback(t)}, Options{Hosts: []string{"box.example"}})
	address, err := url.Parse(s.URL())
	if err != nil {
		t.Fatal(err)
	}
	token := address.Query().Get("token")
	for _, path := range []string{"/", "/?token=", "/?token=wrong", "/api/runs", "/assets/main.js",
		"/reports/report.html"} {
		s.wantRefusal(path, nil, 401, "token")
	}
	cookie, _, _ := strings.Cut(s.ask("/?token="+token, nil).header.Get("Set-Cookie"), ";")
	for _, c := range []struct {
		headers []string
		status  int
	}{
		{[]string{"Cookie", cookie}, 200},
		{[]string{"Cookie", cookie + "00"}, 401},
		{[]string{"Authorization", "Bearer " + token}, 200},
		{[]string{"Authorization", "Bearer " + token[1:]}, 401},
		{[]string{"Cookie", cookie, "Host", "192.0.2.1:8080"}, 200},
		{[]string{"Cookie", cookie, "Host", "box.example"}, 200},
		{[]string{"Cookie", cookie, "Host", "other.example"}, 403},
		{[]string{"Cookie", cookie, "Origin", "http://other.example"}, 403},
	} {
		if got := s.ask("/api/runs", nil, c.headers...); got.status != c.status {
			t.Errorf("%q: status %d, want %d", c.headers, got.status, c.status)
		}
	}
	if _, err := New(loopback(t), Options{Token: "short"}); err == nil {
		t.Error("a short token was accepted")
	}
}

func TestNothingOutsideTheFolderIsServed(t *testing.T) {
	outside := t.TempDir()
	playMatch(t, quickMatch(outside, 1))
	writeFile(t, filepath.Join(outside, "report.html"), "outside")
	writeFile(t, filepath.Join(outside, "model.sentei"), string(chess.Game().Models["learned"]))
	writeFile(t, filepath.Join(outside, "served", "a b", "report.html"), "inside")
	writeFile(t, filepath.Join(outside, "served", "notes.txt"), "private")
	s := newSite(t, Options{Folder: filepath.Join(outside, "served")})
	for link, target := range map[string]string{"link": "..", "absolute": outside, "report.html": "../report.html",
		"journal": "../journal"} {
		if err := os.Symlink(target, s.path(link)); err != nil {
			t.Fatal(err)
		}
	}

	report := s.ask("/reports/a%20b/report.html", nil)
	if report.body != "inside" || report.header.Get("Content-Security-Policy") != reportPolicy {
		t.Errorf("the report inside: %+v", report)
	}
	paths := []string{"/reports/report.html", "/reports/notes.txt", "/api/run?path=.", "/api/file?path=notes.txt",
		"/assets/..%2Fserver.go"}
	for _, dir := range []string{"..", "a b/../..", `..\.`, outside, "link", "absolute"} {
		escaped := url.QueryEscape(dir)
		paths = append(paths, "/reports/"+url.PathEscape(dir)+"%2Freport.html", "/api/run?path="+escaped,
			"/api/replay?number=1&path="+escaped, "/api/file?path="+escaped+"/games.pgn")
		for route, body := range map[string]object{
			"/api/think":  {"game": "chess", "level": 1, "opponent": "model:" + dir + "/model.sentei"},
			"/api/export": {"path": dir + "/games.pgn", "number": 1, "format": "pgn"},
		} {
			if got := s.ask(route, body); got.status != 403 && got.status != 404 {
				t.Errorf("%s %v: status %d", route, body, got.status)
			}
		}
	}
	for _, path := range paths {
		if got := s.ask(path, nil); got.status != 403 && got.status != 404 {
			t.Errorf("%s: status %d: %.100s", path, got.status, got.body)
		}
	}
	if l := answer[listing](s, "/api/runs", nil); len(l.Runs)+len(l.Files) != 0 || len(l.Reports) != 1 {
		t.Errorf("the list follows links: %+v", l)
	}
}

func TestNoRequestStartsAProgram(t *testing.T) {
	s := newSite(t, Options{})
	for _, id := range []string{"cmd=engine", "hand,cmd=engine"} {
		s.wantRefusal("/api/think", object{"game": "chess", "level": 1, "opponent": id}, 400, "preset")
	}
}

func TestFiftyClientsGetAnswersOrBusy(t *testing.T) {
	s := newSite(t, Options{Searches: 2})
	crowd := func(path string, body object) (answered, busy int) {
		var clients sync.WaitGroup
		replies := make([]reply, 50)
		for i := range replies {
			clients.Go(func() { replies[i], _ = send(s.request(t.Context(), path, body)) })
		}
		clients.Wait()
		for _, r := range replies {
			switch {
			case r.status == 200:
				answered++
			case r.status == 503 && strings.Contains(r.body, "busy") && r.header.Get("Retry-After") != "":
				busy++
			default:
				t.Errorf("%s: %+v", path, r)
			}
		}
		return answered, busy
	}
	think := object{"game": "chess", "opponent": "hand", "level": 2}
	if answered, _ := crowd("/api/think", think); answered < 2 {
		t.Errorf("only %d searches were answered", answered)
	}
	playMatch(t, quickMatch(s.path("match"), 1))
	s.searches <- struct{}{}
	s.searches <- struct{}{}
	if _, busy := crowd("/api/think", think); busy != 50 {
		t.Errorf("%d clients were told that a full server is busy", busy)
	}
	if answered, _ := crowd("/api/run?path=match", nil); answered != 50 {
		t.Errorf("%d clients could watch a match beside the searches", answered)
	}
}

// endless is a search that takes longer than any test.
func endless() object {
	return object{"game": "shogi", "depth": 12,
		"line": "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"}
}

func TestSearchEndsWhenItsClientLeaves(t *testing.T) {
	s := newSite(t, Options{})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	go func() { _, _ = send(s.request(ctx, "/api/review", endless())) }()
	eventually(t, "the search to start", func() bool { return len(s.searches) == 1 })
	leave()
	eventually(t, "the search to end", func() bool { return len(s.searches) == 0 })
}

func TestSearchTimeIsCapped(t *testing.T) {
	s := newSite(t, Options{SearchTime: time.Nanosecond})
	s.wantRefusal("/api/review", endless(), 400, "choose a lower depth")
	// The last level would reach far deeper in its own time.
	got := answer[thought](s, "/api/think", object{"game": "chess", "opponent": "hand", "level": len(levels)})
	if _, err := chess.Game().Start().ParseMove(got.Move); err != nil || got.Depth > 10 {
		t.Errorf("a search without time gave %+v", got)
	}
}

func FuzzPosition(f *testing.F) {
	for _, line := range []string{"", "startpos moves e2e4", "1. e4 -- 2. d4 *",
		"[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O *"} {
		f.Add(line)
	}
	s := &Server{options: Options{Games: []*games.Game{chess.Game()}}}
	f.Fuzz(func(t *testing.T, line string) {
		view, err := s.position(t.Context(), gameRequest{Game: "chess", Line: line, Language: "en-US"})
		if err == nil && (len(view.Frames) != len(view.Plies)+1 || (view.Verdict == "") == (len(view.Legal) == 0)) {
			t.Errorf("%q gives %+v", line, view)
		}
	})
}
