//! A Hunspell dictionary is the words that its rules make.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::run::{Run, gzip, run, with_file};

fn ask(affixes: impl AsRef<[u8]>, stems: impl AsRef<[u8]>, mut request: Value) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("x.aff"), affixes).unwrap();
    fs::write(folder.path().join("x.dic"), stems).unwrap();
    (request["puzzle"], request["list"]) = (json!("words"), json!(folder.path().join("x.dic")));
    run(request)
}

fn words_with(affixes: impl AsRef<[u8]>, stems: impl AsRef<[u8]>, mut request: Value) -> BTreeSet<String> {
    request["export"] = json!("words");
    let table = ask(affixes, stems, request).field("csv");
    table.as_str().unwrap().lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned()).collect()
}

fn set(words: &str) -> BTreeSet<String> {
    words.split(' ').map(str::to_owned).collect()
}

#[test]
fn each_kind_of_rule_makes_its_words() {
    for (affixes, stems, words) in [
        ("SFX S Y 2;SFX S 0 s [^y];SFX S y ies [^aeo]y", "cat/S;try/S;toy/S", "cat cats try tries toy"),
        ("PFX R Y 1;PFX R 0 re .;SFX S Y 1;SFX S 0 s", "do/RS", "do redo dos redos"),
        ("PFX R N 1;PFX R 0 re .;SFX S Y 1;SFX S 0 s .", "do/RS", "do redo dos"),
        ("PFX R Y 1;PFX R 0 re .;SFX S N 1;SFX S 0 s .", "do/RS", "do redo dos"),
        ("PFX U Y 1;PFX U a ä a[lr]", "alt/U;amt/U", "alt ält amt"),
        // Continuation classes: a second suffix but no third, a prefix that a suffix allows, and the reverse.
        ("SFX A Y 1;SFX A 0 er/A .", "ab/A", "ab aber aberer"),
        ("SFX A Y 1;SFX A 0 able/U .;PFX U Y 1;PFX U 0 un .", "do/A", "do doable undoable"),
        ("SFX A Y 1;SFX A 0 able .;PFX U Y 1;PFX U 0 un/A .", "do/U", "do undo undoable"),
        (
            "COMPLEXPREFIXES;PFX A Y 1;PFX A 0 ab/B xy;PFX B Y 1;PFX B 0 cd .;SFX S Y 1;SFX S z s z",
            "xyz/AS",
            "xyz xys abxyz abxys cdabxyz cdabxys",
        ),
        ("FLAG long;SFX Aa Y 1;SFX Aa 0 s .;SFX aA Y 1;SFX aA 0 t .", "x/AaAa;y/aA", "x xs y yt"),
        ("FLAG num;SFX 1 Y 1;SFX 1 0 s .;SFX 11 Y 1;SFX 11 0 t/1 .", "x/11;y/7,1", "x xt xts y ys"),
        ("FLAG UTF-8;SFX á Y 1;SFX á 0 s .;SFX é Y 1;SFX é 0 t .", "x/é", "x xt"),
        ("AF 2;AF A;AF B # two;SFX A Y 1;SFX A 0 s/2 .;SFX B Y 1;SFX B 0 t .", "x/1;y/2", "x xs xst y yt"),
        ("ICONV 1;ICONV ij ĳ;OCONV 1;OCONV ĳ ij;SFX S Y 1;SFX S 0 en ĳ.", "tĳd/S;mij", "tijd tijden"),
        ("ICONV 1;ICONV ij ĳ", "tĳd", "tijd"),
        ("FORBIDDENWORD !;SFX S Y 1;SFX S 0 s .", "ox/S;oxs/!;cow/S;bad/!S;bad/S", "ox cow cows"),
        ("NEEDAFFIX n;SFX A Y 1;SFX A 0 a/nB .;SFX B Y 1;SFX B 0 b .", "x/nA;y/nB;y", "xab y yb"),
        ("NEEDAFFIX n;PFX P Y 1;PFX P 0 p/n .;SFX A Y 2;SFX A 0 a/n .;SFX A 0 b .", "x/PA", "x xb pxb"),
        ("ONLYINCOMPOUND o;SFX S Y 2;SFX S 0 s/o .;SFX S 0 t .", "x/S;y/oS", "x xt"),
        (
            "CIRCUMFIX c;PFX G Y 1;PFX G 0 ge/c .;SFX T Y 2;SFX T en t/cG en;SFX T en e en",
            "sagen/T",
            "sagen sage gesagt",
        ),
        ("SFX S Y 1;SFX S go went go", "go/S", "go"),
        ("FULLSTRIP;SFX S Y 1;SFX S go went go", "go/S", "go went"),
        ("WORDCHARS ²;SFX S Y 1;SFX S 0 ₃ .", "m²;h₂o;b2b;o/S", "m² b2b o"),
        ("IGNORE -;SFX S Y 1;SFX S 0 -s .", "a-b/S", "ab abs"),
        ("SFX S Y 1;SFX S 0 s .", "# mine;\tnot;x/S po:noun;y\tst:z;km\\/h/S", "x xs y"),
    ] {
        let [affixes, stems] = [affixes, &format!("9;{stems}")].map(|text| text.replace(';', "\n"));
        assert_eq!(words_with(&affixes, &stems, json!({})), set(words), "{affixes}");
        let saved = [&affixes, &stems].map(|text| format!("\u{feff}{}", text.replace('\n', " \r\n")));
        assert_eq!(words_with(&saved[0], gzip(saved[1].as_bytes()), json!({})), set(words), "{affixes}");
    }
}

