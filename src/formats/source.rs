//! Where input comes from: a file, standard input, or text in memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The input that a puzzle is read from: a file, or text in memory.
///
/// Making a source reads nothing, so a missing file is an error only when a puzzle is read from it. Clones share the
/// text. Two sources are equal if they name the same path or hold the same text.
///
/// ```
/// use std::path::Path;
/// use wavemeet::puzzles::Source;
///
/// let on_disk = Source::file("maps/arena.txt");
/// assert_eq!(on_disk.path(), Some(Path::new("maps/arena.txt")));
///
/// let in_memory = Source::text("..#\n...\n");
/// assert_eq!(in_memory.path(), None);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Source {
    /// What messages call it.
    name: String,
    pub(super) origin: Origin,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    File(PathBuf),
    StandardInput,
    Text(Arc<String>),
}

impl Source {
    /// The file at `path`. It may be compressed with gzip, and be in UTF-8, UTF-16 or Windows-1252.
    ///
    /// The path is taken as it stands: `-` is a file of that name, and not standard input.
    pub fn file(path: impl AsRef<Path>) -> Self {
        path.as_ref().to_owned().into()
    }

    /// Text in memory, read as a file with that content would be.
    pub fn text(text: impl Into<String>) -> Self {
        Self::named_text("the text", text.into())
    }

    /// The file's path, or `None` if this is no file.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Text that messages call by `name`, such as the key of the request that held it.
    pub(crate) fn named_text(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), origin: Origin::Text(Arc::new(text)) }
    }

    /// A path as a command line gives it, where `-` is standard input.
    pub fn from_argument(path: impl Into<String>) -> Self {
        let path = path.into();
        if path == "-" {
            Self { name: "standard input".into(), origin: Origin::StandardInput }
        } else {
            Self::file(path)
        }
    }

    /// The inverse of [`Self::from_argument`], or `None` for text in memory.
    pub(crate) fn argument(&self) -> Option<&str> {
        match self.origin {
            Origin::File(_) => Some(&self.name),
            Origin::StandardInput => Some("-"),
            Origin::Text(_) => None,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of text that it holds in memory.
    pub(crate) fn inline_bytes(&self) -> usize {
        if let Origin::Text(text) = &self.origin { text.len() } else { 0 }
    }

    /// Does the file's name end in this extension, before any `.gz`?
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, own)| own == extension)
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self { name: path.display().to_string(), origin: Origin::File(path) }
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::file(path)
    }
}

/// Text in memory may be huge, so only its length is shown.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Text(text) => write!(f, "Source({} bytes of text)", text.len()),
            _ => write!(f, "Source({:?})", self.name),
        }
    }
}
