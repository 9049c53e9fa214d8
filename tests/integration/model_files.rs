//! A model file that cannot be used says why, and never brings the program down.

use std::io::Read;
use std::sync::LazyLock;

use keyforest::{Base, Dictionary, Error, Extractor, Method, Model, ModelFault, Options, Preset, TrainOptions, train};

use crate::harness::{Sandbox, articles};

const HEADER_BYTES: usize = 28;

static FILES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [Preset::Default, Preset::Classic].map(|preset| {
        let dictionary = Dictionary::from_terms(["边缘计算", "OPC UA"]);
        let options = TrainOptions { preset, base: Base::None, topics: Some(2), dictionary, ..Default::default() };
        train(&articles()[..3], &options).unwrap().to_bytes()
    })
});

fn fault(bytes: &[u8]) -> ModelFault {
    match Model::from_bytes(bytes) {
        Err(Error::Model { fault, .. }) => fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_kind_of_bad_file_has_its_own_message() {
    let (sandbox, good) = (Sandbox::new(), &FILES[0]);
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    for (bytes, message) in [
        (b"{\"title\": \"a document\"}".to_vec(), "not a keyforest model"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        ([&good[..], b"more"].concat(), "corrupt"),
        (changed(12), "has format 2, and this keyforest reads up to format 1"),
    ] {
        sandbox.write("bad.model", bytes);
        sandbox.run(&["extract", "--model", "bad.model", "--text", "网关"]).fails_with(message).fails_with("bad.model");
    }
}

#[test]
fn any_cut_or_flipped_bit_is_noticed() {
    let (good, mut random) = (&FILES[0], fastrand::Rng::with_seed(6));
    for at in (0..HEADER_BYTES + 4).chain((0..200).map(|_| random.usize(..good.len()))) {
        assert_eq!(fault(&good[..at]), ModelFault::Truncated { found: at as u64 });
        let mut flipped = good.clone();
        flipped[at] ^= 1 << (at % 8);
        assert_eq!(fault(&flipped) == ModelFault::Foreign, at < 12);
    }
}

#[test]
fn damage_under_a_right_checksum_is_refused_or_harmless() {
    let (document, mut random, mut refused) = (&articles()[0], fastrand::Rng::with_seed(7), 0);
    for good in &*FILES {
        let mut plain = Vec::new();
        flate2::read::DeflateDecoder::new(&good[HEADER_BYTES..]).read_to_end(&mut plain).unwrap();
        for _ in 0..400 {
            let (mut damaged, mut packed) = (plain.clone(), Vec::new());
            (0..random.usize(1..4)).for_each(|_| damaged[random.usize(..plain.len())] = random.u8(..));
            flate2::read::DeflateEncoder::new(&damaged[..], flate2::Compression::none())
                .read_to_end(&mut packed)
                .unwrap();
            let (length, checksum) = ((packed.len() as u64).to_le_bytes(), crc32fast::hash(&packed).to_le_bytes());
            let Ok(model) = Model::from_bytes(&[&good[..16], &length, &checksum, &packed].concat()) else {
                refused += 1;
                continue;
            };
            model.info();
            for method in [Method::Forest, Method::Lda] {
                let extractor = Extractor::new(
                    Some(model.clone()),
                    &Dictionary::default(),
                    Options { method, ..Default::default() },
                );
                let keywords = extractor.and_then(|extractor| extractor.extract(document)).unwrap_or_default();
                assert!(keywords.iter().all(|keyword| keyword.score.is_finite()));
            }
        }
    }
    assert!(refused > 0);
}
