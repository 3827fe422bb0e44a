package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay/internal/sampler"
)

// CollectOptions describes a collection of samples. Only Out is required.
type CollectOptions struct {
	// Out is the path of the sample file.
	Out string
	// Records names files or folders of games or positions, from all over which
	// the positions are drawn. If it is empty, they come from self-play.
	Records []string
	// Strict makes a bad game among them an error, in place of a warning.
	Strict bool
	// Positions is the number of positions to search. Zero means 12,000.
	Positions int

	// Player is the built-in player that searches. Its default preset is hand.
	Player PlayerSpec
	// Depth and Nodes limit each search, audits included. If both are zero, the
	// limit is 6,000 nodes.
	Depth int
	Nodes uint64
	// Recorder says what is sampled.
	Recorder pruning.RecorderOptions

	// Seed selects the positions and the audited nodes.
	Seed uint64
	// Jobs is the number of searches at once. Zero means one for each core.
	Jobs int
	// Workers, unless nil, spread the work over other machines.
	Workers Workers
	// Progress, which counts positions, and Warn may be nil. They are never
	// called at the same time.
	Progress func(done, total int)
	Warn     func(message string)
	// Enough, unless nil, is told the positions so far, and ends the collection with them by returning true.
	Enough func(positions int) bool
}

// shownSkips is how many bad records get a warning each.
const shownSkips = 20

func (o CollectOptions) check() error {
	switch {
	case o.Out == "":
		return errors.New("a collection needs a file to write")
	case o.Positions < 0 || o.Depth < 0 || o.Jobs < 0:
		return errors.New("the positions, the depth and the jobs cannot be negative")
	case o.Player.Outside():
		return errors.New("samples are recorded by a built-in player, not by an outside engine")
	case o.Player.Limits != Limits{}:
		return errors.New("the limits of a collection are its own depth and nodes, not the player's")
	}
	if err := player.CheckMemory([]PlayerSpec{o.Player}, o.Jobs); err != nil {
		return err
	}
	out, err := os.Stat(o.Out)
	if err != nil {
		return nil //nolint:nilerr // What does not exist cannot be overwritten.
	}
	if !out.Mode().IsRegular() {
		return fmt.Errorf("%s exists and is not a plain file", o.Out)
	}
	for _, path := range append([]string{o.Player.ModelFile}, o.Records...) {
		if in, err := os.Stat(path); err == nil && os.SameFile(in, out) {
			return fmt.Errorf("%s is an input, and would be overwritten", o.Out)
		}
	}
	return nil
}

func (o CollectOptions) withDefaults() CollectOptions {
	o.Positions = cmp.Or(o.Positions, 12_000)
	if o.Depth == 0 && o.Nodes == 0 {
		o.Nodes = 6000
	}
	if o.Player.Preset == "" && o.Player.Model == nil && o.Player.ModelFile == "" &&
		(o.Player.Extension == nil || o.Player.Extension.Decider == nil) {
		o.Player.Preset = pruning.Hand
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	return o
}

// readRecords draws the positions, and lowers Positions if there are too few.
func (c *collection) readRecords(ctx context.Context) error {
	skipped := 0
	options := records.Options{Strict: c.Strict, Seed: c.Seed, OnSkip: func(fault *records.Fault) {
		if skipped++; skipped <= shownSkips {
			c.Warn(fmt.Sprint("skipped ", fault))
		}
	}}
	options.EnoughWalks = func(_, plies int) bool { return plies >= c.Positions }
	stretches, err := sampler.DrawStretches(records.Read(ctx, c.game, c.Records, options), c.Positions, c.Seed)
	if err != nil {
		return err
	}
	if skipped > shownSkips {
		c.Warn(fmt.Sprintf("skipped %d bad records in all", skipped))
	}
	available := 0
	for _, s := range stretches {
		available += s.Positions
	}
	if available < c.Positions {
		c.Warn(fmt.Sprintf("the records hold only %d of the %d positions wanted", available, c.Positions))
		c.Positions = available
	}
	c.batches = sampler.Batches(stretches)
	c.recordsHash, err = records.Hash(ctx, c.game, c.Records)
	return err
}
