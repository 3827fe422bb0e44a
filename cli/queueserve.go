package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/queue"
)

// outputFile, in a test's folder, has what its command last printed.
const outputFile = "output.txt"

func (a *app) queueServeCommand() *cobra.Command {
	server := &queue.Server{Note: a.note, Warn: a.warn}
	cmd := &cobra.Command{
		Use:   "serve FOLDER",
		Short: "Play a queue's tests, here and on workers",
		Long: `Plays the tests one at a time, and waits for more. After a crash or a reboot the
same command goes on where it stopped, and its workers come back by themselves.
The tests' engines are started, so serve only a folder that you trust.`,
		Example: `  sentei queue serve runs/q
  sentei queue serve runs/q --listen 0.0.0.0:4222 --jobs 0`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().BoolVar(&server.UntilEmpty, "until-empty", false, "end, with the workers, when no test is left to play")
	spread := a.addSpreadFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if server.Dir, err = filepath.Abs(args[0]); err != nil {
			return err
		}
		spread.Queue = true
		if workers, err := a.spreadWork(spread); err != nil {
			return err
		} else if workers != nil {
			server.Workers = spread.coordinator
		}
		played := map[int]bool{}
		server.Run = func(ctx context.Context, t queue.Test, report func(queue.Standing)) error {
			played[t.ID] = true
			return a.runTest(ctx, t, &queuedRun{dir: server.Dir, console: a.console, spread: spread, report: report})
		}
		err = server.Serve(cmd.Context())
		if spread.close(err); err == nil && a.json {
			err = a.printTests(server.Dir, nil)
		}
		return cmp.Or(err, firstBroken(server.Dir, played))
	}
	return cmd
}

// firstBroken keeps a script from taking a test that ended with an error for one that was played.
func firstBroken(dir string, played map[int]bool) error {
	q, err := queue.Read(dir)
	for _, t := range q.Tests {
		if played[t.ID] && t.State == queue.Broken {
			return fmt.Errorf("test %d ended with an error: %s", t.ID, t.Problem)
		}
	}
	return err
}

// runTest runs a test's command in this process, from the folder in which it was added.
func (a *app) runTest(ctx context.Context, t queue.Test, q *queuedRun) (err error) {
	if q.queuedCommand, err = parseQueuedCommand(t.Command); err != nil {
		return err
	}
	dir := filepath.Join(q.dir, queue.Folder(t.ID))
	flags := []string{"--config=" + noConfig, "--out=" + dir}
	if jobs := a.gamesAtOnce(a.command); jobs > 0 && !q.idle() {
		flags = append(flags, fmt.Sprint("--jobs=", jobs))
	}
	if a.quiet {
		flags = append(flags, "--quiet")
	}
	var output bytes.Buffer
	p := a.process
	p.args, p.stdout, p.queued, p.resumed = q.words(flags...), &output, q, &rerun{dir: q.Dir, presets: q.Players}
	defer p.resumed.enter(a)()
	err = newApp(p, a.games).execute(ctx)
	if output.Len() == 0 || !hasFile(dir, journal.FileName) {
		return err
	}
	if ctx.Err() == nil && !a.json {
		_ = a.print(nil, func(w io.Writer) { writeLine(w, "Test %d: %s\n\n%s", t.ID, t.Name, &output) }) // It is saved.
	}
	return cmp.Or(err, atomicfile.WriteBytes(filepath.Join(dir, outputFile), output.Bytes()))
}
