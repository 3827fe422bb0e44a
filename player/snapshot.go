package player

import (
	"context"
	"fmt"
	"slices"

	"github.com/sentei/sentei/player/builds"
	"github.com/sentei/sentei/player/revision"
)

// Snapshot returns the player as it is now, whatever becomes of its files. A built-in
// player's are read. An outside engine runs from a private copy of its program, and
// a change to any other file that it plays with is an error. Match, Tune and Collect
// take their own snapshots. Call release once the player's last game has ended.
func (p Settings) Snapshot() (snapshot Settings, release func(), err error) {
	p.Name, release = p.Label(), func() {}
	switch {
	case !p.Outside():
		if p, err = p.withModel(); err == nil {
			p.evaluation, err = p.evaluatorData()
		}
	case p.build == nil:
		if p, err = p.Compile(context.Background(), revision.Cache{}); err != nil {
			break
		}
		if p.build, err = builds.Snapshot(p.engineConfig(OpenOptions{})); err == nil {
			release = p.build.Close
		}
	}
	if err != nil {
		err = fmt.Errorf("player %q: %w", p.Name, err)
	}
	return p, release, err
}

// SnapshotAll calls Snapshot for each player, and keeps none if one fails.
func SnapshotAll(players []Settings) (snapshot []Settings, release func(), err error) {
	snapshot = slices.Clone(players)
	releases := make([]func(), 0, len(players))
	release = func() {
		for _, release := range releases {
			release()
		}
	}
	for i, player := range players {
		var own func()
		if snapshot[i], own, err = player.Snapshot(); err != nil {
			release()
			return nil, nil, err
		}
		releases = append(releases, own)
	}
	return snapshot, release, nil
}

// CheckBuild returns an error if the player may not be the one in its snapshot. It
// also keeps a build from git in the cache.
func (p Settings) CheckBuild() error {
	p.Built.Keep()
	if p.build != nil {
		if err := p.build.Check(); err != nil {
			return fmt.Errorf("player %q: %w", p.Label(), err)
		}
	}
	return nil
}

// Live undoes Snapshot: the player goes by its files as they are when it is opened.
func (p Settings) Live() Settings {
	p.build, p.evaluation = nil, nil
	return p
}

// Build returns the program and files in an outside engine's snapshot, or nil.
func (p Settings) Build() *builds.Build { return p.build }
