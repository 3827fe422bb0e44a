package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/bench"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol/serve"
	"github.com/sentei/sentei/search"
)

func (a *app) engineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "engine [COMMAND...]",
		Short: "Play as a UCI or USI engine",
		Long: `Play as a UCI or USI engine, whichever the first line asks for.

Each argument is obeyed as a line of input before any other. The player's
settings become the defaults of the engine's options.`,
		Example: `  sentei engine --player hand,hash=256
  sentei engine --game chess "position startpos moves e2e4" "go depth 12" quit`,
		Args: cobra.ArbitraryArgs,
	}
	described := cmd.Flags().String("player", "", "the `player` (default: learned, or hand if the game has no model)")
	cmd.RunE = func(cmd *cobra.Command, commands []string) error {
		config, err := a.engineConfig(*described)
		if err != nil {
			return err
		}
		config.Commands = commands
		if interactive(a.stdin) && len(commands) == 0 {
			a.notef("Waiting for uci or usi. The command quit ends the engine.")
		}
		return serve.Run(cmd.Context(), a.stdin, a.stdout, config)
	}
	return cmd
}

// engineConfig offers the games that the player can play.
func (a *app) engineConfig(text string) (serve.Config, error) {
	config := serve.Config{Name: "Sentei " + version(), Games: a.games, Bench: a.engineBench, Host: Host()}
	if a.gameName != "" {
		game, err := a.gameNamed(a.gameName)
		if err != nil {
			return config, err
		}
		config.Games = []*games.Game{game}
	}
	if text == "" {
		return config, nil
	}
	spec, err := a.parsePlayer(text)
	switch {
	case err != nil:
		return config, err
	case spec.Outside():
		return config, usagef("player %q: the engine is a built-in player, so it takes no cmd= or git=", text)
	case spec.Limits != (player.Limits{}):
		return config, usagef("player %q: the engine's limits come with each go command", text)
	}
	if config.Player, config.Weights, err = spec.BuiltInOptions(); err != nil {
		return config, err
	}
	config.Name, config.ModelFile = config.Name+" "+spec.Name, spec.ModelFile

	var playable []*games.Game
	var reasons []error
	for _, game := range config.Games {
		if err := config.Check(game, config.Player, config.Weights); err == nil {
			playable = append(playable, game)
		} else if len(reasons) == 0 || reasons[0].Error() != err.Error() {
			reasons = append(reasons, err)
		}
	}
	if config.Games = playable; len(playable) == 0 {
		return config, usagef("player %q: %w", text, errors.Join(reasons...))
	}
	return config, nil
}

// engineBench is the bench command, for a player that options have shaped.
func (a *app) engineBench(ctx context.Context, game *games.Game, options search.Options, w io.Writer) error {
	player, err := search.New(game, options)
	if err != nil {
		return err
	}
	positions, err := a.benchPositions(ctx, game, nil, 0)
	if err != nil {
		return err
	}
	entrant := bench.Entrant{Player: player, Limits: search.Limits{Depth: benchDepth, Nodes: benchMostNodes}}
	measured, err := bench.Speed(ctx, []bench.Entrant{entrant}, positions, nil)
	if err != nil {
		return err
	}
	writeLine(w, "%d nodes %d nps", measured[0].Nodes, measured[0].NPS)
	return nil
}
