package web

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sentei/sentei/bench/analysis"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/lab/blunder"
)

// In this line of the Two Knights, most of Black's moves lose.
const friedLiver = "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 f3g5 d7d5 e4d5 f6d5 g5f7 e8f7 d1f3"

// analysedRisk returns what "analyze" gives for the move after friedLiver.
func analysedRisk(t *testing.T, rating int) *analysis.Risk {
	t.Helper()
	game := chess.Game()
	record, err := game.ParseLine(friedLiver + " f7e6")
	if err != nil {
		t.Fatal(err)
	}
	model, err := blunder.Load(game, blunder.Shipped(game))
	if err != nil {
		t.Fatal(err)
	}
	risks, err := model.Risks(t.Context(), blunder.Game{Record: record}, rating, 1)
	if err != nil {
		t.Fatal(err)
	}
	return risks[len(risks)-1]
}

func TestRiskIsThatOfAnalyze(t *testing.T) {
	s := newSite(t, Options{})
	got := answer[riskView](s, "/api/risk", object{"game": "chess", "line": friedLiver, "rating": 1300})
	if want := analysedRisk(t, 1300); !reflect.DeepEqual(got.Risk, want) {
		t.Errorf("the board has %+v, and analyze %+v", got.Risk, want)
	}
	if got := answer[riskView](s, "/api/risk",
		object{"game": "chess", "line": "1. f3 e5 2. g4 Qh4#"}); got.Risk != nil || got.Drop == 0 {
		t.Errorf("after a mate: %+v", got)
	}
	if got := answer[riskView](s, "/api/risk", object{"game": "shogi"}); got != (riskView{}) {
		t.Errorf("shogi: %+v", got)
	}
	s.wantRefusal("/api/risk", object{"game": "chess", "rating": -5}, 400, "a rating must be")
}

func riskOnTheBoard(b tab) {
	b.sit("chess", strings.TrimSuffix(friedLiver, " d1f3"))
	b.choose("#rating", "1200")
	b.move("d1", "f3")
	b.seePlies(13)
	want := analysedRisk(b.t, 1200)
	b.until("document.querySelector('#risk').innerText === $1", want.Percent())
	b.see(".risk[data-grade$=high] #grade", "high")
	b.click(".risk summary")
	b.see("#risk-reasons", "A player rated 1200 errs here "+want.Percent()+" of the time")
	// What raises the risk has the colour of a fault.
	b.until("(([r, g]) => r > g)" +
		"(getComputedStyle(document.querySelector('.pull .raises')).color.match(/\\d+/g).map(Number))")
	b.see("#risk-reasons .term", want.Reasons[0].Feature[1:]+": "+want.Reasons[0].Value)
	b.fitsPhone()
	b.choose("#rating", "")
	b.see("#risk", "–")
	b.choose("#rating", "1500")
	b.click("#new")
	b.see(".risk[data-grade=low] #grade", "low")
}
