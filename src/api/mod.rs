//! The library's entry points. They are few, because later releases must keep each one working.

mod one_card;
