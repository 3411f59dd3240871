//! The bugs as data, and how to find the one that a wrong rule has.

use super::counts::WrongCount;
use super::rules::PutRule;
use super::variant::{Bug, Mistake, Variant};
use super::wrong_slide::WrongSlide;
use crate::board::Direction::{self, Down, Left, Right, Up};

const fn variant(variety: &'static str, example: &'static str, mistake: Mistake) -> Variant {
    Variant {
        variety,
        example,
        mistake,
    }
}

const fn everywhere(slide: WrongSlide) -> Mistake {
    Mistake::Slide(&Direction::ALL, slide)
}

const fn stuck(directions: &'static [Direction]) -> Mistake {
    Mistake::Slide(directions, WrongSlide::Nothing)
}

const fn wraps(bits: u32, is_signed: bool) -> Variant {
    let variety = if is_signed {
        "the integer is signed"
    } else {
        "the integer is unsigned"
    };
    variant(
        variety,
        "",
        Mistake::Count(WrongCount::Wrap { bits, is_signed }),
    )
}

pub(crate) static CATALOGUE: &[Bug] = &[
    Bug {
        name: "double-merge",
        explanation: "a tile that has merged merges again in the same swipe",
        advice: "After a merge, go on from the tile behind the pair, so that the new tile is left alone.",
        variants: &[
            variant(
                "a merged tile merges again with the next one",
                "init [2 2 4 0]; L",
                everywhere(WrongSlide::IntoLast),
            ),
            variant(
                "a merged tile also merges on toward the edge",
                "init [2 2 4 0]; L",
                everywhere(WrongSlide::Cascade),
            ),
            variant(
                "the swipe repeats until nothing changes",
                "init [2 2 4 0]; L",
                everywhere(WrongSlide::Repeat),
            ),
        ],
    },
    Bug {
        name: "wrong-pair",
        explanation: "pairs form from the far end, not from the edge that the tiles move toward",
        advice: "Look for pairs starting at the edge that the tiles move toward.",
        variants: &[
            variant(
                "in all directions",
                "init [0 2 2 2]; R",
                everywhere(WrongSlide::FarPair),
            ),
            variant(
                "only right and down",
                "init [0 2 2 2]; R",
                Mistake::Slide(&[Right, Down], WrongSlide::FarPair),
            ),
            variant(
                "only left and up",
                "init [2 2 2 0]; L",
                Mistake::Slide(&[Left, Up], WrongSlide::FarPair),
            ),
        ],
    },
    Bug {
        name: "one-merge-per-line",
        explanation: "only the first pair of a row or column merges",
        advice: "After a merge, keep looking for another pair in the same line.",
        variants: &[variant(
            "",
            "init [2 2 2 2]; L",
            everywhere(WrongSlide::OneMerge),
        )],
    },
    Bug {
        name: "merge-before-slide",
        explanation: "only tiles that already touch merge, and then all slide",
        advice: "Slide the tiles together first, then merge, then slide again.",
        variants: &[variant(
            "",
            "init [2 0 2 0]; L",
            everywhere(WrongSlide::MergeFirst),
        )],
    },
    Bug {
        name: "gap-after-merge",
        explanation: "tiles slide and merge, but do not slide again to close the gap",
        advice: "Slide the tiles again after merging.",
        variants: &[variant(
            "",
            "init [2 2 4 0]; L",
            everywhere(WrongSlide::LeaveGap),
        )],
    },
    Bug {
        name: "merge-through-tile",
        explanation: "a tile merges with the next equal one, whatever lies between",
        advice: "Compare a tile only with the next tile in its line, skipping empty cells.",
        variants: &[variant(
            "",
            "init [2 4 2 0]; L",
            everywhere(WrongSlide::Through),
        )],
    },
    Bug {
        name: "far-end-chain",
        explanation: "tiles merge from the far end, and a merged tile merges again",
        advice: "Look for pairs starting at the edge that the tiles move toward, and merge each tile once.",
        variants: &[variant(
            "",
            "init [4 2 2 0]; L",
            everywhere(WrongSlide::FarChain),
        )],
    },
    Bug {
        name: "merged-value-blocks",
        explanation: "a pair stays apart if the last merge in its line made a tile of its value",
        advice: "Remember which cell holds a merged tile, not which value it has.",
        variants: &[variant(
            "",
            "init [2 2 4 4]; L",
            everywhere(WrongSlide::RememberValue),
        )],
    },
    Bug {
        name: "no-move",
        explanation: "the swipe leaves the tiles as they are",
        advice: "Check that this swipe is recognised, and that its result is stored in the board.",
        variants: &[
            variant("left", "init [0 2]; L", stuck(&[Left])),
            variant("right", "init [2 0]; R", stuck(&[Right])),
            variant("up", "init [0 / 2]; U", stuck(&[Up])),
            variant("down", "init [2 / 0]; D", stuck(&[Down])),
        ],
    },
    Bug {
        name: "no-merge",
        explanation: "tiles slide, but never merge",
        advice: "After sliding, replace each pair of equal neighbours with their sum.",
        variants: &[variant(
            "",
            "init [2 2 0 0]; L",
            everywhere(WrongSlide::NoMerge),
        )],
    },
    Bug {
        name: "no-slide",
        explanation: "tiles merge, but never slide into an empty cell",
        advice: "Move every tile as far as it can go, before and after merging.",
        variants: &[
            variant(
                "only tiles that touch merge",
                "init [0 2]; L",
                everywhere(WrongSlide::InPlace),
            ),
            variant(
                "tiles merge across gaps",
                "init [0 2]; L",
                everywhere(WrongSlide::AcrossGaps),
            ),
        ],
    },
    Bug {
        name: "slide-one-cell",
        explanation: "a tile moves by one cell at most",
        advice: "Keep moving a tile until it meets another tile or the edge.",
        variants: &[variant(
            "",
            "init [0 0 0 2]; L",
            everywhere(WrongSlide::OneCell),
        )],
    },
    Bug {
        name: "directions-swapped",
        explanation: "a swipe goes the opposite way",
        advice: "Check which code runs for each direction.",
        variants: &[
            variant(
                "left with right",
                "init [2 0]; R",
                Mistake::Directions([Right, Left, Up, Down]),
            ),
            variant(
                "up with down",
                "init [2 / 0]; D",
                Mistake::Directions([Left, Right, Down, Up]),
            ),
            variant(
                "both pairs",
                "init [2 0]; R",
                Mistake::Directions([Right, Left, Down, Up]),
            ),
        ],
    },
    Bug {
        name: "row-column-swapped",
        explanation: "`P x y` takes column x and row y",
        advice: "The first number of a `P` is the row, and the second is the column.",
        variants: &[variant("", "init 2x2; P 1 2 2", Mistake::RowForColumn)],
    },
    Bug {
        name: "put-keeps-tile",
        explanation: "a `P` onto a full cell does nothing",
        advice: "A `P` sets its cell, whatever the cell held.",
        variants: &[variant("", "init [2]; P 1 1 4", Mistake::KeepTile)],
    },
    Bug {
        name: "no-stay",
        explanation: "a key cannot follow itself",
        advice: "Count pressing the same key again as a hop.",
        variants: &[variant("", "", Mistake::Count(WrongCount::NoStay))],
    },
    Bug {
        name: "corner-keys",
        explanation: "the holes of the layout count as keys",
        advice: "Skip the places of the layout that have no key.",
        variants: &[variant("", "", Mistake::Count(WrongCount::HolesAreKeys))],
    },
    Bug {
        name: "off-by-one-level",
        explanation: "the level counts hops, not keys",
        advice: "A sequence at level N has N keys, and so N - 1 hops.",
        variants: &[variant("", "", Mistake::Count(WrongCount::OneMoreKey))],
    },
    Bug {
        name: "overflow-32",
        explanation: "the count wraps around in a 32-bit integer",
        advice: "Use a wider integer, or one of any size.",
        variants: &[wraps(32, true), wraps(32, false)],
    },
    Bug {
        name: "overflow-64",
        explanation: "the count wraps around in a 64-bit integer",
        advice: "Use an integer of any size.",
        variants: &[wraps(64, true), wraps(64, false)],
    },
];

