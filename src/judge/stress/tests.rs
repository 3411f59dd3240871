//! Whole runs against solutions that are closures, so that many kinds of wrong program are cheap.

use std::time::Duration;

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::runner::RunProgram;
use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, Cell, Game, Operation, Tile, slide};
use crate::judge::bugs::{self, Rules, Subject, WrongRule, WrongSlide};
use crate::judge::case::Replay;
use crate::judge::diagnosis::{Attempt, End, Explanation, Matching};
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

fn run(plan: &Plan, probes: bool, program: Program) -> Judgement {
    run_and_rewrite(plan, probes, program, &|_| {})
}

/// `rewrite` may change what the program prints, and how it ends.
fn run_and_rewrite(
    plan: &Plan,
    probes: bool,
    program: Program,
    rewrite: &(dyn Fn(&mut Attempt) + Sync),
) -> Judgement {
    let run = |input: &[u8], _| {
        let mut attempt = attempt(plan, program, input);
        rewrite(&mut attempt);
        Ok(attempt)
    };
    let settings = JudgeSettings {
        probes,
        ..settings(&run)
    };
    judge_all(plan, InputSource::Generated, &settings)
}

fn settings(run: RunProgram<'_>) -> JudgeSettings<'_> {
    JudgeSettings {
        run,
        jobs: 1,
        matching: Matching::default(),
        probes: true,
        gives_up: true,
        counts_every_case: false,
        notify: &|_| {},
    }
}

fn judge_all(plan: &Plan, source: InputSource, settings: &JudgeSettings) -> Judgement {
    judge(plan, source, settings, &mut |_| ControlFlow::Continue(())).unwrap()
}

/// The program prints nothing if it crashes, and every input must be within the format's limits.
fn attempt(plan: &Plan, program: Program, input: &[u8]) -> Attempt {
    let format = &plan.format;
    let mut output = String::new();
    for case in format
        .read_input(Source::from_bytes("input", input))
        .unwrap()
    {
        let Case::Board(replay) = case else {
            panic!("it is a board");
        };
        let Some(game) = program(replay) else {
            return Attempt {
                end: End::Crashed("signal 6".into()),
                ..Attempt::printing("")
            };
        };
        output += &format.answer.render(&game).unwrap();
    }
    Attempt::printing(output)
}

/// Each finding as its name and its swipes, such as `wrong-pair RD`.
fn found(judgement: &Judgement) -> Vec<String> {
    let mut briefs = Vec::new();
    for Explanation { name, swipes, .. } in judgement.diagnosis.explanations() {
        let in_order: String = "LRUD".chars().filter(|one| swipes.contains(one)).collect();
        briefs.push(format!("{name} {in_order}").trim_end().to_owned());
    }
    briefs
}

fn first_finding(judgement: &Judgement) -> Explanation {
    judgement.diagnosis.explanations().remove(0)
}

fn shrunk(judgement: &Judgement) -> &Replay {
    let [Case::Board(replay)] = &judgement.failure.as_ref().unwrap().cases[..] else {
        panic!("it is one board")
    };
    replay
}

fn edit(attempt: &mut Attempt, change: impl Fn(&str) -> String) {
    attempt.output = change(str::from_utf8(&attempt.output).unwrap()).into();
}

fn under(rules: Rules, replay: Replay) -> Option<Game> {
    let mut game = Game::new(replay.start);
    for operation in replay.operations {
        rules.apply(&mut game, operation).ok()?;
    }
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

#[test]
fn every_board_bug_is_named_and_shrunk_to_six_operations_without_probes() {
    let variants = bugs::variants().filter(|(_, variant)| variant.subject() != Subject::Count);
    for (seed, (bug, variant)) in (1..).zip(variants) {
        let judgement = run(&operations(seed), false, &|replay| {
            assert_eq!(replay.operations.len(), 60, "the length is kept");
            replay.play(Some(variant))
        });
        assert_eq!(
            judgement.diagnosis.bug(),
            Some(bug.name),
            "{:?}",
            found(&judgement)
        );
        let small = shrunk(&judgement);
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
        let judgement = run(&plan, true, &|replay| {
            under(Rules::with_slide(slide, &[direction]), replay)
        });
        assert_eq!(
            found(&judgement),
            [format!("{} {}", slide.bug().name, direction.letter())]
        );
    }
}

#[test]
fn a_right_program_gets_only_the_cases() {
    for plan in [kattis(5), operations(1)] {
        let runs = AtomicUsize::new(0);
        let judgement = run(&plan, true, &|replay| {
            runs.fetch_add(1, Ordering::Relaxed);
            Some(replay.end())
        });
        assert_eq!(
            (judgement.passed(), runs.into_inner()),
            (plan.cases, plan.cases)
        );
    }
}

#[test]
fn the_probes_find_a_second_fault_on_one_line() {
    let tampered = tampering(Up, |_, before, after| {
        let [first, gap, second, third] = before[..] else {
            panic!("a column has four cells");
        };
        let values = HashSet::from([first, gap, second, third]);
        if gap.is_empty() && values.len() == 4 {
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
        let judgement = run(&plan, true, &program);
        assert_eq!(found(&judgement), ["no-move R", "out-of-order U"]);
        assert_eq!(judgement.diagnosis.right, [Left, Down]);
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
            let judgement = run_and_rewrite(&plan, true, program, &count);
            assert_eq!(found(&judgement), [finding]);
            assert_eq!(judgement.diagnosis.right.len(), 3);
            let small = shrunk(&judgement);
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
fn a_wrong_program_is_started_at_most_250_times_in_the_format_of_kattis() {
    let one_merge = |replay| under(Rules::with_slide(WrongSlide::OneMerge, &[Up]), replay);
    // No tile can be taken from a board on which this fails, so shrinking spends all that it may.
    let crashes_if_full =
        |replay: Replay| Some(replay.end()).filter(|_| replay.start.tile_count() < 16);
    let programs: [Program; 2] = [&one_merge, &crashes_if_full];
    for program in programs {
        let starts = AtomicUsize::new(0);
        let count = |_: &mut Attempt| _ = starts.fetch_add(1, Ordering::Relaxed);
        let judgement = run_and_rewrite(&kattis(100), true, program, &count);
        assert!(judgement.failure.is_some());
        assert!(starts.into_inner() <= 250);
    }
}

#[test]
fn a_program_that_never_ends_is_started_four_times() {
    for settings_of_plan in [
        "format = 'kattis'",
        "format = 'kattis'; batch = 500; cases = 2",
    ] {
        let starts = AtomicUsize::new(0);
        let hang = |_: &[u8], _| {
            starts.fetch_add(1, Ordering::Relaxed);
            Ok(Attempt {
                end: End::TimedOut { seconds: 2.0 },
                ..Attempt::printing("")
            })
        };
        let settings = JudgeSettings {
            counts_every_case: true,
            ..settings(&hang)
        };
        let judgement = judge_all(
            &Plan::of(settings_of_plan),
            InputSource::Generated,
            &settings,
        );
        assert_eq!(found(&judgement), ["timeout"]);
        // One more may have begun before the run was given up.
        assert!((4..=5).contains(&starts.into_inner()));
    }
}

#[test]
fn no_input_has_fewer_cases_than_the_smallest_batch() {
    // Reading an input fails if it is outside the format.
    let plan = Plan::of("format = 'kattis'; batch = '5..10'; cases = 12");
    let rules = Rules::with_slide(WrongSlide::FarPair, &[Right]);
    let judgement = run(&plan, true, &|replay| under(rules, replay));
    assert_eq!(found(&judgement), ["wrong-pair R"]);
    assert_eq!(shrunk(&judgement).start.sum(), 6);
    assert!(judgement.failure.unwrap().input.starts_with("5\n"));
}

#[test]
fn given_inputs_get_the_findings_of_the_same_generated_ones() {
    let plan = kattis(40);
    let rules = Rules::with_slide(WrongSlide::IntoLast, &[Right]);
    let run = |input: &[u8], _| Ok(attempt(&plan, &|replay| under(rules, replay), input));
    let mut files = Vec::new();
    for index in 0..plan.cases {
        let TestInput { text, answer, .. } = TestInput::generated(&plan, index).unwrap();
        files.push(TestInput::of_file(&plan.format, "1.in", text, answer));
    }
    let [generated, given] = [InputSource::Generated, InputSource::Given(&files)]
        .map(|source| judge_all(&plan, source, &settings(&run)));
    assert_eq!(found(&given), ["double-merge R"]);
    assert_eq!(
        first_finding(&given).message,
        first_finding(&generated).message
    );
}

#[test]
fn a_file_of_another_problem_is_judged_but_not_changed() {
    let plan = kattis(1);
    let TestInput { text, .. } = TestInput::generated(&plan, 0).unwrap();
    let file = TestInput::of_file(&plan.format, "1.in", text.clone(), b"7".to_vec());
    let inputs = Mutex::new(Vec::new());
    let run = |input: &[u8], _| {
        inputs.lock().unwrap().push(input.to_vec());
        Ok(Attempt::printing("8"))
    };
    let judgement = judge_all(&plan, InputSource::Given(&[file]), &settings(&run));
    assert_eq!(judgement.verdict(), Verdict::WrongAnswer);
    assert_eq!(inputs.into_inner().unwrap(), [text]);
}

#[test]
fn the_cases_after_a_crash_in_a_batch_keep_their_credit() {
    let plan = Plan::of("format = 'kattis'; batch = 60; cases = 1");
    let is_full = |replay: &Replay| replay.start.tile_count() == 16;
    let program = |replay: Replay| Some(replay.end()).filter(|_| !is_full(&replay));
    let run = |input: &[u8], _| Ok(attempt(&plan, &program, input));
    let settings = JudgeSettings {
        counts_every_case: true,
        ..settings(&run)
    };
    let cases = plan.batch(0).unwrap();
    let fatal = cases
        .iter()
        .filter(|case| matches!(case, Case::Board(replay) if is_full(replay)));
    let judgement = judge_all(&plan, InputSource::Generated, &settings);
    assert_eq!(judgement.verdict(), Verdict::Crash);
    assert_eq!(judgement.results[0].right_cases, 60 - fatal.count());
}

#[test]
fn a_program_that_never_answers_one_swipe_keeps_the_credit_for_the_others_at_little_cost() {
    let plan = Plan::of("format = 'kattis'; batch = '1..100'; cases = 2");
    let is_down = |replay: &Replay| replay.operations == [Operation::Swipe(Down)];
    let program = |replay: Replay| Some(replay.end()).filter(|_| !is_down(&replay));
    let cases = [plan.batch(0).unwrap(), plan.batch(1).unwrap()].concat();
    let answerable = cases
        .iter()
        .filter(|case| matches!(case, Case::Board(replay) if !is_down(replay)))
        .count();
    let timeouts = AtomicUsize::new(0);
    let hang = |input: &[u8], _| {
        let mut attempt = attempt(&plan, &program, input);
        if attempt.end != End::Finished {
            timeouts.fetch_add(1, Ordering::Relaxed);
            attempt.end = End::TimedOut { seconds: 2.0 };
        }
        Ok(attempt)
    };
    let settings = JudgeSettings {
        counts_every_case: true,
        ..settings(&hang)
    };
    let judgement = judge_all(&plan, InputSource::Generated, &settings);
    let credit: usize = judgement.results.iter().map(|one| one.right_cases).sum();
    assert_eq!(credit, answerable);
    assert!(is_down(shrunk(&judgement)));
    // Two for the inputs, eight for sending cases again, four for shrinking and two for probes.
    assert!(timeouts.into_inner() <= 16);
}

#[test]
fn ten_timeouts_end_the_inputs_even_if_they_are_not_in_a_row() {
    let mut results = Vec::new();
    for verdict in [Verdict::Right, Verdict::Timeout].repeat(10) {
        assert!(!keeps_timing_out(&results));
        results.push(InputResult {
            verdict,
            cases: 1,
            right_cases: 0,
            unanswered_cases: 0,
            time: Duration::ZERO,
            report: None,
        });
    }
    assert!(keeps_timing_out(&results));
}

#[test]
fn a_swipe_after_each_operation_is_not_blamed_on_put() {
    let judgement = run(&operations(1), true, &|mut replay| {
        let with_swipe = |&operation| [operation, Operation::Swipe(Down)];
        replay.operations = replay.operations.iter().flat_map(with_swipe).collect();
        replay.play(None)
    });
    assert_eq!(found(&judgement), ["stray-swipe"]);
}

#[test]
fn a_merge_that_gives_the_wrong_value_is_called_that() {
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
        first_finding(&run(&kattis(20), true, &squares)).claim,
        "In L, the right tiles merge, but give the wrong value"
    );
}

#[test]
fn tiles_that_are_joined_as_text_are_said_to_be() {
    let plan = Plan::of("format = 'kattis'; cases = 20; max-tile = 2");
    let as_strings = |attempt: &mut Attempt| edit(attempt, |text| text.replace('4', "22"));
    let judgement = run_and_rewrite(&plan, true, &|replay| Some(replay.end()), &as_strings);
    assert_eq!(found(&judgement), ["wrong-merge-value LRUD"]);
    assert!(first_finding(&judgement).claim.contains("joined as text"));
}

#[test]
fn a_fault_in_one_row_is_said_to_be_there() {
    let program = tampering(Left, |index, before, after| {
        if index == 3 {
            *after = before.to_vec();
        }
    });
    let judgement = run(&kattis(20), true, &program);
    assert_eq!(found(&judgement).len(), 1);
    let finding = first_finding(&judgement);
    assert_eq!(finding.only_in, Some(vec![4]));
    assert_eq!(
        finding.claim,
        "In L, the swipe leaves the tiles as they are (only in row 4)"
    );
    assert!(finding.examples[0].contains("L in row 4 gives"));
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
    let findings = run(&kattis(40), true, &program).diagnosis.explanations();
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
    let judgement = run(&kattis(20), true, &|replay| under(rules, replay));
    assert_eq!(found(&judgement), ["wrong-direction RU"]);
    assert_eq!(
        first_finding(&judgement).claim,
        "The tiles go up in R and right in U"
    );
}

#[test]
fn a_crash_is_traced_to_its_direction_and_gets_no_guess() {
    let program = |replay: Replay| {
        let cell = |row, column| replay.start.cell(row, column);
        let is_fatal =
            (1..=4).any(|column| cell(1, column) > Some(0) && cell(1, column) == cell(2, column));
        (!is_fatal || replay.operations != [Operation::Swipe(Down)]).then(|| replay.end())
    };
    let judgement = run(&kattis(20), true, &program);
    assert_eq!(found(&judgement), ["crash D"]);
    let finding = first_finding(&judgement);
    assert!(finding.examples[0].ends_with("]` D"));
    assert_eq!(shrunk(&judgement).start.sum(), 4);
    assert_eq!(finding.advice, "");
}

#[test]
fn separate_bugs_give_separate_findings() {
    let mut rules = Rules::with_slide(WrongSlide::FarPair, &[Right]);
    rules.put.swaps_row_and_column = true;
    let judgement = run(&operations(1), true, &|mut replay| {
        replay.operations.pop();
        *replay.start.get_mut(Cell::new(2, 4))? = Tile::with_bits(3);
        under(rules, replay)
    });
    let expected = [
        "wrong-start",
        "last-operation-ignored",
        "row-column-swapped",
        "wrong-pair R",
    ];
    assert_eq!(found(&judgement), expected);
    assert_eq!(judgement.diagnosis.bug(), None);
}

#[test]
fn the_probes_need_no_input_that_the_plan_could_not_generate() {
    let plan = operations(1);
    let judgement = run(&plan, true, &|replay| {
        let rules = Rules::with_slide(WrongSlide::OneMerge, &[Up]);
        plan.could_generate(&replay).then(|| under(rules, replay))?
    });
    assert_eq!(found(&judgement), ["one-merge-per-line U"]);
}

#[test]
fn a_failure_that_does_not_repeat_is_not_shrunk() {
    let runs = AtomicUsize::new(0);
    let program =
        |replay: Replay| (runs.fetch_add(1, Ordering::Relaxed) != 2).then(|| replay.end());
    assert_eq!(found(&run(&kattis(5), true, &program)), ["not-repeatable"]);
    assert_eq!(runs.into_inner(), 5 + 1);
}

#[test]
fn a_fault_in_the_output_is_not_blamed_on_the_swipes_and_hides_no_bug() {
    type Fault = fn(&mut Attempt);
    let faults: [(&str, Fault); 5] = [
        ("extra-output", |attempt| {
            edit(attempt, |text| format!("Board: {text}"));
        }),
        ("byte-order-mark", |attempt| {
            edit(attempt, |text| format!("\u{feff}{text}"));
        }),
        ("extra-output", |attempt| {
            attempt.output.extend(b"Done in 0 ms\n");
        }),
        ("crash", |attempt| {
            attempt.end = End::Crashed("exit status 1".into());
        }),
        ("wrong-text", |attempt| {
            edit(attempt, |text| text.replace(" 0", " ."));
        }),
    ];
    let buggy = |replay| under(Rules::with_slide(WrongSlide::FarPair, &[Right]), replay);
    for (name, fault) in faults {
        let judgement = run_and_rewrite(&kattis(20), true, &|replay| Some(replay.end()), &fault);
        assert_eq!(found(&judgement), [name]);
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
    let judgement = run_and_rewrite(&operations(1), true, &buggy, &no_sum);
    assert_eq!(found(&judgement), ["wrong-shape", "wrong-pair R"]);
}

#[test]
fn a_repeated_last_swipe_is_not_taken_for_a_double_merge() {
    let judgement = run(&operations(1), true, &|mut replay| {
        replay.operations.extend(replay.operations.last().copied());
        Some(replay.end())
    });
    assert_eq!(found(&judgement), ["last-operation-repeated"]);
}

#[test]
fn a_put_that_spoils_large_tiles_is_not_blamed_on_the_swipes() {
    let judgement = run(&operations(1), true, &|mut replay| {
        for operation in &mut replay.operations {
            if let Operation::Put(_, tile) = operation
                && tile.value() >= 256
            {
                *tile = Tile::EMPTY;
            }
        }
        Some(replay.end())
    });
    assert_eq!(found(&judgement), ["wrong-put"]);
}

#[test]
fn a_swipe_that_depends_on_the_one_before_leaves_no_direction_right() {
    let judgement = run(
        &Plan::of("cases = 40; length = 200"),
        true,
        &|mut replay| {
            replay
                .operations
                .dedup_by(|one, other| one.is_swipe() && one == other);
            Some(replay.end())
        },
    );
    let finding = first_finding(&judgement);
    assert_eq!(finding.name, "depends-on-history", "{}", finding.message);
    assert_eq!(judgement.diagnosis.right, []);
}

#[test]
fn a_failure_on_large_boards_alone_is_said_to_be_one() {
    let input = r"input = '{rows}\n{board}\n{ops}'";
    let plan = Plan::of(&format!(
        "format = 'kattis'; {input}; size = '1..9'; cases = 60"
    ));
    let judgement = run(&plan, false, &|replay| {
        (replay.start.rows() <= 6).then(|| replay.end())
    });
    assert_eq!(
        first_finding(&judgement).message,
        "The program fails only on boards with a side of 7 or more."
    );
    assert_eq!(found(&judgement), ["only-large-boards"]);
}

#[test]
fn a_board_that_is_read_by_columns_is_not_blamed_on_the_swipes() {
    let judgement = run(&kattis(20), true, &|Replay { start, operations }| {
        let tiles = start
            .cells()
            .map(|(cell, _)| start.get(Cell::new(cell.column(), cell.row())));
        Replay {
            start: Board::new(4, tiles.collect::<Option<_>>()?),
            operations,
        }
        .play(None)
    });
    assert_eq!(found(&judgement), ["wrong-start"]);
}

#[test]
fn a_program_that_prints_only_the_sum_is_told_the_option() {
    let only_sum = |it: &mut Attempt| edit(it, |text| text.lines().last().unwrap().to_owned());
    let judgement = run_and_rewrite(
        &operations(1),
        true,
        &|replay| Some(replay.end()),
        &only_sum,
    );
    assert_eq!(found(&judgement), ["wrong-shape"]);
    assert!(
        first_finding(&judgement)
            .advice
            .contains("`--answer '{sum}'`")
    );
}
