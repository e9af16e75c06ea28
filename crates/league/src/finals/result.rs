//! The final's result, once the organiser has published it.

use crate::entrants::Entrant;
use crate::error::Result;
use crate::leaderboard::{Leaderboard, Standing};
use crate::league::{League, setting};

/// The number of games, and the standings.
type Stored = (i64, Vec<Standing>);

impl League {
    /// Lets everyone see the result of the final, until the league is reopened.
    pub fn publish(&self) -> Result<()> {
        let transaction = self.transaction()?;
        self.store_result()?;
        Ok(transaction.commit()?)
    }

    /// The standings of the final under public names, if they are published. No record is read.
    pub fn final_result(&self) -> Result<Option<Leaderboard>> {
        let Some((games, mut bots)) = self.stored_result()? else { return Ok(None) };
        for Standing { id, name, .. } in &mut bots {
            *name = self.public_name(&Entrant { id: *id, name: name.clone() })?;
        }
        Ok(Some(Leaderboard { games, bots, is_final: true, ..self.leaderboard()? }))
    }

    pub(super) fn stored_result(&self) -> Result<Option<Stored>> {
        setting(&self.database, "result")
    }

    /// Stores the final's standings and games. The caller has begun a transaction.
    pub(super) fn store_result(&self) -> Result<()> {
        self.set("result", &self.final_standings()?)?;
        let plan = self.drawn_final()?.expect("it has standings");
        let qualified: Vec<_> = plan.qualified().cloned().collect();
        self.store_final_games(plan.rules.game(), &plan.records(), &qualified)
    }
}
