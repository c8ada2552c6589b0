//! `mancala man` and `mancala completions`, which are both made from the flags' own help.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

const FILES: &str = ".SH FILES\n\
    Your settings are in \\fI~/.config/mancala\\fR, and your games and progress in\n\
    \\fI~/.local/share/mancala\\fR. \\fBmancala config\\fR prints where they are on this system.\n";

/// One page, with a section for each command.
pub fn print_page(program: Command) -> Result<()> {
    let examples = program.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    let mut output = io::stdout().lock();
    page.render_title(&mut output)?;
    page.render_name_section(&mut output)?;
    page.render_synopsis_section(&mut output)?;
    page.render_options_section(&mut output)?;
    for command in program.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(output, ".SH \"MANCALA {}\"\n{about}.", command.get_name().to_uppercase())?;
        let part = Man::new(command.clone());
        let mut sections = Vec::new();
        part.render_synopsis_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        write!(output, "{}", String::from_utf8(sections)?.replace(".SH ", ".SS "))?;
    }
    let examples = examples.trim_start_matches("Examples:\n").replace('-', "\\-");
    // The list keeps its lines, and the paragraph after it is filled.
    writeln!(output, ".SH EXAMPLES\n.nf\n{}", examples.replacen("\n\n", "\n.fi\n.PP\n", 1))?;
    Ok(write!(output, "{FILES}")?)
}

pub fn print_completions(mut program: Command, shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if it cannot write, so it does not get the real output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "mancala", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
