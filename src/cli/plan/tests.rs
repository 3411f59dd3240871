use std::sync::Arc;

use super::{file, format};
use crate::judge::format::Reference;
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

impl Plan {
    /// The plan of a format file whose lines are separated by `; `. Its reference cannot be run.
    pub(crate) fn try_of(options: &str) -> Result<Self, Diagnostic> {
        let given = file::read(
            Source::from_bytes("f.toml", options.replace("; ", "\n")),
            true,
        )?;
        let reference: Reference = Arc::new(|_| unreachable!());
        format::plan(&given, given.settings().reference.map(|_| reference))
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
        ("empty-board = 'no'", "write `true` or `false`"),
        ("length = [1, 2]", "write it as on the command line"),
        ("format = 'katis'", "did you mean `kattis`?"),
        ("tiles = '1,X'", "`--tiles` needs `--reference`"),
        ("mod = 7", "`--mod` is for `--puzzle keypad`"),
        ("answer = '{total}'", "`{total}` is for `--puzzle keypad`"),
        ("input = '{ops} {changed}'", "is part of the answer"),
        ("answer = '{count}'", "holds no result"),
        ("length = 1e8", "must be from 0 to 10000000"),
        ("batch = 100000", "at most 10000000 operations"),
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
