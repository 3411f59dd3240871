//! The default cases: boards that are designed to expose bugs and to reach the limits, from the
//! strongest, with ordinary cases among and after them.

use super::lines::{LONGEST, Patterns};
use super::maker::Maker;
use super::picture::{Lines, Picture};
use super::search_board::{self, Trap};
use super::{growth, play, staging};
use crate::board::Direction;
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Size};
use crate::random::Rng;

type Sides = (usize, usize);

/// One round of designs. Each later round draws their details anew.
#[derive(Clone)]
pub(super) struct Schedule {
    designs: Vec<Design>,
    /// Every size, in a random order.
    sizes: Vec<Sides>,
}

#[derive(Clone)]
enum Design {
    /// A board that is swiped in this direction.
    Swipe(Direction, Picture),
    Search(Trap),
    /// Play that makes as large a tile as it can.
    Growth,
    /// An ordinary case of this size and length.
    Limit(Sides, u64),
    /// These take the sizes in turn.
    Ordinary,
}

impl Schedule {
    pub fn new(format: &Format, board: &BoardFormat, seed: u64) -> Self {
        let rng = &mut Rng::new(seed, u64::MAX);
        let mut designs = match format.search_depth() {
            Some(depth) if *format.length.end() == 0 && format.has_standard_rule() => {
                search_board::traps(depth)
                    .into_iter()
                    .map(Design::Search)
                    .collect()
            }
            _ => swipes(format, board, rng),
        };
        let first = format.swipes.len().min(designs.len());
        let mut later = limits(format, board);
        later.append(&mut designs.split_off(first));
        // A design tests one swipe under the standard rule, so anything else needs more of chance.
        let needs_chance = *format.length.end() > 1 || !format.has_standard_rule();
        for design in later {
            designs.push(design);
            designs.extend(needs_chance.then_some(Design::Ordinary));
        }
        designs.extend(vec![Design::Ordinary; designs.len() / 2]);
        let mut sizes = board.size.all();
        rng.shuffle(&mut sizes);
        Self { designs, sizes }
    }

    /// The case with this number, among `total`. It fails only if every swipe would overflow.
    pub fn case(&self, maker: &mut Maker, number: usize, total: usize) -> Option<Replay> {
        let Maker {
            format,
            board,
            ref mut rng,
        } = *maker;
        let (round, place) = (number / self.designs.len(), number % self.designs.len());
        let is_ordinary = |design: &&Design| matches!(design, Design::Ordinary);
        let ordinary_before = |place| self.designs[..place].iter().filter(is_ordinary).count();
        let turn = round * ordinary_before(self.designs.len()) + ordinary_before(place);

        let (least, most) = format.length.clone().into_inner();
        let shorter = rng.spread(&(0..=most - least), number, total);
        let (mut size, mut length) = (self.sizes[turn % self.sizes.len()], most - shorter);
        let designed = match &self.designs[place] {
            Design::Swipe(direction, picture) => {
                let is_largest =
                    number == 0 || matches!(picture, Picture::Largest | Picture::FarPair);
                size = if is_largest {
                    board.size.largest()
                } else {
                    roomy(&board.size, rng)
                };
                let is_strongest = matches!(
                    picture,
                    Picture::Patterns {
                        is_strongest: true,
                        ..
                    }
                );
                if is_largest || (is_strongest && format.allows_puts()) {
                    length = most;
                } else if is_strongest {
                    // Further swipes could hide what the first one did.
                    length = least.max(1).min(most);
                }
                let mut target = picture.draw(board, size, *direction, rng);
                if maker.has_words() && !matches!(picture, Picture::Ladder(_) | Picture::Walled) {
                    maker.scatter_words(&mut target);
                }
                staging::stage(maker, target, *direction, to_usize(length))
            }
            Design::Search(trap) => {
                size = roomy(&board.size, rng);
                let start = search_board::design(*trap, size, board.max_tile, rng);
                start.map(|start| Replay {
                    start,
                    operations: Vec::new(),
                })
            }
            Design::Growth => growth::grow(maker),
            &Design::Limit(own_size, own_length) => {
                (size, length) = (own_size, own_length);
                None
            }
            Design::Ordinary => None,
        };
        let is_sound = |replay: &Replay| format.check_replay(board, replay).is_ok();
        if let Some(replay) = designed.filter(is_sound) {
            return Some(replay);
        }
        let style = maker.style();
        play::ordinary(maker, style, &board.start_of(size), to_usize(length))
    }
}

/// The boards for all directions, which take turns.
fn swipes(format: &Format, board: &BoardFormat, rng: &mut Rng) -> Vec<Design> {
    let pictures = |&direction: &Direction| {
        let lines = Lines::of(least_roomy(&board.size), direction);
        let patterns = Patterns::new(lines.length, board.tiles().len(), rng);
        let mut pictures = Picture::all(patterns, lines.count);
        if format.tiles.is_some() {
            // The last word need not be the largest, and a board full of walls tests nothing.
            pictures.retain(|picture| !matches!(picture, Picture::Largest));
            let ladders = Picture::ladders(board.tiles().len(), lines);
            pictures.splice(0..0, [Picture::Walled].into_iter().chain(ladders));
        }
        pictures
            .into_iter()
            .enumerate()
            .map(move |(rank, picture)| (rank, direction, picture))
    };
    let mut all: Vec<_> = format.swipes.iter().flat_map(pictures).collect();
    all.sort_by_key(|&(rank, ..)| rank);
    all.into_iter()
        .map(|(_, direction, picture)| Design::Swipe(direction, picture))
        .collect()
}

/// The cases at the ends of the ranges, apart from those that the boards for a swipe reach anyway.
fn limits(format: &Format, board: &BoardFormat) -> Vec<Design> {
    let (least, most) = format.length.clone().into_inner();
    let Size {
        rows,
        columns,
        is_square,
    } = &board.size;
    let mut designs = Vec::new();
    if format.allows_puts() && format.tiles.is_none() {
        designs.push(Design::Growth);
    } else if most == 0 {
        designs.push(Design::Swipe(format.swipes[0], Picture::Largest));
    }
    if board.size.varies() || least < most {
        designs.push(Design::Limit((*rows.start(), *columns.start()), least));
        designs.push(Design::Limit(board.size.largest(), most));
    }
    if board.size.varies() && !is_square {
        designs.push(Design::Limit((*rows.start(), *columns.end()), most));
        designs.push(Design::Limit((*rows.end(), *columns.start()), most));
    }
    if format.varies_start() && board.allows_empty {
        designs.push(Design::Swipe(format.swipes[0], Picture::Empty));
    }
    if rows.end().max(columns.end()) > &LONGEST && format.tiles.is_none() {
        let swipes = if most == 0 {
            &format.swipes[..1]
        } else {
            &format.swipes
        };
        designs.extend(
            swipes
                .iter()
                .map(|&swipe| Design::Swipe(swipe, Picture::FarPair)),
        );
    }
    designs
}

/// Designed boards have sides from the upper half of their ranges, so that fewer are needed.
fn least_roomy(size: &Size) -> Sides {
    let [rows, columns] = [&size.rows, &size.columns].map(|sides| {
        (sides.end() / 2 + 1)
            .max(LONGEST)
            .clamp(*sides.start(), *sides.end())
    });
    (rows, columns)
}

fn roomy(size: &Size, rng: &mut Rng) -> Sides {
    let (least, most) = (least_roomy(size), size.largest());
    let rows = least.0 + rng.index(most.0 - least.0 + 1);
    (
        rows,
        if size.is_square {
            rows
        } else {
            least.1 + rng.index(most.1 - least.1 + 1)
        },
    )
}
