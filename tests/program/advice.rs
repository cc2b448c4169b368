//! A suggested command works when it is pasted into a shell.

use std::fs;

use crate::common::Sandbox;

#[test]
fn the_command_that_repairs_a_table_can_be_pasted() {
    for name in ["bob's.toml", "-x.toml", "a b$HOME;*.toml", "שלום.toml"] {
        let sandbox = Sandbox::new();
        sandbox.write(name, "size = [2, 2]\nhome = 'ABC_'");
        let args = [
            "distance",
            "--db-dir=-my tables",
            "--goal=A?/??",
            "--",
            name,
            "BC/A_",
        ];
        let distance = sandbox.ok(&args);
        let file = fs::read_dir(sandbox.path().join("-my tables"))
            .unwrap()
            .next();
        fs::write(file.unwrap().unwrap().path(), "damaged").unwrap();

        let advice = sandbox.run(&args).exits(1).stderr;
        sandbox.shell(advice.split('`').nth(1).unwrap()).exits(0);
        assert_eq!(sandbox.ok(&args), distance);
        assert!(!sandbox.db_dir().exists());
    }
}

#[test]
fn only_a_full_disk_advises_freeing_space() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    for (script, remedy) in [
        (
            "slidebase build 3x3 --db-dir file/db",
            "choose another folder",
        ),
        ("ulimit -f 8; slidebase build 3x3", "ulimit -f"),
    ] {
        assert!(
            !sandbox
                .shell(script)
                .exits(1)
                .says(remedy)
                .stderr
                .contains("free")
        );
    }
}
