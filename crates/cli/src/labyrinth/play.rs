//! `maze labyrinth play`

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use maze_arena::labyrinth::matches::GameRecord;
use maze_arena::labyrinth::remote::Played;
use maze_arena::record::Writer;
use maze_labyrinth::{Deal, DealError, Size};
use maze_web::{Options, Recorder};

use crate::bots::{BotOptions, invalid, remark};
use crate::web::PageOptions;

/// Take the first seat at a game, in a browser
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
    /// The board's rows and columns
    #[arg(long, default_value = "7x7")]
    size: Size,
    /// How many goals the game has beyond each player's first
    #[arg(long, value_name = "EXTRA", default_value_t = 0)]
    goals: usize,
    /// The seed of the deal [default: drawn and printed]
    #[arg(long)]
    seed: Option<u64>,
    /// Record each game that is played to its end in this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add to the file of --out if it exists
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    page: PageOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let opponents = args.opponents.resolve(&["euclid"])?;
    let deal =
        Deal::new(args.size, opponents.len() + 1, args.goals).map_err(|cause| match cause {
            DealError::TooManyGoals(_) => invalid("--goals", &args.goals.to_string(), cause),
            DealError::TooSmall { .. } => invalid("--size", &args.size.to_string(), cause),
        })?;
    let seed = args.seed.unwrap_or_else(rand::random);
    if args.seed.is_none() {
        remark(format_args!("seed {seed}"));
    }
    let writer = args.out.map(|path| Writer::open(&path, args.resume)).transpose()?;
    let writer = Arc::new(Mutex::new(writer));
    let recorder = Some(recorder(Arc::clone(&writer)));
    let options = Options { bots: opponents.clone(), recorder, ..Options::default() };
    let served =
        args.page.serve(options, |server| Ok(server.play(deal.game(seed), opponents, seed)?));
    if let Some(writer) = writer.lock().unwrap_or_else(PoisonError::into_inner).take() {
        writer.abandon();
    }
    served
}

fn recorder(writer: Arc<Mutex<Option<Writer<GameRecord>>>>) -> Recorder {
    Arc::new(move |Played { names, start, transcript, end }| {
        if let Some(writer) = &mut *writer.lock().unwrap_or_else(PoisonError::into_inner)
            && let Err(error) = writer.append(&GameRecord::new(names, &start, &transcript, &end))
        {
            remark(format_args!("error: the game is not recorded: {error}"));
        }
    })
}
