//! Who takes part, and their secret tokens.

use maze_arena::bot::clip;
use rusqlite::OptionalExtension;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::league::League;

/// As many as one batch, and so the final, can hold.
const MAX_ENTRANTS: usize = maze_arena::batch::MAX_BOTS;
const MAX_NAME_CHARACTERS: usize = 64;

/// A person or a team with a place in the league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    /// Its number, which never changes.
    pub id: i64,
    /// What the organiser calls it. Others see its [public name](League::public_name).
    pub name: String,
}

impl League {
    /// Adds all of `names` or none, and gives each one's token. A name that is in already is left
    /// as it is, and gets none.
    pub fn add_entrants(&self, names: &[String]) -> Result<Vec<Option<String>>> {
        let transaction = self.transaction()?;
        let tokens = names.iter().map(|name| self.insert_entrant(name)).collect::<Result<_>>()?;
        transaction.commit()?;
        Ok(tokens)
    }

    /// As [`Self::add_entrants`], within the caller's transaction.
    pub(crate) fn insert_entrant(&self, name: &str) -> Result<Option<String>> {
        self.check_open()?;
        let name = clean_name(name).map_err(Error::Invalid)?;
        let token = new_token();
        let insert = "INSERT INTO entrants (name, lowercase_name, token_hash) VALUES (?1, ?2, ?3)
            ON CONFLICT (lowercase_name) DO UPDATE SET token_hash = ?3 WHERE token_hash IS NULL";
        let is_new = self.execute(insert, (&name, self.key(&name)?, hash(&token)))? > 0;
        if is_new {
            // An entrant may have chosen this name before its owner came.
            self.known_as("public_name", &name)?
                .into_iter()
                .try_for_each(|id| self.hide_name(id))?;
        }
        let count = "SELECT count(token_hash) FROM entrants";
        if self.database.query_row(count, [], |row| row.get::<_, u32>(0))? as usize > MAX_ENTRANTS {
            return Err(Error::invalid(format!("a league holds at most {MAX_ENTRANTS} entrants")));
        }
        Ok(is_new.then_some(token))
    }

    /// The entrant called `name`, in any case.
    pub fn entrant(&self, name: &str) -> Result<Entrant> {
        let name = clean_name(name).map_err(Error::Invalid)?;
        let found = self.find_entrant("lowercase_name", self.key(&name)?)?;
        found.ok_or_else(|| Error::invalid(format!("the league has no entrant called {name}")))
    }

    /// The entrant whose token this is.
    pub fn authenticate(&self, token: &str) -> Result<Option<Entrant>> {
        self.find_entrant("token_hash", hash(token))
    }

    /// Whether this was the token of an entrant who has been removed.
    pub fn was_removed(&self, token: &str) -> Result<bool> {
        let query = "SELECT 1 FROM entrants WHERE removed_token_hash = ? AND token_hash IS NULL";
        Ok(self.database.prepare_cached(query)?.exists([hash(token)])?)
    }

    /// Gives `entrant` a new token. The old one stops working.
    pub fn replace_token(&self, entrant: &Entrant) -> Result<String> {
        let token = new_token();
        let update = "UPDATE entrants SET token_hash = ? WHERE id = ? AND token_hash IS NOT NULL";
        self.execute(update, (hash(&token), entrant.id))?;
        Ok(token)
    }

    /// Takes `entrant` out of play and off the leaderboard. Its games stay.
    pub fn remove(&self, entrant: &Entrant) -> Result<()> {
        let transaction = self.transaction()?;
        let update = "UPDATE entrants SET removed_token_hash = token_hash, token_hash = NULL,
            version = NULL WHERE id = ?";
        self.execute(update, [entrant.id])?;
        self.disqualify(entrant)?;
        transaction.commit()?;
        self.rate()
    }

    /// The `lowercase_name` of `name`, whether its accents are composed or not. A new one is composed.
    fn key(&self, name: &str) -> Result<String> {
        let typed = name.to_lowercase();
        let forms: [String; 2] = [typed.nfc().collect(), typed.nfd().collect()];
        let query = "SELECT coalesce((SELECT lowercase_name FROM entrants
            WHERE lowercase_name IN (?1, ?2, ?3) ORDER BY lowercase_name != ?1), ?2)";
        Ok(self.database.query_row(query, [&typed, &forms[0], &forms[1]], |row| row.get(0))?)
    }

    pub(crate) fn find_entrant(
        &self,
        column: &str,
        value: impl rusqlite::ToSql,
    ) -> Result<Option<Entrant>> {
        let query =
            format!("SELECT id, name FROM entrants WHERE {column} = ? AND token_hash IS NOT NULL");
        let read = |row: &rusqlite::Row| Ok(Entrant { id: row.get(0)?, name: row.get(1)? });
        Ok(self.database.query_row(&query, [value], read).optional()?)
    }
}

/// `name` with single spaces, or why it will not do.
pub(crate) fn clean_name(name: &str) -> Result<String, String> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() {
        return Err("the name is empty".to_owned());
    }
    if name.chars().count() > MAX_NAME_CHARACTERS || name.contains(char::is_control) {
        let name = clip(name.as_bytes());
        return Err(format!("`{name}` is not 1 to {MAX_NAME_CHARACTERS} printable characters"));
    }
    Ok(name)
}

/// 128 bits from a cryptographic generator: too many to guess, so a fast hash is enough.
fn new_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

#[test]
fn a_name_is_one_entrant_whether_its_accents_are_composed_or_not() {
    let folder = tempfile::tempdir().unwrap();
    let rules = crate::rules::Rules::Labyrinth { config: Default::default() };
    let league = League::create(folder.path(), &rules).unwrap();
    let names = ["Zoe\u{308}", "Zo\u{eb}"].map(String::from);
    let tokens = league.add_entrants(&names).unwrap();
    assert!(tokens[0].is_some() && tokens[1].is_none());

    // Release 0.2.0 stored a name as it was typed.
    league.execute("UPDATE entrants SET lowercase_name = ?", ["zoe\u{308}"]).unwrap();
    assert_eq!(league.add_entrants(&names).unwrap(), [None, None]);
    assert_eq!(league.entrant(&names[1]).unwrap(), league.entrant(&names[0]).unwrap());
}
