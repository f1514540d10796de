//! Installs both programs as users will, and runs them away from the checkout: once from the last
//! commit with `--git`, and once from the archives that `cargo package` makes for a registry.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, command, run};
use crate::{LICENCES, PROGRAMS, checkout, notices, system, target_folder};

/// The size limit of crates.io.
const MAX_ARCHIVE_BYTES: u64 = 10 << 20;
/// The version of every crate in the workspace.
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The work is done in a temporary folder, which a failure leaves to be looked at.
pub(crate) fn check(is_debug: bool) -> Result<()> {
    system::install(&[system::TO_PLAY, system::TO_EDIT].concat())?;
    notices::check()?;
    let temp = std::env::temp_dir().join(format!("twinray-installs-{}", std::process::id()));
    fs::create_dir(&temp).with_context(|| format!("cannot make {}", temp.display()))?;
    let (packages, target) = (target_folder()?.join("package"), target_folder()?.join("installs"));
    // Cargo may take a crate that it built from an earlier commit's checkout for an up-to-date one.
    let mut clean = cargo("clean --workspace --locked");
    clean.args((!is_debug).then_some("--release")).arg("--target-dir").arg(&target);
    run(clean.current_dir(checkout()))?;
    let install = |root: &Path| {
        let mut install = cargo("install --locked");
        install.args(is_debug.then_some("--debug")).arg("--root").arg(root);
        install.arg("--target-dir").arg(&target).current_dir(&temp);
        install
    };

    let from_archives = temp.join("from-archives");
    unpack(&packages, &temp)?;
    for program in PROGRAMS {
        let folder = temp.join(format!("{program}-{VERSION}"));
        // This points the archive's lock file at the other unpacked crates, and changes nothing else.
        run(cargo("update --workspace").current_dir(&folder))?;
        run(install(&from_archives).arg("--path").arg(folder))?;
    }
    let frame = smoke_test(&from_archives)?;
    let room = use_renderer(&temp, &target, &format!("version = \"{VERSION}\""))?;
    fs::remove_dir_all(temp.join(".cargo"))?;

    let from_git = temp.join("from-git");
    let path = checkout().to_string_lossy().replace('\\', "/");
    let url = format!("file:///{}", path.trim_start_matches('/'));
    run(install(&from_git).args(["--git", &url]).args(PROGRAMS))?;
    ensure!(smoke_test(&from_git)? == frame, "the two installs draw the demo differently");
    ensure!(
        use_renderer(&temp, &target, &format!("git = \"{url}\""))? == room,
        "the two libraries draw differently"
    );
    eprintln!("Both installs play the demo, and make and export a game. Both libraries draw.");
    Ok(fs::remove_dir_all(&temp)?)
}

/// Makes the `archives` and unpacks them in `temp`, where Cargo then takes them for the registry's.
fn unpack(archives: &Path, temp: &Path) -> Result<()> {
    if archives.exists() {
        fs::remove_dir_all(archives)?;
    }
    // Installing them is what verifies them. The two that are left out need crates that no registry has.
    let package =
        "package --workspace --exclude xtask --exclude twinray-web-checks --locked --no-verify";
    run(cargo(package).current_dir(checkout()))?;
    let mut config = String::from("[patch.crates-io]\n");
    for entry in fs::read_dir(archives)? {
        let (archive, file) = entry.map(|it| (it.path(), it.file_name()))?;
        let file = file.to_string_lossy();
        let Some(name) = file.strip_suffix(&format!("-{VERSION}.crate")) else { continue };
        let size = archive.metadata()?.len();
        ensure!(size <= MAX_ARCHIVE_BYTES, "{file} has {size} bytes, too many for a registry");
        run(command("tar -xzf").arg(&archive).current_dir(temp))?;
        let folder = format!("{name}-{VERSION}");
        // Windows may check a link out as a file that holds its target's path.
        for licence in LICENCES {
            let packed = fs::read(temp.join(&folder).join(licence)).unwrap_or_default();
            ensure!(packed == fs::read(checkout().join(licence))?, "{file} lacks {licence}");
        }
        config += &format!("{name}.path = \"{folder}\"\n");
    }
    fs::create_dir(temp.join(".cargo"))?;
    Ok(fs::write(temp.join(".cargo/config.toml"), config)?)
}

/// Runs the example `png` as a new crate in `temp` that takes `twinray-render` from `source`, and gives
/// its picture.
fn use_renderer(temp: &Path, target: &Path, source: &str) -> Result<Vec<u8>> {
    let folder = temp.join("room");
    fs::create_dir_all(folder.join("src"))?;
    fs::copy(checkout().join("crates/render/examples/png.rs"), folder.join("src/main.rs"))?;
    let package = "[package]\nname = \"room\"\nedition = \"2024\"\n[dependencies]";
    let image = "image = { version = \"0.25\", default-features = false, features = [\"png\"] }";
    let renderer = format!("twinray-render = {{ {source}, default-features = false }}");
    fs::write(folder.join("Cargo.toml"), [package, image, &renderer].join("\n"))?;
    run(cargo("run --target-dir").arg(target).current_dir(&folder))?;
    let picture = fs::read(folder.join("room.png"))?;
    fs::remove_dir_all(folder)?;
    Ok(picture)
}

/// Uses the programs that are installed in `root`, and gives a frame of the demo.
fn smoke_test(root: &Path) -> Result<Vec<u8>> {
    let start = |program: PathBuf, args: &str| {
        run(Command::new(program).args(args.split(' ')).current_dir(root))
    };
    let frame = |program: PathBuf, args: &str| -> Result<Vec<u8>> {
        start(
            program,
            &format!("{args} --tick 90 --hud --size 320x180 --renderer cpu -o frame.png"),
        )?;
        let frame = fs::read(root.join("frame.png"))?;
        fs::remove_file(root.join("frame.png"))?;
        Ok(frame)
    };
    let [player, studio] = PROGRAMS.map(|name| root.join("bin").join(name));
    for program in [&player, &studio] {
        let bytes = fs::read(program.with_extension(std::env::consts::EXE_EXTENSION))?;
        let has_hooks = String::from_utf8_lossy(&bytes).contains("TWINRAY_TEST_");
        ensure!(!has_hooks, "{} was built with test hooks", program.display());
    }
    let demo = frame(player.clone(), "render")?;
    ensure!(frame(studio, "--as-player render")? == demo, "Studio draws another demo");
    start(player.clone(), "new game")?;
    start(player.clone(), "export game -o export")?;
    let exported = frame(root.join("export/play"), "render")?;
    ensure!(exported == frame(player, "render game")?, "the export draws another game");
    Ok(demo)
}
