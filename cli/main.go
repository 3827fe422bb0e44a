// Package cli is Sentei's command line, for the built-in games or a user's own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/selfplay"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitUnmet       = 3
	exitInterrupted = 130
)

// Main runs the command that the program's arguments name, and exits. The first
// game is the default: it is used when neither --game nor an input tells the game.
func Main(games ...*games.Game) {
	os.Exit(execute(untilSignal(), process{
		servesPlayers: true,
		name:          programName(os.Args[0]),
		args:          os.Args[1:],
		stdin:         os.Stdin,
		stdout:        os.Stdout,
		stderr:        os.Stderr,
	}, games))
}

// process is what the operating system gives the program, and a test replaces.
type process struct {
	name           string // what help and messages call the program
	args           []string
	stdin          io.Reader
	stdout, stderr io.Writer
	servesPlayers  bool       // running the program again reaches execute
	resumed        *rerun     // nil unless the command comes from a run's folder
	queued         *queuedRun // nil unless it is a queue's test
}

// ownName stands for the program in the commands' help texts.
const ownName = "sentei"

// programName returns the word that the user types to run the program at path.
func programName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), ".exe")
	if path == "" || len(strings.Fields(name)) != 1 {
		return ownName
	}
	return name
}

// errActAsEngine ends a run without a command, to start it again as "engine".
var errActAsEngine = errors.New("no command given")

// execute runs one command line and returns the exit status.
func execute(ctx context.Context, p process, available []*games.Game) int {
	a := newApp(p, available)
	if len(p.args) == 3 && p.args[0] == player.ServeFlag {
		return a.exitStatus(ctx, a.servePlayer(ctx, p.args[1], p.args[2]))
	}
	err := a.execute(ctx)
	if errors.Is(err, errActAsEngine) {
		p.args = append([]string{"engine"}, p.args...)
		return execute(ctx, p, available)
	}
	if again := new(rerun); errors.As(err, &again) {
		return again.execute(ctx, a, available)
	}
	return a.exitStatus(ctx, err)
}

func (a *app) execute(ctx context.Context) (err error) {
	defer a.cleanUp()
	if os.Getenv("GOTRACEBACK") == "" {
		defer func() {
			if fault := recover(); fault != nil {
				cause, _, _ := strings.Cut(fmt.Sprint(fault), "\n")
				a.started = true
				err = fmt.Errorf("internal error: %s; please report it, with the trace that GOTRACEBACK=all shows",
					cause)
			}
		}()
	}
	if len(a.games) == 0 {
		return errors.New("this program was built without a game")
	}
	// OpenBench passes engine commands as arguments.
	if len(a.args) > 0 && strings.HasPrefix(a.args[0], "genfens ") {
		return errActAsEngine
	}
	if done, err := a.translate(); done {
		return err
	}
	root := a.rootCommand()
	addCompletion(root)
	root.SetArgs(spreadLists(root, a.args))
	a.command, err = root.ExecuteContextC(ctx)
	return err
}

// exitStatus reports how the command ended.
func (a *app) exitStatus(ctx context.Context, err error) int {
	a.console.Clear()
	var usage usageError
	switch {
	case ctx.Err() != nil && (err == nil || errors.Is(err, ctx.Err())):
		a.say(a.name + ": interrupted")
		return exitInterrupted
	case err == nil && a.unmet != "":
		a.say(a.name + ": " + a.unmet)
		return exitUnmet
	case err == nil:
		return exitDone
	}
	a.say(a.name + ": " + revision.Redact(err.Error()))
	a.explainOrigins(err.Error())
	if a.started && !errors.As(err, &usage) && !errors.Is(err, selfplay.ErrOptions) {
		return exitFailed
	}
	if !a.parsed && a.command != nil {
		a.say(fmt.Sprintf("Run %q for usage.", strings.TrimSuffix(a.command.CommandPath(), " help")+" --help"))
	}
	return exitUsage
}

// usageError is a fault in the command line or the configuration.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef is fmt.Errorf for wrong usage or configuration, which exits with 2.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
