//! Drawing boards, and writing the report.

use std::path::PathBuf;

use super::context::search_log;
use super::domain::Domain;
use super::keywords::Keywords;
use super::problem::with_state;
use crate::report::{search_tree_dot, write_report};
use crate::scheme::{Primitive, Signal, Value, file_error, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(show-board board)",
        "Prints a board, ruled; or a problem's state, as its `#:show` has it.",
        |vm, a| {
            let picture = with_state!(vm, a[0], |domain, path| domain.picture(vm, path.state())?);
            vm.write(&picture.drawing()).map(|()| Value::UNSPECIFIED)
        },
    ),
    primitive(
        "(write-report file option ...)",
        "Writes one HTML page about every search and every check of a heuristic so far. Option: `#:title`.",
        |vm, a| {
            let path = PathBuf::from(vm.string(a[0])?);
            let keywords = Keywords::parse(vm, &a[1..], &["title"])?;
            let title = keywords.read(vm, "title", "a string", |title| vm.heap.text(title))?;
            vm.check_writable(&path)?;
            write_report(search_log(vm), &path, title.as_deref())
                .map_err(|error| file_error("write", &path, &error))?;
            vm.note(&format!("wrote {}", path.display())).map(|()| Value::UNSPECIFIED)
        },
    ),
    primitive(
        "(write-search-tree file)",
        "Writes the tree of the last search that had `#:record n`, for Graphviz's `dot`.",
        |vm, a| {
            let path = PathBuf::from(vm.string(a[0])?);
            let recorded = search_log(vm).records().rfind(|record| !record.tree.nodes.is_empty());
            let dot = recorded.map(search_tree_dot).ok_or_else(|| {
                Signal::error("no search has recorded its tree")
                    .hint("#:record 50 makes a search keep its first 50 states")
            })?;
            vm.write_file(&path, dot.as_bytes())?;
            vm.note(&format!("wrote {}", path.display())).map(|()| Value::UNSPECIFIED)
        },
    ),
];
