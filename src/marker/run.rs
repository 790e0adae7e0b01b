//! Marking a class: every student on some thread, and each one's work in every way that it can be loaded.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::marks::{CheckMark, Concern, Marks, Note, Remark, Row, first_line, listed, one_line, tamed};
use super::mend::Slip;
use super::plans::{Plan, plans};
use super::program::Program;
use super::rubric::{Obstacle, Rubric, RubricFile};
use super::sandbox::Limits;
use super::students::Submission;
use super::unpack::Files;
use super::work::Work;
use crate::platform::{Deadline, MIB, usable_memory};
use crate::{Options, Watch};

/// A student reads no more notes than these.
const MAX_NOTES: usize = 8;

/// Other ways to mend a text are tried for so many times the limit of one check.
const TIME_LIMITS_FOR_MENDING: u32 = 6;

/// How soon an interruption is noticed.
const WAKE_PERIOD: Duration = Duration::from_millis(50);

pub struct Marker {
    pub rubric: RubricFile,
    pub limits: Limits,
}

/// The marks of one way to load the work.
struct Trial {
    marks: Marks,
    plan: Plan,
    reading_errors: Vec<String>,
}

impl Marker {
    /// One for each core, within half of the usable memory.
    pub fn default_threads(&self) -> usize {
        Options::default().thread_count().min(usable_memory() / 2 / self.limits.memory)
    }

    /// A row for every submission, in their order. `on_row` is called as each one is done.
    ///
    /// If `watch` is interrupted, the rows that are not done say so. An error is the rubric's own fault, and
    /// then nobody has marks. In both cases threads may still be at work, and their results are dropped.
    pub fn mark_class(
        self,
        submissions: Vec<Submission>,
        threads: usize,
        watch: &Watch,
        mut on_row: impl FnMut(),
    ) -> Result<Vec<Row>, String> {
        let interrupted =
            |submission: &Submission| Row::not_marked(&submission.name, "the run was interrupted");
        let mut rows: Vec<Row> = submissions.iter().map(interrupted).collect();
        let shared = Arc::new((self, submissions, AtomicUsize::new(0)));
        let (sender, results) = mpsc::channel();
        for number in 0..threads.clamp(1, rows.len()) {
            let shared = shared.clone();
            let sender = sender.clone();
            let work = move || {
                let (marker, submissions, next) = &*shared;
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(submission) = submissions.get(index) else { return };
                    // Nobody is listening after an interruption.
                    let Ok(()) = sender.send((index, marker.row(submission))) else { return };
                }
            };
            let started = thread::Builder::new().stack_size(8 * MIB).spawn(work);
            // If the system refuses more threads, those that it has allowed do their share.
            if let (0, Err(error)) = (number, started) {
                return Err(format!("cannot start a thread: {error}"));
            }
        }
        drop(sender);
        loop {
            match results.recv_timeout(WAKE_PERIOD) {
                Ok((index, row)) => {
                    rows[index] = row?;
                    on_row();
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(rows),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
            }
            if watch.is_interrupted() {
                for (index, row) in results.try_iter() {
                    rows[index] = row?;
                }
                return Ok(rows);
            }
        }
    }

    fn row(&self, submission: &Submission) -> Result<Row, String> {
        // A fault of Taquin's own must not lose the rest of the class its marks.
        let marked = panic::catch_unwind(AssertUnwindSafe(|| self.mark(submission)));
        let mut row = match marked {
            Ok(Ok(row)) => row,
            Ok(Err(Obstacle::InTheWork(reason))) => Row::not_marked(&submission.name, &reason),
            Ok(Err(Obstacle::InTheRubric(fault))) => {
                let name = one_line(&submission.name);
                return Err(format!("the rubric failed on {name}, so no marks are given: {fault}"));
            }
            Err(_) => Row::not_marked(&submission.name, "Taquin itself failed"),
        };
        if submission.earlier_attempts > 0 {
            let text = format!("only the last of {} attempts is looked at", submission.earlier_attempts + 1);
            row.remarks.push(Remark::new(Concern::Other, &text));
        }
        Ok(row)
    }

    fn mark(&self, submission: &Submission) -> Result<Row, Obstacle> {
        let files = Files::of(submission).map_err(Obstacle::InTheWork)?;
        let work = Work::read(&files, Slip::AtTheEnd, self.limits.memory).map_err(Obstacle::InTheWork)?;
        let best = self.best_mend(&files, &work)?;

        let mut remarks = Vec::from_iter(best.plan.remark.clone());
        remarks.extend(remark_on_given_points(&best.marks));
        // Full marks leave nothing else for the teacher to look into.
        if !best.marks.is_full() {
            remarks.extend(remark_on_time(&best.marks));
            remarks.extend(best.remark_on_reading(&work));
            remarks.extend(remarks_on_files(&files, &work, &best.plan));
        }
        Ok(Row { name: submission.name.clone(), marks: Ok(best.with_notes_for_the_student()), remarks })
    }

