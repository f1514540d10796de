//! The macros that descriptions are written in.

/// Declares a struct, its `Default` and its description. An entry is
///
/// ```text
/// /// The help, which Studio and the JSON Schema show.
/// field as "key": Type = default, option(..), option(..) => what follows when it is given a value;
/// ```
///
/// Only `field: Type = default` is needed. The options are the methods of [`Property`]. They can
/// use the record by the name after `as` in the heading, and the [`Scope`] by the name after `in`.
///
/// [`Property`]: super::Property
/// [`Scope`]: super::Scope
macro_rules! record {
    (
        $(#[$attribute:meta])*
        pub struct $record:ident as $this:ident $(in $scope:ident)? {$(
            $(#[doc = $help:literal])+
            $field:ident $(as $key:literal)?: $type:ty = $default:expr
            $(, $option:ident($($argument:expr),*))* $(=> $then:expr)?;
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $record {
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Default for $record {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $record {
            /// Copies from `source` each field whose name is `wanted`.
            pub fn copy_fields(&mut self, source: &Self, wanted: impl Fn(&str) -> bool) {
                $(if wanted(stringify!($field)) {
                    self.$field.clone_from(&source.$field);
                })+
            }
        }

        $crate::record::describe! {
            impl $record as $this $(in $scope)? = (Self::default()) {$(
                $(#[doc = $help])+
                $field $(as $key)? $(, $option($($argument),*))* $(=> $then)?;
            )+}
        }
    };
}

/// Describes a struct of another crate, whose defaults are the value in brackets. The entries are
/// those of [`record!`], with no types or defaults. Leaving a field out does not compile.
macro_rules! describe {
    (impl $record:ident as $this:ident $(in $scope:ident)? = ($default:expr) {$(
        $(#[doc = $help:literal])+
        $field:ident $(as $key:literal)?
        $(, $option:ident($($argument:expr),*))* $(=> $then:expr)?;
    )+}) => {
        $crate::record::reflect_record!($record = $default);

        impl $crate::record::Record for $record {
            fn describe(&mut self, visitor: &mut $crate::record::Visitor<'_>) -> bool {
                let Self { $($field: _,)+ } = self;
                let ($this, mut any_is_set) = (self, false);
                $(let $scope = visitor.scope;)?
                $(
                    let key = [$($key,)? stringify!($field)][0];
                    let property = $crate::record::Property::new(key, concat!($($help),+));
                    if property$(.$option($($argument),*))*.visit(&mut $this.$field, visitor) {
                        any_is_set = true;
                        $($then;)?
                    }
                )+
                any_is_set
            }
        }
    };
}

/// Implements `Reflect` for a [`Record`](super::Record), whose blank value is the one after `=`.
macro_rules! reflect_record {
    ($record:ident = $default:expr) => {
        impl $crate::record::Reflect for $record {
            fn blank() -> Self {
                $default
            }

            fn value(&mut self) -> $crate::record::ValueMut<'_> {
                $crate::record::ValueMut::Record(self)
            }
        }
    };
}

/// Gives each variant of an enum its word. Leaving a variant out does not compile.
///
/// An enum with no fields is then a value, whose default is its first word. For one with fields,
/// each word has a pattern and the value that choosing it gives; see [`Property::tag`].
///
/// [`Property::tag`]: super::Property::tag
macro_rules! words {
    ($type:ty { $($word:literal: $variant:ident,)+ }) => {
        $crate::record::words!($type { $($word: Self::$variant => Self::$variant,)+ });

        impl $crate::record::Reflect for $type {
            fn blank() -> Self {
                [$(Self::$variant),+][0]
            }

            fn value(&mut self) -> $crate::record::ValueMut<'_> {
                $crate::record::ValueMut::Choice(self)
            }
        }
    };
    ($type:ty { $($word:literal: $pattern:pat => $value:expr,)+ }) => {
        impl $crate::record::Choice for $type {
            fn words(&self) -> &'static [&'static str] {
                &[$($word),+]
            }

            fn word(&self) -> &'static str {
                match self {
                    $($pattern => $word,)+
                }
            }

            fn choose(&mut self, word: &'static str) {
                match word {
                    $($word => *self = $value,)+
                    _ => {}
                }
            }
        }
    };
}

pub(crate) use {describe, record, reflect_record, words};
