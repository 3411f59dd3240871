use proptest::prelude::*;
use proptest::sample::select;

use std::sync::Arc;

use super::*;
use crate::board::{Board, Direction};
use crate::debugger::breakpoints::{Breakpoint, Breakpoints};
use crate::debugger::{loading, saving};
use crate::language::diagnostic::{Code, SourceChunk, Span};
use crate::language::machine::{Question, Value};
use crate::language::source::Source;
use crate::language::syntax::{ItemStream, argument, parse};
use crate::testing::{operation, seeded};

/// Counts the values and the failed `expect`s.
#[derive(Default)]
struct TestObserver {
    outputs: usize,
    is_interrupted: bool,
}

impl Sink for TestObserver {
    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        if self.is_interrupted {
            Err(Diagnostic::new(Code::Interrupted, ""))
        } else {
            Ok(())
        }
    }

    fn print(&mut self, _: &Question, _: Value, _: &Span) -> Result<(), Diagnostic> {
        self.outputs += 1;
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.outputs += usize::from(failure.is_some());
        Ok(())
    }
}

fn script(text: &str) -> Script {
    loading::read(Source::from_bytes("<script>", text)).unwrap()
}

fn timeline(text: &str) -> Timeline {
    Timeline::new(Machine::new(), script(text))
}

/// A plain run, one step at a time.
fn run_on<'a>(mut machine: Machine, steps: impl IntoIterator<Item = &'a Statement>) -> Machine {
    machine.start_source();
    for step in steps {
        machine.execute(step).unwrap();
    }
    machine
}

/// All that a script can find out, with what a further `test` would return to.
fn state(machine: &Machine) -> String {
    let mut next_case = machine.clone();
    next_case.start_case();
    let parts = |machine: &Machine| format!("{:?} {}", machine.game(), machine.keypad());
    parts(machine) + &parts(&next_case)
}

fn change() -> impl Strategy<Value = String> {
    let others = &[
        "init",
        "init 5x4",
        "init [[2 0 0 0] [0 0 0 0] [0 4 0 0] [0 0 0 0]]",
        "init [\n2 2 0 4\n# a row\n2 2 4 4 / 0 0 0 0 / 8 8 8 8\n]",
        "keypad layout phone",
        "keypad layout [a \"#\" / . b]",
        "keypad rule knight stay",
        "test \"a \\\"case\\\"\"",
        "LLur",
        "up, Right P (1, 2) 4",
    ][..];
    prop_oneof![
        operation(4, 4).prop_map(|operation| operation.to_string().replace("P 1 1", "p 1,1,")),
        select(others).prop_map(str::to_owned),
    ]
    .prop_filter("no tile may overflow", |line| {
        line.split(' ').all(|word| word.len() < 15)
    })
}

/// Some hold enough steps, or enough text, for several checkpoints.
fn any_script(max_lines: usize) -> impl Strategy<Value = String> {
    let questions = &[
        "print",
        "keypad 3",
        "expect max = 32",
        "expect score = 0",
        "",
        "# note\n",
    ][..];
    let line = prop_oneof![
        24 => change(),
        8 => select(questions).prop_map(str::to_owned),
        1 => (100..600_usize).prop_map(|times| "L\nP 4 4 2\nD R\n".repeat(times)),
        1 => (1..20_000_usize).prop_map(|length| format!("U #{}\n", "-".repeat(length))),
    ];
    let ended = (line, select(&["\n", "\n", "\r\n", "; "][..])).prop_map(|(line, end)| line + end);
    prop::collection::vec(ended, 0..max_lines).prop_map(|lines| lines.concat())
}

#[derive(Clone, Debug)]
enum UserAction {
    Step(usize),
    Back(usize),
    Goto(usize),
    Type(String),
}

fn action() -> impl Strategy<Value = UserAction> {
    let amount = || prop_oneof![1..5_usize, 1..50_usize, 1..3000_usize];
    prop_oneof![
        amount().prop_map(UserAction::Step),
        amount().prop_map(UserAction::Back),
        amount().prop_map(UserAction::Goto),
        change().prop_map(UserAction::Type),
    ]
}

