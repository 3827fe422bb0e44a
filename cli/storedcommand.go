package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
)

const (
	commandFile    = journal.FileName + ".command"
	commandVersion = 1
	// hiddenLogin stands for a server's password, which is not stored.
	hiddenLogin = "://LOGIN@"
)

// storedCommand is the last command that worked in a run's folder, with all that it took from
// variables and the config file.
type storedCommand struct {
	Version int `json:"version"`
	// Dir is the working folder.
	Dir     string              `json:"dir"`
	Command []string            `json:"command"`
	Args    []string            `json:"args"`
	Flags   map[string][]string `json:"flags"`
	// Players holds the config file's presets that were used.
	Players map[string][]player.KeyValue `json:"players,omitempty"`
	// The run's folder is the value of the flag FolderFlag, and then Suffix.
	FolderFlag string `json:"folder_flag"`
	Suffix     string `json:"suffix,omitempty"`
	// Piped names the inputs that could be read only once.
	Piped []string `json:"piped,omitempty"`
}

// words returns the command line, with further flags.
func (c storedCommand) words(flags ...string) []string {
	words := slices.Clone(c.Command)
	for _, name := range slices.Sorted(maps.Keys(c.Flags)) {
		for _, value := range c.Flags[name] {
			words = append(words, "--"+name+"="+value)
		}
	}
	words = append(words, flags...)
	if slices.ContainsFunc(c.Args, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		words = append(words, "--")
	}
	return append(words, c.Args...)
}

// shellLine writes a command line for the user to read, without logins.
func (a *app) shellLine(words []string) string {
	line := shellWord(a.name)
	for _, word := range words {
		line += " " + shellWord(login.ReplaceAllString(word, hiddenLogin))
	}
	return line
}

// noteCommand takes the flags before the command changes any.
func (a *app) noteCommand(cmd *cobra.Command) {
	a.stored = storedCommand{
		Version: commandVersion, Command: strings.Fields(cmd.CommandPath())[1:],
		Flags: map[string][]string{}, Players: map[string][]player.KeyValue{},
	}
	for _, arg := range cmd.Flags().Args() {
		a.stored.Args = append(a.stored.Args, revision.Redact(arg))
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Changed || slices.Contains([]string{"config", "json", "quiet", "overwrite"}, flag.Name) {
			return
		}
		for _, value := range valuesOf(flag) {
			if slices.Contains(networkFlags, flag.Name) {
				value = login.ReplaceAllString(value, hiddenLogin)
			}
			a.stored.Flags[flag.Name] = append(a.stored.Flags[flag.Name], revision.Redact(value))
		}
	})
	_, _, dir := a.locateRun()
	a.folderBusy = locked(dir)
}

// notePresets adds the presets that settings build on to the stored command.
func (a *app) notePresets(description string) {
	for i, part := range strings.Split(description, ",") {
		key, name, _ := strings.Cut(part, "=")
		if key, name = strings.TrimSpace(key), strings.TrimSpace(name); i == 0 && name == "" {
			key, name = "preset", key
		}
		if key != "preset" || a.stored.Players == nil || a.stored.Players[name] != nil {
			continue
		}
		for _, s := range a.presets[name] {
			s.Value = revision.Redact(s.Value)
			if a.stored.Players[name] = append(a.stored.Players[name], s); s.Key == "preset" {
				a.notePresets(s.Value)
			}
		}
	}
}

// locateRun returns the folder in which the command would keep a journal, and how its flags name that.
func (a *app) locateRun() (flagName, suffix, dir string) {
	out := a.command.Flag("out")
	if out == nil {
		return "", "", ""
	}
	path := out.Value.String()
	if placeholder(out) == "folder" {
		return "out", "", cmp.Or(path, a.chosenFolder)
	}
	for name, usual := range map[string]string{"keep": ".games", "cache": ".cache"} {
		if flag := a.command.Flag(name); flag != nil && placeholder(flag) == "folder" {
			return name, "", cmp.Or(flag.Value.String(), path+usual)
		}
	}
	return "out", ".partial", path + ".partial"
}

func locked(dir string) bool {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer func() { _ = folder.Close() }()
	return journal.InUse(folder)
}

// storeCommand writes the command into its run's folder, once the run has taken that. A command
// that the folder refuses thus leaves the stored one alone. The first update of every bar calls it.
func (a *app) storeCommand() {
	if a.command == nil || a.folderBusy {
		return
	}
	var dir string
	if a.stored.FolderFlag, a.stored.Suffix, dir = a.locateRun(); !locked(dir) {
		return
	}
	a.folderBusy = true
	delete(a.stored.Flags, a.stored.FolderFlag)
	for i := 1; i < len(a.aliases); i += 2 {
		a.stored.Piped = append(a.stored.Piped, a.aliases[i])
	}
	a.stored.Dir, _ = os.Getwd() // Without it the run is resumed where the user then is.
	path := filepath.Join(dir, commandFile)
	data, err := json.MarshalIndent(a.stored, "", " ")
	if err == nil {
		err = atomicfile.WriteBytes(path, append(data, '\n'))
	}
	if err != nil {
		a.warnf("only the same command can go on with this run: %v", err)
	}
	a.cleanups = append(a.cleanups, func() {
		// A run that ends without a journal leaves no trace, and could not remove its folder.
		if !hasFile(dir, journal.FileName) && os.Remove(path) == nil &&
			(a.stored.Suffix != "" || a.chosenFolder != "") {
			_ = os.Remove(dir) // It stays if it holds the user's files.
		}
	})
}

func hasFile(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return err == nil && info.Mode().IsRegular()
}

func parseStoredCommand(data []byte) (c storedCommand, err error) {
	switch err = json.Unmarshal(data, &c); {
	case c.Version > commandVersion:
		err = fmt.Errorf("it has format version %d, and this program reads up to %d", c.Version, commandVersion)
	case err == nil && (c.Version < 1 || len(c.Command) == 0 || c.Flags == nil ||
		!slices.Contains(outputFlags, c.FolderFlag)):
		err = errors.New("it holds no command")
	}
	return c, err
}
