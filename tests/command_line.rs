//! The binary as people and scripts meet it.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_wavemeet");

fn piped(command: &mut Command) -> std::process::Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(arguments: &str, input: &str) -> Output {
    let mut child = piped(Command::new(BINARY).args(arguments.split(' ')));
    // The program need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn each_status_has_its_exit_code() {
    for (arguments, status, code) in [
        ("words cold warm", "found", 0),
        ("lock 00 --census", "complete", 0),
        ("switches 10000", "unreachable", 1),
        ("lock 00x0 0000", "error", 2),
        ("lock 00 11 --no-such-option", "error", 2),
        ("lock 00 11 --max-memory lots", "error", 2),
        ("lock 00 55 --max-depth 9", "stopped", 3),
    ] {
        let output = run(&format!("{arguments} --json"), "");
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((answer["status"].as_str(), output.status.code()), (Some(status), Some(code)), "{arguments}");
        assert_eq!(output.stderr.is_empty(), status != "error", "{arguments}");
    }
}

#[test]
fn text_answers_draw() {
    for (arguments, input, wanted) in [
        ("words cold warm", "", " 4  warm  "),
        ("lock 0 --census", "", " 1  2  ████████████████████████████████████████████████\n"),
        ("switches 010/111/010", "", " ● [●] ● \n"),
        ("grid 0,0 0,2 --map -", ".#.\n...\n", "S ██G\n● ● ●\n"),
        ("words cold wqrm", "", "the nearest are warm, worm"),
        ("words --list - --stats", "cat\ncot\n", "|      3 |     2 |     1 |"),
        ("lock 00 99 --trace --limit 1", "", "the trace is cut after 1 row"),
        ("grid --help", "", "wavemeet grid 0,0 2,4 --map maze.txt"),
    ] {
        let output = run(arguments, input);
        assert!(text(&output.stdout).contains(wanted), "{arguments}:\n{}", text(&output.stdout));
    }
}

#[test]
fn a_likely_slip_is_named() {
    for (arguments, wanted, code) in [
        ("slide 1,2,3,0,4,5", "rows", 2),
        ("slide 12a/405", "with commas between", 2),
        ("graph a b --edges -", "no edges at all", 2),
        ("perm 312 --rules pancake", "is a single piece", 0),
        ("perm 1,0 --rules pancakes", "takes pancake, lrx", 2),
        ("perm R --rules cube3", "give moves with --scramble", 2),
        ("words --stats --length 40", "no words of length 40", 0),
        ("grid 0,0 0,1 --map maze.txt --image maze.txt", "must end in .png", 2),
    ] {
        let output = run(arguments, "");
        assert!(text(&output.stderr).contains(wanted), "{arguments}: {}", text(&output.stderr));
        assert_eq!(output.status.code(), Some(code), "{arguments}");
    }
}

