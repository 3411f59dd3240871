//! What `:save` keeps, and what it says.

use super::{Path, TestHost, typed};

const SUITE: &str = "\
# Week 1
init [2 2 4]
test \"a\"  # easy
L  # merges
expect score = 4

# The other way
test \"b\"
R
expect max = ?
";

const SAVE: &str = ":save script --force";
const NEW_CASE: &str = "test \"c\"; R; expect score = ?";
const NEW_CASE_SAVED: &str = "\ntest \"c\"\nR\nexpect score = 4\n";

/// The script's text after a session in which no `:save` was refused.
#[track_caller]
fn edited(script: &str, entries: &[&str]) -> String {
    let host = TestHost::with_script(script).typed(entries);
    assert_ne!(host.errors.last(), Some(&"ops::usage"), "{entries:?}");
    assert!(!host.errors.contains(&"ops::file_exists"), "{entries:?}");
    host.files[Path::new("script")].clone()
}

#[test]
fn the_loaded_script_keeps_its_text_wherever_it_stands() {
    for steps in 0..=7 {
        let moves = vec![":step"; steps];
        assert_eq!(edited(SUITE, &[&moves[..], &[SAVE]].concat()), SUITE);
    }
}

#[test]
fn a_case_typed_anywhere_after_the_set_up_goes_at_the_end() {
    let suite = SUITE.replace('?', "4");
    for place in [":step", ":goto a", ":goto 5", ":goto b", ":continue"] {
        let text = edited(&suite, &[place, NEW_CASE, SAVE]);
        assert_eq!(text, format!("{suite}{NEW_CASE_SAVED}"), "{place}");
    }
}

#[test]
fn typed_lines_go_where_they_were_typed() {
    let text = edited(SUITE, &[":goto 8", "U; expect sum = ?", SAVE]);
    assert_eq!(text, SUITE.replace("= 4\n", "= 4\nU\nexpect sum = 8\n"));
    assert_eq!(edited("LRU", &[":step 2", "D", SAVE]), "LR\nD\nU\n");
    assert_eq!(edited("# a\nL\n", &["D", SAVE]), "# a\nD\nL\n");
    for grid in [
        "init\n2 0\n0 4\n",
        "init\n+---+---+\n| 2 | 4 |\n+---+---+\n",
    ] {
        let text = edited(&format!("{grid}L\n"), &[":step", "D", SAVE]);
        assert_eq!(text, format!("{grid}D\nL\n"));
    }
}

#[test]
fn a_saved_case_stays_after_going_back_and_is_not_saved_twice() {
    let entries = [
        ":goto a",
        NEW_CASE,
        SAVE,
        "U",
        ":save script",
        ":reset",
        SAVE,
    ];
    assert_eq!(
        edited(SUITE, &entries),
        format!("{SUITE}{NEW_CASE_SAVED}U\n")
    );
}

#[test]
fn added_lines_end_as_those_of_the_script_do() {
    let entries = [":step", "D", SAVE, "R", ":save script"];
    assert_eq!(edited("L\r\nU\r\n", &entries), "L\r\nD\r\nR\r\nU\r\n");
}

#[test]
fn a_typed_case_does_not_take_the_name_of_a_later_one() {
    let text = edited(SUITE, &[":goto a", "test \"b\"", SAVE]);
    assert_eq!(text, format!("{SUITE}\ntest \"b (2)\"\n"));
}

#[test]
fn the_loaded_script_is_left_alone_if_a_case_cannot_be_added() {
    for (script, reason) in [(SUITE, "its set-up"), ("L\npritn\n", "a syntax error")] {
        let host = TestHost::with_script(script).typed(&[NEW_CASE, SAVE]);
        assert!(host.last_error_message.ends_with(reason), "{reason}");
        assert_eq!(host.files[Path::new("script")], script);
    }
}

#[test]
fn saving_says_what_it_left_out_or_renamed() {
    let case = "test \"a\"; L; expect score = 5";
    let host = TestHost::with_script(SUITE).typed(&[":goto b", case, ":save saved"]);
    for message in [
        "left out script from line 9 on\n",
        "left out 1 failed check: `expect score = 5`\n",
        "renamed 1 case: `a (2)`\n",
        "passes over saved, which lacks `.ops`\n",
    ] {
        assert!(host.stderr.contains(message), "{}", host.stderr);
    }
}

#[test]
fn saving_again_needs_force_only_to_drop_a_case() {
    let entries = ["test \"a\"", ":save saved", "test \"b\"", ":save saved"];
    let both = "test \"a\"\n\ntest \"b\"\n";
    assert_eq!(typed(&entries).saved(), both);

    let refused = typed(&[&entries[..], &[":goto a", ":save saved"]].concat());
    assert_eq!(refused.saved(), both);
    assert!(refused.last_help.ends_with("drops 1 case: `b`"));

    let forced = typed(&[&entries[..], &[":goto a", ":save saved --force"]].concat());
    assert_eq!(forced.saved(), "test \"a\"\n");
    assert!(forced.stderr.contains("saved no longer has 1 case: `b`"));
}

#[test]
fn a_long_list_is_shown_whole() {
    let host = typed(&[&"LR".repeat(30), ":list", ":save saved"]);
    assert_eq!(host.saved().lines().count(), 60);
    assert!(host.stderr.contains(host.saved()), "{}", host.stderr);
}
