package serve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// The defaults and bounds of the options.
const (
	defaultHashMB   = 16
	defaultOverhead = 30 * time.Millisecond
	maxHashMB       = 1 << 16
	maxThreads      = 1024
	maxOverheadMS   = 60_000
	// These are as in YaneuraOu. No score is as low as neverResign.
	neverResign = 99_999
	maxLastPly  = 100_000
)

// settings are the options' values.
type settings struct {
	// player holds no Params. Its Preset is empty until one is chosen.
	player    search.Options
	host      player.Host
	weights   []byte
	modelFile string
	params    map[string]int // those set by setoption
	hashName  string         // the option that last set the hash size
	chess960  bool

	book        book
	rules       map[string]int // the index of each rule's form, by option
	lastPly     int
	resignScore games.Score
}

func newSettings(config Config) settings {
	player := config.Player
	player.Params = nil
	player.HashMB = cmp.Or(player.HashMB, defaultHashMB)
	player.Threads, player.MultiPV = cmp.Or(player.Threads, 1), cmp.Or(player.MultiPV, 1)
	player.MoveOverhead = cmp.Or(player.MoveOverhead, defaultOverhead)
	return settings{
		player: player, host: config.Host, weights: config.Weights, modelFile: config.ModelFile,
		params: map[string]int{}, rules: map[string]int{}, resignScore: neverResign,
	}
}

// preset returns the preset that was chosen, or else the best that can play.
func (s settings) preset(game *games.Game) string {
	switch _, shipped := game.Models[pruning.Learned]; {
	case s.player.Preset != "":
		return s.player.Preset
	case s.player.Model != nil:
		return s.player.Model.Kind.Preset()
	case s.weights != nil:
		return s.host.Recognise(s.weights)
	case shipped:
		return pruning.Learned
	}
	return pruning.Hand
}

// parameters returns the parameter table, with the defaults that are declared.
func (s *session) parameters() []search.Parameter {
	preset := newSettings(s.config).preset(s.game)
	var table []search.Parameter
	if s.config.Host.Has(preset) {
		table = s.config.Host.Parameters(preset)
	} else {
		// An unknown preset is reported when the searcher is built.
		table, _ = search.Parameters(s.game, preset)
	}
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
	presets := append(search.Presets(), s.config.Host.Presets...)
	var evaluators []string
	for _, evaluation := range s.game.Evaluators {
		evaluators = append(evaluators, evaluation.Name)
	}
	if initial.player.EvaluatorData != nil {
		evaluators = append(evaluators, initial.player.Evaluator)
	}
	options := []protocol.Option{
		spin("Hash", initial.player.HashMB, 1, maxHashMB),
		spin("Threads", initial.player.Threads, 1, maxThreads),
		spin("MultiPV", initial.player.MultiPV, 1, games.MaxMoves),
		check("Ponder", false),
		spin("Move Overhead", int(initial.player.MoveOverhead.Milliseconds()), 0, maxOverheadMS),
		{Name: "Clear Hash", Type: protocol.Button},
		{Name: "Preset", Type: protocol.Combo, Default: initial.preset(s.game), Choices: presets},
		{Name: "Model", Type: protocol.String, Default: initial.modelFile},
		{Name: "Evaluator", Type: protocol.Combo, Default: cmp.Or(initial.player.Evaluator, evaluators[0]),
			Choices: evaluators},
	}
	if s.game.BookFormat != nil {
		options = append(options, protocol.Option{Name: "BookFile", Type: protocol.String})
	}
	if s.usi {
		for i := range options {
			options[i].Name = strings.ReplaceAll(options[i].Name, " ", "") // USI forbids spaces
		}
		options = append(options, spin("USI_Hash", initial.player.HashMB, 1, maxHashMB), check("USI_Ponder", false),
			spin("ResignValue", neverResign, 0, neverResign))
	}
	for _, rule := range s.game.Rules {
		option := protocol.Option{Name: rule.Option, Type: protocol.Combo, Default: rule.Forms[rule.Chosen].Value}
		for _, form := range rule.Forms {
			option.Choices = append(option.Choices, form.Value)
		}
		options = append(options, option)
	}
	if _, ok := s.position.(games.Limiter); ok {
		options = append(options, spin(protocol.LastPlyOption, 0, 0, maxLastPly))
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

// declared returns the options that a greeting lists. A USI GUI would put all the
// parameters in one dialog, whereas UCI's testing tools set only what is listed.
func (s *session) declared(all bool) []protocol.Option {
	options := s.options()
	if all || !s.usi {
		return options
	}
	return slices.DeleteFunc(options[:len(options)-len(s.parameters())], func(o protocol.Option) bool {
		return o.Name == "Hash" || o.Name == "Ponder" || o.Name == "ClearHash"
	})
}

// findOption takes a name with or without its spaces.
func (s *session) findOption(name string) (protocol.Option, error) {
	// GUIs send these unasked. Listed, they would have runners turn off a BookFile that was meant.
	options := append(s.options(),
		protocol.Option{Name: "OwnBook", Type: protocol.Check},
		protocol.Option{Name: "USI_OwnBook", Type: protocol.Check})
	if i := slices.IndexFunc(options, func(o protocol.Option) bool { return plain(o.Name) == plain(name) }); i >= 0 {
		return options[i], nil
	}
	return protocol.FindOption(options, shorten(name))
}

func plain(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "")) }
