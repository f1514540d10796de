//! How numbers, colours and other plain values are written.

use std::collections::BTreeMap;

use glam::IVec2;
use twinray_effects::Span;
use twinray_fixed::{Angle, Fixed, Rgb};

use super::{FromValue, Value};
use crate::error::Result;

impl<T: FromValue> FromValue for BTreeMap<String, T> {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.entries()?.map(|entry| Ok((entry.key.into(), T::from_value(entry)?))).collect()
    }
}

impl<T: FromValue + Copy> FromValue for Span<T> {
    fn from_value(value: Value<'_>) -> Result<Self> {
        if !value.is_list() {
            return T::from_value(value).map(Self::exactly);
        }
        let ends = value.pair().map_err(|_| value.must_be("one number, or [least, most]"));
        let [min, max] = ends?.map(T::from_value);
        Ok(Self { min: min?, max: max? })
    }
}

impl FromValue for u32 {
    fn from_value(value: Value<'_>) -> Result<Self> {
        i32::from_value(value)?.try_into().map_err(|_| value.must_be("0 or more"))
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.list()?.map(T::from_value).collect()
    }
}

impl FromValue for bool {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.flag().ok_or_else(|| value.must_be("true or false, without quotes"))
    }
}

impl FromValue for String {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.text().map(Self::from)
    }
}

impl FromValue for i32 {
    fn from_value(value: Value<'_>) -> Result<Self> {
        value.whole().ok_or_else(|| match value.number() {
            None => value.must_be("a number, without quotes"),
            Some(number) if number.fract() == 0.0 => value.must_be("much nearer to 0"),
            Some(_) => value.must_be("a whole number"),
        })
    }
}

impl FromValue for IVec2 {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let [x, y] = value.pair()?;
        Ok(Self::new(i32::from_value(x)?, i32::from_value(y)?))
    }
}

impl FromValue for Angle {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let steps = value.within(-512..=512);
        steps
            .map(Self::from_512ths)
            .map_err(|_| value.must_be("a whole number of 512ths of a turn, from 0 to 511"))
    }
}

impl FromValue for Fixed {
    #[expect(clippy::float_arithmetic, reason = "scaling by 2^16 is exact on every platform")]
    fn from_value(value: Value<'_>) -> Result<Self> {
        let scaled = value.number().map(|number| (number * f64::from(Self::ONE.0)).round());
        match scaled {
            Some(scaled) if scaled.abs() <= f64::from(i32::MAX) => Ok(Self(scaled as i32)),
            _ => Err(value.must_be("a number below 32768, such as 0.5, without quotes")),
        }
    }
}

impl FromValue for Rgb {
    fn from_value(value: Value<'_>) -> Result<Self> {
        let digits = value.text().ok().and_then(|text| {
            let symbols = text.trim().strip_prefix('#')?.chars();
            symbols.map(|symbol| symbol.to_digit(16)).collect::<Option<Vec<u32>>>()
        });
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self::from_channels([red * 17, green * 17, blue * 17])),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self(six.iter().fold(0, |sum, d| sum << 4 | d))),
            _ => Err(value.must_be("a colour in quotes, such as \"#ff8000\" or \"#f80\"")),
        }
    }
}
