//! Parses one line of the protocol, accepting exactly what mms accepts.

use crate::geometry::Heading;
use crate::run::Motion;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command<'a> {
    Width,
    Height,
    Goals,
    WasReset,
    /// `getStat`, with a name that is not checked yet.
    Stat(&'a [u8]),
    /// Whether a wall stands `eighths` of a turn to the right, as far as `half_steps`.
    Wall {
        eighths: u8,
        half_steps: u32,
    },
    Move(Motion),
    /// `moveForwardHalf`, which a block maze refuses whatever its length.
    HalfSteps(u32),
    Draw(DrawCommand<'a>),
}

/// A cell as a bot names it, which may be outside the maze.
pub(super) type BotCell = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DrawCommand<'a> {
    Wall(BotCell, Heading, bool),
    Color(BotCell, Option<u8>),
    Text(BotCell, &'a [u8]),
    ClearColors,
    ClearTexts,
}

const COLORS: &[u8] = b"kbacgorwyBCAGORVY";

impl<'a> Command<'a> {
    /// `None` for an invalid line. `line` has no carriage return or line feed.
    #[inline(always)]
    pub(super) fn parse(line: &'a [u8]) -> Option<Self> {
        if line.starts_with(b"set") || line.starts_with(b"clear") {
            return parse_draw_command(line).map(Self::Draw);
        }
        let mut words = words(line);
        let (name, argument) = (words.next()?, words.next());
        if words.next().is_some() {
            return None;
        }
        // A count that is not a number reads as 0, and all counts below 1 act alike.
        let count = argument.map_or(1, |word| integer(word).unwrap_or(0).max(0) as u32);
        let wall = |eighths| Self::Wall { eighths, half_steps: count.max(1) };
        Some(match (name, argument) {
            (b"wallFront", _) => wall(0),
            (b"wallFrontRight", _) => wall(1),
            (b"wallRight", _) => wall(2),
            (b"wallBackRight", _) => wall(3),
            (b"wallBack", _) => wall(4),
            (b"wallBackLeft", _) => wall(5),
            (b"wallLeft", _) => wall(6),
            (b"wallFrontLeft", _) => wall(7),
            (b"moveForward", _) => Self::Move(Motion::Advance(2 * count)),
            (b"moveForwardHalf", _) => Self::HalfSteps(count),
            (b"turnLeft" | b"turnLeft90", None) => Self::Move(Motion::Left),
            (b"turnRight" | b"turnRight90", None) => Self::Move(Motion::Right),
            (b"turnLeft45", None) => Self::Move(Motion::HalfLeft),
            (b"turnRight45", None) => Self::Move(Motion::HalfRight),
            (b"ackReset", None) => Self::Move(Motion::Reset),
            (b"wasReset", None) => Self::WasReset,
            (b"mazeWidth", None) => Self::Width,
            (b"mazeHeight", None) => Self::Height,
            (b"getGoals", None) => Self::Goals,
            (b"getStat", Some(name)) => Self::Stat(name),
            _ => return None,
        })
    }

    /// Whether it stays within what the player of a block maze can sense and do.
    pub(super) fn is_allowed_on_blocks(self) -> bool {
        match self {
            Self::Wall { eighths, half_steps } => eighths == 0 && half_steps <= 2,
            Self::Move(motion) => motion.is_allowed_on_blocks(),
            Self::HalfSteps(_) | Self::Goals => false,
            Self::Width | Self::Height | Self::WasReset | Self::Stat(_) | Self::Draw(_) => true,
        }
    }
}

#[inline]
fn parse_draw_command(line: &[u8]) -> Option<DrawCommand<'_>> {
    if let Some(arguments) = line.strip_prefix(b"setText ") {
        let mut fields = arguments.splitn(3, |&byte| byte == b' ');
        // If the line has no third space, mms uses the whole line as the text.
        return Some(DrawCommand::Text(bot_cell(&mut fields)?, fields.next().unwrap_or(line)));
    }
    let mut words = words(line);
    let command = match words.next()? {
        b"setColor" => DrawCommand::Color(bot_cell(&mut words)?, Some(color(words.next()?)?)),
        b"setWall" => DrawCommand::Wall(bot_cell(&mut words)?, side(words.next()?)?, true),
        b"clearWall" => DrawCommand::Wall(bot_cell(&mut words)?, side(words.next()?)?, false),
        b"clearColor" => DrawCommand::Color(bot_cell(&mut words)?, None),
        b"clearText" => DrawCommand::Text(bot_cell(&mut words)?, b""),
        b"clearAllColor" => DrawCommand::ClearColors,
        b"clearAllText" => DrawCommand::ClearTexts,
        _ => return None,
    };
    words.next().is_none().then_some(command)
}

#[inline]
fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| byte == b' ').filter(|word| !word.is_empty())
}

#[inline]
fn bot_cell<'a>(words: &mut impl Iterator<Item = &'a [u8]>) -> Option<BotCell> {
    Some((integer(words.next()?)?, integer(words.next()?)?))
}

#[inline]
fn integer(word: &[u8]) -> Option<i32> {
    let digit = |byte: u8| i32::from(byte - b'0');
    match *word {
        // Nearly all that a bot writes is coordinates, so those skip the general parser.
        [ones @ b'0'..=b'9'] => Some(digit(ones)),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some(10 * digit(tens) + digit(ones)),
        _ => str::from_utf8(word).ok()?.parse().ok(),
    }
}

fn color(word: &[u8]) -> Option<u8> {
    COLORS.iter().copied().find(|&letter| word == [letter])
}

fn side(word: &[u8]) -> Option<Heading> {
    Heading::ALL.into_iter().find(|heading| word == [heading.letter() as u8])
}
