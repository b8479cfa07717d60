//! The engine's crates are layered: the top-level modules of each import one another without a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Graph = BTreeMap<String, BTreeSet<String>>;

/// The code of a file or of all in a folder, without its comments.
fn code(path: &Path) -> String {
    let Ok(folder) = fs::read_dir(path) else {
        return fs::read_to_string(path)
            .unwrap()
            .lines()
            .flat_map(|line| [line.split("//").next().unwrap(), " "])
            .collect();
    };
    folder.map(|entry| code(&entry.unwrap().path())).collect()
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// The first name of each path that starts with `prefix`, which may be a list in braces.
fn named_after<'t>(prefix: &str, text: &'t str) -> Vec<&'t str> {
    let firsts = |rest: &'t str| {
        let list = rest.strip_prefix('{').map_or("", |list| list.split(';').next().unwrap());
        let mut depth = 0;
        let is_comma = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        };
        let paths: Vec<_> = if list.is_empty() { vec![rest] } else { list.split(is_comma).collect() };
        paths.into_iter().filter_map(|path| names(path).next())
    };
    text.split(prefix).skip(1).flat_map(firsts).collect()
}

/// The modules that each module of a crate imports, by their names or through what the root takes from them.
fn imports(source: &Path) -> Graph {
    let paths = fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path());
    let paths: BTreeMap<_, _> =
        paths.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)).collect();
    let root = code(&paths["lib"]);
    let mut owners: BTreeMap<&str, &str> = paths.keys().map(|name| (name.as_str(), name.as_str())).collect();
    for statement in root.split("use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        if let Some(module) = names(statement).next().filter(|module| paths.contains_key(*module)) {
            owners.extend(names(statement).map(|name| (name, module)));
        }
    }
    let each = paths.iter().filter(|(name, _)| *name != "lib").map(|(name, path)| {
        let text = code(path);
        let top = if path.is_dir() { code(&path.join("mod.rs")) } else { text.clone() };
        let used = named_after("crate::", &text).into_iter().chain(named_after("super::", &top));
        let used = used.filter_map(|item| owners.get(item)).filter(|&owner| owner != name);
        (name.clone(), used.map(|owner| owner.to_string()).collect())
    });
    each.collect()
}

/// The modules that lie on a cycle or between two.
fn entangled(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.retain(|name, used| !used.is_empty() && before.values().any(|used| used.contains(name)));
        graph.values_mut().for_each(|used| used.retain(|name| before.contains_key(name)));
        if graph == before {
            return graph;
        }
    }
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let crates = ["formulas", "recode", "codegen", "kernels", "methods", "engine"];
    let graphs = crates.map(|name| imports(Path::new(&format!("../polyradix-{name}/src"))));
    assert_eq!(graphs.clone().map(entangled), [const { Graph::new() }; 6]);

    let [.., mut engine] = graphs;
    assert!(engine["erased"].contains("multiply") && engine["multiply"].contains("model"));
    engine.get_mut("model").unwrap().insert("erased".into());
    assert!(entangled(engine).contains_key("multiply"));
}
