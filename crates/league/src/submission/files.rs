//! A bot's files: taken from an upload or a folder, within limits, and written out again.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use maze_arena::bot::clip;
use maze_arena::os::{Access, set_access, sync_folder};
use walkdir::WalkDir;

use crate::error::{Error, Result};

/// The longest upload: 8 MB.
pub const MAX_UPLOAD_BYTES: usize = 8 << 20;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const MAX_FILES: usize = 1000;
const MAX_PATH_BYTES: usize = 200;
const MAX_DEPTH: usize = 12;

/// Skipped files and folders, which tools leave beside a program. npm's `.bin` holds links.
const IGNORED: [&str; 8] =
    ["__MACOSX", ".DS_Store", ".git", ".gradle", ".vs", ".bin", ".built", "__pycache__"];
/// Files that mark their folder as a virtual environment, a cache such as Cargo's `target`, or
/// CMake's build folder. Such a folder is of use only on the machine that made it.
const MARKERS: [&str; 3] = ["pyvenv.cfg", "CACHEDIR.TAG", "CMakeCache.txt"];

/// Writes plain files below one folder, and nowhere else.
pub struct Files<'a> {
    folder: &'a Path,
    /// Relative, with `/` between the parts.
    pub(super) paths: BTreeSet<String>,
    bytes: u64,
}

impl<'a> Files<'a> {
    /// A writer for `folder`, which must exist.
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, paths: BTreeSet::new(), bytes: 0 }
    }

    /// Takes a single file, or the files of a zip.
    pub fn unpack(&mut self, file_name: &str, content: &[u8]) -> Result<()> {
        if content.len() > MAX_UPLOAD_BYTES {
            return Err(Error::invalid(format!(
                "an upload is at most {} MB",
                MAX_UPLOAD_BYTES >> 20
            )));
        }
        if !content.starts_with(b"PK\x03\x04") && !file_name.to_lowercase().ends_with(".zip") {
            return self.add(file_name, content);
        }
        // The zip's directory is read whole, so its entries are counted first, nested zips' too.
        if content.windows(4).filter(|bytes| bytes == b"PK\x01\x02").count() > 10 * MAX_FILES {
            return Err(too_many_files());
        }
        let damaged = |cause| Error::invalid(format!("the zip cannot be read: {cause}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(content)).map_err(damaged)?;
        if let Some(name) = content.get(zip.central_directory_start() as usize..).and_then(repeated)
        {
            return Err(twice(name));
        }
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            let path = entry.name().map_err(damaged)?.replace('\\', "/");
            let path = path.trim_start_matches("./");
            if path.is_empty()
                || path.ends_with('/')
                || path.split('/').any(|it| IGNORED.contains(&it))
            {
                continue;
            }
            entries.push((index, path.to_owned()));
        }
        // A zipped folder's name prefixes every path. Only a Python package keeps that prefix.
        let top = entries.first().and_then(|(_, path)| Some(&path[..=path.find('/')?]));
        let top = top.filter(|top| entries.iter().all(|(_, path)| path.starts_with(top)));
        let top = top.unwrap_or_default();
        let has = |name| entries.iter().any(|(_, path)| &path[top.len()..] == name);
        let is_package = has("__main__.py") && !has("bot.toml")
            || has("__init__.py") && entries.iter().all(|(_, path)| path.ends_with(".py"));
        let marked = entries.iter().filter_map(|(_, path)| path[top.len()..].rsplit_once('/'));
        let marked: BTreeSet<&Path> =
            marked.filter(|(_, name)| MARKERS.contains(name)).map(|it| it.0.as_ref()).collect();
        for (index, path) in &entries {
            let inner = &path[top.len()..];
            if Path::new(inner).ancestors().any(|folder| marked.contains(folder)) {
                continue;
            }
            check_path(path)?;
            let entry = zip.by_index(*index).map_err(damaged)?;
            if entry.is_symlink() {
                return Err(not_a_file(path));
            }
            self.add(if is_package { path } else { inner }, entry)?;
        }
        Ok(())
    }

    /// Takes the files below the folder `source`, or that one file. A bot that `is_built` already
    /// keeps its build folders.
    pub(super) fn copy(&mut self, source: &Path, is_built: bool) -> Result<()> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_marked =
                !is_built && MARKERS.iter().any(|marker| entry.path().join(marker).exists());
            entry.depth() == 0 || !is_marked && !IGNORED.iter().any(|it| entry.file_name() == *it)
        };
        for entry in WalkDir::new(source).into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(|cause| Error::at(source)(cause.into()))?;
            let path = entry.path();
            let parts = path.iter().rev().take(entry.depth().max(1)).map(|it| it.to_string_lossy());
            let relative =
                parts.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join("/");
            if entry.file_type().is_file() || (entry.depth() == 0 && path.is_file()) {
                self.add(&relative, File::open(path).map_err(Error::at(path))?)?;
            } else if !entry.file_type().is_dir() && entry.depth() > 0 {
                return Err(not_a_file(&relative));
            }
        }
        Ok(())
    }

    /// Writes one file, in place of any that the folder held before.
    pub(super) fn add(&mut self, path: &str, mut content: impl Read) -> Result<()> {
        check_path(path)?;
        let shown = clip(path.as_bytes());
        let clashes = |other: &String| {
            Path::new(other).starts_with(path) || Path::new(path).starts_with(other)
        };
        if self.paths.iter().any(clashes) {
            return Err(twice(path.as_bytes()));
        }
        if self.paths.len() == MAX_FILES {
            return Err(too_many_files());
        }
        self.paths.insert(path.to_owned());
        let target = self.folder.join(path);
        let create = fs::create_dir_all(target.parent().unwrap_or(self.folder));
        let mut file = create.and_then(|()| File::create(&target)).map_err(Error::at(&target))?;
        let mut buffer = [0; 32 << 10];
        loop {
            let unreadable = |cause| Error::invalid(format!("{shown} cannot be read: {cause}"));
            let count = content.read(&mut buffer).map_err(unreadable)?;
            if count == 0 {
                return Ok(());
            }
            // Bytes are counted as they are read, since a zip can misstate its sizes.
            self.bytes += count as u64;
            if self.bytes > MAX_UNPACKED_BYTES {
                let limit = MAX_UNPACKED_BYTES >> 20;
                return Err(Error::invalid(format!("a bot's files are at most {limit} MB in all")));
            }
            file.write_all(&buffer[..count]).map_err(Error::at(&target))?;
        }
    }
}

