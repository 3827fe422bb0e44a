package selfplay

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// tuneConfigVersion is that of the config format that is written.
const tuneConfigVersion = 1

func (t *tuner) writeConfig(players ...PlayerSpec) error {
	modelFile, err := t.savedModel()
	if err != nil {
		return err
	}
	config := struct {
		Version int       `yaml:"version"`
		Game    string    `yaml:"game"`
		Players yaml.Node `yaml:"players"`
	}{tuneConfigVersion, t.match.game.Name, yaml.Node{Kind: yaml.MappingNode}}
	for _, player := range players {
		player.ModelFile = modelFile
		config.Players.Content = append(config.Players.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: player.Name},
			player.YAML())
	}
	return atomicfile.Write(filepath.Join(t.Dir, tuneConfigName), func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "# Tuned by SPSA on %d pairs at %v.\n", t.Pairs, t.match.Players[0].Limits)
		if err != nil {
			return err
		}
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return errors.Join(encoder.Encode(&config), encoder.Close())
	})
}

func (t *tuner) savesModel() bool { return t.Player.Model != nil && t.Player.ModelFile == "" }

// savedModel returns the player's model file, which it writes if there is none.
func (t *tuner) savedModel() (string, error) {
	if !t.savesModel() {
		return t.Player.ModelFile, nil
	}
	data, err := t.Player.Model.MarshalBinary()
	if err != nil {
		return "", fmt.Errorf("save the player's model: %w", err)
	}
	path := filepath.Join(t.Dir, tuneModelName)
	return path, atomicfile.WriteBytes(path, data)
}
