//! The folder of tables: finding, opening, and building on first use.

mod upkeep;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;
use rustc_hash::FxHashMap;

use super::file::{Layout, TableFile};
use super::kernels::InstructionSet;
use super::saving::Writer;
use super::spec::Spec;
use super::{PatternTables, Table, TableError, builder};
use crate::puzzle::{Board, PuzzleError, Shape};
use crate::rank::Space;
pub use upkeep::TableSummary;

/// A larger table is built only on request.
const LARGEST_BUILT_ON_FIRST_USE: usize = 500_000_000;
/// A file of boards may give each its own goal, and must still run in constant memory.
const MOST_GOALS_KEPT: usize = 64;

/// What a store is doing, for whoever shows it.
pub(crate) enum Event<'a> {
    /// Missing tables are about to be built for this shape: into a folder, or else in memory.
    FirstUse { shape: Shape, folder: Result<&'a Path, Option<&'a TableError>> },
    /// A table built on first use could not be saved, and is used from memory.
    NotSaved(&'a TableError),
    /// This share of a step is done.
    Progress { step: &'static str, share: f64 },
    /// The step is over.
    Done,
}

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// Where tables are kept. Clones share what has been opened.
///
/// A missing table under 500 MB is built on first use, and saved if the folder can be written.
/// Any number of threads and processes may share a folder. Its files are memory-mapped, so
/// replace one only by renaming, as [`build`](Store::build) does, and never edit one in place.
///
/// ```
/// use tilebase::{Goal, Shape, Store};
///
/// let table = Store::in_memory().table(&Goal::Last.board(Shape::EIGHT_PUZZLE)?)?;
/// assert_eq!(table.states(), 181_440);
/// # Ok::<(), tilebase::TableError>(())
/// ```
#[derive(Clone)]
pub struct Store {
    folder: Option<PathBuf>,
    observer: Arc<Observer>,
    opened: Arc<Mutex<Opened>>,
}

#[derive(Default)]
struct Opened {
    files: FxHashMap<Spec, Arc<TableFile>>,
    tables: FxHashMap<Board, Table>,
    patterns: FxHashMap<Board, PatternTables>,
}

impl Store {
    /// Tables in `folder`, which is created when one is first saved.
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store { folder: Some(folder.into()), ..Store::in_memory() }
    }

    /// Tables that are built when needed and never saved.
    pub fn in_memory() -> Store {
        Store { folder: None, observer: Arc::new(|_| {}), opened: Arc::default() }
    }

    /// The command's tables: in `TILEBASE_DB_DIR`, else in the user's cache folder.
    pub fn from_env() -> Store {
        let named =
            std::env::var_os("TILEBASE_DB_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("tilebase"));
        Store { folder: named.or_else(cache), ..Store::in_memory() }
    }

    /// The folder, unless tables are kept in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn observed(self, observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Store {
        Store { observer: Arc::new(observer), ..self }
    }

    /// The complete table for `goal`, which has at most 14 cells.
    pub fn table(&self, goal: &Board) -> Result<Table, TableError> {
        let mut opened = self.opened();
        if let Some(table) = opened.tables.get(goal) {
            return Ok(table.clone());
        }
        let spec = Spec::complete(goal)?;
        self.open_or_build(&mut opened, goal.shape(), &[spec])?;
        let table = Table::new(opened.files[&spec].clone(), goal);
        Ok(keep(&mut opened.tables, goal, table))
    }

    /// The pattern tables for `goal`, which must be 4x4.
    pub(crate) fn pattern_tables(&self, goal: &Board) -> Result<PatternTables, TableError> {
        let mut opened = self.opened();
        if let Some(tables) = opened.patterns.get(goal) {
            return Ok(tables.clone());
        }
        if goal.shape() != Shape::FIFTEEN_PUZZLE {
            return Err(
                PuzzleError::ShapeMismatch { board: Shape::FIFTEEN_PUZZLE, goal: goal.shape() }.into()
            );
        }
        self.open_or_build(&mut opened, goal.shape(), &Spec::all_for(goal)?)?;
        let tables = PatternTables::new(goal, |spec| opened.files[spec].clone());
        Ok(keep(&mut opened.patterns, goal, tables))
    }

    /// Whether the tables for `goal` can be had without building any.
    pub(crate) fn has_tables(&self, goal: &Board) -> bool {
        let opened = self.opened();
        let is_there = |spec: &Spec| {
            opened.files.contains_key(spec) || self.folder.is_some() && self.path(spec).exists()
        };
        Spec::all_for(goal).is_ok_and(|specs| specs.iter().all(is_there))
    }

    /// Puts each of `specs` among the opened files.
    fn open_or_build(&self, opened: &mut Opened, shape: Shape, specs: &[Spec]) -> Result<(), TableError> {
        let mut announced = false;
        for spec in specs {
            if !opened.files.contains_key(spec) {
                let file = match self.open(spec)? {
                    Some(file) => file,
                    None => self.build_on_first_use(spec, shape, &mut announced)?,
                };
                opened.files.insert(*spec, Arc::new(file));
            }
        }
        Ok(())
    }

    fn build_on_first_use(
        &self,
        spec: &Spec,
        shape: Shape,
        announced: &mut bool,
    ) -> Result<TableFile, TableError> {
        // No pattern table is that large, and a complete one's size is known without its space.
        if spec.is_complete()
            && shape.solvable_boards().is_none_or(|boards| boards / 8 > LARGEST_BUILT_ON_FIRST_USE as u64)
        {
            return Err(self.missing(spec));
        }
        let space = Arc::new(spec.space());
        let writer = self.writer(spec, &space);
        // Another process may have built it while this one waited for the lock.
        if let Some(file) = self.open(spec)? {
            return Ok(file);
        }
        if !std::mem::replace(announced, true) {
            let folder = match &writer {
                Ok(_) => self.folder.as_deref().ok_or(None),
                Err(error) => Err(Some(error)),
            };
            (self.observer)(Event::FirstUse { shape, folder });
        }
        let file = self.grow(spec, space)?;
        if let Ok(Some(writer)) = writer
            && let Err(error) = self.save(&writer, &file)
        {
            (self.observer)(Event::NotSaved(&error));
        }
        Ok(file)
    }

    fn writer(&self, spec: &Spec, space: &Space) -> Result<Option<Writer>, TableError> {
        if self.folder.is_none() {
            return Ok(None);
        }
        let writer = Writer::lock(&self.path(spec))?;
        // Listed layers are not known yet; they are far fewer than this.
        let listed = spec.listing_limit(space.states()) as usize * 16;
        writer.require_room(Layout::new(spec.payload_bytes(space), listed).length())?;
        Ok(Some(writer))
    }

    fn grow(&self, spec: &Spec, space: Arc<Space>) -> Result<TableFile, TableError> {
        self.step("Searching", |progress| {
            builder::build(spec, space, &self.path(spec), InstructionSet::fastest(), progress)
        })
    }

    fn save(&self, writer: &Writer, file: &TableFile) -> Result<(), TableError> {
        self.step("Writing", |progress| writer.save(file.unchecked_bytes(), progress))
    }

    fn step<T>(&self, step: &'static str, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
        let result = work(&|share| (self.observer)(Event::Progress { step, share }));
        (self.observer)(Event::Done);
        result
    }

    fn open(&self, spec: &Spec) -> Result<Option<TableFile>, TableError> {
        if self.folder.is_some() { TableFile::open(spec, &self.path(spec)) } else { Ok(None) }
    }

    fn path(&self, spec: &Spec) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(spec.file_name())
    }

    fn missing(&self, spec: &Spec) -> TableError {
        TableError::Missing { path: self.path(spec), command: spec.build_command() }
    }

    fn opened(&self) -> MutexGuard<'_, Opened> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn keep<T: Clone>(by_goal: &mut FxHashMap<Board, T>, goal: &Board, value: T) -> T {
    if by_goal.len() >= MOST_GOALS_KEPT {
        by_goal.clear();
    }
    by_goal.insert(goal.clone(), value.clone());
    value
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("folder", &self.folder).finish_non_exhaustive()
    }
}
