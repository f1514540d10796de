//! The start of the web runtime, which takes the place of the command line. It can only play, and
//! its game is the page's.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::Parser;
use twinray_shell::page;

use crate::hooks::GameHooks;
use crate::play::PlayArgs;

/// The flags that the page's address may give, as in `?renderer=cpu`.
const QUERY_FLAGS: [&str; 3] = ["renderer", "look", "view"];

/// The program's own arguments, and then the page's, which override them.
#[derive(Parser)]
#[command(name = "twinray", no_binary_name = true, args_override_self = true)]
struct WebArgs {
    #[command(flatten)]
    play: PlayArgs,
}

pub(crate) fn run(hooks: GameHooks, args: impl Iterator<Item = OsString>) -> ExitCode {
    page::install_hooks();
    let mut args = args.peekable();
    args.next_if(|first| first == "play");
    let flag = |name: &&str| Some(format!("--{name}={}", page::parameter(name)?).into());
    let parsed = WebArgs::try_parse_from(args.chain(QUERY_FLAGS.iter().filter_map(flag)));
    let parsed = parsed.map_err(|usage| {
        let message = usage.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default();
        anyhow!("{}", cause.trim_start_matches("error: "))
    });
    match parsed.and_then(|WebArgs { play }| play.run(hooks)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            page::refuse(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
