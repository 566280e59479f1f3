//! Which wheels each move of a lock turns.

use std::fmt;
use std::sync::Arc;

use crate::data::{PuzzleError, Weights, counted, grouped, refuse};
#[cfg(feature = "puzzles")]
use crate::formats::{Source, Text, turns};
use crate::puzzles::wrapping::MOST_STEPS;
use crate::{Budget, DialMove};

/// The ways in which a lock's wheels turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// Up and down.
    #[default]
    Both,
    /// Up only. Turns of your own go only as they are written.
    Up,
}

/// Which wheels each move of a [`Lock`](super::Lock) turns. By default it is one wheel, one step, wrapping round.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Lock, Mechanism, Notation, Turn};
///
/// let lock = Lock::<u64>::new(&[10; 4], Turn::Both).unwrap().with_mechanism(&Mechanism::span(3))?;
/// let path = Search::new(&lock).path(lock.state(&[0, 0, 0, 0]), lock.state(&[0, 1, 1, 1])).found().unwrap();
/// assert_eq!(lock.moves(path.states()), ["2..4+"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Mechanism {
    kind: Kind,
    has_end_stops: bool,
}

#[derive(Clone, Default)]
enum Kind {
    #[default]
    Single,
    Span(usize),
    Listed(Arc<[Vec<i32>]>),
    /// A file is parsed once the number of wheels is known.
    #[cfg(feature = "puzzles")]
    File(Arc<Text>),
}

impl Mechanism {
    /// A move turns any run of up to so many adjacent wheels one step, all the same way.
    pub fn span(wheels: usize) -> Self {
        Self { kind: Kind::Span(wheels), ..Self::default() }
    }

    /// Moves of your own, each as the steps that it adds to every wheel.
    pub fn turns(turns: impl IntoIterator<Item: IntoIterator<Item = i32>>) -> Self {
        Self { kind: Kind::Listed(turns.into_iter().map(Vec::from_iter).collect()), ..Self::default() }
    }

    /// Reads [`turns`](Self::turns) of your own, one a line as in `1 -1 0`, or as a JSON array.
    ///
    /// # Errors
    /// If the source cannot be read, or the budget runs out.
    #[cfg(feature = "puzzles")]
    pub fn read(source: &Source, budget: &Budget) -> Result<Self, PuzzleError> {
        let text = Text::read(source, budget)?;
        Ok(Self { kind: Kind::File(Arc::new(text)), ..Self::default() })
    }

    /// Gives the wheels end stops. A move that would take any wheel past one is not allowed.
    pub fn with_end_stops(self) -> Self {
        Self { has_end_stops: true, ..self }
    }

    /// The moves of a lock of so many `wheels`. `costs` has one for each turn of the user's own, or else for each wheel.
    #[cfg_attr(not(feature = "puzzles"), expect(unused_variables, reason = "only a file needs the budget"))]
    pub(super) fn moves(
        &self,
        wheels: usize,
        turn: Turn,
        costs: Option<&Weights>,
        budget: &Budget,
    ) -> Result<Vec<DialMove>, PuzzleError> {
        let (mut moves, mut all_steps) = (Vec::new(), 0);
        let mut add = |steps: &mut dyn Iterator<Item = (usize, i32)>| {
            let step = if self.has_end_stops { DialMove::slide } else { DialMove::turn };
            let steps = steps
                .filter(|&(_, by)| by != 0)
                .take(MOST_STEPS.saturating_sub(all_steps) + 1)
                .inspect(|_| all_steps += 1);
            let one = steps.fold(DialMove::new(), |one, (wheel, by)| step(one, wheel, by));
            if all_steps.max(moves.len()) <= MOST_STEPS {
                moves.push(if turn == Turn::Both { one.two_way() } else { one });
            }
        };
        let span = if let Kind::Span(span) = self.kind { span } else { 1 };
        let runs = (0..wheels).flat_map(|first| (first + 1..=wheels).take(span).map(move |end| first..end));
        match &self.kind {
            Kind::Span(0) => refuse!("a move turns at least one wheel, so the span cannot be 0"),
            Kind::Single | Kind::Span(_) => {
                runs.clone().take(MOST_STEPS + 1).for_each(|run| add(&mut run.map(|wheel| (wheel, 1))))
            }
            Kind::Listed(turns) => match turns.iter().position(|steps| steps.len() != wheels) {
                Some(bad) => refuse!("turn {} does not have one number for each of the {wheels} wheels", bad + 1),
                None => turns.iter().for_each(|steps| add(&mut steps.iter().copied().enumerate())),
            },
            #[cfg(feature = "puzzles")]
            Kind::File(text) => turns::read(text, wheels, budget, |steps| add(&mut steps.iter().copied().enumerate()))?,
        }
        if all_steps.max(moves.len()) > MOST_STEPS {
            refuse!("the moves turn more than {} wheels between them, which is the limit", grouped(MOST_STEPS));
        }
        let Some(costs) = costs else { return Ok(moves) };
        let (are_runs, given) =
            (matches!(self.kind, Kind::Single | Kind::Span(_)), counted(costs.len(), "cost", "costs"));
        if are_runs && costs.len() != wheels {
            refuse!("the lock has {}, but {given}", counted(wheels, "wheel", "wheels"));
        } else if !are_runs && costs.len() != moves.len() {
            refuse!("the lock has {}, but {given}", counted(moves.len(), "turn", "turns"));
        }
        let mut dearest = runs.filter_map(|run| run.max_by_key(|&wheel| costs.get(wheel)));
        let with_cost = |(number, one): (usize, DialMove)| {
            one.cost(costs.cost(dearest.next().filter(|_| are_runs).unwrap_or(number)))
        };
        Ok(moves.into_iter().enumerate().map(with_cost).collect())
    }
}

impl fmt::Debug for Mechanism {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("Mechanism");
        match &self.kind {
            Kind::Single => &mut out,
            Kind::Span(span) => out.field("span", span),
            Kind::Listed(turns) => out.field("turns", turns),
            #[cfg(feature = "puzzles")]
            Kind::File(text) => out.field("file", &text.name),
        };
        out.field("has_end_stops", &self.has_end_stops).finish_non_exhaustive()
    }
}
