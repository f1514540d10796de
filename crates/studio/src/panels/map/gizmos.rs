//! The map's gizmos: objects, the links between them, and the selection.

use glam::{IVec2, Vec2};
use lucide_icons::Icon;
use twinray_formats::AssetKind;
use twinray_game::Viewpoint;
use twinray_grid::Rect;
use twinray_level::{Action, Level, LightKind, ThingRole, TileKind};

use super::hit_test::{back_to_front, handles};
use super::painter::{MapPainter, direction_of};
use crate::document::{ObjectId, centre_of, clip_to_level, shift_arrival};
use crate::panels::{PanelContext, labels};
use crate::preview::pose_of;
use crate::theme::{self, colour_of, with_alpha};
use crate::tools::Selection;

/// Draws every gizmo. `camera` is the game view's, or `None` if `level` is not the open level.
pub(super) fn draw(
    ctx: &PanelContext<'_>,
    painter: &MapPainter<'_>,
    level: &Level,
    camera: Option<Viewpoint>,
) {
    let is_open_level = camera.is_some();
    cells(ctx, painter, level);
    ranges(painter, level);
    instance_frames(ctx, painter, level);
    links(painter, level);
    if is_open_level {
        logic_links(ctx, painter);
    }
    if let Some(camera) = camera.map(pose_of) {
        painter.camera(
            painter.transform.point(camera.position),
            camera.angle,
            theme::rgb(0xffffff),
        );
    }
    objects(ctx, painter, level);
    if is_open_level {
        camera_path(ctx, painter);
        selection(ctx, painter);
    }
}

/// Draws locks, push walls and portals' targets.
fn cells(ctx: &PanelContext<'_>, painter: &MapPainter<'_>, level: &Level) {
    let transform = painter.transform;
    let seen = clip_to_level(transform.cells_shown(), level).filter(|_| transform.zoom >= 10.0);
    for cell in seen.into_iter().flat_map(Rect::iter) {
        let centre = transform.point(centre_of(cell));
        match level.tile(cell).map(|tile| &tile.kind) {
            Some(TileKind::Door { latch, .. }) => {
                if let Some(key) = latch.lock.as_ref().and_then(|lock| ctx.rules().keys.get(lock)) {
                    painter.badge(centre, Icon::KeyRound, colour_of(key.colour));
                }
            }
            Some(TileKind::Wall { push: Some(push), .. }) => {
                let end = centre_of(cell + push.toward.step() * push.cells);
                painter.link(centre, transform.point(end), theme::TEXT);
            }
            _ => {}
        }
    }
    for exit in &level.transitions {
        let centre = transform.point(centre_of(exit.cell));
        if transform.zoom >= 14.0 && transform.shows(centre, 100.0) {
            let name = exit.target.rsplit_once('.').map_or(&*exit.target, |(stem, _)| stem);
            let half = painter.ui.calc_text_size(name)[0] / 2.0 + 6.0;
            painter.caption(centre + Vec2::new(-half, transform.zoom / 2.0 + 1.0), name);
        }
    }
    let file = ctx.project.file();
    let other_levels =
        ctx.catalogue.other_levels.values().flatten().filter(|_| std::ptr::eq(level, ctx.level()));
    let shift = ctx.project.unsaved_shift(ctx.document.content());
    for exit in other_levels.flat_map(|other| &other.transitions).filter(|exit| exit.target == file)
    {
        let centre = transform.point(shift_arrival(exit.arrival.position, shift));
        painter.badge(centre, Icon::Orbit, labels::EMITTER);
        painter.arrowhead(
            centre + direction_of(exit.arrival.angle) * 17.0,
            direction_of(exit.arrival.angle),
            7.0,
            labels::EMITTER,
        );
    }
}

/// Draws the radii of lights, the cells of triggers and the cells that actions move.
fn ranges(painter: &MapPainter<'_>, level: &Level) {
    for light in &level.lights {
        let (centre, radius) =
            (painter.transform.point(light.position), painter.transform.length(light.radius));
        let colour =
            with_alpha(colour_of(light.colour), if level.lights.len() > 8 { 0.16 } else { 0.4 });
        painter.ring(centre, radius, colour, 1.0);
        if light.kind == LightKind::Spot {
            for rim in [light.direction - light.half_angle, light.direction + light.half_angle] {
                painter.line(centre, centre + direction_of(rim) * radius, colour, 1.0);
            }
        }
    }
    for area in level.triggers.iter().filter_map(|trigger| trigger.cause.area()) {
        painter.area(area, labels::TRIGGER, 0.14);
    }
    for (_, action) in level.actions() {
        if let Action::MoveHeight(_, movement) = action
            && let Some(area) = clip_to_level(movement.area(), level)
        {
            painter.area(area, labels::EMITTER, 0.0);
        }
    }
}

/// Draws a frame round the parts of each instance. That of the selected one stands out.
fn instance_frames(ctx: &PanelContext<'_>, painter: &MapPainter<'_>, level: &Level) {
    let transform = painter.transform;
    let origins = level.instances.iter().map(|instance| [transform.point(instance.position); 2]);
    let mut frames = Vec::from_iter(origins);
    for (kind, index, id) in level.parts() {
        if let Some(point) = ObjectId::of(kind, index).position(level).map(|at| transform.point(at))
        {
            let [min, max] = &mut frames[id.instance];
            (*min, *max) = (min.min(point), max.max(point));
        }
    }
    let selected = ctx.tools.selection.instance(level).filter(|_| std::ptr::eq(level, ctx.level()));
    let margin = transform.gizmo_radius() + 5.0;
    for (index, [min, max]) in frames.into_iter().enumerate() {
        let colour = if selected == Some(index) { theme::SELECTED } else { labels::PREFAB };
        if transform.shows(min.midpoint(max), min.distance(max) + margin) {
            let frame =
                painter.list.add_rect((min - margin).to_array(), (max + margin).to_array(), colour);
            frame.rounding(4.0).thickness(1.5).build();
        }
    }
}

