package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/selfplay"
)

// Host returns what the commands add to the built-in players: the presets classical,
// compare and sequence. A library user sets it in a player that has one of those.
func Host() player.Host { return lab.Host() }

func (a *app) host() player.Host {
	host := Host()
	host.ServesPlayers = a.servesPlayers
	return host
}

// player reads a player's description, and builds the player if it comes from git.
func (a *app) player(spec string) (player.Settings, error) {
	parsed, err := a.parsePlayer(spec)
	if err != nil {
		return parsed, err
	}
	players := []player.Settings{parsed}
	err = a.compile(players)
	return players[0], err
}

// parsePlayer reads a player's description, which may use the config file's presets.
func (a *app) parsePlayer(spec string) (player.Settings, error) { return a.parseWith("", spec) }

func (a *app) parseWith(each, spec string) (player.Settings, error) {
	for _, text := range []string{each, spec} {
		if err := cmp.Or(checkPlayerText(text), a.admitPresets(text)); err != nil {
			return player.Settings{}, err
		}
		a.notePresets(text)
	}
	settings, err := player.ParseWith(each, spec, a.presets, a.host())
	if err != nil && each != "" {
		return settings, usagef("%w (with --each %s)", err, each)
	} else if err != nil {
		return settings, usageError{err}
	}
	return settings, nil
}

// players is player for each of specs, with the settings of --each.
func (a *app) players(specs []string) ([]player.Settings, error) {
	each := strings.Join(a.each, ",")
	// With a program for all, a player may be no more than its settings.
	if err := checkPlayerWords(specs); err != nil && !setsCommand.MatchString(each) {
		return nil, cmp.Or(checkSpacedEach(a.args), err)
	}
	players := make([]player.Settings, len(specs))
	for i, spec := range specs {
		var err error
		if players[i], err = a.parseWith(each, spec); err != nil {
			return nil, err
		}
	}
	return players, a.compile(players)
}

// gameOfPlayers is a.game, with the outside engines' handshakes as the last clue.
func (a *app) gameOfPlayers(ctx context.Context, options *selfplay.MatchOptions) (*games.Game, error) {
	c := clues{records: options.Openings}
	var engines []player.Settings
	for _, p := range options.Players {
		if p.Command != "" {
			engines = append(engines, p)
		} else if p.ModelFile != "" {
			c.models = append(c.models, p.ModelFile)
		}
	}
	shown := a.gameName != "" || len(c.models) > 0 ||
		slices.ContainsFunc(c.records, func(path string) bool { return records.Detect(path, a.games) != nil })
	if shown || len(engines) == 0 || len(a.games) == 1 {
		return a.game(c)
	}
	possible, err := player.SharedGames(ctx, engines, a.games,
		player.OpenOptions{Log: options.Log, HandshakeTimeout: options.HandshakeTimeout})
	if err != nil {
		return nil, err
	}
	if len(possible) > 1 && len(engines) > 1 {
		return nil, usagef("the engines can all play %s and %s; choose with --game", possible[0].Name, possible[1].Name)
	}
	return possible[0], nil
}
