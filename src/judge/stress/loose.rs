//! Reading only the numbers of an output, for `--loose`.

/// The numbers in a text, whatever stands around them.
pub(super) fn numbers(mut text: &[u8]) -> Vec<&[u8]> {
    let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut numbers = Vec::new();
    while let Some(start) = text.iter().position(u8::is_ascii_digit) {
        // A dash after another dash, a letter or a number is a rule or a separator, not a sign.
        let is_negative = match text[..start] {
            [b'-'] => numbers.is_empty(),
            [.., before, b'-'] => before != b'-' && !before.is_ascii_alphabetic(),
            _ => false,
        };
        let point = start + digits(&text[start..]);
        let fraction = match &text[point..] {
            [b'.', rest @ ..] => &rest[..digits(rest)],
            _ => &[],
        };
        let end = if fraction.is_empty() { point } else { point + 1 + fraction.len() };
        let is_whole = fraction.iter().all(|&digit| digit == b'0');
        numbers.push(&text[start - usize::from(is_negative)..if is_whole { point } else { end }]);
        text = &text[end..];
    }
    numbers
}

/// The last `count` numbers of an output, unless it has fewer.
pub(super) fn last_numbers(output: &[u8], count: usize) -> Option<Vec<&[u8]>> {
    let mut numbers = numbers(output);
    Some(numbers.split_off(numbers.len().checked_sub(count)?))
}

/// The numbers of an output but the last `count`, with a space between them.
pub(super) fn without_last_numbers(output: &[u8], count: usize) -> Vec<u8> {
    let numbers = numbers(output);
    numbers[..numbers.len().saturating_sub(count)].join(&b' ')
}

/// Whether the output ends with the numbers of the answer. An answer must have some.
pub(super) fn agrees_loosely(answer: &[u8], output: &[u8]) -> bool {
    let expected = numbers(answer);
    !expected.is_empty() && last_numbers(output, expected.len()) == Some(expected)
}

#[cfg(test)]
mod tests {
    use super::agrees_loosely;

    #[test]
    fn only_the_last_numbers_count() {
        for output in
            ["[2, 0]", "Enter 4 moves: 2 0\nBye!", "+--+\n|2|0|", "2-0", "2.0 0.", "--2 0"]
        {
            assert!(agrees_loosely(b"2 0\n", output.as_bytes()), "{output}");
        }
        for output in ["20", "2 0 4", "0", "-2 0", "sum: -2 0", "1.2 0", "2.5 0", ""] {
            assert!(!agrees_loosely(b"2 0\n", output.as_bytes()), "{output}");
        }
        assert!(!agrees_loosely(b"YES", b"NO"));
    }
}
