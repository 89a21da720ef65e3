use std::io::{self, Write};

use clap_mangen::Man;

use crate::cli::status::Status;

/// Print the man page, which covers every command
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilebase man | man -l -
  tilebase man > ~/.local/share/man/man1/tilebase.1")]
pub(super) struct Arguments {}

pub(super) fn run(command: clap::Command) -> anyhow::Result<Status> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    writeln!(page, ".SH DESCRIPTION")?;
    write_help(&command, &mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Status::Answered)
}

/// Each command's own `--help`, so that one page holds them all and none can differ.
fn write_help(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    writeln!(page, ".nf")?;
    for line in command.clone().term_width(72).render_long_help().to_string().lines() {
        let line = line
            .trim_end()
            .replace('\\', "\\e")
            .replace('-', "\\-")
            .replace('\'', "\\(aq")
            .replace('`', "\\(ga");
        writeln!(page, "\\&{line}")?;
    }
    writeln!(page, ".fi")?;
    for subcommand in command.get_subcommands() {
        writeln!(page, ".SH \"{}\"", subcommand.get_bin_name().unwrap_or_default().to_uppercase())?;
        write_help(subcommand, page)?;
    }
    Ok(())
}
