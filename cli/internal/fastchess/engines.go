package fastchess

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
)

// engine is what -engine and -each say.
type engine struct {
	command, name, dir string
	// settings are native, and limits holds those of them that a later word may take back.
	settings []player.KeyValue
	limits   map[string]string
	// What follows must be alike for all engines.
	game, margin, book, bookPlies string
}

func (t *translator) finishEngines() error {
	if len(t.engines) < 2 {
		return errors.New("a match needs -engine twice or more")
	}
	taken := map[string]int{}
	for i, words := range t.engines {
		// As in both runners, -each outranks an engine's own settings.
		e, err := t.readEngine(slices.Concat(words, t.each))
		if err == nil {
			err = t.share(e)
		}
		if err != nil {
			return fmt.Errorf("-engine %d: %w", i+1, err)
		}
		base := filepath.Base(e.command)
		name := cmp.Or(e.name, strings.TrimSuffix(base, filepath.Ext(base)), base)
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprint(name, "_", taken[name])
		}
		t.Players = append(t.Players, e.native(name))
	}
	if t.flags["game"] == nil {
		t.set("game", "chess")
	}
	if t.flags["time-margin"] == nil {
		t.set("time-margin", "0ms")
	}
	return nil
}

// share turns the settings that are the whole match's here into flags.
func (t *translator) share(e *engine) error {
	if e.limits["tc"] == "" && e.limits["movetime"] == "" && e.limits["byoyomi"] == "" {
		e.margin = ""
	}
	for _, s := range [][3]string{
		{"proto", "game", e.game}, {"timemargin", "time-margin", e.margin},
		{"book", "openings", e.book}, {"bookdepth", "opening-plies", e.bookPlies},
	} {
		key, flag, value := s[0], s[1], s[2]
		if old := t.flags[flag]; value != "" && old != nil && old[0] != value {
			return fmt.Errorf("%s= is not supported unless it is the same for the whole match", key)
		} else if value != "" {
			t.set(flag, value)
		}
	}
	if e.book != "" && !slices.Contains(t.each, "book="+e.book) {
		return errors.New("book= is not supported for one engine alone; give it to -each")
	}
	return nil
}

func (t *translator) readEngine(words []string) (*engine, error) {
	e := &engine{limits: map[string]string{}, margin: "0ms"}
	if t.chess960 {
		// The usual array is one of Chess960's too, and only this tells the engine.
		e.add("option."+protocol.Chess960Option, "true")
	}
	if err := e.read(words); err != nil {
		return nil, err
	}
	switch {
	case e.command == "":
		return nil, errors.New("it needs cmd=PROGRAM")
	case e.limits["tc"]+e.limits["movetime"]+e.limits["nodes"]+e.limits["depth"]+e.limits["byoyomi"] == "":
		return nil, errors.New("it needs a limit: tc=, st=, nodes= or depth=")
	}
	// Cutechess takes a whole command line, and both look in the working folder first.
	if parts := splitWords(e.command); len(parts) > 1 && !isFile(e.dir, e.command) {
		e.command = parts[0]
		for _, arg := range slices.Backward(parts[1:]) {
			e.settings = slices.Insert(e.settings, 0, player.KeyValue{Key: "arg", Value: arg})
		}
	}
	if filepath.Base(e.command) == e.command && isFile(e.dir, e.command) {
		e.command = "." + string(filepath.Separator) + e.command
	}
	return e, nil
}

func isFile(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	info, err := os.Stat(path)
	if err != nil && runtime.GOOS == "windows" {
		info, err = os.Stat(path + ".exe")
	}
	return err == nil && !info.IsDir()
}

func (e *engine) add(key, value string) {
	e.settings = append(e.settings, player.KeyValue{Key: key, Value: value})
}

