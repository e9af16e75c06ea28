//! Who plays next.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// A version is a newcomer until it has played this many games, or for this many seconds.
const NEWCOMER_GAMES: u32 = 40;
const NEWCOMER_SECONDS: f64 = 10.0;

/// A version's rating is settled once it has played this many games.
const SETTLED_GAMES: u32 = 2000;

/// Versions that take at most this many seconds over a game count as equally quick.
const QUICK_SECONDS: f64 = 0.01;
/// A version that takes this many seconds over a game is slow.
const SLOW_SECONDS: f64 = 1.0;

/// A rival this many times slower than a group's first version is dropped, if the size allows.
const MAX_SLOWER: f64 = 3.0;

/// What matchmaking knows of a version.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospect {
    pub(crate) games: u32,
    pub(crate) interval: Option<[f64; 2]>,
    /// How long it takes over a game, not counting its rivals' time.
    pub(crate) seconds: Option<f64>,
    /// Whether its entrant is in a round.
    pub(crate) is_playing: bool,
}

impl Prospect {
    pub(crate) fn is_settled(&self) -> bool {
        self.games >= SETTLED_GAMES
    }

    fn is_newcomer(&self) -> bool {
        let seconds = f64::from(self.games) * self.seconds.unwrap_or(0.0);
        self.games < NEWCOMER_GAMES && seconds < NEWCOMER_SECONDS
    }

    /// Whether it is playing now, and is slow or has not been timed.
    fn is_busy(&self) -> bool {
        self.is_playing && self.seconds.is_none_or(|seconds| seconds >= SLOW_SECONDS)
    }

    /// Its time for a game as a multiple of [`QUICK_SECONDS`], and at least 1.
    fn slowness(&self) -> f64 {
        (self.seconds.unwrap_or(0.0) / QUICK_SECONDS).max(1.0)
    }

    /// Whether the ratings cannot yet tell which of the two is stronger.
    fn overlaps(&self, other: &Self) -> bool {
        let both = self.interval.zip(other.interval);
        both.is_none_or(|([low, high], [from, to])| low <= to && from <= high)
    }

    /// Its weight in a draw. Its target share of playing time falls with the time that it has had,
    /// and the weight is that share divided by the length of its games.
    fn weight(&self, is_in_doubt: bool) -> f64 {
        // Slow versions get no boost, since with their few games they are always in doubt.
        let doubt = if is_in_doubt && self.seconds < Some(SLOW_SECONDS) { 8.0 } else { 1.0 };
        let share = doubt / (f64::from(self.games.max(1)) * self.slowness()).sqrt();
        share / self.slowness() * if self.is_busy() { 1e-9 } else { 1.0 }
    }
}

