use std::path::Path;
use std::time::Duration;

use clap::{Arg, Args, Command};

use super::format_file::FormatFile;
use super::format_key::FormatKey;
use super::settings::Settings;
use super::{Arguments, checked_plan, plan_for_generating, values};
use crate::cli::files::FilesInUse;
use crate::judge::format::Puzzle;
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

/// The settings of a format file whose lines are separated by `; `.
fn settings_of(options: &str) -> Result<Settings, Diagnostic> {
    let source = Source::from_bytes("f.toml", options.replace("; ", "\n"));
    let file = FormatFile::read(source, Path::new(""))?;
    file.with_bases(Path::new("f.toml"), &mut FilesInUse::default())
}

impl Plan {
    /// The plan of a format file whose lines are separated by `; `.
    pub(crate) fn try_of(options: &str) -> Result<Self, Diagnostic> {
        plan_for_generating(&settings_of(options)?, &mut FilesInUse::default())
    }

    pub(crate) fn of(options: &str) -> Self {
        Self::try_of(options).unwrap_or_else(|error| panic!("{options}: {error}"))
    }
}

#[test]
fn a_mistake_in_a_format_file_is_an_error_at_its_line() {
    let words = "reference = 'none'; tiles = '1,X'";
    let mistakes = [
        ("size = 4x4", "not valid TOML"),
        ("max_tile = 64", "unknown key `max_tile`"),
        ("size = '4'", "invalid value for `size`: write it as in 4x4"),
        ("style = 'swipe'", "did you mean `swipes`?"),
        ("empty-board = 'no'", "write `true`, `false` or `tolerated`"),
        ("length = [1, 2]", "write it as on the command line"),
        ("format = 'katis'", "did you mean `kattis`?"),
        ("tiles = '1,X'", "`--tiles` needs `--reference`"),
        ("mod = 7", "`--mod` is for `--puzzle keypad`"),
        ("answer = '{total}'", "`{total}` is for `--puzzle keypad`"),
        ("input = '{ops} {changed}'", "is part of the answer"),
        ("answer = '{count}'", "holds no result"),
        ("length = 1e8", "must be from 0 to 10000000"),
        ("batch = 100000", "at most 10000000 operations"),
        ("length = -1", "has a sign"),
        ("length = 1.5", "is a fraction"),
        ("length = nan", "invalid value for `length`"),
        ("seed = 0x1_0000_0000_0000_0000", "is too large"),
        ("format = 'missing.toml'", "cannot read missing.toml"),
        (
            "length = 1; size = '64x64'; batch = 2442",
            "at most 10000000 cells",
        ),
        (
            "puzzle = 'keypad'; length = 1e6; batch = 101",
            "can add up to at most",
        ),
        ("size = '2..4'; setup = 'L'", "asks for several sizes"),
        ("size = '2x2'; setup = 'init'", "makes the board 4x4"),
        ("spell = 'a,ab,c,d'; join = ''", "cannot be told apart"),
        (
            "batch = 2; length = '1..3'; input = '{ops}'",
            "lacks `{count}`",
        ),
        (
            &format!("max-tile = 4; {words}"),
            "`--max-tile` needs the standard tiles",
        ),
        (
            &format!("input = '{{sum}} {{ops}}'; {words}"),
            "`{sum}` needs the standard tiles",
        ),
        (
            &format!("{words}; until = 'max = 2'"),
            "`--until` needs the standard rule",
        ),
    ];
    for (options, words) in mistakes {
        let error = Plan::try_of(&format!("# a problem; {options}"))
            .err()
            .expect(options);
        assert!(error.message().contains(words), "{error}");
        assert_eq!(
            error.line(),
            Some(1 + options.split("; ").count()),
            "{error}"
        );
    }
}

#[test]
fn the_keys_are_the_options_of_the_command_line() {
    let command = Arguments::augment_args(Command::new("gen"));
    let mut options: Vec<_> = command.get_arguments().filter_map(Arg::get_long).collect();
    let mut keys: Vec<_> = FormatKey::all().map(FormatKey::name).collect();
    options.sort_unstable();
    keys.sort_unstable();
    assert_eq!(keys, options);
}