/// A timeline as a plain list of the steps taken.
struct PlainTimeline {
    script: Vec<Statement>,
    taken: Vec<TakenStep>,
}

struct TakenStep {
    statement: Statement,
    is_typed: bool,
}

impl PlainTimeline {
    fn script_steps_taken(&self) -> usize {
        self.taken.iter().filter(|step| !step.is_typed).count()
    }

    fn take(&mut self, statements: Vec<Statement>, is_typed: bool) {
        for statement in statements {
            self.taken.push(TakenStep {
                statement,
                is_typed,
            });
        }
    }

    fn perform(&mut self, action: &UserAction) {
        match action {
            UserAction::Step(count) => {
                let next = self.script[self.script_steps_taken()..].iter().take(*count);
                self.take(next.cloned().collect(), false);
            }
            UserAction::Back(count) => self.taken.truncate(self.taken.len().saturating_sub(*count)),
            UserAction::Goto(line) => {
                let first_too_far = self
                    .taken
                    .iter()
                    .position(|step| !step.is_typed && step.statement.line() >= *line);
                self.taken.truncate(first_too_far.unwrap_or(usize::MAX));
                let before = self.script.partition_point(|step| step.line() < *line);
                self.perform(&UserAction::Step(before - self.script_steps_taken()));
            }
            UserAction::Type(line) => self.take(parse(line).unwrap(), true),
        }
    }
}

