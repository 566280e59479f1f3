//! A lock's moves, and the lower bound that guides its searches.

use super::symbols::Symbols;
use crate::formats::costs::Weights;
use crate::formats::{PuzzleError, counted};
use crate::{Dials, Direction, Fields, LowerBound, Reversible, Space, State, Structure};

/// The ways in which a lock's wheels turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// Up and down.
    #[default]
    Both,
    /// Up only.
    Up,
}

/// A combination lock, as a space.
///
/// A lock small enough for a bit vector is searched by word-parallel sweeps. Any lock offers the wheel distance as a
/// lower bound, which lets [`guided`](crate::Search::guided) search cross one far too large to visit.
///
/// A number that [`state`](Self::state) cannot return, such as one with a wheel out of range, is blocked as a start and
/// as a goal.
///
/// As text, a state is one symbol for each wheel: a digit, unless the lock was made
/// [`with_symbols`](Self::with_symbols). Where digits are too few for some wheel, it is the positions with dashes
/// between them, as in `12-0-39`. The move `2+` turns the second wheel up, and `2-` turns it down.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Lock, Notation, Turn};
///
/// let lock = Lock::<u64>::new(&[10; 4], Turn::Both).expect("four wheels fit in a u64");
/// let dead = [[0, 2, 0, 1], [0, 1, 0, 1], [0, 1, 0, 2], [1, 2, 1, 2], [2, 0, 0, 2]].map(|wheels| lock.state(&wheels));
/// let search = Search::new(&lock).avoiding(dead).auto();
/// let path = search.path(lock.state(&[0, 0, 0, 0]), lock.state(&[0, 2, 0, 2])).found().unwrap();
/// assert_eq!(path.distance(), 6);
/// assert_eq!(lock.wheels(path.states()[6]), [0, 2, 0, 2]);
/// assert_eq!(lock.text(path.states()[6]), "0202");
/// ```
#[derive(Clone, Debug)]
pub struct Lock<S = u64> {
    pub(super) sizes: Vec<u32>,
    turn: Turn,
    layout: Layout<S>,
    /// For each wheel. `None` if each costs 1.
    pub(super) weights: Option<Weights>,
    /// `None` if positions are written as numbers.
    pub(super) symbols: Option<Symbols>,
}

#[derive(Clone, Debug)]
enum Layout<S> {
    /// A position in a bit vector.
    Dense(Dials),
    /// A field for each wheel.
    Wide(Fields<S>),
}

impl<S: State> Lock<S> {
    /// A lock whose wheels have these numbers of positions.
    ///
    /// Returns `None` if a wheel has none, or the lock does not fit in `S`. Each wheel takes a whole number of bits.
    pub fn new(sizes: &[u32], turn: Turn) -> Option<Self> {
        if sizes.contains(&0) {
            return None;
        }
        let fits = |dials: &Dials| dials.bound().checked_shr(S::WIDTH).unwrap_or(0) == 0;
        match Dials::new(sizes, turn == Turn::Both).filter(fits) {
            Some(dials) => {
                Some(Self { sizes: sizes.to_vec(), turn, layout: Layout::Dense(dials), weights: None, symbols: None })
            }
            None => Self::wide(sizes, turn),
        }
    }

    /// A lock with a wheel for each text, which lists that wheel's symbols in order.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::{Lock, Notation, Turn};
    ///
    /// let lock = Lock::<u64>::with_symbols(["ABC", "ABC", "xy"], Turn::Both)?;
    /// let (start, goal) = (lock.parse("AAx")?.unwrap(), lock.parse("ACx")?.unwrap());
    /// let path = Search::new(&lock).auto().path(start, goal).found().unwrap();
    /// assert_eq!(lock.moves(path.states()), ["2-"]);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// Unless there are 1 to 1,024 wheels, which fit in `S`, and each has 1 to 4,096 different symbols. A space or a
    /// control character is not a symbol.
    pub fn with_symbols(wheels: impl IntoIterator<Item = impl AsRef<str>>, turn: Turn) -> Result<Self, PuzzleError> {
        let symbols = Symbols::new(wheels, "the wheel")?;
        Self::with_shared_symbols(symbols.lists(), symbols, turn)
    }

    /// A lock of so many `wheels`. `symbols` must have one list for all of them, or one for each.
    pub(super) fn with_shared_symbols(wheels: usize, symbols: Symbols, turn: Turn) -> Result<Self, PuzzleError> {
        let too_wide = || format!("a lock of {} does not fit in {} bits", counted(wheels, "wheel", "wheels"), S::WIDTH);
        let lock = Self::new(&symbols.sizes(wheels).collect::<Vec<_>>(), turn).ok_or_else(too_wide)?;
        Ok(Self { symbols: Some(symbols), ..lock })
    }

    /// A lock with a field for each wheel, and no bit vector.
    pub(crate) fn wide(sizes: &[u32], turn: Turn) -> Option<Self> {
        let layout = Layout::Wide(Fields::new(sizes.iter().copied())?);
        Some(Self { sizes: sizes.to_vec(), turn, layout, weights: None, symbols: None })
    }

    /// The state with each wheel at this position, counted from 0. How it is packed may change between releases.
    ///
    /// # Panics
    /// If there is not one position for each wheel, or a wheel has no such position.
    pub fn state(&self, wheels: &[u32]) -> S {
        let fits = wheels.len() == self.sizes.len() && wheels.iter().zip(&self.sizes).all(|(at, size)| at < size);
        assert!(fits, "{wheels:?} is no state of a lock with wheels of {:?}", self.sizes);
        self.pack(wheels.iter().copied())
    }

