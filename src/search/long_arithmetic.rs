//! Arithmetic on numbers of millions of digits that keeps to a budget.
//!
//! One operation of `num_bigint` on such numbers takes seconds, and cannot be stopped. So each function here splits
//! its work until the parts are short, and checks the budget between them.

use num_bigint::BigUint;

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// An operation on numbers of so many bits takes some milliseconds. Tests split far smaller ones.
const SHORT_BITS: u64 = if cfg!(test) { 256 } else { 1 << 18 };

/// The bits of `number` from `at` up, and those below.
fn split(number: &BigUint, at: u64) -> (BigUint, BigUint) {
    let high = number >> at;
    let low = number - (&high << at);
    (high, low)
}

/// `a * b`, by Karatsuba's method.
pub(super) fn product(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<BigUint, Stop> {
    if a.bits().saturating_mul(b.bits()) <= SHORT_BITS * SHORT_BITS {
        return Ok(a * b);
    }
    budget.check()?;
    let half = a.bits().max(b.bits()) / 2;
    let ((a_high, a_low), (b_high, b_low)) = (split(a, half), split(b, half));
    let (high, low) = (product(&a_high, &b_high, budget)?, product(&a_low, &b_low, budget)?);
    let middle = product(&(a_high + a_low), &(b_high + b_low), budget)? - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

/// The quotient and the remainder of `a / b`.
fn divide(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<(BigUint, BigUint), Stop> {
    let quotient_bits = a.bits().saturating_sub(b.bits());
    if a.bits() <= SHORT_BITS || a < b {
        let quotient = a / b;
        let remainder = a - &quotient * b;
        return Ok((quotient, remainder));
    }
    budget.check()?;
    if b.bits() > quotient_bits + 64 {
        // The top bits of both give a quotient that is right, or 1 too large.
        let dropped = b.bits() - quotient_bits - 32;
        let (quotient, _) = divide(&(a >> dropped), &(b >> dropped), budget)?;
        let taken = product(&quotient, b, budget)?;
        return Ok(if taken > *a { (quotient - 1u8, a + b - taken) } else { (quotient, a - taken) });
    }
    // Long division, with two digits in the quotient.
    let half = quotient_bits / 2;
    let (a_high, a_low) = split(a, half);
    let (high, carried) = divide(&a_high, b, budget)?;
    let (low, remainder) = divide(&((carried << half) + a_low), b, budget)?;
    Ok(((high << half) + low, remainder))
}

/// The decimal digits of a number.
pub(super) fn decimal(number: &BigUint, budget: &Budget) -> Result<String, Stop> {
    if number.bits() <= SHORT_BITS {
        return Ok(number.to_string());
    }
    // 10, 10², 10⁴ and so on, until the last is above the number's square root.
    let mut powers = vec![BigUint::from(10u8)];
    while let Some(last) = powers.last().filter(|last| 2 * last.bits() - 2 < number.bits()) {
        powers.push(product(last, last, budget)?);
    }
    let mut digits = String::new();
    push_digits(number, &powers, &mut digits, budget)?;
    Ok(digits.trim_start_matches('0').to_owned())
}

/// Appends a number that is below the square of the last of `powers`, padded with zeros to that many digits.
fn push_digits(number: &BigUint, powers: &[BigUint], digits: &mut String, budget: &Budget) -> Result<(), Stop> {
    budget.check()?;
    if let Some((power, lower)) = powers.split_last().filter(|_| number.bits() > SHORT_BITS) {
        let (high, low) = divide(number, power, budget)?;
        push_digits(&high, lower, digits, budget)?;
        return push_digits(&low, lower, digits, budget);
    }
    let own = number.to_string();
    digits.extend(std::iter::repeat_n('0', (1 << powers.len()) - own.len()).chain(own.chars()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn split_operations_agree_with_whole_ones_and_can_be_stopped() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::new());
        let mut number = || match random.u8(..4) {
            0 => BigUint::from(10u8).pow(random.u32(1..2000)) - random.u8(..2),
            1 => (BigUint::from(1u8) << random.u32(1..6000)) - random.u8(..2),
            _ => BigUint::new((0..random.usize(1..200)).map(|_| random.u32(1..)).collect()),
        };
        for _ in 0..300 {
            let (a, b) = (number(), number());
            assert_eq!(product(&a, &b, &budget), Ok(&a * &b));
            assert_eq!(divide(&a, &b, &budget), Ok((&a / &b, &a % &b)));
            assert_eq!(divide(&(&a * &b - 1u8), &b, &budget), Ok((&a - 1u8, &b - 1u8)));
            assert_eq!(decimal(&a, &budget), Ok(a.to_string()));
        }
        let (long, late) = (BigUint::from(3u8).pow(1000), Budget::new().timeout(Duration::ZERO));
        assert_eq!((product(&long, &long, &late), decimal(&long, &late)), (Err(Stop::Time), Err(Stop::Time)));
    }
}
