// Package selfplay turns players into results: it plays matches of
// colour-swapped pairs, collects samples and tunes parameters.
//
// A [PlayerSpec] describes the built-in search or an outside UCI or USI engine,
// and [ParsePlayer] reads one from text. With one search thread and a node or
// depth limit, the same seed gives the same games, whatever the number of jobs,
// and whether or not the run was interrupted.
package selfplay
