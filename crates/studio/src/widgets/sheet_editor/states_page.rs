//! The page that lists a sprite's states, and sets the timing of one of them or of a texture.

use twinray_formats::{SheetSettings, SheetState};
use twinray_level::limits::MAX_PERIOD;

use super::SheetContext;
use crate::widgets::button::same_line_or_wrap;
use crate::widgets::row::same_line_tight;
use crate::widgets::transport::seconds;
use crate::widgets::{button, list_entry, note, rename_button, row, tooltip};

/// When the engine plays each of [`SheetState::ENGINE_NAMES`].
const ENGINE_USES: [&str; 6] = [
    "An enemy that stands, or a weapon at rest",
    "An enemy that moves",
    "An enemy that attacks",
    "An enemy that is hurt",
    "An enemy that dies. Its last frame is the corpse",
    "A weapon that is fired",
];

/// `chosen` is the index of the state that is edited. Returns whether that has changed.
pub(super) fn show(ctx: SheetContext<'_>, draft: &mut SheetSettings, chosen: &mut usize) -> bool {
    let (ui, before) = (ctx.ui, *chosen);
    if ctx.is_sprite() {
        for (index, state) in ctx.states(draft).iter().enumerate() {
            if list_entry(ui, index, &state.name, index == *chosen) {
                *chosen = index;
            }
        }
        list_buttons(ctx, draft, chosen);
        ui.separator();
    }
    let state = ctx.played_state(draft, *chosen);
    let ticks = ctx.source.ticks(&state, &ctx.fitted.grid);
    let (mut each, mut looping) = (ticks[0], state.looping);
    let help = "How long every frame is shown. There are 60 ticks a second.";
    if row(ui, "Time a frame", help).unit("ticks").number(&mut each, 1..=MAX_PERIOD) {
        ctx.states_mut(draft)[*chosen].ticks = vec![each];
    }
    let help = "Whether it starts again, or stays on its last frame.";
    if ctx.is_sprite() && row(ui, "Looping", help).flag(&mut looping) {
        ctx.states_mut(draft)[*chosen].looping = looping;
    }
    let total = seconds(ticks.iter().copied().fold(0, u32::saturating_add));
    let varies = if ticks.iter().any(|&it| it != ticks[0]) {
        " Its frames have different times."
    } else {
        ""
    };
    note(ui, &format!("It takes {total}.{varies}"));
    let help =
        "Goes back to the tags and the timing of the image's file, and follows them as it changes.";
    if ctx.source.image_count() > 1
        && !draft.states.is_empty()
        && button(ui, "Use the file's own", help, None)
    {
        (draft.states, *chosen) = (Vec::new(), 0);
    }
    *chosen != before
}

fn list_buttons(ctx: SheetContext<'_>, draft: &mut SheetSettings, chosen: &mut usize) {
    let (ui, states) = (ctx.ui, ctx.states(draft));
    let is_taken = |name: &str| states.iter().any(|state| state.name == name);
    let name = &states[*chosen].name;
    let in_use = ctx.used.get(name).map(|file| format!("{file} uses this state by its name."));
    if button(ui, "Add", "Adds a state.", None) {
        ui.open_popup("add");
    }
    same_line_tight(ui);
    if let Some(name) = rename_button(ui, name, in_use.as_deref(), is_taken) {
        ctx.states_mut(draft)[*chosen].name = name;
    }
    same_line_tight(ui);
    let last = (states.len() == 1).then_some("A sprite needs one state.");
    if button(ui, "Delete", "Deletes the state.", in_use.as_deref().or(last)) {
        ctx.states_mut(draft).remove(*chosen);
        *chosen = chosen.saturating_sub(1);
    }
    same_line_or_wrap(ui, 6.0);
    let first = (*chosen == 0).then_some("It is the first already.");
    if button(ui, "Make first", "The first state is the default.", first) {
        ctx.states_mut(draft)[..=*chosen].rotate_right(1);
        *chosen = 0;
    }

    let Some(_popup) = ui.begin_popup("add") else { return };
    let known =
        SheetState::ENGINE_NAMES.into_iter().zip(ENGINE_USES).filter(|(name, _)| !is_taken(name));
    let other = ("custom", "A state of your own, which you can rename and choose for a thing");
    for (name, help) in known.chain([other]) {
        if ui.selectable(name) {
            ctx.states_mut(draft).push(SheetState::new(name, &states));
            *chosen = states.len();
        }
        tooltip(ui, help);
    }
}
