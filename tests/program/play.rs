//! `slidebase play`, through a pipe and in a pseudo-terminal.

use crate::common::Sandbox;

const PLAY: [&str; 3] = ["play", "3x3", "123/456/_78"];

#[test]
fn piped_lines_are_played_in_turn() {
    let run = Sandbox::new().run_with_input(&PLAY, "4\nundo\nhint\nwhat\n1\n7\nrestart\n7 8");
    let run = run.exits(0).says("what");
    let is_status = |line: &&str| {
        ["distance", "hint", "solved"]
            .iter()
            .any(|word| line.starts_with(word))
    };
    assert_eq!(
        Vec::from_iter(run.stdout.lines().filter(is_status)),
        [
            "distance left: 2 (0 moves, cost 0 so far)",
            "distance left: 3 (1 move, cost 1 so far)",
            "distance left: 2 (0 moves, cost 0 so far)",
            "hint: move 7",
            "distance left: 1 (1 move, cost 1 so far)",
            "distance left: 2 (0 moves, cost 0 so far)",
            "solved in 2 moves, cost 2",
        ]
    );
    assert!(run.stdout.contains("[7] 7 leaves 1 *") && run.stdout.contains("[4] 4 leaves 3  "));
}

#[test]
fn alike_pieces_move_by_their_keys_or_their_cells() {
    let play = ["play", "marbles", "RR_/BB_/GGX", "--goal", "GRR/BB_/_GX"];
    let run = Sandbox::new().run_with_input(&play, "a\n(3,1):G:(1,1)\nquit\nrestart\n");
    let last = run
        .exits(0)
        .stdout
        .rsplit_once("position")
        .unwrap()
        .1
        .to_owned();
    assert!(last.contains("solved in 2 moves, cost 13"), "{last}");
}

#[test]
fn an_unsolvable_start_can_be_traded_for_a_scramble() {
    let play = ["play", "3x3", "213/456/78_", "--seed", "1"];
    let text = Sandbox::new()
        .run_with_input(&play, "new\n")
        .exits(0)
        .stdout;
    assert!(text.contains("cannot be reached") && text.contains("distance left"));
}

#[test]
fn a_game_states_its_rule_and_scores_against_the_optimum() {
    let sandbox = Sandbox::new();
    let detour = sandbox.run_with_input(&PLAY, "4 4 7 8").stdout;
    assert!(
        detour.contains("score: 50%, since the least cost is 2"),
        "{detour}"
    );
    let cube = sandbox.ok(&["play", "minus-cube", "home", "--goal", "diagonals"]);
    assert!(
        cube.starts_with("to win: these cells add up to 9, a blank counting 8: (1,1,1)+(2,2,2)")
    );
}

#[cfg(unix)]
#[test]
fn the_command_printed_on_leaving_deals_the_same_game() {
    let sandbox = Sandbox::new();
    let first = sandbox
        .run(&["play", "marbles", "--goal", "RG?/???/??X"])
        .exits(0);
    let again = sandbox.shell(&format!(
        "{} </dev/null",
        first.stderr.rsplit('`').nth(1).unwrap()
    ));
    assert_eq!(again.exits(0).stdout, first.stdout);
}

#[cfg(unix)]
mod terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, ExitStatus};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{LocalModes, tcgetattr};

    use super::{PLAY, Sandbox};

    const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";

    struct Terminal {
        keyboard: File,
        device: File,
        game: Child,
        _sandbox: Sandbox,
    }

    impl Terminal {
        fn playing() -> Self {
            let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
            pty::grantpt(&keyboard).unwrap();
            pty::unlockpt(&keyboard).unwrap();
            let name = pty::ptsname(&keyboard, []).unwrap();
            let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
            let device = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
            let sandbox = Sandbox::new();
            let game = (sandbox
                .command(&PLAY)
                .env("NO_COLOR", "1")
                .env("TERM", "xterm"))
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .spawn();
            let mut terminal = Self {
                keyboard: keyboard.into(),
                device,
                game: game.unwrap(),
                _sandbox: sandbox,
            };
            terminal.answers("", "\x1b[2K0 moves, cost 0 so far");
            assert!(!terminal.echoes());
            terminal
        }

        #[track_caller]
        fn answers(&mut self, keys: &str, expected: &str) {
            self.keyboard.write_all(keys.as_bytes()).unwrap();
            let patience = Timespec {
                tv_sec: 30,
                tv_nsec: 0,
            };
            let (mut seen, mut byte) = (Vec::new(), [0]);
            while !seen.ends_with(expected.as_bytes()) {
                let mut waiting = [PollFd::new(&self.keyboard, PollFlags::IN)];
                let is_ready = poll(&mut waiting, Some(&patience)).unwrap() > 0;
                assert!(is_ready, "no {expected:?} in {}", seen.escape_ascii());
                self.keyboard.read_exact(&mut byte).unwrap();
                seen.extend(byte);
            }
        }

        fn echoes(&self) -> bool {
            let modes = tcgetattr(&self.device).unwrap().local_modes;
            modes.contains(LocalModes::ECHO | LocalModes::ICANON)
        }

        #[track_caller]
        fn ends_restored(mut self, keys: &str) -> ExitStatus {
            self.answers(keys, LEAVE_ALTERNATE_SCREEN);
            let status = self.game.wait().unwrap();
            assert!(self.echoes());
            status
        }
    }

    impl Drop for Terminal {
        fn drop(&mut self) {
            self.game.kill().ok();
        }
    }

    #[test]
    fn keys_and_arrows_move_and_wrong_ones_do_nothing() {
        let mut terminal = Terminal::playing();
        terminal.answers("1zé\x1b[A\x1b[15~h", "hint: move 7");
        terminal.answers("4", "\x1b[2K1 move, cost 1 so far");
        terminal.answers("?", "distance left: 3 (1 move");
        terminal.answers("u7", "distance left: 1 (1 move");
        terminal.answers("\x1b[D", "solved in 2 moves");
        terminal.answers("", "score: 100%, optimal, with 1 hint");
        terminal.answers("r", "distance left: 2 (0 moves");
        assert!(terminal.ends_restored("q").success());
    }

    #[test]
    fn leaving_prints_the_command_for_the_same_game() {
        Terminal::playing().answers("q", "`slidebase play 3x3 '1 2 3/4 5 6/_ 7 8'`");
    }

    #[test]
    fn ctrl_c_restores_the_terminal() {
        let status = Terminal::playing().ends_restored("\x03");
        assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
    }

    #[test]
    fn signals_restore_the_terminal() {
        for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
            let terminal = Terminal::playing();
            kill_process(Pid::from_child(&terminal.game), signal).unwrap();
            assert!(!terminal.ends_restored("").success());
        }
    }
}
