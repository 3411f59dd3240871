//! Games that are played without a process or a clock.

use std::time::Duration;

use super::styles::{PLAIN, Style};
use super::*;
use crate::board::Cell;
use crate::judge::verify::moves::{is_full, is_locked};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    None,
    /// Its second move is still half drawn when the third key is typed.
    DrawsLate,
    ShowsPreviousBoard,
    HangsAtFirstKey,
    /// It adds a tile after an idle swipe, but shows it only after the next key.
    LateIdleTile,
    WrongOnce,
    LosesAKey,
    IgnoresDown,
    EndsWhenFull,
    EndsAtIdleSwipeWhenFull,
    OverlooksLastRow,
    QuitsAtDown,
    HidesLastBoard,
    NeverOver,
    WinsAt64,
    /// It says that it is won, and then runs on without taking keys.
    WaitsAfterWinAt32,
    HangsAt16,
    /// It ends if its first cell is taken, and neither L nor D moves anything.
    TriesOnlyTwoDirections,
    /// Its last board comes with the score of the one before.
    OldScoreAtEnd,
    OnlyTwos,
    FirstEmptyCell,
    LastEmptyCell,
    ThreeStartTiles,
}

struct FakeGame {
    quirk: Quirk,
    style: Style,
    rng: Rng,
    board: Board,
    previous: Board,
    score: u64,
    games: usize,
    keys: usize,
    has_ended: bool,
    /// A screen that is drawn only once the next key has been typed.
    late_screen: Option<String>,
}

impl FakeGame {
    fn start(&mut self) -> GameStart {
        self.board = Board::empty(4, 4);
        self.games += 1;
        self.keys = 0;
        self.score = 0;
        self.has_ended = false;
        for _ in 0..2 + usize::from(self.quirk == Quirk::ThreeStartTiles) {
            self.add_tile();
        }
        self.previous = self.board.clone();
        GameStart {
            screen: self.screen(),
            is_after_swipe: false,
        }
    }

    fn screen(&self) -> String {
        let mut screen = self.style.board(&self.board);
        if self.quirk == Quirk::ShowsPreviousBoard {
            screen += "Before that:\n";
            screen += &self.style.board(&self.previous);
        }
        if self.quirk == Quirk::WaitsAfterWinAt32 && self.board.max() == 32 {
            screen += "You win!\n";
        }
        if self.quirk == Quirk::OldScoreAtEnd {
            screen = format!("Score: {}\n{screen}", self.score);
        }
        screen
    }

    fn add_tile(&mut self) {
        let empty_cells = self.board.empty_cells();
        let cell = match self.quirk {
            Quirk::FirstEmptyCell => empty_cells.first().copied(),
            Quirk::LastEmptyCell => empty_cells.last().copied(),
            _ => self.rng.pick(&empty_cells),
        };
        let is_four = self.quirk != Quirk::OnlyTwos && self.rng.one_in(10);
        if let Some(cell) = cell {
            self.put(cell, if is_four { 4 } else { 2 });
        }
    }

    fn put(&mut self, cell: Cell, value: u64) {
        *self.board.get_mut(cell).unwrap() = Tile::new(value).unwrap();
    }

    fn press(&mut self, direction: Direction, was_awaited: bool) -> KeyPress {
        self.keys += 1;
        let earlier_screen = self.screen();
        let passing_screens = Vec::from_iter(self.late_screen.take());
        let is_idle = !self.board.can_move(direction);
        let is_ignored = match self.quirk {
            Quirk::LosesAKey => self.keys == 30,
            Quirk::HangsAtFirstKey => self.games == 1,
            Quirk::HangsAt16 => self.board.max() == 16,
            Quirk::WaitsAfterWinAt32 => self.board.max() == 32,
            Quirk::IgnoresDown | Quirk::QuitsAtDown => direction == Direction::Down,
            _ => false,
        };
        if !is_ignored {
            self.previous = self.board.clone();
            self.board = swiped(&self.board, direction);
            if !is_idle || self.quirk == Quirk::LateIdleTile {
                self.add_tile();
            }
            if !is_locked(&self.board) {
                let merges = self.previous.merges(direction);
                self.score += merges.iter().map(|tile| 2 * tile.value()).sum::<u64>();
            }
        }
        if self.quirk == Quirk::WrongOnce && self.keys == 2 {
            self.put(Cell::new(1, 1), 64);
        }
        self.has_ended = self.is_over(direction, is_idle);

        let mut screen = self.screen();
        let is_late = match self.quirk {
            Quirk::DrawsLate => self.keys == 2,
            Quirk::LateIdleTile => is_idle && was_awaited,
            Quirk::HidesLastBoard => self.has_ended,
            _ => false,
        };
        if is_late {
            self.late_screen = Some(std::mem::replace(&mut screen, earlier_screen));
        }
        KeyPress {
            direction,
            screen,
            passing_screens,
            has_drawn: !is_ignored,
            was_repeated: is_ignored && self.quirk == Quirk::IgnoresDown,
            was_awaited,
        }
    }

    fn is_over(&self, direction: Direction, is_idle: bool) -> bool {
        let board = &self.board;
        match self.quirk {
            Quirk::NeverOver => false,
            _ if is_locked(board) => true,
            Quirk::EndsWhenFull => is_full(board),
            Quirk::EndsAtIdleSwipeWhenFull => is_full(board) && is_idle,
            Quirk::OverlooksLastRow => {
                let upper_rows =
                    Board::new(4, board.tile_rows().take(3).flatten().copied().collect());
                is_full(board) && is_locked(&upper_rows) && !board.can_move(Direction::Up)
            }
            Quirk::TriesOnlyTwoDirections => {
                board.get(Cell::new(1, 1)) != Some(Tile::EMPTY)
                    && !board.can_move(Direction::Left)
                    && !board.can_move(Direction::Down)
            }
            Quirk::QuitsAtDown => direction == Direction::Down,
            Quirk::WinsAt64 => board.max() == 64,
            _ => false,
        }
    }
}

