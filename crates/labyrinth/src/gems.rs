//! The gems pictured on tiles. They move with their tile and do not affect play.

use std::str::FromStr;
use std::sync::LazyLock;

use derive_more::Display;
use rustc_hash::FxHashMap;

use crate::unknown_word::UnknownWord;

/// The gems' names. Records rely on this order never changing.
#[rustfmt::skip]
const NAMES: [&str; 102] = [
    "alexandrite", "alexandrite-pear-shape", "almandine-garnet", "amethyst", "ametrine",
    "ammolite", "apatite", "aplite", "apricot-square-radiant", "aquamarine",
    "australian-marquise", "aventurine", "azurite", "beryl", "black-obsidian", "black-onyx",
    "black-spinel-cushion", "blue-ceylon-sapphire", "blue-cushion", "blue-pear-shape",
    "blue-spinel-heart", "bulls-eye", "carnelian", "chrome-diopside", "chrysoberyl-cushion",
    "chrysolite", "citrine", "citrine-checkerboard", "clinohumite", "color-change-oval",
    "cordierite", "diamond", "dumortierite", "emerald", "fancy-spinel-marquise", "garnet",
    "golden-diamond-cut", "goldstone", "grandidierite", "gray-agate", "green-aventurine",
    "green-beryl", "green-beryl-antique", "green-princess-cut", "grossular-garnet",
    "hackmanite", "heliotrope", "hematite", "iolite-emerald-cut", "jasper", "jaspilite",
    "kunzite", "kunzite-oval", "labradorite", "lapis-lazuli", "lemon-quartz-briolette",
    "magnesite", "mexican-opal", "moonstone", "morganite-oval", "moss-agate", "orange-radiant",
    "padparadscha-oval", "padparadscha-sapphire", "peridot", "pink-emerald-cut", "pink-opal",
    "pink-round", "pink-spinel-cushion", "prasiolite", "prehnite", "purple-cabochon",
    "purple-oval", "purple-spinel-trillion", "purple-square-cushion", "raw-beryl",
    "raw-citrine", "red-diamond", "red-spinel-square-emerald-cut", "rhodonite", "rock-quartz",
    "rose-quartz", "ruby", "ruby-diamond-profile", "sphalerite", "spinel", "star-cabochon",
    "stilbite", "sunstone", "super-seven", "tanzanite-trillion", "tigers-eye", "tourmaline",
    "tourmaline-laser-cut", "unakite", "white-square", "yellow-baguette", "yellow-beryl-oval",
    "yellow-heart", "yellow-jasper", "zircon", "zoisite",
];

/// Gems by name. It is a hash map since each state on the wire has about a hundred to look up.
static BY_NAME: LazyLock<FxHashMap<&str, Gem>> =
    LazyLock::new(|| NAMES.into_iter().zip((0..).map(Gem)).collect());

/// One of the 102 gems.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("{}", self.name())]
pub struct Gem(u8);

impl Gem {
    /// The name in JSON.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

impl FromStr for Gem {
    type Err = UnknownWord;

    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        let found = BY_NAME.get(word).or_else(|| BY_NAME.get(&*word.to_ascii_lowercase())).copied();
        found.ok_or_else(|| {
            UnknownWord::new("gem", word, "one of the 102 gem names, such as zircon")
        })
    }
}

/// The unordered pair of gems on a tile.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Treasure(pub Gem, pub Gem);

impl Treasure {
    /// The treasure that a deal gives its `index`-th tile. The first 5,100 are all different,
    /// which covers the largest board. Records rely on this sequence never changing.
    pub(crate) fn standard(index: usize) -> Self {
        let count = NAMES.len();
        // Strides coprime to 102 and 50 visit every first gem and every gap, well mixed.
        let first = index * 37 % count;
        let gap = 1 + (first * 7 + index / count) % 50;
        Self(Gem(first as u8), Gem(((first + gap) % count) as u8))
    }
}

impl PartialEq for Treasure {
    fn eq(&self, other: &Self) -> bool {
        (self.0, self.1) == (other.0, other.1) || (self.0, self.1) == (other.1, other.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_gem_is_found_by_its_name() {
        for name in NAMES {
            assert_eq!(name.parse::<Gem>().unwrap().name(), name);
        }
    }

    #[test]
    fn standard_treasures_are_distinct_on_the_largest_board() {
        let pairs = (0..=64 * 64).map(Treasure::standard);
        let distinct: HashSet<_> = pairs.map(|Treasure(a, b)| (a.min(b), a.max(b))).collect();
        assert_eq!(distinct.len(), 64 * 64 + 1);
    }
}
