//! What the feeds leave out, or name in their own way.

use crate::quantity::Dec;
use crate::speed::FabricKind;

/// The catalog's id for an accelerator as a feed names it. The instance's name may tell the variant.
pub(super) fn accelerator_id(name: &str, instance: &str) -> Option<String> {
    let (name, instance) = (name.trim().to_lowercase().replace(' ', "-"), instance.to_lowercase());
    let is_card = instance.contains("pcie") || instance.starts_with("standard_nc");
    let id = match name.trim_start_matches("nvidia-").trim_start_matches("amd-") {
        "" => return None,
        "h100" if instance.contains("pcie") => "h100-pcie",
        "h100" if is_card => "h100-unspecified",
        "h100" | "h100-mega" | "h100-sxm5" | "h100-sxm-80gb" | "h100-sxm5-80gb" | "h100-80gb-sxm" => "h100-sxm",
        "h200-sxm" => "h200",
        "a100-80gb" if is_card => "a100-80gb-pcie",
        "a100" => "a100-40gb",
        "v100" => "v100-16gb",
        "trainium" => "trainium1",
        other => other,
    };
    Some(id.into())
}

/// The kind of network that a description such as "3.2 Tbps InfiniBand" names.
pub(super) fn fabric_kind(description: &str) -> Option<FabricKind> {
    // RoCE comes before the Ethernet that it runs on.
    const NAMES: [(&str, FabricKind); 6] = [
        ("infiniband", FabricKind::Infiniband),
        ("ib", FabricKind::Infiniband),
        ("roce", FabricKind::Roce),
        ("rocev", FabricKind::Roce),
        ("efa", FabricKind::Efa),
        ("ethernet", FabricKind::Ethernet),
    ];
    let words = || description.split(|c: char| !c.is_ascii_alphabetic());
    let is_denied = words().any(|word| word.eq_ignore_ascii_case("no"));
    NAMES
        .iter()
        .find(|(name, _)| !is_denied && words().any(|word| word.eq_ignore_ascii_case(name)))
        .map(|(_, kind)| *kind)
}

/// The accelerator of an AWS family. The price list gives only how many.
pub(super) fn aws_accelerator(instance: &str) -> Option<String> {
    let name = match instance.split('.').next()? {
        "p3" => "v100",
        "p3dn" => "v100-32gb",
        "p4d" => "a100",
        "p4de" => "a100-80gb",
        "p5" => "h100",
        "p5e" | "p5en" => "h200",
        "p6-b200" => "b200",
        "p6-b300" => "b300",
        "g4dn" => "t4",
        "g5" => "a10g",
        "g6" | "gr6" => "l4",
        "g6e" => "l40s",
        "g7e" => "rtx-pro-6000",
        "trn1" | "trn1n" => "trainium",
        "trn2" => "trainium2",
        "inf2" => "inferentia2",
        _ => "",
    };
    accelerator_id(name, instance)
}

/// Azure's feed has no hardware. Each row: the end of a size's name, its start, the accelerator, and vCPUs to one.
/// The figures are those of the SkyPilot catalog.
const AZURE_FAMILIES: &[(&str, &str, &str, u32)] = &[
    ("s_v3", "nc", "v100", 6),
    ("rs_v2", "nd", "v100-32gb", 5),
    ("asr_v4", "nd", "a100", 12),
    ("_a100_v4", "nd", "a100-80gb", 12),
    ("_a100_v4", "nc", "a100-80gb", 24),
    ("_h100_v5", "nd", "h100", 12),
    ("_h100_v5", "nc", "h100", 40),
    ("_h200_v5", "nd", "h200", 12),
    ("_mi300x_v5", "nd", "mi300x", 12),
    ("_a10_v5", "nv", "a10", 36),
];

/// The accelerator and how many: none for a size outside the N series, and unknown for one that is not listed.
pub(super) fn azure_hardware(size: &str) -> (Option<String>, Option<Dec>) {
    let name = size.to_lowercase();
    let name = name.split_once('_').map_or("", |(_, name)| name);
    let vcpus: String = name.chars().skip_while(|c| !c.is_ascii_digit()).take_while(char::is_ascii_digit).collect();
    match AZURE_FAMILIES
        .iter()
        .find(|(end, start, ..)| name.ends_with(end) && name.starts_with(start))
        .zip(vcpus.parse::<u32>().ok())
    {
        Some(((.., accelerator, each), vcpus)) => {
            (accelerator_id(accelerator, size), Some((Dec::from(vcpus) / (*each).into()).round(3).trimmed()))
        }
        None => (None, (!name.starts_with('n')).then_some(Dec::ZERO)),
    }
}

/// The accelerator row that a GCP machine is sold with, and how many. `Some(None)` is a machine with none.
pub(super) fn gcp_pairing(instance: &str) -> Option<Option<(&'static str, u32)>> {
    let mut words = instance.split('-');
    let (family, kind, size) = (words.next()?, words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let accelerator = match (family, kind) {
        ("a2", "highgpu" | "megagpu") => "a100",
        ("a2", "ultragpu") => "a100-80gb",
        ("a3", "highgpu") => "h100",
        ("a3", "megagpu") => "h100-mega",
        ("a3", "ultragpu") => "h200",
        ("a4", "highgpu") => "b200",
        ("g2", _) => {
            return Some(Some((
                "l4",
                size.parse().ok().filter(|vcpus: &u32| vcpus.is_multiple_of(24)).map_or(1, |vcpus| vcpus / 12),
            )));
        }
        _ if family.starts_with(['a', 'g']) => return None,
        _ => return Some(None),
    };
    Some(Some((accelerator, size.strip_suffix('g')?.parse().ok()?)))
}

/// The accelerator of a TPU slice, and its chips. Names before v5e, and v5p's, count two cores a chip.
pub(super) fn tpu_slice(name: &str) -> Option<(String, Dec)> {
    let (version, size) = name.strip_prefix("tpu-")?.rsplit_once('-')?;
    let cores_per_chip: u32 = if matches!(version, "v5litepod" | "v6e") { 1 } else { 2 };
    Some((
        format!("tpu-{}", version.replace("v5litepod", "v5e")),
        Dec::from(size.parse::<u32>().ok()?) / cores_per_chip.into(),
    ))
}
