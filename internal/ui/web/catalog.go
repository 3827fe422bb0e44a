package web

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/ui/voice"
)

// gameInfo is what the page must know of a game before it draws anything.
type gameInfo struct {
	Name         string           `json:"name"`
	Style        games.Style      `json:"style"`
	Sides        [2]string        `json:"sides"`
	Files        []string         `json:"files"`
	Ranks        []string         `json:"ranks"`
	Kinds        []kindInfo       `json:"kinds"`
	NumbersPlies bool             `json:"numbersPlies"`
	Formats      []string         `json:"formats"`
	Opponents    []opponent       `json:"opponents"`
	Levels       []string         `json:"levels"`
	Languages    []voice.Language `json:"languages"`
	CanSetUp     bool             `json:"canSetUp"`
}

type kindInfo struct {
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
}

func (s *Server) catalog(context.Context, url.Values) ([]gameInfo, error) {
	var infos []gameInfo
	for _, game := range s.options.Games {
		d := game.Display
		info := gameInfo{
			Name: game.Name, Style: cmp.Or(d.Style, "discs"), Sides: sideNames(game), NumbersPlies: d.NumbersPlies,
			Opponents: opponents(game), Languages: append([]voice.Language{}, voice.Languages(game)...),
			CanSetUp: d.SetUp != nil,
		}
		for file := range game.Files {
			info.Files = append(info.Files, labelAt(d.Files, file, string(rune('a'+file))))
		}
		for rank := range game.Ranks {
			info.Ranks = append(info.Ranks, labelAt(d.Ranks, rank, strconv.Itoa(rank+1)))
		}
		for kind := range game.Kinds {
			info.Kinds = append(info.Kinds, kindInfo{game.Kinds[kind].Name, labelAt(d.Symbols, kind, "")})
		}
		for _, format := range records.Formats(game) {
			info.Formats = append(info.Formats, format.Name)
		}
		for _, level := range levels {
			info.Levels = append(info.Levels, describeLevel(level))
		}
		infos = append(infos, info)
	}
	return infos, nil
}

func labelAt(labels []string, index int, otherwise string) string {
	if index < len(labels) {
		return labels[index]
	}
	return otherwise
}

func sideNames(game *games.Game) [2]string {
	return [2]string{cmp.Or(game.Display.Sides[0], "First"), cmp.Or(game.Display.Sides[1], "Second")}
}

func (s *Server) game(name string) (*games.Game, error) {
	for _, game := range s.options.Games {
		if game.Name == name {
			return game, nil
		}
	}
	return nil, fmt.Errorf("this program has no game %q", name)
}
