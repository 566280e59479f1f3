//! Maps with a row on each line: tells a table from a drawing, and both from the titles and sizes above them.

use super::drawing::{Drawing, has_word};
use super::rows::{MAX_SIDE, MapOptions, Row};
use super::table::{Table, is_table};
use crate::formats::table::Separator;
use crate::formats::{PuzzleError, counted, refuse};

/// Whether lines are a table is judged on about this many bytes.
const SAMPLE_BYTES: usize = 16 << 10;
const MOST_TITLES: usize = 5;

#[derive(Clone, Copy)]
enum Rows {
    Table(Table),
    Drawing(Drawing),
}

pub(super) struct Layout {
    rows: Rows,
    /// The lines before the first row.
    pub above: usize,
    /// The rows and columns that the file declares. Only in a Moving AI map is their order known.
    pub declared: Option<[u32; 2]>,
    pub is_moving_ai: bool,
    warnings: Vec<String>,
}

/// A Markdown fence around a pasted map, or the line that tells Excel the separator.
fn is_wrapping(line: &str) -> bool {
    line.starts_with("sep=") || line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic))
}

impl Layout {
    fn of(rows: Rows) -> Self {
        Self { rows, above: 0, declared: None, is_moving_ai: false, warnings: Vec::new() }
    }

    pub fn literal(head: &str) -> Self {
        Self::of(Rows::Drawing(Drawing::literal(&Vec::from_iter(head.lines()))))
    }

    pub fn is_moving_ai(head: &str) -> bool {
        head.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("type "))
    }

    pub fn moving_ai(head: &str, file: &str) -> Result<Self, String> {
        let header: Vec<String> = head.lines().take(12).map(|line| line.trim().to_ascii_lowercase()).collect();
        let side = |name| header.iter().find_map(|line| line.strip_prefix(name)?.trim().parse::<u64>().ok());
        match (header.iter().position(|line| line == "map"), side("height"), side("width")) {
            (Some(_), Some(rows), Some(columns)) if rows.max(columns) > u64::from(MAX_SIDE) => {
                refuse!("{file} declares {rows} × {columns} cells, and the limit is {MAX_SIDE} a side")
            }
            (Some(last), Some(rows), Some(columns)) => {
                let declared = Some([rows as u32, columns as u32]);
                Ok(Self {
                    above: last + 1,
                    declared,
                    is_moving_ai: true,
                    ..Self::of(Rows::Drawing(Drawing::trimmed(0)))
                })
            }
            _ => refuse!("{file} starts as a Moving AI map, but lacks a \"height\", \"width\" or \"map\" line"),
        }
    }

    /// The layout of a file that opens with `head`. With `must_be_table`, it is one whatever it looks like.
    pub fn detect(head: &str, options: &MapOptions, must_be_table: bool) -> Self {
        let (numbers, lines): (Vec<usize>, Vec<&str>) =
            head.lines().enumerate().filter(|(_, line)| !line.trim().is_empty() && !is_wrapping(line)).unzip();
        let sample = |from: usize| {
            let ends = lines[from..].iter().scan(0, |bytes, line| Some(std::mem::replace(bytes, *bytes + line.len())));
            &lines[from..][..ends.take_while(|&before| before < SAMPLE_BYTES).count()]
        };
        let walls = options.wall_characters(false);
        let known = walls.clone() + &options.marks.concat();
        // A character is not a separator if it has a cost, and nor is `|` if it draws the walls.
        let (named, has_values) = options.costs.map_or((&[][..], false), |rule| (rule.named, rule.are_values));
        let is_drawn =
            |byte: u8| named.iter().any(|named| named.0 == char::from(byte)) || byte == b'|' && walls.contains('|');
        let separator = |lines: &[&str]| {
            let mut usual =
                Separator::USUAL.into_iter().filter(|one| !matches!(*one, Separator::Byte(byte) if is_drawn(byte)));
            let splits = |one: &Separator| lines.last().is_some_and(|last| one.cells(last).nth(1).is_some());
            usual.clone().find(|&one| is_table(lines, one)).or_else(|| {
                usual
                    .find(splits)
                    .filter(|&one| must_be_table || has_values && one == Separator::Byte(b',') && !walls.contains(','))
            })
        };

        let titles = titles(sample(0), separator(sample(0)).is_some());
        let (sizes, mut warnings) = (sizes(&lines[titles..], separator), Vec::new());
        let first = titles + sizes.as_ref().map_or(0, |sizes| sizes.lines);
        let (rows, first) = match separator(sample(first)) {
            Some(separator) => {
                let (table, above) = Table::detect(sample(first), separator, &known, has_values);
                let advice = "if its rows only end in a separator, take that out";
                warnings.extend(
                    table
                        .has_blank_end
                        .then(|| format!("its last column is empty, and was read as open cells; {advice}")),
                );
                (Rows::Table(table), first + above)
            }
            None => {
                let is_double_spaced =
                    numbers[first..].len() > 2 && numbers[first..].windows(2).all(|two| two[1] > two[0] + 1);
                (Rows::Drawing(Drawing::detect(&lines[first..], &known, is_double_spaced)), first)
            }
        };
        if first > 0 {
            let what =
                if sizes.as_ref().is_some_and(|sizes| sizes.lines > 0) { "sizes or title" } else { "title or header" };
            warnings.push(format!("skipped {} of {what} above the map", counted(first, "line", "lines")));
        } else if sizes.as_ref().is_some_and(|sizes| sizes.numbers.contains(&(lines.len() as u32 - 1))) {
            warnings.push("its first line was read as a row; if it holds the map's sizes, take it out".to_owned());
        }
        let declared = sizes.filter(|sizes| sizes.lines > 0).and_then(|sizes| sizes.numbers.try_into().ok());
        Self { above: if first > 0 { numbers[first - 1] + 1 } else { 0 }, declared, warnings, ..Self::of(rows) }
    }

    /// Calls `take` with the rows that a line gives.
    pub fn read(
        &mut self,
        line: &str,
        mut take: impl FnMut(&Row) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        match &mut self.rows {
            _ if is_wrapping(line) => Ok(()),
            Rows::Table(table) => table.row(line).map_or(Ok(()), |row| take(&row)),
            Rows::Drawing(drawing) => drawing.read(line, take),
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let drawing = if let Rows::Drawing(drawing) = &self.rows { Some(drawing) } else { None };
        self.warnings.iter().cloned().chain(drawing.into_iter().flat_map(Drawing::warnings))
    }
}

