//! Moving AI scenarios: a `version` line, and then a bucket, a map, its size, two cells and a length on each line.

pub(super) fn is_header(line: &str) -> bool {
    let number = line.trim().strip_prefix("version").filter(|number| number.starts_with([' ', '\t']));
    number.is_some_and(|number| number.trim().parse::<f32>().is_ok())
}

pub(super) struct Line {
    /// The map's rows and columns.
    pub map_size: (u32, u32),
    /// The start and the goal, as `ROW,COL`.
    pub ends: [String; 2],
    /// Is its length no whole number?
    pub has_diagonals: bool,
}

/// The fields are counted from the end, since the map's name may hold spaces.
pub(super) fn parse(line: &str) -> Option<Line> {
    let mut fields = line.split_whitespace().rev();
    let length: f64 = fields.next()?.parse().ok()?;
    let [to_y, to_x, y, x, height, width] = [(); 6].map(|()| fields.next()?.parse::<u32>().ok());
    fields.nth(1)?;
    let ends = [format!("{},{}", y?, x?), format!("{},{}", to_y?, to_x?)];
    Some(Line { map_size: (height?, width?), ends, has_diagonals: length.fract() != 0.0 })
}
