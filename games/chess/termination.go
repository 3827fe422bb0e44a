package chess

import (
	"strings"

	"github.com/sentei/sentei/games"
)

// A wording is how PGN tells an ending. The Termination tag has too few values
// to tell them all, so match runners add a reason to the last comment.
type wording struct {
	ending      games.Ending
	termination string
	// reason follows the name of the winner or of the loser, or stands alone.
	reason  string
	subject subject
}

type subject uint8

const (
	nobody subject = iota
	winner
	loser
)

// wordings follows cutechess and fastchess in its reasons, and the PGN standard in
// its tags. Of the endings that share one other than "normal", the first is its meaning.
var wordings = []wording{
	{games.Checkmate, "normal", " mates", winner},
	{games.Resignation, "normal", " resigns", loser},
	{games.Stalemate, "normal", "Draw by stalemate", nobody},
	{games.Repetition, "normal", "Draw by 3-fold repetition", nobody},
	{games.FiftyMoves, "normal", "Draw by fifty moves rule", nobody},
	{games.InsufficientMaterial, "normal", "Draw by insufficient mating material", nobody},
	{games.Adjudication, "adjudication", " wins by adjudication", winner},
	{games.MoveLimit, "adjudication", "Draw by adjudication: maximal game length", nobody},
	{games.TimeForfeit, "time forfeit", " loses on time", loser},
	{games.TimeForfeit, "time forfeit", "Draw by timeout vs insufficient material", nobody},
	{games.IllegalMove, "rules infraction", " makes an illegal move", loser},
	{games.Crash, "abandoned", " disconnects", loser},
	{games.Stall, "abandoned", "'s connection stalls", loser},
}

// otherEnding introduces, by name, an ending that has no fitting wording.
const otherEnding = "Game ends by "

const drawByAdjudication = "Draw by adjudication"

func terminationOf(ending games.Ending) string {
	for _, w := range wordings {
		if w.ending == ending {
			return w.termination
		}
	}
	if ending == games.NoEnding {
		return ""
	}
	return "normal"
}

// reasonFor returns the comment that closes a game, or "" if it has no ending.
func reasonFor(outcome games.Outcome) string {
	if outcome.Ending == games.NoEnding {
		return ""
	}
	if outcome == (games.Outcome{Result: games.Draw, Ending: games.Adjudication}) {
		return drawByAdjudication
	}
	for _, w := range wordings {
		if w.ending == outcome.Ending {
			if reason, fits := w.phrase(outcome.Result); fits {
				return reason
			}
		}
	}
	return otherEnding + string(outcome.Ending)
}

// withReason ends a game's last comment with the reason, unless it has one.
func withReason(comment string, outcome games.Outcome) string {
	if endingInComment(comment, outcome.Result) == outcome.Ending {
		return comment
	}
	return joinComments(comment, reasonFor(outcome))
}

// withoutReason undoes withReason.
func withoutReason(comment string, outcome games.Outcome) string {
	bare, found := strings.CutSuffix(comment, reasonFor(outcome))
	if bare = strings.TrimSuffix(bare, ", "); found && withReason(bare, outcome) == comment {
		return bare
	}
	return comment
}

// phrase returns the whole reason, if the ending can have that result.
func (w wording) phrase(result games.Result) (reason string, fits bool) {
	if w.subject == nobody {
		return w.reason, result == games.Draw
	}
	named := black
	if (result == games.FirstWins) == (w.subject == winner) {
		named = white
	}
	return sideName(named) + w.reason, result == games.FirstWins || result == games.SecondWins
}

// readEnding works out why a game ended, from the best evidence that it has.
func readEnding(final *position, result games.Result, termination, lastComment string) games.Ending {
	if ending := endingInComment(lastComment, result); ending != games.NoEnding {
		return ending
	}
	termination = strings.ToLower(termination)
	if ending := endingInTag(termination); ending != games.NoEnding {
		return ending
	}
	if ruled := final.Outcome(); ruled.Result == result {
		return ruled.Ending
	}
	if termination == "normal" && (result == games.FirstWins || result == games.SecondWins) {
		return games.Resignation
	}
	return games.NoEnding
}

func endingInComment(comment string, result games.Result) games.Ending {
	if comment == "" {
		return games.NoEnding
	}
	if _, name, ok := strings.Cut(comment, otherEnding); ok && !strings.Contains(name, " ") {
		return games.Ending(strings.Clone(name))
	}
	for _, w := range wordings {
		if !strings.Contains(comment, w.reason) {
			continue
		}
		reason, fits := w.phrase(result)
		// Runners add details after a colon or in brackets; an annotator's "White
		// mates in three" is no reason.
		if _, rest, found := strings.Cut(comment, reason); fits && found &&
			(rest == "" || strings.IndexByte(":,.", rest[0]) >= 0 || strings.HasPrefix(rest, " (")) {
			return w.ending
		}
	}
	if result == games.Draw && strings.Contains(comment, drawByAdjudication) {
		return games.Adjudication
	}
	return games.NoEnding
}

func endingInTag(termination string) games.Ending {
	switch {
	case termination == "" || termination == "normal":
		return games.NoEnding
	case termination == "illegal move": // This and the next are cutechess's.
		return games.IllegalMove
	case termination == "stalled connection":
		return games.Stall
	case strings.HasSuffix(termination, " on time"):
		return games.TimeForfeit
	case strings.HasSuffix(termination, " by resignation"):
		return games.Resignation
	}
	for _, w := range wordings {
		if w.termination == termination {
			return w.ending
		}
	}
	return games.NoEnding
}
