//! Reads a Hugging Face `config.json` into a job. docs/reference/model-configs.md has the rules.

mod attention;
mod config;
mod feed_forward;
mod job;
mod layers;
mod quantization;
mod state;
mod unread;

use std::io::Read;

use config::Config;
use rust_decimal::Decimal;

use crate::catalog::Catalog;
use crate::choice::apply;
use crate::document::Job;
use crate::ingest::sheet::decode;
use crate::ingest::stream::refusal;
use crate::issue::{Code, Issue, Issues, Result, refuse};
use crate::reflect::{Tree, output};
use crate::units::Stated;

/// The largest config that is read, in bytes. One that lists every quantized tensor of a large mixture takes a few MB.
const MOST_BYTES: u64 = 16 << 20;

/// A model, as its `config.json` describes it.
#[apply(output)]
pub struct ModelImport {
    /// The model, with its parameters counted. It goes wherever a job does.
    pub job: Job,
    /// The KV cache per token of the layers that keep every token, in bytes at 16 bits.
    pub kv_bytes_per_token: Decimal,
    /// The ids of the catalog's models with the same shape. A job is compared with no API, as a config does not say
    /// whose weights it is for: if they are one of these models', name that model to include its APIs.
    pub same_shape_as: Vec<String>,
    /// Warnings about parts of the config that were not understood, or that are priced only roughly.
    pub warnings: Vec<Issue>,
}

/// Reads a Hugging Face `config.json`: the model's parameters, what each layer keeps in memory, the quantization and the
/// context length.
///
/// # Errors
///
/// When the file is not the config of a text-generating model, lacks a size, or has layers that are not modelled.
///
/// ```
/// let config = r#"{ "model_type": "llama", "num_hidden_layers": 32, "hidden_size": 4096, "num_attention_heads": 32,
///     "num_key_value_heads": 8, "intermediate_size": 14336, "vocab_size": 128256 }"#;
/// let model = gpucost::import::read_model(config)?;
/// assert_eq!(model.kv_bytes_per_token, (32 * 8 * 128 * 2 * 2).into());
/// # Ok::<(), gpucost::Error>(())
/// ```
pub fn read_model(config: impl AsRef<[u8]>) -> Result<ModelImport> {
    Catalog::built_in().read_model([config.as_ref()])
}

impl Catalog {
    /// [`read_model`], with the models of another catalog. `files` are the config and, for a checkpoint that states its
    /// quantization there, its `hf_quant_config.json`, in either order.
    ///
    /// # Errors
    ///
    /// As for [`read_model`].
    pub fn read_model(&self, files: impl IntoIterator<Item = impl Read>) -> Result<ModelImport> {
        let trees: Vec<Tree> = files.into_iter().map(parse).collect::<Result<_>>()?;
        let (beside, configs): (Vec<&Tree>, Vec<&Tree>) =
            trees.iter().partition(|tree| tree.get("producer").is_some() && tree.get("model_type").is_none());
        let ([root], [] | [_]) = (configs.as_slice(), beside.as_slice()) else {
            refuse!("", Code::Missing, "give one config.json, alone or with its hf_quant_config.json");
        };
        let quantization = beside.first().and_then(|file| file.get("quantization"));
        let (config, mut warnings) = (Config::new(root, quantization)?, Issues::default());
        let (job, kv_bytes_per_token) = job::describe(&config, &mut warnings)?;
        Ok(ModelImport { same_shape_as: self.models_shaped_as(&job), job, kv_bytes_per_token, warnings: warnings.0 })
    }

    fn models_shaped_as(&self, job: &Job) -> Vec<String> {
        let is_alike = |other: &&Job| {
            let ratio = other.parameters.float().zip(job.parameters.float()).map(|(theirs, own)| theirs / own);
            (other.layers, other.hidden_size) == (job.layers, job.hidden_size)
                && ratio.is_some_and(|ratio| (ratio - 1.0).abs() < 0.001)
        };
        let ids = self.entries::<Job>().filter_map(|model| model.id.clone());
        ids.filter(|id| self.find::<Job>(id).iter().any(is_alike)).collect()
    }
}

fn parse(file: impl Read) -> Result<Tree> {
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(refusal)?;
    if bytes.len() as u64 > MOST_BYTES {
        refuse!("", Code::Limit, "the limit is 16 MB; give the model's config.json, and not its weights or tokenizer");
    }
    match json5::from_str(&decode(&bytes)?) {
        Ok(tree) => Ok(tree),
        Err(fault) => {
            refuse!("", Code::InvalidJson, "this is not a model's config.json: {fault}", fault = fault.to_string())
        }
    }
}
