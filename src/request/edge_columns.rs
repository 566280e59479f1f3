//! Picks the columns of a table of edges that a program holds, by the rules for one in a file.

use crate::data::OptionStyle;
use crate::formats::edges::{Columns, EdgeOptions};
use crate::formats::table::Row;

/// What the columns of a table of edges mean. They are numbered from 0.
///
/// ```
/// use wavemeet::request::EdgeColumns;
///
/// let rows = [["cost", "to", "from"], ["3", "a", "b"]].map(|row| row.map(str::to_owned).to_vec());
/// let columns = EdgeColumns::choose(&rows, None, true)?;
/// assert_eq!((columns.ends, columns.weight), ([2, 1], Some(0)));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EdgeColumns {
    /// Those of the two vertices.
    pub ends: [usize; 2],
    /// That of the weight, if one is wanted.
    pub weight: Option<usize>,
    /// Does some column say which way an edge leads? Only the reader of files follows it.
    pub has_directions: bool,
}

impl EdgeColumns {
    /// `rows` are the header and the first few edges. `columns` and `weights` are the options of those names.
    ///
    /// # Errors
    /// A message, if the columns are not clear.
    pub fn choose(rows: &[Vec<String>], columns: Option<&str>, weights: bool) -> Result<Self, String> {
        let has_weights = weights || columns.is_some_and(|columns| columns.split(',').count() > 2);
        let options = EdgeOptions { skips_first: false, has_weights, columns, is_directed: None };
        let rows = Vec::from_iter(rows.iter().map(Row::of));
        let chosen = Columns::choose(rows.first(), rows.get(1..).unwrap_or_default(), options);
        let chosen = chosen.map_err(|fault| OptionStyle::SnakeCase.apply(&fault).to_string())?;
        let (weight, has_directions) = chosen.weight_and_ways();
        Ok(Self { ends: chosen.names, weight: weight.filter(|_| has_weights), has_directions })
    }
}
