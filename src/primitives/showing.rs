//! Drawing boards and solutions, and writing the report.

use std::path::PathBuf;

use super::{Keywords, board, moves};
use crate::report::{Log, MovesBy, draw_board, search_tree_dot, solution_steps, write_report};
use crate::scheme::{Primitive, Result, Signal, Value, Vm, file_error, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(show-board board)", "Prints a board, ruled.", |vm, a| {
        vm.write(&draw_board(&board(vm, a[0])?)).map(|()| Value::UNSPECIFIED)
    }),
    primitive(
        "(show-solution board moves option ...)",
        "Prints the board after each move. With `#:by 'blank` a caption names the way that the blank goes.",
        show_solution,
    ),
    primitive(
        "(write-report file option ...)",
        "Writes one HTML page about every search and every check of a heuristic so far. Option: `#:title`.",
        |vm, a| {
            let path = PathBuf::from(vm.string(a[0])?);
            let keywords = Keywords::parse(vm, &a[1..], &["title"])?;
            let title = keywords.read(vm, "title", "a string", |title| vm.heap.text(title))?;
            vm.check_writable(&path)?;
            write_report(vm.state::<Log>(), &path, title.as_deref())
                .map_err(|error| file_error("write", &path, &error))?;
            vm.note(&format!("wrote {}", path.display())).map(|()| Value::UNSPECIFIED)
        },
    ),
    primitive(
        "(write-search-tree file)",
        "Writes the tree of the last search that had `#:record n`, for Graphviz's `dot`.",
        |vm, a| {
            let path = PathBuf::from(vm.string(a[0])?);
            let recorded = vm.state::<Log>().records().rfind(|record| !record.result.tree.is_empty());
            let dot = recorded.map(search_tree_dot).ok_or_else(|| {
                Signal::error("no search has recorded its tree")
                    .hint("#:record 50 makes a search keep its first 50 states")
            })?;
            vm.write_file(&path, dot.as_bytes())?;
            vm.note(&format!("wrote {}", path.display())).map(|()| Value::UNSPECIFIED)
        },
    ),
];

fn show_solution(vm: &mut Vm, args: &[Value]) -> Result {
    let start = board(vm, args[0])?;
    let keywords = Keywords::parse(vm, &args[2..], &["by"])?;
    let by = keywords.choice(vm, "by", &[("tile", MovesBy::Tile), ("blank", MovesBy::Blank)])?;
    // What `search` gives for an unsolvable board.
    if args[1] == Value::FALSE {
        return vm.write(&format!("no solution\n{}", draw_board(&start))).map(|()| Value::UNSPECIFIED);
    }
    let moves = moves(vm, args[1])?;
    start.after(&moves).map_err(Signal::error)?;
    for step in solution_steps(&start, &moves, by.unwrap_or_default()) {
        if vm.watch.is_interrupted() {
            return Err(Signal::interrupted());
        }
        vm.write(&step)?;
    }
    Ok(Value::UNSPECIFIED)
}
