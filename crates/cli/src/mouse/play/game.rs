//! A person's game, and what they are told about it in a terminal and through a pipe alike.

use maze_arena::mouse::batch::RunRecord;
use maze_mouse::{Action, Effect, Ending, Kind, Map, Maze, Pose, Routes, Rules, Run, TracedRun};

use crate::mouse::picture::{Picture, moves};

/// What a key press asks for.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Act(Action),
    Quit,
}

impl Key {
    pub(super) fn of(byte: u8) -> Option<Self> {
        match byte {
            b'8' => Some(Self::Act(Action::Forward)),
            b'4' => Some(Self::Act(Action::Left)),
            b'6' => Some(Self::Act(Action::Right)),
            b'x' => Some(Self::Quit),
            _ => None,
        }
    }
}

pub(super) struct Game {
    attempt: TracedRun,
    seen: Map,
    route: Vec<Pose>,
    shortest: Option<u32>,
    bumped: bool,
}

impl Game {
    pub(super) fn new(maze: &Maze, start: Pose) -> Self {
        let attempt = TracedRun::new(maze, start, Rules::UNLIMITED);
        let mut seen = maze.unseen().clone();
        attempt.run().look(&mut seen);
        let shortest = Routes::new(maze).shortest(start);
        Self { attempt, seen, route: vec![start], shortest, bumped: false }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.bumped = self.attempt.perform(action) == Effect::Blocked;
        self.attempt.run().look(&mut self.seen);
        self.route.push(self.run().pose());
    }

    fn run(&self) -> &Run {
        self.attempt.run()
    }

    pub(super) fn is_over(&self) -> bool {
        self.run().ending().is_some()
    }

    pub(super) fn screen(&self) -> Picture {
        Picture::during_play(&self.seen, self.run().pose())
    }

    pub(super) fn counter(&self) -> String {
        format!("Moves: {}", self.run().moves())
    }

    pub(super) fn warning(&self) -> Option<&'static str> {
        self.shortest.is_none().then(|| match self.seen.kind() {
            Kind::Blocks => "The centre cannot be reached from this start.",
            Kind::Walls => "The goal cannot be reached from this start.",
        })
    }

    /// What to say about the last key.
    pub(super) fn remark(&self) -> Option<&'static str> {
        self.bumped.then_some("The way ahead is blocked. That was not a move.")
    }

    /// The whole maze, with the route taken.
    pub(super) fn reveal(&self) -> Picture {
        Picture::with_route(self.run().maze().map(), &self.route, self.run().pose())
    }

    /// What goes with the [`reveal`](Self::reveal).
    pub(super) fn summary(&self) -> Vec<String> {
        let mut lines = vec!["The dots are your route.".to_owned()];
        lines.push(match self.shortest {
            Some(count) => format!("Shortest possible: {}.", moves(count)),
            None => "There was no way to the goal.".to_owned(),
        });
        if let (Kind::Blocks, Some(start)) =
            (self.seen.kind(), self.run().maze().name_of(self.run().start()))
        {
            lines.push(format!("Play it again with --start {start}"));
        }
        lines
    }

    pub(super) fn verdict(&self) -> String {
        match self.run().moves_to_goal() {
            Some(count) => format!("You won in {}.", moves(count)),
            None => format!("You lost after {}.", moves(self.run().moves())),
        }
    }

    pub(super) fn into_record(self, maze_name: String) -> RunRecord {
        let maze = self.run().maze().clone();
        let (outcome, trace) = self.attempt.finish(Ending::Exit);
        RunRecord::new("human".to_owned(), maze_name, maze, outcome, trace)
    }
}
