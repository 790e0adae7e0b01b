//! Arithmetic, comparison and the kinds of number.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::scheme::data::Number::{self, Float, Int};
use crate::scheme::data::number::MAX_BITS;
use crate::scheme::data::ratio::gcd;
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, primitive};
use crate::watch::Watch;

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(+ number ...)", "The sum.", |vm, a| {
        // `(apply + items)` is how most heuristics sum.
        let small = a
            .iter()
            .try_fold(0, |sum: i64, term| sum.checked_add(term.as_int()?))
            .and_then(Value::checked_int);
        small.map_or_else(|| fold(vm, a, 0, |a, b, watch| Some(a.add(b, watch))), Ok)
    }),
    primitive("(* number ...)", "The product.", product),
    // In Racket an exact 0 makes the result an exact 0, whatever the other numbers are.
    primitive("(%racket:* number ...)", "", |vm, a| {
        let product = product(vm, a)?;
        Ok(if a.contains(&Value::ZERO) { Value::ZERO } else { product })
    }),
    primitive("(%racket:/ number other ...)", "", |vm, a| {
        let ratio = ratio(vm, a)?;
        Ok(if a[0] == Value::ZERO { Value::ZERO } else { ratio })
    }),
    primitive("(- number other ...)", "The first less the others; of one number, its negation.", |vm, a| {
        match *a {
            [only] => unary(vm, only, Number::negate),
            _ => fold(vm, a, 0, |a, b, watch| Some(a.subtract(b, watch))),
        }
    }),
    primitive("(/ number other ...)", "The first divided by the others, exactly if they are exact.", ratio),
    primitive("(add1 number)", "One more.", |vm, a| step(vm, a[0], 1)).also(&["1+"]),
    primitive("(sub1 number)", "One less.", |vm, a| step(vm, a[0], -1)).also(&["1-", "-1+"]),
    primitive("(abs number)", "The number without its sign.", |vm, a| {
        unary(vm, a[0], |n| match n {
            Float(x) => Float(x.abs()),
            _ if n.is_negative() => n.negate(),
            _ => n.clone(),
        })
    })
    .also(&["magnitude"]),
    primitive("(= number other ...)", "Whether they are all equal.", |vm, a| compare(vm, a, Ordering::is_eq)),
    primitive("(< number other ...)", "Whether they increase.", |vm, a| compare(vm, a, Ordering::is_lt)),
    primitive("(> number other ...)", "Whether they decrease.", |vm, a| compare(vm, a, Ordering::is_gt)),
    primitive("(<= number other ...)", "Whether they never decrease.", |vm, a| {
        compare(vm, a, Ordering::is_le)
    }),
    primitive("(>= number other ...)", "Whether they never increase.", |vm, a| {
        compare(vm, a, Ordering::is_ge)
    }),
    primitive("(min number other ...)", "The least.", |vm, a| extreme(vm, a, Ordering::Less)),
    primitive("(max number other ...)", "The greatest.", |vm, a| extreme(vm, a, Ordering::Greater)),
    primitive("(quotient n divisor)", "Whole-number division, rounded towards zero.", |vm, a| {
        divide(vm, a, |a, b| a / b, |a, b| a / b)
    })
    .also(&["truncate-quotient"]),
    primitive("(remainder n divisor)", "What `quotient` leaves, with the sign of n.", |vm, a| {
        divide(vm, a, |a, b| a % b, |a, b| a % b)
    })
    .also(&["truncate-remainder"]),
    primitive("(floor-quotient n divisor)", "Whole-number division, rounded down.", |vm, a| {
        divide(vm, a, Integer::div_floor, Integer::div_floor)
    }),
    primitive(
        "(modulo n divisor)",
        "What `floor-quotient` leaves, with the sign of the divisor.",
        |vm, a| divide(vm, a, Integer::mod_floor, Integer::mod_floor),
    )
    .also(&["floor-remainder"]),
    primitive("(gcd n ...)", "The greatest common divisor.", |vm, a| fold_integers(vm, a, 0, gcd)),
    primitive("(lcm n ...)", "The least common multiple.", |vm, a| {
        fold_integers(
            vm,
            a,
            1,
            |a, b, watch| if b.is_zero() { BigInt::ZERO } else { (a / gcd(a, b, watch) * b).abs() },
        )
    }),
    primitive("(bitwise-and n ...)", "The bits that all have.", |vm, a| {
        fold_small(a, |a, b| a & b).map_or_else(|| fold_integers(vm, a, -1, |a, b, _| a & b), Ok)
    }),
    primitive("(bitwise-or n ...)", "The bits that any has.", |vm, a| {
        fold_small(a, |a, b| a | b).map_or_else(|| fold_integers(vm, a, 0, |a, b, _| a | b), Ok)
    })
    .also(&["bitwise-ior"]),
    primitive("(bitwise-xor n ...)", "The bits that an odd number have.", |vm, a| {
        fold_small(a, |a, b| a ^ b).map_or_else(|| fold_integers(vm, a, 0, |a, b, _| a ^ b), Ok)
    }),
    primitive("(arithmetic-shift n places)", "n times 2 to that power, rounded down.", |vm, a| {
        let (n, places) = (whole(vm, a[0])?, vm.integer(a[1])?);
        check_size(n.bits().saturating_add_signed(places))?;
        store(vm, if places < 0 { n >> places.unsigned_abs() } else { n << places }.into())
    })
    .also(&["ash"]),
    primitive("(number? x)", "Whether it is a number.", |vm, a| is(vm, a[0], |_| true))
        .also(&["real?", "complex?"]),
    primitive("(rational? x)", "Whether it is a finite number.", |vm, a| is(vm, a[0], is_finite)),
    primitive("(integer? x)", "Whether it is a whole number, exact or not.", |vm, a| {
        is(vm, a[0], Number::is_integer)
    }),
    primitive("(exact-integer? x)", "Whether it is an exact whole number.", |vm, a| {
        is(vm, a[0], |n| n.is_exact() && n.is_integer())
    }),
    primitive("(exact? number)", "Whether it is an integer or a ratio.", |vm, a| {
        Ok(vm.number(a[0])?.is_exact().into())
    }),
    primitive("(inexact? number)", "Whether it is a float.", |vm, a| {
        Ok((!vm.number(a[0])?.is_exact()).into())
    }),
    primitive("(nan? number)", "Whether it is `+nan.0`.", |vm, a| Ok(vm.real(a[0])?.is_nan().into())),
    primitive("(finite? number)", "Whether it is neither infinite nor NaN.", |vm, a| {
        Ok(is_finite(&vm.number(a[0])?).into())
    }),
    primitive("(infinite? number)", "Whether it is `+inf.0` or `-inf.0`.", |vm, a| {
        Ok(matches!(vm.number(a[0])?, Float(x) if x.is_infinite()).into())
    }),
    primitive("(zero? number)", "Whether it is 0.", |vm, a| Ok(vm.number(a[0])?.is_zero().into())),
    primitive("(positive? number)", "Whether it is above 0.", |vm, a| {
        compare(vm, &[a[0], Value::ZERO], Ordering::is_gt)
    }),
    primitive("(negative? number)", "Whether it is below 0.", |vm, a| {
        compare(vm, &[a[0], Value::ZERO], Ordering::is_lt)
    }),
    primitive("(even? n)", "Whether 2 divides it.", |vm, a| is_even(vm, a[0]).map(Value::from)),
    primitive("(odd? n)", "Whether 2 does not divide it.", |vm, a| {
        is_even(vm, a[0]).map(|even| (!even).into())
    }),
];

