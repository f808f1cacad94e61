//! Hints to the processor and the system. All of the crate's unsafe code is here.

/// Starts loading a cache line that will be needed soon.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}

/// Asks the system to back this page-aligned memory with large pages, which fault far less often.
pub fn prefer_huge_pages<T>(_memory: &[T]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is allocated, and this advice changes none of its content.
    unsafe {
        libc::madvise(
            _memory.as_ptr().cast_mut().cast(),
            size_of_val(_memory),
            libc::MADV_HUGEPAGE,
        );
    }
}
