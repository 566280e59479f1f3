//! Builds the command line from the library's table of options. Values are checked by the request, not here.

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use clap_complete::Shell;
use wavemeet::puzzles::{Source, WordBenchOptions};
use wavemeet::request::{
    Answer, Bench, Controls, OptionSpec, OptionStyle, PuzzleSpec, Request, general_options, puzzle_specs,
};

const EXAMPLES: &str = "\
Examples:
  wavemeet words cold warm
  wavemeet lock 0000 0202 --dead 0201 --dead 0101
  wavemeet switches 11111/11111/11111/11111/11111
  wavemeet perm --rules cube2 --census
  wavemeet slide 8,6,7/2,5,4/3,0,1 --json

Exit status: 0 answered, 1 no path, 2 bad input, 3 stopped at a limit, 130 interrupted.";

pub fn command() -> Command {
    let command = Command::new("wavemeet")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Finds the fewest moves in puzzles, and proves that no fewer will do")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .subcommands(puzzle_specs().iter().map(subcommand))
        .subcommand(bench_command())
        .subcommand(serve_command());
    #[cfg(feature = "explore")]
    let command = command.subcommand(explore_command());
    command.subcommand(completions_command()).subcommand(man_command())
}

fn serve_command() -> Command {
    let no_files = Arg::new("no_files").long("no-files").action(ArgAction::SetTrue);
    Command::new("serve")
        .about("Answer JSON requests, one a line, on standard input and output")
        .after_help("Example:\n  echo '{\"puzzle\": \"lock\", \"start\": \"00\", \"goal\": \"42\"}' | wavemeet serve")
        .args(ceilings().map(argument))
        .arg(no_files.help("Refuse a request that names a file"))
}

#[cfg(feature = "explore")]
fn explore_command() -> Command {
    let port = Arg::new("port")
        .long("port")
        .value_name("PORT")
        .help("The port to listen on; 0 picks a free one")
        .allow_negative_numbers(true)
        .value_parser(clap::value_parser!(u16))
        .default_value("0");
    Command::new("explore").about("Watch a search on a page served to this machine").arg(port)
}

fn completions_command() -> Command {
    Command::new("completions")
        .about("Print a completion script for a shell")
        .after_help("Example:\n  wavemeet completions bash > ~/.local/share/bash-completion/completions/wavemeet")
        .arg(Arg::new("shell").value_name("SHELL").required(true).value_parser(clap::value_parser!(Shell)))
}

fn man_command() -> Command {
    Command::new("man")
        .about("Print the man page, or write it and one for each command into a folder")
        .after_help("Examples:\n  wavemeet man | man -l -\n  wavemeet man ~/.local/share/man/man1")
        .arg(Arg::new("folder").value_name("DIR").value_parser(clap::value_parser!(std::path::PathBuf)))
}

/// Its arguments are built only when they are needed, which shortens every run.
fn subcommand(puzzle: &PuzzleSpec) -> Command {
    Command::new(puzzle.name()).about(puzzle.help()).defer(add_puzzle_arguments)
}

fn add_puzzle_arguments(command: Command) -> Command {
    let puzzle = puzzle(command.get_name());
    let name = puzzle.name();
    let examples: String = puzzle.examples().iter().map(|example| format!("\n  wavemeet {name} {example}")).collect();
    command.after_help(format!("Any FILE may be gzipped, or - for standard input.\n\nExamples:{examples}")).args(
        options(puzzle).map(|option| match option.key() {
            "start" => argument(option).help(format!("{}: {}", option.help(), puzzle.state_help())),
            _ => argument(option),
        }),
    )
}

