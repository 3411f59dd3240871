use super::*;
use crate::judge::case::{Case, Replay};
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::Action;

fn named(name: &str) -> Format {
    Plan::of(&format!("format = '{name}'")).format
}

fn read(format: &Format, input: impl Into<Vec<u8>>) -> Result<String, String> {
    let cases = format.read_input(Source::from_bytes("1.in", input));
    cases
        .map(|cases| statements(&cases))
        .map_err(|error| error.to_string())
}

fn statements(cases: &[Case]) -> String {
    cases.iter().map(Case::statements).collect()
}

/// The input for a start board and operations that are written as a script.
fn express(format: &Format, init: &str, operations: &str) -> Result<String, Inexpressible> {
    let mut machine = Machine::new();
    machine.step(&crate::parse(init).unwrap()[0]).unwrap();
    let mut replay = Replay {
        start: machine.board().clone(),
        operations: Vec::new(),
    };
    for step in crate::parse(operations).unwrap() {
        let Action::Operation(operation) = step.action else {
            panic!("{step} is no operation");
        };
        replay.operations.push(operation);
    }
    format
        .express(&Case::Board(replay))
        .map(|case| format.write_input(&[case]))
}

#[test]
fn every_generated_input_reads_back_as_its_cases() {
    let short = [
        r"input = '{count} {board}'; swipes = 'U'; style = 'swipes'",
        r"input = '{rows}x{cols}\n{ops}\nend'; size = '1..3x2..5'",
        r"input = '{cols}\n{board}\n{ops}'; size = '3x1..4'; spell = '0,2,1,3'",
        r"input = '{ops}\n{board}'; spell = '0,2,1,3'",
        r"input = '{ops}\n0'; spell = '0,2,1,3'",
        r"input = '{ops}\n{count}\n{board} {sum}'; spell = '<,>,^,v'",
        r"input = '[{board}]\n{count}:{ops}.'; spell = 'go,go right,Up,up'",
        r"input = '{board}\n{ops}'; join = ''",
        r"input = '{board}\n{ops}'; join = ''; style = 'mixed'",
        r"input = '{board}\n{ops}, stop'; join = ', '",
        r"input = '#{index}\n{board}\n{ops}'; batch = '1..5'",
        r"input = '{count}\n{ops}'; batch = 3; spell = '0,2,1,3'",
        r"input = '{board}\n{ops}'; tiles = '1,2,12,X,x,#,-1'; reference = 'none'",
    ];
    let others = [
        "batch = 3; length = 5",
        "batch = 3; length = '1..9'; join = ''",
        r"input = '{board}\n{ops}'; batch = 3; length = '1..9'; join = ' '; spell = '0,2,1,3'",
        "puzzle = 'keypad'; input = 'n={level}.'",
        "puzzle = 'keypad'; input = '{index}: {from} {level}'; batch = '1..20'",
    ];
    let built_in = ["4096-ii", "kattis", "kickstart", "line", "boj-12100"]
        .into_iter()
        .map(|name| format!("format = '{name}'"));
    let short = short.map(|options| format!("{options}; length = '0..7'"));
    for options in built_in.chain(short).chain(others.map(String::from)) {
        let plan = Plan::of(&format!("{options}; cases = 12"));
        for cases in (0..plan.cases).map(|index| plan.batch(index).unwrap()) {
            let input = plan.format.write_input(&cases);
            assert_eq!(
                read(&plan.format, &*input),
                Ok(statements(&cases)),
                "{options}\n{input}"
            );
            assert!(
                cases.iter().all(|case| plan.format.check(case).is_ok()),
                "{options}"
            );
        }
    }
}

#[test]
fn an_input_reads_the_same_however_it_was_saved() {
    let plan = named("kickstart");
    let clean = "1\n2 left\n2 2\n0 4\n";
    let utf16 = format!("\u{FEFF}{clean}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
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
        read(&named("4096-ii").unpadded(), script).unwrap(),
        "init\nL\nL\nU\nR\nP 1 2 4\n"
    );
}

