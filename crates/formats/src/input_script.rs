//! Input scripts for `twinray simulate`. Each line gives a number of ticks and the actions to hold.

use std::fs::File;
use std::path::Path;

use twinray_fixed::{Angle, Fixed};
use twinray_game::{Buttons, Input};

use crate::document::TextDocument;
use crate::error::{Error, Result, quoted, suggestion};
use crate::vfs::VfsPath;
use crate::windows_names::check_file_or_device;

const MAX_MEBIBYTES: u64 = 16;

/// The change that an action makes to a tick's input.
#[derive(Clone, Copy)]
enum InputEffect {
    Forward(i32),
    Strafe(i32),
    Turn(i32),
    Hold(Buttons),
    Press(Buttons),
    Slot(u8),
}

const ACTIONS: [(&str, InputEffect); 27] = [
    ("forward", InputEffect::Forward(1)),
    ("back", InputEffect::Forward(-1)),
    ("left", InputEffect::Strafe(-1)),
    ("right", InputEffect::Strafe(1)),
    ("turn-left", InputEffect::Turn(-1)),
    ("turn-right", InputEffect::Turn(1)),
    ("run", InputEffect::Hold(Buttons::RUN)),
    ("fire", InputEffect::Hold(Buttons::FIRE)),
    ("jump", InputEffect::Press(Buttons::JUMP)),
    ("crouch", InputEffect::Hold(Buttons::CROUCH)),
    ("use", InputEffect::Press(Buttons::USE)),
    ("next-weapon", InputEffect::Press(Buttons::NEXT_WEAPON)),
    ("previous-weapon", InputEffect::Press(Buttons::PREVIOUS_WEAPON)),
    ("flashlight", InputEffect::Press(Buttons::FLASHLIGHT)),
    ("pause", InputEffect::Press(Buttons::PAUSE)),
    ("restart", InputEffect::Press(Buttons::RESTART)),
    ("cutscene", InputEffect::Press(Buttons::CUTSCENE)),
    ("skip", InputEffect::Press(Buttons::SKIP)),
    ("weapon-1", InputEffect::Slot(1)),
    ("weapon-2", InputEffect::Slot(2)),
    ("weapon-3", InputEffect::Slot(3)),
    ("weapon-4", InputEffect::Slot(4)),
    ("weapon-5", InputEffect::Slot(5)),
    ("weapon-6", InputEffect::Slot(6)),
    ("weapon-7", InputEffect::Slot(7)),
    ("weapon-8", InputEffect::Slot(8)),
    ("weapon-9", InputEffect::Slot(9)),
];

/// A parsed input script: runs of ticks, each with a bitmask of the actions that are held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputScript(Vec<(u64, u32)>);

impl InputScript {
    /// The most ticks in a script: over 46 hours of play.
    pub const MAX_TICKS: u64 = 10_000_000;

    /// Reads a file, or a pipe such as `/dev/stdin`.
    pub fn read(path: &Path) -> Result<Self> {
        let file = VfsPath::Disk(path.into());
        let opened = check_file_or_device(path).and_then(|()| File::open(path));
        let contents = opened.map_err(|cause| Error::unreadable(&file, &cause))?;
        let bytes = file.read_from(contents, MAX_MEBIBYTES)?;
        let document = TextDocument::decode(&file, &bytes)?;
        Self::parse(&document.text).map_err(|(offset, cause)| document.error(offset, cause))
    }

    /// Parses a script. An error has the offset in `text` of the bad word, and a message.
    pub fn parse(text: &str) -> Result<Self, (usize, String)> {
        let (mut runs, mut total) = (Vec::new(), 0_u64);
        let fault = |word: &str, cause| (word.as_ptr().addr() - text.as_ptr().addr(), cause);
        for line in text.split(['\n', '\r']) {
            let mut words = line.split('#').next().unwrap_or(line).split_whitespace();
            let Some(count) = words.next() else { continue };
            if !count.bytes().all(|byte| byte.is_ascii_digit()) {
                let cause = "is not a whole number of ticks; a line is like `60 forward run`";
                return Err(fault(count, format!("{} {cause}", quoted(count))));
            }
            let ticks = count.parse().unwrap_or(u64::MAX);
            total = total.saturating_add(ticks);
            if total > Self::MAX_TICKS {
                return Err(fault(
                    count,
                    format!("this passes the limit of {} ticks", Self::MAX_TICKS),
                ));
            }
            let held = words.try_fold(0, |held, word| {
                let found = ACTIONS.iter().position(|(name, _)| name.eq_ignore_ascii_case(word));
                found.map(|bit| held | 1 << bit).ok_or_else(|| {
                    let advice = suggestion(word, ACTIONS.map(|(name, _)| name));
                    fault(word, format!("there is no action {}; {advice}", quoted(word)))
                })
            })?;
            runs.push((ticks, held));
        }
        Ok(Self(runs))
    }

    /// Each tick's input. As with a key, an action that stays held is pressed only once.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        let ticks = self.0.iter().flat_map(|&(ticks, held)| (0..ticks).map(move |_| held));
        ticks.scan(0, |before, held| Some(input_of(held, held & !std::mem::replace(before, held))))
    }
}

fn input_of(held: u32, pressed: u32) -> Input {
    let mut input = Input::default();
    for (bit, &(_, effect)) in ACTIONS.iter().enumerate().filter(|(bit, _)| held >> bit & 1 != 0) {
        match effect {
            InputEffect::Forward(sign) => input.forward.0 += sign * Fixed::ONE.0,
            InputEffect::Strafe(sign) => input.strafe.0 += sign * Fixed::ONE.0,
            InputEffect::Turn(sign) => {
                input.turn = input.turn + Angle((sign * Input::KEY_TURN.signed()) as u16);
            }
            InputEffect::Hold(button) => input.buttons = input.buttons | button,
            _ if pressed >> bit & 1 == 0 => {}
            InputEffect::Press(button) => input.buttons = input.buttons | button,
            InputEffect::Slot(slot) => input.slot = slot,
        }
    }
    input
}
