//! Procedures, errors, multiple values, parameters and `eval`: the parts that `lib/control.scm` builds on.

use crate::scheme::data::Kind;
use crate::scheme::data::printer::Style;
use crate::scheme::expand::{EnvId, Syntax};
use crate::scheme::signal::Cause;
use crate::scheme::{ErrorKind, Foreign, Primitive, Result, Signal, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(procedure? x)", "Whether it can be called.", |vm, a| Ok(vm.heap.is_procedure(a[0]).into())),
    primitive("(%procedure-name procedure)", "", |vm, a| {
        Ok(vm.procedure_name(a[0]).map_or(Value::FALSE, |name| vm.symbol(&name)))
    }),
    primitive("(%accepts? procedure count)", "", |vm, a| {
        Ok(vm.expect(vm.arity(a[0]), "a procedure", a[0])?.allows(vm.natural(a[1])?).into())
    }),
    primitive("(void anything ...)", "The unspecified value, which is not printed.", |_, _| {
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(values value ...)", "Returns any number of values.", |vm, a| {
        Ok(if let [only] = *a { only } else { vm.heap.object(Kind::Values, a) })
    }),
    primitive("(%values->list values)", "", |vm, a| {
        let values =
            smallvec::SmallVec::<[Value; 8]>::from_slice(vm.heap.fields(Kind::Values, a[0]).unwrap_or(a));
        Ok(vm.heap.list(&values))
    }),
    primitive("(%handwritten index)", "", |vm, a| Ok(vm.registers.handwritten[vm.natural(a[0])?])),
    primitive("(%dynamic index)", "", |vm, a| Ok(vm.registers.dynamic[vm.natural(a[0])?])),
    primitive("(%set-dynamic! index value)", "", |vm, a| {
        vm.registers.dynamic[vm.natural(a[0])?] = a[1];
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(%check-continuation continuation)", "", |vm, a| {
        vm.check_continuation(a[0]).map(|()| Value::UNSPECIFIED)
    }),
    primitive("(%make-parameter value converter)", "", |vm, a| Ok(vm.make_parameter(a[0], a[1]))),
    primitive("(%parameter-converter parameter)", "", |vm, a| {
        let fields = vm.expect(vm.heap.fields(Kind::Parameter, a[0]), "a parameter", a[0]);
        fields.map(|fields| fields[1]).map_err(|signal| signal.blame(|| "parameterize".to_owned()))
    }),
    primitive("(raise x [barrier])", "Hands any value to the current exception handler.", |_, a| {
        Err(Cause::Raise(a[0]).into())
    }),
    primitive(
        "(error message irritant ...)",
        "Raises an error. `(error 'who \"format ~a\" value)` works too.",
        |vm, a| {
            let class = vm.symbol("plain");
            raise_error(vm, class, a)
        },
    ),
    primitive("(%error-of-class class message irritant ...)", "", |vm, a| raise_error(vm, a[0], &a[1..])),
    primitive("(%error-class x)", "", |vm, a| {
        let Some(fields) = vm.heap.fields(Kind::Condition, a[0]) else { return Ok(Value::FALSE) };
        let is_refusal = !fields[4].is_true() && vm.condition_kind(a[0]) == Some(ErrorKind::Runtime);
        Ok(if is_refusal { vm.symbol("contract") } else { fields[4] })
    }),
    primitive("(%wrong-type expected value)", "", |vm, a| Err(vm.wrong_type(&vm.string(a[0])?, a[1]))),
    primitive("(%fail message value ...)", "", |vm, a| {
        let shown: String = a[1..].iter().map(|&value| format!(" {}", vm.show(value))).collect();
        Err(Signal::error(vm.string(a[0])? + &shown))
    }),
    primitive("(%missing-quote datum)", "", |vm, a| {
        let shown = vm.show(a[0]);
        let operator = vm.heap.items(a[0]).nth(1).map(|second| vm.show(second));
        if let Some(operator @ ("+" | "-" | "*" | "/" | "=" | "<" | ">" | "<=" | ">=")) = operator.as_deref()
        {
            return Err(Signal::error(format!("{shown} calls a number"))
                .hint(format!("the operator comes first, as in ({operator} 1 2)")));
        }
        Err(Signal::error(format!("{shown} is being run as a call, but it looks like data"))
            .hint(format!("put a quote before it: '{shown}"))
            .unblamed())
    }),
    primitive("(error-object? x)", "Whether it is an error that `error` or a built-in raised.", |vm, a| {
        Ok(vm.heap.is(Kind::Condition, a[0]).into())
    })
    .also(&["error?", "exn?", "exn:fail?"]),
    primitive("(error-object-message error)", "Its message.", |vm, a| condition_field(vm, a[0], 1)),
    primitive("(error-object-irritants error)", "The values that came with its message.", |vm, a| {
        condition_field(vm, a[0], 2)
    }),
    primitive("(exn-message error)", "Its message and irritants, as one string.", |vm, a| {
        Ok(vm.heap.string(&vm.expect(vm.condition_text(a[0]), "an error object", a[0])?))
    })
    .also(&["condition/report-string"]),
    primitive("(read-error? x)", "Whether it is an error from `read`.", |vm, a| {
        Ok((vm.condition_kind(a[0]) == Some(ErrorKind::Read)).into())
    }),
    primitive("(file-error? x)", "Whether it is an error about a file.", |vm, a| {
        Ok((vm.condition_kind(a[0]) == Some(ErrorKind::File)).into())
    }),
    primitive(
        "(builtin name)",
        "The built-in of this name, even if the program has redefined it.",
        |vm, a| {
            let name = vm.symbol_name(a[0])?.to_owned();
            match vm.catalog.find(&name) {
                Some(_) => vm.builtin(&name),
                None => Err(Signal::error(format!("nothing called {name} is built in")).maybe_hint(
                    crate::scheme::did_you_mean(&name, vm.catalog.public_entries().map(|entry| entry.name)),
                )),
            }
        },
    ),
    primitive("(interaction-environment)", "The program's own environment, for `eval`.", |vm, _| {
        Ok(vm.heap.foreign(EnvId::USER, &[]))
    }),
    primitive("(%new-environment)", "", |vm, _| Ok(vm.heap.foreign(vm.environments.add(), &[]))),
    primitive("(%compile form environment)", "", compile),
    primitive(
        "(add-to-load-path folder)",
        "Makes `use-modules` and `import` look in this folder too.",
        |vm, a| {
            let folder = vm.string(a[0])?;
            vm.environments.load_path.push(folder);
            Ok(Value::UNSPECIFIED)
        },
    ),
    primitive("(current-filename)", "The path of the file that calls it, or `#f`.", |vm, _| {
        let source = vm.sources.get(vm.call_span()).filter(|source| source.folder.is_some());
        let path = source.and_then(|source| std::path::absolute(&source.name).ok());
        Ok(path.map_or(Value::FALSE, |path| vm.heap.string(&path.to_string_lossy())))
    }),
    primitive("(%read-program file)", "", |vm, a| {
        let forms = vm.read_program_file(&vm.locate(&vm.string(a[0])?, vm.call_span()), false)?;
        vm.declare_ahead(&forms, EnvId::USER)?;
        let forms: Vec<Value> = forms.into_iter().map(|form| vm.heap.foreign(form, &[])).collect();
        Ok(vm.heap.list(&forms))
    }),
];

