//! Whatever reads as a roster gives printable names and notes, and can be added twice to no effect.

#![no_main]

use std::fs;

use maze_league::{League, Rules, read_roster};
use tempfile::NamedTempFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    for column in [None, Some("id"), Some("team")] {
        let roster = match read_roster(file.path(), column) {
            Ok(roster) => roster,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                continue;
            }
        };
        let is_printable = |name: &String| !name.is_empty() && !name.contains(char::is_control);
        assert!(!roster.people.is_empty() && roster.notes.iter().all(is_printable));
        assert!(
            roster
                .people
                .iter()
                .all(|it| is_printable(&it.name) && it.team.iter().all(is_printable))
        );

        let folder = tempfile::tempdir().unwrap();
        let rules = Rules::Labyrinth { config: Default::default() };
        let league = League::create(folder.path(), &rules).unwrap();
        let add = || league.add_roster(&roster, |_, _| Ok(()));
        match add() {
            Ok(_) => assert_eq!(league.members().unwrap().len(), roster.people.len()),
            Err(error) => {
                assert!(error.to_string().contains("holds at most"), "{error}");
                continue;
            }
        }
        assert!(add().unwrap().added.is_empty());
        assert_eq!(league.members().unwrap().len(), roster.people.len());
    }
});
