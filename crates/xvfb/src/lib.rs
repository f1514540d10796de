//! Private virtual displays, X11 and Wayland, for the window tests and the manual's screenshots. It
//! has no dependencies, because `xtask` is built before anything else.

mod weston;

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub use weston::Weston;

/// A child process that is killed when this is dropped, as when a test fails.
pub struct Process(pub Child);

impl Process {
    /// Starts `command` with no standard input.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::null()).spawn().map(Self).map_err(|error| cannot_run(command, &error))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A running Xvfb server with no window manager. It ends when this is dropped.
pub struct Xvfb {
    server: Process,
    display: String,
}

impl Xvfb {
    /// Starts a server on a free display, and waits until it accepts connections.
    pub fn start((width, height): (i32, i32)) -> io::Result<Self> {
        let screen = format!("{width}x{height}x24");
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
        let mut server = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()))?;
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().expect("it is piped")).read_line(&mut number)?;
        if !number.ends_with('\n') {
            return Err(io::Error::other("Xvfb did not start"));
        }
        Ok(Self { server, display: format!(":{}", number.trim()) })
    }

    /// A command for a program that will see this display and no other.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        // Without this variable, Mesa's search for Wayland complains on standard error.
        command.env("XDG_RUNTIME_DIR", std::env::temp_dir());
        command
    }

    /// Runs `program` with `arguments`, which are separated by spaces. Returns its output, or `None`
    /// if it fails. It panics if the program cannot be started.
    pub fn run(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let mut command = self.command(program);
        let output = command.args(arguments.split(' ')).output();
        let output = output.unwrap_or_else(|error| panic!("{}", cannot_run(&command, &error)));
        output.status.success().then_some(output.stdout)
    }

    /// The pixels that the server has in `window`, as `0x00RRGGBB`.
    pub fn pixels(&self, window: &str) -> Option<Vec<u32>> {
        let dump = self.run("xwd", &format!("-silent -nobdrs -id {window}"))?;
        // The header is big-endian words, and twelve bytes for each colour come after it.
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (width, is_big_endian, bits, row_bytes) =
            (field(4), field(7) == 1, field(11), field(12));
        assert_eq!((bits, row_bytes), (32, width * 4));
        let word = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        let pixels = dump[field(0) + 12 * field(19)..].as_chunks().0;
        Some(pixels.iter().map(|&bytes| word(bytes) & 0xff_ffff).collect())
    }
}

impl Drop for Xvfb {
    /// Sends SIGTERM, because a server that is killed leaves its socket behind.
    fn drop(&mut self) {
        let request = format!("kill {}", self.server.0.id());
        if Command::new("sh").args(["-c", &request]).status().is_ok_and(|it| it.success()) {
            self.server.0.wait().ok();
        }
    }
}

/// Whether all of `image` is somewhere in `screen`. Each comes with the length of its rows.
pub fn contains_image(screen: &[u32], screen_width: usize, image: &[u32], width: usize) -> bool {
    let rows = || image.chunks(width).enumerate();
    let middle = rows().nth(rows().len() / 2).expect("an image has rows");
    let is_at = |start: usize, (y, row): (usize, &[u32])| {
        let rest = screen.get(start + y * screen_width..);
        rest.is_some_and(|rest| rest.first() == row.first() && rest.starts_with(row))
    };
    (0..screen.len()).any(|start| is_at(start, middle) && rows().all(|row| is_at(start, row)))
}

fn cannot_run(command: &Command, error: &io::Error) -> io::Error {
    let program = command.get_program().display();
    io::Error::other(format!("cannot run {program} ({error}); `cargo xtask test` installs it"))
}
