//! Costs in maps, edge lists and options.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

fn graph(edges: &str) -> Run {
    with_file(json!({"puzzle": "graph", "start": "a", "goal": "c", "weights": true}), "edges", "edges", edges)
}

fn grid(map: &str, options: Value) -> Run {
    let mut request = json!({"puzzle": "grid", "start": "0,0", "goal": "0,2"});
    request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    with_file(request, "map", "map", map)
}

#[test]
fn weights_are_found_in_each_form_of_edge_list() {
    for edges in [
        "a b 1.5\nb c 2\na c 9\nc b 7\n",
        "a,b,1.5\r\nb,c,2\r\n\r\nd\r\n",
        "source,year,target,weight\na,1999,b,1.5\nb,2004,c,2\n",
        "here;there;lanes;Weight\na;b;4;1.5\nb;c;4;2\n",
        "a b {'colour': 3, 'weight': 1.5}\nb c {'weight': 2}\n",
        "a -- b 1.5\nb -- c 2e0\n",
        r#"[["a", "b", 1.5], ["b", "c", {"weight": 2}]]"#,
        r#"{"links": [{"source": "a", "target": "b", "weight": 1.5}, {"source": "b", "target": "c", "weight": 2}]}"#,
    ] {
        assert_eq!(graph(edges).field("cost"), 3.5, "{edges}");
    }
}

#[test]
fn a_bad_cost_is_quoted_with_its_line() {
    for (weight, fault) in
        [("-2", "\"-2\" is no cost"), ("inf", "\"inf\" is no cost"), ("", "missing"), ("1e20", "too large")]
    {
        for refused in [
            graph(&format!("a b 1\nb c {weight}\n")),
            grid(&format!("1,1,1\n1,{weight},1\n"), json!({"costs": "values"})),
        ] {
            refused.assert_refused("line 2");
            refused.assert_refused(fault);
        }
    }
    grid("111\n1x1\n", json!({"costs": "values"})).assert_refused("line 2: \"x\" is no cost");
    grid("...", json!({"costs": "~=-1"})).assert_refused("\"-1\" is no cost");
    grid("...", json!({"costs": "mud=5"})).assert_refused("--costs takes");
    run(json!({"puzzle": "lock", "start": "00", "goal": "11", "costs": "1,2,3"}))
        .assert_refused("2 wheels, but 3 costs");
}

#[test]
fn no_cost_is_rounded_and_unused_weights_get_a_warning() {
    assert_eq!(graph("a b 4e-10\nb c 4e-10\na c 6e-10\n").field("cost"), 6e-10);
    assert_eq!(graph("a b 4e-30\nb c 4e-30\na c 6e-30\nc d 1e9\n").field("cost"), 6e-30);
    assert_eq!(graph("a b 0.30000000000000004\nb c 1000\n").field("cost"), 1000.3);
    assert_eq!(graph("a b 0.123456789\nb c 1\n").messages, "");
    for edges in ["a b 3\n", r#"[["a", "b", 3]]"#] {
        with_file(json!({"puzzle": "graph", "start": "a", "goal": "b"}), "edges", "edges", edges)
            .assert_says("--weights");
    }
}

#[test]
fn costs_are_found_in_each_form_of_map() {
    for (map, options) in [
        (".~.\n.,.\n", json!({"costs": "~=9, ,=2"})),
        (".é.\n. .\n", json!({"costs": " =2,é=9"})),
        ("1#1\n121\n", json!({"costs": "values"})),
        ("1,90,1,\n1,2.0,1,\n", json!({"costs": "values"})),
        ("1 -1 1\n1 2 1\n", json!({"costs": "values", "wall": "-1"})),
        ("1,12,1\n1,2,1\n", json!({"costs": "values", "wall": "12"})),
        ("1,9,1\n1,2,1\n", json!({"costs": "values", "wall": "-1"})),
        ("1 inf 1\n1 2 1\n", json!({"costs": "values", "wall": "inf"})),
        ("Hills;;\n;;\n1;9,5;1\n1;2,0;1\n", json!({"costs": "values"})),
        ("type octile\nheight 2\nwidth 3\nmap\n.T.\n.O.\n", json!({"costs": "O=2"})),
        ("[[1, 255, 1], [1, 2, 1]]", json!({"costs": "values"})),
    ] {
        let answer = grid(map, options);
        assert_eq!((answer.field("cost"), answer.messages.is_empty()), (json!(5), !map.starts_with("Hills")), "{map}");
    }
}

#[test]
fn a_wall_of_several_digits_is_a_number_in_a_table() {
    assert_eq!(grid("0,1,0\n0,12,0\n", json!({"wall": "12"})).field("distance"), 2);
    grid("0,1,0\n0,2,0\n0,0,0\n", json!({"wall": "12"})).assert_refused("--wall 1,2");
    assert_eq!(grid("0,1,0\n0,2,0\n0,0,0\n", json!({"wall": "1,2"})).field("distance"), 6);
}

#[test]
fn only_a_path_has_a_distance_and_levels_are_refused() {
    let ask = |mut options: Value| {
        options["costs"] = json!("~=2.5");
        grid(".~.", options)
    };
    assert_eq!(ask(json!({})).field("distance"), 2);
    for question in ["no_path", "count", "hint"] {
        let answer = ask(json!({question: true}));
        assert_eq!((answer.field("cost"), answer.field("distance")), (json!(3.5), Value::Null));
    }
    let stopped = ask(json!({"max_cost": 3.4}));
    assert_eq!((stopped.field("reason"), stopped.field("cost_bound")), (json!("cost"), json!(3.5)));
    assert_eq!(ask(json!({"distances": true, "max_cost": 3})).field("distances"), json!([[0, 2.5, null]]));
    for refused in
        [json!({"census": true}), json!({"trace": true}), json!({"max_depth": 3}), json!({"sample": 1, "at": 1})]
    {
        ask(refused).assert_refused("does not go with costs");
    }
    grid("...", json!({"max_cost": 3})).assert_refused("--max-cost needs");
}
