//! Diagnosing the moves of a game, whose results may hold a new tile, and whose directions may be
//! unknown. A wrong new tile is a cause of its own; the other moves are diagnosed as any swipe is.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::finding::{DirectionRule, Finding, NewTileFault, PutExample, WrongCell};
use super::patterns::ENOUGH_WRONG_SWIPES;
use super::printed::cells_of;
use super::seen::SeenSwipe;
use super::swipes;
use crate::board::{Board, Cell, Direction, Game, MAX_SIDE, Operation, Tile};
use crate::judge::bugs::{Bug, PutRule, Rules, SwipeRule, WrongRule, WrongSlide};

/// A wrong swipe sometimes looks like a wrong new tile. So a fault of the new tile is dismissed if
/// the swipes that fit no rule outnumber its moves by more than this factor.
const MAX_RARITY: usize = 4;

/// A change from one printed board to the next.
#[derive(Clone)]
pub(crate) struct Move {
    pub before: Board,
    /// In a log it is not known, and may be any swipe.
    pub operation: Option<Operation>,
    pub after: Board,
    /// Whether a new tile is due after a swipe that moves something.
    pub has_new_tile: bool,
}

/// For each direction, the wrong slides that no legal move has ruled out.
type PossibleSlides = [Vec<WrongSlide>; 4];

/// For each fault of the new tile, the moves that seem to have it, each with its direction.
type TileFaults<'a> = BTreeMap<NewTileFault, Vec<(&'a Move, Direction)>>;

/// The signs that a 2 or a 4 is the new tile, from the strongest. The fields compare in their order.
#[derive(Default, PartialEq, PartialOrd)]
struct SignsOfNewTile {
    /// The sum of the tile's row or column exceeds the right sum by exactly the tile's value.
    is_gain_of_line: bool,
    /// The right result has an empty cell here.
    is_in_gap: bool,
    /// The right result does not have this tile here.
    is_unexpected: bool,
}

/// Diagnoses a game's `P` operations, swipes and new tiles. A wrong swipe of unknown direction is
/// first given its likeliest one, judged by the wrong slides that the legal moves leave possible.
pub(super) fn findings(moves: &[Move]) -> Vec<Finding> {
    let (legal, wrong): (Vec<&Move>, Vec<&Move>) = moves.iter().partition(|one| one.is_legal());
    let mut seen = right_swipes(&legal, &wrong);

    let possible = possible_slides(&seen);
    let (tile_faults, wrong_swipes) = separate_tile_faults(&wrong);
    let commonest = commonest_slide(&wrong_swipes, &possible);
    for wrong_move in wrong_swipes {
        seen.push(wrong_move.as_swipe(wrong_move.likeliest_direction(commonest, &possible)));
    }

    let mut findings = put_findings(moves);
    findings.extend(swipes::findings(&seen, swipes::ANY_NUMBER));
    let tile_findings = new_tile_findings(tile_faults, &seen, &findings);
    findings.extend(tile_findings);
    findings
}

/// Sorts the wrong swipes into those with only a wrong new tile, and the others.
fn separate_tile_faults<'a>(wrong: &[&'a Move]) -> (TileFaults<'a>, Vec<&'a Move>) {
    let mut tile_faults = TileFaults::new();
    let mut wrong_swipes = Vec::new();
    for &wrong_move in wrong.iter().filter(|one| one.put().is_none()) {
        match wrong_move.new_tile_fault() {
            Some((fault, direction)) => {
                let alike = tile_faults.entry(fault).or_default();
                alike.push((wrong_move, direction));
            }
            None => wrong_swipes.push(wrong_move),
        }
    }
    // A game that really adds two tiles does so after swipes without a merge too.
    if let Some(alike) = tile_faults.get(&NewTileFault::Several)
        && alike.len() >= ENOUGH_WRONG_SWIPES
        && all_have_merges(alike)
    {
        wrong_swipes.extend(alike.iter().map(|&(wrong_move, _)| wrong_move));
        tile_faults.remove(&NewTileFault::Several);
    }
    (tile_faults, wrong_swipes)
}

/// One finding for each fault of the new tile that the other `findings` do not account for.
fn new_tile_findings(
    tile_faults: TileFaults,
    seen: &[SeenSwipe],
    findings: &[Finding],
) -> Vec<Finding> {
    let unexplained = seen
        .iter()
        .filter(|swipe| !swipe.is_right() && has_only_symptom(findings, swipe.direction))
        .count();
    let mut tile_findings = Vec::new();
    for (fault, mut alike) in tile_faults {
        alike.retain(|(one, _)| blame_known_cause(findings, one).is_none());
        if let Some(&(first, direction)) = alike.first()
            && is_cause_of_its_own(fault, &alike, unexplained)
        {
            tile_findings.push(Finding::NewTile {
                fault,
                direction,
                cell: first.only_wrong_cell(&first.right_result(direction)),
            });
        }
    }
    tile_findings
}

