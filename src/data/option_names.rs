//! How a message names an option.
//!
//! A message is put together as text, in which an option is its key between two NUL characters. Users' text cannot be
//! taken for one, since [`quoted`](super::quoted) and the names of sources escape that character. The front end that
//! asked then has each key written in its own [`OptionStyle`].

/// How errors and warnings name options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionStyle {
    /// As on the command line: `--max-depth`.
    Flag,
    /// As the key of a JSON request: `"max_depth"`, in its quotes.
    Key,
    /// As a keyword of Python: `max_depth`.
    SnakeCase,
    /// As a property of JavaScript: `maxDepth`.
    CamelCase,
    /// As the method of a typed puzzle that sets it, such as `Source::encoding`.
    Method,
}

const MARK: char = '\0';

impl OptionStyle {
    /// Writes each option of a message in this style.
    pub(crate) fn apply(self, message: &str) -> String {
        let (mut written, mut rest) = (String::new(), message);
        while let Some((before, after)) = rest.split_once(MARK) {
            written += before;
            let is_key = |key: &str| !key.is_empty() && key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
            let (name, later) = match after.split_once(MARK) {
                Some((key, later)) if is_key(key) => (self.name(key), later),
                _ => (MARK.into(), after),
            };
            (written, rest) = (written + &name, later);
        }
        written + rest
    }

    /// [`apply`](Self::apply) for each of some warnings.
    pub(crate) fn apply_to_all(self, messages: &[String]) -> Vec<String> {
        messages.iter().map(|message| self.apply(message)).collect()
    }

    fn name(self, key: &str) -> String {
        match self {
            Self::Flag => format!("--{}", key.replace('_', "-")),
            Self::Key => format!("\"{key}\""),
            Self::SnakeCase => key.to_owned(),
            Self::CamelCase => {
                let after_gap = [false].into_iter().chain(key.chars().map(|letter| letter == '_'));
                let letters = key.chars().zip(after_gap).filter(|&(letter, _)| letter != '_');
                letters
                    .map(|(letter, begins_word)| if begins_word { letter.to_ascii_uppercase() } else { letter })
                    .collect()
            }
            Self::Method => {
                format!("`{}`", METHODS.iter().find(|(own, _)| *own == key).map_or(key, |(_, method)| method))
            }
        }
    }
}

/// The methods that set what the readers of typed puzzles give advice about.
const METHODS: [(&str, &str); 22] = [
    ("alphabet", "WordListOptions::alphabet"),
    ("clean", "WordListOptions::clean"),
    ("column", "WordListOptions::column"),
    ("columns", "GraphOptions::columns"),
    ("costs", "Legend::cost"),
    ("directed", "GraphOptions::directed"),
    ("edits", "WordList::edits"),
    ("encoding", "Source::encoding"),
    ("exclude", "WordList::without"),
    ("format", "Source::format"),
    ("from_cells", "Legend::starts"),
    ("header", "GraphOptions::header"),
    ("language", "WordListOptions::language"),
    ("layer", "Source::layer"),
    ("list", "WordList::read"),
    ("metric", "PermRules::metric"),
    ("only", "PermRules::only"),
    ("scramble", "Perm::scramble"),
    ("to_cells", "Legend::goals"),
    ("undirected", "GraphOptions::undirected"),
    ("wall", "Legend::walls"),
    ("weights", "GraphOptions::weights"),
];

/// An option, for a message.
pub(crate) fn option_name(key: &str) -> String {
    format!("{MARK}{key}{MARK}")
}

/// Like `format!`, with the options of [`keys`] in scope: `message!("{OPT_HOSTS} needs {OPT_STORE}")`.
macro_rules! message {
    ($($message:tt)*) => {{
        #[allow(unused_imports, reason = "most messages name no option")]
        use $crate::data::option_names::keys::*;
        format!($($message)*)
    }};
}
pub(crate) use message;

/// The options that messages name.
#[allow(dead_code, reason = "some are named only by readers and requests")]
pub(crate) mod keys {
    macro_rules! keys {
        ($($name:ident $key:literal),*) => { $(pub const $name: &str = concat!("\0", $key, "\0");)* };
    }

    keys! {
        OPT_ALLOWED_FILE "allowed_file", OPT_ALPHABET "alphabet", OPT_AT "at", OPT_BACKWARD "backward",
        OPT_CENSUS "census", OPT_CHART "chart", OPT_CLEAN "clean", OPT_COLUMN "column", OPT_COLUMNS "columns",
        OPT_CORNERS "corners", OPT_COSTS "costs", OPT_DEAD "dead", OPT_DEAD_MATCHING "dead_matching",
        OPT_DIRECTED "directed", OPT_DISTANCES "distances", OPT_DRAW "draw", OPT_EDGES "edges", OPT_EDITS "edits",
        OPT_ENCODING "encoding", OPT_EXCLUDE "exclude", OPT_EXPORT "export", OPT_FINGERPRINT "fingerprint",
        OPT_FORGET "forget", OPT_FORMAT "format", OPT_FROM_CELLS "from_cells", OPT_HEADER "header", OPT_HOSTS "hosts",
        OPT_IMAGE "image", OPT_LANGUAGE "language", OPT_LAYER "layer", OPT_LENGTH "length", OPT_LIMIT "limit",
        OPT_LIST "list", OPT_MAP "map", OPT_MASKS "masks", OPT_MAX_COST "max_cost", OPT_MAX_DEPTH "max_depth",
        OPT_METHOD "method", OPT_METRIC "metric", OPT_MOVES "moves", OPT_NAME "name", OPT_NEAREST "nearest",
        OPT_OCTILE "octile", OPT_ONLY "only", OPT_PAIRS "pairs", OPT_PREFER "prefer", OPT_RULES "rules",
        OPT_SAMPLE "sample", OPT_SAVE_TABLE "save_table", OPT_SCRAMBLE "scramble", OPT_SCRAMBLES "scrambles",
        OPT_SET_COST "set_cost", OPT_SHOW_MAP "show_map", OPT_SIZES "sizes", OPT_STATES "states", OPT_STATS "stats",
        OPT_STORE "store", OPT_SYMBOLS "symbols", OPT_TABLE "table", OPT_TO "to", OPT_TOP "top",
        OPT_TO_CELLS "to_cells", OPT_TO_MATCHING "to_matching", OPT_TRACE "trace", OPT_UNDIRECTED "undirected",
        OPT_WALL "wall", OPT_WEIGHTS "weights", OPT_WITHIN "within", OPT_WRAP "wrap"
    }
}
