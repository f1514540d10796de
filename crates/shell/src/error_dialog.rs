//! A dialog for an error that ends the program, where nobody would see it printed.
//!
//! Another process shows it, and this one exits at once with its usual code. So a script that
//! is mistaken for a double click never waits for the dialog.

use std::process::{Command, Stdio};

use crate::escaped;

/// Shows `message` in a dialog called `title`, if the program seems to have no console.
pub fn show_error_without_console(title: &str, message: &str) {
    if !system::has_no_console() {
        return;
    }
    let message: String = escaped(message).chars().take(2000).collect();
    // The first that starts is used. If none does, there is nowhere left to say so.
    system::dialogs(&escaped(title), &message).into_iter().any(|mut dialog: Command| {
        dialog.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().is_ok()
    });
}

/// Shows the dialog, if this process was started only for that, and returns whether it was. Only
/// Windows needs this, since it has no program that shows dialogs.
pub fn run_as_error_dialog() -> bool {
    system::run_as_dialog()
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use std::process::Command;
    use std::{env, io};

    /// The variables that give the dialog's process its title and its message.
    const TEXTS: [&str; 2] = ["TWINRAY_DIALOG_TITLE", "TWINRAY_DIALOG_MESSAGE"];

    /// A program with no console has no standard error, unless its parent redirects that.
    pub(super) fn has_no_console() -> bool {
        io::stderr().as_raw_handle().is_null()
    }

    pub(super) fn dialogs(title: &str, message: &str) -> Option<Command> {
        let mut dialog = Command::new(env::current_exe().ok()?);
        dialog.envs(TEXTS.into_iter().zip([title, message]));
        Some(dialog)
    }

    pub(super) fn run_as_dialog() -> bool {
        let [Ok(title), Ok(message)] = TEXTS.map(env::var) else { return false };
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title(title).set_description(message).show();
        true
    }
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    use std::process::Command;

    /// A desktop passes no arguments, and sends standard error to a log or to nowhere.
    pub(super) fn has_no_console() -> bool {
        let file = io::stderr().as_fd().try_clone_to_owned().map(File::from);
        let is_pipe = file.and_then(|it| it.metadata()).is_ok_and(|it| it.file_type().is_fifo());
        std::env::args_os().len() <= 1 && !io::stderr().is_terminal() && !is_pipe
    }

    pub(super) fn dialogs(title: &str, message: &str) -> Vec<Command> {
        let command = |program: &str, args: &[&str]| {
            let mut command = Command::new(program);
            command.args(args);
            command
        };
        // The words before the message keep it from being read as a flag or as markup.
        let text = format!("Error: {message}");
        if cfg!(target_os = "macos") {
            let script = "on run texts\n\
                display alert (item 2 of texts) message (item 1 of texts) as critical\n\
                end run";
            return vec![command("/usr/bin/osascript", &["-e", script, &text, title])];
        }
        let titled = format!("--title={title}");
        // kdialog reads backslash escapes, and takes a line with a tag in it for HTML.
        let html = format!(
            "<p>{}</p>",
            text.replace('&', "&amp;").replace('<', "&lt;").replace('\\', "&#92;")
        );
        vec![
            command("zenity", &["--error", "--no-markup", &titled, "--text", &text]),
            command("kdialog", &[&titled, "--error", &html]),
            command("xmessage", &["-center", "-title", title, &text]),
        ]
    }

    pub(super) fn run_as_dialog() -> bool {
        false
    }
}
