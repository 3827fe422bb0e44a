package serve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// The defaults and bounds of the options.
const (
	defaultHashMB   = 16
	defaultOverhead = 10 * time.Millisecond
	maxHashMB       = 1 << 16
	maxThreads      = 1024
	maxOverheadMS   = 60_000
)

// settings are the options' values.
type settings struct {
	// player holds no Params. Its Preset is empty until one is chosen.
	player    search.Options
	modelFile string
	params    map[string]int // those set by setoption
	hashName  string         // the option that last set the hash size
	chess960  bool
}

func newSettings(config Config) settings {
	player := config.Player
	player.Params = nil
	player.HashMB = cmp.Or(player.HashMB, defaultHashMB)
	player.Threads, player.MultiPV = cmp.Or(player.Threads, 1), cmp.Or(player.MultiPV, 1)
	player.MoveOverhead = cmp.Or(player.MoveOverhead, defaultOverhead)
	return settings{player: player, modelFile: config.ModelFile, params: map[string]int{}}
}

// preset returns the preset that was chosen, or else the best that can play.
func (s settings) preset(game *games.Game) string {
	switch _, shipped := game.Models[pruning.Learned]; {
	case s.player.Preset != "":
		return s.player.Preset
	case s.player.Model != nil:
		return s.player.Model.Preset
	case shipped:
		return pruning.Learned
	}
	return pruning.Hand
}

// parameters returns the parameter table, with the defaults that are declared.
func (s *session) parameters() []search.Parameter {
	// An unknown preset is reported when the searcher is built.
	table, _ := search.Parameters(s.game, newSettings(s.config).preset(s.game))
	for i := range table {
		if value, ok := s.config.Player.Params[table[i].Name]; ok {
			table[i].Value = value
		}
	}
	return table
}

// options returns the declarations.
func (s *session) options() []protocol.Option {
	spin := func(name string, value, least, most int) protocol.Option {
		return protocol.Option{Name: name, Type: protocol.Spin, Default: strconv.Itoa(value), Min: least, Max: most}
	}
	check := func(name string, on bool) protocol.Option {
		return protocol.Option{Name: name, Type: protocol.Check, Default: strconv.FormatBool(on)}
	}
	initial := newSettings(s.config)
	var evaluators []string
	for _, evaluation := range s.game.Evaluators {
		evaluators = append(evaluators, evaluation.Name)
	}
	options := []protocol.Option{
		spin("Hash", initial.player.HashMB, 1, maxHashMB),
		spin("Threads", initial.player.Threads, 1, maxThreads),
		spin("MultiPV", initial.player.MultiPV, 1, games.MaxMoves),
		check("Ponder", false),
		spin("Move Overhead", int(initial.player.MoveOverhead.Milliseconds()), 0, maxOverheadMS),
		{Name: "Clear Hash", Type: protocol.Button},
		{Name: "Preset", Type: protocol.Combo, Default: initial.preset(s.game), Choices: search.Presets()},
		{Name: "Model", Type: protocol.String, Default: initial.modelFile},
		{Name: "Evaluator", Type: protocol.Combo, Default: cmp.Or(initial.player.Evaluator, evaluators[0]), Choices: evaluators},
	}
	if s.usi {
		for i := range options {
			options[i].Name = strings.ReplaceAll(options[i].Name, " ", "") // USI forbids spaces
		}
		options = append(options, spin("USI_Hash", initial.player.HashMB, 1, maxHashMB), check("USI_Ponder", false))
	}
	if _, ok := s.position.(protocol.Chess960Position); ok {
		options = append(options, check(protocol.Chess960Option, false))
	}
	for _, p := range s.parameters() {
		if p.Switch {
			options = append(options, check(p.Name, p.Value != 0))
		} else {
			options = append(options, spin(p.Name, p.Value, p.Min, p.Max))
		}
	}
	return options
}

// findOption takes a name with or without its spaces.
func (s *session) findOption(name string) (protocol.Option, error) {
	options := s.options()
	if i := slices.IndexFunc(options, func(o protocol.Option) bool { return plain(o.Name) == plain(name) }); i >= 0 {
		return options[i], nil
	}
	return protocol.FindOption(options, shorten(name))
}

func plain(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "")) }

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
		player.Evaluator = value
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
	if path != "" {
		var err error
		if model, err = readModel(s.game, path); err != nil {
			return fmt.Errorf("model %s: %w", path, err)
		}
	}
	s.settings.player.Model, s.settings.modelFile = model, path
	return nil
}

func readModel(game *games.Game, path string) (*pruning.Model, error) {
	// Reading a pipe or a device might never end.
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return nil, err
	}
	// Only a searcher can tell whether the model suits the game.
	_, err = search.New(game, search.Options{Model: model, HashMB: 1})
	return model, err
}

// searchOptions returns the player that the options describe.
func (s *session) searchOptions() search.Options {
	player := s.settings.player
	player.Preset = s.settings.preset(s.game)
	if player.Model != nil && player.Model.Preset != player.Preset {
		player.Model = nil
	}
	player.Params = map[string]int{}
	maps.Copy(player.Params, s.config.Player.Params)
	// Some GUIs send every option. The values that they merely echo must not
	// override the defaults of another preset.
	table := s.parameters()
	echoed := len(s.settings.params) == len(table)
	for _, p := range table {
		if value, ok := s.settings.params[p.Name]; ok && (!echoed || value != p.Value) {
			player.Params[p.Name] = value
		}
	}
	return player
}

// prepare builds the searcher, unless the options are as they were.
func (s *session) prepare() error {
	if s.searcher != nil {
		return nil
	}
	options := s.searchOptions()
	options.OnInfo = func(info search.Info) { s.job.inform(info) }
	searcher, err := search.New(s.game, options)
	if err != nil {
		return err
	}
	if model := s.settings.player.Model; model != options.Model {
		s.out.note(fmt.Sprintf("warning: the model %s is not used: it is for the preset %s, not %s",
			s.settings.modelFile, model.Preset, options.Preset))
	}
	for _, warning := range searcher.Warnings() {
		s.out.note("warning: " + warning)
	}
	s.searcher = searcher
	// Clearing touches the table's pages now, and not on the clock.
	return searcher.NewGame(s.ctx)
}
