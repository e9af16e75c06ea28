//! `maze labyrinth check`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::ensure;
use maze_arena::labyrinth::remote::check::{BASIC_TRIALS, Finding, TRIALS, Trial};
use maze_labyrinth::House;

use crate::arguments::seconds;
use crate::bots::BotOptions;
use crate::signals::stop_on_signals;

#[derive(clap::Args)]
#[command(
    mut_arg("bots", |bot| bot.required(true)),
    after_help = "Example:\n  maze labyrinth check --bot 'mine=python3 starter.py'\n\n\
                  Exits with 1 if a referee would eject the bot, or if its play depends on earlier games."
)]
pub(crate) struct Args {
    #[command(flatten)]
    bot: BotOptions,
    /// How long the bot may take over one call
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    timeout: Duration,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let bot = args.bot.resolve_one::<House>("euclid")?;
    let stop = stop_on_signals()?;
    let mut failures = 0;
    for (index, trial) in TRIALS.iter().enumerate() {
        let finding = trial.run(&bot, args.timeout, &stop)?;
        ensure!(!stop.is_requested(), "interrupted; run it again for a verdict");
        print(&describe(trial, &finding)?);
        if let Finding::Failed { .. } | Finding::Remembers(..) = finding {
            let title = trial.title;
            ensure!(index >= BASIC_TRIALS, "the other trials need {title} to work; fix it first");
            failures += 1;
        }
    }
    let trials = TRIALS.len();
    ensure!(failures == 0, "{bot} failed {failures} of {trials} trials; fix them and check again");
    print(&format!("{bot} passed all {trials} trials"));
    Ok(())
}

/// Errors are ignored: the exit code gives the verdict even if the output is closed, as by `head`.
fn print(lines: &str) {
    let _ = writeln!(io::stdout(), "{lines}");
}

fn describe(trial: &Trial, finding: &Finding) -> serde_json::Result<String> {
    let mut details = Vec::new();
    let mark = match finding {
        Finding::Passed => "ok",
        Finding::Missed(position, turn) => {
            details.push(format!("legal, but {} reaches the goal", serde_json::to_string(turn)?));
            details.push(position.to_string());
            details.push(format!("remember: {}", trial.rule));
            "note"
        }
        Finding::Remembers(position, [fresh, kept]) => {
            let [fresh, kept] = [serde_json::to_string(fresh)?, serde_json::to_string(kept)?];
            details.push(format!("a fresh process plays {fresh}, but a kept one {kept}"));
            details.push(position.to_string());
            details.push(format!("remember: {}", trial.rule));
            "FAIL"
        }
        Finding::Failed { method, fault, position } => {
            details.push(format!("in {method}: {fault}"));
            details.extend(position.iter().map(ToString::to_string));
            details.push(format!("remember: {}", trial.rule));
            details.extend(Trial::hint(fault.kind).map(|hint| format!("to fix: {hint}")));
            "FAIL"
        }
    };
    let lines = details.iter().flat_map(|detail| detail.lines());
    Ok(lines.fold(format!("{mark:<5} {}", trial.title), |text, line| text + "\n      " + line))
}
