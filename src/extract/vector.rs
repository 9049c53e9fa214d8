//! Where does a whole document lie among a model's word vectors?

use super::{Extractor, Workspace};
use crate::document::Document;
use crate::error::Result;

impl Extractor {
    /// The vector that the forest compares candidates with, in the space of [`crate::Model::export_vectors`]. A classic
    /// model infers it, as Doc2Vec does. There is none if the model has no vectors, or the document no candidates.
    pub fn document_vector(&self, document: &Document) -> Result<Option<Vec<f32>>> {
        Workspace::with(|workspace| {
            let knowledge = self.load(document, workspace)?.map(|model| model.knowledge());
            let Some(knowledge) = knowledge.filter(|knowledge| knowledge.vectors.is_some()) else { return Ok(None) };
            workspace.propose(self.matcher(), knowledge.preset);
            let Workspace { analysis, candidates, features, .. } = workspace;
            features.describe(analysis, candidates, knowledge);
            Ok((!candidates.list.is_empty()).then(|| features.document_vector().to_vec()))
        })
    }
}
