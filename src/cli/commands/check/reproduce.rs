//! The command that runs just one case again.

use std::ffi::{OsStr, OsString};

use clap::ValueEnum;

use super::Arguments;
use crate::judge::{AnswerStyle, CheckReport};
use crate::puzzle::Goal;

/// Fills in the `reproduce` of the report's failure, with only the flags that bear on it.
pub(super) fn fill_in(report: &mut CheckReport, arguments: &Arguments) {
    let Some(failure) = &mut report.smallest_failure else { return };
    let running = &arguments.running;
    let text = |word: &OsStr| word.to_string_lossy().into_owned();
    let seconds = |time: std::time::Duration| time.as_secs_f64().to_string();
    let preset_goal = arguments.preset.and_then(|preset| preset.settings().goal).unwrap_or_default();
    // A file of answers may give each row its own goal, which a flag would contradict.
    let goal = match arguments.answers {
        Some(_) => arguments.puzzle.goal.clone(),
        None => {
            Some(Goal::naming(&failure.goal)).filter(|goal| *goal != preset_goal).map(|goal| goal.to_string())
        }
    };
    // One board may be too little to tell the style from.
    let is_settled =
        arguments.preset.is_some() || report.file.is_some() && report.answer_style == AnswerStyle::Moves;
    let found_style = Some(report.answer_style).filter(|&style| style != AnswerStyle::Auto && !is_settled);
    let flags = [
        ("python", report.file.clone()),
        ("function", report.file.as_ref().map(|_| report.solver.clone())),
        ("answers", arguments.answers.as_deref().map(text)),
        ("preset", arguments.preset.and_then(name)),
        ("boards", Some(failure.board.to_string())),
        ("size", arguments.answers.as_ref().and(arguments.puzzle.size).map(|size| size.to_string())),
        ("goal", goal),
        ("convention", arguments.puzzle.convention.map(|convention| convention.to_string())),
        ("expect", arguments.expect.and_then(name)),
        ("input-style", running.input_style.and_then(name)),
        ("blank", running.blank.clone()),
        ("answer-style", arguments.answer_style.or(found_style).and_then(name)),
        ("pattern", arguments.pattern.as_ref().map(ToString::to_string)),
        ("output-file", arguments.output_file.as_ref().map(|file| text(file.as_os_str()))),
        ("timeout", running.timeout.map(seconds)),
        ("max-memory", running.max_memory.map(|bytes| bytes.to_string())),
        ("interpreter", running.interpreter.as_deref().map(text)),
        ("python-board", running.python_board.and_then(name)),
        ("import-timeout", running.import_timeout.map(seconds)),
        ("db-dir", arguments.common.db_dir.as_ref().map(|folder| text(folder.as_os_str()))),
    ];
    let mut words: Vec<OsString> = vec!["tilebase".into(), "check".into()];
    for (flag, value) in flags {
        words.extend(value.into_iter().flat_map(|value| [format!("--{flag}").into(), value.into()]));
    }
    words.extend(arguments.batch.then(|| "--batch".into()));
    words.extend((!arguments.command.is_empty()).then(|| "--".into()));
    words.extend(arguments.command.iter().cloned());
    failure.reproduce = shell_words(&words);
}

/// `words` as a POSIX shell would have to be given them.
pub(in crate::cli::commands) fn shell_words(words: &[OsString]) -> String {
    let quoted =
        |word: &OsString| shlex::try_quote(&word.to_string_lossy()).map(String::from).unwrap_or_default();
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

fn name(value: impl ValueEnum) -> Option<String> {
    value.to_possible_value().map(|value| value.get_name().to_owned())
}