fn links(painter: &MapPainter<'_>, level: &Level) {
    let link = |from: IVec2, to: IVec2, colour| {
        painter.link(painter.transform.point(from), painter.transform.point(to), colour);
    };
    for thing in &level.things {
        if let Some(binding) = thing.binding {
            link(thing.position, centre_of(binding.door), labels::EMITTER);
        }
        let stops = std::iter::once(&thing.position).chain(&thing.patrol);
        stops
            .zip(&thing.patrol)
            .for_each(|(&from, &to)| link(from, to, with_alpha(theme::ERROR, 0.8)));
    }
}

/// Draws what triggers, dialogs and cutscenes wait for and act on. The selected trigger stands out.
fn logic_links(ctx: &PanelContext<'_>, painter: &MapPainter<'_>) {
    let point = |position: IVec2| painter.transform.point(position);
    for links in &ctx.tools.logic_links {
        let is_selected = links
            .trigger
            .is_some_and(|it| ctx.tools.selection.objects().contains(&ObjectId::Trigger(it)));
        let (hub, colour) =
            (point(links.hub), if is_selected { theme::SELECTED } else { labels::TRIGGER });
        links
            .sources
            .iter()
            .for_each(|&from| painter.link(point(from), hub, with_alpha(colour, 0.6)));
        links.targets.iter().for_each(|&to| painter.link(hub, point(to), colour));
        if painter.transform.shows(hub, 40.0) {
            painter.badge(
                hub,
                if links.trigger.is_some() { Icon::Zap } else { Icon::MessageSquare },
                colour,
            );
        }
    }
}

fn objects(ctx: &PanelContext<'_>, painter: &MapPainter<'_>, level: &Level) {
    let (transform, rules) = (painter.transform, ctx.rules());
    for object in back_to_front(level) {
        let Some(centre) = object
            .position(level)
            .map(|at| transform.point(at))
            .filter(|&at| transform.shows(at, 40.0))
        else {
            continue;
        };
        let arrow = |angle, radius: f32, colour| {
            painter.arrowhead(
                centre + direction_of(angle) * (radius + 8.0),
                direction_of(angle),
                8.0,
                colour,
            );
        };
        match object {
            ObjectId::Start => {
                painter.badge(centre, Icon::Flag, theme::GOOD);
                arrow(level.start.angle, transform.radius_of(object), theme::GOOD);
            }
            ObjectId::Thing(index) => {
                let thing = &level.things[index];
                let role = labels::role(rules, thing);
                let (icon, colour) = labels::role_icon(role);
                match ctx.catalogue.thumbnail(AssetKind::Sprite, &thing.sprite) {
                    Some(thumbnail) if transform.zoom >= 20.0 => {
                        let tint = with_alpha(
                            colour_of(thing.tint),
                            if thing.hidden { 0.45 } else { 1.0 },
                        );
                        painter.sprite_badge(centre, thumbnail, tint, colour);
                    }
                    _ => painter.badge(centre, icon, colour),
                }
                if matches!(role, Some(ThingRole::Enemy(_))) && transform.zoom >= 14.0 {
                    arrow(thing.angle, transform.gizmo_radius(), colour);
                }
            }
            ObjectId::Light(index) => {
                let colour = level.lights[index].colour.max(twinray_fixed::Rgb(0x50_5050));
                painter.badge(centre, Icon::Lightbulb, colour_of(colour));
            }
            ObjectId::Instance(_) => painter.badge(centre, labels::PREFAB_ICON, labels::PREFAB),
            ObjectId::Emitter(_) => painter.badge(centre, Icon::Sparkles, labels::EMITTER),
            ObjectId::Trigger(_) => painter.badge(centre, Icon::Zap, labels::TRIGGER),
        }
    }
}

fn camera_path(ctx: &PanelContext<'_>, painter: &MapPainter<'_>) {
    let (path, colour) = (&ctx.tools.camera_path, theme::rgb(0x26bbff));
    for pair in path.windows(2) {
        painter.line(
            painter.transform.point(pair[0].pose.position),
            painter.transform.point(pair[1].pose.position),
            colour,
            2.0,
        );
    }
    for pose in path.iter().filter(|waypoint| waypoint.is_key).map(|waypoint| waypoint.pose) {
        let (centre, direction) =
            (painter.transform.point(pose.position), direction_of(pose.angle));
        painter.line(centre, centre + direction * 16.0, colour, 1.5);
        painter.arrowhead(centre + direction * 22.0, direction, 8.0, colour);
        painter.disc(centre, 4.0, colour);
    }
}

fn selection(ctx: &PanelContext<'_>, painter: &MapPainter<'_>) {
    let (level, transform) = (ctx.level(), painter.transform);
    if let Selection::Cells(area) = ctx.tools.selection {
        painter.area(area, theme::SELECTED, 0.12);
    }
    for &object in ctx.tools.selection.objects() {
        let Some(centre) = object.position(level).map(|at| transform.point(at)) else { continue };
        painter.ring(centre, transform.radius_of(object) + 2.5, theme::SELECTED, 2.0);
        if let ObjectId::Light(index) = object {
            painter.ring(
                centre,
                transform.length(level.lights[index].radius),
                theme::SELECTED,
                1.0,
            );
        }
    }
    for (point, _) in handles(ctx, &transform) {
        painter.disc(point, 5.5, theme::FIELD);
        painter.disc(point, 4.0, theme::SELECTED);
    }
}
