//! AVX2 code, which is chosen at run time. This module and [`super::system`] are the only modules
//! with `unsafe` code.
//!
//! [`Avx2::digit_mask`] and [`Avx2::short_numbers`] have portable equivalents in `input::scan`.
//! [`with_best_instructions`] needs no separate portable version, because it compiles the same safe
//! code twice: with AVX2 and without it.

#![allow(unsafe_code)]

#[cfg(not(target_arch = "x86_64"))]
pub use other::Avx2;
#[cfg(target_arch = "x86_64")]
pub use x86::Avx2;

/// Runs `job` with AVX2, BMI and POPCNT if the CPU has them.
///
/// Only code that is inlined into `job` uses these instructions, so mark the closure and the hot
/// functions that it calls with `#[inline(always)]`.
#[inline(always)]
pub fn with_best_instructions<T>(job: impl FnOnce() -> T) -> T {
    match Avx2::detect() {
        Some(avx2) => avx2.run(job),
        None => job(),
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    /// A value of this type proves that the CPU has AVX2, BMI1, BMI2 and POPCNT, because only
    /// [`Avx2::detect`] can create one.
    #[derive(Clone, Copy)]
    pub struct Avx2(());

    /// Shuffle masks for 16 bytes of text. The index has one bit for each of the upper eight bytes,
    /// which is set if a token ends just before that byte. The mask gathers the four bytes before
    /// each end, in reverse order. Two ends are never adjacent, so there are at most four ends.
    static GATHER: [[u8; 16]; 256] = {
        let mut table = [[0; 16]; 256];
        let mut pattern = 0;
        while pattern < 256 {
            let (mut ends, mut slot) = (pattern as u8, 0);
            while ends != 0 && slot < 16 {
                table[pattern][slot] = 7 + ends.trailing_zeros() as u8 - slot as u8 % 4;
                slot += 1;
                if slot % 4 == 0 {
                    ends &= ends - 1;
                }
            }
            pattern += 1;
        }
        table
    };

    impl Avx2 {
        #[inline]
        pub fn detect() -> Option<Self> {
            let present = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            present.then_some(Self(()))
        }

        #[inline(always)]
        pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn enabled<T>(job: impl FnOnce() -> T) -> T {
                job()
            }
            // SAFETY: `self` proves that the CPU has these features.
            unsafe { enabled(job) }
        }

        /// Returns a mask with a bit set for each digit in `block`, or `None` if a byte is neither
        /// a digit nor ASCII whitespace.
        #[inline(always)]
        pub fn digit_mask(self, block: &[u8; 64]) -> Option<u64> {
            // A lookup table in which each whitespace byte is at the index of its low four bits.
            const SPACES: &[u8; 16] = b" \0\0\0\0\0\0\0\0\t\n\x0b\x0c\r\0\0";
            let (mut digits, mut known) = (0, u32::MAX);
            for half in 0..2 {
                // SAFETY: `self` proves that the CPU has AVX2. The loads read exactly `SPACES` and
                // one half of `block`.
                unsafe {
                    let spaces =
                        _mm256_broadcastsi128_si256(_mm_loadu_si128(SPACES.as_ptr().cast()));
                    let bytes = _mm256_loadu_si256(block.as_ptr().add(32 * half).cast());
                    let space = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(spaces, bytes), bytes);
                    // Adding this offset maps the digits to the ten largest `i8` values, so one
                    // comparison finds them.
                    let lifted = _mm256_add_epi8(bytes, _mm256_set1_epi8(i8::MAX - b'9' as i8));
                    let digit = _mm256_cmpgt_epi8(lifted, _mm256_set1_epi8(i8::MAX - 10));
                    digits |= u64::from(_mm256_movemask_epi8(digit) as u32) << (32 * half);
                    known &= _mm256_movemask_epi8(_mm256_or_si256(digit, space)) as u32;
                }
            }
            (known == u32::MAX).then_some(digits)
        }

        /// Parses numbers of up to four digits into `out`, and returns how many there are. Each set
        /// bit of `ends` marks the byte just after a number. The low eight bits are ignored.
        #[inline(always)]
        pub fn short_numbers(self, block: &[u8; 64], ends: u64, out: &mut [u32; 64]) -> usize {
            let patterns = (ends >> 8).to_le_bytes();
            let mut count = 0;
            for low in [0, 2, 4, 6] {
                let high = (low + 1).min(6);
                // SAFETY: `self` proves that the CPU has AVX2. `low` and `high` are at most 6, so
                // the loads of text stay inside `block`. A row of `GATHER` is 16 bytes long. Each
                // store writes four values at index `count`, which is at most 56, because
                // `patterns` has at most 56 set bits.
                unsafe {
                    let text = |group: usize| block.as_ptr().add(8 * group).cast();
                    let gather =
                        |group: usize| GATHER[usize::from(patterns[group])].as_ptr().cast();
                    let values = convert(_mm256_shuffle_epi8(
                        _mm256_loadu2_m128i(text(high), text(low)),
                        _mm256_loadu2_m128i(gather(high), gather(low)),
                    ));
                    let halves =
                        [_mm256_castsi256_si128(values), _mm256_extracti128_si256::<1>(values)];
                    for (half, pattern) in halves.into_iter().zip(&patterns[low..=high]) {
                        _mm_storeu_si128(out.as_mut_ptr().add(count).cast(), half);
                        count += pattern.count_ones() as usize;
                    }
                }
            }
            count
        }
    }

    /// Converts the digits at the start of each four-byte lane to a number. The units digit is
    /// first.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn convert(lanes: __m256i) -> __m256i {
        let zero = _mm256_set1_epi8(b'0' as i8);
        // Digits after a space in a lane belong to an earlier number. Subtracting 1 from the mask
        // of spaces sets the bytes before the first space, and leaves the bytes of later digits
        // clear.
        let own = _mm256_sub_epi32(_mm256_cmpgt_epi8(zero, lanes), _mm256_set1_epi32(1));
        let digits = _mm256_and_si256(_mm256_subs_epu8(lanes, zero), own);
        let hundreds = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
        _mm256_madd_epi16(hundreds, _mm256_set1_epi32(100 << 16 | 1))
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod other {
    /// On other CPUs this type has no values. It exists so that callers need no `cfg` attributes.
    #[derive(Clone, Copy)]
    pub enum Avx2 {}

    impl Avx2 {
        pub fn detect() -> Option<Self> {
            None
        }

        pub fn run<T>(self, _: impl FnOnce() -> T) -> T {
            match self {}
        }

        pub fn digit_mask(self, _: &[u8; 64]) -> Option<u64> {
            match self {}
        }

        pub fn short_numbers(self, _: &[u8; 64], _: u64, _: &mut [u32; 64]) -> usize {
            match self {}
        }
    }
}
