package report

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// Origin says how a result was made.
type Origin struct {
	Game string
	// Command is the program's name and its arguments.
	Command []string
	// Settings holds the flags that were set elsewhere than on the command line.
	Settings []Fact
	Seed     uint64
	Jobs     int
	Version  string
	Time     time.Time
}

// Fact is a value and its name.
type Fact struct{ Name, Value string }

// commandLine quotes the arguments for a POSIX shell.
func (o Origin) commandLine() string {
	plain := regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)
	words := make([]string, len(o.Command))
	for i, word := range o.Command {
		if words[i] = word; !plain.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return visible(strings.Join(words, " "))
}

func (o Origin) facts() (facts []Fact) {
	for _, setting := range o.Settings {
		facts = append(facts, Fact{visible(setting.Name), visible(setting.Value)})
	}
	version := fmt.Sprintf("Sentei %s, %s, %s/%s", o.Version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	jobs := counted(o.Jobs, "job") + " on " + counted(runtime.NumCPU(), "core")
	return append(facts,
		Fact{"Seed", fmt.Sprint(o.Seed)},
		Fact{"Version", version},
		Fact{"Processor", cmp.Or(processorName(), runtime.GOARCH) + "; " + jobs},
		Fact{"Written", o.Time.UTC().Format("2006-01-02 15:04 UTC")},
	)
}
