//! A watchdog that kills the programs that `stress` has started, if this process dies without
//! killing them itself.
//!
//! A process that aborts or is killed runs no more code, but the system still closes its pipes. So
//! the watchdog is a shell that reads from a pipe. It is sent the list of running process groups
//! whenever that list changes, and it kills the groups of the last list when the pipe closes.

use std::{
    io::Write,
    process::Child,
    sync::{Mutex, PoisonError},
};

use itertools::Itertools;

/// A handle to the watchdog's shell. On a system without `/bin/sh`, it does nothing.
pub(super) struct Watchdog(Mutex<State>);

struct State {
    shell: Option<Child>,
    groups: Vec<u32>,
}

impl Watchdog {
    pub fn start() -> Self {
        Self(Mutex::new(State { shell: start_shell(), groups: Vec::new() }))
    }

    /// Adds the process group `id` to the list if `is_running` is true, and otherwise removes it.
    pub fn update(&self, id: u32, is_running: bool) {
        let State { shell, groups } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        groups.retain(|&other| other != id);
        groups.extend(is_running.then_some(id));
        if let Some(pipe) = shell.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            // If the shell has exited, this process still kills the programs in the usual way.
            _ = pipe.write_all(format!("{}\n", groups.iter().join(" ")).as_bytes());
        }
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let state = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        // Waiting closes the pipe first, which ends the shell.
        _ = state.shell.as_mut().map(Child::wait);
    }
}

#[cfg(unix)]
fn start_shell() -> Option<Child> {
    use std::{
        os::unix::process::CommandExt,
        process::{Command, Stdio},
    };

    const SCRIPT: &str = r#"groups=; while read -r line; do groups=$line; done
        for group in $groups; do kill -s KILL -- "-$group"; done"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a group of its own, the shell survives a signal to this process's group.
    shell.process_group(0).spawn().ok()
}

#[cfg(not(unix))]
fn start_shell() -> Option<Child> {
    None
}
