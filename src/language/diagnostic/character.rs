//! Characters that cannot be seen, or that pass for others.

use std::borrow::Cow;
use std::fmt::Write as _;

/// Whether a character draws nothing, or acts on the terminal or on the order of the text.
pub(crate) fn is_invisible(character: char) -> bool {
    // In order: soft hyphen, grapheme joiner, Arabic letter mark, Mongolian vowel separator, Hangul
    // filler, byte-order mark; zero-width and direction marks; separators and direction overrides;
    // joiners and isolates; annotation marks; non-characters; tags.
    character.is_control()
        || matches!(character,
            '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{3164}' | '\u{FEFF}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}'
            | '\u{FFF9}'..='\u{FFFB}'
            | '\u{FFFE}'..='\u{FFFF}'
            | '\u{E0000}'..='\u{E007F}')
}

/// The text with every invisible character spelled out, so that it is safe on a terminal.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return Cow::Borrowed(text);
    }
    let mut spelled = String::new();
    for character in text.chars() {
        if is_invisible(character) {
            // Writing to a string cannot fail.
            let _ = write!(spelled, "<U+{:04X}>", u32::from(character));
        } else {
            spelled.push(character);
        }
    }
    Cow::Owned(spelled)
}

/// Characters that look like ASCII ones, each above its twin.
#[rustfmt::skip]
const LOOK_ALIKES: [[&str; 2]; 3] = [
    // Cyrillic
    ["АВСЕНІЈКМОРЅТХасеіјорѕху",
     "ABCEHIJKMOPSTXaceijopsxy"],
    // Greek
    ["ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο",
     "ABEZHIKMNOPTYXo"],
    // Signs
    ["×✕∗…⁄∕、\u{37E}",
     "xx*.//,;"],
];

/// The ASCII character that `character` is likely meant to be.
pub(crate) fn ascii_look_alike(character: char) -> Option<char> {
    /// The full-width forms repeat ASCII in its own order, this much higher.
    const FULL_WIDTH_SHIFT: u32 = 0xFEE0;
    match character {
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' | '‘' | '’' => Some('"'),
        '\u{2010}'..='\u{2015}' | '−' => Some('-'),
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_SHIFT),
        _ => LOOK_ALIKES
            .iter()
            .flat_map(|[odd, plain]| odd.chars().zip(plain.chars()))
            .find(|&(odd, _)| odd == character)
            .map(|(_, plain)| plain),
    }
}
