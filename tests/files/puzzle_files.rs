//! Puzzle files as people write them, and their mistakes.

use slidebase::{Cost, Puzzle};

use crate::common::Sandbox;

#[test]
fn an_untidy_file_reads_and_its_title_is_noted() {
    let text = "My ring\r\n=======\r\nSIZE = [3, 2]\r\nWrap = TRUE # yes\r\nhome = '''\nred 02 X\nRed _ 0\n'''\n\
                build = [“Top”, 'Every-Goal', 'top']\n[Costs]\nRED = 7\n[GOALS]\ntop = ['2 ? ?/? ? ?', '? 2 ?/? ? ?']";
    let puzzle = Puzzle::from_toml(text).unwrap();
    assert_eq!(puzzle.format_position(&puzzle.home()), "red 2 X/red _ _");
    assert!(
        puzzle
            .pieces()
            .map(|piece| puzzle.piece_cost(piece))
            .eq([1, 7].map(Cost::new))
    );
    assert!(puzzle.grid().unwrap().wraps());
    assert!(
        puzzle
            .goals_to_build()
            .unwrap()
            .iter()
            .map(|goal| goal.name())
            .eq(["home", "top"])
    );
    assert_eq!(puzzle.goal("TOP").unwrap().templates().len(), 2);
    assert!(matches!(puzzle.notes(), [title, _] if title.contains("line 1: skipped \"My ring\"")));
}

#[test]
fn no_line_is_skipped_without_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.toml",
        "# a comment\n\nThree in a row\nsize = [3, 1]\nhome = 'A__'",
    );
    let run = sandbox.run(&["distance", "p.toml", "__A"]).exits(0);
    let run = run.says("p.toml line 3: skipped \"Three in a row\"");
    assert_eq!(run.stderr.matches("skipped").count(), 1);
}

/// The first release took a lone value for a list of one, and these files must keep opening.
#[test]
fn short_forms_mean_what_the_long_ones_do() {
    let meaning = |rest: &str| {
        let puzzle = Puzzle::from_toml(&format!("size = [2, 2]\nhome = '123_'\n{rest}")).unwrap();
        let goals = puzzle.goals_to_build().unwrap();
        Vec::from_iter(goals.iter().map(|goal| goal.templates().to_vec()))
    };
    for (short, long) in [
        ("'1???'", "['1???']"),
        ("{ SUM = 3, Cells = 2 }", "{ sum = 3, cells = [[2]] }"),
        (
            "{ sum = 3, cells = [1, 2] }",
            "{ sum = 3, cells = [[1, 2]] }",
        ),
        (
            "{ sum = 3, cells = [[1, 2], 0x4] }",
            "{ sum = 3, cells = [[1, 2], [4]] }",
        ),
    ] {
        assert_eq!(
            meaning(&format!("build = 'g'\ngoals.g = {short}")),
            meaning(&format!("build = ['g']\n[goals]\ng = {long}"))
        );
    }
}

#[test]
fn repeated_links_keep_the_board_and_the_line_numbers() {
    let links = "[1, 2], # again\n[2, 3],\n".repeat(100_000);
    let file = |last: &str| {
        Puzzle::from_toml(&format!("cells = 3\nhome = 'A__'\nlinks = [{links}{last}]"))
    };
    let puzzle = file("[1, 2]").unwrap();
    assert!(
        puzzle
            .cells()
            .map(|cell| puzzle.neighbours(cell).count())
            .eq([1, 2, 1])
    );
    assert_eq!(file("[1, 4]").unwrap_err().line(), Some(200_003));
}

#[test]
fn mistakes_in_the_board_name_their_line() {
    for (text, message) in [
        ("", "line 1: size is missing"),
        ("wrap true\nsize = [2, 2]", "line 1:"),
        (
            "size = [2, 2]\nhoem = '123_'",
            r#"line 2: unknown key "hoem" (did you mean "home"?)"#,
        ),
        ("size = [2, 2]\nSize = [2, 2]", "appears twice"),
        (
            "\nsize = [9, 9]",
            "line 2: the board has more than 64 cells",
        ),
        (
            "size = [2, 2]\n[costs]\nhome = '123_'",
            "line 3: home is under a [heading]",
        ),
        (
            "size = [2, 2]\nhome = '''\n1 2\n3 4 _'''",
            "line 4: expected 2 cells, found 3",
        ),
        (
            "size = [2, 2]\nhome = '12?_'",
            "line 2: ? cannot stand here",
        ),
        (
            "cells = 3\nlinks = [[1, 2],\n[2, 2]]",
            "line 3: expected two different cells",
        ),
        (
            "cells = 3\nlinks = [[1, 4]]",
            "line 2: expected two different cells from 1 to 3, found [1, 4]",
        ),
        ("cells = 3", "line 1: cells and links go together"),
        (
            &format!("size = {}", "[".repeat(99)),
            "line 1: brackets nest deeper",
        ),
    ] {
        let error = Puzzle::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn mistakes_in_costs_and_goals_name_their_line() {
    for (rest, message) in [
        ("[costs]\n1 = 0", "from 1 to 65535, found 0"),
        ("[costs]\n1 = 1.5", "expected a whole number"),
        ("[costs]\n4 = 2", "unknown piece \"4\""),
        ("costs.01 = 2\ncosts.1 = 3", "two costs"),
        ("\nbuild = ['hom']", "did you mean \"home\""),
        ("[goals]\nHome = '123_'", "is taken"),
        ("[goals]\n1230 = '321_'", "reads as a position"),
        ("[goals]\na = '11??'", "places 2 of 1"),
        ("goals.a = ['123_',\n'12_']", "expected 4 cells, found 3"),
        ("[goals]\na = 5", "a position in quotes"),
        ("[goals]\na = []", "no position meets"),
        (
            "[goals]\na = { sum = 3, cels = [1, 2] }",
            "did you mean \"cells\"",
        ),
        ("[goals]\na = { sum = 3, cells = [[1, 5]] }", "from 1 to 4"),
    ] {
        let text = format!("size = [2, 2]\nhome = '123_'\n{rest}");
        let error = Puzzle::from_toml(&text).unwrap_err().to_string();
        assert!(
            error.starts_with("puzzle line 4: ") && error.contains(message),
            "{rest}: {error}"
        );
    }
}
