package label

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/remote"
)

const (
	// unitGames keeps the messages few, since a game takes only milliseconds.
	unitGames = 8
	// largestUnit, in bytes, has room for that many games of 20,000 plies.
	largestUnit = unitGames << 19
)

// Settings is what a worker must know, besides the player. It serves selfplay.OpenTask.
type Settings struct {
	Nodes uint64 `json:"nodes"`
	Seed  uint64 `json:"seed"`
}

// Job returns a worker's job.
func (s Settings) Job(game *games.Game, options search.Options) work.Job[[]byte, []byte] {
	return work.Encode(s.labeller(game, options))
}

// task has the keys that selfplay.OpenTask reads.
func (s Settings) task(ctx context.Context, game *games.Game, p player.Settings) (work.Task, error) {
	task := work.Task{
		Game: game.Name, Unit: "positions", Blobs: work.Blobs{}, Cores: p.ThreadCount(), LargestResult: largestUnit,
	}
	players, err := remote.Send(ctx, game, &task, []player.Settings{p}, nil, player.OpenOptions{})
	if err == nil {
		task.Settings, err = json.Marshal(map[string]any{"players": players, "rules": game.ChosenRules(), "label": s})
	}
	return task, err
}

// unit is some games to label, numbered from First. The first of all is 1.
type unit struct {
	First int `json:"first"`
	// Records lacks scores. It is nil in self-play.
	Records []labelled.Entry `json:"records,omitempty"`
}

func (u unit) games() int {
	if u.Records == nil {
		return unitGames
	}
	return len(u.Records)
}

// check cannot check the scores: that would take the same searches again.
func (u unit) check(game *games.Game, entries []labelled.Entry) (credit work.Credit, err error) {
	if len(entries) != u.games() {
		return credit, fmt.Errorf("it has %d games in place of %d", len(entries), u.games())
	}
	for i, entry := range entries {
		l, err := entry.Game(game)
		switch unscored := len(l.Moves) - len(l.Scores); {
		case err != nil:
			return credit, fmt.Errorf("game %d: %w", u.First+i, err)
		case u.Records != nil && (entry.Line != u.Records[i].Line || entry.Result != u.Records[i].Result):
			return credit, fmt.Errorf("game %d is not the record that was sent", u.First+i)
		case u.Records != nil && len(l.Scores) != max(len(l.Moves), 1), unscored >= leastRandom+moreRandom:
			return credit, fmt.Errorf("game %d lacks scores", u.First+i)
		}
		credit.Done += len(l.Scores)
	}
	return credit, nil
}