/// The name of a file that a zip's central `directory` lists twice. `ZipArchive` keeps only the last.
fn repeated(mut directory: &[u8]) -> Option<&[u8]> {
    let mut names = BTreeSet::new();
    loop {
        let (header, rest) = directory.strip_prefix(b"PK\x01\x02")?.split_first_chunk::<42>()?;
        let length = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let [name_length, extra_length, comment_length] = [24, 26, 28].map(length);
        let name = rest.get(..name_length)?;
        if !name.ends_with(b"/") && !names.insert(name) {
            return Some(name);
        }
        directory = rest.get(name_length + extra_length + comment_length..)?;
    }
}

fn twice(path: &[u8]) -> Error {
    Error::invalid(format!("{} is there twice", clip(path)))
}

/// Lets the sandbox's user read and run all that is in `folder`.
pub(super) fn publish(folder: &Path) -> Result<()> {
    for_each(folder, |entry| set_access(entry.path(), Access::ReadByAll))
}

/// Waits until all that is in `folder` is on the disk.
pub(super) fn sync(folder: &Path) -> Result<()> {
    for_each(folder, |entry| match entry.file_type().is_dir() {
        true => sync_folder(entry.path()),
        false => File::open(entry.path())?.sync_all(),
    })
}

fn for_each(folder: &Path, act: impl Fn(walkdir::DirEntry) -> io::Result<()>) -> Result<()> {
    WalkDir::new(folder).into_iter().try_for_each(|entry| act(entry?)).map_err(Error::at(folder))
}

fn check_path(path: &str) -> Result<()> {
    let is_plain = |part: &str| !["", ".", ".."].contains(&part);
    let cause = if !path.split('/').all(is_plain) || path.contains(['\\', ':']) {
        "is not a path within the bot's folder"
    } else if path.len() > MAX_PATH_BYTES || path.split('/').count() > MAX_DEPTH {
        "is too long a path"
    } else if path.contains(char::is_control) {
        "has a control character"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("{} {cause}", clip(path.as_bytes()))))
}

