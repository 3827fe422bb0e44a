package chess

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
)

// formatNote writes a move's comment as fastchess does: "+0.31/12 0.250s, n=9000".
// The score is the mover's, in pawns, and M counts the plies to mate.
func formatNote(note games.Note) string {
	if note == (games.Note{}) {
		return ""
	}
	if note.Book {
		return "book"
	}
	var text []byte
	if note.Scored {
		text = appendScore(text, note.Score)
	}
	if note.Scored || note.Depth != 0 {
		text = append(strconv.AppendInt(append(text, '/'), int64(note.Depth), 10), ' ')
	}
	// Milliseconds at least, and as many more digits as lose nothing.
	elapsed := max(note.Elapsed, 0)
	text = fmt.Appendf(text, "%d.%09d", elapsed/time.Second, elapsed%time.Second)
	for range 6 {
		if text[len(text)-1] == '0' {
			text = text[:len(text)-1]
		}
	}
	text = append(text, 's')
	if note.Nodes != 0 {
		text = strconv.AppendUint(append(text, ", n="...), note.Nodes, 10)
	}
	return string(text)
}

func appendScore(text []byte, score games.Score) []byte {
	if score > 0 {
		text = append(text, '+')
	} else if score < 0 {
		text = append(text, '-')
	}
	size := abs(score)
	if plies, ok := games.MatePlies(size); ok && plies >= 0 {
		return strconv.AppendInt(append(text, 'M'), int64(plies), 10)
	}
	return append(strconv.AppendInt(text, int64(size/100), 10), '.', '0'+byte(size/10%10), '0'+byte(size%10))
}

// parseNote reads the comments of fastchess and cutechess, and returns what else
// they hold. Any other comment gives the zero note, and is all rest.
func parseNote(comment string) (note games.Note, rest string) {
	if comment == "book" || strings.HasPrefix(comment, "book,") {
		return games.Note{Book: true}, strings.TrimLeft(comment[len("book"):], ", ")
	}
	for text := comment; text != ""; {
		end := strings.IndexAny(text, ", ")
		if end < 0 {
			end = len(text)
		}
		known := readNoteWord(&note, text[:end])
		if !known && rest == "" {
			rest = text
		}
		// Figures that a note has no place for may come before the nodes.
		if !known && !strings.Contains(text[:end], "=") {
			break
		}
		text = strings.TrimLeft(text[end:], ", ")
	}
	if note == (games.Note{}) {
		return note, comment
	}
	return note, rest
}

// joinComments puts a comma between two parts of a comment, unless one is empty.
func joinComments(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + ", " + second
}

// readNoteWord reports whether the word is part of a note.
func readNoteWord(note *games.Note, word string) bool {
	if digits, ok := strings.CutPrefix(word, "n="); ok {
		nodes, err := strconv.ParseUint(digits, 10, 64)
		if err == nil {
			note.Nodes = nodes
		}
		return err == nil
	}
	if scoreText, depthText, ok := strings.Cut(word, "/"); ok {
		depth, err := strconv.Atoi(depthText)
		score, scored := parseScore(scoreText)
		if err != nil || depth < 0 || !scored && scoreText != "" {
			return false
		}
		note.Scored, note.Score, note.Depth = scored, score, depth
		return true
	}
	if !strings.HasSuffix(word, "s") {
		return false
	}
	elapsed, err := time.ParseDuration(word)
	if err != nil || elapsed < 0 {
		return false
	}
	note.Elapsed = elapsed
	return true
}

func parseScore(text string) (score games.Score, ok bool) {
	size, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	if digits, mate := strings.CutPrefix(size, "M"); mate {
		plies, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			return 0, false
		}
		score = max(games.Mate-int(plies), longestMate)
	} else {
		pawns, err := strconv.ParseFloat(size, 64)
		if err != nil || pawns < 0 || !strings.Contains(size, ".") {
			return 0, false
		}
		// However large, a score in pawns must not read as a mate.
		score = int(min(math.Round(100*pawns), float64(longestMate-1)))
	}
	if negative {
		score = -score
	}
	return score, true
}

// longestMate is the lowest score that games.MatePlies takes for a mate.
const longestMate = games.RuleWin + games.MaxPly + 1
