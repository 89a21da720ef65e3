//! An unmodified program, run once for each board.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use regex::Regex;
use tempfile::TempDir;

use super::batch::Batch;
use super::{BoardFormat, Reply, Response, Sink, Solver, pool};
use crate::judge::answer::says_unsolvable;
use crate::judge::process::{Child, Cleanup, Ending, Event, OUTPUT_LIMIT, ProcessLimits, Stop};
use crate::judge::text::excerpt;
use crate::judge::verdict::Verdict;
use crate::puzzle::Board;

const BOARD: &str = "{board}";
const FILE: &str = "{file}";

#[derive(Debug, Clone)]
pub(crate) struct Program {
    /// The program and its arguments, which may hold `{board}` and `{file}`.
    pub command: Vec<OsString>,
    /// A last argument to add if `command` holds neither.
    pub placeholder: Option<&'static str>,
    pub format: BoardFormat,
    /// The answer is in this file of the run's own folder, not on stdout.
    pub output_file: Option<PathBuf>,
    pub limits: ProcessLimits,
}

/// One run's command, and the folder that holds its files.
pub(super) struct Launch {
    pub command: Command,
    pub reads_stdin: bool,
    pub folder: Option<TempDir>,
}

impl Program {
    /// Whether `command` takes the board as an argument.
    pub(crate) fn takes_board(command: &[OsString]) -> bool {
        mentions(command, BOARD)
    }

    /// The solver that starts a process for each board, `jobs` at a time.
    pub(crate) fn for_each_board(self, jobs: usize) -> anyhow::Result<Box<dyn Solver>> {
        Ok(Box::new(EachBoard { program: self.prepared()?, jobs }))
    }

    /// The solver that gives one process every board. With a `pattern`, other lines are noise.
    pub(crate) fn batch(self, pattern: Option<Regex>) -> anyhow::Result<Box<dyn Solver>> {
        ensure!(
            !mentions(&self.command, BOARD),
            "{BOARD} holds one board, but a batch has many; use stdin or {FILE}"
        );
        let placeholder = self.placeholder.filter(|&placeholder| placeholder != BOARD);
        Ok(Box::new(Batch::new(Program { placeholder, ..self }.prepared()?, pattern)))
    }

