//! Explorers: mice that run inside the program.

mod depth_first;
mod flood_fill;
mod house;
mod interface;
mod outside;
mod racer;
mod random;
pub mod scout;
mod speed_run;
mod view;
mod wall_follower;

pub use house::House;
pub use interface::{Explorer, explore};
pub use outside::OutsideView;
pub use view::View;
