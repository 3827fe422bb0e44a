package serve

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/lab"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func (s *session) setOption(text string) error {
	keyword, text := cutWord(text)
	name, value, _ := cutAtWord(text, "value")
	if keyword != "name" || name == "" {
		return errors.New("the form is: setoption name NAME value VALUE")
	}
	option, err := s.findOption(name)
	if err != nil {
		return err
	}
	if value, err = option.Accept(value); err != nil {
		return err
	}
	number, _ := strconv.Atoi(value) // 0 unless it is a spin
	if value == "true" {
		number = 1
	}

	player := &s.settings.player
	before := *player
	switch option.Name {
	case "Hash", "USI_Hash":
		// A GUI sends both, and the one left at its default must not win.
		if value != option.Default || s.settings.hashName == option.Name {
			player.HashMB, s.settings.hashName = number, option.Name
		}
	case "Threads":
		player.Threads = number
	case "MultiPV":
		player.MultiPV = number
	case "Move Overhead", "MoveOverhead":
		player.MoveOverhead = time.Duration(number) * time.Millisecond
	case "Preset":
		player.Preset = value
	case "Evaluator":
		if player.Evaluator = value; value != option.Default {
			player.EvaluatorData = nil
		} else {
			player.EvaluatorData = newSettings(s.config).player.EvaluatorData
		}
	case "Model":
		err = s.setModel(value)
	case "Ponder", "USI_Ponder": // go ponder says when to
	case "Clear Hash", "ClearHash":
		if s.searcher != nil {
			err = s.searcher.NewGame(s.ctx)
		}
	case protocol.Chess960Option:
		s.settings.chess960 = number == 1
		s.spellCastling(s.position)
	default:
		s.settings.params[option.Name] = number
		s.searcher = nil
	}
	if !sameSearcher(before, *player) {
		s.searcher = nil
	}
	return err
}

func sameSearcher(a, b search.Options) bool {
	return a.HashMB == b.HashMB && a.Threads == b.Threads && a.MultiPV == b.MultiPV && a.MoveOverhead == b.MoveOverhead &&
		a.Preset == b.Preset && a.Evaluator == b.Evaluator && a.Model == b.Model
}

func (s *session) setModel(path string) error {
	var model *pruning.Model
	var weights []byte
	if path != "" {
		var err error
		if model, weights, err = readModel(s.game, path); err != nil {
			return fmt.Errorf("model %s: %w", path, err)
		}
	}
	if weights != nil || s.settings.weights != nil {
		s.searcher = nil
	}
	s.settings.player.Model, s.settings.weights, s.settings.modelFile = model, weights, path
	return nil
}

// readModel returns a pruning model, or else a neural player's weights.
func readModel(game *games.Game, path string) (*pruning.Model, []byte, error) {
	// Reading a pipe or a device might never end.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, nil, errors.New("it is not a plain file")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	if preset, _ := lab.Describe(data); preset != "" {
		return nil, data, Check(game, search.Options{Preset: preset}, data)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return nil, nil, err
	}
	return model, nil, Check(game, search.Options{Model: model}, nil)
}
