//! Benchmarks of several lists as one SVG picture: a bar for each method at its best, on a logarithmic scale.

use super::comparison::titled;
use super::results::WordBench;
use crate::data::{Plain, counted, grouped};

const WIDTH: usize = 860;
/// Where the bars start, and the room that they have.
const LEFT: f64 = 240.0;
const SPAN: f64 = 460.0;
const LINE: usize = 15;
const TOP: usize = 92;
const COLOURS: [(&str, &str); 4] =
    [("bfs", "#9aa5b1"), ("bidirectional", "#56b4e9"), ("auto", "#0072b2"), ("index", "#009e73")];

impl WordBench {
    /// An SVG picture that compares the rates of these lists, each under its name.
    pub fn chart<'a>(lists: impl IntoIterator<Item = (&'a str, &'a Self)>) -> String {
        let (lists, power) = (titled(lists), |rate: f64| rate.max(2.0).log10());
        let powers = || lists.iter().flat_map(|(_, bench)| &bench.rows).flat_map(|row| row.spread).map(power);
        let least = powers().reduce(f64::min).map_or(0, |power| power.ceil() as u32 - 1);
        let most = powers().reduce(f64::max).map_or(1, |power| power.ceil() as u32);
        let x = |power: f64| LEFT + SPAN * (power - f64::from(least)) / f64::from(most - least);
        let height = TOP + LINE * (COLOURS.len() + 1) * lists.len();

        let mut svg = heading(height);
        for power in least..=most {
            let (x, label) = (x(power.into()), grouped(10u64.pow(power)));
            svg.push(format!(r##"<path d="M{x:.1} {TOP}V{height}" stroke="#ddd"/>"##));
            svg.push(format!(r##"<text x="{x:.1}" y="{}" text-anchor="middle" fill="#666">{label}</text>"##, TOP - 6));
        }
        for (top, (title, bench)) in (TOP + LINE..).step_by(LINE * (COLOURS.len() + 1)).zip(&lists) {
            let (words, edges) = (counted(bench.words, "word", "words"), counted(bench.edges, "edge", "edges"));
            svg.push(format!(r#"<text x="12" y="{}" font-weight="bold">{}</text>"#, top + LINE, escaped(title)));
            svg.push(format!(r##"<text x="12" y="{}" fill="#666">{words}, {edges}</text>"##, top + 2 * LINE));
            for (y, (method, colour)) in (top..).step_by(LINE).zip(COLOURS) {
                let Some(row) = bench.fastest(|row| row.method == method) else { continue };
                let [slowest, fastest, end] = [row.spread[0], row.spread[1], row.per_second].map(|rate| x(power(rate)));
                let (rate, threads) = (grouped(row.per_second.round()), counted(row.threads, "thread", "threads"));
                svg.push(format!(r#"<path d="M{LEFT} {}H{end:.1}" stroke="{colour}" stroke-width="12"/>"#, y - 4));
                svg.push(format!(r#"<path d="M{slowest:.1} {}H{fastest:.1}" stroke="black"/>"#, y - 4));
                svg.push(format!(r#"<text x="{:.1}" y="{y}">{rate} on {threads}</text>"#, fastest + 6.0));
            }
        }
        svg.join("\n") + "\n</svg>\n"
    }
}

/// The elements above the scale.
fn heading(height: usize) -> Vec<String> {
    let (version, processor) = (env!("CARGO_PKG_VERSION"), escaped(&processor()));
    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        r#"<text x="12" y="22" font-size="15">Shortest ladders a second</text>"#.to_owned(),
        format!(
            r##"<text x="12" y="40" fill="#666">wavemeet {version} on {processor}. A black line is the spread.</text>"##
        ),
    ];
    for (x, (method, colour)) in (LEFT as usize..).step_by(115).zip(COLOURS) {
        svg.push(format!(r#"<rect x="{x}" y="52" width="12" height="12" fill="{colour}"/>"#));
        svg.push(format!(r#"<text x="{}" y="62">{method}</text>"#, x + 17));
    }
    svg
}

/// Its model where Linux names one, and otherwise its architecture.
fn processor() -> String {
    let facts = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}

fn escaped(text: &str) -> String {
    Plain(text)
        .to_string()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "")
}
