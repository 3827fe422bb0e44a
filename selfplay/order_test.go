package selfplay

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/player/protocol/fakeengine"
)

// orderedMatch has a book whose openings are told by their first file. Its second is a copy.
func orderedMatch(t *testing.T, rounds int, order Order) MatchOptions {
	o := cheapMatch(t, rounds, fakeengine.Player("fickle")+",name=A", fakeengine.Player("fickle", "seed=99")+",name=B")
	o.Openings = []string{fileWith(t, "book.pgn", "1. a3 *\n\n1. a3 *\n\n1. b3 *\n\n1. c3 *\n\n1. d3 *\n")}
	o.OpeningsInOrder, o.Order, o.Jobs, o.Adjudication = true, order, 1, Adjudication{MaxPlies: 8}
	return o
}

func TestSidesAndOpeningsFollowTheOrder(t *testing.T) {
	for _, c := range []struct {
		order         Order
		rounds, start int
		// want holds White and the opening of each game.
		want string
	}{
		{Order{}, 2, 4, "Ac Bc Ad Bd"},
		{Order{Reverse: true}, 2, 10, "Bd Ad Ba Aa"},
		{Order{Singles: true}, 3, 2, "Ab Bc Ad"},
		{Order{Singles: true, Repeats: 2, Reverse: true}, 5, 0, "Ba Aa Bb Ab Bc"},
		{Order{Singles: true, KeepSides: true}, 3, 0, "Aa Ab Ac"},
	} {
		o := orderedMatch(t, c.rounds-1, c.order)
		var counted, started []string
		o.OpeningStart, o.Dir = c.start, t.TempDir()
		o.Started = func(h Heading) { started = append(started, fmt.Sprint(h.Number, h.Players)) }
		o.Counted = func(finished []CountedGame, _ MatchResult) error {
			for _, g := range finished {
				counted = append(counted, fmt.Sprint(g.Number, g.Record.Players))
			}
			return nil
		}
		playMatch(t, chess.Game(), o)
		// A worker plays the last round.
		o.Pairs, o.Workers = c.rounds, &farWorker{t: t, game: chess.Game(), engines: o.Players}
		result, _ := playMatch(t, chess.Game(), o)
		var got []string
		for _, r := range savedGames(t, chess.Game(), o.Dir) {
			got = append(got, r.Players[0]+r.Start.FormatMove(r.Moves[0])[:1])
		}
		if strings.Join(got, " ") != c.want || fmt.Sprint(started) != fmt.Sprint(counted) || len(counted) != len(got) {
			t.Errorf("%+v: got %v, want %s; started %v, counted %v", c.order, got, c.want, started, counted)
		}
		read, err := ReadMatch(o.Dir)
		if err != nil || timeless(t, read) != timeless(t, result) || result.Games != len(got) ||
			result.Singles != c.order.Singles || result.Handicap != c.order.KeepSides {
			t.Errorf("%+v: played %+v, read %+v, error %v", c.order, result.Pairing, read.Pairing, err)
		}
		o.Order.Reverse, o.Workers = !o.Order.Reverse, nil
		_, err = Match(t.Context(), chess.Game(), o)
		wantRefusal(t, err, "reverse")
	}
}

func TestSingleGamesAreScoredForTheRightPlayer(t *testing.T) {
	o := orderedMatch(t, 3, Order{Singles: true})
	o.Players[1].Args = append(o.Players[1].Args, "resign")
	if result, _ := playMatch(t, chess.Game(), o); result.Wins != 3 || result.Games != 3 || result.Elo <= 0 {
		t.Errorf("against one that resigns: %+v", result.Pairing)
	}
}

func TestSavedGamesStateTheirLimits(t *testing.T) {
	for _, c := range []struct {
		game         *games.Game
		first, other string
		want         string
	}{
		{chess.Game(), "movetime=9s", "movetime=9s", "TimeControl 9/move"},
		{chess.Game(), "tc=40/90+1", "nodes=50", "TimeControl ?;WhiteTimeControl 40/90+1;BlackTimeControl -;" +
			"BlackLimits nodes=50;PlyCount 12;EngineWhiteName Fake"},
		{shogi.Game(), "tc=60,byoyomi=10s", "tc=60,byoyomi=10s",
			"TimeControl 60:10/move;SenteLimits tc=60,byoyomi=10s"},
	} {
		o := cheapMatch(t, 1, fakeengine.Player()+","+c.first, fakeengine.Player("seed=1")+","+c.other)
		o.Dir, o.Adjudication, o.Saving = t.TempDir(), Adjudication{MaxPlies: 12}, Saving{Event: "Cup", Site: "Here"}
		playMatch(t, c.game, o)
		record := savedGames(t, c.game, o.Dir)[0]
		for tag := range strings.SplitSeq(c.want+";Event Cup;Site Here", ";") {
			if name, want, _ := strings.Cut(tag, " "); record.Tag(name) != want {
				t.Errorf("%s against %s: %s is %q, want %q", c.first, c.other, name, record.Tag(name), want)
			}
		}
		if end, err := time.Parse("2006-01-02T15:04:05 -0700", record.Tag("GameEndTime")); time.Since(end) > time.Hour {
			t.Errorf("the game ended at %v, error %v", end, err)
		}
	}
}

func TestNotesAreSavedOnRequest(t *testing.T) {
	for want, saving := range map[string]Saving{
		`\{0.00/2 [\d.]+s, n=100\}`:                    {},
		`\{0.00/2 [\d.]+s, sd=3, tl=[3-5]\d\d\.\d+s\}`: {Notes: []string{"timeleft", "seldepth", "tbhits"}},
		`s, n=100, pv="\w+ \w+", line="info depth 2 `:  {Notes: []string{"nodes", "pv"}, NoteLines: []string{"^info"}},
		`\n1\. a3 \w+ 2\. `:                            {Notes: []string{"none"}},
	} {
		o := orderedMatch(t, 1, Order{})
		o.Dir, o.Saving, o.Limits = t.TempDir(), saving, Limits{Time: 500 * time.Second}
		o.Workers = &farWorker{t: t, game: chess.Game(), engines: o.Players}
		playMatch(t, chess.Game(), o)
		if text := contentOf(t, gamesPath(chess.Game(), o.Dir)); !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("%+v: nothing matches %s in\n%s", saving, want, text)
		}
	}
}
