package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei"
	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/report"
	"github.com/sentei/sentei/player/revision"
	"github.com/sentei/sentei/pruning"
)

// saveReport writes a command's report into a folder, and returns how the command
// ended: with workErr, or else with the report's own fault.
func (a *app) saveReport(
	cmd *cobra.Command, game *games.Game, dir string, workErr error, build func() (*report.Page, error),
) error {
	page, err := build()
	if errors.Is(err, report.ErrNothing) {
		return workErr
	}
	var path string
	if err == nil {
		path, err = page.Save(dir, a.reportOrigin(cmd, game))
	}
	switch {
	case err == nil:
		a.notef("the report is %s", path)
	case workErr == nil:
		return fmt.Errorf("the results are saved, but there is no report: %w", err)
	default:
		a.warnf("there is no report: %v", err)
	}
	return workErr
}

func (a *app) reportOrigin(cmd *cobra.Command, game *games.Game) report.Origin {
	origin := report.Origin{
		Game: game.Name, Command: append([]string{filepath.Base(os.Args[0])}, a.args...),
		Seed: a.seed, Jobs: a.jobs, Version: version(), Time: time.Now(),
	}
	for i, word := range origin.Command {
		origin.Command[i] = revision.Redact(word)
	}
	for _, name := range slices.Sorted(maps.Keys(a.origins)) {
		value := fmt.Sprintf("%s, set by %s", cmd.Flag(name).Value, a.origins[name])
		value = revision.Redact(a.usersNames(value))
		origin.Settings = append(origin.Settings, report.Fact{Name: "--" + name, Value: value})
	}
	for _, change := range a.config.changes {
		if !strings.HasPrefix(change.Name, "--") {
			value := fmt.Sprintf("%s, set by %s", change.Value, change.Origin)
			origin.Settings = append(origin.Settings, report.Fact{Name: change.Name, Value: value})
		}
	}
	for _, built := range a.revisions {
		origin.Settings = append(origin.Settings, report.Fact{Name: "player " + built.Name, Value: built.String()})
	}
	return origin
}

// runPage returns the report of a run, or of as much of it as is done.
func runPage(game *games.Game, result sentei.Result, finished bool) (*report.Page, error) {
	if result.Curves == nil {
		return nil, report.ErrNothing
	}
	data, err := os.ReadFile(result.Model)
	if err != nil {
		return nil, err
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", result.Model, err)
	}
	var matches []report.RunMatch
	for _, m := range result.Matches {
		matches = append(matches, report.RunMatch(m))
	}
	training := report.Training{Game: game, Model: model, Path: result.Model, Report: result.Report}
	return report.ForRun(training, (*report.Calibration)(result.Calibration), matches, finished)
}
