use super::*;
use crate::board::{Board, Tile};
use crate::judge::generate::{BoardPlan, Format, Puzzle, Replay, Style};
use crate::language::syntax::Action;

fn plan(seed: u64, start: Board) -> Plan {
    let format = Format {
        input: "{ops}".parse().unwrap(),
        answer: r"{board}\n{sum}".parse().unwrap(),
        spellings: ["L", "R", "U", "D"].map(String::from),
    };
    let puzzle =
        Puzzle::Board(BoardPlan { start, style: Style::Mixed, max_tile: Tile::with_bits(11) });
    Plan { puzzle, cases: 24, seed, length: 100..=100, format }
}

fn read(input: &[u8], start: &Board) -> Case {
    let statements = crate::parse(str::from_utf8(input).unwrap()).unwrap();
    let operations = statements.iter().map(|statement| match statement.action {
        Action::Operation(operation) => operation,
        Action::Command(_) => panic!("an input holds only operations"),
    });
    Case::Board(Replay { start: start.clone(), operations: operations.collect() })
}

#[test]
fn every_board_bug_shrinks_to_six_operations_from_several_seeds() {
    let forms = bugs::forms().filter(|(_, form)| form.subject() != Subject::Count);
    for ((bug, form), seed) in forms.flat_map(|form| (1..=4).map(move |seed| (form, seed))) {
        let start = if seed % 2 == 0 { Board::empty(4, 4) } else { Board::puzzle() };
        let plan = plan(seed, start.clone());
        let solution = |input: &[u8], _| {
            assert_eq!(input.split(|&byte| byte == b'\n').count(), 101, "the length is kept");
            let output = plan.format.answer(&read(input, &start), Some(form)).unwrap();
            Ok(Attempt { output, errors: String::new(), end: End::Finished })
        };
        let Some(finding) = stress(&plan, &solution, 1, &|| {}).unwrap().finding else {
            panic!("{} {seed}", bug.name)
        };
        assert_eq!(finding.bug().map(|found| found.name), Some(bug.name));
        let Case::Board(small) = finding.case else { panic!("it is a board") };
        assert!(small.operations.len() <= 6, "{} from seed {seed}: {small:?}", bug.name);
    }
}
