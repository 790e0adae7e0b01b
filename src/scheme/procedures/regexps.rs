//! Making and matching regular expressions: the parts that `lib/regexps.scm` builds on.

use crate::scheme::data::Kind;
use crate::scheme::regexp::{Notation, Regexp};
use crate::scheme::{Primitive, Result, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(regexp string)",
        "The regular expression that `#rx` before the string stands for.",
        |vm, a| make(vm, a[0], Notation::Basic),
    ),
    primitive(
        "(pregexp string)",
        "The same for `#px`, which adds `\\d`, `\\w`, `\\s`, `\\b` and `{n,m}`.",
        |vm, a| make(vm, a[0], Notation::Perl),
    ),
    primitive("(%posix-regexp string)", "", |vm, a| make(vm, a[0], Notation::Posix)),
    primitive("(regexp? x)", "Whether it is a regular expression.", |vm, a| {
        Ok(vm.heap.as_foreign::<Regexp>(a[0]).is_some().into())
    }),
    primitive("(pregexp? x)", "Whether it is one from `pregexp` or `#px`.", |vm, a| {
        Ok(vm.heap.as_foreign::<Regexp>(a[0]).is_some_and(|regexp| regexp.notation == Notation::Perl).into())
    }),
    primitive("(%regexp-around before regexp after)", "", |vm, a| {
        let inner = regexp(vm, a[1])?;
        let text = format!("{}{}{}", vm.string(a[0])?, inner.text, vm.string(a[2])?);
        let outer = Regexp::new(text, inner.notation)?;
        Ok(vm.heap.foreign(outer, &[]))
    }),
    primitive("(%regexp-matches regexp string start end all?)", "", matches),
];

fn make(vm: &mut Vm, text: Value, notation: Notation) -> Result {
    let regexp = Regexp::new(vm.string(text)?, notation)?;
    Ok(vm.heap.foreign(regexp, &[]))
}

fn regexp(vm: &Vm, value: Value) -> Result<&Regexp> {
    vm.expect(vm.heap.as_foreign(value), "a regular expression or a string", value)
}

/// A list of the first match or of all. Each is a list with `(start . end)` or `#f` for the whole and for each group.
fn matches(vm: &mut Vm, args: &[Value]) -> Result {
    let regex = regexp(vm, args[0])?.regex.clone();
    let range = vm.range(Kind::String, args[1], &args[2..4])?;
    let text: String = vm.heap.slice::<u32>(Kind::String, args[1]).unwrap_or_default()[range.clone()]
        .iter()
        .filter_map(|&code| char::from_u32(code))
        .collect();
    // The crate counts bytes, and Scheme characters. `index` is that of the byte `from`.
    let (mut found, mut from, mut index) = (Vec::new(), 0, range.start);
    while let Some(groups) = regex.captures_at(&text, from) {
        let index_of = |byte: usize| index + text[from..byte].chars().count();
        let places = groups.iter().map(|group| {
            group.map_or(Value::FALSE, |group| {
                vm.heap.cons(index_of(group.start()).into(), index_of(group.end()).into())
            })
        });
        let places: Vec<Value> = places.collect();
        found.push(vm.heap.list(&places));
        vm.reserve(4 * found.len() * places.len())?;
        vm.stop_if_interrupted()?;
        let whole = groups.get(0).map_or(0..0, |whole| whole.range());
        if !args[4].is_true() || whole.start == text.len() {
            break;
        }
        let next = text.ceil_char_boundary(whole.end + usize::from(whole.is_empty()));
        (from, index) = (next, index_of(next));
    }
    Ok(vm.heap.list(&found))
}
