//! The bots of a tally, and what results call them.

use std::collections::HashMap;
use std::fmt::Display;

/// The bots of a tally: those of the plan, or else each name as it first appears.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    names: Vec<String>,
    labels: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Roster {
    pub(crate) fn new(bots: &[impl Display]) -> Self {
        let names: Vec<String> = bots.iter().map(ToString::to_string).collect();
        let label = |(bot, name): (usize, &String)| {
            let is_shared = names.iter().filter(|&other| other == name).count() > 1;
            if is_shared { format!("{name}#{}", bot + 1) } else { name.clone() }
        };
        let labels = names.iter().enumerate().map(label).collect();
        Self { names, labels, numbers: HashMap::new() }
    }

    /// The number of the bot called `name`, which joins the roster if it is new.
    pub(crate) fn number(&mut self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.labels.push(name.to_owned());
        self.names.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, bot: usize) -> &str {
        &self.names[bot]
    }

    /// The name, with the bot's position on the command line if another bot has the same.
    pub(crate) fn label(&self, bot: usize) -> &str {
        &self.labels[bot]
    }
}
