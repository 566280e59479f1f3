//! The line of text that sums up an answer.

use super::fields::{Answer, Check, End};
use crate::data::{Plain, Strings, counted, grouped};
use crate::request::options::QuestionKind;
use crate::{Cost, Proof, Stop, Verdict};

/// `None` if the rest of the answer's text already says it all.
pub(super) fn summary(answer: &Answer) -> Option<String> {
    let moves = || length(answer.distance.map(u64::from), answer.cost);
    let shortest = if answer.has_costs { "cheapest" } else { "shortest" };
    let listed = || answer.states.as_ref().map_or(0, Strings::len);
    Some(match (&answer.end, answer.question) {
        (End::Error(message), _) => format!("error: {}", Plain(message)),
        (End::Unreachable(proof), _) => {
            let end = if *proof == Proof::StartBlocked { "start" } else { "goal" };
            let why =
                answer.blocked.map_or_else(|| why_unreachable(*proof).to_owned(), |why| format!("the {end} is {why}"));
            let nearest = answer.nearest.as_ref().map(|nearest| {
                format!(
                    "; the nearest, with a gap of {}, takes {}",
                    nearest.gap,
                    length(Some(nearest.distance.into()), nearest.cost)
                )
            });
            format!("no path: {why}{}", nearest.unwrap_or_default())
        }
        (End::Stopped(reason), QuestionKind::Top) if !answer.ranked.is_empty() => {
            format!("stopped: {}, after {}", why_stopped(*reason), counted(answer.ranked.len(), "path", "paths"))
        }
        (End::Stopped(reason), _) => match (answer.levels(), answer.lower_bound) {
            (Some(levels), _) => {
                format!("stopped: {}, after {}", why_stopped(*reason), counted(levels.len(), "level", "levels"))
            }
            (_, Some(bound @ 1..)) if answer.question.has_goals() => {
                format!("stopped: {}; any path has at least {}", why_stopped(*reason), counted(bound, "move", "moves"))
            }
            _ => match answer.cost_bound.filter(|&bound| bound != 0 && answer.question.has_goals()) {
                Some(bound) => format!("stopped: {}; any path costs at least {bound}", why_stopped(*reason)),
                None => format!("stopped: {}", why_stopped(*reason)),
            },
        },
        (_, QuestionKind::Path | QuestionKind::Trace | QuestionKind::Nearest) => moves(),
        (_, QuestionKind::Within) => {
            let bound = length(answer.lower_bound.map(u64::from), answer.cost_bound);
            format!("approximate: {}; the {shortest} has at least {bound}", moves())
        }
        (_, QuestionKind::Top) => {
            format!("{}, of which the first has {}", counted(answer.ranked.len(), "path", "paths"), moves())
        }
        (_, QuestionKind::AllStates) => {
            format!("{} on {shortest} paths of {}", counted(listed(), "state", "states"), moves())
        }
        (_, QuestionKind::Count | QuestionKind::All) => {
            let count = answer.count.as_deref().unwrap_or("0");
            let is_cut = |limit: &u64| count.parse::<u64>().map_or(true, |count| count > *limit);
            let shown = answer.paths.as_ref().map(|listing| listing.limit).filter(is_cut);
            let shown = shown.map(|limit| format!(", the first {} shown", grouped(limit))).unwrap_or_default();
            format!(
                "{} {shortest} {} of {}{shown}",
                grouped(count),
                if count == "1" { "path" } else { "paths" },
                moves()
            )
        }
        (_, QuestionKind::Census) => {
            let census = answer.census.as_ref()?;
            let resumed = census.resumed_at.map(|depth| format!(", resumed at level {depth}")).unwrap_or_default();
            format!("{} in {}{resumed}", census.states(), counted(census.levels.len(), "level", "levels"))
        }
        (_, QuestionKind::Distances) if answer.writing.is_late() => return None,
        (_, QuestionKind::Distances) => {
            format!("{} of all states within reach", if answer.has_costs { "least costs" } else { "distances" })
        }
        (_, QuestionKind::Hint) => {
            format!("{} to go, by {}", moves(), counted(listed(), "best next state", "best next states"))
        }
        (_, QuestionKind::Check) => {
            let legality = legality(answer.check.as_ref()?);
            match answer.verdict()? {
                Verdict::Shortest => format!("{legality}, and {shortest}"),
                _ if answer.distance.is_none() && answer.cost.is_none() => format!("{legality}; there is no path"),
                _ => format!("{legality}; the {shortest} has {}", moves()),
            }
        }
        (_, QuestionKind::SaveTable) => format!("saved the distances of {}", answer.census.as_ref()?.states()),
        (_, QuestionKind::Sample) => counted(listed(), "sample", "samples"),
        (_, QuestionKind::Neighbours) => counted(listed(), "neighbour", "neighbours"),
        (_, QuestionKind::Contains | QuestionKind::Own) => return None,
    })
}

fn why_unreachable(proof: Proof) -> &'static str {
    match proof {
        Proof::StartBlocked => "the start is dead or on a wall",
        Proof::GoalBlocked => "the goal is dead, on a wall or not in the list",
        Proof::Invariant => "the ends differ in something that no move changes",
        Proof::Exhausted => "nothing within reach of one end leads to the other",
    }
}

fn why_stopped(reason: Stop) -> &'static str {
    match reason {
        Stop::Depth => "the depth limit was reached",
        Stop::States => "it takes more states than the limit (--max-states)",
        Stop::Memory => "it takes more memory than the limit (--max-memory)",
        Stop::Time => "the time ran out",
        Stop::Cancelled => "cancelled",
        Stop::Cost => "the limit on cost was reached",
        Stop::Disk => "the disk is full",
        Stop::PeerLost => "another process was lost, or never joined",
        Stop::Damaged => "the table is damaged",
        Stop::NoStart => "no start is given",
        Stop::NoGoal => "no goal is given",
        Stop::BadStructure => "the space's bound is not that of its structure",
        Stop::NoPredecessors => "the space has no predecessors",
        Stop::NoHeuristic => "the space has no lower bound, and the question no heuristic",
        Stop::BadCost => "a cost is bad",
        Stop::CountsMoves => "the question counts moves, and these have costs",
    }
}

/// `4 moves`, `cost 9`, or `cost 9 in 4 moves`.
fn length(moves: Option<u64>, cost: Option<Cost>) -> String {
    let cost = cost.map(|cost| format!("cost {cost}"));
    Vec::from_iter(cost.into_iter().chain(moves.map(|moves| counted(moves, "move", "moves")))).join(" in ")
}

pub(super) fn legality(check: &Check) -> String {
    let ends = check.around.as_ref().map(|[from, to]| format!("from {} to {}", Plain(from), Plain(to)));
    match (check.bad_step, ends) {
        (Some(0), Some(ends)) => format!("not legal: it runs {ends}, and not from a start to a goal"),
        (Some(step), Some(ends)) => format!("not legal: step {step} is no move, {ends}"),
        (Some(_), None) => "not legal: it is empty".to_owned(),
        (None, _) => format!("legal, with {}", length(Some(check.moves as u64), check.cost)),
    }
}
