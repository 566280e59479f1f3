//! Runs a request as the command line does, and keeps all that it wrote.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use wavemeet::request::{Controls, Format, Request, run_command};

#[derive(Debug)]
pub struct Run {
    pub exit: u8,
    pub output: String,
    pub messages: String,
}

impl Run {
    pub fn new(request: &Value, format: Format) -> Self {
        let (request, mut output, mut messages) = (Request::from_json(&request.to_string()), Vec::new(), Vec::new());
        let exit = run_command(&request, &Controls::new(), format, &mut output, &mut messages).unwrap();
        Self { exit, output: String::from_utf8(output).unwrap(), messages: String::from_utf8(messages).unwrap() }
    }

    pub fn answers(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A field of the one answer, which must not be an error.
    #[track_caller]
    pub fn field(&self, name: &str) -> Value {
        assert_ne!(self.exit, 2, "{}", self.messages);
        self.answers()[0][name].clone()
    }

    #[track_caller]
    pub fn assert_says(&self, part: &str) {
        assert!(self.messages.contains(part), "{part:?} is not in {:?}", self.messages);
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!(self.exit, 2, "{self:?}");
        self.assert_says(cause);
    }
}

pub fn run(request: Value) -> Run {
    Run::new(&request, Format::Json)
}

/// Runs a request whose `key` names a file with this name and these contents.
pub fn with_file(mut request: Value, key: &str, name: &str, contents: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    request[key] = json!(path);
    run(request)
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
