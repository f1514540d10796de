//! The debug log's line for each presented frame. The window tests read it.

use twinray_view::View;

use crate::play::player_core::PlayerCore;

pub(super) fn log_frame(core: &PlayerCore, renderer: &str, has_mouse: bool) {
    let (simulation, shown) =
        (core.presentation.simulation(), core.presentation.presenter.snapshot());
    log::debug!(
        "frame tick={} run={} level={} x={} y={} angle={} pitch={} flashlight={} rounds={} \
         width={} height={} playing={} mouse={has_mouse} isometric={} look={:?} \
         renderer={renderer} | {} | {}",
        simulation.state().tick,
        core.ticks_run,
        simulation.prepared().file,
        shown.eye.x,
        shown.eye.y,
        shown.angle.0,
        shown.pitch.0,
        shown.flashlight,
        simulation.state().player.rounds(&simulation.prepared().rules),
        core.size.x,
        core.size.y,
        core.is_playing(),
        shown.view == View::Isometric,
        core.settings().look,
        core.menu().map(|menu| menu.selection_text()).unwrap_or_default(),
        core.banner.text().map_or("", |(text, _)| text),
    );
}
