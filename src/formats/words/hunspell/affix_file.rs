//! Finds the `.aff` of a dictionary, and splits it into lines of fields.
//!
//! It is kept as bytes, since a flag is a byte that need not be text in the file's encoding.

use std::borrow::Cow;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};

use crate::Budget;
use crate::data::{PuzzleError, message, quoted};
use crate::formats::Source;
use crate::formats::reader::Reader;
use crate::runtime::vec::BudgetedVec;

const MAX_FILE: u64 = 64 << 20;

pub(in crate::formats::words) struct AffixFile {
    name: String,
    bytes: BudgetedVec<u8>,
    /// That of both files.
    pub encoding: &'static Encoding,
}

impl AffixFile {
    /// The one beside a dictionary, if there is one.
    pub fn beside(dictionary: &Source, budget: &Budget) -> Result<Option<Self>, PuzzleError> {
        let Some(source) = path_beside(dictionary).map(Source::file) else { return Ok(None) };
        let bytes = Reader::open(&source, MAX_FILE, budget)?.into_bytes(budget)?;
        let mut file = Self { name: source.name().to_owned(), bytes, encoding: UTF_8 };
        if Encoding::for_bom(&file.bytes).is_some() {
            file.bytes = BudgetedVec::collect(UTF_8.decode(&file.bytes).0.bytes(), budget)?;
        } else {
            file.encoding = dictionary.known_encoding()?.map_or_else(|| file.named_encoding(budget), Ok)?;
        }
        Ok(Some(file))
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Does a line begin with this directive?
    pub(super) fn has_switch(&self, name: &str) -> bool {
        memchr::memmem::find_iter(&self.bytes, name).any(|at| at == 0 || b"\r\n".contains(&self.bytes[at - 1]))
    }

    /// Hands `read` the fields of each line that has a directive and a value.
    pub(super) fn each_line(
        &self,
        budget: &Budget,
        mut read: impl FnMut(&[&[u8]]) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        let hides_affix = |first: &[u8]| first.len() > 3 && first.windows(3).any(|own| own == b"PFX" || own == b"SFX");
        for (number, fields) in self.lines(budget) {
            let result = match fields[..] {
                _ if hides_affix(fields[0]) || fields.iter().any(|field| field.contains(&0)) => {
                    Err(message!("this line has a stray character, such as a no-break space or a control code").into())
                }
                [_] => Ok(()),
                _ => read(&fields),
            };
            result.map_err(|fault| fault.at_line(&self.name, number))?;
        }
        Ok(budget.check()?)
    }

    fn lines(&self, budget: &Budget) -> impl Iterator<Item = (usize, Vec<&[u8]>)> {
        let end = if self.bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines = budget.limit(self.bytes.split(move |&byte| byte == end));
        let fields =
            lines.map(|line| Vec::from_iter(line.split(u8::is_ascii_whitespace).filter(|own| !own.is_empty())));
        (1..).zip(fields).filter(|(_, fields)| fields.first().is_some_and(|first| !first.starts_with(b"#")))
    }

    pub(super) fn text<'a>(&self, field: &'a [u8]) -> Result<Cow<'a, str>, String> {
        let text = self.encoding.decode_without_bom_handling_and_without_replacement(field);
        text.ok_or_else(|| message!("this is not {}; name the encoding with {OPT_ENCODING}", self.encoding.name()))
    }

    fn named_encoding(&self, budget: &Budget) -> Result<&'static Encoding, PuzzleError> {
        let Some((_, fields)) = self.lines(budget).find(|(_, fields)| matches!(fields[..], [b"SET", _, ..])) else {
            return Ok(UTF_8);
        };
        let (file, name) = (&self.name, String::from_utf8_lossy(fields[1]));
        let label =
            name.replace("ISO8859", "ISO-8859").replace("microsoft-cp", "windows-").replace("TIS620-2533", "TIS-620");
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            message!("{file} names the encoding {}, which is not known; see {OPT_ENCODING}", quoted(&name)).into()
        })
    }
}

fn path_beside(dictionary: &Source) -> Option<PathBuf> {
    let path = dictionary.path()?;
    let is_packed = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let plain = if is_packed { path.with_extension("") } else { path.to_owned() };
    ["aff", "AFF", "aff.gz"].iter().map(|extension| plain.with_extension(extension)).find(|path| path.is_file())
}
