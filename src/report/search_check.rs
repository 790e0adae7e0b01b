//! What `check-search` found, as plain facts and as text.

use super::drawing::{draw_board, side_by_side};
use crate::puzzle::Board;

/// The columns that a line of the text may take, after its indent.
const TEXT_WIDTH: usize = 76;

/// The findings of one call of `check-search`, one for each check.
#[derive(Clone, Debug)]
pub struct SearchVerdict {
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Right,
    Wrong,
    /// Another fault hides it, or it could not be seen.
    Unchecked,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// The check's name, such as `astar`.
    pub check: String,
    pub standing: Standing,
    /// What holds; or what happened and what should have; or why it was not checked.
    pub text: String,
    /// A call that shows the fault.
    pub call: Option<String>,
    pub figures: Vec<Figure>,
    /// The error that stopped the program, with its line of source.
    pub error: Option<String>,
    /// Only where the evidence points to one.
    pub cause: Option<String>,
    /// If it is unchecked, the part whose fault hides it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the marker asks"))]
    pub hidden_by: Option<String>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the marker asks"))]
    pub ran_out_of_time: bool,
}

/// A board that the text speaks of.
#[derive(Clone, Debug)]
pub struct Figure {
    pub caption: String,
    pub board: Board,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Standing::Right => "right",
            Standing::Wrong => "wrong",
            Standing::Unchecked => "unchecked",
        }
    }
}

impl SearchVerdict {
    pub fn with_standing(&self, standing: Standing) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.standing == standing)
    }

    /// Such as "2 of 11 checks fail".
    pub fn summary(&self) -> String {
        let all = self.findings.len();
        let wrong = self.with_standing(Standing::Wrong).count();
        let unchecked = self.with_standing(Standing::Unchecked).count();
        let mut summary = match wrong {
            0 if unchecked == 0 => format!("all {all} checks pass"),
            0 => format!("{} of {all} checks pass", all - unchecked),
            1 => format!("1 of {all} checks fails"),
            _ => format!("{wrong} of {all} checks fail"),
        };
        if unchecked > 0 {
            summary += &format!(", and {unchecked} could not be made");
        }
        summary
    }

    /// A line for each check, and then each fault in full, since the end is what stays on the screen.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for finding in &self.findings {
            let remark = if finding.standing == Standing::Wrong { "see below" } else { &finding.text };
            text += &format!("{:<10} {:<18} {remark}\n", finding.standing.word(), finding.check);
        }
        text += &format!("check-search: {}\n", self.summary());
        for finding in self.with_standing(Standing::Wrong) {
            text += &format!("\nWhy the {} check fails:\n", finding.check);
            for line in finding.evidence().into_iter().chain(finding.likely_cause()) {
                text += &format!("  {line}\n");
            }
        }
        text
    }
}

impl Finding {
    /// The call, the boards and what happened, in lines.
    pub fn evidence(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.call.iter().cloned().collect();
        let captioned = |figure: &Figure| format!("{}\n{}", figure.caption, draw_board(&figure.board));
        let drawings: Vec<String> = self.figures.iter().map(captioned).collect();
        lines.extend(side_by_side(&drawings, |_| "   "));
        lines.extend(wrapped(&self.text));
        if let Some(error) = &self.error {
            lines.extend(error.lines().map(str::to_owned));
        }
        lines
    }

    /// In lines, of which there are none if no cause is known.
    pub fn likely_cause(&self) -> Vec<String> {
        self.cause.as_ref().map(|cause| wrapped(&format!("Likely cause: {cause}."))).unwrap_or_default()
    }
}

/// The words, with all that is between brackets as one, so that no board or move is split over two lines.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    text.split(move |character| {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ' ' && depth == 0
    })
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(text) {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= TEXT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
