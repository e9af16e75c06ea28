//! Who takes part, and their secret tokens.

use std::io;

use maze_arena::bot::clip;
use rusqlite::OptionalExtension;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::league::League;
use crate::versions::bot_folder;

/// The most bots that a batch can hold, since the final is one batch.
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

/// An entrant whose removal was undone.
#[derive(Clone, Debug)]
pub struct Reinstated {
    /// The entrant.
    pub entrant: Entrant,
    /// A new token, if its old one was not kept.
    pub token: Option<String>,
    /// Whether the final went on without its bot, and now has its games to play again.
    pub lacks_games: bool,
}

impl League {
    /// Adds an entrant with no bot, and passes its token to `deliver`. Rolls back if that fails.
    pub fn add_entrant(
        &self,
        name: &str,
        deliver: impl FnOnce(&str) -> io::Result<()>,
    ) -> Result<()> {
        let transaction = self.transaction()?;
        if let Some(Entrant { name, .. }) = self.find_named(name, false)? {
            return Err(Error::invalid(format!(
                "{name} is in already; `maze league token` gives a new link"
            )));
        }
        deliver(&self.insert_entrant(name)?.1).map_err(Error::undelivered)?;
        Ok(transaction.commit()?)
    }

    /// Adds an entrant within the caller's transaction, and returns its token. It may reuse the
    /// name of a removed entrant, but inherits nothing from that one.
    pub(crate) fn insert_entrant(&self, name: &str) -> Result<(Entrant, String)> {
        self.check_open()?;
        let name = clean_name(name).map_err(Error::Invalid)?;
        // Frees a removed entrant's name. The new key cannot clash, as no name has a double space.
        let retire = "UPDATE entrants SET lowercase_name = lowercase_name || '  ' || id
            WHERE lowercase_name = ? AND token_hash IS NULL";
        self.execute(retire, [self.key(&name)?])?;
        // Another entrant that chose this as its public name loses it.
        self.known_as("public_name", &name)?.into_iter().try_for_each(|id| self.hide_name(id))?;
        let token = new_token();
        let insert = "INSERT INTO entrants (name, lowercase_name, token_hash) VALUES (?, ?, ?)";
        self.execute(insert, (&name, self.key(&name)?, hash(&token)))?;
        let id = self.database.last_insert_rowid();
        self.check_size().map(|()| (Entrant { id, name }, token))
    }

    /// The entrant whose name, ID, e-mail address or else public name is `name`, in any case.
    pub fn entrant(&self, name: &str) -> Result<Entrant> {
        let mut found = self.find_named(name, false)?;
        for id in self.known_as("public_name", name)? {
            found = found.or(self.find_entrant("id", id)?);
        }
        let name = clip(name.as_bytes());
        found.ok_or_else(|| Error::invalid(format!("the league has no entrant called {name}")))
    }

    /// The entrant whose name, or else whose ID or e-mail address, is `name`. `is_removed` selects
    /// the removed entrants in place of the current ones.
    pub(crate) fn find_named(&self, name: &str, is_removed: bool) -> Result<Option<Entrant>> {
        let (holder, mut members) = (self.holder_of(name)?, self.all_members()?);
        members.retain(|member| member.is_removed == is_removed);
        if members.iter().any(|member| Some(&member.entrant) == holder.as_ref()) {
            return Ok(holder);
        }
        members.retain(|member| member.person.has_id(name));
        members.dedup_by_key(|member| member.entrant.id);
        if let [first, second, ..] = &members[..] {
            let (first, second) = (&first.entrant.name, &second.entrant.name);
            return Err(Error::invalid(format!(
                "both {first} and {second} have that ID; give a name"
            )));
        }
        Ok(members.pop().map(|member| member.entrant))
    }

