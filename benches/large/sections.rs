//! The measurements that are made through the library.

use std::path::Path;
use std::time::Duration;

use taquin::{Board, Heuristic, Method, Options, Prune, SearchResult, Solver, TableSize, Tables};

use super::boards::{Case, Sets, goal, options, origin, seeded};
use super::{Times, batch, peers, timed};

/// Korf and Felner's mean of states generated with 7-8 tables, over 1,000 random boards.
const PUBLISHED_MEAN: u64 = 36_710;

/// The tables that the sections share: in `TAQUIN_CACHE_DIR`, or else under `target`.
pub fn cache_folder() -> std::path::PathBuf {
    std::env::var_os("TAQUIN_CACHE_DIR")
        .map_or_else(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"), Into::into)
}

pub fn ready(side: usize, size: TableSize) -> Solver {
    let solver = Solver::new(Tables::in_folder(cache_folder())).with_table_size(size);
    solver.prepare(&goal(side), size, &Options::default()).unwrap();
    solver
}

struct Run {
    lengths: Vec<usize>,
    generated: u64,
    times: Times,
}

fn run(cases: &[Case], solve: impl Fn(&Board) -> SearchResult) -> Run {
    let (results, times) = timed(|| cases.iter().map(|case| solve(&case.board)).collect::<Vec<_>>());
    let lengths = cases.iter().zip(&results).map(|(case, result)| case.check(result)).collect();
    Run { lengths, generated: results.iter().map(|result| result.counts.generated).sum(), times }
}

fn shortest(cases: &[Case], solver: &Solver, threads: usize) -> Run {
    let options = options(cases[0].board.shape().rows(), threads);
    run(cases, |board| solver.shortest(board, &options).unwrap())
}

fn by_manhattan(cases: &[Case], options: &Options) -> Run {
    run(cases, |board| taquin::search(board, Method::IdaStar, Some(&Heuristic::Manhattan), options).unwrap())
}

pub fn builds(_: &Sets) {
    println!("Building the tables, on all cores");
    println!("{:<16} {:>8} {:>8} {:>10} {:>8}", "", "wall s", "CPU s", "file MiB", "load s");
    use TableSize::{Large, Small, Standard};
    for (side, size) in [(4, Small), (4, Standard), (5, Standard), (4, Large), (5, Large)] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let prepare =
            || Solver::new(Tables::in_folder(folder.path())).prepare(&goal(side), size, &Options::default());
        let ((built, building), (loaded, loading)) = (timed(prepare), timed(prepare));
        built.and(loaded).unwrap();
        let bytes: u64 =
            Tables::in_folder(folder.path()).list().unwrap().iter().map(|table| table.bytes).sum();
        let [wall, cpu, load] = [building.wall, building.cpu, loading.wall].map(|time| time.as_secs_f64());
        let name = format!("{side}×{side} {}", size.name());
        println!("{name:<16} {wall:>8.2} {cpu:>8.2} {:>10.1} {load:>8.3}", bytes as f64 / 1_048_576.0);
    }
    println!("peak memory: {}", batch::peak_memory(std::process::id()));
}

pub fn against_slidy(sets: &Sets) {
    let cases = &sets.four;
    println!("{} {} 4×4 boards, shortest, on one thread", cases.len(), origin(cases));
    let peer = peers::slidy(cases).inspect_err(|problem| println!("no slidy: {problem}")).ok();
    println!("{:<34} {:>8} {:>12} {:>7} {:>9}", "", "seconds", "states", "moves", "speed-up");
    if let Some(peer) = &peer {
        let moves: usize = peer.lengths.iter().sum();
        println!("{:<34} {:>8.3} {:>12} {moves:>7}", "slidy, tables ready", peer.solving.as_secs_f64(), "");
        println!("{:<34} {:>8.3}", "slidy, cold", (peer.tables + peer.solving).as_secs_f64());
    }
    let row = |name: &str, run: Run, time: Duration, is_cold: bool| {
        print!(
            "{name:<34} {:>8.3} {:>12} {:>7}",
            time.as_secs_f64(),
            run.generated,
            run.lengths.iter().sum::<usize>()
        );
        if let Some(peer) = &peer {
            assert_eq!(run.lengths, peer.lengths);
            let theirs = if is_cold { peer.tables + peer.solving } else { peer.solving };
            print!(" {:>8.1}×", theirs.div_duration_f64(time));
        }
        println!();
    };
    for (name, size) in
        [("standard tables ready", TableSize::Standard), ("7-8 tables ready", TableSize::Large)]
    {
        let run = shortest(cases, &ready(4, size), 1);
        let time = run.times.wall;
        row(name, run, time, false);
    }
    // Tables are built on all cores, so it is the CPU time that compares with one thread's.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let run = shortest(cases, &Solver::new(Tables::in_folder(folder.path())), 1);
    let time = run.times.cpu.max(run.times.wall);
    row("cold: empty cache, all CPU time", run, time, true);
}

