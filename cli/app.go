package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/progress"
	"github.com/sentei/sentei/player"
)

// app is one run of the program: what every command needs.
type app struct {
	process
	games []*games.Game

	// The common flags. They hold their final values when a command runs.
	gameName   string // "" unless the user chose; commands call a.game
	seed       uint64
	jobs       int // at least 1
	configPath string
	resultPath string // --out, of a command that has no --out of its own
	json       bool
	quiet      bool

	config     configFile
	presets    map[string][]player.KeyValue // the config file's players
	translated map[string][]player.KeyValue // presets made from another runner's command line
	origins    map[string]string            // by flag, where a value not on the command line came from
	aliases    []string                     // pairs of a temporary path and the user's name for it

	console *progress.Console
	// sharedScreen is set when results go to a terminal, where a bar is in their way.
	sharedScreen bool
	command      *cobra.Command
	parsed       bool // the command line was well formed
	started      bool // the command itself began to run
	cleanups     []func()
	warned       sync.Map
	// strict is the flag of the commands that read records.
	strict bool
	// each is the flag of the commands that take players, and unmet says how --require was not met.
	each  []string
	unmet string
	// revisions lists the players that were built from git.
	revisions []builtRevision

	// stored is for resume. folderBusy means that it is not to be written, or not again,
	// and chosenFolder is the folder that a run has named for itself.
	stored       storedCommand
	folderBusy   bool
	chosenFolder string
}

func newApp(p process, available []*games.Game) *app {
	p.name = cmp.Or(p.name, ownName)
	a := &app{process: p, games: available, sharedScreen: isTerminal(p.stdout)}
	a.translated = map[string][]player.KeyValue{}
	a.openConsole()
	return a
}

func (a *app) openConsole() {
	if a.queued != nil {
		a.console = a.queued.console
		return
	}
	options := progress.Options{Quiet: a.quiet}
	if file, ok := a.stderr.(*os.File); ok && isTerminal(file) && os.Getenv("TERM") != "dumb" {
		// An old Windows console would print the colour codes as text.
		options.Color = os.Getenv("NO_COLOR") == "" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
		options.Width = func() int {
			if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
				return columns
			}
			return 80
		}
	}
	a.console = progress.New(a.stderr, options)
}

func (a *app) cleanUp() {
	for _, cleanup := range slices.Backward(a.cleanups) {
		cleanup()
	}
}

// say writes a message to standard error.
func (a *app) say(message string) { a.console.Println(harmless(a.usersNames(message))) }

// usersNames replaces the paths of temporary copies by the names that the user gave.
func (a *app) usersNames(text string) string { return strings.NewReplacer(a.aliases...).Replace(text) }

// warnf tells the user of something that may be wrong, once, even under
// --quiet. Any goroutine may call it.
func (a *app) warnf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if _, repeated := a.warned.LoadOrStore(message, true); !repeated {
		a.say("warning: " + message)
	}
}

// notef tells the user what is going on, unless --quiet is set. Any goroutine
// may call it.
func (a *app) notef(format string, args ...any) {
	if !a.quiet {
		a.say(fmt.Sprintf(format, args...))
	}
}

// progressBar has Update(done, total int), Status(text) and Finish().
type progressBar struct {
	*progress.Bar
	begin func()
}

// Update reports how much is done. A total of 0 means unknown.
func (b progressBar) Update(done, total int) {
	b.begin()
	b.Bar.Update(done, total)
}

// Status sets the text beside the bar.
func (b progressBar) Status(text string) { b.Bar.Status(oneLine(text)) }

// progress returns a bar for work such as "playing", counted in a unit such as
// "pairs". Hand its Update to the library, and call Finish afterwards. The rate
// counts from the first Update, so report what is already done at the start.
func (a *app) progress(label, unit string) progressBar {
	return progressBar{a.console.Bar(oneLine(label), unit), sync.OnceFunc(a.storeCommand)}
}

func isTerminal(output io.Writer) bool {
	file, ok := output.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// interactive reports whether input comes from no program: from a terminal, or
// from the null device.
func interactive(input io.Reader) bool {
	file, ok := input.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
