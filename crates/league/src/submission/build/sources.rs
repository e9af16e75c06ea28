//! A project's source files, and which of them starts the bot.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::languages::{LANGUAGES, Language};
use crate::error::{Error, Result};

/// Folders that hold tests, other people's code, or what a build wrote.
const SKIPPED_FOLDERS: [&str; 9] = [
    "test",
    "tests",
    "__tests__",
    "node_modules",
    "site-packages",
    "build",
    "dist",
    "target",
    "CMakeFiles",
];
/// Files that may name the main class or script.
const MANIFESTS: [&str; 4] = ["pom.xml", "build.gradle", "build.gradle.kts", "package.json"];

pub(super) struct Source {
    pub(super) path: String,
    pub(super) language: &'static Language,
    pub(super) text: String,
}

impl Source {
    /// Reads the sources among `paths`, without tests and build folders unless they are all there is.
    pub(super) fn read_all(folder: &Path, paths: &BTreeSet<String>) -> Result<Vec<Self>> {
        let sources: Result<Vec<_>, _> =
            paths.iter().filter_map(|path| Self::read(folder, path).transpose()).collect();
        let mut sources = sources.map_err(Error::at(folder))?;
        prefer(&mut sources, |source| !is_skipped(&source.path));
        Ok(sources)
    }

    /// Reads a source file, or gives `None` for any other. Most tools need it, so the file gets a
    /// lower-case extension and, if it has a byte order mark, is rewritten as UTF-8 without one.
    fn read(folder: &Path, original: &str) -> std::io::Result<Option<Self>> {
        let Some((stem, extension)) = original.rsplit_once('.') else { return Ok(None) };
        let extension = extension.to_ascii_lowercase();
        let language = LANGUAGES.iter().find(|it| it.extensions.contains(&&*extension));
        let path = format!("{stem}.{extension}");
        let is_taken = path != original && folder.join(&path).exists();
        let Some(language) = language.filter(|_| !is_taken) else { return Ok(None) };
        fs::rename(folder.join(original), folder.join(&path))?;
        let bytes = fs::read(folder.join(&path))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        if encoding_rs::Encoding::for_bom(&bytes).is_some() {
            fs::write(folder.join(&path), &text)?;
        }
        Ok(Some(Self { path, language, text }))
    }

    /// Its path as an argument. Without the `./` a file's name could pass for an option.
    pub(super) fn argument(&self) -> String {
        shell_words::quote(&format!("./{}", self.path)).into_owned()
    }

    pub(super) fn stem(&self) -> &str {
        stem(&self.path)
    }

    /// Whether it defines a main function, or tests Python's `__name__`, outside a comment.
    pub(super) fn has_main(&self) -> bool {
        if self.language.is_script {
            return ["__main__", "function main("].iter().any(|it| self.text.contains(it));
        }
        let code = self.text.split("/*").map(|part| part.split_once("*/").map_or(part, |it| it.1));
        let code = code.flat_map(str::lines).filter_map(|line| line.split("//").next());
        let words: Vec<_> = code.flat_map(|line| words(line, "_")).collect();
        words.windows(2).any(|pair| matches!(pair, ["int" | "void" | "auto" | "fn", "main"]))
    }

    /// Each import or include line, from its first quote on if it has one.
    pub(super) fn imports(&self) -> impl Iterator<Item = &str> {
        let starts = ["import ", "from ", "} from ", "#include"];
        let lines = self.text.lines().map(str::trim_start).filter(move |line| {
            starts.iter().any(|start| line.starts_with(start)) || line.contains("require(")
        });
        lines.map(|line| line.split_once(['"', '\'']).map_or(line, |(_, quoted)| quoted))
    }

    /// Its stem, after its Java package if it has one.
    pub(super) fn qualified_name(&self) -> String {
        let mut lines = self.text.lines();
        match lines.find_map(|line| line.trim().strip_prefix("package ")?.split_once(';')) {
            Some((package, _)) => format!("{}.{}", package.trim(), self.stem()),
            None => self.stem().to_owned(),
        }
    }
}

/// The sources that are likeliest to start the bot. There are several if the project is ambiguous.
pub(super) fn entry_points<'a>(
    folder: &Path,
    paths: &BTreeSet<String>,
    sources: &'a [Source],
) -> Vec<&'a Source> {
    let is_manifest = |path: &&String| MANIFESTS.iter().any(|name| Path::new(path).ends_with(name));
    let manifests = paths.iter().filter(is_manifest).filter(|path| !is_skipped(path));
    let manifests: Vec<_> = manifests.flat_map(|it| fs::read_to_string(folder.join(it))).collect();
    let declared = manifests.iter().flat_map(|text| words(text, "_-./"));
    let declared: BTreeSet<&str> = declared.map(|word| word.trim_start_matches("./")).collect();
    let mut found: Vec<&Source> = sources.iter().collect();

    let modules = imported(&found);
    prefer(&mut found, |it| it.has_main() || it.language.is_script && !modules.contains(it.stem()));
    prefer(&mut found, |it| match it.language.is_script {
        true => declared.contains(&*it.path),
        false => declared.contains(&*it.qualified_name()),
    });
    let least_depth = found.iter().filter_map(|it| depth_if_named(&it.path)).min();
    prefer(&mut found, |it| depth_if_named(&it.path) == least_depth);
    let modules = imported(&found);
    if least_depth.is_none() {
        prefer(&mut found, |it| it.has_main());
    }
    prefer(&mut found, |it| !modules.contains(it.stem()));
    found
}

