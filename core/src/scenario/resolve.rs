//! Writes out what a scenario takes from the catalog. Nothing after this sees the catalog.

use super::Scenario;
use super::option::{Alternative, AlternativeKind, Plan, PlanKind};
use super::workload::{Workload, WorkloadKind};
use crate::catalog::entries::{RateCard, Server, ServingRates};
use crate::catalog::lookup::lay_under;
use crate::catalog::{Catalog, Section};
use crate::error::{Issues, report};
use crate::formulas::charge::{Charge, Driver};
use crate::formulas::throughput::{Accelerator, Job};
use crate::units::{Grade, Positive, Provenance, Stated};
use crate::wire::{Items, Path, Record};

pub(crate) struct Resolver<'a> {
    pub catalog: &'a Catalog,
    pub issues: &'a mut Issues,
    pub accelerators: Vec<Accelerator>,
    /// The drivers that the mix being resolved prices for all its parts.
    pub priced_by_mix: Vec<Driver>,
    pub warnings: Issues,
    pub currency: crate::units::Currency,
}

impl Scenario {
    pub(crate) fn resolve(&mut self, catalog: &Catalog, issues: &mut Issues) -> Issues {
        let mut resolver = Resolver::new(catalog, issues);
        resolver.currency = self.exchange().currency;
        resolver.accelerators = self.accelerators.take().unwrap_or_default();
        let mut absent = Workload::default();
        let workload = self.workload.as_mut().unwrap_or(&mut absent);
        let at = Path::Start(&"/workload");
        workload.kind = Some(workload.shape_of_work());
        resolver.job(&mut workload.job, &at);
        resolver.accelerator(&mut workload.accelerator, true, &at);
        if let Some(measured) = &mut workload.measured {
            resolver.accelerator(&mut measured.accelerator, true, &at.key("measured"));
        }
        resolver.options(self.options.items_mut(), workload, &Path::Start(&"/options"));
        self.accelerators = Some(resolver.accelerators).filter(|known| !known.is_empty());
        resolver.warnings
    }
}

impl<'a> Resolver<'a> {
    pub fn new(catalog: &'a Catalog, issues: &'a mut Issues) -> Self {
        Self {
            catalog,
            issues,
            accelerators: Vec::new(),
            priced_by_mix: Vec::new(),
            warnings: Issues::default(),
            currency: crate::units::Currency::USD,
        }
    }

    fn fill(&mut self, section: Section, record: &mut dyn Record, at: &Path) {
        self.catalog.fill(section, record, at, self.issues);
    }

    pub fn job(&mut self, job: &mut Option<Job>, at: &Path) {
        if let Some(job) = job {
            self.fill(Section::Models, job, &at.key("job"));
        }
    }

    /// Copies the accelerator's figures. One that is unknown is an error only where `must_be_known`.
    pub fn accelerator(&mut self, id: &mut Option<String>, must_be_known: bool, at: &Path) {
        let Some(id) = id else { return };
        id.make_ascii_lowercase();
        let layers = self.catalog.find(Section::Accelerators, id);
        let is_it = |known: &Accelerator| known.id.as_deref().is_some_and(|known| known.eq_ignore_ascii_case(id));
        if !self.accelerators.iter().any(is_it) {
            if layers.is_empty() && must_be_known {
                return self.catalog.report_unknown(Section::Accelerators, id, &at.key("accelerator"), self.issues);
            }
            self.accelerators.push(Accelerator::new().id(id.as_str()));
        }
        // One with a source was written out before, and stays as it was.
        if let Some(known) = self.accelerators.iter_mut().find(|known| is_it(known) && known.source.is_none()) {
            lay_under(known, &layers, &[]);
        }
    }

    pub fn charges(&mut self, charges: &mut Option<Vec<Charge>>, at: &Path) {
        for (index, charge) in charges.items_mut().iter_mut().enumerate() {
            self.fill(Section::Tariffs, charge, &at.key("charges").index(index));
        }
    }

    /// `own` are the option's charges, which replace a preset's of the same name.
    fn preset_charges(&mut self, charges: &mut Option<Vec<Charge>>, is_preset: bool, own: &[Charge], at: &Path) {
        self.charges(charges, at);
        if let Some(charges) = charges.as_mut().filter(|_| is_preset) {
            charges.retain(|charge| !own.iter().any(|other| other.title().eq_ignore_ascii_case(charge.title())));
        }
    }

