//! Mutators that keep a file's structure intact. Most of libFuzzer's own would shift every later
//! record or break the JSON, and the reader would refuse the file at once.

use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use twinray_fixed::Random;

/// Has libFuzzer change a few bytes at a place within `bytes`, and moves none of the others.
pub fn mutate_in_place(bytes: &mut [u8], random: &mut Random) {
    let start = random.below(bytes.len().max(1) as u32) as usize;
    let length = (1 + random.below(16) as usize).min(bytes.len() - start);
    if length > 0 {
        fuzzer_mutate(&mut bytes[start..][..length], length, length);
    }
}

/// Replaces the input in `data` by `changed`, and returns its size. If there is no `changed`, or it
/// is longer than `most`, libFuzzer changes the input's `size` bytes instead.
pub fn store_mutation(
    data: &mut [u8],
    size: usize,
    most: usize,
    changed: Option<Vec<u8>>,
) -> usize {
    let Some(changed) = changed.filter(|changed| changed.len() <= most) else {
        return fuzzer_mutate(data, size, most);
    };
    data[..changed.len()].copy_from_slice(&changed);
    changed.len()
}

/// The text in `bytes` with one line copied or removed, or with one number or word replaced.
pub fn mutate_text(bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.is_empty())?;
    if random.one_in(3) {
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        let [from, to] = [(); 2].map(|()| random.below(lines.len() as u32) as usize);
        if random.one_in(2) {
            lines.insert(to, lines[from])
        } else {
            _ = lines.remove(from)
        }
        return Some(lines.concat().into());
    }
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let mut pieces = Vec::from_iter(bytes.chunk_by(|a, b| is_word(a) == is_word(b)));
    let words = Vec::from_iter((0..pieces.len()).filter(|&index| is_word(&pieces[index][0])));
    let mut any = || words.get(random.below(words.len().max(1) as u32) as usize).copied();
    let (place, other) = (any()?, any()?);
    let old = str::from_utf8(pieces[place]).ok()?.parse::<f64>();
    let new = old.map(|old| number(old as i64, random).to_string());
    pieces[place] = new.as_ref().map_or(pieces[other], String::as_bytes);
    Some(pieces.concat())
}

/// The JSON in `bytes` with one value changed, if they are JSON.
pub fn mutate_json(bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let root = mutate_value(serde_json::from_slice(bytes).ok()?, random)?;
    serde_json::to_vec(&root).ok()
}

/// The TOML in `bytes` with one value changed, if they are TOML.
pub fn mutate_toml(bytes: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let root = mutate_value(toml::from_slice(bytes).ok()?, random)?;
    toml::to_string(&root).ok().map(String::into_bytes)
}

fn mutate_value(mut root: Value, random: &mut Random) -> Option<Value> {
    let mut pointers = Vec::new();
    list(&root, String::new(), &mut pointers);
    let mut any = || &pointers[random.below(pointers.len() as u32) as usize];
    let (place, mut source) = (any(), any());
    // A value from under the same key is far more likely to be accepted than any other.
    let key = |pointer: &str| {
        pointer.rsplit('/').find(|key| key.parse::<usize>().is_err()).map(String::from)
    };
    let alike = Vec::from_iter(pointers.iter().filter(|other| key(other) == key(place)));
    if !random.one_in(4) {
        source = random.pick(&alike);
    }
    let other = root.pointer(source)?.clone();
    match root.pointer_mut(place)? {
        Value::Bool(flag) => *flag ^= true,
        Value::Array(list) if !list.is_empty() => {
            let index = random.below(list.len() as u32) as usize;
            if random.one_in(2) { list.push(list[index].clone()) } else { drop(list.remove(index)) }
        }
        Value::Object(table) if !table.is_empty() && random.one_in(2) => {
            let key = table.keys().nth(random.below(table.len() as u32) as usize)?.clone();
            table.remove(&key);
        }
        value @ Value::Number(_) => *value = number(value.as_i64().unwrap_or(0), random),
        value => *value = other,
    }
    Some(root)
}

fn list(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    let mut descend = |key: &dyn std::fmt::Display, inner| {
        list(inner, format!("{pointer}/{key}"), pointers);
    };
    match value {
        Value::Array(values) => (0..).zip(values).for_each(|(index, one)| descend(&index, one)),
        Value::Object(values) => values.iter().for_each(|(key, one)| descend(key, one)),
        _ => {}
    }
    pointers.push(pointer);
}

/// One near `old`, one in the level, or one near a power of two, where the limits are.
fn number(old: i64, random: &mut Random) -> Value {
    let (near, power) = (i64::from(random.within(-2..=2)), 1_i64 << random.below(42));
    match random.below(6) {
        0 => json!(old.wrapping_add(near)),
        1 => json!(random.below(600)),
        2 => json!(u64::MAX - near.unsigned_abs()),
        3 => json!(near - power),
        _ => json!(near + power),
    }
}
