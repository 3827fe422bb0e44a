package protocol

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
)

// debianGames is where Debian installs engines. It is often not on the PATH.
const debianGames = "/usr/games"

// LookPath returns the absolute path of a command. A bare name is looked for
// on the PATH and then in Debian's games directory. A relative path starts
// from dir if the program is there, and otherwise from the current folder.
func LookPath(command, dir string) (string, error) {
	if command == "" {
		return "", errors.New("no engine command given")
	}
	bare := filepath.Base(command) == command
	candidates := []string{command}
	searched := "on the PATH"
	if bare && runtime.GOOS != "windows" {
		candidates, searched = append(candidates, filepath.Join(debianGames, command)), searched+" or in "+debianGames
	}
	if dir != "" && !filepath.IsAbs(command) {
		inDir, err := filepath.Abs(filepath.Join(dir, command))
		if err != nil {
			return "", fmt.Errorf("find engine %q: %w", command, err)
		}
		if bare {
			candidates = append(candidates, inDir)
		} else {
			candidates = []string{inDir, command}
		}
	}
	var cause error
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err == nil {
			return filepath.Abs(path)
		}
		if !errors.Is(err, exec.ErrNotFound) && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, exec.ErrDot) {
			cause = errors.Unwrap(err)
		}
	}
	if cause != nil {
		return "", fmt.Errorf("cannot run engine %q: %w", command, cause)
	}
	if !bare {
		return "", fmt.Errorf("cannot run engine %q: %w", command, fs.ErrNotExist)
	}
	hint := ""
	if exists(command) || exists(command+".exe") {
		hint = fmt.Sprintf(`; for the one in this folder write ".%c%s"`, filepath.Separator, command)
	}
	return "", fmt.Errorf("engine %q is not %s%s", command, searched, hint)
}
