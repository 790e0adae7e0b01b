//! Replaying the answer of a search that the program wrote.

use super::answers::{Answer, answer_in, as_answer, gives_up, only_part};
use super::question::{BoardQuestion, Question};
use crate::formats::{WrittenMove, play};
use crate::lab::{likely_slip, quick_solution};
use crate::primitives::problems::user_problem::UserProblem;
use crate::primitives::searching::searchable::Searchable;
use crate::primitives::solutions::replay::follow;
use crate::primitives::states::domain::{Domain, PathIn};
use crate::primitives::states::scheme_state::SchemeState;
use crate::puzzle::{Board, Move};
use crate::report::{Cost, SearchRecord, Subject};
use crate::scheme::{Result, Value, Vm};
use crate::search::{Outcome, Solution};

const NO_ANSWER: &str = "it could not be read as moves or as a path; \
    if it holds them, (track name #:answer procedure) picks them out";
const NO_RESULT: &str =
    "it returned nothing; to be checked, it must return its moves and not only print them";
const NO_QUESTION: &str = "no board or problem is among its arguments, so there is nothing to replay it on";

/// Why a result is no solution.
pub enum Shortfall {
    GaveUp,
    Wrong(String),
    Unchecked(String),
}

type Judgement<T> = std::result::Result<T, Shortfall>;

/// Puts the solution in `record`, if `result` is one. For a problem, that runs the problem's procedures.
pub fn judge(
    vm: &mut Vm,
    question: &Question,
    result: Value,
    record: &mut SearchRecord,
) -> Result<Judgement<()>> {
    Ok(match question {
        _ if result == Value::UNSPECIFIED => Err(Shortfall::Unchecked(NO_RESULT.into())),
        Question::Boards(question) => judge_moves(vm, question, answer_in(vm, result), record),
        Question::Problem(problem, start) => {
            // An action may be any value, so a list is taken for actions before it is taken to hold them.
            let part = only_part(vm, result).map(|part| vm.heap.root(part));
            match (judge_actions(vm, problem, start, result, record)?, part) {
                (Err(Shortfall::Unchecked(_)), Some(part)) => {
                    judge_actions(vm, problem, start, part.get(), record)?
                }
                (judgement, _) => judgement,
            }
        }
        Question::Unknown if gives_up(vm, answer_in(vm, result)) => Err(Shortfall::GaveUp),
        Question::Unknown => Err(Shortfall::Unchecked(NO_QUESTION.into())),
    })
}

pub fn board_subject(start: &Board, goal: &Board, moves: Option<Vec<Move>>) -> Subject {
    Subject::Board { start: start.clone(), goal: goal.clone(), prices: None, moves }
}

fn judge_moves(vm: &Vm, question: &BoardQuestion, value: Value, record: &mut SearchRecord) -> Judgement<()> {
    let BoardQuestion { starts, goals, is_goal_in_doubt } = question;
    let mut shortfall = None;
    if let Some(answer) = as_answer(vm, value) {
        for (start, goal) in starts.iter().flat_map(|start| goals.iter().map(move |goal| (start, goal))) {
            match replay(start, &answer, goal, *is_goal_in_doubt) {
                Ok(moves) => {
                    record.outcome = Outcome::Solved;
                    record.cost = Some(Cost::Exact(moves.len().into()));
                    record.shortest = fewest_moves(starts, goal);
                    record.proven_shortest = record.shortest == Some(moves.len());
                    record.subject = board_subject(start, goal, Some(moves));
                    return Ok(());
                }
                Err(found) => shortfall = shortfall.or(Some(found)),
            }
        }
    }
    if !gives_up(vm, value) {
        return Err(shortfall.unwrap_or(Shortfall::Unchecked(NO_ANSWER.into())));
    }
    if !is_goal_in_doubt {
        record.shortest = fewest_moves(starts, &goals[0]);
        if !starts.iter().any(|start| start.can_reach(&goals[0])) {
            record.outcome = Outcome::Unsolvable;
        }
    }
    Err(Shortfall::GaveUp)
}

/// From any of the starts, if that is cheap to find for each.
fn fewest_moves(starts: &[Board], goal: &Board) -> Option<usize> {
    let within_reach = starts.iter().filter(|start| start.can_reach(goal));
    // `None` is less than any length.
    within_reach.map(|start| quick_solution(start, goal).map(|moves| moves.len())).min()?
}

