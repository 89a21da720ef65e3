//! Asks several workers at once, and passes their responses on in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use super::{Response, Sink};
use crate::judge::process::Stop;
use crate::puzzle::Board;

/// Gives each worker a thread. `ask` returns `None` if it was stopped.
pub(super) fn ask_in_parallel<W: Send>(
    workers: &mut [W],
    boards: &[&Board],
    stop: &Stop,
    sink: Sink,
    ask: impl Fn(&mut W, &Board) -> anyhow::Result<Option<Response>> + Sync,
) -> anyhow::Result<()> {
    let (next, ask) = (&AtomicUsize::new(0), &ask);
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for worker in workers.iter_mut().take(boards.len()) {
            let sender = sender.clone();
            scope.spawn(move || {
                while !stop.is_due() {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(result) = boards.get(index).and_then(|board| ask(worker, board).transpose())
                    else {
                        return;
                    };
                    let failed = result.is_err();
                    if sender.send((index, result)).is_err() || failed {
                        return;
                    }
                }
            });
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let result = receiver.into_iter().try_for_each(|(index, result)| {
            early.insert(index, result?);
            while let Some(response) = early.remove(&due) {
                due += 1;
                sink(response)?;
            }
            Ok(())
        });
        result.inspect_err(|_| stop.request())
    })
}
