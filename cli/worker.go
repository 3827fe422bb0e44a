package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/internal/cluster"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/player/revision"
)

func (a *app) workerCommand() *cobra.Command {
	var (
		options cluster.WorkerOptions
		join    string
		engines []string
		repos   []string
		build   string
	)
	cmd := &cobra.Command{
		Use:   "worker --join URL",
		Short: "Play and collect for a coordinator on another machine",
		Long: `Plays and collects for a match, tune, collect, run or queue that was started with
--listen or --nats. It may join and leave at any time, waits through a restart
of the coordinator, and ends when the run has finished. A queue's worker stays.

It starts no outside engine but those that --engine declares, and those that it
builds from the branches and tags of a --repo.`,
		Example: `  sentei worker --join sentei://CREDENTIAL@HOST:4222/FINGERPRINT
  sentei worker --join runs/new/join-url --engine stockfish --engine new=./build/engine
  sentei worker --join URL --repo https://example.org/engine.git --build 'make -C src basic'`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&join, "join", "", "the coordinator's join `URL`, or a file that holds it")
	flags.StringArrayVar(&engines, "engine", nil,
		"let the coordinator use this outside `engine`: PROGRAM, NAME=PROGRAM, or a player with cmd=; may be repeated")
	flags.StringArrayVar(&repos, "repo", nil,
		"build and run any commit on the branches and tags of this `repository`: a folder or a URL, "+
			"which settings such as ,option.SyzygyPath=/tb may follow; may be repeated")
	flags.StringVar(&build, "build", "", "the shell `command` that builds a --repo, in place of make, cargo or go")
	flags.StringVar(&options.Name, "name", "",
		"the worker's `name` in the coordinator's table (default: the host and the process)")
	flags.DurationVar(&options.GiveUp, "give-up", time.Hour,
		"fail when the coordinator has not answered for this `time`; 0 for never, which is the default in a queue")
	flags.BoolVar(&options.Stay, "stay", false, "when the run has finished, wait for it to be extended")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if join == "" || options.GiveUp < 0 {
			return usagef("worker needs --join URL, and a --give-up that is not negative")
		}
		// A file keeps the credential out of the list of processes.
		if info, err := os.Stat(join); err == nil && info.Mode().IsRegular() && info.Size() < 1<<16 {
			text, err := os.ReadFile(join)
			if err != nil {
				return err
			}
			join = string(text)
		} else if !strings.Contains(join, "://") {
			return usagef("--join: it is neither a join URL nor a file that exists")
		}
		address, err := cluster.ParseAddress(join)
		if err != nil {
			return usagef("--join: %w", err)
		}
		for _, text := range engines {
			engine, err := a.declaredEngine(text)
			if err == nil && slices.ContainsFunc(options.Engines,
				func(other player.Settings) bool { return other.Name == engine.Name }) {
				return usagef("--engine declares %q twice", engine.Name)
			}
			if err != nil {
				return usagef("--engine %s: %w", text, err)
			}
			options.Engines = append(options.Engines, engine)
		}
		for _, text := range repos {
			repo, err := a.trustedRepo(cmd.Context(), text, build)
			if err != nil {
				return usagef("--repo %s: %w", revision.Redact(text), err)
			}
			options.Repos = append(options.Repos, repo)
		}
		if build != "" && len(repos) == 0 {
			return usagef("--build needs --repo")
		}
		options.Loyal = !flags.Changed("give-up")
		options.Jobs, options.Version, options.Games = a.gamesAtOnce(cmd), version(), a.games
		options.Note, options.Warn = a.note, a.warn
		options.Host = a.host()
		return cluster.Work(cmd.Context(), address, options)
	}
	return cmd
}

func (a *app) declaredEngine(text string) (engine player.Settings, err error) {
	name, program, named := strings.Cut(text, "=")
	switch _, preset := a.presets[text]; {
	case preset || setsCommand.MatchString(text):
		engine, err = a.player(text)
	case named:
		engine = player.Settings{Name: name, Command: program}
	default:
		engine, err = a.player("cmd=" + text)
	}
	if err == nil && (engine.Command == "" || engine.Name == "") {
		err = usagef("it needs a name and a program")
	}
	if err == nil {
		_, err = protocol.LookPath(engine.Command, engine.Dir)
	}
	return engine, err
}

// trustedRepo returns the player that every commit of a repository stands for.
func (a *app) trustedRepo(ctx context.Context, text, build string) (player.Settings, error) {
	repo, err := a.parsePlayer("git=HEAD,repo=" + text)
	repo.Git.Build = cmp.Or(repo.Git.Build, build)
	switch {
	case err != nil:
		return repo, errors.New(revision.Redact(err.Error()))
	case repo.Git.Repo == "":
		return repo, errors.New("it needs a folder or a URL")
	case repo.Git.Remote(): // It is fetched when a commit is wanted, so that the worker starts without the network.
		return repo, nil
	}
	// Asking for any commit shows whether the folder is a repository.
	_, err = revision.Cache{}.Publishes(ctx, revision.Source{Repo: repo.Git.Repo, Commit: strings.Repeat("0", 40)})
	return repo, err
}