/// Whether a fault of the new tile is real, in a game in which so many `unexplained` swipes fit no
/// rule. It may not be: a 2 that a wrong merge leaves behind looks like a new tile.
fn is_cause_of_its_own(
    fault: NewTileFault,
    moves: &[(&Move, Direction)],
    unexplained: usize,
) -> bool {
    let could_be_wrong_merges = fault != NewTileFault::Missing && all_have_merges(moves);
    unexplained == 0 || (!could_be_wrong_merges && moves.len() * MAX_RARITY >= unexplained)
}

fn all_have_merges(moves: &[(&Move, Direction)]) -> bool {
    moves
        .iter()
        .all(|&(one, direction)| !one.before.merges(direction).is_empty())
}

/// The index of the finding that explains a wrong move, and the operation that it is taken for.
pub(super) fn blame(findings: &[Finding], wrong_move: &Move) -> Option<(usize, Operation)> {
    if let Some(known) = blame_known_cause(findings, wrong_move) {
        return Some(known);
    }
    if let Some(put) = wrong_move.put() {
        let is_general = |finding: &Finding| matches!(finding, Finding::WrongPut { bug: None, .. });
        return Some((findings.iter().position(is_general)?, put));
    }
    // The nearest direction that has a symptom is the best guess. Failing that, any symptom is.
    let mut directions = wrong_move.directions();
    directions.sort_by_key(|&direction| wrong_move.distance(direction));
    for &direction in &directions {
        let index = findings
            .iter()
            .position(|one| is_symptom_in(one, direction));
        if let Some(index) = index {
            return Some((index, Operation::Swipe(direction)));
        }
    }
    let (_, direction) = wrong_move.new_tile_fault()?;
    let is_symptom = |finding: &Finding| matches!(finding, Finding::WrongSwipes(_));
    let index = findings.iter().position(is_symptom)?;
    Some((index, Operation::Swipe(direction)))
}

fn blame_known_cause(findings: &[Finding], wrong_move: &Move) -> Option<(usize, Operation)> {
    findings
        .iter()
        .enumerate()
        .find_map(|(index, finding)| Some((index, wrong_move.operation_under(finding)?)))
}

/// Whether the swipes in this direction are known to be wrong, but fit no rule.
fn has_only_symptom(findings: &[Finding], direction: Direction) -> bool {
    findings.iter().any(|one| is_symptom_in(one, direction))
}

/// Whether a finding is a symptom in this direction: it shows wrong swipes, but names no cause.
fn is_symptom_in(finding: &Finding, direction: Direction) -> bool {
    matches!(finding, Finding::WrongSwipes(wrong) if wrong.directions.contains(&direction))
}

/// The legal moves whose direction is certain. In a log, a wrong swipe can look like a right one in
/// another direction. So a move is left out if the suspect, the slide that explains the most wrong
/// moves, gives it only in other directions: keeping it could rule the suspect out by mistake.
fn right_swipes(legal: &[&Move], wrong: &[&Move]) -> Vec<SeenSwipe> {
    let all_slides = Direction::ALL.map(|_| WrongSlide::all());
    let mut wrong_swipes = wrong.to_vec();
    wrong_swipes.retain(|one| one.new_tile_fault().is_none());
    let suspect = commonest_slide(&wrong_swipes, &all_slides);

    let mut seen = Vec::new();
    for legal_move in legal {
        let [direction] = legal_move.legal_directions()[..] else {
            continue;
        };
        let mut directions_of_suspect = legal_move.directions();
        directions_of_suspect.retain(|&other| {
            let result = suspect.swiped(&legal_move.before, other);
            legal_move.as_swipe(other).shows(&result)
        });
        if directions_of_suspect.is_empty() || directions_of_suspect.contains(&direction) {
            seen.push(SeenSwipe {
                after: cells_of(&legal_move.right_result(direction)),
                ..legal_move.as_swipe(direction)
            });
        }
    }
    seen
}

fn possible_slides(legal: &[SeenSwipe]) -> PossibleSlides {
    let mut possible = Direction::ALL.map(|_| WrongSlide::all());
    for swipe in legal {
        possible[swipe.direction as usize]
            .retain(|slide| swipe.shows(&slide.swiped(&swipe.before, swipe.direction)));
    }
    possible
}

/// The possible slide that gives the most of these wrong moves, in any of their directions.
fn commonest_slide(wrong_moves: &[&Move], possible: &PossibleSlides) -> WrongSlide {
    let mut slides_of_moves: Vec<Vec<WrongSlide>> = Vec::new();
    for wrong_move in wrong_moves {
        let directions = wrong_move.directions().into_iter();
        let slides =
            directions.flat_map(|direction| wrong_move.fitting_slides(direction, possible));
        slides_of_moves.push(slides.collect());
    }
    // Unlike `max_by_key`, this takes the first slide in a tie.
    let commonest = WrongSlide::all().into_iter().min_by_key(|slide| {
        Reverse(
            slides_of_moves
                .iter()
                .filter(|slides| slides.contains(slide))
                .count(),
        )
    });
    commonest.expect("the catalogue has wrong slides")
}

