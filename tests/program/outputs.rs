//! Pipes whose readers go away, and output files that are not plain.

use crate::common::Sandbox;

const INPUT: &str =
    "BFS\nno time\nwith open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,G,_\nB,R,B\n_,R,X";
const SOLVE: &str = "slidebase solve 3x3 123456_78 -q";

fn with_input() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("open.txt", INPUT);
    sandbox.write("input.txt", INPUT.replace("with open", "no open"));
    let answer = sandbox.ok(&["run", "-o", "-"]);
    (sandbox, answer)
}

#[test]
fn a_reader_that_has_gone_changes_no_file_and_no_verdict() {
    let (sandbox, answer) = with_input();
    sandbox.write("output.txt", "old");
    sandbox.shell("slidebase run open.txt | head -n 1").exits(0);
    assert_eq!(sandbox.read("output.txt"), answer);

    for (moves, code) in [("7", 1), ("7 8", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut check = sandbox.command(&["check", "3x3", "123456_78", moves]);
        assert_eq!(check.stdout(writer).status().unwrap().code(), Some(code));
    }
}

#[test]
fn any_kind_of_file_takes_the_answer() {
    let (sandbox, answer) = with_input();
    let long = "seq 1000";
    for (script, before) in [
        (
            "mkfifo pipe; cat pipe > found & slidebase run -o pipe; wait".into(),
            "",
        ),
        (
            "echo log > found; slidebase run -o /dev/stdout >> found".into(),
            "log\n",
        ),
        (
            "echo log > found; slidebase run -q -o /dev/stderr 2>> found".into(),
            "log\n",
        ),
        (
            format!("{long} > found; ln found link; slidebase run -o link"),
            "",
        ),
        (
            format!(
                "{long} > found; exec 3< found; slidebase run -o found; cat <&3 > copy; mv copy found"
            ),
            "",
        ),
    ] {
        sandbox.shell(&script).exits(0);
        assert_eq!(
            sandbox.read("found"),
            format!("{before}{answer}"),
            "{script}"
        );
    }
}

#[test]
fn a_picture_goes_where_its_name_says() {
    let sandbox = Sandbox::new();
    let picture = sandbox.shell(&format!("{SOLVE} --svg -")).exits(0).stdout;
    assert!(picture.starts_with("<svg") && picture.ends_with("</svg>\n"));
    sandbox
        .shell(&format!("{SOLVE} --svg x.PNG"))
        .exits(2)
        .says("--svg x.svg");
    assert_eq!(sandbox.shell("ls").stdout, "db\n");
}

#[test]
fn combining_marks_stay_on_their_letters() {
    let sandbox = Sandbox::new();
    sandbox.write("roses.toml", "size = [2, 1]\nhome = 'गुलाब _'");
    let drawn = sandbox.ok(&["solve", "roses.toml", "_ गुलाब", "--show", "--svg=x.svg"]);
    for text in [drawn, sandbox.read("x.svg")] {
        assert!(text.contains("गुलाब") && !text.contains("\\u"), "{text}");
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let (sandbox, _) = with_input();
    let files = [
        ("b", "123456_78"),
        ("m", "7"),
        ("p.toml", "size = [2, 1]\nhome = 'A_'"),
    ];
    files
        .iter()
        .for_each(|(name, text)| sandbox.write(name, text));
    for script in [
        "solve 3x3 b --svg b",
        "solve 3x3 --file b --svg ./b",
        "solve 3x3 --svg b < b",
        "solve 3x3 home --goal b --svg b",
        "show p.toml --svg p.toml",
        "show 3x3 b --after m --svg m",
        "solve marbles home --svg db/*.sdb",
        "run - -o input.txt < input.txt",
        "distance 3x3 --file b >> b",
    ] {
        sandbox
            .shell(&format!("slidebase {script}"))
            .exits(2)
            .says("would overwrite the input");
    }
    files
        .iter()
        .for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
    sandbox.ok(&["verify"]);
}
