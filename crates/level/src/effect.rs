//! The descriptions of effects, curves and gradients, whose types are in `twinray_effects`.

use glam::IVec2;
use twinray_effects::{
    Burst, Curve, CurveKey, Effect, EmitFrom, Emitter, EmitterShape, EmitterSpace, Gradient,
    GradientStop, ParticleModifier, limits,
};
use twinray_fixed::{Fixed, Rgb};

use crate::record::{
    CurveKind, Layout, Property, Record, Reference, Reflect, Tag, ValueMut, Visitor, describe,
    words,
};

describe! {
    impl Effect as effect = (Self::default()) {
        /// The emitters that start and stop together.
        emitters, required(), count(limits::EMITTERS), layout(Layout::Sections);
    }
}

describe! {
    impl Emitter as emitter = (Self::new("")) {
        /// The sprite that its particles show.
        sprite, required(), refers_to(Reference::Sprite), section("Appearance")
            => emitter.state = None;
        /// The sprite's animation that they show. With none, they show the first. One that does not
        /// loop is stretched over a particle's life.
        state, refers_to(Reference::State), section("Appearance");
        /// Whether their colours are added to what is behind them. They then take no light.
        additive, section("Appearance");
        /// The flat shape that particles are born in.
        area, section("Shape"), via(describe_area);
        /// Whether particles are born anywhere inside the shape, or on its edge.
        from, section("Shape");
        /// What particles do when the emitter moves. In world space they are left behind as a
        /// trail, and in local space they move and turn with it.
        space, section("Shape");
        /// The height of the shape above the effect's own position.
        lift, range(limits::LIFT), unit("units"), section("Shape");
        /// How many particles are born each second.
        rate, range(limits::RATE), unit("/s"), section("Emission");
        /// Particles that are born all at once, on top of the rate.
        bursts, count(limits::BURSTS), section("Emission");
        /// How long it emits. Without this, it goes on until it is stopped.
        emits_for, range(limits::EMITS_FOR), unit("ticks"), starts_as(|_| Box::new(60_u32)),
            section("Emission");
        /// How long it is simulated in advance, so that it starts with particles already there.
        prewarm, range(limits::PREWARM), unit("ticks"), section("Emission");
        /// The range of a particle's lifetime. A second is 60 ticks.
        life, range(limits::LIFE), unit("ticks"), section("At birth");
        /// The range of a particle's speed at birth, in units a second.
        speed, range(limits::SPEED), unit("/s"), section("At birth");
        /// The range of its heading, clockwise from the emitter's, in 512ths of a turn.
        direction, range(limits::DIRECTION), section("At birth");
        /// The range of how steeply it climbs: 128 is straight up, 0 is level and -128 is down.
        elevation, range(limits::ELEVATION), section("At birth");
        /// The range of the height of its sprite, in units.
        size, range(limits::SIZE), section("At birth");
        /// The range of how far its sprite is turned clockwise, in 512ths of a turn.
        rotation, range(limits::ROTATION), section("At birth");
        /// The range of how fast its sprite turns, in 512ths of a turn a second.
        spin, range(limits::SPIN), unit("/s"), section("At birth");
        /// The forces and curves that change a particle over its life.
        effects, count(limits::MODIFIERS), layout(Layout::Rows), section("Over its life");
    }
}

words!(EmitFrom { "inside": Inside, "edge": Edge, });
words!(EmitterSpace { "world": World, "local": Local, });
words!(EmitterShape {
    "circle": Self::Circle { .. } => Self::Circle { radius: 0 },
    "rectangle": Self::Rectangle { .. } => Self::Rectangle { length: 0, width: 0 },
});

