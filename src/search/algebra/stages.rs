//! The order in which a [trellis](super::trellis) takes the generators.
//!
//! A dial is *open* from the first generator that turns it to the last. The trellis has an entry for each value of the
//! open dials, so the order should keep few open. It is chosen greedily: close next the dial that opens the fewest others.
//! That follows a line or a ring, however its dials and moves are numbered.

use super::code::Code;

/// A trellis is never wider than this.
const MOST_ENTRIES: u64 = 1 << 25;

/// One generator's turn.
pub(super) struct Stage {
    pub generator: usize,
    /// For each open dial, from the one that varies fastest in a table: its size, and what the generator adds to it.
    pub shape: Vec<(u32, u32)>,
    /// The dials that are closed afterwards, each with its stride in the table when its turn comes.
    pub closed: Vec<(u32, u32)>,
}

impl Stage {
    pub fn entries(&self) -> usize {
        self.shape.iter().map(|&(size, _)| size as usize).product()
    }
}

/// Returns `None` if the trellis would be too wide.
pub(super) fn plan(code: &Code) -> Option<Vec<Stage>> {
    // For each dial, the generators that turn it and are still to come.
    let mut waiting = vec![Vec::new(); code.sizes.len()];
    for number in 0..code.generators.len() {
        if code.steps(number).len() > MOST_ENTRIES.ilog2() as usize {
            return None;
        }
        code.steps(number).iter().for_each(|&(dial, _)| waiting[dial as usize].push(number));
    }
    let (mut open, mut stages) = (Vec::<u32>::new(), Vec::new());
    let entries =
        |dials: &[u32]| dials.iter().fold(1u64, |all, &dial| all.saturating_mul(code.sizes[dial as usize].into()));
    let with = |open: &[u32], generators: &[usize]| {
        let mut dials = open.to_vec();
        for &(dial, _) in generators.iter().flat_map(|&number| code.steps(number)) {
            if dials.len() < 64 && !dials.contains(&dial) {
                dials.push(dial);
            }
        }
        dials
    };
    while stages.len() < code.generators.len() {
        let to_close = open.iter().map(|&dial| &waiting[dial as usize]).min_by_key(|own| entries(&with(&open, own)));
        let to_begin = || waiting.iter().filter(|own| !own.is_empty()).min_by_key(|own| own.len());
        let own = to_close.or_else(to_begin)?;
        let generator = own.iter().copied().min_by_key(|&number| entries(&with(&open, &[number])))?;
        open = with(&open, &[generator]);
        if entries(&open) > MOST_ENTRIES {
            return None;
        }
        let (steps, mut closed) = (code.steps(generator), Vec::new());
        let added = |dial: u32| steps.iter().find(|step| step.0 == dial).map_or(0, |step| step.1);
        let shape = open.iter().map(|&dial| (code.sizes[dial as usize], added(dial))).collect();
        steps.iter().for_each(|&(dial, _)| waiting[dial as usize].retain(|&number| number != generator));
        while let Some(place) = open.iter().position(|&dial| waiting[dial as usize].is_empty()) {
            closed.push((open.remove(place), entries(&open[..place]) as u32));
        }
        stages.push(Stage { generator, shape, closed });
    }
    Some(stages)
}
