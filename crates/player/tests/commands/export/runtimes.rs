//! Finding runtimes, and refusing the wrong ones.

use super::*;

const RUNTIME: &str = "runtimes/windows/twinray.exe";

#[test]
fn a_wrong_runtime_is_refused_with_the_way_to_get_the_right_one() {
    let folder = folder();
    let player = windows_program(&stamps("player plain"));
    let reading = |reads| windows_program(&stamps("player plain").replace(Stamp::READS, reads));
    let cases = [
        (windows_program("another program"), "is not a Twinray player"),
        (stamps("player").into_bytes(), "is not a Twinray player"),
        (fs::read(folder.path("runtimes/macos/twinray")).unwrap(), "for macOS, not for Windows"),
        (windows_program("<twinray-stamp player 9.8.7>"), "is from Twinray 9.8.7"),
        (windows_program(&stamps("player studio")), "is Studio"),
        (reading(""), "may be unable to read the game"),
        (reading("<twinray-stamp reads 1>"), "may be unable to read the game"),
    ];
    for (runtime, cause) in cases {
        folder.write(RUNTIME, runtime);
        let stderr = export(&folder, "-o out --target windows", 1);
        assert!(stderr.contains(cause) && stderr.contains("release archives"), "{stderr}");
    }
    for length in [0x480, 0x5ff] {
        folder.write(RUNTIME, &player[..length]);
        assert!(export(&folder, "-o out --target windows", 1).contains("is damaged"));
    }
    let stderr = export(&folder, "-o out --target web", 1);
    assert!(stderr.contains("no runtime for the web") && stderr.contains("cargo xtask web"));
    fs::remove_dir_all(folder.path("runtimes")).unwrap();
    assert!(export(&folder, "-o out", 1).contains("runtimes: there is no such folder"));
    assert!(!folder.path("out").exists());
}

#[test]
fn runtimes_are_found_beside_the_program_and_in_cargos_target_folder() {
    let folder = folder();
    let target = if cfg!(windows) { "macos" } else { "windows" };
    let export_with = |program: &str, code: i32| {
        let program = format!("{program}{}", std::env::consts::EXE_SUFFIX);
        if !folder.path(&program).exists() {
            fs::create_dir_all(folder.path(&program).parent().unwrap()).unwrap();
            copy_player(&folder.path(&program));
        }
        folder.run(program, &["export", "game", "-o", "out", "--target", target], code);
    };
    export_with("release/twinray", 1);
    folder.write("CACHEDIR.TAG", "");
    export_with("release/twinray", 0);
    fs::remove_file(folder.path("CACHEDIR.TAG")).unwrap();
    fs::rename(folder.path("runtimes"), folder.path("release/runtimes")).unwrap();
    export_with("release/twinray", 0);
}

#[test]
fn a_game_with_its_own_code_exports_only_a_build_of_that_code() {
    struct OwnCode;
    impl twinray::Game for OwnCode {}

    let folder = folder();
    let is_exported = |runtime: &str| {
        let [game, out, runtime] = ["game", "out", runtime].map(|name| folder.path(name));
        let flags = ["export", "--target=windows", "-o"].map(PathBuf::from);
        let args = flags.into_iter().chain([out, game, "--runtime".into(), runtime]);
        twinray::run_with_args(OwnCode, args) == std::process::ExitCode::SUCCESS
    };
    folder.write("other.exe", windows_program(&(stamps("player") + "other::Game")));
    let own = stamps("player") + std::any::type_name::<OwnCode>();
    folder.write("own.exe", windows_program(&own));
    assert_eq!(["runtimes", "other.exe", "own.exe"].map(is_exported), [false, false, true]);
}
