//! A search: a space, a method and limits.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::cache::new_cache;
use super::context::{Approach, Costs, Indexer};
use super::held::Held;
use super::question::{Buffers, Question};
use super::settings::Settings;
use super::terms::Terms;
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::progress::Progress;
use crate::runtime::stop::Stop;
use crate::runtime::threads::Threads;
use crate::search::any_strategy::AnyStrategy;
use crate::search::bfs::Bfs;
use crate::search::deepening::Bound;
use crate::search::estimate::Estimate;
use crate::search::solve::Plan;
use crate::search::strategy::Strategy;
use crate::space::rules::{LowerBound, Reversible, Space, Weighted};
use crate::space::symmetry::Symmetry;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::moves::Predecessors;
use crate::store::quotient::RealGraph;
use crate::store::side::Storage;
use crate::store::state_set::StateSet;

/// A space with a method and limits, ready to be asked. One search can be asked many times, from many threads.
///
/// A search never prints or exits. A panic in the space's own code reaches the caller, and leaves the search usable.
/// One question gives the same answer on any number of threads.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::{Outcome, Search, Stop, from_fn};
///
/// let space = from_fn(|n: u64| [n + 1, n * 3]);
/// let search = Search::new(&space).avoiding([3]).max_depth(5).timeout(Duration::from_secs(60));
/// assert_eq!(search.distance(1, 7), Outcome::Found(3));
/// assert!(matches!(search.distance(1, 1000), Outcome::Stopped { reason: Stop::Depth, lower_bound: 6, .. }));
/// ```
#[must_use]
pub struct Search<'a, P: Space> {
    pub(super) space: Held<'a, P>,
    predecessors: PredecessorsOf<P>,
    approach: ApproachOf<P>,
    costs: CostsOf<P>,
    pub(super) indexer: IndexerOf<P>,
    pub(super) settings: Settings<'a, P::State>,
}

// The search may own its space, so it keeps ways to view the space, and not the views themselves.
type PredecessorsOf<P> = for<'s> fn(&'s P) -> Option<&'s dyn Predecessors<<P as Space>::State>>;
type CostsOf<P> = for<'s> fn(&'s P) -> Option<Costs<'s, <P as Space>::State>>;
type IndexerOf<P> = for<'s> fn(&'s P) -> Option<&'s dyn Indexer<<P as Space>::State>>;
type ApproachOf<P> = for<'s> fn(&'s P) -> Approach<'s, <P as Space>::State>;

impl<P: Space + Send + 'static> Search<'static, P> {
    /// Like [`new`](Self::new), but the search owns the space, and so can be kept in a struct.
    pub fn owning(space: P) -> Self {
        Self::shared(Arc::new(space))
    }

    /// Like [`new`](Self::new), but the search shares the space with its other holders.
    pub fn shared(space: Arc<P>) -> Self {
        Self::holding(Held::Owned(space))
    }
}

impl<'a, P: Space> Search<'a, P> {
    /// A search with the default memory limit and no other. It follows the space's [strategy](Space::as_strategy), which
    /// every built-in puzzle has, and otherwise goes [one way](Self::one_way).
    pub fn new(space: &'a P) -> Self {
        Self::holding(Held::Borrowed(space))
    }

    /// The space that is searched.
    pub fn space(&self) -> &P {
        &self.space
    }

    /// Begins a question from any of `starts`. For many in a row, a [`solver`](Self::solver) is quicker.
    pub fn ask<'q>(&'q self, starts: &'q [P::State]) -> Question<'q, P::State, Box<Buffers<P::State>>> {
        Question::new(self.terms(starts), Box::new(Buffers(Bfs::new(Storage::ONE_QUERY))))
    }

    /// Counts moves in every question, whatever they cost.
    pub fn by_moves(self) -> Self {
        Self { costs: |_| None, ..self }
    }

    /// Goes by cost in every question, even if the space lacks [`Space::as_weighted`].
    pub(crate) fn by_cost(self) -> Self
    where
        P: Weighted,
    {
        Self { costs: |space| Some(Costs::new(space)), ..self }
    }

    /// Do questions go by cost?
    pub fn has_costs(&self) -> bool {
        (self.costs)(self.space()).is_some()
    }

    /// Searches from the starts alone: breadth first, or by Dijkstra's method if moves have costs.
    pub fn one_way(self) -> Self {
        Self { approach: |_| Approach::Plan(Plan::Bfs), ..self }
    }

