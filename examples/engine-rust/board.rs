//! The rules of chess, on bitboards. Squares run from a1, 0, to h8, 63.

pub use crate::sentei::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const LETTERS: &str = ".pnbrqk";

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub promotion: usize,
    /// A capture or a promotion.
    pub noisy: bool,
}

impl Move {
    pub fn text(self) -> String {
        let square = |s: usize| format!("{}{}", (b'a' + s as u8 % 8) as char, s / 8 + 1);
        square(self.from) + &square(self.to) + LETTERS[self.promotion..][..1].trim_matches('.')
    }
}

#[derive(Clone, Copy)]
pub struct Board {
    pub kinds: [u8; 64],
    pub sides: [u64; 2],
    pub kings: [usize; 2],
    pub side: usize,
    /// The rooks that may still castle, and the square that a pawn has just passed.
    castlers: u64,
    passed: u64,
    /// Material and placement, for each side.
    worth: [i32; 2],
    piece_key: u64,
}

pub fn squares(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        square
    })
}

fn scramble(x: u64) -> u64 {
    let x = x.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (x ^ x >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

/// Pawns like to advance, the king to stay out of the centre, and the rest to be in it.
pub fn worth(side: usize, kind: usize, square: usize) -> i32 {
    let (file, rank) = (square as i32 % 8, (square ^ (56 * side)) as i32 / 8);
    let inward = (14 - (2 * file - 7).abs() - (2 * rank - 7).abs()) / 2;
    let advance = if kind == PAWN { 2 * rank * rank } else { 0 };
    [0, 100, 320, 330, 500, 950, 0][kind] + [0, 2, 9, 5, 2, 2, -3][kind] * inward + advance
}

impl Board {
    pub fn parse(fen: &str) -> Option<Board> {
        let mut b = Board {
            kinds: [0; 64], sides: [0; 2], kings: [0; 2], side: 0, castlers: 0, passed: 0, worth: [0; 2], piece_key: 0,
        };
        let mut words = fen.split_whitespace();
        let mut read = 0;
        for c in words.next()?.chars().filter(|&c| c != '/') {
            if let Some(kind) = LETTERS.find(c.to_ascii_lowercase()).filter(|_| read < 64) {
                b.toggle(c.is_lowercase().into(), kind, read ^ 56);
            }
            read += c.to_digit(9).unwrap_or(1) as usize;
        }
        b.side = (words.next()? == "b").into();
        b.castlers = words.next()?.chars().filter_map(|c| "QKqk".find(c)).map(|i| 1 << [0, 7, 56, 63][i]).sum();
        if let [file @ b'a'..=b'h', rank @ b'1'..=b'8'] = *words.next()?.as_bytes() {
            b.passed = 1 << (8 * (rank - b'1') + file - b'a');
        }
        Some(b)
    }

    /// Puts a piece on an empty square, or takes it off.
    fn toggle(&mut self, side: usize, kind: usize, square: usize) {
        self.kinds[square] ^= kind as u8;
        self.sides[side] ^= 1 << square;
        self.piece_key ^= scramble((side << 9 | kind << 6 | square) as u64);
        self.worth[side] += if self.kinds[square] == 0 { -1 } else { 1 } * worth(side, kind, square);
        if kind == KING {
            self.kings[side] = square;
        }
    }

    pub fn kind(&self, square: usize) -> usize {
        self.kinds[square].into()
    }

    pub fn key(&self) -> u64 {
        self.piece_key ^ scramble(!(self.castlers | self.passed)).rotate_left(self.side as u32)
    }

    pub fn evaluate(&self) -> i32 {
        self.worth[self.side] - self.worth[1 - self.side] + 10
    }

    /// The squares that a piece of a side and kind would attack from a square.
    pub fn attacks(&self, side: usize, kind: usize, square: usize) -> u64 {
        // Steps on a board of 16 files, where a square with a bit of 0x88 lies outside.
        const LINES: [i32; 8] = [15, 17, -15, -17, 1, 16, -1, -16];
        let steps = match kind {
            PAWN => &LINES[2 * side..][..2],
            KNIGHT => &[14, 18, 31, 33, -14, -18, -31, -33],
            BISHOP => &LINES[..4],
            ROOK => &LINES[4..],
            _ => &LINES,
        };
        let stops = if (BISHOP..=QUEEN).contains(&kind) { self.sides[0] | self.sides[1] } else { !0 };
        let mut attacks = 0;
        for step in steps {
            let mut to = (square + (square & 56)) as i32 + step;
            while to & 0x88 == 0 {
                let bit = 1 << ((to + (to & 7)) / 2);
                attacks |= bit;
                to = if stops & bit == 0 { to + step } else { 0x88 };
            }
        }
        attacks
    }

    fn attacked(&self, square: usize, by: usize) -> bool {
        [PAWN, KNIGHT, BISHOP, ROOK, KING].into_iter().any(|kind| {
            let attacks = |s| self.kind(s) == kind || self.kind(s) == QUEEN && (kind == BISHOP || kind == ROOK);
            squares(self.attacks(1 - by, kind, square) & self.sides[by]).any(attacks)
        })
    }

    pub fn in_check(&self) -> bool {
        self.attacked(self.kings[self.side], 1 - self.side)
    }

    /// Lists the noisy moves, or the quiet ones. They may still leave the king in check.
    pub fn moves(&self, noisy: bool) -> Vec<Move> {
        let (us, empty) = (self.side, !(self.sides[0] | self.sides[1]));
        let (last_ranks, mut moves) = (0xff00_0000_0000_00ff_u64, Vec::with_capacity(64));
        for from in squares(self.sides[us]) {
            let kind = self.kind(from);
            let mut targets = self.attacks(us, kind, from) & if noisy { self.sides[1 - us] } else { empty };
            if kind == PAWN {
                let push = |set: u64| set.rotate_left([8, 56][us]) & empty;
                let ahead = push(1 << from) | push(push(1 << from) & 0xff << [16, 40][us]);
                let captures = targets | self.attacks(us, PAWN, from) & self.passed;
                targets = if noisy { captures | ahead & last_ranks } else { ahead & !last_ranks };
            }
            if kind == KING && !noisy {
                for rook in squares(self.castlers & self.attacks(us, ROOK, from) & self.sides[us]) {
                    let to = if rook > from { from + 2 } else { from - 2 };
                    targets |= u64::from(!self.in_check() && !self.attacked((from + to) / 2, 1 - us)) << to;
                }
            }
            for to in squares(targets) {
                let kinds = if kind == PAWN && last_ranks >> to & 1 == 1 { KNIGHT..=QUEEN } else { 0..=0 };
                moves.extend(kinds.map(|promotion| Move { from, to, promotion, noisy }));
            }
        }
        moves
    }

    /// Returns the board after a move, if that is legal.
    pub fn play(&self, m: Move) -> Option<Board> {
        let (us, kind, mut b) = (self.side, self.kind(m.from), *self);
        let (distance, middle) = (m.to.abs_diff(m.from), (m.from + m.to) / 2);
        let victim = if kind == PAWN && self.passed == 1 << m.to { m.to ^ 8 } else { m.to };
        if self.kind(victim) != 0 {
            b.toggle(1 - us, self.kind(victim), victim);
        }
        b.toggle(us, kind, m.from);
        b.toggle(us, kind.max(m.promotion), m.to);
        if kind == KING && distance == 2 {
            b.toggle(us, ROOK, if m.to > m.from { m.from + 3 } else { m.from - 4 });
            b.toggle(us, ROOK, middle);
        }
        b.castlers &= !(1 << m.from | 1 << m.to | if kind == KING { 0xff << (56 * us) } else { 0 });
        b.passed = u64::from(kind == PAWN && distance == 16) << middle;
        b.side = 1 - us;
        (!b.attacked(b.kings[us], b.side)).then_some(b)
    }

    pub fn children(&self) -> impl Iterator<Item = (Move, Board)> + '_ {
        [true, false].into_iter().flat_map(|noisy| self.moves(noisy)).filter_map(|m| Some((m, self.play(m)?)))
    }

    pub fn perft(&self, depth: i64) -> u64 {
        if depth <= 0 { 1 } else { self.children().map(|(_, next)| next.perft(depth - 1)).sum() }
    }
}
