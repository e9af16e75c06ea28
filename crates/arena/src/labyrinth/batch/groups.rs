//! Which bots meet in a cycle. A group is a list of bots' positions, and groups are stored flat.

use crate::batch::item_seed;

/// Every choice of `seats` positions in dictionary order, unless there are more than `most`.
pub(super) fn every_group(bots: usize, seats: usize, most: usize) -> Option<Vec<u8>> {
    let mut group: Vec<usize> = (0..seats).collect();
    let mut groups = Vec::new();
    while groups.len() < most * seats {
        groups.extend(group.iter().map(|&position| position as u8));
        // The next group raises the last member that has room to rise.
        let Some(seat) = (0..seats).rfind(|&seat| group[seat] < bots - seats + seat) else {
            return Some(groups);
        };
        let raised = group[seat] + 1;
        group.splice(seat.., raised..raised + seats - seat);
    }
    None
}

/// Groups of consecutive positions, wrapping round until every bot is in equally many.
pub(super) fn sampled_groups(bots: usize, seats: usize) -> Vec<u8> {
    let laps = (1..seats).find(|laps| (laps * bots).is_multiple_of(seats)).unwrap_or(seats);
    (0..laps * bots).map(|position| (position % bots) as u8).collect()
}

/// Groups in which every two bots meet equally often.
///
/// If there are too many possible groups, a few base groups are each shifted through every
/// position. Two bots then meet as often as the distance between them occurs in the base groups.
pub(super) fn balanced_groups(bots: usize, seats: usize) -> Vec<u8> {
    every_group(bots, seats, bots * (bots - 1)).unwrap_or_else(|| {
        // For some fields, such as ten bots in three seats, no `bots - 1` groups will do.
        let (base, is_even) = even_out_distances(bots - 1, bots, seats);
        let base = if is_even { base } else { even_out_distances(2 * (bots - 1), bots, seats).0 };
        let moved = |shift| base.iter().map(move |position| ((position + shift) % bots) as u8);
        (0..bots).flat_map(moved).collect()
    })
}

/// Searches for `groups` groups in which every distance occurs equally often, and returns whether
/// it succeeded. It moves one member at a time, and undoes a move that makes the counts less even.
fn even_out_distances(groups: usize, bots: usize, seats: usize) -> (Vec<usize>, bool) {
    /// Enough for 40 bots in nine seats, or 256 in four. Beyond that a few pairs may meet once more.
    const MAX_MOVES: u64 = 2_000_000;
    let mut members: Vec<usize> = (0..groups * seats).map(|member| member % seats).collect();
    // For each distance, how much more often than its share it occurs; and their sum of squares.
    let share = (groups * seats * (seats - 1) / (bots - 1)) as i64;
    let mut excess = vec![-share; bots];
    let mut unevenness = (bots as i64 - 1) * share * share;
    let mut count = |position: usize, others: &[usize], times: i64| {
        for &other in others.iter().filter(|&&other| other != position) {
            for distance in [bots + position - other, bots + other - position] {
                unevenness += times * (2 * excess[distance % bots] + times);
                excess[distance % bots] += times;
            }
        }
        unevenness
    };
    let mut best = 0;
    for group in members.chunks(seats) {
        (0..seats).for_each(|seat| best = count(group[seat], &group[..seat], 1));
    }
    for step in 0..MAX_MOVES {
        if best == 0 {
            break;
        }
        let member = step as usize % members.len();
        let (from, to) = (members[member], (item_seed(0, step) % bots as u64) as usize);
        let group = &mut members[member - member % seats..][..seats];
        if group.contains(&to) {
            continue;
        }
        let mut move_member = |from, to| {
            count(from, group, -1);
            group[member % seats] = to;
            count(to, group, 1)
        };
        let after = move_member(from, to);
        best = if after <= best { after } else { move_member(to, from) };
    }
    (members, best == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_two_bots_meet_equally_often_in_balanced_groups() {
        for seats in 2..=9 {
            for bots in (seats..=30).chain([if seats > 4 { 40 } else { 256 }]) {
                let mut meetings = vec![vec![0; bots]; bots];
                for group in balanced_groups(bots, seats).chunks(seats) {
                    for &a in group {
                        group.iter().for_each(|&b| meetings[usize::from(a)][usize::from(b)] += 1);
                    }
                }
                let is_even = |a: usize| (0..a).all(|b| meetings[a][b] == meetings[0][1]);
                assert!((0..bots).all(is_even), "{bots} bots in {seats} seats");
            }
        }
    }
}
