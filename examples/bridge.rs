//! Four people cross a bridge at night. They have one torch, and at most two cross at once, at the slower one's pace.

use wavemeet::{CostError, ValueSearch, from_value_moves};

const MINUTES: [u32; 4] = [1, 2, 5, 10];

/// Who, and whether the torch, is on the far side.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Across {
    people: [bool; 4],
    torch: bool,
}

/// Each crossing is labelled with the minutes of the two who go. One who goes alone is named twice.
fn crossings(now: &Across) -> Vec<((u32, u32), Across)> {
    let with_torch = || (0..4).filter(|&person| now.people[person] == now.torch);
    let pairs = with_torch()
        .flat_map(|slower| with_torch().filter(move |&faster| faster <= slower).map(move |faster| (faster, slower)));
    let cross = |(faster, slower): (usize, usize)| {
        let mut next = Across { torch: !now.torch, ..*now };
        (next.people[faster], next.people[slower]) = (next.torch, next.torch);
        ((MINUTES[faster], MINUTES[slower]), next)
    };
    pairs.map(cross).collect()
}

fn main() -> Result<(), CostError> {
    let (search, start) =
        (ValueSearch::new(from_value_moves(crossings)), [Across { people: [false; 4], torch: false }]);
    let cheapest = search.ask(&start).until(|now| now.people == [true; 4]).by_cost(|&(_, slower)| slower).path()?;
    let minutes = cheapest.cost().expect("they can cross");
    for (faster, slower) in cheapest.found().expect("they can cross").labels() {
        if faster == slower { println!("{slower} goes alone") } else { println!("{faster} and {slower} go together") }
    }
    println!("{minutes} minutes");
    assert_eq!(minutes, 17);
    Ok(())
}
