package kifu

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
)

// moves reads a numbered move of KIF, or the several moves on a line of KI2.
func (p *KIFParser) moves(text string, line int) error {
	c := cursor{text}
	if number := c.moveNumber(); number >= 0 {
		if err := p.checkNumber(number); err != nil {
			return err
		}
	}
	for ; c.rest != ""; c.skipSpace() {
		written := c.rest
		if sign := c.takeAny("▲△"); sign != 0 && (sign == '▲') != (p.mover() == games.First) {
			return fmt.Errorf("%.12q: the other side is to move", written)
		}
		if p.closed {
			return fmt.Errorf("%.12q comes after the end of the game", written)
		}
		if outcome, ok := c.closing(p.mover()); ok {
			p.stated, p.closed, p.game.Closing = outcome, true, written
			return nil
		}
		phrase, ok := c.phrase()
		if !ok {
			return fmt.Errorf("%.12q is not a move such as ７六歩", written)
		}
		if len(p.phrases) == MaxMoves {
			return ErrLongGame
		}
		p.game.Moves = append(p.game.Moves, Move{Line: line, Side: p.mover()})
		p.phrases = append(p.phrases, phrase)
		if err := p.clock(&c); err != nil {
			return err
		}
		// This marks a move that has a variation.
		c.skipSpace()
		c.take("+")
	}
	return nil
}

// checkNumber catches a lost or repeated line. After a diagram, the numbers may
// go on from those of the game that it comes from.
func (p *KIFParser) checkNumber(number int) error {
	if len(p.phrases) == 0 && number == 1 {
		p.skipped = 0
	} else if len(p.phrases) == 0 && number > 1 && p.board.ranks > 0 {
		p.skipped, p.game.Start.Number = number-1, number
	}
	if want := p.skipped + len(p.phrases) + 1; number != want {
		return fmt.Errorf("move %d stands where move %d should", number, want)
	}
	return nil
}

var spentTime = regexp.MustCompile(`^ *\( *(?:(\d{1,5}):)?(\d{1,7}):(\d\d?(?:\.\d+)?) *(?:/[ \d:.]*)?\)`)

// clock consumes a time such as "( 0:16/00:01:30)", if one comes next.
func (p *draft) clock(c *cursor) error {
	parts := spentTime.FindStringSubmatch(c.rest)
	if parts == nil {
		return nil
	}
	c.rest = c.rest[len(parts[0]):]
	elapsed, err := time.ParseDuration(fmt.Sprintf("0%sh%sm%ss", parts[1], parts[2], parts[3]))
	if note := p.note(); note != nil {
		note.Elapsed = elapsed
	}
	return err
}

var engineFigure = regexp.MustCompile(`(評価値|深さ|ノード数)[= ]+([-+]?\d+)`)

// isKIFNote reports whether a line would be read as a note after "*".
func isKIFNote(line string) bool {
	return hasPrefix(narrow(line), "*評価値=", "*深さ=", "*ノード数=", "*対局 ")
}

// analysis reads what the player reported: "**評価値=80" as ShogiHome writes it,
// or "**対局 深さ 13/18 ノード数 4521 評価値 57" as ShogiGUI does.
func (p *KIFParser) analysis(text string) {
	if len(p.phrases) == 0 || p.closed {
		return
	}
	for _, figure := range engineFigure.FindAllStringSubmatch(text, 3) {
		switch figure[1] {
		case "評価値":
			p.score(figure[2])
		case "深さ":
			p.note().Depth, _ = strconv.Atoi(figure[2])
		default:
			p.note().Nodes, _ = strconv.ParseUint(figure[2], 10, 64)
		}
	}
}

// summary reads a line such as まで64手で後手の勝ち.
func (p *KIFParser) summary(text string) error {
	c := cursor{strings.ReplaceAll(strings.TrimPrefix(text, "まで"), " ", "")}
	count, counted := c.number()
	// Programs differ on whether a foul or the resignation counts as a move.
	near := func(moves int) bool { return count >= moves-1 && count <= moves+1 }
	if moves := len(p.phrases); counted && !near(moves) && !near(moves+p.game.Start.Number-1) {
		return fmt.Errorf("the record says that it has %d moves, but has %d", count, moves)
	}
	c.take("手")
	c.take("で")
	// A winner who is named outranks a closing word, since either side may resign.
	outcome := summaryOutcome(c.rest, p.mover())
	if outcome.Result != games.Undecided && outcome.Result != p.stated.Result {
		p.stated = games.Outcome{Result: outcome.Result, Ending: cmp.Or(p.stated.Ending, outcome.Ending)}
	}
	p.game.Closing = text
	return nil
}
