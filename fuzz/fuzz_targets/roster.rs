//! Whatever reads as a roster gives distinct, printable names, which read the same once saved.

#![no_main]

use std::collections::HashSet;
use std::fs;

use maze_league::read_roster;
use tempfile::NamedTempFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    for column in [None, Some("id")] {
        let names = match read_roster(file.path(), column) {
            Ok(names) => names,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                continue;
            }
        };
        let is_printable = |name: &String| !name.is_empty() && !name.contains(char::is_control);
        assert!(!names.is_empty() && names.iter().all(is_printable));
        let distinct: HashSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
        assert_eq!(distinct.len(), names.len());

        let saved = NamedTempFile::new().unwrap();
        let row = |name: &String| format!("1,\"{}\"\n", name.replace('"', "\"\""));
        let rows: String = names.iter().map(row).collect();
        fs::write(&saved, format!("Mark,Chosen\n{rows}1,The last row\n")).unwrap();
        assert_eq!(read_roster(saved.path(), Some("chosen")).unwrap()[..names.len()], names);
    }
});
