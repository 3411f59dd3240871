//! The bugs, as data.

use super::{Bug, Form, Mistake, WrongCount, WrongSlide};
use crate::board::Direction::{self, Down, Left, Right, Up};

const fn form(variety: &'static str, example: &'static str, mistake: Mistake) -> Form {
    Form { variety, example, mistake }
}

const fn everywhere(slide: WrongSlide) -> Mistake {
    Mistake::Slide(&Direction::ALL, slide)
}

const fn wraps(bits: u32, is_signed: bool) -> Form {
    let variety = if is_signed { "signed" } else { "unsigned" };
    form(variety, "", Mistake::Count(WrongCount::Wrap { bits, is_signed }))
}

pub(crate) static CATALOGUE: &[Bug] = &[
    Bug {
        name: "double-merge",
        explanation: "a tile that has merged merges again in the same swipe",
        forms: &[
            form(
                "into the last tile placed",
                "init [2 2 4 0]; L",
                everywhere(WrongSlide::IntoLast),
            ),
            form("and on toward the edge", "init [2 2 4 0]; L", everywhere(WrongSlide::Cascade)),
            form("until nothing changes", "init [2 2 4 0]; L", everywhere(WrongSlide::Repeat)),
        ],
    },
    Bug {
        name: "wrong-pair",
        explanation: "pairs form from the far end, not from the edge that the tiles move toward",
        forms: &[
            form("in all directions", "init [0 2 2 2]; R", everywhere(WrongSlide::FarPair)),
            form(
                "only right and down",
                "init [0 2 2 2]; R",
                Mistake::Slide(&[Right, Down], WrongSlide::FarPair),
            ),
            form(
                "only left and up",
                "init [2 2 2 0]; L",
                Mistake::Slide(&[Left, Up], WrongSlide::FarPair),
            ),
        ],
    },
    Bug {
        name: "one-merge-per-line",
        explanation: "only the first pair of a row or column merges",
        forms: &[form("", "init [2 2 2 2]; L", everywhere(WrongSlide::OneMerge))],
    },
    Bug {
        name: "merge-before-slide",
        explanation: "only tiles that already touch merge, and then all slide",
        forms: &[form("", "init [2 0 2 0]; L", everywhere(WrongSlide::MergeFirst))],
    },
    Bug {
        name: "gap-after-merge",
        explanation: "tiles slide and merge, but do not slide again to close the gap",
        forms: &[form("", "init [2 2 4 0]; L", everywhere(WrongSlide::LeaveGap))],
    },
    Bug {
        name: "merge-through-tile",
        explanation: "a tile merges with the next equal one, whatever lies between",
        forms: &[form("", "init [2 4 2 0]; L", everywhere(WrongSlide::Through))],
    },
    Bug {
        name: "directions-swapped",
        explanation: "a swipe goes the opposite way",
        forms: &[
            form("left with right", "init [2 0]; R", Mistake::Turn([Right, Left, Up, Down])),
            form("up with down", "init [2 / 0]; D", Mistake::Turn([Left, Right, Down, Up])),
            form("both pairs", "init [2 0]; R", Mistake::Turn([Right, Left, Down, Up])),
        ],
    },
    Bug {
        name: "row-column-swapped",
        explanation: "`P x y` takes column x and row y",
        forms: &[form("", "init 2x2; P 1 2 2", Mistake::RowForColumn)],
    },
    Bug {
        name: "put-keeps-tile",
        explanation: "a `P` onto a full cell does nothing",
        forms: &[form("", "init [2]; P 1 1 4", Mistake::KeepTile)],
    },
    Bug {
        name: "no-stay",
        explanation: "a key cannot follow itself",
        forms: &[form("", "", Mistake::Count(WrongCount::NoStay))],
    },
    Bug {
        name: "corner-keys",
        explanation: "the holes of the layout count as keys",
        forms: &[form("", "", Mistake::Count(WrongCount::HolesAreKeys))],
    },
    Bug {
        name: "off-by-one-level",
        explanation: "the level counts hops, not keys",
        forms: &[form("", "", Mistake::Count(WrongCount::OneMoreKey))],
    },
    Bug {
        name: "overflow-32",
        explanation: "the count wraps around in a 32-bit integer",
        forms: &[wraps(32, true), wraps(32, false)],
    },
    Bug {
        name: "overflow-64",
        explanation: "the count wraps around in a 64-bit integer",
        forms: &[wraps(64, true), wraps(64, false)],
    },
];
