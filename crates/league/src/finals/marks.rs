//! The standings of a final, from its records.

use std::collections::BTreeMap;

use maze_arena::batch::{self, Plan, Records, Tally, sort_by_rank};
use maze_arena::labyrinth::batch::Standings;
use maze_arena::mouse::batch::Scoreboard;
use maze_arena::record::Reader;

use crate::error::{Error, Result};
use crate::finals::Final;
use crate::leaderboard::{Figures, Leaderboard, Standing};
use crate::league::League;
use crate::rules::Rules;
use crate::versions::Version;

impl League {
    /// The standings of the final, with entrants' real names. Fails unless every game was played.
    pub fn marks(&self) -> Result<Leaderboard> {
        let (games, bots) = self.final_standings()?;
        let mut entrants: Vec<_> = self.members()?.into_iter().map(|it| it.entrant).collect();
        entrants.dedup();
        entrants.retain(|entrant| bots.iter().all(|bot| bot.id != entrant.id));
        let waiting = entrants.into_iter().map(|entrant| entrant.name).collect();
        Ok(Leaderboard { games, bots, waiting, is_final: true, ..self.leaderboard()? })
    }

    /// The number of the final's games that count, and its standings.
    pub(super) fn final_standings(&self) -> Result<(i64, Vec<Standing>)> {
        let plan = self.drawn_final()?.ok_or_else(unplayed)?;
        let house = self.members()?.into_iter().filter(|member| member.is_house);
        let house: Vec<i64> = house.map(|member| member.entrant.id).collect();
        // House bots are ranked only if nobody else is.
        let unranked = if house.len() < plan.entrants() { &house[..] } else { &[] };
        match plan.rules {
            Rules::Labyrinth { .. } => plan.standings::<Standings>(unranked),
            Rules::Mouse { .. } => plan.standings::<Scoreboard>(unranked),
        }
    }
}

impl Final {
    /// Tallies and counts the final's games, except those with a disqualified bot. Fails if the
    /// records lack any game. A game that is in several records is taken from the first.
    pub fn tally<T: Tally>(&self) -> Result<(T, i64)> {
        let (mut plan, mut rows) = (None, BTreeMap::new());
        for path in self.records() {
            let reader = Reader::open(&path)?;
            if reader.header().settings.as_ref().is_none_or(|it| it["seed"] != self.seed) {
                return Err(Error::invalid(format!("{} is not of this final", path.display())));
            }
            plan = T::Plan::of(&reader)?;
            Records::open(&path, &[])?.load::<T, Error>(false, |_, row| {
                rows.entry(T::index(&row)).or_insert(row);
                Ok(())
            })?;
        }
        let plan = plan.ok_or_else(unplayed)?;
        let (found, planned) = (rows.len() as u64, plan.items());
        if found < planned {
            return Err(Error::invalid(format!(
                "the final is not whole: its records have {found} of {planned} games; \
                 `maze league final` plays the rest"
            )));
        }
        let (mut tally, mut games) = (T::new(Some(&plan)), 0);
        for row in rows.values() {
            if tally.seats(row).iter().all(|seat| !self.disqualified.contains(&seat.label)) {
                tally.add(row);
                games += 1;
            }
        }
        Ok((tally, games))
    }

    /// The number of games that count, and the standings that `maze report` gives for such games,
    /// except that the entrants `unranked` have no rank and lower no other's.
    fn standings<T: Tally>(&self, unranked: &[i64]) -> Result<(i64, Vec<Standing>)> {
        let (tally, games) = self.tally::<T>()?;
        let standing = |(bot, entry): (&batch::Standing, &Version)| {
            let batch::Standing { rank, score, rating, rating_interval, .. } = *bot;
            let (version, games, ejected) = (entry.number, bot.games as u32, bot.ejected as u32);
            let figures = Figures { version, games, ejected, score, rating, rating_interval };
            let is_ranked = |entry: &Version| !unranked.contains(&entry.entrant);
            let better = bot.better.iter().filter(|&&it| is_ranked(&self.entries[it])).count();
            let mark = rank.filter(|_| is_ranked(entry)).map(|_| 1 + better);
            (rank, Standing { id: entry.entrant, name: entry.name.clone(), rank: mark, figures })
        };
        let summary = tally.summary();
        let mut bots: Vec<_> = T::standings(&summary).zip(&self.entries).map(standing).collect();
        bots.retain(|(_, bot)| !self.disqualified.contains(&bot.name));
        sort_by_rank(&mut bots, |(rank, bot)| match self.rules {
            Rules::Labyrinth { .. } => (*rank, bot.figures.rating),
            Rules::Mouse { .. } => (*rank, bot.figures.score.map(|mean| -mean)),
        });
        Ok((games, bots.into_iter().map(|(_, bot)| bot).collect()))
    }
}

fn unplayed() -> Error {
    Error::invalid("there is no final yet; play it with `maze league final`")
}
