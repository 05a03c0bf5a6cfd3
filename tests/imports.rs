//! Checks which source file uses which: layers point one way, and files form no cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// A path from the crate's root, such as `["model", "xml"]`.
type Name = Vec<String>;
/// For each file's module, the modules that define what it uses.
type Graph = BTreeMap<Name, BTreeSet<Name>>;

/// Each module, and the others beside it that it may use.
const LAYERS: [(&str, &str); 16] = [
    ("foundation", ""),
    ("model", "foundation"),
    ("art", "foundation model"),
    ("editing", "foundation model"),
    ("generation", "foundation model"),
    ("preview", "foundation model generation"),
    ("files", "foundation model art generation preview"),
    ("cli", "foundation model editing generation preview files"),
    (
        "gui",
        "foundation model art editing generation preview files",
    ),
    ("files::error", "paths"),
    ("files::storage", "paths error"),
    ("files::codecs", "paths error storage"),
    ("files::assets", "paths error storage codecs"),
    ("files::kind", "paths storage codecs"),
    ("files::project", "paths error storage codecs assets kind"),
    ("files::export", "paths error storage codecs assets project"),
];

#[test]
fn each_layer_uses_only_the_layers_that_it_may() {
    let graph = graph();
    for (layer, allowed) in LAYERS {
        let layer: Name = layer.split("::").map(str::to_owned).collect();
        let (parent, depth) = (&layer[..layer.len() - 1], layer.len() - 1);
        assert!(graph.contains_key(&layer), "there is no {layer:?}");
        for (file, used) in graph.iter().filter(|(file, _)| file.starts_with(&layer)) {
            for other in used
                .iter()
                .filter(|other| other.len() > depth && other.starts_with(parent))
            {
                assert!(
                    other.starts_with(&layer)
                        || allowed.split(' ').any(|name| name == other[depth]),
                    "{} uses {}",
                    file.join("::"),
                    other.join("::")
                );
            }
        }
    }
}

#[test]
fn files_form_no_cycle_except_with_their_own_parents() {
    let graph = graph();
    let cycles: Vec<_> = graph
        .keys()
        .filter_map(|file| cycle_through(file, &graph))
        .collect();
    assert!(cycles.is_empty(), "{}", cycles.join("\n"));
}

#[test]
fn a_cycle_through_a_re_export_is_found() {
    let graph = resolved(&BTreeMap::from([
        (vec![], parse("mod a; mod b; pub use b::B;")),
        (vec!["a".to_owned()], parse("use crate::{B as Other};")),
        (
            vec!["b".to_owned()],
            parse("fn f() { assert!(super::a::g()); }"),
        ),
    ]));
    assert_eq!(
        cycle_through(&vec!["a".to_owned()], &graph).as_deref(),
        Some("a -> b -> a")
    );
}

/// The shortest one, if `start` is the first of its files.
fn cycle_through(start: &Name, graph: &Graph) -> Option<String> {
    let (mut trails, mut seen) = (vec![vec![start]], BTreeSet::new());
    while !trails.is_empty() {
        let trail = trails.remove(0);
        let last = trail[trail.len() - 1];
        for next in graph[last]
            .iter()
            .filter(|next| !last.starts_with(next) && *next >= start)
        {
            let longer = [&trail[..], &[next]].concat();
            if next == start {
                let names: Vec<_> = longer.iter().map(|name| name.join("::")).collect();
                return Some(names.join(" -> "));
            } else if seen.insert(next) {
                trails.push(longer);
            }
        }
    }
    None
}

/// The paths that a file mentions outside its tests, and the names that it imports.
#[derive(Default)]
struct Source {
    paths: Vec<Name>,
    imports: BTreeMap<String, Name>,
    modules: Vec<String>,
}

impl Source {
    fn import(&mut self, tree: &syn::UseTree, mut path: Name) {
        let (own, name) = match tree {
            syn::UseTree::Path(more) => {
                path.push(more.ident.to_string());
                return self.import(&more.tree, path);
            }
            syn::UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|item| self.import(item, path.clone()));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(name) => (name.ident.to_string(), None),
            syn::UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
        };
        path.extend((own != "self").then_some(own));
        self.imports.insert(
            name.unwrap_or_else(|| path[path.len() - 1].clone()),
            path.clone(),
        );
        self.paths.push(path);
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&item.tree, Vec::new());
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.content.is_none() && !item.ident.to_string().contains("test") {
            self.modules.push(item.ident.to_string());
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let parts = path.segments.iter().map(|part| part.ident.to_string());
        self.paths
            .extend((path.segments.len() > 1).then(|| parts.collect()));
        syn::visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let list = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        for argument in call.parse_body_with(list).into_iter().flatten() {
            self.visit_expr(&argument);
        }
    }
}

fn parse(text: &str) -> Source {
    let mut source = Source::default();
    source.visit_file(&syn::parse_file(text).expect("it is Rust"));
    source
}

fn graph() -> Graph {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut sources, mut waiting) = (BTreeMap::new(), vec![Name::new()]);
    while let Some(name) = waiting.pop() {
        let stem = root.join(if name.is_empty() {
            "lib".to_owned()
        } else {
            name.join("/")
        });
        let path = if stem.is_dir() {
            stem.join("mod.rs")
        } else {
            stem.with_extension("rs")
        };
        let source = parse(&std::fs::read_to_string(path).expect("a module has a file"));
        waiting.extend(
            source
                .modules
                .iter()
                .map(|child| [&name[..], std::slice::from_ref(child)].concat()),
        );
        sources.insert(name, source);
    }
    resolved(&sources)
}

fn resolved(sources: &BTreeMap<Name, Source>) -> Graph {
    let used_by = |name, source: &Source| {
        (source.paths.iter())
            .map(|path| definer(sources, name, path))
            .collect()
    };
    (sources.iter())
        .map(|(name, source)| (name.clone(), used_by(name, source)))
        .collect()
}

/// The module that defines what `path` means in `module`. For another crate's item, that is `module`.
fn definer(sources: &BTreeMap<Name, Source>, module: &Name, path: &[String]) -> Name {
    let [first, rest @ ..] = path else {
        return module.clone();
    };
    let source = &sources[module];
    match (first.as_str(), source.imports.get(first)) {
        ("crate", _) => definer(sources, &Name::new(), rest),
        ("self", _) => definer(sources, module, rest),
        ("super", _) => definer(sources, &module[..module.len() - 1].to_vec(), rest),
        _ if source.modules.contains(first) => {
            definer(sources, &[module, &path[..1]].concat(), rest)
        }
        (_, Some(import)) if import[0] != *first => {
            definer(sources, module, &[import, rest].concat())
        }
        _ => module.clone(),
    }
}
