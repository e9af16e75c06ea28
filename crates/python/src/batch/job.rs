//! Builds a batch from Python's description of it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use maze_arena::batch::Options;
use maze_arena::bot::{Bot, HouseBot};
use maze_arena::labyrinth::batch::Match;
use maze_arena::mouse::batch::Runs;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::dispatcher::Dispatcher;
use crate::errors::invalid;
use crate::labyrinth::PyPlayer;
use crate::mouse::{Mazes, explore};

/// Everything that determines the results of a batch: Python's `_job.Job`. A job without mazes is a
/// match, unless its mazes come with a slice.
#[derive(FromPyObject)]
pub(crate) struct Job<'py> {
    bots: Vec<Entry<'py>>,
    directories: HashMap<String, PathBuf>,
    /// The settings of the game's configuration and the batch options, as one JSON object.
    #[pyo3(from_py_with = parse_json)]
    pub(super) settings: Map<String, Value>,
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
        fingerprint: String,
        make: Bound<'py, PyAny>,
    },
}

impl Job<'_> {
    pub(super) fn runs(
        &self,
        mazes: &Bound<'_, Mazes>,
        options: &Options,
        dispatcher: &Arc<Dispatcher>,
    ) -> PyResult<Runs> {
        let (bots, config) = (self.explorers(dispatcher)?, self.settings()?);
        let (py, mazes) = (mazes.py(), &mazes.get().0);
        py.detach(|| Runs::new(bots, mazes.clone(), config, options)).map_err(invalid)
    }

    pub(super) fn explorers(
        &self,
        dispatcher: &Arc<Dispatcher>,
    ) -> PyResult<Vec<Bot<maze_mouse::House>>> {
        self.bots::<maze_mouse::House>(|_, make| {
            let dispatcher = Arc::clone(dispatcher);
            Arc::new(move |maze, start, config| explore(&dispatcher, &make, maze, start, config))
        })
    }

    pub(super) fn games(&self, options: &Options, dispatcher: &Arc<Dispatcher>) -> PyResult<Match> {
        let bots = self.bots::<maze_labyrinth::House>(|name, make| {
            let dispatcher = Arc::clone(dispatcher);
            Arc::new(move |clock| Box::new(PyPlayer::new(&name, &dispatcher, &make, clock)))
        })?;
        Match::new(bots, self.settings()?, options).map_err(invalid)
    }

    /// Deserializes the settings that `S` declares, and ignores the rest.
    pub(super) fn settings<S: DeserializeOwned>(&self) -> PyResult<S> {
        // Deserialize each setting alone first, so that an error can name it.
        for (name, value) in &self.settings {
            S::deserialize(json!({name: value}))
                .map_err(|error| invalid(format!("`{name}`: {error}")))?;
        }
        S::deserialize(&self.settings).map_err(invalid)
    }

    /// Refuses a setting that is not a field of `options` or `plan`.
    pub(super) fn check_names(&self, options: &Options, plan: &impl Serialize) -> PyResult<()> {
        let known = [json!(options), json!(plan)];
        for (name, value) in &self.settings {
            let taken = known.iter().find_map(|it| it.get(name));
            let mut parts = value.as_object().into_iter().flat_map(Map::keys);
            let unknown = taken.map_or(Some(name), |it| parts.find(|&part| it.get(part).is_none()));
            if let Some(name) = unknown {
                return Err(PyTypeError::new_err(format!("no option is called '{name}'")));
            }
        }
        Ok(())
    }

    fn bots<H: HouseBot>(
        &self,
        function: impl Fn(String, Arc<Py<PyAny>>) -> H::Function,
    ) -> PyResult<Vec<Bot<H>>> {
        let bot = |entry: &Entry<'_>| match entry {
            Entry::Text(text) => text.parse().map_err(invalid),
            Entry::Object { name, fingerprint, make } => {
                let play = Some(function(name.clone(), Arc::new(make.clone().unbind())));
                Ok(Bot::InProcess { name: name.clone(), fingerprint: fingerprint.clone(), play })
            }
        };
        let mut bots = self.bots.iter().map(bot).collect::<PyResult<Vec<_>>>()?;
        for (name, directory) in &self.directories {
            if !Bot::set_directory(&mut bots, name, directory) {
                return Err(invalid(format!("no command is called {name:?}; correct bot_dirs")));
            }
        }
        Ok(bots)
    }
}

fn parse_json(text: &Bound<'_, PyAny>) -> PyResult<Map<String, Value>> {
    serde_json::from_str(text.extract()?).map_err(invalid)
}
