//! The text layer that every reader shares: encodings, line ends and gzip.

use serde_json::json;

use crate::run::{Run, gzip, with_file};

fn ladder(contents: &[u8]) -> Run {
    with_file(json!({"puzzle": "words", "start": "für", "goal": "bär"}), "list", "my list.txt", contents)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_words() {
    let forms = [
        "\u{feff}bär\r\nbür\r\n".into(),
        "bär\rbür\r\x1a".into(),
        "\u{feff}bär\r\n\u{feff}bür\r\n".into(),
        utf16("\u{feff}bär\r\nbür", u16::to_le_bytes),
        utf16("\u{feff}bär\r\nbür", u16::to_be_bytes),
        gzip(&utf16("\u{feff}bär\r\nbür", u16::to_le_bytes)),
        [gzip(b"b\xc3"), gzip(b"\xa4r\r"), gzip("\nbür".as_bytes())].concat(),
    ];
    for contents in forms {
        assert_eq!(ladder(&contents).field("path"), json!(["für", "bür", "bär"]), "{contents:?}");
    }
}

#[test]
fn no_encoding_is_guessed() {
    for (contents, encoding) in
        [(b"b\xe4r\nb\xfcr\n".to_vec(), "latin1"), (utf16("bär\nbür\n", u16::to_le_bytes), "utf-16le")]
    {
        ladder(&contents).assert_refused("--encoding");
        let request = json!({"puzzle": "words", "start": "für", "goal": "bär", "encoding": encoding});
        assert_eq!(with_file(request, "list", "list", contents).field("distance"), 2);
    }
}

#[test]
fn line_numbers_hold_across_pieces_of_a_large_file() {
    let dead = "111\r\n".repeat(100_000) + "11x\r\n";
    with_file(json!({"puzzle": "lock", "start": "000", "goal": "001"}), "dead_file", "dead", dead)
        .assert_refused("line 100001:");
}

#[test]
fn what_is_not_text_is_refused_by_name() {
    ladder(b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00").assert_refused("my list.txt is a binary file");
    ladder(&["bär\nbür\n".as_bytes(), b"f\xfcr\n"].concat()).assert_refused("line 3");
    ladder(&gzip("bär\nbür\n".as_bytes())[..14]).assert_refused("cannot read");
}

#[test]
fn an_encoding_is_named_by_the_user_or_by_an_affix_file() {
    let (folder, koi8) = (tempfile::tempdir().unwrap(), b"2 # count\n\xcb\xcf\xd4/A\n\xcb\xc9\xd4/B\n");
    let request =
        |encoding: Option<&str>| json!({"puzzle": "words", "start": "кот", "goal": "кит", "encoding": encoding});
    assert_eq!(with_file(request(Some("koi8-r")), "list", "ru.dic", koi8).field("distance"), 1);
    assert_eq!(with_file(request(Some("koi8-r")), "list", "ru", "\u{feff}кот\nкит\n").field("distance"), 1);
    with_file(request(None), "list", "ru.dic", koi8).assert_refused("--encoding");
    with_file(request(Some("klingon")), "list", "ru.dic", koi8).assert_refused("--encoding takes");

    std::fs::write(folder.path().join("ru.aff"), b"# \xcb\nSET KOI8-R\n").unwrap();
    std::fs::write(folder.path().join("ru.dic"), koi8).unwrap();
    let mut request = request(None);
    request["list"] = json!(folder.path().join("ru.dic"));
    assert_eq!(crate::run::run(request).field("distance"), 1);
}

#[test]
fn a_character_or_a_line_end_may_lie_across_two_pieces() {
    for filler in 32_764..32_770 {
        assert_eq!(ladder(("x\n".repeat(filler) + "bär\r\nbür\r\n").as_bytes()).field("distance"), 2);
    }
}

#[test]
fn text_in_memory_is_whole_wherever_a_piece_ends() {
    use wavemeet::puzzles::{Graph, GraphOptions, Source};

    for padding in 1..=4 {
        let names = Vec::from_iter((0..9000).map(|number| format!("🙂🙂{number}")));
        let lines = names.windows(2).map(|edge| format!("{} {}\r\n", edge[0], edge[1]));
        let text = format!("\u{feff}# {}\n{}", "x".repeat(padding), String::from_iter(lines));
        let graph = Graph::read(&Source::text(text), &GraphOptions::new(), &wavemeet::Budget::new()).unwrap();
        assert!(graph.vertices().filter_map(|vertex| graph.name(vertex)).eq(&names));
    }
}
