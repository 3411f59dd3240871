//! Choosing the reading under which a sample of a game's text makes the most sense.

use std::collections::BTreeSet;

use super::candidates;
use super::columns::{ColumnReading, Origin, ScreenPair};
use super::layout::{BoardLayout, Found, FoundAt, leading_strays};
use super::rows::ReadLine;
use super::sight::Sight;
use super::token::{TextToken, TokenLine, tokenize_lines};
use super::{BoardChoice, RowReading, ScreenReading};
use crate::board::{Board, Direction};
use crate::judge::verify::moves::{is_bare_swipe, is_legal, legal_directions};
use crate::judge::verify::size::BoardSize;

// What one change of the board adds to the fit of a reading.
const LEGAL_FOR_ITS_KEY: i64 = 3;
const LEGAL: i64 = 2;
/// A wrong move seldom changes the sum by much, whereas a wrong reading loses and finds tiles.
const PLAUSIBLE_SUM: i64 = 1;
const SENSELESS: i64 = -1;

/// What a reading loses for each way in which it is strained; see [`candidates::Candidate`].
const STRAIN: i64 = 3;
/// A fit that does not come about by chance.
const CONVINCING: i64 = 10 * LEGAL;

/// A reading, and how well it suits the sample.
pub(crate) struct Rated<R> {
    pub reading: R,
    fit: Fit,
    size: BoardSize,
}

#[derive(Clone, Copy, Default)]
struct Fit {
    points: i64,
    /// Whether some change is no legal move, or some row is in no board.
    has_flaw: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LogKind {
    WholeGame,
    /// The boards after the steps of a script, which get no new tiles.
    Script,
}

/// A screen on which a game came to rest.
pub(crate) struct ScreenSample<'a> {
    pub screen: &'a str,
    /// The key that led to it, or `None` at the start of a game.
    pub direction: Option<Direction>,
}

enum Sample<'a> {
    Log(LogKind),
    Screens(&'a [ScreenSample<'a>]),
}