pub(super) fn check_size(bits: u64) -> Result<()> {
    match bits {
        ..=MAX_BITS => Ok(()),
        _ => Err(Signal::of_kind(
            ErrorKind::Limit,
            format!("the result is too large: an exact number has at most {MAX_BITS} bits"),
        )),
    }
}

#[inline]
pub(super) fn store(vm: &mut Vm, number: Number) -> Result {
    check_size(number.bits()).map(|()| vm.heap.number(number))
}

pub(super) fn division_by_zero() -> Signal {
    Signal::error("division by zero")
}

fn is_finite(number: &Number) -> bool {
    !matches!(number, Float(x) if !x.is_finite())
}

fn product(vm: &mut Vm, factors: &[Value]) -> Result {
    fold(vm, factors, 1, |a, b, watch| Some(a.times(b, watch)))
}

fn ratio(vm: &mut Vm, numbers: &[Value]) -> Result {
    match *numbers {
        [only] => fold(vm, &[Value::int(1), only], 1, Number::over),
        _ => fold(vm, numbers, 1, Number::over),
    }
}

fn is(vm: &Vm, value: Value, test: fn(&Number) -> bool) -> Result {
    Ok(vm.heap.as_number(value).as_ref().is_some_and(test).into())
}

#[inline]
pub(super) fn unary(vm: &mut Vm, value: Value, operation: impl Fn(&Number) -> Number) -> Result {
    store(vm, operation(&vm.number(value)?))
}

