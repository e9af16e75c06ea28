//! The figures of a match, for people.

use std::io::{self, Write};
use std::iter;

use anyhow::anyhow;
use maze_arena::batch::sort_by_rank;
use maze_arena::labyrinth::batch::{BotSummary, GameRecord, GameResult, Standings, Summary};
use maze_arena::stats::SprtStatus;
use maze_labyrinth::{Answer, Move, Turn};

use super::show::{Show, write_log, write_warnings};
use crate::table::Table;
use crate::text::{counted, grouped, percent, printable, span, winners, write_indented};

const TERMINAL_WIDTH: usize = 80;

impl Show for Standings {
    const NOUNS: [&str; 2] = ["games", "turns"];

    fn steps(result: &GameResult) -> u32 {
        result.turns
    }

    /// Writes the game turn by turn.
    fn write_entry(out: &mut dyn Write, record: &GameRecord) -> anyhow::Result<()> {
        let name = |seat: usize| printable(&record.players[seat]);
        let (start, transcript) =
            record.verify().map_err(|cause| anyhow!("the game does not replay: {cause}"))?;
        start.state().board().rows().try_for_each(|row| writeln!(out, "{row}"))?;
        writeln!(out, "spare {}", start.state().spare().connector)?;
        for (seat, avatar, progress) in start.players() {
            writeln!(
                out,
                "{} starts at {}; its goal is {}",
                name(seat),
                avatar.home,
                progress.goal
            )?;
        }
        let mut replay = transcript.replay(start);
        let mut ejections = 0;
        let mut log: Vec<_> = record.stderr.iter().collect();
        log.sort_by_key(|entry| entry.after);
        let mut log = log.into_iter().peekable();
        let mut write_log_before = |out: &mut dyn Write, turn: u32| {
            iter::from_fn(|| log.next_if(|entry| entry.after < turn))
                .try_for_each(|entry| write_log(out, &name(entry.seat.unwrap_or(0)), &entry.text))
        };
        while let Some((seat, answer)) = replay.next() {
            let turn = replay.game().turns();
            write_log_before(out, turn)?;
            match answer {
                Answer::Turn(Turn::Pass) => writeln!(out, "{turn:4}. {} passes", name(seat))?,
                Answer::Turn(Turn::Move(Move { slide, rotation, to })) => {
                    let (name, degrees) = (name(seat), rotation.degrees());
                    writeln!(
                        out,
                        "{turn:4}. {name} slides {slide}, spare turned {degrees}, and walks to {to}"
                    )?;
                }
                Answer::Done | Answer::Failed(_) => {}
            }
            for ejection in &replay.game().ejections()[ejections..] {
                writeln!(out, "      {} is ejected in {}", name(seat), ejection.method)?;
                ejections += 1;
            }
        }
        write_log_before(out, u32::MAX)?;
        let winners = winners(record.winners.iter().map(|&seat| &record.players[seat]));
        Ok(writeln!(out, "Won by {winners}.\n")?)
    }

    fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        write!(out, "{}, {}", counted(summary.games, "game"), counted(summary.turns, "turn"))?;
        if let Some(settings) = &summary.settings {
            let goals = counted(settings.deal.goals as u64, "extra goal");
            write!(out, ": {} with {goals}, seed {}", settings.deal.size, settings.seed)?;
        }
        writeln!(out)?;
        if summary.round_limit_games > 0 {
            writeln!(out, "{} hit the round limit.", counted(summary.round_limit_games, "game"))?;
        }
        if summary.games == 0 {
            return Ok(());
        }
        write_warnings(out, &summary.warnings)?;
        let mut ranked: Vec<usize> = (0..summary.bots.len()).collect();
        sort_by_rank(&mut ranked, |&bot| (summary.bots[bot].rank, summary.bots[bot].rating));
        write_standings(out, ranked.iter().map(|&bot| &summary.bots[bot]))?;
        write_head_to_head(out, &summary.bots, &ranked)?;
        if let ([first, second], Some(elo), Some(interval)) =
            (&summary.bots[..], summary.elo, summary.elo_interval)
        {
            let [first, second] = [first, second].map(|bot| printable(&bot.label));
            let (lead, range) = (signed(elo), span(interval, signed));
            writeln!(out, "\n{first} against {second}: {lead} Elo, 95% interval {range}.")?;
        }
        if let Some(verdict) = &summary.verdict {
            writeln!(out, "{}", printable(verdict))?;
            summary.sprt.map_or(Ok(()), |status| write_sprt(out, status))?;
        }
        summary
            .bots
            .iter()
            .filter(|bot| bot.ejected > 0)
            .try_for_each(|bot| write_ejections(out, bot))
    }
}