fn replay(start: &Board, answer: &Answer, goal: &Board, is_goal_in_doubt: bool) -> Judgement<Vec<Move>> {
    let steps = match answer {
        Answer::Moves(steps) => steps,
        Answer::Path(boards) => &steps_along(start, boards, goal)?,
    };
    let played = play(start, steps, None, Some(goal));
    let is_legal = played.is_ok();
    let reason = match played {
        Ok(played) if played.end == *goal => return Ok(played.moves),
        Ok(played) => format!("the moves end at {}, and the goal is {}", played.end.brief(), goal.brief()),
        Err(error) => error.to_string(),
    };
    Err(match likely_slip(start, steps, None, goal) {
        Some(slip) => Shortfall::Wrong(format!("{reason}; {slip}")),
        None if is_legal && is_goal_in_doubt => Shortfall::Unchecked(
            "its moves are legal, but its goal was not seen; name its goal test with #:tests, or set current-goal"
                .into(),
        ),
        // Numbers that are no tiles to move may be counts, or the places of the blank.
        None if !is_legal && matches!(steps[0], WrittenMove::Tile(_)) => Shortfall::Unchecked(NO_ANSWER.into()),
        None => Shortfall::Wrong(reason),
    })
}

/// The moves along a path of boards, which may leave out the start.
fn steps_along(start: &Board, boards: &[Board], goal: &Board) -> Judgement<Vec<WrittenMove>> {
    let skipped = usize::from(boards[0] == *start);
    let mut steps = Vec::new();
    let mut before = start;
    for (number, after) in (1..).zip(boards).skip(skipped) {
        let Some((step, _)) = before.successors().find(|(_, next)| next == after) else {
            let reason =
                format!("no move leads from {} to its board {number}, {}", before.brief(), after.brief());
            return Err(match boards {
                // A list that holds just one state is no path.
                [_] => Shortfall::Unchecked(NO_ANSWER.into()),
                [first, ..] if first == goal => Shortfall::Wrong(format!(
                    "{reason}; its boards begin at the goal, so reverse their order"
                )),
                _ => Shortfall::Wrong(reason),
            });
        };
        steps.push(WrittenMove::Whole(step));
        before = after;
    }
    Ok(steps)
}

/// The answer is a list of actions, or a built-in state.
fn judge_actions(
    vm: &mut Vm,
    problem: &UserProblem,
    start: &PathIn<UserProblem>,
    answer: Value,
    record: &mut SearchRecord,
) -> Result<Judgement<()>> {
    let actions = match SchemeState::<UserProblem>::of(vm, answer).map(|state| state.path.actions()) {
        Some(actions) => problem.actions_value(vm, &actions)?,
        None => answer,
    };
    let actions = vm.heap.root(actions);
    let reason = match follow(vm, problem, start.state(), actions.get())? {
        Ok(path) if problem.is_goal(vm, path.state())? => {
            let mut states: Vec<_> = path.prefixes().map(|path| path.state().clone()).collect();
            states.reverse();
            let solution = Solution { states, actions: path.actions(), cost: path.g() };
            record.outcome = Outcome::Solved;
            record.cost = Some(problem.cost(vm, solution.actions.iter(), path.g()));
            record.subject = problem.subject(vm, start.state(), Some(&solution), true)?;
            return Ok(Ok(()));
        }
        Ok(path) => format!("the actions end at {}, which is not a goal", problem.brief(vm, path.state())),
        Err(reason) => reason,
    };
    if gives_up(vm, actions.get()) {
        return Ok(Err(Shortfall::GaveUp));
    }
    // A list is known to be actions if it begins or ends with one that the start allows, and not with the start.
    let mut steps = Vec::new();
    problem.successors(vm, start.state(), &mut steps)?;
    let allowed: Vec<Value> = steps.iter().map(|step| problem.action_value(vm, &step.action)).collect();
    let start_value = problem.value(vm, start.state());
    let items = vm.list(actions.get()).unwrap_or_default();
    let is_an_end =
        |value| items.first().into_iter().chain(items.last()).any(|&end| vm.heap.equal(end, value));
    if allowed.into_iter().any(is_an_end) && !is_an_end(start_value) {
        return Ok(Err(Shortfall::Wrong(reason)));
    }
    Ok(Err(Shortfall::Unchecked(NO_ANSWER.into())))
}