    pub fn server(&mut self, server: &mut Server, own: &[Charge], at: &Path) {
        let is_preset = server.charges.is_none();
        let layers = self.catalog.fill(Section::Servers, server, at, self.issues);
        self.preset_charges(&mut server.charges, is_preset, own, at);
        self.warn_of_dropped(&layers, server.charges.items(), own, at);
    }

    pub fn facility(&mut self, card: &mut RateCard, own: &[Charge], at: &Path) {
        let is_preset = card.charges.is_none();
        let layers = self.catalog.fill(Section::Facilities, card, at, self.issues);
        self.preset_charges(&mut card.charges, is_preset, own, at);
        self.warn_of_dropped(&layers, card.charges.items(), own, at);
    }

    /// A list of charges replaces the whole of a preset's. An empty one does so on purpose.
    fn warn_of_dropped(&mut self, layers: &[crate::catalog::Layer], kept: &[Charge], own: &[Charge], at: &Path) {
        let mut preset = RateCard::default();
        lay_under(&mut preset, layers, &[]);
        Resolver::new(self.catalog, &mut Issues::default()).charges(&mut preset.charges, at);
        let is_kept = |name: &&str| kept.iter().chain(own).any(|charge| charge.title().eq_ignore_ascii_case(name));
        let dropped: Vec<&str> =
            preset.charges.items().iter().map(Charge::title).filter(|name| !is_kept(name)).collect();
        if !kept.is_empty() && !dropped.is_empty() {
            report!(
                self.warnings,
                at.key("charges"),
                "charges-dropped",
                "this list replaces all of the preset's, so these are not charged: {}. To change one, give the option a charge of the same name",
                dropped.join(", ")
            );
        }
    }

    fn options(&mut self, options: &mut [Alternative], workload: &Workload, at: &Path) {
        let mut names: Vec<String> = options.iter().map(|option| option.title().into()).collect();
        for (index, option) in options.iter_mut().enumerate() {
            if option.name.is_none() {
                let stem = made_name(option);
                let mut name = stem.clone();
                let mut count = 1usize;
                while names.contains(&name) {
                    count += 1;
                    name = format!("{stem} {count}");
                }
                names.push(name.clone());
                option.name = Some(name);
            }
            self.option(option, workload, &at.index(index));
        }
    }

    fn option(&mut self, option: &mut Alternative, workload: &Workload, at: &Path) {
        option.kind = option.kind.or(match (&option.server, &option.offer, &option.parts) {
            (Some(_), ..) => Some(AlternativeKind::Own),
            (_, Some(_), _) => Some(AlternativeKind::Rent),
            (.., Some(_)) => Some(AlternativeKind::Mix),
            _ => None,
        });
        self.job(&mut option.job, at);
        self.charges(&mut option.charges, at);
        if let Some(parts) = &mut option.parts {
            self.priced_by_mix = option
                .charges
                .items()
                .iter()
                .filter_map(|charge| charge.per.filter(|per| charge.counts_workload(*per)))
                .collect();
            self.options(parts, workload, &at.key("parts"));
            self.priced_by_mix.clear();
        }
        let is_modelled = option.speed.is_none() && option.tokens_per_second_per_node.is_none();
        if let Some(server) = &mut option.server {
            let at = at.key("server");
            self.server(server, option.charges.items(), &at);
            self.accelerator(&mut server.accelerator, is_modelled && server.id.is_none(), &at);
        }
        if let Some(card) = &mut option.facility {
            self.facility(card, option.charges.items(), &at.key("facility"));
        }
        if let Some(offer) = &mut option.offer {
            let layers = self.catalog.fill(Section::Offers, offer, &at.key("offer"), self.issues);
            offer.spell_out_id(&layers);
            self.accelerator(&mut offer.accelerator, is_modelled && offer.id.is_none(), &at.key("offer"));
            let plan = option.plan.get_or_insert_with(|| Plan::new().kind(PlanKind::OnDemand));
            let named_term = match plan.kind {
                Some(PlanKind::Reserved1y) => Some(12u32),
                Some(PlanKind::Reserved3y) => Some(36),
                _ => None,
            };
            if let Some(term) =
                named_term.filter(|term| plan.months.value().is_defined() && plan.months.value() != (*term).into())
            {
                report!(
                    self.issues,
                    at.key("plan").key("months"),
                    "conflict",
                    "this kind has a term of {term} months; leave this out, or use the kind \"reserved\""
                );
            }
            plan.take_rates(offer, self.currency, &layers);
            if !layers.is_empty() {
                self.provider_tariff(option, workload.egress.is_some(), Driver::Gb, &["internet-egress"]);
                self.provider_tariff(
                    option,
                    workload.storage.is_some(),
                    Driver::GbMonth,
                    &["object-storage", "s3-standard"],
                );
            }
        }
        if workload.kind == Some(WorkloadKind::Inference) && option.tokens_per_second_per_node.is_none() {
            self.serving_rate(option, workload, at);
        }
    }

