//! What the serving model is told.

use crate::choice::{apply, choice};

/// The number format of a served model's weights.
#[apply(choice)]
pub enum WeightPrecision {
    /// Or FP16.
    Bf16 = "bf16",
    Fp8 = "fp8",
    Int8 = "int8",
    /// NVFP4 or its like, for all the weights.
    Fp4 = "fp4",
    /// For the experts of a mixture, whose other weights stay in 16 bits.
    Mxfp4 = "mxfp4",
    /// The same.
    Int4 = "int4",
}

/// The number format of the keys and values that are kept for each token.
#[apply(choice)]
pub enum KvPrecision {
    Bf16 = "bf16",
    Fp8 = "fp8",
}

impl WeightPrecision {
    /// With the scales that four bits need.
    pub(super) fn bytes(self) -> f64 {
        match self {
            WeightPrecision::Bf16 => 2.0,
            WeightPrecision::Fp8 | WeightPrecision::Int8 => 1.0,
            WeightPrecision::Fp4 => 0.5625,
            WeightPrecision::Mxfp4 | WeightPrecision::Int4 => 0.53,
        }
    }

    pub(super) fn is_for_experts(self) -> bool {
        matches!(self, WeightPrecision::Mxfp4 | WeightPrecision::Int4)
    }

    /// As in nearly all the published runs.
    pub(crate) fn usual_kv(self) -> KvPrecision {
        if matches!(self, WeightPrecision::Fp8 | WeightPrecision::Fp4) { KvPrecision::Fp8 } else { KvPrecision::Bf16 }
    }
}

/// What a model's configuration says. A usual value is inferred for each that is absent.
#[derive(Clone, Copy)]
pub(crate) struct Configuration {
    pub parameters: f64,
    pub active_parameters: Option<f64>,
    pub layers: Option<f64>,
    pub hidden: Option<f64>,
    pub attention_width: Option<f64>,
    pub kv_heads: Option<f64>,
    pub head_size: Option<f64>,
    pub latent_size: Option<f64>,
    /// Of the experts, that one token uses.
    pub expert_share: Option<f64>,
    pub window: Option<f64>,
    pub sliding_share: Option<f64>,
}

#[derive(Clone, Copy)]
pub(crate) struct Architecture {
    pub parameters: f64,
    pub active_parameters: f64,
    /// None in a dense model.
    pub expert_parameters: f64,
    pub expert_share: f64,
    pub layers: f64,
    pub hidden: f64,
    pub attention_width: f64,
    /// Latent attention has one, which every accelerator keeps whole.
    pub kv_heads: f64,
    /// For one token, over all the layers.
    pub kv_values: f64,
    has_latent_attention: bool,
    window: f64,
    sliding_share: f64,
}

/// Those of most models in the catalog.
const USUAL_KV_HEADS: f64 = 8.0;
const USUAL_HEAD_SIZE: f64 = 128.0;
const USUAL_WIDTH_A_LAYER: f64 = 110.0;
/// Of the active parameters, what lies outside the experts. The catalog's mixtures since 2024 have 36% to 46%.
const USUAL_SHARED: f64 = 0.4;

impl Architecture {
    pub fn new(stated: Configuration) -> Architecture {
        let Configuration { parameters, .. } = stated;
        let active = stated.active_parameters.unwrap_or(parameters);
        // A dense model has about 12 × layers × hidden² parameters.
        let of_layers = stated.layers.map(|layers| libm::sqrt(active / 12.0 / layers));
        let hidden = stated.hidden.or(of_layers).unwrap_or_else(|| libm::cbrt(active / 12.0 * USUAL_WIDTH_A_LAYER));
        let layers = stated.layers.unwrap_or_else(|| libm::ceil(active / 12.0 / hidden / hidden));
        let idle = parameters - active;
        let of_share =
            stated.expert_share.filter(|share| *share < 1.0).map(|share| (idle / (1.0 - share)).min(parameters));
        let expert_parameters = if idle > 0.0 { of_share.unwrap_or(parameters - USUAL_SHARED * active) } else { 0.0 };
        let kv_heads = stated.kv_heads.unwrap_or(USUAL_KV_HEADS);
        let of_heads = 2.0 * kv_heads * stated.head_size.unwrap_or(USUAL_HEAD_SIZE);
        Architecture {
            parameters,
            active_parameters: active,
            expert_parameters,
            expert_share: if idle > 0.0 { 1.0 - idle / expert_parameters } else { 1.0 },
            layers,
            hidden,
            attention_width: stated.attention_width.unwrap_or(hidden),
            kv_heads: if stated.latent_size.is_some() { 1.0 } else { kv_heads },
            kv_values: layers * stated.latent_size.unwrap_or(of_heads),
            has_latent_attention: stated.latent_size.is_some(),
            window: stated.window.unwrap_or(f64::MAX),
            sliding_share: stated.sliding_share.unwrap_or(1.0),
        }
    }

    pub fn is_mixture(&self) -> bool {
        self.expert_parameters > 0.0
    }

    /// Every accelerator would otherwise keep all the keys and values.
    pub fn suits_parallel_attention(&self) -> bool {
        self.has_latent_attention && self.is_mixture()
    }

    /// Of so many tokens, those that a layer keeps on average.
    pub(super) fn kept(&self, tokens: f64) -> f64 {
        tokens - self.sliding_share * (tokens - self.window).max(0.0)
    }
}

/// A model, and the requests that it serves.
#[derive(Clone, Copy)]
pub(crate) struct Deployment {
    pub architecture: Architecture,
    pub precision: WeightPrecision,
    pub kv_precision: KvPrecision,
    /// Tokens of one request.
    pub prompt: f64,
    pub generated: f64,
    /// The share of a prompt that need not be computed again.
    pub cached: f64,
}

/// How hard a replica is driven.
#[derive(Clone, Copy)]
pub(crate) enum Load {
    Saturated,
    /// Requests in flight.
    Concurrency(f64),
    /// As many as keep the seconds a token within this.
    Target(f64),
}