/// How many lines at the top hold words, or open with a semicolon as in Sokoban, where the rows below do not.
fn titles(lines: &[&str], is_table: bool) -> usize {
    let is_title = |line: &&&str| has_word(line) || line.starts_with("; ");
    let titles = lines.iter().take(MOST_TITLES).take_while(is_title).count();
    let below = &lines[titles..];
    // A row may spell a word by chance, but then it is as wide as the others.
    let is_row =
        |line: &&str| below.iter().all(|row| row.chars().count() == line.chars().count()) && !line.trim().contains(' ');
    let are_titles =
        !is_table && below.iter().filter(is_title).count() * 2 < below.len() && !lines[..titles].iter().all(is_row);
    if are_titles { titles } else { 0 }
}

/// Whole numbers above a map.
struct Sizes {
    numbers: Vec<u32>,
    /// The lines that they take, or 0 if they may just as well be a row.
    lines: usize,
}

fn sizes(lines: &[&str], separator: impl Fn(&[&str]) -> Option<Separator>) -> Option<Sizes> {
    let numbers = |line: &str| {
        let cells = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|cell| !cell.is_empty());
        let numbers: Option<Vec<u32>> =
            cells.take(4).map(|cell| cell.parse().ok().filter(|_| !cell.starts_with(['0', '+']))).collect();
        numbers.filter(|numbers| (1..=3).contains(&numbers.len()))
    };
    // There may be one line for each side.
    let count = if lines.len() > 3 && lines[..2].iter().all(|line| numbers(line).is_some_and(|own| own.len() == 1)) {
        2
    } else {
        1
    };
    let (top, below) = lines.split_at_checked(count).filter(|(_, below)| !below.is_empty())?;
    let (numbers, below) =
        (top.iter().map(|line| numbers(line)).collect::<Option<Vec<_>>>()?.concat(), &below[..below.len().min(8)]);
    let filled = |separator: Separator, line| separator.cells(line).filter(|cell| !cell.is_empty()).count();
    let (width, may_be_row) = match separator(below) {
        Some(separator) => (
            separator.cells(below[0]).count(),
            separator.cells(top[0]).count() == separator.cells(below[0]).count()
                && filled(separator, top[0]) == filled(separator, below[0]),
        ),
        None => (
            below[0].trim().chars().count(),
            numbers.len() == count && top[0].trim().len() == below[0].trim().chars().count(),
        ),
    };
    let has_digits = below.iter().any(|row| row.contains(|c: char| c.is_ascii_digit()));
    let fits = numbers
        .iter()
        .any(|&size| size as usize == width || size as usize + 1 == width || size as usize == lines.len() - count);
    match may_be_row {
        true => (numbers.len() == 2 && numbers.contains(&2) && count == 1).then_some(Sizes { numbers, lines: 0 }),
        false => (fits || !has_digits).then_some(Sizes { numbers, lines: count }),
    }
}
