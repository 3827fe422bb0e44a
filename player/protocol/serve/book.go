package serve

import (
	"fmt"
	"math/rand/v2"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
)

// book is the engine's own opening book.
type book struct {
	games.Book // nil without one
	game       *games.Game
	off        bool
}

func (s *session) setBook(path string) (err error) {
	var read games.Book
	if path != "" {
		if err = checkPlainFile(path); err != nil {
			return fmt.Errorf("book %s: %w", path, err)
		}
		if read, err = records.ReadBook(s.ctx, s.game, path); err != nil {
			return fmt.Errorf("book: %w", err)
		}
	}
	s.settings.book.Book, s.settings.book.game = read, s.game
	return nil
}

// choose draws a move by its weight, or returns NoMove. It repeats no position.
func (b book) choose(p games.Position) games.Move {
	if b.Book == nil || b.off {
		return games.NoMove
	}
	chosen, total := games.NoMove, uint64(0)
	for _, m := range b.Moves(p) {
		verdict := p.Make(m.Move).Verdict
		if p.Unmake(); verdict != games.Open {
			continue
		}
		if total += uint64(m.Weight); rand.Uint64N(total) < uint64(m.Weight) {
			chosen = m.Move
		}
	}
	return chosen
}
