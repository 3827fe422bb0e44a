package selfplay

import (
	"errors"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

const twoPieces = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"

func TestAHandicapMatchKeepsTheSides(t *testing.T) {
	for _, c := range []struct {
		game            *games.Game
		handicap, start string
		giver           games.Side
	}{
		{shogi.Game(), "2-piece", twoPieces, games.Second},
		{chess.Game(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1", "", games.First},
	} {
		o := cheapMatch(t, 2, "hand,name=giver", "hand,name=taker")
		o.Handicap, o.Dir = c.handicap, t.TempDir()
		playMatch(t, c.game, o)
		if o.Pairs = 5; c.start != "" {
			o.Handicap = "二枚落ち"
		}
		result, _ := playMatch(t, c.game, o)
		openings := map[string]bool{}
		for _, record := range savedGames(t, c.game, o.Dir) {
			if start := record.Start.String(); record.Players[c.giver] != "giver" ||
				start != c.start && start != c.handicap {
				t.Errorf("%s: %v play from %s", c.handicap, record.Players, start)
			}
			record.Moves = record.Moves[:min(len(record.Moves), 6)]
			openings[c.game.FormatLine(record)] = true
		}
		if !result.Handicap || result.Games != 10 || result.Losses < 9 || len(openings) != 10 {
			t.Errorf("%s: want ten openings, and the giver to lose; got %d\n%v", c.handicap, len(openings), result)
		}
		wantPhrases(t, result.String(), "not swapped", "At this handicap giver scores below 50% against taker")

		read, _ := ReadMatch(o.Dir)
		tallied, _, err := TallyContext(t.Context(), c.game,
			records.Read(t.Context(), c.game, []string{o.Dir}, records.Options{}))
		if want := timeless(t, result); err != nil || timeless(t, read) != want || timeless(t, tallied) != want {
			t.Errorf("%s: the match gave\n%vits journal\n%vand its games\n%verror %v",
				c.handicap, result, read, tallied, err)
		}
		o.Handicap = ""
		_, err = Match(t.Context(), c.game, o)
		wantRefusal(t, err, "handicap was")
	}
}

func TestABookMayHoldTheHandicap(t *testing.T) {
	book := ""
	for _, move := range strings.Fields("5a5b 5a4b 5a6b 7a6b") {
		book += "sfen " + twoPieces + " moves " + move + "\n"
	}
	for _, handicap := range []string{"second", "2-piece"} {
		o := cheapMatch(t, 10, "hand,name=giver", "none")
		o.Handicap, o.Openings, o.Dir = handicap, []string{fileWith(t, "book.sfen", book)}, t.TempDir()
		result, warnings := playMatch(t, shogi.Game(), o)
		if saved := savedGames(t, shogi.Game(), o.Dir); result.Games != 4 || saved[3].Players[games.Second] != "giver" {
			t.Errorf("%s: want a game from each opening:\n%v", handicap, result)
		}
		wantPhrases(t, warnings, "fewer openings (4) than games (20)")
	}
}

func TestAFaultAtAHandicapIsTheRightPlayers(t *testing.T) {
	o := cheapMatch(t, 1, fakeengine.Player("illegal=1", "once="+t.TempDir()+"/struck")+",name=giver", "hand")
	o.Handicap = "lance"
	result, warnings := playMatch(t, shogi.Game(), o)
	if wantPhrases(t, warnings, "giver lost game 1"); result.Players[0].Forfeits != 1 {
		t.Errorf("want a forfeit by the giver:\n%v", result)
	}
}

func TestAWorkersHandicapPairIsChecked(t *testing.T) {
	o := cheapMatch(t, 2, "hand", "none")
	o.Handicap = "rook"
	m, err := newMatch(t.Context(), shogi.Game(), o)
	if err != nil {
		t.Fatal(err)
	}
	j := m.newJob()
	defer j.Close()
	e, err := j.Do(t.Context(), trial{Pair: 1})
	if err == nil {
		_, err = m.checkPair(trial{Pair: 1}, e)
	}
	if err != nil {
		t.Fatal(err)
	}
	e.Handicap.Giver = games.First
	_, err = m.checkPair(trial{Pair: 1}, e)
	wantRefusal(t, err, "wrong sides")
}

func TestBadHandicapsAreRefused(t *testing.T) {
	for phrase, change := range map[string]func(*MatchOptions){
		"2-piece, 4-piece": func(o *MatchOptions) { o.Handicap = "queen" },
		"without moves":    func(o *MatchOptions) { o.Handicap = "startpos moves 7g7f" },
		"two players":      func(o *MatchOptions) { o.Players = append(o.Players, o.Players[0]) },
		"start from the hand": func(o *MatchOptions) {
			o.Openings = []string{fileWith(t, "even.sfen",
				"startpos moves 7g7f\n")}
		},
	} {
		o := cheapMatch(t, 1, "hand", "none")
		o.Handicap = "bishop"
		change(&o)
		_, err := Match(t.Context(), shogi.Game(), o)
		if wantRefusal(t, err, phrase); !errors.Is(err, ErrOptions) {
			t.Errorf("%v is no fault of the options", err)
		}
	}
}
