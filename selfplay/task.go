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
	"github.com/sentei/sentei/player/protocol"
)

// Workers are other machines that play and collect. The commands make them for
// --listen and --nats; they cannot be made outside this module.
type Workers = work.Workers

// largestPair, in bytes, has room for two games of 20,000 plies.
const largestPair = 2 << 20

// taskSettings is what a worker must know. One of Play and Collect is set.
type taskSettings struct {
	Players []shippedPlayer  `json:"players"`
	Seed    uint64           `json:"seed"`
	Play    *playSettings    `json:"play,omitempty"`
	Collect *collectSettings `json:"collect,omitempty"`
}

type playSettings struct {
	Gauntlet         bool          `json:"gauntlet"`
	TimeMargin       time.Duration `json:"time_margin"`
	StallLimit       time.Duration `json:"stall_limit"`
	HandshakeTimeout time.Duration `json:"handshake_timeout"`
	Adjudication     Adjudication  `json:"adjudication"`
	// Book is the hash of the openings, one a line, unless they are generated.
	Book     string        `json:"book,omitempty"`
	Stream   openingStream `json:"stream"`
	Tuned    []string      `json:"tuned,omitempty"`
	Handicap string        `json:"handicap,omitempty"`
	// Rules holds the forms of the game's rules, other than the defaults.
	Rules map[string]string `json:"rules,omitempty"`
}

// task describes the match to workers. The seats tell how its engines identify.
func (m *match) task(ctx context.Context, seats []*seat) (task work.Task, err error) {
	task = work.Task{
		Game: m.game.Name, Unit: "pairs", Blobs: work.Blobs{}, Cores: coresPerGame(m.Players), CPUClock: m.CPUClock,
		LargestResult: largestPair,
	}
	settings := taskSettings{Seed: m.Seed, Play: &playSettings{
		Gauntlet: m.Gauntlet, TimeMargin: m.TimeMargin, StallLimit: m.StallLimit, HandshakeTimeout: m.HandshakeTimeout,
		Adjudication: m.Adjudication, Handicap: m.Handicap, Stream: m.stream, Tuned: m.tuned,
		Rules: m.game.ChosenRules(),
	}}
	if m.book != nil {
		settings.Play.Book = task.Blobs.Add([]byte(strings.Join(m.book.lines, "\n")))
	}
	var held []heldEngine
	for i, player := range m.Players {
		shipped, err := player.ship(m.game, task.Blobs)
		if err == nil {
			err = seats[i].start(ctx)
		}
		if err != nil {
			return task, err
		}
		if engine, ok := seats[i].player.(*protocol.Engine); ok {
			shipped.Engine = engineName(player, m.Players)
			held = append(held, player.identify(shipped.Engine, engine))
		}
		settings.Players = append(settings.Players, shipped)
		task.Timed = task.Timed || player.Limits.timed()
	}
	if task.Engines, err = signEngines(ctx, m.game, m.MatchOptions, held, true); err != nil {
		return task, err
	}
	task.Settings, err = json.Marshal(settings)
	return task, err
}

// OpenTask readies this machine for the units of another's Match, Tune or
// Collect. It starts no program but the engines, which the task picks by Name,
// and holds until ctx ends unless the caller has. It keeps the task's files in the
// folder scratch. It serves the command "worker": a task cannot be made outside this module.
func OpenTask(
	ctx context.Context, game *games.Game, task work.Task, engines []PlayerSpec, scratch string,
) (opened work.Opened, err error) {
	var settings taskSettings
	if err := json.Unmarshal(task.Settings, &settings); err != nil {
		return opened, fmt.Errorf("read the task: %w", err)
	}
	play := cmp.Or(settings.Play, new(playSettings))
	o := MatchOptions{
		Seed: settings.Seed, Gauntlet: play.Gauntlet, CPUClock: task.CPUClock, Adjudication: play.Adjudication,
		TimeMargin: play.TimeMargin, StallLimit: play.StallLimit, HandshakeTimeout: play.HandshakeTimeout,
		Handicap: play.Handicap,
	}
	engines, release, err := HoldAll(engines)
	if err != nil {
		return opened, err
	}
	context.AfterFunc(ctx, release)
	var held []heldEngine
	for _, shipped := range settings.Players {
		var player PlayerSpec
		if shipped.Engine == "" {
			player, err = shipped.builtIn(game, task.Blobs, scratch)
		} else if player, err = shipped.declared(engines); err == nil {
			var engine heldEngine
			player, engine, err = shipped.openDeclared(ctx, game, o, player, play.Tuned)
			if len(held) < len(task.Engines) {
				engine.Depth = task.Engines[len(held)].Depth
			}
			held = append(held, engine)
		}
		if err != nil {
			return opened, fmt.Errorf("player %q: %w", shipped.Name, err)
		}
		o.Players = append(o.Players, player)
	}
	if opened.Engines, err = signEngines(ctx, game, o, held, false); err != nil {
		return opened, err
	}
	switch {
	case settings.Play != nil:
		opened.NewJob, err = play.open(ctx, game, o, task.Blobs)
	case settings.Collect != nil && len(o.Players) == 1:
		opened.NewJob, err = settings.Collect.open(game, o.Players[0], o.Seed)
	default:
		err = errors.New("the task is of an unknown kind")
	}
	return opened, err
}

func (s *playSettings) open(
	ctx context.Context, game *games.Game, o MatchOptions, blobs work.Blobs,
) (func(float64) work.Job[[]byte, []byte], error) {
	game, err := game.WithRules(s.Rules)
	if err != nil {
		return nil, err
	}
	m, err := newMatch(ctx, game, o)
	if err != nil {
		return nil, err
	}
	m.stream, m.tuned = s.Stream, s.Tuned
	if s.Book != "" {
		m.book = &book{game: game, lines: slices.Collect(strings.SplitSeq(string(blobs[s.Book]), "\n"))}
	}
	return func(scale float64) work.Job[[]byte, []byte] {
		j := m.newJob()
		for _, s := range j.seats {
			s.limits = s.limits.scaled(scale)
		}
		return work.Encode(j)
	}, nil
}
