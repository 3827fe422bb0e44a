package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sentei/sentei/internal/config"
	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/internal/file/atomicfile"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   a.name,
		Short: "Learn forward pruning for game search, and prove it in self-play",
		Long: `Sentei learns forward pruning for game search, and proves it in self-play.
Start with "sentei run".

Every flag can also be set by a SENTEI_* variable or in a --config file.
Without a command, and with a pipe for input, it acts as "sentei engine".`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if engine, _, err := cmd.Find([]string{"engine"}); err == nil && engine != cmd && !interactive(a.stdin) {
				return errActAsEngine
			}
			return cmd.Help()
		},
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate(fmt.Sprintf("{{.Name}} {{.Version}} %s %s/%s\n", runtime.Version(), runtime.GOOS,
		runtime.GOARCH))
	root.SetFlagErrorFunc(flagError)

	flags := root.PersistentFlags()
	flags.StringVar(&a.gameName, "game", "", fmt.Sprintf("the `game`: %s (default: what the inputs show, or else %s)",
		strings.Join(a.gameNames(), " or "), a.games[0].Name))
	flags.Uint64Var(&a.seed, "seed", 1, "the `number` from which every random choice follows")
	flags.IntVar(&a.jobs, "jobs", 0, "the `number` of tasks to run at once (default: all cores)")
	flags.StringVar(&a.configPath, "config", "",
		"the YAML `file` of settings and player presets, or none (default: ./config.yaml, if there is one)")
	flags.StringVar(&a.resultPath, "out", "", "write the result to this `file` in place of standard output")
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "show no progress")
	config.Mark(flags.Lookup("config"), config.CommandLineOnly)
	config.Mark(flags.Lookup("out"), config.Shadowed)

	root.AddCommand(a.commands()...)
	a.prepare(root)
	root.SetHelpCommand(helpCommand())
	return root
}

// prepare gives every command under cmd the behaviour that they all share.
func (a *app) prepare(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		a.prepare(sub)
	}
	if strings.Contains(cmd.Use, "PLAYER") {
		cmd.Flags().StringArrayVar(&a.each, "each", nil,
			"give every player these `settings`, such as option.Hash=16,option.Threads=1; its own outrank them")
	}
	cmd.LocalFlags().VisitAll(config.Tighten)
	rename := strings.NewReplacer(" "+ownName+" ", " "+a.name+" ", `"`+ownName+" ", `"`+a.name+" ")
	cmd.Long, cmd.Example = rename.Replace(cmd.Long), rename.Replace(cmd.Example)
	switch {
	case cmd.HasSubCommands() || !cmd.HasParent():
		cmd.Args = onlySubcommands
	case cmd.Args == nil:
		cmd.Args = explainArgs(cobra.NoArgs)
	default:
		cmd.Args = explainArgs(cmd.Args)
	}
	if !cmd.HasParent() {
		return
	}
	cmd.Args = cobra.MatchAll(checkLooseSettings, cmd.Args)
	run := cmd.RunE
	if run == nil {
		cmd.RunE = needSubcommand
		return
	}
	// Cobra checks required flags after this, so a config file may supply them.
	cmd.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		a.parsed = true
		if err := a.configure(cmd); err != nil {
			return err
		}
		maps.Copy(a.presets, a.translated)
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.started = true
		if err := a.guardOutputs(cmd, args); err != nil {
			return err
		}
		defer a.sayChanges()
		if a.resultPath == "" || a.resultPath == "-" {
			return run(cmd, args)
		}
		if os.IsPathSeparator(a.resultPath[len(a.resultPath)-1]) {
			return usagef("--out %s names a folder, but %s writes one file", a.resultPath, cmd.Name())
		}
		return atomicfile.Write(a.resultPath, func(w io.Writer) error {
			a.stdout = w
			return run(cmd, args)
		})
	}
}

func needSubcommand(cmd *cobra.Command, _ []string) error {
	return fmt.Errorf("%s needs one of: %s", cmd.Name(), strings.Join(subcommandNames(cmd), ", "))
}

func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return fmt.Errorf("unknown command %q%s", args[0], suggest.Hint(args[0], subcommandNames(cmd)))
}

// explainArgs replaces cobra's counts of arguments by the command's form.
func explainArgs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		switch {
		case err == nil:
			return nil
		case strings.HasPrefix(err.Error(), "unknown command"):
			return fmt.Errorf("unexpected argument %q; the form is: %s", args[0], cmd.UseLine())
		case strings.Contains(err.Error(), "arg(s)"):
			return fmt.Errorf("wrong number of arguments (%d); the form is: %s", len(args), cmd.UseLine())
		}
		return err
	}
}

func subcommandNames(cmd *cobra.Command) []string {
	var names []string
	for _, sub := range cmd.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	return names
}

// helpCommand differs from cobra's own in that an unknown topic is an error.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show help for a command",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err == nil {
				err = onlySubcommands(topic, rest)
			}
			if err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}

// addCompletion adds cobra's own command, but makes an unknown shell an error: its
// help would otherwise end up in a shell's start-up file.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil && cmd != root {
		cmd.Args, cmd.RunE = onlySubcommands, needSubcommand
	}
}

func flagError(cmd *cobra.Command, err error) error {
	// A mistyped command makes its flags unknown too, and is the real fault.
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return onlySubcommands(cmd, args)
	}
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		typed := unknown.GetSpecifiedName()
		dashes := "--"
		if short := unknown.GetSpecifiedShortnames(); short != "" {
			typed, _, _ = strings.Cut(short, "=")
			dashes = "-"
		}
		hint := strings.Replace(suggest.Hint(typed, names), `"`, `"--`, 1)
		if (typed == "engine" || typed == "each") && strings.Contains(cmd.Use, "PLAYER") {
			hint = "; each player is one word, as in cmd=./new,name=a cmd=./old,name=b, and --each and --tc are for all"
		}
		return fmt.Errorf("unknown flag %s%s%s", dashes, typed, hint)
	}
	var invalid *pflag.InvalidValueError
	if errors.As(err, &invalid) {
		return fmt.Errorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	return err
}

// version is the module's version, which Go derives from the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
