//! Imports point one way: between the layers, and among the modules of each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, VisRestricted};

const LAYERS: [&str; 14] = [
    "space", "runtime", "files", "kernels", "store", "search", "disk", "query", "values", "data", "formats", "options",
    "puzzles", "request",
];

/// A path from the crate's root, such as `["store", "side", "Side"]`.
type Route = Vec<String>;

/// Every path that a file imports or spells out, outside its tests.
#[derive(Default)]
struct Paths(Vec<Route>);

impl Paths {
    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) if name.ident == "self" => self.0.push(prefix.to_vec()),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(rename) => self.0.push(with(&rename.ident)),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add_tree(prefix, item)),
            UseTree::Glob(_) => self.0.push(prefix.to_vec()),
        }
    }

    fn of(file: &Path) -> Vec<Route> {
        let mut paths = Self::default();
        paths.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
        paths.0
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_vis_restricted(&mut self, _: &VisRestricted) {}
}

/// Each module under `folder`, with the paths into the crate that it names.
fn imports(folder: &Path, module: &[String], found: &mut BTreeMap<Route, Vec<Route>>) {
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
        if entry.is_dir() {
            imports(&entry, &own, found);
            continue;
        }
        let from_root = |path: Route| match path.iter().take_while(|part| *part == "super").count() {
            0 => (path[0] == "crate").then(|| path[1..].to_vec()),
            up => Some([&own[..own.len() - up], &path[up..]].concat()),
        };
        let routes = Paths::of(&entry).into_iter().filter_map(from_root).collect();
        found.insert(own, routes);
    }
}

fn all_imports() -> BTreeMap<Route, Vec<Route>> {
    let mut found = BTreeMap::new();
    LAYERS.iter().for_each(|&layer| imports(&Path::new("src").join(layer), &[layer.to_owned()], &mut found));
    // A space names its own strategy, which is written in terms of a search, and keeps the decoders that this makes. No
    // other import points up.
    for (_, routes) in found.iter_mut().filter(|(module, _)| module[0] == "space") {
        routes.retain(|route| {
            !["search::strategy::Strategy", "search::algebra::decoder::Decoders"].contains(&&*route.join("::"))
        });
    }
    found
}

/// The module that defines what `route` names, where `lib.rs` or a `mod.rs` exports that from a module below it.
fn origin(route: &[String], modules: &BTreeMap<Route, Vec<Route>>) -> Route {
    let known = (1..=route.len()).take_while(|&parts| modules.contains_key(&route[..parts])).count();
    let file = Path::new("src").join(route[..known].join("/")).join(if known == 0 { "lib.rs" } else { "mod.rs" });
    let exports = if file.exists() { Paths::of(&file) } else { Vec::new() };
    match exports.iter().find(|export| export.len() > 1 && export.last() == route.get(known)) {
        Some(export) if export[0] == "crate" => origin(&export[1..], modules),
        Some(export) => origin(&[&route[..known], export].concat(), modules),
        None => route.to_vec(),
    }
}

/// For each import, the two modules of one folder that it leads from and to.
fn arrows() -> BTreeSet<(Route, Route)> {
    let (modules, mut arrows, mut origins) = (all_imports(), BTreeSet::new(), BTreeMap::new());
    for (from, route) in modules.iter().flat_map(|(from, routes)| routes.iter().map(move |route| (from, route))) {
        let to = &*origins.entry(route).or_insert_with(|| origin(route, &modules));
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        if shared < from.len() {
            let sibling = to.get(..=shared).filter(|&sibling| modules.contains_key(sibling));
            let sibling = sibling.unwrap_or_else(|| panic!("{from:?} imports {to:?} from a module that holds it"));
            arrows.insert((from[..=shared].to_vec(), sibling.to_vec()));
        }
    }
    arrows
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let rank = |layer: &Route| LAYERS.iter().position(|&own| own == layer[0]);
    let between_layers: Vec<_> = arrows().into_iter().filter(|(from, _)| from.len() == 1).collect();
    assert!(between_layers.len() > LAYERS.len());
    for (from, to) in between_layers {
        assert!(rank(&to) < rank(&from), "{from:?} imports {to:?}");
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut arrows = arrows();
    // An arrow that nothing leads to, or that leads nowhere further, is on no circle.
    while let Some(loose) =
        arrows.iter().find(|(from, to)| arrows.iter().all(|a| a.0 != *to) || arrows.iter().all(|a| a.1 != *from))
    {
        arrows.remove(&loose.clone());
    }
    assert!(arrows.is_empty(), "these imports form circles: {arrows:?}");
}

#[test]
fn puzzles_and_requests_use_only_the_public_search_api() {
    for (module, routes) in all_imports() {
        let private: &[&str] = match module[0].as_str() {
            "data" | "formats" | "options" | "request" => &["kernels", "store", "search", "disk", "query", "values"],
            "puzzles" => &["store", "search", "disk", "query", "values"],
            _ => &[],
        };
        for route in routes {
            assert!(!private.contains(&route[0].as_str()), "{module:?} imports {route:?}");
        }
    }
}
