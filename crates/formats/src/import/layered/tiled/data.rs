//! The decoding of a layer's or a chunk's tile data. It never decompresses more than the size
//! allows.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::error::quoted;

/// The gids in `text`, which must hold exactly `cells` of them.
pub(super) fn unpack(
    text: &str,
    encoding: &str,
    compression: &str,
    cells: usize,
) -> Result<Vec<u32>, String> {
    let bytes = match encoding {
        "" | "csv" => from_csv(text, cells)?,
        "base64" => from_base64(text, compression, cells)?,
        _ => return Err(format!("has the unknown encoding {}", quoted(encoding))),
    };
    if bytes.len() != 4 * cells {
        let held =
            if bytes.len() > 4 * cells { "more".into() } else { (bytes.len() / 4).to_string() };
        return Err(format!("should hold {cells} tiles, but holds {held}"));
    }
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

fn from_csv(text: &str, cells: usize) -> Result<Vec<u8>, String> {
    let parts = text.split(|symbol: char| symbol == ',' || symbol.is_ascii_whitespace());
    let mut bytes = Vec::new();
    for part in parts.filter(|part| !part.is_empty()).take(cells + 1) {
        // Other programs write their numbers as floats, and a flipped tile as a negative number.
        let whole = part.strip_suffix(".0").unwrap_or(part);
        let gid = whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned));
        let gid: u32 = gid.map_err(|_| format!("holds {}, which is not a tile", quoted(part)))?;
        bytes.extend(gid.to_le_bytes());
    }
    Ok(bytes)
}

fn from_base64(text: &str, compression: &str, cells: usize) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("is damaged: {cause}");
    let text: String = text.split_ascii_whitespace().collect();
    let packed = STANDARD.decode(text).map_err(|cause| damaged(&cause))?;
    let stream: Box<dyn Read> = match compression {
        "" => return Ok(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        // The zstd library is C, and the web runtime imports no maps.
        #[cfg(not(target_family = "wasm"))]
        "zstd" => {
            Box::new(zstd::Decoder::with_buffer(&packed[..]).map_err(|cause| damaged(&cause))?)
        }
        _ => {
            return Err(format!("has the unknown compression {}", quoted(compression)));
        }
    };
    let mut bytes = Vec::new();
    stream.take(4 * cells as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}