    fn provider_tariff(&mut self, option: &mut Alternative, is_used: bool, driver: Driver, names: &[&str]) {
        let Some(offer) = &option.offer else { return };
        if !is_used
            || self.priced_by_mix.contains(&driver)
            || option.any_charge(&|charge| charge.counts_workload(driver))
        {
            return;
        }
        let (provider, region) =
            (offer.provider.as_deref().unwrap_or_default(), offer.region.as_deref().unwrap_or_default());
        for name in names {
            let mut layers = self.catalog.find(Section::Tariffs, &format!("{provider}/{name}/{region}"));
            let mut charge = Charge::default();
            if layers.is_empty() {
                layers = self.catalog.find(Section::Tariffs, &format!("{provider}/{name}"));
                if region != "global" && layers.iter().all(|layer| layer.id().split('/').count() > 2) {
                    charge = charge.grade(Grade::Assumption).note(format!("Assumed to hold in {region} too."));
                }
            }
            if !layers.is_empty() {
                lay_under(&mut charge, &layers, &[]);
                return option.charges.get_or_insert_default().push(charge);
            }
        }
    }

    /// Takes a published rate only for the very model, accelerator and shape of request that it was measured on.
    fn serving_rate(&mut self, option: &mut Alternative, workload: &Workload, at: &Path) {
        let Some((model, accelerator)) = workload.model.as_ref().zip(option.accelerator()) else { return };
        let (id, at) = (format!("{model}/{accelerator}"), at.key("tokensPerSecondPerNode"));
        let mut published = ServingRates::default();
        lay_under(&mut published, &self.catalog.find(Section::Inference, &id), &[]);
        let (mut shapes, copies) = (String::new(), (option.gpus_per_node() / published.gpus.value()).floor());
        for rate in published.rates.items() {
            let (prompt, generated) = (rate.prompt_tokens.value(), rate.tokens_per_request.value());
            if prompt == workload.prompt_tokens.value()
                && generated == workload.tokens_per_request.value()
                && copies.is_positive()
            {
                option.tokens_per_second_per_node = Some(Positive::of(rate.tokens_per_second.value() * copies));
                let ServingRates { source, as_of, grade, note, .. } = published;
                option.rate_source = Some(Provenance { source, as_of, grade, note });
                return;
            }
            shapes += &format!(" {prompt} and {generated};");
        }
        if shapes.is_empty() {
            report!(
                self.issues,
                at,
                "unknown-id",
                "no serving rate is published for {id}; give a measured \"tokensPerSecondPerNode\""
            );
        } else {
            let gpus = published.gpus.value();
            report!(
                self.issues,
                at,
                "no-rate",
                "{id} has published rates only on {gpus} or more GPUs a node, for promptTokens and tokensPerRequest of{shapes} use one of those, or give a measured \"tokensPerSecondPerNode\""
            );
        }
    }
}

fn made_name(option: &Alternative) -> String {
    let id = |based_on: &Option<String>| based_on.as_deref().map(str::to_ascii_lowercase);
    let (machine, terms) = match (&option.server, &option.offer) {
        (Some(server), _) => {
            (id(&server.based_on).or(Some("own".into())), option.facility.as_ref().and_then(|card| id(&card.based_on)))
        }
        (_, Some(offer)) => (id(&offer.based_on), option.plan_kind().map(|kind| kind.as_str().into())),
        _ => (Some("mix".into()), None),
    };
    match (machine, terms) {
        (Some(machine), Some(terms)) => {
            format!("{machine} {}{terms}", if option.server.is_some() { "at " } else { "" })
        }
        (machine, terms) => machine.or(terms).unwrap_or("on-demand".into()),
    }
}
