//! A verdict, for a person to read.

use super::checker::{Inconsistency, Overestimate, Verdict};
use crate::puzzle::{Board, Move};
use crate::report::{draw_board, grouped};

/// Boards with more cells are not drawn.
const MAX_DRAWN_CELLS: usize = 400;

const MOVES_ON_A_LINE: usize = 5;

impl Verdict {
    /// A few paragraphs about the heuristic called `name`, each line ended.
    pub fn describe(&self, name: &str) -> String {
        let (shape, boards) = (self.goal.shape(), grouped(self.boards));
        let mut text = match self.exhaustive {
            true => format!("{name}, on all {boards} solvable {shape} boards"),
            false => format!("{name}, on a sample of {boards} solvable {shape} boards"),
        };
        if self.goal != Board::goal(shape) {
            text += &format!(", for the goal {}", self.goal.brief());
        }
        let passed =
            |proof: &str| if self.exhaustive { format!("yes: {proof}") } else { "no fault found".to_owned() };
        let admissible = match self.overestimates {
            0 => passed("it never overestimates"),
            1 => format!("NO: it overestimates on 1 board, by {}", number(self.greatest_excess)),
            count => format!(
                "NO: it overestimates on {} boards, by up to {}",
                grouped(count),
                number(self.greatest_excess)
            ),
        };
        let consistent = match self.inconsistency {
            None => passed("no move changes it by more than 1"),
            Some(_) => "NO: a move can change it by more than 1".to_owned(),
        };
        let at_goal = if self.is_zero_at_goal() {
            "yes".to_owned()
        } else {
            format!("NO: it is {}", number(self.at_goal))
        };
        let mean =
            format!("{}, where the true distance is {:.2}", decimals(self.mean, 2), self.mean_distance);
        text += &format!(
            "\n  admissible    {admissible}\n  consistent    {consistent}\n  zero at goal  {at_goal}\n  mean          {mean}\n"
        );
        text.extend(self.overestimate.iter().map(Overestimate::describe));
        text.extend(self.inconsistency.iter().map(Inconsistency::describe));
        text + "\n" + self.advice() + "\n"
    }

    fn advice(&self) -> &'static str {
        match (self.is_admissible(), self.is_consistent(), self.exhaustive) {
            (false, ..) => "astar with it may return a longer solution than need be.",
            (true, true, true) => "astar with it always returns a shortest solution.",
            (true, false, true) => {
                "astar with it still returns a shortest solution, unless you use #:prune 'expanded."
            }
            (true, _, false) => {
                "Finding nothing in a sample is no proof: boards up to 3×3 and 2×5 are checked in full."
            }
        }
    }
}

impl Overestimate {
    fn describe(&self) -> String {
        let value = number(self.value);
        let claim = match self.solution.len() {
            0 => format!("It says {value} for the goal itself, which needs no moves:"),
            length => format!("It says {value} for this board, but the true distance is {length}:"),
        };
        let line = |moves: &[Move]| {
            format!("  {}\n", moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
        };
        let solution: String = self.solution.chunks(MOVES_ON_A_LINE).map(line).collect();
        format!("\n{claim}\n{}{solution}", side_by_side(&[&self.board]))
    }
}

impl Inconsistency {
    fn describe(&self) -> String {
        let (before, after, step) = (number(self.before), number(self.after), self.step);
        let mut next = self.board.clone();
        next.move_blank(step.direction.opposite());
        format!(
            "\nIt falls from {before} to {after} with the one move {step}:\n{}",
            side_by_side(&[&self.board, &next])
        )
    }
}

/// Boards of one shape, indented, with arrows between them.
fn side_by_side(boards: &[&Board]) -> String {
    if boards[0].shape().cells() > MAX_DRAWN_CELLS {
        return format!("  ({} is too large to draw)\n", boards[0].brief());
    }
    let drawings: Vec<String> = boards.iter().map(|board| draw_board(board)).collect();
    let drawings: Vec<Vec<&str>> = drawings.iter().map(|drawing| drawing.lines().collect()).collect();
    let height = drawings[0].len();
    let line = |index: usize| {
        let parts: Vec<&str> = drawings.iter().map(|lines| lines[index]).collect();
        format!("  {}\n", parts.join(if index == height / 2 { "  ->  " } else { "      " }))
    };
    (0..height).map(line).collect()
}

fn decimals(value: f64, places: usize) -> String {
    match value {
        f64::INFINITY => "+inf.0".to_owned(),
        1e15.. => format!("{value:.places$e}"),
        _ => format!("{value:.places$}"),
    }
}

/// Short, but never rounded to a whole number that it is not.
pub fn number(value: f64) -> String {
    let rounded = (value * 1e4).round() / 1e4;
    match value {
        1e15.. => decimals(value, 4),
        _ if rounded.fract() == 0.0 => value.to_string(),
        _ => rounded.to_string(),
    }
}
