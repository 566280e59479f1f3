//! Asks for memory ahead of its use, so that cache misses overlap.
#![allow(unsafe_code, reason = "kernels")]

/// Starts to load an item into the cache. A `place` past the end does no harm.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], place: usize) {
    prefetch_at(items.as_ptr().wrapping_add(place));
}

#[inline(always)]
pub(crate) fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever its address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, whatever its address, and changes no register.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
