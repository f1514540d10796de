//! The open window: its events go to imgui, and the editor's frames come to it.

use std::time::{Duration, Instant};

use glam::IVec2;
use imgui::Context;
use imgui_winit_support::{HiDpiMode, WinitPlatform};
use twinray_fixed::Rgb;
use twinray_shell::{Preference, Screen};
use winit::dpi::LogicalSize;
use winit::event::{Event, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::KeyCode;
use winit::window::{Window, WindowId};

use super::input::{Chords, in_notches, latin_twin};
use super::rhythm::Rhythm;
use crate::paint::{Frame, Mesh, Painter};
use crate::{Editor, Sight};

/// The least and the greatest size that a window opens at, in points.
const SIZES: [[u32; 2]; 2] = [[800, 520], [7680, 4320]];

/// With this variable set, F7 destroys the device, so that a test can see the CPU take over.
const LOSE_DEVICE: &str = "TWINRAY_TEST_LOSE_DEVICE";

pub(super) struct Shown {
    /// It holds textures of the screen's device, so it goes first.
    painter: Painter,
    screen: Screen,
    platform: WinitPlatform,
    chords: Chords,
    rhythm: Rhythm,
    /// The pixels to a point that the font was made for.
    scale: f32,
    title: String,
    /// The monitor's.
    period: Duration,
}

impl Shown {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        preference: Preference,
        context: &mut Context,
        editor: &Editor,
    ) -> anyhow::Result<Self> {
        let monitor =
            event_loop.primary_monitor().map(|it| it.size().to_logical::<u32>(it.scale_factor()));
        let most = monitor.filter(|size| size.width > 0).map_or(SIZES[1], Into::into);
        let size =
            [0, 1].map(|axis| editor.memory.window[axis].min(most[axis]).max(SIZES[0][axis]));
        let attributes = Window::default_attributes()
            .with_title(editor.title())
            .with_inner_size(LogicalSize::<u32>::from(size))
            .with_min_inner_size(LogicalSize::<u32>::from(SIZES[0]))
            .with_maximized(editor.memory.maximised);
        let screen = Screen::open(event_loop, attributes, preference, None)?;
        let mut platform = WinitPlatform::new(context);
        platform.attach_window(context.io_mut(), screen.window(), HiDpiMode::Default);
        Ok(Self {
            painter: Painter::default(),
            period: screen.refresh_period(),
            screen,
            platform,
            chords: Chords::default(),
            rhythm: Rhythm::new(Instant::now()),
            scale: 1.0,
            title: editor.title(),
        })
    }

    pub(super) fn wake(&mut self) {
        self.rhythm.wake();
    }

    pub(super) fn schedule(&self, editor: &Editor) -> ControlFlow {
        match self.rhythm.due(editor.pace(), self.period) {
            Some(due) if due > Instant::now() => return ControlFlow::WaitUntil(due),
            Some(_) => self.screen.window().request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    pub(super) fn handle(
        &mut self,
        event_loop: &ActiveEventLoop,
        window_id: WindowId,
        mut event: WindowEvent,
        context: &mut Context,
        editor: &mut Editor,
    ) -> anyhow::Result<()> {
        let window = self.screen.window();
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
                if event.physical_key == KeyCode::F7 && std::env::var_os(LOSE_DEVICE).is_some() {
                    self.screen.gpu().into_iter().for_each(|gpu| gpu.device().destroy());
                }
                if let Some(key) = latin_twin(event) {
                    context.io_mut().add_key_event(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseWheel { delta, .. } => *delta = in_notches(*delta, self.scale),
            WindowEvent::CloseRequested => editor.ask_to_quit(),
            WindowEvent::DroppedFile(path) => editor.drop_file(path.clone()),
            WindowEvent::Moved(_) => self.period = self.screen.refresh_period(),
            WindowEvent::Resized(size) if size.width > 0 => {
                editor.memory.maximised = window.is_maximized();
                if !editor.memory.maximised {
                    editor.memory.window = size.to_logical::<u32>(window.scale_factor()).into();
                }
            }
            _ => {}
        }
        let is_press =
            matches!(event, WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. });
        self.rhythm.input(Instant::now(), is_press);
        self.chords.prepare(context.io_mut(), &event);
        let event = Event::<()>::WindowEvent { window_id, event };
        self.platform.handle_event(context.io_mut(), window, &event);
        Ok(())
    }

    fn draw(
        &mut self,
        event_loop: &ActiveEventLoop,
        context: &mut Context,
        editor: &mut Editor,
    ) -> anyhow::Result<()> {
        let (elapsed, window) = (self.rhythm.frame(Instant::now()), self.screen.window());
        if window.is_minimized() == Some(true) || window.inner_size().width == 0 {
            // imgui would squeeze the layout into the empty window, and keep it so.
            context.io_mut().update_delta_time(elapsed);
        } else {
            self.fit(context, editor, elapsed);
        }
        editor.set_renderer_name(self.screen.renderer_name());
        let ui = context.new_frame();
        editor.frame(ui);
        self.platform.prepare_render(ui, self.screen.window());
        context.render();

        let probe = editor.probe().map(|point| (point * self.scale).as_ivec2());
        let Sight { scene, is_stale, inset_size, pictures } = editor.sight();
        // The eyedropper alone needs the game view's pixels off the GPU.
        if let Some(scene) = scene.filter(|_| probe.is_some() && self.screen.gpu().is_some()) {
            pictures.game_view(inset_size).pixels =
                self.screen.capture(event_loop, scene, inset_size)?;
        }
        let mut frame = Frame { painter: &mut self.painter, context, pictures, inset_size };
        self.screen.draw_surround(event_loop, scene, is_stale, &mut frame)?;
        if let Some(pixel) = probe {
            let mut colour = [0];
            Mesh::new(frame.context.render(), frame.pictures).paint(&mut colour, pixel, IVec2::ONE);
            editor.set_probed(Rgb(colour[0]));
        }
        if std::mem::replace(&mut self.title, editor.title()) != self.title {
            self.screen.window().set_title(&self.title);
        }
        Ok(())
    }

    /// Gives imgui the window's size and scale, and the time.
    fn fit(&mut self, context: &mut Context, editor: &mut Editor, elapsed: Duration) {
        let scale = self.screen.window().scale_factor() as f32;
        if std::mem::replace(&mut self.scale, scale) != scale {
            editor.set_scale(context, scale);
        }
        // imgui-wgpu multiplies the size by the scale again, and the product must not overshoot.
        let points = |pixels: f32| match pixels / scale {
            points if points * scale > pixels => points.next_down(),
            points => points,
        };
        let io = context.io_mut();
        io.display_size = self.screen.size().as_vec2().to_array().map(points);
        io.display_framebuffer_scale = [scale; 2];
        io.update_delta_time(elapsed);
    }
}
