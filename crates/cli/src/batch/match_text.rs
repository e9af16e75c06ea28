//! The figures of a match, for people.

use std::io::{self, Write};
use std::iter;

use anyhow::anyhow;
use maze_arena::labyrinth::batch::{BotSummary, GameRecord, GameResult, Standings, Summary};
use maze_arena::stats::{Hypothesis, SprtStatus};
use maze_labyrinth::{Answer, Move, Turn};

use super::text::{Show, Table, counted, grouped, printable, span, write_indented, write_log};

impl Show for Standings {
    const NOUNS: [&str; 2] = ["games", "turns"];

    fn steps(result: &GameResult) -> u32 {
        result.turns
    }

    fn write_entry(out: &mut dyn Write, record: &GameRecord) -> anyhow::Result<()> {
        write_game(out, record)
    }

    fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        write!(out, "{}, {}", counted(summary.games, "game"), counted(summary.turns, "turn"))?;
        if let Some(settings) = &summary.settings {
            let goals = counted(settings.deal.goals as u64, "extra goal");
            write!(out, ": {} with {goals}, seed {}", settings.deal.size, settings.seed)?;
        }
        writeln!(out)?;
        if summary.games == 0 {
            return Ok(());
        }
        write_standings(out, &summary.bots)?;
        write_head_to_head(out, &summary.bots)?;
        if let [first, second] = &summary.bots[..] {
            let names = [printable(&first.label), printable(&second.label)];
            if let (Some(elo), Some(interval)) = (summary.elo, summary.elo_interval) {
                write_lead(out, &names, elo, interval)?;
                match &summary.sprt {
                    Some(status) => write_sprt(out, &names, status)?,
                    None => write_verdict(out, &names, interval)?,
                }
            }
        }
        summary
            .bots
            .iter()
            .filter(|bot| bot.ejected > 0)
            .try_for_each(|bot| write_ejections(out, bot))
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn signed(elo: f64) -> String {
    format!("{elo:+.1}")
}

fn write_standings(out: &mut dyn Write, bots: &[BotSummary]) -> io::Result<()> {
    let rating = |bot: &BotSummary| {
        let rating = bot.rating?;
        let interval = bot.rating_interval.filter(|[low, high]| low < high);
        let margin = interval.map(|[_, high]| format!(" ± {:.0}", high - rating));
        Some(format!("{:+}{}", rating.round() as i64, margin.unwrap_or_default()))
    };
    Table::new(bots, |bot| &bot.label)
        .column("games", |bot| Some(grouped(bot.games)))
        .column("score", |bot| bot.score.map(percent))
        .column("95% interval", |bot| Some(span(bot.score_interval?, percent)))
        .column("Elo vs first", rating)
        .column("ejected", |bot| Some(grouped(bot.ejected)))
        .column("mean call", |bot| Some(format!("{:.2} ms", bot.calls?.mean_ms)))
        .column("worst call", |bot| Some(format!("{:.2} ms", bot.calls?.worst_ms)))
        .write(out)
}

fn write_head_to_head(out: &mut dyn Write, bots: &[BotSummary]) -> io::Result<()> {
    if bots.iter().all(|bot| bot.head_to_head.is_none()) {
        return Ok(());
    }
    write!(out, "\nHead to head: the row's share of the wins that went to either")?;
    let mut table = Table::new(bots, |bot| &bot.label);
    for (index, rival) in bots.iter().enumerate() {
        table =
            table.column_always(&rival.label, |bot| bot.head_to_head.as_ref()?[index].map(percent));
    }
    table.write(out)
}

fn write_lead(
    out: &mut dyn Write,
    [first, second]: &[String; 2],
    elo: f64,
    interval: [f64; 2],
) -> io::Result<()> {
    let (lead, range) = (signed(elo), span(interval, signed));
    writeln!(out, "\n{first} against {second}: {lead} Elo, 95% interval {range}.")
}

fn write_verdict(
    out: &mut dyn Write,
    [first, second]: &[String; 2],
    interval: [f64; 2],
) -> io::Result<()> {
    match interval {
        [low, _] if low > 0.0 => writeln!(out, "{first} is stronger."),
        [_, high] if high < 0.0 => writeln!(out, "{second} is stronger."),
        _ => writeln!(out, "These games do not show either to be stronger."),
    }
}

fn write_sprt(
    out: &mut dyn Write,
    [first, second]: &[String; 2],
    status: &SprtStatus,
) -> io::Result<()> {
    let SprtStatus { test, llr, bounds: [lower, upper], accepted } = *status;
    let (elo0, elo1) = (test.elo0, test.elo1);
    let answer = match accepted {
        Some(Hypothesis::H1) if elo0 == 0.0 => format!("passed: {first} is stronger than {second}"),
        Some(Hypothesis::H1) => format!("passed: {first} leads {second} by more than {elo0} Elo"),
        Some(Hypothesis::H0) => {
            format!("failed: {first} is not stronger than {second} by {elo1} Elo")
        }
        None => "is undecided: it needs more --games".to_owned(),
    };
    writeln!(out, "The sequential test {answer}.")?;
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

/// One game, turn by turn.
fn write_game(out: &mut dyn Write, record: &GameRecord) -> anyhow::Result<()> {
    let name = |seat: usize| printable(&record.players[seat]);
    let start = record.start().map_err(|cause| anyhow!(cause))?;
    let (board, size) = (start.state().board(), start.state().board().size());
    for place in size.coordinates() {
        let end = if place.column + 1 == size.columns() { "\n" } else { "" };
        write!(out, "{}{end}", board.tile(place).connector)?;
    }
    writeln!(out, "spare {}", start.state().spare().connector)?;
    for (seat, avatar, progress) in start.players() {
        writeln!(out, "{} starts at {}; its goal is {}", name(seat), avatar.home, progress.goal)?;
    }
    let transcript = record.transcript().map_err(|cause| anyhow!(cause))?;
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
    let winners: Vec<String> = record.winners.iter().map(|&seat| name(seat)).collect();
    let winners = if winners.is_empty() { "nobody".to_owned() } else { winners.join(" and ") };
    Ok(writeln!(out, "Won by {winners}.\n")?)
}
