# Sentei's settings, each at its default. Keep only those that you change.
#
# A key is the name of a flag. Flags and SENTEI_* variables override this file.
# The common keys may also stand in a command's section, for that command alone.
# A key without a value sets nothing. See docs/configuration.md.

# The version of this file's format.
version: 1
# the game: shogi or chess (default: what the inputs show, or else shogi)
game:
# the number of tasks to run at once (default: all cores)
jobs: 0
# print the result as JSON
json: false
# show no progress
quiet: false
# the number from which every random choice follows
seed: 1

# Presets for players, as a description or as a map, whose values may hold commas.
players:
  # quick: hand,nodes=2000
  # stockfish:
  #   cmd: stockfish
  #   option.Hash: 16

# Measure search and move generation.
bench:
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu on a shared machine
  clock: wall
  # the number of positions (default: 32, or one for each record of --positions)
  count: 0
  # search this number of plies deep
  depth:
  # think for this time a move, such as 100ms
  movetime:
  # search this number of nodes a move
  nodes:
  # the player (default: learned, or hand if the game has no model)
  player:
  # search positions from this file of positions or games (default: from self-play)
  positions:
  # the time, beyond any time limit, after which an outside engine is given up
  stall-limit: 1m0s
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:

  # Count legal move paths.
  perft:
    # the number of plies in a path
    depth: 5
    # also give the count after each first move
    divide: false
    # the position: startpos, a FEN or an SFEN, and any "moves ..."
    position: startpos

  # Compare the node speed of players.
  speed:
    # allow this time a move once the clock is spent, such as 1s
    byoyomi:
    # the kind of time to count: wall, or cpu on a shared machine
    clock: wall
    # the number of positions (default: 32, or one for each record of --positions)
    count: 0
    # search this number of plies deep
    depth:
    # think for this time a move, such as 100ms
    movetime:
    # search this number of nodes a move
    nodes:
    # search positions from this file of positions or games (default: from self-play)
    positions:
    # the time, beyond any time limit, after which an outside engine is given up
    stall-limit: 1m0s
    # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
    tc:

# Search positions and record labelled pruning decisions.
collect:
  # audit this share of the nodes at depth 1, and more above
  audit: 0.023
  # search each position this number of plies deep
  depth: 0
  # keep one in this number of the moves that could be skipped
  keep-one-in: 8
  # search this number of nodes a position (default: 6000, unless there is a depth)
  nodes: 0
  # write the samples to this file
  out:
  # the built-in player that searches
  player: hand
  # search this number of positions
  positions: 12000
  # record the features of this preset: learned or paper
  preset: learned
  # draw positions from these files or folders (default: self-play)
  records: []

# Play as a UCI or USI engine.
engine:
  # the player (default: learned, or hand if the game has no model)
  player:

# Play colour-swapped pairs of games between players.
match:
  # end games early by the --resign and --draw rules
  adjudicate: true
  # start no more pairs after this much playing time, such as 10m
  budget: 0s
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu on a shared machine
  clock: wall
  # search this number of plies deep
  depth:
  # the number of plies before which scores draw no game
  draw-after: 80
  # the number of moves each for which they must see it; 0 for never
  draw-moves: 8
  # a game is drawn once both players see a lead of less than this score
  draw-score: 10
  # let the first player meet all the others, in place of a round robin
  gauntlet: false
  # the time in which an engine must start, or get ready for a game
  handshake-timeout: 30s
  # append every line to and from outside engines to this file
  log:
  # draw any game at this number of plies; -1 for never (default: the game's own limit)
  max-plies: 0
  # think for this time a move, such as 100ms
  movetime:
  # search this number of nodes a move
  nodes:
  # cut the games in --openings to this number of plies (default: whole)
  opening-plies: 0
  # take openings from this file of positions or games; may be repeated (default: generate balanced ones)
  openings: []
  # take --openings as they come, in place of shuffled by --seed
  openings-in-order: false
  # keep the games, the journal and a report in this folder, and continue the match that it holds
  out:
  # the number of pairs in each pairing (default: 100, or no limit with --sprt or --budget)
  pairs: 0
  # the number of moves each for which they must see it; 0 for never
  resign-moves: 4
  # a game is won once both players see a lead of this score (default: by the game's pieces, at least 1000)
  resign-score: 0
  # test whether the lead is the first or the second of two Elo values, such as 0,5
  sprt:
  # the risk of accepting the second value when the first holds
  sprt-alpha: 0.05
  # the risk of accepting the first value when the second holds
  sprt-beta: 0.05
  # the scale of --sprt: normalized or logistic
  sprt-model: normalized
  # the time after which an engine loses if a move with no time limit has not come
  stall-limit: 1m0s
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:
  # the time by which a player may overrun before it loses
  time-margin: 250ms

