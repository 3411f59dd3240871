//! Every command, statement and query in a line each. Parsing, help, hints and completion read this.

use crate::language::syntax::keywords::is_among;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Load,
    Reload,
    Step,
    Back,
    Continue,
    Reverse,
    Goto,
    Break,
    Watch,
    Delete,
    List,
    Play,
    Save,
    Reset,
    Help,
    Quit,
}

/// How something is written, and what it does. Capitals stand for an argument.
pub(super) type Form = (&'static str, &'static str);

pub(super) struct Page {
    pub verb: Verb,
    /// The full name first.
    pub names: &'static [&'static str],
    /// Without the name.
    pub forms: &'static [Form],
}

const fn page(verb: Verb, names: &'static [&'static str], forms: &'static [Form]) -> Page {
    Page { verb, names, forms }
}

#[rustfmt::skip]
pub(super) const COMMANDS: [Page; 16] = [
    page(Verb::Load, &[":load"], &[("FILE", "start afresh on a script")]),
    page(Verb::Reload, &[":reload"], &[("", "read the script again, and return to this line")]),
    page(Verb::Step, &[":step", ":s"], &[("[N]", "N steps forward; an empty line repeats it")]),
    page(Verb::Back, &[":back", ":undo", ":u"], &[("[N]", "N steps back; an empty line repeats it")]),
    page(Verb::Continue, &[":continue", ":c"], &[("", "forward to the next stop, or to the end")]),
    page(Verb::Reverse, &[":reverse", ":rc"], &[("", "back to the last stop, or to the start")]),
    page(Verb::Goto, &[":goto"], &[("LINE", "to just before that line, ignoring stops")]),
    page(Verb::Break, &[":break", ":b"], &[
        ("LINE", "stop before that line"),
        ("when QUERY OP VALUE", "stop when it turns true; OP is = != < <= > >="),
        ("", "list the stops"),
    ]),
    page(Verb::Watch, &[":watch"], &[("QUERY", "stop after a step that changes the value")]),
    page(Verb::Delete, &[":delete"], &[("[N]", "remove stop N, or all of them")]),
    page(Verb::List, &[":list", ":l"], &[("", "show the lines around here")]),
    page(Verb::Play, &[":play"], &[("", "play with the arrow keys; u undoes, Esc returns")]),
    page(Verb::Save, &[":save"], &[("FILE [--force]", "write the steps that led here as a script")]),
    page(Verb::Reset, &[":reset"], &[("", "back to before the first step")]),
    page(Verb::Help, &[":help", ":h"], &[("[WORD]", "help on a command or a statement")]),
    page(Verb::Quit, &[":quit", ":exit", ":q"], &[("", "leave, as Ctrl-D does")]),
];

pub(super) const STATEMENTS: [Form; 18] = [
    ("left", "swipe left; also L, and run together as in LLUR"),
    ("right", "swipe right; also R"),
    ("up", "swipe up; also U"),
    ("down", "swipe down; also D"),
    ("P ROW COLUMN VALUE", "set a cell, counted from 1, to a power of two or 0"),
    ("init", "start on the puzzle board, with a score of 0"),
    ("init empty", "start on an empty 4x4 board"),
    ("init ROWSxCOLUMNS", "start on an empty board, as in init 3x5"),
    ("init GRID", "start on a given board, as in init [2 0 / 4 8]"),
    ("keypad N [from KEYS] [mod M]", "count the sequences of N keys"),
    ("keypad list N [from KEYS]", "print those sequences"),
    ("keypad layout LAYOUT", "remote, phone, or keys as in [1 2 / 3 .]"),
    ("keypad rule HOP...", "stay, adjacent, diagonal, king, knight, rook, bishop or queen"),
    ("print", "print the board and its sum"),
    ("print QUERY", "print a value"),
    ("print keypad", "print the layout and the rule"),
    ("expect QUERY = VALUE", "check a value"),
    ("test \"NAME\"", "start a case from the state before the first test"),
];

pub(super) const QUERIES: [Form; 9] = [
    ("board", "the grid"),
    ("sum", "the sum of the tiles"),
    ("max", "the largest tile"),
    ("score", "the sum of all merges since init"),
    ("tiles", "the number of tiles"),
    ("moves", "how many of the four swipes would change the board"),
    ("best N", "the largest tile that at most N swipes can give"),
    ("cell ROW COLUMN", "one cell"),
    ("keypad N [from KEYS] [mod M]", "a count of key sequences"),
];

impl Page {
    /// The command with this name, colon included.
    pub fn named(name: &str) -> Option<&'static Self> {
        COMMANDS.iter().find(|page| is_among(name, page.names))
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Each way to write it, with what that does.
    pub fn usages(&self) -> impl Iterator<Item = (String, &'static str)> {
        let usage = |arguments| format!("{} {arguments}", self.name()).trim_end().to_owned();
        self.forms.iter().map(move |&(arguments, meaning)| (usage(arguments), meaning))
    }
}
