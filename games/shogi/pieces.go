package shogi

import "github.com/sentei/sentei/games"

const (
	sente = games.First
	gote  = games.Second
)

// The kinds of piece, numbered as in a kifu.Diagram. Promotion adds 8, so the
// low three bits of any kind but the king say what it becomes in hand.
const (
	pawn games.Kind = iota + 1
	lance
	knight
	silver
	bishop
	rook
	gold
	king
	tokin
	promotedLance
	promotedKnight
	promotedSilver
	horse
	dragon
	kindCount

	promotion = tokin - pawn
)

func demote(kind games.Kind) games.Kind { return kind & 7 }

func canPromote(kind games.Kind) bool { return kind < gold }

// landed returns the kind that stands on a move's destination afterwards.
func landed(m games.Move) games.Kind {
	return games.Kind(m/pieceUnit&15 | m/promotedUnit&games.Move(promotion))
}

var kindNames = [kindCount]string{
	"", "pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king",
	"tokin", "promoted-lance", "promoted-knight", "promoted-silver", "horse", "dragon",
}

// fullSet is how many pieces of each kind a set has, for both sides together.
var fullSet = [king]int{pawn: 18, lance: 4, knight: 4, silver: 4, bishop: 2, rook: 2, gold: 4}

// maxSets is how many sets a composed position may draw on. Two cannot give
// more than games.MaxMoves moves.
const maxSets = 2

// boardValue is a piece's worth on the board. Pieces that move alike are worth
// the same, which Survey relies on.
var boardValue = [games.MaxKinds]games.Score{
	pawn: 100, lance: 300, knight: 350, silver: 500, gold: 560, bishop: 800, rook: 950,
	tokin: 560, promotedLance: 560, promotedKnight: 560, promotedSilver: 560,
	horse: 1080, dragon: 1280,
}

// handValue is a tenth more than boardValue, since a drop can go anywhere.
func handValue(kind games.Kind) games.Score { return boardValue[demote(kind)] * 11 / 10 }

// captureValue is what the victim loses plus what the captor gains.
var captureValue = func() (values [games.MaxKinds]games.Score) {
	for kind := range kindCount {
		values[kind] = boardValue[kind] + handValue(kind)
	}
	return values
}()

func describeKinds() []games.KindInfo {
	kinds := make([]games.KindInfo, kindCount)
	for kind := range kindCount {
		kinds[kind] = games.KindInfo{Name: kindNames[kind], Value: boardValue[kind], Capture: captureValue[kind]}
	}
	return kinds
}

// hand counts a side's captured pieces, one byte for each kind.
type hand uint64

// handOf returns the hand that capturing one piece of that kind gives.
func handOf(kind games.Kind) hand { return 1 << (demote(kind) * 8) }

func (h hand) count(kind games.Kind) int { return int(uint8(h >> (demote(kind) * 8))) }

// total adds up the bytes, in the top one.
func (h hand) total() int { return int(h * 0x0101010101010101 >> 56) }

func (h hand) has(kind games.Kind) bool { return h.count(kind) != 0 }

// kinds returns a bit for each kind that h holds. The sum carries a count into its byte's top bit,
// and the product gathers those.
func (h hand) kinds() int {
	return int((h + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080 * 0x0002040810204081 >> 56)
}

// covers reports whether h holds at least as many of every kind as other.
func (h hand) covers(other hand) bool {
	const guards = 0x8080808080808080
	return ((h|guards)-other)&guards == guards
}
