//! `keyforest serve`: what does the server work with, and where does it listen?

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgGroup, Args};

use super::console::{self, ThreadArgs};
use super::extractor::ExtractorArgs;
use super::inputs::{InputArgs, refuse_overwrite};
use crate::dictionary::{Dictionary, Editor};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::mine::{MineOptions, mine};
use crate::server::{Guard, Intake, Labelling, Limits, Live, Review, Service, Sources};

/// Not an option, since other users of a machine can read a command line.
const TOKEN_VARIABLE: &str = "KEYFOREST_TOKEN";
const MINED_TERMS: usize = 500;

#[derive(Args)]
#[command(group(ArgGroup::new("task").args(["labels", "terms"]).multiple(true)))]
pub(crate) struct ServeArgs {
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8040)]
    port: u16,
    /// The address to listen on. Beyond loopback, labels and terms need a token: KEYFOREST_TOKEN, or one that is printed
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    /// A name that clients may call the server by, besides localhost and its addresses; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    #[command(flatten)]
    threads: ThreadArgs,
    /// Files or folders of articles, to label and to mine for terms
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "task", help_heading = TASKS)]
    articles: Vec<PathBuf>,
    /// The JSON Lines file that takes the labels; work resumes from what it holds
    #[arg(long, value_name = "FILE", requires = "articles", help_heading = TASKS)]
    labels: Option<PathBuf>,
    /// The dictionary that takes accepted and rejected terms; it applies after every --dict
    #[arg(long, value_name = "FILE", help_heading = TASKS)]
    terms: Option<PathBuf>,
    /// Terms to review, from `keyforest dict mine` or any dictionary [default: mined from the articles]
    #[arg(long, value_name = "FILE", requires = "terms", help_heading = TASKS)]
    proposals: Option<PathBuf>,
    #[command(flatten)]
    extractor: ExtractorArgs,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    input: InputArgs,
}

const TASKS: &str = "Labelling and reviewing";

impl ServeArgs {
    pub(crate) fn run(self) -> Result<()> {
        let (listener, address) = self.listen()?;
        let given_token = std::env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().into_owned());
        let guard = Guard::new(address.ip(), &self.allow_host, given_token.clone())?;
        let greeting = greeting(address, guard.token().filter(|_| given_token.is_none()));
        let articles: Arc<[Document]> = self.read_articles()?.into();
        self.prepare_outputs()?;
        let (pool, live) = (self.threads.pool()?, Live::load(self.sources(), report)?);
        let current = live.current();
        let (labelling, review) = pool.install(|| {
            let label = |path: &PathBuf| Labelling::new(Arc::clone(&articles), path, &current, report);
            let review = |path: &PathBuf| self.review(path.clone(), Arc::clone(&articles), &current.dictionary);
            (self.labels.as_ref().map(label).transpose(), self.terms.as_ref().map(review).transpose())
        });
        // Held on to, it would keep the first model and dictionary in memory after a reload.
        drop(current);
        let (labelling, review, intake) = (labelling?, review?, Intake::new(self.limits));
        Service { live, guard, intake, pool, labelling, review }.serve(listener, &greeting, report)
    }

    fn listen(&self) -> Result<(TcpListener, SocketAddr)> {
        let Self { host, port, .. } = self;
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), *port));
        listener.and_then(|listener| listener.local_addr().map(|address| (listener, address))).map_err(|error| {
            Error::Options(format!("cannot listen on {host}, port {port}: {error}; choose another --port or --host"))
        })
    }

    fn read_articles(&self) -> Result<Vec<Document>> {
        if self.articles.is_empty() {
            return Ok(Vec::new());
        }
        let mut articles = self.input.read_unlabelled(&self.articles)?;
        articles.retain(|article| !article.title.trim().is_empty() || !article.text.trim().is_empty());
        Ok(articles)
    }

    /// Refuses outputs that are also inputs, and makes sure that the dictionary exists and can be edited.
    fn prepare_outputs(&self) -> Result<()> {
        let inputs = || self.articles.iter().chain(&self.proposals).chain(&self.extractor.model);
        if let Some(terms) = &self.terms {
            refuse_overwrite(terms, inputs().chain(&self.extractor.dictionaries.stopwords))?;
            Editor::open(terms)?.save()?;
        }
        let others = inputs().chain(self.extractor.files()).chain(&self.terms);
        self.labels.as_ref().map_or(Ok(()), |labels| refuse_overwrite(labels, others))
    }

    fn sources(&self) -> Sources {
        let (dictionaries, terms) = (self.extractor.dictionaries.clone(), self.terms.clone());
        Sources {
            model: self.extractor.model.clone(),
            dictionary_files: dictionaries.files().chain(&terms).cloned().collect(),
            options: self.extractor.options(),
            read_dictionary: Box::new(move || {
                let mut dictionary = dictionaries.read()?;
                if let Some(terms) = &terms {
                    dictionary.merge(&Dictionary::read(terms)?);
                }
                Ok(dictionary)
            }),
        }
    }

    fn review(&self, terms: PathBuf, articles: Arc<[Document]>, known: &Dictionary) -> Result<Review> {
        let proposals = match &self.proposals {
            Some(path) => Dictionary::read(path)?,
            None => {
                let (known, language) = (known.clone(), self.extractor.options().lang);
                let options = MineOptions { top: MINED_TERMS, known, language, ..MineOptions::default() };
                mine(articles.iter().cloned().map(Ok), &options)?
            }
        };
        Ok(Review { terms, proposals, articles })
    }
}

fn report(line: &str) {
    console::tell(line);
}

/// The token follows `#`, which browsers keep from servers and their logs.
fn greeting(address: SocketAddr, token: Option<&str>) -> String {
    let fragment = token.map(|token| format!("#token={token}")).unwrap_or_default();
    if address.ip().is_unspecified() {
        let local = SocketAddr::from((Ipv4Addr::LOCALHOST, address.port()));
        return format!("listening on http://{local}/{fragment} and on every other address of this machine");
    }
    format!("listening on http://{address}/{fragment}")
}