fn not_a_file(path: &str) -> Error {
    Error::invalid(format!("{} is a link or a device; use plain files", clip(path.as_bytes())))
}

fn too_many_files() -> Error {
    Error::invalid(format!("a bot has at most {MAX_FILES} files"))
}

#[cfg(test)]
mod tests {
    use zip::write::SimpleFileOptions;

    use super::*;

    fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for &(path, content) in entries {
            if let Some(link) = path.strip_suffix('@') {
                zip.add_symlink(link, "..", SimpleFileOptions::default()).unwrap();
            } else {
                zip.start_file(path, SimpleFileOptions::default()).unwrap();
                zip.write_all(content).unwrap();
            }
        }
        zip.finish().unwrap().into_inner()
    }

    /// The paths that are unpacked. Nothing may appear beside their folder.
    fn unpack(name: &str, content: &[u8]) -> Result<Vec<String>, String> {
        let outer = tempfile::tempdir().unwrap();
        let folder = outer.path().join("bot");
        fs::create_dir(&folder).unwrap();
        let mut files = Files::new(&folder);
        let result = files.unpack(name, content);
        assert_eq!(fs::read_dir(&outer).unwrap().count(), 1);
        result.map(|()| files.paths.into_iter().collect()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_zipped_folder_is_its_files_whichever_system_zipped_it() {
        for paths in [
            ["bot.py", "lib/a.py", ".git/HEAD"],
            ["./bot.py", "./lib/a.py", "./.DS_Store"],
            ["mine/bot.py", "mine/lib/a.py", "__MACOSX/mine/._bot.py"],
            ["mine\\bot.py", "mine\\lib\\a.py", "mine\\lib\\"],
        ] {
            let content = zip(&paths.map(|path| (path, &b""[..])));
            assert_eq!(unpack("mine.zip", &content).unwrap(), ["bot.py", "lib/a.py"]);
        }
    }

    #[test]
    fn what_only_its_authors_machine_can_use_is_left_out_and_not_counted() {
        let packages = (0..2 * MAX_FILES).map(|number| format!("mine/env/lib/{number}.py"));
        let mut paths: Vec<String> = packages.collect();
        let others = "env/pyvenv.cfg env/bin/python@ out/CMakeCache.txt out/a.c target/CACHEDIR.TAG \
            node_modules/.bin/tool@ CMakeCache.txt bot.py outer/a.py";
        paths.extend(others.split(' ').map(|path| format!("mine/{path}")));
        let content = zip(&paths.iter().map(|path| (&**path, &b""[..])).collect::<Vec<_>>());
        assert_eq!(unpack("a.zip", &content).unwrap(), ["CMakeCache.txt", "bot.py", "outer/a.py"]);
    }

    #[test]
    fn a_zip_that_swells_or_points_outside_is_refused() {
        let zeros = vec![0; 33 << 20];
        let names: Vec<String> = (0..=MAX_FILES).map(|number| number.to_string()).collect();
        let many: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
        // `ZipWriter` refuses to write one name twice.
        let mut same_names = zip(&[("a.py", b"1"), ("b.py", b"2")]);
        while let Some(at) = same_names.windows(4).position(|it| it == b"b.py") {
            same_names[at] = b'a';
        }
        for (content, message) in [
            (same_names, "a.py is there twice"),
            (zip(&[("../bot.py", b"")]), "not a path within"),
            (zip(&[("a/../../bot.py", b"")]), "not a path within"),
            (zip(&[("..\\bot.py", b"")]), "not a path within"),
            (zip(&[("up@", b""), ("up/bot.py", b"")]), "up is a link"),
            (zip(&[("a", b""), ("a/b", b"")]), "twice"),
            (zip(&[("a", &zeros), ("b", &zeros)]), "at most 64 MB"),
            (zip(&many), "at most 1000 files"),
            (zip(&[("bot.py", b"")])[..40].to_vec(), "cannot be read"),
        ] {
            let error = unpack("bot.zip", &content).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
        assert!(check_path("/bot.py").is_err());
        assert!(unpack("../bot.py", b"").unwrap_err().contains("not a path within"));
    }
}
