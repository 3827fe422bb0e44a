// As driver.c.
mod sentei;
use sentei::*;

const KINDS: i32 = if cfg!(shogi) { 14 } else { 6 };
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 += 1;
        let x = (self.0 ^ self.0 >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ x >> 29).wrapping_mul(0xd6e8_feb8_6659_fd93);
        x ^ x >> 32
    }
    fn below(&mut self, n: i32) -> i32 {
        (self.next() % n as u64) as i32
    }
    fn index(&mut self, n: usize) -> usize {
        self.below(n as i32) as usize
    }
    fn sparse(&mut self) -> Squares {
        let (a, b) = (self.next(), self.next());
        let wide = u128::from((a & b) >> 1) | u128::from(a >> 46 & b & 0x3ffff) << 63;
        (if cfg!(shogi) { wide } else { (a & b).into() }) as Squares
    }
}

fn sort_digest(kit: &Kit<2, 1, 2>, n: &Node<2, 1, 2>, r: &mut Random) -> i32 {
    let count = if r.below(4) > 0 { r.below(40) } else { (if cfg!(shogi) { 600 } else { 256 }) - r.below(20) };
    let least = n.sort_limit(kit) - r.below(40) * 2048;
    let mut list: Vec<_> = (0..count).map(|place| (place, least + r.below(30 * 2048))).collect();
    n.sort(kit, &mut list, |entry| entry.1);
    list.iter().fold(0, |digest, (place, _)| (digest * 601 + place + place % 7) % 1000003)
}

fn later_verdicts(kit: &Kit<2, 1, 2>, n: &mut Node<2, 1, 2>, mut verdict: i32, scores: &[i32]) -> i32 {
    let mut digest = 0;
    for &score in &scores[1..] {
        if verdict != Verdict::SkipRest as i32 {
            verdict = n.judge(kit, score, false) as i32;
            digest = 3 * digest + verdict;
        }
    }
    digest
}

fn acts(kit: &Kit<2, 1, 2>, n: &mut Node<2, 1, 2>) -> bool {
    n.searched(0, 1) || n.orders() || n.governs() || n.skips_quiets(kit)
        || n.judge(kit, -99999, true) != Verdict::Search || n.reduction(kit, 99999) != 0 || n.margin(kit, 99999) != 0
        || n.again(kit)
}

fn visit(kit: &Kit<2, 1, 2>, r: &mut Random, nodes: u64, idle: bool) {
    let sorts = [Sort::None, Sort::Quiet, Sort::Noisy];
    let mut f = Facts {
        key: r.next(), nodes, depth: 1 + r.below(4), alpha: r.below(900) - 300, eval: 0, mated: -9999,
        pv: false, in_check: false, cut: r.below(2) == 1, improving: r.below(2) == 1, side: r.index(2),
        table_move: sorts[r.index(3)], table_bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][r.index(4)],
        table_score: r.below(200), previous: sorts[r.index(3)], previous_history: r.below(99999),
        phase: r.below(20), columns: [5000000 + r.below(9), 7],
    };
    if nodes % 100 == 0 {
        (f.alpha, f.eval) = (50, -i32::MAX);
    }
    let mut n = Node::enter(kit, f);
    if !n.auditing() {
        assert!(!(idle && acts(kit, &mut n)), "it acts without a model");
        return;
    }
    n.searched(f.alpha, 1);

    let king = r.index(NO_SQUARE + 1);
    #[cfg(shogi)]
    let mut maps = Maps::new(king, 80 - king / 2, king / 3);
    #[cfg(not(shogi))]
    let mut maps = Maps::new(king);
    for _ in 0..3 {
        let (kind, victim) = (1 + r.below(KINDS) as usize, 1 + r.below(KINDS) as usize);
        maps.enemy_attacks(kind, r.sparse());
        maps.own_attacks(r.sparse());
        maps.target(kind, victim, r.sparse());
    }
    n.survey(kit, &maps);
    let mut list = Vec::new();
    for i in 0..8 {
        let (piece, from, to) = (1 + r.index(6), r.index(NO_SQUARE), r.index(NO_SQUARE));
        let m = Move {
            piece, from: if cfg!(shogi) && i == 2 { NO_SQUARE + nodes as usize % 7 } else { from }, to,
            #[cfg(shogi)]
            promotes: i == 1,
            history: [(r.below(65536) - 32768) as i16, (r.below(900) - 400) as i16],
            columns: [r.below(100) as i16],
        };
        list.push((m, n.score(kit, &m), i32::from(m.history[0]) / 100 + r.below(300) - 300));
    }
    let audited = n.reduction(kit, list[0].1);
    if nodes % 50 == 1 {
        n.judge(kit, 8, false);
    }
    for (i, &(_, score, value)) in list.iter().enumerate() {
        if n.judge(kit, score, i > 4) != Verdict::Search {
            break;
        }
        if nodes % 50 != 3 && (nodes % 50 != 2 || i != 2) {
            n.searched(value, i as u64);
        }
    }
    if n.again(kit) && n.governs() {
        n.searched(f.alpha, 1);
        let skips = n.skips_quiets(kit);
        assert_eq!(n.reduction(kit, list[0].1), 0, "the last survey still counts");
        n.survey(kit, &maps);
        let scores: Vec<_> = list.iter().map(|entry| n.score(kit, &entry.0)).collect();
        let (verdict, limit) = (n.judge(kit, scores[0], false) as i32, n.sort_limit(kit) / 2048);
        let (reduction, margin) = (n.reduction(kit, scores[0]), n.margin(kit, scores[0]));
        assert_eq!(reduction, audited, "an audit reduces otherwise");
        let later = later_verdicts(kit, &mut n, verdict, &scores);
        println!("{} {verdict} {reduction} {margin} {limit} {} {later}", u8::from(skips), sort_digest(kit, &n, r));
    }
}

fn main() -> Result<(), String> {
    let (mut kit, mut random) = (Kit::new("")?, Random(0));
    for command in std::env::args().skip(1) {
        kit.command(&command)?;
    }
    let idle = std::env::args().any(|command| command == "setoption name Idle value true");
    for count in 0..6000 {
        if count % 500 == 0 {
            kit.command("ucinewgame")?;
            kit.command(&format!("position {count}"))?;
        }
        visit(&kit, &mut random, count, idle);
    }
    Ok(())
}
