//! Tables of edges: two names a row, or one for a lone vertex. They may also be written as a program's array.

use super::columns::{Columns, named};
use super::lookalikes;
use super::sink::{EdgeOptions, Sink};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, message, quoted, refuse};
use crate::formats::lines::is_comment;
use crate::formats::literal;
use crate::formats::table::{Kind, Row, Separator, Table};

impl Kind for EdgeOptions<'_> {
    fn is_header(&self, row: &Row, _: &[Row]) -> bool {
        // In `a trip from here to there`, the names are words of a sentence.
        let is_sentence = |names| names != [0, 1] && !row.text.contains([',', ';', '\t', '|']) && row.len() > 4;
        named(row, *self).is_some_and(|names| !is_sentence(names))
    }

    fn is_data(&self, row: &Row, below: &[Row]) -> bool {
        let (cells, is_like) = (row.filled().count(), |other: &Row| other.len() == row.len());
        cells > 1 && (row.filled().skip(2).all(is_number) || below.iter().any(is_like))
    }
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let (text, options) = (sink.text, sink.options);
    let konect = read_comments(sink)?;
    let options = EdgeOptions { columns: options.columns.or(konect.columns), ..options };
    let mut table = Table::open(&text.body, &text.name, &options, sink.budget)?;
    let is_header_found = table.has_header && !options.skips_first;
    sink.costs.expect_cells(table.separator.suggests_decimal_comma());
    settle_top(&mut table, options, sink)?;

    // R names no column for the numbers of its rows.
    let is_short =
        |header: &&Row| table.sample().iter().all(|row| row.len() == header.len() + 1 && row.text.starts_with('"'));
    let shifted = table.header().filter(is_short).map(|header| Row::of([""].into_iter().chain(header.cells())));
    let header = shifted.as_ref().or(table.header());
    let columns = checked_columns(header, table.sample(), options).map_err(|fault| sink.fault(fault))?;
    table.rows().each(&text.name, |row| {
        if row.len() == 1 {
            check_lone(row, table.separator)?;
        }
        if konect.is_bipartite && row.len() > 1 {
            let marked = format!("{}'", row.get(1));
            return columns.add(&Row::of([row.get(0), &marked].into_iter().chain(row.cells().skip(2))), sink);
        }
        columns.add(row, sink)
    })?;

    // A header of known names and more is sure. Any other may be an edge, if one of its names is a vertex.
    let is_unsure =
        |header: &&Row| is_header_found && (header.filled().count() == 2 || named(header, options).is_none());
    let is_vertex = |header: &&Row| columns.names.iter().any(|&name| sink.graph.has_vertex(header.get(name)));
    match (header.filter(is_unsure).filter(is_vertex), options.columns) {
        (Some(first), Some(wanted)) if !wanted.contains(char::is_alphabetic) => columns.add(first, sink),
        (Some(first), None) => Err(sink.fault(message!(
            "{} may be a header or an edge; add {OPT_HEADER} to skip it, or {OPT_COLUMNS} 1,2 to keep it",
            first.quoted()
        ))),
        _ => Ok(()),
    }
}

/// Decides what else is skipped at the top, and says so.
fn settle_top(table: &mut Table, options: EdgeOptions, sink: &mut Sink) -> Result<(), PuzzleError> {
    if options.skips_first && table.titles == 0 && !table.has_header {
        table.has_header = table.sample().first().is_some_and(|first| first.len() >= table.width());
        table.titles = usize::from(!table.has_header);
        return Ok(());
    } else if !options.skips_first && !table.has_header {
        // A title of one cell may as well be a lone vertex, and as that it changes no path.
        if table.title().iter().all(|row| row.len() == 1 && !row.text.trim().contains(' ')) {
            table.titles = 0;
        }
        let has_counts = || lookalikes::opens_with_counts(sink.text, table.sample(), sink.budget);
        if options.columns.is_none() && has_counts().map_err(|fault| sink.fault(fault))? {
            table.titles += 1;
        }
    }
    sink.notes.extend(table.warning(&sink.text.name).filter(|_| !options.skips_first));
    Ok(())
}

