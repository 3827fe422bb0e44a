// Package bench measures move generators and players, for any game.
package bench

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
)

// PerftResult is a count of legal move paths.
type PerftResult struct {
	Nodes   uint64
	Elapsed time.Duration
	// Branches divides Nodes by the first move, in order of the moves' text.
	Branches []Branch
}

// Branch is the number of paths that start with a move.
type Branch struct {
	Move  string `json:"move"`
	Nodes uint64 `json:"nodes"`
}

// Perft counts the legal move paths of the given length from p, on one thread and
// without hashing. The moves of the last ply are counted, not made. Unlike
// games.Perft it stops when ctx ends. Progress counts the first moves, and may be nil.
func Perft(ctx context.Context, p games.Position, depth int, progress func(done, total int)) (PerftResult, error) {
	if depth < 0 || depth > games.MaxPly {
		return PerftResult{}, fmt.Errorf("perft: depth %d is outside the range of 0 to %d", depth, games.MaxPly)
	}
	if depth == 0 {
		return PerftResult{Nodes: 1}, nil
	}
	p = p.Clone()
	started := time.Now()
	moves := p.Moves(games.All, make([]games.Move, 0, depth*games.MaxMoves))
	var result PerftResult
	for i, m := range moves {
		report(progress, i, len(moves))
		branch := Branch{Move: p.FormatMove(m), Nodes: 1}
		if depth > 1 {
			p.Make(m)
			branch.Nodes = countPaths(ctx, p, depth-1, moves[len(moves):])
			p.Unmake()
		}
		if err := ctx.Err(); err != nil {
			return PerftResult{}, err
		}
		result.Nodes += branch.Nodes
		result.Branches = append(result.Branches, branch)
	}
	result.Elapsed = time.Since(started)
	report(progress, len(moves), len(moves))
	slices.SortFunc(result.Branches, func(a, b Branch) int { return cmp.Compare(a.Move, b.Move) })
	return result, nil
}

func countPaths(ctx context.Context, p games.Position, depth int, buffer []games.Move) uint64 {
	// Nearer the leaves, asking would cost a measurable share of the time.
	if depth >= 3 && ctx.Err() != nil {
		return 0
	}
	moves := p.Moves(games.All, buffer)
	if depth == 1 {
		return uint64(len(moves))
	}
	var paths uint64
	for _, m := range moves {
		p.Make(m)
		paths += countPaths(ctx, p, depth-1, moves[len(moves):])
		p.Unmake()
	}
	return paths
}

func report(progress func(done, total int), done, total int) {
	if progress != nil {
		progress(done, total)
	}
}
