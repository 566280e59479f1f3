//! Benchmarks of several lists as one SVG picture: a bar for each row, on a logarithmic scale.

use super::results::WordBench;
use crate::data::{Plain, counted, grouped};

const WIDTH: usize = 760;
/// Where the bars start, and the room that they have.
const LEFT: f64 = 190.0;
const SPAN: f64 = 490.0;
const LINE: usize = 20;
const TOP: usize = 56;

impl WordBench {
    /// An SVG picture that compares the rates of these lists, each under its name.
    pub fn chart<'a>(lists: impl IntoIterator<Item = (&'a str, &'a Self)>) -> String {
        let lists = Vec::from_iter(lists);
        let powers = || lists.iter().flat_map(|(_, bench)| &bench.rows).map(|row| row.per_second.max(2.0).log10());
        let least = powers().reduce(f64::min).map_or(0, |power| power.ceil() as u32 - 1);
        let most = powers().reduce(f64::max).map_or(1, |power| power.ceil() as u32);
        let x = |power: f64| LEFT + SPAN * (power - f64::from(least)) / f64::from(most - least);
        let height = TOP + LINE * lists.iter().map(|(_, bench)| bench.rows.len() + 2).sum::<usize>();

        let mut svg = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#
            ),
            r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
            r#"<text x="12" y="22" font-size="15">Shortest ladders found in a second, on a logarithmic scale</text>"#
                .to_owned(),
        ];
        for power in least..=most {
            let (x, label) = (x(power.into()), grouped(10u64.pow(power)));
            svg.push(format!(r##"<path d="M{x:.1} {TOP}V{height}" stroke="#ddd"/>"##));
            svg.push(format!(r##"<text x="{x:.1}" y="{}" text-anchor="middle" fill="#666">{label}</text>"##, TOP - 6));
        }
        let mut y = TOP;
        for (name, bench) in lists {
            let (words, edges) = (counted(bench.words, "word", "words"), counted(bench.edges, "edge", "edges"));
            y += LINE;
            svg.push(format!(r#"<text x="12" y="{y}" font-weight="bold">{}: {words}, {edges}</text>"#, escaped(name)));
            for row in &bench.rows {
                y += LINE;
                let (end, threads) = (x(row.per_second.max(2.0).log10()), counted(row.threads, "thread", "threads"));
                let colour = match row.method {
                    "bfs" => "#9aa5b1",
                    "bidirectional" => "#56b4e9",
                    "auto" => "#0072b2",
                    _ => "#009e73",
                };
                svg.push(format!(r#"<text x="24" y="{y}">{}, {threads}</text>"#, row.method));
                svg.push(format!(r#"<path d="M{LEFT} {}H{end:.1}" stroke="{colour}" stroke-width="14"/>"#, y - 4));
                svg.push(format!(r#"<text x="{:.1}" y="{y}">{}</text>"#, end + 6.0, grouped(row.per_second.round())));
            }
            y += LINE;
        }
        svg.join("\n") + "\n</svg>\n"
    }
}

fn escaped(text: &str) -> String {
    Plain(text)
        .to_string()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "")
}
