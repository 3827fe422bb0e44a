package revision

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/sys/cputime"
	"github.com/sentei/sentei/player/protocol"
)

// compile builds the files in tree, and returns the program's path.
func (c Cache) compile(ctx context.Context, s Source, tree string) (string, error) {
	// Makefiles write ./$(EXE), so this is a plain name.
	exe := "engine-" + Short(s.Commit)
	command, shown := shellCommand(s.Build), s.Build
	if s.Build == "" {
		words := usualCommand(tree, exe)
		if words == nil {
			return "", fmt.Errorf("commit %s has no Makefile, Cargo.toml or go.mod at its top, and no Makefile in "+
				"src; say how to build it with build=COMMAND", Short(s.Commit))
		}
		// Only an argument outranks a Makefile's own network.
		if words[0] == "make" && network() != "" {
			words = append(words, "EVALFILE="+network())
		}
		command, shown = exec.Command(words[0], words[1:]...), strings.Join(words, " ")
	}
	log, err := os.Create(filepath.Join(filepath.Dir(tree), "build.log"))
	if err != nil {
		return "", err
	}
	defer func() { _ = log.Close() }()
	c.notef("building %s (%s): %s", cmp.Or(s.Revision, "the commit"), Short(s.Commit), shown)
	var last tail
	before, output := programs(tree), io.MultiWriter(log, &last)
	command.Dir, command.Stdout, command.Stderr = tree, output, output
	command.Env = slices.Concat(environment(), command.Env,
		[]string{"EXE=" + exe, "CARGO_TARGET_DIR=target", "PWD=" + tree})
	if network() != "" {
		command.Env = append(command.Env, "EVALFILE="+network())
	}
	if err := protocol.RunTool(ctx, command); errors.As(err, new(*exec.ExitError)) {
		return "", fmt.Errorf("the build of %s failed (%s: %w); all its output is in %s\n%s",
			Short(s.Commit), shown, err, log.Name(), last.lines(25))
	} else if err != nil {
		return "", fmt.Errorf("build %s: %w", Short(s.Commit), err)
	}
	program, err := newProgram(tree, exe, before)
	if err != nil {
		return "", fmt.Errorf("the build of %s (%s) %w; give a build=COMMAND that writes the engine to $EXE",
			Short(s.Commit), shown, err)
	}
	if s.Build == "" && command.Args[0] == "cargo" {
		// The rest of cargo's output may take gigabytes.
		moved := filepath.Join(tree, exe+filepath.Ext(program))
		return moved, errors.Join(atomicfile.Rename(program, moved), os.RemoveAll(filepath.Join(tree, "target")))
	}
	return program, nil
}

var (
	usesEXE     = regexp.MustCompile(`\bEXE\b`)
	mainPackage = regexp.MustCompile(`(?m)^package main\b`)
)

// usualCommand returns nil if nothing shows how the files are built. A Makefile that
// does not follow OpenBench's convention is the last choice.
func usualCommand(tree, exe string) (words []string) {
	for _, dir := range []string{".", "src", "source"} {
		for _, name := range []string{"GNUmakefile", "makefile", "Makefile"} {
			text, err := os.ReadFile(filepath.Join(tree, dir, name))
			byMake := []string{"make", "-C", dir, fmt.Sprint("-j", cputime.Cores()), "EXE=" + exe}
			if usesEXE.Match(text) {
				return byMake
			} else if err == nil && words == nil {
				words = byMake
			}
		}
	}
	switch {
	case exists(tree, "Cargo.toml"):
		return []string{"cargo", "build", "--release"}
	case exists(tree, "go.mod"):
		sources, _ := fs.Glob(os.DirFS(tree), "*.go") // The pattern is sound.
		packages := "./..."
		for _, name := range sources {
			text, _ := os.ReadFile(filepath.Join(tree, name)) // The compiler reports a fault.
			if mainPackage.Match(text) && !bytes.Contains(text, []byte("//go:build ignore")) {
				packages = "."
			}
		}
		return []string{"go", "build", "-o", exe + ".d/", packages}
	}
	return words
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// notEngine matches libraries, and the folders in which build tools keep programs of their own.
var notEngine = regexp.MustCompile(`\.(so[.\d]*|dylib|dll)$|(^|/)(\.git|CMakeFiles|\.zig-cache)$|` +
	`(^|/)target/.*/(build|deps|examples)$`)

// programs lists the files that can be run, relative to tree.
func programs(tree string) (paths []string) {
	_ = fs.WalkDir(os.DirFS(tree), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || notEngine.MatchString(path) {
			if entry != nil && entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() &&
			(info.Mode()&0o100 != 0 || runtime.GOOS == "windows" && filepath.Ext(path) == ".exe") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// newProgram finds the program named exe, or else the only one that the build has made.
func newProgram(tree, exe string, before []string) (string, error) {
	made := slices.DeleteFunc(programs(tree), func(path string) bool { return slices.Contains(before, path) })
	for _, path := range made {
		if len(made) == 1 || strings.TrimSuffix(filepath.Base(path), ".exe") == exe {
			return filepath.Join(tree, path), nil
		}
	}
	if len(made) == 0 {
		return "", errors.New("made no program")
	}
	return "", fmt.Errorf("made %d programs, such as %s and %s", len(made), made[0], made[1])
}

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 16 << 10
	if t.text = append(t.text, p...); len(t.text) > 2*kept {
		t.text = slices.Clone(t.text[len(t.text)-kept:])
	}
	return len(p), nil
}

// lines returns the last n.
func (t *tail) lines(n int) string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(t.text), "\r", "")), "\n")
	return strings.Join(lines[max(len(lines)-n, 0):], "\n")
}