/// Refuses a row that is one name only because it has another separator than the rest.
fn check_lone(row: &Row, separator: Separator) -> Result<(), String> {
    let others: &[char] = if separator == Separator::Space { &[',', ';'] } else { &[' ', '\t', ',', ';'] };
    let is_number_pair = separator == Separator::Space && is_number(row.get(0));
    if row.get(0).contains(others) && !row.text.contains('"') && !is_number_pair {
        refuse!("{} lacks the separator of the other rows; if it is one name, put it in quotes", quoted(row.text));
    }
    Ok(())
}

/// What KONECT's first comment says about the columns.
#[derive(Default)]
struct Konect {
    /// Do the two columns number separate sets of vertices?
    is_bipartite: bool,
    columns: Option<&'static str>,
}

/// Believes what SNAP and KONECT say above the edges.
fn read_comments(sink: &mut Sink) -> Result<Konect, PuzzleError> {
    let (text, mut konect) = (sink.text, Konect::default());
    for (_, line) in text.lines(sink.budget).take_while(|(_, line)| is_comment(line)).take(5) {
        let words = Vec::from_iter(line.split([' ', '\t', ':']).take(3).map(str::to_lowercase));
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            ["#", kind @ ("directed" | "undirected"), "graph"] => sink.believe(kind == "directed"),
            ["%", "sym" | "asym" | "bip", "dynamic"] => {
                return Err(sink.fault("it is a dynamic KONECT network, whose edges come and go, and is not read"));
            }
            ["%", kind @ ("sym" | "asym" | "bip"), ref weights @ ..] => {
                sink.believe(kind == "asym");
                let has_weights =
                    weights.first().is_some_and(|&kind| kind.ends_with("weighted") && kind != "unweighted");
                konect.is_bipartite = kind == "bip";
                konect.columns = (has_weights && sink.options.has_weights).then_some("1,2,3");
            }
            _ => {}
        }
    }
    if konect.is_bipartite {
        sink.warn(
            "it is bipartite, and numbers each side from 1, so those of its second column are named 1', 2' and so on",
        );
    }
    Ok(konect)
}

/// Is an array assigned or nested, or is each line one bracket? If not, its brackets are only part of a name.
pub(super) fn is_array(lines: &[&str]) -> bool {
    const OPENING: [char; 3] = ['(', '[', '{'];
    let is_whole = |line: &&str| line.trim_end_matches(',').ends_with([')', ']', '}']);
    let rest = lines.first().and_then(|first| first.strip_prefix(OPENING)).map(str::trim_start);
    rest.is_none_or(|rest| rest.is_empty() || rest.starts_with(OPENING)) || lines.iter().all(is_whole)
}

/// Reads tuples as a program has them: `edges = [(1, 2), (2, 3)]`.
pub(super) fn read_array(sink: &mut Sink, array: &str) -> Result<(), PuzzleError> {
    let (file, budget, mut sample) = (&sink.text.name, sink.budget, Vec::new());
    if literal::depth(array) > 2 {
        refuse!("{file} holds brackets within its edges; save it as JSON, or with an edge on each line");
    }
    let row = |items: &[literal::Item]| Row::of(items.iter().map(|item| item.text));
    literal::rows(array, file, budget, |items| {
        sample.extend((sample.len() < 1000).then(|| row(items)));
        Ok(())
    })?;
    let columns = checked_columns(None, &sample, sink.options).map_err(|fault| sink.fault(fault))?;
    literal::rows(array, file, budget, |items| columns.add(&row(items), sink).map_err(|error| error.in_file(file)))
}

/// The columns of a table, unless it may be no table of edges.
pub(super) fn checked_columns(header: Option<&Row>, sample: &[Row], options: EdgeOptions) -> Result<Columns, String> {
    if options.columns.is_none() {
        lookalikes::check_rows(header, sample)?;
    }
    Columns::choose(header, sample, options)
}
