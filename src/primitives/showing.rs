//! Drawing boards, and writing the report.

use std::path::PathBuf;

use super::context::search_log;
use super::domain::Domain;
use super::keywords::Keywords;
use super::problem::with_state;
use crate::report::{report_html, search_tree_dot};
use crate::scheme::{Primitive, Signal, Value, primitive};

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
            let page = report_html(search_log(vm), title.as_deref());
            vm.write_file(&path, page.as_bytes())?;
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
