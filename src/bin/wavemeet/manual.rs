//! `wavemeet completions` and `wavemeet man`. Both are made from the table of arguments.

use std::io::{self, Write};
use std::path::Path;

use clap::Command;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use wavemeet::request::write_file;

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
    let Some(folder) = folder else { return Man::new(command).render(&mut io::stdout()) };
    std::fs::create_dir_all(folder)
        .and_then(|()| write_pages(&command, folder))
        .map_err(|error| io::Error::other(format!("cannot write into {folder:?}: {error}")))
}

/// Writes the page of a command, and those of its subcommands.
fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render(&mut page)?;
    write_file(&folder.join(man.get_filename()), &page)?;
    command.get_subcommands().filter(|own| !own.is_hide_set()).try_for_each(|own| write_pages(own, folder))
}
