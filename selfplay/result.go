package selfplay

import (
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
	// Repeated counts pairs that were copies of earlier ones. They are no
	// evidence, and are left out of every other number.
	Repeated int `json:"repeated,omitempty"`

	// Score is the mean score per game, from 0 to 1.
	Score float64 `json:"score"`
	// Elo is the logistic Elo difference, and NElo the normalised one. Elo95 and
	// NElo95 are half the widths of their 95% intervals.
	Elo    float64 `json:"elo"`
	Elo95  float64 `json:"elo95"`
	NElo   float64 `json:"nelo"`
	NElo95 float64 `json:"nelo95"`
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64 `json:"los"`

	// LLR is the log-likelihood ratio of the SPRT, and Verdict is "H0", "H1" or
	// "continue". All three are set only if there is a test.
	SPRT    *SPRT    `json:"sprt,omitempty"`
	LLR     *float64 `json:"llr,omitempty"`
	Verdict string   `json:"verdict,omitempty"`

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
	// NPS is nodes per second, and Depth the mean over the moves that gave one.
	NPS   float64 `json:"nps"`
	Depth float64 `json:"depth"`
	// Forfeits counts losses by time, illegal move, crash or stall.
	Forfeits int `json:"forfeits"`
}

// Rating is a player's standing among three or more.
type Rating struct {
	Name string `json:"name"`
	// Elo is above the mean of the field, and Elo95 half the width of its 95%
	// interval.
	Elo   float64 `json:"elo"`
	Elo95 float64 `json:"elo95"`
	Games int     `json:"games"`
	// Score is the mean score per game, from 0 to 1.
	Score float64 `json:"score"`
}

// NewPairing returns the statistics of pairs known only by their counts, none
// of which may be negative. An even pair is taken for two draws.
func NewPairing(pentanomial [5]int) *Pairing {
	counts := stats.Pentanomial(pentanomial)
	summary := counts.Summary()
	return &Pairing{
		Games:       2 * counts.Pairs(),
		Wins:        counts[3] + 2*counts[4],
		Draws:       counts[1] + 2*counts[2] + counts[3],
		Losses:      counts[1] + 2*counts[0],
		Pentanomial: pentanomial,
		Score:       summary.Score,
		Elo:         summary.Elo,
		Elo95:       summary.Elo95,
		NElo:        summary.NElo,
		NElo95:      summary.NElo95,
		LOS:         summary.LOS,
		Endings:     map[string]int{},
		Players:     []PlayerResult{},
	}
}

// Test sets SPRT, LLR and Verdict.
func (p *Pairing) Test(t SPRT) error {
	t = t.withDefaults()
	llr, err := t.test().LLR(p.Pentanomial)
	if err != nil {
		return err
	}
	p.SPRT, p.LLR, p.Verdict = &t, &llr, string(t.test().Verdict(llr))
	return nil
}

func (p *Pairing) counts() stats.Pentanomial { return p.Pentanomial }

// Leader returns 1 if the first player is stronger, -1 if the second is, and 0
// if the difference is within noise: the 95% interval holds zero, or there are
// fewer than ten pairs.
func (p *Pairing) Leader() int { return p.counts().Leader() }
