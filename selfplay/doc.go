// Package selfplay turns players into results: it plays matches of
// colour-swapped pairs, collects samples and tunes parameters.
//
// [Match], [Tune] and [Collect] do the work. [ReadMatch], [Tally] and [NewPairing]
// give the result of a match's folder, of any runner's games and of bare counts.
//
// A [player.Settings] describes the built-in search, an outside UCI or USI engine,
// or a program's own player. With one search thread and a node or
// depth limit, the same seed gives the same games, whatever the number of jobs,
// and whether or not the run was interrupted.
package selfplay
