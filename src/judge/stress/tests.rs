//! Whole runs against solutions that are closures, so that many kinds of wrong program are cheap.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, Cell, Game, Operation, Tile, slide};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{self, Rules, Subject, WrongSlide};
use crate::judge::case::Replay;
use crate::language::source::Source;

/// What a program makes of a case. `None` is a crash.
type Program<'a> = &'a (dyn Fn(Replay) -> Option<Game> + Sync);

fn kattis(cases: usize) -> Plan {
    Plan::of(&format!("format = 'kattis'; cases = {cases}"))
}

/// The default format, with shorter cases.
fn operations(seed: u64) -> Plan {
    Plan::of(&format!("cases = 24; seed = {seed}; length = 60"))
}

fn run(plan: &Plan, probes: bool, program: Program) -> Summary {
    run_and_rewrite(plan, probes, program, &|_| {})
}

/// The program prints nothing if it crashes, and every input must be within the format's limits.
fn run_and_rewrite(
    plan: &Plan,
    probes: bool,
    program: Program,
    rewrite: &(dyn Fn(&mut Attempt) + Sync),
) -> Summary {
    let format = &plan.format;
    let solution = |input: &[u8], _, _| {
        let answer = |(case, _)| {
            assert_eq!(format.check(&case), Ok(()));
            let Case::Board(replay) = case else {
                panic!("it is a board")
            };
            program(replay).map(|game| format.answer.render(&game).unwrap())
        };
        let cases = format.read_replay(Source::from_bytes("input", input))?;
        let output: Option<String> = cases.into_iter().map(answer).collect();
        let end = if output.is_some() {
            End::Finished
        } else {
            End::Crashed("signal 6".into())
        };
        let mut attempt = Attempt {
            output: output.unwrap_or_default().into(),
            errors: String::new(),
            end,
        };
        rewrite(&mut attempt);
        Ok(attempt)
    };
    let matching = Matching::Exact;
    stress(
        plan,
        &Options {
            solution: &solution,
            jobs: 1,
            matching,
            probes,
            notify: &|_| {},
        },
    )
    .unwrap()
}

/// Each finding as its name and its swipes, such as `wrong-pair RD`.
fn found(summary: &Summary) -> Vec<String> {
    let brief = |finding: &Explanation| {
        format!("{} {}", finding.name, String::from_iter(&finding.swipes))
            .trim_end()
            .to_owned()
    };
    summary.diagnosis.findings.iter().map(brief).collect()
}

fn lead(summary: &Summary) -> &str {
    &summary.diagnosis.findings[0].message
}

fn shrunk(summary: &Summary) -> &Replay {
    let [Case::Board(replay)] = &summary.failure.as_ref().unwrap().cases[..] else {
        panic!("it is one board")
    };
    replay
}

fn edit(attempt: &mut Attempt, change: impl Fn(&str) -> String) {
    attempt.output = change(str::from_utf8(&attempt.output).unwrap()).into();
}

fn under(rules: Rules, replay: Replay) -> Option<Game> {
    let mut game = Game::new(replay.start);
    replay
        .operations
        .into_iter()
        .try_for_each(|operation| rules.apply(&mut game, operation))
        .ok()?;
    Some(game)
}

/// A correct program, except that `change` may rewrite each line after a swipe in one direction. It
/// gets the line's index, and the line before and after.
fn tampering(
    direction: Direction,
    change: impl Fn(usize, &[Tile], &mut Vec<Tile>) + Sync,
) -> impl Fn(Replay) -> Option<Game> + Sync {
    move |replay| {
        let mut game = Game::new(replay.start);
        for operation in replay.operations {
            if operation != Operation::Swipe(direction) {
                game.apply(operation).ok()?;
                continue;
            }
            let mut indices = 0..;
            game.board.change_lines(direction, |line| {
                let mut after = line.to_vec();
                slide(&mut after, drop);
                change(indices.next().unwrap(), line, &mut after);
                line.copy_from_slice(&after);
            });
        }
        Some(game)
    }
}

fn tiles(values: [u64; 4]) -> Vec<Tile> {
    values.map(|value| Tile::new(value).unwrap()).to_vec()
}

#[test]
fn every_board_bug_is_named_and_shrunk_to_six_operations_without_probes() {
    let forms = bugs::forms().filter(|(_, form)| form.subject() != Subject::Count);
    for (seed, (bug, form)) in (1..).zip(forms) {
        let summary = run(&operations(seed), false, &|replay| {
            assert_eq!(replay.operations.len(), 60, "the length is kept");
            replay.play(Some(form))
        });
        assert_eq!(
            summary.diagnosis.bug,
            Some(bug.name),
            "{:?}",
            found(&summary)
        );
        let small = shrunk(&summary);
        assert!(
            small.operations.len() <= 6,
            "{} from seed {seed}: {small:?}",
            bug.name
        );
    }
}

