//! Speed that depends on the machine. All of the crate's unsafe code is here.

use super::board::{Board, Step};
use super::sieve::{self, Lanes};

/// The sieve, compiled for this processor's vector instructions. Without them it is not worth using.
#[derive(Clone, Copy)]
pub struct Sieve(unsafe fn(&Board, &Lanes, Step) -> Lanes);

impl Sieve {
    /// The quickest first.
    pub fn available() -> impl Iterator<Item = Sieve> {
        #[cfg(target_arch = "x86_64")]
        let sieves = {
            #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
            fn wide(board: &Board, attacks: &Lanes, reply: Step) -> Lanes {
                sieve::sift(board, attacks, reply)
            }
            #[target_feature(enable = "avx2")]
            fn narrow(board: &Board, attacks: &Lanes, reply: Step) -> Lanes {
                sieve::sift(board, attacks, reply)
            }
            use std::arch::is_x86_feature_detected as has;
            // Processors from before VBMI2 slow down for the wide registers by more than these gain.
            let is_wide =
                has!("avx512f") && has!("avx512dq") && has!("avx512vl") && has!("avx512vbmi2");
            [(is_wide, Sieve(wide)), (has!("avx2"), Sieve(narrow))]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let sieves = [(false, Sieve(sieve::sift))];
        sieves.into_iter().filter_map(|(is_usable, sieve)| is_usable.then_some(sieve))
    }

    #[inline(always)]
    pub fn sift(self, board: &Board, attacks: &Lanes, reply: Step) -> Lanes {
        // SAFETY: a sieve is handed out only if the processor has its instructions.
        unsafe { self.0(board, attacks, reply) }
    }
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
