//! `wavemeet completions` and `wavemeet man`. Both are made from the table of arguments.

use std::io::{self, Write};
use std::path::Path;

use clap_complete::{Generator, Shell};

use crate::arguments;

pub fn completions(shell: Shell) -> io::Result<()> {
    let mut command = arguments::command().bin_name("wavemeet");
    command.build();
    // The generators panic if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    shell.generate(&command, &mut script);
    io::stdout().write_all(&script)
}

pub fn man_pages(folder: Option<&Path>) -> io::Result<()> {
    let mut command = arguments::command().disable_help_subcommand(true);
    command.build();
    let Some(folder) = folder else { return clap_mangen::Man::new(command).render(&mut io::stdout()) };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command, folder))
        .map_err(|error| io::Error::other(format!("cannot write into {folder:?}: {error}")))
}
