//! `wavemeet serve`: one JSON request a line in, one answer a line out.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use wavemeet::request::{Answer, Controls, Request, Session};

const MAX_REQUEST: usize = 16 << 20;

pub fn run(controls: &Controls, mut input: impl BufRead, output: impl Write) -> io::Result<()> {
    let session = Session::new();
    let (mut line, mut output) = (Vec::new(), BufWriter::with_capacity(64 << 10, output));
    while input.by_ref().take(MAX_REQUEST as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let answer = match std::str::from_utf8(&line) {
            _ if line.len() > MAX_REQUEST && !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                Some(Answer::error(
                    "the request is longer than the limit of 16 MiB; name a file in place of a long list",
                ))
            }
            Ok(blank) if blank.trim().is_empty() => None,
            Ok(json) => {
                // One request must not take the others down, whatever is wrong with it or with this program.
                let answer = catch_unwind(AssertUnwindSafe(|| session.answer(&Request::from_json(json), controls)));
                Some(answer.unwrap_or_else(|_| Answer::error("the request met a fault in wavemeet itself")))
            }
            Err(_) => Some(Answer::error("the request is not UTF-8")),
        };
        if let Some(answer) = answer {
            answer.write_json(&mut output)?;
            output.flush()?;
        }
        line.clear();
        line.shrink_to(64 << 10);
    }
    Ok(())
}
