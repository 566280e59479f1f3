//! What a user says about a map's cells.

use super::cell_costs::CostRule;

#[derive(Clone, Copy)]
pub(crate) struct MapOptions<'a> {
    /// The texts that name the walls. Without any they are `#`, or those of a Moving AI map.
    pub walls: &'a [String],
    /// The characters that mark starts, and goals.
    pub marks: [&'a str; 2],
    pub costs: Option<CostRule<'a>>,
}
