//! Files of pairs, and Moving AI scenarios.

use serde_json::{Value, json};

use crate::run::{Run, with_file};

fn distances(run: &Run) -> Value {
    run.answers().iter().map(|answer| answer["distance"].clone()).collect()
}

fn on_grid(name: &str, contents: &str) -> Run {
    with_file(json!({"puzzle": "grid", "map": ["..#.", ".#..", "...."]}), "pairs", name, contents)
}

#[test]
fn every_layout_gives_the_same_questions() {
    let forms = [
        "00 11\n00 05",
        "\u{feff}# mine\r\n00\t11\r\n\r\n  00   05 # far\r\n",
        "00, 11\n\"00\",\"05\",\n,,\n",
        "start goal\n00 11\n00 05\n",
        "sep=;\nTrips;\nFrom;To\n00;11\n00;05\n",
        "My pairs\n\n00 11\n00 05\n",
        "start,goal,note\n00,11,\"far\n00,99,\n\"\n00,05,\n",
        "id,goal,start,note\n1,11,00,a b\n2,05,00,\n",
    ];
    for contents in forms {
        let run = with_file(json!({"puzzle": "lock"}), "pairs", "pairs", contents);
        assert_eq!((run.exit, distances(&run)), (0, json!([2, 5])), "{contents:?}");
    }
}

#[test]
fn a_start_alone_goes_to_the_common_goal() {
    let run = with_file(json!({"puzzle": "lock", "to": "00"}), "pairs", "pairs", "11\n05 # far\n\"01\",,\n");
    assert_eq!(distances(&run), json!([2, 5, 1]));
}

#[test]
fn states_may_hold_commas() {
    assert_eq!(distances(&on_grid("pairs", "0,0 0,3\n\"0,0\",\"2,0\"\n0,0;0,1\n")), json!([7, 2, 1]));
}

#[test]
fn a_scenario_puts_x_before_y() {
    let lines = "0\tmy map.map\t4\t3\t0\t0\t3\t0\t7.0\r\n0 m.map 4 3 1 0 0 2 2.414\r\n";
    for run in [on_grid("pairs", &format!("version 1\r\n{lines}")), on_grid("m.map.scen", lines)] {
        assert_eq!(distances(&run), json!([7, 3]));
        run.assert_says("√2");
    }
    on_grid("pairs", "version 1\n0 m.map 3 4 0 0 1 0 1\n").assert_refused("is for a map of 4 × 3 cells");
    on_grid("pairs", "version 1\n0 0 3 0 7\n").assert_refused("line 2");
}

#[test]
fn answers_keep_their_order_around_a_bad_line() {
    let lines: String =
        (0..20_000).map(|line| if line == 15_000 { "0 1 2\n".into() } else { format!("0 {}\n", line % 6) }).collect();
    let run = with_file(json!({"puzzle": "lock", "threads": 3, "no_path": true}), "pairs", "pairs", lines);
    run.assert_refused("line 15001:");
    assert_eq!(distances(&run), (0..20_000).map(|line| (line != 15_000).then_some(line % 6)).collect::<Value>());
}
