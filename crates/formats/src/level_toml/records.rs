//! The small tables of a level: poses, fog, lights, things and transitions.

use glam::IVec2;
use twinray_fixed::{Angle, Rgb};
use twinray_level::limits::MAX_PERIOD;
use twinray_level::{
    DoorBinding, Flashlight, Fog, Kind, Light, LightKind, LightMode, Lighting, Pose, Thing,
    Transition,
};

use crate::error::Result;
use crate::value::{FromValue, Table, Value};

fn position(table: Table<'_>) -> Result<IVec2> {
    Ok(IVec2::new(table.required("x")?, table.required("y")?))
}

/// Unlike a heading, this does not wrap: half a turn is the widest.
fn half_angle(table: Table<'_>, default: Angle) -> Result<Angle> {
    table.within_or("half_angle", 0..=256, default.to_512ths().into()).map(Angle::from_512ths)
}

impl FromValue for Pose {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["x", "y", "angle"])?;
        Ok(Self { position: position(table)?, angle: table.or("angle", Angle(0))? })
    }
}

impl FromValue for Fog {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["colour", "start", "end"])?;
        Ok(Self {
            colour: table.or("colour", Rgb::BLACK)?,
            start: table.or("start", 0)?,
            end: table.required("end")?,
        })
    }
}

impl FromValue for LightMode {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.choice(&[("off", Self::Off), ("baked", Self::Baked), ("dynamic", Self::Dynamic)])
    }
}

impl FromValue for Lighting {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["mode", "ambient", "flashlight"])?;
        Ok(Self {
            mode: table.or("mode", LightMode::Dynamic)?,
            ambient: table.or("ambient", Rgb::BLACK)?,
            flashlight: table.or("flashlight", Flashlight::default())?,
            stored_bake: None,
        })
    }
}

impl FromValue for Flashlight {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["on", "radius", "intensity", "half_angle"])?;
        let usual = Self::default();
        Ok(Self {
            on: table.or("on", usual.on)?,
            radius: table.or("radius", usual.radius)?,
            intensity: table.or("intensity", usual.intensity)?,
            half_angle: half_angle(table, usual.half_angle)?,
        })
    }
}

impl FromValue for LightKind {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.choice(&[
            ("static", Self::Static),
            ("point", Self::Point),
            ("flicker", Self::Flicker),
            ("spot", Self::Spot),
            ("pulse", Self::Pulse),
            ("flash", Self::Flash),
        ])
    }
}

impl FromValue for Light {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&[
            "kind",
            "x",
            "y",
            "radius",
            "intensity",
            "colour",
            "shadows",
            "direction",
            "half_angle",
            "period",
        ])?;
        let usual = Self::new(position(table)?, table.required("radius")?);
        Ok(Self {
            kind: table.or("kind", usual.kind)?,
            intensity: table.or("intensity", usual.intensity)?,
            colour: table.or("colour", usual.colour)?,
            shadows: table.or("shadows", usual.shadows)?,
            direction: table.or("direction", usual.direction)?,
            half_angle: half_angle(table, usual.half_angle)?,
            period: table.within_or("period", 0..=MAX_PERIOD, usual.period)?,
            ..usual
        })
    }
}

impl FromValue for Thing {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&[
            "sprite",
            "x",
            "y",
            "kind",
            "state",
            "angle",
            "scale",
            "lift",
            "tint",
            "opacity",
            "rotation",
            "additive",
            "door",
            "key_opens",
        ])?;
        let usual = Self::new(table.required::<String>("sprite")?, position(table)?);
        Ok(Self {
            kind: table.or("kind", usual.kind.clone())?,
            binding: binding(table)?,
            state: table.optional("state")?,
            angle: table.or("angle", usual.angle)?,
            scale: table.or("scale", usual.scale)?,
            lift: table.or("lift", usual.lift)?,
            tint: table.or("tint", usual.tint)?,
            opacity: table.within_or("opacity", 0..=u8::MAX, usual.opacity)?,
            rotation: table.or("rotation", usual.rotation)?,
            additive: table.or("additive", usual.additive)?,
            ..usual
        })
    }
}

fn binding(table: Table<'_>) -> Result<Option<DoorBinding>> {
    let Some(binding) = table.get("door").or(table.get("key_opens")) else { return Ok(None) };
    if table.or("kind", String::new())? != Kind::SWITCH {
        let cause = format!("\"{}\" is only for a switch; add kind = \"switch\"", binding.key);
        return Err(binding.key_error(cause));
    }
    let (door, key_opens) = (table.required("door")?, table.or("key_opens", false)?);
    Ok(Some(DoorBinding { door, key_opens }))
}

impl FromValue for Transition {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["cell", "target", "arrival", "fade"])?;
        Ok(Self {
            cell: table.required("cell")?,
            target: table.required("target")?,
            arrival: table.required("arrival")?,
            fade: table.or("fade", true)?,
        })
    }
}
