package builds

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
)

const (
	// longestScript is how much of a script is searched for the names of files.
	longestScript = 1 << 20
	// A trial search is given trialTime, and given up after trialPatience.
	trialTime     = 20 * time.Millisecond
	trialPatience = 10 * time.Second
)

var (
	scriptName   = regexp.MustCompile(`(?i)\.(py|js|mjs|sh|rb|pl|lua|bat|cmd|ps1)$`)
	inputOption  = regexp.MustCompile(`(?i)eval|net|nnue|weights|model|book`)
	outputOption = regexp.MustCompile(`(?i)log|learn|save|out`)
	pathValue    = regexp.MustCompile(`[/\\]|\.[A-Za-z]`)
	comment      = regexp.MustCompile(`(?m)^\s*#.*`)
	// pathWord matches a quoted path with spaces as a whole.
	pathWord = regexp.MustCompile(`"[\pL\pN_./\\:+ -]+"|'[\pL\pN_./\\:+ -]+'|[\pL\pN_./\\:+-]+`)
)

// IsDataOption reports whether an option is, by its name, for a network or a book that the engine reads.
func IsDataOption(name string) bool {
	return inputOption.MatchString(name) && !outputOption.MatchString(name)
}

// survey finds the files that an engine plays with, other than its program.
type survey struct {
	config protocol.Config
	// program is the real path of that.
	program string
	began   time.Time
	found   []*watch
	// written holds the paths that the engine is known to write.
	written map[string]bool
}

// newSurvey comes before the engine's first start. A path that does not exist
// then is for the engine to write, unless its option's name says otherwise.
func newSurvey(program string, config protocol.Config) *survey {
	s := &survey{config: config, program: realPath(program), began: time.Now(), written: map[string]bool{}}
	for i, arg := range config.Args {
		_, value, _ := strings.Cut(arg, "=")
		s.addNamed(File{Label: fmt.Sprint("arg ", i+1), Arg: i + 1}, s.locate(arg, value))
	}
	for _, option := range config.Options {
		paths := s.locate(option.Value)
		// An engine may play on without a network, and must not be given one later.
		if paths == nil && IsDataOption(option.Name) && pathValue.MatchString(option.Value) {
			path, _ := filepath.Abs(config.Locate(option.Value))
			paths = []string{path}
		}
		s.addNamed(File{Label: "option." + option.Name, Option: option.Name}, paths)
	}
	for _, path := range namesakes(s.program) {
		s.addUnnamed(path, false)
	}
	s.readScript(s.program)
	// The list grows as it is read, since scripts name scripts.
	for i := 0; i < len(s.found); i++ {
		s.readScript(s.found[i].path)
	}
	return s
}

