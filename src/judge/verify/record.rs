//! What a game drew while it was played. It is judged from this record alone.

use crate::board::Direction;

pub(crate) struct GameStart {
    pub screen: String,
    /// Whether a swipe had to be typed first, so that this may not be the first board.
    pub is_after_swipe: bool,
}

pub(crate) struct KeyPress {
    pub direction: Direction,
    /// The screen when the wait for an answer ended.
    pub screen: String,
    /// The screens that came and went during that wait. They are kept only if `screen` is unexpected.
    pub passing_screens: Vec<String>,
    /// Whether the game printed more than the echo of the key.
    pub has_drawn: bool,
    /// Whether the key was typed a second time, since the board stayed as it was.
    pub was_repeated: bool,
    /// Whether the wait was for a legal board. Before there is a reading, it is only for a pause.
    pub was_awaited: bool,
}

pub(crate) struct GameEnd {
    pub kind: EndKind,
    /// The screen as the game last drew it, without the echo of any later keys.
    pub screen: String,
    /// Whether anything was typed while the program ran.
    pub had_input: bool,
}

pub(crate) enum EndKind {
    /// The program ended with status 0.
    Exited,
    /// It ended with another status, which is given in words.
    Failed(String),
    /// It was ended by a signal, which is given in words.
    Killed(String),
    /// It still runs, but its game does not go on.
    Stalled,
    /// It prints without end.
    Flooded,
}
