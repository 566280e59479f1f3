//! The state of a census after a level. Once a manifest has its name, that level is safe.

use super::folder::{Folder, Name};
use super::layout::Summary;
use super::plan::Geometry;
use super::segments::{Part, Segment};
use crate::files::error::StorageError;
use crate::files::fingerprint::Fingerprint;
use crate::files::header::Kind;
use crate::files::reader::BlockReader;
use crate::files::writer::replace;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::census::FARTHEST;

const KIND: Kind = Kind(b"CENS");

pub(super) struct Manifest {
    /// The starts, the dead states, and the place of this process in its cluster.
    pub question: Fingerprint,
    pub geometry: Geometry,
    /// The number for the next file of states.
    pub next_file: u64,
    /// The parts that this process owns.
    pub parts: Vec<Part>,
    /// The width of each level, over all processes. The last is 0 once the census is complete.
    pub widths: BudgetedVec<u64>,
    /// The rows of the least states of each level, end to end.
    least: BudgetedVec<u8>,
    row_bytes: usize,
}

impl Manifest {
    pub fn new(question: Fingerprint, geometry: Geometry, own_parts: usize, row_bytes: usize) -> Self {
        let (widths, least) = Default::default();
        Self { question, geometry, next_file: 0, parts: vec![Part::default(); own_parts], widths, least, row_bytes }
    }

    pub fn add_level(&mut self, level: &Summary, budget: &Budget) -> Result<(), Stop> {
        self.widths.reserve(1, budget)?;
        self.least.extend(&level.least, budget).and_then(|()| self.widths.push(level.width, budget))
    }

    /// The rows of the least states of a level.
    pub fn least(&self, depth: usize) -> &[u8] {
        let bytes = |widths| count_least(widths) * self.row_bytes;
        &self.least[bytes(&self.widths[..depth])..][..bytes(&self.widths[depth..=depth])]
    }

    pub fn is_complete(&self) -> bool {
        self.widths.last() == Some(&0)
    }

    /// The files of states that it refers to.
    pub fn state_files(&self) -> Vec<Name> {
        let mut names: Vec<Name> =
            self.parts.iter().flat_map(|part| [&part.frontier, &part.known]).filter_map(Segment::name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Its own file, and those that it refers to.
    pub fn files(&self) -> Vec<Name> {
        [self.state_files(), vec![Name::Manifest(self.widths.len() as u64)]].concat()
    }

    /// Syncs its files of states, and then writes it.
    pub fn save(&self, folder: &Folder, budget: &Budget) -> Result<(), StorageError> {
        folder.sync(&self.state_files(), budget)?;
        replace(&folder.file(Name::Manifest(self.widths.len() as u64)), KIND, folder.rules, budget, |writer| {
            writer.put_words(self.question.to_words())?;
            writer.put_words(self.geometry.to_words())?;
            writer.put_words([self.parts.len(), self.widths.len()].map(|count| count as u64))?;
            writer.put_words([self.next_file])?;
            for Part { frontier, width, known } in &self.parts {
                writer.put_words([*width])?;
                writer.put_words(
                    [frontier, known].into_iter().flat_map(|own| [own.file, own.bytes.start, own.bytes.end]),
                )?;
            }
            writer.put_words(self.widths.iter().copied())?;
            writer.put(&self.least)
        })
    }

    pub fn load(
        folder: &Folder,
        levels: u64,
        question: Fingerprint,
        row_bytes: usize,
        budget: &Budget,
    ) -> Result<Self, StorageError> {
        let mut reader = BlockReader::open(&folder.file(Name::Manifest(levels)), KIND, folder.rules)?;
        if [reader.word()?, reader.word()?] != question.to_words() {
            return Err(StorageError::OtherCensus(folder.path.clone()));
        }
        let (geometry, own_parts, own_levels) =
            (Geometry::from_words([reader.word()?, reader.word()?]), reader.word()?, reader.word()?);
        let is_sound = |geometry: &Geometry| own_levels == levels && levels > 0 && own_parts <= geometry.parts as u64;
        let mut manifest =
            Self::new(question, geometry.filter(is_sound).ok_or_else(|| reader.damaged())?, 0, row_bytes);
        manifest.next_file = reader.word()?;
        for _ in 0..own_parts {
            let width = reader.word()?;
            let mut segment =
                || Ok::<_, StorageError>(Segment { file: reader.word()?, bytes: reader.word()?..reader.word()? });
            manifest.parts.push(Part { width, frontier: segment()?, known: segment()? });
        }
        for _ in 0..levels {
            manifest.widths.push(reader.word()?, budget)?;
        }
        for _ in 0..count_least(&manifest.widths) {
            manifest.least.extend(reader.take(row_bytes)?, budget)?;
        }
        Ok(manifest)
    }
}

fn count_least(widths: &[u64]) -> usize {
    widths.iter().map(|&width| width.min(FARTHEST as u64) as usize).sum()
}
