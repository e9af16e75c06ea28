//! The names that others see.

use unicode_normalization::UnicodeNormalization;

use crate::entrants::{Entrant, clean_name};
use crate::error::{Error, Result};
use crate::league::League;

impl League {
    /// What the leaderboard and the games call `entrant`.
    pub fn public_name(&self, entrant: &Entrant) -> Result<String> {
        let query = "SELECT coalesce(public_name, name) FROM entrants WHERE id = ?";
        Ok(self.database.query_row(query, [entrant.id], |row| row.get(0))?)
    }

    /// Shows `entrant` as `name` from now on, unless that could pass for another entrant.
    pub fn set_public_name(&self, entrant: &Entrant, name: &str) -> Result<()> {
        // These characters have no width, or reorder the text around them.
        let is_invisible = |it| {
            matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
                || matches!(it, '\u{2060}'..='\u{206f}' | '\u{feff}')
        };
        let name = clean_name(&name.replace(is_invisible, "")).map_err(Error::Invalid)?;
        let transaction = self.transaction()?;
        let number = fold(&name).strip_prefix("entrant ").and_then(|it| it.parse().ok());
        let holders = [self.known_as("name", &name)?, self.known_as("public_name", &name)?];
        if holders.concat().into_iter().chain(number).any(|id| id != entrant.id) {
            return Err(Error::invalid(format!("the name {name} is taken")));
        }
        self.execute("UPDATE entrants SET public_name = ? WHERE id = ?", (name, entrant.id))?;
        Ok(transaction.commit()?)
    }

    /// Sets the public name of entrant `id` to `Entrant ID`, which no other entrant may choose.
    pub(crate) fn hide_name(&self, id: i64) -> Result<()> {
        let update = "UPDATE entrants SET public_name = 'Entrant ' || id WHERE id = ?";
        self.execute(update, [id]).map(drop)
    }

    /// The ids of the entrants, removed or not, whose `column` equals `name` after [`fold`].
    pub(crate) fn known_as(&self, column: &str, name: &str) -> Result<Vec<i64>> {
        let query = format!("SELECT id, {column} FROM entrants WHERE {column} IS NOT NULL");
        let (all, name): (Vec<(i64, String)>, _) =
            (self.select(&query, [], |row| row.try_into())?, fold(name));
        Ok(all.into_iter().filter(|(_, other)| fold(other) == name).map(|(id, _)| id).collect())
    }
}

/// `text` in NFKC form and lower case, for comparing names.
pub(crate) fn fold(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase()
}
