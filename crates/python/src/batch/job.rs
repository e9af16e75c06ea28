//! From Python's description of a batch to the batch.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use maze_arena::batch::Contender;
use maze_arena::bot::Bot;
use maze_arena::labyrinth::matches::{self, Match};
use maze_arena::mouse::batch::{self as runs, Runs};
use maze_arena::stats::Sprt;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::dispatcher::Dispatcher;
use crate::errors::invalid;
use crate::labyrinth::PyPlayer;
use crate::mouse::{Mazes, explore};

/// What decides the results of a batch: `_batch.Job`. One without mazes is a match.
#[derive(FromPyObject)]
pub(crate) struct Job<'py> {
    bots: Vec<Entry<'py>>,
    directories: HashMap<String, PathBuf>,
    /// A JSON object of those that differ from the defaults.
    #[pyo3(from_py_with = parse_json)]
    settings: Value,
    pub(super) mazes: Option<Bound<'py, Mazes>>,
    /// Raises once the results are no longer wanted.
    pub(super) check: Py<PyAny>,
}

#[derive(FromPyObject)]
enum Entry<'py> {
    /// A house name, or `NAME=COMMAND`.
    Text(String),
    Object {
        name: String,
        make: Bound<'py, PyAny>,
    },
}

/// Evaluates `$body` with the batch of `$job`, whichever game that is of.
macro_rules! with_batch {
    ($job:expr, $dispatcher:expr, |$batch:ident| $body:expr) => {
        if let Some(mazes) = &$job.mazes {
            let $batch = $job.runs(mazes, $dispatcher)?;
            $body
        } else {
            let $batch = $job.games($dispatcher)?;
            $body
        }
    };
}
pub(super) use with_batch;

impl Job<'_> {
    pub(super) fn runs(
        &self,
        mazes: &Bound<'_, Mazes>,
        dispatcher: &Arc<Dispatcher>,
    ) -> PyResult<Runs> {
        let settings: runs::Settings = self.settings(runs::Settings::default())?;
        let contenders: Vec<runs::Contender> = self.contenders(|name, make| {
            let dispatcher = Arc::clone(dispatcher);
            runs::Contender::InProcess {
                name,
                play: Box::new(move |maze, start, rules| {
                    explore(&dispatcher, &make, settings, (maze, start, rules))
                }),
            }
        })?;
        let (py, mazes) = (mazes.py(), &mazes.get().0);
        py.detach(|| Runs::new(contenders, mazes.clone(), settings)).map_err(invalid)
    }

    pub(super) fn games(&self, dispatcher: &Arc<Dispatcher>) -> PyResult<Match> {
        let mut settings = self.settings(matches::Settings::default())?;
        let contenders: Vec<matches::Contender> = self.contenders(|name, make| {
            let (dispatcher, timeout) = (Arc::clone(dispatcher), settings.timeout);
            matches::Contender::InProcess {
                name: name.clone(),
                play: Box::new(move || Box::new(PyPlayer::new(&name, &dispatcher, &make, timeout))),
            }
        })?;
        if self.settings.get("games").is_none() {
            settings.games = matches::usual_games(&contenders, settings.sprt.is_some());
        }
        Match::new(contenders, settings).map_err(invalid)
    }

    fn settings<S: Serialize + DeserializeOwned>(&self, usual: S) -> PyResult<S> {
        let mut usual = serde_json::to_value(usual).map_err(invalid)?;
        if self.settings.get("sprt").is_some() {
            usual["sprt"] = json!(Sprt::default());
        }
        overlay(&mut usual, &self.settings);
        serde_json::from_value(usual).map_err(invalid)
    }

    fn contenders<H: FromStr<Err: Display>, F: ?Sized>(
        &self,
        in_process: impl Fn(String, Arc<Py<PyAny>>) -> Contender<H, F>,
    ) -> PyResult<Vec<Contender<H, F>>> {
        let mut unused: Vec<_> = self.directories.keys().collect();
        let contender = |entry: &Entry<'_>| match entry {
            Entry::Object { name, make } => {
                Ok(in_process(name.clone(), Arc::new(make.clone().unbind())))
            }
            Entry::Text(text) => {
                let mut bot: Bot<H> = text.parse().map_err(invalid)?;
                if let Bot::Command(command) = &mut bot {
                    command.directory = self.directories.get(command.name()).cloned();
                    unused.retain(|&name| name != command.name());
                }
                Ok(bot.into())
            }
        };
        let contenders = self.bots.iter().map(contender).collect::<PyResult<_>>()?;
        match unused.first() {
            Some(name) => Err(invalid(format!("no command is called {name:?}; correct bot_dirs"))),
            None => Ok(contenders),
        }
    }
}

fn parse_json(text: &Bound<'_, PyAny>) -> PyResult<Value> {
    serde_json::from_str(text.extract()?).map_err(invalid)
}

fn overlay(usual: &mut Value, asked: &Value) {
    match asked {
        Value::Object(fields) => fields.iter().for_each(|(key, it)| overlay(&mut usual[key], it)),
        _ => usual.clone_from(asked),
    }
}
