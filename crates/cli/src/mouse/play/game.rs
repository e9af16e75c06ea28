//! A person's game, and what they are told about it in a terminal and through a pipe alike.

use maze_arena::mouse::batch::RunRecord;
use maze_mouse::{Action, Kind, MappingRun, Maze, Pose, Routes, Rules, Run};

use crate::mouse::picture::{Picture, moves};

pub(super) struct Game {
    mapping: MappingRun,
    route: Vec<Pose>,
    shortest: Option<u32>,
}

impl Game {
    pub(super) fn new(maze: &Maze, start: Pose) -> Self {
        let mapping = MappingRun::new(maze, start, Rules::UNLIMITED);
        Self { mapping, route: vec![start], shortest: Routes::new(maze).shortest(start) }
    }

    pub(super) fn act(&mut self, action: Action) {
        self.mapping.perform(action);
        self.route.push(self.run().pose());
    }

    fn run(&self) -> &Run {
        self.mapping.run()
    }

    pub(super) fn is_over(&self) -> bool {
        self.run().ending().is_some()
    }

    pub(super) fn screen(&self) -> Picture {
        Picture::of(self.mapping.seen(), &[], self.run().pose())
    }

    pub(super) fn counter(&self) -> String {
        format!("Moves: {}", self.run().moves())
    }

    pub(super) fn warning(&self) -> Option<&'static str> {
        self.shortest.is_none().then(|| match self.run().maze().kind() {
            Kind::Blocks => "The centre cannot be reached from this start.",
            Kind::Walls => "The goal cannot be reached from this start.",
        })
    }

    pub(super) fn bump_message(&self) -> Option<&'static str> {
        self.mapping.bumped().then_some("The way ahead is blocked. That was not a move.")
    }

    pub(super) fn final_picture(&self) -> Picture {
        Picture::with_route(self.run().maze().map(), &self.route, self.run().pose())
    }

    /// The lines that go with the [`final_picture`](Self::final_picture).
    pub(super) fn summary(&self) -> Vec<String> {
        let mut lines = vec!["The dots are your route.".to_owned()];
        lines.push(match self.shortest {
            Some(count) => format!("Shortest possible: {}.", moves(count)),
            None => "There was no way to the goal.".to_owned(),
        });
        if let (Kind::Blocks, Some(start)) =
            (self.run().maze().kind(), self.run().maze().name_of(self.run().start()))
        {
            lines.push(format!("Play it again with --start {start}"));
        }
        lines
    }

    pub(super) fn result(&self) -> String {
        match self.run().moves_to_goal() {
            Some(count) => format!("You won in {}.", moves(count)),
            None => format!("You lost after {}.", moves(self.run().moves())),
        }
    }

    pub(super) fn into_record(self, maze_name: String) -> RunRecord {
        let maze = self.run().maze().clone();
        let (outcome, trace) = self.mapping.finish();
        RunRecord::new("human".to_owned(), maze_name, maze, outcome, trace)
    }
}
