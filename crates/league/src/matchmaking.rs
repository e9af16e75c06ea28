//! Who plays next.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// A version is a newcomer until it has played this many games.
pub(crate) const NEWCOMER_GAMES: u32 = 40;

/// What matchmaking knows of a version.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    pub(crate) games: u32,
    pub(crate) interval: Option<[f64; 2]>,
    /// Whether its entrant is in a round, or has just been in a slow one.
    pub(crate) is_busy: bool,
}

impl Prospect {
    /// Whether the ratings cannot yet tell which of the two is stronger.
    fn overlaps(&self, other: &Self) -> bool {
        let both = self.interval.zip(other.interval);
        both.is_none_or(|([low, high], [from, to])| low <= to && from <= high)
    }

    /// Its chance of being drawn. A busy one is passed over, or a slow bot would hold every thread.
    fn weight(&self, is_in_doubt: bool) -> f64 {
        let doubt = if is_in_doubt { 8.0 } else { 1.0 } / f64::from(self.games.max(1)).sqrt();
        if self.is_busy { 1e-6 * doubt } else { doubt }
    }
}

/// Draws `size` of `field`, in a random order.
///
/// The group is built round a newcomer, or else round a version drawn by the doubt about its rank.
/// Its rivals are mostly those that it might change places with. Every group stays possible, which
/// ties all the ratings together.
pub(crate) fn draw_group(field: &[Prospect], size: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut others: Vec<usize> = (0..field.len()).collect();
    others.shuffle(random);
    let doubt = |&bot: &usize| {
        let is_close = |rival| rival != bot && field[bot].overlaps(&field[rival]);
        field[bot].weight((0..field.len()).any(is_close))
    };
    let is_waiting = |&&bot: &&usize| field[bot].games < NEWCOMER_GAMES && !field[bot].is_busy;
    let newcomer = others.iter().filter(is_waiting).min_by_key(|&&bot| field[bot].games);
    let first = *newcomer.or_else(|| others.choose_weighted(random, doubt).ok()).unwrap_or(&0);
    others.retain(|&bot| bot != first);
    let interest = |&bot: &usize| field[bot].weight(field[first].overlaps(&field[bot]));
    let rivals = others.sample_weighted(random, size - 1, interest).expect("weights are positive");
    let mut group: Vec<usize> = rivals.copied().chain([first]).collect();
    group.shuffle(random);
    group
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    fn settled(rating: f64) -> Prospect {
        Prospect { games: 1000, interval: Some([rating - 10.0, rating + 10.0]), is_busy: false }
    }

    /// How often each is drawn in 1,000 pairs.
    fn appearances(field: &[Prospect]) -> Vec<u32> {
        let (mut random, mut counts) = (StdRng::seed_from_u64(1), vec![0; field.len()]);
        for _ in 0..1000 {
            let group = draw_group(field, 2, &mut random);
            assert!(group.len() == 2 && group[0] != group[1]);
            group.into_iter().for_each(|bot| counts[bot] += 1);
        }
        counts
    }

    #[test]
    fn a_newcomer_is_in_every_group() {
        let field = [settled(0.0), settled(100.0), Prospect::default(), settled(200.0)];
        assert_eq!(appearances(&field)[2], 1000);
    }

    #[test]
    fn ranks_in_doubt_get_most_games_and_nobody_gets_none() {
        let counts = appearances(&[0.0, 100.0, 105.0, 200.0, 300.0].map(settled));
        assert!(counts[1].min(counts[2]) > 3 * counts[0].max(counts[3]), "{counts:?}");
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }

    #[test]
    fn one_that_is_busy_gets_no_second_thread_while_others_wait() {
        let slow = Prospect { is_busy: true, ..Prospect::default() };
        assert_eq!(appearances(&[slow, settled(0.0), settled(5.0)])[0], 0);
    }
}
