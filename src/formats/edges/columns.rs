//! What the columns of a table of edges mean, whether it is text or JSON: two names, a weight and a direction.

use super::sink::{EdgeOptions, Sink, Way};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::table::Row;

const NAMES: [[&str; 2]; 5] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["origin", "destination"], ["node1", "node2"]];
const WEIGHTS: [&str; 2] = ["weight", "cost"];
/// Columns that number the edges. Those of a data frame have no name.
const IDS: [&str; 4] = ["", "id", "index", "key"];
const DIRECTIONS: [&str; 9] =
    ["type", "directed", "oneway", "one_way", "one-way", "undirected", "bidirectional", "direction", "arrows"];

pub(crate) struct Columns {
    pub names: [usize; 2],
    weight: Option<usize>,
    /// pgRouting's `cost` and `reverse_cost`. A negative one means that there is no edge that way.
    each_way: Option<[usize; 2]>,
    directions: Vec<(usize, &'static str)>,
    extent: Extent,
}

/// What a row may hold besides the columns that are used.
#[derive(Clone, Copy)]
enum Extent {
    /// Anything, since the user chose the columns.
    Any,
    /// Anything in so many columns, which have a header.
    Headed(usize),
    /// Numbers, as many as the first edge has.
    Numbers(usize),
}

/// The columns of the two names, if the header has those that the user gave, or else a usual pair.
pub(super) fn named(header: &Row, options: EdgeOptions) -> Option<[usize; 2]> {
    let wanted = options.columns.and_then(|columns| chosen(columns, Some(header)).ok());
    let is_by_name = options.columns.is_some_and(|columns| columns.split(',').any(|one| by_number(one).is_none()));
    let usual = || NAMES.iter().find_map(|[from, to]| Some([header.column(from)?, header.column(to)?]));
    wanted.filter(|_| is_by_name).map(|wanted| [wanted[0], wanted[1]]).or_else(usual)
}

fn by_number(column: &str) -> Option<usize> {
    column.trim().parse::<usize>().ok()?.checked_sub(1)
}

/// The columns that the user gave, by header or by number from 1.
fn chosen(columns: &str, header: Option<&Row>) -> Result<Vec<usize>, String> {
    if !(2..=3).contains(&columns.split(',').count()) {
        refuse!(
            "{OPT_COLUMNS} takes two columns for the names and perhaps one for the weight, not {}",
            quoted(columns)
        );
    }
    let places = columns.split(',').map(|column| by_number(column).or_else(|| header?.column(column)));
    Option::from_iter(places).ok_or_else(|| format!("it has no columns {}", quoted(columns)))
}

impl Columns {
    /// `sample` are the first rows of data.
    pub fn choose(header: Option<&Row>, sample: &[Row], options: EdgeOptions) -> Result<Self, String> {
        let top = header.or(sample.first()).map_or_else(String::new, |top| format!("; it opens with {}", top.quoted()));
        let wanted =
            options.columns.map(|columns| chosen(columns, header).map_err(|fault| fault + &top)).transpose()?;
        let width = header.into_iter().chain(sample).map(Row::len).max().unwrap_or(0);
        if let Some(last) = wanted.iter().flatten().max().filter(|&&last| last >= width.max(2) && width > 0) {
            refuse!("it has columns 1 to {width}, and no column {}", last + 1);
        }
        let column = |name: &str| header?.column(name);
        let known = wanted.as_ref().map(|wanted| [wanted[0], wanted[1]]).or_else(|| named(header?, options));
        let names = known.unwrap_or([0, 1]);
        let directions = Vec::from_iter(DIRECTIONS.iter().filter_map(|&key| Some((column(key)?, key))));
        let is_other =
            |column: &usize| !names.contains(column) && sample.iter().any(|row| !row.get(*column).is_empty());
        let has_row_numbers = known.is_some() && header.is_some_and(|header| header.get(0).is_empty());
        let others = Vec::from_iter((usize::from(has_row_numbers)..width.min(64)).filter(is_other));
        let is_headed = |column: usize, names: &[&str]| {
            header.is_some_and(|header| names.iter().any(|name| name.eq_ignore_ascii_case(header.get(column))))
        };

        // Under a header of other names, the first two columns are the names only if no others could be.
        let is_numeric =
            |column: usize| sample.iter().all(|row| is_number(row.get(column)) || row.get(column).is_empty());
        let may_be_name = |&other: &usize| {
            let may_follow_id = is_numeric(0) && (others.len() > 1 || is_headed(0, &IDS));
            !is_headed(other, &WEIGHTS) && !is_headed(other, &DIRECTIONS) && (!is_numeric(other) || may_follow_id)
        };
        if header.is_some() && known.is_none() && others.iter().any(may_be_name) {
            refuse!("more than two columns could hold the names; say which with {OPT_COLUMNS} A,B{top}");
        }

        let headed = Vec::from_iter(WEIGHTS.iter().filter_map(|name| column(name)));
        let weight = match (wanted.as_ref().and_then(|wanted| wanted.get(2)), &headed[..], &others[..]) {
            (Some(&weight), ..) | (None, &[weight], _) => Some(weight),
            (None, [], &[only]) if !is_headed(only, &IDS) && !is_headed(only, &DIRECTIONS) => {
                Some(only).filter(|&only| options.has_weights || is_numeric(only))
            }
            (None, [], []) => Some(width).filter(|_| options.has_weights),
            _ if options.has_weights => {
                refuse!("no one column is clearly the weight; say which it is with {OPT_COLUMNS} A,B,W{top}")
            }
            _ => headed.first().or(others.first().filter(|_| header.is_none())).copied(),
        };
        let each_way = match (column("cost").or(weight), column("reverse_cost")) {
            (None, Some(_)) => refuse!("it has a column reverse_cost, but no column cost"),
            (cost, reverse) => cost.zip(reverse).map(Into::into),
        };
        let first_edge = || sample.iter().map(|row| row.filled().count()).find(|&cells| cells > 1).unwrap_or(2);
        let extent = match (header, &wanted) {
            (Some(header), _) => Extent::Headed(wanted.iter().flatten().fold(header.len(), |len, c| len.max(c + 1))),
            (None, Some(_)) => Extent::Any,
            (None, None) => Extent::Numbers(first_edge()),
        };
        Ok(Self { names, weight, each_way, directions, extent })
    }

