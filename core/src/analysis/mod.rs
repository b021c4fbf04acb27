//! Answers: comparisons, quotes, what-ifs and advice.

pub(crate) mod advice;
pub(crate) mod break_even;
pub(crate) mod breakdown;
pub(crate) mod compare;
pub(crate) mod export;
pub(crate) mod finance;
pub(crate) mod mix;
pub(crate) mod pipeline;
pub(crate) mod quote;
pub(crate) mod right_size;
pub(crate) mod routing;
pub(crate) mod study;
pub(crate) mod tariff;
pub(crate) mod throughput;
pub(crate) mod verify;
mod warnings;
pub(crate) mod what_if;

/// Gives a module's `run` its two typed forms: on the built-in catalog, and with `_with` on another.
macro_rules! scenario_function {
    ($(#[doc = $doc:literal])* $name:ident($request:ty) -> $answer:ty) => {
        $(#[doc = $doc])*
        pub fn $name(scenario: &$crate::Scenario, request: &$request) -> $crate::Result<$answer> {
            pastey::paste!([<$name _with>])(scenario, request, &$crate::Catalog::built_in())
        }

        pastey::paste! {
            #[doc = concat!("[`", stringify!($name), "`], on another catalog.")]
            pub fn [<$name _with>](
                scenario: &$crate::Scenario,
                request: &$request,
                catalog: &$crate::Catalog,
            ) -> $crate::Result<$answer> {
                run($crate::record::Draft::of(scenario), $crate::record::Draft::of(request), catalog)
            }
        }
    };
}

pub(crate) use scenario_function;
