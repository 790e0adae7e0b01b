//! Where Racket goes its own way: how it prints values, and telling its programs from others.

use crate::scheme::data::Kind;
use crate::scheme::data::printer::Style;
use crate::scheme::dialect::Dialect;
use crate::scheme::{Primitive, Result, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[primitive("(%called-from-racket?)", "", |vm, _| {
    Ok(matches!(vm.sources.dialect(vm.call_span()), Dialect::Racket | Dialect::Teaching).into())
})];

/// Data with more parts than this, which may be circular, are just quoted.
const MAX_PARTS: usize = 1000;

/// The text of an expression that gives the value, as Racket's `print` and `~v` show it.
pub(super) fn as_expression(vm: &Vm, value: Value) -> Result<String> {
    match constructor(vm, value).filter(|_| holds_struct(vm, value)) {
        Some((name, parts)) => parts
            .into_iter()
            .try_fold(format!("({name}"), |text, part| {
                Ok(text + " " + &crate::scheme::with_stack(|| as_expression(vm, part))?)
            })
            .map(|text| text + ")"),
        None => {
            let is_name = value.as_symbol().or(value.as_keyword()).is_some();
            let text = vm.print(value, Style::Write)?;
            let is_datum = is_name
                || text.starts_with("#hash(")
                || text.starts_with('(')
                || vm.heap.is(Kind::Vector, value);
            Ok(if is_datum { format!("'{text}") } else { text })
        }
    }
}

/// The procedure that makes a list, a vector or a transparent struct, and its arguments.
fn constructor(vm: &Vm, value: Value) -> Option<(&str, Vec<Value>)> {
    if let Some((car, cdr)) = vm.heap.pair(value) {
        let is_list = vm.heap.list_length(value).is_some();
        return Some(if is_list {
            ("list", vm.heap.items(value).collect())
        } else {
            ("cons", vec![car, cdr])
        });
    }
    if let Some(items) = vm.heap.fields(Kind::Vector, value) {
        return Some(("vector", items.to_vec()));
    }
    let [record_type, fields @ ..] = vm.heap.transparent_record(value)? else { return None };
    if vm.heap.word(*record_type, 3) != Value::TRUE {
        return None;
    }
    let name = vm.symbols.name(vm.heap.word(*record_type, 1).as_symbol()?);
    (!name.starts_with('%')).then(|| (name, fields.to_vec()))
}

/// Whether it is small, and has a transparent struct in it, which a quote could not make.
fn holds_struct(vm: &Vm, value: Value) -> bool {
    let (mut pending, mut found, mut seen) = (vec![value], false, 0);
    while let Some(part) = pending.pop().filter(|_| seen <= MAX_PARTS) {
        if let Some((_, parts)) = constructor(vm, part) {
            found |= vm.heap.is(Kind::Record, part);
            seen += parts.len();
            pending.extend(parts);
        }
    }
    found && seen <= MAX_PARTS
}
