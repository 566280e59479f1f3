//! How much memory the operating system lets this process use.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

/// What is assumed where the system does not say.
const FALLBACK: usize = 2 << 30;

/// The default memory limit: 80% of the least of physical memory, the container's limit and free address space.
pub(crate) fn default_memory_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let allowed = [physical_memory(), container_limit()].into_iter().flatten().min();
        (allowed.unwrap_or(FALLBACK) / 5 * 4).min(address_space_limit())
    })
}

/// What `ulimit -v` leaves for searching. No limit may exceed it, since an allocation past it aborts the process.
pub(crate) fn address_space_limit() -> usize {
    /// Room for stacks and for the small allocations that are not counted.
    const SPARE: usize = 8 << 20;
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| match number_after("/proc/self/limits", "Max address space") {
        Some(allowed) => {
            let mapped = number_after("/proc/self/status", "VmSize:").unwrap_or(0) * 1024;
            allowed.saturating_sub(mapped + SPARE) / 5 * 4
        }
        None => usize::MAX,
    })
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "sizes the allocation budget")]
fn physical_memory() -> Option<usize> {
    // SAFETY: `sysconf` takes no pointer and has no precondition.
    let (pages, page_size) = unsafe { (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE)) };
    Some(usize::try_from(pages).ok()?.saturating_mul(usize::try_from(page_size).ok()?))
}

#[cfg(not(unix))]
fn physical_memory() -> Option<usize> {
    None
}

/// The tightest limit on this process's control group or one above it, in either version of the interface.
fn container_limit() -> Option<usize> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors();
        folders.filter_map(|folder| number_after(Path::new(root).join(folder).join(file), "")).min()
    });
    limits.min()
}

/// The number that follows `label` at the start of a line of `file`.
fn number_after(file: impl AsRef<Path>, label: &str) -> Option<usize> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
