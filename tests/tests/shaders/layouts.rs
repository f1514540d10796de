//! Every struct that crosses to or from the GPU has the same bytes in both languages.

use std::collections::BTreeMap;
use std::mem::offset_of;

use naga::{Handle, Module, Type, TypeInner};
use twinray_grid::{Heights, Lamp, Shape};
use twinray_scene::{
    CellPoint, ChunkLamp, ColumnRay, DrawCommand, FrameUniforms, LampChunk, LightPatch, Mip,
    RenderTile, ScreenColumn, Sprite, SpriteQuad, TextureStrip,
};

use crate::{compile, stages};

/// Each struct's size, and its fields with their offsets.
type Layouts = BTreeMap<String, (usize, Vec<(String, usize)>)>;

macro_rules! layouts {
    ($($name:ident { $($field:ident)* })*) => {
        Layouts::from([$((
            stringify!($name).to_owned(),
            (size_of::<$name>(), vec![$((stringify!($field).to_owned(), offset_of!($name, $field))),*]),
        )),*])
    };
}

/// Adds `ty` and all that it holds.
fn collect(module: &Module, ty: Handle<Type>, layouts: &mut Layouts) {
    match &module.types[ty].inner {
        TypeInner::Array { base, .. } => collect(module, *base, layouts),
        TypeInner::Struct { members, span } => {
            let fields =
                members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize));
            layouts
                .insert(module.types[ty].name.clone().unwrap(), (*span as usize, fields.collect()));
            for member in members {
                collect(module, member.ty, layouts);
            }
        }
        _ => {}
    }
}

#[test]
fn every_bound_struct_is_laid_out_as_in_rust() {
    let (module, _) = compile(&stages());
    let mut wgsl = Layouts::new();
    for (_, global) in module.global_variables.iter().filter(|(_, it)| it.binding.is_some()) {
        collect(&module, global.ty, &mut wgsl);
    }
    // These have no struct in Rust, which knows only where their parts start.
    let offsets: [(&str, &[usize]); 4] = [
        ("LightCache AtomicLightCache", &[0, 44, 48]),
        ("CachedSpace AtomicCachedSpace", &[0, 4]),
        ("Counters", &[0, 12, 24, 36, 48]),
        ("Workgroups TileColumn", &[0, 4, 8]),
    ];
    for (name, offsets) in offsets
        .iter()
        .flat_map(|&(names, offsets)| names.split(' ').map(move |name| (name, offsets)))
    {
        assert_eq!(
            Vec::from_iter(wgsl.remove(name).unwrap().1.into_iter().map(|field| field.1)),
            offsets,
            "{name}"
        );
    }

    let rust = layouts! {
        ScreenColumn { heading sky sky_step depth horizon_depth upper_runs lower_runs masked_runs }
        DrawCommand { min max origin across down bits light_point primitive limit texture mip_level blend colour weight light_tier }
        FrameUniforms {
            size screen_tiles to_edge grid_size cache_origin cache_size eye forward eye_height skyline starts_above
            angle focal per_focal horizon classic side_shade fog_colour fog_start fog_range fog_scale fog_max_weight sky outside_light
            max_runs max_masked_runs max_patches max_splits sprite_count sprite_masks has_world command_count command_masks
            ramp_black vignette flash_colour flash fade_weight lighten darken has_picks caches_above
        }
        Lamp { position direction rise height radius intensity colour cos_outer cos_inner spill shadows passes_over }
        LampChunk { cells first count }
        ChunkLamp { cells lamp padding }
        LightPatch { place samples }
        Mip { start width height }
        CellPoint { cell local }
        SpriteQuad {
            min max uv uv_across uv_down touched_planes touched_depths own_planes mip depth fog tint opacity additive
            above_walls light
        }
        Shape { kind axis near far gap shadows }
        Heights { floor ceiling sky }
        ColumnRay { forward right angle cosine }
        Sprite { position centre size rotation floor padding texture tint opacity flags }
        TextureStrip { start length }
        RenderTile {
            shape heights faces overlays jamb floor ceiling step drop floor_travel ceiling_travel see_through flags
        }
    };
    assert_eq!(Vec::from_iter(wgsl.keys()), Vec::from_iter(rust.keys()));
    for (name, layout) in &rust {
        assert_eq!(&wgsl[name], layout, "{name}");
    }
}
