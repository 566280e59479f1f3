//! Graphs in the formats of public collections.

use serde_json::{Value, json};

use crate::run::{Run, with_file};

fn read(contents: &str, start: &str, mut request: Value) -> Run {
    (request["puzzle"], request["start"], request["distances"]) = (json!("graph"), json!(start), json!(true));
    with_file(request, "edges", "graph", contents)
}

/// Each is the ring 1 → 2 → 3 → 1, with the weights 5, 7 and 9.
const DIRECTED: [&str; 9] = [
    "c ring\np sp 3 3\na 1 2 5\na 2 3 7\na 3 1 9\n",
    "%%MatrixMarket matrix coordinate integer general\n%ring\n3 3 3\n1 2 5\n2 3 7\n3 1 9\n",
    "%%MatrixMarket matrix array real general\n3 3\n0\n0\n9\n5.0\n0\n0\n0\n7e0\n0\n",
    "% ring\n*Network x\n*vertices 3\n*Arcs\n1 2 5\n2 3 7 c Blue\n3 1 9\n*Edges\n",
    "*Vertices 3\n1 \"1\" 0.1 0.2\n*Matrix\n0 5 0\n0 0 7\n9 0 0\n",
    "# Directed graph (each unordered pair of nodes is saved once): x\n1\t2\t5\n2\t3\t7\n3\t1\t9\n",
    "% asym posweighted\n% 3 3 3\n1 2 5\n2 3 7\n3 1 9\n",
    r#"{"directed": true, "nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "links": [[1, 2, 5], [2, 3, 7], [3, 1, 9]]}"#,
    r#"{"directed": true, "nodes": [{"name": "1"}, {"name": "2"}, {"name": "3"}], "links": [
        {"source": 0, "target": 1, "weight": 5}, {"source": 1, "target": 2, "weight": 7}, {"source": 2, "target": 0, "weight": 9}]}"#,
];

#[test]
fn a_file_that_says_it_is_directed_is_believed() {
    for contents in
        DIRECTED.iter().flat_map(|&text| [text.to_owned(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))])
    {
        let weighted = read(&contents, "1", json!({"weights": true}));
        assert_eq!(
            (weighted.field("distances"), &*weighted.messages),
            (json!({"1": 0, "2": 5, "3": 12}), ""),
            "{contents}"
        );
        read(&contents, "1", json!({})).assert_says("--weights");
        assert_eq!(read(&contents, "1", json!({"undirected": true})).field("distances")["3"], 1, "{contents}");
    }
}

#[test]
fn clean_files_of_one_path_and_a_lone_vertex_get_no_warning() {
    for contents in [
        "p edge 4 2\ne 2 1\ne 3 2\n",
        "p tw 4 2\n2 1\n3 2\n",
        "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 2\n",
        "*Vertices 4\n*Edgeslist\n2 1 3\n",
        "source,target\n1,2\n2,3\n4\n",
        "1 2 {}\n2 3 {}\n4\n",
        "1->2->3;\n2 -> 1\n4;\n",
        "*Vertices 4 2\n1 \"2\"\n2 \"4\"\n3 \"1\"\n4 \"3\"\n*Matrix\n1 1\n0 0\n",
        r#"[{"data": {"id": "4"}}, {"data": {"id": "e", "source": 1, "target": 2}}, {"data": {"source": 2, "target": 3}}]"#,
        "2: 1, 3\n4:\n",
        "edges = [(1, 2), (2, 3), (4,)]\n",
        r#"{"2": [1, 3], "4": []}"#,
        r#"{"nodes": [{"id": 2}, {"id": 4}], "adjacency": [[{"id": 1}, {"id": 3}], []]}"#,
        r#"{"elements": {"nodes": [{"data": {"id": "4"}}], "edges": [{"data": {"source": "1", "target": "2"}}, {"data": {"source": "2", "target": "3"}}]}}"#,
    ] {
        let path = read(contents, "1", json!({}));
        assert_eq!((path.field("distances"), &*path.messages), (json!({"1": 0, "2": 1, "3": 2}), ""), "{contents}");
        assert_eq!(read(contents, "4", json!({})).field("distances"), json!({"4": 0}), "{contents}");
    }
}

