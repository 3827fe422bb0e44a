package cli

import (
	"errors"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/cluster"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/selfplay"
)

// spreadFlags holds the flags that spread a command's work over workers.
type spreadFlags struct {
	cluster.Options
	coordinator *cluster.Coordinator
}

// addSpreadFlags needs the command's Args to be set.
func (a *app) addSpreadFlags(cmd *cobra.Command) *spreadFlags {
	f, flags := new(spreadFlags), cmd.Flags()
	flags.StringVar(&f.Listen, "listen", "",
		"let workers join at this `address`, such as 0.0.0.0:4222; with --jobs 0 only they play")
	flags.StringVar(&f.Servers, "nats", "", "meet workers on the NATS server at this `URL`, in place of --listen")
	flags.StringVar(&f.Advertise, "advertise", "",
		"the `address` by which workers reach --listen or --nats, if it differs")
	// By the time that the command runs, --jobs 0 has become the number of cores.
	checkArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		f.Idle = cmd.Flag("jobs").Changed && a.jobs == 0 || a.queued != nil && a.queued.idle()
		return checkArgs(cmd, args)
	}
	return f
}

// spreadWork returns the workers, or nil if the flags ask for none. The caller calls f.close.
func (a *app) spreadWork(f *spreadFlags) (_ work.Workers, err error) {
	if a.queued != nil && a.queued.spread.coordinator != nil {
		return a.queued.spread.coordinator, nil
	}
	if f.Listen == "" && f.Servers == "" && f.Advertise == "" {
		return nil, nil
	}
	f.Version, f.Games, f.Note, f.Warn = version(), a.games, a.note, a.warn
	f.Invite = func(url string, engines []work.Engine) {
		// The coordinator's own login outlasts the run, and this line ends up in logs.
		if f.Servers != "" && f.Advertise == "" && login.MatchString(url) {
			url = login.ReplaceAllString(url, "://LOGIN@")
			a.say("LOGIN stands for the one in --nats; the file " + work.URLFile + " of a run's folder has it in place")
		}
		line := []string{a.name, "worker", "--join", shellWord(url)}
		for _, engine := range engines {
			flag := "--engine " + shellWord(engine.Name+"=PROGRAM")
			if engine.Built {
				flag = "--repo REPOSITORY"
			}
			if !slices.Contains(line, flag) {
				line = append(line, flag)
			}
		}
		if f.Queue {
			line = append(line, "--repo REPOSITORY")
		}
		// Without a folder nothing else has the URL, so --quiet does not hide it.
		a.say("on each worker, run: " + strings.Join(line, " "))
	}
	if f.coordinator, err = cluster.New(f.Options); err != nil {
		return nil, usageError{err}
	}
	a.hideLogins(f)
	return f.coordinator, nil
}

var login = regexp.MustCompile(`://[^/,]*@`)

// hideLogins keeps a server's passwords out of the report, which repeats the
// command line and the settings.
func (a *app) hideLogins(f *spreadFlags) {
	a.args = slices.Clone(a.args)
	for _, urls := range []*string{&f.Servers, &f.Advertise} {
		hidden := login.ReplaceAllString(*urls, "://LOGIN@")
		for i, arg := range a.args {
			a.args[i] = strings.ReplaceAll(arg, *urls, hidden)
		}
		*urls = hidden
	}
}

// close takes the error with which the work ended.
func (f *spreadFlags) close(err error) {
	switch {
	case f.coordinator == nil:
	case errors.Is(err, selfplay.ErrForfeits):
		f.coordinator.Fail(err)
	default:
		f.coordinator.Close(err == nil)
	}
}

var plainWord = regexp.MustCompile(`^[\w@:/.,=+-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(filepath.ToSlash(text)) {
		return text
	}
	// Windows's cmd knows no single quotes, and PowerShell reads these few signs within double ones.
	if runtime.GOOS == "windows" && !strings.ContainsAny(text, "\"$`") {
		return `"` + text + `"`
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func (a *app) note(message string) { a.notef("%s", message) }
func (a *app) warn(message string) { a.warnf("%s", message) }
