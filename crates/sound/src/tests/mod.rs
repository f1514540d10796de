//! Tests of decoding and of the mix, and the files that they use.

mod decoding;
mod metadata;
mod mix;

use std::ops::ControlFlow;

use kira::Frame;
use twinray_level::{Sound, SoundData};

use crate::decode::decode;

fn frames_of(file: &[u8]) -> Vec<Frame> {
    let mut frames = Vec::new();
    let decoded = decode(&sound(file), &mut |block| {
        frames.extend_from_slice(&block.frames);
        ControlFlow::Continue(())
    });
    assert_eq!(decoded.unwrap().frames, frames.len() as u64);
    frames
}

fn sound(bytes: &[u8]) -> Sound {
    Sound { file: "sounds/test.wav".into(), data: SoundData::Memory(bytes.into()) }
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

/// The 16 bytes that begin every `fmt` chunk. Format 1 is integers and 3 is floats.
fn fmt(format: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * bits / 8;
    let fields: [&[u8]; 6] = [
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
    ];
    fields.concat()
}

/// A WAV file whose header is true to `data`.
fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    riff(&[chunk(b"fmt ", &fmt(format, channels, rate, bits)), chunk(b"data", data)])
}

/// Mono at 8 kHz, with each sample in 128ths.
fn sound_of(samples: impl IntoIterator<Item = i8>) -> Sound {
    sound(&wav(1, 1, 8_000, 8, &Vec::from_iter(samples.into_iter().map(|it| it as u8 ^ 0x80))))
}
