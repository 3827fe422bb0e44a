package voice_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/ui/voice"
)

func position(t testing.TB, game *games.Game, line string) games.Position {
	t.Helper()
	record, err := game.ParseLine(line)
	if err != nil {
		t.Fatal(err)
	}
	return record.Final()
}

// summary is a move, "?" and the candidates, a command or a kind of refusal.
func summary(p games.Position, u voice.Understanding) string {
	switch u.Kind {
	case voice.Moved:
		return p.FormatMove(u.Move)
	case voice.Commanded:
		return string(u.Command)
	case voice.Asked:
		var moves []string
		for _, m := range u.Candidates {
			moves = append(moves, p.FormatMove(m))
		}
		slices.Sort(moves)
		return "? " + strings.Join(moves, " ")
	}
	return string(u.Kind)
}

// dialogues maps what each should end in to dialogues, in which ">" separates
// turns and "|" a turn's alternatives.
type dialogues map[string][]string

func (d dialogues) run(t *testing.T, game *games.Game, language, line string) {
	t.Helper()
	p := position(t, game, line)
	for want, all := range d {
		for _, dialogue := range all {
			var u voice.Understanding
			for turn := range strings.SplitSeq(dialogue, ">") {
				u = voice.Understand(game, p, language, strings.Split(turn, "|"), u.Candidates)
			}
			if got := summary(p, u); got != want {
				t.Errorf("%q in %s: got %s, want %s", dialogue, line, got, want)
			}
		}
	}
}

func TestEveryMoveSaidIsUnderstood(t *testing.T) {
	for _, c := range []struct {
		game   *games.Game
		starts []string
	}{
		{chess.Game(), []string{"startpos", castlings, promotions, "1r4kr/8/8/8/8/8/8/RK5R w HAhb - 0 1",
			"7k/8/8/8/Q1Q5/8/Q1Q5/4K3 w - - 0 1"}},
		{shogi.Game(), []string{"startpos", golds, "4k4/9/2+R3+R2/9/2+B3+B2/3S1S3/9/3S1S3/4K4 b GNLPgnlp 1"}},
	} {
		for _, language := range append(voice.Languages(c.game), voice.Language{}) {
			random := rand.New(rand.NewPCG(7, 1))
			for _, start := range c.starts {
				p := position(t, c.game, start)
				for ply := 0; ply < 120 && p.Outcome().Result == games.Undecided; ply++ {
					moves := p.Moves(games.All, nil)
					if ply%15 < 2 {
						checkRoundTrips(t, c.game, p, language.Tag, moves)
					}
					p.Make(moves[random.IntN(len(moves))])
				}
			}
		}
	}
}

func checkRoundTrips(t *testing.T, game *games.Game, p games.Position, language string, moves []games.Move) {
	t.Helper()
	for _, m := range moves {
		said := voice.Say(game, p, language, m)
		if language == "ja-JP" && strings.ContainsFunc(said,
			func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Digit) }) {
			t.Fatalf("%q is not all kana", said)
		}
		heard := []string{said, p.FormatMove(m)}
		if language != "pt-BR" {
			heard = append(heard, p.(games.Notator).Notate(m))
		}
		for _, text := range heard {
			if u := voice.Understand(game, p, language, []string{text}, nil); u.Move != m {
				t.Fatalf("%s, %s: %q gives %s, want %s", language, p, text, summary(p, u), p.FormatMove(m))
			}
		}
	}
}

func TestLanguagesFollowPiecesAndBoard(t *testing.T) {
	renamed, wide := *chess.Game(), *chess.Game()
	renamed.Name, wide.Files = "other", 10
	for game, want := range map[*games.Game]string{chess.Game(): "en-US pt-BR", shogi.Game(): "ja-JP",
		&renamed: "en-US pt-BR", &wide: ""} {
		var tags []string
		for _, language := range voice.Languages(game) {
			tags = append(tags, language.Tag)
			for i, example := range language.Examples {
				u := voice.Understand(game, game.Start(), language.Tag, []string{example}, nil)
				if u.Kind == voice.Unknown || i == 0 && u.Kind != voice.Moved {
					t.Errorf("the example %q gives %s", example, u.Kind)
				}
			}
		}
		if got := strings.Join(tags, " "); got != want {
			t.Errorf("%s: got %q, want %q", game.Name, got, want)
		}
	}
	dialogues{"g1f3": {"knight f3"}}.run(t, chess.Game(), "EN-gb", "startpos")
	dialogues{"g1f3": {"Nf3", "g1f3"}, "unknown": {"knight f3", "ななろくふ"}}.run(t, chess.Game(), "ja-JP", "startpos")
}

