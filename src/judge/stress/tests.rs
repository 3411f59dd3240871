//! Whole runs against solutions that are closures, so that many kinds of wrong program are cheap.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Cell, Tile};
use crate::judge::bugs::{self, Rules, Subject, WrongSlide};
use crate::judge::generate::Settings;
use crate::language::machine::WrongRule;
use crate::language::source::Source;

/// What a program makes of a case. `None` is a crash.
type Program<'a> = &'a (dyn Fn(Replay) -> Option<Game> + Sync);

fn kattis(cases: usize) -> Plan {
    Plan::of(&format!("format = 'kattis'; cases = {cases}"))
}

/// The default format, with shorter cases.
fn operations(seed: u64) -> Plan {
    let (seed, cases, length) = (Some(seed), Some(24), Some(60..=60));
    Settings { cases, seed, length, ..Settings::default() }.plan().unwrap()
}

fn run(plan: &Plan, probes: bool, program: Program) -> Summary {
    run_and_rewrite(plan, probes, program, &|_| {})
}

fn run_and_rewrite(
    plan: &Plan,
    probes: bool,
    program: Program,
    rewrite: &(dyn Fn(&mut Attempt) + Sync),
) -> Summary {
    let solution = |input: &[u8], _| {
        let case = plan.read(Source::from_bytes("input", input))?;
        let Case::Board(replay) = case else { panic!("it is a board") };
        let output = program(replay).map(|game| plan.format.answer.render(&game)).transpose()?;
        let end = if output.is_some() { End::Finished } else { End::Crashed("signal 6".into()) };
        let mut attempt =
            Attempt { output: output.unwrap_or_default().into(), errors: String::new(), end };
        rewrite(&mut attempt);
        Ok(attempt)
    };
    let options =
        Options { jobs: 1, matching: Matching::Exact, probes, replayed: None, notify: &|_| {} };
    stress(plan, &solution, &options).unwrap()
}

/// Each finding as its name and its swipes, such as `wrong-pair RD`.
fn found(summary: &Summary) -> Vec<String> {
    let brief = |finding: Explanation| {
        format!("{} {}", finding.name, String::from_iter(finding.swipes)).trim_end().to_owned()
    };
    summary.diagnosis.explanations().into_iter().map(brief).collect()
}

fn lead(summary: &Summary) -> String {
    summary.diagnosis.explanations().remove(0).message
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
        let lines = line::Lines::of(&game.board, direction);
        for operation in replay.operations {
            let before = lines.split(&game.board);
            game.apply(operation).ok()?;
            if operation == Operation::Swipe(direction) {
                let mut after = lines.split(&game.board);
                (0..after.len()).for_each(|index| change(index, &before[index], &mut after[index]));
                game.board = lines.join(&after);
            }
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
        assert_eq!(summary.diagnosis.bug(), Some(bug.name), "{:?}", found(&summary));
        let failure = summary.failure.unwrap();
        let Case::Board(small) = failure.case() else { panic!("it is a board") };
        assert!(small.operations.len() <= 6, "{} from seed {seed}: {small:?}", bug.name);
    }
}

#[test]
fn the_probes_tell_every_wrong_slide_from_the_others() {
    for (slide, direction) in WrongSlide::all().into_iter().zip(Direction::ALL.into_iter().cycle())
    {
        let mut plan = kattis(1);
        plan.format.swipes = vec![direction];
        let summary =
            run(&plan, true, &|replay| under(Rules::with_slide(slide, &[direction]), replay));
        assert_eq!(found(&summary), [format!("{} {}", slide.bug().name, direction.letter())]);
    }
}

#[test]
fn a_right_program_gets_a_few_hundred_probes_that_the_plan_could_have_generated() {
    for plan in [kattis(1), operations(1)] {
        let runs = AtomicUsize::new(0);
        let summary = run(&plan, true, &|replay| {
            runs.fetch_add(1, Ordering::Relaxed);
            plan.could_generate(&replay).then(|| replay.end())
        });
        assert!(summary.failure.is_none() && summary.diagnosis.notes().is_empty());
        assert!((400..500).contains(&runs.into_inner()));
    }
}