# Check or convert game records.
records:
  # fail at the first bad game
  strict: false
  # write the games in this format: csa, kif, sfen, usi, pgn, epd (default: by the extension of --out)
  to:
  # drop a game with the same start and moves as an earlier one
  unique: false

# Learn a pruning model and play it against hand-tuned pruning.
run:
  # take about this time on two cores
  budget: 4m0s
  # the name of the evaluator that all players use (default: the game's first)
  eval:
  # keep the run in this folder (default: one in runs/, named for the settings)
  out:
  # learn from the positions in these files or folders (default: self-play)
  records: []

# Watch runs, see what is pruned, and play in a browser.
serve:
  # listen on this address; port 0 takes a free one
  addr: "127.0.0.1:8080"
  # the secret that visitors need (default: none on loopback, and else a random one)
  token:

# Give the statistics of pair counts, a match's folder or game records.
stats:
  # give the result of two players from the side of this name
  first:
  # the five counts of pairs: LL,LD,EVEN,DW,WW
  pentanomial:
  # test whether the lead is the first or the second of two Elo values, such as 0,5
  sprt:
  # the risk of accepting the second value when the first holds
  sprt-alpha: 0.05
  # the risk of accepting the first value when the second holds
  sprt-beta: 0.05
  # the scale of --sprt: normalized or logistic
  sprt-model: normalized

# Train a model.
train:

  # Fit a pruning model to recorded samples.
  pruning:
    # the weight of moves that must not be pruned (default: 1, or 50 for the paper preset)
    class-weight:
    # a list with commas of features and crosses a*b*c; +x and -x edit the samples' own list
    features:
    # the share of prunable samples to train on (default: all)
    keep-negatives:
    # the strength of the penalty on weights (default: 4)
    l2:
    # write the model to this file
    out:
    # act at depth 1 below this probability of being wrong (default: the game's)
    threshold:
    # the logits that a threshold falls by per unit of ln depth (default: the game's)
    threshold-slope:
    # the share of games to hold out (default: 0.1)
    validation:

# Tune a player's parameters, or an engine's options, by SPSA.
tune:
  # end games early by the --resign and --draw rules
  adjudicate: true
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu on a shared machine
  clock: wall
  # search this number of plies deep
  depth:
  # the number of plies before which scores draw no game
  draw-after: 80
  # the number of moves each for which they must see it; 0 for never
  draw-moves: 8
  # a game is drawn once both players see a lead of less than this score
  draw-score: 10
  # the time in which an engine must start, or get ready for a game
  handshake-timeout: 30s
  # append every line to and from outside engines to this file
  log:
  # the number of pairs in the closing match; 0 for none
  match-pairs: 300
  # draw any game at this number of plies; -1 for never (default: the game's own limit)
  max-plies: 0
  # think for this time a move, such as 100ms
  movetime:
  # search this number of nodes a move
  nodes:
  # cut the games in --openings to this number of plies (default: whole)
  opening-plies: 0
  # take openings from this file of positions or games; may be repeated (default: generate balanced ones)
  openings: []
  # take --openings as they come, in place of shuffled by --seed
  openings-in-order: false
  # keep the journal and the results in this folder, and continue the run that it holds (default: a new runs/tune-N)
  out:
  # the number of pairs to tune on
  pairs: 1500
  # tune these names, groups or patterns, each with an optional =MIN:MAX, or those in a file of OpenBench or fishtest lines (default: all that affect a built-in player)
  params: []
  # the number of moves each for which they must see it; 0 for never
  resign-moves: 4
  # a game is won once both players see a lead of this score (default: by the game's pieces, at least 1000)
  resign-score: 0
  # the rule for the steps: auto, or fishtest to follow c_end and r_end
  schedule: auto
  # the time after which an engine loses if a move with no time limit has not come
  stall-limit: 1m0s
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:
  # the time by which a player may overrun before it loses
  time-margin: 250ms
