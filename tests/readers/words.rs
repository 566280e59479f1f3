//! Word lists in each of their layouts.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

fn read(name: &str, contents: &str, mut options: Value) -> Run {
    options["puzzle"] = json!("words");
    options["stats"] = json!(true);
    with_file(options, "list", name, contents)
}

/// The list holds these words, and no others.
#[track_caller]
fn assert_words_with(name: &str, contents: &str, mut options: Value, words: &str) {
    let words: Vec<&str> = words.split(' ').collect();
    let stats = read(name, contents, options.clone());
    assert_ne!(stats.exit, 2, "{contents:?}: {}", stats.messages);
    let lengths = stats.field("lengths");
    let count: u64 = lengths.as_array().unwrap().iter().map(|length| length["words"].as_u64().unwrap()).sum();
    assert_eq!(count, words.len() as u64, "{contents:?}: {stats:?}");
    options["puzzle"] = json!("words");
    options["pairs"] = words.iter().map(|word| format!("{word} {word}")).collect();
    let found = with_file(options, "list", name, contents).answers();
    assert!(
        found.len() == words.len() && found.iter().all(|answer| answer["distance"] == 0),
        "{contents:?}: {found:?}"
    );
}

#[track_caller]
fn assert_all(forms: &[&str], words: &str) {
    for contents in forms {
        assert_words_with("list.txt", contents, json!({}), words);
    }
}

#[test]
fn one_word_a_line() {
    let forms = [
        "cat\ndog\nbär",
        "\n  CAT \n\ndog\t\ndog\nBa\u{308}r\u{a0}\n",
        "# mine\ncat # a pet\n// more\ndog\nbär\nit's\nice cream\n",
        "```text\ncat\ndog\nbär\n```\n",
        "\"cat\",\n\"dog\",\n\"bär\"\n",
        "cat;;\n;;\ndog;;\nbär;;\n",
        "cat\n\u{feff}dog\nbär\n",
        "cat\ndog\nbär\n-----\n",
        "- cat\n- dog\n- bär\n",
        "* cat\n* dog\n* bär\n",
        "1. cat\n2. dog\n3. bär\n",
    ];
    assert_all(&forms, "cat dog bär");
}

#[test]
fn a_title_is_no_word() {
    let titles = ["Animals\n\n", "animals\n=======\n", "My list\n", "[2024 edition]\n", "Words\n", "3\n", "pets:\n\n"];
    for title in titles {
        assert_all(&[&format!("{title}cat\ndog\nbär\n")], "cat dog bär");
    }
    assert_words_with("list.csv", "word\ncold\nward\ncard\n", json!({}), "cold ward card");
    read("list.txt", "Animals\n\ncat\ndog\nbär\n", json!({})).assert_says("1 line of title, from \"Animals\"");
}

#[test]
fn a_tiny_list_loses_no_word() {
    for words in ["word", "word ward", "word ward card", "name type rank", "term terms words"] {
        assert_all(&[words, &words.replace(' ', "\n"), &words.replace(' ', ", ")], words);
    }
    assert_all(&["Word\nWard\ncard\n", "word\n\nward\ncard\n", "word 3\nward 2\ncard 1\n"], "word ward card");
    assert_words_with("list.csv", "word\nward\ncard\n", json!({"format": "lines"}), "word ward card");
    assert_all(&["word\ncat\ndog\ncot\n"], "word cat dog cot");
    assert_all(&["hit hot dot\ncog\n"], "hit hot dot cog");
}

#[test]
fn words_along_the_lines() {
    let forms = [
        "cat dog bär cot",
        "cat,dog,bär,cot\n",
        "\"cat\"; \"dog\"; \"bär\"; \"cot\"",
        "cat\tdog\tbär\tcot",
        "My list\ncat dog bär cot\n",
        "Pets, mostly\ncat, dog, bär, cot\n",
        "cat dog bär\ncot cat\n",
        "['cat', 'dog', 'bär', 'cot']",
        "export const WORDS = [\n  \"cat\", \"dog\",\n  \"bär\", \"cot\",\n];\n",
    ];
    assert_all(&forms, "cat dog bär cot");
    read("list.js", "a = ['cat']\nb = ['dog']\n", json!({})).assert_refused("opens as an array");
}

