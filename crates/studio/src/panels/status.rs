//! The line at the foot of the window.

use std::time::{Duration, Instant};

use super::Desk;
use crate::theme::{self, Colour};

/// How long a message stays.
const LIFE: Duration = Duration::from_secs(8);

#[derive(Default)]
pub(crate) struct Status {
    pub(crate) renderer: String,
    message: Option<(String, Colour, Instant)>,
}

impl Status {
    pub(crate) fn say(&mut self, line: &str) {
        self.message = Some((line.into(), theme::TEXT, Instant::now() + LIFE));
    }

    /// Says why something was not done.
    pub(crate) fn object(&mut self, reason: &str) {
        // A reason may begin with a file's name, which has to stay as it is.
        let is_file = reason.split(' ').next().is_some_and(|word| word.contains('.'));
        let mut letters = reason.chars();
        let first =
            letters.next().map(|first| if is_file { first } else { first.to_ascii_uppercase() });
        self.message = Some((
            first.into_iter().chain(letters).collect(),
            theme::WARNING,
            Instant::now() + LIFE,
        ));
    }

    pub(crate) fn expiry(&self) -> Option<Instant> {
        self.message.as_ref().map(|message| message.2)
    }

    pub(crate) fn expire(&mut self) {
        self.message.take_if(|message| message.2 <= Instant::now());
    }

    pub(super) fn show(&self, desk: &Desk<'_>) {
        let (ui, size) = (desk.ui, desk.level().cells.size());
        ui.set_cursor_pos([10.0, ui.cursor_pos()[1]]);
        match &self.message {
            Some((line, colour, _)) => ui.text_colored(*colour, line),
            None => ui.text_disabled(super::map::hint(&desk.hand.tool, desk.hand.palette.material)),
        }
        let saved = if desk.is_dirty { "Not saved" } else { "Saved" };
        let facts = format!("{} × {} cells     {saved}     {}", size.x, size.y, self.renderer);
        let left = ui.window_size()[0] - ui.calc_text_size(&facts)[0] - 10.0;
        if left > ui.item_rect_max()[0] + 20.0 {
            ui.same_line_with_pos(left);
            ui.text_disabled(facts);
        }
    }
}
