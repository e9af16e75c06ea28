//! The commands that build and run a bot in each language.

use std::collections::BTreeSet;

use shell_words::{join, quote};

use super::sources::{Source, is_skipped, words};
use super::tools::{Tools, is_installed};

/// The JVM would otherwise size its heap and threads for the machine, and exceed the caps. Games
/// are short, so the last two options skip the performance counters and compile only hot code.
const JAVA: &str = "java -Xmx352m -XX:+UseSerialGC -XX:ActiveProcessorCount=1 \
    -Dfile.encoding=UTF-8 -XX:-UsePerfData -XX:CompileThresholdScaling=3";

pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    /// The compiler or interpreter.
    pub(super) tool: &'static str,
    /// Whether a file can run without a main function.
    pub(super) is_script: bool,
    /// The build files that are used if a project has one, in order of preference.
    pub(super) build_files: &'static [BuildFile],
    /// The commands that build and run a project that has no build file.
    pub(super) commands: fn(&Project) -> (String, String),
}

pub(super) struct BuildFile {
    pub(super) names: &'static [&'static str],
    pub(super) tool: &'static str,
    pub(super) command: &'static str,
}

/// A bot whose entry point is known.
pub(super) struct Project<'a> {
    pub(super) main: &'a Source,
    pub(super) sources: &'a [Source],
    pub(super) paths: &'a BTreeSet<String>,
    pub(super) tools: &'a Tools<'a>,
}

const CMAKE: BuildFile = BuildFile {
    names: &["CMakeLists.txt"],
    tool: "cmake",
    command: "cmake -S . -B .built -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF \
        -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON && cmake --build .built",
};
/// An upload may hold objects from its author's machine, so `-B` makes every target again.
const MAKE: BuildFile =
    BuildFile { names: &["GNUmakefile", "makefile", "Makefile"], tool: "make", command: "make -B" };
/// Unlike `cargo build`, this ignores `Cargo.lock` for the shared crates, and keeps only programs.
const CARGO: BuildFile = BuildFile {
    names: &["Cargo.toml"],
    tool: "cargo",
    command: "cargo install --offline --path . --root .built --target-dir /tmp/target",
};

pub(super) static LANGUAGES: [Language; 6] = [
    Language::compiled("C++", &["cpp", "cc", "cxx"], "c++", &[CMAKE, MAKE], c_or_cpp),
    Language::compiled("C", &["c"], "cc", &[CMAKE, MAKE], c_or_cpp),
    Language::compiled("Rust", &["rs"], "rustc", &[CARGO], rust),
    Language::compiled("Java", &["java"], "javac", &[], java),
    Language { is_script: true, ..Language::compiled("Python", &["py"], "python3", &[], python) },
    Language {
        is_script: true,
        ..Language::compiled("JavaScript", &["js", "mjs", "cjs"], "node", &[], javascript)
    },
];

/// The languages that this machine can build.
pub fn languages() -> Vec<&'static str> {
    LANGUAGES.iter().filter(|it| is_installed(it.tool)).map(|it| it.name).collect()
}

impl Language {
    const fn compiled(
        name: &'static str,
        extensions: &'static [&'static str],
        tool: &'static str,
        build_files: &'static [BuildFile],
        commands: fn(&Project) -> (String, String),
    ) -> Self {
        Self { name, extensions, tool, is_script: false, build_files, commands }
    }
}

impl Project<'_> {
    /// The sources in `language` that are `wanted`, as arguments.
    fn arguments(&self, language: &str, wanted: impl Fn(&Source) -> bool) -> String {
        let sources = self.sources.iter().filter(|it| it.language.name == language && wanted(it));
        sources.map(Source::argument).collect::<Vec<_>>().join(" ")
    }
}

