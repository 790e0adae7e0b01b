//! Pairs, lists, and the equivalences.

use crate::scheme::data::Heap;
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
    primitive("(rest list)", "All but the first item.", |vm, a| {
        nth(vm, a[0], 0).map(|_| vm.heap.word(a[0], 1))
    }),
    primitive("(set-car! pair value)", "Changes the pair's first part.", |vm, a| set(vm, a, 0)),
    primitive("(set-cdr! pair value)", "Changes the pair's second part.", |vm, a| {
        set(vm, a, 1)
            .inspect(|_| vm.heap.oldest_changed_pair = vm.heap.oldest_changed_pair.min(a[0].address()))
    }),
    primitive("(list item ...)", "A new list.", |vm, a| Ok(vm.heap.list(a))),
    primitive("(make-list length [fill])", "A list of one item repeated.", |vm, a| {
        let (length, fill) = (vm.natural(a[0])?, a.get(1).copied().unwrap_or(Value::UNSPECIFIED));
        vm.reserve(length.saturating_mul(2))?;
        Ok((0..length).fold(Value::NIL, |rest, _| vm.heap.cons(fill, rest)))
    }),
    primitive("(length list)", "The number of items.", |vm, a| vm.list_length(a[0]).map(Value::from)),
    primitive("(append list ...)", "The lists end to end. The last is shared, not copied.", append),
    primitive("(reverse list)", "The items in the other order.", |vm, a| {
        vm.list_length(a[0])?;
        let (mut rest, mut reversed) = (a[0], Value::NIL);
        while let Some((item, next)) = vm.heap.pair(rest) {
            (rest, reversed) = (next, vm.heap.cons(item, reversed));
        }
        Ok(reversed)
    }),
    primitive("(list-copy list)", "A new list of the same items.", |vm, a| {
        let (_, end) = vm.expect(vm.heap.chain(a[0]), "a list", a[0])?;
        let items: Vec<Value> = vm.heap.items(a[0]).collect();
        Ok(vm.heap.list_onto(&items, end))
    }),
    primitive("(list-tail list count)", "The list without its first items.", |vm, a| {
        tail(vm, a[0], vm.natural(a[1])?)
    }),
    primitive("(list-ref list index)", "The item at an index, counting from 0.", |vm, a| {
        let index = vm.natural(a[1])?;
        vm.heap.pair(tail(vm, a[0], index)?).map(|(item, _)| item).ok_or_else(|| too_short(vm, a[0], index))
    }),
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

fn set(vm: &mut Vm, args: &[Value], word: usize) -> Result {
    pair(vm, args[0])?;
    vm.heap.set_word(args[0], word, args[1]);
    Ok(Value::UNSPECIFIED)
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
        _ => vm.wrong_type(&format!("a list of at least {} items", index + 1), list),
    })
}

fn too_short(vm: &Vm, list: Value, index: usize) -> Signal {
    vm.list_length(list).map_or_else(|not_a_list| not_a_list, |length| vm.out_of_range(index, list, length))
}

fn tail(vm: &Vm, list: Value, count: usize) -> Result {
    (0..count).try_fold(list, |rest, _| match vm.heap.pair(rest) {
        // A circular list has no end to stop at.
        _ if vm.watch.is_interrupted() => Err(Signal::interrupted()),
        Some((_, next)) => Ok(next),
        None => Err(too_short(vm, list, count)),
    })
}

fn append(vm: &mut Vm, lists: &[Value]) -> Result {
    let Some((&last, others)) = lists.split_last() else { return Ok(Value::NIL) };
    let mut items = smallvec::SmallVec::<[Value; 32]>::new();
    for &list in others {
        vm.reserve(2 * (items.len() + vm.list_length(list)?))?;
        items.extend(vm.heap.items(list));
    }
    Ok(vm.heap.list_onto(&items, last))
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
