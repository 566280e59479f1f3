//! Pancakes, the pocket cube and the 15-puzzle.

use pathfinding::prelude::{bfs_reach, idastar};
use rayon::prelude::*;
use serde_json::json;
use wavemeet::{Search, from_fn};

use crate::implicit::Implicit;
use crate::measure::{Bench, best, report};
use crate::ranks::{flips, rank, unrank};

/// Each side runs in a process of its own, so that its memory can be measured.
pub fn hashed(bench: &Bench) {
    let this = std::env::current_exe().expect("this program has a path");
    let [ours, theirs] =
        ["wavemeet", "pathfinding"].map(|side| bench.process(&this, &format!("--hashed-child {side}"), None));
    assert!([&ours, &theirs].iter().all(|run| run.answers[0]["states"] == 3_628_800));
    report("10 pancakes as a user's hashed space", ours.seconds, "pathfinding bfs_reach", theirs.seconds);
    println!("    {:.0} MB against {:.0} MB", ours.peak_bytes / 1e6, theirs.peak_bytes / 1e6);
}

pub fn hashed_child(side: &str) {
    let sorted = 0x98_7654_3210;
    let states = match side {
        "wavemeet" => Search::new(&from_fn(flips::<9>)).census([sorted]).states() as usize,
        _ => bfs_reach(sorted, |&stack| flips::<9>(stack)).count(),
    };
    println!("{}", json!({"states": states}));
}

pub fn pancakes(bench: &Bench) {
    let successors = |node| flips::<10>(unrank::<11>(node)).map(rank::<11>);
    let graph = Implicit { nodes: 39_916_800, successors, closed: Vec::new() };
    let [ours, theirs] = graph.race(0, bench, "perm 0,1,2,3,4,5,6,7,8,9,10 --rules pancake --census");
    report("census of 11 pancakes", ours, "webgraph on ranked states", theirs);
}

pub fn cube(bench: &Bench) {
    // For U, R and F on the seven corners that move: where each place's piece comes from, and how it is twisted.
    const TURNS: [([usize; 7], [usize; 7]); 3] = [
        ([3, 0, 1, 2, 4, 5, 6], [0; 7]),
        ([4, 1, 2, 0, 6, 5, 3], [2, 0, 0, 1, 1, 0, 2]),
        ([1, 5, 2, 3, 0, 4, 6], [1, 2, 0, 0, 2, 1, 0]),
    ];
    let table = |size, turn: &dyn Fn(usize, usize) -> usize| -> Vec<[u16; 9]> {
        (0..size)
            .map(|value| std::array::from_fn(|m| (0..=m % 3).fold(value, |value, _| turn(value, m / 3)) as u16))
            .collect()
    };
    let orders = table(5040, &|value, face| {
        rank::<7>(TURNS[face].0.iter().rfold(0, |order, source| order << 4 | unrank::<7>(value) >> (4 * source) & 15))
    });
    let twists = table(729, &|value, face| {
        let mut old: [usize; 7] = std::array::from_fn(|place| value / 3usize.pow(place as u32) % 3);
        old[6] = (18 - old.iter().sum::<usize>()) % 3;
        (0..6).rfold(0, |value, place| value * 3 + (old[TURNS[face].0[place]] + TURNS[face].1[place]) % 3)
    });
    let successors = move |node: usize| {
        let (order, twist) = (&orders[node / 729], &twists[node % 729]);
        std::array::from_fn::<_, 9, _>(|turn| usize::from(order[turn]) * 729 + usize::from(twist[turn]))
    };
    let graph = Implicit { nodes: 5040 * 729, successors, closed: Vec::new() };
    let [ours, theirs] = graph.race(0, bench, "perm --rules cube2 --census");
    report("census of the 2×2×2 cube", ours, "webgraph with move tables", theirs);
}

/// A 15-puzzle for the peer: a nibble for each cell, with its blank and its Manhattan distance kept up to date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

impl Board {
    const SOLVED: Self = Self { tiles: 0x0fed_cba9_8765_4321, blank: 15, manhattan: 0 };

    fn slides(self) -> impl Iterator<Item = Self> {
        let apart = |a: u8, b: u8| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4);
        let beside = [self.blank.wrapping_sub(4), self.blank.wrapping_sub(1), self.blank + 1, self.blank + 4];
        beside.into_iter().filter(move |&cell| cell < 16 && apart(cell, self.blank) == 1).map(move |cell| {
            let tile = self.tiles >> (4 * cell) & 15;
            let manhattan = self.manhattan + apart(self.blank, tile as u8 - 1) - apart(cell, tile as u8 - 1);
            Self { tiles: self.tiles ^ tile << (4 * cell) ^ tile << (4 * self.blank), blank: cell, manhattan }
        })
    }

    fn text(self) -> String {
        let row =
            |row: u64| [0, 1, 2, 3].map(|column| (self.tiles >> (16 * row + 4 * column) & 15).to_string()).join(",");
        [0, 1, 2, 3].map(row).join("/")
    }
}

/// The first ten shuffled boards that take 45 to 50 moves.
pub fn fifteen(bench: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut slide = |board: Board| random.choice(board.slides().collect::<Vec<_>>()).expect("a tile can always move");
    let shuffled = (0..60).map(|extra| (0..5000 + extra).fold(Board::SOLVED, |board, _| slide(board)));
    let solve = |boards: &[Board], options: &str| {
        bench.wavemeet(&format!(
            "slide --pairs {}{options}",
            bench.file("boards", boards.iter().map(|board| board.text()))
        ))
    };
    let near: Vec<Board> = shuffled.filter(|board| board.manhattan <= 40).collect();
    let lengths = near.iter().zip(solve(&near, " --no-path").distances());
    let boards: Vec<Board> =
        lengths.filter(|(_, moves)| (45..=50).contains(moves)).map(|(&board, _)| board).take(10).collect();
    assert_eq!(boards.len(), 10);

    let ours = solve(&boards, "");
    let peer = |start: &Board| {
        idastar(
            start,
            |board| board.slides().map(|next| (next, 1)),
            |board| u32::from(board.manhattan),
            |board| board.manhattan == 0,
        )
    };
    let (theirs, distances) =
        best(|| boards.par_iter().with_max_len(1).map(|board| peer(board).unwrap().1 as usize).collect::<Vec<_>>());
    assert_eq!(ours.distances(), distances);
    report("ten 15-puzzles of 45 to 50 moves", ours.seconds, "pathfinding idastar", theirs);
}

/// Boards that are shuffled through, with and without the large pattern tables.
pub fn fifteen_cached(bench: &Bench) {
    let (mut random, cache) = (fastrand::Rng::with_seed(2), tempfile::tempdir().expect("a scratch folder"));
    let mut slide = |board: Board| random.choice(board.slides().collect::<Vec<_>>()).expect("a tile can always move");
    let boards = (0..20).map(|extra| (0..5000 + extra).fold(Board::SOLVED, |board, _| slide(board)).text());
    let plain = format!("slide --no-path --pairs {}", bench.file("boards", boards));
    let cached = format!("{plain} --cache {}", cache.path().display());
    let [cold, warm, none] = [&cached, &cached, &plain].map(|arguments| bench.wavemeet(arguments));
    assert_eq!(warm.distances(), none.distances());
    report("20 random 15-puzzles, warm cache", warm.seconds, "wavemeet with no cache", none.seconds);
    println!("    the run that fills the cache takes {:.1} s", cold.seconds);
}
