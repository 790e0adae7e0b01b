//! Seeded random input. `TAQUIN_FUZZ_SECONDS` makes each test go on for that long.

use std::io;
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin::lexpr::Value;
use taquin::{ErrorKind, Interpreter};

/// Runs `case` on the seeds from 0: `count` of them, or as many as the time allows.
pub fn for_seeds(count: u64, mut case: impl FnMut(&mut ChaCha8Rng)) {
    let seconds = std::env::var("TAQUIN_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let start = Instant::now();
    for seed in (0..).take_while(|&seed| seed < count || start.elapsed().as_secs() < seconds) {
        case(&mut ChaCha8Rng::seed_from_u64(seed));
    }
}

fn confined() -> Interpreter {
    let builder = Interpreter::builder().output(io::sink()).errors(io::sink()).sandbox([] as [&str; 0]);
    builder.memory_limit(32 << 20).time_limit(Duration::from_millis(100)).build()
}

/// Whatever a program does, it ends in a value or in an error that can be shown, and the interpreter still works.
fn survives(scheme: &mut Interpreter, program: &str) {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        if let Err(error) = scheme.eval(program) {
            assert!(error.to_string().starts_with("error"));
        }
    }));
    assert!(outcome.is_ok(), "the program was: {program}");
    let after = scheme.eval("42").map(|value| value.as_i64()).map_err(|error| error.kind());
    assert!(
        matches!(after, Ok(Some(42)) | Err(ErrorKind::TimeLimit | ErrorKind::Limit)),
        "{after:?} after {program}"
    );
}

fn text(random: &mut ChaCha8Rng) -> String {
    let tricky: Vec<char> =
        "()[]{}\"'`,@;#|\\. \n\r\t0123456789+-/eixtfu=!:λ“’–\u{a0}\u{feff}\0".chars().collect();
    let char = |random: &mut ChaCha8Rng| {
        if random.random_ratio(1, 20) { random.random() } else { *tricky.choose(random).unwrap() }
    };
    (0..random.random_range(0..12)).map(|_| char(random)).collect()
}

fn datum(random: &mut ChaCha8Rng, depth: usize) -> Value {
    let parts = |random: &mut ChaCha8Rng| {
        (0..random.random_range(0..4)).map(|_| datum(random, depth - 1)).collect::<Vec<_>>()
    };
    match random.random_range(0..if depth == 0 { 8 } else { 11 }) {
        0 => (random.random::<i64>() >> random.random_range(0..64)).into(),
        1 => Some(f64::from_bits(random.random())).filter(|x| x.is_finite()).unwrap_or(0.5).into(),
        2 => random.random::<bool>().into(),
        3 => text(random).chars().next().unwrap_or('a').into(),
        4 => Value::string(text(random)),
        5 => Value::symbol(text(random)),
        6 => Value::keyword(text(random)),
        7 => Value::bytes(text(random).into_bytes()),
        8 => Value::list(parts(random)),
        9 => Value::vector(parts(random)),
        _ => Value::cons(datum(random, depth - 1), datum(random, depth - 1)),
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut scheme = Interpreter::new();
    for_seeds(3_000, |random| {
        if random.random_ratio(1, 1000) {
            scheme = Interpreter::new();
        }
        let datum = datum(random, 3);
        let written = scheme.eval_sexp(&crate::write_call(datum.clone())).unwrap();
        let written = written.as_str().unwrap();
        assert_eq!(
            *scheme.eval(&format!("'{written}")).unwrap_or_else(|error| panic!("{error}")),
            datum,
            "{written}"
        );
    });
}

#[test]
fn random_text_never_panics() {
    for_seeds(100, |random| {
        let mut scheme = confined();
        for _ in 0..30 {
            let text = text(random) + &text(random);
            survives(&mut scheme, &text);
            survives(&mut scheme, &format!("(read (open-input-string {}))", Value::string(text)));
        }
    });
}

const ATOMS: [&str; 46] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "255",
    "100000",
    "4611686018427387903",
    "-4611686018427387904",
    "(expt 10 30)",
    "1/3",
    "0.5",
    "1e308",
    "+inf.0",
    "+nan.0",
    "#t",
    "#f",
    "#\\a",
    "\"\"",
    "\"añ ~a\"",
    "'()",
    "'(1 2 3)",
    "'(1 . 2)",
    "'((a . 1) (b . 2))",
    "'#0=(1 . #0#)",
    "(vector 1 2)",
    "(bytevector 1 200)",
    "'x",
    "x",
    "y",
    "...",
    "else",
    "_",
    "#:goal",
    "#:key",
    "#:seed",
    "(make-hash)",
    "(open-input-string \"a\")",
    "(open-output-string)",
    "'((1 2) (X 3))",
    "'((1 2 3) (7 X 5) (8 4 6))",
    "'((move 3 left))",
    "(lambda x x)",
    "(lambda (x) 1)",
    "astar",
    "manhattan",
];

fn form(random: &mut ChaCha8Rng, names: &[&str], depth: usize) -> String {
    let name = |random: &mut ChaCha8Rng| names.choose(random).unwrap().to_string();
    let parts = |random: &mut ChaCha8Rng| {
        (0..random.random_range(0..5)).map(|_| form(random, names, depth - 1) + " ").collect::<String>()
    };
    match if depth == 3 { 9 } else { random.random_range(0..if depth == 0 { 7 } else { 10 }) } {
        0..6 => ATOMS.choose(random).unwrap().to_string(),
        6 => name(random),
        7 => format!("({})", parts(random)),
        _ => format!("({} {})", name(random), parts(random)),
    }
}

#[test]
fn random_calls_of_every_built_in_never_panic() {
    let rows = include_str!("../../docs/reference.md").lines().filter_map(|line| line.strip_prefix("| `"));
    let names: Vec<&str> =
        rows.filter_map(|row| row.trim_start_matches('(').split([' ', ')', '`']).next()).collect();
    assert!(names.len() > 500);
    for_seeds(100, |random| {
        let mut scheme = confined();
        survives(&mut scheme, "(define x 5) (define y (list 1 2))");
        for _ in 0..100 {
            survives(&mut scheme, &form(random, &names, 3));
        }
    });
}
