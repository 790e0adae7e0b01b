//! Solutions that the program has: writing, reading, applying, showing and marking them.

use std::rc::Rc;

use super::replay::{follow_surely, mark};
use crate::formats::{Notation, Played, WrittenMove, denies_solution, parse_moves, play};
use crate::grid::draw_path;
use crate::lab::{likely_slip, mark_answer};
use crate::primitives::boards::domain::{Boards, board, spelled_board};
use crate::primitives::context::solver;
use crate::primitives::convert::{board_value, moves, moves_value};
use crate::primitives::errors::{gave_up, search_error};
use crate::primitives::keywords::Keywords;
use crate::primitives::problems::scene::{GridScene, Scene};
use crate::primitives::problems::user_problem::{UserProblem, problem_state};
use crate::primitives::states::domain::{Domain, PathIn};
use crate::puzzle::{Board, Tile};
use crate::report::{MovesBy, draw_board, number, solution_steps};
use crate::scheme::data::printer::Style;
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::Options;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(apply-moves board moves option ...)",
        "The board after the moves, or a problem's value after the actions. Moves may be in any notation, as for `string->moves`, or a list of directions or tiles. An illegal one is an error that says which.",
        apply_moves,
    ),
    primitive(
        "(show-solution board moves option ...)",
        "Prints the board after each move. With `#:by 'blank` a caption names the way that the blank goes. For a problem on a grid it prints one map, with the path on it.",
        show_solution,
    ),
    primitive(
        "(check-solution board moves option ...)",
        "Marks an answer for a board or a problem as `shortest`, `valid` or `invalid`, with the reason on stderr. For an unsolvable board the \
         right answer is `#f`. Options: `#:goal`, `#:notation`, `#:move-cost`, `#:time-limit`, `#:memory-limit`.",
        check_solution,
    ),
    primitive(
        "(moves->string moves option ...)",
        "The moves as text. `#:notation` is `'words` (`4 up, 8 right`, the default), `'tile` (`UR`), `'blank` (`DL`) \
         or `'numbers` (`4 8`).",
        |vm, a| {
            let keywords = Keywords::parse(vm, &a[1..], &["notation"])?;
            let text = notation(vm, &keywords)?.unwrap_or_default().write(&moves(vm, a[0])?).to_string();
            Ok(vm.heap.string(&text))
        },
    ),
    primitive(
        "(string->moves board text option ...)",
        "The moves that a text in any notation makes on a board. Letters are tried as the tile's way and as the \
         blank's, unless `#:notation` says which. Option: `#:goal`, which they may lead to.",
        |vm, a| {
            let start = board(vm, a[0])?;
            let played = played_on(vm, &start, a[1], &a[2..])?;
            vm.reserve(10 * played.moves.len())?;
            Ok(moves_value(vm, &played.moves))
        },
    ),
];

fn apply_moves(vm: &mut Vm, args: &[Value]) -> Result {
    if let Some((problem, start)) = problem_state(vm, args[0]) {
        Keywords::parse(vm, &args[2..], &[])?;
        return Ok(follow_surely(vm, &*problem, start.state(), args[1])?.state().get());
    }
    let (board, blank) = spelled_board(vm, args[0])?;
    let after = played_on(vm, &board, args[1], &args[2..])?.end;
    Ok(board_value(vm, &after, blank))
}

