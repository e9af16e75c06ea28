//! The figures of a batch of runs, for people.

use std::io::{self, Write};

use maze_arena::mouse::batch::{
    BotSummary, Measure, NotableRun, RunRecord, RunRow, Scoreboard, Summary, Verdict,
};
use maze_arena::stats::{Hypothesis, SprtStatus};
use maze_mouse::contest::{Robot, Scoresheet, TimedRun};
use maze_mouse::{Ending, Timeline};

use super::show::{Show, write_log, write_warnings};
use crate::table::Table;
use crate::text::{counted, grouped, printable, span, write_indented};

impl Show for Scoreboard {
    const NOUNS: [&str; 2] = ["runs", "moves"];

    fn steps(row: &RunRow) -> u32 {
        row.outcome.actions
    }

    fn write_entry(out: &mut dyn Write, record: &RunRecord) -> anyhow::Result<()> {
        writeln!(out, "{}\nMotions: {}", record.layout, record.trace.motions)?;
        let runs = record.row.outcome.contest.iter().flat_map(|sheet| &sheet.runs);
        let spoiled = Timeline::new(&record.layout, &record.trace)?.map_or(vec![], |it| it.spoiled);
        for (index, TimedRun { began, time, .. }) in runs.enumerate() {
            let cause =
                if spoiled.contains(&index) { "spoiled by a touch" } else { "not finished" };
            let time = time.map_or(cause.to_owned(), |time| format!("{time:.3} s"));
            writeln!(out, "Run {}, at {began:.3} s: {time}", index + 1)?;
        }
        for misread in &record.trace.misreads {
            writeln!(out, "Wrong reading {}: {misread}", misread.reading)?;
        }
        for entry in &record.stderr {
            write_log(
                out,
                &format!("after {}", counted(entry.after.into(), "motion")),
                &entry.text,
            )?;
        }
        Ok(writeln!(out)?)
    }

    fn write_summary(out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let runs = summary.bots.iter().map(|bot| bot.runs).sum();
        let noun = if summary.contest.is_some() { "contest" } else { "run" };
        write!(out, "{} in {}", counted(runs, noun), counted(summary.mazes, "maze"))?;
        if let Some(contest) = summary.contest {
            let rules = contest.with_robot(Some(Robot::default()));
            write!(out, " under {rules} with the robot {}", contest.robot)?;
        }
        if let Some(chance) = summary.misread {
            write!(out, ", misread chance {chance}")?;
        }
        if let Some(seed) = summary.seed {
            write!(out, ", seed {seed}")?;
        }
        if summary.unsolvable > 0 {
            write!(out, "; {} left out", counted(summary.unsolvable, "unsolvable start"))?;
        }
        writeln!(out)?;
        let [first, others @ ..] = &summary.bots[..] else { return Ok(()) };
        write_warnings(out, &summary.warnings)?;
        if summary.measure != Measure::Contest {
            write_table(out, &summary.bots)?;
        } else {
            write_contest_table(out, &summary.bots)?;
        }
        if others.iter().any(|bot| bot.difference.is_some()) {
            write_differences(out, first, others, summary)?;
        }
        if let (Some(SprtStatus { test, accepted, .. }), [second]) = (summary.sprt, others) {
            let [first, second] = [first, second].map(|bot| printable(&bot.label));
            let answer = match accepted {
                Some(Hypothesis::H1) => format!("passed: {first} is better than {second}"),
                Some(Hypothesis::H0) => {
                    format!("failed: {first} is not better than {second} by {}%", 100.0 * test.gain)
                }
                None => "is undecided: it needs more mazes".to_owned(),
            };
            writeln!(out, "\nThe sequential test {answer}.")?;
        }
        summary.bots.iter().filter(|bot| bot.runs > 0).try_for_each(|bot| write_worst(out, bot))
    }
}

fn moves(count: f64) -> String {
    format!("{count:.1}")
}

/// The columns with which both tables begin.
fn new_table<'a>(bots: &'a [BotSummary], solved: &str) -> Table<'a, BotSummary> {
    Table::new(bots, |bot| &bot.label)
        .column("rank", |bot| bot.rank.filter(|_| bots.len() > 1).map(|rank| rank.to_string()))
        .column(solved, |bot| Some(format!("{}/{}", bot.solved, bot.runs)))
        .column("failed", |bot| (bot.ejected > 0).then(|| grouped(bot.ejected)))
}

fn write_table(out: &mut dyn Write, bots: &[BotSummary]) -> io::Result<()> {
    let has_failures = bots.iter().any(|bot| bot.solved < bot.runs);
    new_table(bots, "solved")
        .column("mean moves", |bot| bot.mean_moves.map(moves))
        .column("95% interval", |bot| Some(span(bot.moves_interval?, moves)))
        .column("shortest", |bot| bot.mean_shortest.map(moves))
        .column("ratio", |bot| Some(format!("{:.2}", bot.moves_over_shortest?)))
        .column("with unsolved", |bot| bot.mean_cost.filter(|_| has_failures).map(moves))
        .column("mms score", |bot| bot.mean_score.map(moves))
        .write(out)
}

