//! Where a question about values gets the costs of its moves.

use super::space::ValueSpace;
use crate::query::solved::Report;
use crate::runtime::stop::Stop;
use crate::space::cost::CostError;
use crate::space::units::{Total, Units};
use crate::space::weight::Weight;
use crate::store::weighted::Halt;

pub trait Weights<P: ValueSpace> {
    /// If not, no method by cost is compiled.
    const EXIST: bool;
    type Error: Report;

    fn units(&self) -> Units;

    fn weight(&self, label: &P::Label) -> Result<u64, CostError>;

    /// The total of one move. A bad weight, which a search refuses if it meets it, comes last.
    fn total(&self, label: &P::Label) -> Total {
        self.weight(label).map_or(Total::MAX, |weight| self.units().add(0, weight))
    }
}

/// From the space, if it has any.
#[derive(Clone, Copy, Debug)]
pub struct OfSpace;

impl<P: ValueSpace> Weights<P> for OfSpace {
    const EXIST: bool = P::UNITS.is_some();
    type Error = Stop;

    fn units(&self) -> Units {
        P::UNITS.unwrap_or_default()
    }

    #[inline]
    fn weight(&self, label: &P::Label) -> Result<u64, CostError> {
        P::weight(label)
    }
}

/// The costs that [`ValueQuestion::by_cost`](crate::ValueQuestion::by_cost) takes from each move's label.
#[derive(Clone, Copy, Debug)]
pub struct LabelCosts<F> {
    pub(super) weigh: F,
    pub(super) units: Units,
}

impl<P: ValueSpace, W: Weight, F: Fn(&P::Label) -> W> Weights<P> for LabelCosts<F> {
    const EXIST: bool = true;
    type Error = Halt;

    fn units(&self) -> Units {
        if W::IS_FLOAT { Units::FLOAT } else { self.units }
    }

    #[inline]
    fn weight(&self, label: &P::Label) -> Result<u64, CostError> {
        (self.weigh)(label).to_bits()
    }
}
