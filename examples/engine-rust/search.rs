//! Alpha-beta search with late-move pruning, or in its place a model from Sentei.

use crate::board::{squares, worth, Board, Move, PAWN};
use crate::sentei::{self, Bound, Facts, Maps, Sort, Verdict};
use std::time::Instant;

// One history table, one column of our own for a move, and none for a node.
pub type Kit = sentei::Kit<1, 1, 0>;
type Node = sentei::Node<1, 1, 0>;

const MATE: i32 = 30_000;
const MAX_PLY: i32 = 64;
const MATED: i32 = MAX_PLY - MATE;

pub struct Search {
    pub kit: Kit,
    /// The keys of the positions before the present one.
    pub keys: Vec<u64>,
    best_moves: Vec<(u64, Move)>,
    history: [[[i16; 64]; 7]; 2],
    nodes: u64,
    limits: (u64, Instant),
    stopped: bool,
    root_move: Option<Move>,
}

fn captures(board: &Board) -> Vec<(i32, Move)> {
    let rank = |m: Move| (8 * (board.kind(m.to) + m.promotion)) as i32 - board.kind(m.from) as i32;
    let mut moves: Vec<_> = board.moves(true).into_iter().map(|m| (rank(m), m)).collect();
    moves.sort_by_key(|&(rank, _)| rank);
    moves
}

/// Tells the kit who attacks what.
fn maps_of(board: &Board) -> Maps {
    let (us, them) = (board.side, 1 - board.side);
    let mut maps = Maps::new(board.kings[them]);
    for square in squares(board.sides[us]) {
        maps.own_attacks(board.attacks(us, board.kind(square), square));
    }
    for square in squares(board.sides[them]) {
        let victim = board.kind(square);
        maps.enemy_attacks(victim, board.attacks(them, victim, square));
        for kind in PAWN..victim {
            maps.target(kind, victim, board.attacks(them, kind, square));
        }
    }
    maps
}

impl Search {
    pub fn new(kit: Kit) -> Search {
        let (best_moves, history, limits) = (vec![Default::default(); 1 << 15], [[[0; 64]; 7]; 2], (0, Instant::now()));
        Search { kit, keys: Vec::new(), best_moves, history, nodes: 0, limits, stopped: false, root_move: None }
    }

    /// Prints an info line, and returns the best move if there is one.
    pub fn best(&mut self, board: &Board, depth: i32, nodes: u64, deadline: Instant) -> Option<Move> {
        (self.nodes, self.limits, self.stopped, self.root_move) = (0, (nodes, deadline), false, None);
        let mut reached = (0, 0);
        while reached.0 < depth.min(MAX_PLY) && !self.stopped {
            let score = self.search(board, reached.0 + 1, 0, -MATE, MATE);
            reached = if self.stopped { reached } else { (reached.0 + 1, score) };
        }
        println!("info depth {} score cp {} nodes {}", reached.0, reached.1, self.nodes);
        self.root_move
    }

    fn count_node(&mut self) {
        self.nodes += 1;
        let spent = self.nodes >= self.limits.0 || self.nodes % 128 == 0 && Instant::now() >= self.limits.1;
        self.stopped |= spent && self.root_move.is_some();
    }

    fn quiesce(&mut self, board: &Board, alpha: i32, beta: i32) -> i32 {
        self.count_node();
        let mut best = board.evaluate();
        let mut moves = if best < beta { captures(board) } else { Vec::new() };
        while let Some((_, m)) = moves.pop().filter(|_| best < beta && !self.stopped) {
            if let Some(next) = board.play(m) {
                best = best.max(-self.quiesce(&next, -beta, -alpha.max(best)));
            }
        }
        best
    }

    /// Lists the quiet moves with their scores, the best one last.
    fn quiets(&self, board: &Board, node: &mut Node) -> Vec<(i32, Move)> {
        if node.orders() {
            node.survey(&self.kit, &maps_of(board));
        }
        let score = |m: Move| {
            let (piece, from, to) = (board.kind(m.from), m.from, m.to);
            let history = self.history[board.side][piece][to];
            if !node.orders() {
                return (history.into(), m);
            }
            let gain = (worth(board.side, piece, to) - worth(board.side, piece, from)) as i16;
            (node.score(&self.kit, &sentei::Move { piece, from, to, history: [history], columns: [gain] }), m)
        };
        let mut moves: Vec<_> = board.moves(false).into_iter().map(score).collect();
        moves.sort_by_key(|&(score, _)| score);
        moves
    }

