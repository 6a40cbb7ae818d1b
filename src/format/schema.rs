//! What a type needs in order to be read and written: the traits, and macros that implement them from a list of fields.

pub(crate) use super::{
    read::{
        Document, ParsedFile,
        faults::Faults,
        fields::{Fields, ReadFields, read_record},
        from_ron::FromRon,
    },
    syntax::{Form, Syntax},
    write::{
        self,
        to_ron::{GroupKind, RonItem, RonValue, ToRon, WriteFields},
    },
};

/// Lists a struct's fields, in the order in which they are written. It does not compile if one is missing.
///
/// A field is `required`, `optional`, `flatten` (its own fields stand in its place) or `skip` (it is not in the file).
macro_rules! record {
    (@read required $fields:ident $field:ident) => { $fields.require(stringify!($field), $field) };
    (@read optional $fields:ident $field:ident) => { $fields.optional(stringify!($field), $field) };
    (@read flatten $fields:ident $field:ident) => { $field.read_fields($fields) };
    (@write flatten $fields:ident $field:ident) => { $field.write_fields($fields) };
    (@$_direction:ident skip $fields:ident $field:ident) => { _ = $field };
    (@write $how:ident $fields:ident $field:ident) => { $fields.push(RonItem::$how(stringify!($field), $field)) };
    ($type:ty { $($how:ident: $($field:ident),+);+ }) => {
        impl ReadFields for $type {
            fn read_fields(&mut self, fields: &mut Fields) {
                let Self { $($($field,)+)+ } = self;
                $($(record!(@read $how fields $field);)+)+
            }
        }

        impl WriteFields for $type {
            fn write_fields(&self, fields: &mut Vec<RonItem>) {
                let Self { $($($field,)+)+ } = self;
                $($(record!(@write $how fields $field);)+)+
            }
        }
    };
}

/// Lists the variants of an enum in which each holds one record.
macro_rules! variants {
    ($type:ty { $($variant:ident),+ }) => {
        impl ReadFields for $type {
            fn read_fields(&mut self, fields: &mut Fields) {
                match self { $(Self::$variant(record) => record.read_fields(fields)),+ }
            }
        }

        impl WriteFields for $type {
            fn write_fields(&self, fields: &mut Vec<RonItem>) {
                match self { $(Self::$variant(record) => record.write_fields(fields)),+ }
            }
        }
    };
}

/// Reads and writes a record as `(field: value, …)`. A name before the bracket is ignored, since RON allows one.
macro_rules! unnamed {
    ($type:ty, $what:literal) => {
        impl FromRon for $type {
            fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
                if syntax.group().is_none() && syntax.name() != stringify!($type) {
                    return faults.expected(syntax, concat!($what, " in round brackets"), "write (field: value, …)");
                }
                read_record(Self::default(), syntax, $what, faults)
            }
        }

        impl ToRon for $type {
            fn to_value(&self) -> RonValue {
                RonValue::record("", self, &Self::default())
            }
        }
    };
}

/// Reads and writes an enum without fields as a bare word. `$help` is shown if the file gives it brackets.
macro_rules! word {
    ($type:ty, $what:literal) => {
        word!($type, $what, "write the word alone, with no brackets");
    };
    ($type:ty, $what:literal, $help:literal) => {
        impl FromRon for $type {
            fn read(syntax: &mut Syntax, faults: &mut Faults) -> Option<Self> {
                if syntax.group().is_some() {
                    return faults.expected(syntax, $what, $help);
                }
                faults.choose(syntax, $what, Self::ALL, |word| word.name())
            }
        }

        impl ToRon for $type {
            fn to_value(&self) -> RonValue {
                RonValue::Word(self.name())
            }
        }
    };
}

pub(crate) use {record, unnamed, variants, word};
