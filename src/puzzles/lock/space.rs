//! A lock, as a space of dials.

use super::mechanism::{Mechanism, Turn};
use super::symbols::Symbols;
use crate::data::{PuzzleError, Weights, counted};
use crate::puzzles::wrapping::space_of_dials;
use crate::{Budget, Cost, DialError, DialMove, DialSpace, Direction, LowerBound, State, Units, Weighted};

/// A combination lock, as a space.
///
/// It is a [`DialSpace`], and has all its methods: algebra, sweeps where it fits in memory, guided search, and decision diagrams.
///
/// A number that [`state`](Self::state) cannot return, such as one with a wheel out of range, is blocked as a start and
/// as a goal.
///
/// As text, a state is one symbol for each wheel: a digit, unless the lock was made
/// [`with_symbols`](Self::with_symbols). Where digits are too few for some wheel, it is the positions with dashes
/// between them, as in `12-0-39`. The move `2+` turns the second wheel up, and `2-` turns it down. Under another
/// [`Mechanism`], `2..4+` turns three wheels up together, and `1+,3-2` turns the first up one and the third down two.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Lock, Notation, Turn};
///
/// let lock = Lock::<u64>::new(&[10; 4], Turn::Both).expect("four wheels fit in a u64");
/// let dead = [[0, 2, 0, 1], [0, 1, 0, 1], [0, 1, 0, 2], [1, 2, 1, 2], [2, 0, 0, 2]].map(|wheels| lock.state(&wheels));
/// let search = Search::new(&lock).avoiding(dead);
/// let path = search.path(lock.state(&[0, 0, 0, 0]), lock.state(&[0, 2, 0, 2])).found().unwrap();
/// assert_eq!(path.distance(), 6);
/// assert_eq!(lock.wheels(path.states()[6]), [0, 2, 0, 2]);
/// assert_eq!(lock.text(path.states()[6]), "0202");
/// ```
#[derive(Clone, Debug)]
pub struct Lock<S = u64> {
    pub(super) dials: DialSpace<S>,
    turn: Turn,
    mechanism: Mechanism,
    /// `None` if each move costs 1.
    costs: Option<Weights>,
    pub(super) spelling: Spelling,
}

/// How positions are written.
#[derive(Clone, Debug)]
pub(super) enum Spelling {
    Symbols(Symbols),
    /// As numbers, with this between them. Single digits need nothing.
    Numbers(Option<char>),
}

impl<S: State> Lock<S> {
    /// A lock whose wheels have these numbers of positions.
    ///
    /// Returns `None` if a wheel has none, or the lock does not fit in `S`. Each wheel takes a whole number of bits.
    pub fn new(sizes: &[u32], turn: Turn) -> Option<Self> {
        let one = |wheel| DialMove::new().turn(wheel, 1);
        let moves = (0..sizes.len()).map(one).map(|one| if turn == Turn::Both { one.two_way() } else { one });
        Some(Self {
            dials: DialSpace::new(sizes, moves).ok()?,
            turn,
            mechanism: Mechanism::default(),
            costs: None,
            spelling: Spelling::Numbers(sizes.iter().any(|&size| size > 10).then_some('-')),
        })
    }

    /// A lock with a wheel for each text, which lists that wheel's symbols in order.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::{Lock, Notation, Turn};
    ///
    /// let lock = Lock::<u64>::with_symbols(["ABC", "ABC", "xy"], Turn::Both)?;
    /// let (start, goal) = (lock.parse("AAx")?.unwrap(), lock.parse("ACx")?.unwrap());
    /// let path = Search::new(&lock).path(start, goal).found().unwrap();
    /// assert_eq!(lock.moves(path.states()), ["2-"]);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are 1 to 1,024 wheels, which fit in `S`, and each has 1 to 4,096 different symbols. A space or a
    /// control character is not a symbol.
    pub fn with_symbols(wheels: impl IntoIterator<Item = impl AsRef<str>>, turn: Turn) -> Result<Self, PuzzleError> {
        let symbols = Symbols::new(wheels, "the wheel")?;
        let wheels = symbols.lists();
        let too_wide = || format!("a lock of {} does not fit in {} bits", counted(wheels, "wheel", "wheels"), S::WIDTH);
        let lock = Self::new(&Vec::from_iter(symbols.sizes(wheels)), turn).ok_or_else(too_wide)?;
        Ok(lock.with_spelling(Spelling::Symbols(symbols)))
    }

