package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/selfplay"
)

func (a *app) queueAddCommand() *cobra.Command {
	var first queue.Test
	var steps []string
	cmd := &cobra.Command{
		Use:   "add FOLDER match|tune ARGUMENTS...",
		Short: "Add a match or a tuning run to a queue",
		Long: `Adds a command as you would give it to match or tune, without --out, --jobs or
--listen. The test keeps the commits, networks, models and books as they are now.`,
		Example: `  sentei queue add runs/q match git=my-change git=main --tc 8+0.08 --sprt 0,5 --then '--tc 40+0.4'
  sentei queue add runs/q tune git=main --params spsa.txt --tc 5+0.05 --pairs 20000 --priority -1`,
		Args: cobra.ArbitraryArgs,
		// Most flags are those of the added command.
		DisableFlagParsing: true,
	}
	flags := cmd.Flags()
	flags.StringVar(&first.Name, "name", "", "the test's `name` in lists (default: its players')")
	flags.IntVar(&first.Priority, "priority", 0, "play before the tests with a lower `number`")
	flags.IntVar(&first.After, "after", 0, "play only once the test of this `number` has passed")
	flags.StringArrayVar(&steps, "then", nil,
		"if the test passes, repeat it on other openings with these `flags`, such as '--tc 40+0.4'; may be repeated")
	flags.VisitAll(func(flag *pflag.Flag) { config.Mark(flag, config.CommandLineOnly) })

	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		if slices.Contains(words, "--help") || slices.Contains(words, "-h") {
			return cmd.Help()
		}
		dir, words, err := splitAddition(cmd, words)
		if err != nil {
			return usageError{err}
		}
		tests, err := a.draftTests(dir, words, steps)
		if err != nil {
			return err
		}
		var ids []int
		if err := queue.Edit(dir, func(q *queue.Queue) (err error) {
			after := first.After
			for _, t := range tests {
				t.Name, t.Priority, t.After = cmp.Or(first.Name, t.Name), first.Priority, after
				if t, err = q.Add(t); err != nil {
					return err
				}
				ids, after = append(ids, t.ID), t.ID
			}
			return nil
		}); err != nil {
			return err
		}
		return a.printTests(dir, ids)
	}
	return cmd
}

// splitAddition sets the flags of add, wherever they stand, and returns the folder and the added command.
func splitAddition(cmd *cobra.Command, words []string) (dir string, added []string, err error) {
	var own, plain, others []string
	for i := 0; i < len(words); i++ {
		name, _, hasValue := strings.Cut(strings.TrimPrefix(words[i], "--"), "=")
		flag, taken := cmd.Flag(name), words[i:i+1]
		if !strings.HasPrefix(words[i], "--") {
			flag = nil
		} else if flag != nil && flag.NoOptDefVal == "" && !hasValue && i+1 < len(words) {
			taken, i = words[i:i+2], i+1
		}
		switch shapesOutput := name == "json" || name == "quiet"; {
		case taken[0] == "-q", flag != nil && (shapesOutput || cmd.LocalFlags().Lookup(name) != nil):
			own = append(own, taken...)
		case len(plain) < 2 && !strings.HasPrefix(taken[0], "-"):
			plain = append(plain, taken...)
		default:
			others = append(others, taken...)
		}
	}
	if err := cmd.Flags().Parse(own); err != nil {
		return "", nil, flagError(cmd, err)
	}
	if len(plain) < 2 || plain[1] != "match" && plain[1] != "tune" {
		return "", nil, fmt.Errorf("add needs a folder, and then match or tune; the form is: %s", cmd.UseLine())
	}
	return plain[0], append(plain[1:], others...), nil
}

// draftTests checks a command and the steps that follow it, and keeps what they need in the queue's folder.
func (a *app) draftTests(dir string, words, steps []string) (tests []queue.Test, err error) {
	q := &queuedRun{dir: dir, drafting: true, console: a.console}
	q.Commits, q.Copies, q.Programs = map[string]string{}, map[string]string{}, map[string]string{}
	p := a.process
	p.args, p.queued = words, q
	var stepLimits *player.Limits
	for step := 0; ; step++ {
		draft := newApp(p, a.games)
		err := draft.execute(a.command.Context())
		if errors.Is(err, errDrafted) {
			err = cmp.Or(checkStepLimits(q.match.Players, stepLimits), q.complete(draft))
		} else if !draft.started {
			err = usageError{cmp.Or(err, errors.New("there is no test to add"))}
		}
		if err != nil && step > 0 {
			return nil, fmt.Errorf("--then %s: %w", shellWord(steps[step-1]), err)
		} else if err != nil {
			return nil, err
		}
		t := describeTest(q.Command[0], q.match)
		if t.Command, err = json.Marshal(q.queuedCommand); err != nil {
			return nil, err
		}
		if tests = append(tests, t); step == len(steps) {
			return tests, queue.Create(dir)
		}
		if q.match.SPRT == nil {
			return nil, usagef("--then needs a match that can pass: give it --sprt")
		}
		// The openings that a change has passed on would flatter it.
		q.Flags["seed"] = []string{fmt.Sprint(draft.seed + 1)}
		if stepLimits, err = a.changeStep(q.storedCommand, steps[step]); err != nil {
			return nil, usagef("--then %s: %w", shellWord(steps[step]), err)
		}
		p.args, p.resumed = q.words("--config="+noConfig), &rerun{presets: q.Players}
	}
}

// machineFlags are for queue serve to set.
var machineFlags = []string{"out", "jobs", "listen", "nats", "advertise", "affinity"}

// complete takes the command of a draft, and the inputs that its flags name.
func (q *queuedRun) complete(draft *app) (err error) {
	cmd := draft.command
	for _, name := range machineFlags {
		if cmd.Flag(name).Changed && draft.origins[name] == "" {
			return usagef("a queued test takes no --%s: that is for the queue to choose", name)
		}
		delete(draft.stored.Flags, name)
	}
	if flag := cmd.Flag("require"); flag != nil && flag.Changed && draft.origins["require"] == "" {
		return usagef("a queued test takes no --require: it has no exit status, and passes with H1")
	}
	for _, spec := range flagValues(cmd, "engine") {
		if _, err := draft.player(spec); err != nil {
			return err
		}
	}
	for _, path := range flagValues(cmd, "file") {
		if path != draft.configPath {
			err = cmp.Or(err, q.keep(path, path))
		}
	}
	for _, name := range flagValues(cmd, "names") {
		if hasFile("", name) {
			err = cmp.Or(err, q.keep(name, name))
		}
	}
	q.storedCommand = draft.stored
	q.FolderFlag = "out"
	q.Dir, _ = os.Getwd() // Without it the test plays where the queue is served.
	return err
}

func describeTest(kind string, o selfplay.MatchOptions) (t queue.Test) {
	var names []string
	for _, p := range o.Players {
		if names = append(names, revision.Redact(p.Label())); p.FromGit() {
			t.Commits = append(t.Commits, p.Git.Commit)
		}
	}
	if t.Name = strings.Join(names, " vs "); kind == "tune" {
		t.Name = "tuning of " + t.Name
	}
	if t.Conditions = conditionsText(cmp.Or(o.Players[0].Limits, o.Limits).String()); o.SPRT != nil {
		t.Conditions = strings.TrimSpace(fmt.Sprintf("%s [%g, %g]", t.Conditions, o.SPRT.Elo0, o.SPRT.Elo1))
	}
	return t
}
