package player

import (
	"context"
	"errors"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/protocol/compliance"
)

var errNotOutside = invalid.Options(errors.New("it needs an outside engine, as in cmd=./engine"))

// Genfens returns the openings that an outside engine makes.
func (p Settings) Genfens(
	ctx context.Context, game *games.Game, request protocol.Genfens, o OpenOptions,
) ([]games.Position, error) {
	if !p.Outside() {
		return nil, errNotOutside
	}
	return request.Run(ctx, game, p.engineConfig(o))
}

// CheckProtocol is compliance.Check for an outside engine.
func (p Settings) CheckProtocol(
	ctx context.Context, game *games.Game, patience time.Duration,
) (compliance.Report, error) {
	if !p.Outside() {
		return compliance.Report{}, errNotOutside
	}
	return compliance.Check(ctx, game, p.engineConfig(OpenOptions{}), patience)
}
