//! `taquin mark`: its flags, and what it prints.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::flags::seconds;
use super::progress;
use super::status::{FAILURE, INTERRUPTED, Refusal, ReportFile, cannot, print, saw_ctrl_c, say};
use crate::marker::class::Class;
use crate::marker::marks::{Row, one_line};
use crate::marker::rubric::{Rubric, RubricFile};
use crate::marker::run::Marker;
use crate::marker::sandbox::Limits;
use crate::marker::{output, page};
use crate::platform::{MIB, decode};

pub const EXAMPLES: &str = "\
Examples:
  taquin mark homework.scm                  feedback for one student
  taquin mark submissions.zip --csv         a download from Canvas, Blackboard or Moodle
  taquin mark class/ --csv > grades.csv     each Scheme file and each subfolder is a submission
  taquin mark --print-rubric > rubric.scm   to change, and then to give to --rubric";

const DEFAULT_RUBRIC: &str = include_str!("../marker/default-rubric.scm");

/// A longer time limit is none, and would overflow a clock.
const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Args)]
pub struct Mark {
    /// Submissions, or a class in a folder or a zip, such as a course's download
    #[arg(value_name = "FILE-OR-FOLDER", required_unless_present = "print_rubric")]
    paths: Vec<PathBuf>,
    /// Take a folder or a zip as one submission, not as a class
    #[arg(long)]
    whole: bool,
    /// Mark by this rubric [default: that of the 8-puzzle assignment]
    #[arg(long, value_name = "FILE.scm")]
    rubric: Option<PathBuf>,
    /// Print the default rubric, to start another from
    #[arg(long, conflicts_with_all = ["paths", "rubric", "csv", "json", "report"])]
    print_rubric: bool,
    /// Print the grade sheet
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    csv: bool,
    /// Print a line for each submission, in the shape of Gradescope's results.json
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Also write a page with the grade sheet and all the feedback
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Option<PathBuf>,
    /// Give a submission this much CPU time for each check
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5", help_heading = "Limits")]
    time_limit: Duration,
    /// Give a submission this many MiB for each check
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(16..), default_value = "500")]
    #[arg(help_heading = "Limits")]
    memory_limit: u32,
    /// Mark this many at once [default: one for each core, as far as the memory allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Limits")]
    threads: Option<u16>,
}

pub fn run(arguments: &Mark, is_quiet: bool) -> Result<u8, Refusal> {
    if arguments.print_rubric {
        return Ok(print(DEFAULT_RUBRIC.as_bytes()));
    }
    let limits = Limits {
        time: arguments.time_limit.min(YEAR),
        memory: (arguments.memory_limit as usize).saturating_mul(MIB),
    };
    let marker = Marker { rubric: rubric_file(arguments)?, limits };
    let titles = Rubric::load(&marker.rubric)?.titles_after_trial(limits)?;
    let class = Class::find(&arguments.paths, arguments.whole, arguments.rubric.as_deref())?;
    let report = ReportFile::check(arguments.report.as_deref(), class.files.iter().chain(&arguments.rubric))?;
    if let Some(path) = &arguments.report {
        check_replaces_only_marks(path)?;
    }
    for name in &class.passed_over {
        say(&format!("note: {} is not a Scheme file, so it is passed over", one_line(name)));
    }

    let threads = arguments.threads.map_or_else(|| marker.default_threads(), usize::from);
    let bar = progress_bar(class.submissions.len(), is_quiet);
    let rows = marker.mark_class(class.submissions, threads, &progress::watch(true), || bar.inc(1));
    bar.finish_and_clear();
    let status = hand_over(arguments, report, &titles, &rows?);
    Ok(if saw_ctrl_c() { INTERRUPTED } else { status })
}

/// Students hand in reports that Taquin wrote, so it is not enough that the file in the way is one of ours.
fn check_replaces_only_marks(path: &Path) -> Result<(), String> {
    let mut head = Vec::new();
    if path.is_file()
        && File::open(path).and_then(|file| file.take(page::HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && !head.is_empty()
        && !page::is_of_marks(&head)
    {
        return Err(format!(
            "cannot write {}: that would replace a file that is not a page of marks",
            path.display()
        ));
    }
    Ok(())
}

/// Prints the rows, writes the page, and gives the exit status.
fn hand_over(arguments: &Mark, report: Option<ReportFile>, titles: &[String], rows: &[Row]) -> u8 {
    let text = if arguments.csv {
        output::sheet(titles, rows)
    } else if arguments.json {
        rows.iter().map(|row| output::json(row, arguments.whole)).collect()
    } else {
        rows.iter().map(output::feedback).collect()
    };
    let mut status = print(text.as_bytes());
    if let Some(report) = report {
        status = status.max(report.write(&page::html(titles, rows)));
    }
    if saw_ctrl_c() {
        let marked = rows.iter().filter(|row| row.marks.is_ok()).count();
        say(&format!("interrupted: {marked} of {} are marked", rows.len()));
        return status;
    }
    for row in rows.iter().filter(|row| row.marks.is_err()) {
        say(&format!("error: {} is {}", one_line(&row.name), row.note()));
        status = FAILURE;
    }
    status
}

fn rubric_file(arguments: &Mark) -> Result<RubricFile, String> {
    let Some(path) = &arguments.rubric else {
        return Ok(RubricFile { path: "default-rubric.scm".into(), text: DEFAULT_RUBRIC.to_owned() });
    };
    let bytes = fs::read(path).map_err(|error| cannot("read", path, &error))?;
    Ok(RubricFile { path: path.clone(), text: decode(&bytes) })
}

/// It is drawn only on a terminal.
fn progress_bar(submissions: usize, is_quiet: bool) -> ProgressBar {
    let target = if is_quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    let style = ProgressStyle::with_template("marking [{wide_bar}] {pos} of {len}, {elapsed}");
    let bar = ProgressBar::with_draw_target(Some(submissions as u64), target)
        .with_style(style.expect("the template is fixed"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
