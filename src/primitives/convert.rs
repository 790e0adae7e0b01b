//! Boards, moves and numbers, between Scheme and Rust.

use smallvec::SmallVec;

use crate::puzzle::{BLANK, Board, Direction, Move, PuzzleError, Shape, Tile};
use crate::scheme::{Result, Signal, Value, Vm};

const A_BOARD: &str = "a board, which is a list of rows such as ((1 2 3) (4 5 6) (7 8 X))";
const NO_COMMAS: &str =
    "leave out the commas: in Scheme, spaces part the items of a list, as in ((1 2 3) (4 5 6) (7 8 X))";
const A_MOVE: &str = "a move such as (move 4 up)";

/// How a board spells its blank. A symbol or 0, so a collection never moves it.
#[derive(Clone, Copy)]
pub struct Blank(Value);

impl Blank {
    pub fn usual(vm: &mut Vm) -> Blank {
        Blank(vm.symbol("X"))
    }

    pub fn of(vm: &Vm, cell: Value) -> Option<Blank> {
        let is_blank = |symbol| matches!(vm.symbols.name(symbol), "X" | "x" | "_");
        (cell == Value::ZERO || cell.as_symbol().is_some_and(is_blank)).then_some(Blank(cell))
    }

    #[inline]
    fn spell(self, tile: Tile) -> Value {
        // A branch on where the blank is would be mispredicted once a board.
        std::hint::select_unpredictable(tile == BLANK, self.0, Value::int(tile.into()))
    }
}

/// The board that a list of rows spells.
pub fn parse_board(vm: &Vm, value: Value) -> Result<(Board, Blank)> {
    let not_rows = || vm.wrong_type(A_BOARD, value).maybe_hint(slip_in(vm, value));
    let rows = vm.heap.list_length(value).filter(|&rows| rows > 0).ok_or_else(not_rows)?;
    let (mut cells, mut blank) = (SmallVec::<[Tile; 32]>::new(), Blank(Value::ZERO));
    let mut ends = SmallVec::<[usize; 8]>::new();
    for row in vm.heap.items(value) {
        let cols = vm.heap.list_length(row).ok_or_else(not_rows)?;
        // Rows may be one list over and over, so a small value can stand for a vast board.
        if cells.len() + cols > Shape::MAX_CELLS {
            return Err(Signal::error(PuzzleError::TooLarge { rows, cols }));
        }
        for cell in vm.heap.items(row) {
            match (cell.as_int().and_then(|tile| Tile::try_from(tile).ok()), Blank::of(vm, cell)) {
                (_, Some(spelling)) => {
                    blank = spelling;
                    cells.push(BLANK);
                }
                (Some(tile), _) => cells.push(tile),
                _ => return Err(not_a_cell(vm, cell, value)),
            }
        }
        ends.push(cells.len());
    }
    let made = match (1..).zip(&ends).all(|(rows, &end)| end == rows * ends[0]) {
        true => Shape::new(ends.len(), ends[0]).and_then(|shape| Board::new(shape, &cells)),
        false => Board::from_rows(
            &[0].iter().chain(&ends).zip(&ends).map(|(&a, &b)| &cells[a..b]).collect::<Vec<_>>(),
        ),
    };
    made.map(|board| (board, blank))
        .map_err(|error| Signal::error(format!("{} is not a board: {error}", vm.show(value))))
}

fn not_a_cell(vm: &Vm, cell: Value, board: Value) -> Signal {
    // `'X` is read as `(quote X)`, and `1, 2` as `1 (unquote 2)`; before a row, that word is the first cell.
    let head = vm.heap.pair(cell).map_or(cell, |(first, _)| first);
    let hint = match head.as_symbol().map(|name| vm.symbols.name(name)) {
        Some("quote") => "one quote before the board covers all of it: inside, write X and not 'X",
        Some("unquote") => NO_COMMAS,
        _ if cell.is_pair() => "a board is a list of rows: is there a pair of brackets too many?",
        _ => "a tile is a whole number from 1 up, and the blank is X, x, _ or 0",
    };
    Signal::error(format!(
        "{} is not a board: {} is neither a tile nor the blank",
        vm.show(board),
        vm.show(cell)
    ))
    .hint(hint)
}

