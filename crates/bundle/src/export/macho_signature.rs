//! Renewing the signature of a macOS program in which some bytes have been overwritten.
//!
//! A linker signs a program for Apple silicon *ad hoc*: the signature has no key, and is only the
//! SHA-256 hash of each page. So the hashes of the changed pages can be replaced where they are.

use hmac_sha256::Hash;

const UNIVERSAL: u32 = 0xcafe_babe;
const CODE_SIGNATURE_COMMAND: u32 = 0x1d;
const CODE_DIRECTORY: u32 = 0xfade_0c02;
const AD_HOC_FLAG: u32 = 2;
const HASH_BYTES: usize = 32;
/// The size and the kind of a code directory's hashes, if they are SHA-256.
const SHA_256: [u8; 2] = [HASH_BYTES as u8, 2];

/// Makes the signature of `program` fit it again. `original` is the same file before the changes.
///
/// It is `None` if that cannot be done, as when the program was signed with a certificate. A program
/// with no signature needs nothing.
pub(super) fn renew(program: &mut [u8], original: &[u8]) -> Option<()> {
    if big_endian(original, 0)? != UNIVERSAL {
        return renew_one(program, original);
    }
    // A universal file holds a whole program for each kind of processor.
    for entry in (0..big_endian(original, 4)? as usize).map(|index| 8 + 20 * index) {
        let start = big_endian(original, entry + 8)? as usize;
        let range = start..start + big_endian(original, entry + 12)? as usize;
        renew_one(program.get_mut(range.clone())?, original.get(range)?)?;
    }
    Some(())
}

fn renew_one(program: &mut [u8], original: &[u8]) -> Option<()> {
    // The load commands follow a header of 32 bytes. Each begins with its kind and its size.
    let mut command = 32;
    for _ in 0..little_endian(original, 16)? {
        if little_endian(original, command)? == CODE_SIGNATURE_COMMAND {
            let signature = little_endian(original, command + 8)? as usize;
            for index in 0..big_endian(original, signature + 8)? as usize {
                let blob = signature + big_endian(original, signature + 16 + 8 * index)? as usize;
                if big_endian(original, blob)? == CODE_DIRECTORY {
                    renew_hashes(program, original, blob)?;
                }
            }
        }
        command += little_endian(original, command + 4).filter(|&size| size >= 8)? as usize;
    }
    Some(())
}

/// Replaces the hashes of the changed pages, in the code directory at `directory`.
fn renew_hashes(program: &mut [u8], original: &[u8], directory: usize) -> Option<()> {
    let field = |offset: usize| big_endian(original, directory + offset);
    let (flags, hashes, signed_length) = (field(12)?, field(16)? as usize, field(32)? as usize);
    let [hash_kind @ .., _, page_bits] = field(36)?.to_be_bytes();
    if flags & AD_HOC_FLAG == 0 || hash_kind != SHA_256 {
        return None;
    }
    let page_size = 1_usize.checked_shl(page_bits.into())?;
    for (index, old) in original.get(..signed_length)?.chunks(page_size).enumerate() {
        let new = &program[index * page_size..][..old.len()];
        if new != old {
            let (hash, start) = (Hash::hash(new), directory + hashes + index * HASH_BYTES);
            // If the old hash is not here, the signature has a layout that this code does not know.
            let slot = program.get_mut(start..start + HASH_BYTES)?;
            (*slot == Hash::hash(old)).then(|| slot.copy_from_slice(&hash))?;
        }
    }
    Some(())
}

fn little_endian(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

fn big_endian(bytes: &[u8], offset: usize) -> Option<u32> {
    little_endian(bytes, offset).map(u32::swap_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two programs that LLD linked and signed for Apple silicon. They differ only in their data.
    const BEFORE: &[u8] = include_bytes!("../../tests/samples/before.macho");
    const AFTER: &[u8] = include_bytes!("../../tests/samples/after.macho");
    const DATA: &[u8] = b"The demo's art";

    fn erased(program: &[u8]) -> Vec<u8> {
        let mut erased = program.to_vec();
        for offset in memchr::memmem::find_iter(program, DATA) {
            erased[offset..][..DATA.len()].fill(0);
        }
        erased
    }

    fn universal(program: &[u8]) -> Vec<u8> {
        let length = program.len() as u32;
        let header = [UNIVERSAL, 2, 0, 0, 48, length, 0, 0, 0, 48 + length, length, 0];
        [header.map(u32::to_be_bytes).as_flattened(), program, program].concat()
    }

    #[test]
    fn a_renewed_signature_is_the_one_that_the_linker_would_have_made() {
        for [before, after] in [[BEFORE, AFTER].map(Vec::from), [BEFORE, AFTER].map(universal)] {
            let mut program = erased(&before);
            assert!(program != after);
            assert_eq!(renew(&mut program, &before), Some(()));
            assert!(program == after);
        }
    }

    #[test]
    fn a_signature_with_a_certificate_or_an_unknown_layout_is_not_renewed() {
        let directory = memchr::memmem::find(BEFORE, &CODE_DIRECTORY.to_be_bytes()).unwrap();
        // The flags, the place of the hashes, and their kind.
        for offset in [15, 19, 37] {
            let mut original = BEFORE.to_vec();
            original[directory + offset] ^= 3;
            assert_eq!(renew(&mut erased(&original), &original), None, "{offset}");
        }
    }
}
