//! What iterative deepening needs of a puzzle.

/// A puzzle as a tree of moves under a lower bound, which is walked by making and unmaking them.
///
/// A path is a *root* and then its moves. A root stands for a start, or for a start together with a goal.
pub(crate) trait DepthFirst<S>: Sync {
    /// A move, or a root.
    type Move: Copy + Send + Sync;
    /// The position at the end of the path, where the last move alone does not give it.
    type Place: Default;

    /// May threads share a round? Each then [begins](Self::begin) some thousand times.
    const IS_SHARED: bool = true;
    /// The states that are expanded between looks at the limits, where each is quick.
    const STRIDE: u64 = 256;

    fn roots(&self) -> usize;

    fn root(&self, number: usize) -> Self::Move;

    /// Sets `place` to a root, and returns its lower bound. That is `u32::MAX` if it leads to no goal.
    fn begin(&self, place: &mut Self::Place, root: Self::Move) -> u32;

    /// Appends the moves after which the bound is at most `allowance`. The last is tried first. Returns at most the least
    /// bound after any other move that is worth making.
    fn append_promising(
        &self,
        place: &Self::Place,
        path: &[Self::Move],
        allowance: u32,
        moves: &mut Vec<Self::Move>,
    ) -> u32;

    /// Makes a move, unless it leads to a dead state. Says whether it did.
    fn make(&self, place: &mut Self::Place, step: Self::Move) -> bool;

    fn unmake(&self, place: &mut Self::Place, step: Self::Move);

    /// Is a path at a goal, if its bound is 0 and it ends so?
    fn is_goal(&self, last: Self::Move) -> bool;

    /// The states of a path.
    fn states(&self, path: &[Self::Move]) -> impl Iterator<Item = S>;

    fn stride(&self) -> u64 {
        Self::STRIDE
    }
}
