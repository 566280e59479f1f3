//! Word lists in other languages, and the questions for making puzzles.

use serde_json::{Value, json};
use wavemeet::request::Format;

use crate::run::{Run, run};

fn words(list: &str, start: &str, goal: &str, mut request: Value) -> Run {
    (request["puzzle"], request["list"]) = (json!("words"), list.split(' ').collect());
    (request["start"], request["goal"]) = (json!(start), json!(goal));
    run(request)
}

#[test]
fn letters_are_compared_and_printed_by_the_rules_asked_for() {
    let accents = json!({"ignore_accents": true, "edits": true});
    let of = |language| json!({"ignore_accents": true, "language": language});
    for (list, start, goal, options, path, moves) in [
        ("BİR BAR", "BİR", "bar", json!({}), "bir bar", "2:a"),
        ("DİŞ DIŞ KIŞ", "diş", "KIŞ", json!({"language": "tr_TR.UTF-8"}), "diş dış kış", "2:ı 1:k"),
        ("DİŞ DIŞ KIŞ", "diş", "KIŞ", json!({"language": "tur"}), "diş dış kış", "2:ı 1:k"),
        ("QIZ QAZ", "QIZ", "qaz", json!({"language": "AZE-Latn"}), "qız qaz", "2:a"),
        ("ΜΑΣ ΜΑΣΑ", "μασ", "ΜΑΣΑ", json!({"edits": true}), "μας μασα", "4:+α"),
        ("ΜΑΣ ΜΑΝ", "μαν", "μασ", json!({}), "μαν μας", "3:ς"),
        ("maße male", "MAẞE", "male", json!({"language": "de"}), "maße male", "3:l"),
        ("côté cote côtés rote", "rôte", "cotes", accents.clone(), "rote côté côtés", "1:c 5:+s"),
        ("ẹ́ja aja", "aja", "eja", accents, "aja ẹ́ja", "1:ẹ́"),
        ("कुल कूल", "कुल", "कूल", json!({"ignore_accents": true}), "कुल कूल", "2:ू"),
        ("गाना सोना", "गाना", "सोना", json!({"letters": "graphemes"}), "गाना सोना", "1:सो"),
        ("caña cana lana", "caña", "laná", of("es"), "caña cana lana", "3:n 1:l"),
        ("мой мои", "мой", "мои", of("ru"), "мой мои", "3:и"),
        ("får far", "får", "fár", of("sv"), "får far", "2:a"),
        ("bậc bac", "bấc", "bác", of("vi"), "bậc bac", "2:a"),
        ("שם שמש", "שם", "שמש", json!({"edits": true}), "שם שמש", "3:+ש"),
        ("کار کام", "كار", "کام", json!({"language": "fa"}), "کار کام", "3:م"),
        ("강 간 산", "강", "산", json!({"letters": "jamo"}), "강 간 산", "3:\u{11ab} 1:\u{1109}"),
        ("ljut put pat", "pat", "LJUT", json!({"alphabet": "LJ, nj"}), "pat put ljut", "2:u 1:lj"),
        ("džep čep cep", "džep", "ćep", json!({"alphabet": "dž,č", "ignore_accents": true}), "džep cep", "1:c"),
        ("late tale talk", "late", "talk", json!({"anagrams": true}), "late tale talk", "=tale 4:k"),
    ] {
        let answer = words(list, start, goal, options);
        assert_eq!(answer.field("path"), Value::from_iter(path.split(' ')), "{list}");
        assert_eq!((answer.field("moves"), &answer.messages[..]), (Value::from_iter(moves.split(' ')), ""), "{list}");
    }
    words("cat", "cat", "cat", json!({"language": "no such tag"})).assert_refused("--language takes a tag");
    words("cat", "cat", "cat", json!({"alphabet": "l-j"})).assert_refused("--alphabet takes letters");
}

#[test]
fn excluded_words_are_in_no_ladder_and_no_drawn_pair() {
    let without = |words: Value| json!({"exclude": words, "ignore_accents": true});
    assert_eq!(words("cat côt cog", "cat", "cog", without(json!(["COT"]))).field("status"), "unreachable");
    assert_eq!(words("cat côt cog", "cat", "cog", without(json!([]))).field("distance"), 2);
    let drawn =
        run(json!({"puzzle": "words", "list": ["cat", "cot", "cog"], "exclude": ["cog"], "draw": 5, "at": "1-2"}));
    assert_eq!(drawn.field("pairs").as_array().unwrap().len(), 1);
    words("munt", "munt", "munt", json!({"clean": true, "language": "nl"})).assert_refused("--exclude");
}

