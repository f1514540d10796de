//! `twinray adapters`.

use std::io::Write;

use twinray_gpu::Adapter;
use twinray_shell::auto_choice;

pub(crate) fn run(out: &mut impl Write) -> anyhow::Result<()> {
    let adapters = Adapter::list_without_display();
    for adapter in &adapters {
        let kind = if adapter.is_software() { "software" } else { "hardware" };
        let nickname = adapter.nickname().map(|name| format!(", known as {name}"));
        writeln!(out, "{adapter}: {kind}{}", nickname.unwrap_or_default())?;
    }
    match auto_choice(&adapters) {
        Ok(adapter) => writeln!(out, "auto picks {adapter}: it is the best hardware GPU")?,
        Err(why) => writeln!(out, "auto picks the CPU renderer: {why}")?,
    }
    Ok(())
}
