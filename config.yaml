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

# Grade the moves of games, and mark the mistakes.
analyze:
  # list only the marked moves
  brief: false
  # the kind of time to count: wall, or cpu for built-in players on a shared machine
  clock: wall
  # stop after this number of games (default: all)
  count: 0
  # search this number of plies deep
  depth:
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # take a chess position in place of files, and draw its activity and mobility graphs
  graphs: false
  # think for this time a move, such as 100ms
  movetime:
  # leave out the risks
  no-risk: false
  # search this number of nodes a move
  nodes:
  # the judge's score that counts as 100 centipawns of chess (default: by the judge and the game)
  pawn: 0
  # the player that judges (default: learned, or hand if the game has no model)
  player:
  # give the risk of an error for this rating (default: each player's own, or 1500)
  rating: 0
  # write an HTML report with the score graphs to this file
  report:
  # the file from "train blunder" that gives the risks (default: the shipped model)
  risk-model:
  # the number of riskiest moments to list for each game
  riskiest: 3
  # the time, beyond any time limit, after which an outside engine is given up
  stall-limit: 5m0s
  # fail at the first bad game, in place of skipping it
  strict: false
  # write the annotated games in this format, such as pgn or kif (default: by the extension of --out)
  to:

# Measure search and move generation.
bench:
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu for built-in players on a shared machine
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
  # fail at the first bad game, in place of skipping it
  strict: false
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:

  # Set each feature's worth beside its cost in nanoseconds.
  ablation:
    # the greatest number of bins for a numeric column of a CSV
    bins: 16
    # a list with commas of CSV columns in which each number gets a bin of its own
    categorical:
    # the list of features to start from, as for train pruning
    features:
    # a list with commas of CSV columns to leave out
    ignore:

  # Compare players' moves with those of a deep search.
  agreement:
    # keep the reference's searches in this folder (default: in runs, named for the reference and the positions)
    cache:
    # the kind of time to count: wall, or cpu for built-in players on a shared machine
    clock: cpu
    # the number of positions
    count: 2000
    # search this number of plies deep
    depth:
    # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
    each: []
    # think for this time a move, such as 100ms
    movetime:
    # search this number of nodes a move
    nodes:
    # take one position from each record of this file (default: from self-play)
    positions:
    # the player that judges, at 500000 nodes unless it has a limit of its own
    reference: hand
    # the time, beyond any time limit, after which an outside engine is given up
    stall-limit: 5m0s
    # fail at the first bad game, in place of skipping it
    strict: false

  # Compare minimax, negamax, alpha-beta and each refinement.
  algorithms:
    # the last depth, as a number of plies
    depth: 6
    # the name of the evaluator (default: the game's first)
    eval:
    # end a method's row at the depth that needs more than this number of nodes
    max-nodes: 2000000
    # the position: startpos, a FEN or an SFEN, and any "moves ..."
    position: startpos

  # Count legal move paths.
  perft:
    # also time the "go perft" of these outside engines, such as cmd=stockfish
    against: []
    # the kind of time to count, with --against: wall, or cpu on a shared machine
    clock: wall
    # the number of plies in a path
    depth: 5
    # also give the count after each first move
    divide: false
    # the position: startpos, a FEN or an SFEN, and any "moves ..."
    position: startpos
    # the number of times that each program counts, with --against
    rounds: 5
    # the time after which an outside engine is given up
    stall-limit: 5m0s

  # Compare the node speed of players.
  speed:
    # allow this time a move once the clock is spent, such as 1s
    byoyomi:
    # the kind of time to count: wall, or cpu for built-in players on a shared machine
    clock: wall
    # the number of positions (default: 32, or one for each record of --positions)
    count: 0
    # search this number of plies deep
    depth:
    # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
    each: []
    # think for this time a move, such as 100ms
    movetime:
    # search this number of nodes a move
    nodes:
    # search positions from this file of positions or games (default: from self-play)
    positions:
    # the time, beyond any time limit, after which an outside engine is given up
    stall-limit: 1m0s
    # fail at the first bad game, in place of skipping it
    strict: false
    # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
    tc:

  # Solve test positions, puzzles or mate problems.
  suite:
    # the kind of time to count: wall, or cpu for built-in players on a shared machine
    clock: wall
    # draw this number of problems, evenly from the rating bands (default: all)
    count: 0
    # search this number of plies deep
    depth:
    # enter each player once for each of these search depths
    depths: []
    # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
    each: []
    # print this number of the problems that divide the players
    list: 10
    # the number of plies allowed to mate in a lone position (default: as a mate solver needs)
    mate: 0
    # think for this time a move, such as 100ms
    movetime:
    # search this number of nodes a move
    nodes:
    # keep the attempts and a report in this folder, and continue the run that it holds
    out:
    # the time, beyond any time limit, after which an outside engine is given up
    stall-limit: 5m0s
    # fail at the first bad game, in place of skipping it
    strict: false
    # take only the problems with any of these themes
    themes: []

