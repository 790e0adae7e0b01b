//! Documentation that the program makes of itself.

use clap::CommandFactory;

use super::arguments::Arguments;
use crate::Interpreter;

pub fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "taquin", &mut script);
    script
}

/// One page, with a section for each subcommand that has options of its own.
pub fn man_page() -> Vec<u8> {
    let (mut page, command) = (Vec::new(), Arguments::command());
    let rendered = clap_mangen::Man::new(command.clone()).render(&mut page).and_then(|()| {
        command.get_subcommands().filter(|sub| sub.get_arguments().next().is_some()).try_for_each(|sub| {
            let mut options = Vec::new();
            clap_mangen::Man::new(sub.clone()).render_options_section(&mut options)?;
            let heading = format!(".SH \"TAQUIN {}\"", sub.get_name().to_uppercase());
            page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
            Ok(())
        })
    });
    rendered.expect("writing to memory does not fail");
    page
}

/// The text of docs/reference.md.
pub fn reference() -> String {
    let vm = Interpreter::builder().build_machine();
    let mut page = "# Reference\n\nEvery built-in name. `(help name)` shows the same at the REPL, and `taquin reference` prints this page.\n".to_owned();
    for family in vm.catalog.families() {
        page += &format!("\n## {family}\n\n| Name | What it does |\n|---|---|\n");
        for entry in vm.catalog.public_entries().filter(|entry| entry.family == family) {
            let (usage, help) = entry.usage_and_help();
            page += &format!("| `{}` | {} |\n", usage.replace('|', "\\|"), help.replace('|', "\\|"));
        }
    }
    page
}
