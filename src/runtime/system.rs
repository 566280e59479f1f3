//! What the operating system gives this process: files, and how much memory.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

/// A browser has none. Code that needs files tests this first, and so stays out of a WebAssembly module.
pub(crate) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// What is assumed where the system does not say, as in a browser. The default limit is then 1 GiB.
const FALLBACK: usize = 1280 << 20;

/// The default memory limit: 80% of the least of physical memory, the container's limit and free address space.
pub(crate) fn default_memory_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let allowed =
            [physical_memory(), container_limit(&groups, Path::new("/sys/fs/cgroup"))].into_iter().flatten().min();
        (allowed.unwrap_or(FALLBACK) / 5 * 4).min(address_space_limit())
    })
}

/// The address space for searching, which `ulimit -v` may lower. No limit may exceed it, since an allocation past it
/// aborts the process.
pub(crate) fn address_space_limit() -> usize {
    /// Room for stacks and for the small allocations that are not counted.
    const SPARE: usize = 8 << 20;
    static LIMIT: OnceLock<usize> = OnceLock::new();
    let limit = *LIMIT.get_or_init(|| match number_after(Path::new("/proc/self/limits"), "Max address space") {
        Some(allowed) => {
            let mapped = number_after(Path::new("/proc/self/status"), "VmSize:").unwrap_or(0) * 1024;
            allowed.saturating_sub(mapped + SPARE) / 5 * 4
        }
        None => usize::MAX,
    });
    // With 32-bit addresses, the other half is for what is not counted and for gaps in the heap.
    if usize::BITS > 32 { limit } else { limit.min(usize::MAX / 2) }
}

#[cfg(target_family = "wasm")]
fn physical_memory() -> Option<usize> {
    None
}

#[cfg(target_os = "linux")]
fn physical_memory() -> Option<usize> {
    number_after(Path::new("/proc/meminfo"), "MemTotal:").map(|kibibytes| kibibytes.saturating_mul(1024))
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn physical_memory() -> Option<usize> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    Some(usize::try_from(system.total_memory()).unwrap_or(usize::MAX)).filter(|&bytes| bytes > 0)
}

/// The tightest limit on this process's control group or one above it, in either version of the interface.
///
/// `memory.high` counts as a limit, since a process above it is slowed almost to a halt.
fn container_limit(groups: &str, root: &Path) -> Option<usize> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, files) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors().map(|folder| root.join(folder));
        folders.flat_map(|folder| files.iter().filter_map(move |file| number_after(&folder.join(file), ""))).min()
    });
    limits.min()
}

/// The number that follows `label` at the start of a line of `file`.
fn number_after(file: &Path, label: &str) -> Option<usize> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_a_control_group_or_its_parents_wins() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("user/job")).unwrap();
        let limit_after = |file: &str, value: &str| {
            fs::write(root.path().join(file), value).unwrap();
            container_limit("0::/user/job\n", root.path())
        };
        assert_eq!(limit_after("user/job/memory.max", "max\n"), None);
        assert_eq!(limit_after("user/job/memory.max", "9000\n"), Some(9000));
        assert_eq!(limit_after("user/memory.high", "7000\n"), Some(7000));
    }

    #[test]
    fn the_system_tells_its_memory() {
        assert!(physical_memory() > Some(1 << 20));
    }
}