# Report what an engine gets wrong in UCI or USI.
check:
  # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
  each: []
  # the time to wait for an answer that is due; a time limit may be overrun by a fifth of it
  patience: 5s

# Search positions and record labelled pruning decisions.
collect:
  # the address by which workers reach --listen or --nats, if it differs
  advertise:
  # pin the players of each game to cores of their own (Linux)
  affinity: false
  # audit this share of the nodes at depth 1, and more above (default: 0.023, or 0.08 for an ordering)
  audit: 0
  # search each position this number of plies deep
  depth: 0
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # keep one in this number of the moves that could be skipped
  keep-one-in: 8
  # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
  listen:
  # meet workers on the NATS server at this URL, in place of --listen
  nats:
  # search this number of nodes a position (default: 6000, unless there is a depth)
  nodes: 0
  # record which quiet moves raise alpha, for train ordering
  ordering: false
  # write the samples to this file
  out:
  # the built-in player that searches
  player: hand
  # search this number of positions
  positions: 12000
  # record the features of this preset's model: learned or paper
  preset: learned
  # draw positions from these files or folders (default: self-play)
  records: []
  # fail at the first bad game, in place of skipping it
  strict: false

# Play as a UCI or USI engine.
engine:
  # the player (default: learned, or hand if the game has no model)
  player:

# Say what a pruning model learned, and why it skips a move.
explain:
  # as at a node with this number of plies left
  depth: 3
  # and with alpha this score above the evaluation
  gap: 0
  # the column of such a CSV that names the nodes, for an ordering or a model that skips the rest
  node: node
  # judge the moves of this position
  position:
  # measure the model on this file of recorded samples, or CSV
  samples:

# Write a pruning model as code, or samples as a table.
export:
  # the greatest number of bins for a numeric column of a CSV
  bins: 16
  # a list with commas of CSV columns in which each number gets a bin of its own
  categorical:
  # write only this decision's samples (default: all for csv, prune for libsvm)
  decision:
  # the format: c, rust, go, json or kit for a model, csv or libsvm for samples (default: by the extension of --out)
  format:
  # a list with commas of CSV columns to leave out
  ignore:
  # the word that starts the names in C, and names the package in Go
  name: sentei
  # write the move ordering that a learned model holds, in place of its pruning
  ordering: false
  # in libsvm, which has no weights, write a sample once for each unit of its weight
  repeat: false
  # for the kit, add the options' values in this parameter file, such as tune's tuned.txt, to the model
  tuned:

# Play a match from a command line of fastchess or cutechess-cli.
fastchess:

# Write and check the file that lets your own engine learn.
kit:

  # Write the kit for an engine in C or C++.
  c:

  # Find the usual mistakes in an engine's use of the kit.
  check:

  # Write the kit for an engine in Rust.
  rust:

