package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/journal/queue"
)

func (a *app) queueCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "queue",
		Short: "Keep matches and tuning runs in a folder, and play them in turn",
		Long: `Keeps matches and tuning runs in a folder. "serve" plays them one at a time, here
and on workers. The other commands work whether or not that is running.`,
		Example: `  sentei queue add runs/q match git=my-change git=main --tc 8+0.08 --sprt 0,5 --then '--tc 40+0.4'
  sentei queue serve runs/q --listen 0.0.0.0:4222
  sentei queue list runs/q`,
	}
	cmd.AddCommand(a.queueAddCommand(), a.queueListCommand(), a.queueShowCommand(),
		a.queueEditCommand("stop", "Take tests out of the queue, and keep their games", (*queue.Queue).Stop),
		a.queueEditCommand("start", "Put back tests that were stopped, skipped or ended by an error",
			(*queue.Queue).Start),
		a.queuePriorityCommand(), pinnable(a.queueServeCommand()))
	return cmd
}

type testEdit = func(*queue.Queue, *queue.Test) error

func (a *app) queueEditCommand(name, short string, change testEdit) *cobra.Command {
	return &cobra.Command{
		Use: name + " FOLDER TEST...", Short: short, Args: cobra.MinimumNArgs(2),
		RunE: func(_ *cobra.Command, args []string) error { return a.editTests(args[0], args[1:], change) },
	}
}

func (a *app) queuePriorityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "priority FOLDER TEST... --to NUMBER",
		Short:   "Change which tests play first",
		Long:    "The highest priority plays first, and interrupts a lower one. Equals play in the order of adding.",
		Example: "  sentei queue priority runs/q 7 8 --to 1",
		Args:    cobra.MinimumNArgs(2),
	}
	priority := cmd.Flags().Int("to", 0, "the new priority, a whole `number` that may be negative")
	config.Mark(cmd.Flags().Lookup("to"), config.CommandLineOnly)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("to") {
			return usagef("priority needs --to NUMBER")
		}
		return a.editTests(args[0], args[1:], func(_ *queue.Queue, t *queue.Test) error {
			t.Priority = *priority
			return nil
		})
	}
	return cmd
}

func findTest(q *queue.Queue, word string) (*queue.Test, error) {
	id, err := strconv.Atoi(word)
	if err != nil {
		return nil, usagef("%q is not the number of a test", word)
	}
	return q.Find(id)
}

// editTests changes all of the tests or none, and prints them.
func (a *app) editTests(dir string, words []string, change testEdit) error {
	var ids []int
	err := queue.Edit(dir, func(q *queue.Queue) error {
		for _, word := range words {
			t, err := findTest(q, word)
			if err != nil {
				return err
			}
			ids = append(ids, t.ID)
		}
		// A test comes before those that wait for it.
		for _, id := range slices.Sorted(slices.Values(ids)) {
			if err := change(q, &q.Tests[id-1]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return a.printTests(dir, ids)
}

// listQueue leaves out the tests that ids does not hold, unless that is nil.
func listQueue(dir string, ids []int) (queue.Listing, error) {
	folder, err := os.OpenRoot(dir)
	if err != nil {
		return queue.Listing{}, fmt.Errorf("read the queue: %w", err)
	}
	defer func() { _ = folder.Close() }()
	l, err := queue.List(folder, dir)
	l.Tests = slices.DeleteFunc(l.Tests, func(t queue.Test) bool { return ids != nil && !slices.Contains(ids, t.ID) })
	return l, err
}

// printTests prints the tests of ids, or for nil all of them and the workers.
func (a *app) printTests(dir string, ids []int) error {
	l, err := listQueue(dir, ids)
	if err != nil {
		return err
	}
	if !l.Serving && slices.ContainsFunc(l.Tests, func(t queue.Test) bool { return !t.State.Ended() }) {
		defer a.notef("nothing plays until you run: %s queue serve %s", a.name, shellWord(dir))
	}
	return a.print(l, func(w io.Writer) {
		writeTests(w, l.Tests)
		if ids != nil || len(l.Workers) == 0 {
			return
		}
		rows := [][]string{{"worker", "state", "jobs", "pairs", ""}}
		for _, m := range l.Workers {
			rows = append(rows, []string{m.Name, m.State, fmt.Sprint(m.Jobs), fmt.Sprint(m.Done), m.Problem})
		}
		writeLine(w, "")
		writeTable(w, rows)
	})
}

func writeTests(w io.Writer, tests []queue.Test) {
	rows := [][]string{{"test", "state", "priority", "name", "conditions", "games", "result"}}
	for _, t := range tests {
		state := string(t.State)
		if t.State == queue.Waiting && t.After != 0 && t.Games == 0 {
			state = fmt.Sprint("after ", t.After)
		}
		problem, _, _ := strings.Cut(t.Problem, "\n")
		rows = append(rows, []string{fmt.Sprint(t.ID), state, fmt.Sprint(t.Priority), t.Name, t.Conditions,
			fmt.Sprint(t.Games), cmp.Or(problem, t.Result)})
	}
	writeTable(w, rows)
}

func (a *app) queueListCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list FOLDER", Short: "Show the history, the tests to come and the workers", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.printTests(args[0], nil) },
	}
}

func (a *app) queueShowCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show FOLDER TEST", Short: "Show a test's command and its whole result", Args: cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			q, err := queue.Read(args[0])
			if err != nil {
				return err
			}
			t, err := findTest(&q, args[1])
			if err != nil {
				return err
			}
			command, err := parseQueuedCommand(t.Command)
			if err != nil {
				return err
			}
			l, err := listQueue(args[0], []int{t.ID})
			if err != nil || len(l.Tests) == 0 {
				return cmp.Or(err, queue.ErrNoQueue)
			}
			dir := filepath.Join(args[0], queue.Folder(t.ID))
			output, _ := os.ReadFile(filepath.Join(dir, outputFile)) // A test has none until it has played.
			shown := struct {
				queue.Test
				Line   string `json:"line"`
				Folder string `json:"folder"`
				Output string `json:"output"`
			}{l.Tests[0], a.shellLine(command.words()), dir, string(output)}
			return a.print(shown, func(w io.Writer) {
				writeTests(w, l.Tests)
				writeLine(w, "\ncommand: %s\nfolder:  %s", shown.Line, dir)
				if len(t.Commits) > 0 {
					writeLine(w, "commits: %s", strings.Join(t.Commits, " "))
				}
				if text := strings.TrimSpace(shown.Output + "\n" + shown.Problem); text != "" {
					writeLine(w, "\n%s", text)
				}
			})
		},
	}
}
