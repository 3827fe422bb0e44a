package pgn

// Last returns the game that Game read last. It is valid until the next call of Game.
func (r *Reader) Last() *Game { return &r.game }
