//! `maze labyrinth play`

use std::sync::{Arc, Mutex, PoisonError};

use maze_arena::labyrinth::batch::{DealConfig, GameRecord};
use maze_arena::record::Writer;
use maze_web::{Options, Recorder};

use crate::arguments::{RecordOptions, draw_seed};
use crate::bots::BotOptions;
use crate::log::log;
use crate::web::PageOptions;

#[derive(clap::Args)]
#[command(
    mut_arg("bots", |bot| bot.help("An opponent: a house player, or NAME=COMMAND, which runs with your rights [default: euclid]")),
    after_help = "Examples:\n  \
        maze labyrinth play\n  \
        maze labyrinth play --bot lookahead --bot 'mine=python3 bot.py' --goals 7 --out mine.jsonl"
)]
pub(crate) struct Args {
    #[command(flatten)]
    opponents: BotOptions,
    #[command(flatten)]
    deal: DealConfig,
    /// The seed of the deal [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    page: PageOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let opponents = args.opponents.resolve(&["euclid"])?;
    let deal = args.deal.for_players(opponents.len() + 1)?;
    let seed = args.seed.unwrap_or_else(draw_seed);
    let writer = Arc::new(Mutex::new(args.record.open()?));
    let recorder = Some(recorder(Arc::clone(&writer)));
    let options = Options { bots: opponents.clone(), recorder, ..Options::default() };
    let served =
        args.page.serve(options, |server| Ok(server.play(deal.game(seed), opponents, seed)?));
    let writer = writer.lock().unwrap_or_else(PoisonError::into_inner).take();
    writer.map_or(Ok(()), Writer::close)?;
    served
}

fn recorder(writer: Arc<Mutex<Option<Writer<GameRecord>>>>) -> Recorder {
    Arc::new(move |game| {
        if let Some(writer) = &mut *writer.lock().unwrap_or_else(PoisonError::into_inner)
            && let Err(error) = writer.append(&GameRecord::from(game))
        {
            let message = format!("the game is not recorded: {error}");
            log(format_args!("error: {message}"));
            return Err(message);
        }
        Ok(())
    })
}
