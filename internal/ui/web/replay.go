package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/ui/watch"
)

// heading is a line of a list of games.
type heading struct {
	Number  int       `json:"number"`
	Players [2]string `json:"players"`
	Result  string    `json:"result"`
	Ending  string    `json:"ending"`
	Plies   int       `json:"plies"`
}

func newHeading(number int, players [2]string, outcome games.Outcome, plies int) heading {
	return heading{number, players, outcome.Result.String(), string(outcome.Ending), plies}
}

type gamePage struct {
	Games []heading `json:"games"`
	More  bool      `json:"more"`
}

type fileView struct {
	Game string `json:"game"`
	gamePage
	// Skipped names the first bad records.
	Skipped []string `json:"skipped"`
}

// gameOfFile tells a file of records by its extension, and returns nil for others.
func (s *Server) gameOfFile(name string) *games.Game {
	name = strings.ToLower(name)
	if slices.Contains([]string{".gz", ".zst", ".bz2"}, path.Ext(name)) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	extension := strings.TrimPrefix(path.Ext(name), ".")
	// A table is more often a run's results than a set of puzzles.
	if extension == "csv" {
		return nil
	}
	for _, game := range s.options.Games {
		if slices.Contains(game.Extensions, extension) {
			return game
		}
	}
	return nil
}

// scanFile passes on a file's sound records with their numbers, until visit has enough.
func (s *Server) scanFile(
	ctx context.Context, name string, skipped func(*records.Fault), visit func(int, games.Record) (more bool),
) (*games.Game, error) {
	game := s.gameOfFile(name)
	if game == nil {
		return nil, refuse(http.StatusForbidden, "%q is not a file of games", name)
	}
	file, _, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if err := s.readers.take(ctx); err != nil {
		return nil, err
	}
	defer s.readers.free()
	ctx, cancel := context.WithTimeout(ctx, s.options.SearchTime)
	defer cancel()
	number := 0
	for record, err := range records.Read(ctx, game, []string{"-"}, records.Options{Stdin: file, OnSkip: skipped}) {
		if fault := new(records.Fault); errors.As(err, &fault) {
			fault.File = name
			return nil, fault
		}
		if err != nil {
			return nil, fmt.Errorf("%s: no game beyond number %d could be reached in time: %w", name, number, err)
		}
		if number++; !visit(number, record) {
			break
		}
	}
	return game, nil
}

func (s *Server) showFile(ctx context.Context, query url.Values) (fileView, error) {
	page, err := count(query, "page")
	if err != nil {
		return fileView{}, err
	}
	view := fileView{gamePage: gamePage{Games: []heading{}}, Skipped: []string{}}
	game, err := s.scanFile(ctx, query.Get("path"), func(fault *records.Fault) {
		if len(view.Skipped) < pageSize {
			view.Skipped = append(view.Skipped, fmt.Sprintf("line %d: %v", fault.Line, fault.Err))
		}
	}, func(number int, record games.Record) bool {
		if (number-1)/pageSize == page {
			view.Games = append(view.Games, newHeading(number, record.Players, record.Outcome, len(record.Moves)))
		}
		view.More = (number-1)/pageSize > page
		return !view.More
	})
	if err == nil {
		view.Game = game.Name
	}
	return view, err
}

// storedGame returns a game, numbered from 1, of a run or a file of records.
func (s *Server) storedGame(
	ctx context.Context, name string, number int,
) (game *games.Game, record games.Record, err error) {
	if info, statErr := s.root.Stat(name); statErr != nil || !info.IsDir() {
		game, err = s.scanFile(ctx, name, nil, func(at int, r games.Record) bool {
			if at == number {
				record = r
			}
			return at < number
		})
		if err == nil && record.Start == nil {
			err = refuse(http.StatusNotFound, "%s has no game %d", name, number)
		}
		return game, record, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.options.SearchTime)
	defer cancel()
	_, openErr := s.watch(ctx, name, func(w *watch.Watcher, run watch.Snapshot, file io.ReaderAt) {
		if game, err = s.game(run.Game); err == nil {
			record, err = w.Record(game, file, number-1)
		}
	})
	return game, record, errors.Join(openErr, err)
}

func (s *Server) replay(ctx context.Context, query url.Values) (gameView, error) {
	number, err := count(query, "number")
	if err != nil {
		return gameView{}, err
	}
	game, record, err := s.storedGame(ctx, query.Get("path"), number)
	if err != nil {
		return gameView{}, err
	}
	if len(record.Moves) > mostPlies {
		return gameView{}, fmt.Errorf("the game has over %d plies", mostPlies)
	}
	return viewGame(game, record), nil
}