#[test]
fn a_count_or_a_meaning_beside_each_word() {
    let forms = [
        "cat 12\ndog 7\nbär 1\n",
        "     12 cat\n      7 dog\n      1 bär\n",
        "cat=12\ndog=7\nbär=1\n",
        "cat:12\ndog:7\nbär:1\n",
        "cat\tn/a\ndog\t7\nbär\t1\n",
        "cat\ndog\t7\nbär\t1\n",
        "cat\t１２\ndog\t7\nbär\t1\n",
        "cat: a pet, furry\ndog: a pet, loyal\nbär: a beast, wild\n",
        "cat - a pet; furry\ndog - a pet; loyal\nbär - a beast; wild\n",
        "CAT a pet [n]\nDOG to follow [v]\nBÄR a beast [n]\n",
    ];
    assert_all(&forms, "cat dog bär");
}

#[test]
fn tables() {
    let forms = [
        "word,count\ncat,NaN\ndog,7\nbär,1\n",
        "Pets;;\n;;\nRang;Wort;Anteil\n1;cat;0,5\n2;dog;0,3\n3;bär;0,2\n",
        "sep=;\nTier;Zahl\ncat;1\ndog;2\nbär;3\n",
        "id,meaning,word\n1,\"a pet,\nfurry,small,tame\nand \"\"soft\"\"\",cat\n2,loyal,dog\n3,wild,bär\n",
        "word,meaning\ncat,\"a pet\nfurry, small\"\ndog,loyal\nbär,wild\n",
        "cat,5\" tall\ndog,9\" tall\nbär,40\" tall\n",
        "| word | n |\n|---|---|\n| cat | 1 |\n| dog | 2 |\n| bär | 3 |\n",
        "word,count\ncat,1\ndog,2\nbär,3\nTotal,6\n",
        "cat 1\nice cream 5\ndog 2\nbär 3\n",
        ",word\n0,cat\n1,dog\n2,bär\n",
    ];
    assert_all(&forms, "cat dog bär");
    assert_all(&["word,noun\ncat,noun\ndog,noun\n"], "word cat dog");
}

#[test]
fn a_column_by_name_or_number() {
    let table = "Pets\nenglish,german\ncat,katze\ndog,hund\n";
    read("list.csv", table, json!({})).assert_refused("--column");
    for column in ["German", "2"] {
        assert_words_with("list.csv", table, json!({"column": column}), "katze hund");
    }
    assert_words_with("list.csv", "Tier\nkatze\nhund\n", json!({"column": "tier"}), "katze hund");
    read("list.csv", table, json!({"column": "3"})).assert_refused("no column 3");
    read("list.csv", table, json!({"column": "french"})).assert_refused("its header is \"english, german\"");
}

#[test]
fn json_arrays_objects_and_records() {
    let forms = [
        r#"["word", "ward"]"#,
        "// mine\n[\"word\", \"ward\"]",
        "```json\n[\"word\", \"ward\"]\n```\n",
        r#"{"word": 1, "ward": 1}"#,
        r#"{"word": {"n": 1}, "ward": {"n": 2}}"#,
        r#"{"word": ["a unit"], "ward": ["a room"]}"#,
        r#"{"about": "two", "data": ["word", "ward"]}"#,
        r#"{"meta": {"n": 2}, "words": {"word": 1, "ward": 2}}"#,
        r#"{"word": ["word", "ward"], "count": [1, 2]}"#,
        r#"{"4": ["word", "ward"]}"#,
        r#"{"0": "word", "1": "ward"}"#,
        r#"[{"id": 1, "word": "word", "pos": "noun"}, {"id": 2, "word": "ward", "pos": "verb"}]"#,
        "{\"text\": \"word\"}\n{\"text\": \"ward\"}\n",
        r#"[["word", 2], ["ward", 1]]"#,
    ];
    assert_all(&forms, "word ward");
    let two = r#"{"en": ["cat"], "de": ["katze"]}"#;
    read("list.json", two, json!({})).assert_refused("--column");
    assert_words_with("list.json", two, json!({"column": "de"}), "katze");
    read("list.json", "// mine\n[\"cat\",\n\"do", json!({})).assert_refused("line 3");
}

