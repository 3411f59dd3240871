use super::*;
use crate::judge::generate::{Plan, PuzzleKind, Settings, Size, Style};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::Action;

fn known(name: &str) -> Settings {
    Settings { format: KnownFormat::named(name), ..Settings::default() }
}

fn custom(input: &str, spellings: [&str; 4]) -> Settings {
    Settings {
        input: input.parse().ok(),
        spellings: Some(spellings.map(String::from)),
        length: Some(0..=7),
        ..Settings::default()
    }
}

fn read(plan: &Plan, input: impl Into<Vec<u8>>) -> Result<String, String> {
    let case = plan.read(Source::from_bytes("1.in", input));
    case.map(|case| case.statements()).map_err(|error| error.to_string())
}

/// The input for a start board and operations that are written as a script.
fn express(settings: Settings, init: &str, operations: &str) -> Result<String, Inexpressible> {
    let mut machine = Machine::new();
    machine.step(&crate::parse(init).unwrap()[0]).unwrap();
    let operations = crate::parse(operations).unwrap().into_iter().map(|step| match step.action {
        Action::Operation(operation) => operation,
        Action::Command(_) => panic!("{step} is no operation"),
    });
    let replay = Replay { start: machine.board().clone(), operations: operations.collect() };
    let plan = settings.plan().unwrap();
    plan.express(&Case::Board(replay)).map(|case| plan.format.input(&case))
}

#[test]
fn every_generated_input_reads_back_as_its_case() {
    const DIGITS: [&str; 4] = ["0", "2", "1", "3"];
    let others = [
        Settings { size: Some(Size::Squares(1..=6)), ..known("kickstart") },
        Settings {
            swipes: Some(vec![Direction::Up]),
            style: Some(Style::Swipes),
            ..custom(r"{count} {board}", LETTERS)
        },
        Settings { size: Some(Size::Fixed(2, 5)), ..custom(r"{rows}x{cols}\n{ops}\nend", LETTERS) },
        Settings { size: Some(Size::Fixed(3, 2)), ..custom(r"{cols}\n{board}\n{ops}", DIGITS) },
        Settings {
            puzzle: PuzzleKind::Keypad,
            input: "n={level};".parse().ok(),
            ..Settings::default()
        },
        custom(r"{ops}\n{board}", DIGITS),
        custom(r"{ops}\n0", DIGITS),
        custom(r"{ops}\n{count}\n{board} {sum}", ["<", ">", "^", "v"]),
        custom(r"[{board}]\n{count}:{ops}.", ["go", "go right", "Up", "up"]),
    ];
    let all_known = KNOWN_FORMATS.iter().take(5).map(|format| known(format.name));
    for settings in all_known.chain(others) {
        let plan = Settings { cases: Some(8), ..settings }.plan().unwrap();
        for case in (0..plan.cases).map(|index| plan.case(index).unwrap()) {
            let input = plan.format.input(&case);
            assert_eq!(read(&plan, &*input), Ok(case.statements()), "{input}");
        }
    }
}

#[test]
fn an_input_reads_the_same_however_it_was_saved() {
    let plan = known("kickstart").plan().unwrap();
    let clean = "1\n2 left\n2 2\n0 4\n";
    let utf16 =
        format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let saved: [&[u8]; 6] = [
        b"\xEF\xBB\xBF1\r\n2 left\r\n2 2\r\n0 4\r\n\r\n",
        b"1\r2 left\r2 2\r0 4",
        b"\n1\n\n2\tLEFT \n  2   2\n  0   4  \n",
        "1\n2\u{A0}left\n2\u{A0}2\n0 4\n".as_bytes(),
        b"1 2 left 2 2 0 4",
        &utf16,
    ];
    for input in saved {
        assert_eq!(read(&plan, input).unwrap(), "init [\n  2 2\n  0 4\n]\nL\n");
    }
    let script = "# a game\nLlu, right; P (1, 2) 4 # done";
    assert_eq!(
        read(&known("4096-ii").plan().unwrap(), script).unwrap(),
        "init\nL\nL\nU\nR\nP 1 2 4\n"
    );
}

