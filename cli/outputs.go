package cli

import (
	"cmp"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/file/place"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
)

// outputFlags name what a command writes: a file or a folder, as the word in
// backquotes in the flag's usage says.
var outputFlags = []string{"out", "log", "report", "keep", "cache", "games-out", "positions-out"}

// guardOutputs refuses a command line whose outputs would harm an input, each
// other, or a file that no command makes in that place. It runs before every command.
func (a *app) guardOutputs(cmd *cobra.Command, args []string) error {
	var files, folders []*pflag.Flag
	for _, name := range outputFlags {
		switch flag := cmd.Flag(name); {
		case flag == nil || flag.Value.String() == "" || flag.Value.String() == "-":
		case placeholder(flag) == "folder":
			folders = append(folders, flag)
		default:
			files = append(files, flag)
		}
	}
	for i, flag := range files {
		path := flag.Value.String()
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue // A device loses nothing, and a folder cannot be opened.
		}
		for _, other := range slices.Concat(files[:i], folders) {
			if place.Same(path, other.Value.String()) {
				return usagef("--%s and --%s name the same file", flag.Name, other.Name)
			}
		}
		for _, folder := range folders {
			if isRunFile(path, folder.Value.String()) {
				return usagef("--%s %s is a file that the run in --%s needs for itself", flag.Name, path, folder.Name)
			}
		}
		if victim := cmp.Or(a.inputAt(path, cmd, args), a.valuableAt(flag, cmd)); victim != "" {
			return usagef("--%s %s would overwrite %s", flag.Name, path, victim)
		}
		a.survivePipes()
	}
	return nil
}

// input is a file or a folder that a command reads.
type input struct{ kind, path string }

// inputs returns all that the arguments, the flags and their players name.
func (a *app) inputs(cmd *cobra.Command, args []string) []input {
	paths := flagValues(cmd, "file", "files", "folder", "name", "names", "URL")
	for _, list := range flagValues(cmd, "names") {
		paths = append(paths, strings.Split(list, ",")...)
	}
	players := flagValues(cmd, "player", "engine", "engines")
	form := strings.Fields(cmd.Use)[1:]
	for i, arg := range args {
		if len(form) > 0 && strings.Contains(form[min(i, len(form)-1)], "PLAYER") {
			players = append(players, arg)
		} else {
			paths = append(paths, arg)
		}
	}
	all := []input{{"config file", a.config.path}}
	for _, path := range paths {
		all = append(all, input{"input", path})
	}
	for _, text := range players {
		if player, err := player.ParseWith(strings.Join(a.each, ","), text, a.presets, Host()); err == nil {
			all = append(all, playerInputs(player)...)
		}
	}
	return all
}

func playerInputs(p player.Settings) []input {
	all := []input{{"model", p.ModelFile}, {"evaluation", p.Evaluator}}
	program, err := protocol.LookPath(p.Command, p.Dir)
	if err != nil {
		return append(all, input{"engine", p.Command})
	}
	all = append(all, input{"engine", program})
	words := slices.Clone(p.Args)
	for _, option := range p.Options {
		words = append(words, option.Value)
	}
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=")
		for _, path := range []string{word, value} {
			for _, base := range []string{"", p.Dir, filepath.Dir(program)} {
				// A folder such as "." holds the user's other files too.
				if full := filepath.Join(base, path); path != "" && !place.Within(".", full) {
					all = append(all, input{"engine's file", full})
				}
			}
		}
	}
	return all
}

// inputAt names the input that the file at path is, or is part of, or else returns "".
// It compares files and not names, so it sees through links.
func (a *app) inputAt(path string, cmd *cobra.Command, args []string) string {
	target, err := os.Stat(path)
	if err != nil {
		return ""
	}
	// A folder is searched for games or samples, and may also hold what was made from them.
	remade := remakes(cmd, path)
	for _, in := range a.inputs(cmd, args) {
		found := false
		if file, ok := a.stdin.(*os.File); ok && in.path == "-" {
			info, err := file.Stat()
			found = err == nil && os.SameFile(info, target)
		} else if root, err := filepath.EvalSymlinks(in.path); err == nil && in.path != "" {
			_ = filepath.WalkDir(root, func(name string, _ fs.DirEntry, _ error) error {
				info, err := os.Stat(name)
				if found = err == nil && os.SameFile(info, target); found || remade {
					return fs.SkipAll
				}
				return nil
			})
		}
		if found {
			return "the " + in.kind + " " + in.path
		}
	}
	return ""
}

var (
	journalHeader = regexp.MustCompile(`^[0-9a-f]{8} \{"format":"sentei-journal"`)
	// programMarks start ELF, a Windows program, a script, and Mach-O for one processor or several.
	programMarks = []string{"\x7fELF", "MZ", "#!", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}
)

// remakes reports whether the file at path is of the format that the command itself
// writes to its --out.
func remakes(cmd *cobra.Command, path string) bool {
	format := map[string]container.Format{
		"collect": container.Samples, "pruning": container.Model, "ordering": container.Model,
		"eval": container.Evaluation,
	}[cmd.Name()]
	return cmd.LocalFlags().Lookup("out") != nil && path == cmd.Flag("out").Value.String() &&
		strings.HasPrefix(place.Head(path), string(cmp.Or(format, container.Weights)))
}

// valuableAt names an existing file that is plainly no earlier output of the flag,
// although this command does not read it, or else returns "".
func (a *app) valuableAt(flag *pflag.Flag, cmd *cobra.Command) string {
	path := flag.Value.String()
	start := place.Head(path)
	writesGames := flag.Name == "out" && cmd.Flag("to") != nil || strings.HasSuffix(flag.Name, "-out")
	switch {
	case start == "" || remakes(cmd, path):
	case journalHeader.MatchString(start):
		return "a run's journal"
	case slices.ContainsFunc(programMarks, func(mark string) bool { return strings.HasPrefix(start, mark) }):
		return "a program"
	case strings.HasPrefix(start, container.Prefix):
		return "a model or samples of another kind than it makes"
	case !writesGames && a.namedAsRecords(place.Resolve(path)):
		return "a book or a file of games"
	case !strings.HasPrefix(http.DetectContentType([]byte(start)), "text/") && flag.Name != "log":
		return "a file that is neither text nor Sentei's own; remove it first, if that is meant"
	case strings.ContainsRune(start, 0) && flag.Name == "log":
		return "a file that is no log"
	}
	return ""
}

// namedAsRecords goes by the extension. CSV and text files are as likely to be results.
func (a *app) namedAsRecords(path string) bool {
	extension := strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), ".")
	return extension != "csv" && extension != "txt" &&
		slices.ContainsFunc(a.games, func(game *games.Game) bool { return slices.Contains(game.Extensions, extension) })
}

var runFileName = regexp.MustCompile(
	`(?i)^(` + journal.FileName + `|\.lock|games\.(pgn|csa)|` +
		`tuned(-\d+)?\.\w+|path\.csv|result\.json|.*\.(sentei|samples))$`)

// isRunFile reports whether a run in folder would itself make the file at path.
func isRunFile(path, folder string) bool {
	return place.Within(path, folder) && runFileName.MatchString(filepath.Base(place.Resolve(path)))
}
