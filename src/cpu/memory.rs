//! Large tables that are read at random. Holds the library's only `unsafe`: two hints to the
//! machine that make such reads faster and change no value.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::ops::{Deref, Range};

use bytemuck::Zeroable;

const HUGE_PAGE: usize = 2 << 20;
pub const SMALLEST_TABLES: usize = 4 << 20;
/// What the standard library gives each thread.
const STACK: usize = 2 << 20;
/// Left for the rest of the program, which aborts if a small allocation fails.
const SPARE: usize = 32 << 20;

/// As many of these threads and bytes of tables as the system has room for.
pub fn affordable(threads: usize, bytes: usize) -> (usize, usize) {
    shrink_to_fit(threads, bytes, can_allocate)
}

fn can_allocate(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let fits = trial.try_reserve_exact(bytes).is_ok();
    // Without this, the compiler may drop the allocation and take it to have worked.
    black_box(trial);
    fits
}

fn shrink_to_fit(
    mut threads: usize,
    mut bytes: usize,
    has_room: impl Fn(usize) -> bool,
) -> (usize, usize) {
    while !has_room(bytes.saturating_add(threads * STACK + SPARE)) {
        if bytes > SMALLEST_TABLES.max(threads * STACK) {
            bytes = (bytes / 2).max(SMALLEST_TABLES);
        } else if threads > 1 {
            threads /= 2;
        } else {
            break;
        }
    }
    (threads, bytes)
}

/// A slice of zeros that starts on a huge page and takes up memory only where it is touched.
pub struct BigSlice<T> {
    allocation: Box<[T]>,
    aligned: Range<usize>,
}

impl<T: Zeroable> BigSlice<T> {
    pub fn zeroed(len: usize) -> Self {
        let allocation: Box<[T]> = bytemuck::zeroed_slice_box(len + HUGE_PAGE / size_of::<T>());
        let address = allocation.as_ptr().addr();
        let start = (address.next_multiple_of(HUGE_PAGE) - address) / size_of::<T>();
        let slice = Self { allocation, aligned: start..start + len };
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies inside the allocation, and this advice leaves its contents alone.
        unsafe {
            let address = slice.as_ptr().cast_mut().cast();
            libc::madvise(address, size_of_val(&*slice), libc::MADV_HUGEPAGE);
        }
        slice
    }

    /// As [`Self::zeroed`], but a slice smaller than a huge page is not aligned, since zeroing the
    /// padding would be most of its cost.
    pub fn zeroed_of_any_size(len: usize) -> Self {
        if len * size_of::<T>() >= HUGE_PAGE {
            return Self::zeroed(len);
        }
        Self { allocation: bytemuck::zeroed_slice_box(len), aligned: 0..len }
    }
}

impl<T> Deref for BigSlice<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.allocation[self.aligned.clone()]
    }
}

/// Starts to load `value` into the cache, so that other work can go on meanwhile.
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm has this instruction, and it neither reads nor writes.
    unsafe {
        let address = std::ptr::from_ref(value);
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_and_then_threads_shrink_until_they_fit() {
        let within = |room: usize, threads| {
            let (threads, bytes) = shrink_to_fit(threads, 256 << 20, |bytes| bytes <= room << 20);
            (threads, bytes >> 20)
        };
        assert_eq!(within(1000, 2), (2, 256));
        assert_eq!(within(150, 2), (2, 64));
        assert_eq!(within(150, 64), (16, 64));
        assert_eq!(within(0, 64), (1, 4));
    }

    #[test]
    fn a_big_slice_is_aligned_and_stays_zero_through_both_hints() {
        for len in [1, 1000, 1 << 20] {
            let slice = BigSlice::<u64>::zeroed(len);
            prefetch(&slice[len - 1]);
            assert_eq!(slice.len(), len);
            assert_eq!(slice.as_ptr().addr() % HUGE_PAGE, 0);
            assert!(slice.iter().all(|&word| word == 0));
        }
    }

    #[test]
    fn a_slice_of_any_size_is_padded_only_if_it_fills_a_huge_page() {
        for (len, padding) in [(HUGE_PAGE - 1, 0), (HUGE_PAGE, HUGE_PAGE)] {
            let slice = BigSlice::<u8>::zeroed_of_any_size(len);
            assert_eq!(slice.len(), len);
            assert_eq!(slice.allocation.len(), len + padding);
        }
    }
}