fn bench_command() -> Command {
    let named = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    Command::new("bench")
        .about("Time each method on word lists")
        .after_help("Examples:\n  wavemeet bench /usr/share/dict/words\n  wavemeet bench english.txt polish.txt --chart lists.svg")
        .arg(Arg::new("lists").value_name("LIST").num_args(0..).help("Word lists, in any usual form [default: built-in English]"))
        .arg(named("queries", "N", "The ladders to time for each row [default: 1000]").value_parser(clap::value_parser!(usize)))
        .arg(named("repeats", "N", "How often to time each row [default: 5]").value_parser(clap::value_parser!(usize)))
        .arg(named("seed", "S", "The seed that draws them [default: 0]").value_parser(clap::value_parser!(u64)))
        .arg(named("chart", "FILE.svg", "Also draw a picture that compares the lists"))
        .args(bench_options().map(argument))
}

/// The limits of `serve`, which no request can raise.
fn ceilings() -> impl Iterator<Item = &'static OptionSpec> {
    general_options().filter(|option| ["timeout", "max_memory"].contains(&option.key()))
}

/// The controls that the arguments of `serve` set.
pub fn controls(matches: &ArgMatches) -> Result<Controls<'static>, Box<Answer>> {
    let flags = Controls::new().option_style(OptionStyle::Flag);
    let controls = flags.limited_by(&read(Request::default(), ceilings(), matches))?.option_style(OptionStyle::Key);
    Ok(if matches.get_flag("no_files") { controls.without_files() } else { controls })
}

fn bench_options() -> impl Iterator<Item = &'static OptionSpec> {
    options(puzzle("words")).filter(|option| Bench::KEYS.contains(&option.key()))
}

/// The benchmark that the arguments of `bench` ask for, and its request.
pub fn bench(matches: &ArgMatches) -> (Bench, Request) {
    let options =
        matches.get_one("queries").copied().into_iter().fold(WordBenchOptions::new(), WordBenchOptions::queries);
    let options = matches.get_one("repeats").copied().into_iter().fold(options, WordBenchOptions::repeats);
    let options = matches.get_one("seed").copied().into_iter().fold(options, WordBenchOptions::seed);
    let bench =
        Bench::new(matches.get_many::<String>("lists").into_iter().flatten().map(Source::from_argument), options);
    (
        matches.get_one::<String>("chart").into_iter().fold(bench, Bench::chart),
        read(Request::new("words"), bench_options(), matches),
    )
}

fn puzzle(name: &str) -> &'static PuzzleSpec {
    puzzle_specs().iter().find(|puzzle| puzzle.name() == name).expect("there is such a puzzle")
}

fn options(puzzle: &PuzzleSpec) -> impl Iterator<Item = &'static OptionSpec> {
    // Only a space of one's own needs a fingerprint, and the command line has none.
    puzzle.options().iter().chain(general_options().filter(|option| option.key() != "fingerprint"))
}

fn argument(option: &OptionSpec) -> Arg {
    let mut argument = Arg::new(option.key()).help(option.help());
    if !option.is_positional() {
        argument = argument.long(option.key().replace('_', "-")).help_heading(option.heading());
    }
    let Some(value_name) = option.value_name() else { return argument.action(ArgAction::SetTrue) };
    argument
        .value_name(value_name)
        .action(if option.is_repeatable() || option.adds_up() { ArgAction::Append } else { ArgAction::Set })
        .value_hint(match value_name {
            "FILE" => ValueHint::FilePath,
            "DIR" => ValueHint::DirPath,
            _ => ValueHint::Unknown,
        })
        .allow_negative_numbers(true)
        .allow_hyphen_values(option.allows_leading_dash())
}

/// The request that a puzzle's arguments make.
pub fn request(name: &str, matches: &ArgMatches) -> Request {
    read(Request::new(name), options(puzzle(name)), matches)
}

fn read(request: Request, options: impl Iterator<Item = &'static OptionSpec>, matches: &ArgMatches) -> Request {
    options.fold(request, |request, option| {
        let key = option.key();
        if option.value_name().is_none() {
            return request.with(key, matches.get_flag(key));
        }
        let texts: Vec<&String> = matches.get_many(key).into_iter().flatten().collect();
        if option.is_repeatable() { request.with(key, texts) } else { request.with_each(key, texts) }
    })
}
