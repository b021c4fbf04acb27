//! A quote's order form as rows. Every figure is copied from the quote as it stands.

use rust_decimal::Decimal;

use crate::issue::{Code, Result, refuse};
use crate::quantity::Dec;
use crate::reflect::Tree;

pub(super) const HEADING: [&str; 8] =
    ["Section", "Item", "Quantity", "Unit", "Unit price", "Amount", "Currency", "Note"];

#[derive(Default)]
struct FormRow<'a> {
    item: &'a str,
    quantity: &'a str,
    unit: &'a str,
    unit_price: &'a str,
    amount: &'a str,
    note: &'a str,
}

struct Form<'a> {
    quote: &'a Tree,
    form: &'a Tree,
    section: String,
    rows: Vec<[String; 8]>,
}

/// The rows of the order form of a stored quote.
pub(super) fn rows(quote: &Tree) -> Result<Vec<[String; 8]>> {
    let Some(form) = quote.get("form") else {
        refuse!("/table", Code::NotApplicable, "this needs a quote with a \"form\"; quote its order again");
    };
    let mut form = Form { quote, form, section: String::new(), rows: Vec::new() };
    form.order();
    form.items("One-time charges", "at-start");
    form.invoice("atStart", "Due at the start");
    form.items(&format!("Monthly charges, in month {}", quote.word("firstFullMonth")), "monthly");
    form.invoice("monthly", &format!("Due for month {}", quote.word("firstFullMonth")));
    form.items("Monthly charges, in other months", "in-other-months");
    form.items("Later one-time charges", "once-later");
    form.terms();
    form.payments();
    form.years();
    Ok(form.rows)
}

fn inner<'a>(tree: &'a Tree, key: &str) -> &'a Tree {
    tree.get(key).unwrap_or(&Tree::Null)
}

fn is_zero(figure: &str) -> bool {
    figure.bytes().all(|byte| matches!(byte, b'0' | b'.'))
}

/// Formats a fraction such as "0.125" as "12.5%".
fn percent(share: &str) -> String {
    share.parse::<Decimal>().map_or_else(|_| share.into(), |share| Dec::from(share).percent())
}

