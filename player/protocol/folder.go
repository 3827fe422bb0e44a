package protocol

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	// An interpreter's folder is not the engine's.
	interpreter = regexp.MustCompile(
		`(?i)^(python|pypy|node|java|perl|ruby|lua|dotnet|mono|wine|(ba|da|z)?sh|env|ssh|docker)[\d.]*(\.exe)?$`)
	pathName = regexp.MustCompile(`(?i)file|dir|path|folder|book|eval|net|nnue|model|weights`)
	// outputName marks an option or a flag whose file need not exist yet.
	outputName = regexp.MustCompile(`(?i)log|out`)
	fileName   = regexp.MustCompile(`\.[A-Za-z]\w*$`)
)

// Folder returns the engine's working folder, or "" for the caller's. Without a
// Dir, a program that is named by a path starts in its own, as under a GUI.
func (c Config) Folder() string {
	if name := filepath.Base(c.Command); c.Dir != "" || name == c.Command || interpreter.MatchString(name) {
		return c.Dir
	}
	// A plain word may be a subcommand as well as the file that shares its name.
	// Only in the caller's folder does it keep both meanings.
	if slices.ContainsFunc(c.Args, func(arg string) bool {
		_, value := splitFlag(arg)
		return !looksLikePath(value) && exists(value)
	}) {
		return ""
	}
	folder := absolute(filepath.Dir(c.Command))
	if folder == absolute(".") {
		return ""
	}
	return folder
}

// Locate returns the file or folder that the engine will take a path among its
// arguments or options for: the one in the caller's folder, or else in its own.
func (c Config) Locate(path string) string {
	if filepath.IsAbs(path) || c.Dir == "" && exists(path) {
		return path
	}
	return filepath.Join(c.Folder(), path)
}

// arguments returns Args as the engine must be given them in its Folder.
func (c Config) arguments() []string {
	args, previous := slices.Clone(c.Args), ""
	for i, arg := range c.Args {
		flag, value := splitFlag(arg)
		if looksLikePath(value) {
			args[i] = flag + c.anchor(previous+flag, value)
		}
		if previous = ""; flag == "" && strings.HasPrefix(arg, "-") {
			previous = arg
		}
	}
	return args
}

// optionValue is to an option's value what arguments is to Args.
func (c Config) optionValue(option Option, value string) string {
	if !option.IsText() || !looksLikePath(value) && !pathName.MatchString(option.Name) {
		return value
	}
	// Tablebases come in a list of folders.
	if parts := filepath.SplitList(value); len(parts) > 1 && slices.ContainsFunc(parts, exists) {
		for i, part := range parts {
			parts[i] = c.anchor(option.Name, part)
		}
		return strings.Join(parts, string(filepath.ListSeparator))
	}
	return c.anchor(option.Name, value)
}

// anchor makes a path absolute if it is meant from the caller's folder and the
// engine starts in its own. The name is that of its option or flag.
func (c Config) anchor(name, path string) string {
	folder := c.Folder()
	if c.Dir != "" || folder == "" || path == "" || filepath.IsAbs(path) {
		return path
	}
	if !exists(path) {
		// A bare name may be of a network inside the program, or in its EvalDir.
		written := filepath.Base(path) != path || outputName.MatchString(name) && fileName.MatchString(path)
		if !written || !exists(filepath.Dir(path)) || exists(filepath.Join(folder, path)) {
			return path
		}
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		return absolute(path) + string(filepath.Separator)
	}
	return absolute(path)
}

// splitFlag cuts "--flag=value" after its equals sign.
func splitFlag(arg string) (flag, value string) {
	at := strings.IndexByte(arg, '=') + 1
	return arg[:at], arg[at:]
}

func looksLikePath(text string) bool { return strings.ContainsAny(text, `./\`) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
