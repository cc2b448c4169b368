//! What `build` and `clean` tell, and what they spare.

use std::fs;

use crate::common::Sandbox;

#[test]
fn weaker_patterns_are_announced_when_built_and_when_used() {
    let sandbox = Sandbox::new();
    let build = |patterns| {
        sandbox
            .run(&["build", "4x4", "--patterns", patterns])
            .exits(0)
    };
    assert!(!build("1,2,5,6/3,4,7,8").stderr.contains("stronger"));
    build("1,2/3,4")
        .says("replace stronger ones (1,2,5,6/3,4,7,8)")
        .says("`slidebase build 4x4`");
    let query = sandbox.run(&["solve", "4x4", "1 2 3 4 5 6 7 8 9 10 11 12 13 0 14 15"]);
    query
        .exits(0)
        .says("`slidebase build 4x4` makes stronger ones");
}

#[test]
fn patterns_that_share_a_file_are_all_listed() {
    let (sandbox, args) = (
        Sandbox::new(),
        ["build", "4x4", "--patterns=1,2,5,6/3,4,7,8/9,10,13,14"],
    );
    let forecast = sandbox.ok(&[&args[..], &["--dry-run"]].concat());
    assert!(
        forecast
            .lines()
            .last()
            .unwrap()
            .starts_with("in all: 3 patterns")
    );
    for text in [forecast, sandbox.ok(&args)] {
        assert_eq!(text.matches(": pattern ").count(), 3, "{text}");
        assert_eq!(text.matches("sharing the file").count(), 2, "{text}");
    }
}

#[test]
fn large_numbers_have_their_true_digits() {
    let run = Sandbox::new().run(&["build", "5x5", "--complete", "--dry-run", "--json"]);
    let half_of_25_factorial = ((1..=25).product::<u128>() / 2).to_string();
    assert_eq!(run.json()[0]["positions_exact"], half_of_25_factorial);
    assert!(
        run.stdout
            .contains(&format!(r#""positions":{half_of_25_factorial},"#))
    );
}

#[test]
fn clean_tells_apart_two_files_of_one_name() {
    let sandbox = Sandbox::new();
    for (folder, home) in [("a", "ABC_"), ("b", "AAB_")] {
        fs::create_dir(sandbox.path().join(folder)).unwrap();
        sandbox.write(
            &format!("{folder}/ring.toml"),
            format!("size = [4, 1]\nwrap = true\nhome = '{home}'"),
        );
    }
    sandbox.ok(&["build", "b/ring.toml"]);
    let kept = sandbox.databases();
    sandbox.ok(&["build", "a/ring.toml"]);
    sandbox.ok(&["build", "a/ring.toml", "--goal=A???"]);
    sandbox.ok(&["build", "a/ring.toml", "--patterns=A,B/C"]);
    sandbox
        .run(&["clean", "a/ring.toml"])
        .exits(0)
        .says("left out 1 database");
    assert_eq!(sandbox.databases(), kept);
}

#[test]
fn a_size_is_called_by_its_own_sides() {
    let sandbox = Sandbox::new();
    let built = sandbox.ok(&["build", "3x2", "--goal", "first-row"]);
    for text in [built, sandbox.ok(&["list"])] {
        assert!(text.starts_with("3x2, goal first-row"), "{text}");
    }
    assert_eq!(sandbox.run(&["list", "--json"]).json()[0]["puzzle"], "3x2");
}

#[test]
fn a_missing_pattern_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "size = [3, 3]\nhome = 'ABC/DEF/GH_'");
    for (puzzle, patterns, named) in [
        ("4x2", "1,2/3-5/6,7", &[][..]),
        ("p.toml", "A-D/E-H", &["p.toml"]),
    ] {
        let built = sandbox.run(&["build", puzzle, "--patterns", patterns, "--json"]);
        sandbox.ok(&[&["verify"], named].concat());
        std::fs::remove_file(built.json()[0]["path"].as_str().unwrap()).unwrap();
        let verified = sandbox.run(&[&["verify"], named].concat()).exits(1);
        verified
            .says("lacks 1 pattern")
            .says(&format!("slidebase build {puzzle}"));
        assert!(
            sandbox
                .ok(&[&["list"], named].concat())
                .contains("incomplete")
        );
        sandbox.ok(&["clean"]);
    }
}

#[test]
fn a_plan_says_what_memory_has_cut_and_which_checkpoint_it_leaves() {
    let sandbox = Sandbox::new();
    let plan = |memory| {
        sandbox
            .run(&["build", "4x4", "--dry-run", "--memory", memory])
            .exits(0)
    };
    assert_eq!(plan("8G").stderr, "");
    std::fs::create_dir(sandbox.db_dir()).unwrap();
    sandbox.write("db/4x4-0123456789abcdef.sdb.compact-checkpoint", "");
    plan("20M")
        .says("raise --memory")
        .says("does not use the checkpoint");
}

#[test]
fn a_database_that_has_no_file_is_never_dropped() {
    let store = slidebase::Store::in_memory();
    for cost in 2..302 {
        let text = format!("size = [3, 1]\nhome = 'AB_'\ncosts.A = {cost}");
        store
            .table(
                &slidebase::Puzzle::from_toml(&text)
                    .unwrap()
                    .default_goal()
                    .unwrap(),
            )
            .unwrap();
    }
    assert_eq!(store.open_databases().len(), 300);
}
