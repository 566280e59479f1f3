//! The command line: turns arguments into a request, and shows its answer.

mod allocator;
mod arguments;
#[cfg(feature = "explore")]
mod explore;
mod manual;
mod progress;
mod serve;

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::ArgMatches;
use progress::Spinner;
use wavemeet::Cancel;
use wavemeet::request::{Answer, Controls, Format, run_command};

const BAD_INPUT: u8 = 2;
const INTERRUPTED: i32 = 130;
/// The columns and rows that a picture must fit when the answer does not go to a terminal.
const DEFAULT_SCREEN: (usize, usize) = (160, 160);

fn main() -> ExitCode {
    allocator::tune();
    survive_file_size_limit();
    let interrupt = Cancel::new();
    let result = match arguments::command().try_get_matches() {
        Err(error) => refuse_arguments(&error),
        Ok(matches) => match matches.subcommand().expect("a subcommand is required") {
            ("serve", options) => arguments::controls(options)
                .map_err(io::Error::other)
                .and_then(|controls| serve::run(&controls, io::stdin().lock(), io::stdout().lock()).map(|()| 0)),
            #[cfg(feature = "explore")]
            ("explore", options) => explore::run(*options.get_one("port").expect("it has a default")).map(|()| 0),
            ("completions", options) => {
                manual::completions(*options.get_one("shell").expect("it is required")).map(|()| 0)
            }
            ("man", options) => manual::man_pages(options.get_one("folder").map(PathBuf::as_path)).map(|()| 0),
            (command, options) => solve(command, options, &interrupt),
        },
    };
    if interrupt.is_cancelled() {
        let _ = io::stdout().flush();
        die_by_interrupt();
    }
    ExitCode::from(match result {
        Ok(status) => status,
        // The reader closed the pipe, as `head` does, which is not a failure.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            BAD_INPUT
        }
    })
}

/// Prints help, or what is wrong with the arguments. With `--json`, an error is also written as a JSON answer.
fn refuse_arguments(error: &clap::Error) -> io::Result<u8> {
    error.print()?;
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.render().to_string();
        let cause: Vec<&str> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
        Answer::error(cause.join(" ").trim_start_matches("error: ")).write_json(io::stdout())?;
    }
    Ok(if error.use_stderr() { BAD_INPUT } else { 0 })
}

/// Runs `bench`, or a puzzle's command.
fn solve(command: &str, options: &ArgMatches, interrupt: &Cancel) -> io::Result<u8> {
    let format = if options.get_flag("json") { Format::Json } else { Format::Text };
    let spinner = Spinner::new(io::stderr().is_terminal() && !options.get_flag("quiet"));
    cancel_on_interrupt(interrupt.clone());
    let mut controls = Controls::new().cancel_with(interrupt);
    if spinner.is_shown() {
        controls = controls.on_progress(|progress| spinner.show(progress));
    }
    if format == Format::Text {
        // A terminal scrolls, so a picture may be taller than it.
        let size = console::Term::stdout().size_checked();
        let (columns, rows) =
            size.map_or(DEFAULT_SCREEN, |(rows, columns)| (columns.into(), usize::from(rows).max(DEFAULT_SCREEN.1)));
        controls = controls.screen(columns, rows);
    }
    let mut answers = BufWriter::with_capacity(64 << 10, spinner.before(io::stdout()));
    let mut messages = spinner.before(io::stderr());
    if command == "bench" {
        let (bench, request) = arguments::bench(options);
        return bench.run(&request, &controls, format, &mut answers, &mut messages);
    }
    run_command(&arguments::request(command, options), &controls, format, &mut answers, &mut messages)
}

/// A file that reaches `ulimit -f` would end the process with a signal. This makes it a full disk like any other.
fn survive_file_size_limit() {
    #[cfg(unix)]
    #[allow(unsafe_code, reason = "a foreign boundary")]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Ctrl-C stops the search, which then prints what it knows. If the process is blocked on input or output, it ends
/// two seconds later.
fn cancel_on_interrupt(cancel: Cancel) {
    // Without the handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(move || {
        cancel.cancel();
        std::thread::sleep(Duration::from_secs(2));
        die_by_interrupt();
    });
}

/// A shell ends its loop or script only if the signal killed the command, and not if that exited with 130.
fn die_by_interrupt() -> ! {
    #[cfg(unix)]
    #[allow(unsafe_code, reason = "a foreign boundary")]
    // SAFETY: restoring the default action installs no handler, and raising a signal touches no memory.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
    // Windows has no such signal, and the first process of a container survives it.
    std::process::exit(INTERRUPTED)
}
