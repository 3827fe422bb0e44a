package evalnet

import (
	"math/bits"

	"github.com/sentei/sentei/games"
)

// Frames is the number of plies after which a Stack uses a frame again.
const Frames = 64

// Stack holds one thread's hidden sums along the current line, by ply. They are brought up to date
// only when a score is wanted.
type Stack struct {
	*Layout
	network *Network
	// Keys holds the key of the position for which each frame is valid. That check, and no
	// notice from the search, is how the frame of an abandoned line is found stale.
	Keys   [Frames]uint64
	frames []int16
	// latest is indexed by the viewer and a view's Twin.
	latest  [2][squareSlots]*snapshot
	on, off []uint16
	spare   MotifSums
}

// snapshot is the position that was last refreshed in a view. It is mostly within a few
// moves of the next.
type snapshot struct {
	board [squareSlots]games.Piece
	hands [2]uint64
	sums  []int16
}

// NewStack returns a stack without a valid frame.
func NewStack(network *Network, layout *Layout) Stack {
	const mostInputs = 2 * squareSlots
	s := Stack{
		Layout: layout, network: network, frames: make([]int16, Frames*2*network.Units),
		on: make([]uint16, 0, mostInputs), off: make([]uint16, 0, mostInputs),
	}
	for viewer := range s.latest {
		for i := range layout.Views[viewer] {
			if view := &layout.Views[viewer][i]; int(view.Twin) == i {
				s.latest[viewer][i] = &snapshot{sums: make([]int16, network.Units)}
				copy(s.latest[viewer][i].sums, network.Row(int(view.Base)+Always))
			}
		}
	}
	return s
}

// Alone reports whether the tables' score is left out.
func (s *Stack) Alone() bool { return s.network.Alone }

func (s *Stack) frame(ply uint) []int16 { return s.frames[int(ply%Frames)*2*s.network.Units:] }

// Step sets a ply's sums to those of the ply before, changed by a move. It returns their score for
// that side to move, with so many pieces on the board.
func (s *Stack) Step(ply uint, change *Change, pieces int, mover games.Side) games.Score {
	return s.network.Step(s.frame(ply), s.frame(ply-1), change, int(s.Stages[pieces&127]), int(mover))
}

// StepBack sets the sums of the ply before a ply, by taking back the move between them.
func (s *Stack) StepBack(ply uint, change *Change) {
	var reverse Change
	for side, c := range change {
		reverse[side] = [4]uint16{c[2], c[3], c[0], c[1]}
	}
	s.network.Step(s.frame(ply-1), s.frame(ply), &reverse, 0, 0)
}

// Score is Step for sums that are up to date.
func (s *Stack) Score(ply uint, pieces int, mover games.Side) games.Score {
	return s.network.Step(s.frame(ply), s.frame(ply), &Change{}, int(s.Stages[pieces&127]), int(mover))
}

// MotifGain returns what motifs add to the score of a ply whose sums are up to date.
func (s *Stack) MotifGain(ply uint, motifs []uint16, pieces int, mover games.Side) games.Score {
	own := (*MotifSums)(s.frame(ply)[int(mover&1)*s.network.Units:])
	return s.network.AddMotifs(&s.spare, own, motifs, int(s.Stages[pieces&127]))
}

// Refresh works out a ply's sums without those of any other, for each side that has a bit in viewers.
func (s *Stack) Refresh(ply uint, p *Placement, viewers int) {
	for ; viewers != 0; viewers &= viewers - 1 {
		viewer := games.Side(viewers&1 ^ 1)
		view := s.View(viewer, p.Kings[viewer&1])
		last := s.latest[viewer&1][view.Twin%squareSlots]
		on, off := s.on, s.off
		for half, squares := range differences(p.Board, &last.board) {
			for ; squares != 0; squares &= squares - 1 {
				square := games.Square(64*half+bits.TrailingZeros64(squares)) % squareSlots
				now, before := p.Board[square], last.board[square]
				// An empty square's input is appended and dropped, which needs no branch.
				on = append(on, s.Input(viewer, view, now, square))[:len(on)+int(now+127)>>7]
				off = append(off, s.Input(viewer, view, before, square))[:len(off)+int(before+127)>>7]
				last.board[square] = now
			}
		}
		if p.Hands != last.hands {
			for holder := range games.Side(2) {
				on = s.surplus(on, holder^viewer, view, p.Hands[holder], last.hands[holder])
				off = s.surplus(off, holder^viewer, view, last.hands[holder], p.Hands[holder])
			}
			last.hands = p.Hands
		}
		s.network.Apply(last.sums, last.sums, on, off)
		copy(s.frame(ply)[int(viewer)*s.network.Units:], last.sums)
	}
}
