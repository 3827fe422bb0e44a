//! A small chess engine with Sentei's kit, and as much of UCI as a match needs.

mod board;
mod search;
mod sentei;

use board::{Board, START};
use search::{Kit, Search};
use std::time::{Duration, Instant};

// To compile a model in, write include_str!("model.kit") here.
const MODEL: &str = "";

fn position(line: &str, keys: &mut Vec<u64>) -> Option<Board> {
    let mut board = Board::parse(line.split_once(" fen ").map_or(START, |(_, fen)| fen))?;
    keys.clear();
    for word in line.split_whitespace().skip_while(|&word| word != "moves").skip(1) {
        keys.push(board.key());
        let (_, next) = board.children().find(|(m, _)| m.text() == word)?;
        board = next;
    }
    Some(board)
}

fn go(line: &str, board: &Board, search: &mut Search) {
    let number = |name| line.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse::<i64>().ok();
    if let Some(depth) = number("perft") {
        return println!("{}", board.perft(depth));
    }
    let increment = number(["winc", "binc"][board.side]).unwrap_or(0);
    let share = number(["wtime", "btime"][board.side]).map(|clock| 1 + clock / 30 + increment.min(clock) / 2);
    let otherwise = if number("depth").or(number("nodes")).is_some() { 1 << 30 } else { 1000 };
    let time = Duration::from_millis(number("movetime").or(share).unwrap_or(otherwise).max(1) as u64);
    let (depth, nodes) = (number("depth").unwrap_or(99) as i32, number("nodes").unwrap_or(i64::MAX) as u64);
    let best = search.best(board, depth, nodes, Instant::now() + time);
    println!("bestmove {}", best.map_or("0000".into(), |m| m.text()));
}

fn main() -> Result<(), String> {
    let mut search = Search::new(Kit::new(MODEL)?);
    let mut board = Board::parse(START).ok_or("no start position")?;
    for line in std::io::stdin().lines().map_while(Result::ok) {
        if search.kit.command(&line)? {
            continue;
        }
        match line.split_whitespace().next() {
            Some("uci") => {
                println!("id name Rust example\nid author The Sentei authors");
                search.kit.print_options();
                println!("uciok");
            }
            Some("isready") => println!("readyok"),
            Some("ucinewgame") => search = Search::new(search.kit),
            Some("position") => board = position(&line, &mut search.keys).ok_or("cannot set up that position")?,
            Some("go") => go(&line, &board, &mut search),
            Some("quit") => break,
            _ => {}
        }
    }
    Ok(())
}
