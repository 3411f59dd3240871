use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::board::{Board, Direction};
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
    Script::read(Source::from_bytes("<script>", text), |_| Ok(false)).unwrap()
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
enum Action {
    Step(usize),
    Back(usize),
    Goto(usize),
    Type(String),
}

fn action() -> impl Strategy<Value = Action> {
    let amount = || prop_oneof![1..5_usize, 1..50_usize, 1..3000_usize];
    prop_oneof![
        amount().prop_map(Action::Step),
        amount().prop_map(Action::Back),
        amount().prop_map(Action::Goto),
        change().prop_map(Action::Type),
    ]
}

/// The steps taken, each with whether it is the script's.
struct Model {
    script: Vec<Statement>,
    taken: Vec<(Statement, bool)>,
}

impl Model {
    fn done(&self) -> usize {
        self.taken.iter().filter(|(_, is_own)| *is_own).count()
    }

    fn perform(&mut self, action: &Action) {
        match action {
            Action::Step(count) => {
                let next = self.script[self.done()..].iter().take(*count);
                self.taken.extend(next.map(|step| (step.clone(), true)));
            }
            Action::Back(count) => self.taken.truncate(self.taken.len().saturating_sub(*count)),
            Action::Goto(line) => {
                let is_ahead = |(step, is_own): &(Statement, bool)| *is_own && step.line() >= *line;
                self.taken
                    .truncate(self.taken.iter().position(is_ahead).unwrap_or(usize::MAX));
                let before = self.script.partition_point(|step| step.line() < *line);
                self.perform(&Action::Step(before - self.done()));
            }
            Action::Type(line) => {
                self.taken
                    .extend(parse(line).unwrap().into_iter().map(|step| (step, false)));
            }
        }
    }
}

fn perform(timeline: &mut Timeline, action: &Action) {
    let observer = &mut TestObserver::default();
    match action {
        Action::Step(count) => timeline.step(*count, observer).unwrap(),
        Action::Back(count) => timeline.back_to(timeline.position().saturating_sub(*count)),
        Action::Goto(line) => timeline.go_to(*line, observer).unwrap(),
        Action::Type(line) => {
            let items = ItemStream::new(Source::from_bytes("<typed>", line.as_str()));
            timeline.enter(items.collect(), observer).unwrap();
        }
    }
}

fn after_nothing(argument: &str) -> Span {
    argument::before("", argument)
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
        let mut model = Model { script: parse(&text).unwrap(), taken: Vec::new() };
        for action in &actions {
            perform(&mut timeline, action);
            model.perform(action);
            let plain = run_on(start.clone(), model.taken.iter().map(|(step, _)| step));
            prop_assert_eq!(timeline.position(), model.taken.len());
            prop_assert_eq!(state(timeline.machine()), state(&plain));
            let last = |machine: &Machine| machine.last_board_step().map(|span| {
                (span.position(), span.as_str().to_owned())
            });
            prop_assert_eq!(last(timeline.machine()), last(&plain));
        }
        let saved = parse(&timeline.to_script(&[script(&earlier)])).unwrap();
        prop_assert_eq!(state(&run_on(Machine::new(), &saved)), state(timeline.machine()));
    }

    #[test]
    fn both_directions_stop_where_a_plain_run_says(text in any_script(30), line in 1..40_usize) {
        let mut breakpoints = Breakpoints::default();
        breakpoints.add(Breakpoint::Line(line));
        breakpoints.add(Breakpoint::Watch(argument::query(&after_nothing("max")).unwrap()));
        breakpoints.add(Breakpoint::When(argument::lone_condition("", "score >= 16", "").unwrap()));

        let steps = parse(&text).unwrap();
        let at_line = steps.iter().position(|step| step.line() >= line);
        let (mut machine, mut expected) = (Machine::new(), Vec::new());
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

        let (mut timeline, observer) = (timeline(&text), &mut TestObserver::default());
        let mut found = Vec::new();
        while let hits = timeline.run_forward(&breakpoints, observer).unwrap() && !hits.is_empty() {
            found.push((timeline.position(), hits));
        }
        prop_assert_eq!(found.iter().map(|(position, _)| *position).collect::<Vec<_>>(), expected);

        let outputs = observer.outputs;
        found.retain(|(position, _)| *position < steps.len());
        while let hits = timeline.run_backward(&breakpoints, observer).unwrap()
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
    assert_eq!(
        gaps(&"LURD".repeat(2000)),
        Some(steps::CHECKPOINT_STEPS - 1)
    );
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
    let (mut timeline, observer) = (
        timeline(&"print max\n".repeat(3000)),
        &mut TestObserver::default(),
    );
    for line in [2001, 5, 2003] {
        timeline.go_to(line, observer).unwrap();
    }
    assert_eq!(observer.outputs, 2002);
}

#[test]
fn an_interrupted_reverse_has_not_moved_and_keeps_the_typed_steps() {
    let mut timeline = timeline("L U R D");
    for action in [Action::Step(2), Action::Type("D".into()), Action::Step(2)] {
        perform(&mut timeline, &action);
    }
    let observer = &mut TestObserver {
        outputs: 0,
        is_interrupted: true,
    };
    let error = timeline
        .run_backward(&Breakpoints::default(), observer)
        .err()
        .unwrap();
    assert!(error.is(Code::Interrupted));
    assert_eq!((timeline.position(), timeline.typed_steps()), (5, 1));
}

#[test]
fn the_limit_on_typed_steps_counts_their_text_and_is_freed_by_going_back() {
    let texts = [(); 2].map(|()| Arc::new(SourceChunk::new("".into(), 1, "L".repeat(1 << 20))));
    let (mut timeline, left) = (timeline(""), Operation::Swipe(Direction::Left));
    let mut swipes = texts
        .iter()
        .cycle()
        .map(|text| Statement::operation_at(left, text, 0));
    let error = swipes
        .by_ref()
        .find_map(|swipe| timeline.insert(swipe).err())
        .unwrap();
    assert_eq!((error.code(), timeline.position()), ("ops::limit", 512));
    timeline.back_to(511);
    assert!(timeline.insert(swipes.next().unwrap()).is_ok());
}
