//! Speed that depends on the machine. All of the crate's unsafe code is here.

/// Evaluates an expression that is compiled a second time for popcnt, BMI and AVX2, if this
/// processor has them. Only what is inlined into the expression gains.
macro_rules! accelerated {
    ($work:expr) => {
        $crate::solver::cpu::dispatch(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use accelerated;

#[inline(always)]
pub fn dispatch<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::sync::LazyLock;

        static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("popcnt")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("avx2")
        });

        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if *AVAILABLE {
            // SAFETY: the processor has every feature that `modern` is compiled for.
            return unsafe { modern(work) };
        }
    }
    portable(work)
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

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
