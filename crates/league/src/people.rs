//! Who is behind each entrant, and adding a roster of them.

use std::io;

use crate::entrants::Entrant;
use crate::error::{Error, Result};
use crate::league::League;
use crate::roster::{Likeness, Person, Roster};

/// A person behind an entrant. An entrant that is on no roster has one member, with only a name.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its entrant, which the members of a team share.
    pub entrant: Entrant,
    /// What the rosters say of it.
    pub person: Person,
    /// Whether it is a house bot that stands for nobody on a roster.
    pub is_house: bool,
    pub(crate) is_removed: bool,
    /// Its row of `people`.
    row: Option<i64>,
}

/// What adding a roster did.
#[derive(Clone, Debug, Default)]
pub struct Enrolment {
    /// The new entrants, and their tokens.
    pub added: Vec<(Entrant, String)>,
    /// How many of its people were in already.
    pub known: usize,
    /// Notes on rows that were skipped or matched by name alone, and on changes of team.
    pub notes: Vec<String>,
}

impl League {
    /// Adds the new people or teams of `roster`. Only hashes of tokens are stored, so nothing is
    /// committed unless `deliver` succeeds in passing the tokens on.
    pub fn add_roster(
        &self,
        roster: &Roster,
        deliver: impl FnOnce(&Enrolment, &[Member]) -> io::Result<()>,
    ) -> Result<Enrolment> {
        let transaction = self.transaction()?;
        self.check_open()?;
        let (members, mut enrolment) = (self.all_members()?, Enrolment::default());
        for (person, known) in roster.people.iter().zip(identify(&roster.people, &members)) {
            let enrolled = match known {
                Ok(known) => self.enrol(person, known, &members, &mut enrolment)?,
                Err(doubt) => Err(doubt),
            };
            if let Err(cause) = enrolled {
                let Person { line, name, .. } = person;
                enrolment.notes.push(format!("Skipped line {line}, {name}: {cause}."));
            }
        }
        deliver(&enrolment, &self.members()?).map_err(Error::undelivered)?;
        transaction.commit()?;
        Ok(enrolment)
    }

    /// Everyone who has not been removed, in the order in which their entrants were added.
    pub fn members(&self) -> Result<Vec<Member>> {
        Ok(self.all_members()?.into_iter().filter(|member| !member.is_removed).collect())
    }

    pub(crate) fn all_members(&self) -> Result<Vec<Member>> {
        let query = "SELECT entrants.id, name, token_hash IS NULL, people.id, person,
            house IS NOT NULL AND person IS NULL FROM entrants
            LEFT JOIN people ON people.entrant = entrants.id
            LEFT JOIN versions ON versions.id = version ORDER BY entrants.id, people.id";
        let member = |row: (_, String, _, _, Option<String>, _)| {
            let (id, name, is_removed, row, person, is_house) = row;
            let unlisted = || Ok(Person { name: name.clone(), ..Person::default() });
            let person = person.map_or_else(unlisted, |it| serde_json::from_str(&it))?;
            Ok(Member { entrant: Entrant { id, name }, person, is_house, is_removed, row })
        };
        self.select(query, [], |row| row.try_into())?.into_iter().map(member).collect()
    }

