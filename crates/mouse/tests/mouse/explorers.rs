use std::collections::{HashMap, VecDeque};

use maze_mouse::{
    Action, Ending, Explorer, Heading, House, Maze, Pose, Routes, Rules, Style, View, explore,
};
use proptest::prelude::*;

use crate::{SEALED, config, maze_and_start, start};

const THOROUGH: [House; 3] = [House::DepthFirst, House::FloodFill, House::Scout];

/// `flood-fill` as its rules describe it: a whole flood before every action.
struct PlainFloodFill;

impl Explorer for PlainFloodFill {
    fn act(&mut self, view: &View) -> Option<Action> {
        let Some(Pose { cell, heading }) = view.pose() else { return Some(Action::Right) };
        let map = view.map();
        let mut to_go = HashMap::new();
        let mut queue: VecDeque<_> = map.goals().map(|goal| (goal, 0)).collect();
        while let Some((cell, count)) = queue.pop_front() {
            to_go.entry(cell).or_insert_with(|| {
                let neighbours =
                    Heading::ALL.into_iter().filter_map(|way| map.neighbour(cell, way));
                queue.extend(neighbours.map(|next| (next, count + 1)));
                count
            });
        }
        let choices = [
            (heading, Action::Forward),
            (heading.right(), Action::Right),
            (heading.left(), Action::Left),
            (heading.back(), Action::Right),
        ];
        let priced = |(way, action)| Some((to_go.get(&map.neighbour(cell, way)?)?, action));
        Some(choices.into_iter().filter_map(priced).min_by_key(|&(count, _)| count)?.1)
    }
}

/// Turns right, and keeps all that it was shown.
#[derive(Default)]
struct Spy(Vec<String>);

impl Explorer for Spy {
    fn act(&mut self, view: &View) -> Option<Action> {
        self.0.push(format!("{view:?}"));
        (self.0.len() < 5).then_some(Action::Right)
    }
}

#[test]
fn a_view_gives_away_neither_the_corner_nor_the_unseen_squares() {
    let shown = |maze: &Maze, name| {
        let mut spy = Spy::default();
        explore(maze, start(maze, name), Rules::default(), &mut spy);
        spy.0
    };
    let [one, other] = [Style::Caves, Style::Rooms].map(|style| style.generate(10, 0, 0).unwrap());
    for name in ["nw:e", "ne:s", "se:w"] {
        assert_eq!(shown(&one, "sw:n"), shown(&other, name));
    }
    assert_eq!(shown(&one, "sw:n")[0], shown(&one, "sw:e")[0]);
}

#[test]
fn all_but_random_give_up_on_a_sealed_centre() {
    let maze = Maze::parse(SEALED).unwrap();
    for house in THOROUGH.into_iter().chain([House::LeftWall, House::RightWall]) {
        let (outcome, _) = house.explore(&maze, maze.starts()[0], Rules::default(), 0);
        assert_eq!((outcome.ending, outcome.moves), (Ending::Exit, None), "{house}");
    }
}

#[test]
fn wall_followers_solve_perfect_mazes_and_few_of_contests() {
    for (style, expected) in [(Style::Perfect, 160..=160), (Style::Contest, 1..=53)] {
        let mazes =
            (5..=20).flat_map(|side| (0..10).map(move |index| style.generate(side, 3, index)));
        let mazes: Vec<_> = mazes.flatten().collect();
        for house in [House::LeftWall, House::RightWall] {
            let runs =
                mazes.iter().map(|it| house.explore(it, it.starts()[0], Rules::default(), 0));
            let solved = runs.filter(|(outcome, _)| outcome.is_solved()).count();
            assert!(expected.contains(&solved), "{house} solved {solved} of {style}");
        }
    }
}

#[test]
fn random_repeats_with_its_seed() {
    let maze = Style::Rooms.generate(8, 0, 0).unwrap();
    let rules = Rules { max_actions: Some(12), ..Rules::default() };
    let motions = |seed| House::Random.explore(&maze, maze.starts()[0], rules, seed).1.motions;
    assert_eq!(motions(1).to_string(), "RRLRLLRLFLRL");
    assert_ne!(motions(1), motions(2));
}

#[test]
fn names_are_read_in_any_case() {
    for &house in House::ALL {
        assert_eq!(house.to_string().to_uppercase().parse(), Ok(house));
    }
    assert!("flod".parse::<House>().unwrap_err().to_string().contains("flood-fill"));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn flood_fill_acts_as_if_it_flooded_before_every_action((maze, start) in maze_and_start()) {
        let plain = explore(&maze, start, Rules::default(), &mut PlainFloodFill);
        assert_eq!(House::FloodFill.explore(&maze, start, Rules::default(), 0), plain);
    }

    #[test]
    fn flood_fill_does_so_with_goals_anywhere(seed: u64, goals: [(u8, u8); 3]) {
        let mut text = Style::Braided.generate(9, seed, 0).unwrap().to_string().replace('G', " ");
        for (x, y) in goals {
            let place = usize::from(2 * (y % 9) + 1) * 38 + usize::from(4 * (x % 9) + 3);
            text.replace_range(place..=place, "G");
        }
        let (maze, rules) = (Maze::parse(text).unwrap(), Rules::default());
        let plain = explore(&maze, maze.starts()[0], rules, &mut PlainFloodFill);
        assert_eq!(House::FloodFill.explore(&maze, maze.starts()[0], rules, 0), plain);
    }

    #[test]
    fn thorough_explorers_solve_every_solvable_maze_without_a_bump((maze, start) in maze_and_start()) {
        let shortest = f64::from(Routes::new(&maze).shortest(start).unwrap());
        for house in THOROUGH {
            let (outcome, _) = house.explore(&maze, start, Rules::default(), 0);
            assert!(outcome.moves >= Some(shortest));
            assert_eq!(outcome.moves, Some(outcome.actions.into()));
        }
    }
}