    fn prepared(mut self) -> anyhow::Result<Program> {
        require_program(self.command.first().context("no command was given")?)?;
        if mentions(&self.command, BOARD) || mentions(&self.command, FILE) {
            self.placeholder = None;
        }
        if let Some(name) = &self.output_file {
            ensure!(
                name.file_name().is_some()
                    && name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)),
                "--output-file must name a file inside the folder that each run gets, not {}",
                name.display()
            );
            for (index, argument) in self.command.iter_mut().enumerate() {
                let path = Path::new(argument);
                let is_on_path = index == 0 && is_bare_name(path);
                if !is_on_path && path.exists() && path != name {
                    *argument = std::path::absolute(path)?.into();
                }
            }
        }
        Ok(self)
    }

    /// The command for a run whose input is `input`.
    pub(super) fn launch(&self, input: &[&str]) -> anyhow::Result<Launch> {
        let arguments: Vec<OsString> =
            self.command.iter().cloned().chain(self.placeholder.map(OsString::from)).collect();
        let needs_file = mentions(&arguments, FILE);
        let folder = (needs_file || self.output_file.is_some()).then(scratch_folder).transpose()?;
        let file = folder.as_ref().map(|folder| folder.path().join("board.txt")).unwrap_or_default();
        if needs_file {
            fs::write(&file, input.concat()).with_context(|| format!("cannot write {}", file.display()))?;
        }
        let mut arguments = arguments.into_iter().map(|argument| match argument.to_str() {
            Some(text) if text.contains(BOARD) || text.contains(FILE) => {
                let board = input.last().map_or("", |board| board.trim_end());
                text.replace(BOARD, board).replace(FILE, &file.to_string_lossy()).into()
            }
            _ => argument,
        });
        let mut command = Command::new(arguments.next().unwrap_or_default());
        command.args(arguments);
        if let Some(folder) = folder.as_ref().filter(|_| self.output_file.is_some()) {
            command.current_dir(folder);
        }
        let reads_stdin = !mentions(&self.command, BOARD) && !mentions(&self.command, FILE);
        Ok(Launch { command, reads_stdin, folder })
    }

    /// What a finished run left in `--output-file`, or why there is no answer. `None` without that flag.
    pub(super) fn read_output_file(&self, folder: Option<&TempDir>) -> Option<Result<Vec<u8>, Reply>> {
        let name = self.output_file.as_ref()?;
        let path = folder?.path().join(name);
        let mut bytes = Vec::new();
        let read = |bytes| File::open(&path)?.take(OUTPUT_LIMIT as u64 + 1).read_to_end(bytes);
        // Opening a named pipe would hang.
        Some(match path.is_file() && read(&mut bytes).is_ok() {
            false => Err(Reply::Failed(Verdict::NoAnswer, format!("it wrote no {}", name.display()))),
            true if bytes.len() > OUTPUT_LIMIT => Err(Ending::OutputLimit.reply(self.limits)),
            true => Ok(bytes),
        })
    }

    fn ask_once(&self, board: &Board, stop: &Stop) -> anyhow::Result<Option<Response>> {
        let (header, mut text) = (self.format.header(1), String::new());
        self.format.write(board, &mut text)?;
        let Launch { command, reads_stdin, folder } = self.launch(&[&header, &text])?;
        let input = if reads_stdin { header + &text } else { String::new() };
        let mut input = input.as_bytes();
        let started = Instant::now();
        let mut child = Child::start(command, self.limits.max_memory)?;
        let ending = loop {
            match child.wait(&mut input, started + self.limits.timeout, stop)? {
                Event::Output => {}
                Event::Stopped => return Ok(None),
                Event::Ended(ending) => break ending,
            }
        };
        let time = Some(started.elapsed());
        let printed = String::from_utf8_lossy(&child.stdout).into_owned();
        let has_exit_code = matches!(ending, Ending::Exited(status) if status.code().is_some());
        let reply = match ending.is_clean().then(|| self.read_output_file(folder.as_ref())) {
            Some(None) => Reply::Answer(printed),
            Some(Some(Ok(bytes))) => Reply::Answer(String::from_utf8_lossy(&bytes).into_owned()),
            // Many programs treat an unsolvable board as an error: they say so, and give up.
            _ if has_exit_code && says_unsolvable(&printed) => Reply::Answer(printed),
            Some(Some(Err(failure))) => failure,
            None if printed.trim().is_empty() => ending.reply(self.limits),
            None => {
                let (verdict, detail) = ending.failure(self.limits);
                Reply::Failed(verdict, format!("{detail}, having printed: {}", excerpt(&printed, 120)))
            }
        };
        Ok(Some(Response { reply, stderr: child.end_case(), time }))
    }
}

struct EachBoard {
    program: Program,
    jobs: usize,
}

impl Solver for EachBoard {
    fn ask(&mut self, boards: &[&Board], stop: &Stop, sink: Sink) -> anyhow::Result<()> {
        let _cleanup = Cleanup::new()?;
        let ask = |(): &mut (), board: &Board| self.program.ask_once(board, stop);
        pool::ask_in_parallel(&mut vec![(); self.jobs], boards, stop, sink, ask)
    }
}

fn scratch_folder() -> anyhow::Result<TempDir> {
    TempDir::with_prefix("tilebase-").context("cannot make a temporary folder")
}

/// Fails at once for a missing program, before any table is built for it.
pub(super) fn require_program(program: &OsStr) -> anyhow::Result<()> {
    let path = Path::new(program);
    let on_path =
        |folders: OsString| std::env::split_paths(&folders).any(|folder| folder.join(path).is_file());
    match (is_bare_name(path), path.is_file()) {
        (false, true) => Ok(()),
        (true, _) if cfg!(not(unix)) || std::env::var_os("PATH").is_none_or(on_path) => Ok(()),
        (true, true) => bail!("cannot start {0}: it is not on the PATH; write ./{0}", path.display()),
        _ if program.to_string_lossy().contains(' ') => {
            bail!(
                "cannot start {}: no such program; no shell is involved, so leave out the quotes",
                path.display()
            )
        }
        _ => bail!("cannot start {}: no such program", path.display()),
    }
}

fn is_bare_name(path: &Path) -> bool {
    path.file_name() == Some(path.as_os_str())
}

fn mentions(arguments: &[OsString], placeholder: &str) -> bool {
    arguments.iter().any(|argument| argument.to_str().is_some_and(|text| text.contains(placeholder)))
}