/// Every variant of every bug.
pub(crate) fn variants() -> impl Iterator<Item = (&'static Bug, &'static Variant)> {
    CATALOGUE
        .iter()
        .flat_map(|bug| bug.variants.iter().map(move |variant| (bug, variant)))
}

impl WrongSlide {
    /// Every wrong slide of the catalogue, once.
    pub fn all() -> Vec<Self> {
        let mut slides = Vec::new();
        for (_, variant) in variants() {
            if let Mistake::Slide(_, slide) = variant.mistake
                && !slides.contains(&slide)
            {
                slides.push(slide);
            }
        }
        slides
    }

    pub fn bug(self) -> &'static Bug {
        bug_with(|mistake| matches!(mistake, &Mistake::Slide(_, slide) if slide == self))
    }
}

impl PutRule {
    pub fn bugs(self) -> Vec<&'static Bug> {
        let mut bugs = Vec::new();
        if self.swaps_row_and_column {
            bugs.push(bug_with(|mistake| matches!(mistake, Mistake::RowForColumn)));
        }
        if self.keeps_tile {
            bugs.push(bug_with(|mistake| matches!(mistake, Mistake::KeepTile)));
        }
        bugs
    }
}

/// The bug of a swipe that goes the opposite way.
pub(crate) fn directions_swapped() -> &'static Bug {
    bug_with(|mistake| matches!(mistake, Mistake::Directions(_)))
}

/// The bug of a wrong count that is in the catalogue.
pub(crate) fn of_count(wrong: WrongCount) -> &'static Bug {
    bug_with(|mistake| matches!(mistake, &Mistake::Count(own) if own == wrong))
}

fn bug_with(is_wanted: impl Fn(&Mistake) -> bool) -> &'static Bug {
    let (bug, _) = variants()
        .find(|(_, variant)| is_wanted(&variant.mistake))
        .expect("every mistake is catalogued");
    bug
}
