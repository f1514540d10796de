//! The size of the crate without its GPU.
#![cfg(target_os = "linux")]

use std::collections::BTreeSet;
use std::process::Command;

#[test]
fn without_the_gpu_there_are_at_most_35_dependencies() {
    let arguments =
        "tree --offline -p twinray-render --no-default-features --edges normal,build --prefix none";
    let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap().stdout;
    let tree = String::from_utf8(tree).unwrap();
    let names = BTreeSet::from_iter(tree.lines().skip(1).filter_map(|line| line.split(' ').next()));
    assert!(
        names.contains("twinray-cpu") && !names.contains("wgpu") && names.len() <= 35,
        "{names:?}"
    );
}