    /// The text seldom shows where a bracket has slipped, so the marks decide among the places.
    fn best_mend(&self, files: &Files, first_mend: &Rc<Work>) -> Result<Trial, Obstacle> {
        let mut best = self.best_trial(first_mend)?;
        let mut tried = HashSet::from([first_mend.bare_code()]);
        let time = self.limits.time * TIME_LIMITS_FOR_MENDING;
        let deadline = Deadline::in_cpu_time(time, time);
        for slip in Slip::other_places() {
            if !best.may_be_badly_mended() || deadline.is_past() {
                break;
            }
            let Ok(work) = Work::read(files, slip, self.limits.memory) else { continue };
            if !tried.insert(work.bare_code()) {
                continue;
            }
            match self.best_trial(&work) {
                Ok(trial) => best = best.or_better(trial),
                // A wrong mend can make any program of it.
                Err(Obstacle::InTheWork(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(best)
    }

    fn best_trial(&self, work: &Rc<Work>) -> Result<Trial, Obstacle> {
        let plans = plans(work).map_err(Obstacle::InTheWork)?;
        let mut best = self.trial(work, &plans[0])?;
        for plan in &plans[1..] {
            if !best.marks.is_full() {
                best = best.or_better(self.trial(work, plan)?);
            }
        }
        Ok(best)
    }

    fn trial(&self, work: &Rc<Work>, plan: &Plan) -> Result<Trial, Obstacle> {
        let run = |program: &mut Program| {
            let marks =
                Rubric::load(&self.rubric).map_err(Obstacle::InTheRubric)?.mark(program, self.limits)?;
            let reading_errors = program.reading_errors.clone();
            Ok(Trial { marks, plan: plan.clone(), reading_errors })
        };
        let mut program = Program::new(work, plan);
        let trial = run(&mut program)?;
        match program.with_more_patience() {
            Some(mut program) if !trial.marks.is_full() => Ok(trial.or_better(run(&mut program)?)),
            _ => Ok(trial),
        }
    }
}

impl Trial {
    /// Of two that are equally good, the earlier stays.
    fn or_better(self, later: Trial) -> Trial {
        if later.marks.score() > self.marks.score() { later } else { self }
    }

    /// Whether its text had to be mended, and it fails some check other than one that reports just that.
    fn may_be_badly_mended(&self) -> bool {
        let is_about_reading =
            |check: &&CheckMark| self.reading_errors.iter().any(|error| check.reports(first_line(error)));
        !self.reading_errors.is_empty() && !self.marks.failed_checks().iter().all(is_about_reading)
    }

    fn remark_on_reading(&self, work: &Work) -> Option<Remark> {
        // An upload that has failed leaves an empty file.
        if !work.has_code {
            return Some(Remark::new(Concern::Other, "its Scheme files hold no code"));
        }
        let text = "it is marked as Taquin mended it to read it, which may not be as it was meant";
        self.may_be_badly_mended().then(|| Remark::new(Concern::Other, text))
    }

    /// The marks, with their notes in the order in which they help, and not too many.
    fn with_notes_for_the_student(self) -> Marks {
        let mut marks = self.marks;
        marks.point_effects_to_their_cause();
        let mut notes = Vec::new();
        // A rubric need not have a check that shows these.
        for error in self.reading_errors {
            let summary = first_line(&error).to_owned();
            match marks.checks.iter_mut().find(|check| check.reports(&summary)) {
                Some(check) => check.cause = Some("its text is not a well-formed program".to_owned()),
                None => notes.push(Note { mistake: Some(summary), ..Note::plain(error) }),
            }
        }
        if marks.is_case_folded {
            notes.push(Note::plain("names are read without regard to case, as by --fold-case".to_owned()));
        }
        notes.append(&mut marks.notes);
        notes.sort_by_key(|note| note.mistake.is_none());
        if notes.len() > MAX_NOTES {
            let more = notes.drain(MAX_NOTES..).count();
            notes.push(Note::plain(format!("and {more} more")));
        }
        for note in &mut notes {
            note.text = tamed(&note.text);
            note.mistake = note.mistake.as_deref().map(tamed);
        }
        marks.notes = notes;
        marks
    }
}

fn remark_on_given_points(marks: &Marks) -> Option<Remark> {
    let given = marks.checks.iter().filter(|check| check.is_given());
    let titles: Vec<&str> = given.map(|check| check.title.as_str()).collect();
    if titles.is_empty() {
        return None;
    }
    Some(Remark::new(Concern::Other, &format!("the points for {} are given unchecked", listed(&titles))))
}

fn remark_on_time(marks: &Marks) -> Option<Remark> {
    let late_checks = marks.checks.iter().filter(|check| check.ran_out_of_time && check.fault.is_some());
    let mut places: Vec<&str> = late_checks.map(|check| check.title.as_str()).collect();
    if marks.notes.iter().any(|note| note.ran_out_of_time) {
        places.insert(0, "loading");
    }
    if places.is_empty() {
        return None;
    }
    Some(Remark::new(Concern::Time, &format!("ran out of time in {}", listed(&places))))
}

/// Signs that the marks may not be for all of the work.
fn remarks_on_files(files: &Files, work: &Work, plan: &Plan) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut unused = files.that_may_hold_code();
    unused.retain(|&name| !work.files_in_use.contains(name));
    if !unused.is_empty() {
        remarks.push(format!("there may be more code in {}, which is not marked", listed(&unused)));
    }
    let mut missing = Vec::new();
    for file in work.reached_from(&plan.roots) {
        missing.extend(work.sources[file].missing_files.iter().map(String::as_str));
    }
    if !missing.is_empty() {
        remarks.push(format!("its files do not include {}, which it loads", listed(&missing)));
    }
    remarks.iter().map(|text| Remark::new(Concern::Other, text)).collect()
}
