//! Every struct that crosses to or from the GPU has the same bytes in both languages.

use std::collections::BTreeMap;
use std::mem::offset_of;

use naga::{Handle, Module, Type, TypeInner};
use twinray_grid::{Lamp, Shape};
use twinray_scene::limits::CACHE_CELLS;
use twinray_scene::{
    Bin, Cell, Column, Command, Frame, Mip, Patch, Place, Quad, Row, Sheaf, Span, Spoke, Sprite,
    Strip, Tile,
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
    for (_, global) in module.global_variables.iter() {
        collect(&module, global.ty, &mut wgsl);
    }
    // These two have no struct in Rust, which knows only where their parts start.
    let mut offsets =
        |name| Vec::from_iter(wgsl.remove(name).unwrap().1.into_iter().map(|field| field.1));
    assert_eq!(offsets("Cache"), [0, 1, 2, 3].map(|list| list * 4 * CACHE_CELLS));
    assert_eq!(offsets("Dispatch"), [0, 4]);

    let rust = layouts! {
        Bin { count sprites }
        Cell { tile baked }
        Column { heading sky sky_step count spans }
        Command { min max origin across down bits place form limit picture detail blend colour weight padding }
        Frame {
            size bins tiles to_edge grid_size cache_origin cache_size eye forward angle focal horizon classic side_shade
            fog_colour fog_start fog_range fog_most sky sprite_count lamp_count reserved_lamps
            has_world command_count sheaves dark vignette flash_colour flash unfaded padding
        }
        Lamp { position aim radius intensity colour rim core spill shadows padding }
        Mip { start width height }
        Patch { ranks samples }
        Place { cell local }
        Quad { min max uv uv_across uv_down mip depth fog tint opacity additive towering light }
        Row { depth fog detail }
        Shape { form axis near far gap shadows }
        Sheaf { summary words }
        Span { place strip overlay depth top bottom v v_step fog shade light }
        Spoke { ahead aside angle cosine }
        Sprite { position centre size turn picture tint opacity flags }
        Strip { start length }
        Tile { shape faces overlays jamb floor ceiling see_through }
    };
    assert_eq!(Vec::from_iter(wgsl.keys()), Vec::from_iter(rust.keys()));
    for (name, layout) in &rust {
        assert_eq!(&wgsl[name], layout, "{name}");
    }
}
