package games

// Display says how people expect a game's board to look. The zero value gives
// discs on a plain board, with lettered files and numbered ranks.
type Display struct {
	// Style is how the board and the pieces are drawn.
	Style Style
	// Sides names the players, by Side.
	Sides [2]string
	// Files and Ranks label the board, in the order in which Game.Locate counts
	// them for First.
	Files, Ranks []string
	// Symbols holds the character on each piece, by Kind.
	Symbols []string
	// NumbersPlies gives every move a number, and not every two.
	NumbersPlies bool
	// SetUp, unless nil, lets people set up a position piece by piece. Its error says what is wrong.
	SetUp func(Setup) (Position, error)
}

// Style is a way of drawing a board.
type Style string

// The styles.
const (
	// Discs are black for First and white for Second.
	Discs Style = ""
	// Figures are chessmen on a chequered board, chosen by KindInfo.Name.
	Figures Style = "figures"
	// Wedges are flat pieces of one colour that point at the opponent.
	Wedges Style = "wedges"
)
