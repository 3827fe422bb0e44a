package voice

import (
	"cmp"
	"slices"
)

// match returns the moves that a phrase may mean, and whether any of them would
// be taken without asking.
func (b *board) match(p phrase) (found []*option, sure bool) {
	found = b.fitting(p, b.options)
	if len(found) == 0 {
		// The rest may be right though "takes" or "check" is not.
		return b.fitting(p.relaxed(), b.options), false
	}
	// As in notation, a square without a piece is a pawn's move.
	if !b.squareFirst && !p.said[castle] && p.mover == "" && !p.from.whole() && p.to.whole() &&
		(!p.said[takes] || !p.from.open()) {
		pawns := filter(found, func(o *option) bool { return o.mover == "pawn" && (o.victim == "" || !p.from.open()) })
		if len(pawns) == 0 {
			return found, false
		}
		found = pawns
	}
	return found, b.complete(p) && !p.doubtful && !p.said[strange] && !p.said[no]
}

// relaxed drops the claims that describe a move without choosing it.
func (p phrase) relaxed() phrase {
	if !p.to.whole() && !p.said[castle] && !p.said[same] {
		return p
	}
	said := map[role]bool{}
	for r := range p.said {
		said[r] = r != takes && r != check && r != mate
	}
	p.said, p.victim = said, ""
	if p.mover == "" {
		p.mover, p.trailing = p.trailing, ""
	}
	return p
}

// answered returns those of the moves asked about that a phrase picks. A lone
// square or piece in it stands for whatever tells the moves apart.
func (b *board) answered(p phrase, asked []*option) []*option {
	if p.doubtful || p.said[strange] || p.said[no] {
		return nil
	}
	if samePath(asked) && p.to.open() && p.promoted == "" && p.mover != asked[0].mover {
		p.promoted, p.mover = p.mover, ""
	}
	if !p.from.open() || p.to.open() {
		return b.fitting(p, asked)
	}
	origin := p
	origin.from, origin.to = p.to, anywhere()
	found := b.fitting(origin, asked)
	if !p.to.whole() && !slices.ContainsFunc(asked, func(o *option) bool { return o.to != asked[0].to }) {
		return found
	}
	return union(found, b.fitting(p, asked))
}

// samePath reports whether the moves differ in their promotion alone.
func samePath(options []*option) bool {
	return !slices.ContainsFunc(options, func(o *option) bool {
		return o.from != options[0].from || o.to != options[0].to || o.mover != options[0].mover
	}) && slices.ContainsFunc(options, func(o *option) bool { return o.promoted != "" })
}

// fitting returns the options of which all that the phrase says is true.
func (b *board) fitting(p phrase, options []*option) []*option {
	found := filter(options, func(o *option) bool { return p.fitsPath(o) && p.fitsPieces(o) && b.fitsManner(p, o) })
	if p.said[place] {
		found = b.standing(p.place, found)
	}
	if p.mover != "" && p.to.whole() {
		// A drop or a castling has a word of its own where another move competes.
		found = prefer(found, func(o *option) bool { return !o.move.IsDrop() && !b.castles(o) })
	}
	return found
}

func (p phrase) fitsPath(o *option) bool {
	return p.from.admits(o.from) && p.to.admits(o.to) || p.reversible && p.from == o.to && p.to == o.from
}

func (p phrase) fitsPieces(o *option) bool {
	is := func(said, actual string) bool { return said == "" || said == actual }
	return is(p.mover, o.mover) && is(p.victim, o.victim) && is(p.promoted, o.promoted) && is(p.trailing, o.promoted)
}

func (b *board) fitsManner(p phrase, o *option) bool {
	advance := cmp.Compare(b.facing(o.to.rank-o.from.rank), 0)
	switch said := p.said; {
	case said[takes] && o.victim == "",
		said[promote] && o.promoted == "",
		said[decline] && (o.promoted != "" || o.move.IsDrop()),
		said[drop] && !o.move.IsDrop(),
		(said[place] || said[motion] || said[straight]) && o.move.IsDrop(),
		said[motion] && advance != p.motion,
		said[straight] && (advance != 1 || o.from.file != o.to.file),
		said[passant] && !b.takesEnPassant(o),
		said[same] && !b.recaptures(o),
		said[castle] && !b.castles(o),
		said[wing] && b.notation(o) != p.wing:
		return false
	case said[check] || said[mate]:
		checks, mates := b.effect(o)
		return mates || checks && !said[mate]
	}
	return true
}

// standing returns the moves of the pieces on the mover's left (−1) or right
// (+1). Shogi's short-range pieces stand to that side of their destination, and
// all others to that side of their rivals.
func (b *board) standing(side int, options []*option) []*option {
	return filter(options, func(o *option) bool {
		if b.squareFirst && !slices.Contains([]string{"bishop", "rook", "horse", "dragon"}, o.mover) {
			return side*b.facing(o.from.file-o.to.file) > 0
		}
		return !slices.ContainsFunc(options, func(rival *option) bool {
			return rival.mover == o.mover && side*b.facing(rival.from.file-o.from.file) > 0
		})
	})
}

func union(options, more []*option) []*option {
	for _, o := range more {
		if !slices.Contains(options, o) {
			options = append(options, o)
		}
	}
	return options
}