/// Asserts that a built-in format refuses an input at `line:column`, with these words.
#[track_caller]
fn assert_refused(format: &str, input: &str, place: &str, words: &str) {
    let error = read(&named(format), input).expect_err(input);
    let start = format!("1.in:{place}: error[ops::bad_input]: ");
    assert!(error.starts_with(&start), "{error}");
    assert!(error.contains(words), "{error}");
}

#[test]
fn a_mistake_in_a_board_or_a_swipe_is_an_error_with_its_place() {
    let first_rows = "2 0 0 2\n4 16 8 2\n2 64 32 4\n";
    let endings = [
        (
            "2 2 2 2\n",
            "4:8",
            "it has 0 operations, but the format has exactly 1",
        ),
        ("2 2 2 2\n7\n", "5:1", "but found `7`"),
        ("2 2 2 2\nP 1 1 2\n", "5:1", "but found `P`"),
        (
            "2 2 2 2\n0\n1\n",
            "6:1",
            "2 operations, but the format has exactly 1",
        ),
        ("2 2 2\n0\n", "4:1", "this row has 3 cells"),
        ("2 2 2 2 2\n", "4:1", "this row has 5 cells"),
        ("2 6 2 2\n0\n", "4:3", "`6` is not a tile"),
        ("2 -2 2 2\n0\n", "4:3", "row 4, column 2, but found `-2`"),
        ("2 2048 2 2\n0\n", "4:3", "has 2 to 1024 (see `--max-tile`)"),
        (
            "2 1 2 2\n0\n",
            "4:3",
            "the tile 1, but the format has 2 to 1024",
        ),
    ];
    for (ending, place, words) in endings {
        assert_refused("kattis", &format!("{first_rows}{ending}"), place, words);
    }
    assert_refused("kattis", "", "1:1", "row 1, column 1, but found the end");
    assert_refused("line", "2 2 2 2 2\n", "1:1", "this row has 5 cells");
}

#[test]
fn a_mistake_in_a_batch_or_a_size_is_an_error_with_its_place() {
    let batches = [
        ("101\n", "1:1", "101 cases, but the format has 1 to 100"),
        ("2\n1 up\n2\n", "3:2", "expected a number for `{rows}`"),
        (
            "1\n21 up\n",
            "2:1",
            "square boards of size 1..20 (see `--size`)",
        ),
    ];
    for (input, place, words) in batches {
        assert_refused("kickstart", input, place, words);
    }
    assert_refused("boj-12100", "2\n0 0\n0 0\n", "1:1", "its board is empty");
    assert_refused("boj-12100", "65\n", "1:1", "its board is 65x65");
    assert_refused("boj-12100", "1\n2\n2\n", "3:1", "unexpected `2`");
}

#[test]
fn a_mistake_in_a_list_of_operations_is_an_error_with_its_place() {
    let lists = [
        ("L\nR\n", "2:2", "the format has exactly 1000"),
        (&"L\n".repeat(1001), "1001:1", "the format has exactly 1000"),
        ("P 1 1 0\n", "1:7", "a `P` empties a cell"),
        ("P 1 1 1\n", "1:7", "the format has none below 2"),
        (&"L\nP 5 1 2\n".repeat(500), "2:1", "off the 4x4 board"),
        ("L\nrigth\n", "2:1", "but found `rigth`"),
    ];
    for (input, place, words) in lists {
        assert_refused("4096-ii", input, place, words);
    }
}

#[test]
fn the_default_format_states_no_largest_tile_but_generates_none_above_1024() {
    for options in ["length = 1", "format = '4096-ii'; length = 1"] {
        let format = Plan::of(options).format;
        assert_eq!(
            express(&format, "init", "P 1 1 4096").unwrap(),
            "P 1 1 4096\n"
        );
        assert!(read(&format, "P 1 1 4096").is_ok());
        assert!(could_generate(options, "P 1 1 1024"));
        assert!(!could_generate(options, "P 1 1 2048"));
    }
    let limited = Plan::of("format = '4096-ii'; length = 1; max-tile = 1024").format;
    assert!(read(&limited, "P 1 1 2048").is_err());
}

