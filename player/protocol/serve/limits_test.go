package serve

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

func TestMoverGetsItsOwnClock(t *testing.T) {
	const ms = time.Millisecond
	for _, test := range []struct {
		game       *games.Game
		line, text string
		want       search.Clock
	}{
		{chess.Game(), "startpos", "wtime 100 btime 200 winc 1 binc 2", search.Clock{
			Remaining: 100 * ms, Increment: ms,
		}},
		{chess.Game(), "startpos moves e2e4", "wtime 100 btime 200 winc 1 binc 2", search.Clock{
			Remaining: 200 * ms, Increment: 2 * ms,
		}},
		{chess.Game(), "startpos moves e2e4", "wtime 100", search.Clock{Remaining: 100 * ms}},
		{chess.Game(), "startpos", "wtime 5 winc 100", search.Clock{Remaining: 5 * ms, Increment: 100 * ms}},
		{chess.Game(), "startpos", "wtime -3 btime 200", search.Clock{Remaining: ms}},
		{chess.Game(), "startpos", "wtime 0 btime 0 depth 5", search.Clock{}},
		{shogi.Game(), "startpos", "btime 100 wtime 200 byoyomi 30", search.Clock{
			Remaining: 100 * ms, Byoyomi: 30 * ms,
		}},
		{shogi.Game(), "startpos moves 7g7f", "btime 100 wtime 200 binc 1 winc 2", search.Clock{
			Remaining: 200 * ms, Increment: 2 * ms,
		}},
		{shogi.Game(), "startpos", "btime 0 wtime 0 binc 50 winc 50", search.Clock{
			Remaining: 50 * ms, Increment: 50 * ms,
		}},
	} {
		record, err := test.game.ParseLine(test.line)
		if err != nil {
			t.Fatal(err)
		}
		p := record.Final()
		r, err := parseGo(strings.Fields(test.text), p, test.game.Protocol == "usi")
		if got := r.limits.Clocks[p.Side()]; err != nil || got != test.want {
			t.Errorf("%s, %s, go %s: %+v, %v, want %+v", test.game.Name, test.line, test.text, got, err, test.want)
		}
	}
}

func FuzzGo(f *testing.F) {
	f.Add("wtime 99999999999999999999 btime -1 movestogo 3 searchmoves e2e4 ponder", false)
	f.Add("mate infinite byoyomi 5", true)
	p := chess.Game().Start()
	f.Fuzz(func(t *testing.T, text string, usi bool) {
		r, err := parseGo(strings.Fields(text), p, usi)
		if err != nil && r.unlimited() && !r.infinite && !r.ponder {
			t.Errorf("a malformed go has no limit: %v", err)
		}
		l, clock := r.limits, r.limits.Clocks[games.First]
		if min(l.Depth, l.Mate, l.MovesToGo) < 0 ||
			min(l.MoveTime, clock.Remaining, clock.Increment, clock.Byoyomi) < 0 {
			t.Errorf("negative limits: %+v", l)
		}
	})
}

func FuzzGenfens(f *testing.F) {
	f.Add("5 seed 18446744073709551615 book None")
	f.Add("3 book my book.epd")
	f.Fuzz(func(t *testing.T, text string) {
		count, seed, book, err := parseGenfens(text)
		if err != nil {
			return
		}
		plain := fmt.Sprintf("%d seed %d book %s", count, seed, cmp.Or(book, "None"))
		if n, s, b, err := parseGenfens(plain); err != nil || count < 0 || n != count || s != seed || b != book {
			t.Errorf("%q reads as %q, and that as %d, %d, %q, %v", text, plain, n, s, b, err)
		}
	})
}

// FuzzCommand checks that a refused command leaves the position and the player as they were.
func FuzzCommand(f *testing.F) {
	for _, seed := range []string{
		"position startpos moves e2e4 e7e5", "position " + mateInThree + " moves G*5c",
		"setoption name null value false",
		"setoption name Move Overhead value 5", "go ponder searchmoves 7g7f", "go mate 1", "uci", "gameover draw",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	config, opensFiles := testConfig(), regexp.MustCompile("genfens|model|book")
	f.Fuzz(func(t *testing.T, line string, usi bool) {
		if opensFiles.MatchString(plain(line)) {
			return
		}
		s := &session{ctx: t.Context(), config: config, out: &printer{writer: io.Discard}, greeted: true}
		if s.choose(config.Games[1]); usi {
			s.choose(config.Games[0])
		}
		defer s.stop()
		position, player := s.position, s.settings.player
		if s.obey(line) != nil && (s.position != position ||
			!sameSearcher(player, s.settings.player) || len(s.settings.params) > 0) {
			t.Errorf("the refused command %q changed the session", line)
		}
	})
}
