//! Runs the same work on wavemeet and on its peers, checks that the answers agree, and prints the ratios.
//!
//! `benches/peers/run [NAME ...]` builds everything and runs the named benchmarks, or all.

mod answers;
mod costs;
mod grids;
mod hard;
mod implicit;
mod indexes;
mod locks;
mod measure;
mod mechanisms;
mod own_spaces;
mod permutations;
mod ranks;
mod stored;
mod sweeps;
mod top_spin;
mod values;
mod words;

use measure::Bench;

type Benchmark = (&'static str, fn(&Bench));

const BENCHMARKS: [Benchmark; 40] = [
    ("lock-census", sweeps::lock),
    ("switch-census", sweeps::switches),
    ("wheels", sweeps::wheels),
    ("span", mechanisms::span),
    ("tied", mechanisms::tied),
    ("own-dials", mechanisms::own_dials),
    ("lock-sizes", mechanisms::sizes),
    ("hashed", permutations::hashed),
    ("structs", values::structs),
    ("small-lock", locks::small),
    ("guided", locks::random_dead_ends),
    ("walled", locks::walled),
    ("word-pairs", words::pairs),
    ("word-graph", words::whole_graph),
    ("polish", words::polish),
    ("serve", words::serve),
    ("grid-census", grids::census),
    ("maze", grids::maze),
    ("pancakes", permutations::pancakes),
    ("cube", permutations::cube),
    ("fifteen", permutations::fifteen),
    ("fifteen-cached", permutations::fifteen_cached),
    ("hard", hard::cubes),
    ("top-spin", top_spin::race),
    ("disk", stored::disk),
    ("cluster", stored::cluster),
    ("own-spaces", own_spaces::all),
    ("digits", costs::digits),
    ("octile", costs::octile),
    ("tolls", costs::tolls),
    ("top", answers::top),
    ("slices", answers::slices),
    ("field", answers::field),
    ("voxels", answers::voxels),
    ("within", answers::within),
    ("roads", indexes::roads),
    ("rooms", indexes::rooms),
    ("terrain", indexes::terrain),
    ("ladders", indexes::ladders),
    ("threads", sweeps::threads),
];

fn main() {
    let names: Vec<String> = std::env::args().skip(1).collect();
    if let [child, side] = &names[..]
        && child == "--hashed-child"
    {
        return permutations::hashed_child(side);
    }
    if let Some(unknown) = names.iter().find(|name| BENCHMARKS.iter().all(|(known, _)| known != name)) {
        eprintln!("there is no benchmark {unknown}; they are {}", BENCHMARKS.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    // Freeing one large block teaches glibc to keep its heap, which spares the peers a page fault on every call.
    drop(std::hint::black_box(vec![0u8; 30 << 20]));
    let bench = Bench::new();
    for (_, run) in BENCHMARKS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        run(&bench);
    }
}