/// Why a value that was meant as a board is not even a list of rows.
fn slip_in(vm: &Vm, value: Value) -> Option<String> {
    let is_comma = |item| {
        vm.heap
            .pair(item)
            .and_then(|(head, _)| head.as_symbol())
            .is_some_and(|name| vm.symbols.name(name) == "unquote")
    };
    if vm.heap.items(value).take(2).chain([value]).any(is_comma) {
        return Some(NO_COMMAS.to_owned());
    }
    let name = vm
        .heap
        .pair(value)
        .map_or(value, |(first, _)| first)
        .as_symbol()
        .map(|name| vm.symbols.name(name))?;
    match name {
        "quote" => Some("there is a quote too many: inside a quoted list, write no other".to_owned()),
        "X" | "x" | "_" => None,
        _ => Some(format!(
            "a quote keeps {name} a mere name; to use its value, leave the quote out, or use (list {name})"
        )),
    }
}

pub fn shape(rows: usize, cols: usize) -> Result<Shape> {
    Shape::new(rows, cols).map_err(Signal::error)
}

/// A fresh list of rows, which the program may keep or change.
#[inline]
pub fn board_value(vm: &mut Vm, board: &Board, blank: Blank) -> Value {
    vm.heap.rows(board.cells(), board.shape().cols(), |tile| blank.spell(tile))
}

pub fn direction(vm: &Vm, value: Value) -> Option<Direction> {
    Direction::from_name(vm.symbols.name(value.as_symbol()?))
}

fn one_move(vm: &Vm, value: Value) -> Option<Move> {
    vm.heap.list_length(value).filter(|&length| length == 3)?;
    let mut items = vm.heap.items(value);
    items.next()?.as_symbol().filter(|&head| vm.symbols.name(head) == "move")?;
    Some(Move { tile: items.next()?.as_int()?.try_into().ok()?, direction: direction(vm, items.next()?)? })
}

pub fn moves(vm: &Vm, list: Value) -> Result<Vec<Move>> {
    vm.expect(vm.heap.list_length(list), "a list of moves", list)?;
    let read = |(number, item)| {
        let refusal = || Signal::error(format!("move {number} is {}, not {A_MOVE}", vm.show(item)));
        one_move(vm, item).ok_or_else(refusal)
    };
    (1..).zip(vm.heap.items(list)).map(read).collect()
}

pub fn move_value(vm: &mut Vm, step: Move) -> Value {
    let parts = [vm.symbol("move"), Value::int(step.tile.into()), vm.symbol(step.direction.name())];
    vm.heap.list(&parts)
}

pub fn moves_value(vm: &mut Vm, moves: &[Move]) -> Value {
    let (head, names) = (vm.symbol("move"), Direction::ALL.map(|direction| vm.symbol(direction.name())));
    moves.iter().rfold(Value::NIL, |rest, step| {
        let step = vm.heap.list(&[head, Value::int(step.tile.into()), names[step.direction as usize]]);
        vm.heap.cons(step, rest)
    })
}

/// An exact integer if it is whole, and otherwise a float.
pub fn estimate_value(vm: &mut Vm, estimate: f64) -> Value {
    let whole = estimate as i32;
    if f64::from(whole) == estimate { Value::int(whole.into()) } else { vm.heap.float(estimate) }
}

pub fn alist(vm: &mut Vm, entries: &[(&str, Value)]) -> Value {
    entries.iter().rfold(Value::NIL, |rest, &(key, value)| {
        let key = vm.symbol(key);
        let entry = vm.heap.cons(key, value);
        vm.heap.cons(entry, rest)
    })
}

/// The name under which a procedure was defined, or `lambda`.
pub fn name_of(vm: &Vm, procedure: Value) -> String {
    let own = vm.procedure_name(procedure);
    // What a call made, such as a `tile-heuristic`, has only its maker's name.
    let is_nameless = own.is_none() || vm.heap.any_foreign(procedure).is_some();
    let given = is_nameless.then(|| vm.name_in_program(procedure)).flatten().map(str::to_owned);
    given.or(own).unwrap_or_else(|| "lambda".to_owned())
}