#[test]
fn the_probes_find_a_fault_on_one_line_that_the_cases_miss() {
    let program = tampering(Up, |_, before, after| {
        if before == tiles([8, 0, 2, 4]) {
            after.swap(0, 1);
        }
    });
    for plan in [kattis(3), operations(1)] {
        let summary = run(&plan, true, &program);
        assert_eq!(
            (summary.passed(), found(&summary)),
            (plan.cases, vec!["out-of-order U".into()])
        );
        assert!(run(&plan, false, &program).failure.is_none());
    }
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
        if replay.operations == [Operation::Swipe(Right)] && replay.start.cell(1, 1) == Some(2) {
            *game.board.get_mut(Cell::new(2, 4))? = Tile::EMPTY;
        }
        Some(game)
    };
    assert_eq!(found(&run(&kattis(20), true, &program)), ["lines-interfere R"]);
}

#[test]
fn a_swipe_that_acts_as_another_is_said_to() {
    let mut rules = Rules::correct();
    rules.swipes.swap(Right as usize, Up as usize);
    let summary = run(&kattis(20), true, &|replay| under(rules, replay));
    assert_eq!(found(&summary).len(), 2);
    assert!(summary.diagnosis.explanations().iter().any(|it| it.claim == "In R, the tiles go up"));
}

#[test]
fn a_crash_is_traced_to_its_line() {
    let program = |replay: Replay| {
        let lines = line::Lines::of(&replay.start, Down).split(&replay.start);
        let is_fatal = lines.iter().any(|line| !line[3].is_empty() && line[2] == line[3]);
        (!is_fatal || replay.operations != [Operation::Swipe(Down)]).then(|| replay.end())
    };
    let summary = run(&kattis(20), true, &program);
    assert_eq!(found(&summary), ["crash D"]);
    assert_eq!(summary.diagnosis.explanations()[0].line, Some(vec![2, 2, 0, 0]));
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
    let expected = ["wrong-start", "last-operation-ignored", "row-column-swapped", "wrong-pair RD"];
    assert_eq!(found(&summary), expected);
    assert_eq!(summary.diagnosis.bug(), None);
}

#[test]
fn a_program_that_cannot_empty_a_cell_is_still_diagnosed() {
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
    assert_eq!(runs.into_inner(), 5 + REPEATS);
}

#[test]
fn a_fault_in_the_output_is_not_blamed_on_the_swipes_and_hides_no_bug() {
    type Fault = fn(&mut Attempt);
    fn edit(attempt: &mut Attempt, change: impl Fn(&str) -> String) {
        attempt.output = change(str::from_utf8(&attempt.output).unwrap()).into();
    }
    let faults: [(&str, Fault); 3] = [
        ("extra-output", |attempt| attempt.output.extend(b"Done in 0 ms\n")),
        ("crash", |attempt| attempt.end = End::Crashed("exit status 1".into())),
        ("wrong-text", |attempt| edit(attempt, |text| text.replace(" 0", " ."))),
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
        edit(attempt, |text| text.trim_end().rsplit_once('\n').unwrap().0.to_owned());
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
fn a_fault_that_no_probe_shows_is_tried_in_every_direction() {
    let summary = run(&operations(1), true, &|mut replay| {
        replay.operations.dedup_by(|one, other| one.is_swipe() && one == other);
        Some(replay.end())
    });
    let explanations = summary.diagnosis.explanations();
    let history = explanations.iter().find(|finding| finding.name == "depends-on-history").unwrap();
    assert_eq!(history.swipes, ['L', 'R', 'U', 'D']);
}

#[test]
fn a_failure_on_large_boards_alone_is_said_to_be_one() {
    let plan = Plan::of("format = 'kickstart'; batch = 1; size = '1..9'; cases = 18");
    let summary = run(&plan, false, &|replay| (replay.start.rows() <= 6).then(|| replay.end()));
    assert_eq!(lead(&summary), "The program fails only on boards of 7x7 or larger.");
}
