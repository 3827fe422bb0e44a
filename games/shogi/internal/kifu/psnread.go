package kifu

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sentei/sentei/games"
)

// PSNParser reads the main line of one game in Portable Shogi Notation, a line at
// a time. The zero value is ready for use once it has ReadSFEN.
type PSNParser struct {
	// ReadSFEN reads the fields of a position.
	ReadSFEN func(d *Diagram, fields []string) error

	draft
	phrases []Phrase
	stated  games.Outcome
	// result is that of the tag or of the closing token, which outranks a closing word.
	result   games.Result
	handicap Line
	// hasSFEN and named tell a game without moves from one of chess.
	hasSFEN, named bool
	// playing is set once the tags are over, and closed once the main line is.
	playing, closed, inVariation bool
	// depth counts the open parentheses. The others are the lines on which the
	// outermost and the open comment began.
	depth, opened, commentLine int
}

var (
	psnTag = regexp.MustCompile(`^\[\s*([\w-]+)\s*"(.*?)"\s*\]\s*`)
	// A move is a piece, its origin, a sign, its destination and the promotion.
	psnMove = regexp.MustCompile(`^(\+?[PLNSBRGK])?([1-9][a-i1-9])?([-x*'@]?)([1-9][a-i1-9])([+=]?)[!?]*$`)
	// psnFiller is a move's number, a glyph, a bare time, or a remark such as --Black Resigns--.
	psnFiller = regexp.MustCompile(`^(\d+\s*\.+|--[^{}]*?--|(\$\d+|[!?]+|\d+(:\d\d)+|\d+/\d+)(\s|$))`)
	psnStart  = regexp.MustCompile(`^(\d+\s*\.\s*)?\+?[PLNSBRGK]([1-9][a-i])?[-x*'][1-9][a-i]`)
	firstMove = regexp.MustCompile(`^1\s*\.`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

var psnResults = map[string]games.Result{
	"1-0": games.FirstWins, "0-1": games.SecondWins, "1/2-1/2": games.Draw, "*": games.Undecided,
}

// psnClosings gives the KIF word for each closing word, in lower case.
var psnClosings = map[string]string{
	"resigns": "投了", "resign": "投了", "mate": "詰み", "timeup": "切れ負け", "interrupt": "中断",
	"sennichite": "千日手", "repetitiondraw": "千日手", "repetitionwin": "反則勝ち",
	"jishogi": "持将棋", "declarationwin": "入玉勝ち", "maxmovesdraw": "最大手数",
}

// psnHandicaps gives the Japanese for the English names of handicaps, once
// handicapSpelling has made them alike.
var psnHandicaps = map[string]string{
	"even": "平手", "none": "平手", "lance": "香落ち", "bishop": "角落ち", "rook": "飛車落ち",
	"rooklance": "飛香落ち", "rookbishop": "二枚落ち", "2": "二枚落ち", "3": "三枚落ち", "4": "四枚落ち",
	"6": "六枚落ち", "8": "八枚落ち", "10": "十枚落ち",
}

var handicapSpelling = strings.NewReplacer(" and ", "", "pieces", "", "piece", "", " ", "", "-", "", ",", "", "+", "",
	"&", "", "two", "2", "three", "3", "four", "4", "six", "6", "eight", "8", "ten", "10")

// EndsBefore reports whether a line starts another game.
func (p *PSNParser) EndsBefore(line Line) bool {
	switch tag := psnTag.FindStringSubmatch(line.Text); {
	case p.commentLine > 0:
		return false
	case tag != nil:
		return p.playing || p.repeats(tag[1])
	}
	return p.closed && !p.inVariation && firstMove.MatchString(line.Text)
}

// repeats tells the tags of a game without moves from those of the next.
func (p *PSNParser) repeats(name string) bool {
	switch strings.ToLower(name) {
	case "sente", "black":
		return p.game.Players[0] != ""
	case "sfen":
		return p.hasSFEN
	}
	return name == "Event" && games.Record{Tags: p.game.Tags}.Tag(name) != ""
}

// Add reads a line of the game. After a fault it still follows the comments, to
// find the game's end.
func (p *PSNParser) Add(line Line) {
	p.fail(line.Number, line.Err)
	for c := (cursor{line.Text}); c.rest != ""; c.rest = strings.TrimSpace(c.rest) {
		p.fail(line.Number, p.token(&c, line.Number))
	}
}

func (p *PSNParser) fail(line int, err error) {
	if err != nil && p.err == nil {
		p.game.Line = cmp.Or(p.game.Line, line)
		p.err = &games.RecordError{Line: line, Err: err}
	}
}

var errOpenComment = errors.New("the comment is not closed")

// token consumes some of a line.
func (p *PSNParser) token(c *cursor, line int) error {
	if p.commentLine > 0 || c.take("{") {
		text, rest, closed := strings.Cut(c.rest, "}")
		// A lost brace would otherwise join two games.
		if p.commentLine = cmp.Or(p.commentLine, line); strings.Contains(text, "{") {
			p.fail(p.commentLine, errOpenComment)
		}
		if c.rest = rest; closed {
			p.commentLine = 0
		}
		if p.depth > 0 || p.closed || p.err != nil {
			return nil
		}
		return p.addProse(text)
	}
	if tag := psnTag.FindStringSubmatch(c.rest); tag != nil && !p.playing {
		c.rest, p.game.Line = c.rest[len(tag[0]):], cmp.Or(p.game.Line, line)
		return p.tag(tag[1], Line{Number: line, Text: unescaper.Replace(tag[2])})
	}
	if spentTime.MatchString(c.rest) {
		if p.depth > 0 || p.closed || len(p.phrases) == 0 || p.err != nil {
			return new(draft).clock(c)
		}
		return p.clock(c)
	}
	switch filler := psnFiller.FindString(c.rest); {
	case filler != "":
		c.rest = c.rest[len(filler):]
	case c.take(";"):
		c.rest = ""
	case !p.playing && c.take("["):
		c.rest = ""
		return errors.New(`want a tag of the form [Name "value"]`)
	case c.take("("):
		if p.depth++; p.depth == 1 {
			p.opened, p.game.Variations = line, []games.Variation{{}}
		}
	case p.depth > 0 && c.take(")"):
		p.depth--
	default:
		end := 1 + strings.IndexAny(c.rest[1:]+" ", " \t{()")
		word := c.rest[:end]
		c.rest = c.rest[end:]
		return p.word(word, line)
	}
	return nil
}

func (p *PSNParser) tag(name string, value Line) error {
	if err := p.chargeHeader(name + value.Text); err != nil {
		return err
	}
	switch lower := strings.ToLower(name); lower {
	case "sente", "black":
		p.game.Players[0], p.named = value.Text, p.named || lower == "sente"
	case "gote", "white":
		p.game.Players[1] = value.Text
	case "result":
		p.result = psnResults[value.Text]
	case "handicap":
		p.handicap = value
	case "sfen", "fen":
		p.hasSFEN = true
		fields := strings.Fields(value.Text)
		if len(fields) == 1 {
			fields = append(fields, "b", "-")
		}
		p.game.Start = Diagram{}
		return p.ReadSFEN(&p.game.Start, fields)
	default:
		p.game.Tags = append(p.game.Tags, games.Tag{Name: name, Value: value.Text})
	}
	return nil
}

// word reads a move, a closing word or a result.
func (p *PSNParser) word(word string, line int) error {
	result, isResult := psnResults[word]
	switch {
	case p.depth > 0, p.inVariation, isResult && !p.Started():
		return nil
	case !p.playing:
		p.game.Line = cmp.Or(p.game.Line, line)
		p.begin()
	}
	mover := p.game.Start.Side ^ games.Side(len(p.phrases)&1)
	closing, isClosing := psnClosings[strings.ToLower(word)]
	switch {
	case isResult:
		p.result, p.closed = cmp.Or(p.result, result), true
	case strings.HasPrefix(word, "Variation:"):
		p.closed, p.inVariation, p.game.Variations = true, true, []games.Variation{{}}
	case p.closed:
		return fmt.Errorf("%.20q comes after the end of the game", word)
	case isClosing:
		p.stated, p.closed = (&cursor{closing}).closing(mover)
	case len(p.phrases) == MaxMoves:
		return ErrLongGame
	default:
		phrase, ok := westernPhrase(word)
		if !ok {
			return fmt.Errorf("%.20q is not a PSN move such as P7g-7f, Bx2b+ or P*5e", word)
		}
		p.phrases, p.game.Moves = append(p.phrases, phrase), append(p.game.Moves, Move{Line: line, Side: mover})
	}
	return nil
}

// begin ends the tags.
func (p *PSNParser) begin() {
	if p.playing = true; p.hasSFEN {
		return
	}
	name := strings.TrimSpace(p.handicap.Text)
	start, ok := namedStart(cmp.Or(psnHandicaps[handicapSpelling.Replace(strings.ToLower(name))], name))
	if p.game.Start, p.game.Start.Number = start, 1; !ok {
		p.fail(p.handicap.Number, fmt.Errorf("the handicap %.40q is unknown; give the position in an SFEN tag", name))
	}
}

// Finish returns the game, or a *games.RecordError, and readies the parser for
// the next.
func (p *PSNParser) Finish() (KIFGame, error) {
	switch {
	case p.commentLine > 0:
		p.fail(p.commentLine, errOpenComment)
	case p.depth > 0:
		p.fail(p.opened, errors.New("the variation is not closed"))
	case len(p.phrases) == 0 && !p.hasSFEN && !p.named:
		p.fail(p.game.Line, errors.New("the record has neither moves nor a position"))
	case !p.playing:
		p.begin()
	}
	if p.result != games.Undecided && p.result != p.stated.Result {
		p.stated = games.Outcome{Result: p.result}
	}
	game, err := p.finish()
	read := KIFGame{Game: game, Phrases: p.phrases, Stated: p.stated}
	read.MayBeDeclared = p.stated.Ending == impasse && p.result == games.Undecided
	*p = PSNParser{ReadSFEN: p.ReadSFEN}
	return read, err
}

// westernPhrase reads a move in Hodges's notation, with or without its origin, or in USI.
func westernPhrase(word string) (Phrase, bool) {
	parts := psnMove.FindStringSubmatch(word)
	if parts == nil {
		return Phrase{}, false
	}
	piece, origin, sign, promotion := parts[1], parts[2], parts[3], parts[5]
	square := func(text string) games.Square { return games.Square((text[0]-'1')*9 + text[1]&0xf - 1) }
	phrase := Phrase{Written: word, From: games.NoSquare, To: square(parts[4]), Action: Decline}
	if piece != "" {
		phrase.Piece = games.Kind(strings.IndexByte(" PLNSBRGK", piece[len(piece)-1]))
	}
	if len(piece) == 2 {
		phrase.Piece += king
	}
	if origin != "" {
		phrase.From = square(origin)
	}
	if promotion == "+" {
		phrase.Action = Promote
	}
	if strings.ContainsAny(sign, "*'@") {
		phrase.Action = Drop
		return phrase, origin+promotion == "" && piece != "" && phrase.Piece <= gold
	}
	return phrase, piece+origin != "" && piece != "+G" && piece != "+K"
}
