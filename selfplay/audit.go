package selfplay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

// MostAuditBytes is how much of one pair's samples is kept.
const MostAuditBytes = 8 << 20

// AuditOptions describes the self-play in which an outside engine's kit writes samples. All of it is required.
type AuditOptions struct {
	Engine PlayerSpec
	// Match says how the games are played. Its players, length, folder and progress are not read.
	Match MatchOptions
	// Pruning asks for the samples of the pruning, in place of the ordering's.
	Pruning bool
	// Scratch is a folder for the files that this machine's engines write.
	Scratch string
	// Next returns the next pair to play, given the number of jobs, or false if there is none. Keep gets
	// the pair's samples, as the kit wrote them. They take turns with each other and with Match.Warn.
	Next func(jobs int) (AuditedPair, bool)
	Keep func(pair AuditedPair, samples []byte) error
	// Check refuses a worker's samples, which another worker then replaces. It may be called at any time.
	Check func(samples []byte) error
}

// AuditedPair is a pair of games, whose Number selects the opening.
type AuditedPair struct {
	Number int `json:"number"`
	// Rate is the setting of pruning.KitAuditOption.
	Rate int `json:"rate"`
}

// audited is what comes of an AuditedPair.
type audited struct {
	Games   *matchlog.Entry `json:"games"`
	Samples []byte          `json:"samples"`
}

// auditSettings is all that a coordinator says about the samples. A worker chooses the option and the file itself.
type auditSettings struct {
	Pruning bool `json:"pruning"`
}

// Audit lets an engine with the kit play itself, here or on workers, and passes its samples on.
func Audit(ctx context.Context, game *games.Game, o AuditOptions) error {
	if !o.Engine.Outside() {
		return invalid.Options(errors.New("only an outside engine has the kit"))
	}
	o.Match.Players = []PlayerSpec{o.Engine, o.Engine}
	m, err := newMatch(ctx, game, o.Match)
	if err != nil {
		return err
	}
	defer m.release()
	settings := &auditSettings{o.Pruning}
	open := func() *auditJob { return &auditJob{job: m.newJob(), auditSettings: *settings, scratch: o.Scratch} }
	first := open()
	defer first.Close()
	if err := errors.Join(m.checkPlayers(ctx, first.contestants), work.Attach(ctx, m.Workers, "")); err != nil {
		return err
	}
	m.warnOfCores()
	return work.Stage[AuditedPair, audited]{
		Jobs: m.Jobs, First: first, Workers: m.Workers,
		Open:     func() work.Job[AuditedPair, audited] { return open() },
		Describe: func() (work.Task, error) { return m.auditTask(ctx, first.contestants, settings) },
		Take: func(ctx context.Context, jobs int) (AuditedPair, bool) {
			m.mutex.Lock()
			defer m.mutex.Unlock()
			if ctx.Err() != nil {
				return AuditedPair{}, false
			}
			return o.Next(jobs)
		},
		Check: func(pair AuditedPair, a audited) (work.Credit, error) {
			credit, err := m.checkPair(trial{Pair: pair.Number}, a.Games)
			if err == nil {
				err = o.Check(a.Samples)
			}
			return credit, err
		},
		Commit: func(pair AuditedPair, a audited) error {
			m.mutex.Lock()
			defer m.mutex.Unlock()
			m.warnOfFaults(a.Games)
			m.warnOfLimits(a.Games)
			if err := m.streak.observe(a.Games); err != nil {
				return err
			}
			return o.Keep(pair, a.Samples)
		},
	}.Run(ctx)
}

// auditJob is a job whose two engines append to a file of its own.
type auditJob struct {
	*job
	auditSettings
	scratch, path string
}

func (j *auditJob) Do(ctx context.Context, pair AuditedPair) (a audited, err error) {
	file, err := j.emptyFile()
	if err != nil {
		return a, fmt.Errorf("make a file for samples: %w", err)
	}
	defer func() { _ = file.Close() }()
	option := pruning.KitOrderingSamplesOption
	if j.Pruning {
		option = pruning.KitPruningSamplesOption
	}
	seed := 0
	j.prepare = func(player search.Player) error {
		engine, ok := player.(*protocol.Engine)
		if !ok {
			return errors.New("only an outside engine has the kit")
		}
		// The two games begin alike, and would otherwise audit the same nodes.
		seed++
		// Naming the file again has the kit write its heading again.
		return errors.Join(engine.SetOption(pruning.KitAuditOption, strconv.Itoa(pair.Rate)),
			engine.SetOption(pruning.KitSeedOption, strconv.Itoa(seed)), engine.SetOption(option, j.path))
	}
	if a.Games, err = j.job.Do(ctx, trial{Pair: pair.Number}); err != nil {
		return a, err
	}
	a.Samples, err = io.ReadAll(io.LimitReader(file, MostAuditBytes))
	a.Samples = a.Samples[:bytes.LastIndexByte(a.Samples, '\n')+1]
	return a, err
}

func (j *auditJob) emptyFile() (*os.File, error) {
	if j.path != "" {
		return os.Create(j.path)
	}
	// An engine may have another working folder.
	scratch, err := filepath.Abs(j.scratch)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(scratch, "*.csv")
	if err == nil {
		j.path = file.Name()
	}
	return file, err
}

func (j *auditJob) Close() {
	if j.job.Close(); j.path != "" {
		_ = os.Remove(j.path) // Its folder goes too.
	}
}
