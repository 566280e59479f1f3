//! Random spaces with a symmetry, and a plain search of their real states.

use std::collections::HashMap;

use fastrand::Rng;
use wavemeet::{Reversible, Search, Space};

/// The states in a class.
pub const TWINS: u32 = 3;

/// One state of the class, and not always the least.
pub fn canonical(state: u32) -> u32 {
    let class = state / TWINS;
    class * TWINS + class % TWINS
}

/// Every state in the classes of `states`.
pub fn with_twins(states: &[u32]) -> Vec<u32> {
    states.iter().flat_map(|state| (0..TWINS).map(move |twin| state / TWINS * TWINS + twin)).collect()
}

/// A random graph that stays the same when the states of every class are rotated together.
pub struct Symmetric {
    pub after: Vec<Vec<u32>>,
    before: Vec<Vec<u32>>,
    is_bounded: bool,
    is_undirected: bool,
}

impl Symmetric {
    /// The low two bits of `kind` say whether it is bounded, and whether it is undirected.
    pub fn new(classes: u32, moves: u32, kind: u64, rng: &mut Rng) -> Self {
        let lists = vec![Vec::new(); (classes * TWINS) as usize];
        let mut space =
            Self { after: lists.clone(), before: lists, is_bounded: kind & 1 == 1, is_undirected: kind & 2 == 2 };
        for _ in 0..moves {
            let (from, to, turn) = (rng.u32(..classes), rng.u32(..classes), rng.u32(..TWINS));
            for twin in 0..TWINS {
                let (from, to) = (from * TWINS + twin, to * TWINS + (twin + turn) % TWINS);
                for (from, to) in [(from, to), (to, from)].into_iter().take(1 + usize::from(space.is_undirected)) {
                    space.after[from as usize].push(to);
                    space.before[to as usize].push(from);
                }
            }
        }
        space
    }

    pub fn draw(&self, count: usize, rng: &mut Rng) -> Vec<u32> {
        (0..count).map(|_| rng.u32(..self.after.len() as u32)).collect()
    }

    /// A search under the symmetry by each method.
    pub fn searches(&self, threads: usize) -> [Search<'_, Self>; 3] {
        let search = Search::new(self).symmetry(canonical).threads(threads);
        [search.clone(), search.clone().reversible(), search.bidirectional().caching()]
    }

    /// The distance of each real state from `sources`, or to them.
    pub fn plain_bfs(&self, sources: &[u32], dead: &[u32], backward: bool) -> HashMap<u32, u32> {
        let (lists, dead) = (if backward { &self.before } else { &self.after }, with_twins(dead));
        let (mut distances, mut level) = (HashMap::new(), sources.to_vec());
        for distance in 0.. {
            level.retain(|&state| {
                !dead.contains(&state) && !distances.contains_key(&state) && distances.insert(state, distance).is_none()
            });
            if level.is_empty() {
                break;
            }
            level = level.iter().flat_map(|&state| &lists[state as usize]).copied().collect();
        }
        distances
    }

    /// Asserts that `path` is real moves from a start, each one nearer to a goal.
    pub fn assert_shortest(&self, path: &[u32], starts: &[u32], to_goal: &HashMap<u32, u32>) {
        assert!(starts.contains(&path[0]), "{path:?} from {starts:?}");
        assert!(path.windows(2).all(|step| self.after[step[0] as usize].contains(&step[1])), "{path:?}");
        let distance = *starts.iter().filter_map(|start| to_goal.get(start)).min().unwrap();
        assert!(path.iter().map(|state| to_goal[state]).eq((0..=distance).rev()), "{path:?}");
    }
}

impl Space for Symmetric {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        self.after[state as usize].iter().copied().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.is_bounded.then_some(self.after.len() as u64)
    }

    fn is_undirected(&self) -> bool {
        self.is_undirected
    }
}

impl Reversible for Symmetric {
    fn predecessors(&self, state: u32, emit: impl FnMut(u32)) {
        self.before[state as usize].iter().copied().for_each(emit);
    }
}
