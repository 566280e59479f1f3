//! The two ways to follow a move.

/// The way in which a side of a search follows moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From the starts, along the moves.
    #[default]
    Forward,
    /// From the goals, against the moves.
    Backward,
}

impl Direction {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}
