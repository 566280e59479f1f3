//! In how many orders some moves can be made.

use num_bigint::BigUint;

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::long_arithmetic::product;
use crate::space::state::PackedBits;

pub(super) struct Primes(Vec<u32>);

impl Primes {
    pub fn up_to(limit: usize) -> Self {
        let mut is_prime = vec![true; limit + 1];
        for factor in 2..=limit.isqrt() {
            if is_prime[factor] {
                is_prime.iter_mut().skip(factor * factor).step_by(factor).for_each(|is_prime| *is_prime = false);
            }
        }
        Self((2..=limit as u32).filter(|&number| is_prime[number as usize]).collect())
    }

    /// The coefficient is put together from its prime factors, so nothing is divided. The primes must reach the sum.
    pub fn multinomial(&self, parts: impl IntoIterator<Item = u64>, budget: &Budget) -> Result<BigUint, Stop> {
        let mut parts = Vec::from_iter(parts);
        u64::sort(&mut parts);
        let (all, mut factors) = (parts.iter().sum(), Vec::<BigUint>::new());
        for (turn, prime) in self.0.iter().map(|&prime| u64::from(prime)).take_while(|&prime| prime <= all).enumerate()
        {
            budget.check_at(turn)?;
            let in_factorial =
                |n: u64| std::iter::successors(Some(n / prime), |&n| (n > 0).then_some(n / prime)).sum::<u64>();
            let below: u64 =
                parts.iter().rev().take_while(|&&part| part >= prime).map(|&part| in_factorial(part)).sum();
            let mut power = BigUint::from(prime).pow((in_factorial(all) - below) as u32);
            // Factors of like size are multiplied first, which is the quickest order.
            while let Some(last) = factors.pop_if(|last| last.bits() <= power.bits().max(1024)) {
                power = product(&power, &last, budget)?;
            }
            factors.push(power);
        }
        factors.iter().rev().try_fold(BigUint::from(1u8), |all, factor| product(&all, factor, budget))
    }
}
