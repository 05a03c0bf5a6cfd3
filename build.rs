//! Gives the Windows program its icon and its manifest.

#[cfg_attr(not(feature = "gui"), expect(clippy::unnecessary_wraps))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=assets/windows");
    // For other systems, and where there is no resource compiler, this does nothing.
    #[cfg(feature = "gui")]
    embed_resource::compile("assets/windows/landbrush.rc", embed_resource::NONE)
        .manifest_optional()?;
    Ok(())
}
