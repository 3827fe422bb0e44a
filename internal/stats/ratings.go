package stats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// Pairing holds the pairs between two players, numbered from 0.
type Pairing struct {
	First, Second int
	// Pairs is from First's side.
	Pairs *Clusters
}

// Ratings returns each player's maximum-likelihood Elo above the mean of the field,
// in the logistic (Bradley-Terry) model. The intervals come from the spread of the
// pairs, and allow for few pairs and repeated openings as a Summary does.
//
// Where some players took every point from the rest, no finite maximum exists,
// and each of those pairings is given one drawn game more. Groups that have not
// met are each centred on zero, and a player without games gets 0 ± 1200.
func Ratings(ctx context.Context, players int, pairings []Pairing) ([]Estimate, error) {
	var meetings []*meeting
	of := make([][]*meeting, max(players, 0))
	for _, p := range pairings {
		if p.First == p.Second || min(p.First, p.Second) < 0 || max(p.First, p.Second) >= players {
			return nil, fmt.Errorf("rate %d players: there is no pairing of %d and %d", players, p.First, p.Second)
		}
		if p.Pairs.Counts.Pairs() > 0 {
			m := newMeeting(p)
			meetings, of[p.First], of[p.Second] = append(meetings, m), append(of[p.First], m), append(of[p.Second], m)
		}
	}
	softenSweeps(meetings)
	for _, m := range meetings {
		m.opponents = min(len(of[m.First]), len(of[m.Second]))
	}
	ratings, places := make([]Estimate, len(of)), slices.Repeat([]int{-1}, len(of))
	for player := range of {
		if places[player] < 0 {
			if err := newGroup(player, of, places).rate(ctx, ratings); err != nil {
				return nil, fmt.Errorf("rate %d players: %w", players, err)
			}
		}
	}
	return ratings, nil
}

// meeting sums a pairing, with a pair as the unit of weight and of score.
type meeting struct {
	Pairing
	// first and second are the players' places in their group.
	first, second int
	pairs, score  float64
	// spread is the sum of the pairs' squared distances from their mean.
	spread float64
	// swept marks a pairing that was given a drawn game.
	swept bool
	// opponents is the number met by whichever player has met fewer.
	opponents int
}

func newMeeting(p Pairing) *meeting {
	m := &meeting{Pairing: p, pairs: float64(p.Pairs.Counts.Pairs())}
	for kind, n := range p.Pairs.Counts {
		m.score += float64(n) * pairScore(kind)
	}
	for kind, n := range p.Pairs.Counts {
		distance := pairScore(kind) - m.score/m.pairs
		m.spread += float64(n) * distance * distance
	}
	return m
}

func (m *meeting) expected(logits []float64) float64 {
	return ExpectedScore(eloPerLogit * (logits[m.first] - logits[m.second]))
}

// variance estimates the variance of the meeting's score. A rating that rests on
// this meeting alone gets the meeting's own interval. Among many meetings the
// errors in their spreads cancel, and it is enough to make up, with a pair of
// independent decisive games, for the pair's worth that each has lost to its mean.
func (m *meeting) variance(expected float64) float64 {
	independent := expected * (1 - expected) / 2
	pooled := m.spread + independent
	sample, mean := m.Pairs.Sample(), m.score/m.pairs
	lead := sample.Summary().Elo
	margin := lead.Margin()
	if m.spread == 0 && (m.swept || mean == 0 || mean == 1) {
		mean = min(max(mean, 0.25/m.pairs), 1-0.25/m.pairs)
		pooled, margin = m.pairs*independent, math.Abs(elo(mean))-max(lead.Low, -lead.High)
	}
	alone := m.pairs * mean * (1 - mean) * margin / (z95 * eloPerLogit)
	if sample.Effective > 0 {
		pooled *= m.pairs / sample.Effective
	}
	return pooled + max(0, alone*alone-pooled)/float64(m.opponents)
}

// softenSweeps gives a drawn game to each sweep that no chain of results answers.
func softenSweeps(meetings []*meeting) {
	scoredOn := simple.NewDirectedGraph()
	for _, m := range meetings {
		if m.score > 0 {
			scoredOn.SetEdge(simple.Edge{F: simple.Node(m.First), T: simple.Node(m.Second)})
		}
		if m.score < m.pairs {
			scoredOn.SetEdge(simple.Edge{F: simple.Node(m.Second), T: simple.Node(m.First)})
		}
	}
	circles := map[int]int{}
	for i, circle := range topo.TarjanSCC(scoredOn) {
		for _, player := range circle {
			circles[int(player.ID())] = i
		}
	}
	for _, m := range meetings {
		if circles[m.First] != circles[m.Second] {
			m.pairs, m.score, m.swept = m.pairs+0.5, m.score+0.25, true
		}
	}
}

