package kifu

import (
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
)

// draft is a game while it is being read, in any format.
type draft struct {
	game Game
	// err is the first fault. Lines after it are read only to find the game's end.
	err         error
	headerBytes int
	// prose holds the comments by the number of moves before them, up to the latest.
	prose      [][]byte
	proseBytes int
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

// addProse adds a line to the latest move's comment, or to the one before the first.
func (p *draft) addProse(line string) error {
	if line = strings.TrimSpace(line); line == "" || !p.Started() {
		return nil
	}
	p.prose = append(p.prose, make([][]byte, len(p.game.Moves)+1-len(p.prose))...)
	return p.addLine(&p.prose[len(p.prose)-1], line)
}

func (p *draft) addLine(text *[]byte, line string) error {
	if p.proseBytes += len(line) + 1; p.proseBytes > maxComments {
		return fmt.Errorf("the comments and variations are longer than %d MiB", maxComments>>20)
	}
	*text = append(append(*text, line...), '\n')
	return nil
}

func (p *draft) finish() (Game, error) {
	if p.err != nil {
		return Game{}, p.err
	}
	game := p.game
	if len(game.Notes) > 0 {
		game.Notes = append(game.Notes, make([]games.Note, len(game.Moves)-len(game.Notes))...)
	}
	if len(p.prose) > 0 {
		game.Intro = strings.TrimSuffix(string(p.prose[0]), "\n")
	}
	if len(p.prose) > 1 {
		game.Comments = make([]string, len(game.Moves))
		for i, comment := range p.prose[1:] {
			game.Comments[i] = strings.TrimSuffix(string(comment), "\n")
		}
	}
	return game, nil
}
