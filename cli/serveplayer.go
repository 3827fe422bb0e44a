package cli

import (
	"context"
	"encoding/json"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol/serve"
	"github.com/sentei/sentei/selfplay"
)

// servePlayer obeys protocol.ServePlayer. No variable or config file has a say.
func (a *app) servePlayer(ctx context.Context, gameName, description string) error {
	game, err := a.gameNamed(gameName)
	if err != nil {
		return err
	}
	var spec selfplay.PlayerSpec
	if err := json.Unmarshal([]byte(description), &spec); err != nil {
		return err
	}
	config := serve.Config{Name: "Sentei " + version(), Games: []*games.Game{game}, Bench: a.engineBench}
	if config.Player, config.Weights, err = builtInOptions(spec); err != nil {
		return err
	}
	return serve.Run(ctx, a.stdin, a.stdout, config)
}
