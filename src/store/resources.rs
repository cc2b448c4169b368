//! How much memory and disk this machine can spare.

use std::path::Path;
use std::sync::OnceLock;

use sysinfo::System;

/// Most of the memory available when first asked, container limits included.
pub(super) fn spare_memory() -> u64 {
    static SPARE: OnceLock<u64> = OnceLock::new();
    *SPARE.get_or_init(|| {
        let available = System::new().map(|mut system| {
            system.refresh_memory();
            system.available_memory()
        });
        let machine = available.ok().filter(|&bytes| bytes > 0).unwrap_or(2 << 30);
        container_limit().map_or(machine, |limit| limit.min(machine)) / 100 * 85
    })
}

fn container_limit() -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    tightest_limit(&groups, Path::new("/sys/fs/cgroup"))
}

/// The least memory limit on this process's control groups and their ancestors.
fn tightest_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => ("", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| {
            std::fs::read_to_string(root.join(mount).join(group).join(file))
                .ok()?
                .trim()
                .parse()
                .ok()
        };
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .filter_map(read)
            .min()
    };
    groups.lines().filter_map(limit).min()
}

/// The free space where `folder` is or would be.
pub(super) fn free_disk(folder: &Path) -> Option<u64> {
    std::path::absolute(folder)
        .ok()?
        .ancestors()
        .find_map(|place| fs4::available_space(place).ok())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_tightest_ancestor_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("lab/job")).unwrap();
        fs::create_dir_all(root.path().join("memory")).unwrap();
        fs::write(root.path().join("lab/job/memory.max"), "max\n").unwrap();
        fs::write(root.path().join("lab/memory.max"), "5000\n").unwrap();
        fs::write(root.path().join("memory/memory.limit_in_bytes"), "700\n").unwrap();
        assert_eq!(tightest_limit("0::/lab/job\n", root.path()), Some(5000));
        assert_eq!(
            tightest_limit("4:cpu:/\n3:memory:/docker/1\n", root.path()),
            Some(700)
        );
        assert_eq!(tightest_limit("0::/\n", root.path()), None);
    }
}
