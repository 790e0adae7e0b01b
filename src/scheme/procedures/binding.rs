//! Taking multiple values and keyword arguments apart, for the macros of `lib/binding.scm`.

use crate::scheme::data::Kind;
use crate::scheme::{Arity, Primitive, Result, Signal, Value, Vm, did_you_mean, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(%value values index count)", "", |vm, a| {
        let values = vm.heap.fields(Kind::Values, a[0]).unwrap_or(&a[..1]);
        let (index, count) = (vm.natural(a[1])?, vm.natural(a[2])?);
        if values.len() == count {
            return Ok(values.get(index).copied().unwrap_or(Value::UNSPECIFIED));
        }
        let shown: String = values.iter().take(10).map(|&value| format!(" {}", vm.show(value))).collect();
        let colon = if values.is_empty() { "" } else { ":" };
        let noun = if count == 1 { "value" } else { "values" };
        Err(Signal::error(format!("expected {count} {noun}, but got {}{colon}{shown}", values.len())))
    }),
    primitive("(%sort-arguments arguments signature)", "", sort_arguments),
];

/// The signature is `#(required optional rest? (keyword required?) ...)`, where a keyword may be
/// spelt as a symbol. Gives a vector of the positional arguments, those of the keywords, and the
/// list of the rest. One that was left out is `#!default`.
fn sort_arguments(vm: &mut Vm, args: &[Value]) -> Result {
    let absent = vm.symbol("#!default");
    let signature = vm.expect(vm.heap.fields(Kind::Vector, args[1]), "a signature", args[1])?;
    let (required, has_rest, keywords) = (vm.natural(signature[0])?, signature[2].is_true(), &signature[3..]);
    let most = required + vm.natural(signature[1])?;
    let keyword_of = |&entry: &Value| {
        let name = vm.heap.word(entry, 0);
        name.as_keyword().or(name.as_symbol())
    };
    let names = || keywords.iter().filter_map(keyword_of).map(|name| format!("#:{}", vm.symbols.name(name)));

    let (mut positional, mut named) = (Vec::new(), vec![absent; keywords.len()]);
    let mut given = vm.heap.items(args[0]);
    while let Some(argument) = given.next() {
        let Some(keyword) = argument.as_keyword() else {
            positional.push(argument);
            continue;
        };
        let problem = |what: &str| Signal::error(format!("{} {what}", vm.show(argument)));
        let Some(slot) = keywords.iter().position(|entry| keyword_of(entry) == Some(keyword)) else {
            let names: Vec<String> = names().collect();
            let hint = did_you_mean(&vm.show(argument), names.iter().map(String::as_str));
            return Err(problem("is not a keyword of this procedure")
                .hint(hint.unwrap_or_else(|| format!("it takes {}", names.join(" ")))));
        };
        if named[slot] != absent {
            return Err(problem("is given twice"));
        }
        named[slot] = given.next().ok_or_else(|| problem("needs a value after it"))?;
    }
    drop(given);

    let is_required = |entry: Value| vm.heap.items(entry).last().is_some_and(Value::is_true);
    if let Some(slot) = (0..named.len()).find(|&slot| named[slot] == absent && is_required(keywords[slot])) {
        return Err(Signal::error(format!(
            "the argument {} is missing",
            names().nth(slot).unwrap_or_default()
        )));
    }
    let expected = Arity { min: required, max: if has_rest { None } else { Some(most) } };
    if !expected.allows(positional.len()) {
        return Err(Signal::error(format!(
            "expected {expected} besides keywords, but got {}",
            positional.len()
        )));
    }
    let rest = vm.heap.list(positional.get(most..).unwrap_or_default());
    positional.resize(most, absent);
    positional.extend(named.into_iter().chain([rest]));
    Ok(vm.heap.object(Kind::Vector, &positional))
}