#[test]
fn an_input_that_does_not_fit_is_an_error_with_its_place() {
    let rows = "2 0 0 2\n4 16 8 2\n2 64 32 4\n";
    let mistakes = [
        (
            "kattis",
            format!("{rows}2 2 2 2\n"),
            "4:8",
            "expected `0`, `2`, `1` or `3`, but found the end",
        ),
        ("kattis", format!("{rows}2 2 2 2\n7\n"), "5:1", "but found `7`"),
        ("kattis", format!("{rows}2 2 2 2\nP 1 1 2\n"), "5:1", "but found `P`"),
        ("kattis", format!("{rows}2 2 2 2\n0\n1\n"), "6:1", "must have exactly 1 operation"),
        ("kattis", format!("{rows}2 2 2\n0\n"), "4:1", "this row has 3 cells"),
        ("kattis", format!("{rows}2 2 2 2 2\n"), "4:1", "this row has 5 cells"),
        ("kattis", format!("{rows}2 6 2 2\n0\n"), "4:3", "`6` is not a tile"),
        ("kattis", format!("{rows}2 -2 2 2\n0\n"), "4:3", "row 4, column 2, but found `-2`"),
        ("kattis", String::new(), "1:1", "row 1, column 1, but found the end"),
        ("kickstart", "12 left\n2 2\n0 4\n".into(), "1:1", "expected `1`, but found `12`"),
        ("boj-12100", "65\n".into(), "1:1", "must be from 1 to 64"),
        ("boj-12100", "1\n2\n2\n".into(), "3:1", "unexpected `2`"),
        ("line", "2 2 2 2 2\n".into(), "1:1", "this row has 5 cells"),
        ("4096-ii", "L\nP 5 1 2\n".into(), "2:1", "off the 4x4 board"),
        ("4096-ii", "L\nrigth\n".into(), "2:1", "but found `rigth`"),
        ("4096-ii", format!("P 1 1 {0}\nP 1 2 {0}\nL\n", 1_u64 << 63), "3:1", "larger than 2^63"),
    ];
    for (format, input, place, words) in mistakes {
        let error = read(&known(format).plan().unwrap(), &*input).expect_err(&input);
        let start = format!("1.in:{place}: error[ops::bad_input]: ");
        assert!(error.starts_with(&start) && error.contains(words), "{error}");
    }
    let counted = custom(r"{ops}\n{count}", LETTERS).plan().unwrap();
    assert!(read(&counted, "L\nR\n3\n").unwrap_err().contains("makes it 2"));
}

#[test]
fn a_case_is_padded_with_operations_that_a_generated_case_could_hold() {
    let four = Settings { length: Some(4..=4), ..Settings::default() };
    assert_eq!(express(four.clone(), "init", "L U").unwrap(), "P 3 3 16\nP 3 3 16\nL\nU\n");
    let empty = Settings { size: Some(Size::Fixed(2, 2)), ..four };
    assert_eq!(express(empty, "init [0 2 / 4 0]", "L").unwrap(), "P 1 2 2\nP 1 2 2\nP 2 1 4\nL\n");
}

#[test]
fn a_format_without_puts_gets_them_as_part_of_the_board() {
    assert_eq!(
        express(known("kickstart"), "init 2x2", "P 1 2 8 D").unwrap(),
        "1\n2 down\n0 8\n0 0\n"
    );
}

#[test]
fn a_case_that_the_format_cannot_express_has_a_reason() {
    let cases = [
        ("4096-ii", "init 3x3", "L", "its board is 3x3, but the format's is 4x4"),
        ("4096-ii", "init empty", "L", "it has a start board of its own"),
        ("4096-ii", "init", &"L".repeat(1001), "it has 1001 operations"),
        ("kattis", "init", "L R", "it has 2 operations, but the format has exactly 1"),
        ("kattis", "init", "", "it has 0 operations"),
        ("kattis", "init", "L P 1 1 2", "it needs a `P`"),
        ("kickstart", "init 2x3", "L", "its board is 2x3, but the format's is square"),
        ("line", "init [2 2 0 0]", "R", "it swipes right"),
    ];
    for (format, init, operations, reason) in cases {
        let actual = express(known(format), init, operations).unwrap_err().to_string();
        assert!(actual.starts_with(reason), "{actual}");
    }
}
