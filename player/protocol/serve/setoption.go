package serve

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// setOption keeps a refusal until the option is set well, so that nobody plays
// with something other than what was asked for.
func (s *session) setOption(text string) error {
	keyword, rest := cutWord(text)
	name, value, _ := cutAtWord(rest, "value")
	option, err := s.findOption(name)
	switch {
	case keyword != "name" || name == "":
		err, option.Name = errors.New("the form is: setoption name NAME value VALUE"), cmp.Or(s.meant(text), "?")
	case err != nil:
		option.Name = s.meant(name)
	default:
		err = s.assign(option, value)
	}
	if delete(s.refused, option.Name); err != nil && option.Name != "" {
		s.refused[option.Name] = err
	}
	return err
}

// meant returns the option for which a name is probably a slip, or "" if it is
// another engine's: GUIs send some of those unasked, and expect them to be ignored.
func (s *session) meant(name string) string {
	name = shorten(name)
	if upper := strings.ToUpper(name); strings.HasPrefix(upper, "UCI_") || strings.HasPrefix(upper, "USI_") {
		return ""
	}
	first, _ := cutWord(name)
	if option, err := s.findOption(first); err == nil {
		return option.Name
	}
	var names []string
	for _, option := range s.options() {
		names = append(names, option.Name)
	}
	// Only parameters have dots.
	if nearest := suggest.Nearest(name, names); nearest != "" || !strings.Contains(name, ".") {
		return nearest
	}
	return name
}

func (s *session) assign(option protocol.Option, value string) (err error) {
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
	case "BookFile":
		err = s.setBook(value)
	case "OwnBook", "USI_OwnBook":
		s.settings.book.off = number == 0
	case "ResignValue":
		s.settings.resignScore = number
	case protocol.LastPlyOption:
		s.settings.lastPly = number
		s.setUp(s.history)
	default:
		if slices.ContainsFunc(s.game.Rules, func(r games.Rule) bool { return r.Option == option.Name }) {
			s.settings.rules[option.Name] = slices.Index(option.Choices, value)
			s.setUp(s.history)
		} else {
			s.settings.params[option.Name] = number
		}
		s.searcher = nil
	}
	if !sameSearcher(before, *player) {
		s.searcher = nil
	}
	return err
}

func sameSearcher(a, b search.Options) bool {
	return a.HashMB == b.HashMB && a.Threads == b.Threads && a.MultiPV == b.MultiPV &&
		a.MoveOverhead == b.MoveOverhead &&
		a.Preset == b.Preset && a.Evaluator == b.Evaluator && a.Model == b.Model
}

func (s *session) setModel(path string) error {
	var model *pruning.Model
	var weights []byte
	if path != "" {
		var err error
		if model, weights, err = s.config.readModel(s.game, path); err != nil {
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
func (c Config) readModel(game *games.Game, path string) (*pruning.Model, []byte, error) {
	if err := checkPlainFile(path); err != nil {
		return nil, nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, errors.Unwrap(err)
	}
	if preset := c.Host.Recognise(data); preset != "" {
		return nil, data, c.Check(game, search.Options{Preset: preset}, data)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return nil, nil, err
	}
	return model, nil, c.Check(game, search.Options{Model: model}, nil)
}

// checkPlainFile refuses a pipe or a device, which might never end.
func checkPlainFile(path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a plain file")
	}
	return errors.Unwrap(err)
}
