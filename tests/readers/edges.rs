//! Edge lists.

use serde_json::{Value, json};

use crate::run::{Run, run, with_file};

fn read(contents: &str, start: &str) -> Run {
    with_file(
        json!({"puzzle": "graph", "start": start, "distances": true, "directed": true}),
        "edges",
        "edges",
        contents,
    )
}

#[test]
fn every_layout_gives_the_same_arcs() {
    let forms = [
        "a b\nb c\nlone\n",
        "# mine\r\n\ta\tb\r\n\r\nb   c # last\r\n",
        "a, b\nb, c\n,\n",
        "a b 1,5\nb c 2,5\n",
        "a b {'weight': 1, 'kind': 2}\nb c {'weight': 3, 'kind': 2}\n",
        "a -> b\nb -> c\n",
        "sep=;\nRoads;;\nFrom;To;km\na;b;1,5\nb;c;2\n",
        "target,source\nb,a\nc,b\n",
        "\ttarget\tkind\tsource\n0\tb\tx\ta\n1\tc\tx\tb\n",
        "source,target,note\na,b,\"one\nb,d,two\"\nb,c,\n",
        "source,target,note\na,b,\"\nc,d\n\"\nb,c,x;y\n",
        "\"a\", \"b\"\n\"b\", \"c\"\n",
        "| from | to |\n|---|---|\n| a | b |\n| b | c |\n",
        r#"[["a", "b"], ["b", "c", 2]]"#,
        r#"{"links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}"#,
    ];
    for contents in forms {
        assert_eq!(read(contents, "a").field("distances"), json!({"a": 0, "b": 1, "c": 2}), "{contents:?}");
    }
}

#[test]
fn numbers_are_names_as_they_are_written() {
    let distances = read("7 07\n07 +7\n+7 0\n0 00\n00 99999\n99999 7\n7 1\n", "7").field("distances");
    assert_eq!(distances, json!({"7": 0, "07": 1, "1": 1, "+7": 2, "0": 3, "00": 4, "99999": 5}));
    // The first name is too large to be listed by value until many others have been.
    let ring = String::from_iter((0..5000).map(|number| format!("{} {number}\n", (number + 4999) % 5000)));
    let distances = read(&ring, "1").field("distances");
    assert_eq!((distances.as_object().unwrap().len(), &distances["0"]), (5000, &json!(4999)));
}

#[test]
fn names_may_hold_separators() {
    let cases = [
        ("New York\tSan José\n", "New York", "San José"),
        ("\"Paris, Texas\",New York\n", "Paris, Texas", "New York"),
        ("\"New York\" Boston\n", "New York", "Boston"),
        ("0,0 0,1\n", "0,0", "0,1"),
        ("[1,2] [1,3]\n", "[1,2]", "[1,3]"),
    ];
    for (contents, from, to) in cases {
        assert_eq!(read(contents, from).field("distances"), json!({from: 0, to: 1}), "{contents:?}");
    }
}

#[test]
fn a_header_is_skipped_only_when_it_is_known() {
    read("Roads\nsource,target\na,b\n", "a").assert_says("skipped 1 line of title");
    assert_eq!(read("a from\nfrom to\n", "a").field("distances")["to"], 2);
    read("u,v\n1,2\n2,3\n", "u").assert_refused("no vertex \"u\"");
    let request = json!({"puzzle": "graph", "edges": ["u v", "a b"], "header": true, "start": "u", "goal": "v"});
    run(request).assert_refused("no vertex \"u\"");
}

fn ask(contents: &str, [start, goal]: [&str; 2], mut request: Value) -> Run {
    (request["puzzle"], request["start"], request["goal"]) = (json!("graph"), json!(start), json!(goal));
    with_file(request, "edges", "edges", contents)
}

#[test]
fn two_readings_are_both_named_and_each_can_be_chosen() {
    let (header, first) = (json!({"header": true}), json!({"columns": "1,2"}));
    let (matrix, lists) = (json!({"format": "matrix"}), json!({"format": "adjacency"}));
    for (contents, ends, cause, readings) in [
        (
            "source target\nsource a\na target\n",
            ["source", "target"],
            "--header to skip it, or --columns",
            [(&header, 2), (&first, 1)],
        ),
        ("4 3\n4 1\n1 2\n2 3\n", ["4", "3"], "counts of vertices and edges", [(&header, 3), (&first, 1)]),
        ("0,1,0\n1,0,1\n0,1,0\n", ["0", "1"], "--format matrix or --columns", [(&matrix, 1), (&first, 1)]),
        ("1 2 3\n2 3\n", ["1", "3"], "--format adjacency", [(&lists, 1), (&first, 2)]),
        ("1 2 3\n2 3 1\n3 1 2\n", ["1", "3"], "--format adjacency", [(&lists, 1), (&first, 1)]),
    ] {
        ask(contents, ends, json!({})).assert_refused(cause);
        for (option, distance) in readings {
            assert_eq!(ask(contents, ends, option.clone()).field("distance"), distance, "{contents:?} {option}");
        }
    }
}

