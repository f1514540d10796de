//! A virtual X display of one test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Long enough for a machine that is busy with much else. No test that passes waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Asks `probe` until it has an answer, or gives up.
pub(crate) fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + PATIENCE;
    while Instant::now() < deadline {
        if let Some(answer) = probe() {
            return Some(answer);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    None
}

/// A child that ends with the test, even one that fails.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|error| missing(command, &error)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

fn missing(command: &Command, error: &std::io::Error) -> ! {
    panic!("cannot run {:?} ({error}); `cargo xtask test` installs it", command.get_program())
}

pub(crate) struct Desktop {
    window_manager: Option<Process>,
    server: Process,
    display: String,
}

impl Desktop {
    pub(crate) const SIZE: (i32, i32) = (800, 500);

    /// With no window manager, so a window is where it asks to be and has focus only when given it.
    pub(crate) fn bare() -> Self {
        let screen = format!("{}x{}x24", Self::SIZE.0, Self::SIZE.1);
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen]);
        let mut server = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(number.ends_with('\n'), "Xvfb did not start");
        Self { window_manager: None, server, display: format!(":{}", number.trim()) }
    }

    pub(crate) fn with_window_manager() -> Self {
        let mut desktop = Self::bare();
        let home = tempfile::tempdir().unwrap();
        let mut openbox = desktop.command("openbox");
        // It runs this once it is ready for windows.
        openbox.args(["--sm-disable", "--startup", "touch ready"]).current_dir(home.path());
        openbox.env("XDG_CONFIG_HOME", home.path()).env("XDG_CACHE_HOME", home.path());
        openbox.env("HOME", home.path()).stdout(Stdio::null()).stderr(Stdio::null());
        desktop.window_manager = Some(Process::spawn(&mut openbox));
        eventually(|| home.path().join("ready").exists().then_some(())).expect("openbox starts");
        desktop
    }

    /// A program that will see this display and no other.
    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    /// What `program` prints, if it succeeds.
    pub(crate) fn run(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let mut command = self.command(program);
        let output = command.args(arguments.split(' ')).output();
        let output = output.unwrap_or_else(|error| missing(&command, &error));
        output.status.success().then_some(output.stdout)
    }

    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        let output = self.run("xdotool", arguments);
        let output = output.unwrap_or_else(|| panic!("`xdotool {arguments}` failed"));
        String::from_utf8_lossy(&output).trim().to_owned()
    }

    /// What the X server has in `window`, as `0x00RRGGBB`.
    pub(crate) fn pixels(&self, window: &str) -> Option<Vec<u32>> {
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

impl Drop for Desktop {
    /// Asks the server to end, so that it removes its socket.
    fn drop(&mut self) {
        self.window_manager = None;
        let request = format!("kill {}", self.server.0.id());
        if Command::new("sh").args(["-c", &request]).status().is_ok_and(|it| it.success()) {
            eventually(|| self.server.0.try_wait().ok().flatten());
        }
    }
}