#[test]
fn the_probes_tell_every_wrong_slide_from_the_others() {
    for (slide, direction) in WrongSlide::all()
        .into_iter()
        .zip(Direction::ALL.into_iter().cycle())
    {
        let plan = Plan::of(&format!(
            "format = 'kattis'; cases = 25; swipes = '{}'",
            direction.letter()
        ));
        let summary = run(&plan, true, &|replay| {
            under(Rules::with_slide(slide, &[direction]), replay)
        });
        assert_eq!(
            found(&summary),
            [format!("{} {}", slide.bug().name, direction.letter())]
        );
    }
}

#[test]
fn a_right_program_gets_only_the_cases() {
    for plan in [kattis(5), operations(1)] {
        let runs = AtomicUsize::new(0);
        let summary = run(&plan, true, &|replay| {
            runs.fetch_add(1, Ordering::Relaxed);
            Some(replay.end())
        });
        assert_eq!(
            (summary.passed(), runs.into_inner()),
            (plan.cases, plan.cases)
        );
    }
}

#[test]
fn the_probes_find_a_second_fault_on_one_line() {
    let tampered = tampering(Up, |_, before, after| {
        if before == tiles([8, 0, 2, 4]) {
            after.swap(0, 1);
        }
    });
    let program = |mut replay: Replay| {
        replay
            .operations
            .retain(|&operation| operation != Operation::Swipe(Right));
        tampered(replay)
    };
    for plan in [kattis(8), operations(1)] {
        let summary = run(&plan, true, &program);
        assert_eq!(found(&summary), ["no-move R", "out-of-order U"]);
        assert_eq!(summary.diagnosis.right, [Left, Down]);
        assert_eq!(run(&plan, false, &program).diagnosis.right, []);
    }
}

#[test]
fn batches_explain_a_wrong_program_in_twenty_starts() {
    let odd = tampering(Down, |_, before, after| {
        if !before[0].is_empty() && before[..3].iter().all(|&tile| tile == before[0]) {
            *after = before.to_vec();
        }
    });
    let far_pair = |replay| under(Rules::with_slide(WrongSlide::FarPair, &[Right]), replay);
    let programs: [(Program, _); 2] = [(&far_pair, "wrong-pair R"), (&odd, "merge-missed D")];
    for format in ["format = 'kattis'", "length = 60"] {
        for (program, finding) in programs {
            let plan = Plan::of(&format!("{format}; batch = 500; cases = 2"));
            let starts = AtomicUsize::new(0);
            let count = |_: &mut Attempt| _ = starts.fetch_add(1, Ordering::Relaxed);
            let summary = run_and_rewrite(&plan, true, program, &count);
            assert_eq!(found(&summary), [finding]);
            assert_eq!(summary.diagnosis.right.len(), 3);
            let small = shrunk(&summary);
            assert!(small.operations.len() <= 4, "{small:?}");
            assert!(
                !plan.format.varies_start() || small.start.sum() == 6,
                "{small:?}"
            );
            assert!(starts.into_inner() <= 20);
        }
    }
}

#[test]
fn a_timeout_counts_only_if_it_happens_alone() {
    let plan = kattis(10);
    let solution = |input: &[u8], _, turn| {
        let output = plan
            .format
            .write_answer(&plan.format.read_input(Source::from_bytes("", input))?)?;
        let end = if turn == Turn::Alone {
            End::Finished
        } else {
            End::TimedOut { seconds: 1.0 }
        };
        Ok(Attempt {
            output: output.into(),
            errors: String::new(),
            end,
        })
    };
    let matching = Matching::Exact;
    let options = Options {
        solution: &solution,
        jobs: 4,
        matching,
        probes: true,
        notify: &|_| {},
    };
    assert_eq!(stress(&plan, &options).unwrap().passed(), 10);
}

