package remote

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/pruning"
)

// kitModel is the key of the one file that an outside engine takes from the coordinator: the
// model that its kit loads. No hash under it means that the option asks for no model.
const kitModel = "kit"

// sendKitModel returns the engine without the option that names its model, which goes into files.
func sendKitModel(p player.Settings, files map[string]string, blobs work.Blobs) (player.Settings, error) {
	at := p.OptionIndex(pruning.KitModelOption)
	if at < 0 || p.Options[at].Value == "" {
		return p, nil
	}
	if path := p.Options[at].Value; path == pruning.NoKitModel {
		files[kitModel] = ""
	} else if data, err := os.ReadFile(path); err == nil {
		files[kitModel] = blobs.Add(data)
	} else {
		return p, fmt.Errorf("player %q: %w", p.Label(), err)
	}
	p.Options = slices.Delete(slices.Clone(p.Options), at, at+1)
	return p, nil
}

// receiveKitModel gives an engine its model again, as a new file in scratch.
func (s Player) receiveKitModel(p player.Settings, blobs work.Blobs, scratch string) (player.Settings, error) {
	hash, sent := s.Files[kitModel]
	if !sent {
		return p, nil
	}
	path := pruning.NoKitModel
	if hash != "" {
		file, err := os.CreateTemp(scratch, "*.kit")
		if err != nil {
			return p, err
		}
		_, err = file.Write(blobs[hash])
		if err := errors.Join(err, file.Close()); err != nil {
			return p, err
		}
		path = file.Name()
	}
	p.Options = append(slices.Clone(p.Options), player.KeyValue{Key: pruning.KitModelOption, Value: path})
	return p, nil
}
