//! Telling a bot's language, and building it in the sandbox.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use maze_arena::bot::{Sandbox, escape};

use crate::error::{Error, Result};

const TIMEOUT: Duration = Duration::from_secs(120);
const SHOWN_LINES: usize = 40;
const SHOWN_LINE_BYTES: usize = 300;

/// What a build's standard output is saved as, beside the sources.
const BUILT: &str = ".built";

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// The compiler or interpreter, which is `$0` in `build`.
    tool: &'static str,
    /// A shell script. Its arguments are all the sources, the main one first.
    build: &'static str,
    /// The command, given the main source's path and text.
    run: fn(&str, &str) -> Option<String>,
    /// Whether the command or the build must know which source is the main one.
    needs_main: bool,
}

const NATIVE: fn(&str, &str) -> Option<String> = |_, _| Some(format!("./{BUILT}"));

const LANGUAGES: [Language; 6] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        tool: "c++",
        build: r#""$0" -std=c++20 -O2 -s -I. -o /tmp/bot "$@" >&2 && cat /tmp/bot"#,
        run: NATIVE,
        needs_main: false,
    },
    Language {
        name: "C",
        extensions: &["c"],
        tool: "cc",
        build: r#""$0" -O2 -s -I. -o /tmp/bot "$@" -lm >&2 && cat /tmp/bot"#,
        run: NATIVE,
        needs_main: false,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tool: "rustc",
        build: r#""$0" --edition 2024 --crate-name bot -O -C strip=symbols -o /tmp/bot "$1" >&2 &&
            cat /tmp/bot"#,
        run: NATIVE,
        needs_main: true,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tool: "javac",
        build: r#""$0" -J-XX:+UseSerialGC -encoding UTF-8 -proc:none -d /tmp/classes "$@" >&2 &&
            jar -J-XX:+UseSerialGC -cf /tmp/bot.jar -C /tmp/classes . >&2 && cat /tmp/bot.jar"#,
        run: run_java,
        needs_main: true,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tool: "python3",
        build: r#""$0" -I -X pycache_prefix=/tmp -m py_compile "$1" >&2"#,
        run: |main, _| Some(shell_words::join(["python3", main])),
        needs_main: true,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        tool: "node",
        build: r#""$0" --check "$1" >&2"#,
        run: |main, _| Some(shell_words::join(["node", main])),
        needs_main: true,
    },
];

/// The folder of the organiser's Rust toolchain, which rustup keeps outside `/usr`.
static RUST: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let output = Command::new("rustc").args(["--print", "sysroot"]).output().ok()?;
    let folder = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end());
    folder.join("bin/rustc").is_file().then_some(folder)
});

/// The languages that this machine can build.
pub fn languages() -> Vec<&'static str> {
    LANGUAGES.iter().filter(|it| it.find_tool().is_some()).map(|it| it.name).collect()
}

impl Language {
    /// The tool's name in the sandbox, and the folder that must be shown for it.
    fn find_tool(&self) -> Option<(PathBuf, Option<PathBuf>)> {
        if Sandbox::has_program(self.tool) {
            return Some((self.tool.into(), None));
        }
        let folder = (self.tool == "rustc").then(|| RUST.clone())??;
        Some((folder.join("bin/rustc"), Some(folder)))
    }

    fn has(&self, path: &str) -> bool {
        let extension = Path::new(path).extension().unwrap_or_default();
        self.extensions.iter().any(|it| extension == *it)
    }
}