# Play colour-swapped pairs of games between players.
match:
  # end games early by the --resign and --draw rules
  adjudicate: true
  # count moves for these rules exactly as this runner does: fastchess or cutechess
  adjudicate-like:
  # the address by which workers reach --listen or --nats, if it differs
  advertise:
  # pin the players of each game to cores of their own (Linux)
  affinity: false
  # start no more pairs after this much playing time, such as 10m
  budget: 0s
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu for built-in players on a shared machine
  clock: wall
  # search this number of plies deep
  depth:
  # the number of plies before which scores draw no game
  draw-after: 80
  # the number of moves each for which they must see it; 0 for never
  draw-moves: 8
  # a game is drawn once both players see a lead of less than this score
  draw-score: 10
  # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
  each: []
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # the text of saved games' Event tag (default: Sentei match)
  event:
  # append the games to this file, as PGN or CSA
  games-out:
  # let the first player meet all the others, in place of a round robin
  gauntlet: false
  # take openings from the genfens command of this engine, such as cmd=./new, with --openings as its book
  genfens:
  # the number of openings to ask for
  genfens-count: 1000
  # further words for the engine's genfens
  genfens-words:
  # keep the sides, and let the first player give this handicap: a name such as 2-piece, a position, or first or second for its side in --openings
  handicap:
  # the time in which an engine must start, or get ready for a game
  handshake-timeout: 30s
  # print games and standings as this runner does, in place of the table: fastchess or cutechess
  lines:
  # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
  listen:
  # append every line to and from outside engines to this file
  log:
  # draw any game at this number of plies; -1 for never (default: the game's own limit)
  max-plies: 0
  # think for this time a move, such as 100ms
  movetime:
  # meet workers on the NATS server at this URL, in place of --listen
  nats:
  # play every game from the initial position
  no-openings: false
  # with --single-games, keep the players on their sides
  no-swap: false
  # search this number of nodes a move
  nodes:
  # save with each move the engine's last line that matches this regular expression; may be repeated
  note-lines: []
  # the figures that follow a saved move's score, depth and time: any of nodes,seldepth,timeleft,latency,nps,hashfull,tbhits,pv; or none for bare moves
  notes: nodes
  # cut --openings to this number of plies (default: whole games, and 16 plies of a book)
  opening-plies: 0
  # with --single-games, play each opening this number of times in a row (default: once)
  opening-repeats: 0
  # begin with the opening of this number in --openings, from 1, after any shuffling
  opening-start: 0
  # take openings from this file of positions, games or book moves; may be repeated (default: generate them)
  openings: []
  # take --openings as they come, in place of shuffled by --seed
  openings-in-order: false
  # keep the games, the journal and a report in this folder, and continue the match that it holds
  out:
  # the number of pairs in each pairing (default: 100, or no limit with --sprt or --budget)
  pairs: 0
  # wait this time before each game
  pause: 0s
  # append each game's last position to this file, as EPD or SFEN
  positions-out:
  # with --lines, print Elo after this number of pairs (fastchess) or games (cutechess); 0 for only at the end
  rating-interval: 10
  # exit with status 3 unless the test ends with this verdict: H0 or H1
  require:
  # the number of moves each for which they must see it; 0 for never
  resign-moves: 4
  # go by the loser's score alone
  resign-one-sided: false
  # a game is won once both players see a lead of this score (default: by the game's pieces, at least 1000)
  resign-score: 0
  # give the first player the second side in the first game
  reverse: false
  # with --lines cutechess, print the score after this number of games; 0 for only at the end
  score-interval: 1
  # play this number of single games in each pairing, in place of pairs
  single-games: 0
  # the text of saved games' Site tag
  site:
  # test whether the lead is the first or the second of two Elo values, such as 0,5, on the scale of --sprt-model
  sprt:
  # the risk of accepting the second value when the first holds
  sprt-alpha: 0.05
  # the risk of accepting the first value when the second holds
  sprt-beta: 0.05
  # the scale of --sprt: normalized or logistic
  sprt-model: normalized
  # the time after which an engine loses if a move with no time limit has not come
  stall-limit: 1m0s
  # end the match when an engine crashes or stalls, in place of starting it again
  stop-on-crash: false
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:
  # the time by which a player may overrun before it loses
  time-margin: 250ms

