package web

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
)

func TestPositionIsDrawnFromTheTopLeft(t *testing.T) {
	s := newSite(t, Options{})
	infos := answer[[]gameInfo](s, "/api/games", nil)
	view := answer[gameView](s, "/api/position", object{"game": "shogi", "line": "startpos moves 7g7f 3c3d 8h2b+"})
	last, kinds := view.Frames[3], infos[1].Kinds
	if horse := games.Piece(last.Cells[9+7]); kinds[horse.Kind()] != (kindInfo{"horse", "馬"}) ||
		horse.Side() != games.First {
		t.Errorf("2b holds %v", horse)
	}
	if held := slices.Index(last.Hands[0], 1); held < 0 || kinds[held].Name != "bishop" ||
		slices.Max(last.Hands[1]) != 0 || slices.Contains(last.Hands[0][held+1:], 1) {
		t.Errorf("the hands are %v", last.Hands)
	}
	view = answer[gameView](s, "/api/position", object{"game": "chess", "line": "1. e4 f6 2. Qh5+"})
	want := []moveView{{"g7g6", "g6", 14, 22, 1, 0, -1}}
	if !slices.Equal(view.Legal, want) || view.Frames[3].Check != 4 {
		t.Errorf("in check on %d, the moves are %v", view.Frames[3].Check, view.Legal)
	}
}

func TestTheServersRulesAreTheOnlyRules(t *testing.T) {
	s := newSite(t, Options{})
	const mate = "startpos moves f2f3 e7e5 g2g4 d8h4"
	s.wantRefusal("/api/position", object{"game": "chess", "line": "startpos moves e2e5"}, 400, "illegal move e2e5")
	s.wantRefusal("/api/position", object{"game": "shogi", "declared": true}, 400, "may not declare")
	s.wantRefusal("/api/position", object{"game": "chess", "resigned": 2}, 400, "0 or 1")
	s.wantRefusal("/api/position", object{"game": "go"}, 400, "no game")
	s.wantRefusal("/api/position", object{"game": 1}, 400, "read the request")
	s.wantRefusal("/api/think", object{"game": "chess", "line": mate, "level": 1}, 400, "Black wins by checkmate")
	s.wantRefusal("/api/think", object{"game": "chess", "level": 99}, 400, "from 1 to 8")
	s.wantRefusal("/api/review", object{"game": "chess", "depth": 99}, 400, "depth")
	s.wantRefusal("/api/export", object{"game": "chess", "format": "kif"}, 400, "no format")
	s.wantRefusal("/api/hear", object{"game": "chess", "alternatives": make([]string, 99)}, 400, "alternatives")
	if got := answer[gameView](s, "/api/position",
		object{"game": "chess", "line": mate, "resigned": 1}); got.Result != "0-1" {
		t.Errorf("resigning after mate gave %s", got.Verdict)
	}
	if got := answer[heard](s, "/api/hear", object{"game": "chess", "resigned": 0,
		"alternatives": []string{"e4"}}); got.Move != "" {
		t.Errorf("a move was heard after the game: %+v", got)
	}

	entered := object{"game": "shogi", "line": "RBGGSS3/4K4/PPPPPP3/9/9/9/9/9/4k4 b RB 1", "opponent": "hand",
		"level": 1}
	if !answer[thought](s, "/api/think", entered).Declare || !answer[gameView](s, "/api/position", entered).CanDeclare {
		t.Error("an entered king with 30 points does not declare")
	}
	entered["declared"] = true
	if got := answer[gameView](s, "/api/position", entered).Verdict; got != "Sente wins by declaration" {
		t.Errorf("a declaration gave %q", got)
	}
}

func TestEveryOpponentFindsAMate(t *testing.T) {
	s := newSite(t, Options{})
	writeFile(t, s.path("mine/model.sentei"), string(chess.Game().Models["learned"]))
	writeFile(t, s.path("broken.sentei"), "no model")
	models := answer[[]opponent](s, "/api/models?game=chess", nil)
	if others := answer[[]opponent](s, "/api/models?game=shogi", nil); len(models) != 1 || len(others) != 0 {
		t.Fatalf("the models are %v for chess and %v for shogi", models, others)
	}
	for _, o := range append(models, answer[[]gameInfo](s, "/api/games", nil)[0].Opponents...) {
		got := answer[thought](s, "/api/think",
			object{"game": "chess", "line": "startpos moves f2f3 e7e5 g2g4", "opponent": o.ID, "level": 2})
		if o.ID == "sequence" { // It does not search, so it may miss the mate.
			if got.Move == "" || got.Score != nil {
				t.Errorf("sequence thinks %+v", got)
			}
		} else if got.Move != "d8h4" || got.Score.Text != "−M1" || strings.Join(got.Line, " ") != "Qh4#" {
			t.Errorf("%s thinks %+v with the score %v", o.ID, got, got.Score)
		}
	}
}