    pub(super) fn with_spelling(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// Writes a state as its positions with commas between them, as in `12,0,37`.
    #[must_use]
    pub fn with_commas(self) -> Self {
        self.with_spelling(Spelling::Numbers(Some(',')))
    }

    /// Replaces the moves by those of another mechanism. [`Mechanism`] has an example.
    ///
    /// # Errors
    /// If its turns, or any costs, do not fit the lock, or its moves turn more than 131,072 wheels between them.
    pub fn with_mechanism(mut self, mechanism: &Mechanism) -> Result<Self, PuzzleError> {
        let costs = self.costs.take();
        self.with_moves(mechanism.clone(), costs, &Budget::new())
    }

    /// Says what one step of each wheel costs. A run of wheels costs what the dearest of them does. If the lock has
    /// [turns of your own](Mechanism::turns), give the cost of each of those.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::{Lock, Turn};
    ///
    /// let lock = Lock::<u64>::new(&[10; 3], Turn::Both).unwrap().with_costs([1, 1, 5])?;
    /// let cheapest = Search::new(&lock).path(lock.state(&[0, 0, 0]), lock.state(&[1, 9, 2]));
    /// assert_eq!(cheapest.found().unwrap().cost(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are just so many costs, and each can be kept exactly.
    pub fn with_costs(self, costs: impl IntoIterator<Item: Into<Cost>>) -> Result<Self, PuzzleError> {
        let mechanism = self.mechanism.clone();
        self.with_moves(mechanism, Some(Weights::collect(costs)?), &Budget::new())
    }

    pub(super) fn with_moves(
        self,
        mechanism: Mechanism,
        costs: Option<Weights>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let moves = mechanism.moves(self.dials.sizes().len(), self.turn, costs.as_ref(), budget)?;
        let dials = DialSpace::new(self.dials.sizes(), moves).map_err(|error: DialError| error.to_string())?;
        Ok(Self { dials, mechanism, costs, ..self })
    }

    /// The lock's wheels and moves, as for [`StateSet::from_automaton`](crate::StateSet::from_automaton).
    pub fn dials(&self) -> &DialSpace<S> {
        &self.dials
    }

    /// The state with each wheel at this position, counted from 0. How it is packed may change between releases.
    ///
    /// # Panics
    /// If there is not one position for each wheel, or a wheel has no such position.
    pub fn state(&self, wheels: &[u32]) -> S {
        self.dials.state(wheels)
    }

    /// The position of each wheel.
    pub fn wheels(&self, state: S) -> Vec<u32> {
        self.dials.positions(state)
    }
}

space_of_dials!(
    Lock,
    fn as_weighted(&self) -> Option<&impl Weighted<State = S>> {
        self.costs.is_some().then_some(self)
    }
);

impl<S: State> LowerBound for Lock<S> {
    #[inline]
    fn lower_bound(&self, from: S, to: S) -> u32 {
        self.dials.lower_bound(from, to)
    }

    #[inline]
    fn step_nearer(&self, state: S, target: S, direction: Direction) -> Option<S> {
        self.dials.step_nearer(state, target, direction)
    }
}

/// On a lock that was given no costs, each move costs 1.
impl<S: State> Weighted for Lock<S> {
    type Weight = u64;

    fn weighted_successors(&self, state: S, emit: impl FnMut(S, u64)) {
        self.dials.weighted_successors(state, emit);
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    fn weighted_predecessors(&self, state: S, emit: impl FnMut(S, u64)) {
        self.dials.weighted_predecessors(state, emit);
    }

    fn units(&self) -> Units {
        self.dials.units()
    }
}