    /// The position of each wheel.
    pub fn wheels(&self, state: S) -> Vec<u32> {
        let mut wheels = Vec::with_capacity(self.sizes.len());
        self.each_wheel(state, |_, position| wheels.push(position));
        wheels
    }

    #[inline]
    pub(super) fn pack(&self, positions: impl Iterator<Item = u32>) -> S {
        match &self.layout {
            Layout::Dense(dials) => {
                S::from_index(positions.zip(dials.dials()).map(|(at, dial)| u64::from(at) * dial.stride).sum())
            }
            Layout::Wide(fields) => fields.pack(positions),
        }
    }

    pub(super) fn each_wheel(&self, state: S, mut visit: impl FnMut(usize, u32)) {
        match &self.layout {
            Layout::Dense(dials) => {
                dials.positions(state.to_index()).enumerate().for_each(|(wheel, (_, at))| visit(wheel, at as u32));
            }
            Layout::Wide(fields) => fields.unpack(state).enumerate().for_each(|(wheel, at)| visit(wheel, at)),
        }
    }

    /// Emits the turns that each wheel needs between two states, if there are no dead ends.
    #[inline]
    pub(super) fn turns_between(&self, from: S, to: S, mut emit: impl FnMut(u32)) {
        let mut turns = |from: u32, to: u32, size: u32| {
            let up = turns_up(from, to, size);
            emit(if self.turn == Turn::Both { up.min(size.saturating_sub(up)) } else { up })
        };
        match &self.layout {
            Layout::Dense(dials) => {
                let wheels = dials.positions(from.to_index()).zip(dials.positions(to.to_index()));
                wheels.for_each(|((dial, from), (_, to))| turns(from as u32, to as u32, dial.size as u32));
            }
            Layout::Wide(fields) => {
                let wheels = fields.unpack(from).zip(fields.unpack(to)).zip(&self.sizes);
                wheels.for_each(|((from, to), &size)| turns(from, to, size));
            }
        }
    }

    /// Emits, wheel by wheel, the state one step `up` and the state one step `down`.
    #[inline]
    fn turned(&self, state: S, (up, down): (bool, bool), mut emit: impl FnMut(S)) {
        match &self.layout {
            Layout::Dense(dials) => {
                for (dial, at) in dials.positions(state.to_index()) {
                    let zeroed = state.to_index() - at * dial.stride;
                    if up {
                        emit(S::from_index(zeroed + above(at, dial.size) * dial.stride));
                    }
                    if down {
                        emit(S::from_index(zeroed + below(at, dial.size) * dial.stride));
                    }
                }
            }
            Layout::Wide(fields) => {
                for (wheel, (at, &size)) in fields.unpack(state).zip(&self.sizes).enumerate() {
                    if up {
                        emit(fields.flip(state, wheel, at ^ above(at.into(), size.into()) as u32));
                    }
                    if down {
                        emit(fields.flip(state, wheel, at ^ below(at.into(), size.into()) as u32));
                    }
                }
            }
        }
    }
}

#[inline]
fn above(position: u64, size: u64) -> u64 {
    if position + 1 == size { 0 } else { position + 1 }
}

#[inline]
fn below(position: u64, size: u64) -> u64 {
    if position == 0 { size - 1 } else { position - 1 }
}

/// The turns up that take a wheel from one position to another.
#[inline]
fn turns_up(from: u32, to: u32, size: u32) -> u32 {
    if to >= from { to - from } else { size.saturating_sub(from - to) }
}

impl<S: State> Space for Lock<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.turned(state, (true, self.turn == Turn::Both), emit);
    }

    fn contains(&self, state: S) -> bool {
        match &self.layout {
            Layout::Dense(dials) => dials.contains(state.to_index()),
            Layout::Wide(fields) => fields.holds(state),
        }
    }

    fn can_leave(&self, state: S) -> bool {
        self.contains(state)
    }

    fn bound(&self) -> Option<u64> {
        if let Layout::Dense(dials) = &self.layout { Some(dials.bound()) } else { None }
    }

    fn is_undirected(&self) -> bool {
        self.turn == Turn::Both
    }

    fn max_neighbours(&self) -> Option<usize> {
        Some(2 * self.sizes.len())
    }

    fn structure(&self) -> Option<Structure<'_>> {
        if let Layout::Dense(dials) = &self.layout { Some(Structure::Dials(dials)) } else { None }
    }
}

impl<S: State> Reversible for Lock<S> {
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.turned(state, (self.turn == Turn::Both, true), emit);
    }
}

impl<S: State> LowerBound for Lock<S> {
    /// The turns needed with no dead ends: each wheel goes its own shortest way.
    #[inline]
    fn lower_bound(&self, from: S, to: S) -> u32 {
        let mut all = 0u32;
        self.turns_between(from, to, |turns| all = all.saturating_add(turns));
        all
    }

    /// Turns the first wheel that is wrong. A lock that fits a bit vector has too few wheels to gain from it.
    #[inline]
    fn step_nearer(&self, state: S, target: S, direction: Direction) -> Option<S> {
        let Layout::Wide(fields) = &self.layout else { return None };
        let wheel = fields.unpack(state.xor_with(&target)).position(|difference| difference != 0)?;
        let (at, size) = (fields.get(state, wheel), self.sizes[wheel]);
        let goes_up = match self.turn {
            Turn::Both => turns_up(at, fields.get(target, wheel), size) <= size / 2,
            Turn::Up => direction == Direction::Forward,
        };
        let next = if goes_up { above(at.into(), size.into()) } else { below(at.into(), size.into()) };
        Some(fields.flip(state, wheel, at ^ next as u32))
    }
}
