//! Rounding, exactness, powers, the transcendental functions, and numbers as text.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Pow, Signed};

use super::arithmetic::{check_size, division_by_zero, store, unary, whole};
use crate::scheme::data::Number::{self, Float, Int, Ratio};
use crate::scheme::data::numeral;
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(floor number)", "The nearest integer below.", |vm, a| {
        round(vm, a[0], |n| n.numer().div_floor(n.denom()).into(), f64::floor)
    }),
    primitive("(ceiling number)", "The nearest integer above.", |vm, a| {
        round(vm, a[0], |n| Integer::div_ceil(n.numer(), n.denom()).into(), f64::ceil)
    }),
    primitive("(truncate number)", "The nearest integer towards zero.", |vm, a| {
        round(vm, a[0], BigRational::trunc, f64::trunc)
    }),
    primitive("(round number)", "The nearest integer; the even one on a tie.", |vm, a| {
        let exactly = |n: &BigRational| {
            let (below, rest) = n.numer().div_mod_floor(n.denom());
            let order = (rest * 2_u8).cmp(n.denom());
            let goes_up = order.is_gt() || (order.is_eq() && below.is_odd());
            (below + u8::from(goes_up)).into()
        };
        round(vm, a[0], exactly, f64::round_ties_even)
    }),
    primitive("(exact number)", "The exact number of the same value.", exact).also(&["inexact->exact"]),
    primitive("(inexact number)", "The nearest float.", |vm, a| unary(vm, a[0], |n| Float(n.to_f64())))
        .also(&["exact->inexact"]),
    primitive("(numerator number)", "The top of its fraction.", |vm, a| {
        part_of_ratio(vm, a[0], BigRational::numer)
    }),
    primitive("(denominator number)", "The bottom of its fraction.", |vm, a| {
        part_of_ratio(vm, a[0], BigRational::denom)
    }),
    primitive("(sqrt number)", "The square root, exact if it can be.", |vm, a| {
        let number = vm.number(a[0])?;
        if number.is_negative() && number != Float(f64::NEG_INFINITY) {
            return Err(not_real());
        }
        let (x, power) = number.to_scaled_f64();
        store(vm, exact_root(&number).unwrap_or_else(|| Float(times_power_of_two(x.sqrt(), power / 2))))
    }),
    primitive("(integer-sqrt n)", "The square root, rounded down.", |vm, a| {
        let n = Some(whole(vm, a[0])?).filter(|n| !n.is_negative());
        store(vm, vm.expect(n, "an integer, 0 or more", a[0])?.sqrt().into())
    }),
    primitive("(expt base power)", "The base to that power.", expt),
    primitive("(exp number)", "e to that power.", |vm, a| real_function(vm, a[0], f64::exp)),
    primitive("(log number [base])", "The logarithm, by default the natural one.", |vm, a| {
        let divisor = a.get(1).map_or(Ok(1.0), |&base| logarithm(vm, base))?;
        Ok(vm.heap.float(logarithm(vm, a[0])? / divisor))
    }),
    primitive("(sin radians)", "The sine.", |vm, a| real_function(vm, a[0], f64::sin)),
    primitive("(cos radians)", "The cosine.", |vm, a| real_function(vm, a[0], f64::cos)),
    primitive("(tan radians)", "The tangent.", |vm, a| real_function(vm, a[0], f64::tan)),
    primitive("(asin number)", "The arc sine.", |vm, a| real_function(vm, a[0], f64::asin)),
    primitive("(acos number)", "The arc cosine.", |vm, a| real_function(vm, a[0], f64::acos)),
    primitive("(atan y [x])", "The arc tangent; with x, the angle of that point.", |vm, a| match *a {
        [y, x] => {
            let ((y, y_power), (x, x_power)) = (vm.number(y)?.to_scaled_f64(), vm.number(x)?.to_scaled_f64());
            let shrunk = |n, power| times_power_of_two(n, power - y_power.max(x_power));
            Ok(vm.heap.float(shrunk(y, y_power).atan2(shrunk(x, x_power))))
        }
        _ => real_function(vm, a[0], f64::atan),
    }),
    primitive("(number->string number [radix])", "The number as text.", |vm, a| {
        let text = numeral::format(&vm.number(a[0])?, radix(vm, a)?);
        Ok(vm.heap.string(&text.ok_or_else(|| Signal::error("a float can only be written in radix 10"))?))
    }),
    primitive("(string->number string [radix])", "The number that it spells, or `#f`.", |vm, a| {
        numeral::parse(&vm.string(a[0])?, radix(vm, a)?)
            .ok()
            .flatten()
            .map_or(Ok(Value::FALSE), |number| store(vm, number))
    }),
];

