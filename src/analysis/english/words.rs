//! Which English words carry no subject, and which spellings are one word? The lists are model-compiled.

use std::sync::LazyLock;

use super::stem::push_stem;

/// Articles, pronouns, prepositions, conjunctions, auxiliaries and the commonest adverbs.
const FUNCTION_WORDS: &str = "\
    a an the this that these those each every either neither some any no none all both few fewer many much more most \
    less several such other others another enough \
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers \
    herself it its itself they them their theirs themselves ones who whom whose which what whoever whatever whichever \
    anybody anyone anything everybody everyone everything nobody nothing somebody someone something \
    about above across after against along alongside amid among amongst around as at before behind below beneath \
    beside besides between beyond by despite down during except for from in inside into of off on onto out outside \
    over per since than through throughout till to toward towards under unlike until up upon versus vs vs. via with \
    within without \
    and or nor but yet so if unless because although though while whilst whereas whether when whenever where wherever \
    whereby wherein why how \
    am is are was were be been being have has had having do does did doing done can cannot could may might must shall \
    should will would ought ca wo 's 're 've 'd 'll 'm n't \
    not also only just even very too quite rather almost already always never ever often sometimes again still then \
    now here there thus hence therefore however moreover furthermore nevertheless nonetheless otherwise instead indeed \
    perhaps else etc etc. e.g. i.e. cf. et al al. yes";

/// Words that the tagger takes for nouns or modifiers, but that talk about the text or merely point.
const STOP_WORDS: &str = "\
    one two three four five six seven eight nine ten same own various certain previous following aforementioned \
    former latter respective using used based given called said says according including regarding concerning due \
    able shown proposed presented described discussed obtained \
    fig fig. figs. eq. eqs. sec. pp pp. vol vol. no. proc. ibid \
    mr mr. mrs mrs. ms. dr. prof. today yesterday tomorrow thing things lot lots";

/// How much a word can say about a document's subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Content,
    Stop,
    Function,
}

static ROLES: LazyLock<foldhash::HashMap<&str, Role>> = LazyLock::new(|| {
    let listed = |words: &'static str, role| words.split(' ').map(move |word| (word, role));
    listed(FUNCTION_WORDS, Role::Function).chain(listed(STOP_WORDS, Role::Stop)).collect()
});

pub(crate) fn role(folded: &str) -> Role {
    ROLES.get(folded).copied().unwrap_or(Role::Content)
}

/// Appends the text by which a word is matched: the stem of each hyphenated part, with nothing between them, so that
/// "multi-agents", "multi agent" and "multiagent" meet.
pub(crate) fn push_key_text(folded: &str, out: &mut String) {
    for part in folded.split('-') {
        push_stem(singular(part), out);
    }
}

/// The singular of a plural that stemming would not bring to it.
fn singular(word: &str) -> &str {
    match word {
        "analyses" => "analysis",
        "appendices" => "appendix",
        "automata" => "automaton",
        "axes" => "axis",
        "bacteria" => "bacterium",
        "buses" => "bus",
        "children" => "child",
        "corpora" => "corpus",
        "crises" => "crisis",
        "criteria" => "criterion",
        "diagnoses" => "diagnosis",
        "equilibria" => "equilibrium",
        "feet" => "foot",
        "fungi" => "fungus",
        "gases" => "gas",
        "hypotheses" => "hypothesis",
        "indices" => "index",
        "matrices" => "matrix",
        "maxima" => "maximum",
        "men" => "man",
        "mice" => "mouse",
        "minima" => "minimum",
        "nuclei" => "nucleus",
        "phenomena" => "phenomenon",
        "polyhedra" => "polyhedron",
        "radii" => "radius",
        "spectra" => "spectrum",
        "stimuli" => "stimulus",
        "teeth" => "tooth",
        "thesauri" => "thesaurus",
        "theses" => "thesis",
        "vertices" => "vertex",
        "viruses" => "virus",
        "women" => "woman",
        _ => word,
    }
}