/// The bugs of the first [`PutRule`] that explains every `P` or, if no rule does, one finding for
/// the first wrong `P`.
fn put_findings(moves: &[Move]) -> Vec<Finding> {
    let puts: Vec<&Move> = moves.iter().filter(|one| one.put().is_some()).collect();
    let Some(first_wrong) = puts.iter().find(|one| !one.is_legal()) else {
        return Vec::new();
    };
    let fitting = PutRule::ALL
        .into_iter()
        .find(|&rule| puts.iter().all(|one| one.follows_put(rule)));
    let example = first_wrong.put_example();
    match fitting.map(PutRule::bugs).as_deref() {
        None => vec![Finding::WrongPut { bug: None, example }],
        Some(&[bug]) => vec![Finding::WrongPut {
            bug: Some(bug),
            example,
        }],
        // With two bugs in `P`, an example could be of either.
        Some(bugs) => bugs
            .iter()
            .map(|&bug| Finding::WrongPut {
                bug: Some(bug),
                example: None,
            })
            .collect(),
    }
}

impl Move {
    pub fn is_legal(&self) -> bool {
        match self.put() {
            Some(_) => self.follows_put(PutRule::default()),
            None => !self.legal_directions().is_empty(),
        }
    }

    fn put(&self) -> Option<Operation> {
        self.operation.filter(|operation| operation.is_put())
    }

    /// The directions that the move may have had.
    fn directions(&self) -> Vec<Direction> {
        match self.operation {
            None => Direction::ALL.to_vec(),
            Some(Operation::Swipe(direction)) => vec![direction],
            Some(Operation::Put(..)) => Vec::new(),
        }
    }

    fn legal_directions(&self) -> Vec<Direction> {
        let mut directions = self.directions();
        directions.retain(|&direction| {
            let right = self.right_result(direction);
            if self.has_new_tile && right != self.before {
                right.new_tile(&self.after).is_some()
            } else {
                right == self.after
            }
        });
        directions
    }

    /// The board after a right swipe, before its new tile.
    fn right_result(&self, direction: Direction) -> Board {
        SwipeRule::correct(direction)
            .swiped(&self.before)
            .unwrap_or_else(|| self.before.clone())
    }

    fn as_swipe(&self, direction: Direction) -> SeenSwipe {
        let mut swipe = SeenSwipe::new(self.before.clone(), direction, &self.after);
        if self.has_new_tile {
            swipe.after = cells_of(&self.without_new_tile(direction));
            swipe.with_new_tile = Some(self.after.clone());
        }
        swipe
    }

    /// The printed board without the tile that is likeliest to be new: a 2 or a 4 that its line has
    /// gained, or else one where the right result has a gap, or else one that differs from that.
    fn without_new_tile(&self, direction: Direction) -> Board {
        let right = self.right_result(direction);
        let mut gains = [0; MAX_SIDE + 1];
        for ((cell, printed), (_, expected)) in self.after.cells().zip(right.cells()) {
            gains[line_of(cell, direction)] +=
                i128::from(printed.value()) - i128::from(expected.value());
        }

        let mut best_signs = SignsOfNewTile::default();
        let mut likeliest = None;
        for (cell, tile) in self.after.cells().filter(|&(_, tile)| may_be_new(tile)) {
            let signs = SignsOfNewTile {
                is_gain_of_line: gains[line_of(cell, direction)] == i128::from(tile.value()),
                is_in_gap: right.get(cell) == Some(Tile::EMPTY),
                is_unexpected: right.get(cell) != Some(tile),
            };
            if signs > best_signs {
                best_signs = signs;
                likeliest = Some(cell);
            }
        }
        let mut board = self.after.clone();
        if let Some(tile) = likeliest.and_then(|cell| board.get_mut(cell)) {
            *tile = Tile::EMPTY;
        }
        board
    }

    /// The direction of a wrong swipe: one in which the game's commonest slide gives it, or else
    /// another possible slide, or else the nearest.
    fn likeliest_direction(&self, commonest: WrongSlide, possible: &PossibleSlides) -> Direction {
        let likeliest = self.directions().into_iter().min_by_key(|&direction| {
            let slides = self.fitting_slides(direction, possible);
            (
                !slides.contains(&commonest),
                slides.is_empty(),
                self.distance(direction),
            )
        });
        likeliest.expect("a swipe has a direction")
    }

