// Package games holds the contracts between a two-player board game and the
// rest of Sentei.
//
// A game supplies a [Game] value, a [Position] and an [Evaluator]. Abilities
// that not every game has, such as [NullMover] and [Exchanger], are optional
// interfaces: the search uses those it finds. Package gamestest checks an
// implementation against these contracts.
package games

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding"
)

// Game describes a game. It is read-only once built, and safe to share.
type Game struct {
	// Name identifies the game on the command line and in stored files.
	Name string
	// Protocol is "uci" or "usi", or empty if the game has no engine protocol.
	Protocol string

	// Files and Ranks are the board's width and height. Squares are numbered
	// from 0 to Files×Ranks−1, in any order, and are at most MaxSquares.
	Files, Ranks int
	// Locate gives a square's coordinates as viewer sees them, with rank 0
	// nearest to the viewer. What is learned for one side then serves both.
	Locate func(square Square, viewer Side) (file, rank int)
	// Kinds lists the kinds of piece, indexed by Kind. Entry 0 is unused.
	Kinds []KindInfo
	// Display says how a page draws the board.
	Display Display
	// MaxPlies is the length at which a match calls a game drawn by default.
	MaxPlies int
	// ScoreScale is the lead that wins as often as one of 100 does in chess. Zero means 100.
	ScoreScale int
	// Rules lists the rules that tournaments play in several forms.
	Rules []Rule

	// Start returns the initial position.
	Start func() Position
	// Handicaps holds the positions of the usual handicaps, by names in lower case.
	// The giver is to move.
	Handicaps map[string]string
	// Parse reads a position in the notation that Position.String writes.
	Parse func(text string) (Position, error)

	// Evaluators lists the built-in evaluators. The first is the default.
	Evaluators []Evaluation

	// ReadRecords streams the games or positions in UTF-8 text, telling the
	// format from the content. A bad record yields a *RecordError and reading
	// goes on with the next; any other error ends the sequence. If it is nil,
	// records are lines in the form that ParseLine reads.
	ReadRecords func(r io.Reader) iter.Seq2[Record, error]
	// Formats lists the formats in which records can be written. Matches are
	// kept in the first, which must hold the moves, the players and the result.
	// If it is empty, games are written as lines.
	Formats []Format
	// Extensions lists the extensions, without the dot, of the files in a folder
	// that are read as records. It includes those of Formats.
	Extensions []string
	// ShowsGame, unless nil, reports whether a line of text can only be from this
	// game's records. It tells the game of a file whose records all have faults.
	ShowsGame func(line string) bool
	// LegacyEncoding is that of records which are not in Unicode. If it is nil,
	// they are refused.
	LegacyEncoding encoding.Encoding
	// BookFormat is nil if the game has no format of opening books.
	BookFormat *BookFormat
	// Unread describes, by extension, the formats that cannot be read and the way
	// to convert each. The words follow "it is".
	Unread map[string]string

	// Params overrides the defaults of search parameters, by name.
	Params map[string]int
	// PresetParams overrides Params for single presets, by preset and name.
	PresetParams map[string]map[string]int
	// Models holds the model files that ship with the game, by preset.
	Models map[string][]byte
}

// Format is a way of writing records.
type Format struct {
	// Name is a lower-case word, which a user gives to choose the format.
	Name string
	// Extension is that of a file in the format, without the dot.
	Extension string
	// Write writes one record as UTF-8, such that records can be concatenated
	// and Game.ReadRecords reads them back. A format that has no place for
	// moves, such as EPD, holds the record's final position.
	Write func(w io.Writer, record Record) error
}

// KindInfo describes a kind of piece.
type KindInfo struct {
	// Name is a lower-case word, such as "rook".
	Name string
	// Value is the piece's worth on the board. It is 0 for a king.
	Value Score
	// Capture is what taking the piece gains. It exceeds Value where the
	// captor may use the piece again.
	Capture Score
}

// Evaluation names an evaluator and makes instances of it.
type Evaluation struct {
	// Name is what a player's eval= setting selects.
	Name string
	// Fingerprint changes whenever the evaluator's scores do, so that a model
	// can tell when it runs under an evaluator it was not trained with.
	Fingerprint string
	// Pawn, unless zero, is its score where the engines that people know show 100.
	Pawn Score
	// New returns an evaluator for one thread.
	New func() Evaluator
}

// Evaluator scores positions. One thread owns it.
//
// The search does not announce moves to it. An incremental evaluator keeps its
// sums by ply, and catches up from the position's own history when it is asked,
// so a node that is never evaluated costs nothing. The score must depend on the
// position alone, and Evaluate must not allocate during a search.
type Evaluator interface {
	// Evaluate scores p for the side to move, within ±MaxEval.
	Evaluate(p Position) Score
}

// Estimator is an Evaluator that can guess a move's effect without making it.
type Estimator interface {
	// Gain estimates by how much the legal move m raises the mover's
	// evaluation of p, from material and square values.
	Gain(p Position, m Move) Score
}

// Squares returns the number of squares on the board.
func (g *Game) Squares() int { return g.Files * g.Ranks }

// Evaluation returns the evaluator of that name, or the default for "".
func (g *Game) Evaluation(name string) (Evaluation, error) {
	names := make([]string, len(g.Evaluators))
	for i, evaluation := range g.Evaluators {
		if name == "" || name == evaluation.Name {
			return evaluation, nil
		}
		names[i] = evaluation.Name
	}
	return Evaluation{}, fmt.Errorf("%s has no evaluator %q (it has: %s)", g.Name, name, strings.Join(names, ", "))
}