#[test]
fn only_a_draw_takes_a_range_of_distances() {
    run(json!({"puzzle": "lock", "start": "00", "sample": 1, "at": "1-2"})).assert_refused("cannot be a range");
    run(json!({"puzzle": "words", "draw": 1, "at": "7-5"})).assert_refused("a range such as 5-7");
}

#[test]
fn the_clean_list_has_no_slur_and_the_default_list_is_whole() {
    let ask =
        |start: &str, goal: &str, clean| run(json!({"puzzle": "words", "start": start, "goal": goal, "clean": clean}));
    assert_eq!(ask("chick", "chink", false).field("distance"), 1);
    assert_eq!(ask("chick", "chink", true).field("reason"), "goal_blocked");
    assert!(!ask("black", "white", true).field("path").as_array().unwrap().contains(&json!("chink")));
}

#[test]
fn an_unlisted_start_gets_a_notice() {
    words("cot cog", "cat", "cog", json!({})).assert_says("the start \"cat\" is not in the list");
    let pairs =
        run(json!({"puzzle": "words", "list": ["cot", "cog"], "pairs": ["cot cog", "cat cog", "cot dog", "cot"]}));
    pairs.assert_says("warning: pairs, line 2: the start \"cat\" is not in the list");
    pairs.assert_says("2 found, 1 with no path, 1 bad");
}

#[test]
fn each_answer_names_its_pair() {
    let answers = run(json!({"puzzle": "switches", "pairs": ["0110", "0110,1001", "x y z"]})).answers();
    let named = Value::from_iter(answers.iter().map(|answer| json!([answer["start"], answer["goal"]])));
    assert_eq!(named, json!([["0110", "0000"], ["0110", "1001"], [null, null]]));
}

#[test]
fn a_seed_draws_the_same_pairs_in_every_release() {
    let pairs = run(json!({"puzzle": "words", "draw": 3, "at": 6, "seed": 2027})).field("pairs");
    assert_eq!(pairs, json!([["pulls", "soups", 6], ["vetting", "nagging", 6], ["dazed", "tuber", 6]]));
}

#[test]
fn a_distance_that_no_pair_has_is_said() {
    for (list, at) in [(json!(["cat", "cot"]), 2), (json!(["cat", "dog"]), 1), (json!(["cat"]), 0)] {
        let drawn = run(json!({"puzzle": "words", "list": list, "draw": 5, "at": at}));
        assert_eq!(drawn.field("pairs"), json!([]));
        drawn.assert_says("no pair is exactly");
    }
}

#[test]
fn the_graph_is_exported_as_csv() {
    let export = |what| {
        Run::new(
            &json!({"puzzle": "words", "list": ["cat", "cot", "cog", "at", "it", "gnu"], "export": what}),
            Format::Text,
        )
    };
    assert_eq!(export("edges").output, "source,target\nat,it\ncat,cot\ncog,cot\n");
    let rows = "at,2,1,0,1\nit,2,1,0,1\ncat,3,1,1,2\ncog,3,1,1,2\ncot,3,2,1,1\ngnu,3,0,2,0\n";
    assert_eq!(export("words").output, format!("word,length,neighbours,component,eccentricity\n{rows}"));
}

#[test]
fn words_from_a_program_or_in_a_named_format() {
    let read = |list: &str, format: Option<&str>| {
        run(json!({"puzzle": "words", "list": [list], "format": format, "start": "cat", "goal": "cog"}))
    };
    for list in [
        "WORDS = {'cat', 'cot', 'cog'}",
        "('cat', 'cot',\n 'cog')",
        "String[] w = new String[] {\"cat\", \"cot\", \"cog\"};",
        "w = set([\"cat\", \"cot\", \"cog\"])",
        "{\"cat\", \"cot\", \"cog\"}",
    ] {
        assert_eq!((read(list, None).field("distance"), &*read(list, None).messages), (json!(2), ""), "{list}");
    }
    let prose = "word is cat\nword is cot, too\nword is cog";
    read(prose, None).assert_says("--column");
    assert_eq!(read(prose, Some("text")).field("distance"), 2);
    read(prose, Some("prose")).assert_refused("--format takes lines, text");
}
