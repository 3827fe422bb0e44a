package selfplay

import (
	"slices"

	"github.com/sentei/sentei/internal/stats"
)

// MatchResult is the result of a match. For two players it is one Pairing. For
// more, that is nil, and it has Pairings and Ratings instead. No number in it
// is NaN or infinite.
type MatchResult struct {
	*Pairing
	Pairings []Pairing `json:"pairings,omitempty"`
	// Ratings starts with the strongest player.
	Ratings []Rating `json:"ratings,omitempty"`
}

// Pairing is the result between two players, from the first one's side.
type Pairing struct {
	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	// Pentanomial counts pairs by the half-points scored in them.
	Pentanomial [5]int `json:"pentanomial"`
	// Handicap means that the players kept their sides. The estimates then rest on
	// single games, as does Effective, and include what the handicap is worth.
	Handicap bool `json:"handicap,omitempty"`
	// Singles means that the games were not played in pairs, and Pentanomial is empty.
	Singles bool `json:"singles,omitempty"`
	// Repeated counts pairs that were copies of earlier ones. They are no
	// evidence, and are left out of every other number.
	Repeated int `json:"repeated,omitempty"`
	// Where openings came round again, Openings is their number, and Effective that
	// of the independent pairs that the match is worth. Exhausted means that more
	// games of them would tell no more.
	Openings  int     `json:"openings,omitempty"`
	Effective float64 `json:"effective_pairs,omitempty"`
	Exhausted bool    `json:"exhausted,omitempty"`
	// Forfeited means that forfeits decide the result, which then has no verdict.
	Forfeited bool `json:"forfeited,omitempty"`
	// Unfair, unless empty, says how equal limits gave clearly unequal time. The
	// result then has no verdict.
	Unfair string `json:"unfair,omitempty"`
	// Unordered means that records do not tell which player came first in the match.
	// The players are then in the order of their names.
	Unordered bool `json:"-"`
	// played counts the pairs without a forfeit.
	played stats.Pentanomial

	// Score is the mean score per game, from 0 to 1.
	Score float64 `json:"score"`
	// Elo is the logistic Elo difference, with a 95% interval from EloLow to EloHigh.
	// Elo95 is half its width, or the distance to its end on the side of zero if that
	// is more. The scale ends at about ±1200.
	Elo     float64 `json:"elo"`
	Elo95   float64 `json:"elo95"`
	EloLow  float64 `json:"elo_low"`
	EloHigh float64 `json:"elo_high"`
	// NElo and its companions are the same in normalised Elo.
	NElo     float64 `json:"nelo"`
	NElo95   float64 `json:"nelo95"`
	NEloLow  float64 `json:"nelo_low"`
	NEloHigh float64 `json:"nelo_high"`
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64 `json:"los"`

	// LLR is the log-likelihood ratio of the SPRT, and Verdict is "H0", "H1" or
	// "continue". All three are set only if there is a test.
	SPRT    *SPRT    `json:"sprt,omitempty"`
	LLR     *float64 `json:"llr,omitempty"`
	Verdict string   `json:"verdict,omitempty"`
	// EarlierSPRTs is empty unless the bounds were changed during the match.
	EarlierSPRTs []EarlierSPRT `json:"earlier_sprts,omitempty"`

	// Endings counts the games by how they ended.
	Endings map[string]int `json:"endings"`
	// Players holds the two players, if they are known.
	Players []PlayerResult `json:"players"`
}

