//! What every reader of graphs hands its vertices and edges to.

use crate::data::costs::CostReader;
use crate::data::{PuzzleError, counted, message, quoted, refuse};
use crate::formats::Text;
use crate::formats::lines::{is_blank, is_comment};
use crate::{Budget, Cost};

/// A file may declare so many vertices that it does not list.
const MOST_DECLARED: u64 = 1 << 26;

/// How a graph's file is read.
#[derive(Clone, Copy)]
pub(crate) struct EdgeOptions<'a> {
    pub skips_first: bool,
    pub has_weights: bool,
    /// The columns of the two names and any weight, with commas between.
    pub columns: Option<&'a str>,
    /// What the user said, if anything.
    pub is_directed: Option<bool>,
}

/// A graph that is being collected.
pub(crate) trait Edges {
    fn has_vertex(&self, name: &str) -> bool;

    fn add_vertex(&mut self, name: &str, budget: &Budget) -> Result<(), PuzzleError>;

    fn add_edge(
        &mut self,
        ends: [&str; 2],
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError>;
}

/// What a file says about the direction of one edge.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// The direction is the user's, or else that of the whole file.
    Unstated,
    Forward,
    Backward,
    /// The edge has no first end, so not even `--directed` makes it one-way.
    Both,
}

/// One file on its way into a graph.
pub(super) struct Sink<'a> {
    pub text: &'a Text,
    pub options: EdgeOptions<'a>,
    pub budget: &'a Budget<'a>,
    pub graph: &'a mut dyn Edges,
    pub costs: CostReader,
    pub notes: &'a mut Vec<String>,
    is_directed: bool,
    has_unused_weights: bool,
    /// Does some name open with `#`?
    has_hash_names: bool,
    edges: u64,
}

impl<'a> Sink<'a> {
    pub fn new(
        text: &'a Text,
        options: EdgeOptions<'a>,
        graph: &'a mut dyn Edges,
        notes: &'a mut Vec<String>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (is_directed, costs) = (options.is_directed == Some(true), CostReader::default());
        Self {
            text,
            options,
            budget,
            notes,
            graph,
            is_directed,
            costs,
            has_unused_weights: false,
            has_hash_names: false,
            edges: 0,
        }
    }

    pub fn warn(&mut self, message: impl std::fmt::Display) {
        self.notes.push(format!("{}: {message}", self.text.name));
    }

    /// An error about the whole file.
    pub fn fault(&self, message: impl Into<String>) -> PuzzleError {
        PuzzleError::from(message.into()).in_file(&self.text.name)
    }

    /// The file says that its edges are directed, or that they are not. Its user may overrule it.
    pub fn believe(&mut self, is_directed: bool) {
        self.is_directed = self.options.is_directed.unwrap_or(is_directed);
        if self.is_directed && !is_directed {
            self.warn(&message!("it says that it is undirected, but {OPT_DIRECTED} makes each edge lead one way"));
        }
    }

    pub fn vertex(&mut self, name: &str) -> Result<(), PuzzleError> {
        self.graph.add_vertex(name, self.budget)
    }

    /// Adds an edge. Its `weight` is the text of a cost, if the file has one.
    #[inline]
    pub fn edge(&mut self, [from, to]: [&str; 2], way: Way, weight: Option<&str>) -> Result<(), PuzzleError> {
        let cost = self.options.has_weights.then(|| self.costs.read(weight.unwrap_or(""))).transpose()?;
        self.has_unused_weights |= cost.is_none() && weight.is_some_and(|weight| !weight.is_empty());
        self.has_hash_names |= to.starts_with('#');
        self.edges += 1;
        let is_one_way = match way {
            Way::Unstated => self.is_directed,
            Way::Forward | Way::Backward => self.options.is_directed != Some(false),
            Way::Both => false,
        };
        self.graph.add_edge(if way == Way::Backward { [to, from] } else { [from, to] }, cost, is_one_way, self.budget)
    }

    /// Adds an edge between two numbered vertices, in a file that has so many.
    pub fn numbered_edge(
        &mut self,
        [from, to]: [&str; 2],
        vertices: u64,
        way: Way,
        weight: Option<&str>,
    ) -> Result<(), PuzzleError> {
        let (from, to) = (vertex_number(from, vertices)?, vertex_number(to, vertices)?);
        self.edge([itoa::Buffer::new().format(from), itoa::Buffer::new().format(to)], way, weight)
    }

    /// The weight, unless it is a 1 in a form where that marks an edge and no weights are wanted.
    pub fn unless_one<'w>(&self, weight: &'w str) -> Option<&'w str> {
        Some(weight).filter(|weight| self.options.has_weights || weight.parse() != Ok(1.0))
    }

    /// Ends a file that declares its sizes: adds the vertices from 1, and refuses it if edges are missing.
    pub fn declared(&mut self, vertices: u64, edges: u64, may_count_twice: bool) -> Result<(), PuzzleError> {
        if self.edges < edges && !(may_count_twice && self.edges * 2 == edges) {
            let (declared, found) = (counted(edges, "edge", "edges"), self.edges);
            return Err(self.fault(format!("it declares {declared}, but has {found}; it may be cut short")));
        }
        (1..=vertices).try_for_each(|number| {
            self.budget.check_at(number as usize)?;
            self.vertex(itoa::Buffer::new().format(number))
        })
    }

    /// Calls `read` with each line that is not blank, a comment or a header, and adds the line's number to any error.
    pub fn each_line(
        &mut self,
        mut read: impl FnMut(&mut Self, &'a str) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        let text = self.text;
        let lines = text.lines(self.budget).filter(|(_, line)| !is_comment(line) && !is_blank(line));
        for (number, line) in lines.skip(usize::from(self.options.skips_first)) {
            read(self, line).map_err(|error| error.at_line(&text.name, number))?;
        }
        Ok(self.budget.check()?)
    }

    pub fn finish(mut self) -> Result<(), PuzzleError> {
        if self.has_hash_names {
            self.check_comments()?;
        }
        self.costs.finish(&self.text.name)?;
        if self.has_unused_weights {
            self.warn(&message!(
                "its weights were ignored; every edge counts as one move, unless {OPT_WEIGHTS} makes the numbers costs"
            ));
        }
        Ok(self.budget.check()?)
    }

    /// Where names open with `#`, refuses a comment that looks like one, such as `#rust`.
    fn check_comments(&self) -> Result<(), PuzzleError> {
        let body = &*self.text.body;
        let starts = memchr::memchr_iter(b'#', body.as_bytes()).filter(|&at| at == 0 || body[..at].ends_with('\n'));
        for at in self.budget.limit(starts) {
            let name = body[at..].split([' ', '\t', ',', ';', '\n']).next().unwrap_or("");
            if name.contains(char::is_alphanumeric) {
                let fault =
                    format!("this may be a comment or an edge of {}; quote the name, or write \"# \"", quoted(name));
                return Err(PuzzleError::from(fault).at_line(&self.text.name, body[..at].lines().count() + 1));
            }
        }
        Ok(())
    }
}

pub(super) fn check_declared(vertices: u64) -> Result<u64, String> {
    if vertices > MOST_DECLARED {
        refuse!("it declares {vertices} vertices, and the limit is {MOST_DECLARED}");
    }
    Ok(vertices)
}

/// Checks the number of a vertex, in a file that has so many `vertices`.
pub(super) fn vertex_number(cell: &str, vertices: u64) -> Result<u64, String> {
    let number = cell.parse().ok().filter(|number| (1..=vertices).contains(number));
    number.ok_or_else(|| format!("{} is no vertex from 1 to {vertices}", quoted(cell)))
}
