//! Names for the options that have none.

use crate::document::Alternative;

/// A name that is taken gets a number.
pub(super) fn give_names(options: &mut [Alternative]) {
    let mut taken: Vec<String> = options.iter().filter_map(|option| option.name.clone()).collect();
    for option in options.iter_mut().filter(|option| option.name.is_none()) {
        let stem = made_name(option);
        let numbered = (2..).map(|count: usize| format!("{stem} {count}"));
        option.name = std::iter::once(stem.clone()).chain(numbered).find(|name| !taken.contains(name));
        taken.extend(option.name.clone());
    }
}

fn made_name(option: &Alternative) -> String {
    let id = |based_on: &Option<String>| based_on.as_deref().map(str::to_ascii_lowercase);
    match (&option.server, &option.offer) {
        (Some(server), _) => {
            let machine = id(&server.based_on).unwrap_or("own".into());
            match option.facility.as_ref().and_then(|card| id(&card.based_on)) {
                Some(place) => format!("{machine} at {place}"),
                None => machine,
            }
        }
        (_, Some(offer)) => match (id(&offer.based_on), option.plan_kind()) {
            (Some(machine), Some(plan)) => format!("{machine} {}", plan.as_str()),
            (Some(machine), None) => machine,
            (None, plan) => plan.unwrap_or_default().as_str().into(),
        },
        _ => option.api.as_ref().map_or("mix".into(), |api| id(&api.based_on).unwrap_or("api".into())),
    }
}
