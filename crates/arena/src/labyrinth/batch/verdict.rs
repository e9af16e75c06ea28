//! The verdict of a match and its warnings, as sentences.

use std::cmp::Ordering;

use super::summary::BotSummary;
use crate::batch::name_some;
use crate::stats::{Hypothesis, SprtStatus};

/// Which of two bots is stronger, if they have been compared.
pub(super) fn of_duel(bots: &[BotSummary], sprt: Option<SprtStatus>) -> Option<String> {
    let [first, second] = bots else { return None };
    first.rank?;
    let (first, second) = (&first.label, &second.label);
    let Some(SprtStatus { test, accepted, .. }) = sprt else {
        return Some(match bots[0].rank.cmp(&bots[1].rank) {
            Ordering::Less => format!("{first} is stronger."),
            Ordering::Greater => format!("{second} is stronger."),
            Ordering::Equal => "These games do not show either to be stronger.".to_owned(),
        });
    };
    let answer = match accepted {
        Some(Hypothesis::H1) if test.elo0 == 0.0 => {
            format!("passed: {first} is stronger than {second}")
        }
        Some(Hypothesis::H1) => {
            format!("passed: {first} leads {second} by more than {} Elo", test.elo0)
        }
        Some(Hypothesis::H0) => {
            format!("failed: {first} is not stronger than {second} by {} Elo", test.elo1)
        }
        None => "is undecided: it needs more games".to_owned(),
    };
    Some(format!("The sequential test {answer}."))
}

pub(super) fn ejections(bots: &[BotSummary]) -> Option<String> {
    let ejected = bots.iter().filter(|bot| bot.ejected > 0);
    let counts = name_some(
        ejected.map(|bot| format!("{} from {} of {}", bot.label, bot.ejected, bot.games)),
    )?;
    Some(format!(
        "these figures rest on ejections, each a loss to those who lasted longer: {counts}"
    ))
}

/// Why some of `bots` have no rank, if any has none.
pub(super) fn unbalanced(bots: &[BotSummary], is_fair: bool) -> Option<String> {
    if !is_fair {
        let cause = "these games were all played in one order of the bots, which favours some";
        return Some(format!("{cause}, so there are no ratings; play a new match"));
    }
    let unranked = bots.iter().filter(|bot| bot.rank.is_none() && bot.games > 1);
    let names = name_some(unranked.map(|bot| bot.label.clone()))?;
    Some(format!(
        "without swapped seats a score may be due to the seat, so there is no verdict on {names}"
    ))
}

/// A warning if over a tenth of the games lack a counterpart, so scores and ratings may disagree.
pub(super) fn unmatched(unmatched: u64, games: u64) -> Option<String> {
    (games > 1 && unmatched > games / 10).then(|| {
        format!("in {unmatched} of {games} games a result has no counterpart in swapped seats, and counts only in the scores")
    })
}