#[test]
fn kattis_reads_an_empty_board_but_generates_none() {
    let empty = "0 0 0 0\n".repeat(4) + "0\n";
    assert!(!could_generate("format = 'kattis'", &empty));
    assert!(could_generate(
        "format = 'kattis'; empty-board = true",
        &empty
    ));
    let plan = Plan::of("format = 'kattis'");
    for index in 0..plan.cases {
        assert_ne!(
            plan.format.write_input(&plan.batch(index).unwrap())[..32],
            empty[..32]
        );
    }
}

/// Whether a plan could generate an input, which it must be able to read.
fn could_generate(options: &str, input: &str) -> bool {
    let plan = Plan::of(options);
    let cases = plan.format.read_input(Source::from_bytes("1.in", input));
    let Case::Board(replay) = &cases.unwrap()[0] else {
        panic!("{input} is about the board");
    };
    plan.could_generate(replay)
}

/// The warnings about inputs of the format `kickstart`, which are named 1.in, 2.in and so on.
fn unusual(inputs: &[&[u8]]) -> Vec<Diagnostic> {
    let format = named("kickstart");
    let mut all = UnusualInputs::default();
    for (index, &bytes) in inputs.iter().enumerate() {
        let file = format!("{}.in", index + 1);
        let cases = format.read_input(Source::from_bytes(&file, bytes)).unwrap();
        if let Some(input) = UnusualInput::find(&format, &file, bytes, &cases) {
            all.add(input);
        }
    }
    all.warnings()
}

#[test]
fn any_byte_that_the_format_would_not_write_gets_one_warning() {
    assert!(unusual(&[b"1\n1 up\n2\n"]).is_empty());
    let inputs = [
        ("\u{FEFF}1\n1 up\n2\n", None, "the byte-order mark of UTF-8"),
        ("1\r\n1 up\r\n2\r\n", None, "ends lines with CRLF"),
        ("1\n1 up\n2", None, "has no line end after its last line"),
        (
            "1\n1 up\n2\n\x1A",
            None,
            "has no line end after its last line",
        ),
        (
            "1\n1 up\n2\n\n",
            Some(3),
            "2 line ends where the format writes a line end",
        ),
        ("1\n1 up  \n2\n", Some(2), "2 spaces and a line end where"),
        (
            "1\n1\tup\n2\n",
            Some(2),
            "a tab where the format writes a space",
        ),
        ("1\n1\u{A0}up\n2\n", Some(2), "a U+00A0 character where"),
        (
            " 1\n1 up\n2\n",
            Some(1),
            "a space where the format writes no space",
        ),
        ("1\n1 UP\n2\n", Some(2), "`UP` where the format writes `up`"),
        ("1\n1 up\n02\n", Some(3), "`02` where the format writes `2`"),
    ];
    for (input, line, words) in inputs {
        let warnings = unusual(&[input.as_bytes()]);
        assert_eq!(warnings.len(), 1, "{input:?}");
        assert_eq!(warnings[0].line(), line, "{input:?}");
        assert!(warnings[0].message().contains(words), "{}", warnings[0]);
    }
}

#[test]
fn inputs_that_differ_in_the_same_way_share_a_warning() {
    let warnings = unusual(&[
        b"1\n1 up\n2\n",
        b"1\r\n1 up\r\n2\r\n",
        b"1\r\n1 up\r\n4\r\n",
        b"1\r\n1 Up\r\n8\r\n",
    ]);
    let [line_ends, word] = &warnings[..] else {
        panic!("{warnings:?}");
    };
    assert_eq!(line_ends.file(), Some("2.in"));
    assert!(line_ends.details().notes[0].ends_with("in 2 other inputs"));
    assert_eq!(word.file(), Some("4.in"));
    assert!(word.details().notes.is_empty());
}

