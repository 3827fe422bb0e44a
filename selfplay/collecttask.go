package selfplay

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay/internal/remote"
	"github.com/sentei/sentei/selfplay/internal/sampler"
)

// largestUnitSamples, in bytes, is what one record of the journal can hold.
const largestUnitSamples = journal.LongestLine

// checkUnit cannot check the labels: that would take the same searches again.
func (c *collection) checkUnit(p sampler.Unit, h sampler.Samples) (work.Credit, error) {
	wanted := 0
	for _, s := range p.Stretches {
		wanted += s.Positions
	}
	if len(h) == 0 || wanted > 0 && len(h) != wanted {
		return work.Credit{}, fmt.Errorf("it has the wrong number of positions, %d", len(h))
	}
	// All of its positions have one schema.
	ours := pruning.Samples{Schema: c.schema}
	return work.Credit{Done: len(h)}, ours.Merge(h[0])
}

func (c *collection) task(ctx context.Context) (task work.Task, err error) {
	task = work.Task{
		Game: c.game.Name, Unit: "positions", Blobs: work.Blobs{}, Cores: c.Player.ThreadCount(),
		LargestResult: largestUnitSamples,
	}
	settings := taskSettings{Rules: c.game.ChosenRules(), Collect: new(c.samplerOptions())}
	settings.Players, err = remote.Send(ctx, c.game, &task, []PlayerSpec{c.Player}, nil, player.OpenOptions{})
	if err == nil {
		task.Settings, err = json.Marshal(settings)
	}
	return task, err
}