fn radix(vm: &Vm, args: &[Value]) -> Result<u32> {
    let Some(&radix) = args.get(1) else { return Ok(10) };
    vm.expect(
        radix.as_int().filter(|radix| (2..=36).contains(radix)).map(|radix| radix as u32),
        "a radix from 2 to 36",
        radix,
    )
}

fn round(
    vm: &mut Vm,
    value: Value,
    exactly: impl Fn(&BigRational) -> BigRational,
    float: fn(f64) -> f64,
) -> Result {
    unary(vm, value, |number| match number {
        Ratio(n) => exactly(n).into(),
        Float(x) => Float(float(*x)),
        whole => whole.clone(),
    })
}

fn ratio(vm: &Vm, value: Value) -> Result<BigRational> {
    vm.expect(vm.number(value)?.to_ratio(), "a finite number", value)
}

fn exact(vm: &mut Vm, args: &[Value]) -> Result {
    match vm.number(args[0])? {
        Float(x) if f64::from(x as i32) == x => Ok(Value::int(x as i64)),
        Float(_) => store(vm, ratio(vm, args[0])?.into()),
        _ => Ok(args[0]),
    }
}

fn part_of_ratio(vm: &mut Vm, value: Value, part: fn(&BigRational) -> &BigInt) -> Result {
    let part = Number::from(part(&ratio(vm, value)?).clone());
    store(vm, if vm.number(value)?.is_exact() { part } else { Float(part.to_f64()) })
}

fn not_real() -> Signal {
    Signal::error("the result is not a real number, and Taquin has no complex numbers")
}

fn real_function(vm: &mut Vm, value: Value, function: fn(f64) -> f64) -> Result {
    let x = vm.real(value)?;
    let y = function(x);
    if y.is_nan() && x.is_finite() { Err(not_real()) } else { Ok(vm.heap.float(y)) }
}

fn logarithm(vm: &Vm, value: Value) -> Result<f64> {
    match vm.number(value)? {
        number if number.is_negative() => Err(not_real()),
        number => {
            let (x, power) = number.to_scaled_f64();
            Ok(x.ln() + power as f64 * std::f64::consts::LN_2)
        }
    }
}

/// In three steps, since the power of 2 alone may be beyond floats although the product is not.
#[inline]
fn times_power_of_two(x: f64, power: i64) -> f64 {
    if power == 0 {
        return x;
    }
    let power = power.clamp(-3000, 3000) as i32;
    x * 2_f64.powi(power / 3) * 2_f64.powi(power / 3) * 2_f64.powi(power - power / 3 * 2)
}

fn exact_root(number: &Number) -> Option<Number> {
    let root = |n: &BigInt| Some(n.sqrt()).filter(|root| root * root == *n);
    match number {
        Int(n) => Some((*n as f64).sqrt().round() as i64)
            .filter(|root| root.checked_mul(*root) == Some(*n))
            .map(Int),
        _ if number.is_negative() || !number.is_exact() => None,
        _ => number
            .to_ratio()
            .and_then(|n| Some(BigRational::new_raw(root(n.numer())?, root(n.denom())?).into())),
    }
}

fn expt(vm: &mut Vm, args: &[Value]) -> Result {
    let (base, power) = (vm.number(args[0])?, vm.number(args[1])?);
    let result = match (&base, &power) {
        (Int(base), Int(power))
            if let Some(small) = u32::try_from(*power).ok().and_then(|power| base.checked_pow(power)) =>
        {
            Int(small)
        }
        (Int(0), _) if power.is_exact() && power.is_negative() => return Err(division_by_zero()),
        _ if base.is_exact()
            && power.is_exact()
            && let (Some(ratio), Some(exponent)) = (base.to_ratio(), power.to_big()) =>
        {
            check_size(((base.bits().saturating_sub(1)) as f64 * power.to_f64().abs()) as u64)?;
            Pow::pow(ratio, exponent).into()
        }
        _ if base.is_negative() && !power.is_integer() => return Err(not_real()),
        // To a power of 2 or more, such a base gives infinity or 0, just as the nearest float does.
        _ if base.is_beyond_floats() && power.to_f64().abs() < 2.0 => {
            let ((x, scale), power) = (base.to_scaled_f64(), power.to_f64());
            let twos = scale as f64 * power;
            Float(times_power_of_two(x.powf(power) * twos.fract().exp2(), twos as i64))
        }
        _ => Float(base.to_f64().powf(power.to_f64())),
    };
    store(vm, result)
}