#[test]
fn a_number_has_its_value_in_toml() {
    let spellings = [
        "1024",
        "0x400",
        "0o2000",
        "0b100_0000_0000",
        "+1_024",
        "1024.0",
        "1.024e3",
        "'2^10'",
    ];
    for written in spellings {
        let plan = Plan::of(&format!("seed = {written}; timeout = 1_0"));
        assert_eq!(plan.seed, 1024, "{written}");
        assert_eq!(plan.timeout, Duration::from_secs(10));
    }
    // A float could not hold this one.
    assert_eq!(
        Plan::of("seed = 9007199254740993e1").seed,
        90_071_992_547_409_930
    );
}

#[test]
fn a_word_that_looks_like_a_number_stays_as_it_is_written() {
    let plan = Plan::of("tiles = [+1, -1, 0x10, 1.50]; reference = 'none'");
    assert_eq!(plan.format.tiles.unwrap(), ["+1", "-1", "0x10", "1.50"]);
}

#[test]
fn tile_words_may_be_ranges() {
    let lists = [
        ("1..4,B", "1 2 3 4 B"),
        ("-2..-1, 9..11", "-2 -1 9 10 11"),
        ("a..c,X..Z,7..7", "a b c X Y Z 7"),
        (".,..,...,1.5", ". .. ... 1.5"),
    ];
    for (text, words) in lists {
        assert_eq!(values::tiles(text).unwrap().join(" "), words);
    }
    let mistakes = [
        ("9..1", "the smaller end must come first"),
        ("0..9", "leave out `0`"),
        ("1..3,2", "`2` comes twice"),
        ("1..1000000000000", "at most 56 words"),
        ("1...9", "is no range"),
        ("1..", "is no range"),
        ("01..09", "is no range"),
        ("A..z", "is no range"),
    ];
    for (text, words) in mistakes {
        let error = values::tiles(text).unwrap_err();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_reference_may_hold_an_operator_only_in_quotes() {
    let plan_with = |command: &str| Plan::try_of(&format!("reference = '''{command} '''"));
    for command in [
        "a 2>/dev/null",
        "a <in",
        "a>>log",
        "a|b",
        "a &",
        "a;b",
        "a '' > b",
        "a b#<c",
    ] {
        let error = plan_with(command).err().expect(command);
        assert!(error.message().contains("runs without a shell"), "{error}");
        // Both commands that the help offers are accepted.
        let help = error.help().unwrap();
        let offers: Vec<_> = help.split("write `").skip(1).collect();
        assert_eq!(offers.len(), 2);
        for offer in offers {
            let (offer, _) = offer.split_once('`').unwrap();
            assert!(plan_with(offer).is_ok(), "{offer}");
        }
    }
    for command in [
        "a '2>b'",
        r#"a "\"|" "#,
        r"a \<b",
        "sh -c 'a | b'",
        "a # b > c",
    ] {
        assert!(plan_with(command).is_ok(), "{command}");
    }
}

#[test]
fn a_format_whose_largest_input_is_too_large_to_make_can_still_read() {
    let options = "format = 'kickstart'; batch = '1..100000'; size = '1..64'";
    assert!(Plan::try_of(options).is_err());
    let plan = checked_plan(&settings_of(options).unwrap(), &mut FilesInUse::default()).unwrap();
    let input = Source::from_bytes("1.in", "1\n1 up\n2\n");
    assert_eq!(plan.format.read_input(input).unwrap().len(), 1);
}

#[test]
fn a_modulus_raises_the_default_levels() {
    assert_eq!(Plan::of("puzzle = 'keypad'").format.length, 1..=40);
    assert_eq!(
        Plan::of("puzzle = 'keypad'; mod = 7").format.length,
        1..=1000
    );
}

#[test]
fn a_range_of_sizes_gives_rectangles_in_every_style() {
    for style in ["mixed", "random", "game", "swipes", "tricky"] {
        let options = r"input = '{rows} {cols}\n{board}\n{ops}'; size = '2..3'";
        let plan = Plan::of(&format!("{options}; style = '{style}'"));
        let Puzzle::Board(board) = plan.format.puzzle else {
            panic!("the puzzle is the board");
        };
        assert_eq!(
            board.size.all(),
            [(2, 2), (2, 3), (3, 2), (3, 3)],
            "{style}"
        );
    }
}
