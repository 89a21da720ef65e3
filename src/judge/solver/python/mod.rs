//! The functions of a Python module, as handed in.

mod worker;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use super::program::require_program;
use super::{Reply, Response, Sink, Solver, pool};
use crate::judge::process::{Cleanup, ProcessLimits, Stop};
use crate::judge::text::excerpt;
use crate::judge::verdict::Verdict;
use crate::puzzle::Board;
use worker::{Call, Message, Worker};

pub(crate) const DRIVER: &str = include_str!("driver.py");
/// A function that is given the wrong form of board may search for ever, even on an easy one.
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);

/// The form in which a function takes its board, in the order in which they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PythonBoard {
    /// A list of rows of ints
    Ints,
    /// Rows of strings, as line.split(' ') leaves them: the last ends in a newline
    Lines,
    /// Rows of strings
    Strings,
    /// One tuple of ints
    Flat,
}

#[derive(Debug, Clone)]
pub(crate) struct PythonOptions {
    pub interpreter: OsString,
    /// `None` finds out on easy boards.
    pub board: Option<PythonBoard>,
    pub import_timeout: Duration,
    pub limits: ProcessLimits,
    /// How many processes share the boards, with each call in a fork of its own so that it cannot
    /// affect the next. With `None`, one process makes plain calls, which is far quicker.
    pub isolated_jobs: Option<usize>,
}

/// Easy boards, and a way to tell whether a function understood each.
pub(crate) struct Probe<'a> {
    pub boards: Vec<Board>,
    pub is_right: Box<AnswerTest<'a>>,
}

/// Takes the index of a board and the answer to it.
type AnswerTest<'a> = dyn Fn(usize, &str) -> bool + 'a;

pub(crate) struct PythonModule {
    file: PathBuf,
    options: PythonOptions,
    workers: Vec<Worker>,
    import: Option<Result<Message, Response>>,
    /// The form of board that its last function understood, which the next is likeliest to take.
    usual_form: PythonBoard,
    /// Last, so that the workers die first.
    cleanup: Option<Cleanup>,
}

impl PythonModule {
    /// Checks that the file and the interpreter exist. The import waits for the first call.
    pub(crate) fn new(file: &Path, options: PythonOptions) -> anyhow::Result<PythonModule> {
        require_program(&options.interpreter)?;
        anyhow::ensure!(file.is_file(), "cannot import {}: no such file", file.display());
        let workers = (0..options.isolated_jobs.unwrap_or(1)).map(|_| Worker::default()).collect();
        Ok(PythonModule {
            file: file.to_owned(),
            options,
            workers,
            import: None,
            usual_form: PythonBoard::Ints,
            cleanup: None,
        })
    }

    /// The function called `name`. If it needs a second argument, that is `goal`.
    pub(crate) fn function<'a>(
        &'a mut self,
        name: &'a str,
        goal: &'a Board,
        probe: Probe<'a>,
    ) -> impl Solver + 'a {
        PythonFunction { form: self.options.board, module: self, name, goal, probe, hints: Vec::new() }
    }
}

struct PythonFunction<'a> {
    module: &'a mut PythonModule,
    name: &'a str,
    goal: &'a Board,
    probe: Probe<'a>,
    form: Option<PythonBoard>,
    hints: Vec<String>,
}

impl Solver for PythonFunction<'_> {
    fn ask(&mut self, boards: &[&Board], stop: &Stop, sink: Sink) -> anyhow::Result<()> {
        let module = &mut *self.module;
        if module.cleanup.is_none() {
            module.cleanup = Some(Cleanup::new()?);
        }
        if module.import.is_none() {
            module.import = module.workers[0].start(&module.file, &module.options, stop)?;
        }
        if stop.is_due() || boards.is_empty() {
            return Ok(());
        }
        if let Some(failure) = self.why_it_cannot_be_called() {
            return sink(failure);
        }
        let form = match self.form {
            Some(form) => form,
            None => self.find_form(stop)?,
        };
        let settings = self.settings(form);
        let PythonModule { file, options, workers, .. } = &mut *self.module;
        let call = Call { file, options, limits: options.limits, settings };
        match options.isolated_jobs {
            None => workers[0].call(&call, boards, stop, sink),
            Some(_) => pool::ask_in_parallel(workers, boards, stop, sink, |worker, board| {
                call_once(worker, &call, board, stop)
            }),
        }
    }

    fn hints(&self) -> Vec<String> {
        self.hints.clone()
    }
}

