//! Pairs, lists, and the equivalences.

use smallvec::SmallVec;

use crate::scheme::data::{FEW_ITEMS, Heap, Number};
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};

/// Declares `cadr` and its kin, whose names say what they do.
macro_rules! path {
    ($name:literal) => {
        primitive(
            concat!("(", $name, " pair)"),
            "A chain of `car` and `cdr`, read from the right.",
            |vm, a| follow(vm, a[0], $name),
        )
    };
}

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(eq? a b)", "Whether they are the very same object.", |_, a| Ok((a[0] == a[1]).into())),
    primitive("(eqv? a b)", "Like `eq?`, and true of equal numbers.", |vm, a| {
        Ok(vm.heap.eqv(a[0], a[1]).into())
    }),
    primitive("(equal? a b)", "Whether they have the same content.", |vm, a| {
        Ok(vm.heap.equal(a[0], a[1]).into())
    }),
    primitive("(not x)", "Whether it is `#f`.", |_, a| Ok((!a[0].is_true()).into())).also(&["false?"]),
    primitive("(boolean? x)", "Whether it is `#t` or `#f`.", |_, a| Ok(a[0].as_bool().is_some().into())),
    primitive("(pair? x)", "Whether it is a pair, as any list but the empty one is.", |_, a| {
        Ok(a[0].is_pair().into())
    })
    .also(&["cons?"]),
    primitive("(null? x)", "Whether it is the empty list.", |_, a| Ok((a[0] == Value::NIL).into()))
        .also(&["empty?"]),
    primitive("(list? x)", "Whether it is a proper list.", |vm, a| {
        Ok(vm.heap.list_length(a[0]).is_some().into())
    }),
    primitive("(cons first rest)", "A new pair.", |vm, a| Ok(vm.heap.cons(a[0], a[1]))),
    primitive("(car pair)", "The first item.", |vm, a| Ok(pair(vm, a[0])?.0)),
    primitive("(cdr pair)", "All but the first item.", |vm, a| Ok(pair(vm, a[0])?.1)),
    primitive("(first list)", "The first item.", |vm, a| nth(vm, a[0], 0)),
    primitive("(second list)", "The second item.", |vm, a| nth(vm, a[0], 1)),
    primitive("(third list)", "The third item.", |vm, a| nth(vm, a[0], 2)),
    primitive("(fourth list)", "The fourth item.", |vm, a| nth(vm, a[0], 3)),
    primitive("(fifth list)", "The fifth item.", |vm, a| nth(vm, a[0], 4)),
    primitive("(sixth list)", "The sixth item.", |vm, a| nth(vm, a[0], 5)),
    primitive("(seventh list)", "The seventh item.", |vm, a| nth(vm, a[0], 6)),
    primitive("(eighth list)", "The eighth item.", |vm, a| nth(vm, a[0], 7)),
    primitive("(ninth list)", "The ninth item.", |vm, a| nth(vm, a[0], 8)),
    primitive("(tenth list)", "The tenth item.", |vm, a| nth(vm, a[0], 9)),
    primitive("(rest list)", "All but the first item.", |vm, a| {
        nth(vm, a[0], 0).map(|_| vm.heap.word(a[0], 1))
    }),
    primitive("(set-car! pair value)", "Changes the pair's first part.", |vm, a| {
        pair(vm, a[0]).map(|_| vm.heap.set_word(a[0], 0, a[1])).map(|()| Value::UNSPECIFIED)
    }),
    primitive("(set-cdr! pair value)", "Changes the pair's second part.", |vm, a| {
        pair(vm, a[0]).map(|_| vm.heap.set_cdr(a[0], a[1])).map(|()| Value::UNSPECIFIED)
    }),
    primitive("(list item ...)", "A new list.", |vm, a| Ok(vm.heap.list(a))),
    primitive("(make-list length [fill])", "A list of one item repeated.", |vm, a| {
        let (length, fill) = (vm.natural(a[0])?, a.get(1).copied().unwrap_or(Value::UNSPECIFIED));
        vm.reserve(length.saturating_mul(2))?;
        Ok(vm.heap.tabulate(length, |_| fill))
    }),
    primitive("(iota count [start step])", "That many numbers, from 0 or the start.", iota),
    primitive("(length list)", "The number of items.", |vm, a| vm.list_length(a[0]).map(Value::from)),
    primitive("(append list ...)", "The lists end to end. The last is shared, not copied.", append),
    primitive("(reverse list)", "The items in the other order.", reverse),
    primitive("(list-copy list)", "A new list of the same items.", |vm, a| {
        let (length, end) = vm.expect(vm.heap.chain(a[0]), "a list", a[0])?;
        Ok(vm.heap.copy_items(a, length, end))
    }),
    primitive("(list-tail list count)", "The list without its first items.", |vm, a| {
        let count = vm.natural(a[1])?;
        tail(vm, a[0], count)?.ok_or_else(|| out_of_range(vm, a[0], count))
    }),
    primitive("(list-ref list index)", "The item at an index, counting from 0.", |vm, a| {
        pair_at(vm, a[0], vm.natural(a[1])?).map(|(item, _)| item)
    }),
    primitive(
        "(list-set items index new)",
        "A list like this one, with another item at the index.",
        |vm, a| {
            let index = vm.natural(a[1])?;
            let (_, rest) = pair_at(vm, a[0], index)?;
            vm.reserve(index.saturating_mul(2))?;
            let rest = vm.heap.cons(a[2], rest);
            Ok(vm.heap.copy_items(&a[..1], index, rest))
        },
    ),
    primitive("(take items count)", "The first items, as many as the count.", |vm, a| {
        let count = vm.natural(a[1])?;
        tail(vm, a[0], count)?.ok_or_else(|| too_short(vm, a[0], count))?;
        vm.reserve(count.saturating_mul(2))?;
        Ok(vm.heap.copy_items(&a[..1], count, Value::NIL))
    })
    .also(&["list-head"]),
    primitive("(drop items count)", "The list without its first items.", |vm, a| {
        let count = vm.natural(a[1])?;
        tail(vm, a[0], count)?.ok_or_else(|| too_short(vm, a[0], count))
    }),
    primitive("(flatten tree)", "All that is not a list inside nested lists, in order.", flatten),
    primitive("(memq item list)", "The list from the first `eq?` item on, or `#f`.", |vm, a| {
        member(vm, a, |_, a, b| a == b)
    }),
    primitive("(memv item list)", "The list from the first `eqv?` item on, or `#f`.", |vm, a| {
        member(vm, a, Heap::eqv)
    }),
    primitive("(%member item list)", "", |vm, a| member(vm, a, Heap::equal)),
    primitive("(assq key pairs)", "The first pair whose car is `eq?` to the key, or `#f`.", |vm, a| {
        assoc(vm, a, |_, a, b| a == b)
    }),
    primitive("(assv key pairs)", "The first pair whose car is `eqv?` to the key, or `#f`.", |vm, a| {
        assoc(vm, a, Heap::eqv)
    }),
    primitive("(%assoc key pairs)", "", |vm, a| assoc(vm, a, Heap::equal)),
    path!("caar"),
    path!("cadr"),
    path!("cdar"),
    path!("cddr"),
    path!("caaar"),
    path!("caadr"),
    path!("cadar"),
    path!("caddr"),
    path!("cdaar"),
    path!("cdadr"),
    path!("cddar"),
    path!("cdddr"),
    path!("caaaar"),
    path!("caaadr"),
    path!("caadar"),
    path!("caaddr"),
    path!("cadaar"),
    path!("cadadr"),
    path!("caddar"),
    path!("cadddr"),
    path!("cdaaar"),
    path!("cdaadr"),
    path!("cdadar"),
    path!("cdaddr"),
    path!("cddaar"),
    path!("cddadr"),
    path!("cdddar"),
    path!("cddddr"),
];

