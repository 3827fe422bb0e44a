// Package pruning decides what a search may skip. A [Policy] does so by hand-written rules or by a
// [Model], a [Recorder] gathers the [Samples] that package learn fits such a model to, and both
// read their inputs with the same code. An [Extension] adds inputs, rules or a whole policy.
//
// The rules are in rules.go, a model's inputs in inputs.go, and its decisions in decision.go.
//
// # Files
//
// Samples and models are in the container of internal/file/container. Their JSON header has these
// keys:
//
//   - game and preset: the game, and the [Kind]: learned, paper or order. Another engine's files
//     have no game, and the kind external or external-order.
//   - evaluator and fingerprint: the evaluator's name, and what identifies its scores and the
//     history scale.
//   - inputs: each has a name, a stage (0 node, 1 step, 2 move, 3 undecided), and ascending edges
//     or a number of categories. A value's bin is the count of edges that it reaches. Another
//     engine's inputs may have real_edges in place of edges, and names for their categories.
//   - features: each has a name, and one to three inputs.
//   - ordering: the whole file, in Base64, of any move ordering under which the samples were
//     recorded.
//   - origin: how the file was made.
//   - thresholds, in a model: a base, a slope and optionally eight shifts for each decision, in
//     hundredths of a logit. The decisions are numbered 0 generate, 1 rest, 2 prune and 3 noisy.
//
// A model's weights follow its header. Each feature has a table whose last input varies fastest,
// and each entry has four signed 16-bit weights, one for each decision, in units of 1/128 logit.
// The intercept is folded into a table.
//
// Samples follow their header in blocks of up to 32,768, and an empty frame ends them. A block is
// its count, in 4 bytes, and a DEFLATE stream of the samples, transposed: the first byte of every
// sample, then the second, and so on. A sample has these bytes:
//
//	4       the number of its game, by which games are held out
//	1       the decision, plus 128 if acting would have been wrong
//	1       the weight: how many decisions it stands for
//	1       the cost of the move's search: 1 + 8 log2(nodes), rounded, without audits below it
//	1       the rules of hand that would skip the move: 1 futility, 2 late, 4 history, 8 exchange
//	1 each  the inputs' bins; 0 for an input that is not known when the decision is made
//
// Cost and rules serve only the reports, and are 0 for generate and rest. An ordering's samples all
// have the decision prune, and are positive if the move raises alpha. A node's moves stand
// together, and the input "first" is 1 for the first of them.
package pruning