    /// The column of the weight, and whether a row may say which way its edge leads.
    pub fn weight_and_ways(&self) -> (Option<usize>, bool) {
        (self.weight, self.each_way.is_some() || !self.directions.is_empty())
    }

    /// Adds a row's edge, or its lone vertex.
    #[inline]
    pub(super) fn add(&self, row: &Row, sink: &mut Sink) -> Result<(), PuzzleError> {
        let ([from, to], weight) = (self.names.map(|name| row.get(name)), self.weight.map(|weight| row.get(weight)));
        if from.is_empty() || to.is_empty() {
            if from.is_empty() || weight.is_some_and(|weight| !weight.is_empty()) {
                refuse!("{} lacks a vertex's name", row.quoted());
            }
            return sink.vertex(from);
        }
        self.check_extent(row, sink.options.has_weights)?;
        if let Some([cost, reverse]) = self.each_way {
            let back = if self.weight == Some(cost) { Some(row.get(reverse)) } else { weight };
            [from, to].iter().try_for_each(|name| sink.vertex(name))?;
            let ways = [(cost, Way::Forward, weight), (reverse, Way::Backward, back)];
            let mut ways = ways.into_iter().filter(|&(column, ..)| !row.get(column).starts_with('-'));
            return ways.try_for_each(|(_, way, weight)| sink.edge([from, to], way, weight));
        }
        let mut way = Way::Unstated;
        for &(column, key) in &self.directions {
            match stated_way(key, row.get(column)) {
                Some(Way::Unstated) => {}
                Some(own) => way = own,
                None if sink.options.is_directed.is_some() => {}
                None => {
                    refuse!(
                        "{} is no known value of {key}; add {OPT_DIRECTED} or {OPT_UNDIRECTED}",
                        quoted(row.get(column))
                    )
                }
            }
        }
        sink.edge([from, to], way, weight)
    }

    #[inline]
    fn check_extent(&self, row: &Row, has_weights: bool) -> Result<(), String> {
        match self.extent {
            Extent::Headed(width) if row.cells().skip(width).any(|cell| !cell.is_empty()) => {
                refuse!("{} has more cells than the header; put quotes around one that holds a separator", row.quoted())
            }
            Extent::Numbers(width) if row.len() > 2 || width > 2 => {
                let (cells, is_text) = (row.filled().count(), |cell: &str| !is_number(cell));
                // With weights, a third cell that is missing or no number is reported as a bad cost.
                let is_doubtful = match has_weights {
                    true => cells > 3,
                    false => row.filled().skip(2).any(is_text) || cells != width && is_number(row.get(0)),
                };
                if is_doubtful {
                    refuse!(
                        "{} may be an edge with more cells, or a list of neighbours; pick its names with {OPT_COLUMNS} A,B, \
                         or add {OPT_FORMAT} adjacency. Names that hold spaces need quotes, or a tab or comma between them",
                        row.quoted()
                    );
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// What a cell says in a column that may state a direction. `None` if it cannot be understood.
fn stated_way(key: &str, cell: &str) -> Option<Way> {
    let is_negated = matches!(key, "undirected" | "bidirectional");
    Some(match (key, &*cell.to_ascii_lowercase()) {
        (_, "directed") => Way::Forward,
        (_, "undirected" | "mutual") => Way::Both,
        // Outside Gephi, a type is most often a kind of relation.
        ("type", _) | (_, "") => Way::Unstated,
        (_, "true" | "yes" | "1") if key != "direction" => {
            if is_negated {
                Way::Both
            } else {
                Way::Forward
            }
        }
        (_, "false" | "no" | "0") if key != "direction" => {
            if is_negated {
                Way::Forward
            } else {
                Way::Both
            }
        }
        (_, "forward" | "to" | "->") => Way::Forward,
        (_, "backward" | "reverse" | "from" | "<-" | "-1") => Way::Backward,
        (_, "both" | "to,from" | "to, from" | "<->") => Way::Both,
        _ => return None,
    })
}