// group is the players that chains of meetings join, in breadth-first order.
type group struct {
	players  []int
	meetings []*meeting
}

// newGroup takes each player's meetings, and sets the places of those that it finds.
func newGroup(root int, of [][]*meeting, places []int) group {
	g := group{players: []int{root}}
	places[root] = 0
	for place := 0; place < len(g.players); place++ {
		player := g.players[place]
		for _, m := range of[player] {
			if other := m.First + m.Second - player; places[other] < 0 {
				places[other], g.players = len(g.players), append(g.players, other)
			} else if places[other] < place {
				m.first, m.second = places[m.First], places[m.Second]
				g.meetings = append(g.meetings, m)
			}
		}
	}
	return g
}

// rate sets the ratings of the group's players.
func (g group) rate(ctx context.Context, ratings []Estimate) error {
	if len(g.meetings) == 0 {
		ratings[g.players[0]] = Estimate{0, elo(0), elo(1)}
		return nil
	}
	logits, information, err := g.fit(ctx)
	if err != nil {
		return err
	}
	variances := make([]float64, len(g.meetings))
	for i, m := range g.meetings {
		variances[i] = m.variance(m.expected(logits))
	}
	openings := g.surplusesByOpening(logits)
	for place, player := range g.players {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		// The sandwich estimate: how each score moves this rating, times its variance.
		unit := slices.Repeat([]float64{-1 / float64(len(g.players))}, len(g.players))
		unit[place]++
		influence := information.solve(unit)
		var byMeeting, byOpening float64
		for i, m := range g.meetings {
			byMeeting += variances[i] * square(influence[m.first]-influence[m.second])
		}
		for _, surpluses := range openings {
			var shift float64
			for _, s := range surpluses {
				shift += s.score * (influence[s.in.first] - influence[s.in.second])
			}
			byOpening += shift * shift
		}
		if n := float64(len(openings)); n > 1 {
			byOpening *= n / (n - 1) * studentFactor(n)
		}
		value, margin := eloPerLogit*logits[place], eloPerLogit*z95*math.Sqrt(max(byMeeting, byOpening))
		ratings[player] = Estimate{value, value - margin, value + margin}
	}
	return nil
}

func square(x float64) float64 { return x * x }

// surplus is by how much a meeting's pairs from one opening beat the ratings.
type surplus struct {
	in    *meeting
	score float64
}

// surplusesByOpening returns nil unless a meeting has repeated an opening. One that
// suits a player does so against every opponent.
func (g group) surplusesByOpening(logits []float64) (openings [][]surplus) {
	if !slices.ContainsFunc(g.meetings, func(m *meeting) bool { return m.Pairs.Openings() < m.Pairs.Counts.Pairs() }) {
		return nil
	}
	byKey := map[uint64][]surplus{}
	for _, m := range g.meetings {
		expected := m.expected(logits)
		for key, c := range m.Pairs.of {
			byKey[key] = append(byKey[key], surplus{m, pairScore(int(c.points)) - float64(c.pairs)*expected})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		openings = append(openings, byKey[key])
	}
	return openings
}

// fit maximises the likelihood by Newton's method. It returns the ratings as
// log-odds, and the information matrix there.
func (g group) fit(ctx context.Context) ([]float64, laplacian, error) {
	logits, edges := make([]float64, len(g.players)), make([]edge, len(g.meetings))
	for round := 0; round < 500 && ctx.Err() == nil; round++ {
		gradient := make([]float64, len(logits))
		for i, m := range g.meetings {
			expected := m.expected(logits)
			gradient[m.first] += m.score - m.pairs*expected
			gradient[m.second] -= m.score - m.pairs*expected
			edges[i] = edge{min(m.first, m.second), max(m.first, m.second), m.pairs * max(expected*(1-expected), 1e-12)}
		}
		information := newLaplacian(len(logits), edges)
		step, longest := information.solve(gradient), 0.0
		for _, m := range g.meetings {
			longest = max(longest, math.Abs(step[m.first]-step[m.second]))
		}
		// Far from the maximum a whole step can overshoot.
		if floats.AddScaled(logits, 1/max(1, longest), step); longest < 1e-6 {
			return logits, information, nil
		}
	}
	return nil, laplacian{}, cmp.Or(ctx.Err(), errors.New("the results are too one-sided for the ratings to converge"))
}
