//! Exact fractions in lowest terms.
//!
//! The time goes into greatest common divisors. `num-rational` takes one of the whole numerator and
//! denominator after each operation, a bit at a time. These take them of the smaller numbers that
//! suffice (Knuth, *The Art of Computer Programming*, 4.5.1), a word at a time (4.5.2).
//!
//! One divisor of two huge numbers still takes seconds, so each function here gives up when its
//! [`Watch`] is interrupted. The result is then meaningless, and the caller must drop it.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::watch::Watch;

pub fn add(x: &BigRational, y: &BigRational, watch: &Watch) -> BigRational {
    let shared = gcd(x.denom(), y.denom(), watch);
    let x_alone = x.denom() / &shared;
    let sum = x.numer() * (y.denom() / &shared) + y.numer() * &x_alone;
    // The sum can have no factor in common with the rest of the denominator.
    let common = gcd(&sum, &shared, watch);
    BigRational::new_raw(sum / &common, x_alone * (y.denom() / &common))
}

pub fn multiply(x: &BigRational, y: &BigRational, watch: &Watch) -> BigRational {
    let (first, second) = (gcd(x.numer(), y.denom(), watch), gcd(y.numer(), x.denom(), watch));
    BigRational::new_raw(x.numer() / &first * (y.numer() / &second), x.denom() / second * (y.denom() / first))
}

/// The greatest common divisor, by Lehmer's algorithm: the first steps of Euclid's depend only on
/// the numbers' leading bits, so they are worked out on those, and then applied all at once.
pub fn gcd(a: &BigInt, b: &BigInt, watch: &Watch) -> BigInt {
    let (mut large, mut small) =
        if a.magnitude() < b.magnitude() { (b.abs(), a.abs()) } else { (a.abs(), b.abs()) };
    while !small.is_zero() {
        if let (Some(large), Some(small)) = (large.to_u128(), small.to_u128()) {
            return large.gcd(&small).into();
        }
        if watch.is_interrupted() {
            return BigInt::one();
        }
        let leading = |n: &BigInt| (n >> (large.bits() - 120)).to_i128().expect("120 bits fit");
        (large, small) = match certain_steps(leading(&large), leading(&small)) {
            [_, 0, ..] => (small.clone(), large % small),
            [a, b, c, d] => (&large * a + &small * b, large * c + small * d),
        };
    }
    large
}

/// The matrix of as many of Euclid's steps as are the same for all numbers with these leading bits.
fn certain_steps(mut large: i128, mut small: i128) -> [i128; 4] {
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    while small + c != 0 && small + d != 0 {
        let quotient = (large + a) / (small + c);
        if quotient != (large + b) / (small + d) {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (large, small) = (small, large - quotient * small);
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    use num_bigint::Sign;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_results_are_those_of_the_plain_algorithms() {
        let (mut dice, watch) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Watch::default());
        let mut number = || {
            let byte = |dice: &mut rand_chacha::ChaCha8Rng| {
                [0, 255, dice.random(), dice.random()][dice.random_range(0..4)]
            };
            let bytes: Vec<u8> = (0..dice.random_range(0..70)).map(|_| byte(&mut dice)).collect();
            BigInt::from_bytes_le(if dice.random() { Sign::Plus } else { Sign::Minus }, &bytes)
        };
        for _ in 0..2000 {
            let shared = number();
            let (a, b) = (number() * &shared, number() * &shared);
            assert_eq!(gcd(&a, &b, &watch), a.gcd(&b));
            if !a.is_zero() && !b.is_zero() {
                let (x, y) = (BigRational::new(number(), a), BigRational::new(number() * shared.pow(2), b));
                for y in [&y, &x, &-&x, &(&y - &x)] {
                    assert_eq!(add(&x, y, &watch).into_raw(), (&x + y).into_raw());
                    assert_eq!(multiply(&x, y, &watch).into_raw(), (&x * y).into_raw());
                }
            }
        }
    }
}
