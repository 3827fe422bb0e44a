package protocol

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
)

// reply gathers the answer to one go. Info lines are only sorted as they come,
// and the ones that are left at the end are parsed.
type reply struct {
	fenced   bool   // lines before the next readyok belong to earlier searches
	previous []byte // the last answer, which an unfenced engine may repeat
	strayed  bool   // an answer was dropped

	scored  []byte // the last best line with a score, exact if any was
	exact   bool
	counted []byte // the last line with a node count

	// matched holds the last line that each of the patterns matches.
	patterns []*regexp.Regexp
	matched  []string

	move, ponder []byte
	received     time.Time
}

func (r *reply) reset(fenced bool) {
	r.fenced, r.strayed, r.exact = fenced, false, false
	r.scored, r.counted = r.scored[:0], r.counted[:0]
	clear(r.matched)
}

// await reads up to the bestmove.
func (r *reply) await(p *process, read reader) error {
	for {
		line, err := p.readLine(read)
		if err != nil {
			return err
		}
		if r.take(line) {
			r.received = time.Now()
			return nil
		}
	}
}

// take considers a line, and reports whether it is the answer.
func (r *reply) take(line []byte) bool {
	for i, pattern := range r.patterns {
		if !r.fenced && pattern.Match(line) {
			r.matched[i] = string(line)
		}
	}
	switch word, rest := cutWord(line); string(word) {
	case "readyok":
		if r.fenced {
			r.fenced, r.previous = false, r.previous[:0]
		}
	case "info":
		if !r.fenced {
			r.takeInfo(rest)
		}
	case "bestmove":
		move, rest := cutWord(rest)
		if r.fenced || len(move) > 0 && bytes.Equal(move, r.previous) {
			r.strayed, r.previous = true, r.previous[:0]
			return false
		}
		r.move, r.ponder = append(r.move[:0], move...), r.ponder[:0]
		if word, rest := cutWord(rest); string(word) == "ponder" {
			word, _ = cutWord(rest)
			r.ponder = append(r.ponder, word...)
		}
		return true
	}
	return false
}

func (r *reply) takeInfo(info []byte) {
	info, _, _ = bytes.Cut(info, []byte("string "))
	if bytes.Contains(info, []byte("nodes ")) {
		r.counted = append(r.counted[:0], info...)
	}
	if !bytes.Contains(info, []byte("score ")) {
		return
	}
	if _, rest, ok := bytes.Cut(info, []byte("multipv ")); ok {
		if rank, _ := cutWord(rest); string(rank) != "1" && string(rank) != "0" {
			return
		}
	}
	if exact := !bytes.Contains(info, []byte("bound")); exact || !r.exact {
		r.scored, r.exact = append(r.scored[:0], info...), exact
	}
}

// report returns what the info lines said, and the text of the variation.
func (r *reply) report(usi bool) (result search.Result, variation []byte) {
	if _, rest, ok := bytes.Cut(r.counted, []byte("nodes ")); ok {
		word, _ := cutWord(rest)
		result.Nodes, _ = strconv.ParseUint(string(word), 10, 63)
	}
	for key, rest := cutWord(r.scored); len(key) > 0; key, rest = cutWord(rest) {
		switch value, _ := cutWord(rest); string(key) {
		case "depth":
			result.Depth = parseDepth(value)
		case "seldepth":
			result.SelDepth = parseDepth(value)
		case "cp":
			if score, err := strconv.Atoi(string(value)); err == nil {
				result.Scored, result.Score = true, max(-games.MaxEval, min(score, games.MaxEval))
			}
		case "mate":
			result.Score, result.Scored = parseMate(value, usi)
			// An engine that gives up means by "mate 0" that it is mated.
			if string(value) == "0" && r.givesUp() {
				result.Score = -games.Mate
			}
		case "pv":
			return result, rest
		}
	}
	return result, nil
}

func (r *reply) givesUp() bool {
	return slices.Contains([]string{"resign", "0000", "(none)", "none"}, string(r.move))
}

func parseDepth(word []byte) int {
	depth, _ := strconv.ParseUint(string(word), 10, 15)
	return int(depth)
}

// parseMate reads a distance to mate: moves under UCI, and under USI plies or a
// bare sign. USI's zero has a sign too: "0" is a win, and "-0" a loss.
func parseMate(word []byte, usi bool) (games.Score, bool) {
	const farthest = games.Mate - games.RuleWin - games.MaxPly - 1
	distance, err := strconv.Atoi(string(word))
	switch {
	case string(word) == "+", usi && err == nil && distance == 0 && word[0] != '-':
		return games.RuleWin, true
	case string(word) == "-":
		return -games.RuleWin, true
	case err != nil:
		return 0, false
	}
	distance = max(-farthest, min(distance, farthest))
	if !usi {
		if distance *= 2; distance > 0 {
			distance--
		}
	}
	if distance > 0 {
		return games.Mate - min(distance, farthest), true
	}
	return -games.Mate + min(-distance, farthest), true
}

// cutWord splits off the first word.
func cutWord(text []byte) (word, rest []byte) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}
