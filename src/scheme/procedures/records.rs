//! What `define-record-type` and `struct` are made of.

use crate::scheme::data::Kind;
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(%make-record-type name fields transparent parent)", "", |vm, a| {
        if a[3].is_true() {
            vm.expect(vm.heap.fields(Kind::RecordType, a[3]), "a record type", a[3])?;
        }
        Ok(vm.heap.object(Kind::RecordType, a))
    }),
    primitive("(%record-type-fields type)", "", |vm, a| {
        vm.expect(vm.heap.fields(Kind::RecordType, a[0]), "a record type", a[0]).map(|t| t[1])
    }),
    primitive("(%record type field ...)", "", |vm, a| {
        // The machine trusts a record to have the fields of its type.
        let fields = vm.expect(vm.heap.fields(Kind::RecordType, a[0]), "a record type", a[0])?[1];
        let fits = vm.heap.list_length(fields) == Some(a.len() - 1);
        vm.expect(fits.then_some(()), "a record type with as many fields as were given", a[0])?;
        Ok(vm.heap.object(Kind::Record, a))
    }),
    primitive("(%record? x type)", "", |vm, a| Ok(is_instance(vm, a[0], a[1]).into())),
    primitive("(%matches-record? x type count)", "", |vm, a| {
        if !is_instance(vm, a[0], a[1]) {
            return Ok(Value::FALSE);
        }
        match vm.heap.items(vm.heap.word(a[1], 2)).count() {
            count if Value::from(count) == a[2] => Ok(Value::TRUE),
            count => {
                let (name, given) = (vm.show(vm.heap.word(a[1], 1)), vm.show(a[2]));
                Err(Signal::error(format!("match: {name} has {count} fields, but its pattern has {given}")))
            }
        }
    }),
    primitive("(%record-type-of x)", "", |vm, a| {
        Ok(vm.heap.fields(Kind::Record, a[0]).map_or(Value::FALSE, |fields| fields[0]))
    }),
    primitive("(%record-ref record type index who)", "", |vm, a| {
        field_word(vm, a).map(|word| vm.heap.word(a[0], word))
    }),
    primitive("(%record-set! record type index who value)", "", |vm, a| {
        let word = field_word(vm, a)?;
        vm.heap.set_word(a[0], word, a[4]);
        Ok(Value::UNSPECIFIED)
    }),
];

fn is_instance(vm: &Vm, value: Value, wanted: Value) -> bool {
    let own_type = vm.heap.fields(Kind::Record, value).map(|fields| fields[0]);
    let parent = |&record_type: &Value| Some(vm.heap.word(record_type, 4)).filter(|parent| parent.is_true());
    std::iter::successors(own_type, parent).any(|record_type| record_type == wanted)
}

fn field_word(vm: &Vm, args: &[Value]) -> Result<usize> {
    let (record, record_type, index) = (args[0], args[1], vm.natural(args[2])?);
    if is_instance(vm, record, record_type) && vm.heap.length_of(Kind::Record, record) > Some(index + 1) {
        return Ok(2 + index);
    }
    let name = vm.expect(vm.heap.fields(Kind::RecordType, record_type), "a record type", record_type)?[0];
    let expected = format!("a {}", vm.show(name).trim_matches(['<', '>', '%']));
    Err(vm.wrong_type(&expected, record).blame(|| vm.show(args[3])))
}