    /// The possible slides that give the move in this direction.
    fn fitting_slides(&self, direction: Direction, possible: &PossibleSlides) -> Vec<WrongSlide> {
        let swipe = self.as_swipe(direction);
        let mut slides = possible[direction as usize].clone();
        slides.retain(|slide| swipe.shows(&slide.swiped(&self.before, direction)));
        slides
    }

    /// A key that sorts the likeliest direction first: whether a right swipe moves nothing, which
    /// makes it unlikely, and then how many printed cells differ from its result.
    fn distance(&self, direction: Direction) -> (bool, usize) {
        let right = self.right_result(direction);
        let printed = self.without_new_tile(direction);
        (right == self.before, printed.differences(&right).len())
    }

    /// What is wrong with the new tile, if the swipe itself is right in some direction.
    fn new_tile_fault(&self) -> Option<(NewTileFault, Direction)> {
        if !self.has_new_tile {
            return None;
        }
        let faults = self.directions().into_iter().filter_map(|direction| {
            Some((self.fault_after(&self.right_result(direction))?, direction))
        });
        // If directions give different faults, the one declared first in `NewTileFault` wins.
        faults.min_by_key(|&(fault, _)| fault)
    }

    /// The fault of the new tile that turns `right` into the printed board. The move must be illegal.
    fn fault_after(&self, right: &Board) -> Option<NewTileFault> {
        let changed = right.differences(&self.after);
        let were_empty = changed
            .iter()
            .all(|&cell| right.get(cell) == Some(Tile::EMPTY));
        match changed[..] {
            [] => Some(NewTileFault::Missing),
            _ if were_empty && *right == self.before => Some(NewTileFault::AfterIdleSwipe),
            [_] if were_empty => Some(NewTileFault::BadValue),
            _ if were_empty => Some(NewTileFault::Several),
            [cell] if may_be_new(self.after.get(cell)?) => Some(NewTileFault::OnAnotherTile),
            _ => None,
        }
    }

    /// The operation that the move was, if a finding's known cause gives it.
    fn operation_under(&self, finding: &Finding) -> Option<Operation> {
        let direction = match finding {
            Finding::WrongPut { bug: Some(bug), .. } => return self.put_under(bug),
            Finding::WrongSlide(bug) => self.direction_under(&bug.rules)?,
            Finding::WrongDirections { rules, .. } => self.direction_under(rules)?,
            Finding::Flipped { flips, .. } => {
                let mut flipped = flips.iter().map(|&(direction, _)| direction);
                flipped.find(|direction| self.directions().contains(direction))?
            }
            Finding::NewTile { fault, .. } => {
                let (seen_fault, direction) = self.new_tile_fault()?;
                if seen_fault != *fault {
                    return None;
                }
                direction
            }
            _ => return None,
        };
        Some(Operation::Swipe(direction))
    }

    /// The direction whose rule gives the move, where the right rule would give something else.
    fn direction_under(&self, rules: &[DirectionRule]) -> Option<Direction> {
        let directions = self.directions();
        let rule = rules.iter().find(|rule| {
            let swipe = self.as_swipe(rule.asked);
            directions.contains(&rule.asked) && swipe.follows(rule.done) && !swipe.is_right()
        })?;
        Some(rule.asked)
    }

    /// The move's `P`, if the first rule that gives its result has this bug.
    fn put_under(&self, bug: &Bug) -> Option<Operation> {
        let fitting = PutRule::ALL
            .into_iter()
            .find(|&rule| self.follows_put(rule))?;
        if fitting.bugs().iter().any(|fitted| fitted.name == bug.name) {
            self.put()
        } else {
            None
        }
    }

    fn follows_put(&self, rule: PutRule) -> bool {
        self.result_of_put(rule).as_ref() == Some(&self.after)
    }

    fn result_of_put(&self, put: PutRule) -> Option<Board> {
        let rules = Rules {
            put,
            ..Rules::correct()
        };
        let mut game = Game::new(self.before.clone());
        rules.apply(&mut game, self.put()?).ok()?;
        Some(game.board)
    }

    fn put_example(&self) -> Option<PutExample> {
        Some(PutExample {
            puts: vec![self.put()?],
            cells: self.wrong_cells(&self.result_of_put(PutRule::default())?),
        })
    }

    fn only_wrong_cell(&self, expected: &Board) -> Option<WrongCell> {
        match self.wrong_cells(expected)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn wrong_cells(&self, expected: &Board) -> Vec<WrongCell> {
        WrongCell::all(expected, &cells_of(&self.after))
    }
}

/// The number of the row or column that a cell is in, for a swipe in this direction.
fn line_of(cell: Cell, direction: Direction) -> usize {
    if direction.is_horizontal() {
        cell.row()
    } else {
        cell.column()
    }
}

fn may_be_new(tile: Tile) -> bool {
    matches!(tile.value(), 2 | 4)
}
