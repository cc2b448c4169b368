//! Runs the manual's transcripts and follows its links. CONTRIBUTING.md says how to write them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::Sandbox;
use itertools::Itertools;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders = [PathBuf::from(ROOT), Path::new(ROOT).join("docs")];
    let entries = folders.into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

/// A page's prose and its fenced blocks, in turn.
fn parts(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("\n```").map(String::from).collect()
}

/// A line of `command`'s output, with `#` for each number that depends on the machine.
fn masked(command: &str, line: &str) -> String {
    let (mut rest, mut result) = (line.trim_end(), String::new());
    while let Some(start) = rest.find(|it: char| it.is_ascii_digit()) {
        let (before, from_number) = rest.split_at(start);
        let mut runs = from_number.split(|it| !"0123456789.,".contains(it));
        let number = runs.next().unwrap().trim_end_matches(['.', ',']);
        rest = &from_number[number.len()..];
        let is_time = number.split_once('.').is_some_and(|it| it.1.len() >= 3);
        let is_forecast = rest.starts_with(" MB of memory") || rest.starts_with(" s on one core");
        let varies = is_time || is_forecast || command.contains("--quick");
        result.extend([before, if varies { "#" } else { number }]);
    }
    result + rest
}

/// Runs a page's commands in order in one folder, and counts them.
fn follow(page: &Path) -> usize {
    let (sandbox, parts) = (Sandbox::new(), parts(page));
    std::os::unix::fs::symlink(Path::new(ROOT).join("data"), sandbox.path().join("data")).unwrap();
    let blocks = parts.iter().filter_map(|it| it.strip_prefix("console"));
    let steps = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    for step in &steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(name) = command.strip_prefix("cat ")
            && !sandbox.path().join(name).exists()
        {
            sandbox.write(name, shown);
        }
        let run = sandbox.shell(command);
        let [shown, stdout, stderr] = [shown, &run.stdout, &run.stderr]
            .map(|text| Vec::from_iter(text.trim_end().lines().map(|it| masked(command, it))));
        let is_remark = |line: &String| line.starts_with("note: ") || line.starts_with("error: ");
        let (remarks, results): (Vec<_>, Vec<_>) = shown.into_iter().partition(is_remark);
        let hides_error = run.stderr.contains("error: ") && remarks.is_empty();
        assert!(
            results == stdout && remarks.iter().all(|it| stderr.contains(it)) && !hides_error,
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
    assert!(pages().map(|page| follow(&page)).sum::<usize>() >= 30);
}

#[test]
fn only_what_depends_on_the_machine_is_masked() {
    let line = "1,942,200 positions, 2.0 MB, 287 MB of memory, mean 12.97, 0.013 s";
    let steady = "1,942,200 positions, 2.0 MB, # MB of memory, mean 12.97, # s";
    assert_eq!(masked("slidebase build", line), steady);
}

fn prose(page: &Path) -> String {
    parts(page).iter().step_by(2).join("\n")
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |line: &str| {
        let title = line.strip_prefix('#')?.trim_start_matches('#').trim();
        let is_dropped = |it: char| !it.is_alphanumeric() && !" -_".contains(it);
        let words = title.to_lowercase().replace(is_dropped, "");
        Some(words.replace(' ', "-"))
    };
    prose(page).lines().filter_map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere_and_the_readme_leads_to_every_page() {
    let readme = Path::new(ROOT).join("README.md");
    let mut reached = vec![readme.clone()];
    for page in pages() {
        let prose = prose(&page);
        let links = prose.split("](").skip(1).flat_map(|it| it.split_once(')'));
        for (link, _) in links.filter(|it| !it.0.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.clone(),
                _ => page.with_file_name(file),
            };
            assert!(
                target.exists() && (anchor.is_empty() || anchors(&target).contains(&anchor.into())),
                "{}: {link}",
                page.display()
            );
            reached.extend((page == readme).then_some(target));
        }
    }
    assert_eq!(pages().find(|page| !reached.contains(page)), None);
}
