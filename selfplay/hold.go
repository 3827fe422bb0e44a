package selfplay

import (
	"fmt"
	"slices"

	"github.com/sentei/sentei/player/builds"
)

// Hold returns the player as it is now, whatever becomes of its files. A built-in
// player's are read. An outside engine runs from a private copy of its program, and
// a change to any other file that it plays with is an error. Match, Tune and Collect
// hold their players themselves. Call release once the player's last game has ended.
func (p PlayerSpec) Hold() (held PlayerSpec, release func(), err error) {
	p.Name, release = p.name(), func() {}
	switch {
	case !p.outside():
		if p, err = p.withModel(); err == nil {
			p.evaluation, err = p.evaluatorData()
		}
	case p.build == nil:
		if p.build, err = builds.Hold(p.engineConfig(MatchOptions{})); err == nil {
			release = p.build.Close
		}
	}
	if err != nil {
		err = fmt.Errorf("player %q: %w", p.Name, err)
	}
	return p, release, err
}

// HoldAll calls Hold for each player, and holds none if one fails.
func HoldAll(players []PlayerSpec) (held []PlayerSpec, release func(), err error) {
	held = slices.Clone(players)
	releases := make([]func(), 0, len(players))
	release = func() {
		for _, release := range releases {
			release()
		}
	}
	for i, player := range players {
		var own func()
		if held[i], own, err = player.Hold(); err != nil {
			release()
			return nil, nil, err
		}
		releases = append(releases, own)
	}
	return held, release, nil
}

// checkBuild returns an error if the player may not be the one that was held.
func (p PlayerSpec) checkBuild() error {
	if p.build != nil {
		if err := p.build.Check(); err != nil {
			return fmt.Errorf("player %q: %w", p.name(), err)
		}
	}
	return nil
}
