package pruning_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay"
)

// vacated is a new input: whether a move goes where the opponent's last one came from.
var vacated = pruning.CustomInput{
	Input: pruning.Input{Name: "vacated", Stage: pruning.PerMove, Categories: 2},
	Read: func(n *pruning.Node, c pruning.Candidate) int {
		if c.Move.To() == n.Previous.From() {
			return 1
		}
		return 0
	},
}

// latePoorMoves is a new rule: near the horizon, skip a late quiet move with a poor history.
func latePoorMoves(n *pruning.Node, c pruning.Candidate) pruning.Action {
	if n.Depth == 1 && c.Index > 4 && c.History < 0 && !c.Move.IsNoisy() {
		return pruning.Skip
	}
	return pruning.Search
}

// A module of your own adds an input and a rule, learns a model with them, and plays it.
func ExampleExtension() {
	ctx, game := context.Background(), chess.Game()
	dir, err := os.MkdirTemp("", "extension")
	check(err)
	defer os.RemoveAll(dir)
	mine := selfplay.PlayerSpec{HashMB: 1, Extension: &pruning.Extension{
		Name: "mine", Inputs: []pruning.CustomInput{vacated}, Rules: []pruning.Rule{latePoorMoves},
	}}

	path := filepath.Join(dir, "mine.samples")
	_, err = selfplay.Collect(ctx, game, selfplay.CollectOptions{Out: path, Player: mine, Positions: 100, Nodes: 2000})
	check(err)
	data, err := os.ReadFile(path)
	check(err)
	samples, err := pruning.ReadSamples(bytes.NewReader(data))
	check(err)
	mine.Model, _, err = learn.TrainPruning(ctx, samples,
		learn.Options{Game: game, Features: []string{"+band*vacated"}})
	check(err)

	result, err := selfplay.Match(ctx, game, selfplay.MatchOptions{
		Players: []selfplay.PlayerSpec{mine, {Preset: pruning.Hand, HashMB: 1}},
		Limits:  selfplay.Limits{Nodes: 300}, Pairs: 1,
	})
	check(err)
	fmt.Println(mine.Model.Features[len(mine.Model.Features)-2:], result.Games, "games")
	// Output: [{vacated [vacated]} {band*vacated [band vacated]}] 2 games
}

// beam is a whole policy: it tries the first few moves of each node, and no other quiet one.
type beam struct{ width int }

func (beam) SkipsNode(*pruning.Node, games.Score, games.Score) bool { return false }
func (b beam) SkipsQuiets(_ *pruning.Node, index, _ int) bool       { return index > b.width }

func (b beam) Judge(_ *pruning.Node, c pruning.Candidate) pruning.Action {
	if c.Index > b.width && !c.Move.IsNoisy() {
		return pruning.SkipRest
	}
	return pruning.Search
}

func ExampleDecider() {
	nodes := func(width int) uint64 {
		searcher, err := search.New(chess.Game(), search.Options{Extension: &pruning.Extension{Decider: beam{width}}})
		check(err)
		return searcher.Search(context.Background(), chess.Game().Start(), search.Limits{Depth: 6}).Nodes
	}
	fmt.Println("a narrow beam saves nodes:", nodes(3) < nodes(games.MaxMoves))
	// Output: a narrow beam saves nodes: true
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
