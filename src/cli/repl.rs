//! The REPL, on a terminal and on a pipe.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, CompletionType, Config, Editor};

use super::brackets::Balance;
use super::editor::SchemeEditor;
use super::session::{Session, read_stdin_line};
use super::status::{FAILURE, say};
use crate::platform::{decode, write_whole};
use crate::scheme::{Signal, Source};

const HISTORY_ENTRIES: usize = 10_000;

const BANNER: &str = concat!(
    "Taquin ",
    env!("CARGO_PKG_VERSION"),
    ". (help) lists the names, Ctrl-D leaves. Try:\n  (search '((1 2 3) (7 X 5) (8 4 6)) astar manhattan -1)"
);

fn history_file() -> Option<PathBuf> {
    std::env::var_os("TAQUIN_HISTORY").map(PathBuf::from).or_else(|| {
        let folder = directories::ProjectDirs::from("", "", "taquin")?.data_local_dir().to_owned();
        std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
    })
}

/// The editor neither reads nor adds to a file with a stray byte in it, so that is made UTF-8 again.
fn mend_history(path: &Path) -> io::Result<()> {
    let bytes = if path.is_file() { std::fs::read(path)? } else { Vec::new() };
    if str::from_utf8(&bytes).is_ok() { Ok(()) } else { write_whole(path, decode(&bytes).as_bytes()) }
}

/// Returns the exit status.
pub fn on_terminal(session: &mut Session) -> u8 {
    converse(session).unwrap_or_else(|error| {
        say(&format!("error: cannot use the terminal: {error}"));
        FAILURE
    })
}

fn converse(session: &mut Session) -> rustyline::Result<u8> {
    // With the output in a file, the prompt and the echo still belong on the terminal.
    let is_redirected = !io::stdout().is_terminal();
    let config = Config::builder()
        .max_history_size(HISTORY_ENTRIES)?
        .completion_type(CompletionType::List)
        .behavior(if is_redirected { Behavior::PreferTerm } else { Behavior::Stdio })
        .build();
    // On these terminals the editor does nothing but print the prompt to standard output.
    let is_plain = std::env::var("TERM").is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&&*term));
    let mut editor = Editor::<SchemeEditor, FileHistory>::with_config(config)?;
    editor.set_helper(Some(SchemeEditor::default()));
    // History is a convenience: the REPL works without a place to keep it.
    let mut history = if session.vm.is_sandboxed() { None } else { history_file() };
    if let Some(path) = &history {
        let _ = (mend_history(path), editor.load_history(path));
    }
    say(BANNER);
    let mut text = String::new();
    let mut line_number = 1;
    loop {
        if let Some(helper) = editor.helper_mut() {
            helper.names = session.vm.known_names().into_iter().map(str::to_owned).collect();
            helper.names.sort_unstable();
            helper.names.dedup();
        }
        let mut prompt = if text.is_empty() { "taquin> " } else { "   ...> " };
        if is_redirected && is_plain {
            io::stderr().write_all(std::mem::take(&mut prompt).as_bytes())?;
        }
        match editor.readline(prompt) {
            Ok(line) => text += &(line + "\n"),
            Err(ReadlineError::Interrupted) => text.clear(),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                say("error: that input is not UTF-8; check the terminal's encoding");
                text.clear();
            }
            Err(ReadlineError::Eof) => return Ok(0),
            Err(error) => return Err(error),
        }
        // On a dumb terminal the editor hands over each line, whole expression or not.
        if text.is_empty() || !Balance::default().is_complete(&text) {
            continue;
        }
        editor.add_history_entry(text.trim_end())?;
        // Appending keeps what another REPL has written meanwhile.
        if let Some(path) = &history
            && let Err(error) = editor.append_history(path)
        {
            say(&format!("note: your input is not being kept in {}: {error}", path.display()));
            history = None;
        }
        // There too, Ctrl-C at the prompt also reaches the signal handler.
        session.vm.watch.clear();
        let source = Source { first_line: line_number, ..Source::new("<repl>", &text) };
        line_number += std::mem::take(&mut text).lines().count();
        if let ControlFlow::Break(status) = session.interact(source) {
            return Ok(status);
        }
    }
}

/// Evaluates each expression as soon as it has arrived. An error does not stop the rest, but shows
/// in the exit status.
pub fn on_pipe(session: &mut Session) -> ControlFlow<u8> {
    let (mut text, mut balance, mut first_line) = (String::new(), Balance::default(), 1);
    loop {
        let mut line = Vec::new();
        if let Err(error) = read_stdin_line(&mut line, &session.vm.watch) {
            if session.vm.watch.is_interrupted() {
                return session.fail(Signal::interrupted());
            }
            say(&format!("error: cannot read the input: {error}"));
            return ControlFlow::Break(FAILURE);
        }
        text += &decode(&line);
        // Past this size the reader refuses the text, so there is no use in waiting for its end.
        let is_too_long = text.len() > 1 << 20 && text.len() > session.vm.heap_limit() / 8;
        if line.is_empty() || is_too_long || balance.is_complete(&text) {
            session.follow(Source { first_line, ..Source::new("<stdin>", &text) })?;
            first_line += text.lines().count();
            (text, balance) = Default::default();
        }
        if line.is_empty() || is_too_long {
            return ControlFlow::Continue(());
        }
    }
}