func TestReviewExplainsEachMove(t *testing.T) {
	s := newSite(t, Options{})
	// Only taking the queen gains anything.
	got := answer[reviewView](s, "/api/review",
		object{"game": "chess", "line": "1. e4 e5 2. Nf3 Qh4", "model": "learned", "depth": 2, "gap": 300})
	skipped := [2]int{}
	for _, m := range got.Moves {
		sum := 0.0
		for _, term := range m.Terms {
			sum += term.Logit
		}
		if m.Matters != (m.Text == "Nxh4") || math.Abs(1/(1+math.Exp(-sum))-m.Probability) > 1e-9 ||
			m.Matters && slices.Contains(m.Skips, true) {
			t.Errorf("%+v", m)
		}
		for judge, skips := range m.Skips {
			if skips {
				skipped[judge]++
			}
		}
	}
	if !slices.Equal(got.Judges, []string{"hand", "learned"}) || min(skipped[0], skipped[1]) == 0 {
		t.Errorf("%v skip %v moves", got.Judges, skipped)
	}
}

func TestAGameNeedsNoDisplay(t *testing.T) {
	plain := chess.Game()
	plain.Display, plain.Formats, plain.Models = games.Display{}, nil, nil
	s := newSite(t, Options{Games: []*games.Game{plain}})
	info := answer[[]gameInfo](s, "/api/games", nil)[0]
	if info.Style != "discs" || info.Files[7]+info.Ranks[7] != "h8" || info.Sides[1] != "Second" ||
		slices.ContainsFunc(info.Opponents, func(o opponent) bool { return o.Learned }) {
		t.Errorf("%+v", info)
	}
	request := object{"game": "chess", "line": "1. e4", "format": info.Formats[0]}
	if got := answer[exported](s, "/api/export", request); !strings.Contains(got.Text, "startpos moves e2e4") {
		t.Errorf("%+v", got)
	}
}

func TestMovesAreNumberedFromThePosition(t *testing.T) {
	s := newSite(t, Options{})
	for _, c := range []struct {
		game, line string
		want       int
	}{
		{"chess", "startpos moves e2e4 e7e5 g1f3", 1},
		{"chess", "4k3/p7/8/8/8/8/P7/4K3 b - - 7 31", 31},
		{"shogi", "4k4/9/9/9/9/9/9/9/4K4 w P 58", 58},
	} {
		if got := answer[gameView](s, "/api/position",
			object{"game": c.game, "line": c.line}).FirstNumber; got != c.want {
			t.Errorf("%s starts at %d, want %d", c.line, got, c.want)
		}
	}
}

func TestAPhraseEndsAGameOnlyAfterAYes(t *testing.T) {
	s := newSite(t, Options{})
	const open, mate = "startpos moves e2e4", "startpos moves f2f3 e7e5 g2g4 d8h4"
	for _, c := range []struct{ game, language, line, unconfirmed, said, want string }{
		{"chess", "en-US", open, "", "I resign", "resign?"},
		{"chess", "en-US", open, "", "new game", "new?"},
		{"chess", "en-US", open, "resign", "yes", "resign"},
		{"chess", "en-US", open, "resign", "no", "cancel"},
		{"chess", "en-US", open, "resign", "yes|no", "cancel"},
		{"chess", "en-US", open, "resign", "e5|yes", "e7e5"},
		{"chess", "en-US", open, "resign", "banana", ""},
		{"chess", "en-US", open, "undo", "yes", ""},
		{"chess", "en-US", open, "", "yes", ""},
		{"chess", "en-US", "", "", "new game", "new"},
		{"chess", "en-US", mate, "", "new game", "new"},
		{"chess", "en-US", mate, "", "I resign", ""},
		{"chess", "pt-BR", open, "", "desisto", "resign?"},
		{"chess", "pt-BR", open, "new", "sim", "new"},
		{"shogi", "ja-JP", "", "", "投了", "resign?"},
		{"shogi", "ja-JP", "", "resign", "はい", "resign"},
	} {
		h := answer[heard](s, "/api/hear", object{
			"game": c.game, "language": c.language, "line": c.line, "unconfirmed": c.unconfirmed,
			"alternatives": strings.Split(c.said, "|"),
		})
		got := h.Move + string(h.Command)
		if h.Unconfirmed != "" {
			got += string(h.Unconfirmed) + "?"
		}
		if got != c.want || h.Reply == "" {
			t.Errorf("%+v gave %+v", c, h)
		}
	}
}