/// Links the entry point with every C and C++ file that is not included in another, and is not a
/// program of its own. A `main` in a file with an `#if` is assumed to be a library's self-test.
fn c_or_cpp(project: &Project) -> (String, String) {
    let includes = project.sources.iter().flat_map(Source::imports);
    let included: BTreeSet<_> = includes.flat_map(|line| words(line, "_-.")).collect();
    let is_linked = |it: &Source| {
        let is_program = it.has_main() && !it.text.contains("#if");
        let is_included = it.path.rsplit('/').next().is_some_and(|name| included.contains(name));
        it.path == project.main.path || !is_program && !is_included
    };
    let (c, cpp) = (project.arguments("C", is_linked), project.arguments("C++", is_linked));
    let options = "-O2 -I. -Iinclude -iquote src";
    let link = |compiler| {
        format!("{compiler} {options} -s{} -o .built/bot", project.tools.static_option(compiler))
    };
    let build = match (c.is_empty(), cpp.is_empty()) {
        (_, true) => format!("{} {c} -lm", link("cc")),
        (true, _) => format!("{} {cpp}", link("c++ -std=c++20")),
        _ => {
            format!("cc {options} -r -o /tmp/c.o {c} && {} {cpp} /tmp/c.o", link("c++ -std=c++20"))
        }
    };
    (build, ".built/bot".to_owned())
}

fn rust(project: &Project) -> (String, String) {
    let options = "--edition 2024 --crate-name bot -O -C strip=symbols -o .built/bot";
    (format!("rustc {options} {}", project.main.argument()), ".built/bot".to_owned())
}

/// Maven and Gradle cannot start without downloading plugins, so only their layout is followed.
fn java(project: &Project) -> (String, String) {
    let class = project.main.qualified_name();
    let root = project.main.path.strip_suffix(&format!("{}.java", class.replace('.', "/")));
    let resources =
        root.and_then(|root| Some(root.strip_suffix("java/")?.to_owned() + "resources"));
    let jars = project.paths.iter().filter(|path| path.ends_with(".jar") && !is_skipped(path));
    let mut path: Vec<&str> = [".built"].into_iter().chain(jars.map(String::as_str)).collect();
    // Without `stringConcat=inline`, the JVM generates code for each string `+` in every game.
    let options = "-J-XX:+UseSerialGC -encoding UTF-8 -proc:none -XDstringConcat=inline -d .built";
    let sources = project.arguments("Java", |_| true);
    let build = format!("javac {options} -cp {} {sources}", quote(&path.join(":")));
    path.extend(resources.as_deref().or(root).map(|root| if root.is_empty() { "." } else { root }));
    (build, format!("{JAVA} -cp {}", join([path.join(":"), class])))
}

/// Bytecode that is checked by hash stays valid when the league is copied, and another version of
/// Python ignores it. Only the entry point must compile, since other files may be unused.
fn python(project: &Project) -> (String, String) {
    let main = project.main.argument();
    let modules = "python3 -I -m compileall -fqq --invalidation-mode checked-hash .";
    let build = format!("python3 -I -m py_compile {main} && ({modules} || true)");
    (build, as_module(project).unwrap_or(format!("python3 {main}")))
}

/// The command for a Python file that imports from its own package, and so cannot run as a script.
fn as_module(Project { main, sources, paths, .. }: &Project) -> Option<String> {
    let imports_from = |package: &str| {
        let is_a_file = sources.iter().any(|source| source.stem() == package);
        let mut modules = main.imports().filter_map(|line| words(line, "_.").nth(1));
        modules.any(|it| it.starts_with(&format!("{package}.")) || it == package && !is_a_file)
    };
    let parts: Vec<&str> = main.path.strip_suffix(".py")?.split('/').collect();
    let folders = 0..parts.len() - 1;
    let is_package = |&last: &usize| paths.contains(&(parts[..=last].join("/") + "/__init__.py"));
    let top = match main.imports().any(|line| line.starts_with("from .")) {
        true => folders.clone().find(is_package).or(folders.last())?,
        false => folders.rev().find(|&index| imports_from(parts[index]))?,
    };
    let run = join(["python3", "-m", parts[top..].join(".").trim_end_matches(".__main__")]);
    let root = quote(&parts[..top].join("/")).into_owned();
    Some(if top == 0 {
        run
    } else {
        in_shell(&format!("PYTHONPATH={root}:$PYTHONPATH exec {run}"))
    })
}

fn javascript(project: &Project) -> (String, String) {
    let main = project.main.argument();
    (format!("node --check {main}"), format!("node {main}"))
}

pub(super) fn in_shell(line: &str) -> String {
    join(["sh", "-c", line])
}
