package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/pruning"
)

// clues are a command's inputs that may show the game. Empty ones are ignored.
type clues struct {
	name     string   // a game's name, from a stored file or an engine's handshake
	position string   // a position, with or without moves
	models   []string // paths of model files
	players  []string // player specs
	records  []string // paths of records or opening books; see a.rereadable for "-"
}

// game returns the game that --game names, or else the one that the clues show,
// or else the default. Inputs that cannot be read show nothing: the command
// reports them when it comes to read them.
func (a *app) game(c clues) (*games.Game, error) {
	if a.gameName != "" {
		if c.name != "" && !strings.EqualFold(c.name, a.gameName) {
			return nil, usagef("the game is set to %s, but the input is for %s", a.gameName, c.name)
		}
		return a.gameNamed(a.gameName)
	}
	if c.name != "" {
		return a.gameNamed(c.name)
	}
	if game := a.gameOfPosition(c.position); game != nil {
		return game, nil
	}
	models := slices.Clone(c.models)
	for _, spec := range c.players {
		if player, err := a.parsePlayer(spec); err == nil && player.ModelFile != "" {
			models = append(models, player.ModelFile)
		}
	}
	for _, path := range models {
		if name := gameOfModel(path); name != "" {
			return a.gameNamed(name)
		}
	}
	for _, path := range c.records {
		if game := records.Detect(path, a.games); game != nil {
			return game, nil
		}
	}
	return a.games[0], nil
}

func gameOfModel(path string) string {
	if records.ReadOnce(path) {
		return ""
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	if _, game := lab.Describe(data); game != "" {
		return game
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return ""
	}
	return model.Game
}

// position reads a --position flag, with any moves, and the game that it shows.
// The other clues count if the position fits every game, as startpos does.
func (a *app) position(text string, c clues) (*games.Game, games.Record, error) {
	c.position = text
	game, err := a.game(c)
	if err != nil {
		return nil, games.Record{}, err
	}
	record, err := game.ParseLine(text)
	switch other := a.gameOfPosition(text); {
	case err == nil:
		return game, record, nil
	case other != nil:
		return nil, record, usagef("position %q is for %s, but the game is %s", text, other.Name, game.Name)
	case a.gameName != "" || c.name != "":
		return nil, record, usagef("position %q: %w", text, err)
	}
	// Nothing says which game was meant, so each gives its reason.
	var reasons strings.Builder
	for _, game := range a.games {
		if _, err := game.ParseLine(text); err != nil {
			fmt.Fprintf(&reasons, "\n  as %s: %v", game.Name, err)
		}
	}
	return nil, record, usagef("cannot read the position %q%s", text, &reasons)
}

func (a *app) gameNames() []string {
	names := make([]string, len(a.games))
	for i, game := range a.games {
		names[i] = game.Name
	}
	return names
}

func (a *app) gameNamed(name string) (*games.Game, error) {
	for _, game := range a.games {
		if strings.EqualFold(game.Name, name) {
			return game, nil
		}
	}
	names := a.gameNames()
	return nil, fmt.Errorf("unknown game %q (this program plays %s)%s", name, strings.Join(names, " and "),
		suggest.Hint(name, names))
}

// gameOfPosition returns the only game that can read the position, or nil.
func (a *app) gameOfPosition(text string) *games.Game {
	var found *games.Game
	for _, game := range a.games {
		if _, err := game.ParseLine(text); err == nil {
			if found != nil {
				return nil
			}
			found = game
		}
	}
	return found
}
