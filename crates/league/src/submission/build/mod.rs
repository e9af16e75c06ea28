//! Telling a bot's language, and building it in the sandbox.

mod tools;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use maze_arena::bot::Sandbox;
use shell_words::quote;

use self::tools::{Tools, is_installed};
use super::files::Files;
use crate::error::{Error, Result};

/// The bot's folder is read-only in the sandbox, so the build has a copy. The pause lets the clock
/// of file times tick, so that all that the build writes is newer than `/tmp/start`.
const BEFORE_BUILD: &str =
    "cp -R /bot /tmp/bot && cd /tmp/bot && mkdir .built && touch /tmp/start && sleep 0.02";
/// Prints each file that the build wrote: its length, a space, its path, a zero byte and its content.
const AFTER_BUILD: &str = r"find -L . -type f -cnewer /tmp/start -printf '%s %P\0' -exec cat {} \;";

/// The JVM would otherwise size its heap and its threads by the machine, and pass the caps. A game
/// is short, so the last two options save it a file of counters and the compiling of lukewarm code.
const JAVA: &str = "java -Xmx352m -XX:+UseSerialGC -XX:ActiveProcessorCount=1 \
    -Dfile.encoding=UTF-8 -XX:-UsePerfData -XX:CompileThresholdScaling=3";

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// The compiler or interpreter.
    tool: &'static str,
    /// The shell command that builds it, given the main source and all the sources.
    build: fn(&Tools, &str, &str) -> String,
    /// The command, given the main source's path and text.
    run: fn(&str, &str) -> Option<String>,
    /// Whether the command or the build must know which source is the main one.
    needs_main: bool,
}

const NATIVE: fn(&str, &str) -> Option<String> = |_, _| Some(".built/bot".to_owned());

const LANGUAGES: [Language; 6] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx"],
        tool: "c++",
        build: |tools, _, all| {
            format!("c++ -std=c++20 -O2 -s{} -I. -o .built/bot {all}", tools.static_option("c++"))
        },
        run: NATIVE,
        needs_main: false,
    },
    Language {
        name: "C",
        extensions: &["c"],
        tool: "cc",
        build: |tools, _, all| {
            format!("cc -O2 -s{} -I. -o .built/bot {all} -lm", tools.static_option("cc"))
        },
        run: NATIVE,
        needs_main: false,
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        tool: "rustc",
        build: |_, main, _| {
            format!(
                "rustc --edition 2024 --crate-name bot -O -C strip=symbols -o .built/bot {main}"
            )
        },
        run: NATIVE,
        needs_main: true,
    },
    Language {
        name: "Java",
        extensions: &["java"],
        tool: "javac",
        // By default each `+` of strings has its code generated anew in every game.
        build: |_, _, all| {
            let options = "-J-XX:+UseSerialGC -encoding UTF-8 -proc:none -XDstringConcat=inline";
            format!("javac {options} -d .built {all}")
        },
        run: run_java,
        needs_main: true,
    },
    Language {
        name: "Python",
        extensions: &["py"],
        tool: "python3",
        // Bytecode that is checked by hash stays valid when the league is copied, and another
        // version of Python ignores it. Only the main file must compile: the others may be unused.
        build: |_, main, _| {
            let modules = "python3 -I -m compileall -fqq --invalidation-mode checked-hash .";
            format!("python3 -I -m py_compile {main} && ({modules} || true)")
        },
        run: |main, _| Some(shell_words::join(["python3", main])),
        needs_main: true,
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        tool: "node",
        build: |_, main, _| format!("node --check {main}"),
        run: |main, _| Some(shell_words::join(["node", main])),
        needs_main: true,
    },
];

/// The languages that this machine can build.
pub fn languages() -> Vec<&'static str> {
    LANGUAGES.iter().filter(|it| is_installed(it.tool)).map(|it| it.name).collect()
}

impl Language {
    fn has(&self, path: &str) -> bool {
        let extension = Path::new(path).extension().unwrap_or_default();
        self.extensions.iter().any(|it| extension == *it)
    }
}

/// Builds the bot whose files are at `paths` in `folder`, and gives the command that runs it there.
pub(super) fn build(folder: &Path, paths: &BTreeSet<String>, sandbox: Sandbox) -> Result<String> {
    let paths = &lower_extensions(folder, paths)?;
    let text = |path: &str| {
        let bytes = fs::read(folder.join(path)).map_err(Error::at(folder))?;
        Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
    };
    let (language, main) = find_main(paths, |path| text(path).unwrap_or_default())?;
    if !is_installed(language.tool) {
        let (name, others) = (language.name, languages().join(", "));
        return Err(Error::invalid(format!("this league has no {name}; it has {others}")));
    }
    let tools = Tools::new(folder, sandbox, language.tool == "rustc");
    // Without the `./` a file's name could pass for an option.
    let all = paths.iter().filter(|path| language.has(path)).map(|path| format!("./{path}"));
    let (text, main) = (text(main)?, format!("./{main}"));
    compile(folder, &tools, &(language.build)(&tools, &quote(&main), &shell_words::join(all)))?;
    (language.run)(&main, &text).ok_or_else(|| Error::invalid("no class has a main method"))
}

/// Runs the shell command `build`, and adds the files that it writes to `folder`.
fn compile(folder: &Path, tools: &Tools, build: &str) -> Result<()> {
    let script = format!("{BEFORE_BUILD} && sh -c {} >&2 && {AFTER_BUILD}", quote(build));
    let (output, mut files) = (tools.run(&script)?, Files::new(folder));
    let mut rest = &output[..];
    while !rest.is_empty() {
        let changing = || Error::invalid("its files were still changing after its build");
        let (path, content) = next_file(&mut rest).ok_or_else(changing)?;
        files.add(path, content)?;
    }
    Ok(())
}

/// Takes one file's path and content from the output of [`AFTER_BUILD`].
fn next_file<'a>(output: &mut &'a [u8]) -> Option<(&'a str, &'a [u8])> {
    let header = output.split_off(..=output.iter().position(|&byte| byte == 0)?)?;
    let (length, path) = str::from_utf8(header).ok()?.trim_end_matches('\0').split_once(' ')?;
    Some((path, output.split_off(..length.parse().ok()?)?))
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
        let offered = LANGUAGES.iter().filter(|language| is_installed(language.tool));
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
    Some(format!("{JAVA} -cp .built {}", quote(&class)))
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