fn write_contest_table(out: &mut dyn Write, bots: &[BotSummary]) -> io::Result<()> {
    let score = |score: f64| format!("{score:.2}");
    let seconds = |seconds: f64| format!("{seconds:.2} s");
    new_table(bots, "finished")
        .column("score", |bot| Some(score(bot.contest?.mean_score)))
        .column("95% interval", |bot| Some(span(bot.contest?.score_interval?, score)))
        .column("best run", |bot| bot.contest?.mean_best_run.map(seconds))
        .column("fastest", |bot| bot.contest?.mean_fastest.map(seconds))
        .column("search", |bot| Some(format!("{:.1} s", bot.contest?.mean_search_time?)))
        .column("touches", |bot| Some(bot.contest?.touches).filter(|&it| it > 0).map(grouped))
        .write(out)
}

fn write_differences(
    out: &mut dyn Write,
    first: &BotSummary,
    others: &[BotSummary],
    summary: &Summary,
) -> io::Result<()> {
    let decimals = if summary.measure == Measure::Contest { 2 } else { 1 };
    let signed = |count: f64| format!("{count:+.decimals$}");
    let (measure, better, worse) = match summary.measure {
        Measure::Moves => ("moves", "fewer moves", "more moves"),
        Measure::Score => ("mms score", "better score", "worse score"),
        Measure::Contest => ("score", "better score", "worse score"),
    };
    let difference = |bot: &BotSummary| match summary.measure {
        Measure::Moves | Measure::Contest => bot.difference,
        Measure::Score => bot.score_difference,
    };
    let verdict = |verdict| match verdict {
        Verdict::Better => better,
        Verdict::Worse => worse,
        Verdict::Unclear => "no clear difference",
    };
    write!(out, "\nAgainst {}, in {measure} from the same starts", printable(&first.label))?;
    Table::new(others, |bot| &bot.label)
        .column("starts", |bot| Some(grouped(difference(bot)?.starts)))
        .column("difference", |bot| Some(signed(difference(bot)?.mean)))
        .column("95% interval", |bot| Some(span(difference(bot)?.interval?, signed)))
        .column("verdict", |bot| Some(verdict(bot.verdict?).to_owned()))
        .write(out)
}

fn write_worst(out: &mut dyn Write, bot: &BotSummary) -> io::Result<()> {
    write!(out, "\nWorst runs of {}", printable(&bot.label))?;
    let is_usual = |ending: &Ending| matches!(ending, Ending::Goal | Ending::Exit | Ending::Over);
    if bot.solved < bot.runs || !bot.endings.keys().all(is_usual) {
        let endings =
            bot.endings.iter().map(|(ending, &count)| format!("{ending} {}", grouped(count)));
        write!(out, " (endings: {})", endings.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out)?;
    for NotableRun { run, repeat } in &bot.worst {
        writeln!(out, "  {}", describe(run))?;
        write_indented(out, 4, run.message.as_deref().unwrap_or_default())?;
        if let Some(command) = repeat {
            writeln!(out, "    {}", printable(command))?;
        }
    }
    Ok(())
}

fn describe(run: &RunRow) -> String {
    let start = run.start.as_ref().map(|start| format!(" from {start}")).unwrap_or_default();
    let (outcome, ending) = (&run.outcome, run.outcome.ending);
    let by_moves = match outcome.moves {
        Some(moves) if outcome.ending == Ending::Goal => format!("{moves} moves"),
        Some(moves) => format!("{moves} moves, and later {ending}"),
        None => format!("unsolved, {ending} after {} moves", outcome.total_moves),
    };
    let shortest = run.shortest.map(|moves| format!(" (shortest {moves})")).unwrap_or_default();
    let result = match &outcome.contest {
        Some(sheet) => describe_contest(sheet, outcome.ending),
        None => by_moves + &shortest,
    };
    let bumps = if outcome.bumps > 0 {
        format!(", {}", counted(outcome.bumps.into(), "bump"))
    } else {
        String::new()
    };
    printable(&format!("{}{start}: {result}{bumps}", run.maze))
}

fn describe_contest(sheet: &Scoresheet, ending: Ending) -> String {
    let result = match (sheet.score, sheet.best_run, sheet.search_time) {
        (Some(score), Some(best), Some(search)) => {
            format!("score {score:.2}, from a run of {best:.2} s after {search:.1} s")
        }
        _ => format!("no run finished, of {} begun; ending: {ending}", sheet.runs.len()),
    };
    result + &sheet.fastest.map(|it| format!(" (fastest {it:.2} s)")).unwrap_or_default()
}
