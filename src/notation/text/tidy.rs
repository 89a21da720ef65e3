//! Takes from a line what is no part of a board.

use std::borrow::Cow;

use super::words::{CLOSERS, OPENERS, cell, is_quote, is_separator, words};

/// `line` in plain ASCII marks, without its comment.
pub(in crate::notation) fn tidy(line: &str) -> Cow<'_, str> {
    let line = &line[..comment_start(line).unwrap_or(line.len())];
    let slashes =
        line.match_indices("//").find(|&(at, _)| at == 0 || line[..at].ends_with([' ', '\t', ',', ';']));
    let line = slashes.map_or(line, |(at, _)| &line[..at]);
    let line = line.trim_start_matches('>');
    if line.bytes().all(|byte| byte.is_ascii() && !matches!(byte, 0x1a | b'A' | b'a' | b'#' | b'*')) {
        return Cow::Borrowed(line);
    }
    // Markdown's bold marks, but not a rule of stars.
    let line = if line.contains(char::is_alphanumeric) { line.replace("**", "") } else { line.to_owned() };
    let ascii: String = line.chars().filter_map(ascii_twin).collect();
    // These slashes split no rows. The look-alike keeps each word whole for the message.
    let whole = |text: String, word: &str| text.replace(word, &word.replace('/', "\u{2215}"));
    Cow::Owned(["N/A", "n/a", "#DIV/0"].into_iter().fold(ascii, whole))
}

/// Where a `#` comment begins. A spreadsheet's `#REF!` is none, and nor is the `#1:` of `Puzzle #1: 1 2 3 0`.
pub(in crate::notation) fn comment_start(line: &str) -> Option<usize> {
    const ERRORS: [&str; 8] = ["N/A", "DIV/0!", "REF!", "VALUE!", "NAME?", "NUM!", "NULL!", "ERROR!"];
    let first_digit = line.find(|c: char| c.is_ascii_digit());
    line.match_indices('#').map(|(at, _)| at).find(|&at| {
        let rest = &line[at + 1..];
        let is_index = first_digit == Some(at + 1)
            && rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(':');
        !is_index && !ERRORS.iter().any(|error| rest.starts_with(error))
    })
}

/// What word processors, web pages and box drawings put in place of ASCII.
fn ascii_twin(c: char) -> Option<char> {
    Some(match c {
        '\u{1a}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2500}'..='\u{257f}' | '\u{2010}'..='\u{2015}' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' | '«' | '»' => '"',
        '×' => 'x',
        '·' => '.',
        '、' => ',',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0)?,
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}

/// Whether `line` is empty, a spreadsheet's empty row, a rule or a code fence.
pub(in crate::notation) fn is_decoration(line: &str) -> bool {
    is_empty(line) || is_rule(line)
}

pub(super) fn is_empty(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{1a}' | '\u{feff}'))
}

/// Whether `line` is a code fence, or a rule such as `+---+---+`.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let is_fence = |fence| {
        let language = line.strip_prefix(fence);
        language.is_some_and(|name: &str| name.chars().all(|c| c.is_alphabetic() || "`~+ ".contains(c)))
    };
    let is_drawn = line.chars().all(|c| "-+=|:_*~ \t".contains(c)) && (line.len() > 2 || line == "--");
    is_drawn || is_fence("```") || is_fence("~~~")
}

/// `text` without the names that programs put round lists: `np.array(`, `vec![`, `dtype=int8`
/// and `np.int64(7)`.
pub(super) fn without_code(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_alphabetic) || !(text.contains(OPENERS) || text.contains(CLOSERS)) {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    let mut in_scalar = false;
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let mark = &piece[word.len()..];
        let is_name = word.starts_with(char::is_alphabetic) && cell(word).is_none();
        if mark == "(" && ["np.int", "np.uint", "np.float"].iter().any(|name| word.starts_with(name)) {
            in_scalar = true;
        } else if mark == ")" && std::mem::take(&mut in_scalar) {
            kept.push_str(word);
        } else if (is_name && mark.starts_with(OPENERS)) || word.starts_with("dtype=") {
            kept.push_str(mark);
        } else {
            kept.push_str(piece);
        }
    }
    Cow::Owned(kept)
}

/// `text` with brackets for the quotes round each row or board, as in `["1 2 0", "8 5 3", "4 7 6"]`.
pub(super) fn bracket_strings(text: &str) -> Cow<'_, str> {
    if !text.contains(is_quote) {
        return Cow::Borrowed(text);
    }
    let mut kept = String::with_capacity(text.len());
    for (index, piece) in text.split(is_quote).enumerate() {
        let is_list = index % 2 == 1
            && !piece.contains(OPENERS)
            && !piece.contains(CLOSERS)
            && (words(piece).count() > 1 || piece.trim().len() >= 9);
        kept.extend(if is_list { ["(", piece, ")"] } else { [" ", piece, " "] });
    }
    Cow::Owned(kept)
}