impl Foreign for EnvId {
    fn describe(&self) -> String {
        "environment".to_owned()
    }
}

/// A form of a file that is being loaded. Unlike a list, it knows its place there.
impl Foreign for Syntax {
    fn describe(&self) -> String {
        "syntax".to_owned()
    }
}

fn compile(vm: &mut Vm, args: &[Value]) -> Result {
    let env = *vm.expect(vm.heap.as_foreign::<EnvId>(args[1]), "an environment", args[1])?;
    match vm.heap.as_foreign::<Syntax>(args[0]).cloned() {
        Some(form) => vm.compile_form(&form, env, false),
        None => {
            vm.syntax_of_value(args[0], vm.call_span()).and_then(|form| vm.compile_form(&form, env, true))
        }
    }
}

fn condition_field(vm: &Vm, condition: Value, index: usize) -> Result {
    vm.expect(vm.heap.fields(Kind::Condition, condition), "an error object", condition)
        .map(|fields| fields[index])
}

fn raise_error(vm: &mut Vm, class: Value, args: &[Value]) -> Result {
    let first = vm.print(args[0], Style::Display)?;
    let (message, irritants) = match args.get(1).and_then(|&text| vm.heap.text(text)) {
        Some(format) if args[0].as_symbol().is_some() => {
            let (text, unused) =
                super::output::fill_in(vm, &format, &args[2..]).unwrap_or((format, &args[2..]));
            (format!("{first}: {text}"), unused)
        }
        _ => (first, &args[1..]),
    };
    let irritants = vm.heap.list(irritants);
    let error = vm.condition(ErrorKind::Runtime, &message, irritants, None);
    vm.heap.set_word(error, 5, class);
    Err(Cause::Raise(error).into())
}
