//! The conventions of well-known courses and online judges.

use super::{AnswerStyle, Expect, InputStyle};
use crate::puzzle::{Convention, Goal, Shape};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Preset {
    /// Princeton's Algorithms course: a file in, boards out
    Princeton,
    /// Columbia's AI course on edX: an argument in, output.txt out
    Edx,
    /// POJ 1077
    Poj,
    /// UVa 10181
    Uva,
    /// The n-puzzle project of 42: a file in, boards out, the snail goal
    #[value(name = "42")]
    FortyTwo,
}

/// What a preset sets. The default is what holds without one.
#[derive(Debug, Clone, Default)]
pub(crate) struct PresetSettings {
    pub size: Option<Shape>,
    pub goal: Option<Goal>,
    pub convention: Convention,
    pub input_style: Option<InputStyle>,
    pub blank: Option<&'static str>,
    /// Added as the last argument, if the command has neither `{board}` nor `{file}`.
    pub placeholder: Option<&'static str>,
    /// The input starts with the number of boards.
    pub count_first: bool,
    pub output_file: Option<&'static str>,
    pub pattern: Option<&'static str>,
    pub answer_style: AnswerStyle,
    pub expect: Option<Expect>,
    pub max_distance: Option<u32>,
    pub max_length: Option<usize>,
}

impl Preset {
    pub(crate) fn settings(self) -> PresetSettings {
        let file_to_boards = PresetSettings {
            input_style: Some(InputStyle::Sized),
            placeholder: Some("{file}"),
            answer_style: AnswerStyle::Boards,
            ..PresetSettings::default()
        };
        let blank_moves = PresetSettings {
            convention: Convention::Blank,
            answer_style: AnswerStyle::Moves,
            ..PresetSettings::default()
        };
        match self {
            Preset::Princeton => file_to_boards,
            Preset::FortyTwo => PresetSettings { goal: Some(Goal::Snail), ..file_to_boards },
            Preset::Edx => PresetSettings {
                goal: Some(Goal::First),
                input_style: Some(InputStyle::Comma),
                placeholder: Some("{board}"),
                output_file: Some("output.txt"),
                pattern: Some(r"path_to_goal:\s*(\[[^\]]*\]|.*)"),
                ..blank_moves
            },
            Preset::Poj => PresetSettings {
                input_style: Some(InputStyle::Line),
                blank: Some("x"),
                expect: Some(Expect::Valid),
                ..blank_moves
            },
            Preset::Uva => PresetSettings {
                size: Some(Shape::FIFTEEN_PUZZLE),
                input_style: Some(InputStyle::Rows),
                count_first: true,
                expect: Some(Expect::Valid),
                max_distance: Some(45),
                max_length: Some(50),
                ..blank_moves
            },
        }
    }
}
