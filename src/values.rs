//! How the value of a top-level expression is shown.

use crate::scheme::data::Kind;
use crate::scheme::data::printer::{Style, is_circular};
use crate::scheme::{Result, Value, Vm};

/// On a terminal, a list of lists that is longer than this gets a line for each item.
const LONGEST_LINE: usize = 100;

pub fn show(vm: &mut Vm, value: Value, on_terminal: bool) -> Result<()> {
    let values = vm.heap.fields(Kind::Values, value).map_or_else(|| vec![value], <[Value]>::to_vec);
    for value in values.into_iter().filter(|&value| value != Value::UNSPECIFIED) {
        let mut text = vm.print(value, Style::Write)?;
        if on_terminal && text.len() > LONGEST_LINE && is_list_of_lists(vm, value) {
            let items =
                vm.heap.items(value).map(|item| vm.print(item, Style::Write)).collect::<Result<Vec<_>>>()?;
            text = format!("({})", items.join("\n "));
        }
        vm.fresh_line()?;
        vm.write_console((text + "\n").as_bytes())?;
    }
    vm.flush()
}

fn is_list_of_lists(vm: &Vm, value: Value) -> bool {
    vm.heap.list_length(value).is_some()
        && vm.heap.items(value).all(Value::is_pair)
        && !is_circular(&vm.heap, value)
}
