//! Products that need 64 bits on the way to a 32-bit result.

/// Where [`mul_div`] saturates. It leaves room to add a position to the result.
pub const HUGE: i32 = 1 << 30;

/// `a * b / 2^bits`, rounded down. `bits` is in `1..32`, and the result must fit in an `i32`.
#[inline]
pub fn mul_shift(a: i32, b: i32, bits: u32) -> i32 {
    let product = (i64::from(a) * i64::from(b)) >> bits;
    debug_assert!(i32::try_from(product).is_ok(), "{a} * {b} >> {bits} overflows");
    product as i32
}

/// `a * b / divisor`, rounded down and kept within ±[`HUGE`]. `divisor` is positive.
#[inline]
pub fn mul_div(a: i32, b: i32, divisor: i32) -> i32 {
    debug_assert!(divisor > 0);
    let quotient = (i64::from(a) * i64::from(b)).div_euclid(i64::from(divisor));
    quotient.clamp(-i64::from(HUGE), i64::from(HUGE)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negative_results_round_down() {
        assert_eq!(mul_shift(-3, 1, 1), -2);
        assert_eq!(mul_div(-7, 1, 3), -3);
        assert_eq!(mul_div(-6, 1, 3), -2);
    }

    #[test]
    fn a_quotient_saturates_both_ways() {
        assert_eq!(mul_div(i32::MAX, i32::MAX, 1), HUGE);
        assert_eq!(mul_div(-i32::MAX, i32::MAX, 1), -HUGE);
    }
}
