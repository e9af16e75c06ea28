//! Finds where a game was won and lost, by comparing each turn with the best its player had.

use derive_more::Display;
use serde::Serialize;

use crate::game::{Answer, Call, Game};
use crate::strategy::training::{Network, Reviewer};
use crate::strategy::{Effort, Euclid, Strategy};
use crate::turn::Turn;

/// Analyses a game as it is given the players' answers.
///
/// The best turn is found from only what the player was shown. Chances of winning also use the
/// score and the number of goals left. Neither uses a rival's goal or a goal not yet dealt.
///
/// ```
/// use maze_labyrinth::referee::play_unguarded;
/// use maze_labyrinth::{Analyser, Deal, Euclid, Size, StrategyPlayer};
///
/// let mut game = Deal::new(Size::STANDARD, 2, 3)?.game(5);
/// let (mut analyser, mut turns) = (Analyser::new(game.clone()), Vec::new());
/// let mut players = [StrategyPlayer::new("a", Euclid), StrategyPlayer::new("b", Euclid)];
/// play_unguarded(&mut game, &mut players, |_, answer| turns.extend(analyser.answer(answer)));
///
/// assert_eq!(turns.len(), game.turns() as usize);
/// assert!(turns.iter().any(|turn| turn.loss > 0.0));
/// # Ok::<(), maze_labyrinth::DealError>(())
/// ```
pub struct Analyser(Reviewer);

/// The analysis of one turn, with turns represented as `T`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AnalysedTurn<T = Turn> {
    /// The turn's number among all the players' turns, from 1.
    #[serde(rename = "turn")]
    pub number: u32,
    /// Whose turn it was.
    pub seat: usize,
    /// What the player chose, legal or not; none if it failed to answer.
    #[serde(rename = "move")]
    pub played: Option<T>,
    /// The best turn that the search found, or the one played if that is as good.
    pub best: T,
    /// The player's chance of winning after its turn, from 0 to 1.
    pub chance: f32,
    /// How much greater the chance of winning would be after the best turn.
    pub loss: f32,
    /// How bad that loss is, if it is large.
    pub grade: Option<Grade>,
    /// Whether some move ended on the player's goal.
    pub goal_within_reach: bool,
    /// Whether the goal was within reach, and the player did not move to it.
    pub missed_goal: bool,
}

/// A turn that gave up much of the chance of winning.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[display(rename_all = "lowercase")]
pub enum Grade {
    /// The turn lost 8 percentage points or more.
    Mistake,
    /// The turn lost 20 percentage points or more.
    Blunder,
}

impl AnalysedTurn {
    /// Converts the played and the best turn with `write`.
    pub fn map<T>(self, write: impl Fn(Turn) -> T) -> AnalysedTurn<T> {
        let Self { number, seat, chance, loss, grade, goal_within_reach, missed_goal, .. } = self;
        let (played, best) = (self.played.map(&write), write(self.best));
        AnalysedTurn {
            number,
            seat,
            played,
            best,
            chance,
            loss,
            grade,
            goal_within_reach,
            missed_goal,
        }
    }
}

impl Analyser {
    /// Follows a game from `start`, before its first call.
    pub fn new(start: Game) -> Self {
        Self(Reviewer::new(start, Effort::DEFAULT, &Network::shipped()))
    }

    /// The best turn for `seat`, which is to move after `answers`, using only what it has been
    /// shown. Playing this turn is analysed as no loss.
    pub fn hint(start: Game, answers: &[Answer], seat: usize) -> Option<Turn> {
        let Self(mut reviewer) = Self::new(start);
        let is_due = |it: &Reviewer| it.game().due().is_some_and(|(due, _)| due == seat);
        for answer in answers {
            if let (&Answer::Turn(turn), true) = (answer, is_due(&reviewer)) {
                reviewer.follow(turn);
            }
            reviewer.answer(answer);
        }
        is_due(&reviewer).then(|| Some(reviewer.review(None)?.best))?
    }

    /// The game after the answers so far.
    pub fn game(&self) -> &Game {
        self.0.game()
    }

    /// Applies the answer to the call that is due. If the call was for a turn, analyses that turn.
    pub fn answer(&mut self, answer: &Answer) -> Option<AnalysedTurn> {
        let analysed = self.analyse(answer);
        self.0.answer(answer);
        analysed
    }

    fn analyse(&mut self, answer: &Answer) -> Option<AnalysedTurn> {
        let review = self.0.review(Some(answer))?;
        let game = self.0.game();
        let (seat, Call::TakeTurn(state)) = game.due()? else { return None };
        let goal = game.players().find(|&(other, ..)| other == seat)?.2.goal;
        let goal_within_reach = Euclid.choose(state, goal).ends_on(goal);
        let [chance, best_chance] =
            [review.chance, review.best_chance].map(|it| it.value(&Network::shipped()));
        let loss = (best_chance - chance).max(0.0);
        Some(AnalysedTurn {
            number: game.turns() + 1,
            seat,
            played: if let &Answer::Turn(turn) = answer { Some(turn) } else { None },
            best: review.best,
            chance,
            loss,
            grade: (loss >= 0.08).then_some(if loss >= 0.2 {
                Grade::Blunder
            } else {
                Grade::Mistake
            }),
            goal_within_reach,
            missed_goal: goal_within_reach && !review.turn.ends_on(goal),
        })
    }
}