impl Form<'_> {
    fn add(&mut self, FormRow { item, quantity, unit, unit_price, amount, note }: FormRow) {
        let currency = if amount.is_empty() && unit_price.is_empty() { "" } else { self.quote.word("currency") };
        self.rows.push([&self.section, item, quantity, unit, unit_price, amount, currency, note].map(String::from));
    }

    fn sum(&mut self, item: &str, amount: &str) {
        self.add(FormRow { item, amount, ..FormRow::default() });
    }

    fn fact(&mut self, item: &str, note: &str) {
        if !note.is_empty() {
            self.add(FormRow { item, note, ..FormRow::default() });
        }
    }

    fn order(&mut self) {
        let quote = self.quote;
        let (card, order) = (inner(quote, "card"), inner(quote, "order"));
        let server = inner(order, "server");
        self.section = "Quote".into();
        for (item, key) in
            [("Provider", "name"), ("Rate card", "version"), ("Valid from", "validFrom"), ("Valid until", "validUntil")]
        {
            self.fact(item, card.word(key));
        }
        self.fact("Fingerprint", quote.word("fingerprint"));
        self.section = "Order".into();
        let is_rental = order.get("offer").is_some();
        let load = if is_rental { String::new() } else { percent(order.word("utilization")) };
        let bandwidth = if let [only] = order.list("bandwidth") { only.text() } else { None };
        for (item, quantity, unit, note) in [
            ("Servers", order.word("nodes"), "server", server.word("id")),
            ("GPUs in a server", server.word("gpus"), "GPU", server.word("accelerator")),
            ("Rented GPUs", order.word("gpus"), "GPU", order.word("offer")),
            ("Term", order.word("months"), "month", ""),
            ("Time at full power", load.trim_end_matches('%'), "%", ""),
            ("Racks", if is_rental { "" } else { quote.word("racks") }, "rack", ""),
            ("Circuits", quote.word("circuits"), "circuit", ""),
            ("Peak power", quote.word("power"), "kW", ""),
            ("Egress", order.word("egress"), "GB a month", ""),
            ("Storage", order.word("storage"), "GB", ""),
            ("Bandwidth", bandwidth.unwrap_or_default(), "Mbps", ""),
        ] {
            if !quantity.is_empty() {
                self.add(FormRow { item, quantity, unit, note, ..FormRow::default() });
            }
        }
    }

    fn name_of(&self, item: &Tree) -> String {
        let line = self.quote.list("lines").iter().find(|line| line.word("id") == item.word("line"));
        line.map_or("", |line| line.word("name")).into()
    }

    fn items(&mut self, section: &str, billed: &str) {
        self.section = section.into();
        for item in self.form.list("items").iter().filter(|item| item.word("billed") == billed) {
            let prices = item.list("prices");
            let mut notes = Vec::new();
            let (from, to) = (item.word("fromMonth"), item.word("toMonth"));
            match billed {
                "once-later" => notes.push(format!("at the start of month {from}")),
                _ if billed != "at-start" && (from, to) != ("1", inner(self.quote, "order").word("months")) => {
                    notes.push(format!("months {from} to {to}"));
                }
                _ => {}
            }
            if item.get("included").is_some() {
                notes.push(format!("the first {} are included", item.word("included")));
            }
            if prices.len() > 1 {
                let band = |band: &Tree| format!("{} at {}", band.word("quantity"), band.word("unitPrice"));
                notes.extend(prices.iter().map(band));
            } else if prices.is_empty() {
                notes.push("a minimum applies".into());
            }
            if item.get("isEstimate").is_some() {
                notes.push("an estimate".into());
            }
            let unit = match item.word("unit") {
                "once" | "month" => "each",
                "year" => "each, a year",
                "amount" => "billed",
                "node" | "node-month" => "server",
                "node-hour" => "server-hour",
                "gpu" => "GPU",
                "gpu-hour" => "GPU-hour",
                "rack-month" => "rack",
                "circuit-month" => "circuit",
                "kw" | "kw-month" => "kW",
                "kwh" => "kWh",
                "gb" | "gb-month" => "GB",
                "tb" | "tb-month" => "TB",
                "mbps-month" => "Mbps",
                unit => unit,
            };
            self.add(FormRow {
                item: &self.name_of(item),
                quantity: if let [only] = prices { only } else { item }.word("quantity"),
                unit,
                unit_price: if let [only] = prices { only.word("unitPrice") } else { "" },
                amount: item.word("amount"),
                note: &notes.join("; "),
            });
        }
    }

    fn invoice(&mut self, key: &str, total: &str) {
        let invoice = inner(self.form, key);
        let discount = format!("Term discount, {}", percent(self.form.word("termDiscount")));
        for (item, key) in [(discount.as_str(), "discount"), ("Free months and ramp", "ramp")] {
            if !is_zero(invoice.word(key)) {
                self.sum(item, &format!("-{}", invoice.word(key)));
            }
        }
        if !invoice.list("taxes").is_empty() {
            self.sum("Before tax", invoice.word("subtotal"));
        }
        for (tax, amount) in self.quote.list("taxes").iter().zip(invoice.list("taxes")) {
            let item = format!("{}, {}", tax.word("name"), percent(tax.word("rate")));
            self.sum(&item, amount.text().unwrap_or_default());
        }
        self.sum(total, invoice.word("total"));
    }

    fn terms(&mut self) {
        let form = self.form;
        let items = form.list("items");
        let is_discounted = |item: &&Tree| item.get("isDiscounted") == Some(&Tree::Flag(true));
        let names: Vec<String> = items.iter().filter(is_discounted).map(|item| self.name_of(item)).collect();
        let note = &format!("on {}", names.join("; "));
        self.section = "Terms".into();
        let mut term = |item: &str, quantity: &str, unit: &str| {
            self.add(FormRow { item, quantity: quantity.trim_end_matches('%'), unit, note, ..FormRow::default() });
        };
        if !names.is_empty() {
            if !is_zero(form.word("termDiscount")) {
                term("Term discount", &percent(form.word("termDiscount")), "%");
            }
            if !is_zero(form.word("freeMonths")) {
                term("Free months", form.word("freeMonths"), "month");
            }
            for step in form.list("ramp") {
                term(&format!("Ramp, to month {}", step.word("toMonth")), &percent(step.word("share")), "% billed");
            }
        }
        for item in items.iter().filter(|item| item.get("yearlyRise").is_some()) {
            let (rise, note) = (percent(item.word("yearlyRise")), &format!("on {}", self.name_of(item)));
            self.add(FormRow {
                item: "Yearly rise",
                quantity: rise.trim_end_matches('%'),
                unit: "%",
                note,
                ..FormRow::default()
            });
        }
        if form.get("minimum").is_some() {
            self.sum("Monthly minimum", form.word("minimum"));
        }
        for warning in self.quote.list("warnings") {
            self.fact("Not included", warning.word("message"));
        }
    }

    fn payments(&mut self) {
        self.section = "Each monthly invoice".into();
        for period in self.form.list("periods") {
            let (from, to) = (period.word("fromMonth"), period.word("toMonth"));
            let months = if from == to { format!("Month {from}") } else { format!("Months {from} to {to}") };
            self.sum(&months, period.word("total"));
        }
    }

    fn years(&mut self) {
        let quote = self.quote;
        self.section = "By year".into();
        for (number, year) in (1..).zip(self.form.list("years")) {
            let [last, once, recurring, tax, to] =
                ["lastMonth", "oneTime", "recurring", "tax", "toMonth"].map(|key| year.word(key));
            let note = &format!("one-time {once}; recurring {recurring}; tax {tax}; month {to} is {last} before tax");
            self.add(FormRow {
                item: &format!("Year {number}"),
                amount: year.word("total"),
                note,
                ..FormRow::default()
            });
        }
        self.section = "Whole term".into();
        for (item, key) in [("Before tax", "subtotal"), ("Tax", "tax"), ("Total", "total")] {
            self.sum(item, quote.word(key));
        }
    }
}
