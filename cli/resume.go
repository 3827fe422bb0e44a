package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
)

func (a *app) resumeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "resume FOLDER",
		Short: "Go on with the run in a folder",
		Long: `Repeats the last command of a match, tuning, run, collection or suite, in the
working folder and with the settings that it had. No config file is needed.

Flags of that command may follow, to change --jobs, --listen, the bounds of its
--sprt, or its length, except that "run" keeps its budget and pairs. The run's
engines are started, so resume only a folder that you trust.`,
		Example: `  sentei resume runs/my-change
  sentei resume runs/my-change --sprt -3,1 --jobs 4`,
		Args: cobra.ArbitraryArgs,
		// The flags are those of the stored command.
		DisableFlagParsing: true,
		RunE: func(cmd *cobra.Command, words []string) error {
			if slices.Contains(words, "--help") || slices.Contains(words, "-h") {
				return cmd.Help()
			}
			return a.resume(words)
		},
	}
}

// rerun ends a run of the program, to start it again with another command line.
type rerun struct {
	args    []string
	dir     string
	presets map[string][]player.KeyValue
}

func (*rerun) Error() string { return "another command is to run" }

func (r *rerun) execute(ctx context.Context, a *app, available []*games.Game) int {
	defer r.enter(a)()
	p := a.process
	p.args, p.resumed = r.args, r
	return execute(ctx, p, available)
}

// enter changes to the command's working folder.
func (r *rerun) enter(a *app) (leave func()) {
	back, _ := os.Getwd() // If it has gone, there is no way back.
	if r.dir != "" && os.Chdir(r.dir) != nil {
		a.warnf("the run began in %s, which is not there; its files are looked for from here", r.dir)
	}
	return func() { _ = os.Chdir(back) }
}

// resume returns a *rerun, unless it fails.
func (a *app) resume(words []string) error {
	at, dir := findRun(words)
	if at < 0 {
		return usagef("resume needs a run's folder; the form is: %s resume FOLDER [flags]", a.name)
	}
	stored, err := a.readStoredCommand(dir)
	if err != nil {
		return usageError{err}
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	changes, err := a.changedFlags(stored, slices.Delete(slices.Clone(words), at, at+1))
	if err != nil {
		return usageError{err}
	}
	path, named := strings.CutSuffix(dir, stored.Suffix)
	if !named {
		return usagef("the name of %s must end in %s, as it did", dir, stored.Suffix)
	}
	stored.Flags[stored.FolderFlag], stored.Flags["config"] = []string{path}, []string{noConfig}
	maps.Copy(stored.Flags, changes)
	for _, name := range slices.Sorted(maps.Keys(stored.Flags)) {
		if strings.Contains(strings.Join(stored.Flags[name], " "), hiddenLogin) {
			return usagef("the run's --%s had a login, which is not stored; give the flag again", name)
		}
	}
	if len(stored.Piped) > 0 {
		a.warnf("the run read %s, and needs the same input again", strings.Join(stored.Piped, " and "))
	}
	if a.quiet = slices.Equal(changes["quiet"], []string{"true"}); !a.quiet {
		a.notef("going on in %s with: %s", stored.Dir, a.shellLine(stored.words()))
	}
	return &rerun{stored.words(), stored.Dir, stored.Players}
}

// findRun returns which word names the run, or -1, and the run's folder. A file that
// is not yet whole stands for the folder beside it.
func findRun(words []string) (at int, dir string) {
	for i, word := range words {
		for _, suffix := range []string{"", ".partial", ".games", ".cache"} {
			if word != "" && hasFile(word+suffix, journal.FileName) {
				return i, word + suffix
			}
		}
	}
	if at = slices.IndexFunc(words, func(word string) bool { return !strings.HasPrefix(word, "-") }); at >= 0 {
		dir = words[at]
	}
	return at, dir
}

func (a *app) readStoredCommand(dir string) (storedCommand, error) {
	parent := filepath.Join(dir, "..")
	switch {
	case !hasFile(dir, journal.FileName):
		return storedCommand{}, fmt.Errorf("%s holds no run to go on with: it has no file %q", dir, journal.FileName)
	case hasFile(dir, commandFile):
	case hasFile(parent, commandFile):
		return storedCommand{}, fmt.Errorf("%s is a part of the run in %s; resume that", dir, parent)
	default:
		return storedCommand{}, explainMissingCommand(dir)
	}
	path := filepath.Join(dir, commandFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return storedCommand{}, err
	}
	stored, err := parseStoredCommand(data)
	if err != nil {
		err = fmt.Errorf("%s: %w; the command that began the run still goes on with it", path, err)
	}
	return stored, err
}

// explainMissingCommand lists the journal's settings. They cannot replace the command:
// a journal knows files by their content alone.
func explainMissingCommand(dir string) error {
	var explanation error
	err := journal.Read(dir, func(h journal.Header) error {
		var text strings.Builder
		for _, s := range h.Settings {
			if !strings.HasPrefix(s.Value, "sha256:") {
				fmt.Fprintf(&text, "\n  %s: %s", oneLine(s.Name), oneLine(s.Value))
			}
		}
		explanation = fmt.Errorf("%s has no stored command, since an earlier release or another program began its %s\n"+
			"Repeat its command once, with the same folder; report.html shows that, if it is there. From then on "+
			"resume works. The settings were:%s", dir, oneLine(h.Kind), &text)
		return explanation
	}, nil)
	return cmp.Or(explanation, err)
}

// changedFlags reads words as flags of the stored command. Their paths start from the user's working folder.
func (a *app) changedFlags(stored storedCommand, words []string) (map[string][]string, error) {
	root := newApp(a.process, a.games).rootCommand()
	cmd, rest, err := root.Find(stored.Command)
	if err != nil || len(rest) > 0 || cmd.DisableFlagParsing || cmd.Flag(stored.FolderFlag) == nil {
		return nil, fmt.Errorf("%q is no command that keeps a run", strings.Join(stored.Command, " "))
	}
	words = spreadLists(root, slices.Concat(stored.Command, words))[len(stored.Command):]
	if err := cmd.ParseFlags(words); err != nil {
		return nil, flagError(cmd, err)
	}
	if extra := cmd.Flags().Args(); len(extra) > 0 {
		return nil, fmt.Errorf("unexpected argument %q; resume takes one folder, and flags", extra[0])
	}
	if cmd.Flag(stored.FolderFlag).Changed {
		return nil, fmt.Errorf("a run stays in its folder, so resume takes no --%s", stored.FolderFlag)
	}
	changes := map[string][]string{}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		for _, value := range valuesOf(flag) {
			isPath := slices.Contains([]string{"file", "files", "folder"}, placeholder(flag))
			special := slices.Contains([]string{"", "-", noConfig}, value)
			if path, err := filepath.Abs(value); isPath && !special && err == nil {
				value = path
			}
			changes[flag.Name] = append(changes[flag.Name], value)
		}
	})
	return changes, nil
}
