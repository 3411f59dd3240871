//! Finding the score in a game's text, by its label.

use super::reading::{LineTokenKind, TextToken, TokenLine};

/// A label with one of these words before it belongs to another number, as in `High score`.
const OTHER_SCORES: [&str; 10] = [
    "best", "high", "highest", "hi", "top", "max", "record", "target", "last", "previous",
];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone)]
pub(super) struct ScoreLabel(String);

impl ScoreLabel {
    /// Of a label such as `Your points:`, only the last word counts.
    pub fn new(label: Option<&str>) -> Self {
        let mut words = label
            .unwrap_or_default()
            .split(|character: char| !character.is_alphanumeric());
        let word = words.rfind(|word| !word.is_empty()).unwrap_or("score");
        Self(word.to_lowercase())
    }

    /// The score whose label is on the line `index`.
    pub fn score_at(&self, lines: &[TokenLine], index: usize) -> Option<u64> {
        let line = &lines[index];
        for (position, token) in line.iter().enumerate() {
            let before = &line[..position];
            let after = &line[position + 1..];
            if !self.matches(token) || is_other_score(before, token) {
                continue;
            }
            let score = number_after(after)
                .or_else(|| number_below(&lines[index + 1..], line, token))
                .or_else(|| number_before(before, token, after));
            if score.is_some() {
                return score;
            }
        }
        None
    }

    fn matches(&self, token: &TextToken) -> bool {
        token.is_word()
            && (token.text.eq_ignore_ascii_case(&self.0)
                || (!token.text.is_ascii() && token.text.to_lowercase() == self.0))
    }
}

/// Finds the score on one screen after another.
pub(super) struct ScreenScores {
    label: ScoreLabel,
    /// The fewest lines that have stood below a score.
    least_depth: usize,
    /// The height of the board. A score that stands this much higher than usual belongs to an
    /// earlier board.
    board_rows: usize,
}

impl ScreenScores {
    pub fn new(label: ScoreLabel, board_rows: usize) -> Self {
        Self {
            label,
            least_depth: usize::MAX,
            board_rows,
        }
    }

    /// Takes a screen on which the game has come to rest, to learn where its score stands.
    pub fn learn_from(&mut self, screen: &[TokenLine]) {
        if let Some(depth) = self.depth_of_last(screen) {
            self.least_depth = self.least_depth.min(depth);
        }
    }

    /// The lowest score on a screen, unless it belongs to an earlier board.
    pub fn current(&self, screen: &[TokenLine]) -> Option<u64> {
        let depth = self.depth_of_last(screen)?;
        if depth >= self.least_depth.saturating_add(self.board_rows) {
            return None;
        }
        self.label.score_at(screen, screen.len() - 1 - depth)
    }

    /// How many lines stand below the lowest score.
    fn depth_of_last(&self, screen: &[TokenLine]) -> Option<usize> {
        let mut from_bottom = (0..screen.len()).rev();
        from_bottom.position(|index| self.label.score_at(screen, index).is_some())
    }
}

fn is_other_score(before: &[TextToken], label: &TextToken) -> bool {
    let Some(word) = before.iter().rfind(|token| token.is_value()) else {
        return false;
    };
    label.start - word.end <= 1 && names_other_score(word)
}

fn names_other_score(word: &TextToken) -> bool {
    let mut others = OTHER_SCORES.iter();
    others.any(|other| word.text.eq_ignore_ascii_case(other))
}

/// The number in `Score: 120` or `your score is 120`, but not in `score 2048 to win`.
fn number_after(tokens: &[TextToken]) -> Option<u64> {
    let position = tokens.iter().position(|token| !is_filler(token))?;
    if let [number, word, ..] = tokens
        && position == 0
        && word.is_word()
        && word.start - number.end <= 1
        && word.text.starts_with(char::is_lowercase)
    {
        return None;
    }
    leading_number(&tokens[position..])
}

/// Whether a token may stand between a label and its number. A bar ends the label's box.
fn is_filler(token: &TextToken) -> bool {
    token.text == "is" || !(token.is_value() || token.text.starts_with(BARS))
}

/// The number under a label that stands alone, as the heading of a box does.
fn number_below(lines: &[TokenLine], own_line: &[TextToken], label: &TextToken) -> Option<u64> {
    const MAX_LINES_DOWN: usize = 2;
    let near_label = own_line
        .iter()
        .filter(|token| token.overlaps(label.start.saturating_sub(2), label.end + 2));
    if near_label.filter(|token| token.is_value()).count() > 1 {
        return None;
    }
    for line in lines.iter().take(MAX_LINES_DOWN) {
        let under_label = line
            .iter()
            .position(|token| token.is_value() && token.overlaps(label.start, label.end));
        if let Some(position) = under_label {
            return leading_number(&line[position..]);
        }
    }
    None
}

/// The number in `120 pts`, but not in `best: 120 pts`.
fn number_before(before: &[TextToken], label: &TextToken, after: &[TextToken]) -> Option<u64> {
    let (number, earlier) = before.split_last()?;
    let last_word = earlier.iter().rfind(|token| token.is_value());
    let is_in_sentence = after
        .first()
        .is_some_and(|next| next.is_word() && next.start - label.end <= 1);
    if label.start - number.end > 1 || is_in_sentence || last_word.is_some_and(names_other_score) {
        return None;
    }
    leading_number(&[*number])
}

/// The whole number that the tokens start with, which may be written `1,024`.
fn leading_number(tokens: &[TextToken]) -> Option<u64> {
    let LineTokenKind::Number(mut value) = tokens.first()?.kind else {
        return None;
    };
    let mut rest = &tokens[1..];
    while let [comma, group, later @ ..] = rest
        && comma.text == ","
        && group.start == comma.end
        && group.text.len() == 3
        && let LineTokenKind::Number(digits) = group.kind
    {
        value = value.checked_mul(1000)?.checked_add(digits)?;
        rest = later;
    }
    Some(value)
}