/// Plays as the real player does.
fn play(quirk: Quirk, style: Style, seed: u64) -> GameOutcome {
    let mut game = FakeGame {
        quirk,
        style,
        rng: Rng::new(seed, 0),
        board: Board::empty(4, 4),
        previous: Board::empty(4, 4),
        score: 0,
        games: 0,
        keys: 0,
        has_ended: false,
        late_screen: None,
    };
    let mut playthrough = Playthrough::new(&listing_everything(), None);
    loop {
        playthrough.add_start(game.start());
        while !game.has_ended {
            let key = match playthrough.next_action() {
                NextAction::SwipeBlindly(direction) => game.press(direction, false),
                NextAction::Swipe(swipe) => game.press(swipe.direction, true),
                NextAction::AwaitGameOver | NextAction::EndGame => break,
            };
            playthrough.add_key(key);
            if !game.has_ended && playthrough.is_finished(SLOW) {
                return playthrough.finish().unwrap();
            }
        }
        playthrough.add_end(GameEnd {
            kind: if game.has_ended {
                EndKind::Exited
            } else {
                EndKind::Stalled
            },
            screen: game.screen(),
            had_input: true,
        });
        if !playthrough.needs_another_game(SLOW) {
            return playthrough.finish().unwrap();
        }
    }
}

/// How long a run always seems to have taken. A game then gets only the moves that every game must have.
const SLOW: Duration = Duration::from_secs(30);

#[test]
fn each_quirk_gets_its_finding_or_warning_and_nothing_else() {
    for (quirk, findings, warnings) in [
        (Quirk::None, "", ""),
        (Quirk::DrawsLate, "", ""),
        (Quirk::ShowsPreviousBoard, "", ""),
        (Quirk::HangsAtFirstKey, "early-game-over", ""),
        (Quirk::LosesAKey, "", ""),
        (Quirk::HidesLastBoard, "", ""),
        (Quirk::LateIdleTile, "tile-after-idle-swipe", ""),
        (Quirk::IgnoresDown, "no-move", ""),
        (Quirk::EndsWhenFull, "early-game-over", ""),
        (Quirk::EndsAtIdleSwipeWhenFull, "early-game-over", ""),
        (Quirk::QuitsAtDown, "early-game-over", ""),
        (Quirk::NeverOver, "", "no-game-over"),
        (Quirk::WinsAt64, "", "early-win"),
        (Quirk::WaitsAfterWinAt32, "", "early-win"),
        (Quirk::HangsAt16, "early-game-over", ""),
        (Quirk::TriesOnlyTwoDirections, "early-game-over", ""),
        (Quirk::OldScoreAtEnd, "", ""),
        (Quirk::OnlyTwos, "", "never-a-4"),
        (Quirk::FirstEmptyCell, "", "fixed-new-tile"),
        (Quirk::LastEmptyCell, "", "fixed-new-tile"),
        (Quirk::ThreeStartTiles, "", "start-tiles"),
    ] {
        for seed in 0..2 {
            let outcome = play(quirk, PLAIN, seed);
            assert_eq!(
                names(outcome.findings()).join(" "),
                findings,
                "{quirk:?} {seed}"
            );
            assert_eq!(
                names(&outcome.warnings).join(" "),
                warnings,
                "{quirk:?} {seed}"
            );
            assert!(outcome.open_doubt.is_none(), "{quirk:?} {seed}");
        }
    }
}

#[test]
fn one_wrong_move_fails_a_game_even_before_its_board_is_found() {
    let outcome = play(Quirk::WrongOnce, PLAIN, 0);
    assert_eq!(outcome.wrong[0].number, 2);
}

#[test]
fn a_fault_of_the_new_tile_names_no_direction() {
    let outcome = play(Quirk::LateIdleTile, PLAIN, 0);
    assert_eq!(outcome.move_findings[0].explanation.swipes, [' '; 0]);
}

#[test]
fn rows_may_be_spread_over_the_whole_screen() {
    for between in ["\n\n\n\n\n\n\n", "\n\n\n\n\n\n\n---\n\n\n\n\n\n\n\n"] {
        let outcome = play(Quirk::None, Style { between, ..PLAIN }, 0);
        assert_eq!(outcome.verdict(true), GameVerdict::Pass);
        assert_eq!(outcome.unchecked_count, 0);
    }
}

#[test]
fn a_lost_key_is_counted() {
    let outcome = play(Quirk::LosesAKey, PLAIN, 1);
    // It loses one key in each game that is long enough.
    assert!((1..=outcome.games).contains(&outcome.unchecked_count));
}

#[test]
fn even_a_slow_game_is_led_to_a_board_whose_only_merge_is_in_the_last_row() {
    let outcome = play(Quirk::OverlooksLastRow, PLAIN, 0);
    assert_eq!(names(outcome.findings()), ["early-game-over"]);
}

#[test]
fn a_board_of_spaces_is_found_by_its_columns() {
    let style = Style {
        head: "score: 0\n",
        cell: "N\t",
        empty: "",
        foot: "---\n",
        ..PLAIN
    };
    let outcome = play(
        Quirk::None,
        Style {
            head: "2048\n",
            ..style
        },
        0,
    );
    assert_eq!(
        (outcome.verdict(true), outcome.notes.len()),
        (GameVerdict::Pass, 0)
    );
    let outcome = play(Quirk::None, style, 0);
    assert_eq!(names(outcome.findings()), ["wrong-score"]);
}
