//! Imports only run downward, in the order that docs/architecture.md draws.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn no_module_imports_one_that_stands_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let drawing = include_str!("../../docs/architecture.md").split("```").nth(1).unwrap();
    let layers = drawing.lines().filter_map(|line| line.get(10..)?.split_whitespace().next());
    let layers = Vec::from_iter(layers);
    let folders = fs::read_dir(&src).unwrap().flatten().filter(|entry| entry.path().is_dir());
    assert_eq!(folders.count(), layers.len(), "the drawing has every module");
    for (depth, layer) in layers.iter().enumerate() {
        // A test may drive the whole app.
        let is_a_test = |file: &PathBuf| file.ends_with("tests.rs");
        for file in sources(&src.join(layer)).into_iter().filter(|file| !is_a_test(file)) {
            let text = fs::read_to_string(&file).unwrap();
            let imports = Vec::from_iter(text.split(';').filter(|it| it.contains("use crate::{")));
            for upper in &layers[..depth] {
                let is_listed =
                    |it: &&str| it.split(['{', ' ', ',', '}']).any(|word| word == *upper);
                let is_imported =
                    text.contains(&format!("crate::{upper}")) || imports.iter().any(is_listed);
                assert!(!is_imported, "{} imports {upper}", file.display());
            }
        }
    }
}
