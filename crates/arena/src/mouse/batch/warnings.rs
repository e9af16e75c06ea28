//! The warnings about the figures of a batch of runs.

use super::record::Measure;
use super::summary::{BotSummary, Verdict};
use crate::batch::name_some;

pub(super) fn of_results(bots: &[BotSummary], measure: Measure) -> Vec<String> {
    let warning = |text: &str, describe: fn(&BotSummary) -> Option<String>| {
        name_some(bots.iter().filter_map(describe)).map(|names| format!("{text}: {names}"))
    };
    let unsolved_rule = match measure {
        Measure::Contest => "a contest with no finished run counts as the worst possible score",
        Measure::Moves | Measure::Score => "unsolved runs count as their limit on actions",
    };
    let is_tied_despite_verdict = |bot: &&BotSummary| {
        bot.rank == bots[0].rank && bot.verdict.is_some_and(|it| it != Verdict::Unclear)
    };
    let warnings = [
        warning("a bot's program failed", failures),
        warning(unsolved_rule, |bot| {
            let unsolved = bot.runs - bot.solved;
            (unsolved > 0).then(|| format!("{} {unsolved} of {}", bot.label, bot.runs))
        }),
        warning("bumps into walls would stop a real robot", |bot| {
            (bot.bumps > 0).then(|| format!("{} {}", bot.label, bot.bumps))
        }),
        name_some(bots.iter().filter(is_tied_despite_verdict).map(|bot| bot.label.clone())).map(
            |names| format!("it takes more mazes to rank many bots than to compare two, so these have a verdict but share the first bot's rank: {names}"),
        ),
    ];
    warnings.into_iter().flatten().collect()
}

/// How often the program of `bot` failed, with one cause: the last line of the failure's message
/// before any list of wrong readings. That is where an interpreter names its error.
fn failures(bot: &BotSummary) -> Option<String> {
    let run = bot.worst.iter().map(|it| &it.run).find(|run| run.has_failed());
    let message = run.and_then(|run| run.message.as_ref()?.split("\nmet ").next());
    let cause = message.and_then(|message| message.lines().last());
    let cause =
        cause.map(|line| format!(" ({})", line.trim_start_matches([' ', '|']))).unwrap_or_default();
    (bot.ejected > 0).then(|| format!("{} in {} of {}{cause}", bot.label, bot.ejected, bot.runs))
}