#[test]
fn a_flag_is_a_byte_in_any_encoding() {
    let polish = words_with(b"SET ISO8859-2\nSFX \xb1 Y 1\nSFX \xb1 a \xb1 a\n", b"1\nwoda/\xb1\n", json!({}));
    assert_eq!(polish, set("woda wodą"));
    let raw = words_with(b"SET UTF-8\nAF 1\nAF \xff\nSFX \xff Y 1\nSFX \xff 0 \xc3\xa9 .\n", "1\nx/1\n", json!({}));
    assert_eq!(raw, set("x xé"));
}

#[test]
fn a_bad_rule_is_refused_with_its_line() {
    for (affixes, stems, cause) in [
        ("\nSFX S 0 s .", "1\nx/S", "x.aff, line 2"),
        ("SFX S Y 1\nSFX S 0 s [ab", "1\nx/S", "no ]"),
        ("SFX S Y 1\nSFX S 0", "1\nx/S", "what it adds"),
        ("SFX S Y 1\nSFX\u{a0}S\u{a0}0\u{a0}s", "1\nx/S", "line 2: this line has a stray character"),
        ("SFX S Y 1\nSFX S 0 s .\0", "1\nx/S", "stray character"),
        ("SFX S Y 1\nSFX S 0 s .", "0", "holds no words"),
        ("FLAG short", "1\nx", "long, num or UTF-8"),
        ("AF 1\nAF S", "1\nx/2", "x.dic, line 2"),
    ] {
        ask(affixes, stems, json!({"stats": true})).assert_refused(cause);
    }
}

#[test]
fn the_options_of_a_list_hold_for_the_forms_too() {
    let (affixes, stems) = ("SFX S Y 1\nSFX S 0 s .", "3\ncat/S\ndog/S\nBob/S");
    assert_eq!(words_with(affixes, stems, json!({"no_names": true, "exclude": ["cats", "dog"]})), set("cat dogs"));
    assert_eq!(ask(affixes, stems, json!({"start": "cats", "goal": "dots"})).field("suggestions")[0], "dogs");
}

#[test]
fn stems_without_their_rules_are_drawn_from_only_on_request() {
    let draw = |stems, format: Value| {
        with_file(json!({"puzzle": "words", "draw": 1, "at": 1, "format": format}), "list", "x.dic", stems)
    };
    draw("2\ncat/S\ncot\n", json!(null)).assert_refused("--format hunspell");
    draw("2\ncat/S\ncot\n", json!("hunspell")).assert_says("only its stems");
    assert_eq!(draw("2\ncat\ncot\n", json!(null)).field("pairs")[0][2], 1);
}

#[test]
fn one_length_is_made_without_the_longer_forms() {
    let suffixes = String::from_iter((0..3000).map(|number| format!("SFX A 0 xx{number}/A .\n")));
    let stems = String::from_iter((100..999).map(|number| format!("{number}/A\n")));
    let ask = |request| ask(format!("SFX A Y 3000\n{suffixes}"), format!("899\n{stems}"), request);
    assert_eq!(ask(json!({"start": "100xx1", "goal": "222xx2", "max_memory": "32M"})).field("distance"), 4);
    assert_eq!(ask(json!({"stats": true, "max_memory": "8M"})).field("reason"), "memory");
}

#[test]
fn each_length_alone_has_the_words_that_all_lengths_have() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut some = |parts: &[&str], most| {
            String::from_iter((0..random.usize(..=most)).map(|_| parts[random.usize(..parts.len())]))
        };
        let (letters, flags) = (["l", "j", "a", "\u{301}", "ᄀ", "ᅡ"], ["A", "B", "P", "Q"]);
        let mut affixes = "FULLSTRIP\nOCONV 1\nOCONV aa x\nICONV 1\nICONV x aa\n".to_owned();
        for class in ["SFX A", "SFX B", "PFX P", "PFX Q"] {
            affixes += &format!("{class} Y 5\n");
            for _ in 0..5 {
                let [strip, add] = [2, 3].map(|most| Some(some(&letters, most)).filter(|own| !own.is_empty()));
                let (strip, add) = (strip.unwrap_or("0".into()), add.unwrap_or("0".into()));
                affixes += &format!("{class} {strip} {add}/{} .\n", some(&flags, 2));
            }
        }
        let stems = String::from_iter((0..12).map(|_| format!("\nl{}/{}", some(&letters, 4), some(&flags, 4))));
        let rules = [json!({}), json!({"alphabet": "lj"}), json!({"letters": "graphemes"}), json!({"letters": "jamo"})];
        let with = |length: Option<u32>| {
            let mut request = rules[seed as usize % 4].clone();
            request["length"] = json!(length);
            words_with(&affixes, format!("12{stems}"), request)
        };
        assert_eq!(BTreeSet::from_iter((1..=15).flat_map(|length| with(Some(length)))), with(None), "{affixes}");
    }
}
