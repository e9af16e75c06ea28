//! What bots wrote and drew, which is kept for their owners within a budget.

use serde::Serialize;
use ts_rs::TS;

use super::FINAL_IDS;
use crate::entrants::Entrant;
use crate::error::Result;
use crate::league::League;
use crate::privacy::HasOutput;

/// The longest private record that is kept. Of a longer one, only the output text is kept.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// How many of an entrant's latest outputs of each outcome are listed, and kept at any size.
const LATEST: i64 = 20;

/// How a game went for a bot. Each outcome has its own budget, so wins never displace a loss.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Win = 0,
    Loss = 1,
    Ejection = 2,
}

/// What only the owner of one seat may see of a game.
pub(crate) struct Private {
    pub(crate) text: String,
    /// The game's line of a record file, with that seat's output and drawings.
    record: Option<String>,
}

/// What an entrant's bot wrote in one game, and why it was ejected.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueOutput")]
pub struct Output {
    /// The game's id.
    pub game: i64,
    /// Whether it was ejected.
    pub ejected: bool,
    /// The reason for the ejection, or else its standard error.
    pub text: String,
}

impl Private {
    /// None if the bot in `seat` wrote nothing, drew nothing and did not fail.
    pub(super) fn of(entry: &impl HasOutput, seat: usize) -> Result<Option<Self>> {
        let mut own = entry.clone();
        let text = own.keep_output(Some(seat));
        if text.is_empty() && !own.has_drawings() {
            return Ok(None);
        }
        let record = Some(serde_json::to_string(&own)?).filter(|it| it.len() <= MAX_RECORD_BYTES);
        Ok(Some(Self { text, record }))
    }
}

impl League {
    /// Stores `output`, and drops the entrant's oldest with that `outcome` if they are over budget.
    pub(super) fn keep_output(
        &self,
        entrant: i64,
        game: i64,
        outcome: Outcome,
        Private { text, record }: &Private,
    ) -> Result<()> {
        let budget: i64 = if outcome == Outcome::Win { 1 << 20 } else { 16 << 20 };
        let bytes = (text.len() + record.as_ref().map_or(0, String::len)) as i64;
        let (outcome, bytes) = (outcome as u8, bytes.min(budget / LATEST));
        let insert = "INSERT INTO outputs SELECT ?1, ?2, ?3, ?4, ?5, ?6 + coalesce(max(total), 0)
            FROM outputs WHERE entrant = ?1 AND outcome = ?3";
        self.execute(insert, (entrant, game, outcome, text, record, bytes))?;
        let drop_oldest = "DELETE FROM outputs WHERE entrant = ?1 AND outcome = ?2 AND total <=
            (SELECT max(total) FROM outputs WHERE entrant = ?1 AND outcome = ?2) - ?3";
        self.execute(drop_oldest, (entrant, outcome, budget)).map(drop)
    }

    /// The latest text that `owner`'s bots wrote in the term, for each outcome. Latest first.
    pub fn outputs(&self, owner: &Entrant) -> Result<Vec<Output>> {
        let query = "SELECT game, text FROM outputs
            WHERE entrant = ? AND outcome = ? AND game < ? ORDER BY game DESC LIMIT ?";
        let mut outputs = Vec::new();
        for outcome in [Outcome::Win, Outcome::Loss, Outcome::Ejection] {
            let ejected = outcome == Outcome::Ejection;
            outputs.extend(self.select(
                query,
                (owner.id, outcome as u8, FINAL_IDS, LATEST),
                |row| Ok(Output { game: row.get(0)?, ejected, text: row.get(1)? }),
            )?);
        }
        outputs.retain(|output| !output.text.is_empty());
        outputs.sort_by_key(|output| -output.game);
        Ok(outputs)
    }
}

#[test]
fn a_loss_outlasts_any_number_of_wins_and_each_outcome_keeps_to_its_budget() {
    let folder = tempfile::tempdir().unwrap();
    let rules = crate::rules::Rules::Labyrinth { config: Default::default() };
    let league = League::create(folder.path(), &rules).unwrap();
    let _transaction = league.transaction().unwrap();
    let keep = |games: std::ops::Range<i64>, outcome, bytes| {
        let output = Private { text: "x".repeat(bytes), record: None };
        games.for_each(|game| league.keep_output(1, game, outcome, &output).unwrap());
        let query = "SELECT min(game), count(*) FROM outputs GROUP BY outcome";
        league.select(query, [], |row| <(i64, i64)>::try_from(row)).unwrap()
    };
    assert_eq!(keep(0..300, Outcome::Loss, 1 << 16), [(44, 256)]);
    assert_eq!(keep(300..400, Outcome::Win, 1 << 17), [(379, 21), (44, 256)]);
}