#[inline]
fn pair(vm: &Vm, value: Value) -> Result<(Value, Value)> {
    vm.expect(vm.heap.pair(value), "a pair", value)
}

fn follow(vm: &Vm, start: Value, name: &str) -> Result {
    let mut letters = name[1..name.len() - 1].chars().rev();
    let end = letters.try_fold(start, |value, letter| {
        vm.heap.pair(value).map(|(car, cdr)| if letter == 'a' { car } else { cdr })
    });
    end.ok_or_else(|| {
        Signal::error(format!("{} has no such part", vm.show(start))).maybe_hint(vm.accessors_of(start))
    })
}

fn nth(vm: &Vm, list: Value, index: usize) -> Result {
    vm.heap.items(list).nth(index).ok_or_else(|| match index {
        0 => vm.wrong_type("a list that is not empty", list),
        _ => too_short(vm, list, index + 1),
    })
}

#[cold]
fn too_short(vm: &Vm, list: Value, count: usize) -> Signal {
    vm.wrong_type(&format!("a list of at least {count} item{}", if count == 1 { "" } else { "s" }), list)
}

#[cold]
fn out_of_range(vm: &Vm, list: Value, index: usize) -> Signal {
    vm.list_length(list).map_or_else(|not_a_list| not_a_list, |length| vm.out_of_range(index, list, length))
}

/// The list without its first items, if it has that many.
#[inline]
fn tail(vm: &Vm, mut list: Value, count: usize) -> Result<Option<Value>> {
    for _ in 0..count {
        // A circular list has no end to stop at.
        vm.stop_if_interrupted()?;
        let Some(rest) = vm.heap.pair_word(list, 1) else { return Ok(None) };
        list = rest;
    }
    Ok(Some(list))
}

