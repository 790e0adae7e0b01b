//! Judging heuristics.

use super::convert::{alist, name_of};
use super::goal::with_goal;
use super::judge::Evaluator;
use super::plugin::SchemeCallbacks;
use super::search::search_error;
use super::stats::is_logging;
use super::{Blank, Judge, Keywords, board_value, moves_value, unlogged};
use crate::lab::{self, Course, Sample, Verdict};
use crate::puzzle::{Board, Tile};
use crate::report::{Format, Judged, Log, Race, Study};
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::Outcome;

const KEYWORDS: &[&str] = &["size", "goal", "seed"];

/// The same call gives the same verdict, unless it names another seed.
const SEED: u64 = 1;
const SAMPLES: usize = 100;
const MAX_SAMPLES: usize = 100_000;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(check-heuristic heuristic option ...)",
        "Prints whether a heuristic is admissible and consistent, with a counterexample if not. It tries every solvable \
         board up to 3×3 and 2×5, and a sample of larger ones. Options: `#:size '(rows cols)`, `#:goal`, `#:seed`.",
        |vm, a| {
            let (name, verdict) = check_one(vm, a)?;
            vm.write(&verdict.describe(&name)).map(|()| Value::UNSPECIFIED)
        },
    ),
    primitive(
        "(heuristic-verdict heuristic option ...)",
        "What `check-heuristic` finds, as an association list: `boards`, `exhaustive`, `admissible`, `consistent`, \
         `zero-at-goal`, `overestimates`, `mean`, `counterexample` and `inconsistent-move`.",
        |vm, a| check_one(vm, a).map(|(_, verdict)| verdict_value(vm, &verdict)),
    ),
    primitive(
        "(dominates? first second option ...)",
        "Whether the first heuristic is at least the second on every board that `check-heuristic` tries.",
        dominates,
    ),
    primitive(
        "(compare-heuristics heuristics option ...)",
        "Prints a list of heuristics ranked by the states that `astar` tests with them, beside their verdicts. \
         Options: `#:samples`, `#:format`, and those of `check-heuristic`.",
        compare,
    ),
];

/// What stopped work that has no counts to show.
pub fn stopped(outcome: Outcome) -> Signal {
    match outcome {
        Outcome::Interrupted => Signal::interrupted(),
        _ => {
            Signal::of_kind(ErrorKind::Limit, format!("it reached its {}", outcome.name().replace('-', " ")))
        }
    }
}

/// The boards that heuristics are tried on.
struct Bench {
    goal: Board,
    blank: Blank,
    sample: Sample,
}

impl Bench {
    fn new(vm: &mut Vm, keywords: &Keywords) -> Result<Bench> {
        let (goal, seed) = (keywords.sized_goal(vm)?, keywords.given_seed(vm)?.unwrap_or(SEED));
        vm.flush()?;
        let sample = Sample::new(&goal, seed, &vm.watch).map_err(stopped)?;
        Ok(Bench { goal, blank: Blank::usual(vm), sample })
    }

    fn judge(&self, vm: &mut Vm, heuristic: Value) -> Result<Judge> {
        Judge::resolve(vm, heuristic, &self.goal, self.blank)
    }

    fn run<T>(&self, vm: &mut Vm, body: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        unlogged(vm, |vm| with_goal(vm, &self.goal, self.blank, body))
    }

    fn check(&self, vm: &mut Vm, name: &str, judge: &Judge) -> Result<Verdict> {
        let (evaluator, watch) = (judge.evaluator(vm, &self.goal)?, vm.watch.clone());
        let (is_guarded, mut failed_on) = (vm.has_handler(), None);
        // A handler would get the heuristic's error before we could add the board to it.
        let checked = self.run(vm, |vm| {
            vm.without_handlers(|vm| {
                let mut failure = None;
                let mut estimate = |cells: &[Tile]| {
                    evaluator.estimate(vm, cells).map_err(|signal| {
                        (failure, failed_on) =
                            (Some(signal), Some(Board::from_permutation(self.goal.shape(), cells.into())));
                        Outcome::Interrupted
                    })
                };
                lab::check(&mut estimate, &self.sample, &watch)
                    .map_err(|outcome| failure.unwrap_or_else(|| stopped(outcome)))
            })
        });
        checked.map_err(|signal| match (signal.kind(), signal.message(), failed_on) {
            (Some(kind), Some(message), Some(board)) if is_guarded && kind.is_catchable() => {
                match board.brief() {
                    board if message.contains(&board) => Signal::of_kind(kind, message),
                    board => Signal::of_kind(kind, format!("{name} failed on {board}: {message}")),
                }
            }
            _ => signal,
        })
    }

    fn race(&self, vm: &mut Vm, course: &Course, judge: &Judge) -> Result<Race> {
        self.run(vm, |vm| {
            let evaluator =
                if let Judge::Scheme(lambda) = judge { Evaluator::Scheme(lambda) } else { Evaluator::Zero };
            let mut caller = SchemeCallbacks::new(vm, evaluator, &self.goal, self.blank);
            let race = course.run(judge.guide(), &mut caller).map_err(search_error)?;
            race.ok_or_else(|| caller.failure.unwrap_or_else(Signal::interrupted))
        })
    }

