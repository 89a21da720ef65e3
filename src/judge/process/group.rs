//! A child that leads its own process group, so that all it starts can be measured and killed.
#![allow(unsafe_code, reason = "std cannot signal a group, or see an exit without reaping")]

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};

pub(super) struct Group {
    pub leader: std::process::Child,
    /// Becomes readable when the leader exits, where the system offers that.
    pub exit_notice: Option<OwnedFd>,
    status: Option<ExitStatus>,
}

impl Group {
    pub(super) fn start(command: &mut Command) -> io::Result<Group> {
        let leader = command.process_group(0).spawn()?;
        Ok(Group { exit_notice: exit_notice(leader.id()), leader, status: None })
    }

    fn id(&self) -> libc::pid_t {
        self.leader.id() as libc::pid_t
    }

    /// Leaves the leader unreaped, so that no other process can take the group's id.
    pub(super) fn leader_has_exited(&self) -> bool {
        peek_at_exit(libc::P_PID, self.id() as libc::id_t).unwrap_or(true)
    }

    /// Kills every member, and gives the leader's status.
    pub(super) fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        // SAFETY: no memory is involved, and the id is still this group's as its leader is unreaped.
        unsafe { libc::killpg(self.id(), libc::SIGKILL) };
        // The leader may have left the group.
        self.leader.kill()?;
        let status = *self.status.insert(self.leader.wait()?);
        // Members that we have adopted would stay as zombies.
        // SAFETY: a null pointer asks for no status.
        while unsafe { libc::waitpid(-self.id(), std::ptr::null_mut(), 0) } > 0 {}
        Ok(status)
    }

    /// The members' resident memory, or 0 where there is no Linux `/proc`.
    ///
    /// A limit on address space would be simpler, but Java and Node do not start under one.
    pub(super) fn resident_bytes(&self) -> u64 {
        let pages = processes()
            // SAFETY: `getpgid` takes a number and involves no memory.
            .filter(|&process| unsafe { libc::getpgid(process) } == self.id())
            .filter_map(|process| std::fs::read_to_string(format!("/proc/{process}/statm")).ok())
            .filter_map(|sizes| sizes.split(' ').nth(1)?.parse::<u64>().ok());
        // SAFETY: `sysconf` takes a number and involves no memory.
        pages.sum::<u64>() * unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as u64
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // An error means that the leader is gone already.
        let _ = self.end();
    }
}

/// Whether one of these children has exited, without reaping it. `None` if there are none.
pub(super) fn peek_at_exit(kind: libc::idtype_t, id: libc::id_t) -> Option<bool> {
    // SAFETY: zeros are a valid `siginfo_t`, and `waitid` writes only to it.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        (libc::waitid(kind, id, &mut info, options) == 0).then_some(info.si_signo != 0)
    }
}

/// The id of every process, where there is a `/proc`.
pub(super) fn processes() -> impl Iterator<Item = libc::pid_t> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

#[cfg(target_os = "linux")]
fn exit_notice(process: u32) -> Option<OwnedFd> {
    use std::os::fd::FromRawFd;
    // SAFETY: the call takes two numbers, and a result that is not negative is a new descriptor.
    unsafe {
        let descriptor = libc::syscall(libc::SYS_pidfd_open, process, 0);
        (descriptor >= 0).then(|| OwnedFd::from_raw_fd(descriptor as i32))
    }
}

#[cfg(not(target_os = "linux"))]
fn exit_notice(_process: u32) -> Option<OwnedFd> {
    None
}