#[test]
fn a_merge_that_gives_the_wrong_value_is_called_that() {
    let right = |replay: Replay| Some(replay.end());
    let plan = Plan::of("format = 'kattis'; cases = 20; max-tile = 2");
    let as_strings = |attempt: &mut Attempt| edit(attempt, |text| text.replace('4', "22"));
    let summary = run_and_rewrite(&plan, true, &right, &as_strings);
    assert_eq!(found(&summary), ["wrong-merge-value LRUD"]);

    let squares = tampering(Left, |_, before, after| {
        let mut index = 0;
        let mut tiles = before.iter().filter(|tile| !tile.is_empty()).peekable();
        while let Some(tile) = tiles.next() {
            if tiles.next_if_eq(&tile).is_some() {
                after[index] = Tile::with_bits(2 * tile.bits() - 1);
            }
            index += 1;
        }
    });
    assert_eq!(
        lead(&run(&kattis(20), true, &squares)),
        "In L, the right tiles merge, but give the wrong value: `4 4 0 0` L gives `16 0 0 0`, not \
         `8 0 0 0`."
    );
}

#[test]
fn a_fault_in_one_row_is_said_to_be_there() {
    let program = tampering(Left, |index, before, after| {
        if index == 3 {
            *after = before.to_vec();
        }
    });
    assert_eq!(
        lead(&run(&kattis(20), true, &program)),
        "In L, the right tiles end up in the wrong cells (seen only in row 4, where the swipe \
         leaves the tiles as they are): `0 2 0 0` L in row 4 gives `0 2 0 0`, not `2 0 0 0`."
    );
}

#[test]
fn a_line_that_changes_another_is_not_blamed_on_either() {
    let program = |replay: Replay| {
        let mut game = replay.end();
        if replay.operations == [Operation::Swipe(Right)] && replay.start.cell(1, 4) != Some(0) {
            *game.board.get_mut(Cell::new(2, 4))? = Tile::EMPTY;
        }
        Some(game)
    };
    assert_eq!(
        found(&run(&kattis(100), true, &program)),
        ["lines-interfere R"]
    );
}

#[test]
fn a_fault_on_full_boards_alone_is_said_to_be_there() {
    let program = |replay: Replay| {
        Some(if replay.start.tile_count() == 16 {
            Game::new(replay.start)
        } else {
            replay.end()
        })
    };
    let findings = run(&kattis(40), true, &program).diagnosis.findings;
    let claims: Vec<_> = findings.iter().map(|finding| &finding.claim).collect();
    assert_eq!(
        claims,
        ["In L, R, U and D, the swipe is wrong only on a full board"]
    );
}

#[test]
fn a_swipe_that_acts_as_another_is_said_to() {
    let mut rules = Rules::correct();
    rules.swipes.swap(Right as usize, Up as usize);
    let summary = run(&kattis(20), true, &|replay| under(rules, replay));
    assert_eq!(found(&summary).len(), 2);
    assert!(
        summary
            .diagnosis
            .findings
            .iter()
            .any(|it| it.claim == "In R, the tiles go up")
    );
}

#[test]
fn a_crash_is_traced_to_its_line() {
    let program = |replay: Replay| {
        let cell = |row, column| replay.start.cell(row, column);
        let is_fatal =
            (1..=4).any(|column| cell(1, column) > Some(0) && cell(1, column) == cell(2, column));
        (!is_fatal || replay.operations != [Operation::Swipe(Down)]).then(|| replay.end())
    };
    let summary = run(&kattis(20), true, &program);
    assert_eq!(found(&summary), ["crash D"]);
    assert_eq!(summary.diagnosis.findings[0].line, Some(vec![2, 2, 0, 0]));
}

#[test]
fn separate_bugs_give_separate_findings() {
    let mut rules = Rules::with_slide(WrongSlide::FarPair, &[Right, Down]);
    rules.put.swaps_row_and_column = true;
    let summary = run(&operations(1), true, &|mut replay| {
        replay.operations.pop();
        *replay.start.get_mut(Cell::new(2, 4))? = Tile::with_bits(3);
        under(rules, replay)
    });
    let expected = [
        "wrong-start",
        "last-operation-ignored",
        "row-column-swapped",
        "wrong-pair RD",
    ];
    assert_eq!(found(&summary), expected);
    assert_eq!(summary.diagnosis.bug, None);
}

#[test]
fn the_probes_need_no_input_that_the_plan_could_not_generate() {
    let plan = operations(1);
    let summary = run(&plan, true, &|replay| {
        let rules = Rules::with_slide(WrongSlide::OneMerge, &[Up]);
        plan.could_generate(&replay).then(|| under(rules, replay))?
    });
    assert_eq!(found(&summary), ["one-merge-per-line U"]);
}

#[test]
fn a_failure_that_does_not_repeat_is_not_shrunk() {
    let runs = AtomicUsize::new(0);
    let program =
        |replay: Replay| (runs.fetch_add(1, Ordering::Relaxed) != 2).then(|| replay.end());
    assert_eq!(found(&run(&kattis(5), true, &program)), ["not-repeatable"]);
    assert_eq!(runs.into_inner(), 5 + 3);
}

