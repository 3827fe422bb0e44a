// Package web is the page behind "sentei serve": the runs in a folder, a view of
// pruning, and boards to analyse and to play on.
//
// The server keeps no game. Each request names a game by its moves, and gets
// back all that the page needs to draw it, the legal moves included.
//
// The routes are below, with the keys that each takes. A game's moves are "game" and "line", with
// "resigned", "declared" and "language". A body is JSON of 64 KiB at most, and an error is
// {"error": "..."}. A search that finds no free job within two seconds gets the status 503.
//
//	GET  /, /assets/NAME      the page
//	GET  /reports/PATH        a report
//	GET  /api/games           the games, with their opponents, levels, formats and languages
//	GET  /api/models          game: the folder's models
//	GET  /api/runs            the folder's runs, queues, reports and game files
//	GET  /api/queue           path, page: a queue's tests and workers, and 20 tests of its history
//	GET  /api/run, /api/file  path, page: a run's standing, and 20 games
//	GET  /api/replay          path, number: a stored game, board by board
//	POST /api/position        the moves: the boards, the legal moves and the verdict
//	POST /api/think           the moves, opponent, level: a move, its score and its line
//	POST /api/analyze         the moves, player, lines, seconds: the ordering, then a line for each depth
//	POST /api/review          the moves, model, depth, gap: the pruning view
//	POST /api/risk            the moves, rating: the risk of an error, and its reasons
//	POST /api/hear            the moves, alternatives, pending, unconfirmed: a move, a command or a question
//	POST /api/setup           game, cells, hands, side: the position, or why the rules refuse it
//	POST /api/export          format, and the moves and players, or path and number: a file
package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"net"
	"net/http"
	"os"
	"path"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/sys/cputime"
)

//go:embed browser
var browser embed.FS

// Options describes a server.
type Options struct {
	// Games lists what can be played. The first is the default.
	Games []*games.Game
	// Folder holds the runs. Nothing outside it is read. Empty means ".".
	Folder string
	// Token, unless empty, must come with every request. A server that listens
	// beyond loopback makes one up if it has none.
	Token string
	// Hosts lists the names by which a server with a token may be reached,
	// besides localhost and addresses.
	Hosts []string
	// Searches is how many searches may run at once. Zero means one a core.
	Searches int
	// SearchTime bounds each search, and an analysis may take six times as long. Zero means 10 seconds.
	SearchTime time.Duration
	// Log receives the faults of connections. Nil means the standard logger.
	Log *log.Logger
}

// LeastToken is the length of the shortest token.
const LeastToken = 16

// Server serves the page on one listener.
type Server struct {
	options  Options
	listener net.Listener
	root     *os.Root
	// searches and readers limit the searches, and the lighter work: risks, and reading many files.
	searches, readers slots
	watchers          watchers
}

// New returns a server that is ready to Serve. The caller keeps the listener if
// there is an error.
func New(listener net.Listener, o Options) (*Server, error) {
	if o.Token != "" && len(o.Token) < LeastToken {
		return nil, fmt.Errorf("a token needs at least %d characters", LeastToken)
	}
	if o.Token == "" && !isLoopback(hostOf(listener.Addr().String())) {
		o.Token = rand.Text()
	}
	o.Folder, o.SearchTime = cmp.Or(o.Folder, "."), cmp.Or(o.SearchTime, 10*time.Second)
	root, err := os.OpenRoot(o.Folder)
	if err != nil {
		return nil, fmt.Errorf("the folder to serve: %w", err)
	}
	return &Server{
		options: o, listener: listener, root: root,
		searches: make(slots, cmp.Or(o.Searches, cputime.Cores())), readers: make(slots, mostReaders),
	}, nil
}

// Serve answers requests until ctx ends, which also ends every search. It closes
// the listener.
func (s *Server) Serve(ctx context.Context) error {
	defer func() { _ = s.root.Close() }()
	server := &http.Server{
		Handler:           s.guard(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ErrorLog:          s.options.Log,
		MaxHeaderBytes:    mostBodyBytes,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       analysisSearches*s.options.SearchTime + time.Minute,
		WriteTimeout:      analysisSearches*s.options.SearchTime + time.Minute,
		IdleTimeout:       2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve: %w", err)
	}
	return nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", handler(serveAsset))
	mux.Handle("GET /assets/{name}", handler(serveAsset))
	mux.Handle("GET /reports/{path...}", handler(s.serveReport))
	mux.Handle("GET /api/games", get(s.catalog))
	mux.Handle("GET /api/models", get(s.listModels))
	mux.Handle("GET /api/runs", get(s.listFolder))
	mux.Handle("GET /api/run", get(s.showRun))
	mux.Handle("GET /api/queue", get(s.showQueue))
	mux.Handle("GET /api/file", get(s.showFile))
	mux.Handle("GET /api/replay", get(s.replay))
	mux.Handle("POST /api/position", post(s.position))
	mux.Handle("POST /api/export", post(s.export))
	mux.Handle("POST /api/think", post(s.think))
	mux.Handle("POST /api/setup", post(s.setUp))
	mux.Handle("POST /api/analyze", stream(s.analyze))
	mux.Handle("POST /api/review", post(s.review))
	mux.Handle("POST /api/risk", post(s.risk))
	mux.Handle("POST /api/hear", post(s.hear))
	return mux
}

func serveAsset(w http.ResponseWriter, r *http.Request) error {
	name := cmp.Or(r.PathValue("name"), "index.html")
	data, err := fs.ReadFile(browser, "browser/"+name)
	if err != nil {
		return refuse(http.StatusNotFound, "there is no such file")
	}
	// Windows takes types from its registry, where that of scripts is often wrong.
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript",
		".svg": "image/svg+xml"}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data) // The client has left.
	return nil
}
