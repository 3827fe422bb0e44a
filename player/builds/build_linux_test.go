package builds

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/search"
)

// The test binary also serves as a run to kill.
func TestMain(m *testing.M) {
	if program := os.Getenv("BUILDS_TEST_HOLD"); program != "" {
		b, err := Snapshot(protocol.Config{Command: program})
		fmt.Println(err)
		time.Sleep(10 * time.Minute)
		b.Close()
	}
	os.Exit(m.Run())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
}

// compile returns the content of two builds of testdata/engine.c, and of their library.
func compile(t *testing.T) (builds [2]string, library string) {
	dir := t.TempDir()
	gcc := func(out string, args ...string) string {
		out = filepath.Join(dir, out)
		if text, err := exec.Command(testenv.Program(t, "gcc"),
			append(args, "-o", out)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, text)
		}
		content, err := os.ReadFile(out)
		must(t, err)
		return string(content)
	}
	write(t, dir+"/lib.c", "int library(void) { return 7; }")
	library = gcc("libown.so", "-shared", "-fPIC", dir+"/lib.c")
	for i := range builds {
		builds[i] = gcc("engine", "testdata/engine.c", fmt.Sprint("-DBUILD=", i+1), "-L"+dir, "-lown",
			"-Wl,-rpath,$ORIGIN/../lib")
	}
	return builds, library
}

// rig is an engine in bin, with its library in lib.
type rig struct {
	*testing.T
	dir    string
	config protocol.Config
	build  *Build
}

func newRig(t *testing.T, program, library string) *rig {
	r := &rig{T: t, dir: realPath(t.TempDir())}
	r.config.Command = r.at("bin/engine")
	for name, content := range map[string]string{
		"bin/engine": program, "bin/beside": "found", "bin/eval/nn.bin": "1", "lib/libown.so": library,
	} {
		write(t, r.at(name), content)
	}
	return r
}

func (r *rig) at(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) replace(name, content string) {
	must(r.T, os.Remove(r.at(name)))
	write(r.T, r.at(name), content)
}

// play starts the engine, asks it for a move, and returns its id name.
func (r *rig) play() (name string, err error) {
	if r.build == nil {
		r.build, err = Snapshot(r.config)
		must(r.T, err)
		r.Cleanup(r.build.Close)
	}
	engine, err := r.build.Start(r.Context(), chess.Game(), r.config)
	if err != nil {
		return "", err
	}
	defer engine.Close()
	_, err = searchpool.Ask(r.Context(), engine, games.Record{Start: chess.Game().Start()}, search.Limits{Depth: 1}, 0)
	return engine.Name(), err
}

func (r *rig) wantFirstBuild() {
	r.Helper()
	if name, err := r.play(); err != nil || name != "1 7 found found found" {
		r.Fatalf("the engine is %q, error %v", name, err)
	}
}

func (r *rig) copies() []string {
	paths, _ := filepath.Glob(r.at("bin/.*"))
	return paths
}

