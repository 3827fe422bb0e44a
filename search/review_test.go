package search_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/search"
)

func TestReviewCoversEveryMoveAndExplainsItsDecisions(t *testing.T) {
	forEachGame(t, func(t *testing.T, game *games.Game) {
		none := newSearcher(t, game, search.Options{Preset: "none"})
		learned := newSearcher(t, game, search.Options{
			Params: map[string]int{"learned.generate": 0, "learned.rest": 0},
		})
		skipped := 0
		for _, p := range playedPositions(t, game, 8) {
			review, err := none.Review(t.Context(), p, games.NoMove, 2, 30, none, learned)
			if err != nil || len(review.Moves) != len(p.Moves(games.All, nil)) || review.Alpha != review.Eval+30 {
				t.Fatalf("%s: %d moves, error %v", p, len(review.Moves), err)
			}
			for i, m := range review.Moves {
				if m.Opinions[0] != (search.Opinion{}) {
					t.Fatalf("%s: none has the opinion %+v", p, m.Opinions[0])
				}
				e := m.Opinions[1].Explanation
				if review.InCheck || i == 0 {
					continue
				}
				logit := 0.0
				for _, term := range e.Terms {
					logit += term.Logit
				}
				if math.Abs(1/(1+math.Exp(-logit))-e.Probability) > 1e-9 ||
					m.Opinions[1].Skips != (e.Probability < e.Threshold) {
					t.Errorf("%s, %s: %+v does not explain %+v", p, p.FormatMove(m.Move), e, m.Opinions[1])
				}
				if m.Opinions[1].Skips {
					skipped++
				}
			}
		}
		if skipped == 0 {
			t.Error("the model skipped nothing")
		}
	})
}

func TestReviewScoresMovesAndStops(t *testing.T) {
	game := chess.Game()
	s, p := newSearcher(t, game, search.Options{Preset: "none"}), parse(t, game, "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1")
	review, err := s.Review(t.Context(), p, games.NoMove, 2, 0)
	if err != nil || p.FormatMove(review.Moves[0].Move) != "a1a8" || review.Moves[0].Score != games.Mate-1 {
		t.Errorf("review %+v, error %v", review, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Review(ctx, game.Start(), games.NoMove, 12, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v after the context ended", err)
	}
}
