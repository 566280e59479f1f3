use wavemeet::Search;
use wavemeet::puzzles::{Lock, Notation, Turn};

#[test]
fn auto_agrees_with_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..60 {
        let sizes: Vec<u32> = (0..random.usize(1..5)).map(|_| random.u32(1..14)).collect();
        let lock = Lock::<u64>::new(&sizes, [Turn::Both, Turn::Up][round % 2]).unwrap();
        let mut state = || lock.state(&sizes.iter().map(|&size| random.u32(..size)).collect::<Vec<_>>());
        let (start, goal, dead) = (state(), state(), [(); 8].map(|()| state()));
        let search = || Search::new(&lock).one_way().avoiding(dead);
        assert_eq!(search().auto().distance(start, goal).found(), search().distance(start, goal).found(), "{sizes:?}");
        assert_eq!(lock.parse(&lock.text(start)), Ok(Some(start)), "{sizes:?}");
    }
}

#[test]
fn positions_past_nine_are_written_with_dashes() {
    let small = Lock::<u32>::new(&[10, 2, 6], Turn::Both).unwrap();
    assert_eq!(small.text(small.state(&[9, 0, 5])), "905");
    let large = Lock::<u32>::new(&[40, 2, 40], Turn::Both).unwrap();
    let path = [[12, 0, 39], [12, 0, 0], [11, 0, 0]].map(|wheels| large.state(&wheels));
    assert_eq!(large.text(path[0]), "12-0-39");
    assert_eq!(large.moves(&path), ["3+", "1-"]);
    for (lock, text, cause) in [
        (&small, "925", "on wheel 2, which goes from 0 to 1"),
        (&small, "9é5", "\"é\" on wheel 2"),
        (&small, "90", "has 2 wheels, but the lock has 3"),
        (&large, "12-0-40", "\"40\" on wheel 3"),
        (&large, "12--3", "\"\" on wheel 2"),
    ] {
        let message = lock.parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn symbols_name_the_positions() {
    let lock = Lock::<u64>::with_symbols(["ABC", "♠♥♦♣"], Turn::Up).unwrap();
    let [start, goal] = ["B♣", "A♠"].map(|text| lock.parse(text).unwrap().unwrap());
    assert_eq!((lock.wheels(start), lock.text(goal)), (vec![1, 3], "A♠".to_owned()));
    assert_eq!(Search::new(&lock).auto().distance(start, goal).found(), Some(3));
    assert!(lock.parse("♠B").unwrap_err().to_string().contains("whose symbols are \"ABC\""));
}

#[test]
fn bad_symbols_are_refused() {
    for (wheels, cause) in [
        (vec![], "1 to 1024 wheels"),
        (vec!["A"; 1025], "1 to 1024 wheels"),
        (vec!["AB", ""], "1 to 4096 symbols"),
        (vec!["ABA"], "'A' twice"),
        (vec!["A B"], "a space"),
        (vec!["ABCD"; 17], "does not fit in 32 bits"),
    ] {
        let message = Lock::<u32>::with_symbols(wheels, Turn::Both).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
