//! Follows docs/tutorial.md from its own code blocks, and plays the game that it makes.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

const TWINRAY: &str = env!("CARGO_BIN_EXE_twinray");

/// A stand-in for a reader, which runs the commands and edits the files.
struct TutorialRunner {
    folder: PathBuf,
}

impl TutorialRunner {
    /// Runs `program`, which must succeed, and returns standard output and standard error.
    fn run(&self, program: impl AsRef<Path>, args: &str) -> [String; 2] {
        let mut command = Command::new(program.as_ref());
        command.args(args.split(' ')).current_dir(&self.folder);
        let output = command.assert().success().get_output().clone();
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    fn follow(&mut self, block: &str) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "sh" {
            return text.lines().for_each(|line| self.enter(line));
        }
        let (heading, lines) = text.split_once('\n').unwrap();
        let path = self.folder.join(heading.strip_prefix("# ").expect("a block names its file"));
        let old = fs::read_to_string(&path).unwrap_or_default();
        let new = match language {
            "toml" => old + text,
            "diff" => patched(&old, lines),
            _ => panic!("a reader cannot follow a block of {language}"),
        };
        fs::write(path, new).unwrap();
    }

    fn enter(&mut self, line: &str) {
        let (program, args) = line.split_once(' ').unwrap();
        let args = match (program, args.split_once(' ')) {
            ("cd", None) => return self.folder.push(args),
            // Playing would open a window.
            ("twinray", None) => format!("check {args}"),
            ("twinray", Some(("render", _))) => format!("{args} --renderer cpu"),
            ("twinray", _) => args.to_owned(),
            _ => panic!("a reader cannot run `{line}`"),
        };
        let [_, stderr] = self.run(TWINRAY, &args);
        assert!(!stderr.contains("warning"), "`{line}` says {stderr}");
    }
}

/// `text` after a diff whose old lines are in it exactly once.
fn patched(text: &str, diff: &str) -> String {
    let without = |mark| {
        let lines = diff.lines().filter(|line| !line.starts_with(mark));
        String::from_iter(lines.flat_map(|line| [&line[1..], "\n"]))
    };
    assert_eq!(text.matches(&without('+')).count(), 1, "{diff}");
    text.replace(&without('+'), &without('-'))
}

#[test]
fn the_tutorial_makes_a_game_whose_export_can_be_won() {
    let page = super::checkout().join("docs/tutorial.md");
    let mut runner =
        TutorialRunner { folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial") };
    fs::remove_dir_all(&runner.folder).ok();
    fs::create_dir_all(&runner.folder).unwrap();
    for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
        runner.follow(block);
    }

    let program = runner.folder.join(format!("export/play{}", std::env::consts::EXE_SUFFIX));
    let after = |level: &str, inputs: &[&str]| -> Value {
        fs::write(runner.folder.join("inputs"), inputs.join("\n").replace(", ", "\n")).unwrap();
        let args = format!("simulate {level}--inputs inputs --json");
        serde_json::from_str(&runner.run(&program, &args)[0]).unwrap()
    };
    let gatehouse = "43 forward, 43 turn-left, 25 forward, 1 use, 40, 28 forward run, 40 back run, \
                     43 turn-right, 130 forward run, 1 use, 40, 60 forward run, 1 use, 60";
    let to_the_whisper = "200, 60 forward";
    let for_the_key = "1 skip, 20 right, 20 left";
    let through_the_door = "1 use, 240 fire, 140 forward";

    let whisper = after("", &[gatehouse, to_the_whisper]);
    assert!(whisper["level"] == "cellar.toml" && whisper["state"] == "dialog", "{whisper}");
    let cellar = "export/levels/cellar.toml ";
    let locked_out = after(cellar, &[to_the_whisper, "1 skip", through_the_door]);
    assert!(locked_out["x"].as_i64() < Some(5 * 64), "{locked_out}");
    let end = after(cellar, &[to_the_whisper, for_the_key, through_the_door]);
    assert!(end["state"] == "dialog" && end["x"].as_i64() >= Some(9 * 64), "{end}");
    assert_eq!(end["score"], 100, "the hound leaves its treasure");
}