fn signed(elo: f64) -> String {
    format!("{elo:+.1}")
}

fn write_standings<'a>(
    out: &mut dyn Write,
    bots: impl Iterator<Item = &'a BotSummary>,
) -> io::Result<()> {
    let rating = |bot: &BotSummary| {
        let rating = bot.rating?;
        let interval = bot.rating_interval.filter(|[low, high]| low < high);
        let margin = interval.map(|[_, high]| format!(" ± {:.0}", (high - rating).ceil()));
        Some(format!("{:+}{}", rating.round() as i64, margin.unwrap_or_default()))
    };
    Table::new(bots, |bot| &bot.label)
        .column("rank", |bot| bot.rank.map(|rank| rank.to_string()))
        .column("games", |bot| Some(grouped(bot.games)))
        .column("score", |bot| bot.score.map(percent))
        .column("95% interval", |bot| Some(span(bot.score_interval?, percent)))
        .column("Elo", rating)
        .column("ejected", |bot| Some(grouped(bot.ejected)))
        .column("mean/worst call", |bot| {
            bot.calls.map(|it| format!("{:.2}/{:.0} ms", it.mean_ms, it.worst_ms))
        })
        .write(out)
}

/// Writes the head-to-head table, unless it is empty or too wide for a terminal.
fn write_head_to_head(
    out: &mut dyn Write,
    bots: &[BotSummary],
    ranked: &[usize],
) -> io::Result<()> {
    let widths = bots.iter().map(|bot| bot.label.chars().count().max("100.0%".len()));
    let width = widths.clone().max().unwrap_or_default() + widths.map(|it| it + 2).sum::<usize>();
    if width > TERMINAL_WIDTH || bots.iter().all(|bot| bot.head_to_head.is_none()) {
        return Ok(());
    }
    write!(out, "\nHead to head: the row's share of the points between the two")?;
    let mut table = Table::new(ranked.iter().map(|&bot| &bots[bot]), |bot| &bot.label);
    for &rival in ranked {
        table = table.column_always(&bots[rival].label, |bot| {
            bot.head_to_head.as_ref()?[rival].map(percent)
        });
    }
    table.write(out)
}

fn write_sprt(out: &mut dyn Write, status: SprtStatus) -> io::Result<()> {
    let SprtStatus { test, llr, bounds: [lower, upper], .. } = status;
    let (elo0, elo1) = (test.elo0, test.elo1);
    writeln!(
        out,
        "  SPRT of {elo0} against {elo1} Elo, alpha {}, beta {}: LLR {llr:.2} ({lower:.2}, {upper:.2})",
        test.alpha, test.beta
    )
}

fn write_ejections(out: &mut dyn Write, bot: &BotSummary) -> io::Result<()> {
    let reasons =
        bot.ejections.iter().map(|(reason, &count)| format!("{reason} {}", grouped(count)));
    let (name, games) = (printable(&bot.label), counted(bot.ejected, "game"));
    writeln!(out, "\n{name} was ejected from {games}: {}", reasons.collect::<Vec<_>>().join(", "))?;
    for example in &bot.first_ejections {
        writeln!(out, "  game {}, {} in {}:", example.index, example.reason, example.method)?;
        write_indented(out, 4, &example.detail)?;
        if let Some(command) = &example.repeat {
            writeln!(out, "    repeat it: {}", printable(command))?;
        }
    }
    Ok(())
}
