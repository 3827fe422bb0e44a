package selfplay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/openings"
	"github.com/sentei/sentei/selfplay/internal/referee"
	"github.com/sentei/sentei/selfplay/internal/remote"
	"github.com/sentei/sentei/selfplay/internal/sampler"
	"github.com/sentei/sentei/selfplay/label"
)

// Workers are other machines that play and collect. The commands make them for
// --listen and --nats; they cannot be made outside this module.
type Workers = work.Workers

// largestPair, in bytes, has room for two games of 20,000 plies.
const largestPair = 2 << 20

// taskSettings is what a worker must know. One of Play, Collect and Label is set.
type taskSettings struct {
	Players []remote.Player  `json:"players"`
	Seed    uint64           `json:"seed"`
	Play    *playSettings    `json:"play,omitempty"`
	Collect *sampler.Options `json:"collect,omitempty"`
	Label   *label.Settings  `json:"label,omitempty"`
	// Audit, unless nil, has the games of Play give samples.
	Audit *auditSettings `json:"audit,omitempty"`
	// Rules holds the forms of the game's rules, other than the defaults.
	Rules map[string]string `json:"rules,omitempty"`
}

type playSettings struct {
	Gauntlet         bool          `json:"gauntlet"`
	TimeMargin       time.Duration `json:"time_margin"`
	StallLimit       time.Duration `json:"stall_limit"`
	HandshakeTimeout time.Duration `json:"handshake_timeout"`
	Adjudication     Adjudication  `json:"adjudication"`
	Order            Order         `json:"order,omitzero"`
	Pause            time.Duration `json:"pause,omitempty"`
	Saving           Saving        `json:"saving,omitzero"`
	// Book is the hash of the openings, one a line, unless they are generated.
	Book     string          `json:"book,omitempty"`
	Stream   openings.Stream `json:"stream"`
	Tuned    []string        `json:"tuned,omitempty"`
	Handicap string          `json:"handicap,omitempty"`
}

// task describes the match to workers. The contestants tell how its engines identify.
func (m *match) task(ctx context.Context, contestants []*referee.Contestant) (work.Task, error) {
	return m.auditTask(ctx, contestants, nil)
}

// auditTask is task for games that may give samples.
func (m *match) auditTask(
	ctx context.Context, contestants []*referee.Contestant, audit *auditSettings,
) (task work.Task, err error) {
	task = work.Task{
		Game: m.game.Name, Unit: "pairs", Blobs: work.Blobs{}, Cores: player.CoresPerGame(m.Players),
		CPUClock:      m.CPUClock,
		LargestResult: largestPair,
	}
	settings := taskSettings{Seed: m.Seed, Rules: m.game.ChosenRules(), Play: &playSettings{
		Order: m.Order, Pause: m.Pause, Saving: m.Saving,
		Gauntlet: m.Gauntlet, TimeMargin: m.TimeMargin, StallLimit: m.StallLimit, HandshakeTimeout: m.HandshakeTimeout,
		Adjudication: m.Adjudication, Handicap: m.Handicap, Stream: m.stream, Tuned: m.tuned,
	}}
	if settings.Audit = audit; audit != nil {
		task.LargestResult += 2 * MostAuditBytes // JSON makes them a third longer.
	}
	if m.book != nil {
		settings.Play.Book = task.Blobs.Add([]byte(strings.Join(m.book.Lines, "\n")))
	}
	running := map[int]*protocol.Engine{}
	for i, c := range contestants {
		if err := c.Start(ctx); err != nil {
			return task, err
		}
		running[i], _ = c.Player.(*protocol.Engine)
	}
	if settings.Players, err = remote.Send(ctx, m.game, &task, m.Players, running, m.openOptions()); err != nil {
		return task, err
	}
	task.Settings, err = json.Marshal(settings)
	return task, err
}

// OpenTask readies this machine for the units of another's Match, Tune or Collect. It starts no
// program but the engines, which the task picks by Name, and those that build makes of a commit,
// of which it keeps snapshots until ctx ends. It keeps the task's files in the
// folder scratch. It serves the command "worker": a task cannot be made outside this module.
func OpenTask(
	ctx context.Context, game *games.Game, task work.Task, engines []PlayerSpec,
	build func(ctx context.Context, commit string) (PlayerSpec, error), host player.Host, scratch string,
) (opened work.Opened, err error) {
	var settings taskSettings
	if err := json.Unmarshal(task.Settings, &settings); err != nil {
		return opened, fmt.Errorf("read the task: %w", err)
	}
	if game, err = game.WithRules(settings.Rules); err != nil {
		return opened, err
	}
	play := cmp.Or(settings.Play, new(playSettings))
	o := MatchOptions{
		Seed: settings.Seed, Gauntlet: play.Gauntlet, CPUClock: task.CPUClock, Adjudication: play.Adjudication,
		TimeMargin: play.TimeMargin, StallLimit: play.StallLimit, HandshakeTimeout: play.HandshakeTimeout,
		Handicap: play.Handicap, Order: play.Order, Pause: play.Pause, Saving: play.Saving,
	}
	engines, release, err := player.SnapshotAll(engines)
	if err != nil {
		return opened, err
	}
	context.AfterFunc(ctx, release)
	worker := remote.Worker{OpenOptions: o.openOptions(), Host: host, Engines: engines, Build: build, Scratch: scratch}
	switch o.Players, opened.Engines, err = worker.Receive(ctx, game, task, settings.Players, play.Tuned); {
	case err != nil:
	case settings.Play != nil:
		opened.NewJob, err = play.open(ctx, game, o, task.Blobs, settings.Audit, scratch)
	case (settings.Collect != nil || settings.Label != nil) && len(o.Players) == 1:
		var options search.Options
		options, err = o.Players[0].SearchOptions()
		opened.NewJob = func(float64) work.Job[[]byte, []byte] {
			if settings.Label != nil {
				return settings.Label.Job(game, options)
			}
			return work.Encode(sampler.New(game, options, *settings.Collect))
		}
	default:
		err = errors.New("the task is of an unknown kind")
	}
	opened.MostJobs = max(1, player.JobsThatFit(o.Players))
	return opened, err
}

func (s *playSettings) open(
	ctx context.Context, game *games.Game, o MatchOptions, blobs work.Blobs, audit *auditSettings, scratch string,
) (func(float64) work.Job[[]byte, []byte], error) {
	m, err := newMatch(ctx, game, o)
	if err != nil {
		return nil, err
	}
	m.stream, m.tuned = s.Stream, s.Tuned
	if s.Book != "" {
		m.book = &openings.Book{Game: game, Lines: slices.Collect(strings.SplitSeq(string(blobs[s.Book]), "\n"))}
	}
	return func(scale float64) work.Job[[]byte, []byte] {
		j := m.newJob()
		for _, s := range j.contestants {
			s.Limits = s.Limits.Scaled(scale)
		}
		if audit != nil {
			return work.Encode(&auditJob{job: j, auditSettings: *audit, scratch: scratch})
		}
		return work.Encode(j)
	}, nil
}