fn perform(timeline: &mut Timeline, action: &UserAction) {
    let observer = &mut TestObserver::default();
    match action {
        UserAction::Step(count) => timeline.step(*count, observer).unwrap(),
        UserAction::Back(count) => timeline.back_to(timeline.position().saturating_sub(*count)),
        UserAction::Goto(line) => timeline.go_to(&NamedPlace::Line(*line), observer).unwrap(),
        UserAction::Type(line) => {
            for item in ItemStream::new(Source::from_bytes("<typed>", line.as_str())) {
                timeline.insert(&item).unwrap();
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_moves_leave_the_state_of_a_plain_run_and_saving_reproduces_it(
        earlier in any_script(8),
        text in any_script(40),
        actions in prop::collection::vec(action(), 1..20),
    ) {
        let start = run_on(Machine::new(), &parse(&earlier).unwrap());
        let mut timeline = Timeline::new(start.clone(), script(&text));
        let mut model = PlainTimeline { script: parse(&text).unwrap(), taken: Vec::new() };
        for action in &actions {
            perform(&mut timeline, action);
            model.perform(action);
            let plain = run_on(start.clone(), model.taken.iter().map(|step| &step.statement));
            prop_assert_eq!(timeline.position(), model.taken.len());
            prop_assert_eq!(state(timeline.machine()), state(&plain));
            let last = |machine: &Machine| machine.last_board_step().map(|span| {
                (span.position(), span.as_str().to_owned())
            });
            prop_assert_eq!(last(timeline.machine()), last(&plain));
        }
        let saved = parse(&saving::steps_so_far(&[script(&earlier)], &timeline).text).unwrap();
        prop_assert_eq!(state(&run_on(Machine::new(), &saved)), state(timeline.machine()));
    }

    #[test]
    fn both_directions_stop_where_a_plain_run_says(text in any_script(30), line in 1..40_usize) {
        let mut breakpoints = Breakpoints::default();
        breakpoints.add(Breakpoint::At(NamedPlace::Line(line)));
        breakpoints.add(Breakpoint::Watch(argument::query(&argument::before("", "max")).unwrap()));
        breakpoints.add(Breakpoint::When(argument::lone_condition("", "score >= 16", "").unwrap()));

        let steps = parse(&text).unwrap();
        let at_line = steps.iter().position(|step| step.line() >= line);
        let mut machine = Machine::new();
        let mut expected = Vec::new();
        for (position, step) in (1..).zip(&steps) {
            let before = machine.clone();
            if machine.step(step).is_err()
                || at_line == Some(position)
                || machine.board().max() != before.board().max()
                || (before.score() < 16 && machine.score() >= 16)
            {
                expected.push(position);
            }
        }

        let mut timeline = timeline(&text);
        let observer = &mut TestObserver::default();
        let mut found = Vec::new();
        while let hits = breakpoints.run_forward(&mut timeline, observer).unwrap() && !hits.is_empty() {
            found.push((timeline.position(), hits));
        }
        prop_assert_eq!(found.iter().map(|(position, _)| *position).collect::<Vec<_>>(), expected);

        let outputs = observer.outputs;
        found.retain(|(position, _)| *position < steps.len());
        while let hits = breakpoints.run_backward(&mut timeline, observer).unwrap()
            && timeline.position() > 0
        {
            prop_assert_eq!(found.pop(), Some((timeline.position(), hits)));
        }
        prop_assert_eq!((found.len(), timeline.position(), observer.outputs), (0, 0, outputs));
    }
}

#[test]
fn checkpoints_are_few_but_closer_where_the_text_is_long() {
    let gaps = |text: &str| {
        let mut timeline = timeline(text);
        timeline
            .step(usize::MAX, &mut TestObserver::default())
            .unwrap();
        let gap = |position| position - timeline.checkpoint_at(position).position;
        (0..=timeline.position()).map(gap).max()
    };
    assert_eq!(gaps(&"LURD".repeat(2000)), Some(CHECKPOINT_STEPS - 1));
    let grid = Board::empty(64, 64).one_line_grid();
    assert_eq!(
        gaps(&format!("{}L", format!("init {grid}\n").repeat(6))),
        Some(1)
    );
}

#[test]
fn a_step_that_fails_amid_many_leaves_those_before_it() {
    let mut timeline = timeline("L\nD\nright\nP 9 9 2\nU\nU");
    let error = timeline.step(6, &mut TestObserver::default()).unwrap_err();
    assert_eq!((error.line(), timeline.position()), (Some(4), 3));
    assert_eq!(
        timeline.machine().last_board_step().unwrap().as_str(),
        "right"
    );
}

#[test]
fn a_goto_is_silent_over_steps_that_were_passed() {
    let mut timeline = timeline(&"print max\n".repeat(3000));
    let observer = &mut TestObserver::default();
    for line in [2001, 5, 2003] {
        timeline.go_to(&NamedPlace::Line(line), observer).unwrap();
    }
    assert_eq!(observer.outputs, 2002);
}

#[test]
fn an_interrupted_reverse_has_not_moved_and_keeps_the_typed_steps() {
    let mut timeline = timeline("L U R D");
    for action in [
        UserAction::Step(2),
        UserAction::Type("D".into()),
        UserAction::Step(2),
    ] {
        perform(&mut timeline, &action);
    }
    let observer = &mut TestObserver {
        outputs: 0,
        is_interrupted: true,
    };
    let error = Breakpoints::default()
        .run_backward(&mut timeline, observer)
        .err()
        .unwrap();
    assert!(error.is(Code::Interrupted));
    assert_eq!((timeline.position(), timeline.typed_count()), (5, 1));
}

#[test]
fn the_limit_on_typed_steps_counts_their_text_and_is_freed_by_going_back() {
    let texts = [(); 2].map(|()| Arc::new(SourceChunk::new("".into(), 1, "L".repeat(1 << 20))));
    let mut timeline = timeline("");
    let left = Operation::Swipe(Direction::Left);
    let mut swipes = texts
        .iter()
        .cycle()
        .map(|text| Item::Command(Statement::operation_at(left, text, 0)));
    let error = swipes
        .by_ref()
        .find_map(|swipe| timeline.insert(&swipe).err())
        .unwrap();
    assert_eq!((error.code(), timeline.position()), ("ops::limit", 512));
    timeline.back_to(511);
    assert!(timeline.insert(&swipes.next().unwrap()).is_ok());
}