    /// Stores `person`, whose earlier row is `known`. The inner error is why it is skipped.
    fn enrol(
        &self,
        person: &Person,
        known: Option<&Member>,
        members: &[Member],
        enrolment: &mut Enrolment,
    ) -> Result<Result<(), String>> {
        let removed = |member: &Member| Ok(Err(format!("{} was removed", member.entrant.name)));
        let entrant = match (&person.team, known) {
            // A removed person is skipped, unless both the old row and the new one have a team.
            (team, Some(it))
                if it.is_removed && team.as_ref().and(it.person.team.as_ref()).is_none() =>
            {
                return removed(it);
            }
            (None, Some(known)) => known.entrant.clone(),
            (None, None) => {
                let added = self.insert_entrant(&self.unused_name(&person.name)?)?;
                if person.is_name_private {
                    self.hide_name(added.0.id)?;
                }
                enrolment.added.push(added.clone());
                added.0
            }
            (Some(team), _) => match self.holder_of(team)? {
                None => {
                    enrolment.added.push(self.insert_entrant(team)?);
                    self.entrant(team)?
                }
                Some(holder) => match members.iter().find(|it| it.entrant == holder) {
                    Some(it) if it.is_removed => return removed(it),
                    Some(it) if it.is_house || it.row.is_some() && it.person.team.is_none() => {
                        return Ok(Err(format!("{team} is an entrant, but not a team")));
                    }
                    _ => holder,
                },
            },
        };
        let (name, team) = (&person.name, &entrant.name);
        match known {
            Some(known) if known.entrant == entrant => {
                enrolment.known += 1;
                if !person.ids.is_empty() && person.likeness(&known.person) == Some(Likeness::Name)
                {
                    let line = person.line;
                    enrolment
                        .notes
                        .push(format!("Line {line} is matched to {team} by name alone."));
                }
            }
            Some(it) => {
                enrolment.notes.push(format!("{name} moves from {} to {team}.", it.entrant.name));
            }
            None if enrolment.added.iter().any(|(added, _)| *added == entrant) => {}
            None => enrolment.notes.push(format!("{name} joins {team}, and needs its link.")),
        }
        let person = known.map_or(person.clone(), |known| person.updating(&known.person));
        let row = (known.and_then(|it| it.row), entrant.id, serde_json::to_string(&person)?);
        self.execute("REPLACE INTO people VALUES (?, ?, ?)", row).map(|_| Ok(()))
    }

    /// `name`, with a number after it if an entrant has or had that name.
    fn unused_name(&self, name: &str) -> Result<String> {
        let (mut unused, mut number) = (name.to_owned(), 1);
        while self.holder_of(&unused)?.is_some() {
            number += 1;
            // The number must fit within the longest name.
            unused = format!("{} ({number})", format!("{name:.57}").trim_end());
        }
        Ok(unused)
    }
}

/// Matches each of `people` to one of `members`, or to none. An error explains an ambiguous match.
fn identify<'a>(
    people: &[Person],
    members: &'a [Member],
) -> Vec<Result<Option<&'a Member>, String>> {
    // Candidate matches. An ID outranks a name, and then a current member outranks a removed one.
    let mut pairs = Vec::new();
    for (row, person) in people.iter().enumerate() {
        for (index, member) in members.iter().enumerate() {
            // Namesakes without IDs are told apart by their teams.
            let is_of_team = person.team.is_none() || person.team == member.person.team;
            let likeness = person.likeness(&member.person);
            let likeness =
                likeness.filter(|&it| it > Likeness::Name || is_of_team && !member.is_house);
            pairs.extend(likeness.map(|it| ((it, !member.is_removed), row, index)));
        }
    }
    pairs.sort_by(|a, b| b.cmp(a));
    let (mut found, mut is_taken) = (vec![Ok(None); people.len()], vec![false; members.len()]);
    for equals in pairs.chunk_by(|a, b| a.0 == b.0) {
        let is_free = |it: &&(_, usize, usize)| matches!(found[it.1], Ok(None)) && !is_taken[it.2];
        let free: Vec<_> = equals.iter().filter(is_free).collect();
        for &&((likeness, _), row, index) in &free {
            let (member, name) = (&members[index], &members[index].entrant.name);
            let is_sole = free.iter().filter(|it| it.1 == row || it.2 == index).count() == 1;
            found[row] = match likeness {
                Likeness::Doubtful => {
                    Err(format!("one ID matches {name}, but the name and another ID differ"))
                }
                _ if is_sole => Ok(Some(member)),
                _ => Err(format!(
                    "no ID says whether it is {name}; add that entrant's row alone first"
                )),
            };
            is_taken[index] = true;
        }
    }
    found
}
