package shogi

import "github.com/sentei/sentei/games/shogi/internal/kifu"

// handicaps returns the SFEN of each handicap, by its Japanese name and, for the
// usual ones, an English one.
func handicaps() map[string]string {
	positions := map[string]string{}
	for name, d := range kifu.Handicaps() {
		d.Number = 1
		if p, err := newPosition(&d); err == nil {
			positions[name] = p.String()
		}
	}
	for english, name := range map[string]string{
		"lance": "香落ち", "bishop": "角落ち", "rook": "飛車落ち", "rook-lance": "飛香落ち", "2-piece": "二枚落ち",
		"4-piece": "四枚落ち", "6-piece": "六枚落ち", "8-piece": "八枚落ち", "10-piece": "十枚落ち",
	} {
		positions[english] = positions[name]
	}
	return positions
}