#[test]
fn hunspell_and_graphbase() {
    let dictionary = "3\ncat/SM\ndog\tpo:noun\nbär po:noun\n";
    assert_words_with("de.dic", dictionary, json!({}), "cat dog bär");
    read("de.dic", dictionary, json!({})).assert_says("stems");
    assert_all(&["* Five letters\nwords*12,3\ncords\nwards+,,1\n* The end\n"], "words cords wards");
}

#[test]
fn names_are_told_by_the_entries_around_them() {
    let no_names = || json!({"no_names": true});
    assert_words_with("list", "cat\nNASA\nParis\ndog\n", no_names(), "cat dog");
    assert_words_with("list", r#"["cat", "NASA", "dog"]"#, no_names(), "cat dog");
    assert_words_with("list", "CAT\nDOG\nParis\ncot\nCOG\n", no_names(), "cat dog cot cog");
    assert_words_with("list", "1,CAT\n2,DOG\n", no_names(), "cat dog");
}

#[test]
fn skipped_entries_are_counted() {
    read("list", "cat\nit's\ne-mail\ndog\n", json!({})).assert_says("skipped 2 entries");
}

#[test]
fn a_list_without_words_is_refused() {
    for contents in ["", "word,count\n", "# mine\n", "[]"] {
        read("list.csv", contents, json!({})).assert_refused("holds no words");
    }
}

#[test]
fn two_readings_are_both_named() {
    for contents in ["word\nzebra ox horse ant\n", "the lazy ox\nwas here today\n"] {
        read("list", contents, json!({})).assert_refused("--column, or take all with --format text");
    }
    let groups = Value::from_iter((0..12).map(|group| (format!("level{group}"), json!(["cat", "dog"])))).to_string();
    read("list", &groups, json!({})).assert_refused("--column NAME or --column keys");
    assert_words_with("list", r#"{"cat": ["noun"], "dog": ["verb"]}"#, json!({"column": "keys"}), "cat dog");
    read("list", &("cat\n".repeat(1500) + &"dog,7\n".repeat(2000)), json!({})).assert_refused("--format or --column");
    read("list", "cat\ndog\n", json!({"format": "lines", "column": 2})).assert_refused("--column goes with a table");
}

#[test]
fn a_word_is_composed_after_it_is_lowered() {
    assert_words_with("list", "J\u{30c}a\n\u{1f0}a\n", json!({}), "\u{1f0}a");
}

#[test]
fn thousands_of_letters() {
    let letters: Vec<char> = ('\u{4e00}'..).take(3000).collect();
    let stairs = letters.windows(2).flat_map(|two| [[two[0], two[0]], [two[0], two[1]]]);
    let list: Vec<String> = stairs.map(String::from_iter).collect();
    let answer = run(json!({"puzzle": "words", "start": list[0], "goal": list[5996], "list": list}));
    assert_eq!(answer.field("distance"), 5996);
}

#[test]
fn a_list_in_a_request() {
    for list in [json!(["word", "ward", "card"]), json!([{"word": "ward"}, {"word": "card"}, {"word": "word"}])] {
        let answer = run(json!({"puzzle": "words", "start": "card", "goal": "word", "list": list}));
        assert_eq!(answer.field("path"), json!(["card", "ward", "word"]));
    }
    assert_eq!(run(json!({"puzzle": "words", "start": 11, "goal": 23, "list": [11, 13, 23]})).field("distance"), 2);
}
