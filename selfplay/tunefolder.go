package selfplay

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sentei/sentei/internal/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/protocol"
	"github.com/sentei/sentei/internal/spsa"
	"github.com/sentei/sentei/pruning"
)

const (
	tuneKind       = "tuning run"
	tuneConfigName = "tuned.yaml"
	tunePathName   = "path.csv"
	// tuneConfigVersion is that of the config format that is written.
	tuneConfigVersion = 1
	// tunePathRows thins the path of a long run.
	tunePathRows = 2000
)

// tuneEntry is a finished tuning pair, as the journal stores it. The values that
// played follow from the seed and the earlier entries.
type tuneEntry struct {
	Pair int `json:"pair"`
	// Budget is the run's length when the pair was played, which set its step.
	Budget int `json:"budget"`
	// Points is the plus side's half-points.
	Points int `json:"points"`
}

func (t *tuner) openJournal() error {
	header, err := t.header()
	if err != nil {
		return err
	}
	t.journal, err = takeFolder(t.Dir, []string{tuneConfigName, tunePathName}, header, func(data []byte) error {
		var e tuneEntry
		if json.Unmarshal(data, &e) != nil || e.Pair < 0 || e.Pair >= e.Budget || e.Budget > maxTunePairs || e.Points < 0 || e.Points > 4 {
			return errors.New("it is not a tuning pair")
		}
		if t.finished(e.Pair) {
			return fmt.Errorf("pair %d is there twice", e.Pair)
		}
		t.record(e)
		return nil
	})
	return err
}

// closeJournal leaves no trace of a run that has no pairs, so that its settings
// can be corrected.
func (t *tuner) closeJournal() error {
	if len(t.outcomes) == 0 {
		return t.journal.Discard()
	}
	return t.journal.Close()
}

// header names the settings as the command line does.
func (t *tuner) header() (journal.Header, error) {
	m, h := t.match, journal.Header{Kind: tuneKind}
	h.Add("game", m.game.Name)
	h.Add("seed", m.Seed)
	h.Add("schedule", t.schedule)
	if m.book != nil {
		h.Add("openings", m.book.hash)
		h.Add("opening-plies", unlessZero(m.OpeningPlies))
		h.Add("openings-in-order", unlessZero(m.OpeningsInOrder))
	}
	m.referee.describe(&h)
	for _, p := range t.params {
		text := fmt.Sprintf("%g in %g:%g", p.Start, p.Min, p.Max)
		if p.Real {
			text += ", float"
		}
		if p.CEnd > 0 || p.REnd > 0 {
			text += fmt.Sprintf(", c_end %g, r_end %g", p.CEnd, p.REnd)
		}
		h.Add("params "+p.Name, text)
	}
	h.Add("player limits", m.Players[0].Limits)
	err := m.Players[0].describe(&h, "player", m.game)
	return h, err
}

// save writes the config and the path, and names them in the result.
func (t *tuner) save(result *TuneResult, untuned PlayerSpec) error {
	if t.Dir == "" {
		return nil
	}
	if err := t.writeConfig(result.Player, untuned); err != nil {
		return err
	}
	result.ConfigFile, result.PathFile = filepath.Join(t.Dir, tuneConfigName), filepath.Join(t.Dir, tunePathName)
	return t.writePath()
}

func (t *tuner) writePath() error {
	outcomes := t.settled()
	if t.Dir == "" || len(outcomes) == 0 {
		return nil
	}
	rows := [][]string{{"pairs"}}
	for _, p := range t.params {
		name := p.Name
		// A spreadsheet would run an engine's option name as a formula.
		if strings.ContainsAny(name[:1], "=+-@") {
			name = "'" + name
		}
		rows[0] = append(rows[0], name)
	}
	every := (len(outcomes) + tunePathRows - 1) / tunePathRows
	spsa.Estimate(t.params, t.schedule, t.match.Seed, outcomes, func(pairs int, theta []float64) {
		if pairs%every != 0 && pairs != len(outcomes) {
			return
		}
		row := []string{strconv.Itoa(pairs)}
		for _, value := range theta {
			row = append(row, strconv.FormatFloat(value, 'g', 7, 64))
		}
		rows = append(rows, row)
	})
	return atomicfile.Write(filepath.Join(t.Dir, tunePathName), func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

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
		config.Players.Content = append(config.Players.Content, yamlText(player.Name), playerYAML(player))
	}
	return atomicfile.Write(filepath.Join(t.Dir, tuneConfigName), func(w io.Writer) error {
		if _, err := fmt.Fprintf(w, "# Tuned by SPSA on %d pairs at %v.\n", t.Pairs, t.match.Players[0].Limits); err != nil {
			return err
		}
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return errors.Join(encoder.Encode(&config), encoder.Close())
	})
}

// savedModel returns the player's model file, which it writes if there is none.
func (t *tuner) savedModel() (string, error) {
	if t.Player.Model == nil || t.Player.ModelFile != "" {
		return t.Player.ModelFile, nil
	}
	data, err := t.Player.Model.MarshalBinary()
	if err != nil {
		return "", fmt.Errorf("save the player's model: %w", err)
	}
	path := filepath.Join(t.Dir, "model.sentei")
	return path, atomicfile.WriteBytes(path, data)
}

// playerYAML returns the player as an entry of the config's players section,
// with a program, folder and model that are found from any working folder.
func playerYAML(p PlayerSpec) *yaml.Node {
	entry := &yaml.Node{Kind: yaml.MappingNode}
	put := func(key string, value *yaml.Node) { entry.Content = append(entry.Content, yamlText(key), value) }
	add := func(key string, value any) {
		if text := fmt.Sprint(value); text != "" {
			put(key, yamlText(text))
		}
	}
	if p.outside() {
		if path, err := protocol.LookPath(p.Command, p.Dir); err == nil && filepath.Base(p.Command) != p.Command {
			p.Command = path
		}
		add("cmd", p.Command)
		args := &yaml.Node{Kind: yaml.SequenceNode}
		for _, arg := range p.Args {
			args.Content = append(args.Content, yamlText(arg))
		}
		if len(p.Args) > 0 {
			put("arg", args)
		}
		add("dir", absoluteIfSet(p.Dir))
		add("ponder", unlessZero(p.Ponder))
		add("restart", unlessZero(p.Restart))
	} else {
		if p.Model != nil {
			p.Preset = cmp.Or(p.Preset, p.Model.Preset)
		}
		add("preset", cmp.Or(p.Preset, pruning.Learned))
		add("model", absoluteIfSet(p.ModelFile))
		add("eval", p.Evaluator)
		add("threads", unlessZero(p.Threads))
		add("hash", unlessZero(p.HashMB))
		add("overhead", unlessZero(p.MoveOverhead))
	}
	for limit := range strings.SplitSeq(p.Limits.String(), ",") {
		key, value, _ := strings.Cut(limit, "=")
		add(key, value)
	}
	for _, option := range p.Options {
		put("option."+option.Key, yamlText(option.Value))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Params)) {
		add(name, p.Params[name])
	}
	return entry
}

// yamlText returns a node that reads back as text, with quotes unless it is a
// number or needs none.
func yamlText(text string) *yaml.Node {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	}
	node := new(yaml.Node)
	node.SetString(text)
	return node
}

func absoluteIfSet(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && path != "" {
		return absolute
	}
	return path
}