// locate returns all that the engine may take the texts for. Each is a path or a
// list of them, from its working folder or from its program's.
func (s *survey) locate(texts ...string) (paths []string) {
	for _, text := range texts {
		for _, name := range append([]string{text}, filepath.SplitList(text)...) {
			places := []string{s.config.Locate(name)}
			if !filepath.IsAbs(name) && !isInstalled(s.program) && filepath.Clean(name) != "." {
				places = append(places, filepath.Join(filepath.Dir(s.program), name))
			}
			for _, path := range places {
				path, _ = filepath.Abs(path)
				info, err := os.Stat(path)
				if name != "" && err == nil && (info.IsDir() || info.Mode().IsRegular()) &&
					!slices.ContainsFunc(paths, func(other string) bool { return realPath(other) == realPath(path) }) {
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

func (s *survey) addNamed(file File, paths []string) {
	label := file.Label
	for i, path := range paths {
		if i > 0 {
			file.Label = fmt.Sprintf("%s (%d)", label, i+1)
		}
		if !isLog(path) && !within(path, os.TempDir()) {
			s.found = append(s.found, &watch{File: file, path: path, code: isCode(path)})
		}
	}
}

// addUnnamed adds a file that the user has not named, unless it is the system's.
func (s *survey) addUnnamed(path string, code bool) {
	target := realPath(path)
	if target == s.program || systemFolder.MatchString(target) || copyName.MatchString(filepath.Base(path)) ||
		slices.ContainsFunc(s.found, func(w *watch) bool { return realPath(w.path) == target }) || isLog(path) {
		return
	}
	label, err := filepath.Rel(filepath.Dir(s.program), path)
	if err != nil || strings.HasPrefix(filepath.ToSlash(label), "../../") {
		label = path
	}
	s.found = append(s.found,
		&watch{File: File{Label: filepath.ToSlash(label)}, path: path, code: code || isCode(path)})
}

func isCode(path string) bool { return isFile(path) && (isScript(path) || isCompiled(path)) }

func isScript(path string) bool {
	return scriptName.MatchString(path) || bytes.Equal(head(path, 2), []byte("#!"))
}

// readScript adds the files that a script seems to name, such as the program that it wraps.
func (s *survey) readScript(script string) {
	if !isFile(script) || !isScript(script) {
		return
	}
	words := pathWord.FindAllString(comment.ReplaceAllString(string(head(script, longestScript)), ""), -1)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		word = strings.Trim(word, `"'`)
		// "$HERE/engine" starts with a variable, and "import search" leaves the extension out.
		_, rest, _ := strings.Cut(filepath.ToSlash(word), "/")
		dir := filepath.Dir(script)
		for _, path := range []string{
			s.config.Locate(word), filepath.Join(dir, word), filepath.Join(dir, rest),
			filepath.Join(dir, word+filepath.Ext(script)),
		} {
			if path, _ = filepath.Abs(path); isFile(path) {
				s.addUnnamed(path, false)
			}
		}
	}
}

// examine adds what a running engine shows: its options' defaults, and the code that it has loaded.
func (s *survey) examine(engine *protocol.Engine) {
	for _, option := range engine.Options() {
		set := slices.ContainsFunc(s.config.Options, func(setting protocol.Setting) bool {
			return strings.EqualFold(setting.Name, option.Name)
		})
		if set || !option.IsText() {
			continue
		}
		for _, path := range s.locate(option.Default) {
			// A default such as "." says nothing of what the engine reads.
			if !within(realPath(path), s.program) && filepath.Clean(option.Default) != "." {
				s.addUnnamed(path, false)
			}
		}
	}
	for _, path := range loadedCode(engine.ProcessID()) {
		// Some programs unpack themselves at every start.
		if !within(realPath(os.TempDir()), path) || stampOf(path).modified < s.began.UnixNano() {
			s.addUnnamed(path, true)
		}
	}
	s.addData(engine.ProcessID())
}

// inputs begins to watch all that has been found, but for what the engine writes.
func (s *survey) inputs(ctx context.Context, game *games.Game) (inputs []*watch, err error) {
	// What changes in only one of two trials was changed by someone else.
	var changed [2]map[*watch][]string
	if slices.ContainsFunc(s.found, func(w *watch) bool { return !w.code }) {
		if changed[0] = s.trial(ctx, game); len(changed[0]) > 0 {
			changed[1] = s.trial(ctx, game)
		}
	}
	for _, w := range s.found {
		w.ignored = map[string]bool{}
		for path := range w.list() {
			// The program is held or watched by itself.
			target := realPath(path)
			w.ignored[path] = s.written[target] || target == s.program && path != w.path ||
				slices.Contains(changed[0][w], path) && slices.Contains(changed[1][w], path)
		}
		// A folder that gains other files in each trial is for output.
		others := func(paths []string) bool {
			return slices.ContainsFunc(paths, func(path string) bool { return !w.ignored[path] })
		}
		if _, err := os.Stat(w.path); err != nil && w.Option == "" || w.ignored[w.path] ||
			others(changed[0][w]) && others(changed[1][w]) {
			continue
		}
		if err := w.begin(); err != nil {
			return nil, err
		}
		inputs = append(inputs, w)
	}
	return inputs, ctx.Err()
}

// trial has the engine play one move, and returns the files that changed meanwhile.
// Its faults are left for the run to meet.
func (s *survey) trial(ctx context.Context, game *games.Game) map[*watch][]string {
	before := map[*watch]map[string]stamp{}
	for _, w := range s.found {
		before[w] = w.list()
	}
	config := s.config
	config.Log, config.Ponder = nil, false
	if engine, err := protocol.Start(ctx, game, config); err == nil {
		if start := game.Start(); engine.NewGame(ctx) == nil {
			ctx, cancel := context.WithTimeout(ctx, trialPatience)
			defer cancel()
			_, _ = engine.Play(ctx, search.Turn{Position: start, Limits: search.Limits{MoveTime: trialTime}})
			engine.GameOver(games.Draw, start.Side())
		}
		maps.Copy(s.written, openForWriting(engine.ProcessID()))
		_ = engine.Close()
	}
	changed := map[*watch][]string{}
	for w, stamps := range before {
		if paths := differences(stamps, w.list()); len(paths) > 0 {
			changed[w] = paths
		}
	}
	return changed
}

func realPath(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func within(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