/// Builds the bot whose files are at `paths` in `folder`, and gives the command that runs it there.
pub(super) fn build(
    folder: &Path,
    paths: &BTreeSet<String>,
    mut sandbox: Sandbox,
) -> Result<String> {
    let paths = &lower_extensions(folder, paths)?;
    let text = |path: &str| {
        let bytes = fs::read(folder.join(path)).map_err(Error::at(folder))?;
        Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let (language, main) = find_main(paths, |path| text(path).unwrap_or_default())?;
    let Some((tool, shown)) = language.find_tool() else {
        let (name, others) = (language.name, languages().join(", "));
        return Err(Error::invalid(format!("this league has no {name}; it has {others}")));
    };
    sandbox.shown.extend(shown);
    let others = paths.iter().filter(|path| language.has(path) && *path != main);
    let mut command = Command::new("sh");
    command.current_dir(folder).args(["-c", language.build]).arg(tool);
    // Without the `./` a file's name could pass for an option.
    command.args([main].into_iter().chain(others).map(|path| format!("./{path}")));
    let output = sandbox.run(&command, TIMEOUT).map_err(Error::at(folder))?;
    if let Some(failure) = output.failure {
        let lines = output.stderr.trim_ascii().split(|&byte| byte == b'\n').take(SHOWN_LINES);
        let lines: Vec<_> = lines.map(|it| escape(&it[..it.len().min(SHOWN_LINE_BYTES)])).collect();
        let (name, lines) = (language.name, lines.join("\n"));
        return Err(Error::invalid(format!("the {name} build {failure}\n{lines}")));
    }
    if !output.stdout.is_empty() {
        if paths.iter().any(|path| Path::new(path).starts_with(BUILT)) {
            return Err(Error::invalid(format!("the name {BUILT} is taken; rename that file")));
        }
        fs::write(folder.join(BUILT), output.stdout).map_err(Error::at(folder))?;
    }
    let command = (language.run)(&format!("./{main}"), &text(main)?);
    command.ok_or_else(|| Error::invalid("no class has a main method"))
}

/// Renames a source such as `BOT.PY` to `BOT.py`, as most tools need, and gives all the paths.
fn lower_extensions(folder: &Path, paths: &BTreeSet<String>) -> Result<BTreeSet<String>> {
    let rename = |path: &String| {
        let Some((stem, extension)) = path.rsplit_once('.') else { return Ok(path.clone()) };
        let lower = format!("{stem}.{}", extension.to_ascii_lowercase());
        if !LANGUAGES.iter().any(|it| it.has(&lower)) || folder.join(&lower).exists() {
            return Ok(path.clone());
        }
        fs::rename(folder.join(path), folder.join(&lower)).map_err(Error::at(folder))?;
        Ok(lower)
    };
    paths.iter().map(rename).collect()
}

/// The main source is the least deep that is called `bot` or `main`; or else the only source, or
/// the only one that looks like a program.
fn find_main(
    paths: &BTreeSet<String>,
    text: impl Fn(&str) -> String,
) -> Result<(&'static Language, &String)> {
    let language = |path: &str| LANGUAGES.iter().find(|language| language.has(path));
    let sources: Vec<(_, &String)> =
        paths.iter().filter_map(|path| Some((language(path)?, path))).collect();
    let Some(&(first, _)) = sources.first() else {
        let offered = LANGUAGES.iter().filter(|language| language.find_tool().is_some());
        let extensions: String = offered.map(|it| format!(".{}, ", it.extensions[0])).collect();
        return Err(Error::invalid(format!("there is no source file; send {extensions}or .zip")));
    };
    if sources.len() == 1 || (!first.needs_main && sources.iter().all(|it| it.0.name == first.name))
    {
        return Ok(sources[0]);
    }
    let has_main = |path: &str| ["__main__", " main("].iter().any(|it| text(path).contains(it));
    let is_named = |path: &str| {
        let stem = Path::new(path).file_stem().unwrap_or_default();
        let is_class = path.ends_with(".java");
        ["bot", "main"].iter().any(|it| stem.eq_ignore_ascii_case(it))
            && (!is_class || has_main(path))
    };
    let depth = |path: &str| path.matches('/').count();
    let least = sources.iter().filter(|it| is_named(it.1)).map(|it| depth(it.1)).min();
    let mut found = sources.clone();
    found.retain(|it| least.is_none_or(|least| is_named(it.1) && depth(it.1) == least));
    if found.len() > 1 {
        found.retain(|it| has_main(it.1));
    }
    match found[..] {
        [main] => Ok(main),
        _ => {
            Err(Error::invalid("which file starts the bot? Call it, and no other, `main` or `bot`"))
        }
    }
}

fn run_java(main: &str, text: &str) -> Option<String> {
    let class = Path::new(main).file_stem()?.to_str().filter(|_| text.contains("main"))?;
    let package =
        text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    let class =
        package.map_or(class.to_owned(), |(package, _)| format!("{}.{class}", package.trim()));
    // The JVM would otherwise size its heap and its threads by the machine, and pass the caps.
    let options = "-Xmx352m -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -Dfile.encoding=UTF-8";
    Some(format!("java {options} -cp {BUILT} {}", shell_words::quote(&class)))
}

#[test]
fn the_main_source_is_found_or_asked_for() {
    let main = |paths: &str| {
        let paths = paths.split(' ').map(String::from).collect();
        let text = |path: &str| if path.contains("Go") { "void main(" } else { "" }.to_owned();
        find_main(&paths, text).map(|(_, main)| main.clone()).ok()
    };
    for (paths, expected) in [
        ("README.md mine.py", Some("mine.py")),
        ("api.py main.py lib/bot.py", Some("main.py")),
        ("api.c walk.c api.h", Some("api.c")),
        ("Cargo.toml src/a.rs src/main.rs", Some("src/main.rs")),
        ("Bot.java Go.java", Some("Go.java")),
        ("a.py b.py", None),
        ("bot.c bot.py", None),
        ("notes.txt", None),
    ] {
        assert_eq!(main(paths).as_deref(), expected, "{paths}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_source_gets_its_extension_in_lower_case_unless_that_name_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["API.H", "BOT.PY", "a.C", "a.c"].map(String::from);
    paths.iter().for_each(|path| fs::write(folder.path().join(path), path).unwrap());
    let lowered = lower_extensions(folder.path(), &paths.into()).unwrap();
    assert_eq!(Vec::from_iter(lowered), ["API.H", "BOT.py", "a.C", "a.c"]);
    assert_eq!(fs::read(folder.path().join("BOT.py")).unwrap(), b"BOT.PY");
}
