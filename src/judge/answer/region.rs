//! Where in the output the answer is, and whether it says "unsolvable".

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::regex;

/// `text` without a terminal's colour codes, and with `4` for a spreadsheet's lone `4.0` or `4E+00`.
pub(super) fn tidied(text: &str) -> Cow<'_, str> {
    static COLOUR: LazyLock<Regex> = LazyLock::new(|| regex(r"\x1b\[[0-9;]*[A-Za-z]"));
    if text.len() < 32
        && text.contains(['.', 'E', 'e', '−'])
        && let Ok(number) = text.trim().replace('−', "-").parse::<f64>()
        && number.fract() == 0.0
    {
        return Cow::Owned(number.to_string());
    }
    if text.contains('\x1b') { COLOUR.replace_all(text, "") } else { Cow::Borrowed(text) }
}

/// The pattern's last match: its first group that took part, or else all of it.
pub(super) fn last_match<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    let groups = pattern.captures_iter(text).last()?;
    Some(groups.iter().skip(1).flatten().next().or(groups.get(0))?.as_str())
}

/// What the last `<answer>` tag or `\boxed{}` holds.
pub(super) fn last_tagged(text: &str) -> Option<&str> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?i-u)<(/?)(?:answer|final[_ -]?answer|solution|moves)>|\\(?:boxed|fbox) *\{|[{}]")
    });
    if !text.contains(['<', '\\']) {
        return None;
    }
    let (mut last, mut open_tag, mut open_box) = (None::<std::ops::Range<usize>>, None, None);
    for mark in TAG.find_iter(text) {
        match (mark.as_str(), &mut open_box) {
            ("}", Some((start, 0))) => {
                last = Some(*start..mark.start());
                open_box = None;
            }
            ("}", Some((_, depth))) => *depth -= 1,
            ("{", Some((_, depth))) => *depth += 1,
            ("{" | "}", None) => {}
            (tag, _) if tag.starts_with("</") => {
                // A box inside the tag is the more exact of the two.
                let start =
                    open_tag.take().filter(|&start| last.as_ref().is_none_or(|last| last.start < start));
                last = start.map(|start| start..mark.start()).or(last);
            }
            (tag, _) if tag.starts_with('<') => open_tag = Some(mark.end()),
            _ => open_box = Some((mark.end(), 0_usize)),
        }
    }
    last.map(|span| &text[span])
}

/// In prose: the paragraph after the last "Answer:" or "the answer is", else all that follows a
/// model's `</think>`.
pub(super) fn conclusion(text: &str) -> &str {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i-u)\banswer\**(?: *:| is\b:?)\**"));
    let text = text.rsplit_once("</think>").map_or(text, |(_, after)| after);
    let Some(label) = LABEL.find_iter(text).last() else { return text };
    let rest = text[label.end()..].trim_start();
    let end = ["\n\n", "\r\n\r\n"].into_iter().filter_map(|gap| rest.find(gap)).min();
    &rest[..end.unwrap_or(rest.len())]
}

pub(in crate::judge) fn says_unsolvable(text: &str) -> bool {
    static PHRASE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?ix-u) (\bnot\ +)? (?: \b(?:un|in|non)-?sol(?:ve?a|u)ble | \bimpossible | \bunreachable
                 | (?:\bnot|n't)[\ _]+solve?able | (?:\bcan\ ?not|n't|\bcould\ not)\ +be\ +solved
                 | \bno[\ _]+(?:possible\ |valid\ )?(?:solutions?|path) | \bsolution\ +(?:was\ )?not\ +found
                 | solvable"?\ *[:=?]\ *(?:false|no) )\b ("?\ *[:=?]\ *(?:false|no)\b)?"#,
        )
    });
    // The groups catch "not impossible" and `"unsolvable": false`.
    PHRASE.is_match(text)
        && PHRASE.captures_iter(text).any(|phrase| phrase.get(1).is_none() && phrase.get(2).is_none())
}

/// Whether `text` is or ends with an empty list or a language's word for nothing.
pub(super) fn says_none(text: &str) -> bool {
    static NONE: LazyLock<Regex> =
        LazyLock::new(|| regex(r#"(?im-u)\[ *\]|^\(\)$|(?:^|[:=] *)"?(?:none|null|nil|false)"?\.?\r?$"#));
    NONE.is_match(text)
}

pub(super) fn says_solved(text: &str) -> bool {
    static SOLVED: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i-u)\balready\b|\b(?:no|zero|0) (?:moves?|steps?)\b"));
    SOLVED.is_match(text)
}
