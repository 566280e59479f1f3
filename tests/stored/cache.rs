use std::fs;

use super::ask;

#[test]
fn a_word_index_is_kept_and_a_bad_one_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let entries = || Vec::from_iter(folder.path().join("c").read_dir().unwrap().map(|entry| entry.unwrap().path()));
    let same_paths = || {
        for pair in ["black white", "stone money", "bread toast", "flour bread"] {
            let plain = ask(folder.path(), &format!("words {pair}"));
            assert_eq!(ask(folder.path(), &format!("words {pair} --cache c"))["path"], plain["path"]);
            assert_eq!(plain["status"], "found");
        }
    };
    same_paths();
    let [entry] = &entries()[..] else { panic!("one length has one index") };
    let (sound, written) = (fs::read(entry).unwrap(), entry.metadata().unwrap().modified().unwrap());
    same_paths();
    assert_eq!(entry.metadata().unwrap().modified().unwrap(), written);
    for place in [0, 20, 70, sound.len() / 2, sound.len() - 1] {
        let mut damaged = sound.clone();
        damaged[place] ^= 4;
        fs::write(entry, damaged).unwrap();
        same_paths();
        assert!(fs::read(entry).unwrap() == sound, "byte {place}");
    }
    assert_eq!(
        ask(folder.path(), "words black white --clean --cache c")["path"],
        ask(folder.path(), "words black white --clean")["path"]
    );
    assert_eq!(entries().len(), 2);
}

#[test]
fn a_short_timeout_is_not_spent_on_large_pattern_tables() {
    let folder = tempfile::tempdir().unwrap();
    let answer = ask(
        folder.path(),
        "slide 14,1,9,6/4,8,12,5/7,2,3,0/10,11,13,15 0,1,2,3/4,5,6,7/8,9,10,11/12,13,14,15 --cache c --timeout 29",
    );
    assert_eq!((&answer["distance"], &answer["method"]), (&45.into(), &"deepening".into()));
    assert_eq!(folder.path().join("c").read_dir().map_or(0, Iterator::count), 0);
}
