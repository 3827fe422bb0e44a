package remote

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/work"
	"github.com/sentei/sentei/player"
	"github.com/sentei/sentei/player/searchpool"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay/internal/referee"
)

const (
	// The positions of a signature come from one cheap game, at every so many plies.
	signaturePositions = 12
	signatureStride    = 9
	// They are searched to the first depth at which all together take signatureNodes
	// or signatureTime, since a shallow search leaves much of an engine untried.
	signatureNodes    = 500_000
	signatureTime     = 2 * time.Second
	deepestSignature  = 16
	signaturePatience = 10 * time.Second
)

// signer tells builds apart by what they answer to searches of fixed depth.
type signer struct {
	game *games.Game
	// options gives the timeout of a handshake.
	options player.OpenOptions
	lines   []games.Record
}

func newSigner(ctx context.Context, game *games.Game, o player.OpenOptions) (*signer, error) {
	s := &signer{game: game, options: player.OpenOptions{HandshakeTimeout: o.HandshakeTimeout}}
	searcher, err := player.Settings{Preset: pruning.Hand, HashMB: 1}.Open(ctx, game)
	if err != nil {
		return nil, err
	}
	defer func() { _ = searcher.Close() }()
	line := games.Record{Start: game.Start()}
	for p := line.Final(); len(s.lines) < signaturePositions && p.Outcome().Result == games.Undecided; {
		result, err := searcher.Play(ctx, search.Turn{Position: p, Limits: search.Limits{Nodes: 200}})
		if _, mate := games.MatePlies(result.Score); err != nil || mate || result.Move == games.NoMove {
			return s, err
		}
		if len(line.Moves)%signatureStride == 0 {
			s.lines = append(s.lines, games.Record{Start: line.Start, Moves: slices.Clone(line.Moves)})
		}
		p.Make(result.Move)
		line.Moves = append(line.Moves, result.Move)
	}
	return s, nil
}

// depth returns how deep the engine's signature should be, or 0 if it does not search to a depth.
func (s *signer) depth(ctx context.Context, p player.Settings) int {
	engine, err := p.OpenWith(ctx, s.game, s.options)
	if err != nil {
		return 0
	}
	defer func() { _ = engine.Close() }()
	for reached, depth := 0, 1; ; depth++ {
		_, nodes, spent, err := s.search(ctx, engine, depth, signaturePatience)
		if err != nil {
			return reached
		}
		if reached = depth; nodes >= signatureNodes || spent >= signatureTime || depth >= deepestSignature {
			return depth
		}
		// Each new game may clear a large table, so depths that are far too cheap are passed over.
		if nodes < signatureNodes/20 && spent < signatureTime/20 {
			depth += 2
		}
	}
}

// sign has a new process search, so that nothing earlier bears on the signature.
func (s *signer) sign(ctx context.Context, p player.Settings, depth int) (string, error) {
	engine, err := p.OpenWith(ctx, s.game, s.options)
	if err != nil {
		return "", err
	}
	defer func() { _ = engine.Close() }()
	answers, nodes, _, err := s.search(ctx, engine, depth, referee.DefaultStallLimit)
	if err != nil {
		return "", fmt.Errorf("take the signature of its search: %w", err)
	}
	return fmt.Sprintf("%d nodes, %.19s", nodes, journal.Hash(answers)), nil
}

func (s *signer) search(ctx context.Context, engine search.Player, depth int, patience time.Duration) (
	answers []byte, nodes uint64, spent time.Duration, err error,
) {
	for _, line := range s.lines {
		result, err := searchpool.Ask(ctx, engine, line, search.Limits{Depth: depth}, patience)
		if err != nil {
			return nil, 0, 0, err
		}
		answers = fmt.Appendln(answers, result.Move, result.Score, result.Nodes)
		nodes, spent = nodes+result.Nodes, spent+result.Elapsed
	}
	return answers, nodes, spent, nil
}

// signTwice returns "" unless the engine's searches repeat.
func (s *signer) signTwice(ctx context.Context, p player.Settings, depth int) string {
	if depth == 0 {
		return ""
	}
	first, err := s.sign(ctx, p, depth)
	if err != nil {
		return ""
	}
	if second, _ := s.sign(ctx, p, depth); second != first {
		return ""
	}
	return first
}

// signEngines returns the engines with their signatures. A worker's have their depths
// already, and the coordinator chooses those of its own.
func signEngines(
	ctx context.Context, game *games.Game, o player.OpenOptions, engines []unsignedEngine, choose bool,
) (signed []work.Engine, err error) {
	if len(engines) == 0 {
		return nil, nil
	}
	s, err := newSigner(ctx, game, o)
	if err != nil {
		return nil, err
	}
	for i, e := range engines {
		switch twin := slices.IndexFunc(engines, func(other unsignedEngine) bool { return other.Engine == e.Engine }); {
		case twin < i:
			e.Engine = signed[twin]
		case e.settings.Built.Bench > 0: // The worker has reproduced the count.
		case choose:
			// Builds that identify alike search equally deep, so that their signatures compare.
			alike := slices.IndexFunc(signed, func(a work.Engine) bool {
				return a.Identity == e.Identity && a.Depth > 0
			})
			if alike >= 0 {
				e.Depth = signed[alike].Depth
			} else {
				e.Depth = s.depth(ctx, e.settings)
			}
			if e.Signature = s.signTwice(ctx, e.settings, e.Depth); e.Signature == "" {
				e.Depth = 0
			}
		case e.Depth > 0:
			if e.Signature, err = s.sign(ctx, e.settings, e.Depth); err != nil {
				return nil, fmt.Errorf("engine %s: %w", e.Name, err)
			}
		}
		signed = append(signed, e.Engine)
	}
	return signed, ctx.Err()
}
