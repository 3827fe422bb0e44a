package chess

import "github.com/sentei/sentei/games"

// Notate implements games.Notator, in standard algebraic notation.
func (p *position) Notate(m games.Move) string {
	defer p.Unmake()
	return p.playSAN(m)
}
