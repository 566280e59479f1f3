//! Where input comes from: a file, standard input, or text in memory.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::data::{PuzzleError, alternatives, message, quoted, refuse};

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
    encoding: Option<String>,
    format: Option<String>,
    layer: Option<String>,
    /// Was it given as a list of lines?
    pub(super) is_list: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Origin {
    File(PathBuf),
    StandardInput,
    Text(Arc<String>),
    /// None of these is itself of this kind.
    Several(Vec<Source>),
}

impl Source {
    /// The file at `path`. It may be compressed with gzip.
    ///
    /// The path is taken as it stands: `-` is a file of that name, and not standard input.
    pub fn file(path: impl AsRef<Path>) -> Self {
        path.as_ref().to_owned().into()
    }

    /// Text in memory, read as a file with that content would be.
    pub fn text(text: impl Into<String>) -> Self {
        Self::named_text("the text", text.into())
    }

    /// Sources that add up, each read by itself: word lists, edge lists or masks.
    pub fn several(sources: impl IntoIterator<Item = Self>) -> Self {
        match <[Self; 1]>::try_from(Vec::from_iter(sources.into_iter().flat_map(|source| source.parts().to_vec()))) {
            Ok([source]) => source,
            Err(parts) => Self::new(Vec::from_iter(parts.iter().map(Self::name)).join(" + "), Origin::Several(parts)),
        }
    }

    /// Names a file's encoding by its WHATWG label, such as `koi8-r`. A byte order mark overrules it.
    #[must_use]
    pub fn encoding(mut self, label: &str) -> Self {
        self.set_encoding(label);
        self
    }

    /// Names the layout of a word list, a map or an edge list, as `--format` does.
    #[must_use]
    pub fn format(mut self, name: &str) -> Self {
        self.each_part(|part| part.format = Some(name.to_lowercase()));
        self
    }

    /// Names the layer of a Tiled map that holds the cells, or one of the matrices of a JSON object.
    #[must_use]
    pub fn layer(self, name: &str) -> Self {
        Self { layer: Some(name.to_owned()), ..self }
    }

    pub(crate) fn layer_name(&self) -> Option<&str> {
        self.layer.as_deref()
    }

    /// The file's path, or `None` if this is no file.
    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// Text that messages call by `name`, such as the key of the request that held it.
    pub(crate) fn named_text(name: &str, text: String) -> Self {
        Self::new(name.to_owned(), Origin::Text(Arc::new(text)))
    }

    /// Like [`named_text`](Self::named_text), for the items of a list, one a line.
    pub(crate) fn named_list(name: &str, lines: String) -> Self {
        Self { is_list: true, ..Self::named_text(name, lines) }
    }

    fn new(name: String, origin: Origin) -> Self {
        // A NUL in a message marks an option.
        Self { name: name.replace('\0', "\\u{0}"), origin, encoding: None, format: None, layer: None, is_list: false }
    }

    /// The single sources that this one stands for.
    pub(crate) fn parts(&self) -> &[Self] {
        if let Origin::Several(parts) = &self.origin { parts } else { std::slice::from_ref(self) }
    }

    fn each_part(&mut self, change: impl Fn(&mut Self)) {
        if let Origin::Several(parts) = &mut self.origin { parts.iter_mut().for_each(change) } else { change(self) }
    }

    pub(crate) fn set_encoding(&mut self, label: &str) {
        self.each_part(|part| part.encoding = Some(label.to_owned()));
    }

    /// The encoding that was named. Text in memory is always UTF-8.
    pub(crate) fn known_encoding(&self) -> Result<Option<&'static Encoding>, PuzzleError> {
        let named = self.encoding.as_deref().map(|label| {
            let unknown = || message!("{OPT_ENCODING} takes a label such as utf-8 or koi8-r, not {}", quoted(label));
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
        });
        let named = named.transpose()?;
        Ok(if let Origin::Text(_) = self.origin { Some(encoding_rs::UTF_8) } else { named })
    }

    pub(crate) fn has_format(&self) -> bool {
        self.format.is_some()
    }

    /// Which of a reader's `formats` was named, if any was.
    pub(crate) fn named_format<F: Copy>(&self, formats: &[(&str, F)]) -> Result<Option<F>, PuzzleError> {
        let Some(name) = &self.format else { return Ok(None) };
        match formats.iter().find(|(own, _)| own == name) {
            Some(&(_, format)) => Ok(Some(format)),
            None => {
                refuse!(
                    "{OPT_FORMAT} takes {}, not {}",
                    alternatives(formats.iter().map(|format| format.0)),
                    quoted(name)
                )
            }
        }
    }

    /// A path as a command line gives it, where `-` is standard input.
    pub fn from_argument(path: impl Into<String>) -> Self {
        let path = path.into();
        if path == "-" { Self::new("standard input".into(), Origin::StandardInput) } else { Self::file(path) }
    }

    /// The inverse of [`Self::from_argument`], or `None` for text in memory.
    pub(crate) fn argument(&self) -> Option<&str> {
        match self.origin {
            Origin::File(_) => Some(&self.name),
            Origin::StandardInput => Some("-"),
            Origin::Text(_) | Origin::Several(_) => None,
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of text that it holds in memory.
    pub(crate) fn inline_bytes(&self) -> usize {
        self.parts().iter().map(|part| if let Origin::Text(text) = &part.origin { text.len() } else { 0 }).sum()
    }

    /// Does the file's name end in this extension, before any `.gz`?
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, own)| own == extension)
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self::new(path.display().to_string(), Origin::File(path))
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
