//! What a win counts for.

/// The points for a win: the least number that any 16 winners or fewer can share exactly.
pub const WIN: u64 = 720_720;

/// The points that each of so many `winners` gets.
#[inline]
pub(crate) fn share_of_win(winners: u32) -> u64 {
    (WIN as u32 / winners).into()
}

/// What ratings count of a game whose players got `points`: each winner takes its own from every
/// rival. The items are a winner's position, a rival's, and those points.
///
/// ```
/// let taken: Vec<_> = maze_arena::stats::points_taken(&[5, 0, 5]).collect();
/// assert_eq!(taken, [(0, 1, 5), (0, 2, 5), (2, 0, 5), (2, 1, 5)]);
/// ```
#[inline]
pub fn points_taken(points: &[u64]) -> impl Iterator<Item = (usize, usize, u64)> {
    let winners = (0..points.len()).filter(|&player| points[player] > 0);
    winners.flat_map(move |winner| {
        let rivals = (0..points.len()).filter(move |&rival| rival != winner);
        rivals.map(move |rival| (winner, rival, points[winner]))
    })
}