    fn log(&self, vm: &mut Vm, heuristics: Vec<Judged>) {
        if is_logging(vm) {
            let (call, shape) = (vm.call_text().unwrap_or_default(), self.goal.shape());
            vm.state::<Log>().add_study(Study {
                call,
                shape,
                exhaustive: self.sample.is_exhaustive(),
                heuristics,
            });
        }
    }
}

fn heuristic_name(vm: &Vm, heuristic: Value) -> String {
    if super::judge::is_none(heuristic) { "none".to_owned() } else { name_of(vm, heuristic) }
}

fn check_one(vm: &mut Vm, args: &[Value]) -> Result<(String, Verdict)> {
    let keywords = Keywords::parse(vm, &args[1..], KEYWORDS)?;
    let (name, bench) = (heuristic_name(vm, args[0]), Bench::new(vm, &keywords)?);
    let judge = bench.judge(vm, args[0])?;
    let verdict = bench.check(vm, &name, &judge)?;
    bench.log(vm, vec![verdict.judged(&name, None)]);
    Ok((name, verdict))
}

fn verdict_value(vm: &mut Vm, verdict: &Verdict) -> Value {
    let blank = Blank::usual(vm);
    let counterexample =
        verdict.overestimate.as_ref().map_or(Value::FALSE, |found| board_value(vm, &found.board, blank));
    let inconsistent_move = verdict.inconsistency.as_ref().map_or(Value::FALSE, |found| {
        let (board, just_the_move) = (board_value(vm, &found.board, blank), moves_value(vm, &[found.step]));
        vm.heap.cons(board, just_the_move)
    });
    let entries = [
        ("boards", Value::int(verdict.boards as i64)),
        ("exhaustive", verdict.exhaustive.into()),
        ("admissible", verdict.is_admissible().into()),
        ("consistent", verdict.is_consistent().into()),
        ("zero-at-goal", verdict.is_zero_at_goal().into()),
        ("overestimates", Value::int(verdict.overestimates as i64)),
        ("mean", vm.heap.float(verdict.mean)),
        ("counterexample", counterexample),
        ("inconsistent-move", inconsistent_move),
    ];
    alist(vm, &entries)
}

fn dominates(vm: &mut Vm, args: &[Value]) -> Result {
    let keywords = Keywords::parse(vm, &args[2..], KEYWORDS)?;
    let (bench, second) = (Bench::new(vm, &keywords)?, vm.heap.root(args[1]));
    let (first, second) = (bench.judge(vm, args[0])?, bench.judge(vm, second.get())?);
    let (first, second) = (first.evaluator(vm, &bench.goal)?, second.evaluator(vm, &bench.goal)?);
    bench.run(vm, |vm| {
        let (mut failure, watch) = (None, vm.watch.clone());
        let values = |cells: &[Tile]| {
            let both = first.estimate(vm, cells).and_then(|first| Ok((first, second.estimate(vm, cells)?)));
            both.map_err(|signal| {
                failure = Some(signal);
                Outcome::Interrupted
            })
        };
        lab::dominates(values, &bench.sample, &watch)
            .map(Value::from)
            .map_err(|outcome| failure.unwrap_or_else(|| stopped(outcome)))
    })
}

fn compare(vm: &mut Vm, args: &[Value]) -> Result {
    let heuristics =
        vm.expect(vm.list(args[0]).ok().filter(|list| !list.is_empty()), "a list of heuristics", args[0])?;
    let heuristics: Vec<_> = heuristics.into_iter().map(|heuristic| vm.heap.root(heuristic)).collect();
    let keywords = Keywords::parse(vm, &args[1..], &[KEYWORDS, &["samples", "format"]].concat())?;
    let samples = keywords.read(vm, "samples", &format!("a count from 1 to {MAX_SAMPLES}"), |value| {
        vm.natural(value).ok().filter(|count| (1..=MAX_SAMPLES).contains(count))
    })?;
    let (format, seed) = (keywords.format(vm)?, keywords.given_seed(vm)?.unwrap_or(SEED));
    let bench = Bench::new(vm, &keywords)?;
    let course = Course::new(&bench.goal, samples.unwrap_or(SAMPLES), seed, &vm.watch).map_err(stopped)?;
    let mut judged: Vec<Judged> = Vec::new();
    for (place, heuristic) in (1..).zip(&heuristics) {
        let mut name = heuristic_name(vm, heuristic.get());
        if heuristics.iter().filter(|other| heuristic_name(vm, other.get()) == name).count() > 1 {
            name += &format!(" #{place}");
        }
        let judge = bench.judge(vm, heuristic.get())?;
        let verdict = bench.check(vm, &name, &judge)?;
        judged.push(verdict.judged(&name, Some(bench.race(vm, &course, &judge)?)));
    }
    let table = lab::ranking(&mut judged).render(format);
    let caveat = if bench.sample.is_exhaustive() { "" } else { "; a yes is from a sample, and no proof" };
    let caption = format!("Mean states tested by astar on {}{caveat}\n", course.describe(&bench.goal));
    bench.log(vm, judged);
    vm.write(&match format {
        Format::Text => caption + &table,
        Format::Comment => format!(";; {caption}{table}"),
        Format::Markdown => format!("{caption}\n{table}"),
        Format::Csv => table,
    })?;
    Ok(Value::UNSPECIFIED)
}
