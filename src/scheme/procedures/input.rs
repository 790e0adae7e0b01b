//! Input ports.

use std::path::Path;

use super::sequences::part;
use crate::platform::decode;
use crate::scheme::data::Kind;
use crate::scheme::data::port::{Input, Stream};
use crate::scheme::host::file_error;
use crate::scheme::read::Reader;
use crate::scheme::{Primitive, Result, Span, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(open-input-string string)", "A port that reads the string.", |vm, a| {
        Ok(open(vm, true, vm.string(a[0])?.into()))
    }),
    primitive("(open-input-bytevector bytevector)", "A port that reads the bytes.", |vm, a| {
        Ok(open(vm, false, part::<u8>(vm, a[0], &[])?.to_vec()))
    }),
    primitive("(open-input-file file)", "A port that reads a text file.", |vm, a| {
        Ok(open(vm, true, decode(&vm.read_file(Path::new(&vm.string(a[0])?))?).into()))
    }),
    primitive("(open-binary-input-file file)", "A port that reads a file's bytes.", |vm, a| {
        Ok(open(vm, false, vm.read_file(Path::new(&vm.string(a[0])?))?))
    }),
    primitive("(read [port])", "The next datum.", |vm, a| reading(vm, a.first(), true, read)),
    primitive("(read-char [port])", "The next character.", |vm, a| {
        reading(vm, a.first(), true, |vm, input| Ok(take_char(vm, input)?.map_or(Value::EOF, Value::from)))
    }),
    primitive("(peek-char [port])", "The next character, left unread.", |vm, a| {
        reading(vm, a.first(), true, |vm, input| Ok(peek_char(vm, input)?.map_or(Value::EOF, Value::from)))
    }),
    primitive("(read-line [port mode])", "The next line, without its end.", |vm, a| {
        reading(vm, a.first(), true, read_line)
    }),
    primitive("(read-string count [port])", "The next characters, up to that many.", |vm, a| {
        let count = vm.natural(a[0])?;
        reading(vm, a.get(1), true, |vm, input| {
            let text =
                (0..count).map_while(|_| take_char(vm, input).transpose()).collect::<Result<String>>()?;
            Ok(if text.is_empty() && count > 0 { Value::EOF } else { vm.heap.string(&text) })
        })
    }),
    primitive("(char-ready? [port])", "Whether reading would not wait.", |vm, a| {
        reading(vm, a.first(), true, |_, input| Ok((!input.is_console || !input.unread().is_empty()).into()))
    }),
    primitive("(u8-ready? [port])", "Whether reading a byte would not wait.", |vm, a| {
        reading(vm, a.first(), false, |_, _| Ok(Value::TRUE))
    }),
    primitive("(read-u8 [port])", "The next byte.", |vm, a| {
        reading(vm, a.first(), false, |_, input| Ok(first_byte(take_bytes(input, 1))))
    }),
    primitive("(peek-u8 [port])", "The next byte, left unread.", |vm, a| {
        reading(vm, a.first(), false, |_, input| Ok(first_byte(input.unread())))
    }),
    primitive("(read-bytevector count [port])", "The next bytes, up to that many.", |vm, a| {
        let count = vm.natural(a[0])?;
        reading(vm, a.get(1), false, |vm, input| match take_bytes(input, count) {
            [] if count > 0 => Ok(Value::EOF),
            bytes => Ok(vm.heap.sequence(Kind::Bytes, bytes)),
        })
    }),
    primitive(
        "(read-bytevector! bytevector [port start end])",
        "Reads bytes into it, and gives their number.",
        |vm, a| {
            let range = vm.range(Kind::Bytes, a[0], a.get(2..).unwrap_or_default())?;
            reading(vm, a.get(1), false, |vm, input| {
                let bytes = take_bytes(input, range.len());
                vm.heap
                    .slice_mut(Kind::Bytes, a[0], range.start..range.start + bytes.len())
                    .unwrap_or_default()
                    .copy_from_slice(bytes);
                Ok(if bytes.is_empty() && !range.is_empty() { Value::EOF } else { bytes.len().into() })
            })
        },
    ),
    primitive("(eof-object)", "What reading gives at the end of the input.", |_, _| Ok(Value::EOF)),
    primitive("(eof-object? x)", "Whether it marks the end of the input.", |_, a| {
        Ok((a[0] == Value::EOF).into())
    }),
];

