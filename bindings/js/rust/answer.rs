//! Builds plain JavaScript values on the stack that `src/answers.ts` keeps. That takes far less code than serde would.

use affectgraph::{Id, graph::Table};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./answers.js")]
extern "C" {
    #[wasm_bindgen(js_name = pushNull)]
    fn push_null();
    #[wasm_bindgen(js_name = pushBoolean)]
    fn push_boolean(value: bool);
    #[wasm_bindgen(js_name = pushNumber)]
    fn push_number(value: f64);
    #[wasm_bindgen(js_name = pushBigInt)]
    fn push_big_int(value: u64);
    #[wasm_bindgen(js_name = pushText)]
    fn push_text(value: &str);
    #[wasm_bindgen(js_name = makeList)]
    fn make_list(length: usize);
    #[wasm_bindgen(js_name = makeTable)]
    fn make_table(length: usize);
    #[wasm_bindgen(js_name = makeRecord)]
    pub fn make_record(keys: &str);
    pub fn pop() -> JsValue;
}

/// What can be handed to JavaScript.
pub trait Answer {
    /// Leaves one value on the stack.
    fn give(&self);
}

/// Hands over a value, or what a call has pushed.
macro_rules! answer {
    ($value:expr) => {{
        $crate::answer::Answer::give(&$value);
        $crate::answer::pop()
    }};
}
pub(crate) use answer;

/// Pushes what `push` does for a value, or `null`.
pub fn optional<T>(value: Option<T>, push: impl FnOnce(T)) {
    value.map_or_else(push_null, push);
}

/// Pushes an object with these keys.
macro_rules! record {
    ($first:ident: $first_value:expr $(, $key:ident: $value:expr)* $(,)?) => {{
        $crate::answer::Answer::give(&$first_value);
        $($crate::answer::Answer::give(&$value);)*
        $crate::answer::make_record(concat!(stringify!($first) $(, " ", stringify!($key))*))
    }};
}
pub(crate) use record;

/// Pushes an array. `push` pushes one value for each item.
pub fn list<T>(items: impl IntoIterator<Item = T>, push: impl Fn(T)) {
    let mut length = 0;
    for item in items {
        push(item);
        length += 1;
    }
    make_list(length);
}

/// Pushes an object whose keys are a user's names.
pub fn table<'a, T>(entries: impl IntoIterator<Item = (&'a str, T)>, push: impl Fn(T)) {
    let mut length = 0;
    for (key, value) in entries {
        push_text(key);
        push(value);
        length += 1;
    }
    make_table(length);
}

/// What a function gives that has pushed its value already.
impl Answer for () {
    fn give(&self) {}
}

impl Answer for bool {
    fn give(&self) {
        push_boolean(*self);
    }
}

impl Answer for f64 {
    fn give(&self) {
        push_number(*self);
    }
}

impl Answer for f32 {
    fn give(&self) {
        push_number((*self).into());
    }
}

impl Answer for usize {
    fn give(&self) {
        push_number(*self as f64);
    }
}

/// A number while that is exact, and else a bigint.
impl Answer for u64 {
    fn give(&self) {
        if *self < 1 << f64::MANTISSA_DIGITS { push_number(*self as f64) } else { push_big_int(*self) }
    }
}

impl Answer for Id {
    fn give(&self) {
        self.0.give();
    }
}

impl Answer for str {
    fn give(&self) {
        push_text(self);
    }
}

impl Answer for String {
    fn give(&self) {
        push_text(self);
    }
}

impl<T: Answer + ?Sized> Answer for &T {
    fn give(&self) {
        (**self).give();
    }
}

impl<T: Answer> Answer for Option<T> {
    fn give(&self) {
        optional(self.as_ref(), T::give);
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn give(&self) {
        list(self, T::give);
    }
}

impl<T: Answer> Answer for Table<T> {
    fn give(&self) {
        table(self.iter(), T::give);
    }
}

impl<A: Answer, B: Answer> Answer for (A, B) {
    fn give(&self) {
        self.0.give();
        self.1.give();
        make_list(2);
    }
}
