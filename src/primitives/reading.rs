//! Boards from text.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::goal::goal_for;
use super::{Blank, Keywords, board_value};
use crate::formats::{Entry, Hints, Problem, TextError, parse_board, read_boards};
use crate::puzzle::Shape;
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, file_error, primitive};
use crate::watch::Watch;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(string->board text option ...)",
        "The board in a string such as `\"123 405 678\"`, in any usual form. Options: `#:size '(rows cols)`, and \
         `#:with-goals #t` for a list of the board and its goal.",
        |vm, a| {
            let (text, request) = (vm.string(a[0])?, Request::parse(vm, &a[1..], None)?);
            let entry = parse_board(&text, &request.hints).map_err(|error| request.refusal(error))?;
            request.value(vm, &entry)
        },
    ),
    primitive(
        "(read-boards file option ...)",
        "A list of the boards in a file, in any usual form. The options are those of `string->board`.",
        read_file,
    ),
];

fn read_file(vm: &mut Vm, args: &[Value]) -> Result {
    let name = vm.string(args[0])?;
    let path = PathBuf::from(&name);
    let request = Request::parse(vm, &args[1..], Some(name))?;
    vm.check_readable(&path)?;
    let file = File::open(&path).map_err(|error| file_error("read", &path, &error))?;
    let (mut boards, heap_before) = (Vec::new(), vm.heap.size());
    for entry in read_boards(Watched(file, vm.watch.clone()), &request.hints) {
        if vm.watch.is_interrupted() {
            return Err(Signal::interrupted());
        }
        boards.push(request.value(vm, &entry.map_err(|error| request.refusal(error))?)?);
        vm.reserve(vm.heap.size() - heap_before + 3 * boards.len())?;
    }
    Ok(vm.heap.list(&boards))
}

/// A source that fails on Ctrl-C, since an endless one may never yield a board.
struct Watched(File, Watch);

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_interrupted() { Err(io::Error::other("interrupted")) } else { self.0.read(buffer) }
    }
}

struct Request {
    hints: Hints,
    with_goals: bool,
    file: Option<String>,
}

impl Request {
    fn parse(vm: &mut Vm, options: &[Value], file: Option<String>) -> Result<Request> {
        let keywords = Keywords::parse(vm, options, &["size", "with-goals"])?;
        let sized_goal = keywords.get("size").map(|_| keywords.sized_goal(vm)).transpose()?;
        let hints = Hints { size: sized_goal.map(|goal| goal.shape()), goal: None };
        Ok(Request { hints, with_goals: keywords.boolean(vm, "with-goals")?.unwrap_or(false), file })
    }

    fn value(&self, vm: &mut Vm, entry: &Entry) -> Result {
        let (blank, shape) = (Blank::usual(vm), entry.board.shape());
        let board = board_value(vm, &entry.board, blank);
        match &entry.goal {
            stated if self.with_goals => {
                let goal = stated.clone().map_or_else(|| goal_for(vm, shape, None), Ok)?;
                let goal = board_value(vm, &goal, blank);
                Ok(vm.heap.list(&[board, goal]))
            }
            // Dropping it would have the board solved for the wrong goal.
            Some(goal) if goal_for(vm, shape, None).ok().as_ref() != Some(goal) => {
                let place = self.place(Some(entry.line));
                Err(Signal::error(format!(
                    "{place}this board comes with the goal {}, which is not the one in force",
                    goal.brief()
                ))
                .hint("#:with-goals #t gives each board in a list with its goal, for search's #:goal"))
            }
            _ => Ok(board),
        }
    }

    fn place(&self, line: Option<u64>) -> String {
        match (&self.file, line) {
            (Some(file), Some(line)) => format!("{file}, line {line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line @ 2..)) => format!("line {line}: "),
            (None, _) => String::new(),
        }
    }

    fn refusal(&self, error: TextError) -> Signal {
        let message = format!("{}{}", self.place(error.line), error.problem);
        let hint = |size: Shape| format!("say which, as in #:size '({} {})", size.rows(), size.cols());
        match error.problem {
            Problem::Io(_) => Signal::of_kind(ErrorKind::File, message),
            problem => Signal::error(message).maybe_hint(problem.settling_size().map(hint)),
        }
    }
}
