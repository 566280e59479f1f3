//! Counts the stacks of 12 pancakes at each distance with disk-based-bfs, in about 48 MiB. Its argument is an empty folder.

#[path = "../../peers/src/ranks.rs"]
mod ranks;

use std::sync::Mutex;

use disk_based_bfs::builder::BfsBuilder;
use disk_based_bfs::callback::BfsCallback;
use disk_based_bfs::expander::BfsExpander;
use disk_based_bfs::provider::{BfsSettingsProvider, ChunkFilesBehavior, UpdateFilesBehavior};
use ranks::{flips, rank, unrank};

const STATES: usize = 479_001_600;
/// One for each bottom pancake, so that all flips but one stay in their chunk.
const CHUNKS: usize = 12;

#[derive(Clone)]
struct Pancakes;

impl BfsExpander<11> for Pancakes {
    fn expand(&mut self, node: u64, next: &mut [u64; 11]) {
        // A rank's highest digit is the first nibble, and a flip begins there, so the stack is turned over for it.
        let turned = |stack| flips::<11>(stack)[10];
        *next = flips::<11>(turned(unrank::<12>(node as usize))).map(|stack| rank::<12>(turned(stack)) as u64);
    }
}

/// Each clone counts on its own, and files its count under the depth and the chunk.
#[derive(Clone)]
struct Counter<'a>([u64; 16], &'a Mutex<[[u64; CHUNKS]; 16]>);

impl BfsCallback for Counter<'_> {
    fn new_state(&mut self, depth: usize, _: u64) {
        self.0[depth] += 1;
    }

    /// The last level in memory is reported as chunk 0, and then again chunk by chunk, which replaces that count.
    fn end_of_chunk(&self, depth: usize, chunk: usize) {
        self.1.lock().unwrap()[depth][chunk] = self.0[depth];
    }
}

struct Files;

impl BfsSettingsProvider for Files {
    fn chunk_root_idx(&self, _: usize) -> usize {
        0
    }

    fn update_files_behavior(&self, _: usize) -> UpdateFilesBehavior {
        UpdateFilesBehavior::DontMerge
    }

    fn chunk_files_behavior(&self, _: usize) -> ChunkFilesBehavior {
        ChunkFilesBehavior::Delete
    }
}

fn main() {
    let (folder, levels) = (std::env::args().nth(1).expect("a folder is named"), Mutex::new([[0; CHUNKS]; 16]));
    BfsBuilder::new()
        .threads(std::thread::available_parallelism().map_or(1, Into::into))
        .chunk_size_bytes(STATES / 8 / CHUNKS)
        .update_memory(24 << 20)
        .initial_memory_limit(4 << 20)
        .available_disk_space_limit(1 << 30)
        .initial_states(&[0])
        .state_size(STATES as u64)
        .root_directories(&[folder.into()])
        .sync_filesystem(false)
        .use_compression(false)
        .expander(Pancakes)
        .callback(Counter([0; 16], &levels))
        .settings_provider(Files)
        .run()
        .expect("the settings fit together");
    let widths = levels.into_inner().unwrap().map(|chunks| chunks.iter().sum::<u64>());
    let levels = Vec::from_iter(widths.into_iter().take_while(|&width| width > 0));
    println!("{{\"levels\": {levels:?}}}");
}
