//! Files, the clock, the command line, and random numbers.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::platform::{self, Instant, process_time, time_since_1970};
use crate::scheme::expand::FEATURES;
use crate::scheme::host::file_error;
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(file-exists? file)", "Whether there is such a file.", |vm, a| {
        let path = PathBuf::from(vm.string(a[0])?);
        Ok((vm.check_readable(&path).is_ok() && vm.settings.files.exists(&path)).into())
    }),
    primitive("(delete-file file)", "Removes a file.", |vm, a| {
        let path = PathBuf::from(vm.string(a[0])?);
        vm.check_writable(&path)?;
        vm.settings
            .files
            .remove(&path)
            .map(|()| Value::UNSPECIFIED)
            .map_err(|error| file_error("delete", &path, &error))
    }),
    primitive("(command-line)", "The script's name and its arguments, as strings.", |vm, _| {
        let words: Vec<Value> = vm.settings.arguments.iter().map(|word| vm.heap.string(word)).collect();
        Ok(vm.heap.list(&words))
    }),
    primitive(
        "(emergency-exit [status])",
        "Ends the program without leaving its `dynamic-wind`s.",
        |_, a| {
            let status = a
                .first()
                .map_or(0, |&status| status.as_int().map_or(u8::from(!status.is_true()), |n| n as u8));
            Err(Signal::of_kind(ErrorKind::Exit(status), format!("the program exited with status {status}"))
                .unblamed())
        },
    ),
    primitive(
        "(get-environment-variables)",
        "The environment's names and values as pairs; none in the sandbox.",
        |vm, _| {
            let variables =
                platform::environment().into_iter().take(if vm.is_sandboxed() { 0 } else { usize::MAX });
            let pairs = variables.map(|(name, value)| {
                let [name, value] = [name, value].map(|text| vm.heap.string(&text.to_string_lossy()));
                vm.heap.cons(name, value)
            });
            let pairs: Vec<Value> = pairs.collect();
            Ok(vm.heap.list(&pairs))
        },
    ),
    primitive("(features)", "What `cond-expand` finds true.", |vm, _| {
        let features = FEATURES.map(|feature| vm.symbol(feature));
        Ok(vm.heap.list(&features))
    }),
    primitive("(current-second)", "The seconds since 1970 began.", |vm, _| {
        Ok(vm.heap.float(time_since_1970().as_secs_f64()))
    }),
    primitive("(current-jiffy)", "The microseconds since the program began.", |vm, _| {
        Ok(Value::int(vm.host.started.elapsed().as_micros() as i64))
    }),
    primitive("(jiffies-per-second)", "A million.", |_, _| Ok(Value::int(1_000_000))),
    primitive("(runtime)", "The CPU seconds that the program has used.", |vm, _| {
        Ok(vm.heap.float(process_time().as_secs_f64()))
    }),
    primitive("(sleep seconds)", "Waits.", sleep),
    primitive("(collect-garbage)", "Frees unused memory now.", |vm, _| {
        vm.collect_garbage().map(|()| Value::UNSPECIFIED)
    }),
    primitive(
        "(random [limit end])",
        "A random number from 0 up to but without the limit, or 1.0; with two integers, from the first.",
        random,
    ),
    primitive("(random-seed seed)", "Makes `random` repeat the same numbers on every run.", |vm, a| {
        vm.state::<Dice>().0 = ChaCha8Rng::seed_from_u64(vm.integer(a[0])? as u64);
        Ok(Value::UNSPECIFIED)
    }),
];

struct Dice(ChaCha8Rng);

impl Default for Dice {
    fn default() -> Dice {
        // In a browser `RandomState` is the same on every run, and the time is all that differs.
        Dice(ChaCha8Rng::seed_from_u64(RandomState::new().hash_one(time_since_1970())))
    }
}

impl Vm {
    /// A seed for a call that was given none. `random-seed` fixes these too.
    pub fn fresh_seed(&mut self) -> u64 {
        self.state::<Dice>().0.random()
    }
}

fn random(vm: &mut Vm, args: &[Value]) -> Result {
    let (start, end) = match *args {
        [start, end] => (vm.integer(start)?, end),
        [end] if vm.heap.as_float(end).is_none() => (0, end),
        _ => {
            let scale = args.first().map_or(Ok(1.0), |&limit| vm.real(limit))?;
            let fraction: f64 = vm.state::<Dice>().0.random();
            return Ok(vm.heap.float(fraction * scale));
        }
    };
    let end = vm.expect(
        Some(vm.integer(end)?).filter(|&end| end > start),
        &format!("an integer above {start}"),
        end,
    )?;
    Ok(Value::int(vm.state::<Dice>().0.random_range(start..end)))
}

fn sleep(vm: &mut Vm, args: &[Value]) -> Result {
    let length =
        vm.expect(Duration::try_from_secs_f64(vm.real(args[0])?).ok(), "a number of seconds", args[0])?;
    vm.flush()?;
    let start = Instant::now();
    while let Some(left) = length.checked_sub(start.elapsed()) {
        vm.stop_if_interrupted()?;
        platform::sleep(left.min(Duration::from_millis(20)));
    }
    Ok(Value::UNSPECIFIED)
}