#[test]
fn further_columns_are_settled_by_an_option() {
    let triples = "head,relation,tail,km\na,knows,b,3\nb,likes,c,4\n";
    read(triples, "a", json!({})).assert_refused("--columns A,B");
    assert_eq!(read(triples, "a", json!({"columns": "Head,tail"})).field("distances")["c"], 2);
    assert_eq!(read(triples, "a", json!({"columns": "1,3,km"})).field("distances")["c"], 7);
    read(triples, "a", json!({"columns": "1,5"})).assert_refused("no column 5");
    read(triples, "a", json!({"columns": "head,foot"})).assert_refused("no columns \"head,foot\"");
    for lists in ["0 1 2\n2 3\n", "[[1, 2], [], [3]]"] {
        assert_eq!(
            read(lists, "0", json!({"format": "adjacency"})).field("distances"),
            json!({"0": 0, "1": 1, "2": 1, "3": 2})
        );
    }
}

#[test]
fn doubtful_and_faulty_files_say_why() {
    assert_eq!(
        read("9 2\n1 2 5\n2 3 5\n", "1", json!({"weights": true})).field("distances"),
        json!({"1": 0, "2": 5, "3": 10})
    );
    assert_eq!(read("% bip unweighted\n1 2\n2 1\n", "1", json!({})).field("distances"), json!({"1": 0, "2'": 1}));
    read("p edge 2 1\ne 1 2\n", "1", json!({"columns": "1,2"})).assert_refused("--columns does not go with it");
    read("[[1, 2]]", "1", json!({"header": true})).assert_refused("--header does not go with it");
    for (contents, cause) in [
        ("p edge 3 5\ne 1 2\n", "cut short"),
        ("p max 2 1\nn 1 s\nn 2 t\na 1 2 4\n", "such as a flow"),
        ("p sp 2 1\na 1 2 0 4 2\n", "no DIMACS edge"),
        ("%%MatrixMarket matrix coordinate pattern unsymmetric\n2 2 1\n1 2\n", "\"unsymmetric\" is no symmetry"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n", "cut short"),
        ("*Vertices 2\n*Matrix\n0 1\n", "only 2 entries"),
        ("% asym dynamic\n1 2 -1 5\n", "dynamic"),
        (r#"{"1": [2], "1": [3]}"#, "the same key twice"),
        (r#"{"directed": "yes", "edges": [[1, 2]]}"#, "neither true nor false"),
        (r#"{"graphs": [{"edges": []}, {"edges": []}]}"#, "2 graphs"),
        ("Creator \"x\"\ngraph\n[\n node [ id 1 ]\n]\n", "GML"),
        ("<?xml version=\"1.0\"?>\n<graphml>\n", "GraphML"),
        ("p edge 3 1\ne 1 4\n", "line 2: \"4\" is no vertex from 1 to 3"),
        ("p edge 99999999999 0\n", "the limit is"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 0\n", "only a square one"),
        ("*Vertices 2\n1 \"x\"\n2 \"x\"\n", "both called"),
    ] {
        read(contents, "1", json!({})).assert_refused(cause);
    }
}

#[test]
fn names_are_compared_in_nfc_and_may_be_tuples() {
    assert_eq!(read("a,N\u{ee}mes\nNi\u{302}mes,b\n", "Ni\u{302}mes", json!({})).field("distances")["a"], 1);
    assert_eq!(read("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", "(0, 0)", json!({})).field("distances")["(1, 1)"], 2);
}

#[test]
fn ids_keep_all_their_digits() {
    let [a, b] = ["123456789012345678901234567890", "123456789012345678901234567891"];
    assert_eq!(read(&format!("[[1, {a}], [{b}, 2]]"), "1", json!({})).field("distances"), json!({"1": 0, a: 1}));
}

#[test]
fn a_matrix_has_arcs_from_its_rows_to_its_columns() {
    let matrix = || json!({"format": "matrix", "weights": true});
    for contents in
        ["0,1,9\n0,0,2\n0,0,0\n", "[[0, 1, 9], [0, 0, 2], [0, 0, 0]]", ",0,1,2\n0,0,1,9\n1,inf,0,2\n2,,,0\n"]
    {
        assert_eq!(read(contents, "0", matrix()).field("distances"), json!({"0": 0, "1": 1, "2": 3}), "{contents}");
        assert_eq!(read(contents, "2", matrix()).field("distances"), json!({"2": 0}), "{contents}");
    }
    read("0 1 1\n1 0 1\n", "0", matrix()).assert_refused("only a square matrix");
}
