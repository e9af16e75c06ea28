//! Whatever is uploaded, its files stay within their folder and within the limits, and a refusal is
//! fit to show to the entrant. An input is a file's name on one line, and then its content.

#![no_main]

use std::fs;

use maze_league::{Error, Files};
use walkdir::WalkDir;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(end) = memchr::memchr(b'\n', bytes) else { return };
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("league/bot");
    fs::create_dir_all(&folder).unwrap();

    match Files::new(&folder).unpack(&String::from_utf8_lossy(&bytes[..end]), &bytes[end + 1..]) {
        Ok(()) => {}
        Err(Error::Invalid(message)) => assert!(!message.contains(char::is_control)),
        Err(error) => panic!("{error}"),
    }

    let (mut files, mut length) = (0, 0);
    for entry in WalkDir::new(&outer).into_iter().map(Result::unwrap) {
        assert!(entry.path().starts_with(&folder) || folder.starts_with(entry.path()));
        if !entry.file_type().is_dir() {
            assert!(entry.file_type().is_file());
            files += 1;
            length += entry.metadata().unwrap().len();
        }
    }
    assert!(files <= 1000 && length <= 64 << 20);
});