pub fn states(_: &Sets) {
    let cases = seeded(4, 2, 1000);
    println!(
        "1,000 seeded 4×4 boards; Korf and Felner's 7-8 tables generate {PUBLISHED_MEAN} states a board"
    );
    println!("{:<10} {:>12} {:>12} {:>12}", "tables", "mean states", "mean length", "mean ms");
    for size in [TableSize::Standard, TableSize::Large] {
        let run = shortest(&cases, &ready(4, size), 1);
        let length = run.lengths.iter().sum::<usize>() as f64 / 1000.0;
        println!(
            "{:<10} {:>12} {length:>12.2} {:>12.3}",
            size.name(),
            run.generated / 1000,
            run.times.cpu.as_secs_f64()
        );
    }
}

pub fn against_cpp(sets: &Sets) {
    let cases = &sets.four[..6];
    println!("The first six {} 4×4 boards, IDA* with Manhattan distance, on one thread", origin(cases));
    println!("{:<28} {:>8} {:>12} {:>12} {:>9}", "", "seconds", "states", "M states/s", "speed-up");
    let peer = peers::cpp("ida", cases).inspect_err(|problem| println!("no ida.cpp: {problem}")).ok();
    let row = |name: &str, time: Duration, generated: u64| {
        let (seconds, rate) = (time.as_secs_f64(), generated as f64 / time.as_secs_f64() / 1e6);
        let ratio =
            peer.as_ref().map_or(String::new(), |peer| format!("{:.2}×", peer.time.div_duration_f64(time)));
        println!("{name:<28} {seconds:>8.2} {generated:>12} {rate:>12.0} {ratio:>9}");
    };
    peer.iter().for_each(|peer| row("ida.cpp", peer.time, peer.states));
    for (name, prune) in [("idastar", Prune::Reached), ("idastar #:prune 'parent", Prune::Parent)] {
        let mut options = options(4, 1);
        options.prune = prune;
        let run = by_manhattan(cases, &options);
        peer.iter().for_each(|peer| assert_eq!(run.lengths, peer.lengths));
        row(name, run.times.wall, run.generated);
    }
}

pub fn threads(sets: &Sets) {
    println!("Two threads against one, in seconds: the best of three turns each");
    println!("{:<44} {:>8} {:>8} {:>9}", "", "one", "two", "speed-up");
    let row = |name: &str, turn: &dyn Fn() -> [Duration; 2]| {
        let turns = [turn(), turn(), turn()];
        let [one, two] = [0, 1]
            .map(|index| turns.iter().map(|turn| turn[index].as_secs_f64()).fold(f64::INFINITY, f64::min));
        println!("{name:<44} {one:>8.2} {two:>8.2} {:>8.2}×", one / two);
    };
    let same = |runs: [Run; 2]| {
        assert_eq!(runs[0].lengths, runs[1].lengths);
        runs.map(|run| run.times.wall)
    };
    ready(4, TableSize::Standard);
    let boards = seeded(4, 3, 2000);
    row("`taquin solve`, 2,000 seeded 4×4 boards", &|| {
        [1, 2].map(|threads| batch::time_of(&boards, threads))
    });
    let hard = &sets.four[2..3];
    row("4×4 board 3, Manhattan distance", &|| {
        same([1, 2].map(|threads| by_manhattan(hard, &options(4, threads))))
    });
    if let Some(hard) = sets.easiest_five().get(2..3) {
        let solver = ready(5, TableSize::Standard);
        let name = format!("5×5 board {}, 6-6-6-6 tables", hard[0].number);
        row(&name, &|| same([1, 2].map(|threads| shortest(hard, &solver, threads))));
    }
}