fn show_solution(vm: &mut Vm, args: &[Value]) -> Result {
    if let Some((problem, start)) = problem_state(vm, args[0]) {
        Keywords::parse(vm, &args[2..], &["by"])?;
        return show_actions(vm, &problem, &start, args[1]).map(|()| Value::UNSPECIFIED);
    }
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

fn show_actions(
    vm: &mut Vm,
    problem: &UserProblem,
    start: &PathIn<UserProblem>,
    actions: Value,
) -> Result<()> {
    if let Some(Scene::Grid(scene)) = problem.scene().filter(|_| !problem.has_show()) {
        return show_on_grid(vm, problem, scene, start, actions);
    }
    if actions == Value::FALSE {
        let drawing = problem.picture(vm, start.state())?.drawing();
        return vm.write(&format!("no solution\n{drawing}"));
    }
    let path = follow_surely(vm, problem, start.state(), actions)?;
    let has_costs = path.prefixes().any(|path| path.g() != f64::from(path.depth()));
    for path in path.prefixes().collect::<Vec<_>>().into_iter().rev() {
        let cost = if has_costs { format!(" (cost so far {})", number(path.g())) } else { String::new() };
        let caption = match path.last() {
            Some((action, _)) => format!("\n{}: {}{cost}", path.depth(), problem.action_text(vm, action)),
            None => "0: start".to_owned(),
        };
        let drawing = problem.picture(vm, path.state())?.drawing();
        vm.write(&format!("{caption}\n{drawing}"))?;
    }
    Ok(())
}

fn show_on_grid(
    vm: &mut Vm,
    problem: &UserProblem,
    scene: &GridScene,
    start: &PathIn<UserProblem>,
    actions: Value,
) -> Result<()> {
    let is_denial = actions == Value::FALSE;
    let path = follow_surely(vm, problem, start.state(), if is_denial { Value::NIL } else { actions })?;
    let mut cells: Vec<_> =
        path.prefixes().map(|path| scene.cell(vm, path.state())).collect::<Result<_>>()?;
    cells.reverse();

    let mut caption = format!("{} {}", path.depth(), if path.depth() == 1 { "step" } else { "steps" });
    if path.g() != f64::from(path.depth()) {
        caption += &format!(", cost {}", problem.cost(vm, path.actions().iter(), path.g()));
    }
    if is_denial {
        caption = "no solution".to_owned();
    } else if !problem.is_goal(vm, path.state())? {
        caption += &format!(", to {}, which is not a goal", problem.brief(vm, path.state()));
    }
    vm.write(&format!("{caption}\n{}", draw_path(scene.grid(), &cells, scene.goals())))
}

fn check_solution(vm: &mut Vm, args: &[Value]) -> Result {
    let keywords =
        Keywords::parse(vm, &args[2..], &["goal", "notation", "move-cost", "time-limit", "memory-limit"])?;
    let (mark, reason) = match problem_state(vm, args[0]) {
        Some((problem, start)) => mark(vm, &problem, start.state(), args[1], &keywords.problem_options(vm)?)?,
        None => {
            let (board, blank) = spelled_board(vm, args[0])?;
            let answer = vm.heap.root(args[1]);
            let goal = keywords.goal(vm, board.shape())?;
            let options = keywords.board_options(vm, board.shape())?;
            let mut boards = Boards::new(&goal, blank);
            keywords.price(vm, &mut boards)?;
            let notation = notation(vm, &keywords)?;
            if boards.prices.is_some() && board.can_reach(&goal) {
                // The general judge knows moves only as the actions that `search` gives.
                if let Some(played) = steps(vm, answer.get())
                    .ok()
                    .and_then(|steps| play(&board, &steps, notation, Some(&goal)).ok())
                {
                    answer.set(moves_value(vm, &played.moves));
                }
                mark(vm, &Rc::new(boards), &board, answer.get(), &options)?
            } else {
                mark_moves(vm, &board, answer.get(), notation, &options)?
            }
        }
    };
    if let Some(reason) = reason {
        vm.note(&format!("check-solution: {reason}"))?;
    }
    Ok(vm.symbol(mark))
}

/// For moves that all cost 1.
fn mark_moves(
    vm: &mut Vm,
    board: &Board,
    answer: Value,
    notation: Option<Notation>,
    options: &Options,
) -> Result<(&'static str, Option<String>)> {
    let is_denial = answer == Value::FALSE || vm.heap.text(answer).is_some_and(|text| denies_solution(&text));
    let steps = match (!is_denial).then(|| steps(vm, answer)).transpose() {
        Ok(steps) => steps,
        Err(signal) => return Ok(("invalid", signal.message())),
    };
    vm.flush()?;
    let marked =
        mark_answer(board, steps.as_deref(), notation, &solver(vm, None), options).map_err(search_error)?;
    match marked.unfinished {
        Some(search) => Err(gave_up(&search, options)),
        None => {
            Ok((marked.mark.name(), Some(marked.remarks.join("; ")).filter(|remarks| !remarks.is_empty())))
        }
    }
}

fn notation(vm: &Vm, keywords: &Keywords) -> Result<Option<Notation>> {
    keywords.choice(vm, "notation", &Notation::NAMED)
}

/// A text in any notation, or a list of moves, of directions or of tiles.
fn steps(vm: &mut Vm, answer: Value) -> Result<Vec<WrittenMove>> {
    if let Some(text) = vm.heap.text(answer) {
        return parse_moves(&text).map_err(Signal::error);
    }
    let bare = |item: Value| match item.as_int() {
        Some(tile) => Some(WrittenMove::Tile(Tile::try_from(tile).ok()?)),
        None if item.is_pair() => None,
        None => match parse_moves(&vm.print(item, Style::Display).ok()?).ok()?[..] {
            [step @ WrittenMove::Direction(_)] => Some(step),
            _ => None,
        },
    };
    if vm.heap.list_length(answer).is_none() || vm.heap.items(answer).next().and_then(bare).is_none() {
        return Ok(moves(vm, answer)?.into_iter().map(WrittenMove::Whole).collect());
    }
    let refusal = |number, item| {
        Signal::error(format!("move {number} is {}, not a direction or a tile", vm.show(item)))
    };
    (1..)
        .zip(vm.heap.items(answer))
        .map(|(number, item)| bare(item).ok_or_else(|| refusal(number, item)))
        .collect()
}

/// Makes the moves of `answer` on `start`, with the options `#:notation` and `#:goal`.
fn played_on(vm: &mut Vm, start: &Board, answer: Value, options: &[Value]) -> Result<Played> {
    let keywords = Keywords::parse(vm, options, &["notation", "goal"])?;
    let (steps, notation) = (steps(vm, answer)?, notation(vm, &keywords)?);
    // A goal in force of another shape is no reason to refuse moves.
    let goal = keywords
        .goal(vm, start.shape())
        .map(Some)
        .or_else(|error| keywords.get("goal").map_or(Ok(None), |_| Err(error)))?;
    let slip = || likely_slip(start, &steps, notation, goal.as_ref()?);
    let played = play(start, &steps, notation, goal.as_ref())
        .map_err(|error| Signal::error(error).maybe_hint(slip().map(str::to_owned)))?;
    if played.is_in_doubt {
        vm.note("note: a direction was read as the way that the tile slides; for the blank's, add #:notation 'blank")?;
    }
    Ok(played)
}