# Keep matches and tuning runs in a folder, and play them in turn.
queue:

  # Add a match or a tuning run to a queue.
  add:

  # Show the history, the tests to come and the workers.
  list:

  # Change which tests play first.
  priority:

  # Play a queue's tests, here and on workers.
  serve:
    # the address by which workers reach --listen or --nats, if it differs
    advertise:
    # pin the players of each game to cores of their own (Linux)
    affinity: false
    # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
    listen:
    # meet workers on the NATS server at this URL, in place of --listen
    nats:
    # end, with the workers, when no test is left to play
    until-empty: false

  # Show a test's command and its whole result.
  show:

  # Put back tests that were stopped, skipped or ended by an error.
  start:

  # Take tests out of the queue, and keep their games.
  stop:

# Check or convert game records.
records:
  # walk this number of plies into a .bin or .db opening book
  book-plies: 16
  # fail at the first bad game, in place of skipping it
  strict: false
  # write the games in this format: csa, kif, sfen, usi, pgn, epd (default: by the extension of --out)
  to:
  # drop a game with the same start and moves as an earlier one
  unique: false

# Go on with the run in a folder.
resume:

# Learn a pruning model and play it against hand-tuned pruning.
run:
  # end games early by the --resign and --draw rules
  adjudicate: true
  # count moves for these rules exactly as this runner does: fastchess or cutechess
  adjudicate-like:
  # the address by which workers reach --listen or --nats, if it differs
  advertise:
  # pin the players of each game to cores of their own (Linux)
  affinity: false
  # take this time, interruptions apart; with --player by default 1h
  budget: 4m0s
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu for built-in players on a shared machine
  clock: wall
  # search this number of plies deep
  depth:
  # the number of plies before which scores draw no game
  draw-after: 80
  # the number of moves each for which they must see it; 0 for never
  draw-moves: 8
  # a game is drawn once both players see a lead of less than this score
  draw-score: 10
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # the name or file of the evaluator that all players use (default: the game's first)
  eval:
  # take openings from the genfens command of this engine, such as cmd=./new, with --openings as its book
  genfens:
  # the number of openings to ask for
  genfens-count: 1000
  # further words for the engine's genfens
  genfens-words:
  # the time in which an engine must start, or get ready for a game
  handshake-timeout: 30s
  # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
  listen:
  # append every line to and from outside engines to this file
  log:
  # draw any game at this number of plies; -1 for never (default: the game's own limit)
  max-plies: 0
  # think for this time a move, such as 100ms
  movetime:
  # meet workers on the NATS server at this URL, in place of --listen
  nats:
  # search this number of nodes a move
  nodes:
  # cut --openings to this number of plies (default: whole games, and 16 plies of a book)
  opening-plies: 0
  # begin with the opening of this number in --openings, from 1, after any shuffling
  opening-start: 0
  # take openings from this file of positions, games or book moves; may be repeated (default: generate them)
  openings: []
  # take --openings as they come, in place of shuffled by --seed
  openings-in-order: false
  # keep the run in this folder (default: one in runs/, named for the settings)
  out:
  # the number of pairs in the final match, for which time is set aside (default: as many as fit)
  pairs: 0
  # teach this outside engine, which has the kit: cmd=PROGRAM
  player:
  # learn this preset: learned or paper
  preset: learned
  # learn from the positions in these files or folders (default: self-play)
  records: []
  # the number of moves each for which they must see it; 0 for never
  resign-moves: 4
  # go by the loser's score alone
  resign-one-sided: false
  # a game is won once both players see a lead of this score (default: by the game's pieces, at least 1000)
  resign-score: 0
  # the time after which an engine loses if a move with no time limit has not come
  stall-limit: 1m0s
  # fail at the first bad game, in place of skipping it
  strict: false
  # play at this time control, in seconds: 10+0.1, or 40/60 for 40 moves
  tc:
  # the time by which a player may overrun before it loses
  time-margin: 250ms
  # collect and tune at this limit, such as tc=0.5+0.005 or movetime=10ms (default: the final match's)
  tune-at:

# Watch runs, see what is pruned, and play in a browser.
serve:
  # listen on this address; port 0 takes a free one
  addr: "127.0.0.1:8080"
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # the secret that visitors need (default: none on loopback, and else a random one)
  token:

