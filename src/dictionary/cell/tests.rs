use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;
use crate::dictionary::Dictionary;

/// Keeps each thread's bytes in use, and their peak.
struct Metered;

thread_local!(static BYTES: Cell<(isize, isize)> = const { Cell::new((0, 0)) });

fn meter(change: isize) {
    let (held, peak) = BYTES.get();
    BYTES.set((held + change, peak.max(held + change)));
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        meter(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        meter(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Metered = Metered;

fn block(text: &str) -> Vec<u8> {
    let units: Vec<u16> = text.encode_utf16().collect();
    [2 * units.len() as u16].iter().chain(&units).flat_map(|unit| unit.to_le_bytes()).collect()
}

fn put(file: &mut [u8], offset: usize, number: usize) {
    file[offset..offset + 4].copy_from_slice(&(number as u32).to_le_bytes());
}

/// Two groups of three words in all, a list of deleted words, and one phrase.
fn sample(syllables: usize) -> Vec<u8> {
    let mut file = [b"\x40\x15\0\0DCS\x01".as_slice(), &[0; 0x1540 - 4]].concat();
    put(&mut file, 0x120, 2);
    put(&mut file, 0x124, 3);
    put(&mut file, 0x1540, syllables);
    (0..syllables as u16).for_each(|index| file.extend([index.to_le_bytes().to_vec(), block("gong")].concat()));
    for group in [["工序", "公需"].as_slice(), &["𠮷祥物"]] {
        file.extend([(group.len() as u16).to_le_bytes().to_vec(), block("ab")].concat());
        group.iter().for_each(|word| file.extend([block(word), block("extra")].concat()));
    }
    file.extend([block("DELTBL"), block("已删除")].concat());
    let phrases_at = file.len();
    put(&mut file, 0x5C, 1);
    put(&mut file, 0x60, phrases_at);
    file.extend([vec![1; 17], block("opc"), block("OPC UA")].concat());
    file
}

#[test]
fn words_and_phrases_are_read_and_deleted_words_are_not() {
    let folder = tempfile::tempdir().unwrap();
    for (name, syllables) in [("a.scel", 3), ("b.QCEL", 4), ("renamed.txt", 0)] {
        std::fs::write(folder.path().join(name), sample(syllables)).unwrap();
        let read = Dictionary::read(folder.path().join(name)).unwrap();
        assert_eq!(read, Dictionary::from_terms(["工序", "公需", "𠮷祥物", "OPC UA"]));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let file = sample(3);
    for length in 0..file.len() {
        assert!(parse(&file[..length], |_, _| {}).is_err(), "{length}");
    }
}

#[test]
fn no_damage_causes_a_panic_or_takes_more_memory_than_the_file() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for _ in 0..5000 {
        let mut file = sample(3);
        let padding = if random.u8(..50) == 0 { 70_000 } else { random.usize(..50) };
        file.resize(file.len() + padding, random.u8(..));
        for _ in 0..random.usize(1..4) {
            let anywhere = random.usize(0x1540..file.len().min(0x1600) - 4);
            let offset = random.choice([0x5C, 0x60, 0x120, 0x124, 0x1540, anywhere, anywhere, anywhere]).unwrap();
            let numbers = [0, 1, 2048, 0xFFFE, 0xD800, u32::MAX as usize, random.usize(..0x1600)];
            put(&mut file, offset, random.choice(numbers).unwrap());
        }
        BYTES.set((0, 0));
        refused += usize::from(parse(&file, |_, _| {}).is_err());
        assert!(BYTES.get().1 <= file.len() as isize, "{} bytes for {}", BYTES.get().1, file.len());
    }
    assert!(refused > 2500, "{refused}");
}
