//! What the system says of its memory and its processes.

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// For systems that do not say, such as a browser.
const ASSUMED_FREE: u64 = 2 << 30;

/// Most of what is free now, on the machine and in any container. Cached files count as free.
pub(crate) fn spare_memory() -> u64 {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        // On macOS `available_memory` would include the pages that other programs are using.
        system.total_memory().saturating_sub(system.used_memory())
    });
    let machine = machine.filter(|&bytes| bytes > 0).unwrap_or(ASSUMED_FREE);
    let container = of_this_process(Process::cgroup_limits).flatten();
    let container = container.map_or(u64::MAX, |group| {
        group.total_memory.saturating_sub(group.rss)
    });
    machine.min(container) / 100 * 85
}

/// Tells which processes draw on the same memory.
pub(crate) fn machine_name() -> Option<String> {
    System::host_name().ok()
}

/// What `ulimit -v` and `ulimit -d` leave.
pub(crate) fn spare_addresses() -> u64 {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        if let Some(limit) = limits.into_iter().flatten().min() {
            // macOS reserves far more addresses than any limit, which it then does not enforce.
            let used = of_this_process(Process::virtual_memory).filter(|&used| used < limit);
            return limit - used.unwrap_or(0);
        }
    }
    u64::MAX
}

/// Whether this machine is known to have no running process with that number.
pub(crate) fn has_ended(process: u32) -> bool {
    let status = || of_process(Pid::from_u32(process), Process::status);
    // Other users' processes may be hidden from the list, but not from a signal.
    #[cfg(unix)]
    {
        use rustix::{io::Errno, process};
        let pid = i32::try_from(process).ok().and_then(process::Pid::from_raw);
        pid.is_none_or(|pid| process::test_kill_process(pid) == Err(Errno::SRCH))
            || status() == Some(sysinfo::ProcessStatus::Zombie)
    }
    #[cfg(not(unix))]
    status().is_none()
}

fn of_this_process<T>(figure: impl Fn(&Process) -> T) -> Option<T> {
    of_process(sysinfo::get_current_pid().ok()?, figure)
}

fn of_process<T>(pid: Pid, figure: impl Fn(&Process) -> T) -> Option<T> {
    let mut system = System::new().ok()?;
    let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
    system.process(pid).map(figure)
}
