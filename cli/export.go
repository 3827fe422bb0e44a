package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/config/suggest"
	"github.com/sentei/sentei/learn/export"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// exportFlags are the flags of "export".
type exportFlags struct {
	format, name, decision string
	tuned                  string
	repeat, ordering       bool
	csv                    csvFlags
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export FILE --format F",
		Short: "Write a pruning model as code, or samples as a table",
		Long: `Write a pruning model as a C header, a Rust module, a Go file or JSON, none of
which needs Sentei; or write samples as CSV or LIBSVM. The names learned and
paper stand for the game's shipped models.`,
		Example: `  sentei export mine.sentei --out model.h
  sentei export mine.sentei --format rust > model.rs
  sentei export chess.samples --format libsvm --repeat --out chess.libsvm`,
		Args: cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.format, "format", "",
		"the `format`: c, rust, go, json or kit for a model, csv or libsvm for samples "+
			"(default: by the extension of --out)")
	flags.StringVar(&f.name, "name", export.DefaultName,
		"the `word` that starts the names in C, and names the package in Go")
	flags.StringVar(&f.decision, "decision", "",
		"write only this `decision`'s samples (default: all for csv, prune for libsvm)")
	flags.BoolVar(&f.repeat, "repeat", false,
		"in libsvm, which has no weights, write a sample once for each unit of its weight")
	flags.BoolVar(&f.ordering, "ordering", false,
		"write the move ordering that a learned model holds, in place of its pruning")
	flags.StringVar(&f.tuned, "tuned", "",
		"for the kit, add the options' values in this parameter `file`, such as tune's tuned.txt, to the model")
	f.csv.declare(flags)
	// This fails only for a flag that was not declared.
	_ = cmd.RegisterFlagCompletionFunc("format",
		cobra.FixedCompletions(exportFormats(), cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.settle(a.resultPath, a.json); err != nil {
			return err
		}
		if a.json && a.origins["json"] == "" && f.format != "json" {
			return usagef("--json cannot be given with the format %s", f.format)
		}
		csv, err := f.csv.options()
		if err != nil {
			return err
		}
		if slices.Contains(export.ModelFormats(), f.format) {
			return a.exportModel(cmd.Context(), args[0], f)
		}
		if f.ordering && a.origins["ordering"] == "" {
			return usagef("--ordering exports part of a model, but %s is a format for samples", f.format)
		}
		samples, err := a.readSamples(cmd.Context(), args, "", csv)
		if err != nil {
			return err
		}
		if err := a.checkGameOf(samples.Schema); err != nil {
			return err
		}
		unweighted, err := export.Samples(cmd.Context(), a.stdout, samples, f.format, f.decision, f.repeat)
		if unweighted > 0 {
			a.warnf("LIBSVM has no weights, and %d samples have lost theirs; --repeat keeps them", unweighted)
		}
		return err
	}
	return cmd
}

func exportFormats() []string { return slices.Concat(export.ModelFormats(), export.SampleFormats()) }

// settle chooses the format, and checks the flags.
func (f *exportFlags) settle(out string, json bool) error {
	byExtension := map[string]string{
		".h": "c", ".hpp": "c", ".rs": "rust", ".go": "go", ".json": "json", ".csv": "csv", ".libsvm": "libsvm",
		".kit": "kit",
	}
	f.format = cmp.Or(strings.ToLower(f.format), byExtension[strings.ToLower(filepath.Ext(out))])
	if f.format == "" && json {
		f.format = "json"
	}
	formats := exportFormats()
	switch {
	case f.format == "":
		return usagef("export needs --format, one of %s", strings.Join(formats, ", "))
	case !slices.Contains(formats, f.format):
		return usagef("unknown format %q (there are %s)%s",
			f.format, strings.Join(formats, ", "), suggest.Hint(f.format, formats))
	case f.tuned != "" && f.format != "kit":
		return usagef("--tuned needs the format kit")
	}
	if err := export.CheckName(f.name); err != nil {
		return usageError{err}
	}
	return nil
}

// checkGameOf refuses a file of another game than --game. Without the flag, export
// takes even a game that this program does not play.
func (a *app) checkGameOf(schema pruning.Schema) (err error) {
	if a.gameName != "" {
		_, err = a.game(clues{name: schema.Game})
	}
	return err
}

func (a *app) exportModel(ctx context.Context, path string, f exportFlags) error {
	model, err := a.readModel(ctx, path, clues{})
	if err != nil {
		return err
	}
	if err := a.checkGameOf(model.Schema); err != nil {
		return err
	}
	if f.tuned != "" {
		if err := kit.AdjustAsTuned(model, f.tuned); err != nil {
			return err
		}
	}
	if f.ordering {
		if model, err = ordering.TablesOf(model); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		} else if model == nil {
			return usagef("%s holds no move ordering", path)
		}
	} else if model.Ordering != nil && f.format != "kit" {
		a.notef("the input \"rank\" is the logit of the model's move ordering, which --ordering exports")
	}
	// The game only lends words to the categories, so an unknown one is no fault.
	game, _ := a.gameNamed(model.Game)
	return export.Model(a.stdout, model, export.Options{Format: f.format, Name: f.name, Game: game})
}
