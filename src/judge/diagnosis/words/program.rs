//! The words for findings about how a program runs and prints.

use super::phrases::{case_in_words, letters};
use crate::judge::case::Case;
use crate::judge::diagnosis::attempt::Verdict;
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::finding::{NoAnswer, Occurrence};
use crate::judge::diagnosis::printing::PrintingFault;
use crate::judge::diagnosis::sizes::RightSizes;
use crate::language::diagnostic::wording::{counted, quoted};

pub(super) fn no_output(error: Option<&str>) -> Explanation {
    let advice = "Check that the code which prints the answer is reached, and that it prints to \
                  standard output. A function that is only defined, and never called, prints nothing.";
    Explanation::new("no-output", "The program prints nothing", advice)
        .with_examples(error.map(standard_error))
}

pub(super) fn input_ignored(right_for: Option<&Case>) -> Explanation {
    let advice = if right_for.is_some() {
        "Check that each step changes the result: that it adds to a count and does not replace it, \
         and that what it computes is stored. Then check that the input is read."
    } else {
        "Check that the program reads standard input, and not a file or its arguments, and that \
         what it prints is the result of its work."
    };
    let example = right_for.map(|case| format!("it is the answer for {}", case_in_words(case)));
    Explanation::new(
        "input-ignored",
        "The output is the same for every input",
        advice,
    )
    .with_examples(example)
}

pub(super) fn not_repeatable(sometimes_passes: bool) -> Explanation {
    let claim = if sometimes_passes {
        "The same input passes on one run, and fails on another"
    } else {
        "The same input gives a different output on another run"
    };
    let advice = "Look for an uninitialised variable, an index outside an array, or a run close to \
                  the time limit. If the program adds random tiles, as the whole game does, check \
                  it with `ops verify`.";
    Explanation::new("not-repeatable", claim, advice)
}

pub(super) fn depends_on_earlier_cases(
    verdict: Verdict,
    cases: usize,
    error: Option<&str>,
) -> Explanation {
    let claim = format!(
        "The program {} on an input of {cases} cases, although no case fails by itself",
        behaviour(verdict)
    );
    if verdict == Verdict::Timeout {
        return Explanation::new("timeout", claim, "Check how long each case takes.");
    }
    let advice = "Check that the loop runs once for each case, that it reads all of each case, and \
                  that it resets every variable, table and flag before the next.";
    Explanation::new("depends-on-earlier-cases", claim, advice)
        .with_examples(error.map(standard_error))
}

pub(super) fn wrong_after_other_cases(case: &Case) -> Explanation {
    Explanation::new(
        "depends-on-earlier-cases",
        "The output for a case depends on the cases before it",
        "Look for an array, a variable or a flag that keeps its old contents. Some cases fail by \
         themselves too, so it may need a reset within a case as well, as for each row or column.",
    )
    .with_example(format!(
        "{} is right in one input, and wrong in another",
        case_in_words(case)
    ))
}

pub(super) fn no_answer(failure: &NoAnswer) -> Explanation {
    let verdict = failure.verdict;
    let does = behaviour(verdict);
    let mut swipes = Vec::new();
    let claim = match &failure.occurrence {
        Occurrence::Always => format!("The program {does} on every input that was tried"),
        Occurrence::Sometimes => format!("The program {does} on some inputs"),
        Occurrence::InSwipes(directions) => {
            swipes.extend(directions.iter().map(|direction| direction.letter()));
            format!("In {}, the program {does}", letters(directions))
        }
    };

    let is_always = matches!(failure.occurrence, Occurrence::Always);
    let mut examples = Vec::new();
    if let Some(case) = &failure.case
        && !is_always
    {
        examples.push(format!("the simplest found is {}", case_in_words(case)));
    }
    if verdict == Verdict::WrongShape {
        examples.push(wrong_shape(failure));
    }
    match (&failure.error, verdict) {
        (Some(error), Verdict::Crash | Verdict::WrongShape) => examples.push(standard_error(error)),
        (None, Verdict::Crash) => {
            examples.extend(failure.end.fault().map(|how| format!("it {how}")));
        }
        _ => {}
    }

    let advice = match verdict {
        Verdict::Timeout if is_always => {
            "Look for a loop that never ends, such as one whose index does not advance, or one that \
             reads on at the end of the input. Otherwise the program is too slow for the time limit."
        }
        Verdict::Timeout => {
            "Look for a loop that never ends on that input, or for work that grows too fast with it."
        }
        Verdict::EndlessOutput => "Look for a loop that prints and never ends.",
        Verdict::WrongShape if is_always => {
            "Check that it reads and prints exactly the format shown, or choose another with `--format`."
        }
        Verdict::WrongShape | Verdict::Crash | Verdict::WrongAnswer | Verdict::Right => "",
    };
    Explanation {
        swipes,
        ..Explanation::new(name_of(verdict), claim, advice).with_examples(examples)
    }
}

