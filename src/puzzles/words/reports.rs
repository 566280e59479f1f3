//! The questions about a whole list: `--stats`, `--draw` and `--export`.

use serde_json::{Value, json};

use super::draw::WordDrawOptions;
use super::list::{WordList, WordListOptions};
use super::stats::{WordStatsOptions, WordStatsRow};
use crate::data::{PuzzleError, counted, refuse, seconds};
use crate::puzzles::family::OwnQuestion;
use crate::puzzles::report::{Report, field};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Method};

/// `spelling` is how a further file of words is read.
pub(super) fn answer(
    list: &WordList,
    spelling: &WordListOptions,
    question: OwnQuestion,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<Report, PuzzleError> {
    let options = question.options;
    if question.has_dead {
        refuse!("{OPT_STATS}, {OPT_DRAW} and {OPT_EXPORT} go by the whole list, and take no dead states");
    }
    let size = |key| options.number(key).map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    let length = size("length");
    if length.is_some() && list.moves.edits && !options.flag("stats") {
        refuse!(
            "with {OPT_EDITS} a ladder runs through words of all lengths, so {OPT_LENGTH} goes only with {OPT_STATS}"
        );
    } else if options.number("draw").is_some() && list.words.lacks_forms {
        refuse!(
            "the list is only the stems of a dictionary, so words that it lacks could beat a pair's distance; \
             put its .aff beside it, or insist with {OPT_FORMAT} hunspell"
        );
    }
    let list = &list.expanded(length, budget)?;
    if let Some(length) = length.filter(|&length| list.words.text(length).is_empty()) {
        notes.push(format!("the list has no words of length {length}"));
    }
    if options.flag("stats") {
        let wanted =
            WordStatsOptions { length, histogram: options.flag("histogram"), hardest: size("hardest").unwrap_or(0) };
        return Ok(stats(list, &wanted, budget));
    }

    let graph = list.indexed(length, budget)?;
    let as_csv = |report| Ok(Report { text_key: Some("csv"), ..report });
    match options.text("export") {
        Some("edges") => return as_csv(Report::of_text(graph.edges_csv(), Method::Bfs)),
        Some(_) => return as_csv(Report::of_text(graph.words_csv(budget)?, Method::Bfs)),
        None => {}
    }
    let (count, [least, most], is_unique) = (size("draw").unwrap_or(0), question.at, options.flag("unique"));
    let mut wanted = WordDrawOptions::new(count, least).up_to(most).unique(is_unique).seed(question.seed);
    if let Some(source) = options.file("common") {
        let common = WordList::read(source, spelling, budget)?;
        notes.extend_from_slice(common.notes());
        wanted = wanted.common(graph.states_of(&common, budget)?);
    }
    let pairs = graph.draw_with_distances(&wanted, budget)?;
    if pairs.len() < count {
        let found = if pairs.is_empty() {
            "no pair is".to_owned()
        } else {
            format!("only {}", counted(pairs.len(), "pair is", "pairs are"))
        };
        let way = if options.file("common").is_some() { " by way of common words" } else { "" };
        let from = if least == most { "exactly".to_owned() } else { format!("{least} to") };
        let only = if is_unique { " with one shortest ladder" } else { "" };
        notes.push(format!("{found} {from} {} apart{way}{only}", counted(most, "move", "moves")));
    }
    let spelled = || pairs.iter().map(|&(start, goal, moves)| (graph.words.word(start), graph.words.word(goal), moves));
    let _room = Reservation::new(pairs.len() * 256, budget)?;
    let text: String = spelled().map(|(start, goal, _)| format!("{start} {goal}\n")).collect();
    Ok(Report { fields: vec![field("pairs", &spelled().collect::<Vec<_>>())], ..Report::of_text(text, Method::Bfs) })
}

fn stats(list: &WordList, options: &WordStatsOptions, budget: &Budget) -> Report {
    let (load_time, stats) = (budget.elapsed(), list.stats(options, budget));
    let mut fields = vec![
        field("lengths", &stats.rows().iter().map(json_row).collect::<Vec<_>>()),
        field("load_seconds", &load_time.as_secs_f64()),
        field("index_seconds", &stats.index_time().as_secs_f64()),
        field("search_seconds", &stats.search_time().as_secs_f64()),
    ];
    fields.extend((options.hardest > 0).then(|| field("hardest", &stats.hardest())));
    let [load, index, search] = [load_time, stats.index_time(), stats.search_time()].map(seconds);
    let text = format!("{stats}\nload {load}, index {index}, search {search}\n");
    Report { fields, stopped: stats.stopped(), ..Report::of_text(text, Method::Bfs) }
}

fn json_row(row: &WordStatsRow) -> Value {
    let mut json = json!({
        "length": row.length,
        "words": row.words,
        "edges": row.edges,
        "components": row.components,
        "largest": row.largest,
        "isolated": row.isolated,
        "diameter": row.diameter(),
        "longest": row.longest(),
    });
    row.histogram().inspect(|&histogram| json["histogram"] = histogram.into());
    json
}
