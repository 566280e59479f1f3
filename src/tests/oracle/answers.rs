//! The questions that list other paths, settle for a good one, or measure to the goals.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{Case, Reached, listed_distances, texts};

const TOP: usize = 6;

impl Case {
    pub(super) fn check_answers(&self, reached: &Reached, ask: &mut dyn FnMut(Value) -> Value) {
        let (distance, to_goals) = (self.distance(reached), self.to_goals(reached));
        let is_on_path = |state: &&String| {
            distance.is_some() && to_goals.get(*state).map(|rest| reached[*state].0 + rest) == distance
        };
        let on_path = Vec::from_iter(reached.keys().filter(is_on_path));
        assert_eq!(ask(json!({"all_states": true}))["on_path"], json!(distance.map(|_| on_path)));

        let (good, top) = (ask(json!({"within": 1.5})), ask(json!({"top": TOP})));
        let Some(distance) = distance else {
            return assert_eq!([&good["status"], &top["status"]], ["unreachable"; 2]);
        };
        let [moves, bound] = ["distance", "lower_bound"].map(|key| good[key].as_u64().unwrap());
        assert!(good["status"] == "approximate" && bound <= distance && 2 * moves <= 3 * bound, "{good}");
        self.assert_path(&good["path"], moves);

        let paths = top["paths"].as_array().unwrap();
        let lengths: Vec<u64> = serde_json::from_value(top["path_lengths"].clone()).unwrap();
        paths.iter().zip(&lengths).for_each(|(path, &moves)| self.assert_path(path, moves));
        assert!(paths.iter().map(texts).all(|path| BTreeSet::from_iter(&path).len() == path.len()));
        assert_eq!(BTreeSet::from_iter(paths.iter().map(texts)).len(), lengths.len());
        assert!(self.top(&to_goals).is_none_or(|wanted| wanted == lengths), "{top}");

        if self.goal_ending.is_none() {
            self.check_backward(&to_goals, ask);
        }
    }

    pub(super) fn check_nearest(&self, reached: &Reached, ask: &mut dyn FnMut(Value) -> Value) {
        let (answer, has_bound) = (
            ask(json!({"nearest": true})),
            ["grid", "lock", "slide"].map(Value::from).contains(&self.puzzle.keys["puzzle"]),
        );
        if answer["status"] == "error" {
            return assert!(!has_bound || self.goal_ending.is_some(), "{answer}");
        }
        assert_eq!(answer["distance"].as_u64(), self.distance(reached));
        if let Some(moves) = answer["nearest"]["distance"].as_u64() {
            let path = texts(&answer["nearest"]["path"]);
            assert!(answer["status"] == "unreachable" && reached[&path[moves as usize]].0 == moves, "{answer}");
        }
    }

    /// The moves to a goal from each state that the starts reach.
    fn to_goals(&self, reached: &Reached) -> BTreeMap<String, u64> {
        let mut before = BTreeMap::<String, Vec<&String>>::new();
        reached.keys().for_each(|state| {
            self.successors(state).into_iter().for_each(|next| before.entry(next).or_default().push(state))
        });
        let is_goal = |state: &&String| self.is_goal(state) && !self.puzzle.unlisted_starts.contains(*state);
        let (mut level, mut known) = (Vec::from_iter(reached.keys().filter(is_goal)), BTreeMap::new());
        for moves in 0..=reached.len() as u64 {
            level.retain(|&state| !known.contains_key(state) && known.insert(state.clone(), moves).is_none());
            level = level.iter().filter_map(|&state| before.get(state)).flatten().copied().collect();
        }
        known
    }

    /// The moves of the first paths, by taking partial ones best first. `None` if they are too many.
    fn top(&self, to_goals: &BTreeMap<String, u64>) -> Option<Vec<u64>> {
        let entry = |path: Vec<String>| Some((path.len() as u64 - 1 + to_goals.get(path.last()?)?, !path.len(), path));
        let (mut open, mut lengths) =
            (BTreeSet::from_iter(self.starts.iter().filter_map(|start| entry(vec![start.clone()]))), Vec::new());
        for _ in 0..300 {
            let Some((moves, _, path)) = open.pop_first().filter(|_| lengths.len() < TOP) else { return Some(lengths) };
            let last = &path[path.len() - 1];
            let onward = self.successors(last).into_iter().filter(|next| to_goals[last] > 0 && !path.contains(next));
            open.extend(onward.filter_map(|next| entry([&path[..], &[next]].concat())));
            lengths.extend((to_goals[last] == 0).then_some(moves));
        }
        None
    }

    fn check_backward(&self, to_goals: &BTreeMap<String, u64>, ask: &mut dyn FnMut(Value) -> Value) {
        let field = ask(json!({"distances": true, "backward": true}));
        let (listed, levels) =
            (listed_distances(&field["distances"]), &ask(json!({"census": true, "backward": true}))["levels"]);
        let mut entered = to_goals.iter().filter(|(state, _)| !self.puzzle.unlisted_starts.contains(*state));
        assert!(entered.all(|(state, moves)| listed.get(state) == Some(moves)), "{field}");
        let widths =
            (0..).map(|moves| listed.values().filter(|&&own| own == moves).count()).take_while(|&width| width > 0);
        assert_eq!(*levels, json!(Vec::from_iter(widths)));
        for (state, &moves) in listed.iter().filter(|(_, moves)| **moves > 0).take(50) {
            let steps = &field["next_steps"];
            let in_rows = || state.split(',').fold(steps, |part, along| &part[along.parse::<usize>().unwrap()]);
            let next = steps.get(state).unwrap_or_else(in_rows).as_str().unwrap();
            assert!(listed[next] == moves - 1 && self.successors(state).contains(next));
        }
        let samples = texts(&ask(json!({"sample": 3, "at": 1, "backward": true}))["samples"]);
        assert!(
            samples.len() as u64 == levels[1].as_u64().unwrap_or(0).min(3)
                && samples.iter().all(|state| listed[state] == 1)
        );
    }
}