impl PythonFunction<'_> {
    fn why_it_cannot_be_called(&mut self) -> Option<Response> {
        const UNGUARDED: &str =
            "Code that only runs the program belongs under `if __name__ == \"__main__\":`.";
        let import = match self.module.import.as_ref()? {
            Ok(import) => import,
            Err(failure) => {
                self.hints.push(format!("{UNGUARDED} A slow import needs a higher --import-timeout."));
                return Some(Response { time: None, ..failure.clone() });
            }
        };
        let (name, is_defined) = (self.name, import.functions.iter().any(|name| name == self.name));
        let detail = match &import.error {
            None if is_defined => return None,
            Some(error) if is_defined => {
                let error = excerpt(error, 200);
                self.hints
                    .push(format!("The import stopped after {name} was defined, with {error}. {UNGUARDED}"));
                return None;
            }
            Some(error) => format!("the import stopped before {name} was defined, with {error}"),
            None => {
                let defined = excerpt(&import.functions.join(", "), 200);
                self.hints.push(format!("Name the functions with --function. The module has: {defined}."));
                format!("the module defines no function {name}")
            }
        };
        Some(Response {
            reply: Reply::Failed(Verdict::Crash, detail),
            stderr: import.stderr.clone(),
            time: None,
        })
    }

    /// The first form in which it gets the easy boards right, else the first in which it gets furthest.
    fn find_form(&mut self, stop: &Stop) -> anyhow::Result<PythonBoard> {
        let usual = self.module.usual_form;
        let mut best = (0, usual);
        let others = PythonBoard::value_variants().iter().copied().filter(|&form| form != usual);
        for form in std::iter::once(usual).chain(others) {
            let settings = self.settings(form);
            let PythonModule { file, options, workers, .. } = &mut *self.module;
            let limits =
                ProcessLimits { timeout: options.limits.timeout.min(PROBE_TIMEOUT), ..options.limits };
            let call = Call { file, options, limits, settings };
            let mut score = 2;
            for (index, board) in self.probe.boards.iter().enumerate() {
                score = match call_once(&mut workers[0], &call, board, stop)?.map(|response| response.reply) {
                    Some(Reply::Answer(text)) if (self.probe.is_right)(index, &text) => continue,
                    Some(Reply::Answer(text)) => u8::from(!matches!(&*text, "[]" | "None")),
                    _ => 0,
                };
                break;
            }
            if score > best.0 {
                best = (score, form);
            }
            if score == 2 {
                self.module.usual_form = form;
                break;
            }
        }
        if let Some(form) = best.1.to_possible_value().filter(|_| best.1 != PythonBoard::Ints) {
            let name = form.get_name();
            self.hints
                .push(format!("It was given its boards as by --python-board {name}, not as rows of ints."));
        }
        Ok(best.1)
    }

    fn settings(&self, form: PythonBoard) -> serde_json::Value {
        let goal: Vec<&[u8]> = self.goal.cells().chunks(self.goal.shape().cols()).collect();
        let isolate = self.module.options.isolated_jobs.is_some();
        json!({ "function": self.name, "form": form, "goal": goal, "isolate": isolate })
    }
}

fn call_once(
    worker: &mut Worker,
    call: &Call,
    board: &Board,
    stop: &Stop,
) -> anyhow::Result<Option<Response>> {
    let mut only = None;
    worker.call(call, &[board], stop, &mut |response| {
        only = Some(response);
        Ok(())
    })?;
    Ok(only)
}
