//! Finding out whether a kept bot's play depends on its earlier games.

use super::pool::Pool;
use super::stop::Stop;

/// How many fresh processes must agree on a game before a kept one is blamed for differing.
const FRESH_PROCESSES: usize = 4;

/// How a process that played several games `G` compares with fresh ones. `T` is a game's play.
pub(crate) enum KeptPlay<G, T> {
    /// It did not ask to be kept.
    NotKept,
    /// It played as fresh processes do, in every game on which they agree.
    Same,
    /// It played `game` differently from fresh processes.
    Differs { game: G, fresh: T, kept: T },
}

/// Has one process `play` all the `games`, and compares each but the first with fresh processes.
pub(crate) fn compare_with_fresh<G: Copy, T: PartialEq, E>(
    games: impl IntoIterator<Item = G>,
    play: impl Fn(G, Option<&Pool>) -> Result<T, E>,
) -> Result<KeptPlay<G, T>, E> {
    let (pool, mut games) = (Pool::default(), games.into_iter());
    games.next().map(|game| play(game, Some(&pool))).transpose()?;
    match pool.take(&Stop::new()) {
        Some(channel) => pool.put(channel),
        None => return Ok(KeptPlay::NotKept),
    }
    // The kept games come first, since a board cannot be kept and fresh at once.
    let kept = games.map(|game| Ok((game, play(game, Some(&pool))?)));
    for (game, kept) in kept.collect::<Result<Vec<_>, E>>()? {
        let fresh = play(game, None)?;
        let mut agreeing = 1;
        // A bot that plays at random differs from itself too, which is no fault.
        while fresh != kept && play(game, None)? == fresh {
            agreeing += 1;
            if agreeing == FRESH_PROCESSES {
                return Ok(KeptPlay::Differs { game, fresh, kept });
            }
        }
    }
    Ok(KeptPlay::Same)
}
