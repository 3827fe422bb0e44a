package shogi

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestPerft(t *testing.T) {
	for _, c := range []struct {
		sfen  string
		depth int
		want  uint64
	}{
		{startSFEN, 4, 719731},
		{matsuri, 3, 4809015},
		{mostMoves, 1, 593},
		{mostMoves, 2, 105677},
	} {
		if got := games.Perft(play(t, c.sfen), c.depth); got != c.want {
			t.Errorf("%s: perft %d = %d, want %d", c.sfen, c.depth, got, c.want)
		}
	}
}

func TestReferencePerft(t *testing.T) {
	limit, matched := uint64(20e6), 0
	if testenv.Exhaustive() {
		limit = 200e6
	}
	rows := referenceRows(t, "perft.tsv")
	for _, row := range rows {
		depth, _ := strconv.Atoi(row[1])
		want, _ := strconv.ParseUint(row[2], 10, 64)
		if want > limit {
			continue
		}
		if got := games.Perft(play(t, row[0]), depth); got != want {
			t.Errorf("%s (%s): perft %d = %d, want %d", row[0], row[3], depth, got, want)
			continue
		}
		matched++
	}
	t.Logf("matched %d of %d counts, those up to %d", matched, len(rows), limit)
}

// names returns moves in USI, sorted.
func names(p *position, moves []games.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = p.FormatMove(m)
	}
	slices.Sort(texts)
	return texts
}

func TestReferenceMoveLists(t *testing.T) {
	for file, checksOnly := range map[string]bool{"legal-moves.txt.gz": false, "legal-checks.txt.gz": true} {
		for pair := range slices.Chunk(referenceLines(t, "rules/"+file), 2) {
			p := play(t, pair[0])
			moves := slices.DeleteFunc(p.Moves(games.All, nil), func(m games.Move) bool {
				return checksOnly && !p.GivesCheck(m)
			})
			if got, want := names(p, moves), strings.Fields(pair[1])[1:]; !slices.Equal(got, want) {
				t.Fatalf("%s: %s:\n got %v\nwant %v", file, p, got, want)
			}
		}
	}
}

func TestStagesHoldTheirOwnMoves(t *testing.T) {
	stageOf := func(p *position, m games.Move) games.Stage {
		kind, us := m.Piece(), p.side
		switch {
		case m.IsDrop():
			return games.Drops
		case m.Promoted() != 0:
			return games.Noisy
		case (kind == pawn || kind == bishop || kind == rook) && (zone(us).has(m.From()) || zone(us).has(m.To())),
			kind == lance && farRanks(us, 2).has(m.To()):
			return games.Inferior
		case m.IsNoisy():
			return games.Noisy
		}
		return games.Quiet
	}
	wander(t, 2, func(p *position, all []games.Move) {
		for stages := range games.All + 1 {
			want := slices.DeleteFunc(slices.Clone(all), func(m games.Move) bool { return stageOf(p, m)&stages == 0 })
			got := p.Moves(stages, nil)
			slices.Sort(want)
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%s: stages %04b:\n got %v\nwant %v", p, stages, names(p, got), names(p, want))
			}
		}
	})
}

func TestLegalAgreesWithMovesOnEverySpelling(t *testing.T) {
	wander(t, 1, func(p *position, moves []games.Move) {
		var legal []games.Move
		for to := range games.Square(squareCount) {
			for kind := range kindCount {
				legal = append(legal, games.NewDrop(to, kind))
			}
			for pieces := p.occupied(); pieces.any(); pieces = pieces.rest() {
				legal = append(legal, p.boardMove(pieces.first(), to, false), p.boardMove(pieces.first(), to, true))
			}
		}
		legal = slices.DeleteFunc(legal, func(m games.Move) bool { return !p.Legal(m) })
		if got, want := names(p, legal), names(p, moves); !slices.Equal(got, want) {
			t.Fatalf("%s:\nLegal %v\nMoves %v", p, got, want)
		}
	})
}
