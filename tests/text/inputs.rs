//! Inputs that are no text.

use slidebase::ErrorKind;
use slidebase::reading::{read_text, read_text_file};

#[test]
fn endless_missing_and_folder_inputs_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for outcome in [
        read_text(std::io::repeat(b'a')),
        read_text_file(folder.path()),
        read_text_file(&folder.path().join("missing")),
    ] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Input);
    }
}