// PlayerResult sums up a player's searches in a pairing.
type PlayerResult struct {
	Name string `json:"name"`
	// Limits is as Limits.String writes it.
	Limits  string  `json:"limits,omitempty"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	// MillisPerMove is on the match's clock. ProcessorMillisPerMove counts an engine's
	// children and its pondering too, and is zero where the system does not tell.
	MillisPerMove          float64 `json:"ms_per_move"`
	ProcessorMillisPerMove float64 `json:"processor_ms_per_move,omitempty"`
	// NPS is nodes per second, and Depth the mean over the moves that gave one.
	NPS   float64 `json:"nps"`
	Depth float64 `json:"depth"`
	// Forfeits counts losses by time, illegal move, crash or stall.
	Forfeits int `json:"forfeits"`
	// Commit is that of a player from git. Bench and BenchNPS are the nodes and the speed of its bench, if it has one.
	Commit   string `json:"commit,omitempty"`
	Bench    uint64 `json:"bench,omitempty"`
	BenchNPS uint64 `json:"bench_nps,omitempty"`
}

// Rating is a player's standing among three or more.
type Rating struct {
	Name string `json:"name"`
	// Elo is above the mean of the field, and Elo95 half the width of its 95%
	// interval, from EloLow to EloHigh.
	Elo     float64 `json:"elo"`
	Elo95   float64 `json:"elo95"`
	EloLow  float64 `json:"elo_low"`
	EloHigh float64 `json:"elo_high"`
	Games   int     `json:"games"`
	// Score is the mean score per game, from 0 to 1.
	Score float64 `json:"score"`
}

// NewPairing returns the statistics of pairs known only by their counts, none
// of which may be negative. An even pair is taken for two draws.
func NewPairing(pentanomial [5]int) *Pairing {
	counts := stats.Pentanomial(pentanomial)
	p := &Pairing{
		Games:       2 * counts.Pairs(),
		Wins:        counts[3] + 2*counts[4],
		Draws:       counts[1] + 2*counts[2] + counts[3],
		Losses:      counts[1] + 2*counts[0],
		Pentanomial: pentanomial,
		Endings:     map[string]int{},
		Players:     []PlayerResult{},
	}
	p.Estimate()
	return p
}

func (p *Pairing) sample() stats.Sample {
	if p.Handicap || p.Singles {
		return stats.Sample{Counts: stats.Pentanomial{0: p.Losses, 2: p.Draws, 4: p.Wins}, Effective: p.Effective,
			Singles: true}
	}
	return stats.Sample{Counts: p.Pentanomial, Effective: p.Effective}
}

func (p *Pairing) summary() stats.Summary { return p.sample().Summary() }

// Estimate sets the score, the Elo figures and LOS from the counts.
func (p *Pairing) Estimate() {
	s := p.summary()
	p.Score, p.LOS = s.Score, s.LOS
	p.Elo, p.Elo95, p.EloLow, p.EloHigh = s.Elo.Value, s.Elo.Margin(), s.Elo.Low, s.Elo.High
	p.NElo, p.NElo95, p.NEloLow, p.NEloHigh = s.NElo.Value, s.NElo.Margin(), s.NElo.Low, s.NElo.High
}

// Test sets SPRT, LLR and Verdict.
func (p *Pairing) Test(t SPRT) error {
	t = t.withDefaults()
	llr, err := t.test().LLR(p.sample())
	if err != nil {
		return err
	}
	p.SPRT, p.LLR, p.Verdict = &t, &llr, string(t.test().Verdict(llr))
	if p.Forfeited = p.decidedByForfeits(); p.Forfeited || p.Unfair != "" {
		p.Verdict = string(stats.Continue)
	}
	return nil
}

// Reversed returns the result from the second player's side. A test was of the
// first, and is left behind.
func (p *Pairing) Reversed() *Pairing {
	r := *p
	r.Wins, r.Losses, r.Players = p.Losses, p.Wins, slices.Clone(p.Players)
	r.Pentanomial, r.played = stats.Pentanomial(p.Pentanomial).Reversed(), p.played.Reversed()
	r.SPRT, r.LLR, r.Verdict, r.EarlierSPRTs = nil, nil, "", nil
	slices.Reverse(r.Players)
	r.Estimate()
	r.Forfeited = r.decidedByForfeits()
	return &r
}
