//! Exact integers and ratios of any size, and floats.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{External, Heap, Value, ratio};
use crate::watch::Watch;

/// The longest exact number, about 1.26 million digits. One product or quotient cannot be
/// interrupted, so it must be short.
pub const MAX_BITS: u64 = 1 << 22;

/// Always in its simplest form: a `Big` does not fit an `Int`, and a `Ratio` is not whole.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Big(BigInt),
    Ratio(Box<BigRational>),
    Float(f64),
}

use Number::{Big, Float, Int, Ratio};

impl From<BigInt> for Number {
    fn from(n: BigInt) -> Number {
        n.to_i64().map_or(Big(n), Int)
    }
}

impl From<BigRational> for Number {
    fn from(n: BigRational) -> Number {
        if n.is_integer() { n.into_raw().0.into() } else { Ratio(Box::new(n)) }
    }
}

impl Number {
    pub fn is_exact(&self) -> bool {
        !matches!(self, Float(_))
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Int(_) | Big(_) => true,
            Ratio(_) => false,
            Float(x) => x.fract() == 0.0,
        }
    }

    #[inline]
    pub fn to_f64(&self) -> f64 {
        match self {
            Int(n) => *n as f64,
            Big(n) => n.to_f64().unwrap_or(f64::NAN),
            Ratio(n) => n.to_f64().unwrap_or(f64::NAN),
            Float(x) => *x,
        }
    }

    /// Its exact value, unless it is infinite or NaN.
    pub fn to_ratio(&self) -> Option<BigRational> {
        match self {
            Int(n) => Some(BigInt::from(*n).into()),
            Big(n) => Some(n.clone().into()),
            Ratio(n) => Some((**n).clone()),
            Float(x) => BigRational::from_float(*x),
        }
    }

    /// Its exact value, if it is whole.
    pub fn to_big(&self) -> Option<BigInt> {
        self.to_ratio().filter(BigRational::is_integer).map(|n| n.into_raw().0)
    }

    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Int(n) => u64::from(64 - n.unsigned_abs().leading_zeros()),
            Big(n) => n.bits(),
            Ratio(n) => n.numer().bits().max(n.denom().bits()),
            Float(_) => 0,
        }
    }

    /// Whether it is exact, and too large or too near to 0 for a float.
    #[inline]
    pub fn is_beyond_floats(&self) -> bool {
        matches!(self, Big(_) | Ratio(_)) && !self.to_f64().is_normal()
    }

    /// A float, and the power of 2 to multiply it by. The power is even, and 0 if a float alone will do.
    pub fn to_scaled_f64(&self) -> (f64, i64) {
        let Some(exact) = self.is_beyond_floats().then(|| self.to_ratio()).flatten() else {
            return (self.to_f64(), 0);
        };
        let (top, bottom) = exact.into_raw();
        let power = (top.bits() as i64 - bottom.bits() as i64) & !1;
        let scaled = BigRational::new_raw(top << (-power).max(0), bottom << power.max(0));
        (scaled.to_f64().unwrap_or(f64::NAN), power)
    }

    /// Does one operation in the narrowest kind of number that holds both sides.
    #[inline]
    fn combine(
        &self,
        other: &Number,
        small: fn(i64, i64) -> Option<i64>,
        big: impl Fn(BigInt, BigInt) -> Number,
        ratio: impl Fn(BigRational, BigRational) -> BigRational,
        float: fn(f64, f64) -> f64,
    ) -> Number {
        let exactly = || ratio(self.to_ratio().unwrap_or_default(), other.to_ratio().unwrap_or_default());
        match (self, other) {
            // The result may fit a float although one side does not.
            (Float(x), exact) | (exact, Float(x)) if exact.is_beyond_floats() => Float(match x.is_finite() {
                true => Number::from(exactly()).to_f64(),
                false => float(self.to_scaled_f64().0, other.to_scaled_f64().0),
            }),
            (Float(_), _) | (_, Float(_)) => Float(float(self.to_f64(), other.to_f64())),
            (Int(a), Int(b)) => small(*a, *b).map_or_else(|| big((*a).into(), (*b).into()), Int),
            (Ratio(_), _) | (_, Ratio(_)) => exactly().into(),
            _ => big(self.to_big().unwrap_or_default(), other.to_big().unwrap_or_default()),
        }
    }

    /// Like the next three, it gives a meaningless fraction if `watch` is interrupted.
    pub fn add(&self, other: &Number, watch: &Watch) -> Number {
        self.combine(
            other,
            i64::checked_add,
            |a, b| (a + b).into(),
            |a, b| ratio::add(&a, &b, watch),
            |a, b| a + b,
        )
    }

    pub fn subtract(&self, other: &Number, watch: &Watch) -> Number {
        self.combine(
            other,
            i64::checked_sub,
            |a, b| (a - b).into(),
            |a, b| ratio::add(&a, &-b, watch),
            |a, b| a - b,
        )
    }

    pub fn times(&self, other: &Number, watch: &Watch) -> Number {
        let ratio = |a, b| ratio::multiply(&a, &b, watch);
        self.combine(other, i64::checked_mul, |a, b| (a * b).into(), ratio, |a, b| a * b)
    }

    /// `None` for division by an exact zero.
    pub fn over(&self, other: &Number, watch: &Watch) -> Option<Number> {
        let whole = |a: i64, b: i64| (a.checked_rem(b)? == 0).then(|| a / b);
        let ratio = |a: BigRational, b: BigRational| ratio::multiply(&a, &b.recip(), watch);
        match (self, other) {
            (_, Int(0)) => None,
            (_, Float(zero)) if zero.is_zero() => Some(Float(self.to_scaled_f64().0 / zero)),
            // As in `(floor (/ index 3))`.
            (&Int(a), &Int(b @ 1..)) if a % b != 0 => {
                let common = num_integer::gcd(a % b, b);
                Some(Ratio(Box::new(BigRational::new_raw((a / common).into(), (b / common).into()))))
            }
            _ => {
                Some(self.combine(other, whole, |a, b| ratio(a.into(), b.into()).into(), ratio, |a, b| a / b))
            }
        }
    }

    pub fn negate(&self) -> Number {
        match self {
            Int(n) => n.checked_neg().map_or_else(|| Big(-BigInt::from(*n)), Int),
            Big(n) => (-n).into(),
            Ratio(n) => Ratio(Box::new(-&**n)),
            Float(x) => Float(-x),
        }
    }

    /// Exact even between a float and an integer, so that `=` is transitive. `None` for NaN.
    pub fn compare(&self, other: &Number) -> Option<Ordering> {
        const EXACT_IN_A_FLOAT: u64 = 1 << 53;
        match (self, other) {
            (Int(a), Int(b)) => Some(a.cmp(b)),
            (Float(a), Float(b)) => a.partial_cmp(b),
            (Float(a), Int(b)) if b.unsigned_abs() <= EXACT_IN_A_FLOAT => a.partial_cmp(&(*b as f64)),
            (Float(a), _) if !a.is_finite() => a.partial_cmp(&0.0),
            (Int(_) | Big(_) | Ratio(_), Float(_)) => other.compare(self).map(Ordering::reverse),
            _ => {
                let (a, b) = (self.to_ratio()?, other.to_ratio()?);
                Some((a.numer() * b.denom()).cmp(&(b.numer() * a.denom())))
            }
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Int(0)) || matches!(self, Float(x) if x.is_zero())
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Int(n) => *n < 0,
            Big(n) => n.is_negative(),
            Ratio(n) => n.is_negative(),
            Float(x) => *x < 0.0,
        }
    }
}

impl Heap {
    #[inline]
    pub fn number(&mut self, number: Number) -> Value {
        match number {
            Int(n) => Value::checked_int(n).unwrap_or_else(|| self.external(External::Big(n.into()))),
            Big(n) => self.external(External::Big(n)),
            Ratio(n) => self.external(External::Ratio(n)),
            Float(x) => self.float(x),
        }
    }

    #[inline(always)]
    pub fn as_number(&self, value: Value) -> Option<Number> {
        value.as_int().map(Int).or_else(|| self.as_float(value).map(Float)).or_else(|| {
            match self.as_external(value)? {
                External::Big(n) => Some(n.clone().into()),
                External::Ratio(n) => Some(Ratio(n.clone())),
                _ => None,
            }
        })
    }
}
