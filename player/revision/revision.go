// Package revision builds engines from git, apart from any working tree, and keeps
// them by commit. Any number of processes may share a cache, and be killed at any time.
//
// A build is the folder builds/KEY of the cache. It holds the commit's files, and
// engine.json, which is written last. Copies of remote repositories lie in repos.
// Any of these folders may be removed while no run uses it, and each new build removes
// those that have long gone unused.
package revision

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sys/cpu"

	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
)

// Source says what to build.
type Source struct {
	// Revision is a branch, a tag, a commit or anything else by which git names a commit.
	Revision string
	// Repo is a folder or a URL. Empty means the repository of the working folder.
	Repo string
	// Build, unless empty, is a command that the shell runs at the top of the commit's files,
	// in place of make, cargo or go. It makes one program, or a file named $EXE.
	Build string
	// Commit, unless empty, is the full name of the commit, whatever Revision means by now.
	Commit string
}

// Engine is a finished build.
type Engine struct {
	// Program is the path to start.
	Program string `json:"program"`
	// Dir is the build's folder in the cache.
	Dir    string `json:"-"`
	Commit string `json:"commit"`
	// Bench and NPS are the nodes and the speed that "PROGRAM bench" gave after the build, or zero.
	Bench uint64 `json:"bench"`
	NPS   uint64 `json:"nps"`
	// StatedBench is the count in the commit's message, or zero.
	StatedBench uint64 `json:"stated_bench"`
	// Variables lists those of the environment that were set for the compiler, such as CFLAGS.
	Variables string `json:"variables"`
}

// Cache keeps builds. The zero value uses the folder sentei in the user's cache folder.
type Cache struct {
	Dir string
	// NeedsBench makes Build wait for a count as long as if the commit's message stated one.
	NeedsBench bool
	// Note, unless nil, is told of each step that may take long, and Warn of what may be a mistake.
	Note, Warn func(message string)
}

// Short abbreviates a commit's name.
func Short(commit string) string { return commit[:min(len(commit), 10)] }

// Build returns the engine of a source, which it resolves and compiles if need be. It
// is an error if the commit's message states another bench count than the engine gives.
func (c Cache) Build(ctx context.Context, s Source) (Engine, error) {
	s, err := c.Resolve(ctx, s)
	if err != nil {
		return Engine{}, err
	}
	// Engines are commonly compiled for the processor at hand, and machines may share a home folder.
	machine := fmt.Sprint(runtime.GOOS, runtime.GOARCH, cpu.X86, cpu.ARM64)
	set, err := variables()
	if err != nil {
		return Engine{}, err
	}
	dir, err := c.folder("builds", Short(s.Commit)+"-"+digest(s.Commit, s.Build, set, machine))
	if err != nil {
		return Engine{}, err
	}
	Engine{Dir: dir}.Keep()
	engine, found := readEngine(dir)
	if !found {
		if engine, err = c.buildOnce(ctx, s, dir, set); err != nil {
			return Engine{}, err
		}
	}
	if c.NeedsBench && engine.Bench == 0 {
		if engine.Bench, engine.NPS, err = runBench(ctx, engine.Program, true); err == nil {
			err = writeEngine(dir, engine)
		}
		if err != nil {
			return Engine{}, fmt.Errorf("take the bench count of commit %s: %w", Short(s.Commit), err)
		}
	}
	if engine.StatedBench != 0 && engine.Bench != engine.StatedBench {
		return Engine{}, fmt.Errorf("the message of commit %s states the bench count %d, but its build searches %d "+
			"nodes; correct the message with git commit --amend", Short(s.Commit), engine.StatedBench, engine.Bench)
	}
	return engine, nil
}

const engineFile = "engine.json"

func readEngine(dir string) (engine Engine, found bool) {
	data, err := os.ReadFile(filepath.Join(dir, engineFile))
	if err != nil || json.Unmarshal(data, &engine) != nil {
		return Engine{}, false
	}
	engine.Program, engine.Dir = filepath.Join(dir, engine.Program), dir
	info, err := os.Stat(engine.Program)
	return engine, err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// buildOnce leaves the work to another process, if one has begun it.
func (c Cache) buildOnce(ctx context.Context, s Source, dir, variables string) (Engine, error) {
	lock, err := c.lock(ctx, dir, "build "+Short(s.Commit))
	if err != nil {
		return Engine{}, err
	}
	defer func() { _ = lock.Close() }()
	if engine, found := readEngine(dir); found {
		return engine, nil
	}
	prune(filepath.Dir(dir))
	tree := filepath.Join(dir, "files")
	if err := errors.Join(os.RemoveAll(filepath.Join(dir, engineFile)), os.RemoveAll(tree)); err != nil {
		return Engine{}, err
	}
	message, err := c.checkOut(ctx, s, tree)
	if err != nil {
		return Engine{}, err
	}
	engine := Engine{Dir: dir, Commit: s.Commit, StatedBench: statedBench(message), Variables: variables}
	program, err := c.compile(ctx, s, tree)
	if err != nil {
		return Engine{}, err
	}
	engine.Bench, engine.NPS, err = runBench(ctx, program, engine.StatedBench != 0)
	if err != nil {
		return Engine{}, fmt.Errorf("check the bench count of commit %s: %w", Short(s.Commit), err)
	}
	engine.Program = program
	return engine, writeEngine(dir, engine)
}

func writeEngine(dir string, engine Engine) (err error) {
	if engine.Program, err = filepath.Rel(dir, engine.Program); err != nil {
		return err
	}
	data, err := json.Marshal(engine)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, engineFile), data)
}

// variables returns those that make two builds of a commit differ.
func variables() (string, error) {
	var set []string
	for name := range strings.FieldsSeq("CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS RUSTFLAGS GOAMD64") {
		if value := os.Getenv(name); value != "" {
			set = append(set, name+"="+value)
		}
	}
	// A network is known by its content, since authors train the next one into the same file.
	if path := network(); path != "" {
		hash, err := journal.HashFile(path)
		if err != nil {
			return "", invalid.Options(fmt.Errorf("the variable EVALFILE: %w", err))
		}
		set = append(set, "EVALFILE="+hash)
	}
	return strings.Join(set, " "), nil
}

// network returns the file that OpenBench's variable names, as a build in another folder finds it.
func network() string {
	path := os.Getenv("EVALFILE")
	if whole, err := filepath.Abs(path); path != "" && err == nil {
		return whole
	}
	return path
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

func (c Cache) folder(kind, name string) (string, error) {
	if c.Dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("find a folder for builds: %w", err)
		}
		c.Dir = filepath.Join(base, "sentei")
	}
	return filepath.Abs(filepath.Join(c.Dir, kind, name))
}

// lock waits for the sole use of a folder.
func (c Cache) lock(ctx context.Context, dir, deed string) (*journal.Lock, error) {
	for first := true; ; first = false {
		lock, err := journal.LockDir(dir)
		if !errors.Is(err, journal.ErrLocked) {
			return lock, err
		}
		if first {
			c.notef("waiting for another run to %s", deed)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (c Cache) notef(format string, args ...any) {
	if c.Note != nil {
		c.Note(fmt.Sprintf(format, args...))
	}
}
