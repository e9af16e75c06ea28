//! The deadline for uploads, and entrants' extensions.

use jiff::Timestamp;
use jiff::civil::Time;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use serde::Serialize;
use ts_rs::TS;

use crate::entrants::Entrant;
use crate::error::{Error, Result};
use crate::finals::FROZEN;
use crate::league::{League, setting};

/// Whether uploads are taken, and until when.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LeagueAdmission")]
pub struct Admission {
    /// In seconds since 1970.
    pub deadline: Option<i64>,
    /// Whether that is the entrant's extension.
    pub extended: bool,
    /// Whether the entries are frozen for the final.
    pub frozen: bool,
    /// Why an upload would be refused, if it would.
    pub closed: Option<String>,
}

impl League {
    /// Sets or lifts the time after which uploads are refused, in seconds since 1970.
    pub fn set_deadline(&self, deadline: Option<i64>) -> Result<()> {
        self.set("deadline", &deadline)
    }

    /// Gives `entrant` a later deadline of its own, or takes that away.
    pub fn extend(&self, entrant: &Entrant, until: Option<i64>) -> Result<()> {
        if let Some(until) = until {
            let refuse = |cause| Err(Error::Invalid(cause));
            match self.admission(None)?.deadline {
                _ if self.is_frozen()? => {
                    return refuse(format!("{FROZEN}; `maze league reopen` sets it aside"));
                }
                None => return refuse("the league has no deadline to extend".to_owned()),
                Some(deadline) if until < deadline => {
                    return refuse(format!("that is before the deadline, {}", show_time(deadline)));
                }
                Some(_) => {}
            }
        }
        let update = "UPDATE entrants SET extension = ? WHERE id = ?";
        self.execute(update, (until, entrant.id)).map(drop)
    }

    /// Whether and until when `entrant` may upload. `None` is anyone without an extension.
    pub fn admission(&self, entrant: Option<&Entrant>) -> Result<Admission> {
        self.admission_at(entrant, Timestamp::now())
    }

    pub(crate) fn admission_at(
        &self,
        entrant: Option<&Entrant>,
        at: Timestamp,
    ) -> Result<Admission> {
        let common: Option<i64> = setting(&self.database, "deadline")?.flatten();
        let query = "SELECT extension FROM entrants WHERE id = ? AND extension > ?";
        let extension =
            self.select(query, (entrant.map(|it| it.id), common), |row| row.get(0))?.pop();
        let deadline = extension.or(common);
        let passed = deadline.filter(|&deadline| at.as_second() >= deadline);
        let frozen = self.is_frozen()?;
        let closed = match frozen {
            true => Some(FROZEN.to_owned()),
            false => passed.map(|deadline| format!("the deadline was {}", show_time(deadline))),
        };
        Ok(Admission { deadline, extended: extension.is_some(), frozen, closed })
    }

    /// The last of all the entrants' deadlines, if that is still to come.
    pub fn coming_deadline(&self) -> Result<Option<i64>> {
        let common = self.admission(None)?.deadline;
        let query = "SELECT max(extension) FROM entrants WHERE token_hash IS NOT NULL";
        let extension: Option<i64> = self.database.query_row(query, [], |row| row.get(0))?;
        Ok(common.and(common.max(extension)).filter(|&last| last > Timestamp::now().as_second()))
    }
}

/// Reads a time of ISO 8601 as seconds since 1970. Without an offset or a zone it is in this
/// machine's zone, and a date alone means the last second of that day.
pub fn parse_time(text: &str) -> Result<i64> {
    let parse = || {
        let pieces = Pieces::parse(text)?;
        let time = pieces.date().to_datetime(pieces.time().unwrap_or(Time::MAX));
        let offset = pieces.to_numeric_offset().map(TimeZone::fixed);
        let zone = offset.or(pieces.to_time_zone()?).unwrap_or_else(TimeZone::system);
        zone.to_ambiguous_timestamp(time).unambiguous()
    };
    parse().map(Timestamp::as_second).map_err(|cause: jiff::Error| {
        Error::invalid(format!(
            "write it as '2030-05-17 23:59' or 2030-05-17T23:59+02:00 ({cause})"
        ))
    })
}

/// `seconds` since 1970 in this machine's zone, as [`parse_time`] reads it.
pub fn show_time(seconds: i64) -> String {
    let time = Timestamp::from_second(seconds).unwrap_or(Timestamp::MAX);
    time.to_zoned_datetime(TimeZone::system()).strftime("%F %T%:z").to_string()
}
