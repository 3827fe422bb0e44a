package algorithms

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestExactMethodsAgree(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		random, p := rand.New(rand.NewPCG(1, 2)), game.Start()
		for range 3 {
			r, err := Compare(t.Context(), game, p, Options{Depth: 3, MostNodes: 60_000})
			if err == nil {
				err = r.Check()
			}
			if err != nil {
				t.Fatalf("%v: %v", p, err)
			}
			minimax, negamax, alphaBeta := r.Methods[0].Depths, r.Methods[1].Depths, r.Methods[2].Depths
			if paths := games.Perft(p, 1) + games.Perft(p, 2); minimax[1].Nodes != paths || negamax[1].Nodes != paths ||
				alphaBeta[1].Nodes >= paths {
				t.Errorf("%v has %d paths, but the searches are %v, %v and %v", p, paths, minimax[1], negamax[1],
					alphaBeta[1])
			}
			if r.Methods[5].Depths[1].Score++; r.Check() == nil {
				t.Error("a wrong score passes the check")
			}
			for range 13 {
				moves := p.Moves(games.All, nil)
				p.Make(moves[random.IntN(len(moves))])
			}
		}
	}
}

func TestEveryMethodFindsAMateUntilItsNodesAreSpent(t *testing.T) {
	game := chess.Game()
	p, err := game.Parse("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	r, err := Compare(t.Context(), game, p, Options{Depth: 4, MostNodes: 1000})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range r.Methods {
		if cell := m.Depths[1]; cell.Move != "Ra8#" || cell.Score != games.Mate-1 {
			t.Errorf("%s: %+v", m.Name, cell)
		}
	}
	if n := len(r.Methods[0].Depths); n != 2 {
		t.Errorf("minimax reached depth %d within 1000 nodes", n)
	}
}

func TestRefinementsNameSwitches(t *testing.T) {
	parameters, err := search.Parameters(chess.Game(), pruning.None)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range refinements() {
		for _, name := range r.switches {
			if !slices.ContainsFunc(parameters, func(p search.Parameter) bool { return p.Switch && p.Name == name }) {
				t.Errorf("%q turns on %s, which is no switch of the search", r.name, name)
			}
		}
	}
}
