use super::*;
use crate::language::machine::{Machine, Value};
use crate::language::syntax::{Action, Command, Query};
use crate::progress::unwatched;

/// What a script prints under each variant of a bug.
fn printed(name: &str, script: &str) -> Vec<String> {
    variants()
        .filter(|(bug, _)| bug.name == name)
        .map(|(_, variant)| printed_under(variant, script))
        .collect()
}

fn printed_under(variant: &Variant, script: &str) -> String {
    let mut machine = Machine::new();
    let mut values = Vec::new();
    for statement in crate::parse(script).unwrap() {
        match &statement.action {
            Action::Operation(operation) => {
                let mut game = machine.game().clone();
                variant.apply(&mut game, *operation).unwrap();
                machine.set_game(game);
            }
            Action::Command(Command::Print(Query::Count(count))) => {
                let number = variant
                    .count(machine.keypad(), count, &mut unwatched)
                    .or_else(|| count.value_on(machine.keypad(), &mut unwatched));
                values.push(Value::Number(number.unwrap()));
            }
            Action::Command(_) => values.extend(machine.step(&statement).unwrap()),
        }
    }
    let output: String = values.iter().map(Value::to_string).collect();
    output.trim_end().replace('\n', " | ")
}

#[test]
fn each_form_of_a_swipe_bug_gives_its_own_row() {
    let check = |name, row: &str, swipe: &str, rows: &[&str]| {
        assert_eq!(
            printed(name, &format!("init [{row}]; {swipe}; print board")),
            rows,
            "{name}"
        );
    };
    check("double-merge", "2 2 4 0", "L", &["8 0 0 0"; 3]);
    check(
        "double-merge",
        "4 2 2 0",
        "L",
        &["4 4 0 0", "8 0 0 0", "8 0 0 0"],
    );
    check(
        "double-merge",
        "2 2 4 4",
        "L",
        &["8 4 0 0", "8 4 0 0", "4 8 0 0"],
    );
    check(
        "wrong-pair",
        "0 2 2 2",
        "R",
        &["0 0 4 2", "0 0 4 2", "0 0 2 4"],
    );
    check(
        "wrong-pair",
        "0 2 2 2",
        "L",
        &["2 4 0 0", "4 2 0 0", "2 4 0 0"],
    );
    check("one-merge-per-line", "2 2 2 2", "L", &["4 2 2 0"]);
    check("merge-before-slide", "2 0 2 0", "L", &["2 2 0 0"]);
    check("gap-after-merge", "2 2 4 0", "L", &["4 0 4 0"]);
    check("merge-through-tile", "2 4 2 0", "L", &["4 4 0 0"]);
    check("far-end-chain", "4 2 2 0", "L", &["8 0 0 0"]);
    check("far-end-chain", "2 2 2 0", "L", &["2 4 0 0"]);
    check("merged-value-blocks", "2 2 4 4", "L", &["4 4 4 0"]);
    check("merged-value-blocks", "2 2 8 8", "L", &["4 16 0 0"]);
    check(
        "no-move",
        "0 2 2 0",
        "R",
        &["0 0 0 4", "0 2 2 0", "0 0 0 4", "0 0 0 4"],
    );
    check("no-merge", "0 2 0 2", "L", &["2 2 0 0"]);
    check("no-slide", "0 2 0 2", "L", &["0 2 0 2", "0 4 0 0"]);
    check("slide-one-cell", "2 2 0 4", "L", &["4 0 4 0"]);
    check(
        "directions-swapped",
        "0 2 0",
        "L",
        &["0 0 2", "2 0 0", "0 0 2"],
    );
}

#[test]
fn each_keypad_bug_gives_its_own_count() {
    assert_eq!(printed("no-stay", "keypad 2"), ["26"]);
    assert_eq!(
        printed("corner-keys", "keypad 2; keypad 2 from J"),
        ["46 | 4"]
    );
    assert_eq!(
        printed("off-by-one-level", "keypad 2; keypad 2 mod 100"),
        ["138 | 38"]
    );
    assert_eq!(
        printed("overflow-32", "keypad 16; keypad 16 mod 10^10"),
        ["1845363752 | 6140331048"; 2]
    );
    assert_eq!(
        printed("overflow-64", "keypad 33"),
        ["6867789050745781264"; 2]
    );
    let [signed, unsigned] = printed("overflow-64", "keypad 32").try_into().unwrap();
    assert_eq!(
        unsigned.parse::<i128>().unwrap() - signed.parse::<i128>().unwrap(),
        1 << 64
    );
}

#[test]
fn every_example_shows_its_form() {
    for (bug, variant) in variants().filter(|(_, variant)| variant.subject() != Subject::Count) {
        let script = format!("{}; print board", variant.example);
        let right = crate::run(&script).unwrap()[0]
            .to_string()
            .trim_end()
            .replace('\n', " | ");
        let index = bug
            .variants
            .iter()
            .position(|other| other.variety == variant.variety)
            .unwrap();
        assert_ne!(printed(bug.name, &script)[index], right, "{}", bug.name);
    }
}

#[test]
fn the_manual_lists_each_bug_with_its_explanation() {
    let manual = include_str!("../../../docs/bugs.md");
    let (catalogue, _) = manual.split_once("## Findings").unwrap();
    let rows: Vec<_> = catalogue
        .lines()
        .filter(|line| line.starts_with("| `"))
        .collect();
    assert_eq!(rows.len(), CATALOGUE.len());
    for (row, bug) in rows.into_iter().zip(CATALOGUE) {
        let [_, name, explanation, example, _] =
            row.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        assert_eq!(
            (name.trim_matches('`'), explanation),
            (bug.name, bug.explanation)
        );

        let script = match example.split('`').collect::<Vec<_>>()[..] {
            [_, script, " gives ", _, _] => format!("{script}; print"),
            [_, line, swipe, _, _] => format!("init [{line}]; {}; print", &swipe[1..2]),
            _ => panic!("{row}"),
        };
        let script = match script.strip_suffix("; print") {
            Some(count) if count.starts_with("keypad") => count.to_owned(),
            _ => script + " board",
        };
        let shown = example.rsplit('`').nth(1).unwrap().replace(" / ", " | ");
        assert!(printed(bug.name, &script).contains(&shown), "{row}");
    }
}