    fn search(&mut self, board: &Board, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        let (key, in_check, pv) = (board.key(), board.in_check(), beta > alpha + 1);
        if ply > 0 && self.keys.iter().rev().take(16).any(|&earlier| earlier == key) {
            return 0;
        }
        if depth <= 0 && !in_check || ply >= MAX_PLY {
            return self.quiesce(board, alpha, beta);
        }
        self.count_node();
        let slot = key as usize % self.best_moves.len();
        let first = Some(self.best_moves[slot]).filter(|entry| entry.0 == key).map(|entry| entry.1);
        let table_move = first.map_or(Sort::None, |m| if m.noisy { Sort::Noisy } else { Sort::Quiet });
        let mut node = Node::enter(&self.kit, Facts {
            key, nodes: self.nodes, depth, alpha, eval: board.evaluate(), mated: MATED, pv, in_check,
            cut: false, improving: false, side: board.side, table_move, table_bound: Bound::None, table_score: 0,
            previous: Sort::None, previous_history: 0, phase: (board.sides[0] | board.sides[1]).count_ones() as i32,
            columns: [],
        });
        let mut best = -MATE;
        self.keys.push(key);
        loop {
            // The stages are the table's move, the captures, and the quiet moves.
            let mut index = 0;
            'stages: for stage in 0..3 {
                let mut moves = match stage {
                    0 => first.map(|m| (0, m)).into_iter().collect(),
                    1 => captures(board),
                    _ if node.skips_quiets(&self.kit) => break,
                    _ => self.quiets(board, &mut node),
                };
                while let Some((rank, m)) = moves.pop() {
                    let next = match board.play(m) {
                        Some(next) if stage == 0 || Some(m) != first => next,
                        _ => continue,
                    };
                    index += 1;
                    let late = stage == 2 && !pv && !in_check && index > 4 + depth * depth;
                    let own = if late && best > MATED { Verdict::SkipRest } else { Verdict::Search };
                    match if stage == 2 && node.governs() { node.judge(&self.kit, rank, late) } else { own } {
                        Verdict::SkipRest => break,
                        Verdict::Skip => continue,
                        Verdict::Search => {}
                    }

                    let reduces = stage == 2 && index > 1 && depth > 2;
                    let reduction = if reduces { node.reduction(&self.kit, rank).max(0) / 1024 } else { 0 };
                    let (nodes_before, narrow) = (self.nodes, pv && index > 1 || reduction > 0);
                    let reduced = depth - 1 - reduction;
                    let mut score = if narrow { -self.search(&next, reduced, ply + 1, -alpha - 1, -alpha) } else { 0 };
                    if !narrow || score > alpha {
                        score = -self.search(&next, depth - 1, ply + 1, -beta, -alpha);
                    }
                    if self.stopped {
                        break 'stages;
                    }
                    if node.searched(score, self.nodes - nodes_before) {
                        continue;
                    }

                    if !m.noisy {
                        let entry = &mut self.history[board.side][board.kind(m.from)][m.to];
                        let bonus = if score > alpha { 32 * (depth * depth).min(64) } else { -4 * depth };
                        *entry += (bonus - i32::from(*entry) * bonus.abs() / 8192) as i16;
                    }
                    best = best.max(score);
                    if score > alpha {
                        (alpha, self.best_moves[slot]) = (score, (key, m));
                        self.root_move = if ply == 0 { Some(m) } else { self.root_move };
                    }
                    if alpha >= beta {
                        break 'stages;
                    }
                }
            }
            if self.stopped || !node.again(&self.kit) {
                break;
            }
        }
        self.keys.pop();
        match best {
            _ if best > -MATE => best,
            _ if in_check => ply - MATE,
            _ => 0,
        }
    }
}
