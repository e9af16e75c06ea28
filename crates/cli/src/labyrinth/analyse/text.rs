//! An analysis, written for people.

use std::io::{self, Write};

use maze_arena::labyrinth::batch::{BotAnalysis, GameAnalysis, RecordAnalysis, TurnRow};

use crate::table::Table;
use crate::text::{counted, grouped, percent, winners};

pub(super) fn write_game(out: &mut dyn Write, number: u64, game: &GameAnalysis) -> io::Result<()> {
    let winners = winners(game.winners.iter().map(|&seat| &game.players[seat]));
    writeln!(
        out,
        "Game {number}: {}, won by {winners}.",
        counted(game.turns.len() as u64, "turn")
    )?;
    let rows: Vec<_> = game.turns.iter().map(|turn| (&game.players[turn.seat], turn)).collect();
    write_turns(out, Table::new(&rows, |(name, _)| name), |&(_, turn)| turn)?;
    writeln!(
        out,
        "\nChance is the mover's chance of winning after its turn, as far as it could tell."
    )?;
    writeln!(out, "Loss is the percentage points that it gave up against the better move.")
}

pub(super) fn write_record(
    out: &mut dyn Write,
    file: &str,
    record: &RecordAnalysis,
) -> io::Result<()> {
    let RecordAnalysis { games, bots, .. } = record;
    writeln!(out, "{} analysed.", counted(*games, "game"))?;
    if bots.is_empty() {
        return Ok(());
    }
    let missed = |bot: &BotAnalysis| {
        Some(format!("{} of {}", grouped(bot.missed_goals), grouped(bot.goals_within_reach)))
    };
    let table = Table::new(bots, |bot| &bot.name)
        .column("turns", |bot| Some(grouped(bot.turns)))
        .column("mean loss", |bot| Some(format!("{:.1}", 100.0 * bot.mean_loss)))
        .column("mistakes", |bot| Some(grouped(bot.mistakes)))
        .column("blunders", |bot| Some(grouped(bot.blunders)))
        .column("goals missed", missed);
    let seats = 0..bots.iter().map(|bot| bot.seats.len()).max().unwrap_or(0);
    let by_seat = seats.fold(table, |table, seat| {
        table.column(&format!("seat {seat}"), |bot| bot.seats.get(seat)?.score.map(percent))
    });
    by_seat.write(out)?;

    let costliest = bots.iter().flat_map(|bot| bot.costliest.iter().map(move |turn| (bot, turn)));
    let rows: Vec<_> = costliest.collect();
    let Some((_, worst)) = rows.first() else { return Ok(()) };
    writeln!(
        out,
        "\nThe costliest turns, by the percentage points of winning chance that they lost:"
    )?;
    let table = Table::new(&rows, |(bot, _)| &bot.name)
        .column("game", |(_, row)| Some(row.game.to_string()));
    write_turns(out, table, |(_, row)| &row.turn)?;
    let file = maze_arena::os::quote(file);
    writeln!(out, "\nOne game: maze labyrinth analyse {file} --only {}", worst.game)?;
    writeln!(out, "On the board: maze web {file}")
}

/// Writes `table` with the columns of each row's `turn`.
fn write_turns<'a, Row>(
    out: &mut dyn Write,
    table: Table<'_, Row>,
    turn: impl Fn(&Row) -> &'a TurnRow,
) -> io::Result<()> {
    let flawed = |row: &Row| Some(turn(row)).filter(|turn| turn.loss >= 0.0005);
    let blank_unless = |text: Option<String>| Some(text.unwrap_or_default());
    table
        .column("turn", |row| Some(turn(row).number.to_string()))
        .column_always("move", |row| turn(row).played.clone())
        .column("chance", |row| Some(percent(turn(row).chance.into())))
        .column("loss", |row| {
            blank_unless(flawed(row).map(|turn| format!("{:.1}", 100.0 * turn.loss)))
        })
        .column("better", |row| blank_unless(flawed(row).map(|turn| turn.best.clone())))
        .column("", |row| Some(remarks(turn(row))))
        .write(out)
}

fn remarks(turn: &TurnRow) -> String {
    let grade = turn.grade.map(|grade| grade.to_string());
    let remarks: Vec<_> =
        grade.into_iter().chain(turn.missed_goal.then(|| "missed its goal".to_owned())).collect();
    remarks.join(", ")
}
