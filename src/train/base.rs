//! Which model does training build on, and which documents are new to it?

use super::TrainOptions;
use super::material::{Item, Material};
use crate::error::{Error, Result};
use crate::model::{Contents, Model, TrainingSummary};
use crate::options::Preset;

/// The model that training starts from. Its statistics are added to, and its forest is adjusted and extended.
#[derive(Debug, Clone, Default)]
pub enum Base {
    /// The built-in model, unless the preset is classic, vectors are given, there are no labels, or it was itself
    /// trained on most of the documents.
    #[default]
    Auto,
    /// The built-in model.
    Builtin,
    /// Nothing: the model knows only the documents given.
    None,
    /// A model of the default preset, trained with labels.
    Model(Model),
}

/// Takes the documents that the base has learned from out of `material`, as repeats. Their labels are in its
/// statistics, so their rows would give the answers away.
pub(super) fn choose(
    options: &TrainOptions,
    material: &mut Material<'_>,
    summary: &mut TrainingSummary,
) -> Result<Option<Model>> {
    let language = material.language;
    let suits_builtin = summary.labelled > 0
        && options.preset == Preset::Default
        && options.vectors.is_none()
        && Model::has_builtin(language);
    let base = match &options.base {
        Base::Auto if !suits_builtin => return Ok(None),
        Base::None => return Ok(None),
        Base::Auto | Base::Builtin => Model::builtin(language)?,
        Base::Model(model) => model.clone(),
    };
    let is_known = |item: &Item<'_>| base.contents().fingerprints.binary_search(&item.fingerprint).is_ok();
    let known = material.items[..summary.labelled].iter().filter(|item| is_known(item)).count();
    if matches!(options.base, Base::Auto) && 2 * known > summary.labelled {
        return Ok(None);
    }
    if let Some(obstacle) = obstacle(base.contents(), options, material, summary.labelled - known) {
        return Err(Error::Options(format!("{obstacle}; use --base none")));
    }
    material.items.retain(|item| item.labels.is_empty() || !is_known(item));
    summary.labelled -= known;
    summary.repeats += known;
    Ok(Some(base))
}

fn obstacle(base: &Contents, options: &TrainOptions, material: &Material<'_>, new_labelled: usize) -> Option<String> {
    Some(if base.language != material.language {
        format!("the base model is for {}, and the documents are in {}", base.language, material.language)
    } else if options.preset != Preset::Default || base.preset != Preset::Default || base.forest.is_none() {
        "only the default preset can be built on a base, which must be of that preset and trained with labels".into()
    } else if options.vectors.is_some() {
        "a base model's forest needs the vectors that it was trained with, so --vectors cannot replace them".into()
    } else if new_labelled == 0 {
        "building on a base model needs labelled documents that it was not trained on".into()
    } else {
        return None;
    })
}
