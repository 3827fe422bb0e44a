package web

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/selfplay"
)

const (
	markup = "<script>alert(1)</script>"
	// patience is for a loaded machine. No passing test waits it out.
	patience = 90 * time.Second
)

// object is the body of a request.
type object = map[string]any

// site is a server on loopback that lasts for a test.
type site struct {
	*Server
	t    *testing.T
	base string
}

func newSite(t *testing.T, o Options) site { return newSiteOn(t, loopback(t), o) }

func loopback(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

func newSiteOn(t *testing.T, listener net.Listener, o Options) site {
	t.Helper()
	if o.Games == nil {
		o.Games = []*games.Game{chess.Game(), shogi.Game()}
	}
	if o.Folder == "" {
		o.Folder = t.TempDir()
	}
	if o.SearchTime == 0 {
		o.SearchTime = 2 * patience
	}
	server, err := New(listener, o)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return site{server, t, "http://127.0.0.1:" + port}
}

// request is a GET without a body, and else a POST.
func (s site) request(ctx context.Context, path string, body object) *http.Request {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body)
	}
	r, err := http.NewRequestWithContext(ctx, method, s.base+path, bytes.NewReader(data))
	if err != nil {
		panic(err)
	}
	r.Header.Set("Content-Type", "application/json")
	return r
}

type reply struct {
	status int
	header http.Header
	body   string
}

// send follows no redirect.
func send(r *http.Request) (reply, error) {
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(body)}, err
}

// ask sends a request with pairs of a header's name and value.
func (s site) ask(path string, body object, headers ...string) reply {
	s.t.Helper()
	r := s.request(s.t.Context(), path, body)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	answer, err := send(r)
	if err != nil {
		s.t.Fatal(err)
	}
	return answer
}

func (s site) wantRefusal(path string, body object, status int, phrase string) {
	s.t.Helper()
	if got := s.ask(path, body); got.status != status || !strings.Contains(got.body, phrase) {
		s.t.Errorf("%s %.200v: got %d %.200s, want %d and %q", path, body, got.status, got.body, status, phrase)
	}
}

func answer[Answer any](s site, path string, body object) (value Answer) {
	s.t.Helper()
	got := s.ask(path, body)
	if err := json.Unmarshal([]byte(got.body), &value); err != nil || got.status != http.StatusOK {
		s.t.Fatalf("%s %v: got %d %.300s (%v)", path, body, got.status, got.body, err)
	}
	return value
}

func (s site) path(name string) string {
	return filepath.Join(s.options.Folder, filepath.FromSlash(name))
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// quickMatch describes a match whose first player is named in markup.
func quickMatch(dir string, pairs int) selfplay.MatchOptions {
	return selfplay.MatchOptions{
		Players: []selfplay.PlayerSpec{{Name: markup, Preset: "hand"}, {Preset: "none"}},
		Limits:  selfplay.Limits{Nodes: 100}, Pairs: pairs, Jobs: 1, Dir: dir,
	}
}

func playMatch(t *testing.T, o selfplay.MatchOptions) selfplay.MatchResult {
	t.Helper()
	result, err := selfplay.Match(t.Context(), chess.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
