//! A Labyrinth bot to copy: it ends each turn as near to its goal as it can.
//!
//! ```text
//! cargo build --release
//! maze labyrinth check --bot mine=target/release/starter
//! maze labyrinth match --bot mine=target/release/starter --bot riemann
//! ```
//!
//! Standard output is for replies alone: use `eprintln!` for anything else.

use std::error::Error;
use std::io;

use maze_labyrinth::{Coordinate, Method, State, Turn};
use serde_json::{Value, from_value, json};

/// The reply to `take-turn`. This is the part to improve.
fn choose(state: &State, goal: Coordinate) -> Turn {
    let nearest = state.moves().min_by_key(|option| option.to.distance_squared(goal));
    nearest.map_or(Turn::Pass, Turn::Move)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut goal = Coordinate::default();
    for line in io::stdin().lines() {
        let (method, mut arguments): (Method, Value) = serde_json::from_str(&line?)?;
        let reply = match method {
            Method::Setup => {
                goal = from_value(arguments[1].take())?;
                json!("void")
            }
            Method::TakeTurn => json!(choose(&from_value(arguments[0].take())?, goal)),
            // This keeps the process for the next game, so remember nothing of the last one.
            Method::Win => json!("again"),
        };
        println!("{reply}");
    }
    Ok(())
}