func TestBuild(t *testing.T) {
	builds, library := compile(t)
	bystanders := []string{"bin/nets/next.nnue", "bin/gen2.bin", "bin/engine.c"}

	for name, change := range map[string]func(r *rig){
		"replaced":           func(r *rig) { r.replace("bin/engine", builds[1]) },
		"rewritten in place": func(r *rig) { write(r.T, r.at("bin/engine"), builds[1]) },
		"other networks and its source change": func(r *rig) {
			for _, name := range bystanders {
				write(r.T, r.at(name), "2")
			}
		},
		"deleted": func(r *rig) { must(r.T, os.Remove(r.at("bin/engine"))) },
		"built afresh with all its files": func(r *rig) {
			must(r.T, os.RemoveAll(r.at("bin")))
			for name, content := range map[string]string{"engine": builds[1], "beside": "found", "eval/nn.bin": "1"} {
				write(r.T, r.at("bin/"+name), content)
			}
		},
	} {
		t.Run("goes on when "+name, func(t *testing.T) {
			r := newRig(t, builds[0], library)
			for _, name := range bystanders {
				write(t, r.at(name), "1")
			}
			r.wantFirstBuild()
			change(r)
			r.wantFirstBuild()
			if r.build.Close(); r.copies() != nil {
				t.Errorf("%v was left", r.copies())
			}
		})
	}

	wrap := func(r *rig) {
		r.config.Command = r.at("bin/run")
		write(r.T, r.config.Command, "#!/bin/sh\nHERE=$(dirname \"$0\")\n\"$HERE/engine\" ../data/net\n")
	}
	tables := func(r *rig) {
		r.config.Options = []protocol.Setting{{Name: "Tables", Value: r.at("lib") + ":" + r.at("data")}}
	}
	for name, c := range map[string]struct {
		setUp   func(r *rig)
		changed string
	}{
		"its library":            {nil, "lib/libown.so"},
		"an option's default":    {nil, "bin/eval/nn.bin"},
		"a list of folders":      {tables, "data/net"},
		"a new file in a folder": {tables, "data/more"},
		"a network that was missing": {func(r *rig) {
			r.config.Options = []protocol.Setting{{Name: "EvalDir", Value: r.at("later")}}
		}, "later/nn.bin"},
		"a network that it names":   {func(r *rig) { write(r.T, r.at("bin/nets/own.nnue"), "1") }, "bin/nets/own.nnue"},
		"a file that it keeps open": {func(r *rig) { write(r.T, r.at("bin/gen1.bin"), "1") }, "bin/gen1.bin"},
		"its wrapper":               {wrap, "bin/run"},
		"a wrapper's program":       {wrap, "bin/engine"},
		"a wrapper's file":          {wrap, "data/net"},
		"settings under its name":   {func(r *rig) { write(r.T, r.at("bin/engine.ini"), "1") }, "bin/engine.ini"},
		"a program that a wrapper computes": {func(r *rig) {
			r.config.Command = r.at("bin/run")
			write(r.T, r.config.Command, "#!/bin/sh\n\"$PWD\"/eng*\n")
		}, "bin/engine"},
	} {
		t.Run("stops for "+name, func(t *testing.T) {
			r := newRig(t, builds[0], library)
			if write(t, r.at("data/net"), "1"); c.setUp != nil {
				c.setUp(r)
			}
			r.wantFirstBuild()
			write(t, r.at(c.changed), "2")
			if _, err := r.play(); err == nil || !strings.Contains(err.Error(), r.at(c.changed)+" has ") {
				t.Errorf("error %v", err)
			}
		})
	}

	t.Run("takes no answer from a running engine after a change", func(t *testing.T) {
		r := newRig(t, builds[0], library)
		r.wantFirstBuild()
		engine, err := r.build.Start(t.Context(), chess.Game(), r.config)
		must(t, err)
		defer engine.Close()
		write(t, r.at("bin/eval/nn.bin"), "2")
		_, err = searchpool.Ask(t.Context(), engine, games.Record{Start: chess.Game().Start()}, search.Limits{Depth: 1},
			0)
		if err == nil || !strings.Contains(err.Error(), "nn.bin has changed") {
			t.Errorf("error %v", err)
		}
	})

	t.Run("sees through a kept size and time", func(t *testing.T) {
		r := newRig(t, builds[0], library)
		path, then := r.at("bin/eval/nn.bin"), time.Unix(1e9, 0)
		must(t, os.Chtimes(path, then, then))
		r.wantFirstBuild()
		write(t, path, "2")
		if must(t, os.Chtimes(path, then, then)); r.build.Check() == nil {
			t.Error("no error")
		}
	})

	t.Run("lets the engine write", func(t *testing.T) {
		r := newRig(t, builds[0], library)
		write(t, r.at("bin/eval/searches"), "earlier")
		write(t, r.at("dumps/earlier"), "")
		r.config.Options = []protocol.Setting{
			{Name: "Trace", Value: r.at("bin/eval/searches")}, {Name: "Dump", Value: r.at("dumps")},
		}
		r.wantFirstBuild()
		r.wantFirstBuild()
		if write(t, r.at("bin/eval/nn.bin"), "2"); r.build.Check() == nil {
			t.Error("the rest of the folder is not watched")
		}
	})

	t.Run("leaves no copy after a kill", func(t *testing.T) {
		r := newRig(t, builds[0], library)
		write(t, r.at("bin/.sentei-copy-ABANDONED2"), "")
		run := exec.Command(os.Args[0])
		run.Env = append(os.Environ(), "BUILDS_TEST_HOLD="+r.config.Command)
		output, err := run.StdoutPipe()
		must(t, err)
		must(t, run.Start())
		defer func() { _, _ = run.Process.Kill(), run.Wait() }()
		bufio.NewScanner(output).Scan()
		r.wantFirstBuild()
		if r.build.Close(); len(r.copies()) != 1 || strings.Contains(r.copies()[0], "ABANDONED") {
			t.Fatalf("the copies are %v, want only the other run's", r.copies())
		}
		must(t, run.Process.Kill())
		for deadline := time.Now().Add(time.Minute); r.copies() != nil; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%v was left", r.copies())
			}
		}
	})
}

func TestALargeFolderIsKnownBySamples(t *testing.T) {
	w := &watch{path: t.TempDir()}
	table := filepath.Join(w.path, "table")
	hashOf := func(start string) string {
		write(t, table, start)
		must(t, os.Truncate(table, 500*largeFolder))
		must(t, w.begin())
		return w.Hash
	}
	if first := hashOf("a"); hashOf("a") != first || hashOf("b") == first {
		t.Error("the hash does not follow the content")
	}
}
