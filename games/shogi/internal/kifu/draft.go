package kifu

import "github.com/sentei/sentei/games"

// draft is a game while it is being read, in any format.
type draft struct {
	game Game
	// err is the first fault. Lines after it are read only to find the game's end.
	err         error
	headerBytes int
	// lastValue is the name or the tag's value on the latest line, if it had one.
	lastValue *string
}

// Started reports whether there has been anything but comments.
func (p *draft) Started() bool { return p.game.Line != 0 }

// note returns the latest move's note, or nil before the first move and after
// the closing word.
func (p *draft) note() *games.Note {
	g := &p.game
	if len(g.Moves) == 0 || g.Closing != "" {
		return nil
	}
	g.Notes = append(g.Notes, make([]games.Note, len(g.Moves)-len(g.Notes))...)
	return &g.Notes[len(g.Notes)-1]
}

func (p *draft) finish() (Game, error) {
	if p.err != nil {
		return Game{}, p.err
	}
	game := p.game
	if len(game.Notes) > 0 {
		game.Notes = append(game.Notes, make([]games.Note, len(game.Moves)-len(game.Notes))...)
	}
	return game, nil
}
