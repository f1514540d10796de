//! The benchmark scenes that are part of the program.

use std::path::Path;

use clap::ValueEnum;
use twinray_benches::{self as benches, ParticleBenchmark};
use twinray_level::Level;
use twinray_scene::Look;

use super::workload::SceneSource;

/// A benchmark scene that is part of the program.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum BuiltInScene {
    /// The demo's first level, which changes with the demo
    Demo,
    /// 64 dynamic lights with shadows, and 256 sprites
    Lit,
    /// 1024x1024 cells, 1,024 lights and 16,384 sprites
    Huge,
    /// The same pictures as `huge`, in a level of 32x32 cells
    Small,
    /// `lit` in the isometric view
    Isometric,
    /// 10,000 particles on screen, which move a tick in each frame
    Particles,
    /// 24x24 cells, 64x64 textures, 19 sprites and no lights
    Plain,
    /// `lit` with ten times the sprites, the others out of sight
    MoreSprites,
    /// `lit` with ten times the lights, the others out of sight
    MoreLights,
    /// The first level of 0.1.0's demo, with its doors open
    Keep,
    /// 16 dynamic lights and 60 sprites in a flat hall
    Hall,
    /// `hall` with a gallery, stairs, a pit and beams
    Heights,
    /// 32x32 cells with steps every few cells, and no lights
    Steps,
    /// 100 lights of radius 2,048 among doors
    WideLights,
    /// The same lights with radius 300
    NarrowLights,
}

impl BuiltInScene {
    /// Its name on the command line and in the results.
    pub(super) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    fn level(self) -> anyhow::Result<Level> {
        Ok(match self {
            Self::Demo => twinray_formats::load(None)?.level,
            Self::Lit | Self::Isometric => benches::lit(),
            Self::Huge => benches::huge(),
            Self::Small => benches::small(),
            Self::Particles => ParticleBenchmark::level(),
            Self::Plain => benches::plain(),
            Self::MoreSprites => benches::more_sprites(),
            Self::MoreLights => benches::more_lights(),
            Self::Keep => {
                twinray_formats::level_from_bytes(Path::new("keep.toml"), benches::KEEP.as_bytes())?
            }
            Self::Hall => benches::hall(),
            Self::Heights => benches::heights(),
            Self::Steps => benches::steps(),
            Self::WideLights => benches::lights_among_doors(2048),
            Self::NarrowLights => benches::lights_among_doors(300),
        })
    }

    pub(super) fn source(self, look: Look) -> anyhow::Result<SceneSource> {
        let level = self.level()?;
        let art = twinray_formats::builtin_art(&level)?;
        Ok(match self {
            Self::Particles => SceneSource::Particles(Box::new(ParticleBenchmark::new(&art, look))),
            Self::Plain | Self::Steps => SceneSource::tour(&level, &benches::plain_art(art), look),
            _ => SceneSource::tour(&level, &art, look),
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use twinray_formats::stable_hash;

    use super::*;

    /// All that a renderer is given for three frames, but the texels' colours.
    fn fingerprint(scene: BuiltInScene) -> u64 {
        let (mut source, mut text) = (scene.source(Look::Modern).unwrap(), String::new());
        for frame in 0..3 {
            let scene = source.scene(frame, 3, Default::default(), IVec2::new(64, 48));
            let size = |texture: twinray_scene::TextureId| {
                let mip = scene.atlas.mips()[texture.0 as usize][0];
                (mip.width, mip.height)
            };
            let mut add = |part: &dyn std::fmt::Debug| text += &format!("{part:?}");
            add(&(scene.camera.eye, scene.camera.height, scene.camera.angle.0, scene.fog.range));
            for (_, cell) in scene.map.cells.iter().take(6000) {
                let tile = &scene.map.tiles[cell.tile as usize];
                let textures = [tile.faces[0], tile.floor, tile.ceiling].map(size);
                add(&(tile.shape.kind, tile.heights.floor, tile.heights.ceiling, textures));
            }
            scene.sprites.iter().for_each(|it| add(&(it.position, it.size, size(it.texture))));
            scene
                .lamps
                .iter()
                .for_each(|it| add(&(it.position, it.height, it.radius, it.intensity)));
        }
        stable_hash(text.as_bytes())
    }

    #[test]
    fn no_scene_but_the_demo_ever_changes() {
        let scenes =
            BuiltInScene::value_variants().iter().filter(|it| !matches!(it, BuiltInScene::Demo));
        let lines = scenes.map(|&scene| format!("{:016x} {}\n", fingerprint(scene), scene.name()));
        assert_eq!(String::from_iter(lines), include_str!("fingerprints.txt"));
    }
}
