//! The editor's window, which passes events to imgui and draws the editor's frames.

use std::time::{Duration, Instant};

use glam::IVec2;
use imgui::Context;
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use twinray_bundle::Icon;
use twinray_fixed::Rgb;
use twinray_shell::{RenderWindow, RendererPreference, Waker, room_for_window};
use winit::dpi::LogicalSize;
use winit::event::{Event, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::input::{Ime, ModifierSync, follow_in_repeat_delay, in_notches, latin_key};
use super::scheduler::RedrawScheduler;
use crate::ui_render::{Rasteriser, UiFrame, UiRenderer};
use crate::{Editor, FrameOutput};

/// The least and the greatest size that a window opens at, in points.
const SIZES: [[u32; 2]; 2] = [[800, 520], [7680, 4320]];

/// The editor's open window, with its imgui backend and renderer.
pub(super) struct EditorWindow {
    /// It holds textures of the window's device, so it must be dropped first.
    ui_renderer: UiRenderer,
    render_window: RenderWindow,
    platform: WinitPlatform,
    modifier_sync: ModifierSync,
    scheduler: RedrawScheduler,
    /// The scale, in pixels per point, that the font atlas was built for.
    scale: f32,
    title: String,
    ime: Ime,
}

impl EditorWindow {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        preference: RendererPreference,
        wake: Waker,
        context: &mut Context,
        editor: &Editor,
    ) -> anyhow::Result<Self> {
        let most = room_for_window(event_loop).map_or(SIZES[1], Into::into);
        let size =
            [0, 1].map(|axis| editor.preferences.window[axis].min(most[axis]).max(SIZES[0][axis]));
        let attributes = twinray_shell::attributes_with_icon(|side| Icon::default().rgba(side))
            .with_title(editor.title())
            .with_inner_size(LogicalSize::<u32>::from(size))
            .with_min_inner_size(LogicalSize::<u32>::from(SIZES[0]))
            .with_maximized(editor.preferences.maximised);
        let render_window = RenderWindow::open(event_loop, attributes, preference, wake)?;
        let mut platform = WinitPlatform::new(context);
        platform.attach_window(context.io_mut(), render_window.window(), HiDpiMode::Default);
        Ok(Self {
            ui_renderer: UiRenderer::default(),
            ime: Ime::default(),
            render_window,
            platform,
            modifier_sync: ModifierSync::default(),
            scheduler: RedrawScheduler::new(Instant::now()),
            scale: 1.0,
            title: editor.title(),
        })
    }

    pub(super) fn wake(&mut self) {
        self.scheduler.wake();
    }

    /// Asks for the next frame if it is due, and tells the loop how long it may sleep.
    pub(super) fn schedule(
        &mut self,
        event_loop: &ActiveEventLoop,
        editor: &Editor,
    ) -> anyhow::Result<()> {
        event_loop.set_control_flow(ControlFlow::Wait);
        match self.scheduler.due(editor.redraw_needs(), self.render_window.refresh_period()) {
            Some(due) if due > Instant::now() => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due));
            }
            Some(_) => self.render_window.request_frame(event_loop)?,
            None => {}
        }
        Ok(())
    }

    pub(super) fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        window_id: WindowId,
        mut event: WindowEvent,
        context: &mut Context,
        editor: &mut Editor,
    ) -> anyhow::Result<()> {
        let window = self.render_window.window();
        match &mut event {
            _ if window_id != window.id() => return Ok(()),
            WindowEvent::RedrawRequested => return self.draw(event_loop, context, editor),
            // Keys that were already down when the window got the focus were meant for another.
            WindowEvent::KeyboardInput { is_synthetic: true, event, .. }
                if event.state.is_pressed() =>
            {
                return Ok(());
            }
            WindowEvent::KeyboardInput { event, .. } => {
                if let Some(key) = latin_key(event) {
                    context.io_mut().add_key_event(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => *delta = in_notches(*delta, self.scale),
            WindowEvent::CloseRequested => editor.ask_to_quit(),
            WindowEvent::DroppedFile(path) => editor.drop_file(path.clone()),
            WindowEvent::Ime(event) => Ime::type_text(context.io_mut(), event),
            WindowEvent::Resized(size) if size.width > 0 => {
                editor.preferences.maximised = window.is_maximized();
                if !editor.preferences.maximised {
                    editor.preferences.window =
                        size.to_logical::<u32>(self.platform.hidpi_factor()).into();
                }
            }
            _ => {}
        }
        let button_state = match &event {
            WindowEvent::KeyboardInput { event, .. } => Some(event.state),
            WindowEvent::MouseInput { state, .. } => Some(*state),
            _ => None,
        };
        self.scheduler.input(Instant::now(), button_state.is_some());
        button_state.into_iter().for_each(|state| follow_in_repeat_delay(context.io_mut(), state));
        self.modifier_sync.prepare(context.io_mut(), &event);
        if let WindowEvent::CursorMoved { position, .. } = event {
            // The backend would divide by the window's own scale.
            let points = position.to_logical::<f32>(self.platform.hidpi_factor());
            context.io_mut().add_mouse_pos_event(points.into());
            return Ok(());
        }
        let event = Event::<()>::WindowEvent { window_id, event };
        self.platform.handle_event(context.io_mut(), self.render_window.window(), &event);
        Ok(())
    }

    fn draw(
        &mut self,
        event_loop: &ActiveEventLoop,
        context: &mut Context,
        editor: &mut Editor,
    ) -> anyhow::Result<()> {
        self.render_window.begin_frame();
        let (elapsed, window) = (self.scheduler.frame(Instant::now()), self.render_window.window());
        if window.is_minimized() == Some(true) || self.render_window.is_empty() {
            // imgui would squeeze the layout into the empty window, and keep it so.
            context.io_mut().update_delta_time(elapsed);
        } else {
            self.update_display(context, editor, elapsed);
        }
        let renderer = self.render_window.renderer_name();
        editor.set_renderer_name(&renderer);
        let ui = context.new_frame();
        editor.frame(ui);
        self.platform.prepare_render(ui, self.render_window.window());
        context.render();
        self.ime.update(context.io(), self.render_window.window());

        let eyedropper_point =
            editor.eyedropper_point().map(|point| (point * self.scale).as_ivec2());
        let FrameOutput { scene, is_stale, viewport_size, images } = editor.frame_output();
        // Only the eyedropper needs the game view in memory while a GPU holds it.
        if let Some(scene) =
            scene.filter(|_| eyedropper_point.is_some() && self.render_window.presents_on_gpu())
        {
            images.game_view(viewport_size).pixels =
                self.render_window.capture(scene, viewport_size)?;
        }
        let mut frame =
            UiFrame { ui_renderer: &mut self.ui_renderer, context, images, viewport_size };
        self.render_window.draw_with_ui(event_loop, scene, is_stale, &mut frame)?;
        // The status bar names the renderer.
        if renderer != self.render_window.renderer_name() {
            self.scheduler.wake();
        }
        if let Some(pixel) = eyedropper_point {
            let mut colour = [0];
            Rasteriser::new(frame.context.render(), frame.images).paint(
                &mut colour,
                pixel,
                IVec2::ONE,
            );
            editor.set_eyedropper_colour(Rgb(colour[0]));
        }
        editor.add_missing_glyphs(context);
        if std::mem::replace(&mut self.title, editor.title()) != self.title {
            self.render_window.window().set_title(&self.title);
        }
        Ok(())
    }

    /// Gives imgui the window's size and scale, and the time.
    fn update_display(&mut self, context: &mut Context, editor: &mut Editor, elapsed: Duration) {
        // This follows the events. On X11 the window's own scale misses a change of the setting.
        let scale = self.platform.hidpi_factor() as f32;
        if std::mem::replace(&mut self.scale, scale) != scale {
            editor.set_scale(context, scale);
        }
        // imgui-wgpu multiplies the size by the scale again, and the product must not overshoot.
        let points = |pixels: f32| match pixels / scale {
            points if points * scale > pixels => points.next_down(),
            points => points,
        };
        let io = context.io_mut();
        io.display_size = self.render_window.size().as_vec2().to_array().map(points);
        io.display_framebuffer_scale = [scale; 2];
        io.update_delta_time(elapsed);
    }
}
