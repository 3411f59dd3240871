//! A number on a line of its own, which in a contest's input counts the operations below it.

use super::lower;
use crate::language::diagnostic::Span;

pub(super) fn is_operation(line: &str) -> bool {
    let first = line.split(|sign: char| !sign.is_alphabetic()).next().unwrap_or_default();
    first.eq_ignore_ascii_case("P") || lower::is_swipes(first)
}

/// Whether just that many operations follow. Otherwise the number may be a sum, or a direction.
pub(super) fn matches(count: usize, number: &Span) -> bool {
    let code = number.after().lines().skip(1).map(str::trim);
    let lines = code
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .take_while(|line| is_operation(line));
    let steps = |line| super::parse(line).map_or(0, |steps| steps.len());
    match lines.clone().count() {
        0 => false,
        1 => count == 1 || lines.map(steps).eq([count]),
        several => several == count,
    }
}
