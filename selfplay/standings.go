package selfplay

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/stats"
)

// ResultOf serves Sentei's own reports and web page, which follow a journal as it
// grows. Its argument cannot be made outside this module: use [ReadMatch].
func ResultOf(s *matchlog.Standings) (MatchResult, error) { return resultOf(context.Background(), s) }

func resultOf(ctx context.Context, s *matchlog.Standings) (MatchResult, error) {
	if len(s.Players) == 2 {
		pairing := pairingOf(s, &s.Meetings[0])
		if s.SPRT == nil {
			return MatchResult{Pairing: pairing}, nil
		}
		for _, t := range s.Earlier {
			pairing.EarlierSPRTs = append(pairing.EarlierSPRTs, EarlierSPRT{sprtOf(t.SPRT), t.Games, string(t.Verdict)})
		}
		return MatchResult{Pairing: pairing}, pairing.Test(sprtOf(*s.SPRT))
	}
	var result MatchResult
	pairings := make([]stats.Pairing, len(s.Meetings))
	played, points := make([]int, len(s.Players)), make([]int, len(s.Players))
	for i := range s.Meetings {
		m := &s.Meetings[i]
		result.Pairings = append(result.Pairings, *pairingOf(s, m))
		pairings[i] = stats.Pairing{First: m.Players[0], Second: m.Players[1], Pairs: &m.Evidence}
		for place, player := range m.Players {
			played[player] += m.Sides[0] + m.Sides[1]
			points[player] += m.Games[1] + 2*m.Games[2-2*place]
		}
	}
	ratings, err := stats.Ratings(ctx, len(s.Players), pairings)
	for i, rating := range ratings {
		result.Ratings = append(result.Ratings, Rating{
			Name: s.Players[i].Name, Games: played[i],
			Elo: rating.Value, Elo95: rating.Margin(), EloLow: rating.Low, EloHigh: rating.High,
			Score: ratio(float64(points[i]), float64(2*played[i])),
		})
	}
	slices.SortStableFunc(result.Ratings, func(a, b Rating) int { return cmp.Compare(b.Elo, a.Elo) })
	return result, err
}

func pairingOf(s *matchlog.Standings, m *matchlog.Meeting) *Pairing {
	p := &Pairing{
		Games: m.Sides[0] + m.Sides[1], Losses: m.Games[0], Draws: m.Games[1], Wins: m.Games[2],
		Pentanomial: m.Pairs, played: m.Played, Repeated: m.Repeated, Endings: maps.Clone(m.Endings),
		Handicap: m.Evidence.Singles && min(m.Sides[0], m.Sides[1]) == 0,
		Singles:  m.Evidence.Singles && m.Pairs.Pairs() == 0,
	}
	if p.Effective = m.Evidence.Sample().Effective; p.Effective > 0 {
		p.Openings, p.Exhausted = m.Evidence.Openings(), m.Evidence.Exhausted()
	}
	p.Estimate()
	for i, sum := range m.Efforts {
		who := s.Players[m.Players[i]]
		player := PlayerResult{Name: who.Name, Limits: who.Limits, Nodes: sum.Nodes, Seconds: sum.Elapsed.Seconds(),
			Forfeits: sum.Forfeits, Commit: who.Commit, Bench: who.Bench, BenchNPS: who.BenchNPS}
		player.NPS = float64(uint64(ratio(float64(sum.Nodes), player.Seconds)))
		player.Depth = ratio(float64(sum.Depths), float64(sum.Searches))
		player.MillisPerMove = ratio(1000*player.Seconds, float64(sum.Moves))
		player.ProcessorMillisPerMove = ratio(1000*sum.Processor.Seconds(), float64(sum.MeteredMoves))
		p.Players = append(p.Players, player)
	}
	p.Unfair = unfairness(p.Players, m.Efforts)
	p.Forfeited = p.decidedByForfeits()
	return p
}

func ratio(amount, per float64) float64 {
	if per <= 0 {
		return 0
	}
	return amount / per
}