fn open(vm: &mut Vm, is_textual: bool, bytes: Vec<u8>) -> Value {
    vm.new_port(is_textual, Stream::Input(Input { bytes, ..Input::default() }))
}

fn reading(
    vm: &mut Vm,
    port: Option<&Value>,
    is_text: bool,
    read: impl FnOnce(&mut Vm, &mut Input) -> Result,
) -> Result {
    let value = port.copied().unwrap_or_else(|| vm.parameter(vm.registers.ports[0]));
    let port = vm.port(value)?;
    let mut port = port.borrow_mut();
    let is_usable = port.is_open && port.is_textual == is_text;
    match &mut port.stream {
        Stream::Input(input) if is_usable => read(vm, input),
        _ => Err(vm.wrong_type(
            if is_text { "an open port for text input" } else { "an open port for binary input" },
            value,
        )),
    }
}

/// Adds the console's next line, if this port is the console and there is one.
fn refill(vm: &mut Vm, input: &mut Input) -> Result<bool> {
    let mut line = Vec::new();
    if input.is_console {
        vm.flush()?;
        if let Err(error) = (vm.host.console.input)(&mut line) {
            // The lines of an unfinished datum should not begin the next one.
            input.position = input.bytes.len();
            vm.stop_if_interrupted()?;
            return Err(file_error("read", Path::new("the input"), &error));
        }
        input.bytes.drain(..std::mem::take(&mut input.position));
        vm.reserve(input.bytes.len() + line.len())?;
        input.bytes.extend(decode(&line).bytes());
    }
    Ok(!line.is_empty())
}

fn peek_char(vm: &mut Vm, input: &mut Input) -> Result<Option<char>> {
    if input.unread().is_empty() {
        refill(vm, input)?;
    }
    let unread = input.unread();
    Ok(unread[..unread.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()))
}

fn take_char(vm: &mut Vm, input: &mut Input) -> Result<Option<char>> {
    Ok(peek_char(vm, input)?.inspect(|c| input.position += c.len_utf8()))
}

fn take_bytes(input: &mut Input, count: usize) -> &[u8] {
    let start = input.position;
    input.position += count.min(input.unread().len());
    &input.bytes[start..input.position]
}

fn first_byte(bytes: &[u8]) -> Value {
    bytes.first().map_or(Value::EOF, |&byte| Value::int(byte.into()))
}

fn read_line(vm: &mut Vm, input: &mut Input) -> Result {
    let mut line = String::new();
    loop {
        match take_char(vm, input)? {
            None if line.is_empty() => return Ok(Value::EOF),
            None | Some('\n') => break,
            Some('\r') => {
                input.position += usize::from(input.unread().starts_with(b"\n"));
                break;
            }
            Some(c) => line.push(c),
        }
    }
    Ok(vm.heap.string(&line))
}

fn read(vm: &mut Vm, input: &mut Input) -> Result {
    // Checking all of a long file as UTF-8 for each datum would take quadratic time.
    let mut window = 256;
    loop {
        let is_all = window >= input.unread().len();
        let text = input.unread()[..window.min(input.unread().len())]
            .utf8_chunks()
            .next()
            .map_or("", |chunk| chunk.valid());
        let mut reader = Reader::new(text, input.fold_case || vm.settings.fold_case, vm.heap_limit());
        let result = reader.read();
        let (length, fold_case) = (reader.position(), reader.fold_case);
        let wants_more = result.as_ref().map_or_else(|error| error.is_unfinished, Option::is_none);
        if !is_all && (wants_more || length == text.len()) {
            window *= 4;
        } else if !(wants_more && refill(vm, input)?) {
            input.position += length.min(input.unread().len());
            input.fold_case = fold_case;
            return result
                .map_err(|error| error.in_source(Span::NONE))?
                .map_or(Ok(Value::EOF), |read| vm.value_of_sexp(&read.datum));
        }
    }
}