#[inline]
fn step(vm: &mut Vm, value: Value, by: i64) -> Result {
    fold(vm, &[value, Value::int(by)], 0, |a, b, watch| Some(a.add(b, watch)))
}

/// `operation` gives `None` for a division by zero.
#[inline]
fn fold(
    vm: &mut Vm,
    args: &[Value],
    of_none: i64,
    operation: impl Fn(&Number, &Number, &Watch) -> Option<Number>,
) -> Result {
    let Some((&first, rest)) = args.split_first() else { return Ok(Value::int(of_none)) };
    let mut result = vm.number(first)?;
    for &arg in rest {
        result = operation(&result, &vm.number(arg)?, &vm.watch).ok_or_else(division_by_zero)?;
        // An operation on fractions that was interrupted has left a meaningless result.
        vm.stop_if_interrupted()?;
        check_size(result.bits())?;
    }
    Ok(vm.heap.number(result))
}

#[inline]
fn compare(vm: &Vm, args: &[Value], holds: fn(Ordering) -> bool) -> Result {
    if args.iter().all(|arg| arg.as_int().is_some()) {
        return Ok(args.array_windows().all(|[a, b]| holds(a.as_int().cmp(&b.as_int()))).into());
    }
    let (mut previous, mut all_hold) = (vm.number(args[0])?, true);
    for &arg in &args[1..] {
        let next = vm.number(arg)?;
        all_hold &= previous.compare(&next).is_some_and(holds);
        previous = next;
    }
    Ok(all_hold.into())
}

/// Combines small integers by an operation that gives one. `None` if there are none, or other numbers.
#[inline]
fn fold_small(args: &[Value], operation: impl Fn(i64, i64) -> i64) -> Option<Value> {
    let (first, rest) = args.split_first()?;
    rest.iter().try_fold(first.as_int()?, |result, n| Some(operation(result, n.as_int()?))).map(Value::int)
}

#[inline]
fn extreme(vm: &mut Vm, args: &[Value], wanted: Ordering) -> Result {
    if let Some(best) = fold_small(args, |best, n| if n.cmp(&best) == wanted { n } else { best }) {
        return Ok(best);
    }
    fold(vm, args, 0, |a, b, _| {
        let best = b.compare(a).map_or(&Float(f64::NAN), |order| if order == wanted { b } else { a });
        Some(if a.is_exact() && b.is_exact() { best.clone() } else { Float(best.to_f64()) })
    })
}

pub(super) fn whole(vm: &Vm, value: Value) -> Result<BigInt> {
    vm.expect(vm.number(value)?.to_big(), "an integer", value)
}

fn is_even(vm: &Vm, value: Value) -> Result<bool> {
    value.as_int().map_or_else(|| whole(vm, value).map(|n| n.is_even()), |n| Ok(n.is_even()))
}

/// An integer result, which is inexact if any argument was.
fn store_like(vm: &mut Vm, args: &[Value], result: BigInt) -> Result {
    let (result, is_exact) = (Number::from(result), args.iter().all(|&arg| vm.heap.as_float(arg).is_none()));
    store(vm, if is_exact { result } else { Float(result.to_f64()) })
}

#[inline]
fn divide(
    vm: &mut Vm,
    args: &[Value],
    small: fn(&i64, &i64) -> i64,
    big: fn(&BigInt, &BigInt) -> BigInt,
) -> Result {
    match (args[0].as_int(), args[1].as_int()) {
        (Some(a), Some(b)) if b != 0 => store(vm, Int(small(&a, &b))),
        _ if vm.number(args[1])?.is_zero() => Err(division_by_zero()),
        _ => store_like(vm, args, big(&whole(vm, args[0])?, &whole(vm, args[1])?)),
    }
}

fn fold_integers(
    vm: &mut Vm,
    args: &[Value],
    start: i64,
    operation: fn(&BigInt, &BigInt, &Watch) -> BigInt,
) -> Result {
    let result = args.iter().try_fold(BigInt::from(start), |result, &arg| {
        check_size(result.bits())?;
        let result = operation(&result, &whole(vm, arg)?, &vm.watch);
        vm.stop_if_interrupted().map(|()| result)
    })?;
    store_like(vm, args, result)
}
