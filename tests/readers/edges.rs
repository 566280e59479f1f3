//! Edge lists.

use serde_json::json;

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
        r#"[["a", "b"], ["b", "c", 2]]"#,
        r#"{"links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}"#,
    ];
    for contents in forms {
        assert_eq!(read(contents, "a").field("distances"), json!({"a": 0, "b": 1, "c": 2}), "{contents:?}");
    }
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
    read("Roads\nsource,target\na,b\n", "a").assert_says("skipped the header");
    assert_eq!(read("a from\nfrom to\n", "a").field("distances")["to"], 2);
    read("node1,node2\n1,2\n2,3\n", "1").assert_says("--header");
    let request = json!({"puzzle": "graph", "edges": ["u v", "a b"], "header": true, "start": "u", "goal": "v"});
    run(request).assert_refused("no vertex \"u\"");
}

#[test]
fn lines_that_give_no_edge_get_a_warning() {
    read("a:b\n", "a:b").assert_says("has no edges");
    read("a #d\n#d e\n", "a").assert_says("opens with \"#d\" is a comment");
    assert_eq!(read("a #d\n\"#d\" e\n", "a").field("distances")["e"], 2);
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
    read("a,b,\"x\ny\"\n,c,z\n", "a").assert_refused("line 3");
    read(r#"[["a", "b"], ["b", null]]"#, "a").assert_refused("edge 2");
}
