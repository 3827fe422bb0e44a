package compliance

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/player/protocol"
)

// answer follows the output of one search.
type answer struct {
	checker  *checker
	position games.Position
	began    time.Time

	// figures holds the last of each number in the info lines, and score and first are
	// from the last best line. First is empty after a bound.
	figures      map[string]int64
	score, first string
	// done means that the move has come, and mates that it ends the game.
	done, mates bool
	elapsed     time.Duration
}

func (c *checker) begin(line games.Record, limits string) (*answer, error) {
	text := c.game.FormatLine(line)
	if !strings.HasPrefix(text, "startpos") {
		text = map[string]string{protocol.UCI: "fen ", protocol.USI: "sfen "}[c.protocol] + text
	}
	a := &answer{checker: c, position: line.Final(), began: time.Now(), figures: map[string]int64{}}
	return a, c.send("position "+text, "go "+limits)
}

// finish waits for the move, and then for any second one.
func (c *checker) finish(a *answer, limit time.Duration) error {
	if err := c.session.Await(c.ctx, limit, "bestmove", a.take); err != nil {
		return err
	}
	return c.ready(c.patience)
}

func (c *checker) search(line games.Record, limits string, allowed time.Duration) (*answer, error) {
	a, err := c.begin(line, limits)
	if err == nil {
		err = c.finish(a, allowed+c.patience)
	}
	return a, err
}

// take reports whether the line ends the search.
func (a *answer) take(line string) bool {
	switch words := strings.Fields(line); {
	case len(words) > 0 && words[0] == "info":
		a.info(line, words[1:])
	case len(words) > 0 && words[0] == "bestmove":
		a.done, a.elapsed = true, time.Since(a.began)
		a.bestMove(line, words[1:])
	}
	return a.done
}

var counted = []string{
	"depth", "seldepth", "time", "nodes", "nps", "multipv", "currmovenumber", "hashfull", "tbhits", "cpuload",
}

func (a *answer) info(line string, words []string) {
	if at := slices.Index(words, "string"); at >= 0 {
		words = words[:at]
	}
	var score, first string
	rank := int64(1)
	for i, word := range words {
		rest := append(slices.Clip(words[i+1:]), "", "")
		switch {
		case slices.Contains(counted, word):
			number, err := strconv.ParseInt(rest[0], 10, 64)
			if a.figures[word] = number; err != nil || number < 0 {
				a.checker.wrong("%s needs a whole number, in %.120q", word, line)
			} else if word == "multipv" {
				rank = number
			}
		case word == "score":
			_, err := strconv.Atoi(rest[1])
			sign := a.checker.protocol == protocol.USI && rest[0] == "mate" && (rest[1] == "+" || rest[1] == "-")
			if score = rest[0] + " " + rest[1]; rest[0] != "cp" && rest[0] != "mate" || err != nil && !sign {
				a.checker.wrong("a score is cp or mate and a whole number, unlike in %.120q", line)
			}
		case word == "pv":
			first = rest[0]
			if bad := a.firstIllegal(words[i+1:]); bad != "" {
				a.checker.wrong("%.20q is not legal in the variation of %.200q", bad, line)
			}
		}
	}
	if score != "" && rank <= 1 {
		if a.score, a.first = score, first; strings.Contains(line, "bound") {
			a.first = ""
		}
	}
}

// firstIllegal stops at the words that may follow a variation.
func (a *answer) firstIllegal(words []string) string {
	p := a.position.Clone()
	for _, word := range words {
		move, err := p.ParseMove(word)
		switch {
		case err == nil:
			p.Make(move)
		case slices.Contains(counted, word) || word == "score" || word == "currmove",
			// USI engines end a variation with a remark, such as rep_draw.
			a.checker.protocol == protocol.USI && !strings.ContainsAny(word, "123456789"):
			return ""
		default:
			return word
		}
	}
	return ""
}

func (a *answer) bestMove(line string, words []string) {
	c := a.checker
	words = append(words, "", "", "")
	if c.protocol == protocol.USI &&
		(words[0] == "resign" || words[0] == "win" && games.Declared(a.position).Result != games.Undecided) {
		return
	}
	move, err := a.position.ParseMove(words[0])
	if err != nil {
		c.wrong("%.80q is not legal in %v", line, a.position)
		return
	}
	if words[1] == "ponder" && a.firstIllegal([]string{words[0], words[2]}) != "" {
		c.wrong("the move to ponder on is not legal, in %.80q", line)
	}
	if a.first != "" && a.first != words[0] {
		c.wrong("it plays %s, but its last variation starts with %.20q", words[0], a.first)
	}
	// A forced move needs no search.
	if a.score == "" && len(a.position.Moves(games.All, nil)) > 1 {
		c.wrong("it gives no info line with a score, which adjudication needs")
	}
	a.position.Make(move)
	a.mates = a.position.Outcome().Ending == games.Checkmate
}
