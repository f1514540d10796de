//! The `twinray-studio` command.

fn main() -> std::process::ExitCode {
    twinray_studio::run()
}
