//! Runs the `console` blocks of the README and the manual, and compares their standard output.
//!
//! A line of `...` stands for any lines, and `[..]` for any text within a line. `$ cat FILE`
//! creates the file if it is not there yet, so that a page can show its own inputs.
#![cfg(all(unix, feature = "cli"))]

mod common;

use std::fs;
use std::path::Path;

use common::Sandbox;

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else {
        return pattern == line.trim_end();
    };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).any(|skip| line.get(skip..).is_some_and(|end| line_matches(rest, end)))
    })
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, patterns @ ..], [line, lines @ ..]) => {
            line_matches(pattern, line) && lines_match(patterns, lines)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

/// Runs a page's commands in order in one folder, and counts them.
fn follow(page: &Path) -> usize {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("data"),
        sandbox.path().join("data"),
    )
    .unwrap();

    let text = fs::read_to_string(page).unwrap();
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|block| block.split_once("\n```").unwrap().0);
    let steps: Vec<_> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for step in &steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(name) = command
            .strip_prefix("cat ")
            .filter(|name| !sandbox.path().join(name).exists())
        {
            sandbox.write(name, shown);
        }
        let run = sandbox.shell(command);
        let printed = if shown.starts_with("error") {
            &run.stderr
        } else {
            &run.stdout
        };
        let (shown, lines): (Vec<_>, Vec<_>) = (shown.lines().collect(), printed.lines().collect());
        assert!(
            lines_match(&shown, &lines),
            "{}:\n$ {command}\n{}{}",
            page.display(),
            run.stdout,
            run.stderr
        );
    }
    steps.len()
}

#[test]
fn transcripts_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manual = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = manual
        .chain([root.join("README.md")])
        .filter(|path| path.extension().unwrap() == "md");
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 30);
}