func (e *engine) read(words []string) error {
	into := func(field *string) value { return func(text string) error { *field = text; return nil } }
	limit := func(key, unit string) value {
		return func(text string) error {
			if n, err := strconv.ParseFloat(text, 64); err == nil && n == 0 || text == "inf" || text == "infinite" {
				delete(e.limits, key)
				return nil
			}
			e.limits[key] = text + unit
			return new(player.Limits).Set(key, text+unit)
		}
	}
	known := keys{
		"cmd": into(&e.command), "name": into(&e.name), "dir": into(&e.dir), "conf": e.configure,
		"arg": func(text string) error { e.add("arg", text); return nil },
		"args": func(text string) error {
			for _, arg := range splitWords(text) {
				e.add("arg", arg)
			}
			return nil
		},
		"proto": choice(map[string]func(){"uci": func() { e.game = "chess" }, "usi": func() { e.game = "shogi" }}),
		"tc": func(text string) error {
			text = strings.TrimPrefix(strings.TrimPrefix(text, "inf/"), "infinite/")
			return limit("tc", "")(strings.ReplaceAll(text, "s", ""))
		},
		"st":      func(text string) error { return limit("movetime", "s")(strings.TrimSuffix(text, "s")) },
		"byoyomi": limit("byoyomi", "s"),
		"nodes":   limit("nodes", ""), "depth": limit("depth", ""), "plies": limit("depth", ""),
		"timemargin": number(0, func(n int) { e.margin = fmt.Sprint(n, "ms") }),
		"restart": choice(map[string]func(){
			"on": func() { e.add("restart", "on") }, "off": func() { e.add("restart", "off") }, "auto": nil,
		}),
		"ponder": boolean(func(on bool) { e.add("ponder", fmt.Sprint(on)) }),
		"book":   into(&e.book), "bookdepth": number(1, func(n int) { e.bookPlies = fmt.Sprint(2 * n) }),
	}
	for _, word := range words {
		key, text, _ := strings.Cut(word, "=")
		switch {
		case strings.HasPrefix(key, "option."):
			e.add(key, text)
			continue
		case slices.Contains([]string{"initstr", "stderr", "trust", "whitepov", "tscale", "debug"}, key):
			return fmt.Errorf("%s is not supported", key)
		case word == "ponder":
			word += "=true"
		}
		if err := known.read([]string{word}); err != nil {
			return err
		}
	}
	return nil
}

// configurations is cutechess's list of engines.
const configurations = "engines.json"

// configure takes the settings of the engine of that name.
func (e *engine) configure(name string) error {
	var all []struct {
		Name, Command, WorkingDirectory, Protocol, StderrFile string
		InitStrings                                           []string
		Ponder, WhitePOV                                      bool
		Options                                               []struct{ Name, Value, Default any }
	}
	data, err := os.ReadFile(configurations)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &all); err != nil {
		return fmt.Errorf("%s: %w", configurations, err)
	}
	for _, c := range all {
		if c.Name != name {
			continue
		}
		if c.StderrFile != "" || c.WhitePOV || strings.Join(c.InitStrings, "") != "" {
			return errors.New("stderrFile, whitepov and initStrings are not supported")
		}
		e.name, e.command, e.dir = c.Name, c.Command, c.WorkingDirectory
		for _, option := range c.Options {
			text := fmt.Sprint(option.Value)
			if n, isNumber := option.Value.(float64); isNumber {
				text = strconv.FormatFloat(n, 'f', -1, 64)
			}
			// The file lists every option that the engine has, changed or not.
			if option.Value != nil && fmt.Sprint(option.Value) != fmt.Sprint(option.Default) {
				e.add(fmt.Sprint("option.", option.Name), text)
			}
		}
		return e.read([]string{"proto=" + c.Protocol, fmt.Sprint("ponder=", c.Ponder)})
	}
	return fmt.Errorf("%s has no engine of that name", configurations)
}

// native starts the engine in the working folder unless it has a dir, as the runners do.
func (e *engine) native(name string) []player.KeyValue {
	all := []player.KeyValue{
		{Key: "cmd", Value: e.command}, {Key: "name", Value: name}, {Key: "dir", Value: cmp.Or(e.dir, ".")},
	}
	for _, key := range []string{"tc", "movetime", "byoyomi", "nodes", "depth"} {
		if text := e.limits[key]; text != "" {
			all = append(all, player.KeyValue{Key: key, Value: text})
		}
	}
	return append(all, e.settings...)
}
