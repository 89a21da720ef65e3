//! A solver for the tests, which shares no code with the crate. Each argument turns on a habit or a fault.
//!
//! It answers every board on stdin, or the one in its last argument or in the file that that names.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::io::{BufRead, BufWriter, Write};

type Board = Vec<u8>;

struct Solver {
    habits: Vec<String>,
    side: usize,
    goal: Board,
}

fn numbers(text: &str) -> Board {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != 'x').filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap_or(0)).collect()
}

impl Solver {
    fn has(&self, habit: &str) -> bool {
        self.habits.iter().any(|given| given == habit)
    }

    fn value(&self, name: &str) -> Option<&str> {
        self.habits.iter().find_map(|habit| habit.strip_prefix(name)?.strip_prefix('='))
    }

    fn slide(&self, board: &Board, letter: u8) -> Option<Board> {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let ways = if self.has("blank-moves") { b"UDLR" } else { b"DURL" };
        let cell = match ways.iter().position(|&way| way == letter).unwrap() {
            0 if blank >= self.side => blank - self.side,
            1 if blank + self.side < board.len() => blank + self.side,
            2 if blank % self.side > 0 => blank - 1,
            3 if blank % self.side + 1 < self.side => blank + 1,
            _ => return None,
        };
        let mut next = board.clone();
        next.swap(blank, cell);
        Some(next)
    }

    fn estimate(&self, board: &Board) -> usize {
        let side = self.side;
        let home = |tile: u8| self.goal.iter().position(|&other| other == tile).unwrap();
        let counts_blank = self.has("counts-blank");
        let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0 || counts_blank);
        let places: Vec<_> = tiles.map(|(cell, &tile)| (cell, home(tile))).collect();
        if self.has("misplaced") {
            return places.iter().filter(|(cell, home)| cell != home).count();
        }
        let mut total =
            places.iter().map(|&(a, b)| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)).sum();
        if self.has("conflict-pairs") {
            for (index, &(a, a_home)) in places.iter().enumerate() {
                for &(b, b_home) in &places[index + 1..] {
                    let share = |line: &dyn Fn(usize) -> usize| {
                        [a_home, b, b_home].iter().all(|&cell| line(cell) == line(a))
                    };
                    if a_home > b_home && (share(&|cell| cell / side) || share(&|cell| cell % side)) {
                        total += 2;
                    }
                }
            }
        }
        total
    }

    fn is_solvable(&self, board: &Board) -> bool {
        let parity = |board: &Board| {
            let tiles: Board =
                board.iter().copied().filter(|&tile| tile != 0 || self.has("parity-with-blank")).collect();
            let inversions: usize =
                (0..tiles.len()).map(|i| tiles[..i].iter().filter(|&&tile| tile > tiles[i]).count()).sum();
            let row = board.iter().position(|&tile| tile == 0).unwrap() / self.side;
            (inversions + if self.side % 2 == 0 && !self.has("parity-without-row") { row } else { 0 }) % 2
        };
        parity(board) == parity(&self.goal)
    }

    fn a_star(&self, start: &Board) -> Vec<u8> {
        let order = self.value("ties").unwrap_or("UDLR").as_bytes();
        let (greedy, closes_early) = (self.has("greedy"), self.has("closes-early"));
        let mut queue = BinaryHeap::from([Reverse((0, Vec::new(), start.clone()))]);
        let mut closed = HashSet::new();
        loop {
            let Reverse((_, path, board)) = queue.pop().unwrap();
            if board == self.goal {
                return path.iter().map(|&rank: &u8| order[usize::from(rank)]).collect();
            }
            if !closed.insert(board.clone()) && !closes_early {
                continue;
            }
            for (rank, next) in (0..4).filter_map(|rank| Some((rank, self.slide(&board, order[rank])?))) {
                if closed.contains(&next) {
                    continue;
                }
                if closes_early {
                    closed.insert(next.clone());
                }
                let cost = self.estimate(&next) + if greedy { 0 } else { path.len() + 1 };
                queue.push(Reverse((cost, [&path[..], &[rank as u8]].concat(), next)));
            }
        }
    }

    fn draw(&self, board: &Board) -> String {
        let row = |row: &[u8]| row.iter().map(|tile| format!("{tile:2} ")).collect::<String>() + "\n";
        board.chunks(self.side).map(row).collect()
    }

    fn answer(&self, start: &Board) -> String {
        if self.has("estimate") {
            return self.estimate(start).to_string();
        }
        if self.has("solvable") {
            return self.is_solvable(start).to_string();
        }
        if !self.has("no-parity") && !self.is_solvable(start) {
            return self.value("unsolvable").unwrap_or("unsolvable").to_owned();
        }
        // Without a test of parity, it settles for a board with two tiles swapped.
        let mut start = start.clone();
        if !self.is_solvable(&start) {
            let first = if start[..2].contains(&0) { 2 } else { 0 };
            start.swap(first, first + 1);
        }
        let mut path = self.a_star(&start);
        let mut boards = vec![start.clone()];
        for &letter in &path {
            boards.push(self.slide(boards.last().unwrap(), letter).unwrap());
        }
        if self.has("reversed") {
            path.reverse();
            boards.reverse();
        }
        if self.has("drops-last") {
            path.pop();
        }
        let names = self.value("names").unwrap_or("U,D,L,R").split(',').collect::<Vec<_>>();
        let named: Vec<_> =
            path.iter().map(|&m| names[b"UDLR".iter().position(|&l| l == m).unwrap()]).collect();
        let slid = |pair: &[Board]| pair[0][pair[1].iter().position(|&tile| tile == 0).unwrap()];
        let drawn = |label: &str| {
            boards.iter().map(|board| format!("{label}\n{}", self.draw(board))).collect::<String>()
        };
        match self.value("prints").unwrap_or("word") {
            "word" => named.concat(),
            "list" => format!("[{}]", named.join(", ")),
            "length" => path.len().to_string(),
            "states" => boards.len().to_string(),
            "tiles" => format!("{:?}", boards.windows(2).map(slid).collect::<Vec<_>>()),
            "boards" => drawn(""),
            "princeton" => {
                format!("Minimum number of moves = {}\n{}", path.len(), drawn(&format!("\n{}", self.side)))
            }
            "edx" => format!("path_to_goal: {named:?}\ncost_of_path: {}\nnodes_expanded: 10", path.len())
                .replace('"', "'"),
            "noise" => format!(
                "Start:\n{}Goal:\n{}Searching...\nSolution: {}\nSolved in 0.01 s, with 3 nodes left",
                self.draw(&start),
                self.draw(&self.goal),
                named.join(" ")
            ),
            other => panic!("cannot print {other}"),
        }
    }
}

