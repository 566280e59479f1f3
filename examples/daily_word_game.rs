//! The back end of a daily word ladder.
//!
//! One search a day builds a table of distances to the day's goal. Choosing the start, giving hints and judging
//! ladders are then look-ups, which any number of threads can share without a lock.

use std::thread;

use wavemeet::puzzles::WordGraph;
use wavemeet::{DistanceTable, Search, Stop, Verdict};

const PAR: u32 = 6;

struct Game<'a> {
    words: &'a WordGraph,
    to_goal: DistanceTable<u32>,
    start: String,
}

impl<'a> Game<'a> {
    /// The day is the seed, so every server chooses the same start.
    fn new(words: &'a WordGraph, goal: &str, day: u64) -> Result<Self, Stop> {
        let to_goal = Search::new(words).table_to([words.state(goal).expect("the goal is in the list")])?;
        let start = to_goal.sample(1, PAR, day).pop().and_then(|state| words.word(state));
        Ok(Self { words, to_goal, start: start.expect("some word is that far from the goal") })
    }

    /// Every word that is one step nearer to the goal.
    fn hints(&self, word: &str) -> Vec<String> {
        let best = self.words.state(word).map(|state| self.to_goal.hint(self.words, state));
        best.into_iter().flatten().filter_map(|state| self.words.word(state)).collect()
    }

    /// Judges the words that a player has put after the start, or returns `None` if one is not in the list.
    fn judge(&self, guesses: &[String]) -> Option<Verdict> {
        let ladder: Option<Vec<u32>> = [&self.start].into_iter().chain(guesses).map(|w| self.words.state(w)).collect();
        Some(self.to_goal.check(self.words, &ladder?))
    }
}

/// A player who asks for hints at every step, and has a taste of their own among them.
fn play(game: &Game, taste: usize) -> Vec<String> {
    let step = |word: &String| game.hints(word).into_iter().cycle().nth(taste);
    std::iter::successors(step(&game.start), step).collect()
}

fn main() -> Result<(), Stop> {
    let words = WordGraph::new(include_str!("../data/english.txt").lines().filter(|word| word.len() == 4))?;
    let game = &Game::new(&words, "warm", 20_000)?;
    assert_eq!(game.hints("word"), ["ward", "worm"]);

    thread::scope(|scope| {
        for player in 0..4 {
            scope.spawn(move || {
                let guesses = play(game, player);
                println!("player {player}: {} {}", game.start, guesses.join(" "));
                assert_eq!((guesses.len(), game.judge(&guesses)), (PAR as usize, Some(Verdict::Shortest)));
            });
        }
    });

    assert_eq!(game.judge(&["warm".into()]), Some(Verdict::Illegal { step: 1 }));
    assert_eq!(game.judge(&["wxyz".into()]), None);
    Ok(())
}
