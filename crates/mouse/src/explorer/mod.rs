//! Explorers: mice that run inside the program.

mod depth_first;
mod flood_fill;
mod house;
mod interface;
mod racer;
mod random;
pub mod scout;
mod speed_run;
mod view;
mod wall_follower;

pub use house::House;
pub use interface::{Explorer, explore};
pub use view::View;