fn main() {
    let mut solver = Solver { habits: std::env::args().skip(1).collect(), side: 3, goal: Vec::new() };
    solver.side = solver.value("side").map_or(3, |side| side.parse().unwrap());
    let cells = solver.side * solver.side;
    solver.goal = solver.value("goal").map_or((1..cells as u8).chain([0]).collect(), numbers);
    let last = solver.habits.last().cloned().unwrap_or_default();
    let lines: Box<dyn Iterator<Item = String>> = match solver.value("reads") {
        Some("argument") => Box::new([last].into_iter()),
        Some("file") => Box::new([std::fs::read_to_string(last).unwrap()].into_iter()),
        _ => Box::new(std::io::stdin().lock().lines().map(Result::unwrap)),
    };
    // Like C's stdout on a pipe, this loses its answers if the solver dies.
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(match solver.value("writes") {
        Some(file) => Box::new(std::fs::File::create(file).unwrap()),
        None => Box::new(std::io::stdout()),
    });
    let mut pending = Board::new();
    let mut skip = usize::from(solver.has("header"));
    for line in lines {
        pending.extend(numbers(&line));
        pending.drain(..std::mem::take(&mut skip));
        if pending.len() < cells {
            continue;
        }
        let board = std::mem::take(&mut pending);
        let is_named = |name: &str| solver.value(name).map(numbers).as_ref() == Some(&board);
        if is_named("hangs-on") {
            std::thread::sleep(std::time::Duration::from_secs(60));
        }
        if is_named("dies-on") {
            eprintln!("giving up");
            std::process::exit(7);
        }
        let hoard = vec![1_u8; if is_named("hoards-on") { 200 << 20 } else { 0 }];
        if let Some(pause) = solver.value("pause").or((!hoard.is_empty()).then_some("60000")) {
            std::thread::sleep(std::time::Duration::from_millis(pause.parse().unwrap()));
        }
        std::hint::black_box(hoard);
        writeln!(out, "{}", solver.answer(&board)).unwrap();
    }
    out.flush().unwrap();
}