    /// Lets a one-way search use the space's predecessors, so that it need not keep its levels to find the path.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { predecessors: |space| Some(space), ..self }
    }

    /// Searches from both ends, always growing the side with the smaller frontier.
    ///
    /// A space that does not say what its predecessors are cannot be searched backward:
    ///
    /// ```compile_fail
    /// let one_way = wavemeet::from_fn(|n: u32| [n + 1]);
    /// wavemeet::Search::new(&one_way).bidirectional();
    /// ```
    pub fn bidirectional(self) -> Self
    where
        P: Reversible,
    {
        self.reversible().bidirectional_if_possible()
    }

    /// Searches from both ends if the space says that it is undirected, or the search was made
    /// [`reversible`](Self::reversible), and otherwise one way.
    pub fn bidirectional_if_possible(self) -> Self {
        Self { approach: |_| Approach::Plan(Plan::Bidirectional), ..self }
    }

    /// Searches from both ends, and between levels tries to cross the gap best first under the space's lower bound.
    ///
    /// It suits spaces where the bound is exact but for a few obstacles, and costs little where it is not.
    ///
    /// ```
    /// use wavemeet::{LowerBound, Reversible, Search, Space};
    ///
    /// /// Sixty-four lamps, switched one at a time.
    /// struct Lamps;
    ///
    /// impl Space for Lamps {
    ///     type State = u64;
    ///     fn successors(&self, lamps: u64, emit: impl FnMut(u64)) {
    ///         (0..64).map(|lamp| lamps ^ 1 << lamp).for_each(emit);
    ///     }
    /// }
    /// impl Reversible for Lamps {
    ///     fn predecessors(&self, lamps: u64, emit: impl FnMut(u64)) {
    ///         self.successors(lamps, emit);
    ///     }
    /// }
    /// impl LowerBound for Lamps {
    ///     fn lower_bound(&self, from: u64, to: u64) -> u32 {
    ///         (from ^ to).count_ones()
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(&Lamps).avoiding([1, 2]).guided().distance(0, u64::MAX).found(), Some(64));
    /// ```
    pub fn guided(self) -> Self
    where
        P: Reversible + LowerBound,
    {
        Self { approach: |space| Approach::Plan(Plan::guided(space)), ..self.reversible() }
    }

    /// Searches by iterative deepening under the space's lower bound, in almost no memory.
    ///
    /// It suits spaces with a strong bound and few short cycles. Where there is no path and the space has cycles, it
    /// runs until a limit stops it, which is 10^10 states unless [`max_states`](Self::max_states) says otherwise.
    ///
    /// ```
    /// use wavemeet::{LowerBound, Search, Space};
    ///
    /// /// Stairs, climbed one or five at a time.
    /// struct Stairs;
    ///
    /// impl Space for Stairs {
    ///     type State = u32;
    ///     fn successors(&self, stair: u32, emit: impl FnMut(u32)) {
    ///         [stair + 1, stair + 5].into_iter().for_each(emit);
    ///     }
    /// }
    /// impl LowerBound for Stairs {
    ///     fn lower_bound(&self, from: u32, to: u32) -> u32 {
    ///         to.checked_sub(from).map_or(u32::MAX, |stairs| stairs.div_ceil(5))
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new(&Stairs).deepening().distance(0, 23).found(), Some(7));
    /// ```
    pub fn deepening(self) -> Self
    where
        P: LowerBound,
    {
        Self { approach: |space| Approach::Plan(Plan::deepening(Bound::Space(space))), ..self }
    }

    /// Follows the space's [`Strategy`], even if the space lacks [`Space::as_strategy`] or another method was chosen.
    ///
    /// A [`DialSpace`](crate::DialSpace) may then be answered from a decision diagram, and its paths counted by formula.
    pub fn auto(self) -> Self
    where
        P: Reversible + Strategy,
    {
        Self { approach: |space| Approach::Strategy(space), ..self.reversible() }
    }

    /// Visits one state of each class of symmetric states: the one that `canonical` gives for all of them.
    ///
    /// The states of a class must have the same classes of neighbours, as rotations and reflections of a board do.
    /// Goals, dead states and heuristics must treat them alike: a listed goal or dead state stands for its whole class.
    /// [`Audit::symmetry`](crate::Audit::symmetry) checks these promises. A search has one symmetry, so a later call
    /// replaces this one.
    ///
    /// - Paths, hints and checks are in real moves from the real starts, and a table looks up any state of a class.
    /// - Censuses, levels, samples, the rows of a trace and [`max_states`](Self::max_states) count or list classes,
    ///   each as its canonical state.
    /// - [`all_paths`](Question::all_paths) counts sequences of classes, and lists one real path for each.
    /// - [`guided`](Self::guided), [`deepening`](Self::deepening) and [`auto`](Self::auto) give way to
    ///   [`bidirectional_if_possible`](Self::bidirectional_if_possible), since a bound between two states does not
    ///   hold between their classes.
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]);
    /// let search = Search::new(&ring).symmetry(|n| n.min((10 - n) % 10));
    /// assert_eq!(search.path(8, 5).found().unwrap().states(), [8, 7, 6, 5]);
    /// assert_eq!(search.census([0]).states(), 6);
    /// ```
    pub fn symmetry(mut self, canonical: impl Fn(P::State) -> P::State + Send + Sync + 'static) -> Self {
        self.settings.symmetry = Some(Symmetry::new(canonical));
        let rules = Arc::new(DeadSet::default().under(self.settings.dead.rules().cloned()));
        let dead = std::mem::replace(&mut self.settings.dead, rules);
        self.avoiding(dead.iter())
    }

    /// Lets questions keep what makes later ones quicker: distance tables, and the dead ends of a maze. Questions in a
    /// row that share their starts or goals, and want no path, then come to be answered from one table.
    ///
    /// It changes no distance and no path, and keeps nothing while over a quarter of the memory limit is in use.
    pub fn caching(mut self) -> Self {
        self.settings.cache = Some(new_cache());
        self
    }

    /// Adds dead states, which are never entered. A dead start or goal has no path, even to itself.
    pub fn avoiding(self, states: impl IntoIterator<Item = P::State>) -> Self {
        let memory_budget = self.settings.memory_budget.clone();
        self.avoiding_within(states, &Budget::unlimited(&memory_budget)).expect("the dead states do not fit in memory")
    }

    /// Like [`avoiding`](Self::avoiding), within a budget.
    pub(crate) fn avoiding_within(
        mut self,
        states: impl IntoIterator<Item = P::State>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let graph = Graph::new(self.space(), None, &self.settings.dead);
        let real = RealGraph { graph, symmetry: self.settings.symmetry.as_ref() };
        self.settings.dead = Arc::new(real.dead_with(states.into_iter(), budget)?);
        self.settings.clear_cache();
        Ok(self)
    }

    /// Adds a whole set of dead states. [`StateSet`] has an example.
    pub fn avoiding_set(mut self, set: &StateSet<P::State>) -> Self {
        let rules = self.settings.dead.rules().into_iter().flat_map(|rules| &rules.sets);
        self.settings.set_dead_rules(rules.chain([set]).cloned().collect());
        self.settings.clear_cache();
        self
    }

    /// Runs on so many threads of its own, the caller among them. Zero means one for each core.
    ///
    /// Without this, helpers come from the rayon pool that the caller runs in, or from the global one. Only threads of
    /// the search's own are safe to use after a `fork`.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.limits.threads = Threads::own(threads);
        self
    }

    /// Gives up on paths of more than so many moves. A path of exactly that many is found.
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.settings.max_depth = Some(moves);
        self
    }

    /// Gives up on a question once it has visited more than so many states.
    pub fn max_states(mut self, states: u64) -> Self {
        self.settings.limits.states = Some(states);
        self
    }

    /// Gives up on a question after this long.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.settings.limits.time = Some(time);
        self
    }

    /// Gives up rather than hold more than so many bytes, for all of this search's running questions, solvers and
    /// tables together. The default is 80% of what the process may use.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.settings.limits.memory = Some(bytes);
        self
    }

    /// Gives up when `cancel` is raised. It replaces any earlier flag.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.settings.cancel = Some(cancel.clone());
        self
    }

    /// Calls `report` about every 20 ms while a question runs, on the thread that asked it.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        self.settings.reporter = Some(Arc::new(report));
        self
    }

    fn holding(space: Held<'a, P>) -> Self {
        Self {
            space,
            predecessors: |space| Some(strategy_of(space.as_strategy())?.1),
            approach: |space| {
                strategy_of(space.as_strategy()).map_or(Approach::Plan(Plan::Bfs), |own| Approach::Strategy(own.0))
            },
            costs: |space| costs_of(space.as_weighted()),
            indexer: |_| None,
            settings: Settings::default(),
        }
    }

    #[inline]
    pub(super) fn terms<'q>(&'q self, starts: &'q [P::State]) -> Terms<'q, P::State> {
        let (space, settings) = (self.space(), &self.settings);
        let graph = Graph::new(space, (self.predecessors)(space), &settings.dead);
        let (approach, costs, indexer) = ((self.approach)(space), (self.costs)(space), (self.indexer)(space));
        let bound = match approach {
            Approach::Plan(Plan::Guided(bound, _)) => Some(bound as _),
            Approach::Plan(Plan::Deepening(Bound::Space(bound), _)) => Some(bound),
            _ => bound_of(space.as_lower_bound()),
        };
        Terms { approach, costs, indexer, bound, ..Terms::new(graph, settings, starts) }
    }
}