#[test]
fn what_could_change_the_answer_is_never_passed_over() {
    for (contents, cause) in [
        ("3 2\n2\n1 3\n2\n", "METIS"),
        ("3 2 1\n2 5\n1 5 3 7\n2 7\n", "METIS"),
        ("a #d\n#d e\n", "line 2: this may be a comment or an edge"),
        ("a,b\nb,c\nc d\nd,e\n", "line 3: \"c d\" lacks the separator"),
        ("a,b\nb,\"c\nc,d\n", "line 2: \"b,\"c\" opens a quote"),
        ("a,\"b\nc,d\ne,\"f\n", "opens a quote"),
        ("source,target\na,b\nParis, Texas,b\n", "more cells than the header"),
        ("id,u,v\n0,1,2\n1,2,3\n", "--columns A,B"),
        ("1,a,b\n2,b,c\n", "--columns A,B"),
        ("a,b;c\nd,e;f\n", "sep=;"),
        ("source,target\n1,2.0\n2,3.0\n", "\"2\" and \"2.0\""),
        ("source,target,oneway\na,b,maybe\n", "\"maybe\" is no known value of oneway"),
        ("a -> b, c\n", "--format adjacency"),
        ("a -> b 5\nb -> c\n", "may not be one name"),
        ("[((0, 0), (0, 1))]\n", "brackets within its edges"),
    ] {
        ask(contents, ["a", "b"], json!({})).assert_refused(cause);
    }
    assert_eq!(read("a #d\n\"#d\" e\n", "a").field("distances")["e"], 2);
    read("a:b\n", "a:b").assert_says("has no edges");
    read("Mill,Ford\nford,Inn\n", "Mill").assert_says("\"ford\" and \"Ford\" differ only in case");
    read("Mill,Ford\nＦｏｒｄ,Inn\n", "Mill").assert_says("\"Ford\" and \"Ｆｏｒｄ\"");
}

/// Each has the arc a → b, and joins b and c both ways.
#[test]
fn a_direction_that_an_edge_states_is_used() {
    for contents in [
        "a -> b\nb -- c\n",
        "b <- a\nb <-> c\n",
        "Source,Target,Type\na,b,Directed\nb,c,Undirected\n",
        "from,to,oneway\nb,a,-1\nb,c,no\n",
        "id,source,target,cost,reverse_cost\n1,b,a,-1,1\n2,b,c,1,1\n",
        r#"{"graph": {"edges": [{"source": "a", "target": "b"}, {"source": "b", "target": "c", "directed": false}]}}"#,
        r#"{"options": {"type": "mixed"}, "edges": [{"source": "a", "target": "b"}, {"source": "b", "target": "c", "undirected": true}]}"#,
        r#"[{"from": "a", "to": "b", "arrows": "to"}, {"from": "b", "to": "c"}]"#,
    ] {
        let distance = |ends, options| ask(contents, ends, options).field("distance");
        let found = [["a", "c"], ["c", "b"], ["c", "a"]].map(|ends| distance(ends, json!({})));
        assert_eq!(json!(found), json!([2, 1, null]), "{contents}");
        assert_eq!(distance(["c", "a"], json!({"undirected": true})), 2, "{contents}");
    }
}

#[test]
fn a_weight_is_never_a_guess() {
    let cost = |contents: &str| ask(contents, ["a", "c"], json!({"weights": true}));
    for contents in [
        "id,source,target,cost\n100,a,b,1.5\n200,b,c,2\n7,a,c,50\n",
        "km,source,target\n1.5,a,b\n2,b,c\n",
        "source;target;weight\na;b;1,500\nb;c;2\n",
        "a\tb\t1,5\nb\tc\t2\n",
        "% sym posweighted\na b 1.5 1999\nb c 2 2004\n",
        "\"source\" \"target\" \"km\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"b\" \"c\" 2\n",
        r#"{"graph": {"edges": [{"source": "a", "target": "b", "metadata": {"weight": 1.5}}, {"source": "b", "target": "c", "metadata": {"weight": 2}}]}}"#,
    ] {
        assert_eq!(cost(contents).field("cost"), 3.5, "{contents}");
    }
    for (contents, cause) in [
        ("source,target,key,length\na,b,0,1\nb,c,0,2\n", "--columns A,B,W"),
        ("id,source,target\n5,a,b\n6,b,c\n", "--columns A,B,W"),
        ("source,target,weight,cost\na,c,1,2\n", "--columns A,B,W"),
        ("a b 1 2\nb c 3 4\n", "--columns A,B,W"),
        ("source,target,weight\na,b,1,5\nb,c,2\n", "more cells than the header"),
        ("a,b,\"1,250\"\nb,c,2\n", "\"1,250\" may be a decimal number or thousands"),
        ("a;b;1.250\nb;c;2,5\n", "\"1.250\" has a point and \"2,5\" a comma"),
    ] {
        cost(contents).assert_refused(cause);
    }
}

#[test]
fn graphviz_is_refused_by_name() {
    for contents in ["digraph G {\n  a -> b;\n}\n", "strict graph{a -- b}"] {
        read(contents, "a").assert_refused("Graphviz");
    }
    assert_eq!(read("graph a {'weight': 1}\n", "graph").field("distances")["a"], 1);
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    read("a b\n\nb New York\n", "a").assert_refused("line 3");
    read("from,to,note\na,b,\"x\ny\"\n,c,z\n", "a").assert_refused("line 4");
    read(r#"[["a", "b"], ["b", null]]"#, "a").assert_refused("edge 2");
}