func TestReplies(t *testing.T) {
	for _, c := range []struct {
		game                        *games.Game
		language, line, heard, want string
	}{
		{chess.Game(), "en-US", "startpos moves f2f3 e7e5 g2g4", "queen h4", "queen to H4, checkmate"},
		{chess.Game(), "en-US", "startpos", "maybe e4", "Did you mean pawn to E4?"},
		{chess.Game(), "pt-BR", promotions, "a8 dama", "peão para A8, promove a dama"},
		{chess.Game(), "pt-BR", promotions, "a8", "Promover a qual peça?"},
		{chess.Game(), "en-US", "startpos", "knight f4",
			"I understood “knight to F4”, which is not legal here. Try knight to F3, or knight to H3."},
		{chess.Game(), "en-US", "1k6/8/8/8/8/8/r7/r3K2R w K - 0 1", "castle short",
			"I understood “castles kingside”, which is not legal here. The king is in check."},
		{chess.Game(), "en-US", "startpos", "banana",
			"I found no move or command in that. Try pawn to E4, or pawn to E3."},
		{chess.Game(), "pt-BR", "startpos", "peão e2 e5",
			"Entendi “peão E2 para E5”, que não é permitido aqui. Tente peão para E4, ou peão para E3."},
		{shogi.Game(), "ja-JP", "startpos", "7五歩成",
			"「ななごー ふ なり」と聞こえましたが、その手は指せません。 たとえば、ななろく ふ、または、ろくろく ふ、が指せます。"},
		{shogi.Game(), "ja-JP", "startpos", "7六歩", "ななろく ふ"},
		{shogi.Game(), "ja-JP", bishops, "3三角成", "さんさん かく なり、おうて"},
		{shogi.Game(), "ja-JP", bishops + " 8h2b+", "同銀", "どう ぎん"},
		{shogi.Game(), "ja-JP", bishops, "2二角", "成りますか？"},
	} {
		if got := voice.Understand(c.game, position(t, c.game, c.line), c.language, []string{c.heard},
			nil).Reply; got != c.want {
			t.Errorf("%q: got %q, want %q", c.heard, got, c.want)
		}
	}
}

func TestAStaleQuestionPlaysNothing(t *testing.T) {
	game := chess.Game()
	old := game.Start().Moves(games.All, nil)[:1]
	p := position(t, game, "startpos moves e2e4")
	if u := voice.Understand(game, p, "en-US", []string{"yes"}, old); u.Kind != voice.Unknown {
		t.Errorf("got %s", summary(p, u))
	}
	if said := voice.Say(game, p, "en-US", old[0]); said != "" {
		t.Errorf("an illegal move is said as %q", said)
	}
}

func FuzzUnderstand(f *testing.F) {
	for _, seed := range []string{"peão e2004", "knight d2|night 2 d2", "ごーはちきん", "同銀不成", "\xff", "",
		strings.Repeat("に", 80), strings.Repeat("2 ", 100)} {
		f.Add(seed, "右")
	}
	boards := map[string]struct {
		game *games.Game
		line string
	}{"en-US": {chess.Game(), knights}, "pt-BR": {chess.Game(), promotions}, "ja-JP": {shogi.Game(), golds}}
	f.Fuzz(func(t *testing.T, first, second string) {
		for language, b := range boards {
			p := position(t, b.game, b.line)
			before := p.String()
			var u voice.Understanding
			for _, turn := range []string{first, second} {
				u = voice.Understand(b.game, p, language, strings.Split(turn, "|"), u.Candidates)
				if (u.Kind == voice.Moved) != p.Legal(u.Move) || (u.Kind == voice.Asked) != (len(u.Candidates) > 0) ||
					slices.ContainsFunc(u.Candidates, func(m games.Move) bool { return !p.Legal(m) }) ||
					p.String() != before {
					t.Fatalf("%s: %q gives %+v", language, turn, u)
				}
			}
		}
	})
}

func ExampleUnderstand() {
	game := chess.Game()
	p := game.Start()
	question := voice.Understand(game, p, "en-US", []string{"night f3", "knight h3"}, nil)
	fmt.Println(question.Reply)
	answer := voice.Understand(game, p, "en-US", []string{"foxtrot three"}, question.Candidates)
	fmt.Println(p.FormatMove(answer.Move))
	// Output:
	// Which one: knight to F3, or knight to H3?
	// g1f3
}