# Give the statistics of pair counts, a match's folder or game records.
stats:
  # give the result of two players from the side of this name
  first:
  # the five counts of pairs: LL,LD,EVEN,DW,WW
  pentanomial:
  # count games together although they seem to be of different experiments
  pool: false
  # exit with status 3 unless the test ends with this verdict: H0 or H1
  require:
  # test whether the lead is the first or the second of two Elo values, such as 0,5, on the scale of --sprt-model
  sprt:
  # the risk of accepting the second value when the first holds
  sprt-alpha: 0.05
  # the risk of accepting the first value when the second holds
  sprt-beta: 0.05
  # the scale of --sprt: normalized or logistic
  sprt-model: normalized
  # fail at the first bad game, in place of skipping it
  strict: false

# Train a model.
train:

  # Learn where people go wrong.
  blunder:
    # keep the searches in this folder (default: the model's name with .cache)
    cache:
    # the kind of time to count: wall, or cpu for built-in players on a shared machine
    clock: wall
    # search this number of plies deep
    depth:
    # the points of win percentage that an error loses
    drop: 10
    # the greatest number of the perceptron's epochs
    epochs: 50
    # leave out games without [%eval]
    evaluated-only: false
    # stop after this number of usable games (default: all)
    games: 0
    # the share of sound moves to keep as samples
    keep-sound: 0.15
    # the widths of the perceptron's hidden layers
    layers: "1024,512,128"
    # a list with commas of the learners to compare
    learners: "logistic,forest,perceptron"
    # think for this time a move, such as 100ms
    movetime:
    # search this number of nodes a move
    nodes:
    # write the model to this file
    out:
    # stop after this number of epochs without a lower loss; 0 never stops early
    patience: 3
    # the --player's score that counts as 100 centipawns (default: by the player)
    pawn: 0
    # the player that scores games without [%eval] (default: learned)
    player:
    # use a player's moves from this number of games at most; 0 is no cap
    player-games: 40
    # the plies, from 6 to 20, of the search behind the features; 6 is about 16 times as fast
    scout-depth: 12
    # the time, beyond any time limit, after which an outside engine is given up
    stall-limit: 5m0s
    # fail at the first bad game, in place of skipping it
    strict: false
    # the number of trees in a forest
    trees: 300
    # the share of games to hold out
    validation: 0.2

  # Train the network that compares positions.
  compare:
    # the greatest number of the autoencoder's epochs
    autoencoder-epochs: 4
    # the autoencoder's learning rate
    autoencoder-rate: 0.005
    # the number of pairs in an update
    batch: 256
    # the share of a hidden layer to drop in training
    dropout: 0.2
    # the greatest number of epochs; 0 only measures the --from model
    epochs: 8
    # also learn from each game with the sides exchanged
    flip: true
    # go on training the model in this file
    from:
    # keep positions in which the next move captures
    keep-captures: false
    # keep games that were lost on time
    keep-time-losses: false
    # leave out games whose players' mean rating is lower, or unknown
    min-rating: 0
    # also learn from positions with left and right exchanged, once neither side may castle
    mirror: false
    # leave out games in which 40 moves get under three minutes
    no-bullet: false
    # write the model to this file
    out:
    # the number of pairs in an epoch, and of positions in one of the autoencoder
    pairs: 200000
    # stop after this number of epochs without a lower held-out loss; 0 never stops early
    patience: 4
    # the number of positions to draw from each game (default: all)
    positions-per-game: 0
    # the learning rate
    rate: 0.002
    # multiply the rate by this factor after each epoch (default: it falls along a cosine)
    rate-factor: 0
    # the share of a pair's target that the games' recorded scores decide, in place of their results
    score-share: 0
    # leave out the positions of this number of opening plies
    skip-plies: 10
    # train the autoencoder by squared error, not cross-entropy
    squared-error: false
    # fail at the first bad game, in place of skipping it
    strict: false
    # also measure on the games of each of these files
    test: []
    # the number of pairs to measure on
    test-pairs: 40000
    # the share of games to hold out
    validation: 0.1
    # the strength with which weights shrink
    weight-decay: 0.3

  # Fit an evaluation to self-play or to game records.
  eval:
    # in shogi, see each piece by its square, as in chess, in place of its offset from the king
    absolute: false
    # the address by which workers reach --listen or --nats, if it differs
    advertise:
    # let the network score without the tables, which then cost no time
    alone: false
    # the strength of its weight decay (default: less, the more positions there are)
    decay:
    # the number of passes that the network makes over the positions
    epochs: 8
    # start from the network in this file; its tables stay, and flags can add units, buckets or motifs
    from:
    # in shogi, tell apart up to this number of pieces of a kind in hand
    held: 18
    # the plies over which later scores fade from a label; 1 is the position's own score
    horizon: 6
    # keep the newly labelled games in this folder (default: the --out file's name with .games)
    keep:
    # the number of sets of input weights, up to 16, of which the king's square picks one
    king-buckets: 1
    # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
    listen:
    # also see attacked pieces, pins and dangers to the kings; this takes at least 128 units
    motifs: false
    # meet workers on the NATS server at this URL, in place of --listen
    nats:
    # start no iteration after this number of nodes in a position
    nodes: 150
    # write the evaluation to this file
    out:
    # the number of sets of output weights, up to 16, of which the count of pieces picks one
    output-buckets: 1
    # the built-in player that labels
    player: hand
    # label this number of new positions (default: all in the records, or 1000000 without inputs)
    positions: 0
    # the network's first learning rate (default: 0.002, or 0.0005 with --from)
    rate: 0
    # the further share of a label that is the game's result
    result-share: 0
    # the score by which a term of the formulas is expected to be wrong
    spread: 15
    # fail at the first bad game, in place of skipping it
    strict: false
    # fit no network
    tables-only: false
    # the number of hidden units: a multiple of 32, up to 512
    units: 64

  # Fit a move ordering to recorded samples.
  ordering:
    # the greatest number of bins for a numeric column of a CSV
    bins: 16
    # a list with commas of CSV columns in which each number gets a bin of its own
    categorical:
    # a list with commas of features and crosses a*b*c; +x and -x edit the samples' own list
    features:
    # a list with commas of CSV columns to leave out
    ignore:
    # the strength of the penalty on weights (default: 4)
    l2:
    # write the model to this file
    out:
    # the share of games to hold out (default: 0.1)
    validation:

  # Fit a pruning model to recorded samples.
  pruning:
    # the greatest number of bins for a numeric column of a CSV
    bins: 16
    # a list with commas of CSV columns in which each number gets a bin of its own
    categorical:
    # the weight of moves that must not be pruned (default: 1, or 50 for the paper preset)
    class-weight:
    # a list with commas of features and crosses a*b*c; +x and -x edit the samples' own list
    features:
    # a list with commas of CSV columns to leave out
    ignore:
    # the share of prunable samples to train on (default: all)
    keep-negatives:
    # the strength of the penalty on weights (default: 4)
    l2:
    # the CSV column that is equal for the moves of one node, to also learn when to skip the rest of them
    node:
    # write the model to this file
    out:
    # the CSV column that is 1 where the engine's own rules would skip the move, to compare the model with them
    rule:
    # act at depth 1 below this probability of being wrong (default: the game's)
    threshold:
    # the logits that a threshold falls by per unit of ln depth (default: the game's)
    threshold-slope:
    # the share of games to hold out (default: 0.1)
    validation:
    # let each decision be wrong in this share of the cases that matter (default: 0.1 for a CSV)
    wrongly-pruned:

  # Train the network that predicts the next move.
  sequence:
    # the number of moves in an update
    batch: 1000
    # the share of a hidden layer to drop in training
    dropout: 0.05
    # the width of a move's embedding
    embedding: 128
    # the greatest number of epochs; 0 only measures the --from model
    epochs: 6
    # go on training the model in this file
    from:
    # choose --batch, --embedding and --hidden by trying each combination on a sample
    grid: false
    # the list of batch sizes that --grid tries
    grid-batch: "250,1000"
    # the list of embedding widths that --grid tries
    grid-embedding: "64,128"
    # the list of LSTM sizes that --grid tries
    grid-hidden: "64,128,256"
    # the number of moves in the sample of --grid
    grid-moves: 400000
    # the number of the LSTM's units
    hidden: 128
    # the player that measures the centipawn loss, by default at 20000 nodes a position
    judge:
    # the number of held-out positions to judge
    judge-positions: 1000
    # keep games that repeat the moves of earlier ones
    keep-duplicates: false
    # write the model to this file
    out:
    # learn only the first player's moves, in its wins of under 100 moves
    paper-filter: false
    # stop after this number of epochs without a lower held-out loss; 0 never stops early
    patience: 2
    # the learning rate
    rate: 0.008
    # multiply the rate by this factor after each epoch (default: it falls along a cosine)
    rate-factor: 0
    # fail at the first bad game, in place of skipping it
    strict: false
    # the share of games to hold out
    validation: 0.1
    # the strength with which weights shrink
    weight-decay: 0.05
    # the number of commonest moves that get an entry of their own
    words: 2000

