package cli

import (
	"context"
	"encoding/json"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/serve"
)

// servePlayer obeys player.ServeFlag. No variable or config file has a say.
func (a *app) servePlayer(ctx context.Context, gameName, description string) error {
	game, err := a.gameNamed(gameName)
	if err != nil {
		return err
	}
	spec := player.Settings{Host: Host()}
	if err := json.Unmarshal([]byte(description), &spec); err != nil {
		return err
	}
	config := serve.Config{Name: "Sentei " + version(), Games: []*games.Game{game}, Bench: a.engineBench, Host: Host()}
	if config.Player, config.Weights, err = spec.BuiltInOptions(); err != nil {
		return err
	}
	return serve.Run(ctx, a.stdin, a.stdout, config)
}
