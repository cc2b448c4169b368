//! The library's folders import only from those below them, and no files import in a circle.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up, as docs/architecture.md lists them.
const ROOMS: &str = "wording error spelling runtime puzzle picture text index sweep format tables store plan search survey game course";

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn no_room_imports_from_a_higher_one() {
    let (root, rooms) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        Vec::from_iter(ROOMS.split(' ')),
    );
    let level = |name: &str| rooms.iter().position(|room| *room == name);
    let mut imports = 0;
    for path in sources(&root) {
        let top = path
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap();
        let room = top.trim_end_matches(".rs");
        if matches!(room, "bin" | "lib") {
            continue;
        }
        let own = level(room).unwrap_or_else(|| panic!("{room} has no place among the rooms"));
        for import in fs::read_to_string(&path)
            .unwrap()
            .split("use crate::")
            .skip(1)
        {
            let source = level(import.split("::").next().unwrap());
            assert!(
                source.is_some_and(|source| source <= own),
                "{path:?}: {import:.40}"
            );
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let neighbours = |path: &PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        let imports = text.split("\nuse super::").skip(1);
        let names = imports.map(|it| it.split([':', ';']).next().unwrap());
        Vec::from_iter(names.map(|name| path.with_file_name(format!("{name}.rs"))))
    };
    let mut left = BTreeMap::from_iter(files.iter().map(|path| (path, neighbours(path))));
    assert!(left.values().flatten().count() > 100);
    while let Some((&path, _)) = left
        .iter()
        .find(|it| it.1.iter().all(|import| !left.contains_key(import)))
    {
        left.remove(path);
    }
    assert!(left.is_empty(), "{:#?}", left.keys());
}