fn describe_area(area: &mut EmitterShape, tag: Property, visitor: &mut Visitor<'_>) -> bool {
    let size = |key, help| Property::new(key, help).unit("units").section(tag.section);
    let across = match *area {
        EmitterShape::Circle { radius } => radius.saturating_mul(2),
        EmitterShape::Rectangle { length, width } => length.max(width),
    };
    // The other shape starts at the same size.
    let is_other = tag.tag(Tag::Key, area, visitor);
    match area {
        EmitterShape::Circle { radius } => {
            *radius = if is_other { across / 2 } else { *radius };
            size("circle", "The radius of the circle that they are born in. With 0, it is a point.")
                .range(limits::RADIUS)
                .visit(radius, visitor)
        }
        EmitterShape::Rectangle { length, width } => {
            let mut sides = if is_other { IVec2::splat(across) } else { [*length, *width].into() };
            let help = "The length and the width of the rectangle that they are born in.";
            let is_set =
                size("rectangle", help).required().range(limits::SIDE).visit(&mut sides, visitor);
            (*length, *width) = sides.into();
            is_set
        }
    }
}

describe! {
    impl Burst as burst = (Self { tick: 0, count: 20 }) {
        /// When they are born, counted from the emitter's start. It must still be emitting then.
        tick, range(limits::BURST_TICK), unit("ticks");
        /// How many particles are born.
        count, required(), range(limits::BURST_COUNT);
    }
}

// Each modifier starts with a value that has a visible effect.
words!(ParticleModifier {
    "gravity": Self::Gravity(_) => Self::blank(),
    "colour": Self::Colour(_) => Self::Colour(Gradient {
        stops: vec![GradientStop::blank(), GradientStop { time: Fixed::ONE, alpha: 0, ..GradientStop::blank() }],
    }),
    "size": Self::Size(_) => Self::Size(Curve::line(Fixed::ONE, Fixed::ZERO)),
    "speed": Self::Speed(_) => Self::Speed(Curve::line(Fixed::ONE, Fixed::ZERO)),
    "direction": Self::Direction(_) => Self::Direction(Curve::line(Fixed::ZERO, Fixed(128 << 16))),
    "rotation": Self::Rotation(_) => Self::Rotation(Curve::line(Fixed::ZERO, Fixed(128 << 16))),
});

impl Reflect for ParticleModifier {
    fn blank() -> Self {
        Self::Gravity(Fixed(64 << 16))
    }

    fn value(&mut self) -> ValueMut<'_> {
        ValueMut::Record(self)
    }
}

impl Record for ParticleModifier {
    fn describe(&mut self, visitor: &mut Visitor<'_>) -> bool {
        let required = |key, help| Property::new(key, help).required();
        let turn = |key, help| required(key, help).curve(CurveKind::Turn);
        required("changes", "What it changes.").tag(Tag::Key, self, visitor);
        let (property, value): (_, &mut dyn Reflect) = match self {
            Self::Gravity(pull) => {
                let help = "The pull downward, in units a second, each second. Below 0, it is up.";
                (required("gravity", help).range(limits::GRAVITY), pull)
            }
            Self::Colour(gradient) => {
                (required("colour", "A gradient that multiplies its colour and opacity."), gradient)
            }
            Self::Size(curve) => (required("size", "A curve that multiplies its size."), curve),
            Self::Speed(curve) => (required("speed", "A curve that multiplies its speed."), curve),
            Self::Direction(curve) => {
                (turn("direction", "A curve that is added to its heading."), curve)
            }
            Self::Rotation(curve) => {
                (turn("rotation", "A curve that is added to its rotation."), curve)
            }
        };
        property.visit(value, visitor)
    }
}

describe! {
    impl CurveKey as key = (Self::default()) {
        /// When the curve passes through it. It must be later than the key before.
        time, required(), range(limits::TIME);
        /// The curve's value at that time.
        value, required(), range(limits::VALUE);
        /// How far a random value may be above or below that.
        spread, range(limits::SPREAD);
        /// The tangent, as the change over the whole time. With none, it follows the other keys.
        slope, range(limits::SLOPE);
    }
}

describe! {
    impl GradientStop as stop = (Self { time: Fixed::ZERO, colour: Rgb::WHITE, alpha: u8::MAX }) {
        /// When the gradient has this colour. It must not be earlier than the stop before.
        time, required(), range(limits::TIME);
        /// The colour at that time.
        colour;
        /// The opacity at that time: 0 is invisible and 255 is opaque.
        alpha;
    }
}
