//! Numbers as text, in both directions.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Pow, ToPrimitive, Zero};

use super::Number;
use super::number::MAX_BITS;
use crate::watch::Watch;

/// More digits than this would pass [`MAX_BITS`].
const MAX_DIGITS: usize = (MAX_BITS * 3 / 10) as usize;

/// Why text that looks like a number is not one.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumeralError {
    #[error("it divides by zero")]
    ZeroDenominator,
    #[error("it has more than {MAX_DIGITS} digits")]
    TooLong,
}

type Parsed = Result<Option<Number>, NumeralError>;

/// The number that `text` spells, if it spells one.
pub fn parse(mut text: &str, mut radix: u32) -> Parsed {
    let (mut exact, mut has_radix) = (None, false);
    while let [b'#', letter, ..] = text.as_bytes() {
        match letter.to_ascii_lowercase() {
            letter @ (b'e' | b'i') if exact.is_none() => exact = Some(letter == b'e'),
            b'b' if !has_radix => (radix, has_radix) = (2, true),
            b'o' if !has_radix => (radix, has_radix) = (8, true),
            b'd' if !has_radix => (radix, has_radix) = (10, true),
            b'x' if !has_radix => (radix, has_radix) = (16, true),
            _ => return Ok(None),
        }
        text = &text[2..];
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_signed = unsigned.len() < text.len();
    let magnitude = if is_signed && unsigned.eq_ignore_ascii_case("inf.0") {
        (exact != Some(true)).then_some(Number::Float(f64::INFINITY))
    } else if is_signed && unsigned.eq_ignore_ascii_case("nan.0") {
        (exact != Some(true)).then_some(Number::Float(f64::NAN))
    } else if let Some((top, bottom)) = unsigned.split_once('/') {
        match (integer(top, radix)?, integer(bottom, radix)?) {
            (Some(top), Some(bottom)) => {
                Some(top.over(&bottom, &Watch::default()).ok_or(NumeralError::ZeroDenominator)?)
            }
            _ => None,
        }
    } else if let Some(whole) = integer(unsigned, radix)? {
        Some(whole)
    } else if radix == 10 {
        decimal(unsigned, exact == Some(true))?
    } else {
        None
    };
    Ok(magnitude
        .map(|n| if exact == Some(false) { Number::Float(n.to_f64()) } else { n })
        .map(|n| if text.starts_with('-') { n.negate() } else { n }))
}

/// Whether some Scheme would take the text for a number. Others have complex ones: `-i`, `1+2i`, `1@2`.
pub fn looks_numeric(text: &str) -> bool {
    let is_real = |text: &str| parse(text, 10) != Ok(None);
    let is_rectangular = |parts: &str| {
        // Each part has at most two signs, counting that of its exponent.
        parts.rmatch_indices(['+', '-']).take(2).any(|(sign, _)| {
            let (real, imaginary) = parts.split_at(sign);
            (real.is_empty() || is_real(real)) && (imaginary.len() == 1 || is_real(imaginary))
        })
    };
    is_real(text)
        || text.starts_with(['+', '-'])
            && text.get(..6).is_some_and(|start| {
                start.ends_with(".0") && start[1..].starts_with(char::is_alphabetic) && is_real(start)
            })
        || text.strip_suffix(['i', 'I']).is_some_and(is_rectangular)
        || text.split_once('@').is_some_and(|(size, angle)| is_real(size) && is_real(angle))
}

fn integer(digits: &str, radix: u32) -> Parsed {
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return Ok(None);
    }
    if digits.len() > MAX_DIGITS {
        return Err(NumeralError::TooLong);
    }
    let small = i64::from_str_radix(digits, radix).ok().map(Number::Int);
    Ok(small.or_else(|| BigInt::parse_bytes(digits.as_bytes(), radix).map(Number::from)))
}

fn decimal(text: &str, exact: bool) -> Parsed {
    // Rust's own grammar is Scheme's, but for a second sign and the words `inf` and `nan`.
    let starts_well = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let Some(float) = text.parse().ok().filter(|_| starts_well) else { return Ok(None) };
    if !exact {
        return Ok(Some(Number::Float(float)));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent = exponent.parse::<i32>().ok().and_then(|e| e.checked_sub(fraction.len().try_into().ok()?));
    let exponent =
        exponent.filter(|e| e.unsigned_abs() as usize <= MAX_DIGITS).ok_or(NumeralError::TooLong)?;
    let scale = Pow::pow(BigRational::from(BigInt::from(10)), exponent);
    Ok(integer(&format!("{whole}{fraction}"), 10)?
        .map(|digits| digits.times(&scale.into(), &Watch::default())))
}

/// `None` for a float in a radix other than 10.
pub fn format(number: &Number, radix: u32) -> Option<String> {
    match number {
        _ if radix == 10 => Some(number.to_string()),
        Number::Float(_) => None,
        Number::Ratio(n) => {
            Some(format!("{}/{}", n.numer().to_str_radix(radix), n.denom().to_str_radix(radix)))
        }
        _ => number.to_big().map(|n| n.to_str_radix(radix)),
    }
}

/// A fraction as a decimal, if a short one is exact.
pub fn as_decimal(number: &Number) -> Option<String> {
    let Number::Ratio(ratio) = number else { return None };
    let text = ratio.to_f64()?.to_string();
    matches!(parse(&format!("#e{text}"), 10), Ok(Some(Number::Ratio(read))) if read == *ratio).then_some(text)
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Int(n) => write!(f, "{n}"),
            Number::Big(n) => write!(f, "{n}"),
            Number::Ratio(n) => write!(f, "{n}"),
            Number::Float(x) if x.is_nan() => f.write_str("+nan.0"),
            Number::Float(x) if x.is_infinite() => f.write_str(if *x > 0.0 { "+inf.0" } else { "-inf.0" }),
            Number::Float(x) if !x.is_zero() && !(1e-7..1e21).contains(&x.abs()) => write!(f, "{x:e}"),
            Number::Float(x) if x.fract() == 0.0 => write!(f, "{x}.0"),
            Number::Float(x) => write!(f, "{x}"),
        }
    }
}
