//! The simulator's Reset button, which many bots wait for between their runs.

use crate::run::{Effect, Motion};

/// This many `wasReset` polls with no motion mean a bot is waiting. Some poll a few times a step.
const IDLE_POLLS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(super) struct ResetButton {
    /// Whether the button is pressed automatically for a waiting bot, as in a contest.
    is_automatic: bool,
    pub(super) is_pressed: bool,
    /// The `wasReset` polls since the last motion or press.
    polls: u32,
    pressed_since_advance: bool,
}

impl ResetButton {
    pub(super) fn new(is_automatic: bool) -> Self {
        Self { is_automatic, ..Self::default() }
    }

    pub(super) fn press(&mut self) {
        (self.is_pressed, self.pressed_since_advance, self.polls) = (true, true, 0);
    }

    /// The answer to `wasReset`.
    pub(super) fn poll(&mut self) -> bool {
        self.polls = self.polls.saturating_add(1);
        if self.is_automatic && self.is_awaited() && !self.pressed_since_advance {
            self.press();
        }
        self.is_pressed
    }

    pub(super) fn note(&mut self, motion: Motion, effect: Effect) {
        self.polls = 0;
        match motion {
            Motion::Reset => self.is_pressed = false,
            Motion::Advance(_) if effect != Effect::Blocked => self.pressed_since_advance = false,
            _ => {}
        }
    }

    pub(super) fn is_awaited(&self) -> bool {
        self.polls >= IDLE_POLLS
    }

    /// Whether the bot of a contest has stayed idle after a press.
    pub(super) fn has_bot_finished(&self) -> bool {
        self.is_automatic && self.is_awaited()
    }
}
