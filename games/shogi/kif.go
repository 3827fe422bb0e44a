package shogi

import (
	"errors"
	"fmt"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/shogi/internal/kifu"
)

// replayKIF checks a game in Japanese notation against the rules.
func replayKIF(game *kifu.KIFGame) (games.Record, error) {
	first, err := newPosition(&game.Start)
	if err != nil {
		return games.Record{}, &games.RecordError{Line: game.Line, Err: err}
	}
	record := games.Record{Start: first, Outcome: game.Stated, Players: game.Players, Tags: game.Tags, Line: game.Line}
	foul := game.Stated.Ending == games.IllegalMove
	p := first.Clone().(*position)
	for i, phrase := range game.Phrases {
		m, err := p.interpret(phrase)
		switch {
		case err == nil:
			record.Moves = append(record.Moves, m)
			p.Make(m)
		// A game lost by a foul may show the foul as its last move.
		case foul && i == len(game.Phrases)-1:
			record.Outcome.Result = games.WinFor(p.side.Other())
		default:
			err = fmt.Errorf("ply %d: illegal move %v: %w", i+1, phrase, err)
			return games.Record{}, &games.RecordError{Line: game.Moves[i].Line, Err: err}
		}
	}
	record.Notes, record.Comments = forMoves(game.Notes, record.Moves), forMoves(game.Comments, record.Moves)
	record.Intro, record.Variations = game.Intro, game.Variations
	// KIF has no word for perpetual check, but calls it a foul or a repetition.
	if game.Ruling != nil {
		record.Outcome = *game.Ruling
	} else if (foul || game.Stated.Ending == games.Repetition) && p.Outcome().Ending == games.PerpetualCheck {
		record.Outcome = p.Outcome()
	}
	return record, nil
}

func writeKIF(w io.Writer, record games.Record) error {
	first, ok := record.Start.(*position)
	if !ok {
		return errors.New("writing KIF: the record does not start from a shogi position")
	}
	game := kifu.KIFGame{
		Game:   toWrite(record, first),
		Stated: record.Outcome,
	}
	previous := games.NoMove
	for _, m := range record.Moves {
		game.Phrases, previous = append(game.Phrases, phraseOf(m, previous)), m
	}
	text, err := game.KIF()
	if err == nil {
		_, err = w.Write(text)
	}
	if err != nil {
		return fmt.Errorf("writing KIF: %w", err)
	}
	return nil
}