pub fn five_by_five(sets: &Sets) {
    let solver = ready(5, TableSize::Standard);
    let cases = if sets.five.is_empty() { part_solved(&solver) } else { sets.easiest_five() };
    println!("{} {} 5×5 boards, shortest, in CPU seconds on two threads", cases.len(), origin(&cases));
    println!(
        "{:>6} {:>7} {:>16} {:>12} {:>8} {:>12} {:>8} {:>9}",
        "board", "length", "Korf and Felner", "standard", "seconds", "large", "seconds", "speed-up"
    );
    let solvers = [solver, ready(5, TableSize::Large)];
    for case in cases.chunks(1) {
        let [standard, large] = solvers.each_ref().map(|solver| shortest(case, solver, 2));
        let published = case[0].states.map_or(String::new(), |states| states.to_string());
        print!("{:>6} {:>7} {published:>16}", case[0].number, large.lengths[0]);
        for run in [&standard, &large] {
            print!(" {:>12} {:>8.2}", run.generated, run.times.cpu.as_secs_f64());
        }
        println!(" {:>8.2}×", standard.times.cpu.div_duration_f64(large.times.cpu));
    }
}

/// A random 5×5 board can take hours, so these have been taken to 90 moves from the end of a solution.
fn part_solved(solver: &Solver) -> Vec<Case> {
    let advance = |case: Case| {
        let moves = solver.fast(&case.board, &options(5, 1)).unwrap().moves.unwrap();
        Case { board: case.board.after(&moves[..moves.len().saturating_sub(90)]).unwrap(), ..case }
    };
    seeded(5, 4, 5).into_iter().map(advance).collect()
}

pub fn fast(_: &Sets) {
    println!("Short solutions of seeded boards, on one thread, each replayed to the goal");
    println!(
        "{:<8} {:>7} {:>12} {:>11} {:>10}  against the shortest",
        "", "boards", "mean length", "mean ms", "ns a move"
    );
    let solver = Solver::new(Tables::in_memory());
    for (side, count) in [(4, 1000), (5, 100), (7, 50), (10, 20), (30, 5), (100, 1)] {
        let (cases, options) = (seeded(side, 2, count), options(side, 1));
        let run = run(&cases, |board| solver.fast(board, &options).unwrap());
        let (moves, seconds) = (run.lengths.iter().sum::<usize>() as f64, run.times.cpu.as_secs_f64());
        let (name, boards) = (format!("{side}×{side}"), count as f64);
        print!(
            "{name:<8} {count:>7} {:>12.1} {:>11.2} {:>10.0}",
            moves / boards,
            seconds * 1e3 / boards,
            seconds * 1e9 / moves
        );
        if side == 4 {
            let least: usize = shortest(&cases, &ready(4, TableSize::Standard), 1).lengths.iter().sum();
            print!("  {:.3}×", moves / least as f64);
        }
        println!();
    }
}

pub fn within(sets: &Sets) {
    const TIME: Duration = Duration::from_secs(1);
    println!(
        "The shortest solutions found within {TIME:?}, on one thread and with no cached tables, each replayed"
    );
    println!(
        "{:<16} {:>7} {:>10} {:>10} {:>7} {:>11} {:>10}  against the shortest",
        "", "boards", "--fast", "--within", "proven", "most wall s", "mean CPU s"
    );
    let seeded = [(4, 20), (5, 10), (6, 20), (7, 20), (10, 10), (20, 3), (30, 3)]
        .map(|(side, count)| seeded(side, 2, count));
    let solver = Solver::new(Tables::in_memory());
    for cases in [&sets.five].into_iter().chain(&seeded).filter(|cases| !cases.is_empty()) {
        let (shape, count) = (cases[0].board.shape(), cases.len() as f64);
        let options = options(shape.rows(), 1);
        let (mut fast, mut within, mut proven, mut wall, mut cpu) = (0, 0, 0, Duration::ZERO, Duration::ZERO);
        for case in cases {
            let any_length = Case { length: None, ..case.clone() };
            fast += any_length.check(&solver.fast(&case.board, &options).unwrap());
            let (result, times) = timed(|| solver.within(&case.board, TIME, &options).unwrap());
            within += if result.proven_shortest { case } else { &any_length }.check(&result);
            proven += usize::from(result.proven_shortest);
            (wall, cpu) = (wall.max(times.wall), cpu + times.cpu);
        }
        let name = format!("{shape}, {}", origin(cases));
        let [fast, within, cpu] = [fast as f64, within as f64, cpu.as_secs_f64()].map(|sum| sum / count);
        let wall = wall.as_secs_f64();
        print!("{name:<16} {count:>7} {fast:>10.1} {within:>10.1} {proven:>7} {wall:>11.3} {cpu:>10.3}");
        if let Some(least) = cases.iter().map(|case| case.length).sum::<Option<usize>>() {
            print!("  {:.3}× and {:.3}×", fast * count / least as f64, within * count / least as f64);
        }
        println!();
    }
}
