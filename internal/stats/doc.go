// Package stats turns the results of colour-swapped game pairs into Elo
// estimates, sequential tests and tournament ratings.
//
// The five kinds of pair score 0, ¼, ½, ¾ and 1, with mean m and variance v over N pairs. A count
// of zero is taken as 0.001, so every figure is finite, and the scale of Elo ends at about ±1200.
//
// # Intervals
//
// The 95% interval holds every mean μ for which |z(μ)| ≤ 1.96, and the likelihood of superiority is
// Φ(z(½)). Once 100 pairs differ from the commonest kind, z is fishtest's:
//
//	z(μ) = (m − μ) / √(v / N)
//
// Up to 50 such pairs, v can be far too small, so z is a score test with the sign of m − μ:
//
//	|z(μ)| = (|m − μ| − 1/(8N)) / √(v(μ) / (N − 1))
//
// Here v(μ) is the variance of the likeliest distribution whose mean is μ. Between 50 and 100 pairs
// one form fades into the other. The margins elo95 and nelo95 are half an interval's width, or the
// distance to its end on the side of zero if that is more.
//
// # Repeated openings
//
// Where pairs share openings, Korn and Graubard's effective sample size replaces N everywhere. It
// divides N by the ratio of the variance between openings to what chance would give, and by (t /
// 1.96)², with Student's t for the number of openings. It is never less than if each opening's
// pairs were copies. The openings are exhausted once that ratio reaches 10. Games from the initial
// position count as independent.
//
// # SPRT
//
// The ratio compares the likeliest distributions of pairs that meet the two hypotheses. H0 is
// accepted at ln(β / (1 − α)), and H1 at ln((1 − β) / α).
//
// # Ratings
//
// Ratings maximise the likelihood in the Bradley-Terry model. An interval is for a player's
// distance from the mean, and comes from the spread of the pairs (the sandwich estimate). Where
// some players took every point from the rest, no finite rating fits, so each of those pairings is
// given one more drawn game. Groups that have not met are each centred on zero.
package stats
