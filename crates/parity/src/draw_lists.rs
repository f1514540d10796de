//! Seeded draw lists.

use glam::IVec2;
use twinray_fixed::{FULL, Rgb};
use twinray_grid::CELL_BITS;
use twinray_scene::{BlendMode, Blit, LightProbe, PostProcess, Scene};

use crate::random::SceneGenerator;

impl SceneGenerator {
    /// Gives `scene` a draw list of `commands` commands, and sometimes a post pass.
    pub(crate) fn draw(&mut self, scene: &mut Scene, commands: u32) {
        scene.draw_list.begin(scene.projection.size());
        scene.draw_list.ramp_black = self.colour().dim(FULL / 4);
        // Many commands are small ones, or the last few would hide all the rest.
        let longest =
            (scene.projection.size().max_element() * 3 / (commands as i32).isqrt().max(1)).max(4);
        for _ in 0..commands {
            self.command(scene, longest);
        }
        let [vignette, flash, fade, lighten, darken] = [FULL, FULL / 2, 12, FULL, FULL]
            .map(|most| self.random.below(most + 1) * u32::from(self.random.one_in(4)));
        let (flash_colour, midtones) = (self.colour(), lighten as i32 - darken as i32);
        scene.draw_list.post = PostProcess { vignette, flash_colour, flash, fade, midtones };
    }

    fn command(&mut self, scene: &mut Scene, longest: i32) {
        let at = scene
            .projection
            .size()
            .map(|side| self.length(side + longest).saturating_sub(longest / 2));
        let size = IVec2::new(self.length(longest), self.length(longest));
        let to = at
            .saturating_add(size * IVec2::new(self.random.pick(&[0, 1, 1, 1]), 1))
            .saturating_sub(IVec2::splat(longest / 2));
        let (blend, colour) = (self.blend(scene), self.colour().dim(FULL / 2));
        let draw_list = &mut scene.draw_list;
        match self.random.below(9) {
            0 => draw_list.rectangle(at, size, blend),
            1 => draw_list.line(at, to, blend),
            2 => draw_list.ring(at, size.x / 2, blend),
            3 => draw_list.disc(at, size.x / 4, blend),
            4 => draw_list.beam(at, to, self.length(8), colour),
            5 => draw_list.glow(at, size.x / 2, colour),
            6 => draw_list.blit(Blit::new(self.texture(), at, size), blend),
            _ => {
                let blit = Blit::new(self.texture(), at, size);
                draw_list.blit(
                    Blit { rotation: self.angle(), mirrored: self.random.one_in(2), ..blit },
                    blend,
                );
            }
        }
    }

    /// Usually from 0 to `longest`, and now and then absurd.
    fn length(&mut self, longest: i32) -> i32 {
        if self.random.one_in(60) {
            let large = self.magnitude(10, 29);
            return self.random.pick(&[i32::MIN, -large, -1, 0, 1, large, i32::MAX]);
        }
        self.random.within(0..=longest)
    }

    fn blend(&mut self, scene: &Scene) -> BlendMode {
        let colour = self.colour();
        let point = self.point_ahead(scene);
        let cell = (point >> CELL_BITS) + self.random.pick(&[0, 0, 0, -2, 1000]);
        let weight = self.random.below(FULL + 1);
        self.random.pick(&[
            BlendMode::Solid(colour),
            BlendMode::Translucent(colour, weight),
            BlendMode::Add(colour.dim(weight)),
            BlendMode::Multiply(colour.mix(Rgb::WHITE, weight)),
            BlendMode::Shaded(colour, LightProbe::Raised(point, colour.0 % 3)),
            BlendMode::Shaded(colour, LightProbe::Floor(cell)),
            BlendMode::Shaded(colour, LightProbe::Around(cell)),
        ])
    }
}