/// The item at an index, and the list after it.
fn pair_at(vm: &Vm, list: Value, index: usize) -> Result<(Value, Value)> {
    tail(vm, list, index)?.and_then(|rest| vm.heap.pair(rest)).ok_or_else(|| out_of_range(vm, list, index))
}

fn append(vm: &mut Vm, lists: &[Value]) -> Result {
    let Some((&last, others)) = lists.split_last() else { return Ok(Value::NIL) };
    if let Some(items) = vm.heap.few_items(others, &mut [Value::ZERO; FEW_ITEMS]) {
        return Ok(vm.heap.list_of(items.iter().copied(), last));
    }
    let mut count = 0;
    for &list in others {
        count += vm.list_length(list)?;
        vm.reserve(2 * count)?;
    }
    Ok(vm.heap.copy_items(others, count, last))
}

fn reverse(vm: &mut Vm, args: &[Value]) -> Result {
    if let Some(items) = vm.heap.few_items(&args[..1], &mut [Value::ZERO; FEW_ITEMS]) {
        return Ok(vm.heap.list_of(items.iter().rev().copied(), Value::NIL));
    }
    let length = vm.list_length(args[0])?;
    Ok(vm.heap.reversed(args[0], length))
}

fn iota(vm: &mut Vm, args: &[Value]) -> Result {
    let count = vm.natural(args[0])?;
    vm.reserve(count.saturating_mul(2))?;
    let start = args.get(1).copied().unwrap_or(Value::ZERO);
    let step = args.get(2).copied().unwrap_or(Value::int(1));
    let small = |n: Value| i32::try_from(n.as_int()?).ok().map(i64::from);
    if let (Some(start), Some(step)) = (small(start), small(step)) {
        return Ok(vm.heap.tabulate(count, |index| Value::int(start + index as i64 * step)));
    }
    iota_of_any_numbers(vm, count, &vm.number(start)?, &vm.number(step)?)
}

#[cold]
fn iota_of_any_numbers(vm: &mut Vm, count: usize, start: &Number, step: &Number) -> Result {
    let mut items = Vec::new();
    for index in 0..count {
        let item = start.add(&Number::Int(index as i64).times(step, &vm.watch), &vm.watch);
        vm.stop_if_interrupted()?;
        // Each may be a large number, and no collection runs until all are made.
        vm.reserve(count.saturating_mul(8 + item.bits() as usize / 64))?;
        items.push(vm.heap.number(item));
    }
    Ok(vm.heap.list(&items))
}

fn flatten(vm: &mut Vm, args: &[Value]) -> Result {
    let (mut items, mut pending) = (SmallVec::<[Value; 32]>::new(), SmallVec::<[Value; 8]>::from_slice(args));
    while let Some(mut rest) = pending.pop() {
        while let Some((item, next)) = vm.heap.pair(rest) {
            rest = next;
            if item.is_pair() {
                pending.push(std::mem::replace(&mut rest, item));
            } else if item != Value::NIL {
                items.push(item);
            }
            // A tree that holds itself, or shares its parts, may be as good as endless.
            vm.reserve(2 * items.len() + pending.len())?;
            vm.stop_if_interrupted()?;
        }
        if rest != Value::NIL {
            items.push(rest);
        }
    }
    Ok(vm.heap.list(&items))
}

/// The list from the first item that passes `test` on, or `#f`.
#[inline]
fn find(vm: &Vm, list: Value, test: impl Fn(Value) -> Result<bool>) -> Result {
    let mut rest = list;
    for _ in 0..vm.heap.size() {
        let Some((item, next)) = vm.heap.pair(rest) else { break };
        if test(item)? {
            return Ok(rest);
        }
        rest = next;
    }
    if rest == Value::NIL { Ok(Value::FALSE) } else { Err(vm.wrong_type("a list", list)) }
}

#[inline]
fn member(vm: &Vm, args: &[Value], same: impl Fn(&Heap, Value, Value) -> bool) -> Result {
    find(vm, args[1], |item| Ok(item == args[0] || (args[0].is_on_heap() && same(&vm.heap, args[0], item))))
}

#[inline]
fn assoc(vm: &Vm, args: &[Value], same: impl Fn(&Heap, Value, Value) -> bool) -> Result {
    let found = find(vm, args[1], |entry| {
        let (key, _) = vm.expect(vm.heap.pair(entry), "a list of pairs", args[1])?;
        Ok(key == args[0] || (args[0].is_on_heap() && same(&vm.heap, args[0], key)))
    })?;
    Ok(vm.heap.pair(found).map_or(found, |(entry, _)| entry))
}
