//! The small tables of a level: poses, fog, lights, transitions and placed effects.

use twinray_fixed::{Angle, Rgb};
use twinray_level::limits::MAX_PERIOD;
use twinray_level::{
    Flashlight, Fog, Light, LightKind, LightMode, Lighting, Pose, Source, SpareBytes, Transition,
};

use crate::error::Result;
use crate::value::{FromValue, Table, Value};

pub(super) const LIGHT_MODES: [(&str, LightMode); 3] =
    [("off", LightMode::Off), ("baked", LightMode::Baked), ("dynamic", LightMode::Dynamic)];

pub(super) const LIGHT_KINDS: [(&str, LightKind); 6] = [
    ("static", LightKind::Static),
    ("point", LightKind::Point),
    ("flicker", LightKind::Flicker),
    ("spot", LightKind::Spot),
    ("pulse", LightKind::Pulse),
    ("flash", LightKind::Flash),
];

/// Unlike a heading, this does not wrap: half a turn or more is all round.
fn half_angle(table: Table<'_>, default: Angle) -> Result<Angle> {
    table.within_or("half_angle", 0..=511, default.to_512ths().into()).map(Angle::from_512ths)
}

impl FromValue for Pose {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["x", "y", "angle"])?;
        Ok(Self { position: table.position()?, angle: table.or("angle", Angle(0))? })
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
        value.choice(&LIGHT_MODES)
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
        value.choice(&LIGHT_KINDS)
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
            "curve",
        ])?;
        let usual = Self::new(table.position()?, table.required("radius")?);
        Ok(Self {
            kind: table.or("kind", usual.kind)?,
            intensity: table.or("intensity", usual.intensity)?,
            colour: table.or("colour", usual.colour)?,
            shadows: table.or("shadows", usual.shadows)?,
            direction: table.or("direction", usual.direction)?,
            half_angle: half_angle(table, usual.half_angle)?,
            period: table.within_or("period", 0..=MAX_PERIOD, usual.period)?,
            curve: table.optional("curve")?,
            ..usual
        })
    }
}

impl FromValue for Source {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["name", "effect", "x", "y", "lift", "angle", "on"])?;
        Ok(Self {
            effect: table.required("effect")?,
            name: table.or("name", String::new())?,
            position: table.position()?,
            lift: table.or("lift", 0)?,
            angle: table.or("angle", Angle(0))?,
            on: table.or("on", true)?,
        })
    }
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

impl FromValue for SpareBytes {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let table = value.table(&["record", "index", "bytes"])?;
        Ok(Self {
            record: table.required("record")?,
            index: table.required::<u32>("index")? as usize,
            bytes: table
                .each("bytes")?
                .map(|byte| byte.within(0..=u8::MAX))
                .collect::<Result<_>>()?,
        })
    }
}