#[test]
fn a_fault_in_the_output_is_not_blamed_on_the_swipes_and_hides_no_bug() {
    type Fault = fn(&mut Attempt);
    let faults: [(&str, Fault); 5] = [
        ("extra-output", |attempt| {
            edit(attempt, |text| format!("Board: {text}"))
        }),
        ("byte-order-mark", |attempt| {
            edit(attempt, |text| format!("\u{feff}{text}"))
        }),
        ("extra-output", |attempt| {
            attempt.output.extend(b"Done in 0 ms\n")
        }),
        ("crash", |attempt| {
            attempt.end = End::Crashed("exit status 1".into())
        }),
        ("wrong-text", |attempt| {
            edit(attempt, |text| text.replace(" 0", " ."))
        }),
    ];
    let buggy = |replay| under(Rules::with_slide(WrongSlide::FarPair, &[Right]), replay);
    for (name, fault) in faults {
        let summary = run_and_rewrite(&kattis(20), true, &|replay| Some(replay.end()), &fault);
        assert_eq!(found(&summary), [name]);
        assert_eq!(
            found(&run_and_rewrite(&kattis(20), true, &buggy, &fault)),
            [name, "wrong-pair R"]
        );
    }
    let no_sum = |attempt: &mut Attempt| {
        edit(attempt, |text| {
            text.trim_end().rsplit_once('\n').unwrap().0.to_owned()
        });
    };
    let summary = run_and_rewrite(&operations(1), true, &buggy, &no_sum);
    assert_eq!(found(&summary), ["wrong-shape", "wrong-pair R"]);
}

#[test]
fn a_repeated_last_swipe_is_not_taken_for_a_double_merge() {
    let summary = run(&operations(1), true, &|mut replay| {
        replay.operations.extend(replay.operations.last().copied());
        Some(replay.end())
    });
    assert_eq!(found(&summary), ["last-operation-repeated"]);
}

#[test]
fn a_put_that_spoils_large_tiles_is_not_blamed_on_the_swipes() {
    let summary = run(&operations(1), true, &|mut replay| {
        for operation in &mut replay.operations {
            if let Operation::Put(_, tile) = operation
                && tile.value() >= 256
            {
                *tile = Tile::EMPTY;
            }
        }
        Some(replay.end())
    });
    assert_eq!(found(&summary), ["wrong-put"]);
}

#[test]
fn a_swipe_that_depends_on_the_one_before_leaves_no_direction_right() {
    let summary = run(&Plan::of("cases = 40"), true, &|mut replay| {
        replay
            .operations
            .dedup_by(|one, other| one.is_swipe() && one == other);
        Some(replay.end())
    });
    assert_eq!(summary.diagnosis.findings[0].name, "depends-on-history");
    assert_eq!(summary.diagnosis.right, []);
}

#[test]
fn a_failure_on_large_boards_alone_is_said_to_be_one() {
    let input = r"input = '{rows}\n{board}\n{ops}'";
    let plan = Plan::of(&format!(
        "format = 'kattis'; {input}; size = '1..9'; cases = 60"
    ));
    let summary = run(&plan, false, &|replay| {
        (replay.start.rows() <= 6).then(|| replay.end())
    });
    assert_eq!(
        lead(&summary),
        "The program fails only on boards with a side of 7 or more."
    );
    assert_eq!(found(&summary), ["only-large-boards"]);
}

#[test]
fn a_board_that_is_read_by_columns_is_not_blamed_on_the_swipes() {
    let summary = run(&kattis(20), true, &|Replay { start, operations }| {
        let tiles = start
            .cells()
            .map(|(cell, _)| start.get(Cell::new(cell.column(), cell.row())));
        Replay {
            start: Board::new(4, tiles.collect::<Option<_>>()?),
            operations,
        }
        .play(None)
    });
    assert_eq!(found(&summary), ["wrong-start"]);
}

#[test]
fn a_program_that_prints_only_the_sum_is_told_the_option() {
    let only_sum = |it: &mut Attempt| edit(it, |text| text.lines().last().unwrap().to_owned());
    let summary = run_and_rewrite(
        &operations(1),
        true,
        &|replay| Some(replay.end()),
        &only_sum,
    );
    assert_eq!(found(&summary), ["wrong-shape"]);
    assert!(
        summary.diagnosis.findings[0]
            .advice
            .contains("`--answer '{sum}'`")
    );
}
