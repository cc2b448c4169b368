//! A seed gives the scrambles that the first release gave on an empty folder.

use crate::common::Sandbox;

const RING: &str = "size = [6, 1]\nwrap = true\nhome = 'ABCDE_'";
/// Two rings and a link between them: too large for a quick table, and beyond parity.
const BRIDGE: &str = "cells = 14\nhome = 'ABCDEFGHIJKLM_'\nlinks = [[1,2],[2,3],[3,4],[4,5],[5,6],[6,7],[7,1],\n[7,8],[8,9],[9,10],[10,11],[11,12],[12,13],[13,14],[14,8]]";

const SEED_7: &str = "\
3x3: 1 3 _/2 4 7/6 5 8|3 1 6/7 4 5/2 8 _|
4x4: 8 11 13 14/5 9 4 6/10 12 _ 1/15 2 3 7|_ 12 7 8/6 15 9 4/5 10 11 3/1 2 13 14|
minus-cube --distance 19: 4 1/_ 6/3 2/7 5|4 6/_ 5/3 2/7 1|
minus-cube --goal diagonals: 6 7/5 _/4 3/1 2|6 4/2 5/_ 3/1 7|
marbles: _GB/RB_/GR_|B_B/G_G/_RR|
marbles --distance 12: _R_/RB_/GGB|RR_/BGG/_B_|
3x3 --distance 31: 6 4 7/8 5 _/3 2 1|8 6 7/2 5 4/3 _ 1|
3x3 --distance 20: 2 7 8/5 1 3/_ 4 6|1 7 _/2 3 4/8 6 5|
2x5 --distance 5: 1 2/3 4/7 5/6 _/9 8|_ 1/3 2/5 4/7 6/9 8|
ring.toml: DE_ABC|E_ABCD|
bridge.toml: EFA_BCDGKLMHIJ|EFABCD_GMHIJKL|";

#[test]
fn scrambles_are_the_same_whatever_is_built() {
    for built in [
        "",
        "build marbles minus-cube",
        "build 3x3 2x5 minus-cube ring.toml --compact",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("ring.toml", RING);
        sandbox.write("bridge.toml", BRIDGE);
        let run = |line: &str| sandbox.ok(&Vec::from_iter(line.split(' ')));
        if !built.is_empty() {
            run(built);
        }
        for (options, expected) in SEED_7.lines().map(|line| line.split_once(": ").unwrap()) {
            let drawn = run(&format!("scramble {options} --seed 7 -n 2"));
            assert_eq!(
                drawn.replace('\n', "|"),
                expected,
                "{options} after {built:?}"
            );
        }
    }
}

#[test]
fn too_little_memory_refuses_and_never_changes_a_seed() {
    let sandbox = Sandbox::new();
    let ladder = "cells = 10\nhome = 'ABCDEFGHI_'\nlinks = [[1,2],[2,3],[3,4],[4,5],[5,1],[5,6],[6,7],[7,8],[8,9],[9,10],[10,6]]";
    sandbox.write("p.toml", ladder);
    let draw = |memory| sandbox.run(&["scramble", "p.toml", "--seed=1", "--memory", memory]);
    draw("100K").exits(1).says("raise --memory");
    let ample = draw("1G").exits(0).stdout;
    for run in ["100K", "4M"].map(draw) {
        assert!(run.stdout == ample || run.code == Some(1), "{run:?}");
    }
    let many = [
        "scramble",
        "4x4",
        "--distinct",
        "-n",
        "3000000",
        "--memory",
        "10M",
    ];
    assert_eq!(sandbox.run(&many).exits(1).says("ask for fewer").stdout, "");
    let line = sandbox.run(&["scramble", "1x14", "--distinct", "-n", "15"]);
    line.exits(2).says("there are only 14");
}