#[test]
fn an_image_shows_the_path() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("path.png");
    assert!(run(&format!("grid 0,0 0,2 --map - --image {}", file.display()), ".#.\n...\n").status.success());
    let mut reader = png::Decoder::new(BufReader::new(std::fs::File::open(file).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let cell = |row: usize, column: usize| &pixels[row * 32 * frame.line_size + column * 96..][..3];
    assert_eq!((frame.width, frame.height), (96, 64));
    assert!(cell(1, 0) == cell(1, 2) && cell(1, 1) != cell(0, 1) && cell(0, 0) != cell(0, 2));
}

#[test]
fn pairs_come_back_in_order_on_any_number_of_threads() {
    let pairs: String = (0..3000).map(|goal| format!("0000 {goal:04}\n")).collect();
    let [one, four] = [1, 4].map(|threads| run(&format!("lock --pairs - --threads {threads}"), &pairs).stdout);
    assert_eq!(one, four);
    assert!(text(&one).lines().zip(pairs.lines()).all(|(answer, pair)| answer.starts_with(pair)));
    assert_eq!(run("lock --pairs - --max-depth 1", "00 01\n00 11\n").status.code(), Some(3));
    assert_eq!(run("lock --pairs - --max-depth 1", "00 0x\n00 11\n").status.code(), Some(2));
}

#[test]
fn word_pairs_of_mixed_lengths_keep_their_order() {
    let pairs = "stone money\ncat dog\nno pair\ncold warm\n".repeat(1500);
    for threads in [1, 3] {
        let output = run(&format!("words --pairs - --no-path --quiet --threads {threads}"), &pairs);
        assert!(text(&output.stdout).lines().map(|answer| answer.split(':').next().unwrap()).eq(pairs.lines()));
        let numbers = text(&output.stderr).lines().map(|error| error.split([',', ':']).nth(2).unwrap().to_owned());
        assert!(numbers.eq((0..1500).map(|round| format!(" line {}", 4 * round + 3))));
    }
}

#[test]
fn pairs_are_answered_as_they_arrive() {
    let mut child = piped(Command::new(BINARY).args(["lock", "--pairs", "-", "--no-path"]));
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (pair, answer) in [("00 12", "00 12: 3 moves"), ("0 9", "0 9: 1 move")] {
        writeln!(input, "{pair}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = piped(Command::new(BINARY).args(["lock", "00000", "--distances"]));
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_and_then_kills() {
    let mut child = piped(Command::new(BINARY).args([
        "lock",
        "0000000000000000",
        "--census",
        "--method",
        "bfs",
        "--dead-file",
        "-",
        "--json",
    ]));
    // Once the program has read more than a pipe holds, its handler is in place.
    child.stdin.take().unwrap().write_all("1111111111111111\n".repeat(10_000).as_bytes()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let signal = std::os::unix::process::ExitStatusExt::signal(&output.status);
    assert_eq!((signal, answer["reason"].as_str()), (Some(libc::SIGINT), Some("cancelled")));
    assert!(answer["levels"].is_array());
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_stops_a_search_and_does_not_abort_it() {
    for question in [
        "--census --method bfs",
        "--census --span 3",
        "--distances",
        "555555555555 --count --span 2 --method bidirectional",
        "555555555555 --method bfs",
        "--sample 5 --at 30 --method bfs",
    ] {
        let script = format!("ulimit -v 150000; exec \"$0\" lock 000000000000 {question} --json");
        let output = Command::new("sh").args(["-c", &script, BINARY]).output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{question}: {}", text(&output.stderr));
        assert!(text(&output.stdout).contains(r#""reason":"memory""#));
    }
}

#[test]
fn a_time_limit_ends_an_endless_list_of_paths() {
    let output = run("lock 0000 5555 --all --limit 1e15 --timeout 1 --json", "");
    let ending = text(&output.stdout[output.stdout.len() - 200..]);
    assert!(ending.contains(r#""5555"]],"paths_cut":true"#), "{ending}");
}

/// The answers, without their times, when input comes in these pieces with a pause after each.
fn answers_to_pieces(arguments: &str, pieces: &[&[u8]]) -> Vec<Value> {
    let mut child = piped(Command::new(BINARY).args(arguments.split(' ')).arg("--json"));
    let mut input = child.stdin.take().unwrap();
    for piece in pieces {
        let _ = input.write_all(piece);
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    drop(input);
    let lines = child.wait_with_output().unwrap().stdout;
    let answers = text(&lines).lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    answers.map(|answer| serde_json::json!([answer["distance"], answer["message"]])).collect()
}

#[test]
fn pauses_in_a_pipe_change_nothing() {
    let cases: [(&str, &[&[u8]]); 5] = [
        ("lock --pairs -", &[b"My pairs\n", b"id,start,goal\n1,00,11\n"]),
        ("lock --pairs -", &[b"00 11\r", b"\n00 2", b"2\r\n00\x00 11\r\n"]),
        ("lock --pairs -", &[b"0\x000\x00", b" \x001\x001\x00\n", b"\x000\x00 \x003\x00\n\x00"]),
        ("words --pairs -", &[b"b\xc3\xa4r bar\n", b"f\xfcr far\n"]),
        ("words bar bär --list -", &[b"b\xc3\xa4r\nbar\n", b"f\xfcr\n"]),
    ];
    for (arguments, pieces) in cases {
        assert_eq!(answers_to_pieces(arguments, pieces), answers_to_pieces(arguments, &[&pieces.concat()]));
    }
    assert_eq!(answers_to_pieces(cases[0].0, cases[0].1), [serde_json::json!([2, null])]);
}

#[test]
fn a_silent_pipe_does_not_outlast_the_time_limit() {
    let mut child = piped(Command::new(BINARY).args("words cat cot --list - --timeout 0.05".split(' ')));
    let _open_and_silent = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn bench_gives_a_row_for_each_list_method_and_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let [first, lonely, chart] =
        ["a&<b>.txt", "lonely", "chart.svg"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&first, "cat\ncot\ncog\ndog\ngnu\n").unwrap();
    std::fs::write(&lonely, "cat\ndog\n").unwrap();
    let output = run(&format!("bench {first} {lonely} - --queries 50 --threads 3 --json --chart {chart}"), "at\nit\n");
    let rows = Vec::from_iter(text(&output.stdout).lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((rows.len(), output.status.code()), (25, Some(2)));
    assert!(
        rows[..12]
            .iter()
            .all(|row| row["words"] == 5 && row["edges"] == 3 && row["total_distance"] == rows[0]["total_distance"])
    );
    assert!(rows[..12].iter().map(|row| &row["threads"]).eq([1, 2, 3].map(Value::from).iter().cycle().take(12)));
    assert!(rows[11]["method"] == "index" && rows[11]["index_bytes"].as_u64() > Some(0));
    assert!(rows[12]["message"].as_str().unwrap().contains("no connected pair"));
    assert!(
        rows[13..].iter().all(|row| row["total_distance"] == 50 && row["p50_us"].as_f64() <= row["p99_us"].as_f64())
    );
    assert!(std::fs::read_to_string(chart).unwrap().contains(">a&amp;&lt;b&gt;.txt</text>"));
    assert!(rows[..12].iter().all(|row| row["least_per_second"].as_f64() <= row["per_second"].as_f64()));
    let compared = run(&format!("bench {first} - --queries 5 --repeats 2 --threads 1"), "at\nit\n");
    let last = Vec::from_iter(text(&compared.stdout).lines().rev().take(2).map(|row| row.replace(' ', "")));
    assert!(last[1].starts_with("|5|3|2|3|") && last[1].ends_with("|a&<b>.txt|"), "{last:?}");
    assert!(last[0].starts_with("|2|1|1|1|") && last[0].ends_with("|standardinput|"), "{last:?}");
    assert!(text(&run("bench - --chart words.txt", "").stderr).contains("must end in .svg"));
}

#[test]
fn a_pipe_that_pauses_after_a_burst_gets_all_its_answers() {
    let mut child = piped(Command::new(BINARY).args("words --pairs - --no-path --quiet".split(' ')));
    let (mut input, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for count in [1, 20_000, 1] {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all("cold warm\n".repeat(count).as_bytes()).unwrap());
            assert!(lines.by_ref().take(count).all(|line| line.unwrap() == "cold warm: 4 moves"));
        });
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn serve_keeps_its_ceilings() {
    let requests = r#"{"puzzle": "lock", "start": "000000000000", "distances": true, "max_memory": "1G"}
        {"puzzle": "words", "list": "Cargo.toml", "stats": true}"#;
    let output = run("serve --max-memory 1M --timeout 60 --no-files", requests);
    let answers = Vec::from_iter(text(&output.stdout).lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!((&answers[0]["reason"], &answers[1]["status"]), (&"memory".into(), &"error".into()));
    assert!(text(&run("serve --timeout soon", "").stderr).contains("--timeout takes a number of seconds"));
}

#[test]
fn every_shell_completes_every_command_and_its_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = run(&format!("completions {shell}"), "").stdout;
        assert!(["switches", "dead-matching", "save-table"].iter().all(|name| text(&script).contains(name)), "{shell}");
    }
    assert!(text(&run("completions cmd", "").stderr).contains("bash, elvish, fish, powershell, zsh"));
}

#[test]
fn every_puzzle_has_a_man_page_and_an_example_in_its_help() {
    assert!(text(&run("man", "").stdout).contains(".TH wavemeet 1"));
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new(BINARY).arg("man").arg(folder.path()).status().unwrap().success());
    for name in wavemeet::request::puzzle_specs().iter().map(|puzzle| puzzle.name()) {
        let page = std::fs::read_to_string(folder.path().join(format!("wavemeet-{name}.1"))).unwrap();
        let example = format!("\n  wavemeet {name} ");
        assert!(
            page.contains(&example) && text(&run(&format!("{name} --help"), "").stdout).contains(&example),
            "{name}"
        );
    }
}

#[test]
fn a_batch_answers_from_its_index_or_says_once_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let ring = folder.path().join("ring").display().to_string();
    std::fs::write(&ring, String::from_iter((0..20_000).map(|from| format!("v{from} v{}\n", (from + 1) % 20_000))))
        .unwrap();
    let ask = |options: &str| {
        run(&format!("graph --edges {ring} --pairs - --no-path --index --json{options}"), "v0 v9\nv7 v3\n")
    };
    assert_eq!(text(&ask("").stdout).matches(r#""method":"index""#).count(), 2);

    let without_room = ask(" --max-memory 8M");
    assert_eq!(text(&without_room.stdout).matches(r#""status":"found""#).count(), 2);
    assert_eq!(text(&without_room.stderr).matches("too much of the memory limit").count(), 1);
}
