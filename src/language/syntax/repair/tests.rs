use super::tokens::LooseStatement;
use super::trial::parses;
use super::vocabulary::{is_misspelling, split_point, statement_meant};

fn texts(line: &str) -> Vec<String> {
    LooseStatement::of_text(line)
        .unwrap()
        .tokens
        .into_iter()
        .map(|token| token.text)
        .collect()
}

#[test]
fn tokens_are_written_as_a_script_would_write_them() {
    assert_eq!(
        texts("game.moveLeft('U') // no"),
        ["game", ".", "move", "left", "(", "U", ")"]
    );
    assert_eq!(
        texts("10**9 + 7, 1 << 10, 2.0, 7LL, 4 by 3; L"),
        ["10^9+7", ",", "2^10", ",", "2", ",", "7", ",", "4x3"]
    );
}

#[test]
fn a_word_that_may_mean_something_else_is_no_misspelling() {
    assert!(is_misspelling("pritn", "print") && is_misspelling("exp", "expect"));
    for (word, known) in [
        ("leftu", "left"),
        ("best", "test"),
        ("west", "test"),
        ("min", "max"),
    ] {
        assert!(!is_misspelling(word, known), "{word}");
    }
    assert_eq!(
        statement_meant("assert").map(|(keyword, _)| keyword),
        Some("expect")
    );
    assert_eq!(
        [split_point("printsum"), split_point("download")],
        [Some(5), None]
    );
}

#[test]
fn a_trial_fails_if_any_statement_is_broken() {
    assert!(parses("L; print sum"));
    assert!(!parses("L; P 1 1 6"));
}
