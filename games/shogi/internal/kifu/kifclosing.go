package kifu

import (
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// sideWords names the sides in an even game, and then in a handicap game.
var sideWords = [...]string{"先手", "後手", "下手", "上手"}

// side consumes the name of a side.
func (c *cursor) side() (games.Side, bool) {
	i := slices.IndexFunc(sideWords[:], c.take)
	return games.Side(i & 1), i >= 0
}

// kifClosing is a closing word, and what it means when Sente is to move.
type kifClosing struct {
	word   string
	result games.Result
	ending games.Ending
}

// kifClosings starts with the words that are written. No word comes after one
// with which it begins.
var kifClosings = []kifClosing{
	{"投了", games.SecondWins, games.Resignation},
	{"詰み", games.SecondWins, games.Checkmate},
	{"切れ負け", games.SecondWins, games.TimeForfeit},
	{"反則負け", games.SecondWins, games.IllegalMove},
	{"反則勝ち", games.FirstWins, games.IllegalMove},
	{"入玉勝ち", games.FirstWins, games.Declaration},
	{"持将棋", games.Draw, impasse},
	{"千日手", games.Draw, games.Repetition},
	{"中断", games.Undecided, games.NoEnding},

	{"不戦勝", games.FirstWins, games.NoEnding},
	{"不戦敗", games.SecondWins, games.NoEnding},
	{"宣言勝ち", games.FirstWins, games.Declaration},
	{"入玉宣言", games.FirstWins, games.Declaration},
	{"勝ち宣言", games.FirstWins, games.Declaration},
	{"時間切れ", games.SecondWins, games.TimeForfeit},
	{"Time-up", games.SecondWins, games.TimeForfeit},
	{"最大手数", games.Draw, games.MoveLimit},
	{"引き分け", games.Draw, games.NoEnding},
	{"トライ", games.SecondWins, games.Try},
	{"不詰", games.Undecided, games.NoEnding},
	{"詰", games.SecondWins, games.Checkmate},
	{"封じ手", games.Undecided, games.NoEnding},
	{"待った", games.Undecided, games.NoEnding},
	{"エラー", games.Undecided, games.NoEnding},
}

const writtenClosings = 9

func (k kifClosing) outcome(mover games.Side) games.Outcome {
	outcome := games.Outcome{Result: k.result, Ending: k.ending}
	switch k.result {
	case games.FirstWins:
		outcome.Result = games.WinFor(mover)
	case games.SecondWins:
		outcome.Result = games.WinFor(mover.Other())
	}
	return outcome
}

// closing consumes a closing word.
func (c *cursor) closing(mover games.Side) (games.Outcome, bool) {
	for _, k := range kifClosings {
		if c.take(k.word) {
			return k.outcome(mover), true
		}
	}
	return games.Outcome{}, false
}

// summaryOutcome reads what follows まで64手で, such as 時間切れにより先手の勝ち.
func summaryOutcome(text string, mover games.Side) games.Outcome {
	c, reason := cursor{text}, cursor{}
	if before, after, found := strings.Cut(text, "により"); found {
		c.rest, reason.rest = after, before
	}
	side, named := c.side()
	if !named {
		outcome, _ := (&cursor{text}).closing(mover)
		return outcome
	}
	c.take("の")
	wins := strings.Contains(c.rest, "勝")
	stated, known := c.closing(games.First)
	switch {
	case known && stated.Result == games.SecondWins, !known && strings.Contains(c.rest, "負"):
		side = side.Other()
	case !wins:
		return games.Outcome{}
	}
	if !known {
		stated, known = reason.closing(mover)
	}
	if !known && side != mover {
		stated.Ending = games.Resignation
	}
	return games.Outcome{Result: games.WinFor(side), Ending: stated.Ending}
}

// nearestClosing returns the word for an outcome, or else one with its result.
func nearestClosing(outcome games.Outcome, mover games.Side) kifClosing {
	var nearest kifClosing
	for _, k := range kifClosings[:writtenClosings] {
		if got := k.outcome(mover); got == outcome || got.Result == outcome.Result && nearest.word == "" {
			nearest = k
		}
	}
	return nearest
}
