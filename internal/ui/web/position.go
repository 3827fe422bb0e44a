package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
)

// mostPlies is beyond any real game, and bounds the size of an answer.
const mostPlies = 2000

// gameRequest names a game.
type gameRequest struct {
	Game string `json:"game"`
	// Line is in the form of Game.ParseLine, or the text of a record.
	Line string `json:"line"`
	// Resigned is the side that has given up, and Declared the mover's claim.
	Resigned *games.Side `json:"resigned"`
	Declared bool        `json:"declared"`
	// Language is that of all speech.
	Language string `json:"language"`
}

// load replays the game by its rules, which also decide the outcome.
func (s *Server) load(r gameRequest) (*games.Game, games.Record, error) {
	game, err := s.game(r.Game)
	if err != nil {
		return nil, games.Record{}, err
	}
	record, err := parseGame(game, r.Line)
	if err != nil {
		return nil, record, err
	}
	if len(record.Moves) > mostPlies {
		return nil, record, fmt.Errorf("a game may have %d plies at most", mostPlies)
	}
	p := record.Final()
	switch record.Outcome = p.Outcome(); {
	case record.Outcome.Result != games.Undecided:
	case r.Resigned != nil && *r.Resigned > games.Second:
		return nil, record, errors.New("the side that resigns is 0 or 1")
	case r.Resigned != nil:
		record.Outcome = games.Outcome{Result: games.WinFor(r.Resigned.Other()), Ending: games.Resignation}
	case r.Declared && games.Declared(p).Result == games.Undecided:
		return nil, record, errors.New("the side to move may not declare a win")
	case r.Declared:
		record.Outcome = games.Declared(p)
	}
	return game, record, nil
}

// loadOpen loads a game that goes on.
func (s *Server) loadOpen(r gameRequest) (*games.Game, games.Record, error) {
	game, record, err := s.load(r)
	if err == nil && record.Outcome.Result != games.Undecided {
		err = fmt.Errorf("the game is over: %s", verdict(game, record.Outcome))
	}
	return game, record, err
}

// parseGame reads a line, or else one record.
func parseGame(game *games.Game, text string) (games.Record, error) {
	if text = strings.TrimSpace(text); text == "" {
		return games.Record{Start: game.Start()}, nil
	}
	record, lineErr := game.ParseLine(text)
	if lineErr == nil || game.ReadRecords == nil {
		return record, lineErr
	}
	lines, board := strings.Contains(text, "\n"), strings.Count(text, "/") >= game.Ranks-1
	for next, err := range game.ReadRecords(strings.NewReader(text)) {
		switch {
		case err != nil && !lines && (board || strings.Contains(text, "startpos")):
			return next, lineErr
		case err != nil:
			return next, err
		case record.Start != nil:
			return next, fmt.Errorf("line %d starts a second game or position; give one at a time", next.Line)
		}
		record = next
	}
	if record.Start == nil || len(record.Moves) == 0 && !lines && !board {
		return record, errors.New("the text holds no position and no moves")
	}
	return record, nil
}

func (s *Server) position(_ context.Context, r gameRequest) (gameView, error) {
	game, record, err := s.load(r)
	if err != nil {
		return gameView{}, err
	}
	view := viewGame(game, record)
	view.Spoken = sayLast(game, record, r.Language)
	return view, nil
}

type exportRequest struct {
	gameRequest
	Format  string    `json:"format"`
	Players [2]string `json:"players"`
	// Path, unless empty, names a game in the folder in place of Line.
	Path   string `json:"path"`
	Number int    `json:"number"`
}

type exported struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (s *Server) export(ctx context.Context, r exportRequest) (exported, error) {
	game, record, err := s.recordToExport(ctx, r)
	if err != nil {
		return exported{}, err
	}
	available := records.Formats(game)
	at := slices.IndexFunc(available, func(f games.Format) bool { return f.Name == r.Format })
	if at < 0 {
		return exported{}, fmt.Errorf("%s has no format %q", game.Name, r.Format)
	}
	var text strings.Builder
	err = available[at].Write(&text, record)
	return exported{game.Name + "." + available[at].Extension, text.String()}, err
}

func (s *Server) recordToExport(ctx context.Context, r exportRequest) (*games.Game, games.Record, error) {
	if r.Path != "" {
		return s.storedGame(ctx, r.Path, r.Number)
	}
	game, record, err := s.load(r.gameRequest)
	record.Players = r.Players
	record.Tags = []games.Tag{{Name: "Event", Value: "Casual game"},
		{Name: "Date", Value: time.Now().Format("2006.01.02")}}
	return game, record, err
}
