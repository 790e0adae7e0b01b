//! Exact integers and ratios of any size, and floats.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{External, Heap, Value};

/// The longest exact number, about 1.26 million digits. One operation cannot be interrupted, so
/// it must be short.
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

    /// Does one operation in the narrowest kind of number that holds both sides.
    #[inline]
    fn combine(
        &self,
        other: &Number,
        small: fn(i64, i64) -> Option<i64>,
        big: fn(BigInt, BigInt) -> Number,
        ratio: fn(BigRational, BigRational) -> BigRational,
        float: fn(f64, f64) -> f64,
    ) -> Number {
        match (self, other) {
            (Float(_), _) | (_, Float(_)) => Float(float(self.to_f64(), other.to_f64())),
            (Int(a), Int(b)) => small(*a, *b).map_or_else(|| big((*a).into(), (*b).into()), Int),
            (Ratio(_), _) | (_, Ratio(_)) => {
                ratio(self.to_ratio().unwrap_or_default(), other.to_ratio().unwrap_or_default()).into()
            }
            _ => big(self.to_big().unwrap_or_default(), other.to_big().unwrap_or_default()),
        }
    }

    pub fn add(&self, other: &Number) -> Number {
        self.combine(other, i64::checked_add, |a, b| (a + b).into(), |a, b| a + b, |a, b| a + b)
    }

    pub fn subtract(&self, other: &Number) -> Number {
        self.combine(other, i64::checked_sub, |a, b| (a - b).into(), |a, b| a - b, |a, b| a - b)
    }

    pub fn multiply(&self, other: &Number) -> Number {
        self.combine(other, i64::checked_mul, |a, b| (a * b).into(), |a, b| a * b, |a, b| a * b)
    }

    /// `None` for division by an exact zero.
    pub fn divide(&self, other: &Number) -> Option<Number> {
        let whole = |a: i64, b: i64| (a.checked_rem(b)? == 0).then(|| a / b);
        (*other != Int(0)).then(|| {
            self.combine(other, whole, |a, b| BigRational::new(a, b).into(), |a, b| a / b, |a, b| a / b)
        })
    }

    pub fn negate(&self) -> Number {
        if let Float(x) = self { Float(-x) } else { Int(0).subtract(self) }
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