/// The lines of a log from the top down, or those of one screen from the bottom up.
type Page<'a> = Vec<&'a [TextToken<'a>]>;

impl<R> Rated<R> {
    pub fn points(&self) -> i64 {
        self.fit.points
    }

    pub fn is_convincing(&self) -> bool {
        self.fit.points >= CONVINCING
    }

    /// Whether it finds a board of a usual size, with many legal moves and no other.
    pub fn is_beyond_doubt(&self) -> bool {
        self.is_convincing() && !self.fit.has_flaw && self.size.is_square() && !self.size.is_tiny()
    }

    /// Whether its boards hold a third of a log's tiles, or else make many legal moves. If empty
    /// cells are only spaces, the few full rows of a log would otherwise pass for its boards.
    fn accounts_for_log(&self, tiles_on_boards: usize, bare_tiles: usize) -> bool {
        3 * tiles_on_boards >= bare_tiles || self.is_convincing()
    }

    /// Higher is better. Nearly every game is square, so the points of a square count a tenth more.
    fn rank(&self) -> (i64, bool, usize) {
        let is_square = self.size.is_square();
        let tenths = if is_square && self.fit.points > 0 {
            11
        } else {
            10
        };
        (tenths * self.fit.points, is_square, self.size.cells())
    }

    fn replace_if_better(self, best: &mut Option<Self>) {
        if best.as_ref().is_none_or(|best| self.rank() > best.rank()) {
            *best = Some(self);
        }
    }
}

impl Fit {
    fn add_change(&mut self, before: &Board, direction: Option<Direction>, after: &Board) {
        const MAX_PLAUSIBLE_GAIN: u128 = 8;
        if before == after {
            return;
        }
        let gain = after.sum().checked_sub(before.sum());
        let points = if gain.is_none_or(|gain| gain > MAX_PLAUSIBLE_GAIN) {
            SENSELESS
        } else if direction.is_some_and(|direction| is_legal(before, direction, after)) {
            LEGAL_FOR_ITS_KEY
        } else if legal_directions(before, after).is_empty() {
            PLAUSIBLE_SUM
        } else {
            LEGAL
        };
        self.points += points;
        // A move that is legal only for another key may be that of the previous board.
        let best = if direction.is_some() {
            LEGAL_FOR_ITS_KEY
        } else {
            LEGAL
        };
        self.has_flaw |= points < best;
    }

    fn of_log(boards: &[&Board]) -> Self {
        let mut fit = Self::default();
        for [before, after] in boards.array_windows() {
            fit.add_change(before, None, after);
            if fit.points < -CONVINCING {
                break;
            }
        }
        fit
    }

    /// With a script, the size is known and every board counts, even a wrong one.
    fn of_script(boards: &[&Board]) -> Self {
        let mut fit = Self::default();
        for (index, board) in boards.iter().enumerate() {
            let before = boards[index.saturating_sub(1)];
            let is_step = before.differences(board).len() <= 1 || is_bare_swipe(before, board);
            fit.points += if is_step { LEGAL } else { PLAUSIBLE_SUM };
            fit.has_flaw |= !is_step;
        }
        fit
    }

    fn of_screens(screens: &[ScreenSample], sights: &[Sight]) -> Self {
        let mut fit = Self::default();
        let mut last_board = None;
        for (screen, sight) in screens.iter().zip(sights) {
            let Sight::Board(board) = sight else {
                fit.has_flaw = true;
                last_board = None;
                continue;
            };
            if let Some(before) = last_board
                && screen.direction.is_some()
            {
                fit.add_change(before, screen.direction, board);
            }
            last_board = Some(board);
        }
        fit
    }
}

/// The best reading of the first lines of a log, if they hold any board.
pub(crate) fn best_for_log(
    lines: &[TokenLine],
    kind: LogKind,
    size: Option<BoardSize>,
) -> Option<Rated<RowReading>> {
    let page = lines.iter().map(Vec::as_slice).collect();
    best_row_reading(&[page], &Sample::Log(kind), size)
}

/// The best reading of the screens of a game, if they hold any board.
pub(crate) fn best_for_screens(
    screens: &[ScreenSample],
    size: Option<BoardSize>,
) -> Option<Rated<ScreenReading>> {
    let texts: Vec<_> = screens
        .iter()
        .map(|sample| tokenize_lines(sample.screen))
        .collect();
    let pages: Vec<Page> = texts
        .iter()
        .map(|lines| lines.iter().rev().map(Vec::as_slice).collect())
        .collect();
    let by_rows = best_row_reading(&pages, &Sample::Screens(screens), size);
    let mut best = by_rows.map(|rated| Rated {
        reading: ScreenReading::Rows(rated.reading),
        fit: rated.fit,
        size: rated.size,
    });
    // Slots show the whole board, even a column that a wrong game never uses. So they come first,
    // if at least half of the keys make some sense under them.
    if let Some(rated) = &best
        && !rated.size.is_tiny()
        && rated.fit.points >= i64::try_from(screens.len().div_ceil(2)).unwrap_or(i64::MAX)
    {
        return best;
    }

    let mut pairs: Vec<ScreenPair> = Vec::new();
    for index in 1..screens.len() {
        if screens[index].direction.is_some() {
            pairs.push([&texts[index - 1], &texts[index]]);
        }
    }
    for origin in [Origin::Top, Origin::Bottom] {
        for reading in ColumnReading::candidates(&pairs, origin) {
            if size.is_some_and(|size| size != reading.size()) {
                continue;
            }
            let sights: Vec<_> = texts.iter().map(|lines| reading.look_at(lines)).collect();
            let rated = Rated {
                fit: Fit::of_screens(screens, &sights),
                size: reading.size(),
                reading: ScreenReading::Columns(reading),
            };
            if rated.fit.points > 0 {
                rated.replace_if_better(&mut best);
            }
        }
    }
    best
}

fn best_row_reading(
    pages: &[Page],
    sample: &Sample,
    size: Option<BoardSize>,
) -> Option<Rated<RowReading>> {
    let all_lines = pages.concat();
    let bare_tiles = count_bare_tiles(&all_lines);
    let is_screen = matches!(sample, Sample::Screens(_));
    let mut best = None;
    for addressing in candidates::addressings(&all_lines) {
        let slots = map_lines(pages, |line| addressing.slots(line));
        let all_slots: Vec<_> = slots.iter().flatten().collect();
        for format in candidates::row_formats(&addressing, &all_slots) {
            let lines: Vec<Vec<ReadLine>> = map_lines(&slots, |line| format.value.read(line));
            let may_have_flaws = is_screen || fits_most_lines(&pages[0], &lines[0]);
            for layout in candidates::layouts(&lines, format.value.cell_count, size, is_screen) {
                let found: Vec<_> = lines
                    .iter()
                    .map(|page| layout.value.find_all(page))
                    .collect();
                let tiles = count_tiles_on_boards(layout.value, &found);
                if size.is_none() && is_chance_board(layout.value, tiles, bare_tiles) {
                    continue;
                }
                let reading = RowReading {
                    format: format.value.clone(),
                    layout: layout.value,
                    choice: BoardChoice::All,
                    usual_strays: sample.usual_strays(&found),
                };
                let has_strays = found.iter().flatten().any(FoundAt::is_stray);
                let strains = i64::from(format.is_strained)
                    + i64::from(layout.is_strained)
                    + i64::from(has_strays && !is_screen);
                for rated in sample.rate(&reading, &found, strains) {
                    let has_enough_tiles = is_screen || rated.accounts_for_log(tiles, bare_tiles);
                    let has_flaw = rated.fit.has_flaw || has_strays;
                    if has_enough_tiles && (may_have_flaws || !has_flaw) {
                        rated.replace_if_better(&mut best);
                    }
                }
            }
            if best.as_ref().is_some_and(Rated::is_beyond_doubt) {
                return best;
            }
        }
    }
    best
}

fn map_lines<'a, T, U>(pages: &'a [Vec<T>], change: impl Fn(&'a T) -> U) -> Vec<Vec<U>> {
    pages
        .iter()
        .map(|page| page.iter().map(&change).collect())
        .collect()
}

/// Whether four in five of the lines with several tiles and no words are rows. If they are not, the
/// flaws of a reading are likely its own, and it must not be used to accuse the game.
fn fits_most_lines(page: &Page, lines: &[ReadLine]) -> bool {
    let mut total = 0;
    // A title such as `2 0 4 8` may stand above every board, so equal lines count once.
    let mut misfits = BTreeSet::new();
    for (&tokens, line) in page.iter().zip(lines) {
        if count_bare_tiles(&[tokens]) < 2 {
            continue;
        }
        total += 1;
        if !line.is_row() {
            let placed: Vec<_> = tokens
                .iter()
                .map(|token| (token.start, token.text))
                .collect();
            misfits.insert(placed);
        }
    }
    // One line may be that title, or the one row that the game has spoilt.
    misfits.len() <= 1 || 5 * misfits.len() <= total
}

/// How many tiles stand on lines without words.
fn count_bare_tiles(lines: &[&[TextToken]]) -> usize {
    lines
        .iter()
        .filter(|line| !line.iter().any(TextToken::is_word))
        .flat_map(|line| line.iter().filter_map(TextToken::tile))
        .filter(|tile| !tile.is_empty())
        .count()
}

/// Whether the boards are tiny, and leave out more than a fifth of the text's tiles.
fn is_chance_board(layout: BoardLayout, tiles_on_boards: usize, bare_tiles: usize) -> bool {
    layout.size.is_tiny() && 5 * tiles_on_boards < 4 * bare_tiles
}

fn count_tiles_on_boards(layout: BoardLayout, found: &[Vec<FoundAt>]) -> usize {
    let mut tiles = 0;
    for at in found.iter().flatten() {
        match &at.found {
            Found::Board(board) => tiles += board.tile_count(),
            Found::BadTile(_) => tiles += layout.size.cells(),
            Found::Stray => {}
        }
    }
    tiles
}

impl Sample<'_> {
    /// The number of stray rows that is a part of how the game prints, and no fault.
    fn usual_strays(&self, found: &[Vec<FoundAt>]) -> usize {
        let counts: Vec<usize> = match self {
            Self::Log(_) => found[0]
                .split(|at| !at.is_stray())
                .map(<[_]>::len)
                .collect(),
            Self::Screens(_) => found.iter().map(|page| leading_strays(page)).collect(),
        };
        // The usual number is the highest that a quarter of the boards reach, and at least two of them.
        let mut descending = counts;
        descending.sort_unstable_by(|one, other| other.cmp(one));
        let reached_by = descending.len().div_ceil(4).max(2);
        descending.get(reached_by - 1).copied().unwrap_or(0)
    }

    /// Rates a reading with each choice of boards. There is none if it finds no board.
    fn rate(
        &self,
        reading: &RowReading,
        found: &[Vec<FoundAt>],
        strains: i64,
    ) -> Vec<Rated<RowReading>> {
        if found.iter().flatten().all(FoundAt::is_stray) {
            return Vec::new();
        }
        let choices: &[BoardChoice] = match self {
            Self::Log(LogKind::WholeGame) => &[
                BoardChoice::All,
                BoardChoice::FirstOfTwo,
                BoardChoice::SecondOfTwo,
            ],
            Self::Log(LogKind::Script) => &[BoardChoice::All],
            Self::Screens(_) => &[BoardChoice::All, BoardChoice::SecondOfTwo],
        };
        let mut all = Vec::new();
        for &choice in choices {
            let reading = RowReading {
                choice,
                ..reading.clone()
            };
            let mut fit = self.fit(&reading, found);
            // On a screen, each choice takes one board.
            let leaves_out_boards = choice != BoardChoice::All && matches!(self, Self::Log(_));
            fit.points -= STRAIN * (strains + i64::from(leaves_out_boards));
            all.push(Rated {
                size: reading.layout.size,
                reading,
                fit,
            });
            if !fit.has_flaw && fit.points > 0 {
                break;
            }
        }
        all
    }

    fn fit(&self, reading: &RowReading, found: &[Vec<FoundAt>]) -> Fit {
        let kind = match self {
            Self::Log(kind) => kind,
            Self::Screens(screens) => {
                let sights: Vec<_> = found.iter().map(|page| reading.sight(page)).collect();
                return Fit::of_screens(screens, &sights);
            }
        };
        let mut boards = Vec::new();
        for (index, at) in found[0].iter().filter(|at| !at.is_stray()).enumerate() {
            if let Found::Board(board) = &at.found
                && reading.choice.takes(index)
            {
                boards.push(board);
            }
        }
        let mut fit = match kind {
            LogKind::WholeGame => Fit::of_log(&boards),
            LogKind::Script => Fit::of_script(&boards),
        };
        fit.has_flaw |= reading.usual_strays > 0;
        fit
    }
}
