//! The fewest moves to a goal, with the whole map known.

use crate::geometry::{Action, Heading, Pose};
use crate::map::Map;
use crate::maze::Maze;

/// The shortest routes from every pose of a maze, counting steps and quarter turns.
#[derive(Clone, Debug)]
pub struct Routes {
    maze: Maze,
    /// The fewest moves to a goal, by map index and heading.
    moves: Vec<[u16; 4]>,
}

const UNREACHABLE: u16 = u16::MAX;

impl Routes {
    /// Searches `maze` once, backwards from its goals.
    pub fn new(maze: &Maze) -> Self {
        let map = maze.map();
        let mut moves = vec![[UNREACHABLE; 4]; map.squares().len()];
        let mut queue = Vec::with_capacity(4 * map.area());
        for goal in map.goals().map(|goal| map.index(goal)) {
            moves[goal] = [0; 4];
            queue.extend(Heading::ALL.map(|heading| (goal, heading)));
        }
        let mut next = 0;
        while let Some(&(index, heading)) = queue.get(next) {
            next += 1;
            let count = moves[index][heading as usize] + 1;
            let behind = map.step(index, heading.back()).unwrap_or(index);
            for (index, heading) in
                [(behind, heading), (index, heading.left()), (index, heading.right())]
            {
                if moves[index][heading as usize] == UNREACHABLE {
                    moves[index][heading as usize] = count;
                    queue.push((index, heading));
                }
            }
        }
        Self { maze: maze.clone(), moves }
    }

    /// The fewest moves from `pose`, or `None` if no goal can be reached.
    pub fn shortest(&self, pose: Pose) -> Option<u32> {
        let moves = self.moves[self.map().index(pose.cell)][pose.heading as usize];
        (moves != UNREACHABLE).then_some(moves.into())
    }

    /// Every pose along one shortest route, from `start` itself to a goal.
    pub fn route(&self, start: Pose) -> Option<Vec<Pose>> {
        self.shortest(start)?;
        let poses = std::iter::successors(Some(start), |&pose| Some(pose.after(self.best(pose)?)));
        Some(poses.collect())
    }

    /// The first action of a shortest route; `None` on a goal, or if there is no route.
    pub fn best(&self, pose: Pose) -> Option<Action> {
        let remaining = self.shortest(pose)?.checked_sub(1)?;
        let can_step = self.map().neighbour(pose.cell, pose.heading).is_some();
        (Action::ALL.into_iter())
            .filter(|&action| can_step || action != Action::Forward)
            .find(|&action| self.shortest(pose.after(action)) == Some(remaining))
    }

    fn map(&self) -> &Map {
        self.maze.map()
    }
}
