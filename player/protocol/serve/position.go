package serve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

// nullMove is UCI's word for handing the turn over.
const nullMove = "0000"

func (s *session) setPosition(words []string) error {
	game, record, err := s.parsePosition(words)
	if s.lost = err != nil; s.lost {
		return fmt.Errorf("position: %w", err)
	}
	s.infer(protocol.Of(game))
	s.setUp(record)
	return nil
}

func (s *session) parsePosition(words []string) (game *games.Game, record games.Record, err error) {
	var moves []string
	if i := slices.Index(words, "moves"); i >= 0 {
		words, moves = words[:i], words[i+1:]
	}
	if len(words) == 0 {
		return nil, record, errors.New("it needs startpos, fen or sfen")
	}
	game = s.game
	shown := s.gameFor(map[string]string{"fen": protocol.UCI, "sfen": protocol.USI}[words[0]])
	if shown != nil && !s.greeted {
		game = shown
	}
	if record, err = game.ParseLine(strings.Join(words, " ")); err != nil {
		return nil, record, err
	}
	p := s.spellCastling(record.Start.Clone())
	for i, text := range moves {
		move, err := p.ParseMove(text)
		if err == nil {
			p.Make(move)
			record.Moves = append(record.Moves, move)
			continue
		}
		if text == nullMove {
			record.Start, err = handOver(game, p)
		}
		if err != nil {
			return nil, record, fmt.Errorf("ply %d: %w", i+1, err)
		}
		// No repetition counts across a null move, so the history can go.
		p, record.Moves = s.spellCastling(record.Start.Clone()), nil
	}
	return game, record, nil
}

// handOver returns the position with the other side to move. It goes by the
// notation, for MakeNull declines wherever passing might be an advantage.
func handOver(game *games.Game, p games.Position) (games.Position, error) {
	fields := append(strings.Fields(p.String()), "", "")
	if fields[1] = map[string]string{"w": "b", "b": "w"}[fields[1]]; fields[1] == "" || p.Status().InCheck {
		return nil, errors.New("a null move is not possible here")
	}
	return game.Parse(strings.TrimSpace(strings.Join(fields, " ")))
}

// restart sets up the initial position.
func (s *session) restart() {
	s.lost = false
	s.setUp(games.Record{Start: s.game.Start()})
}

// setUp plays through a game under the rules that the options give.
func (s *session) setUp(record games.Record) {
	for _, rule := range s.game.Rules {
		form, set := s.settings.rules[rule.Option]
		if !set {
			form = rule.Chosen
		}
		rule.Apply(record.Start, form)
	}
	s.position, s.history = s.spellCastling(record.Final()), record
	// A game that has gone on past the limit evidently has another.
	if limiter, ok := s.position.(games.Limiter); ok && limiter.PlyNumber() <= s.settings.lastPly {
		limiter.SetLastPly(s.settings.lastPly)
	}
}

func (s *session) spellCastling(p games.Position) games.Position {
	if variant, ok := p.(protocol.Chess960Position); ok {
		variant.SetChess960(s.settings.chess960)
	}
	return p
}