/// The stems of those of `sources` that another of them imports.
fn imported<'a>(sources: &[&'a Source]) -> BTreeSet<&'a str> {
    let stems: BTreeSet<&str> = sources.iter().map(|source| source.stem()).collect();
    let mut imported = BTreeSet::new();
    for source in sources {
        for line in source.imports() {
            // In `from bot import main`, only the first name is a module's.
            let most = if line.starts_with("from ") { 1 } else { usize::MAX };
            let names = words(line, "_-").filter(|word| stems.contains(word)).take(most);
            imported.extend(names.filter(|&name| name != source.stem()));
        }
    }
    imported
}

/// How deep `path` lies, if it has one of the usual names of an entry point.
pub(super) fn depth_if_named(path: &str) -> Option<usize> {
    let is_named = ["main", "bot", "__main__"].iter().any(|it| stem(path).eq_ignore_ascii_case(it));
    is_named.then(|| path.matches('/').count())
}

/// Whether `path` is a test, is hidden, or belongs to a build tool.
pub(super) fn is_skipped(path: &str) -> bool {
    let stem = stem(path).to_ascii_lowercase();
    let is_test = [words(&stem, "").next(), words(&stem, "").last()]
        .iter()
        .any(|word| matches!(word, Some("test" | "tests" | "conftest")));
    let is_skipped_folder = |name: &str| name.starts_with('.') || SKIPPED_FOLDERS.contains(&name);
    is_test
        || path.split('/').any(is_skipped_folder)
        || ["Test.java", "Tests.java", "module-info.java"].iter().any(|end| path.ends_with(end))
        || path == "setup.py"
}

/// Keeps only the `items` that pass `test`, unless none does.
pub(super) fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

/// The runs of letters, digits and characters of `also` in `text`.
pub(super) fn words<'a>(text: &'a str, also: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(|it: char| !it.is_alphanumeric() && !also.contains(it)).filter(|it| !it.is_empty())
}

fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GUARD: &str = "if __name__ == '__main__': play()";
    const MAIN: &str = "int\nmain (void) {}";
    const JAVA: &str = "package club; public static void main(String[] arguments)";

    fn read(files: &[(&str, &str)]) -> (tempfile::TempDir, Vec<Source>) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let paths = files.iter().map(|(path, _)| path.to_string()).collect();
        let sources = Source::read_all(folder.path(), &paths).unwrap();
        (folder, sources)
    }

    #[test]
    fn the_entry_point_is_found_or_the_choices_are_left() {
        let imports_main = format!("import main\n{GUARD}");
        let imports_bot = format!("import bot\n{GUARD}");
        let cases: &[(&[(&str, &str)], &str)] = &[
            (&[("README.md", ""), ("mine.py", "")], "mine.py"),
            (&[("test.py", "")], "test.py"),
            (&[("api.py", ""), ("main.py", ""), ("lib/bot.py", "")], "main.py"),
            (&[("main.py", "from bot import main"), ("bot.py", GUARD)], "main.py"),
            (&[("main.py", GUARD), ("bot.py", &imports_main)], "bot.py"),
            (&[("main.py", ""), ("bot.py", GUARD)], "bot.py main.py"),
            (&[("train.py", &imports_bot), ("bot.py", GUARD)], "bot.py"),
            (&[("run.py", "import os, bot"), ("bot.py", "class Bot: pass")], "run.py"),
            (&[("mine.py", GUARD), ("plot.py", "import mine")], "mine.py"),
            (&[("mine.py", ""), ("test_mine.py", GUARD), ("setup.py", GUARD)], "mine.py"),
            (&[("a/__main__.py", "from . import bot"), ("a/bot.py", "")], "a/__main__.py"),
            (&[("a.py", ""), ("b.py", "")], "a.py b.py"),
            (&[("bot.c", MAIN), ("bot.py", "")], "bot.c bot.py"),
            (&[("a.c", "// int main()\n/* int main() */"), ("b.c", MAIN)], "b.c"),
            (&[("contest.c", MAIN), ("build/main.c", MAIN), ("a_test.c", MAIN)], "contest.c"),
            (&[("index.js", "const { main } = require('./bot')"), ("bot.js", "")], "index.js"),
            (&[("a.js", ""), ("bot.js", ""), ("package.json", r#"{"main":"./a.js"}"#)], "a.js"),
            (&[("Bot.java", ""), ("Go.java", JAVA)], "Go.java"),
            (&[("Main.java", JAVA), ("Go.java", JAVA), ("pom.xml", "<a>club.Go</a>")], "Go.java"),
            (&[("notes.txt", "")], ""),
        ];
        for (files, expected) in cases {
            let (folder, sources) = read(files);
            let paths = files.iter().map(|(path, _)| path.to_string()).collect();
            let found = entry_points(folder.path(), &paths, &sources);
            let paths: Vec<_> = found.iter().map(|source| &*source.path).collect();
            assert_eq!(paths.join(" "), *expected, "{files:?}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_source_loses_its_byte_order_mark_and_gets_a_lower_case_extension_if_that_is_free() {
        let (folder, sources) =
            read(&[("API.H", ""), ("BOT.PY", "\u{feff}pass"), ("a.C", ""), ("a.c", "")]);
        assert!(sources.iter().map(|source| &source.path).eq(["BOT.py", "a.c"]));
        assert_eq!(fs::read(folder.path().join("BOT.py")).unwrap(), b"pass");
    }
}