# Tune a player's parameters, or an engine's options, by SPSA.
tune:
  # end games early by the --resign and --draw rules
  adjudicate: true
  # count moves for these rules exactly as this runner does: fastchess or cutechess
  adjudicate-like:
  # the address by which workers reach --listen or --nats, if it differs
  advertise:
  # pin the players of each game to cores of their own (Linux)
  affinity: false
  # allow this time a move once the clock is spent, such as 1s
  byoyomi:
  # the kind of time to count: wall, or cpu for built-in players on a shared machine
  clock: wall
  # search this number of plies deep
  depth:
  # the number of plies before which scores draw no game
  draw-after: 80
  # the number of moves each for which they must see it; 0 for never
  draw-moves: 8
  # a game is drawn once both players see a lead of less than this score
  draw-score: 10
  # give every player these settings, such as option.Hash=16,option.Threads=1; its own outrank them
  each: []
  # shogi's rule for a king that has entered: 27 or 24 points, try, or none
  entering-king: 27
  # take openings from the genfens command of this engine, such as cmd=./new, with --openings as its book
  genfens:
  # the number of openings to ask for
  genfens-count: 1000
  # further words for the engine's genfens
  genfens-words:
  # the time in which an engine must start, or get ready for a game
  handshake-timeout: 30s
  # let workers join at this address, such as 0.0.0.0:4222; with --jobs 0 only they play
  listen:
  # append every line to and from outside engines to this file
  log:
  # the number of pairs in the closing match; 0 for none
  match-pairs: 300
  # draw any game at this number of plies; -1 for never (default: the game's own limit)
  max-plies: 0
  # think for this time a move, such as 100ms
  movetime:
  # meet workers on the NATS server at this URL, in place of --listen
  nats:
  # search this number of nodes a move
  nodes:
  # cut --openings to this number of plies (default: whole games, and 16 plies of a book)
  opening-plies: 0
  # begin with the opening of this number in --openings, from 1, after any shuffling
  opening-start: 0
  # take openings from this file of positions, games or book moves; may be repeated (default: generate them)
  openings: []
  # take --openings as they come, in place of shuffled by --seed
  openings-in-order: false
  # keep the journal and the results in this folder, and continue the run that it holds (default: a new runs/tune-N)
  out:
  # the number of pairs to tune on
  pairs: 1500
  # tune these names, groups or patterns, each with an optional =MIN:MAX, or those in a file of OpenBench, fishtest or weather-factory (default: all that affect a built-in player)
  params: []
  # the number of moves each for which they must see it; 0 for never
  resign-moves: 4
  # go by the loser's score alone
  resign-one-sided: false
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

# Play and collect for a coordinator on another machine.
worker:
  # pin the players of each game to cores of their own (Linux)
  affinity: false
  # the shell command that builds a --repo, in place of make, cargo or go
  build:
  # let the coordinator use this outside engine: PROGRAM, NAME=PROGRAM, or a player with cmd=; may be repeated
  engine: []
  # fail when the coordinator has not answered for this time; 0 for never, which is the default in a queue
  give-up: 1h0m0s
  # the coordinator's join URL, or a file that holds it
  join:
  # the worker's name in the coordinator's table (default: the host and the process)
  name:
  # build and run any commit on the branches and tags of this repository: a folder or a URL, which settings such as ,option.SyzygyPath=/tb may follow; may be repeated
  repo: []
  # when the run has finished, wait for it to be extended
  stay: false
