//! Every function by its JavaScript name, from JSON text to JSON text: all that a host has to bind.

use crate::Result;
use crate::analysis::what_if::{flexibility, sensitivity, simulate, solve, sweep};
use crate::analysis::{
    self, advice, compare, export, mix, pipeline, quote, right_size, routing, tariff, throughput, verify,
};
use crate::catalog::Catalog;
use crate::demand;
use crate::error::refuse;
use crate::formulas::{amortization, circuit, commitment, finance, goodput, loan, porting, savings_plan, transfer};
use crate::wire::{Tree, Write, Writer};

/// Calls a function by its JavaScript name.
///
/// Each of `arguments` is JSON, and so is `catalog`, which may be empty. `file` is for the functions that read one. The
/// answer is `{"result": …}` or `{"issues": […]}`.
///
/// ```
/// let answer = gpucost::call("transfer", &[r#"{"size": 0, "gbps": 1}"#], "", &[]);
/// assert_eq!(answer, r#"{"result":{"duration":"0","total":"0.00"}}"#);
/// ```
pub fn call(function: &str, arguments: &[&str], catalog: &str, file: &[u8]) -> String {
    answer(arguments, catalog, &|arguments, catalog, reply| dispatch(function, arguments, catalog, file, reply))
}

pub(crate) type Reply<'a> = &'a mut dyn FnMut(&dyn Write);
type Handler<'a> = &'a dyn Fn(&[Tree; 3], &Catalog, Reply) -> Result<()>;

pub(crate) fn answer(arguments: &[&str], catalog: &str, handle: Handler) -> String {
    let mut out = Writer::default();
    out.text.push('{');
    let mut attempt = || {
        let catalog = if catalog.is_empty() { Catalog::built_in() } else { Catalog::from_json(catalog)? };
        let mut trees = [const { Tree::Object(Vec::new()) }; 3];
        for (tree, text) in trees.iter_mut().zip(arguments) {
            *tree = Tree::parse(text)?;
        }
        handle(&trees, &catalog, &mut |result| out.entry("result", result))
    };
    if let Err(error) = attempt() {
        out.entry("issues", &error.issues);
    }
    out.close('}');
    out.text
}

fn dispatch(
    function: &str,
    [first, second, third]: &[Tree; 3],
    catalog: &Catalog,
    file: &[u8],
    reply: Reply,
) -> Result<()> {
    match function {
        "compare" => reply(&compare::run(first, catalog)?),
        "tariff" => reply(&tariff::run(first, catalog)?),
        "throughput" => reply(&throughput::run(first, catalog)?),
        "amortize" => reply(&amortization::run(first)?),
        "reservedRate" => reply(&commitment::run(first)?),
        "savingsPlan" => reply(&savings_plan::run(first)?),
        "goodput" => reply(&goodput::run(first)?),
        "porting" => reply(&porting::run(first)?),
        "transfer" => reply(&transfer::run(first)?),
        "loan" => reply(&loan::run(first)?),
        "cashFlows" => reply(&finance::run(first)?),
        "circuitPower" => reply(&circuit::run(first)?),
        "rightSize" => reply(&right_size::run(first, second, catalog)?),
        "pipeline" => reply(&pipeline::run(first, catalog)?),
        "quote" => reply(&quote::run(first, catalog)?),
        "verify" => reply(&verify::run(first, second, third, catalog)?),
        "finance" => reply(&analysis::finance::run(first, second, catalog)?),
        "breakdown" => reply(&analysis::breakdown::run(first)?),
        "toCsv" => reply(&export::csv(first, second)?),
        "toMarkdown" => reply(&export::markdown(first)?),
        "sweep" => reply(&sweep::run(first, second, catalog)?),
        "solve" => reply(&solve::run(first, second, catalog)?),
        "sensitivity" => reply(&sensitivity::run(first, second, catalog)?),
        "simulate" => reply(&simulate::run(first, second, catalog)?),
        "flexibility" => reply(&flexibility::run(first, second, catalog)?),
        "analyzeMix" => reply(&mix::run(first, second, catalog)?),
        "route" => reply(&routing::run(first, second, catalog)?),
        "advise" => reply(&advice::run(first, second, catalog)?),
        "readDemand" => reply(&demand::run(file, first)?),
        "demandShape" => reply(&demand::shapes::run(first)?),
        "catalog.list" => reply(&catalog.search(first)?),
        "catalog.get" => reply(&catalog.get(first.text().unwrap_or_default())?),
        _ => refuse!("", "unknown-value", "there is no function called \"{function}\""),
    }
    Ok(())
}
