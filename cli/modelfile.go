package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/sentei/sentei/pruning"
)

// maxModelBytes is more than any model that the bounds on a schema allow.
const maxModelBytes = 256 << 20

// readModel reads a pruning model from a file or standard input. A bare name that
// is no file may be that of a shipped model, of the game that the clues show.
func (a *app) readModel(ctx context.Context, name string, c clues) (model *pruning.Model, err error) {
	err = a.readUnpacked(ctx, name, func(_ string, file *bufio.Reader) error {
		data, err := io.ReadAll(io.LimitReader(file, maxModelBytes))
		if err == nil {
			model, err = pruning.ReadModel(data)
		}
		return err
	})
	if !errors.Is(err, fs.ErrNotExist) || strings.ContainsAny(name, `./\`) {
		return model, err
	}
	game, gameErr := a.game(c)
	if gameErr != nil {
		return nil, gameErr
	}
	if game.Models[name] == nil {
		return nil, err
	}
	return pruning.ReadModel(game.Models[name])
}
