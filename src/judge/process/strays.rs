//! Processes that leave their solver's group, as daemons and `timeout` do. Only Linux can follow them.
#![allow(unsafe_code, reason = "std can neither adopt nor reap a process that it did not start")]

/// While it exists, the solvers' orphans become our children. Dropping it kills every child.
pub(super) struct Adoption(());

impl Adoption {
    /// `None` if this process has children already, since theirs are not ours to kill.
    pub(super) fn begin() -> Option<Adoption> {
        (!has_children() && adopt_orphans(true)).then(|| Adoption(()))
    }
}

impl Drop for Adoption {
    fn drop(&mut self) {
        // Each death may hand us another generation.
        while has_children() && children().into_iter().filter(|&child| kill_and_reap(child)).count() > 0 {}
        adopt_orphans(false);
    }
}

fn kill_and_reap(child: libc::pid_t) -> bool {
    // SAFETY: no memory is involved, and an unreaped child's id cannot be another process's.
    unsafe { libc::kill(child, libc::SIGKILL) == 0 && libc::waitpid(child, std::ptr::null_mut(), 0) == child }
}

fn has_children() -> bool {
    super::group::peek_at_exit(libc::P_ALL, 0).is_some()
}

fn children() -> Vec<libc::pid_t> {
    let parent_of = |process: libc::pid_t| {
        let stat = std::fs::read(format!("/proc/{process}/stat")).ok()?;
        // The fields are: id, (name), state, parent. The name may hold any bytes.
        String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()
    };
    super::group::processes().filter(|&process| parent_of(process) == Some(std::process::id())).collect()
}

#[cfg(target_os = "linux")]
fn adopt_orphans(adopt: bool) -> bool {
    // SAFETY: this option takes a number and involves no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, libc::c_ulong::from(adopt)) == 0 }
}

#[cfg(not(target_os = "linux"))]
fn adopt_orphans(_adopt: bool) -> bool {
    false
}