/// Draws a group of `field`, in a random order. Its size is within `sizes`.
///
/// The first member is a newcomer, or else is drawn with a bias to uncertain ranks. It is not a
/// settled version unless `allows_settled`, so the result may be `None`. Its rivals are mostly
/// those whose intervals overlap its own. Every group stays possible, which keeps all the ratings
/// connected.
pub(crate) fn draw_group(
    field: &[Prospect],
    sizes: RangeInclusive<usize>,
    allows_settled: bool,
    random: &mut impl Rng,
) -> Option<Vec<usize>> {
    let mut others: Vec<usize> = (0..field.len()).collect();
    others.shuffle(random);
    let doubt = |&bot: &usize| {
        let is_close = |rival| rival != bot && field[bot].overlaps(&field[rival]);
        let is_allowed = allows_settled || !field[bot].is_settled();
        if is_allowed { field[bot].weight((0..field.len()).any(is_close)) } else { 0.0 }
    };
    let is_waiting = |&&bot: &&usize| field[bot].is_newcomer() && !field[bot].is_playing;
    let newcomer = others.iter().filter(is_waiting).min_by_key(|&&bot| field[bot].games);
    let first = *newcomer.or_else(|| others.choose_weighted(random, doubt).ok())?;
    others.retain(|&bot| bot != first);
    let interest = |&bot: &usize| field[bot].weight(field[first].overlaps(&field[bot]));
    let rivals = others.sample_weighted(random, sizes.end() - 1, interest);
    let mut group: Vec<usize> = rivals.expect("weights are positive").copied().collect();

    let delay = |bot: usize| (field[bot].is_busy(), field[bot].slowness());
    group.sort_by(|&one, &other| delay(one).partial_cmp(&delay(other)).expect("none is NaN"));
    let limit = (false, MAX_SLOWER * field[first].slowness());
    let quick_enough = group.iter().filter(|&&bot| delay(bot) <= limit).count();
    group.truncate(quick_enough.max(sizes.start() - 1));
    group.push(first);
    group.shuffle(random);
    Some(group)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    const PAIRS: RangeInclusive<usize> = 2..=2;
    const MICE: RangeInclusive<usize> = 2..=4;

    fn rated(rating: f64) -> Prospect {
        let interval = Some([rating - 10.0, rating + 10.0]);
        Prospect { games: 1000, interval, seconds: Some(0.001), is_playing: false }
    }

    /// How often each is drawn in 1,000 pairs.
    fn appearances(field: &[Prospect]) -> Vec<u32> {
        let (mut random, mut counts) = (StdRng::seed_from_u64(1), vec![0; field.len()]);
        for _ in 0..1000 {
            let Some(group) = draw_group(field, PAIRS, false, &mut random) else { continue };
            assert!(group.len() == 2 && group[0] != group[1]);
            group.into_iter().for_each(|bot| counts[bot] += 1);
        }
        counts
    }

    /// Each version's games after ten simulated minutes on `threads`, if they take so many `seconds`.
    fn simulate(seconds: &[f64], sizes: RangeInclusive<usize>, threads: usize) -> Vec<u32> {
        let tried = |&seconds| Prospect { seconds: Some(seconds), ..Prospect::default() };
        let mut field: Vec<_> = seconds.iter().map(tried).collect();
        let mut random = StdRng::seed_from_u64(1);
        // When each thread's round ends, and its group.
        let mut rounds: Vec<(f64, Vec<usize>)> = vec![(0.0, Vec::new()); threads];
        loop {
            rounds.sort_by(|one, other| other.0.total_cmp(&one.0));
            let (now, finished) = rounds.pop().unwrap();
            if now > 600.0 {
                return field.iter().map(|bot| bot.games).collect();
            }
            for (index, bot) in field.iter_mut().enumerate() {
                bot.games += u32::from(finished.contains(&index));
                bot.is_playing = rounds.iter().any(|(_, group)| group.contains(&index));
            }
            let group = draw_group(&field, sizes.clone(), true, &mut random).unwrap();
            assert!(sizes.contains(&group.len()));
            rounds.push((now + group.iter().map(|&bot| seconds[bot]).sum::<f64>(), group));
        }
    }

    #[test]
    fn a_newcomer_is_in_every_group() {
        let field = [rated(0.0), rated(100.0), Prospect::default(), rated(200.0)];
        assert_eq!(appearances(&field)[2], 1000);
    }

    #[test]
    fn ranks_in_doubt_get_most_games_and_nobody_gets_none() {
        let counts = appearances(&[0.0, 100.0, 105.0, 200.0, 300.0].map(rated));
        assert!(counts[1].min(counts[2]) > 3 * counts[0].max(counts[3]), "{counts:?}");
        assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
    }

    #[test]
    fn one_that_may_be_slow_gets_no_second_thread_while_others_wait() {
        for seconds in [None, Some(1.0)] {
            let slow = Prospect { seconds, is_playing: true, ..Prospect::default() };
            assert_eq!(appearances(&[slow, rated(0.0), rated(5.0)])[0], 0);
        }
    }

    #[test]
    fn a_slow_entrant_plays_and_leaves_each_other_most_of_its_games() {
        for (sizes, quick, threads) in [(PAIRS, 6, 2), (MICE, 6, 2), (MICE, 3, 2), (PAIRS, 6, 1)] {
            let mut seconds = vec![0.05; quick];
            let alone = simulate(&seconds, sizes.clone(), threads);
            seconds.push(0.0);
            for slow in [0.5, 5.0, 200.0] {
                seconds[quick] = slow;
                let games = simulate(&seconds, sizes.clone(), threads);
                let is_fair = alone.iter().zip(&games).all(|(alone, games)| 2 * games > *alone);
                assert!(is_fair && games[quick] > 0, "{sizes:?} {slow}: {games:?} of {alone:?}");
            }
        }
    }

    #[test]
    fn time_is_shared_about_equally_whatever_the_speeds() {
        let seconds = [0.02, 0.02, 0.05, 0.05, 0.1, 0.1, 0.3, 0.3];
        let games = simulate(&seconds, PAIRS, 2);
        for (games, seconds) in games.iter().zip(seconds) {
            let share = f64::from(*games) * seconds / 1200.0;
            assert!((0.09..0.16).contains(&share), "{games} games of {seconds} s");
        }
    }

    #[test]
    fn settled_versions_play_only_as_rivals_of_one_that_is_not() {
        let settled = Prospect { games: SETTLED_GAMES, ..rated(0.0) };
        assert_eq!(appearances(&[settled; 3]), [0; 3]);
        assert_eq!(appearances(&[settled, settled, rated(0.0)])[2], 1000);
        assert!(draw_group(&[settled; 3], PAIRS, true, &mut StdRng::seed_from_u64(1)).is_some());
    }
}