fn wrong_shape(failure: &NoAnswer) -> String {
    match failure.printed_tokens {
        0 => "it prints nothing".to_owned(),
        count if count == failure.expected_tokens => {
            "it prints a word in place of a number, or a number in place of a word".to_owned()
        }
        count => format!(
            "it prints {}, and the answer has {}",
            counted(count, "token"),
            failure.expected_tokens
        ),
    }
}

pub(super) fn printing(fault: &PrintingFault) -> Explanation {
    match fault {
        PrintingFault::ByteOrderMark => Explanation::new(
            "byte-order-mark",
            "The output starts with a byte-order mark, which a judge takes for part of it",
            "Print UTF-8 without the mark.",
        ),
        PrintingFault::BadExit(end) => Explanation::new(
            "crash",
            format!(
                "The program prints its answer, but then fails (it {})",
                end.fault().unwrap_or_default()
            ),
            "Check what it does after printing, such as another read, and that it ends with status 0.",
        ),
        PrintingFault::WrongWord { expected, actual } => wrong_word(expected, actual),
        PrintingFault::MissingWords { example } => Explanation::new(
            "wrong-text",
            format!(
                "The output lacks the answer's text, such as {}",
                quoted(example)
            ),
            "Print the text around the values too, exactly as the answer has it.",
        ),
        PrintingFault::ExtraWords { example } => Explanation::new(
            "extra-output",
            format!(
                "The output has text that the answer lacks, such as {}",
                quoted(example)
            ),
            "Print the values as the answer has them, with no prompt, bracket, comma or decimal \
             point. `--loose` compares only the last numbers.",
        ),
        PrintingFault::ExtraNumbers { after: 0 } => Explanation::new(
            "extra-output",
            "The program prints other numbers before the answer",
            "Print only the answer, and send anything else to standard error. `--loose` compares \
             only the last numbers.",
        ),
        PrintingFault::ExtraNumbers { after } => Explanation::new(
            "extra-output",
            format!(
                "The program prints {} after the answer",
                counted(*after, "more number")
            ),
            "Print nothing after the answer. Even `--loose` would take those numbers for its end.",
        ),
        PrintingFault::Unspaced => Explanation::new(
            "wrong-shape",
            "Some values are printed with no space between them",
            "Print a space or a line end between any two values, however wide they are.",
        ),
        PrintingFault::EmptyMark(mark) => Explanation::new(
            "wrong-text",
            format!("The program prints `{mark}` for an empty cell"),
            "Print 0 for an empty cell.",
        ),
        PrintingFault::OnlyField(field) => Explanation::new(
            "wrong-shape",
            format!("The program prints only the {field}"),
            format!(
                "Print all of the answer or, if the problem asks only for this, pass \
                 `--answer '{{{field}}}'`."
            ),
        ),
    }
}

fn wrong_word(expected: &str, actual: &str) -> Explanation {
    let is_truth_value = |word| matches!(word, "true" | "false");
    let advice = if is_truth_value(expected) && is_truth_value(actual) {
        "Print `true` if the swipe moved or merged any tile, and `false` if not."
    } else {
        "Copy the answer's text exactly, with its letter case and its numbering."
    };
    Explanation::new("wrong-text", "The text around the numbers is wrong", advice)
        .with_example(format!("{} should be {}", quoted(actual), quoted(expected)))
}

pub(super) fn sizes(right: RightSizes) -> Explanation {
    match right {
        RightSizes::One { rows, columns } => Explanation::new(
            "only-one-size",
            format!("The program is right only on boards of {rows}x{columns}"),
            "Take the size from the input, for the arrays and for the bounds of every loop.",
        ),
        RightSizes::Squares => Explanation::new(
            "only-square-boards",
            "The program is right only on square boards",
            "Look for the number of rows where that of the columns is meant, or the other way round.",
        ),
        RightSizes::Below(side) => Explanation::new(
            "only-large-boards",
            format!("The program fails only on boards with a side of {side} or more"),
            "Check the sizes of its arrays, and the bounds of its loops.",
        ),
    }
}

pub(super) fn unexplained(case: &Case, is_second_cause: bool) -> Explanation {
    let (claim, advice) = if is_second_cause {
        (
            "Some wrong answers have another cause",
            "Mend the other findings first, and then run this again.",
        )
    } else {
        (
            "The program gives wrong answers that fit no known cause",
            "",
        )
    };
    Explanation::new("wrong-answer", claim, advice)
        .with_example(format!("the simplest found is {}", case_in_words(case)))
}

fn standard_error(line: &str) -> String {
    format!("its standard error has `{line}`")
}

fn name_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right | Verdict::WrongAnswer => "wrong-answer",
        Verdict::WrongShape => "wrong-shape",
        Verdict::Crash => "crash",
        Verdict::Timeout => "timeout",
        Verdict::EndlessOutput => "endless-output",
    }
}

/// What a program with this verdict does.
fn behaviour(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Right | Verdict::WrongAnswer => "gives a wrong answer",
        Verdict::WrongShape => "prints output of the wrong shape",
        Verdict::Crash => "crashes",
        Verdict::Timeout => "runs out of time",
        Verdict::EndlessOutput => "prints without end",
    }
}