#[test]
fn an_input_must_agree_with_itself_and_with_its_options() {
    let overflow = format!("P 1 1 {0}\nP 1 2 {0}\nL\n", 1_u64 << 63);
    let words = "format = 'line'; tiles = '1,2,X'; reference = 'none'";
    let mistakes = [
        (r"input = '{ops}\n{count}'", "L\nR\n3\n", "makes it 2"),
        ("input = '{ops}'", &overflow, "larger than 2^63"),
        (
            "input = '{count} {ops}'; length = '1..2'",
            "3 L L L",
            "the format has 1 to 2",
        ),
        (
            "input = '{index} {ops}'; batch = 2; length = 1",
            "2\n1 L\n1 L",
            "makes it 2",
        ),
        (
            "join = ''; length = 2",
            "L R",
            "expected the next operation with no space before it",
        ),
        (
            r"input = '{board}\n{ops}'; join = ''; size = '1x1'; batch = 1; length = '1..3'",
            "1\n2\nL\n4\nR",
            "unexpected `4`",
        ),
        (
            "join = ','; length = 2",
            "L R",
            "expected `,` between the operations",
        ),
        (
            words,
            "1 2 x 0",
            "`0`, `1`, `2` or `X` as the cell in row 1, column 3",
        ),
        (words, "1 2 12 0", "but found `12`"),
        (
            "puzzle = 'keypad'; length = '1..9'",
            "10",
            "its level is 10",
        ),
        (
            "puzzle = 'keypad'; input = '{from} {level}'",
            "? 3",
            "but found `?`",
        ),
    ];
    for (options, input, words) in mistakes {
        let error = read(&Plan::of(options).format, input).expect_err(input);
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_limit_that_nobody_gave_refuses_no_input() {
    let format = Plan::of(r"input = '{rows} {cols}\n{board}\n{ops}'").format;
    assert_eq!(
        read(&format, "1 2\n1 4096\nL\n").unwrap(),
        "init [1 4096]\nL\n"
    );
}

#[test]
fn changed_tells_whether_the_last_swipe_moved_anything() {
    let format = Plan::of(r"input = '{board}\n{ops}'; answer = '{changed}'; size = '1x2'").format;
    let games = [
        ("L", true),
        ("R", false),
        ("L L", false),
        ("L P 1 2 4", true),
        ("", false),
    ];
    for (operations, has_moved) in games {
        let input = format!("0 2\n{operations}");
        let cases = format
            .read_input(Source::from_bytes("1.in", &*input))
            .unwrap();
        assert_eq!(
            format.write_answer(&cases).unwrap(),
            format!("{has_moved}\n"),
            "{input}"
        );
    }
}

#[test]
fn a_case_is_padded_with_operations_that_a_generated_case_could_hold() {
    let four = Plan::of("length = 4").format;
    assert_eq!(
        express(&four, "init", "L U").unwrap(),
        "P 3 3 16\nP 3 3 16\nL\nU\n"
    );
    let empty = Plan::of("length = 4; size = '2x2'").format;
    assert_eq!(
        express(&empty, "init [0 2 / 4 0]", "L").unwrap(),
        "P 1 2 2\nP 1 2 2\nP 2 1 4\nL\n"
    );
}

#[test]
fn a_format_without_puts_gets_them_as_part_of_the_board() {
    assert_eq!(
        express(&named("kickstart"), "init 2x2", "P 1 2 8 D").unwrap(),
        "1\n2 down\n0 8\n0 0\n"
    );
}

#[test]
fn a_case_that_the_format_cannot_express_has_a_reason() {
    let cases = [
        (
            "4096-ii",
            "init 3x3",
            "L",
            "its board is 3x3, but the format has boards of size 4x4",
        ),
        (
            "4096-ii",
            "init empty",
            "L",
            "it has a start board of its own",
        ),
        (
            "4096-ii",
            "init",
            &"L".repeat(1001),
            "it has 1001 operations",
        ),
        (
            "kattis",
            "init",
            "L R",
            "it has 2 operations, but the format has exactly 1",
        ),
        ("kattis", "init", "", "it has 0 operations"),
        ("kattis", "init", "L P 1 1 2", "it needs a `P`"),
        (
            "kickstart",
            "init 2x3",
            "L",
            "its board is 2x3, but the format has square boards",
        ),
        ("kattis", "init", "P 1 1 2048 L", "it has the tile 2048"),
        ("boj-12100", "init 2x2", "", "its board is empty"),
        ("line", "init [2 2 0 0]", "R", "it swipes right"),
    ];
    for (format, init, operations, reason) in cases {
        let actual = express(&named(format), init, operations)
            .unwrap_err()
            .to_string();
        assert!(actual.starts_with(reason), "{actual}");
    }
}
