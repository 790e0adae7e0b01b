//! Hash tables. Those of their procedures that take a procedure are in `lib/`.

use super::immutable::{lookup, to_list};
use crate::scheme::data::External;
use crate::scheme::data::table::Table;
use crate::scheme::{Primitive, Result, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(%make-table by-content [lenient])", "", |vm, a| {
        let mut table = Table::new(a[0].is_true());
        table.is_lenient = a.len() > 1;
        Ok(vm.heap.external(External::Table(table)))
    }),
    primitive("(%compare-by-identity! table)", "", |vm, a| {
        // Keys that are in it already were hashed in the other way.
        if let Some(table) = vm.heap.as_table_mut(a[0]).filter(|table| table.is_lenient && table.len() == 0) {
            table.by_content = false;
        }
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(hash-table? x)", "Whether it is a hash table.", |vm, a| {
        Ok(vm.heap.as_table(a[0]).is_some().into())
    }),
    primitive("(hash-table-ref/default table key default)", "The key's value, or the default.", |vm, a| {
        Ok(lookup(vm, a[0], a[1])?.unwrap_or(a[2]))
    })
    .also(&["hash-table/get"]),
    primitive("(hash-table-contains? table key)", "Whether the key has a value.", |vm, a| {
        Ok(lookup(vm, a[0], a[1])?.is_some().into())
    })
    .also(&["hash-table-exists?"]),
    primitive("(hash-table-set! table key value)", "Gives the key a value.", |vm, a| {
        let done = vm.heap.table_set(a[0], a[1], a[2]);
        changed(vm, done, a[0])
    })
    .also(&["hash-set!", "hash-table/put!"]),
    primitive("(hash-table-delete! table key)", "Removes the key.", |vm, a| {
        let done = vm.heap.table_remove(a[0], a[1]);
        changed(vm, done, a[0])
    })
    .also(&["hash-remove!"]),
    primitive("(hash-table-clear! table)", "Removes every key.", |vm, a| {
        let done = vm.heap.table_clear(a[0]);
        changed(vm, done, a[0])
    })
    .also(&["hash-clear!"]),
    primitive("(hash-table-size table)", "The number of keys.", |vm, a| Ok(table(vm, a[0])?.len().into()))
        .also(&["hash-table-count"]),
    primitive("(hash-table-copy table [mutable])", "A new table with the same keys and values.", |vm, a| {
        Ok(vm.heap.external(External::Table(table(vm, a[0])?.clone())))
    }),
    primitive("(hash-table->alist table)", "Its keys and values as pairs, in no fixed order.", to_list),
    primitive("(equal-hash x)", "An integer, 0 or more, that is the same for `equal?` values.", |vm, a| {
        Ok(Value::int((vm.heap.lasting_hash(a[0], true) >> 4) as i64))
    })
    .also(&["equal-hash-code"]),
];

fn table(vm: &Vm, value: Value) -> Result<&Table> {
    vm.expect(vm.heap.as_table(value), "a hash table", value)
}

#[inline]
fn changed(vm: &Vm, done: Option<()>, table: Value) -> Result {
    vm.expect(done, "a mutable hash table", table).map(|()| Value::UNSPECIFIED)
}
