//! Huge pages for large blocks. They spare address translations, and go back to the system far sooner.
#![allow(unsafe_code, reason = "allocation")]

use std::alloc::Layout;
use std::ptr::NonNull;

use allocator_api2::alloc::{AllocError, Allocator, Global};

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// The global allocator, asking for huge pages before a block is touched.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HugePages;

// SAFETY: every block is the global allocator's own, and the advice changes no contents.
unsafe impl Allocator for HugePages {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        Global.allocate(layout).inspect(|block| ask_for_huge_pages(block.as_ptr().cast::<u8>(), layout.size()))
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the caller got this block from `allocate`, with this layout.
        unsafe { Global.deallocate(block, layout) }
    }
}

/// Advises the system on a block of `len` items, if it is large. Many Linux machines give huge pages only when asked.
pub(crate) fn ask_for_huge_pages<T>(start: *const T, len: usize) {
    #[cfg(target_os = "linux")]
    if len * size_of::<T>() >= HUGE_PAGE {
        // The whole of the first page is included, or the block's mapping would be split and could no longer grow.
        // SAFETY: `sysconf` takes no pointer and has no precondition.
        let before = start.addr() % unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let first_page = start.cast::<u8>().wrapping_sub(before).cast_mut();
        // SAFETY: this advice reads and changes no contents, whatever the range, and a refusal is harmless.
        unsafe { libc::madvise(first_page.cast(), before + len * size_of::<T>(), libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (start, len);
}
