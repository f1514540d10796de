//! The status bar.

use std::time::{Duration, Instant};

use super::PanelContext;
use crate::document::is_fixed_wall;
use crate::theme::{self, Colour};

/// How long a message stays.
const MESSAGE_DURATION: Duration = Duration::from_secs(8);

/// The status bar's message and the renderer's name.
#[derive(Default)]
pub(crate) struct StatusBar {
    pub(crate) renderer: String,
    /// What is going on in the background, which is shown for as long as it does.
    pub(crate) activity: Option<&'static str>,
    message: Option<(String, Colour, Instant)>,
}

impl StatusBar {
    pub(crate) fn info(&mut self, line: &str) {
        self.message = Some((line.into(), theme::TEXT, Instant::now() + MESSAGE_DURATION));
    }

    /// Shows `reason` as a warning, with a capital letter.
    pub(crate) fn warn(&mut self, reason: &str) {
        self.message =
            Some((capitalised(reason), theme::WARNING, Instant::now() + MESSAGE_DURATION));
    }

    pub(crate) fn expiry(&self) -> Option<Instant> {
        self.message.as_ref().map(|message| message.2)
    }

    pub(crate) fn expire(&mut self) {
        self.message.take_if(|message| message.2 <= Instant::now());
    }

    pub(super) fn show(&self, ctx: &PanelContext<'_>) {
        let (ui, size) = (ctx.ui, ctx.level().cells.size());
        ui.set_cursor_pos([10.0, ui.cursor_pos()[1]]);
        if let Some(activity) = self.activity {
            ui.text(activity);
            ui.same_line();
        }
        match &self.message {
            Some((line, colour, _)) => ui.text_colored(*colour, line),
            None if self.activity.is_some() => ui.dummy([0.0; 2]),
            None => {
                ui.text_disabled(super::map::hint(&ctx.tools.tool, ctx.tools.palette.paint_type));
            }
        }
        let saved = if ctx.is_dirty { "Not saved" } else { "Saved" };
        let facts = format!("{} × {} cells     {saved}     {}", size.x, size.y, self.renderer);
        let heights = hovered_heights(ctx);
        let both = heights.as_ref().map(|heights| format!("{heights}     {facts}"));
        let left_of = |text: &String| ui.window_size()[0] - ui.calc_text_size(text)[0] - 10.0;
        let mut choices = [both, heights, Some(facts)].into_iter().flatten();
        if let Some(facts) = choices.find(|it| left_of(it) > ui.item_rect_max()[0] + 20.0) {
            let left = left_of(&facts);
            ui.same_line_with_pos(left);
            ui.text_disabled(facts);
        }
    }
}

/// `sentence` with a capital letter, unless it starts with a file's name.
fn capitalised(sentence: &str) -> String {
    let is_file = sentence.split(' ').next().is_some_and(|word| word.contains('.'));
    let (first, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
    if is_file { sentence.into() } else { first.to_ascii_uppercase() + rest }
}

/// The heights and any damage of the cell that is under the mouse, unless it is a wall.
fn hovered_heights(ctx: &PanelContext<'_>) -> Option<String> {
    let tile = ctx.level().tile(ctx.tools.hovered?).filter(|tile| !is_fixed_wall(tile))?;
    let above = if tile.open_to_sky { "sky" } else { "ceiling" };
    let damage = if tile.damage > 0 { format!(", damage {}", tile.damage) } else { String::new() };
    Some(format!("Floor {}, {above} {}{damage}", tile.floor_height, tile.ceiling_height))
}