    /// The latest entrant to have been called `name`, even if it was removed.
    pub(crate) fn holder_of(&self, name: &str) -> Result<Option<Entrant>> {
        let Ok(name) = clean_name(name) else { return Ok(None) };
        let query = "SELECT id, name FROM entrants WHERE lowercase_name = ?";
        Ok(self.select(query, [self.key(&name)?], read_entrant)?.pop())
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

    /// Takes the entrant `name` out of play and off the leaderboard. Its games stay. Refuses the ID
    /// of a team's member, which does not show that the whole team is meant.
    pub fn remove(&self, name: &str) -> Result<Entrant> {
        let transaction = self.transaction()?;
        let (entrant, mut team) = (self.entrant(name)?, self.members()?);
        team.retain(|member| member.entrant == entrant && member.person.team.is_some());
        if team.iter().any(|it| it.person.has_id(name)) && self.holder_of(name)?.is_none() {
            let members: Vec<_> = team.iter().map(|member| &*member.person.name).collect();
            return Err(Error::invalid(format!(
                "that is a member of the team {} ({}); to remove the whole team, give its name",
                entrant.name,
                members.join(", ")
            )));
        }
        let update = "UPDATE entrants SET removed_token_hash = token_hash, token_hash = NULL,
            version = NULL WHERE id = ?";
        self.execute(update, [entrant.id])?;
        self.disqualify(&entrant)?;
        transaction.commit()?;
        self.rate().map(|()| entrant)
    }

    /// Undoes the removal of `name`, who gets back its link, its bot and its place in the final.
    pub fn reinstate(&self, name: &str) -> Result<Reinstated> {
        let transaction = self.transaction()?;
        let missing =
            || Error::invalid(format!("nobody called {} was removed", clip(name.as_bytes())));
        let entrant = self.find_named(name, true)?.ok_or_else(missing)?;
        if self.holder_of(&entrant.name)?.as_ref() != Some(&entrant) {
            return Err(Error::invalid(format!("a later entrant has the name {}", entrant.name)));
        }
        let query = "SELECT id, house IS NOT NULL FROM versions WHERE entrant = ? ORDER BY id";
        let last: Option<(i64, bool)> =
            self.select(query, [entrant.id], |row| row.try_into())?.pop();
        // Release 0.2.0 kept neither the token nor the bot's folder of a removed entrant.
        let last = last.filter(|&(id, is_house)| is_house || bot_folder(&self.folder, id).exists());
        let (token, version) = (new_token(), last.map(|(id, _)| id));
        let update = "UPDATE entrants SET token_hash = coalesce(removed_token_hash, ?), version = ?
            WHERE id = ?";
        self.execute(update, (hash(&token), version, entrant.id))?;
        self.check_size()?;
        let lacks_games = version.is_some() && self.requalify(&entrant)?;
        transaction.commit()?;
        self.rate()?;
        Ok(Reinstated { entrant, token: self.authenticate(&token)?.map(|_| token), lacks_games })
    }

    fn check_size(&self) -> Result<()> {
        let count = "SELECT count(token_hash) FROM entrants";
        if self.database.query_row(count, [], |row| row.get::<_, u32>(0))? as usize > MAX_ENTRANTS {
            return Err(Error::invalid(format!("a league holds at most {MAX_ENTRANTS} entrants")));
        }
        Ok(())
    }

    /// The `lowercase_name` for `name`: the stored one in any Unicode form, or else its NFC form.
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
        Ok(self.database.query_row(&query, [value], read_entrant).optional()?)
    }
}

fn read_entrant(row: &rusqlite::Row) -> rusqlite::Result<Entrant> {
    Ok(Entrant { id: row.get(0)?, name: row.get(1)? })
}

/// `name` with its white space collapsed. Fails if it is empty, too long or not printable.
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
    let add = || names.each_ref().map(|name| league.add_entrant(name, |_| Ok(())).is_ok());
    assert_eq!(add(), [true, false]);

    // Release 0.2.0 stored a name as it was typed.
    league.execute("UPDATE entrants SET lowercase_name = ?", ["zoe\u{308}"]).unwrap();
    assert_eq!(add(), [false, false]);
    assert_eq!(league.entrant(&names[1]).unwrap(), league.entrant(&names[0]).unwrap());
}