// A trait object compiles all its methods. So none is made of the type that stands for what a space lacks.

type Own<'s, S> = (&'s dyn AnyStrategy<S>, &'s dyn Predecessors<S>);

fn strategy_of<T: Strategy + Reversible>(space: Option<&T>) -> Option<Own<'_, T::State>> {
    if const { T::IS_ABSENT } { None } else { space.map(|space| (space as _, space as _)) }
}

fn costs_of<T: Weighted>(space: Option<&T>) -> Option<Costs<'_, T::State>> {
    if const { T::IS_ABSENT } { None } else { space.map(|space| Costs::new(space)) }
}

fn bound_of<T: LowerBound>(space: Option<&T>) -> Option<&dyn Estimate<T::State>> {
    if const { T::IS_ABSENT } { None } else { space.map(|space| space as _) }
}

/// A clone shares the space, the dead states, the cache, the index and the memory limit.
impl<P: Space> Clone for Search<'_, P> {
    fn clone(&self) -> Self {
        Self { space: self.space.clone(), settings: self.settings.clone(), ..*self }
    }
}

impl<P: Space> fmt::Debug for Search<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { limits, max_depth, .. } = &self.settings;
        f.debug_struct("Search").field("limits", limits).field("max_depth", max_depth).finish_non_exhaustive()
    }
}
