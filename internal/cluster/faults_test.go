//go:build unix

package cluster_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/sentei/sentei/internal/cluster"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
)

type process struct {
	*exec.Cmd
	stdout, stderr cluster.Transcript
	wait           func() error
}

func start(t testing.TB, prefix []string, args ...string) *process {
	words := slices.Concat(prefix, os.Args[:1], args)
	p := &process{Cmd: exec.Command(words[0], words[1:]...)}
	// What a killed process leaves behind goes with the test.
	p.Env = append(os.Environ(), asProgram+"=1", "TMPDIR="+t.TempDir(), "GOMAXPROCS=2")
	p.Stdout, p.Stderr, p.wait = &p.stdout, &p.stderr, sync.OnceValue(p.Wait)
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("%q:\n%s", args, &p.stderr)
		}
	})
	return p
}

func (p *process) kill() { _, _ = p.Process.Kill(), p.wait() }

var times = regexp.MustCompile(`"(seconds|nps|\w*ms_per_move)":[^,]*|\[(Date|Game\w+) .*|\{[^"}]*\}`)

// outcome returns what the process printed and wrote, without times and dates.
func (p *process) outcome(t *testing.T, file string) string {
	var ended atomic.Bool
	go func() { _ = p.wait(); ended.Store(true) }()
	if !cluster.Eventually(ended.Load) || p.wait() != nil {
		t.Fatal("the run did not finish well")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(file) == ".pgn" {
		data = bytes.Join(bytes.Fields(times.ReplaceAll(data, nil)), []byte(" "))
	}
	return times.ReplaceAllString(p.stdout.String(), "") + string(data)
}

// command is a run with --out OUT, which keeps a journal in folder and writes file.
type command struct {
	args         []string
	folder, file string
}

func (c command) start(t testing.TB, out string, args ...string) *process {
	return start(t, nil, slices.Concat(c.args, []string{"--seed", "7", "--json", "--out", out}, args)...)
}

func TestFaultsChangeNoResult(t *testing.T) {
	if *netns {
		enterNamespace(t)
	}
	local := t.TempDir()
	commands := map[string]command{
		"match": {
			strings.Fields("match hand,hash=1 none,hash=1,nodes=20 --nodes 50 --pairs 36 --max-plies 66 " +
				"--adjudicate=false"), "", "/games.pgn",
		},
		"collect": {append(strings.Fields("collect --player hand,hash=1 --nodes 50 --audit 0.5 --positions 4000 "+
			"--records"),
			filepath.Join(local, "match", "games.pgn")), ".partial", ""},
	}
	// The scenarios mostly wait, so they run at once on any number of cores.
	var scenarios sync.WaitGroup
	defer scenarios.Wait()
	for i, name := range []string{"match", "collect"} {
		c, out := commands[name], filepath.Join(local, name)
		want := c.start(t, out, "--jobs", "1").outcome(t, out+c.file)
		for j, form := range []string{"own", "outside"} {
			scenarios.Go(func() {
				t.Run(name+" on an "+form+" server", func(t *testing.T) {
					if got := c.suffer(t, 2*i+j, form == "outside"); got != want {
						t.Errorf("the workers give\n%.900q\nwant\n%.900q", got, want)
					}
				})
			})
		}
	}
}

func journalLines(dir string) int64 {
	data, _ := os.ReadFile(filepath.Join(dir, journal.FileName))
	return int64(bytes.Count(data, []byte("\n")))
}

// suffer runs the command on three workers, through every fault in turn.
func (c command) suffer(t *testing.T, number int, outside bool) string {
	out := filepath.Join(t.TempDir(), "out")
	read := func(name string) []byte {
		data, _ := os.ReadFile(filepath.Join(out+c.folder, name))
		return data
	}
	saved := func() int64 { return journalLines(out + c.folder) }
	var allowed atomic.Int64
	advance := func() {
		if allowed.Store(saved() + 1); !cluster.Eventually(func() bool { return saved() >= allowed.Load() }) {
			t.Fatal("the run does not go on")
		}
	}

	flags, scheme := []string{"--listen", "127.0.0.1:0"}, ""
	target := func() string {
		var secret struct{ Port int }
		if json.Unmarshal(read(work.SecretFile), &secret) != nil {
			return ""
		}
		return fmt.Sprint("127.0.0.1:", secret.Port)
	}
	if outside {
		url := cluster.OutsideServer(t, "-js")
		flags, scheme = []string{"--nats", url}, "nats://"
		target = func() string { return strings.TrimPrefix(url, scheme) }
	}
	link := newNetwork(t, number, target, func() bool { return saved() < allowed.Load() })
	flags = append(flags, "--jobs", "0", "--advertise", scheme+link.listener.Addr().String())

	coordinator := c.start(t, out, flags...)
	coordinator.stderr.Await(t, "worker --join")
	var workers [3]*process
	for i := range workers {
		workers[i] = start(t, link.prefix(), "worker", "--join", string(read(work.URLFile)), "--jobs", "1", "--name",
			fmt.Sprint("w", i))
	}
	for i := range workers {
		coordinator.stderr.Await(t, fmt.Sprintf("worker w%d joined", i))
	}
	advance()

	workers[0].kill()
	_ = workers[1].Process.Signal(syscall.SIGSTOP)
	advance()
	coordinator.stderr.Await(t, "worker w1 is silent")
	advance()
	_ = workers[1].Process.Signal(syscall.SIGCONT)
	advance()

	coordinator.kill()
	coordinator = c.start(t, out, flags...)
	advance()
	advance()

	link.cut(func() { allowed.Store(math.MaxInt64) })
	return coordinator.outcome(t, out+c.file)
}
